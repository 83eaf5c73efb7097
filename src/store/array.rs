//! The store that files each state under its index.

use super::{CAPACITY, Id, IdTable, Lookup};
use crate::model::error::{Result, SearchError};
use crate::model::problem::Indexed;
use crate::store::memory::{Table, zeroed};

/// The store of [`Searcher::indexed`](crate::Searcher::indexed): an array with four bytes for each
/// index of an [`Indexed`] problem.
///
/// Pages of the array that no state falls on are never touched, and a reused array is not cleared.
#[derive(Debug, Default)]
pub struct Array {
    /// `base + id` for the states of this search, and less than `base` everywhere else.
    slots: Vec<u32>,
    base: u32,
    /// The greatest value in `slots`.
    top: u32,
    state_count: usize,
}

impl<P: Indexed> Lookup<P> for Array {
    fn begin(&mut self, problem: &P) -> Result<()> {
        self.state_count = problem.state_count();
        if self.slots.len() < self.state_count || self.top as usize >= CAPACITY {
            self.slots = Vec::new();
            self.top = 0;
            self.slots = zeroed(self.state_count)?;
        }
        self.base = self.top + 1;
        Ok(())
    }

    #[inline]
    fn key(problem: &P, state: &P::State) -> u64 {
        problem.index_of(state) as u64
    }
}

impl IdTable for Array {
    const EXACT_KEYS: bool = true;
    type Vacancy = ();

    #[inline]
    fn check(&self, key: u64) -> Result<()> {
        let (index, state_count) = (key as usize, self.state_count);
        if index < state_count {
            Ok(())
        } else {
            Err(SearchError::IndexOutOfRange { index, state_count })
        }
    }

    #[inline]
    fn guess(&self, key: u64) -> Id {
        self.slots.get(key as usize).map_or(Id::MAX, |slot| slot.wrapping_sub(self.base))
    }

    #[inline]
    fn find(&self, key: u64, _: impl Fn(Id) -> bool) -> std::result::Result<Id, ()> {
        self.slots.get(key as usize).and_then(|slot| slot.checked_sub(self.base)).ok_or(())
    }

    #[inline]
    fn insert(&mut self, (): (), key: u64, id: Id) {
        self.top = self.base + id;
        self.slots[key as usize] = self.top;
    }

    fn make_room<S>(&mut self, _: &[S]) -> Result<usize> {
        Ok(CAPACITY)
    }

    fn bytes(&self) -> usize {
        self.slots.bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Adapt, unit_problem};

    #[test]
    fn the_array_starts_afresh_before_its_numbers_run_out() {
        let problem = unit_problem(0, |_| None, |_| false).with_index(2, |&state| state);
        let mut array = Array::default();
        for _ in 0..4 {
            array.begin(&problem).unwrap();
            assert_eq!(array.find(1, |_| true), Err(()));
            array.insert((), 1, CAPACITY as Id - 1);
            assert_eq!(array.find(1, |_| true), Ok(CAPACITY as Id - 1));
        }
    }
}
