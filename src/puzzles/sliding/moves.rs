//! A solution, spelt out one move at a time.

use std::iter::FusedIterator;

use super::graph::Graph;
use super::layout::{Edge, Spot};
use super::memory;
use super::route::Route;
use crate::{Direction, SearchError, SolutionOf};

/// The blank's steps along a shortest solution, from [`Solver::moves`](super::Solver::moves).
///
/// A solution can run to 10¹¹ moves, so they are worked out as they are asked for.
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Moves<'a> {
    graph: &'a Graph,
    blank: Spot,
    piece: Spot,
    /// The first step of each run of the piece that has yet to begin.
    runs: std::vec::IntoIter<Direction>,
    /// The piece's next step, while it is in the middle of a run.
    ahead: Option<Direction>,
    /// The rest of the blank's current walk and the swap that ends it, last step first.
    pending: Vec<Direction>,
    remaining: u64,
}

impl<'a> Moves<'a> {
    pub(super) fn new(
        graph: &'a Graph,
        blank: Spot,
        piece: Spot,
        solution: SolutionOf<Route<'_>>,
    ) -> Result<Self, SearchError> {
        let remaining = solution.cost();
        let runs = solution.into_moves().into_iter();
        // No walk visits a cell twice, so the iterator never has to allocate.
        let longest_walk = remaining.min(graph.layout.spot_count() as u64);
        let pending = memory::with_capacity(longest_walk as usize)?;
        Ok(Self { graph, blank, piece, runs, ahead: None, pending, remaining })
    }

    /// How many moves are left. Before the first, this is the length of the solution.
    #[must_use]
    pub fn remaining(&self) -> u64 {
        self.remaining
    }

    /// Plans the blank's walk to the cell ahead of the piece, and their swap.
    fn plan_step(&mut self) -> Option<()> {
        let Graph { layout, corridors, walker, .. } = self.graph;
        let side = self.ahead.or_else(|| self.runs.next())?;
        let arrival = layout.across(Edge::new(self.piece, side));
        let mut walker = walker.borrow_mut();
        walker.flood(layout, self.blank, self.piece, |spot| spot == arrival.spot())?;
        self.pending.push(side.opposite());
        self.pending.extend(walker.way_back(layout, arrival.spot()).map(Direction::opposite));
        (self.blank, self.piece) = (self.piece, arrival.spot());
        self.ahead = corridors.onward(arrival).map(Edge::side);
        Some(())
    }
}

impl Iterator for Moves<'_> {
    type Item = Direction;

    fn next(&mut self) -> Option<Direction> {
        self.remaining = self.remaining.checked_sub(1)?;
        if self.pending.is_empty() {
            self.plan_step()?;
        }
        self.pending.pop()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let exact = usize::try_from(self.remaining).ok();
        (exact.unwrap_or(usize::MAX), exact)
    }
}

impl FusedIterator for Moves<'_> {}
