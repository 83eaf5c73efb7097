//! Searches that go a layer at a time, and find the fewest moves.

pub(crate) mod bfs;
pub(crate) mod bidirectional;
