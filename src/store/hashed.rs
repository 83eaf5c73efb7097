//! The store that files each state under its hash.
//!
//! A bucket is one cache line: twelve ids, and a byte of each one's hash as a tag. One vector
//! comparison finds the matching tags, so a look-up reads one line and, nearly always, at most one
//! state. A full bucket spills into the next.

use std::hash::{BuildHasher, Hash};

use wide::u8x16;

use super::{Id, IdTable, Lookup};
use crate::error::Result;
use crate::memory::Table;
use crate::problem::SearchProblem;

const SLOTS: usize = 12;

/// The table grows when its buckets hold this many states on average.
const MAX_LOAD: usize = 10;

const FIRST_BUCKETS: usize = 8;

/// The store of [`Searcher::new`](crate::Searcher::new) and of the free functions: a compact hash
/// table that works for any problem.
///
/// It takes 6 to 13 bytes a state, besides the state itself. Its hash is fast and fixed, and so no
/// defence against states that were chosen to collide.
#[derive(Clone, Debug, Default)]
pub struct Hashed {
    /// A power of two of them, or none.
    buckets: Vec<Bucket>,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
struct Bucket {
    /// The tags, zero where a slot is free. The last byte counts the slots in use.
    tags: [u8; 16],
    ids: [Id; SLOTS],
}

impl Bucket {
    #[inline]
    fn len(&self) -> usize {
        self.tags[15].into()
    }

    /// A bit for each slot whose tag is that of `hash`.
    #[inline]
    fn matches(&self, hash: u64) -> u32 {
        u8x16::from(self.tags).simd_eq(u8x16::splat(tag(hash))).to_bitmask() & ((1 << SLOTS) - 1)
    }
}

#[inline]
fn tag(hash: u64) -> u8 {
    (hash as u8).max(1)
}

impl Hashed {
    #[inline]
    pub(crate) fn hash(state: &impl Hash) -> u64 {
        foldhash::fast::FixedState::default().hash_one(state)
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, bucket: usize) -> usize {
        (bucket + 1) & (self.buckets.len() - 1)
    }

    /// Files `id` in the first bucket from `at` on that has a free slot.
    #[inline]
    fn place(&mut self, mut at: usize, hash: u64, id: Id) {
        loop {
            let bucket = &mut self.buckets[at];
            let slot = bucket.len();
            if slot < SLOTS {
                bucket.tags[slot] = tag(hash);
                bucket.tags[15] += 1;
                bucket.ids[slot] = id;
                return;
            }
            at = self.after(at);
        }
    }

    /// Files `states` anew, in a table with room for at least one more.
    pub(crate) fn rebuild<S: Hash>(&mut self, states: &[S]) -> Result<()> {
        let count = (states.len() / MAX_LOAD + 1).next_power_of_two().max(FIRST_BUCKETS);
        // The states say all that the old table did, so the two tables never exist side by side.
        self.buckets.clear();
        if self.buckets.capacity() < count {
            self.buckets = Vec::new();
            self.buckets.try_hold(count)?;
        }
        self.buckets.resize(count, Bucket::default());
        for (id, state) in (0..).zip(states) {
            let hash = Self::hash(state);
            self.place(self.home(hash), hash, id);
        }
        Ok(())
    }
}

impl<P: SearchProblem> Lookup<P> for Hashed {
    fn begin(&mut self, _: &P) -> Result<()> {
        self.rebuild::<P::State>(&[])
    }

    #[inline]
    fn key(_: &P, state: &P::State) -> u64 {
        Self::hash(state)
    }
}

impl IdTable for Hashed {
    const EXACT_KEYS: bool = false;
    type Vacancy = usize;

    #[inline]
    fn touch(&self, hash: u64) -> u32 {
        self.buckets[self.home(hash)].ids[0]
    }

    #[inline]
    fn guess(&self, hash: u64) -> Id {
        let bucket = &self.buckets[self.home(hash)];
        let matches = bucket.matches(hash);
        let id = bucket.ids[(matches | 1 << (SLOTS - 1)).trailing_zeros() as usize];
        std::hint::select_unpredictable(matches != 0, id, 0)
    }

    #[inline]
    fn find(&self, hash: u64, is_match: impl Fn(Id) -> bool) -> std::result::Result<Id, usize> {
        let mut at = self.home(hash);
        loop {
            let bucket = &self.buckets[at];
            let mut matches = bucket.matches(hash);
            while matches != 0 {
                let id = bucket.ids[matches.trailing_zeros() as usize];
                if is_match(id) {
                    return Ok(id);
                }
                matches &= matches - 1;
            }
            if bucket.len() < SLOTS {
                return Err(at);
            }
            at = self.after(at);
        }
    }

    #[inline]
    fn insert(&mut self, vacancy: usize, hash: u64, id: Id) -> Result<()> {
        self.place(vacancy, hash, id);
        Ok(())
    }

    fn make_room<S: Hash>(&mut self, states: &[S]) -> Result<usize> {
        if states.len() >= self.buckets.len() * MAX_LOAD {
            self.rebuild(states)?;
        }
        Ok(self.buckets.len() * MAX_LOAD)
    }

    fn bytes(&self) -> usize {
        self.buckets.bytes()
    }
}
