//! Many queries on one board.

use super::board::{Board, Error, Query};
use super::graph::{Graph, Position};
use super::landmarks::Landmarks;
use super::moves::Moves;
use super::route::Route;
use crate::{Array, Direction, Searcher, Solution};

/// Prepares a board once, and answers any number of queries on it.
///
/// A piece that is already on its target takes 0 moves. A target that is fixed or out of reach has
/// no solution. The solver learns as it goes, so it is `Send` but not `Sync`: give each thread its
/// own.
#[derive(Debug)]
pub struct Solver {
    board: Board,
    graph: Graph,
    searcher: Searcher<Position, u64, Array>,
    landmarks: Option<Landmarks>,
    /// The expansions that better estimates could have saved so far.
    wasted: u64,
}

impl Solver {
    /// Prepares `board`, in time and memory linear in its cells.
    #[must_use]
    pub fn new(board: &Board) -> Self {
        let (graph, searcher) = (Graph::new(board), Searcher::indexed());
        Self { board: board.clone(), graph, searcher, landmarks: None, wasted: 0 }
    }

    /// The fewest moves that answer `query`, or `None` if no moves do.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`], [`Error::OnFixedCell`] or [`Error::BlankOnPiece`] for a query that
    /// describes no position, and [`Error::Search`] if the search runs out of memory.
    pub fn fewest_moves(&mut self, query: Query) -> Result<Option<u64>, Error> {
        Ok(self.search(query)?.map(|solution| solution.cost()))
    }

    /// The moves of a shortest solution, as the steps that the blank takes.
    ///
    /// # Errors
    ///
    /// Those of [`fewest_moves`](Self::fewest_moves).
    pub fn moves(&mut self, query: Query) -> Result<Option<Moves<'_>>, Error> {
        let solution = self.search(query)?;
        let [blank, piece] = [query.blank, query.piece].map(|cell| self.graph.layout.spot(cell));
        Ok(solution.map(|solution| Moves::new(&self.graph, blank, piece, solution)))
    }

    /// `query` as a problem for any engine, as when a search needs limits.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`], [`Error::OnFixedCell`] or [`Error::BlankOnPiece`].
    pub fn route(&self, query: Query) -> Result<Route<'_>, Error> {
        self.board.check(query)?;
        Ok(Route::new(&self.graph, self.landmarks.as_ref(), query))
    }

    fn search(
        &mut self,
        query: Query,
    ) -> Result<Option<Solution<Position, Direction, u64>>, Error> {
        self.board.check(query)?;
        let route = Route::new(&self.graph, self.landmarks.as_ref(), query);
        let solution = self.searcher.astar(&route)?;
        if let (None, Some(solution)) = (&self.landmarks, &solution)
            && let [_, junction, _, ..] = solution.states()
        {
            // Landmarks take a search of the whole component each. They are built once queries have
            // wasted a good part of that, so a few queries never pay for them.
            let expanded = self.searcher.statistics().expanded;
            self.wasted += expanded.saturating_sub(2 * solution.states().len() as u64);
            if self.wasted > 2 * self.graph.corridors.junction_edges as u64 {
                self.landmarks = Some(Landmarks::new(&self.graph, junction.0)?);
            }
        }
        Ok(solution)
    }
}
