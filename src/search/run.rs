//! A search that goes a step at a time.

use std::fmt;
use std::task::Poll;
use std::time::Duration;

use super::engines::{Engine, Outcome, WorkspaceOf};
use super::searcher::{Searcher, SearcherOf};
use crate::engine::labels::Labels;
use crate::model::cost::{Cost, greater};
use crate::model::error::SearchError;
use crate::model::problem::SearchProblem;
use crate::model::solution::SolutionOf;
use crate::model::statistics::Statistics;
use crate::store::Hashed;
use crate::store::Reusable;
use crate::store::meter::{Meter, Stint};

/// A search that can be paused and resumed, from [`Searcher::start`].
///
/// In steps of any size it does the work of the one-call form, and finds the same solution. The
/// searcher's limits apply to all the steps together, and a `timeout` counts only the time inside
/// them. A run is `Send` when its problem, states, moves and costs are.
///
/// The [guide](crate#a-search-in-steps) has a hint button, a progress bar and more.
///
/// # Example
///
/// ```
/// use puzzle_search::toy::{Board, Puzzle};
/// use puzzle_search::{Bfs, Searcher};
/// use std::task::Poll;
///
/// let puzzle = Puzzle::new(Board::from_bits(0xFF00), Board::from_bits(0x00FF));
/// let mut run = Searcher::new().start(Bfs, puzzle);
/// assert_eq!(run.step(1000)?, Poll::Pending);
/// assert_eq!(run.lower_bound(), 6);
///
/// let Poll::Ready(Some(solution)) = run.step(u64::MAX)? else { panic!("eight toys each") };
/// assert_eq!(solution.cost(), 16);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
#[must_use = "a run does nothing until it is stepped"]
pub struct Run<P: SearchProblem, Store = Hashed> {
    searcher: SearcherOf<P, Store>,
    problem: P,
    engine: Pointers<P, Store>,
    labels: Labels<P::Move>,
    status: Status,
    lower_bound: P::Cost,
}

#[derive(Debug)]
enum Status {
    New,
    Paused,
    Ready,
    Failed(SearchError),
}

/// An engine's [`Phases`](super::engines::Phases), which keeps its type out of the run's.
#[expect(clippy::type_complexity, reason = "these are the signatures of that trait")]
struct Pointers<P: SearchProblem, T> {
    begin: fn(&mut WorkspaceOf<P, T>, &P, Option<P::Cost>, &mut Meter) -> Result<(), SearchError>,
    advance: fn(
        &mut WorkspaceOf<P, T>,
        &P,
        &mut Labels<P::Move>,
        &mut Meter,
    ) -> Result<Poll<()>, SearchError>,
    solution: fn(&WorkspaceOf<P, T>, &P, &mut Labels<P::Move>, &mut Meter) -> Outcome<P>,
    lower_bound: fn(&WorkspaceOf<P, T>) -> Option<P::Cost>,
    closest: fn(&WorkspaceOf<P, T>, &P) -> Outcome<P>,
}

/// # A search in steps
impl<S, C: Cost, T> Searcher<S, C, T> {
    /// Makes a [`Run`] of `engine` on `problem`. It does no work until it is stepped.
    ///
    /// The run owns the problem, so it can be kept in a field. Pass `&problem` to lend it instead.
    pub fn start<P, E>(mut self, engine: E, problem: P) -> Run<P, T>
    where
        P: SearchProblem<State = S, Cost = C>,
        E: Engine<P, T>,
    {
        let _ = engine;
        self.begin();
        let engine = Pointers {
            begin: E::begin,
            advance: E::advance,
            solution: E::solution,
            lower_bound: E::lower_bound,
            closest: E::closest,
        };
        let (labels, status) = (Labels::new(), Status::New);
        Run { searcher: self, problem, engine, labels, status, lower_bound: C::ZERO }
    }
}

impl<P: SearchProblem, T> Run<P, T> {
    /// Expands at most `expansions` more states.
    ///
    /// `Ready` holds what the one-call form returns: an optimal solution, or `None` as the proof that
    /// there is none. `Pending` means that all the expansions were used. The first step also lists
    /// every start.
    ///
    /// # Errors
    ///
    /// Those of the engine, and the limits. After `Ready` or an error, each further step gives the
    /// same again, and the other methods still answer.
    pub fn step(&mut self, expansions: u64) -> Result<Poll<Option<SolutionOf<P>>>, SearchError> {
        self.go_on(Stint::Expansions(expansions))
    }

