//! Least costs by index, at a byte a state.

pub(crate) mod build;
pub(crate) mod table;
