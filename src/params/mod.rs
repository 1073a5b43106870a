//! Parameter tables: the one source of every name, range and default.

mod intern;
mod macros;
mod param;
mod parse;

pub(crate) use intern::intern;
pub(crate) use macros::{FromValue, choices, parameters, uses};
pub use param::{Applies, Kind, Param, Value};
pub(crate) use param::{TEMPO, choice, integer, number, switch};
pub(crate) use parse::parse_number;
