//! The store that files each state under its hash.
//!
//! A bucket is one cache line: twelve ids, and a byte of each one's hash as a tag. One vector
//! comparison finds the matching tags, so a look-up reads one line and, nearly always, at most one
//! state. A full bucket spills into the next.

use std::hash::{BuildHasher, Hash};

use wide::u8x16;

use super::{Id, IdTable, Lookup};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::store::memory::Table;

const SLOTS: usize = 12;

/// The table grows when its buckets hold this many states on average.
const MAX_LOAD: usize = 8;

/// The buckets of this many states are loaded together, so that their cache misses overlap.
const REFILED_AT_ONCE: usize = 32;

const FIRST_BUCKETS: usize = 4;

/// The store of [`Searcher::new`](crate::Searcher::new) and of the free functions: a compact hash
/// table that works for any problem.
///
/// It takes 8 to 16 bytes a state, besides the state itself. Its hash is fast and fixed, and so no
/// defence against states that were chosen to collide.
#[derive(Clone, Debug, Default)]
pub struct Hashed {
    /// A power of two of them, or none.
    buckets: Vec<Bucket>,
}

/// Twelve ids, their twelve tag bytes (zero where a slot is free), and a word that stays zero.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
struct Bucket([u32; 16]);

impl Bucket {
    /// A bit for each tag byte that equals `tag`.
    #[inline]
    fn matches(&self, tag: u8) -> u32 {
        let [.., a, b, c, d] = self.0;
        bytemuck::cast::<_, u8x16>([a, b, c, d]).simd_eq(u8x16::splat(tag)).to_bitmask()
    }

    /// The id in the first of these slots. With no slots it is the last word, and so 0.
    #[inline]
    fn first_id(&self, slots: u32) -> Id {
        self.0[(slots | 1 << 15).trailing_zeros() as usize]
    }

    #[inline]
    fn free_slot(&self) -> Option<usize> {
        Some(self.matches(0).trailing_zeros() as usize).filter(|&slot| slot < SLOTS)
    }
}

#[inline]
fn tag(hash: u64) -> u8 {
    ((hash >> 56) as u8).max(1)
}

impl Hashed {
    #[inline]
    pub(crate) fn hash(state: &impl Hash) -> u64 {
        foldhash::fast::FixedState::default().hash_one(state)
    }

    /// The bucket for a hash, or for a bucket number that has run off the end.
    #[inline]
    fn wrap(&self, at: u64) -> usize {
        at as usize & (self.buckets.len() - 1)
    }

    /// Files `id` in the first bucket from `at` on that has a free slot.
    #[inline]
    fn place(&mut self, mut at: usize, hash: u64, id: Id) {
        loop {
            let bucket = &mut self.buckets[at];
            if let Some(slot) = bucket.free_slot() {
                bucket.0[slot] = id;
                bytemuck::cast_slice_mut(&mut bucket.0[SLOTS..])[slot] = tag(hash);
                return;
            }
            at = self.wrap(at as u64 + 1);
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
        let mut hashes = [0; REFILED_AT_ONCE];
        for (first, chunk) in (0..).step_by(REFILED_AT_ONCE).zip(states.chunks(REFILED_AT_ONCE)) {
            let mut touched = 0;
            for (hash, state) in hashes.iter_mut().zip(chunk) {
                *hash = Self::hash(state);
                touched ^= self.touch(*hash);
            }
            std::hint::black_box(touched);
            for (id, &hash) in (first..).zip(&hashes[..chunk.len()]) {
                self.place(self.wrap(hash), hash, id);
            }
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
        self.buckets[self.wrap(hash)].0[0]
    }

    #[inline]
    fn guess(&self, hash: u64) -> Id {
        let bucket = &self.buckets[self.wrap(hash)];
        bucket.first_id(bucket.matches(tag(hash)))
    }

    #[inline]
    fn find(&self, hash: u64, is_match: impl Fn(Id) -> bool) -> std::result::Result<Id, usize> {
        let mut at = self.wrap(hash);
        loop {
            let bucket = &self.buckets[at];
            let mut matches = bucket.matches(tag(hash));
            while matches != 0 {
                let id = bucket.first_id(matches);
                if is_match(id) {
                    return Ok(id);
                }
                matches &= matches - 1;
            }
            if bucket.free_slot().is_some() {
                return Err(at);
            }
            at = self.wrap(at as u64 + 1);
        }
    }

    #[inline]
    fn insert(&mut self, vacancy: usize, hash: u64, id: Id) {
        self.place(vacancy, hash, id);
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
