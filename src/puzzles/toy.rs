//! The 16-bit toy board (HAOI 2008, "Moving Toys").
//!
//! Toys stand on a 4×4 board. A move takes one toy a cell up, down, left or right into an empty
//! cell. How few moves turn one board into another?
//!
//! A [`Board`] is a `u16` that reads like its text. Two neighbouring cells allow a move exactly
//! when they differ, and the move flips both, so one shift and one XOR find all the moves on an
//! axis:
//!
//! ```text
//!     bits         board     board >> 4    differs from the cell above
//! 15 14 13 12     1 1 1 1      . . . .       . . . .
//! 11 10  9  8     0 0 0 0  ^   1 1 1 1   =   1 1 1 1
//!  7  6  5  4     1 1 1 0      0 0 0 0       1 1 1 0
//!  3  2  1  0     0 0 1 0      1 1 1 0       1 1 0 0
//! ```
//!
//! The count needs no search at all. Toys are alike, so one that is in another's way can go on in
//! its place, and no toy ever makes a detour. [`Puzzle::fewest_moves`] is therefore the cheapest
//! assignment of toys to targets by Manhattan distance.
//!
//! # Example
//!
//! ```
//! use puzzle_search::toy::Puzzle;
//!
//! let puzzle: Puzzle = "1111\n0000\n1110\n0010\n\n1010\n0101\n1010\n0101".parse()?;
//! assert_eq!(puzzle.fewest_moves(), Some(4));
//! let solution = puzzle.solve()?.expect("both boards hold eight toys");
//! assert_eq!(solution.moves().len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;
use std::str::FromStr;

use smallvec::SmallVec;

use crate::puzzles::text::Reader;
use crate::{
    Cell, Enumerable, Indexed, ParseError, Reversible, SearchError, SearchProblem, Searcher,
    SolutionOf,
};

const SIDE: usize = 4;
const LEFT_COLUMN: u16 = 0x8888;

/// Where the toys stand. It parses from and prints as four rows of four digits, `1` for a toy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board(u16);

impl Board {
    /// The board with a toy for each set bit; the top left cell is the highest.
    #[must_use]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    #[must_use]
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether a toy stands on `cell`; false off the board.
    #[must_use]
    pub fn has_toy(self, cell: Cell) -> bool {
        cell.row < SIDE && cell.column < SIDE && self.0 << (cell.row * SIDE + cell.column) >= 0x8000
    }

    #[inline]
    fn moves(self, mut emit: impl FnMut(Move, Self)) {
        let vertical = (self.0 ^ self.0 >> SIDE) & 0x0FFF;
        let horizontal = (self.0 ^ self.0 >> 1) & !LEFT_COLUMN;
        for bit in ones(u32::from(vertical) << 16 | u32::from(horizontal)) {
            let pair = if bit < 16 { 0b11 << bit } else { 0b1_0001 << (bit - 16) };
            emit(Move { from: self.0 & pair, to: !self.0 & pair }, Self(self.0 ^ pair));
        }
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, ParseError> {
        let mut bits = 0;
        for _ in 0..SIDE {
            reader.row(Some(SIDE), |toy| bits = bits << 1 | u16::from(toy))?;
        }
        Ok(Self(bits))
    }
}

/// The places of the set bits, lowest first.
#[inline]
fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = bits.lowest_one()? as usize;
        bits &= bits - 1;
        Some(place)
    })
}

fn cell_of(bit: usize) -> Cell {
    let position = 15 - bit;
    Cell::new(position / SIDE, position % SIDE)
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let board = Self::read(&mut reader)?;
        reader.finish("four rows")?;
        Ok(board)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d] = [12, 8, 4, 0].map(|shift| self.0 >> shift & 0xF);
        write!(f, "{a:04b}\n{b:04b}\n{c:04b}\n{d:04b}")
    }
}

/// One toy's step. It prints as `from-row from-column to-row to-column`, counted from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    from: u16,
    to: u16,
}

impl Move {
    /// The cell that the toy leaves.
    #[must_use]
    pub fn from(self) -> Cell {
        cell_of(self.from.trailing_zeros() as usize)
    }

    /// The cell that the toy enters.
    #[must_use]
    pub fn to(self) -> Cell {
        cell_of(self.to.trailing_zeros() as usize)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Move").field("from", &Self::from(*self)).field("to", &self.to()).finish()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", Self::from(*self), self.to())
    }
}

/// The task of turning one board into another. Its text is the two boards, one above the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    /// The board as it is.
    pub start: Board,
    /// The board as it should be.
    pub goal: Board,
}

impl Puzzle {
    /// The task of turning `start` into `goal`.
    #[must_use]
    pub const fn new(start: Board, goal: Board) -> Self {
        Self { start, goal }
    }

