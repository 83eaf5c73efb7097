//! The Tower of Hanoi with four pegs. A state is two bits for each disc's peg, smallest disc
//! lowest, and is its own index.

use puzzle_search::{Enumerable, Indexed, SearchProblem};

#[derive(Clone, Copy, Debug)]
pub struct Hanoi {
    pub discs: u32,
}

impl SearchProblem for Hanoi {
    type State = u64;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [0]
    }

    fn is_goal(&self, &pegs: &u64) -> bool {
        pegs == self.state_count() as u64 - 1
    }

    #[inline]
    fn successors(&self, &pegs: &u64, mut emit: impl FnMut((), u64, u32)) {
        // A set of discs has the low bit of each.
        let discs = 0x5555_5555_5555_5555 & ((1 << (2 * self.discs)) - 1);
        let (low, high) = (pegs & discs, pegs >> 1 & discs);
        let stacks = [discs & !(low | high), low & !high, high & !low, low & high];
        for (a, b) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            // The smallest disc on either peg can move to the other.
            let both = stacks[a] | stacks[b];
            if both != 0 {
                emit((), pegs ^ (both.isolate_lowest_one() * (a ^ b) as u64), 1);
            }
        }
    }
}

impl Indexed for Hanoi {
    fn state_count(&self) -> usize {
        1 << (2 * self.discs)
    }

    #[inline]
    fn index_of(&self, &pegs: &u64) -> usize {
        pegs as usize
    }
}

impl Enumerable for Hanoi {
    #[inline]
    fn state_at(&self, index: usize) -> u64 {
        index as u64
    }
}
