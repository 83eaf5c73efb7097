//! The open states of a best-first search: taking the best one out, and relaxing its moves.

use std::marker::PhantomData;

use super::ties::Ties;
use crate::engine::bound::{CostBound, Pruned};
use crate::engine::expand::{
    ArrivalOf, FULL_BATCH, Forward, Labels, Orientation, TreeOf, Visitor, expand, flush, seed,
};
use crate::engine::pruned::PrunedStates;
use crate::model::cost::{Cost, greater, lesser};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::queue::{Queue, Ticket, Tie};
use crate::store::tree::Keep;
use crate::store::{Found, Lookup};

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
        _: &FrontierOf<P>,
        _: &mut Meter,
    ) -> Place<P::Cost>;
}

pub(crate) enum Place<C> {
    Queue { priority: C, estimate: C, tie: Option<Tie> },
    Pruned(Pruned<C>),
    Nowhere,
}

pub(crate) type FrontierOf<P> = Frontier<<P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// All that a best-first search keeps besides its tree.
pub(crate) struct Frontier<S, C> {
    pub(crate) queue: Queue<C>,
    pub(crate) bound: CostBound<C>,
    pub(crate) pruned: PrunedStates<S, C>,
    pub(super) ties: Ties,
    /// The highest priority that has left the queue.
    pub(crate) level: C,
    /// Nothing in the tree's batch can come before a state with this priority or less.
    horizon: C,
    /// How many arrivals may wait in the batch.
    batch_size: usize,
    /// How many tickets a cheaper way to their state has made worthless since the last purge.
    superseded: usize,
    pub(crate) has_reopened: bool,
    /// A state that has left the queue and is no goal, but has yet to be expanded.
    pub(crate) paused: Option<Id>,
    /// The least estimate so far, and its state.
    pub(crate) closest: Option<(C, Id)>,
    pub(crate) goal: Option<Id>,
}

impl<S, C: Cost> Frontier<S, C> {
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
        (self.ties, self.paused, self.closest, self.goal) = (Ties::default(), None, None, None);
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        self.queue.bytes() + self.pruned.bytes()
    }

    /// No solution costs less than `least_open`, unless it takes a pruned path.
    pub(crate) fn lower_bound(&self, least_open: C) -> C {
        self.pruned.least_floor().map_or(least_open, |floor| lesser(least_open, floor))
    }
}

/// A best-first search at work: its problem, its tables and its meter.
pub(crate) struct BestFirst<'a, P: SearchProblem, T, O, W = Forward> {
    pub(crate) problem: &'a P,
    pub(crate) frontier: &'a mut FrontierOf<P>,
    pub(crate) tree: &'a mut TreeOf<P, T>,
    pub(crate) meter: &'a mut Meter,
    rules: PhantomData<(O, W)>,
}

impl<'a, P: SearchProblem, T: Lookup<P>, O: Order<P>, W: Orientation<P>> BestFirst<'a, P, T, O, W> {
    #[inline(always)]
    pub(crate) fn new(
        problem: &'a P,
        frontier: &'a mut FrontierOf<P>,
        tree: &'a mut TreeOf<P, T>,
        meter: &'a mut Meter,
    ) -> Self {
        Self { problem, frontier, tree, meter, rules: PhantomData }
    }

    /// Opens the roots, in a frontier that has been reset. `elsewhere` counts the states of another
    /// tree in the same search.
    #[inline]
    pub(crate) fn begin(&mut self, keep: Keep, elsewhere: usize) -> Result<()> {
        self.frontier.queue.reset();
        self.tree.begin(self.problem, keep, self.meter)?;
        self.tree.share_limit(elsewhere);
        let mut relaxation = Relaxation::<P, O, W>::new(self.problem, self.frontier, P::Cost::ZERO);
        seed(self.problem, &mut relaxation, self.tree, self.meter)
    }

