//! The table that files the id of each state under its hash.
//!
//! It is an array of 32-bit slots, probed linearly. A slot holds an id, exclusive-or a tag from the
//! state's hash. Under another state's tag that reads as a huge number, so a look-up seldom compares
//! any state but the right one.
//!
//! A new state takes its home slot, and whatever was there moves to the next free one. Most moves lead
//! to recent states, so most look-ups that succeed do so at the first slot.

use std::hash::Hash;
use std::hint::black_box;

use super::hash::hash;
use super::id::Id;
use super::tree::Found;
use crate::limits::{Memory, Meter, bytes_of};
use crate::model::Result;

const FEWEST_SLOTS: usize = 1 << 7;

/// Up to this size memory is cheap, and the table grows fourfold. After that it doubles.
const MOST_QUADRUPLED: usize = 1 << 13;

/// Below this size it is at most a quarter full, so that most look-ups end at their first slot. From
/// here on it may be half full.
const FEWEST_DENSE: usize = 1 << 15;

/// What a table takes for each state at most, if it may be half full.
const MOST_DENSE_BYTES: usize = 16;

/// The slots of this many states are loaded together, so that their cache misses overlap.
const REFILED_AT_ONCE: usize = 32;

/// The caller keeps the states themselves, in the order of their ids.
#[derive(Clone, Debug, Default)]
pub(super) struct HashTable {
    /// A power of two of them. A free slot is zero.
    slots: Vec<u32>,
    /// Leaves the top bits of a hash, which pick its home slot.
    shift: u32,
    /// How many states may be filed before the table grows. It is zero while there is no table.
    room: usize,
}

/// No id has the top bit, so a slot in use is never zero, and a free one reads as no id.
#[inline(always)]
fn tag(hash: u64) -> u32 {
    hash as u32 | 1 << 31
}

impl HashTable {
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        (hash >> self.shift) as usize
    }

    /// Has the processor start to load the home slot of each hash. Look-ups branch on what they load, so
    /// their own cache misses would come one after another.
    #[inline(always)]
    pub(super) fn prefetch(&self, hashes: &[u64]) {
        let slot = |&hash| self.slots.get(self.home(hash)).copied().unwrap_or(0);
        black_box(hashes.iter().map(slot).fold(0, |sum, slot| sum ^ slot));
    }

    #[inline(always)]
    pub(super) fn find<S: Eq>(&self, hash: u64, state: &S, states: &[S]) -> Found {
        let mut at = self.home(hash);
        while let Some(&slot @ 1..) = self.slots.get(at) {
            let id = (slot ^ tag(hash)) as usize;
            if states.get(id) == Some(state) {
                return Found::Known(Id::new(id));
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        Found::New { key: hash, slot: at }
    }

    /// Like [`find`](Self::find), but it looks through the states if the table was refused its memory.
    #[inline]
    pub(super) fn id_of<S: Eq>(&self, hash: u64, state: &S, states: &[S]) -> Option<Id> {
        match self.room {
            0 => states.iter().position(|stored| stored == state).map(Id::new),
            _ => self.find(hash, state, states).id(),
        }
    }

    /// Where the search for a state with this hash ends, if that is not in the table.
    #[inline(always)]
    pub(super) fn free_slot(&self, hash: u64) -> usize {
        let mut at = self.home(hash);
        while let Some(1..) = self.slots.get(at) {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    /// Files `id`, given the free `slot` at which the search for its state has just ended.
    #[inline(always)]
    pub(super) fn insert(&mut self, hash: u64, slot: usize, id: Id) {
        let (home, slots) = (self.home(hash), &mut self.slots[..]);
        slots[slot] = slots[home];
        slots[home] = id.index() as u32 ^ tag(hash);
    }

    /// Makes room for `wanted` states in all, and says how many now fit.
    #[inline]
    pub(super) fn make_room<S: Hash>(
        &mut self,
        states: &[S],
        wanted: usize,
        meter: &mut Meter,
    ) -> Result<usize> {
        if wanted > self.room {
            self.rebuild(states, wanted, meter)?;
        }
        Ok(self.room)
    }

    /// The states say all that the old table did, so the two tables never exist side by side.
    #[inline(never)]
    fn rebuild<S: Hash>(&mut self, states: &[S], wanted: usize, meter: &mut Meter) -> Result<()> {
        let before = self.slots.len();
        self.clear();
        let eager = before * if before < MOST_QUADRUPLED { 4 } else { 2 };
        let sparse = eager.max(wanted.saturating_mul(4)).clamp(FEWEST_SLOTS, FEWEST_DENSE);
        let is_cheap = meter.memory.can_spare(sparse * size_of::<u32>());
        let size = (2 * wanted).max(if is_cheap { sparse } else { 0 }).next_power_of_two();
        meter.fill(&mut self.slots, size, || 0)?;
        self.shift = u64::BITS - size.ilog2();

        for (first, chunk) in (0..).step_by(REFILED_AT_ONCE).zip(states.chunks(REFILED_AT_ONCE)) {
            meter.tick()?;
            let hashes = &mut [0; REFILED_AT_ONCE][..chunk.len()];
            hashes.iter_mut().zip(chunk).for_each(|(slot, state)| *slot = hash(state));
            self.prefetch(hashes);
            for (id, &hash) in (first..).zip(&*hashes) {
                self.insert(hash, self.free_slot(hash), Id::new(id));
            }
        }
        self.room = if is_cheap && size < FEWEST_DENSE { size / 4 } else { size / 2 };
        Ok(())
    }

    /// A table for `states` that will not grow. Without its memory, it looks through the states.
    pub(super) fn dense<S: Hash>(states: &[S]) -> Self {
        let (mut table, meter) = (Self::default(), &mut Meter::unlimited());
        meter.memory = Memory::new(Some(MOST_DENSE_BYTES * states.len()), 0);
        _ = table.make_room(states, states.len(), meter);
        table
    }

    /// Whether it is in use, and no larger than a [dense](Self::dense) one for `len` states.
    pub(super) fn is_dense_for(&self, len: usize) -> bool {
        self.room > 0 && self.bytes() <= MOST_DENSE_BYTES * len
    }

    /// Forgets every state, and keeps the allocation.
    #[inline]
    pub(super) fn clear(&mut self) {
        self.slots.clear();
        self.room = 0;
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.slots)
    }
}
