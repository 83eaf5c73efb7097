//! The graph over (the piece's cell, the side the blank is on), with its costs found on demand.

use std::cell::{Cell, RefCell};

use super::board::Board;
use super::bypasses::Bypasses;
use super::components::{Component, Components};
use super::corridors::{Corridors, Stop};
use super::detours::Detours;
use super::layout::{Edge, Layout, Sides, Spot};
use super::memory;
use super::ripple::Ripple;
use super::turns::Turns;
use super::walks::{Goals, SideDistances, Walker};
use crate::{Direction, SearchError};

/// A state of a [`Route`](super::Route): its start, or the piece's cell and the side of it that the
/// blank is on. [`Route::piece`](super::Route::piece) and [`Route::blank`](super::Route::blank)
/// read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position(pub(super) Edge);

impl Position {
    /// The start has no edge of its own, so it borrows one on the border, where no piece can be.
    pub(super) const START: Self = Self(Edge(0));
}

/// The piece's cell, with the sides that the blank can get to and how long that takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Departure {
    pub(super) piece: Spot,
    pub(super) sides: Sides,
    pub(super) walks: SideDistances,
}

#[derive(Debug)]
pub(super) struct Graph {
    pub(super) layout: Layout,
    pub(super) components: Components,
    pub(super) corridors: Corridors,
    /// For each edge of a junction, the walks from that side to each other side. The entry for the
    /// side itself holds the shortest of them. All zeros until measured.
    known_turns: Vec<Cell<SideDistances>>,
    turns: RefCell<Turns>,
    /// For small boards with few corridors. With many, the walker's jumps are faster.
    ripple: Option<Ripple>,
    detours: Option<RefCell<Detours>>,
    pub(super) walker: RefCell<Walker>,
}

impl Graph {
    pub(super) fn new(board: &Board) -> Result<Self, SearchError> {
        let layout = Layout::new(board)?;
        let components = Components::new(&layout)?;
        let corridors = Corridors::new(&layout, &components)?;
        let turns = RefCell::default();
        let known_turns = memory::zeroed(4 * layout.spot_count())?;
        let walker = RefCell::new(Walker::new(&layout, &corridors)?);
        let ripple =
            Ripple::new(board).filter(|_| corridors.junction_edges > corridors.corridor_edges / 4);
        let detours = Detours::new(&corridors).map(RefCell::new);
        Ok(Self { layout, components, corridors, known_turns, turns, ripple, detours, walker })
    }

    pub(super) fn edge_count(&self) -> usize {
        4 * self.layout.spot_count()
    }

    /// Whether the memory for bypasses was refused. Walks are still right without them, but can
    /// take quadratic time, so a search that is able to report the error should stop.
    #[inline]
    pub(super) fn is_starved(&self) -> bool {
        self.turns.borrow().refusal.is_some()
    }

    /// Returns the error behind [`is_starved`](Self::is_starved), and forgets it.
    pub(super) fn take_refusal(&self) -> Result<(), SearchError> {
        self.turns.borrow_mut().refusal.take().map_or(Ok(()), Err)
    }

    /// The blank's first walk: from anywhere to the sides of `piece` that are in `component`.
    pub(super) fn approach(
        &self,
        blank: Spot,
        piece: Spot,
        component: Component,
    ) -> Option<Departure> {
        let Self { layout, components, .. } = self;
        let sides_in_component = |spot| components.sides_in(layout, spot, component);
        let (entry, outside) = {
            let mut walker = self.walker.borrow_mut();
            let entry =
                walker.flood(layout, blank, piece, |spot| sides_in_component(spot) != Sides(0))?;
            (entry, walker.way_back(layout, entry).count() as u32)
        };
        let (from, sides) =
            (Edge::new(entry, sides_in_component(entry).next()?), sides_in_component(piece));
        Some(Departure {
            piece,
            sides,
            walks: self.walks(from, piece, sides).map(|walk| outside + walk),
        })
    }

    /// The blank's walks from the cell of `from` to these sides of `piece`, all in one component.
    fn walks(&self, from: Edge, piece: Spot, sides: Sides) -> SideDistances {
        let Self { layout, components, corridors, .. } = self;
        if let Some(detours) = &self.detours
            && let Some(walks) =
                detours.borrow_mut().distances((layout, components, corridors), from, piece, sides)
        {
            return walks;
        }
        match &self.ripple {
            Some(ripple) => ripple.distances(layout.cell(from.spot()), layout.cell(piece), sides),
            None => {
                let cells = Direction::ALL.map(|side| layout.neighbour(piece, side));
                let (parts, goals) = ((layout, components, corridors), Goals { cells, sides });
                self.walker.borrow_mut().distances(parts, &Bypasses::NONE, from, piece, goals)
            }
        }
    }

    /// The ways on from a junction that the piece entered by `edge`.
    ///
    /// Going back is left out: the blank could have turned at the cell before for less.
    #[inline(always)]
    pub(super) fn onward(&self, edge: Edge) -> Departure {
        let sides = self.components.turnable(&self.layout, edge).without(edge.side());
        let mut walks = self.known_turns[edge.index()].get();
        if walks == [0; 4] {
            walks = self.measure_turns(edge);
        }
        Departure { piece: edge.spot(), sides, walks }
    }

    #[cold]
    #[inline(never)]
    fn measure_turns(&self, edge: Edge) -> SideDistances {
        let sides = self.components.turnable(&self.layout, edge).without(edge.side());
        let Self { layout, components, corridors, .. } = self;
        let mut walks = if self.ripple.is_some() || corridors.is_inside(edge) {
            self.walks(layout.across(edge), edge.spot(), sides)
        } else {
            let (parts, walker) = ((layout, components, corridors), &mut self.walker.borrow_mut());
            self.turns.borrow_mut().measure(parts, walker, edge, sides)
        };
        walks[edge.side() as usize] = sides.map(|side| walks[side as usize]).min().unwrap_or(1);
        self.known_turns[edge.index()].set(walks);
        walks
    }

    /// The moves that `steps` steps take in the corridor that ends at the junction `end`. For each,
    /// the blank goes round the shortest cycle through the corridor and swaps with the piece.
    #[inline]
    pub(super) fn corridor_moves(&self, end: Edge, steps: u32) -> u64 {
        let mut walk = self.known_turns[end.index()].get()[end.side() as usize];
        // One test for "not measured yet, and needed", because `steps` alone is hard to predict.
        if u32::from(walk == 0) * steps != 0 {
            walk = self.measure_turns(end)[end.side() as usize];
        }
        u64::from(steps) * u64::from(walk + 1)
    }

    /// Emits the piece's runs from `departure`, each to the next junction or to `stop`.
    #[inline(always)]
    pub(super) fn runs(
        &self,
        departure: Departure,
        stop: &Stop,
        mut emit: impl FnMut(Direction, Position, u64),
    ) {
        for side in departure.sides {
            let whole = self.corridors.run(&self.layout, Edge::new(departure.piece, side));
            let run = stop.cut(whole);
            let first_step = u64::from(departure.walks[side as usize]) + 1;
            emit(
                side,
                Position(run.end),
                first_step + self.corridor_moves(whole.end, run.length - 1),
            );
        }
    }
}
