//! The type checker. It runs the syntax tree symbolically, which also builds the dataflow graph: helpers and
//! `range` loops are written out, and the two sides of a branch are merged by selects.

mod arguments;
mod calls;
mod checker;
mod expressions;
mod flow;
mod geometry;
mod maths;
mod module;
mod names;
mod species;
mod statements;
mod values;

pub(super) use module::check;
