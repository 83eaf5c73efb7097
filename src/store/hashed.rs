//! The store that files each state under its hash.
//!
//! It is an array of 32-bit slots, probed linearly. A slot holds an id, exclusive-or a tag from the
//! state's hash. Under another state's tag that reads as a huge number, so a look-up seldom compares
//! any state but the right one.
//!
//! A new state takes its home slot, and whatever was there moves to the next free one. Most moves lead
//! to recent states, so most look-ups that succeed do so at the first slot.

use std::hash::Hash;

use super::batch::prefetch;
use super::hash::hash;
use super::id::Id;
use super::memory::bytes_of;
use super::meter::Meter;
use super::table::{Found, IdTable, Lookup, Vacancy};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::model::statistics::Statistics;

const FEWEST_SLOTS: usize = 1 << 7;

/// Up to this size memory is cheap, and the table grows fourfold. After that it doubles.
const MOST_QUADRUPLED: usize = 1 << 13;

/// Below this size it is at most a quarter full, so that most look-ups end at their first slot. From
/// here on it may be half full.
const FEWEST_DENSE: usize = 1 << 15;

/// Batching makes each move a little dearer. It pays when so many states are open that their slots have
/// left the cache: from about this many, times the square of the moves for each stored state.
const FEWEST_OPEN_TO_BATCH: f32 = 1024.0;

/// The slots of this many states are loaded together, so that their cache misses overlap.
const REFILED_AT_ONCE: usize = 32;

/// The store of [`Searcher::new`](crate::Searcher::new) and of the free functions: a compact hash
/// table that works for any problem.
///
/// Past its first 128 kB it takes 8 to 16 bytes a state, besides the state, its parent and its cost.
/// Its hash is fast and fixed, and so no defence against states that were chosen to collide.
#[derive(Clone, Debug, Default)]
pub struct Hashed {
    /// A power of two of them. A free slot is zero.
    slots: Vec<u32>,
    /// How many states may be filed before the table grows.
    room: usize,
}

/// No id has the top bit, so a slot in use is never zero, and a free one reads as no id.
#[inline(always)]
fn tag(hash: u64) -> u32 {
    hash as u32 | 1 << 31
}

impl Hashed {
    #[inline(always)]
    fn mask(&self) -> usize {
        self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & self.mask()
    }

    /// Forgets every state, and keeps the allocation.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.room = 0;
    }

    /// Files `states` anew, in a table with room for at least one more.
    ///
    /// The states say all that the old table did, so the two tables never exist side by side.
    #[inline(never)]
    pub(crate) fn rebuild<S: Hash>(&mut self, states: &[S], meter: &mut Meter) -> Result<()> {
        self.clear();
        let len = states.len();
        let factor = if len <= MOST_QUADRUPLED / 16 { 16 } else { 8 };
        let sparse = len.saturating_mul(factor).clamp(FEWEST_SLOTS, FEWEST_DENSE);
        let is_cheap = meter.can_spare(sparse * size_of::<u32>());
        let size = (2 * len + 2).max(if is_cheap { sparse } else { 0 }).next_power_of_two();
        meter.fill(&mut self.slots, size, || 0)?;

        let mut hashes = [0; REFILED_AT_ONCE];
        for (first, chunk) in (0..).step_by(REFILED_AT_ONCE).zip(states.chunks(REFILED_AT_ONCE)) {
            meter.tick()?;
            let hashes = &mut hashes[..chunk.len()];
            hashes.iter_mut().zip(chunk).for_each(|(slot, state)| *slot = hash(state));
            prefetch(hashes.iter().map(|&hash| self.guess(hash)));
            for (id, &hash) in (first..).zip(&*hashes) {
                self.insert(self.vacancy(hash), hash, Id::new(id));
            }
        }
        self.room = if is_cheap && size < FEWEST_DENSE { size / 4 } else { size / 2 };
        Ok(())
    }
}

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
        let mut at = self.home(hash);
        while let Some(&slot @ 1..) = self.slots.get(at) {
            let id = (slot ^ tag(hash)) as usize;
            if states.get(id) == Some(state) {
                return Ok(Id::new(id));
            }
            at = (at + 1) & self.mask();
        }
        Err(Vacancy(at))
    }

    #[inline(always)]
    fn guess(&self, hash: u64) -> usize {
        self.slots.get(self.home(hash)).map_or(usize::MAX, |slot| (slot ^ tag(hash)) as usize)
    }

    #[inline(always)]
    fn vacancy(&self, hash: u64) -> Vacancy {
        let mut at = self.home(hash);
        while let Some(1..) = self.slots.get(at) {
            at = (at + 1) & self.mask();
        }
        Vacancy(at)
    }

    #[inline(always)]
    fn check(&self, _: u64) -> Result<()> {
        Ok(())
    }

    #[inline(always)]
    fn insert(&mut self, Vacancy(at): Vacancy, hash: u64, id: Id) {
        let (home, slots) = (self.home(hash), &mut self.slots[..]);
        slots[at] = slots[home];
        slots[home] = id.index() as u32 ^ tag(hash);
    }

    #[inline]
    fn make_room<S: Hash>(
        &mut self,
        states: &[S],
        wanted: usize,
        meter: &mut Meter,
    ) -> Result<usize> {
        if states.len() >= self.room {
            self.rebuild(states, meter)?;
        }
        Ok(self.room.min(wanted))
    }

    #[inline]
    fn should_batch(&self, len: usize, so_far: &Statistics) -> bool {
        let moves = (so_far.generated as f32 / len as f32).max(2.0);
        // In a huge table, the slots of new states miss the cache however few are open.
        let open = len.saturating_sub(so_far.expanded as usize) + len / 64;
        open as f32 >= FEWEST_OPEN_TO_BATCH * moves * moves
    }

    #[inline]
    fn is_whole(&self) -> bool {
        self.room > 0
    }

    #[inline]
    fn bytes(&self) -> usize {
        bytes_of(&self.slots)
    }
}
