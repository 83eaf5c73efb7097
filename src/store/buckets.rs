//! The hash table for many states.
//!
//! A bucket is half a cache line: six ids, and a byte of each one's hash as a tag. A few operations
//! on one word compare all the tags, so a look-up has no loop to mispredict even when the table is
//! well filled, and nearly always compares one state at most. A full bucket spills into the next.

use super::id::Id;
use super::meter::Meter;
use super::table::{Found, Vacancy};
use crate::model::error::Result;

const SLOTS: usize = 6;

/// The table is full when its buckets hold this many states on average.
const MAX_LOAD: usize = 4;

const WORDS: usize = 8;

#[derive(Clone, Debug, Default)]
pub(super) struct Buckets {
    /// Plain words, so that the allocator can grow them in place and the small table can use them.
    pub(super) words: Vec<u32>,
    /// Where the first bucket begins, so that none straddles two cache lines.
    offset: usize,
    /// The number of buckets, a power of two, less one.
    mask: usize,
}

/// Six ids, and then two words that are read as bytes: six tags, a zero, and how many are in use.
#[derive(Clone, Copy)]
struct Bucket<'a>(&'a [u32; WORDS]);

impl Bucket<'_> {
    #[inline(always)]
    fn bytes(self) -> u64 {
        u64::from(self.0[SLOTS]) | u64::from(self.0[SLOTS + 1]) << 32
    }

    #[inline(always)]
    fn len(self) -> usize {
        (self.bytes() >> 56) as usize
    }

    /// The top bit of each tag that matches `hash`, and perhaps of a few that do not.
    #[inline(always)]
    fn matches(self, hash: u64) -> u64 {
        const ONES: u64 = 0x0000_0101_0101_0101;
        let differences = self.bytes() ^ ((hash >> 56) * ONES);
        differences.wrapping_sub(ONES) & !differences & ONES << 7
    }

    /// The id of the first of these `matches`. With none it is the last word, which is of no use but
    /// saves a branch.
    #[inline(always)]
    fn first_id(self, matches: u64) -> usize {
        self.0[(matches | 1 << 63).trailing_zeros() as usize / 8] as usize
    }
}

impl Buckets {
    /// Empties the table and gives it room for more than `len` states. Returns for how many.
    pub(super) fn reset(&mut self, len: usize, meter: &mut Meter) -> Result<usize> {
        let count = (len / MAX_LOAD + 1).next_power_of_two();
        meter.fill(&mut self.words, (count + 1) * WORDS, || 0)?;
        let misalignment = self.words.as_ptr().addr() / size_of::<u32>() % WORDS;
        (self.offset, self.mask) = (WORDS - misalignment, count - 1);
        Ok(count * MAX_LOAD)
    }

    /// The bucket for a hash, or for a bucket number that has run off the end.
    #[inline(always)]
    fn wrap(&self, at: u64) -> usize {
        at as usize & self.mask
    }

    #[inline(always)]
    fn get(&self, at: usize) -> Option<Bucket<'_>> {
        self.words.get(self.offset..)?.as_chunks().0.get(at).map(Bucket)
    }

    #[inline(always)]
    pub(super) fn find(&self, hash: u64, is_match: impl Fn(usize) -> bool) -> Found {
        let mut at = self.wrap(hash);
        while let Some(bucket) = self.get(at) {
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
        while self.get(at).is_some_and(|bucket| bucket.len() == SLOTS) {
            at = self.wrap(at as u64 + 1);
        }
        Vacancy(at)
    }

    /// The bucket of each of `hashes`, by a look-up that is set up once for them all.
    #[inline(always)]
    fn homes<'a>(&'a self, hashes: &'a [u64]) -> impl Iterator<Item = (Bucket<'a>, u64)> {
        let buckets = &self.words[self.offset..].as_chunks().0[..=self.mask];
        hashes
            .iter()
            .map(move |&hash| (Bucket(&buckets[hash as usize & (buckets.len() - 1)]), hash))
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, hashes: &[u64]) {
        std::hint::black_box(self.homes(hashes).fold(0, |sum, (bucket, _)| sum ^ bucket.0[SLOTS]));
    }

    #[inline(always)]
    pub(super) fn guess(&self, hashes: &[u64], guesses: &mut [u32]) {
        for (guess, (bucket, hash)) in guesses.iter_mut().zip(self.homes(hashes)) {
            *guess = bucket.first_id(bucket.matches(hash)) as u32;
        }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, Vacancy(at): Vacancy, hash: u64, id: Id) {
        if let Some(words) =
            self.words.get_mut(self.offset..).and_then(|words| words.as_chunks_mut().0.get_mut(at))
        {
            let slot = Bucket(words).len() % WORDS;
            let bytes = Bucket(words).bytes() + (1 << 56) + (hash >> 56 << (8 * slot));
            words[slot] = id.index() as u32;
            (words[SLOTS], words[SLOTS + 1]) = (bytes as u32, (bytes >> 32) as u32);
        }
    }
}
