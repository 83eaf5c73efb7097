//! A search that goes a step at a time.

use std::fmt;
use std::task::Poll;
use std::time::Duration;

use super::engines::{Engine, Outcome, TablesOf, Task};
use super::searcher::{Searcher, SearcherOf};
use super::tables::Tables;
use crate::engine::labels::Labels;
use crate::limits::{Meter, Step};
use crate::model::{Cost, SearchError, SearchProblem, SolutionOf, Statistics, greater};
use crate::store::Hashed;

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
/// use puzzle_search::{Bfs, Searcher, unit_problem};
/// use std::task::Poll;
///
/// let walk = unit_problem((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&at| at == (30, 40));
/// let mut run = Searcher::new().start(Bfs, walk);
/// assert_eq!(run.step(1000)?, Poll::Pending);
/// assert_eq!(run.lower_bound(), 44);
///
/// let Poll::Ready(Some(solution)) = run.step(u64::MAX)? else { panic!("nothing is in the way") };
/// assert_eq!(solution.cost(), 70);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
#[must_use = "a run does nothing until it is stepped"]
pub struct Run<P: SearchProblem, Store = Hashed> {
    searcher: SearcherOf<P, Store>,
    problem: P,
    engine: Pointers<P>,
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

/// An engine's [`Pausable`](super::engines::Pausable) functions, which keep its type out of the run's.
#[expect(clippy::type_complexity, reason = "these are the signatures of that trait")]
struct Pointers<P: SearchProblem> {
    begin: fn(&mut TablesOf<P>, &mut Task<'_, P>) -> Result<(), SearchError>,
    search: fn(&mut TablesOf<P>, &mut Task<'_, P>) -> Result<Poll<()>, SearchError>,
    solution: fn(&TablesOf<P>, &mut Task<'_, P>) -> Outcome<P>,
    closest: fn(&TablesOf<P>, &P) -> Outcome<P>,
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
            search: E::search,
            solution: E::solution,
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
        self.go_on(Step::Expansions(expansions))
    }

    /// Searches for about `time`, and for one expansion at least.
    ///
    /// It can overrun by a few expansions, by the growth of a table, or by the listing of the starts.
    ///
    /// # Errors
    ///
    /// Those of [`step`](Self::step).
    pub fn step_for(&mut self, time: Duration) -> Result<Poll<Option<SolutionOf<P>>>, SearchError> {
        self.go_on(Step::Time(time))
    }

    fn go_on(&mut self, step: Step) -> Result<Poll<Option<SolutionOf<P>>>, SearchError> {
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
        self.searcher.meter.resume(step);
        let outcome = self.search(is_new);
        self.searcher.meter.suspend();
        self.searcher.record_stored();
        self.lower_bound = greater(self.lower_bound, self.searcher.tables.lower_bound());
        self.status = match &outcome {
            Ok(Poll::Pending) => Status::Paused,
            Ok(Poll::Ready(_)) => Status::Ready,
            Err(error) => Status::Failed(error.clone()),
        };
        outcome
    }

    fn search(&mut self, is_new: bool) -> Result<Poll<Option<SolutionOf<P>>>, SearchError> {
        let Searcher { tables, meter, max_cost, .. } = &mut self.searcher;
        let task = &mut Task {
            problem: &self.problem,
            max_cost: *max_cost,
            labels: &mut self.labels,
            meter,
        };
        if is_new {
            (self.engine.begin)(tables, task)?;
        }
        match (self.engine.search)(tables, task)? {
            Poll::Pending => Ok(Poll::Pending),
            Poll::Ready(()) => (self.engine.solution)(tables, task).map(Poll::Ready),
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
            _ => (self.engine.closest)(&self.searcher.tables, &self.problem),
        }
    }

    /// The cheapest solution so far. Only [`Beam`](crate::Beam) has one before the end.
    ///
    /// # Errors
    ///
    /// Those of [`closest`](Self::closest).
    pub fn best(&self) -> Result<Option<SolutionOf<P>>, SearchError> {
        let (tables, meter) = (&self.searcher.tables, &mut Meter::unlimited());
        match (&self.status, tables) {
            (Status::Ready, _) | (Status::Paused | Status::Failed(_), Tables::Beam(_)) => {
                let labels = &mut Labels::new();
                (self.engine.solution)(
                    tables,
                    &mut Task { problem: &self.problem, max_cost: None, labels, meter },
                )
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
