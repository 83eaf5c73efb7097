//! Where a search keeps its states, and the limits on how far that may grow.

mod array;
pub(crate) mod batch;
mod buckets;
pub(crate) mod clock;
pub(crate) mod hash;
mod hashed;
pub(crate) mod id;
pub(crate) mod memory;
pub(crate) mod meter;
pub(crate) mod queue;
pub(crate) mod set;
mod table;
pub(crate) mod tree;

pub use array::Array;
pub use hashed::Hashed;
pub use table::Store;
pub(crate) use table::{Found, IdTable, Lookup, Vacancy};
