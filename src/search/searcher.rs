//! Configuration, and the entry points that keep their allocations.

use std::fmt;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::engine::best_first::bidirectional;
use crate::engine::best_first::dijkstra::{Blind, Informed, cheapest_path};
use crate::engine::best_first::exploration::Exploration;
use crate::engine::best_first::explore::explore;
use crate::engine::best_first::optimal_paths::optimal_paths;
use crate::engine::best_first::paths::OptimalPaths;
use crate::engine::breadth_first::bfs::bfs;
use crate::engine::depth_first::idastar::{Stack, idastar};
use crate::engine::front::Front;
use crate::engine::limits::{Control, Statistics};
use crate::engine::whole_space::census::result::Census;
use crate::engine::whole_space::census::{census, par_census};
use crate::engine::whole_space::cost_table::build::cost_table;
use crate::engine::whole_space::cost_table::table::CostTable;
use crate::model::cost::Cost;
use crate::model::error::SearchError;
use crate::model::problem::{Enumerable, Heuristic, Reversible, SearchProblem};
use crate::model::solution::SolutionOf;
use crate::store::{Array, Hashed, IdTable, Store};

/// Runs searches with a choice of store, limits and progress reports, and keeps its allocations
/// from one search to the next.
///
/// Each engine is a method here, and a free function of the same name that documents it.
///
/// A reused searcher gives the same results as a new one, in time proportional to the states it
/// touches; only `census` and `cost_table` make their tables anew each time. It is fit for the next
/// search after an error, a cancellation, or a panic in the problem's code. It is `Send` when its
/// states and costs are.
///
/// # Example
///
/// ```
/// use puzzle_search::toy::{Board, Puzzle};
/// use puzzle_search::{SearchError, Searcher};
///
/// let far = Puzzle::new(Board::from_bits(0xFF00), Board::from_bits(0x00FF));
/// let mut searcher = Searcher::indexed().max_states(1000);
/// assert_eq!(searcher.bfs(&far), Err(SearchError::StateLimit { limit: 1000 }));
/// assert_eq!(searcher.statistics().stored, 1000);
///
/// searcher.set_max_states(None);
/// assert_eq!(searcher.bfs(&far)?.map(|solution| solution.cost()), Some(16));
/// # Ok::<(), SearchError>(())
/// ```
#[must_use]
pub struct Searcher<State, Cost, Store = Hashed> {
    forward: Front<State, Cost, Store>,
    backward: Front<State, Cost, Store>,
    stack: Stack<State, Cost>,
    control: Control<Cost>,
    threads: usize,
}

/// The [`Searcher`] for problems of the type `P`, for naming it in a field or a signature.
pub type SearcherOf<P, Store = Hashed> =
    Searcher<<P as SearchProblem>::State, <P as SearchProblem>::Cost, Store>;

impl<S: Clone + Eq + Hash, C: Cost> Searcher<S, C, Hashed> {
    /// A searcher with the [`Hashed`] store, which suits any problem, and no limits.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Searcher<S, C, Array> {
    /// A searcher with the faster [`Array`] store, for [`Indexed`](crate::Indexed) problems, and no
    /// limits. It takes states with one index for equal, so test the index with
    /// [`Checker::indexed`](crate::Checker::indexed).
    pub fn indexed() -> Self {
        Self::default()
    }
}

impl<S: Clone + Eq + Hash, C: Cost, T: IdTable> Default for Searcher<S, C, T> {
    fn default() -> Self {
        Self {
            forward: Front::new(),
            backward: Front::new(),
            stack: Stack::new(),
            control: Control::new(),
            threads: 0,
        }
    }
}

impl<S, C: fmt::Debug, T> fmt::Debug for Searcher<S, C, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("max_states", &self.control.max_states)
            .field("max_cost", &self.control.max_cost)
            .field("timeout", &self.control.timeout)
            .field("statistics", &self.control.statistics)
            .finish_non_exhaustive()
    }
}

/// # Limits and progress
///
/// Limits are inclusive, and zero is a limit like any other. Reaching one is an error that names
/// it, never `Ok(None)`. Each has a `set_` form for a searcher that is kept in a field or a loop;
/// `None` lifts the limit.
impl<S, C, T> Searcher<S, C, T> {
    /// Stops with [`SearchError::StateLimit`] rather than store more than `limit` states. IDA*,
    /// which stores none, counts its expansions.
    pub fn max_states(mut self, limit: usize) -> Self {
        self.set_max_states(Some(limit));
        self
    }

