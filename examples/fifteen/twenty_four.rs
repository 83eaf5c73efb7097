//! The 24-puzzle, which is too big to solve optimally. Its goal is the blank, then the tiles in order.

use puzzle_search::{Direction, Heuristic, SearchProblem};

const SIDE: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The tile on each cell, five bits a cell. Two words need less padding than a `u128`.
    tiles: [u64; 2],
    blank: u8,
    /// The sum of the tiles' Manhattan distances from home.
    distance: u8,
}

pub struct TwentyFour(Position);

fn distance(a: u8, b: u8) -> u8 {
    (a / SIDE).abs_diff(b / SIDE) + (a % SIDE).abs_diff(b % SIDE)
}

fn halves(tiles: u128) -> [u64; 2] {
    [tiles as u64, (tiles >> 64) as u64]
}

impl TwentyFour {
    /// The puzzle with these `tiles` on its cells, if it can be solved.
    pub fn new(tiles: &[u8]) -> Option<Self> {
        let placed = || (0..).zip(tiles.iter().copied()).filter(|&(_, tile)| tile != 0);
        // On a board of odd side, no move changes whether the tiles' order is even.
        let inversions = placed().flat_map(|(cell, tile)| {
            placed().filter(move |other| other.0 > cell && other.1 < tile)
        });
        inversions.count().is_multiple_of(2).then_some(Self(Position {
            tiles: halves(placed().map(|(cell, tile)| u128::from(tile) << (5 * cell)).sum()),
            blank: tiles.iter().position(|&tile| tile == 0)? as u8,
            distance: placed().map(|(cell, tile)| distance(cell, tile)).sum(),
        }))
    }
}

impl SearchProblem for TwentyFour {
    type State = Position;
    /// The way the blank goes.
    type Move = Direction;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [self.0]
    }

    fn is_goal(&self, position: &Position) -> bool {
        position.distance == 0
    }

    #[inline]
    fn successors(&self, position: &Position, mut emit: impl FnMut(Direction, Position, u32)) {
        let (tiles, blank) =
            (u128::from(position.tiles[0]) | u128::from(position.tiles[1]) << 64, position.blank);
        crate::tiles::steps((SIDE.into(), (SIDE * SIDE).into()), blank.into(), |way, cell| {
            let (tile, cell) = (tiles >> (5 * cell) & 31, cell as u8);
            let distance =
                position.distance + distance(blank, tile as u8) - distance(cell, tile as u8);
            let tiles = halves(tiles ^ tile << (5 * cell) ^ tile << (5 * blank));
            emit(way, Position { tiles, blank: cell, distance }, 1);
        });
    }
}

impl Heuristic for TwentyFour {
    #[inline]
    fn estimate(&self, position: &Position) -> u32 {
        position.distance.into()
    }
}
