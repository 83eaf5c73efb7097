//! Klotski as a search problem.

use std::hash::{Hash, Hasher};

use anyhow::{Context, Result, ensure};
use puzzle_search::SearchProblem;

pub const COLUMNS: usize = 4;
pub const ROWS: usize = 5;
pub const CELLS: usize = ROWS * COLUMNS;
pub const EMPTY: char = '@';

/// A set of cells: bit `4 * row + column`.
type Cells = u32;

const BOARD: Cells = (1 << CELLS) - 1;
const LEFT: Cells = 0x11111;
const RIGHT: Cells = LEFT << 3;

/// The cells of a 1×1, a wide, a tall and the 2×2 piece, with their corner on cell 0.
const SHAPES: [Cells; 4] = [0x1, 0x3, 0x11, 0x33];
const BLOCK: usize = 3;
const EXIT: Cells = 1 << 13;

/// The top left corners of the pieces of each shape: three sets of 20 bits, and the block's cell.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    corners: u64,
    /// What `Eq` and `Hash` see: the lesser of `corners` and its mirror image.
    key: u64,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}

impl Position {
    fn corners_of(&self, shape: usize) -> Cells {
        let field = (self.corners >> (CELLS * shape)) as Cells;
        if shape == BLOCK { 1 << field } else { field & BOARD }
    }
}

/// The bits that stand for a piece of `shape` with its corner on `cell`.
fn encode(shape: usize, cell: u32) -> u64 {
    (if shape == BLOCK { cell.into() } else { 1_u64 << cell }) << (CELLS * shape)
}

fn mirror(corners: u64) -> u64 {
    const COLUMN: u64 = 0x0111_1111_1111_1111;
    const WIDE: u64 = (BOARD as u64) << CELLS;
    let flipped = (0..4).map(|at| (corners >> at & COLUMN) << (3 - at)).sum::<u64>();
    // A piece two cells wide has its corner on its other cell now.
    let block = corners >> 60;
    flipped & !WIDE | (flipped & WIDE) >> 1 | (block & !3 | (2 - (block & 3))) << 60
}

fn each(mut cells: Cells) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let cell = cells.lowest_one()?;
        cells &= cells - 1;
        Some(cell)
    })
}

fn neighbours(cells: Cells) -> Cells {
    (cells & !RIGHT) << 1 | (cells & !LEFT) >> 1 | cells << COLUMNS | cells >> COLUMNS
}

/// The corners at which a piece of `shape` lies wholly on `free` cells.
fn fits(shape: usize, free: Cells) -> Cells {
    let across = if SHAPES[shape] & 0x2 != 0 { free & (free & !LEFT) >> 1 } else { free };
    if SHAPES[shape] & 0x10 != 0 { across & across >> COLUMNS } else { across }
}

/// The piece whose corner is on the cell `from` slides until it is on `to`.
#[derive(Clone, Copy, Debug)]
pub struct Slide {
    pub from: usize,
    pub to: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Klotski {
    corners: u64,
    pub fold_mirrors: bool,
}

impl Klotski {
    pub fn new(layout: &[char]) -> Result<Self> {
        ensure!(layout.len() == CELLS, "expected {CELLS} cells, found {}", layout.len());
        let (mut corners, mut blocks) = (0, 0);
        for (corner, &name) in layout.iter().enumerate() {
            if name == EMPTY || layout[..corner].contains(&name) {
                continue;
            }
            let cells = (0..CELLS)
                .filter(|&cell| layout[cell] == name)
                .map(|cell| 1 << cell)
                .sum::<Cells>();
            let shape = (0..SHAPES.len())
                .find(|&shape| SHAPES[shape] << corner == cells && fits(shape, cells) != 0)
                .with_context(|| {
                    format!(
                        "expected each piece to have a symbol of its own and be 1×1, 1×2, 2×1 or \
                         2×2, but {name:?} is no such piece"
                    )
                })?;
            blocks += usize::from(shape == BLOCK);
            corners |= encode(shape, corner as u32);
        }
        ensure!(blocks == 1, "expected one 2×2 block, found {blocks}");
        Ok(Self { corners, fold_mirrors: true })
    }

    fn position(&self, corners: u64) -> Position {
        Position {
            corners,
            key: if self.fold_mirrors { corners.min(mirror(corners)) } else { corners },
        }
    }
}

impl SearchProblem for Klotski {
    type State = Position;
    type Move = Slide;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [self.position(self.corners)]
    }

    fn is_goal(&self, position: &Position) -> bool {
        position.corners_of(BLOCK) == EXIT
    }

    #[inline]
    fn successors(&self, position: &Position, mut emit: impl FnMut(Slide, Position, u32)) {
        // Pieces never overlap, so multiplying by a shape stamps it on every corner.
        let taken: Cells =
            (0..SHAPES.len()).map(|shape| position.corners_of(shape) * SHAPES[shape]).sum();
        let empty = BOARD & !taken;
        let beside_empty = neighbours(empty);
        for (shape, cells) in SHAPES.into_iter().enumerate() {
            let loose = position.corners_of(shape) & !fits(shape, !beside_empty);
            for from in each(loose) {
                let room = fits(shape, empty | cells << from);
                let (mut reached, mut before) = (1 << from, 0);
                while reached != before {
                    before = reached;
                    reached |= neighbours(reached) & room;
                }
                for to in each(reached ^ 1 << from) {
                    let corners = position.corners ^ encode(shape, from) ^ encode(shape, to);
                    emit(Slide { from: from as usize, to: to as usize }, self.position(corners), 1);
                }
            }
        }
    }
}
