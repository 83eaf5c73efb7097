//! Changes to tables that threads may share. A thread that is alone need not pay for a locked
//! instruction.

use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering::Relaxed};

use crate::engine::whole_space::bits::Bits;

/// The places of the set bits.
#[inline(always)]
pub(super) fn ones(word: usize) -> Bits {
    Bits(word as u64)
}

#[inline(always)]
pub(super) fn set_bits(word: &AtomicUsize, bits: usize, is_shared: bool) {
    if is_shared {
        word.fetch_or(bits, Relaxed);
    } else {
        word.store(word.load(Relaxed) | bits, Relaxed);
    }
}

/// Clears `bits`, and returns those of them that were set.
#[inline(always)]
pub(super) fn take_bits(word: &AtomicUsize, bits: usize, is_shared: bool) -> usize {
    let before = word.load(Relaxed);
    if before & bits == 0 {
        return 0;
    }
    if is_shared {
        return word.fetch_and(!bits, Relaxed) & bits;
    }
    word.store(before & !bits, Relaxed);
    before & bits
}

/// Lowers `byte` to `value` if that is less, and returns what it held.
#[inline(always)]
pub(super) fn lower(byte: &AtomicU8, value: u8, is_shared: bool) -> u8 {
    if is_shared {
        return byte.fetch_min(value, Relaxed);
    }
    let before = byte.load(Relaxed);
    byte.store(before.min(value), Relaxed);
    before
}
