//! Look-ups in batches.
//!
//! In a table larger than the cache, each look-up waits for memory and then branches on what it
//! finds, and the processor cannot start the next until it knows which way. So items gather first.
//! One loop without branches then loads or tests them all, and its cache misses overlap.

/// The most items in a batch.
pub(crate) const BATCH: usize = 64;

/// The places of the `items` that `is_wanted` accepts. That should not branch.
#[inline(always)]
pub(crate) fn select<T>(items: &[T], mut is_wanted: impl FnMut(&T) -> bool) -> Bits {
    Bits(items.iter().rfold(0, |bits, item| 2 * bits + u64::from(is_wanted(item))))
}

/// A batch of plain items that needs no allocation.
pub(crate) struct Buffer<T> {
    items: [T; BATCH],
    len: usize,
}

impl<T: Copy + Default> Buffer<T> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { items: [T::default(); BATCH], len: 0 }
    }

    /// Adds `item`, and says whether the buffer is now full and has to be drained.
    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) -> bool {
        self.items[self.len % BATCH] = item;
        self.len += 1;
        self.len == BATCH
    }

    /// Empties the buffer, and returns what it held.
    #[inline(always)]
    pub(crate) fn drain(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.len)]
    }
}

/// Yields the places of the set bits, lowest first.
#[derive(Clone, Copy)]
pub(crate) struct Bits(pub(crate) u64);

impl Bits {
    /// The places that are in `other` too, and the rest.
    #[inline(always)]
    pub(crate) fn split(self, other: Self) -> (Self, Self) {
        (Self(self.0 & other.0), Self(self.0 & !other.0))
    }
}

impl Iterator for Bits {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let place = self.0.lowest_one()? as usize;
        self.0 &= self.0 - 1;
        Some(place)
    }
}
