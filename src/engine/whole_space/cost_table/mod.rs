//! Least costs by index, at a byte a state.

mod build;
mod file;
mod fingerprint;
mod replace;
mod staleness;
mod table;

pub(crate) use build::search;
pub use file::TableError;
pub use table::CostTable;
