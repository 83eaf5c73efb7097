//! The steps of a best-first search: closing the best open state, and expanding it.

use std::marker::PhantomData;

use super::frontier::{Frontier, FrontierOf, Order};
use super::relax::Relaxation;
use crate::engine::expand::{FULL_BATCH, expand_at_once, expand_into_batch, flush, seed};
use crate::engine::labels::Labels;
use crate::engine::orientation::{Forward, Orientation};
use crate::model::cost::{Cost, greater, lesser};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::queue::Ticket;
use crate::store::tree::{Handle, Tree, TreeFor};

/// A best-first search at work: its problem, its tables and its meter.
pub(crate) struct BestFirst<'a, P, T: Tree, O, W = Forward> {
    pub(crate) problem: &'a P,
    pub(crate) frontier: &'a mut FrontierOf<T>,
    pub(crate) tree: &'a mut T,
    pub(crate) meter: &'a mut Meter,
    rules: PhantomData<(O, W)>,
}

impl<'a, P: SearchProblem, T: TreeFor<P>, O: Order<P>, W: Orientation<P>>
    BestFirst<'a, P, T, O, W>
{
    #[inline(always)]
    pub(crate) fn new(
        problem: &'a P,
        frontier: &'a mut FrontierOf<T>,
        tree: &'a mut T,
        meter: &'a mut Meter,
    ) -> Self {
        Self { problem, frontier, tree, meter, rules: PhantomData }
    }

    /// Opens the roots, in a frontier that has been reset. `elsewhere` counts the states of another
    /// tree in the same search.
    #[inline]
    pub(crate) fn begin(&mut self, elsewhere: usize) -> Result<()> {
        self.frontier.queue.clear();
        self.tree.begin(self.problem, self.meter)?;
        self.tree.quota_mut().share(elsewhere);
        seed(self.relaxation(P::Cost::ZERO), self.frontier, self.tree, self.meter)
    }

    /// Closes the best open state.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Result<Option<T::Handle>> {
        Ok(self.pop_ticket()?.map(|ticket| ticket.handle))
    }

    #[inline(always)]
    pub(crate) fn pop_ticket(&mut self) -> Result<Option<Ticket<P::Cost, T::Handle>>> {
        loop {
            // After a fault, a better state may be missing from the queue.
            self.meter.check_fault()?;
            match self.frontier.queue.pop(self.frontier.horizon, self.meter) {
                Some(ticket) if self.tree.close(ticket.handle.id()) => {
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
                // A batch that was flushed during a wide expansion has left its horizon behind.
                None if self.tree.batch().is_empty() && self.frontier.horizon >= P::Cost::MAX => {
                    return self.meter.check_fault().map(|()| None);
                }
                None => self.flush(),
            }
        }
    }

    #[inline(always)]
    pub(crate) fn is_goal(&self, open: &T::Handle) -> bool {
        self.problem.is_goal(self.tree.state(open))
    }

    #[inline(always)]
    pub(crate) fn may_expand(&mut self) -> Result<bool> {
        self.meter.may_expand(self.tree.stored())
    }

    /// Relaxes the moves of the state that was last closed. An error is left as a fault in the meter.
    #[inline(always)]
    pub(crate) fn expand(&mut self, open: T::Handle, labels: &mut Labels<P::Move>) {
        let so_far = if O::IS_INFORMED { self.tree.cost(open.id()) } else { self.frontier.level };
        let relaxation = self.relaxation(so_far);
        let Self { frontier, tree, meter, .. } = self;
        // A state that travels in the queue is gone by the end, when its path has to be replayed.
        let labels = if T::Handle::CARRIES_STATE { &mut Labels::new() } else { labels };
        if !tree.is_batching() {
            return expand_at_once(open, relaxation, *frontier, *tree, labels, meter);
        }
        let cheapest = expand_into_batch(open, relaxation, *frontier, *tree, labels, meter);
        if !self.tree.batch().is_empty() {
            let least = greater(cheapest, self.frontier.level);
            self.frontier.horizon = lesser(self.frontier.horizon, least);
            let batch_size = if O::IS_INFORMED { self.frontier.batch_size } else { FULL_BATCH };
            if self.tree.batch().len() >= batch_size {
                self.flush();
            }
        }
    }

    /// Relaxes the moves that wait in the tree's batch.
    #[inline(always)]
    pub(crate) fn flush(&mut self) {
        self.frontier.horizon = P::Cost::MAX;
        flush(self.relaxation(P::Cost::ZERO), self.frontier, self.tree, self.meter);
    }

    #[inline(always)]
    fn relaxation(&self, so_far: P::Cost) -> Relaxation<'a, P, O, W> {
        Relaxation::new(self.problem, so_far)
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
