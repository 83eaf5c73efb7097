//! A searcher's store, limits and progress reports.

use std::fmt;
use std::hash::Hash;
use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::time::Duration;

use super::tables::Tables;
use crate::limits::Meter;
use crate::model::{Cost, SearchProblem, Statistics};
use crate::store::{Array, Hashed, Reusable};

/// Runs searches with a choice of store, limits and progress reports, and keeps its allocations
/// from one search to the next.
///
/// Each engine's function is also a method here, and [`start`](Self::start) makes a search that can pause.
///
/// A reused searcher gives the same results as a new one, in time proportional to the states it
/// touches. It keeps the tables of its last engine, which count towards [`max_bytes`](Self::max_bytes);
/// another engine may make its own anew, and the census and cost table engines always do. It is fit for
/// the next search after an error, a cancellation, or a panic in the problem's code. It is `Send` when its
/// states and costs are.
///
/// # Example
///
/// ```
/// use puzzle_search::{SearchError, Searcher, unit_problem};
///
/// let far = unit_problem((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&at| at == (30, 40));
/// let mut searcher = Searcher::new().max_states(1000);
/// assert_eq!(searcher.bfs(&far), Err(SearchError::StateLimit { limit: 1000 }));
/// assert_eq!(searcher.statistics().stored, 1000);
///
/// searcher.set_max_states(None);
/// assert_eq!(searcher.bfs(&far)?.map(|solution| solution.cost()), Some(70));
/// # Ok::<(), SearchError>(())
/// ```
#[must_use]
pub struct Searcher<State, Cost, Store = Hashed> {
    pub(super) tables: Tables<State, Cost>,
    /// Those of the other end of a bidirectional search.
    pub(super) backward_tables: Tables<State, Cost>,
    pub(super) meter: Meter,
    pub(super) max_cost: Option<Cost>,
    pub(super) threads: usize,
    store: PhantomData<Store>,
}

/// The [`Searcher`] for problems of the type `P`, for naming it in a field or a signature.
pub type SearcherOf<P, Store = Hashed> =
    Searcher<<P as SearchProblem>::State, <P as SearchProblem>::Cost, Store>;

impl<S: Clone + Eq + Hash, C: Cost> Searcher<S, C, Hashed> {
    /// A searcher with the [`Hashed`] store, which suits any problem, and no limits.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Searcher<S, C, Array> {
    /// A searcher with the faster [`Array`] store, for [`Indexed`](crate::Indexed) problems, and no
    /// limits. It takes states with one index for equal, so test the index with
    /// [`Checker::indexed`](crate::Checker::indexed).
    #[inline]
    pub fn indexed() -> Self {
        Self::default()
    }
}

impl<S, C, T> Default for Searcher<S, C, T> {
    #[inline]
    fn default() -> Self {
        Self {
            tables: Tables::None,
            backward_tables: Tables::None,
            meter: Meter::default(),
            max_cost: None,
            threads: 0,
            store: PhantomData,
        }
    }
}

impl<S, C: fmt::Debug, T> fmt::Debug for Searcher<S, C, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher")
            .field("max_states", &self.meter.limits.max_states)
            .field("max_bytes", &self.meter.limits.max_bytes)
            .field("max_cost", &self.max_cost)
            .field("timeout", &self.meter.limits.timeout)
            .field("statistics", &self.meter.statistics())
            .finish_non_exhaustive()
    }
}

/// # Limits and progress
///
/// Limits are inclusive, and zero is a limit like any other. Reaching one is an error that names
/// it, never `Ok(None)`; only the engines that list things take [`max_cost`](Self::max_cost) for the end of
/// the list. Each has a `set_` form for a searcher that is kept in a field or a loop; `None` lifts the limit.
impl<S, C, T> Searcher<S, C, T> {
    /// Stops with [`StateLimit`](crate::SearchError::StateLimit) rather than store more than `limit`
    /// states. Besides the array of an [`Array`], memory stays in proportion to the limit,
    /// whatever the problem does.
    ///
    /// One expansion may always have 65,536 moves, which take memory on top of that. If it has more, and
    /// more than 16 for each state that is allowed, it may be refused.
    ///
    /// IDA* and [`solutions`](Self::solutions) count their expansions instead, and may always hold a million
    /// starts and untried moves. A state graph and the engines that count paths may hold a million moves, or 16
    /// for each state that is allowed.
    pub fn max_states(mut self, limit: usize) -> Self {
        self.set_max_states(Some(limit));
        self
    }

    /// Stops with [`ByteLimit`](crate::SearchError::ByteLimit) rather than let the engine's tables and
    /// its result take more than `limit` bytes. What the states point to is not counted.
    ///
    /// Tables from earlier searches count too, and are dropped if they take over a quarter of it. So a
    /// reused searcher may have only three quarters of the room that a new one has.
    pub fn max_bytes(mut self, limit: usize) -> Self {
        self.set_max_bytes(Some(limit));
        self
    }

