//! The hash of a state.

use std::hash::{BuildHasher, Hash};

/// It is the same on every run, but may change with the version of `foldhash`.
#[inline(always)]
pub(crate) fn hash(state: &impl Hash) -> u64 {
    // The product carries every bit into the top ones, which pick a slot (Fibonacci hashing).
    foldhash::fast::FixedState::default().hash_one(state).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
