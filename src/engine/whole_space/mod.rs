//! Searches of every state, in a few bits or a byte each.

mod atomic;
pub(crate) mod census;
pub(crate) mod cost_table;
mod pass;

pub(crate) use pass::{OneThread, Passes};
