//! Searches that expand the most promising state next, and find the least cost.

pub(crate) mod bidirectional;
pub(crate) mod dijkstra;
pub(crate) mod explore;
mod frontier;
mod listing;
pub(crate) mod optimal_paths;
mod ties;
