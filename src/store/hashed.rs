//! The store that files each state under its hash.
//!
//! It probes linearly through 32-bit slots, at most half of which are in use. A slot's low bits
//! hold `id + 1`. The bits that ids do not need yet hold a tag from the state's hash, so a look-up
//! nearly always compares one state at most.

use std::hash::{BuildHasher, Hash};

use super::id::Id;
use super::memory::bytes_of;
use super::meter::Meter;
use super::table::{IdTable, Lookup, Store, Vacancy};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;

const FIRST_SLOTS: usize = 256;

/// Up to this size a table grows fourfold and stays three quarters empty. It costs little memory,
/// and most look-ups then end at their first slot.
const SPARSE_SLOTS: usize = 1 << 14;

/// The table for this many states fits the second-level cache.
const CACHED_STATES: usize = 1 << 15;

/// The slots of this many states are loaded together, so that their cache misses overlap.
const REFILED_AT_ONCE: usize = 32;

/// The store of [`Searcher::new`](crate::Searcher::new) and of the free functions: a compact hash
/// table that works for any problem.
///
/// Past its first 256 kB it takes 8 to 16 bytes a state, besides the state itself. Its hash is fast
/// and fixed, and so no defence against states that were chosen to collide.
#[derive(Clone, Debug, Default)]
pub struct Hashed {
    /// A power of two of them, or none. A free slot is zero.
    slots: Vec<u32>,
    /// How many states may be filed before the table grows.
    room: usize,
}

impl Hashed {
    #[inline(always)]
    pub(crate) fn hash(state: &impl Hash) -> u64 {
        foldhash::quality::FixedState::default().hash_one(state)
    }

    #[inline(always)]
    fn mask(&self) -> usize {
        self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> 32) as usize & self.mask()
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !(self.mask() as u32)
    }

    /// The id in `slot` if it has the tag of `hash`, and otherwise a number past every id.
    #[inline(always)]
    fn id_in(&self, slot: u32, hash: u64) -> usize {
        (slot ^ self.tag(hash)).wrapping_sub(1) as usize
    }

    /// Forgets every state, and keeps the allocation.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.slots.clear();
        self.room = 0;
    }

    /// Files `states` anew, in a table with room for at least one more.
    pub(crate) fn rebuild<S: Hash>(&mut self, states: &[S], meter: &mut Meter) -> Result<()> {
        let sparse = (16 * states.len().min(SPARSE_SLOTS)).next_power_of_two().max(FIRST_SLOTS);
        let is_sparse = sparse <= 4 * SPARSE_SLOTS && meter.can_spare(sparse * size_of::<u32>());
        let size = if is_sparse { sparse } else { (2 * states.len() + 2).next_power_of_two() };
        // The states say all that the old table did, so the two tables never exist side by side.
        self.room = 0;
        meter.fill(&mut self.slots, size, || 0)?;
        let mut hashes = [0; REFILED_AT_ONCE];
        for (first, chunk) in (0..).step_by(REFILED_AT_ONCE).zip(states.chunks(REFILED_AT_ONCE)) {
            meter.tick()?;
            let mut loaded = 0;
            for (hash, state) in hashes.iter_mut().zip(chunk) {
                *hash = Self::hash(state);
                loaded ^= self.slots[self.home(*hash)];
            }
            std::hint::black_box(loaded);
            for (id, &hash) in (first..).zip(&hashes[..chunk.len()]) {
                self.insert(self.vacancy(hash), hash, Id::new(id));
            }
        }
        self.room = if is_sparse && size <= SPARSE_SLOTS { size / 4 } else { size / 2 };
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
        Self::hash(state)
    }
}

impl IdTable for Hashed {
    const KEYS_ARE_EXACT: bool = false;

    #[inline(always)]
    fn find<S: Eq>(&self, hash: u64, state: &S, states: &[S]) -> std::result::Result<Id, Vacancy> {
        let mut at = self.home(hash);
        while let Some(&slot @ 1..) = self.slots.get(at) {
            let id = self.id_in(slot, hash);
            if states.get(id) == Some(state) {
                return Ok(Id::new(id));
            }
            at = (at + 1) & self.mask();
        }
        Err(Vacancy(at))
    }

    #[inline]
    fn vacancy(&self, hash: u64) -> Vacancy {
        let mut at = self.home(hash);
        while self.slots[at] != 0 {
            at = (at + 1) & self.mask();
        }
        Vacancy(at)
    }

    #[inline(always)]
    fn guess(&self, hash: u64) -> usize {
        self.slots.get(self.home(hash)).map_or(0, |&slot| self.id_in(slot, hash))
    }

    #[inline(always)]
    fn check(&self, _: u64) -> Result<()> {
        Ok(())
    }

    #[inline(always)]
    fn insert(&mut self, Vacancy(at): Vacancy, hash: u64, id: Id) {
        let word = self.tag(hash) | (id.index() as u32 + 1);
        if let Some(slot) = self.slots.get_mut(at) {
            *slot = word;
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
    fn is_large(&self, len: usize) -> bool {
        len >= CACHED_STATES
    }

    #[inline]
    fn bytes(&self) -> usize {
        bytes_of(&self.slots)
    }
}
