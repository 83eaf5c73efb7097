//! The 15-puzzle, with additive pattern databases as its heuristic.

use puzzle_search::{CostTable, Direction, Heuristic, SearchProblem};

use crate::pattern::Pattern;
use crate::tiles::{Board, Tiles, blank_of, slide, steps, tile_at};

/// The tiles of three patterns, which are neighbours at the goal.
pub type Patterns = [&'static [u8]; 3];

pub const LARGE: Patterns = [&[4, 5, 8, 9, 12, 13], &[6, 7, 10, 11, 14, 15], &[1, 2, 3]];
pub const SMALL: Patterns = [&[1, 2, 3, 6, 7], &[4, 5, 8, 9, 12], &[10, 11, 13, 14, 15]];

/// The cell or tile on the other side of the main diagonal.
fn mirrored(cell: u32) -> u32 {
    cell % 4 * 4 + cell / 4
}

pub struct Databases {
    board: Tiles,
    /// For each pattern: where its tiles are in [`Position::cells`], and its costs by their cells.
    costs: [(u32, Vec<u8>); 3],
    /// Where each tile's four bits are in [`Position::cells`].
    shifts: [u32; 16],
}

impl Databases {
    /// `table` builds or loads the table of a pattern, given a name for it.
    pub fn new<E>(
        patterns: Patterns,
        mut table: impl FnMut(&str, &Pattern<'_>) -> Result<CostTable, E>,
    ) -> Result<Self, E> {
        let (board, mut shifts) = (Tiles::new(4, 4), [60; 16]);
        for (shift, tile) in (0..).step_by(4).zip(patterns.concat()) {
            shifts[usize::from(tile)] = shift;
        }
        let mut costs = |tiles: &[u8]| {
            let name =
                tiles.iter().fold("fifteen".to_owned(), |name, tile| format!("{name}-{tile}"));
            let pattern = Pattern::new(&board, tiles);
            Ok((shifts[usize::from(tiles[0])], pattern.spread(&table(&name, &pattern)?)))
        };
        Ok(Self {
            costs: [costs(patterns[0])?, costs(patterns[1])?, costs(patterns[2])?],
            board,
            shifts,
        })
    }

    pub fn puzzle(&self, start: Board) -> Fifteen<'_> {
        Fifteen { databases: self, start }
    }

    /// What to XOR onto [`Position::cells`] when a tile's cell changes by XOR with `change`.
    #[inline]
    fn placed(&self, tile: u32, change: u32) -> [u64; 2] {
        let at = |tile: u32, change: u32| u64::from(change) << self.shifts[tile as usize % 16];
        [at(tile, change), at(mirrored(tile), mirrored(change))]
    }

    #[inline]
    fn sum(&self, cells: u64) -> u32 {
        let cost = |(shift, costs): &(u32, Vec<u8>)| {
            u32::from(costs[(cells >> shift) as usize & (costs.len() - 1)])
        };
        self.costs.iter().map(cost).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub board: Board,
    /// The cell of each tile, pattern by pattern: for the board, and for its mirror image, which
    /// takes as many moves and so gives a second estimate.
    cells: [u64; 2],
}

pub struct Fifteen<'a> {
    databases: &'a Databases,
    start: Board,
}

impl Fifteen<'_> {
    #[inline]
    fn moved(&self, cells: [u64; 2], tile: u8, change: u32) -> [u64; 2] {
        let changes = self.databases.placed(tile.into(), change);
        [cells[0] ^ changes[0], cells[1] ^ changes[1]]
    }
}

impl SearchProblem for Fifteen<'_> {
    type State = Position;
    type Move = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        let tiles =
            (0..16).map(|cell| (tile_at(self.start, cell), cell)).filter(|&(tile, _)| tile != 0);
        [Position {
            board: self.start,
            cells: tiles.fold([0; 2], |cells, (tile, cell)| self.moved(cells, tile, cell)),
        }]
    }

    fn is_goal(&self, position: &Position) -> bool {
        self.databases.board.is_goal(&position.board)
    }

    #[inline]
    fn successors(
        &self,
        &Position { board, cells }: &Position,
        mut emit: impl FnMut(Direction, Position, u32),
    ) {
        let blank = blank_of(board);
        steps(
            (4, 16),
            blank,
            #[inline(always)]
            |way, cell| {
                let cells = self.moved(cells, tile_at(board, cell), cell ^ blank);
                emit(way, Position { board: slide(board, cell, blank), cells }, 1);
            },
        );
    }
}

impl Heuristic for Fifteen<'_> {
    #[inline]
    fn estimate(&self, position: &Position) -> u32 {
        self.databases.sum(position.cells[0]).max(self.databases.sum(position.cells[1]))
    }
}