    /// Stops with [`SearchError::CostLimit`] when no solution can cost `limit` or less.
    ///
    /// A pair is compared first field first, not capped field by field. The [BFS](Self::bfs)
    /// engines apply the limit to the solution with the fewest moves, and look for no other. The
    /// others keep the states just past the limit, uncounted, to learn whether they are reached
    /// another way.
    pub fn max_cost(mut self, limit: C) -> Self {
        self.set_max_cost(Some(limit));
        self
    }

    /// Stops each search with [`SearchError::Timeout`] once it has run for `limit`.
    ///
    /// The clock is read between expansions, and only when a timeout is set.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.set_timeout(Some(limit));
        self
    }

    /// Calls `callback` before the first expansion, and then about every 4,096 expansions.
    /// Returning [`ControlFlow::Break`] stops the search with [`SearchError::Cancelled`].
    ///
    /// The searcher keeps the callback, so it cannot borrow. To share a counter or a stop flag with
    /// it, move in an `Arc` of an atomic, or one end of a channel.
    pub fn on_progress(
        mut self,
        callback: impl FnMut(&Statistics) -> ControlFlow<()> + Send + 'static,
    ) -> Self {
        self.set_on_progress(callback);
        self
    }

    /// Sets how many threads [`par_census`](Self::par_census) uses. 0, the default, means one for
    /// each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.set_threads(threads);
        self
    }

    /// Changes [`threads`](Self::threads).
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    /// Changes or lifts [`max_states`](Self::max_states).
    pub fn set_max_states(&mut self, limit: Option<usize>) {
        self.control.max_states = limit;
    }

    /// Changes or lifts [`max_cost`](Self::max_cost).
    pub fn set_max_cost(&mut self, limit: Option<C>) {
        self.control.max_cost = limit;
    }

    /// Changes or lifts [`timeout`](Self::timeout).
    pub fn set_timeout(&mut self, limit: Option<Duration>) {
        self.control.timeout = limit;
    }

    /// Replaces the callback of [`on_progress`](Self::on_progress).
    pub fn set_on_progress(
        &mut self,
        callback: impl FnMut(&Statistics) -> ControlFlow<()> + Send + 'static,
    ) {
        self.control.progress = Some(Box::new(callback));
    }

    /// Removes the callback of [`on_progress`](Self::on_progress).
    pub fn clear_on_progress(&mut self) {
        self.control.progress = None;
    }

    /// What the latest search did, whether it succeeded or not.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        self.control.statistics
    }
}

