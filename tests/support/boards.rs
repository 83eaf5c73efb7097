//! Seeded sliding-block boards of each kind, and queries on them.

use fastrand::Rng;
use puzzle_search::Cell;
use puzzle_search::sliding::{Board, Query};

type Grid = Vec<Vec<bool>>;

/// Makes a square board of the given side.
pub type Maker = fn(usize, &mut Rng) -> Grid;

pub const KINDS: [(&str, Maker); 9] = [
    ("open", |side, rng| random(side, 0.0, rng)),
    ("20% fixed", |side, rng| random(side, 0.2, rng)),
    ("38% fixed", |side, rng| random(side, 0.38, rng)),
    ("rooms", rooms),
    ("maze, few loops", |side, rng| maze(side, 0.02, rng)),
    ("maze, many loops", |side, rng| maze(side, 0.3, rng)),
    ("ring", |side, _| ring(side, 2)),
    ("ring with stubs", |side, rng| bumpy_ring(side, 1, rng)),
    ("ring with bumps", |side, rng| bumpy_ring(side, 2, rng)),
];

/// Rings with narrow places all along them, at each of which the blank has to go the long way
/// round.
pub const NECKLACES: [(&str, Maker); 8] = [
    ("ring of small loops", |side, _| lined_ring(side, &["11.."])),
    ("ring of rooms", |side, _| lined_ring(side, &["1111.."; 4])),
    ("ring of rooms corner to corner", |side, _| {
        lined_ring(side, &["111.", "111.", ".", "1.11", "1.11"])
    }),
    ("thick ring with narrows", |side, _| lined_ring(side, &["11111111111.", "11111.11111."])),
    ("ring of rings", |side, _| {
        lined_ring(side, &["1........1..", "1111111111..", "..11..11...."])
    }),
    ("concentric rings", |side, _| concentric_rings(side)),
    ("ladder", |side, _| ladder(side, 1)),
    ("ladder beside a hall", |side, _| ladder(side, side / 4)),
];

pub fn board(make: Maker, side: usize, rng: &mut Rng) -> Board {
    Board::from_rows(make(side, rng)).expect("a square of a legal size")
}

/// Queries with the blank, the piece and the target on random movable cells.
pub fn queries(board: &Board, count: usize, rng: &mut Rng) -> Vec<Query> {
    let cells = (0..board.rows())
        .flat_map(|row| (0..board.columns()).map(move |column| Cell::new(row, column)));
    let movable: Vec<Cell> = cells.filter(|&cell| board.is_movable(cell)).collect();
    let mut any = || movable[rng.usize(..movable.len())];
    let all = std::iter::repeat_with(|| Query { blank: any(), piece: any(), target: any() });
    all.take(if movable.len() < 2 { 0 } else { usize::MAX })
        .filter(|query| query.blank != query.piece)
        .take(count)
        .collect()
}

/// A query from the top left corner to the first movable cell from the middle of the board down.
pub fn corner_to_middle(board: &Board) -> Query {
    let mut below = (board.rows() / 2..board.rows()).map(|row| Cell::new(row, board.columns() / 2));
    let target = below.find(|&cell| board.is_movable(cell)).expect("a movable cell");
    Query { blank: Cell::new(0, 1), piece: Cell::new(0, 0), target }
}

fn grid(side: usize, mut is_movable: impl FnMut(usize, usize) -> bool) -> Grid {
    (0..side).map(|row| (0..side).map(|column| is_movable(row, column)).collect()).collect()
}

fn random(side: usize, fixed: f64, rng: &mut Rng) -> Grid {
    grid(side, |_, _| rng.f64() >= fixed)
}

/// Rooms of 5×5 cells, with doors here and there in their walls.
fn rooms(side: usize, rng: &mut Rng) -> Grid {
    grid(side, |row, column| row % 6 != 5 && column % 6 != 5 || rng.f64() < 0.25)
}

/// A depth-first maze, with a share of its remaining walls knocked through.
fn maze(side: usize, loops: f64, rng: &mut Rng) -> Grid {
    let mut cells = grid(side, |row, column| (row + column) % 2 == 1 && rng.f64() < loops);
    let mut path = vec![(0_usize, 0_usize)];
    while let Some(&(row, column)) = path.last() {
        cells[row][column] = true;
        let around = [
            (row + 2, column),
            (row.wrapping_sub(2), column),
            (row, column + 2),
            (row, column.wrapping_sub(2)),
        ];
        let fresh: Vec<_> =
            around.into_iter().filter(|&(r, c)| r < side && c < side && !cells[r][c]).collect();
        match rng.choice(fresh) {
            Some((r, c)) => {
                cells[(row + r) / 2][(column + c) / 2] = true;
                path.push((r, c));
            }
            None => _ = path.pop(),
        }
    }
    cells
}

/// One cycle that snakes over the board in lanes `gap` rows apart, and returns up the left edge.
fn ring(side: usize, gap: usize) -> Grid {
    let last = (((side - 1) / gap).saturating_sub(1) | 1) * gap;
    grid(side, |row, column| {
        let turn_column = if (row / gap).is_multiple_of(2) { side - 1 } else { 2 };
        let in_lane = row % gap == 0 && (column >= 2 || row == 0 || row == last);
        row <= last && (column == 0 || in_lane || row < last && column == turn_column)
    })
}

/// A ring with `side` bumps: dead ends when one cell wide, and small loops when two.
fn bumpy_ring(side: usize, width: usize, rng: &mut Rng) -> Grid {
    let mut cells = ring(side, 3);
    for _ in 0..if side < 10 { 0 } else { side } {
        let (row, column) = (3 * rng.usize(..side / 3 - 1) + 1, rng.usize(4..side - 4));
        cells[row][column..column + width].fill(true);
    }
    cells
}

/// A ring with `pattern` repeated below each lane, where `1` is a movable cell.
fn lined_ring(side: usize, pattern: &[&str]) -> Grid {
    // An empty row keeps the lining off the next lane, unless the pattern has one of its own.
    let gap = pattern.len() + if pattern.contains(&".") { 1 } else { 2 };
    let mut cells = ring(side, gap);
    for (row, line) in cells.iter_mut().enumerate().filter(|(_, line)| line[0]) {
        let Some(tile) = pattern.get((row % gap).wrapping_sub(1)) else { continue };
        let lining = line.iter_mut().take(side - 2).skip(4);
        lining.zip(tile.chars().cycle()).for_each(|(cell, symbol)| *cell = symbol == '1');
    }
    cells
}

/// Square rings with small loops along their tops and bottoms, and one row that joins them all.
fn concentric_rings(side: usize) -> Grid {
    grid(side, |row, column| {
        let (down, across) = (row.min(side - 1 - row), column.min(side - 1 - column));
        let is_loop = down % 3 == 1 && across > down + 1 && column % 4 < 2;
        down.min(across).is_multiple_of(3) || is_loop || row == side / 2
    })
}

/// Rungs with small loops along them, between a left rail `rail` cells wide and a thin right one.
fn ladder(side: usize, rail: usize) -> Grid {
    grid(side, |row, column| {
        let is_loop = row % 3 == 1 && (rail + 1..side - 2).contains(&column) && column % 4 < 2;
        column < rail || column == side - 1 || row % 3 == 0 || is_loop
    })
}
