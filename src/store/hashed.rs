//! The store that files each state under its hash.
//!
//! While the table is small, what counts is how few instructions a look-up takes. So it is a sparse
//! array of 32-bit slots, probed linearly, where most look-ups end at their first slot. A slot holds
//! `id + 1` in its low half, and a tag from the state's hash in its high half. Once that would
//! outgrow the cache, the states move to the denser [`Buckets`].

use std::hash::Hash;
use std::mem::take;

use super::buckets::Buckets;
use super::hash::hash;
use super::id::Id;
use super::memory::bytes_of;
use super::meter::Meter;
use super::table::{Found, IdTable, Lookup, Store, Vacancy};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;

/// The small table grows fourfold between these sizes.
const FEWEST_SLOTS: usize = 1 << 8;
const MOST_SLOTS: usize = 1 << 16;

/// It has at least this many slots for each state.
const SLOTS_PER_STATE: usize = 4;

const TAG_BITS: u32 = 0xFFFF_0000;

/// The buckets of this many states are loaded together, so that their cache misses overlap.
const REFILED_AT_ONCE: usize = 32;

/// The store of [`Searcher::new`](crate::Searcher::new) and of the free functions: a compact hash
/// table that works for any problem.
///
/// Past its first 256 kB it takes 8 to 16 bytes a state, besides the state itself. Its hash is fast
/// and fixed, and so no defence against states that were chosen to collide.
#[derive(Clone, Debug, Default)]
pub struct Hashed {
    /// A power of two of them, or none while the buckets are in use. A free slot is zero.
    slots: Vec<u32>,
    buckets: Buckets,
    /// How many states may be filed before the table grows.
    room: usize,
}

impl Hashed {
    /// The slot for a hash, or for a slot number that has run off the end.
    #[inline(always)]
    fn wrap(&self, at: u64) -> usize {
        at as usize & self.slots.len().wrapping_sub(1)
    }

    /// Forgets every state, and keeps the allocation.
    #[inline]
    pub(crate) fn clear(&mut self) {
        if self.buckets.words.capacity() > 0 {
            self.slots = take(&mut self.buckets.words);
        }
        self.slots.clear();
        self.room = 0;
    }

    /// Files `states` anew, in a table with room for at least one more.
    ///
    /// The states say all that the old table did, so the two tables never exist side by side.
    pub(crate) fn rebuild<S: Hash>(&mut self, states: &[S], meter: &mut Meter) -> Result<()> {
        self.clear();
        let size = (4 * SLOTS_PER_STATE).saturating_mul(states.len()).max(FEWEST_SLOTS);
        let room = if size <= MOST_SLOTS && meter.can_spare(size * size_of::<u32>()) {
            meter.fill(&mut self.slots, size.next_power_of_two(), || 0)?;
            self.slots.len() / SLOTS_PER_STATE
        } else {
            self.buckets.words = take(&mut self.slots);
            self.buckets.reset(states.len(), meter)?
        };
        let mut hashes = [0; REFILED_AT_ONCE];
        for (first, chunk) in (0..).step_by(REFILED_AT_ONCE).zip(states.chunks(REFILED_AT_ONCE)) {
            meter.tick()?;
            let hashes = &mut hashes[..chunk.len()];
            hashes.iter_mut().zip(chunk).for_each(|(slot, state)| *slot = hash(state));
            self.prefetch(hashes);
            for (id, &hash) in (first..).zip(&*hashes) {
                self.insert(self.vacancy(hash), hash, Id::new(id));
            }
        }
        self.room = room;
        Ok(())
    }
}

impl<P: SearchProblem> Store<P> for Hashed {}

impl<P: SearchProblem> Lookup<P> for Hashed {
    #[inline]
    fn begin(&mut self, _: &P, _: &mut Meter) -> Result<()> {
        self.clear();
        Ok(())
    }

    #[inline(always)]
    fn key(_: &P, state: &P::State) -> u64 {
        hash(state)
    }
}

impl IdTable for Hashed {
    const KEYS_ARE_EXACT: bool = false;

    #[inline(always)]
    fn find<S: Eq>(&self, hash: u64, state: &S, states: &[S]) -> Found {
        self.find_in_small(hash, state, states)
            .unwrap_or_else(|| self.find_in_large(hash, state, states))
    }

    #[inline(always)]
    fn find_in_small<S: Eq>(&self, hash: u64, state: &S, states: &[S]) -> Option<Found> {
        let mut at = self.wrap(hash);
        while let slot @ 1.. = *self.slots.get(at)? {
            // Under another tag, this is past every id.
            let id = (slot ^ hash as u32 & TAG_BITS).wrapping_sub(1) as usize;
            if states.get(id) == Some(state) {
                return Some(Ok(Id::new(id)));
            }
            at = self.wrap(at as u64 + 1);
        }
        Some(Err(Vacancy(at)))
    }

    #[inline(always)]
    fn find_in_large<S: Eq>(&self, hash: u64, state: &S, states: &[S]) -> Found {
        self.buckets.find(hash, |id| states.get(id) == Some(state))
    }

    #[inline(always)]
    fn vacancy(&self, hash: u64) -> Vacancy {
        if self.slots.is_empty() {
            return self.buckets.vacancy(hash);
        }
        let mut at = self.wrap(hash);
        while self.slots[at] != 0 {
            at = self.wrap(at as u64 + 1);
        }
        Vacancy(at)
    }

    #[inline(always)]
    fn prefetch(&self, hashes: &[u64]) {
        if self.slots.is_empty() {
            self.buckets.prefetch(hashes);
        }
    }

    #[inline(always)]
    fn guess(&self, hashes: &[u64], guesses: &mut [u32]) {
        self.buckets.guess(hashes, guesses);
    }

    #[inline(always)]
    fn check(&self, _: u64) -> Result<()> {
        Ok(())
    }

    #[inline(always)]
    fn insert(&mut self, vacancy: Vacancy, hash: u64, id: Id) {
        match self.slots.get_mut(vacancy.0) {
            Some(slot) => *slot = hash as u32 & TAG_BITS | (id.index() as u32 + 1),
            None => self.buckets.insert(vacancy, hash, id),
        }
    }

    #[inline]
    fn make_room<S: Hash>(
        &mut self,
        len: usize,
        wanted: usize,
        states: &[S],
        meter: &mut Meter,
    ) -> Result<usize> {
        if len >= self.room {
            self.rebuild(states, meter)?;
        }
        Ok(self.room.min(wanted))
    }

    #[inline(always)]
    fn is_large(&self) -> bool {
        self.room > MOST_SLOTS / SLOTS_PER_STATE
    }

    #[inline]
    fn bytes(&self) -> usize {
        bytes_of(&self.slots) + bytes_of(&self.buckets.words)
    }
}
