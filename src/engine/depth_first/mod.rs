//! Searches that follow one path at a time.

pub(crate) mod idastar;
