//! The hash of a state.

use std::hash::{BuildHasher, Hash, Hasher};

/// It is the same on every run, but may change with the version of `foldhash`.
#[inline(always)]
pub(crate) fn hash(state: &impl Hash) -> u64 {
    fed_with(state).finish()
}

/// Whether the hash reads part of `state` as a run of bytes, as it does an array of integers.
#[inline]
pub(super) fn has_array(state: &impl Hash) -> bool {
    fed_with(state).has_read_bytes
}

#[inline(always)]
fn fed_with(state: &impl Hash) -> StateHasher<impl Hasher + Clone> {
    // The `fast` variant leaves weak bits in keys that are shifted far to the left.
    let wide = foldhash::quality::FixedState::default().build_hasher();
    let mut hasher = StateHasher { wide, narrow: 1, has_read_bytes: false };
    state.hash(&mut hasher);
    hasher
}

/// `foldhash` packs small integers into a buffer, which is slow for a state that is a list of them,
/// such as a `Vec<bool>`. Here they cost one multiplication each, and join the rest at the end.
struct StateHasher<H> {
    wide: H,
    narrow: u64,
    has_read_bytes: bool,
}

impl<H: Hasher + Clone> Hasher for StateHasher<H> {
    #[inline(always)]
    fn finish(&self) -> u64 {
        let mut all = self.wide.clone();
        all.write_u64(self.narrow);
        all.finish()
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.has_read_bytes = true;
        // `foldhash` inlines only runs this short, and so unrolls for an array.
        if bytes.len() <= 64 {
            bytes.chunks(16).for_each(|run| self.wide.write(run))
        } else {
            self.wide.write(bytes)
        }
    }

    #[inline(always)]
    fn write_u8(&mut self, value: u8) {
        self.write_u32(value.into());
    }

    #[inline(always)]
    fn write_u16(&mut self, value: u16) {
        self.write_u32(value.into());
    }

    #[inline(always)]
    fn write_u32(&mut self, value: u32) {
        self.narrow = self.narrow.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(value.into());
    }

    #[inline(always)]
    fn write_u64(&mut self, value: u64) {
        self.wide.write_u64(value);
    }

    #[inline(always)]
    fn write_u128(&mut self, value: u128) {
        self.wide.write_u128(value);
    }

    #[inline(always)]
    fn write_usize(&mut self, value: usize) {
        self.wide.write_usize(value);
    }
}
