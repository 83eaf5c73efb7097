//! The open states of a best-first search, and the order in which they wait.

use std::mem::needs_drop;

use super::ties::Ties;
use crate::engine::bound::{CostBound, Pruned};
use crate::engine::pruned::PrunedStates;
use crate::engine::tables::Tables;
use crate::model::cost::{Cost, lesser};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::store::Reusable;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::queue::{Queue, Ticket, Tie};
use crate::store::tree::{Handle, Tree};

/// The order in which open states are expanded.
pub(crate) trait Order<P: SearchProblem> {
    /// Whether priorities include an estimate. If so, a closed state may be reached more cheaply.
    const IS_INFORMED: bool;

    /// Whether the other ways into a state at the same cost are noted as its ties.
    const KEEPS_TIES: bool = false;

    /// Where `state` goes when it is reached at `cost`.
    fn place(
        _: &P,
        state: &P::State,
        cost: P::Cost,
        _: &Frontier<P::State, P::Cost, impl Handle>,
        _: &mut Meter,
    ) -> Place<P::Cost>;
}

pub(crate) enum Place<C> {
    Queue { priority: C, estimate: C, tie: Option<Tie> },
    Pruned(Pruned<C>),
    Nowhere,
}

pub(crate) type FrontierOf<T> =
    Frontier<<T as Tree>::State, <T as Tree>::Cost, <T as Tree>::Handle>;

pub(crate) type TablesOf<T> = Tables<FrontierOf<T>, T>;

/// All that a best-first search keeps besides its tree.
pub(crate) struct Frontier<S, C, H> {
    pub(crate) queue: Queue<C, H>,
    pub(crate) bound: CostBound<C>,
    pub(crate) pruned: PrunedStates<S, C>,
    pub(super) ties: Ties,
    /// The highest priority that has left the queue.
    pub(crate) level: C,
    /// Nothing in the tree's batch can come before a state with this priority or less. It may be
    /// lower than it has to be, and only [`flush`](super::open::BestFirst::flush) raises it, to `MAX`.
    pub(super) horizon: C,
    /// How many arrivals may wait in the batch.
    pub(super) batch_size: usize,
    /// How many tickets a cheaper way to their state has made worthless since the last purge.
    pub(super) superseded: usize,
    pub(crate) has_reopened: bool,
    /// A state that has left the queue and is no goal, but has yet to be expanded.
    pub(crate) paused: Option<H>,
    /// The least estimate so far, and its state.
    pub(crate) closest: Option<(C, Id)>,
    pub(crate) goal: Option<Id>,
}

impl<S, C, H> Reusable for Frontier<S, C, H> {
    #[inline]
    fn clear(&mut self) {
        self.pruned.clear();
        self.ties = Ties::default();
        // Clearing takes time, so tickets that own nothing wait for the next search.
        if needs_drop::<H>() {
            self.queue.clear();
            self.paused = None;
        }
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.queue.bytes() + self.pruned.bytes()
    }
}

impl<S, C: Cost, H: Handle> Frontier<S, C, H> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self {
            queue: Queue::new(),
            bound: CostBound::new(None),
            pruned: PrunedStates::new(),
            ties: Ties::default(),
            level: C::ZERO,
            horizon: C::MAX,
            batch_size: 1,
            superseded: 0,
            has_reopened: false,
            paused: None,
            closest: None,
            goal: None,
        }
    }

    /// Forgets the last search, and keeps the allocations.
    #[inline]
    pub(crate) fn reset(&mut self, max_cost: Option<C>) {
        self.pruned.clear();
        (self.bound, self.level, self.horizon) = (CostBound::new(max_cost), C::ZERO, C::MAX);
        (self.batch_size, self.superseded, self.has_reopened) = (1, 0, false);
        (self.paused, self.closest, self.goal) = (None, None, None);
    }

    /// No solution costs less than `least_open`, unless it takes a pruned path.
    pub(crate) fn lower_bound(&self, least_open: C) -> C {
        self.pruned.least_floor().map_or(least_open, |floor| lesser(least_open, floor))
    }
}

/// Drops the worthless tickets from the queue, and returns a list of the others for the caller to
/// free.
#[cold]
#[inline(never)]
pub(crate) fn purge<T: Tree>(
    frontier: &mut FrontierOf<T>,
    tie: Option<Tie>,
    tree: &mut T,
    meter: &mut Meter,
) -> Result<Vec<Ticket<T::Cost, T::Handle>>> {
    frontier.superseded = 0;
    // Tickets come best first, so closing each state for a moment keeps only its best.
    let mut open = Vec::new();
    let outcome =
        frontier.queue.retain(&mut open, tie, meter, |ticket| tree.close(ticket.handle.id()));
    open.iter().for_each(|ticket| tree.reopen(ticket.handle.id()));
    outcome.map(|()| open)
}
