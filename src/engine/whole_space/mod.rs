//! Searches of every state, in a few bits or a byte each.

mod atomic;
mod bits;
pub(crate) mod census;
pub(crate) mod cost_table;
mod pass;

pub(crate) use pass::{OneThread, Passes};
