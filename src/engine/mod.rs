//! The algorithms, each written once over any store.

pub(crate) mod batch;
pub(crate) mod best_first;
pub(crate) mod bound;
pub(crate) mod breadth_first;
pub(crate) mod depth_first;
pub(crate) mod front;
pub(crate) mod limits;
pub(crate) mod whole_space;
