//! The algorithms, each written once over any store.

mod batch;
mod best_first;
pub(crate) mod bfs;
pub(crate) mod bidirectional;
mod ceiling;
pub(crate) mod census;
pub(crate) mod cost_table;
pub(crate) mod dijkstra;
pub(crate) mod explore;
pub(crate) mod front;
pub(crate) mod idastar;
pub(crate) mod optimal_paths;