    /// Closes the best open state.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Result<Option<Id>> {
        Ok(self.pop_ticket()?.map(|ticket| ticket.id))
    }

    #[inline(always)]
    pub(crate) fn pop_ticket(&mut self) -> Result<Option<Ticket<P::Cost>>> {
        loop {
            let horizon =
                if self.tree.is_batching() { self.frontier.horizon } else { P::Cost::MAX };
            match self.frontier.queue.pop(horizon, self.meter) {
                Some(ticket) if self.tree.close(ticket.id) => {
                    if !O::IS_INFORMED {
                        self.frontier.level = ticket.priority;
                    } else if ticket.priority > self.frontier.level {
                        self.frontier.level = ticket.priority;
                        // A* ends with a dive along its last level, and each step of that has to
                        // wait for the batch. So batches are kept in proportion to the work before.
                        self.frontier.batch_size = (self.tree.len() / 256).clamp(1, FULL_BATCH);
                    }
                    return Ok(Some(ticket));
                }
                Some(_) => self.meter.tick()?,
                None if !self.tree.is_batching() || self.tree.batch.is_empty() => {
                    return self.meter.check_fault().map(|()| None);
                }
                None => self.flush(),
            }
        }
    }

    #[inline(always)]
    pub(crate) fn is_goal(&self, id: Id) -> bool {
        self.problem.is_goal(self.tree.state(id))
    }

    #[inline(always)]
    pub(crate) fn may_expand(&mut self) -> Result<bool> {
        self.meter.may_expand(self.tree.stored())
    }

    /// Relaxes the moves of the state that was last closed. An error is left as a fault in the meter.
    #[inline(always)]
    pub(crate) fn expand(&mut self, id: Id, labels: &mut Labels<P::Move>) {
        let so_far = if O::IS_INFORMED { self.tree.cost(id) } else { self.frontier.level };
        let mut relaxation = Relaxation::<P, O, W>::new(self.problem, self.frontier, so_far);
        expand(self.problem, id, &mut relaxation, self.tree, labels, self.meter);
        if self.tree.is_batching() && !self.tree.batch.is_empty() {
            let least = greater(relaxation.cheapest, self.frontier.level);
            self.frontier.horizon = lesser(self.frontier.horizon, least);
            let batch_size = if O::IS_INFORMED { self.frontier.batch_size } else { FULL_BATCH };
            if self.tree.batch.len() >= batch_size || !self.tree.is_large() {
                self.flush();
            }
        }
    }

    /// Relaxes the moves that wait in the tree's batch.
    #[inline(always)]
    pub(crate) fn flush(&mut self) {
        self.frontier.horizon = P::Cost::MAX;
        let mut relaxation = Relaxation::<P, O, W>::new(self.problem, self.frontier, P::Cost::ZERO);
        flush(self.problem, &mut relaxation, self.tree, self.meter);
    }

    /// Tells the bound of each pruned path that no stored one has beaten.
    #[inline(always)]
    pub(crate) fn review_pruned(&mut self) -> Result<()> {
        let Frontier { pruned, bound, .. } = self.frontier;
        pruned.review(self.problem, self.tree, bound, self.meter)
    }

    /// Ends the search at `goal`, or with the proof that there is none.
    #[inline(always)]
    pub(crate) fn finish(&mut self, goal: Option<Id>) -> Result<()> {
        self.review_pruned()?;
        self.frontier.goal = goal;
        if goal.is_some() { Ok(()) } else { self.frontier.bound.certify_no_goal() }
    }
}

/// Drops the worthless tickets from the queue, and returns a list of the others for the caller to
/// free.
#[cold]
#[inline(never)]
pub(crate) fn purge<P: SearchProblem, T: Lookup<P>>(
    frontier: &mut FrontierOf<P>,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) -> Result<Vec<Ticket<P::Cost>>> {
    frontier.superseded = 0;
    // Tickets come best first, so closing each state for a moment keeps only its best.
    let open = frontier.queue.retain(meter, |ticket| tree.close(ticket.id))?;
    open.iter().for_each(|ticket| tree.reopen(ticket.id));
    Ok(open)
}

/// Opens each state that is new, or cheaper than before.
struct Relaxation<'a, P: SearchProblem, O, W> {
    problem: &'a P,
    frontier: &'a mut FrontierOf<P>,
    /// The cost of the state being expanded, and of its cheapest successor.
    so_far: P::Cost,
    cheapest: P::Cost,
    rules: PhantomData<(O, W)>,
}

