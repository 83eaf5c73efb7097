//! A square grid with a cost to enter each cell, crossed from corner to corner.

use fastrand::Rng;
use puzzle_search::{Cost, Indexed, Reversible, SearchProblem};

/// Row and column.
pub type Place = (u16, u16);

/// A move goes up to `REACH` cells in a straight line.
pub struct Grid<C, const REACH: u16 = 1> {
    side: u16,
    weights: Vec<C>,
}

impl<C: Cost, const REACH: u16> Grid<C, REACH> {
    pub fn new(side: u16, seed: u64, weight: impl Fn(&mut Rng) -> C) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self { side, weights: (0..usize::from(side).pow(2)).map(|_| weight(&mut rng)).collect() }
    }

    #[inline(always)]
    fn around(&self, (row, column): Place, mut visit: impl FnMut(Place)) {
        for by in 1..REACH + 1 {
            if row >= by {
                visit((row - by, column));
            }
            if row + by < self.side {
                visit((row + by, column));
            }
            if column >= by {
                visit((row, column - by));
            }
            if column + by < self.side {
                visit((row, column + by));
            }
        }
    }
}

impl<C: Cost, const REACH: u16> SearchProblem for Grid<C, REACH> {
    type State = Place;
    type Move = ();
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = Place> {
        [(0, 0)]
    }

    fn is_goal(&self, &place: &Place) -> bool {
        place == (self.side - 1, self.side - 1)
    }

    #[inline]
    fn successors(&self, &place: &Place, mut emit: impl FnMut((), Place, C)) {
        self.around(
            place,
            #[inline(always)]
            |next| emit((), next, self.weights[self.index_of(&next)]),
        );
    }
}

impl<C: Cost, const REACH: u16> Reversible for Grid<C, REACH> {
    fn goals(&self) -> impl IntoIterator<Item = Place> {
        [(self.side - 1, self.side - 1)]
    }

    #[inline]
    fn predecessors(&self, place: &Place, mut emit: impl FnMut(Place, C)) {
        let weight = self.weights[self.index_of(place)];
        self.around(
            *place,
            #[inline(always)]
            |previous| emit(previous, weight),
        );
    }
}

impl<C: Cost, const REACH: u16> Indexed for Grid<C, REACH> {
    fn state_count(&self) -> usize {
        self.weights.len()
    }

    #[inline]
    fn index_of(&self, &(row, column): &Place) -> usize {
        usize::from(row) * usize::from(self.side) + usize::from(column)
    }
}
