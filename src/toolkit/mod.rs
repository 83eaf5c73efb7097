//! Helpers for those who write a problem.

pub(crate) mod adapt;
pub(crate) mod check;
pub(crate) mod closures;
pub(crate) mod permutation;
pub(crate) mod play;
