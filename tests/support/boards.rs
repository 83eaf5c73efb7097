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