/// # Engines
impl<S: Clone + Eq + Hash, C: Cost, T> Searcher<S, C, T> {
    /// The solution with the fewest moves.
    ///
    /// # Errors
    ///
    /// Those of [`bfs`](crate::bfs()), and the limits. BFS prunes no path by its cost: it reports
    /// `max_cost` when the solution exceeds it, or once the cheapest moves of the layers so far do.
    pub fn bfs<P>(&mut self, problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
        T: Store<P>,
    {
        self.search(|this| bfs(&mut this.forward, problem, &mut this.control))
    }

    /// The solution of least cost.
    ///
    /// # Errors
    ///
    /// Those of [`dijkstra`](crate::dijkstra()), and the limits.
    pub fn dijkstra<P>(&mut self, problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
        T: Store<P>,
    {
        self.search(|this| {
            cheapest_path::<P, T, Blind>(&mut this.forward, problem, &mut this.control)
        })
    }

    /// The solution of least cost, guided by the problem's estimates.
    ///
    /// # Errors
    ///
    /// Those of [`astar`](crate::astar()), and the limits.
    pub fn astar<P>(&mut self, problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: Heuristic<State = S, Cost = C>,
        T: Store<P>,
    {
        self.search(|this| {
            cheapest_path::<P, T, Informed>(&mut this.forward, problem, &mut this.control)
        })
    }

    /// The solution of least cost, in memory proportional to its length. No store is used.
    ///
    /// # Errors
    ///
    /// Those of [`idastar`](crate::idastar()), and the limits. Here `max_states` counts expansions.
    pub fn idastar<P>(&mut self, problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: Heuristic<State = S, Cost = C>,
    {
        self.control.begin();
        self.stack.clear();
        let result = idastar(&mut self.stack, problem, &mut self.control);
        self.control.record(self.stack.usage());
        self.stack.clear();
        result
    }

    /// The solution with the fewest moves, searching from both ends.
    ///
    /// # Errors
    ///
    /// Those of [`bidirectional_bfs`](crate::bidirectional_bfs()), and the limits. `max_states`
    /// counts both ends together, and `max_cost` works as in [`bfs`](Self::bfs).
    pub fn bidirectional_bfs<P>(
        &mut self,
        problem: &P,
    ) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: Reversible<State = S, Cost = C>,
        T: Store<P>,
    {
        self.search(|this| {
            bidirectional::bfs([&mut this.forward, &mut this.backward], problem, &mut this.control)
        })
    }

    /// The solution of least cost, searching from both ends.
    ///
    /// # Errors
    ///
    /// Those of [`bidirectional_dijkstra`](crate::bidirectional_dijkstra()), and the limits.
    /// `max_states` counts both ends together.
    pub fn bidirectional_dijkstra<P>(
        &mut self,
        problem: &P,
    ) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: Reversible<State = S, Cost = C>,
        T: Store<P>,
    {
        self.search(|this| {
            bidirectional::dijkstra(
                [&mut this.forward, &mut this.backward],
                problem,
                &mut this.control,
            )
        })
    }

    /// All solutions of least cost.
    ///
    /// # Errors
    ///
    /// Those of [`optimal_paths`](crate::optimal_paths()), and the limits.
    pub fn optimal_paths<P>(
        &mut self,
        problem: &P,
    ) -> Result<Option<OptimalPaths<S, C>>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
        C: Ord,
        T: Store<P>,
    {
        self.search(|this| optimal_paths(&mut this.forward, problem, &mut this.control))
    }

    /// Every reachable state with its least cost. The result takes the searcher's tables with it.
    ///
    /// # Errors
    ///
    /// Those of [`explore`](crate::explore()), and the limits but for `max_cost`: under that it
    /// returns the states within the limit, and [`Exploration::is_complete`] says if that is all.
    pub fn explore<P>(&mut self, problem: &P) -> Result<Exploration<S, C>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
        T: Store<P>,
    {
        self.search(|this| explore(&mut this.forward, problem, &mut this.control))
    }

    /// The number of states at each depth, at two bits a state. No store is used.
    ///
    /// # Errors
    ///
    /// Those of [`census`](crate::census()), and the limits but for `max_cost`, which it ignores
    /// along with all costs.
    pub fn census<P>(&mut self, problem: &P) -> Result<Census<S>, SearchError>
    where
        P: Enumerable<State = S, Cost = C>,
    {
        self.control.begin();
        census(problem, &mut self.control)
    }

    /// [`census`](Self::census) on all cores, or on as many [`threads`](Self::threads) as were set.
    /// The progress callback runs on the calling thread.
    ///
    /// # Errors
    ///
    /// Those of [`census`](Self::census).
    pub fn par_census<P>(&mut self, problem: &P) -> Result<Census<S>, SearchError>
    where
        P: Enumerable<State = S, Cost = C> + Sync,
    {
        let threads = match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads,
        };
        self.control.begin();
        par_census(problem, threads, &mut self.control)
    }

    /// The least cost of every state, at a byte a state. No store is used.
    ///
    /// # Errors
    ///
    /// Those of [`cost_table`](crate::cost_table()), and the limits. A table is whole or not at
    /// all, so a state beyond `max_cost` is an error.
    pub fn cost_table<P>(&mut self, problem: &P) -> Result<CostTable, SearchError>
    where
        P: Enumerable<State = S, Cost = C>,
        C: TryInto<u8>,
    {
        self.control.begin();
        cost_table(problem, &mut self.control)
    }

    /// Runs an engine that stores its states, and keeps its statistics.
    fn search<R>(&mut self, engine: impl FnOnce(&mut Self) -> R) -> R
    where
        T: IdTable,
    {
        // Cleared before, in case the last search panicked, and after, to let go of the states.
        let clear = |this: &mut Self| [&mut this.forward, &mut this.backward].map(Front::clear);
        clear(self);
        self.control.begin();
        let result = engine(self);
        self.control.record(self.forward.usage() + self.backward.usage());
        clear(self);
        result
    }
}
