//! Searches that expand the most promising state next, and find the least cost.

pub(crate) mod astar;
pub(crate) mod bidirectional;
pub(crate) mod dijkstra;
pub(crate) mod explore;
pub(crate) mod frontier;
mod listing;
pub(crate) mod open;
pub(crate) mod optimal_paths;
mod relax;
mod ties;
