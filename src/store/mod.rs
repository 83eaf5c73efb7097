//! Where a search keeps its states, and the limits on how far that may grow.

mod array;
pub(crate) mod batch;
pub(crate) mod clock;
pub(crate) mod flat;
pub(crate) mod hash;
mod hashed;
pub(crate) mod id;
pub(crate) mod memory;
pub(crate) mod meter;
pub(crate) mod numbered;
pub(crate) mod queue;
mod quota;
mod reusable;
pub(crate) mod set;
mod table;
pub(crate) mod tree;

pub use array::Array;
pub use hashed::Hashed;
pub(crate) use reusable::Reusable;
pub(crate) use table::{Found, Lookup};
