//! Searches that go a layer at a time, and ignore costs.

pub(crate) mod bfs;
