//! Finding the way: a flow field for each goal, over a cost map of queues, carts and known barriers.

pub(crate) mod cost_map;
mod flow_fields;
mod goals;
mod search;

pub(crate) use cost_map::shut_radius;
pub(crate) use flow_fields::FlowFields;
pub(crate) use goals::Goals;
pub(crate) use search::{shut_nodes, whole_search};
