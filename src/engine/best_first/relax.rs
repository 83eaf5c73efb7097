//! Relaxing a move: what a best-first search does with each successor.

use std::marker::PhantomData;

use super::frontier::{FrontierOf, Order, Place, purge};
use crate::engine::expand::Visitor;
use crate::engine::orientation::Orientation;
use crate::model::cost::Cost;
use crate::model::problem::SearchProblem;
use crate::store::Found;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::queue::{Ticket, Tie};
use crate::store::tree::{ArrivalAt, Handle, Tree, TreeFor};

/// Opens each state that is new, or cheaper than before.
pub(super) struct Relaxation<'a, P: SearchProblem, O, W> {
    problem: &'a P,
    /// The cost of the state being expanded.
    so_far: P::Cost,
    rules: PhantomData<(O, W)>,
}

impl<P: SearchProblem, O, W> Copy for Relaxation<'_, P, O, W> {}

impl<P: SearchProblem, O, W> Clone for Relaxation<'_, P, O, W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, P: SearchProblem, O: Order<P>, W> Relaxation<'a, P, O, W> {
    #[inline(always)]
    pub(super) fn new(problem: &'a P, so_far: P::Cost) -> Self {
        Self { problem, so_far, rules: PhantomData }
    }

    /// Remembers a move whose sum does not fit the cost type, unless it leads to a dead end.
    #[cold]
    #[inline(never)]
    fn overflow<T: TreeFor<P>>(
        problem: &P,
        frontier: &mut FrontierOf<T>,
        (state, floor): (P::State, P::Cost),
        tree: &mut T,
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
    T: TreeFor<P>,
    O: Order<P>,
    W: Orientation<P>,
{
    type Orientation = W;
    type Frontier = FrontierOf<T>;

    #[inline(always)]
    fn problem(&self) -> &P {
        self.problem
    }

    #[inline(always)]
    fn extend(
        self,
        step: P::Cost,
        next: &P::State,
        frontier: &mut Self::Frontier,
        tree: &mut T,
        meter: &mut Meter,
    ) -> Option<P::Cost> {
        match self.so_far.try_add(step) {
            Ok(cost) => Some(cost),
            Err(floor) => {
                Self::overflow(self.problem, frontier, (next.clone(), floor), tree, meter);
                None
            }
        }
    }

    #[inline(always)]
    fn is_duplicate(known: P::Cost, cost: P::Cost) -> bool {
        if O::KEEPS_TIES { known < cost } else { known <= cost }
    }

    #[inline(always)]
    fn visit(
        self,
        found: Found,
        key: u64,
        arrival: ArrivalAt<T>,
        frontier: &mut Self::Frontier,
        tree: &mut T,
        meter: &mut Meter,
    ) {
        let cost = arrival.cost;
        if let Ok(id) = found {
            let known = tree.cost(id);
            if known <= cost {
                if O::KEEPS_TIES && known == cost {
                    frontier.ties.add(id, arrival.parent, meter);
                }
                return;
            }
            if O::IS_INFORMED && tree.link(id).is_closed() {
                if !O::KEEPS_TIES && known.is_within(cost) {
                    return;
                }
                frontier.has_reopened = true;
            }
        }
        let (priority, estimate, tie) =
            match O::place(self.problem, &arrival.state, cost, frontier, meter) {
                Place::Queue { priority, estimate, tie } => (priority, estimate, tie),
                Place::Nowhere => return,
                Place::Pruned(pruned) => {
                    frontier.pruned.add(
                        self.problem,
                        (arrival.state, cost, pruned),
                        tree,
                        &mut frontier.bound,
                        meter,
                    );
                    return;
                }
            };
        let handle = match found {
            Err(vacancy) => {
                let Some(handle) = tree.insert(vacancy, key, arrival, meter) else { return };
                handle
            }
            Ok(id) => {
                let handle = tree.reroute(id, arrival);
                supersede(id, tie, frontier, tree, meter);
                handle
            }
        };
        if O::IS_INFORMED
            && frontier.closest.is_none_or(|(least, id)| {
                estimate < least || estimate == least && cost < tree.cost(id)
            })
        {
            frontier.closest = Some((estimate, handle.id()));
        }
        frontier.queue.push(Ticket { priority, handle }, tie, meter);
    }
}

/// Notes that `id` has been reached more cheaply. Its old ticket stays in the queue, until such
/// tickets would outnumber the states.
#[inline(never)]
fn supersede<T: Tree>(
    id: Id,
    tie: Option<Tie>,
    frontier: &mut FrontierOf<T>,
    tree: &mut T,
    meter: &mut Meter,
) {
    frontier.ties.forget(id);
    frontier.superseded += 1;
    if frontier.superseded > 2 * tree.len() {
        meter.attempt(|meter| {
            purge(frontier, tie, tree, meter).map(|mut open| meter.free(&mut open))
        });
    }
}
