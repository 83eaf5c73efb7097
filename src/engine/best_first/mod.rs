//! Searches that expand the most promising state next.

pub(crate) mod bidirectional;
pub(crate) mod dijkstra;
pub(crate) mod exploration;
pub(crate) mod explore;
pub(crate) mod frontier;
pub(crate) mod optimal_paths;
pub(crate) mod paths;
