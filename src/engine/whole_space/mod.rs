//! Searches of every state, in a few bits or a byte each.

pub(crate) mod census;
pub(crate) mod cost_table;
