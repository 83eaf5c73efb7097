//! The algorithms, each written once over any store.

pub(crate) mod best_first;
pub(crate) mod bfs;
mod ceiling;
pub(crate) mod dijkstra;
pub(crate) mod explore;
pub(crate) mod front;