    /// Searches for about `time`, and for one expansion at least.
    ///
    /// It can overrun by a few expansions, by the growth of a table, or by the listing of the starts.
    ///
    /// # Errors
    ///
    /// Those of [`step`](Self::step).
    pub fn step_for(&mut self, time: Duration) -> Result<Poll<Option<SolutionOf<P>>>, SearchError> {
        self.go_on(Stint::Time(time))
    }

    fn go_on(&mut self, stint: Stint) -> Result<Poll<Option<SolutionOf<P>>>, SearchError> {
        let is_new = match &self.status {
            Status::Ready => return self.best().map(Poll::Ready),
            Status::Failed(error) => return Err(error.clone()),
            status => matches!(status, Status::New),
        };
        // If the problem panics, the next step starts over.
        self.status = Status::New;
        if is_new {
            self.searcher.begin();
        }
        self.searcher.meter.resume(stint);
        let outcome = self.search(is_new);
        let Searcher { workspace, meter, .. } = &mut self.searcher;
        meter.suspend();
        meter.record_stored(workspace.states());

        let least = (self.engine.lower_bound)(workspace).unwrap_or(P::Cost::ZERO);
        self.lower_bound = greater(self.lower_bound, least);
        self.status = match &outcome {
            Ok(Poll::Pending) => Status::Paused,
            Ok(Poll::Ready(_)) => Status::Ready,
            Err(error) => Status::Failed(error.clone()),
        };
        outcome
    }

    fn search(&mut self, is_new: bool) -> Result<Poll<Option<SolutionOf<P>>>, SearchError> {
        let Self {
            searcher: Searcher { workspace, meter, max_cost, .. },
            problem,
            labels,
            engine,
            ..
        } = self;
        if is_new {
            (engine.begin)(workspace, problem, *max_cost, meter)?;
        }
        match (engine.advance)(workspace, problem, labels, meter)? {
            Poll::Pending => Ok(Poll::Pending),
            Poll::Ready(()) => {
                (engine.solution)(workspace, problem, labels, meter).map(Poll::Ready)
            }
        }
    }

    /// No solution costs less than this, and it never falls.
    ///
    /// For [`Dijkstra`](crate::Dijkstra) and [`AStar`](crate::AStar) it is the highest that the best
    /// open state's cost plus estimate has been. For [`Bfs`](crate::Bfs) it is the sum of each
    /// finished layer's cheapest move.
    #[must_use]
    pub fn lower_bound(&self) -> P::Cost {
        self.lower_bound
    }

    /// The solution, once there is one. Until then it is the cheapest known path to the least estimate
    /// so far, which may be at a start. `None` before the first step, and from an engine without
    /// estimates.
    ///
    /// With pair costs, a cheaper way to a state on that path can make its second field overflow. It
    /// is then the longest beginning of the path that fits.
    ///
    /// # Errors
    ///
    /// [`SearchError::BrokenPromise`] if the path does not play, and [`SearchError::OutOfMemory`].
    pub fn closest(&self) -> Result<Option<SolutionOf<P>>, SearchError> {
        match self.status {
            Status::New => Ok(None),
            _ => (self.engine.closest)(&self.searcher.workspace, &self.problem),
        }
    }

    /// The cheapest solution so far. Only [`Beam`](crate::Beam) has one before the end.
    ///
    /// # Errors
    ///
    /// Those of [`closest`](Self::closest).
    pub fn best(&self) -> Result<Option<SolutionOf<P>>, SearchError> {
        let (workspace, meter) = (&self.searcher.workspace, &mut Meter::default());
        match (&self.status, &workspace.beam) {
            (Status::Ready, _) | (Status::Paused | Status::Failed(_), Some(_)) => {
                (self.engine.solution)(workspace, &self.problem, &mut Labels::new(), meter)
            }
            _ => Ok(None),
        }
    }

    /// The work of all the steps so far.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        self.searcher.statistics()
    }

    /// The problem that is being searched.
    #[must_use]
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// Ends the run, and gives back the searcher with its allocations.
    pub fn into_searcher(mut self) -> SearcherOf<P, T> {
        self.searcher.end();
        self.searcher
    }
}

impl<P: SearchProblem, T> fmt::Debug for Run<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("status", &self.status)
            .field("lower_bound", &self.lower_bound)
            .field("searcher", &self.searcher)
            .finish_non_exhaustive()
    }
}
