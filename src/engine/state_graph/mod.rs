//! Every state that play can reach, with its moves and its costs from the start and to the goal.

pub(crate) mod build;
mod dot;
pub(crate) mod graph;
mod yen;
