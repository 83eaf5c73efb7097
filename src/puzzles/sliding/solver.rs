//! Many queries on one board.

use super::board::{Board, Error, Query};
use super::graph::{Graph, Position};
use super::landmarks::Landmarks;
use super::moves::Moves;
use super::route::Route;
use crate::{Array, Direction, Heuristic, Indexed, SearchError, SearchProblem, Searcher, Solution};

/// Prepares a board once, and answers any number of queries on it.
///
/// A piece that is already on its target takes 0 moves. A target that is fixed or out of reach has
/// no solution. The solver learns as it goes, so it is `Send` but not `Sync`: give each thread its
/// own.
#[derive(Debug)]
pub struct Solver {
    /// The error, if the memory to prepare the board was refused.
    prepared: Result<Prepared, SearchError>,
}

#[derive(Debug)]
struct Prepared {
    board: Board,
    graph: Graph,
    searcher: Searcher<Position, u64, Array>,
    landmarks: Option<Landmarks>,
    /// The expansions that better estimates could have saved so far.
    wasted: u64,
}

impl Solver {
    /// Prepares `board`, in time and memory linear in its cells.
    ///
    /// If that memory is refused, every query returns [`Error::Search`].
    #[must_use]
    pub fn new(board: &Board) -> Self {
        Self { prepared: Prepared::new(board) }
    }

    /// The fewest moves that answer `query`, or `None` if no moves do.
    ///
    /// # Errors
    ///
    /// [`Error::OffBoard`], [`Error::OnFixedCell`] or [`Error::BlankOnPiece`] for a query that
    /// describes no position, and [`Error::Search`] if memory runs out. Landmarks
    /// are left out when they do not fit.
    // Inline, as is all that leads to an engine here, so that only those who call it compile it.
    #[inline]
    pub fn fewest_moves(&mut self, query: Query) -> Result<Option<u64>, Error> {
        Ok(self.prepared_mut()?.search(query, |_| ())?.map(|solution| solution.cost()))
    }

    /// The moves of a shortest solution, as the steps that the blank takes.
    ///
    /// # Errors
    ///
    /// Those of [`fewest_moves`](Self::fewest_moves).
    #[inline]
    pub fn moves(&mut self, query: Query) -> Result<Option<Moves<'_>>, Error> {
        let prepared = self.prepared_mut()?;
        let Some(solution) = prepared.search(query, |step| step)? else { return Ok(None) };
        let [blank, piece] =
            [query.blank, query.piece].map(|cell| prepared.graph.layout.spot(cell));
        Ok(Some(Moves::new(&prepared.graph, blank, piece, solution)?))
    }

    /// `query` as a problem for any engine, as when a search needs limits.
    ///
    /// # Errors
    ///
    /// Those of [`fewest_moves`](Self::fewest_moves).
    pub fn route(&self, query: Query) -> Result<Route<'_>, Error> {
        let Prepared { board, graph, landmarks, .. } =
            self.prepared.as_ref().map_err(Clone::clone)?;
        board.check(query)?;
        Ok(Route::new(graph, landmarks.as_ref(), query))
    }

    fn prepared_mut(&mut self) -> Result<&mut Prepared, SearchError> {
        self.prepared.as_mut().map_err(|error| error.clone())
    }
}

impl Prepared {
    fn new(board: &Board) -> Result<Self, SearchError> {
        let (graph, searcher) = (Graph::new(board)?, Searcher::indexed());
        Ok(Self { board: board.try_clone()?, graph, searcher, landmarks: None, wasted: 0 })
    }

    /// `label` names each move of the solution. Without names, A* need not replay its path.
    fn search<M>(
        &mut self,
        query: Query,
        label: impl Fn(Direction) -> M,
    ) -> Result<Option<Solution<Position, M, u64>>, Error> {
        self.board.check(query)?;
        // A refusal that an earlier search of a `Route` met is not this query's.
        _ = self.graph.take_refusal();
        let solution = loop {
            let mut route = Route::new(&self.graph, self.landmarks.as_ref(), query);
            route.stops_when_starved = true;
            let outcome = self.searcher.astar(&Relabelled { route, label: &label });
            match self.graph.take_refusal().and(outcome) {
                // The search may fit in the memory that the landmarks hold.
                Err(SearchError::OutOfMemory { .. }) if self.landmarks.is_some() => {
                    self.landmarks = None
                }
                outcome => break outcome?,
            }
        };
        if let (None, Some(solution)) = (&self.landmarks, &solution)
            && let [_, junction, _, ..] = solution.states()
        {
            // Landmarks take a search of the whole component each. They are built once queries have
            // wasted a good part of that, so a few queries never pay for them.
            let expanded = self.searcher.statistics().expanded;
            self.wasted += expanded.saturating_sub(2 * solution.states().len() as u64);
            if self.wasted > self.graph.corridors.junction_edges as u64 {
                // If their memory is refused, the count starts again before the next attempt.
                self.wasted = 0;
                self.landmarks = Landmarks::new(&self.graph, junction.0).ok();
            }
        }
        Ok(solution)
    }
}

struct Relabelled<'a, F> {
    route: Route<'a>,
    label: F,
}

impl<M, F: Fn(Direction) -> M> SearchProblem for Relabelled<'_, F> {
    type State = Position;
    type Move = M;
    type Cost = u64;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        self.route.starts()
    }

    fn is_goal(&self, position: &Position) -> bool {
        self.route.is_goal(position)
    }

    #[inline(always)]
    fn successors(&self, position: &Position, mut emit: impl FnMut(M, Position, u64)) {
        self.route.successors(
            position,
            #[inline(always)]
            |step, next, cost| emit((self.label)(step), next, cost),
        );
    }
}

impl<M, F: Fn(Direction) -> M> Heuristic for Relabelled<'_, F> {
    #[inline(always)]
    fn estimate(&self, position: &Position) -> u64 {
        self.route.estimate(position)
    }
}

impl<M, F: Fn(Direction) -> M> Indexed for Relabelled<'_, F> {
    fn state_count(&self) -> usize {
        self.route.state_count()
    }

    fn index_of(&self, position: &Position) -> usize {
        self.route.index_of(position)
    }
}
