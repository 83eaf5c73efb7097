//! Relaxing a move: what a best-first search does with each successor.

use std::marker::PhantomData;

use super::frontier::{FrontierOf, Order, Place, purge};
use crate::engine::expand::{ArrivalOf, TreeOf, Visitor};
use crate::engine::orientation::Orientation;
use crate::model::cost::{Cost, lesser};
use crate::model::problem::SearchProblem;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::queue::{Ticket, Tie};
use crate::store::{Found, Lookup};

/// Opens each state that is new, or cheaper than before.
pub(super) struct Relaxation<'a, P: SearchProblem, O, W> {
    problem: &'a P,
    frontier: &'a mut FrontierOf<P>,
    /// The cost of the state being expanded, and of its cheapest successor.
    so_far: P::Cost,
    pub(super) cheapest: P::Cost,
    rules: PhantomData<(O, W)>,
}

impl<'a, P: SearchProblem, O: Order<P>, W> Relaxation<'a, P, O, W> {
    #[inline(always)]
    pub(super) fn new(problem: &'a P, frontier: &'a mut FrontierOf<P>, so_far: P::Cost) -> Self {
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
                supersede::<P, T>(id, tie, frontier, tree, meter);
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
    tie: Option<Tie>,
    frontier: &mut FrontierOf<P>,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) {
    frontier.ties.forget(id);
    frontier.superseded += 1;
    if frontier.superseded > 2 * tree.len() {
        meter.attempt(|meter| {
            purge::<P, T>(frontier, tie, tree, meter).map(|mut open| meter.free(&mut open))
        });
    }
}
