//! The blank's walks on a small, open board: a breadth-first search a whole row at a time.

use super::board::Board;
use super::layout::Sides;
use super::walks::SideDistances;
use crate::Cell;

/// A row has to fit one word, and each step of the search passes over the rows reached so far.
const MAX_SIDE: usize = 62;

/// A bit for each cell, with an empty row above and below.
type Rows = [u64; MAX_SIDE + 2];

#[derive(Clone, Debug)]
pub(super) struct Ripple {
    movable: Rows,
    rows: usize,
}

impl Ripple {
    pub(super) fn new(board: &Board) -> Option<Self> {
        if board.rows().max(board.columns()) > MAX_SIDE {
            return None;
        }
        let mut movable = [0; MAX_SIDE + 2];
        for (bits, cells) in movable[1..].iter_mut().zip(board.lines()) {
            *bits = cells.iter().rfold(0, |bits, &cell| bits << 1 | u64::from(cell));
        }
        Some(Self { movable, rows: board.rows() })
    }

    /// How far `blank` is from each of the piece's `sides`, all of which it must be able to reach.
    pub(super) fn distances(&self, blank: Cell, piece: Cell, sides: Sides) -> SideDistances {
        let mut open = self.movable;
        open[piece.row + 1] ^= 1 << piece.column;
        let (mut even, mut odd) = ([0; MAX_SIDE + 2], [0; MAX_SIDE + 2]);
        let (mut reached, mut next) = (&mut even, &mut odd);
        reached[blank.row + 1] = 1 << blank.column;
        let (mut distances, mut top, mut bottom) = ([0; 4], blank.row + 1, blank.row + 1);
        loop {
            let [above, level, below] = [0, 1, 2].map(|down| reached[piece.row + down]);
            let around = [above, below, level << 1, level >> 1].map(|row| row >> piece.column & 1);
            let missing =
                Sides::matching(|side| sides.contains(side) & (around[side as usize] == 0));
            if missing == Sides(0) {
                return distances;
            }
            for (distance, bit) in distances.iter_mut().zip(around) {
                *distance += 1 - bit as u32;
            }
            (top, bottom) = ((top - 1).max(1), (bottom + 1).min(self.rows).min(MAX_SIDE));
            for row in top..bottom + 1 {
                let level = reached[row];
                next[row] = (level | level << 1 | level >> 1 | reached[row - 1] | reached[row + 1])
                    & open[row];
            }
            std::mem::swap(&mut reached, &mut next);
        }
    }
}
