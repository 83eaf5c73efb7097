//! Sliding-tile puzzles of up to 16 cells. The goal is the blank, then the tiles in order.

#![allow(dead_code, reason = "each user takes a part")]

use puzzle_search::{
    Direction, Enumerable, Heuristic, Indexed, Permutations, Reversible, SearchProblem,
};

/// The tile on each cell, four bits a cell from the lowest up; 0 is the blank.
pub type Board = u64;

#[derive(Clone, Debug)]
pub struct Tiles {
    pub start: Board,
    columns: u32,
    cells: u32,
    goal: Board,
    /// The orders of all tiles but the last two, which parity decides.
    orders: Permutations,
    /// The Manhattan distance of each byte of a board: two cells at once.
    distances: [[u8; 256]; 8],
}

pub fn pack(tiles: impl IntoIterator<Item = u8>) -> Board {
    (0..).step_by(4).zip(tiles).map(|(shift, tile)| u64::from(tile) << shift).sum()
}

pub fn tile_at(board: Board, cell: u32) -> u8 {
    (board >> (4 * cell) & 0xF) as u8
}

pub fn blank_of(board: Board) -> u32 {
    const ONES: u64 = 0x1111_1111_1111_1111;
    (board.wrapping_sub(ONES) & !board & ONES << 3).trailing_zeros() / 4
}

impl Tiles {
    /// The puzzle with its start at the goal. Both sides are at least 2, and the cells at most 16.
    pub fn new(columns: u32, rows: u32) -> Self {
        let cells = columns * rows;
        let distance = |cell: u32, tile: u32| match tile {
            0 => 0,
            _ => {
                (cell / columns).abs_diff(tile / columns)
                    + (cell % columns).abs_diff(tile % columns)
            }
        };
        let distances = std::array::from_fn(|pair| {
            let cell = 2 * pair as u32;
            std::array::from_fn(|byte| {
                (distance(cell, byte as u32 % 16) + distance(cell + 1, byte as u32 / 16)) as u8
            })
        });
        let orders =
            Permutations::partial(cells as usize - 1, cells as usize - 3).expect("15! fits");
        let goal = pack(0..cells as u8);
        Self { start: goal, columns, cells, goal, orders, distances }
    }

    pub fn starting_at(&self, start: Board) -> Self {
        Self { start, ..self.clone() }
    }

    /// Every move swaps two cells and takes the blank one step, so their parities stay in step.
    pub fn is_solvable(&self, board: Board) -> bool {
        let (mut seen, mut inversions) = (0_u32, 0);
        for tile in (0..self.cells).map(|cell| tile_at(board, cell)) {
            inversions ^= seen >> tile;
            seen |= 1 << tile;
        }
        let blank = blank_of(board);
        (inversions.count_ones() + blank / self.columns + blank % self.columns).is_multiple_of(2)
    }

    /// Calls `visit` with each way that the blank can go from `blank`, and the cell it gets to.
    #[inline(always)]
    pub fn steps(&self, blank: u32, visit: impl FnMut(Direction, u32)) {
        steps((self.columns, self.cells), blank, visit);
    }
}

/// [`Tiles::steps`] on a board of any size.
#[inline(always)]
pub fn steps((columns, cells): (u32, u32), blank: u32, mut visit: impl FnMut(Direction, u32)) {
    let column = blank % columns;
    if blank >= columns {
        visit(Direction::Up, blank - columns);
    }
    if blank + columns < cells {
        visit(Direction::Down, blank + columns);
    }
    if column > 0 {
        visit(Direction::Left, blank - 1);
    }
    if column + 1 < columns {
        visit(Direction::Right, blank + 1);
    }
}

/// The board after the tile on `cell` slides into `blank`.
#[inline]
pub fn slide(board: Board, cell: u32, blank: u32) -> Board {
    let tile = u64::from(tile_at(board, cell));
    board ^ tile << (4 * cell) ^ tile << (4 * blank)
}

impl SearchProblem for Tiles {
    type State = Board;
    /// The way the blank goes.
    type Move = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Board> {
        [self.start]
    }

    fn is_goal(&self, &board: &Board) -> bool {
        board == self.goal
    }

    #[inline]
    fn successors(&self, &board: &Board, mut emit: impl FnMut(Direction, Board, u32)) {
        let blank = blank_of(board);
        self.steps(
            blank,
            #[inline(always)]
            |way, cell| emit(way, slide(board, cell, blank), 1),
        );
    }
}

impl Heuristic for Tiles {
    #[inline]
    fn estimate(&self, board: &Board) -> u32 {
        let bytes = board.to_le_bytes().into_iter().zip(&self.distances);
        bytes.map(|(byte, distances)| u32::from(distances[usize::from(byte)])).sum()
    }
}

impl Reversible for Tiles {
    fn goals(&self) -> impl IntoIterator<Item = Board> {
        [self.goal]
    }

    #[inline]
    fn predecessors(&self, board: &Board, mut emit: impl FnMut(Board, u32)) {
        self.successors(board, |_, previous, cost| emit(previous, cost));
    }
}

/// Numbers the solvable boards: the order of the tiles, then the blank's cell.
impl Indexed for Tiles {
    fn state_count(&self) -> usize {
        self.orders.count() * self.cells as usize
    }

    #[inline]
    fn index_of(&self, &board: &Board) -> usize {
        let blank = blank_of(board);
        let before = (1 << (4 * blank)) - 1;
        let tiles = board & before | board >> 4 & !before;
        let order = self.orders.rank((0..self.cells - 3).map(|at| tile_at(tiles, at) - 1));
        order.expect("each tile once") * self.cells as usize + blank as usize
    }
}

impl Enumerable for Tiles {
    fn state_at(&self, index: usize) -> Board {
        let (order, blank) = (index / self.cells as usize, (index % self.cells as usize) as u32);
        let mut unused = (1_u32 << self.cells) - 2;
        let order = self.orders.unrank(order).expect("an index below the count");
        let first = pack(order.map(|item| item + 1).inspect(|tile| unused ^= 1 << tile));
        let (low, high) = (u64::from(unused.trailing_zeros()), u64::from(unused.ilog2()));
        let board = |last_two: u64| {
            let (tiles, before) =
                (first | last_two << (4 * (self.cells - 3)), (1 << (4 * blank)) - 1);
            tiles & before | (tiles & !before) << 4
        };
        let ascending = board(low | high << 4);
        if self.is_solvable(ascending) { ascending } else { board(high | low << 4) }
    }
}