    /// Stops with [`CostLimit`](crate::SearchError::CostLimit) when no solution can cost `limit` or
    /// less.
    ///
    /// | Engines | What the limit does |
    /// |---|---|
    /// | The [BFS](Self::bfs) engines | It applies to the solution with the fewest moves; they look for no other |
    /// | [`census`](Self::census) | It counts the layers that BFS would search |
    /// | [`explore`](Self::explore), [`reach`](Self::reach), [`solutions`](Self::solutions) | They list what is within it |
    /// | [`state_graph`](Self::state_graph), [`count_paths`](Self::count_paths) | They fail if a state or a path lies past it |
    ///
    /// The best-first engines remember the states just past the limit, to learn whether they are reached another
    /// way. Those are not counted as stored, but only as many as `max_states` are remembered. A pair is
    /// compared first field first, not capped field by field.
    pub fn max_cost(mut self, limit: C) -> Self {
        self.set_max_cost(Some(limit));
        self
    }

    /// Stops each search with [`Timeout`](crate::SearchError::Timeout) once it has run for `limit`.
    ///
    /// It is heard within 8 expansions, or about 2 ms of the engine's own work.
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.set_timeout(Some(limit));
        self
    }

    /// Calls `callback` before the first expansion, and then every 4,096 expansions or 25 ms, whichever is
    /// sooner. In the `par_` engines that is less regular, and it runs on the calling thread.
    /// Returning [`ControlFlow::Break`] stops the search with [`Cancelled`](crate::SearchError::Cancelled).
    ///
    /// The searcher keeps the callback, so it cannot borrow. To share a counter or a stop flag with
    /// it, move in an `Arc` of an atomic, or one end of a channel; or [`start`](Self::start) a run.
    pub fn on_progress(
        mut self,
        callback: impl FnMut(&Statistics) -> ControlFlow<()> + Send + 'static,
    ) -> Self {
        self.set_on_progress(callback);
        self
    }

    /// Sets how many threads the `par_` engines use at most. 0, the default, means one for each
    /// core.
    ///
    /// The calling thread is one of them, and the others come from [`rayon`](https://docs.rs/rayon)'s
    /// pool: the one that the call is made in, or else the global one. There are never more than that pool
    /// has.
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
        self.meter.limits.max_states = limit;
    }

    /// Changes or lifts [`max_bytes`](Self::max_bytes).
    pub fn set_max_bytes(&mut self, limit: Option<usize>) {
        self.meter.limits.max_bytes = limit;
    }

    /// Changes or lifts [`max_cost`](Self::max_cost).
    pub fn set_max_cost(&mut self, limit: Option<C>) {
        self.max_cost = limit;
    }

    /// Changes or lifts [`timeout`](Self::timeout).
    pub fn set_timeout(&mut self, limit: Option<Duration>) {
        self.meter.limits.timeout = limit;
    }

    /// Replaces the callback of [`on_progress`](Self::on_progress).
    pub fn set_on_progress(
        &mut self,
        callback: impl FnMut(&Statistics) -> ControlFlow<()> + Send + 'static,
    ) {
        self.meter.progress = Some(Box::new(callback));
    }

    /// Removes the callback of [`on_progress`](Self::on_progress).
    pub fn clear_on_progress(&mut self) {
        self.meter.progress = None;
    }

    /// What the latest search did, whether it succeeded or not.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        self.meter.statistics()
    }
}

impl<S, C, T> Searcher<S, C, T> {
    /// Forgets the last search, even if it panicked.
    #[inline]
    pub(super) fn begin(&mut self) {
        let mut bytes = 0;
        self.for_each_table(|kept| {
            kept.clear();
            bytes += kept.bytes();
        });
        // Tables that suited the last search could leave this one without room for its own.
        if self.meter.limits.max_bytes.is_some_and(|limit| bytes > limit / 4) {
            self.tables = Tables::None;
            self.backward_tables = Tables::None;
            bytes = 0;
        }
        self.meter.reset(bytes);
    }

    /// Brings the count of stored states up to date.
    #[inline]
    pub(super) fn record_stored(&mut self) {
        let mut stored = 0;
        self.for_each_table(|kept| stored += kept.len());
        self.meter.record_stored(stored);
    }

    /// Lets go of the states of a search that is over.
    #[inline]
    pub(super) fn end(&mut self) {
        self.record_stored();
        self.for_each_table(|kept| kept.clear());
    }

    #[inline]
    fn for_each_table(&mut self, mut visit: impl FnMut(&mut dyn Reusable)) {
        self.tables.kept().map(&mut visit);
        self.backward_tables.kept().map(visit);
    }
}
