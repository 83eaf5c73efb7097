//! The hash table for many states.
//!
//! A bucket is half a cache line: six ids, and a byte of each one's hash as a tag. A few operations
//! on one word compare all the tags, so a look-up has no loop to mispredict even when the table is
//! well filled, and nearly always compares one state at most. A full bucket spills into the next.

use super::id::Id;
use super::memory::bytes_of;
use super::meter::Meter;
use super::table::{Found, Vacancy};
use crate::model::error::Result;

const SLOTS: usize = 6;

/// The table is full when its buckets hold this many states on average.
const MAX_LOAD: usize = 4;

/// A power of two of buckets, or none.
#[derive(Clone, Debug, Default)]
pub(super) struct Buckets(Vec<Bucket>);

/// Six ids, and then two words that are read as bytes: six tags, a zero, and how many are in use.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Bucket([u32; 8]);

impl Bucket {
    #[inline(always)]
    fn bytes(&self) -> u64 {
        u64::from(self.0[SLOTS]) | u64::from(self.0[SLOTS + 1]) << 32
    }

    #[inline(always)]
    fn len(&self) -> usize {
        (self.bytes() >> 56) as usize
    }

    /// The top bit of each tag that matches `hash`, and perhaps of a few that do not.
    #[inline(always)]
    fn matches(&self, hash: u64) -> u64 {
        const ONES: u64 = 0x0000_0101_0101_0101;
        let differences = self.bytes() ^ ((hash >> 56) * ONES);
        differences.wrapping_sub(ONES) & !differences & ONES << 7
    }

    /// The id of the first of these `matches`. With none it is the last word, which is of no use but
    /// saves a branch.
    #[inline(always)]
    fn first_id(&self, matches: u64) -> usize {
        self.0[(matches | 1 << 63).trailing_zeros() as usize / 8] as usize
    }
}

impl Buckets {
    /// Empties the table and gives it room for more than `len` states. Returns for how many.
    pub(super) fn reset(&mut self, len: usize, meter: &mut Meter) -> Result<usize> {
        let count = (len / MAX_LOAD + 1).next_power_of_two();
        if self.0.capacity() < count {
            // To grow an aligned table, the allocator would hold the old one beside the new.
            meter.free(&mut self.0);
        }
        meter.fill(&mut self.0, count, Bucket::default).map(|()| count * MAX_LOAD)
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub(super) fn is_in_use(&self) -> bool {
        !self.0.is_empty()
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.0)
    }

    /// The bucket for a hash, or for a bucket number that has run off the end.
    #[inline(always)]
    fn wrap(&self, at: u64) -> usize {
        at as usize & self.0.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_match: impl Fn(usize) -> bool) -> Found {
        let mut at = self.wrap(hash);
        while let Some(bucket) = self.0.get(at) {
            let mut matches = bucket.matches(hash);
            while matches != 0 {
                if is_match(bucket.first_id(matches)) {
                    return Ok(Id::new(bucket.first_id(matches)));
                }
                matches &= matches - 1;
            }
            if bucket.len() < SLOTS {
                break;
            }
            at = self.wrap(at as u64 + 1);
        }
        Err(Vacancy(at))
    }

    #[inline(always)]
    pub(super) fn vacancy(&self, hash: u64) -> Vacancy {
        let mut at = self.wrap(hash);
        while self.0.get(at).is_some_and(|bucket| bucket.len() == SLOTS) {
            at = self.wrap(at as u64 + 1);
        }
        Vacancy(at)
    }

    /// Reads the bucket of `hash`. Safe Rust prefetches by loading.
    #[inline(always)]
    pub(super) fn touch(&self, hash: u64) -> u32 {
        self.0.get(self.wrap(hash)).map_or(0, |bucket| bucket.0[SLOTS])
    }

    #[inline(always)]
    pub(super) fn guess(&self, hash: u64) -> usize {
        self.0.get(self.wrap(hash)).map_or(0, |bucket| bucket.first_id(bucket.matches(hash)))
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, Vacancy(at): Vacancy, hash: u64, id: Id) {
        if let Some(bucket) = self.0.get_mut(at) {
            let slot = bucket.len() % 8;
            let bytes = bucket.bytes() + (1 << 56) + (hash >> 56 << (8 * slot));
            bucket.0[slot] = id.index() as u32;
            (bucket.0[SLOTS], bucket.0[SLOTS + 1]) = (bytes as u32, (bytes >> 32) as u32);
        }
    }
}
