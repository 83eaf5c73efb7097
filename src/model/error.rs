//! Why a search gave no answer.

use std::time::Duration;

use crate::model::cost::Cost;

/// Why a search stopped without an answer.
///
/// An error never means "no solution": that is `Ok(None)`. Costs are kept as their `Debug` text,
/// so that one error type serves every problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The search needed more states, or expansions, than [`max_states`](crate::Searcher::max_states) allows.
    #[error("the search needs more states than max_states = {limit}")]
    StateLimit {
        /// The limit that was set.
        limit: usize,
    },

    /// The search needed more memory than [`max_bytes`](crate::Searcher::max_bytes) allows.
    #[error("the search needs more memory than max_bytes = {limit}")]
    ByteLimit {
        /// The limit that was set.
        limit: usize,
    },

    /// The answer lies beyond [`max_cost`](crate::Searcher::max_cost), if there is one at all.
    #[error("the search needs paths that cost more than max_cost = {limit}")]
    CostLimit {
        /// The limit that was set.
        limit: String,
    },

    /// The search ran for longer than [`timeout`](crate::Searcher::timeout) allows.
    #[error("the search ran past timeout = {limit:?}")]
    Timeout {
        /// The limit that was set.
        limit: Duration,
    },

    /// The [progress callback](crate::Searcher::on_progress) stopped the search.
    #[error("the progress callback cancelled the search after {expanded} expansions")]
    Cancelled {
        /// How many states had been expanded.
        expanded: u64,
    },

    /// The problem emitted a move whose cost is negative or NaN.
    #[error("a move costs {cost}, but a cost must not be negative or NaN")]
    InvalidCost {
        /// The cost of the move.
        cost: String,
    },

    /// The problem gave an estimate that is negative or NaN.
    #[error("an estimate is {estimate}, but it must not be negative or NaN")]
    InvalidEstimate {
        /// The estimate.
        estimate: String,
    },

    /// A path that could decide the answer costs more than the cost type holds.
    #[error(
        "cost overflow: a path, or a path plus its estimate, does not fit a cost type that ends at {max}"
    )]
    CostOverflow {
        /// The greatest value of the cost type.
        max: String,
    },

    /// [`index_of`](crate::Indexed::index_of) gave an index past the problem's own count.
    #[error("index_of gave the index {index}, but state_count is {state_count}")]
    IndexOutOfRange {
        /// The index that was given.
        index: usize,
        /// The problem's [`state_count`](crate::Indexed::state_count).
        state_count: usize,
    },

    /// The path that was found cannot be played, so the problem breaks one of its promises.
    #[error(
        "the path found cannot be played past move {moves_played}: the problem breaks a promise \
         about equal states, indices, goals or predecessors"
    )]
    BrokenPromise {
        /// How many moves could be played.
        moves_played: usize,
    },

    /// A [`StateGraph`](crate::StateGraph) was asked about a state that play cannot reach.
    #[error("the state is not in the graph: play cannot reach it from a start")]
    UnknownState,

    /// A cycle lies on one of the paths being counted, so there is no end to their number. On an
    /// optimal path, it is a cycle of free moves.
    #[error("the paths are endless: a cycle lies on one")]
    EndlessPaths,

    /// There are more paths than a `u128` holds.
    #[error("there are more than {} paths", u128::MAX)]
    CountOverflow,

    /// A state's least cost is above [`CostTable::MAX_COST`](crate::CostTable::MAX_COST).
    #[error("the state with index {index} costs more than 254, the most that a cost table holds")]
    TableOverflow {
        /// The index of one such state.
        index: usize,
    },

    /// The allocator refused one of the engine's tables.
    #[error("out of memory: the allocator refused a table of {bytes} bytes")]
    OutOfMemory {
        /// The size of the table.
        bytes: usize,
    },

    /// The search needed more states than any store can number, or a state graph more moves.
    #[error("the search needs more than the {capacity} states or moves that a store can hold")]
    StoreFull {
        /// How many a store can hold.
        capacity: usize,
    },
}

/// The result of anything that an engine does.
pub(crate) type Result<T> = std::result::Result<T, SearchError>;

impl SearchError {
    #[cold]
    pub(crate) fn invalid_cost<C: Cost>(cost: C) -> Self {
        let cost = format!("{cost:?}");
        Self::InvalidCost { cost }
    }

    #[cold]
    pub(crate) fn invalid_estimate<C: Cost>(estimate: C) -> Self {
        let estimate = format!("{estimate:?}");
        Self::InvalidEstimate { estimate }
    }

    #[cold]
    pub(crate) fn cost_limit<C: Cost>(limit: C) -> Self {
        let limit = format!("{limit:?}");
        Self::CostLimit { limit }
    }

    #[cold]
    pub(crate) fn cost_overflow<C: Cost>() -> Self {
        let max = format!("{:?}", C::MAX);
        Self::CostOverflow { max }
    }

    #[cold]
    pub(crate) fn out_of_memory<T>(items: usize) -> Self {
        let bytes = items.saturating_mul(size_of::<T>());
        Self::OutOfMemory { bytes }
    }
}
