//! The algorithms, each written once over any store.

pub(crate) mod beam;
pub(crate) mod best_first;
pub(crate) mod bound;
pub(crate) mod breadth_first;
pub(crate) mod depth_first;
pub(crate) mod expand;
pub(crate) mod labels;
pub(crate) mod orientation;
pub(crate) mod path_count;
pub(crate) mod pruned;
pub(crate) mod replay;
pub(crate) mod tables;
pub(crate) mod whole_space;
pub(crate) mod workers;
