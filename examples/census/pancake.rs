//! Pancake sorting: a move flips the top of the stack. A state is four bits for each pancake, top
//! one lowest, and its index is its rank among the permutations.

use puzzle_search::{Enumerable, Indexed, Permutations, SearchProblem};

#[derive(Clone, Debug)]
pub struct Pancakes {
    count: u32,
    /// The orders of all pancakes but the top one, which is whichever is left.
    orders: Permutations,
}

impl Pancakes {
    /// A stack of at most 16.
    pub fn new(count: u32) -> Self {
        Self {
            count,
            orders: Permutations::partial(count as usize, count as usize - 1).expect("16! fits"),
        }
    }
}

impl SearchProblem for Pancakes {
    type State = u64;
    /// How many are flipped.
    type Move = u32;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [self.state_at(0)]
    }

    fn is_goal(&self, &stack: &u64) -> bool {
        stack == self.state_at(0)
    }

    #[inline]
    fn successors(&self, &stack: &u64, mut emit: impl FnMut(u32, u64, u32)) {
        let (mut flipped, mut rest) = (stack & 0xF, stack >> 4);
        for size in 2..self.count + 1 {
            (flipped, rest) = (flipped << 4 | rest & 0xF, rest >> 4);
            emit(size, rest << 4 << (4 * size - 4) | flipped, 1);
        }
    }
}

impl Indexed for Pancakes {
    fn state_count(&self) -> usize {
        self.orders.count()
    }

    /// Ranks from the bottom up, so that small flips lead to nearby indices.
    #[inline]
    fn index_of(&self, &stack: &u64) -> usize {
        let bottom_up = (1..self.count).rev().map(|at| (stack >> (4 * at) & 0xF) as u8);
        self.orders.rank(bottom_up).expect("each pancake once")
    }
}

impl Enumerable for Pancakes {
    #[inline]
    fn state_at(&self, index: usize) -> u64 {
        let bottom_up = self.orders.unrank(index).expect("an index below the count");
        let all = u64::from(self.count * (self.count - 1) / 2);
        let (stack, top) = bottom_up
            .map(u64::from)
            .fold((0, all), |(stack, rest), pancake| (stack << 4 | pancake, rest - pancake));
        stack << 4 | top
    }
}
