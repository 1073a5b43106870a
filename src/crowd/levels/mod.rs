//! Where people walk: the built-in levels and opened files, what the user draws on them, and moving obstacles.

mod barriers;
mod building;
mod carts;
mod environment;
mod level;
mod marks;
mod meshes;
mod plans;
mod scenario;
mod smoke;
mod step_free;

pub(crate) use barriers::{Barrier, BarrierSet, STANDOFF};
pub(crate) use carts::CART_CONTACT;
pub(crate) use environment::Environment;
pub(crate) use level::{Bounds, Level};
pub(crate) use marks::{DrawnMarks, FIRE, Fire, LineSet, LiveMarks, MARKS, StopMark, TARGET, points};
pub(crate) use plans::Fixture;
pub(crate) use scenario::{Segment, Zone, nodes_in};
pub(crate) use smoke::{FLAMES, Smoke, THICK};
pub(crate) use step_free::WHEELCHAIR_ROOM;
