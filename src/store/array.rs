//! The store that files each state under its index.

use super::id::Id;
use super::memory::bytes_of;
use super::meter::Meter;
use super::table::{Found, IdTable, Lookup, Vacancy};
use crate::model::error::{Result, SearchError};
use crate::model::problem::Indexed;
use crate::model::statistics::Statistics;

/// Look-ups miss the cache only if both the array and the frontier are this large. The narrow frontier
/// of a grid keeps its part of any array in the cache.
const CACHED_SLOTS: usize = 1 << 21;
const WIDE_FRONTIER: usize = 1 << 16;

/// The store of [`Searcher::indexed`](crate::Searcher::indexed): an array with a cell for each index
/// of an [`Indexed`] problem.
///
/// | Engine | Bytes for each index | Also keeps |
/// |---|---|---|
/// | `bfs`, `bidirectional_bfs` | 4 | The states of two layers |
/// | `dijkstra`, `bidirectional_dijkstra`, `reach` | 4 and a cost, padded: 8 with `u32`, 16 with `f64` | The open states |
/// | The others | 4 | Each stored state, with its parent and cost |
///
/// The cells hold costs only if those are plain integers or floats, and if the array then takes at most
/// 4 GiB and three quarters of [`max_bytes`](crate::Searcher::max_bytes). Otherwise an index takes 4
/// bytes, and each stored state has its parent and cost apart. A bidirectional engine has an array for
/// each end, and a reused searcher keeps those of every kind of engine that it has run.
///
/// The whole array is reserved and counts towards `max_bytes`, but pages that no state falls on are
/// never touched. A reused array is not cleared, and is replaced only after about 2³¹ / `state_count`
/// searches.
#[derive(Debug, Default)]
pub struct Array {
    /// `base + id` for the states of this search, and less than `base` everywhere else.
    slots: Vec<u32>,
    base: u32,
    /// No slot holds more than this.
    top: u32,
    state_count: usize,
}

impl Array {
    /// Gets ready for a search that only has its keys checked here.
    #[inline]
    pub(super) fn begin_unused(&mut self, state_count: usize) {
        (self.base, self.state_count) = (self.top + 1, state_count);
    }

    #[inline(always)]
    pub(super) fn id_of(&self, key: u64) -> Found {
        match self.slots.get(key as usize) {
            Some(&slot) if slot >= self.base => Ok(Id::new((slot - self.base) as usize)),
            _ => Err(Vacancy(key as usize)),
        }
    }

    /// Sets aside the numbers for this many ids.
    #[inline]
    pub(super) fn allow(&mut self, ids: usize) {
        self.top = self.top.max(self.base - 1 + ids as u32);
    }
}

impl<P: Indexed> Lookup<P> for Array {
    #[inline]
    fn begin(&mut self, problem: &P, meter: &mut Meter) -> Result<()> {
        let state_count = problem.state_count();
        if self.slots.len() < state_count || self.top as usize >= Id::CAPACITY {
            meter.free(&mut self.slots);
            self.top = 0;
            self.slots = meter.zeroed(state_count)?;
        }
        self.begin_unused(state_count);
        Ok(())
    }

    #[inline(always)]
    fn key(problem: &P, state: &P::State) -> u64 {
        problem.index_of(state) as u64
    }
}

impl IdTable for Array {
    const KEYS_ARE_EXACT: bool = true;

    #[inline(always)]
    fn find<S>(&self, key: u64, _: &S, _: &[S]) -> Found {
        self.id_of(key)
    }

    #[inline(always)]
    fn guess(&self, key: u64) -> usize {
        self.slots
            .get(key as usize)
            .map_or(usize::MAX, |slot| slot.wrapping_sub(self.base) as usize)
    }

    #[inline(always)]
    fn vacancy(&self, key: u64) -> Vacancy {
        Vacancy(key as usize)
    }

    #[inline(always)]
    fn check(&self, key: u64) -> Result<()> {
        let (index, state_count) = (key as usize, self.state_count);
        if index < state_count {
            Ok(())
        } else {
            Err(SearchError::IndexOutOfRange { index, state_count })
        }
    }

    #[inline(always)]
    fn insert(&mut self, Vacancy(index): Vacancy, _: u64, id: Id) {
        if let Some(slot) = self.slots.get_mut(index) {
            *slot = self.base + id.index() as u32;
        }
    }

    #[inline]
    fn make_room<S>(&mut self, _: &[S], wanted: usize, _: &mut Meter) -> Result<usize> {
        self.allow(wanted);
        Ok(wanted)
    }

    #[inline]
    fn should_batch(&self, len: usize, so_far: &Statistics) -> bool {
        let open = len.saturating_sub(so_far.expanded as usize);
        open >= WIDE_FRONTIER && self.state_count >= CACHED_SLOTS
    }

    #[inline]
    fn is_whole(&self) -> bool {
        true
    }

    #[inline]
    fn bytes(&self) -> usize {
        bytes_of(&self.slots)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Adapt, unit_problem};

    #[test]
    fn the_array_starts_afresh_before_its_numbers_run_out() {
        let problem = unit_problem(0, |_| None, |_| false).with_index(2, |&state| state);
        let (mut array, mut meter) = (Array::default(), Meter::default());
        for len in [Id::CAPACITY - 9, Id::CAPACITY, 1, Id::CAPACITY] {
            array.begin(&problem, &mut meter).unwrap();
            array.allow(len);
            let vacancy = array.id_of(1).expect_err("the last search is forgotten");
            array.insert(vacancy, 1, Id::new(len - 1));
            assert_eq!(array.id_of(1).ok(), Some(Id::new(len - 1)));
        }
    }
}
