//! Searches that follow one path at a time.

pub(crate) mod count_paths;
pub(crate) mod dfs;
mod dive;
pub(crate) mod idastar;
mod losses;
mod path;
mod rounds;
mod sieve;
pub(crate) mod solutions;
