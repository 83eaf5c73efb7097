//! Sets of floor cells, a bit for each.

use std::{array, iter};

use crate::level::Cell;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cells<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    pub fn remove(&mut self, cell: Cell) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(ours, theirs)| ours & !theirs == 0)
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(array::from_fn(|index| self.0[index] & !other.0[index]))
    }

    pub fn union(&self, other: &Self) -> Self {
        Self(array::from_fn(|index| self.0[index] | other.0[index]))
    }

    /// The cells in rising order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> + use<WORDS> {
        let (words, mut index, mut rest) = (self.0, 0, self.0[0]);
        iter::from_fn(move || {
            while rest == 0 {
                index += 1;
                rest = *words.get(index)?;
            }
            let cell = index * 64 + rest.trailing_zeros() as usize;
            rest &= rest - 1;
            Some(cell)
        })
    }
}

impl<const WORDS: usize> FromIterator<Cell> for Cells<WORDS> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}
