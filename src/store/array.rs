//! The store that files each state under its index.

use super::id::Id;
use super::memory::bytes_of;
use super::meter::Meter;
use super::table::{Found, IdTable, Lookup, Store, Vacancy};
use crate::model::error::{Result, SearchError};
use crate::model::problem::Indexed;

/// Look-ups miss the cache only if both the array and the frontier are this large. The narrow frontier
/// of a grid keeps its part of any array in the cache.
const CACHED_SLOTS: usize = 1 << 21;
const WIDE_FRONTIER: usize = 1 << 16;

/// The store of [`Searcher::indexed`](crate::Searcher::indexed): an array with four bytes for each
/// index of an [`Indexed`] problem.
///
/// Each stored state takes four more, and its cost and the state itself while the engine needs them.
/// Pages of the array that no state falls on are never touched, and a reused array is not cleared.
#[derive(Debug, Default)]
pub struct Array {
    /// `base + id` for the states of this search, and less than `base` everywhere else.
    slots: Vec<u32>,
    base: u32,
    /// No slot holds more than this.
    top: u32,
    state_count: usize,
    is_large: bool,
}

impl<P: Indexed> Store<P> for Array {}

impl<P: Indexed> Lookup<P> for Array {
    #[inline]
    fn begin(&mut self, problem: &P, meter: &mut Meter) -> Result<()> {
        self.state_count = problem.state_count();
        if self.slots.len() < self.state_count || self.top as usize >= Id::CAPACITY {
            meter.free(&mut self.slots);
            self.top = 0;
            self.slots = meter.zeroed(self.state_count)?;
        }
        (self.base, self.is_large) = (self.top + 1, false);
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
        match self.slots.get(key as usize) {
            Some(&slot) if slot >= self.base => Ok(Id::new((slot - self.base) as usize)),
            _ => Err(Vacancy(key as usize)),
        }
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
    fn make_room<S>(&mut self, _: usize, wanted: usize, _: &[S], _: &mut Meter) -> Result<usize> {
        self.top = self.top.max(self.base + wanted as u32);
        Ok(wanted)
    }

    #[inline(always)]
    fn is_large(&self) -> bool {
        self.is_large
    }

    #[inline]
    fn note_open(&mut self, open: usize) {
        self.is_large |= open >= WIDE_FRONTIER && self.state_count >= CACHED_SLOTS;
    }

    #[inline(always)]
    fn prefetch(&self, keys: &[u64]) {
        std::hint::black_box(
            keys.iter().fold(0, |sum, &key| sum ^ self.slots.get(key as usize).unwrap_or(&0)),
        );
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
            array.make_room::<()>(0, len, &[], &mut meter).unwrap();
            let vacancy = array.find(1, &(), &[]).expect_err("the last search is forgotten");
            array.insert(vacancy, 1, Id::new(len - 1));
            assert_eq!(array.find(1, &(), &[]).ok(), Some(Id::new(len - 1)));
        }
    }
}