    /// Whether both boards hold the same number of toys, which is all that a solution needs.
    #[must_use]
    pub const fn is_solvable(&self) -> bool {
        self.start.0.count_ones() == self.goal.0.count_ones()
    }

    /// The length of the shortest solution, worked out without a search.
    #[must_use]
    pub fn fewest_moves(&self) -> Option<u32> {
        // A toy that already stands on a target may as well keep it.
        let cells = |bits: u16| ones(bits.into()).map(cell_of).collect::<Cells>();
        let (toys, targets) = (self.start.0 & !self.goal.0, self.goal.0 & !self.start.0);
        self.is_solvable().then(|| cheapest_assignment(&cells(toys), &cells(targets)))
    }

    /// A shortest solution.
    ///
    /// # Errors
    ///
    /// [`SearchError::OutOfMemory`] if the allocator refuses the search its few hundred kilobytes.
    // Inline, so that only those who call it compile the engine.
    #[inline]
    pub fn solve(&self) -> Result<Option<SolutionOf<Self>>, SearchError> {
        if self.is_solvable() { Searcher::indexed().bidirectional_bfs(self) } else { Ok(None) }
    }
}

impl SearchProblem for Puzzle {
    type State = Board;
    type Move = Move;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Board> {
        [self.start]
    }

    #[inline]
    fn is_goal(&self, board: &Board) -> bool {
        *board == self.goal
    }

    #[inline]
    fn successors(&self, board: &Board, mut emit: impl FnMut(Move, Board, u32)) {
        board.moves(|step, next| emit(step, next, 1));
    }
}

impl Reversible for Puzzle {
    fn goals(&self) -> impl IntoIterator<Item = Board> {
        [self.goal]
    }

    #[inline]
    fn predecessors(&self, board: &Board, mut emit: impl FnMut(Board, u32)) {
        board.moves(|_, previous| emit(previous, 1));
    }
}

impl Enumerable for Puzzle {
    #[inline]
    fn state_at(&self, index: usize) -> Board {
        Board(index as u16)
    }
}

impl Indexed for Puzzle {
    fn state_count(&self) -> usize {
        1 << 16
    }

    #[inline]
    fn index_of(&self, board: &Board) -> usize {
        board.0.into()
    }
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let puzzle = Self::new(Board::read(&mut reader)?, Board::read(&mut reader)?);
        reader.finish("two boards")?;
        Ok(puzzle)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}", self.start, self.goal)
    }
}

/// At most half of the cells can lose a toy, and as many gain one.
const MOST_MISPLACED: usize = 8;

type Cells = SmallVec<Cell, MOST_MISPLACED>;

/// The Hungarian method: toys are matched one by one, each along a cheapest chain of swaps.
///
/// Prices on toys and targets keep every reduced distance at zero or above, and at zero for a
/// matched pair, so the prices sum to the total distance.
fn cheapest_assignment(toys: &[Cell], targets: &[Cell]) -> u32 {
    let distance = |toy: usize, target: usize| {
        let (a, b) = (toys[toy], targets[target]);
        (a.row.abs_diff(b.row) + a.column.abs_diff(b.column)) as i32
    };
    let (mut toy_price, mut target_price) = ([0; MOST_MISPLACED], [0; MOST_MISPLACED]);
    let mut holder: [Option<usize>; MOST_MISPLACED] = [None; MOST_MISPLACED];
    for new_toy in 0..toys.len() {
        let mut slack = [i32::MAX; MOST_MISPLACED];
        let mut reached_from = [None; MOST_MISPLACED];
        let mut unvisited = (1 << targets.len()) - 1;
        let (mut toy, mut last) = (new_toy, None);
        loop {
            let (mut least, mut nearest) = (i32::MAX, 0);
            for target in ones(unvisited) {
                let reduced = distance(toy, target) - toy_price[toy] - target_price[target];
                if reduced < slack[target] {
                    (slack[target], reached_from[target]) = (reduced, last);
                }
                if slack[target] < least || slack[target] == least && holder[target].is_none() {
                    (least, nearest) = (slack[target], target);
                }
            }
            toy_price[new_toy] += least;
            for target in 0..targets.len() {
                match holder[target] {
                    Some(held_by) if unvisited >> target & 1 == 0 => {
                        toy_price[held_by] += least;
                        target_price[target] -= least;
                    }
                    _ => slack[target] -= least,
                }
            }
            unvisited ^= 1 << nearest;
            last = Some(nearest);
            let Some(displaced) = holder[nearest] else { break };
            toy = displaced;
        }
        while let Some(target) = last {
            last = reached_from[target];
            holder[target] = last.map_or(Some(new_toy), |previous| holder[previous]);
        }
    }
    toy_price.iter().chain(&target_price).sum::<i32>().unsigned_abs()
}
