//! The hash of a state.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::{FixedState, FoldHasher};

/// It is the same on every run, but may change with the version of `foldhash`.
#[inline(always)]
pub(crate) fn hash(state: &impl Hash) -> u64 {
    let mut hasher = Unrolled(FixedState::default().build_hasher());
    state.hash(&mut hasher);
    // The product carries every bit into the top ones, which pick a slot (Fibonacci hashing).
    hasher.finish().wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// `foldhash` inlines runs of up to 16 bytes. So it gets a board in such runs, and unrolls for an array.
struct Unrolled(FoldHasher<'static>);

macro_rules! forward {
    ($($write:ident: $integer:ty),*) => {$(
        #[inline(always)]
        fn $write(&mut self, value: $integer) {
            self.0.$write(value);
        }
    )*};
}

impl Hasher for Unrolled {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        match bytes.len() {
            17..=64 => bytes.chunks(16).for_each(|run| self.0.write(run)),
            _ => self.0.write(bytes),
        }
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0.finish()
    }

    forward!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128, write_usize: usize);
}