impl<'a, P: SearchProblem, O: Order<P>, W> Relaxation<'a, P, O, W> {
    #[inline(always)]
    fn new(problem: &'a P, frontier: &'a mut FrontierOf<P>, so_far: P::Cost) -> Self {
        Self { problem, frontier, so_far, cheapest: P::Cost::MAX, rules: PhantomData }
    }

    /// Remembers a move whose sum does not fit the cost type, unless it leads to a dead end.
    #[cold]
    #[inline(never)]
    fn overflow<T: Lookup<P>>(
        problem: &P,
        frontier: &mut FrontierOf<P>,
        (state, floor): (P::State, P::Cost),
        tree: &mut TreeOf<P, T>,
        meter: &mut Meter,
    ) {
        let pruned = frontier.bound.overflowed(floor);
        if !matches!(O::place(problem, &state, pruned.floor, frontier, meter), Place::Nowhere) {
            frontier.pruned.add(
                problem,
                (state, pruned.floor, pruned),
                tree,
                &mut frontier.bound,
                meter,
            );
        }
    }
}

impl<P, T, O, W> Visitor<P, T> for Relaxation<'_, P, O, W>
where
    P: SearchProblem,
    T: Lookup<P>,
    O: Order<P>,
    W: Orientation<P>,
{
    type Orientation = W;

    #[inline(always)]
    fn extend(
        &mut self,
        step: P::Cost,
        next: &P::State,
        tree: &mut TreeOf<P, T>,
        meter: &mut Meter,
    ) -> Option<P::Cost> {
        match self.so_far.try_add(step) {
            Ok(cost) => {
                self.cheapest = lesser(self.cheapest, cost);
                Some(cost)
            }
            Err(floor) => {
                Self::overflow(self.problem, self.frontier, (next.clone(), floor), tree, meter);
                None
            }
        }
    }

    #[inline(always)]
    fn is_duplicate(&self, known: P::Cost, cost: P::Cost) -> bool {
        if O::KEEPS_TIES { known < cost } else { known <= cost }
    }

    #[inline(always)]
    fn visit(
        &mut self,
        found: Found,
        key: u64,
        arrival: ArrivalOf<P>,
        tree: &mut TreeOf<P, T>,
        meter: &mut Meter,
    ) -> Option<Id> {
        let (frontier, cost) = (&mut *self.frontier, arrival.cost);
        if let Ok(id) = found {
            let known = tree.cost(id);
            if known <= cost {
                if O::KEEPS_TIES && known == cost {
                    frontier.ties.add(id, arrival.parent, meter);
                }
                return None;
            }
            if O::IS_INFORMED && tree.link(id).is_closed() {
                if !O::KEEPS_TIES && known.is_within(cost) {
                    return None;
                }
                frontier.has_reopened = true;
            }
        }
        let (priority, estimate, tie) =
            match O::place(self.problem, &arrival.state, cost, frontier, meter) {
                Place::Queue { priority, estimate, tie } => (priority, estimate, tie),
                Place::Nowhere => return None,
                Place::Pruned(pruned) => {
                    frontier.pruned.add(
                        self.problem,
                        (arrival.state, cost, pruned),
                        tree,
                        &mut frontier.bound,
                        meter,
                    );
                    return None;
                }
            };
        let id = match found {
            Err(vacancy) => tree.insert_with_cost(vacancy, key, arrival, meter)?,
            Ok(id) => {
                tree.reroute(id, arrival);
                supersede::<P, T>(id, frontier, tree, meter);
                id
            }
        };
        if O::IS_INFORMED && frontier.closest.is_none_or(|(least, _)| estimate < least) {
            frontier.closest = Some((estimate, id));
        }
        frontier.queue.push(Ticket { priority, id }, tie, meter);
        Some(id)
    }
}

/// Notes that `id` has been reached more cheaply. Its old ticket stays in the queue, until such
/// tickets would outnumber the states.
#[inline(never)]
fn supersede<P: SearchProblem, T: Lookup<P>>(
    id: Id,
    frontier: &mut FrontierOf<P>,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) {
    frontier.ties.forget(id);
    frontier.superseded += 1;
    if frontier.superseded > 2 * tree.len() {
        meter.attempt(|meter| {
            purge::<P, T>(frontier, tree, meter).map(|mut open| meter.free(&mut open))
        });
    }
}
