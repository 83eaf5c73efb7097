//! The blank's walks, while the marked piece stands still.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bypasses::Bypasses;
use super::corridors::{Corridors, Parts, Run};
use super::layout::{Edge, Layout, Sides, Spot};
use super::memory;
use crate::{Direction, SearchError};

/// The length of a walk to each side of the piece; meaningless for sides it cannot reach.
pub(super) type SideDistances = [u32; 4];

/// The cells that a search has to reach: one for each of some of the piece's sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goals {
    pub(super) cells: [Spot; 4],
    pub(super) sides: Sides,
}

/// Scratch space for breadth-first searches over the cells.
#[derive(Debug)]
pub(super) struct Walker {
    /// For a cell that has been reached, 1 more than the side by which it was entered.
    entered: Vec<u8>,
    /// The cells reached, in order, each with that side. Four spare places let `spread` write
    /// before it knows whether a cell is new.
    queue: Vec<u32>,
    reached: usize,
    /// Jumps that have yet to land, by distance.
    jumps: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Walker {
    /// Allocates all that any search can need, because a walk has no way to report an error.
    pub(super) fn new(layout: &Layout, corridors: &Corridors) -> Result<Self, SearchError> {
        let count = layout.spot_count();
        let (entered, queue) = (memory::zeroed(count)?, memory::zeroed(count + 4)?);
        let mut walker = Self { entered, queue, reached: 0, jumps: BinaryHeap::new() };
        walker.make_room(corridors, &Bypasses::NONE)?;
        Ok(walker)
    }

    /// Makes room for every jump that a search with these `bypasses` can take.
    pub(super) fn make_room(
        &mut self,
        corridors: &Corridors,
        bypasses: &Bypasses,
    ) -> Result<(), SearchError> {
        // A search jumps at most once from each end of a corridor, and both ways from its start.
        let along_corridors = corridors.junction_edges.min(corridors.corridor_edges) + 2;
        self.jumps = memory::with_capacity(along_corridors + bypasses.most_jumps())?.into();
        Ok(())
    }

    /// How many cells the last search reached.
    pub(super) fn reached(&self) -> usize {
        self.reached
    }

    /// Starts a search in which `piece` is in the way. It is marked as reached, so that no walk
    /// enters it, and takes place 0 in the queue; the start takes place 1.
    fn begin(&mut self, piece: Spot) {
        for &edge in &self.queue[..self.reached] {
            self.entered[Edge(edge).spot()] = 0;
        }
        self.reached = 0;
        self.jumps.clear();
        self.reach(Edge::new(piece, Direction::Up));
    }

    fn reach(&mut self, edge: Edge) {
        if self.entered[edge.spot()] == 0 {
            self.entered[edge.spot()] = edge.side() as u8 + 1;
            self.queue[self.reached] = edge.0;
            self.reached += 1;
        }
    }

    /// Sets off along `run` from a cell at `distance`.
    #[inline]
    fn jump(&mut self, distance: u32, run: Run) {
        if self.entered[run.end.spot()] == 0 {
            self.jumps.push(Reverse((distance + run.length, run.end.0)));
        }
    }

    /// Reaches the neighbours of `spot` on these `sides`, without a branch to mispredict.
    #[inline(always)]
    fn spread(&mut self, layout: &Layout, spot: Spot, sides: Sides) {
        let (entered, queue) = (&mut self.entered[..], &mut self.queue[self.reached..][..4]);
        let mut added = 0;
        for side in Direction::ALL {
            let edge = layout.across(Edge::new(spot, side));
            let is_new = sides.contains(side) & (entered[edge.spot()] == 0);
            entered[edge.spot()] |= u8::from(is_new) * (edge.side() as u8 + 1);
            queue[added] = edge.0;
            added += usize::from(is_new);
        }
        self.reached += added;
    }

    /// The nearest cell to `from` that `is_end` accepts, cell by cell over the whole board.
    pub(super) fn flood(
        &mut self,
        layout: &Layout,
        from: Spot,
        piece: Spot,
        is_end: impl Fn(Spot) -> bool,
    ) -> Option<Spot> {
        self.begin(piece);
        self.reach(Edge::new(from, Direction::Up));
        let mut next = 1;
        while next < self.reached {
            let spot = Edge(self.queue[next]).spot();
            if is_end(spot) {
                return Some(spot);
            }
            self.spread(layout, spot, layout.links[spot]);
            next += 1;
        }
        None
    }

    /// The steps from `spot` back to where the last [`flood`](Self::flood) began.
    pub(super) fn way_back(
        &self,
        layout: &Layout,
        mut spot: Spot,
    ) -> impl Iterator<Item = Direction> {
        let origin = Edge(self.queue[1]).spot();
        std::iter::from_fn(move || {
            let side =
                (spot != origin).then(|| Direction::ALL[usize::from(self.entered[spot]) - 1])?;
            spot = layout.neighbour(spot, side);
            Some(side)
        })
    }

    /// How far the cell of `from` is from each of the `goals`, with `piece` in the way.
    ///
    /// All of them are in one component. No shortest walk leaves a component, so neither does the
    /// search. With `bypasses`, they must also be in one bead of every necklace.
    pub(super) fn distances(
        &mut self,
        (layout, components, corridors): Parts<'_>,
        bypasses: &Bypasses,
        from: Edge,
        piece: Spot,
        Goals { cells, mut sides }: Goals,
    ) -> SideDistances {
        self.begin(piece);
        self.reach(from);
        let stop = corridors.stop_at(layout, piece);
        let (mut distances, mut distance, mut next) = ([0; 4], 0, 1);
        loop {
            for side in sides {
                if self.entered[cells[side as usize]] != 0 {
                    distances[side as usize] = distance;
                    sides = sides.without(side);
                }
            }
            if sides == Sides(0) {
                return distances;
            }
            for at in std::mem::replace(&mut next, self.reached)..self.reached {
                let edge = Edge(self.queue[at]);
                let spot = edge.spot();
                let all = components.turnable(layout, edge);
                let exits = match bypasses.gate(corridors, edge) {
                    Some(gate) => gate.divert(edge.side(), all, |run| self.jump(distance, run)),
                    None if at == 1 => all,
                    None => all.without(edge.side()),
                };
                let long = corridors.long_exits(spot);
                if exits & !long != Sides(0) {
                    self.spread(layout, spot, exits & !long);
                }
                for side in exits & long {
                    let mut run = stop.cut(corridors.run(layout, Edge::new(spot, side)));
                    // A run that ends at the piece lands one cell short of it.
                    if run.end.spot() == piece {
                        run = Run { end: layout.across(run.end), length: run.length - 1 };
                    }
                    self.jump(distance, run);
                }
            }
            distance += 1;
            while let Some(&Reverse((due, end))) = self.jumps.peek()
                && (due == distance || next == self.reached)
            {
                distance = due;
                self.jumps.pop();
                self.reach(Edge(end));
            }
            debug_assert!(next < self.reached, "a goal is out of reach");
        }
    }
}
