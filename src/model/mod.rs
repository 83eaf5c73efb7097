//! The traits that describe a problem, and the values that every search speaks in.

pub(crate) mod cost;
pub(crate) mod error;
pub(crate) mod problem;
pub(crate) mod solution;
pub(crate) mod statistics;
