//! From text to a syntax tree, by recursive descent.

mod cursor;
mod expressions;
mod habits;
mod statements;
mod tokens;
pub(super) mod tree;

pub(super) use cursor::too_deep;
pub(super) use habits::foreign_word;
pub(super) use statements::parse;
