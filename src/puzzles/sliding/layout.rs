//! The board as flat tables: numbered cells, and the links between them.

use std::ops::{BitAnd, Not};

use super::board::Board;
use super::memory;
use crate::{Cell, Direction, SearchError};

/// The number of a cell. A border of fixed cells gives every real one four neighbours.
pub(super) type Spot = usize;

/// A set of a cell's sides, a bit for each [`Direction`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sides(pub(super) u8);

impl Sides {
    pub(super) const ALL: Self = Self(0b1111);

    pub(super) fn matching(accept: impl Fn(Direction) -> bool) -> Self {
        Self(Direction::ALL.iter().map(|&side| u8::from(accept(side)) << side as u8).sum())
    }

    #[inline]
    pub(super) fn contains(self, side: Direction) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    #[inline]
    pub(super) fn with(self, side: Direction) -> Self {
        Self(self.0 | 1 << side as u8)
    }

    #[inline]
    pub(super) fn without(self, side: Direction) -> Self {
        Self(self.0 & !(1 << side as u8))
    }
}

impl BitAnd for Sides {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Sides {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}

impl Iterator for Sides {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let side = side_numbered(self.0.lowest_one()?);
        self.0 &= self.0 - 1;
        Some(side)
    }
}

/// This `match` compiles to a mask, whereas indexing `Direction::ALL` would read memory.
#[inline]
fn side_numbered(number: u32) -> Direction {
    match number % 4 {
        0 => Direction::Up,
        1 => Direction::Down,
        2 => Direction::Left,
        _ => Direction::Right,
    }
}

/// A cell and one of its sides: the piece with the blank beside it, or a way out of the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Edge(pub(super) u32);

impl Edge {
    #[inline]
    pub(super) fn new(spot: Spot, side: Direction) -> Self {
        Self(spot as u32 * 4 + side as u32)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn spot(self) -> Spot {
        self.index() / 4
    }

    #[inline]
    pub(super) fn side(self) -> Direction {
        side_numbered(self.0)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    width: usize,
    offsets: [isize; 4],
    /// For each movable cell, the sides on which it has a movable neighbour.
    pub(super) links: Vec<Sides>,
}

impl Layout {
    pub(super) fn new(board: &Board) -> Result<Self, SearchError> {
        let width = board.columns() + 1;
        let mut movable = memory::filled(false, (board.rows() + 2) * width)?;
        for (padded, row) in movable[width..].chunks_mut(width).zip(board.lines()) {
            padded[..row.len()].copy_from_slice(row);
        }
        let offsets = [-(width as isize), width as isize, -1, 1];
        let mut layout = Self { width, offsets, links: memory::filled(Sides(0), movable.len())? };
        for spot in (0..movable.len()).filter(|&spot| movable[spot]) {
            layout.links[spot] = Sides::matching(|side| movable[layout.neighbour(spot, side)]);
        }
        Ok(layout)
    }

    pub(super) fn spot_count(&self) -> usize {
        self.links.len()
    }

    /// Both ends of every link.
    pub(super) fn edges(&self) -> impl Iterator<Item = Edge> {
        let of_spot = |(spot, links): (Spot, &Sides)| links.map(move |side| Edge::new(spot, side));
        self.links.iter().enumerate().flat_map(of_spot)
    }

    #[inline]
    pub(super) fn spot(&self, cell: Cell) -> Spot {
        (cell.row + 1) * self.width + cell.column
    }

    #[inline]
    pub(super) fn cell(&self, spot: Spot) -> Cell {
        let (spot, width) = (spot as u32, self.width as u32);
        Cell::new(((spot / width) as usize).wrapping_sub(1), (spot % width) as usize)
    }

    #[inline]
    pub(super) fn neighbour(&self, spot: Spot, side: Direction) -> Spot {
        spot.wrapping_add_signed(self.offsets[side as usize])
    }

    /// The same link, seen from its other end.
    #[inline]
    pub(super) fn across(&self, edge: Edge) -> Edge {
        // Opposite sides differ in their lowest bit.
        Edge(Edge::new(self.neighbour(edge.spot(), edge.side()), edge.side()).0 ^ 1)
    }
}
