//! Anytime beam search: rounds of breadth-first search that keep only the best of each layer.
//!
//! Each round is twice as wide as the last. States are ranked by their total, as in A*, and those
//! that cannot beat the best solution so far are dropped. So a round gives a lower bound, the least
//! total that it had no room for, and the search ends once that reaches the best solution.

use std::task::Poll;

use super::best_first::astar::{self, ByTotal};
use super::best_first::frontier::Frontier;
use super::best_first::open::BestFirst;
use super::bound::CostBound;
use super::labels::Labels;
use super::replay::{certified, replay_states, replay_to};
use crate::model::cost::{Cost, greater, keep_least, lesser};
use crate::model::error::Result;
use crate::model::problem::Heuristic;
use crate::model::solution::{Solution, SolutionOf};
use crate::store::id::Id;
use crate::store::memory::bytes_of;
use crate::store::meter::Meter;
use crate::store::tree::TreeFor;

/// A beam can wander for ever. Once it has cut a state, it may go this many layers without coming
/// closer to a goal, or as many as it took to come that close.
const PATIENCE: usize = 64;

type Open<'a, P, T> = BestFirst<'a, P, T, ByTotal>;

pub(crate) struct BeamSearch<S, C> {
    max_cost: Option<C>,
    width: usize,
    /// The states of the current layer that are still to be expanded, the best first. They are
    /// taken from the end, so the best states' successors are the newest, and win their ties.
    layer: Vec<Id>,
    /// How many layers this round has had: in all, and up to its least estimate.
    depth: usize,
    closest_depth: usize,
    least_estimate: Option<C>,
    /// The least total that this round has cut.
    least_cut: Option<C>,
    pub(crate) lower_bound: C,
    /// The cheapest solution so far.
    best: Option<(C, Vec<S>)>,
    /// The least estimate of the earlier rounds, and the path to it.
    closest: Option<(C, Vec<S>)>,
}

impl<S: Clone + Eq + std::hash::Hash, C: Cost> BeamSearch<S, C> {
    pub(crate) fn new(max_cost: Option<C>) -> Self {
        Self {
            max_cost,
            width: 1,
            layer: Vec::new(),
            depth: 0,
            closest_depth: 0,
            least_estimate: None,
            least_cut: None,
            lower_bound: C::ZERO,
            best: None,
            closest: None,
        }
    }

    pub(crate) fn begin_round<P: Heuristic<State = S, Cost = C>, T: TreeFor<P, Handle = Id>>(
        &mut self,
        open: &mut Open<'_, P, T>,
    ) -> Result<()> {
        (self.depth, self.closest_depth, self.least_estimate, self.least_cut) = (0, 0, None, None);
        open.meter.record_stored(open.tree.len());
        open.frontier.reset(self.max_cost);
        open.begin(0)
    }

    pub(crate) fn search<P: Heuristic<State = S, Cost = C>, T: TreeFor<P, Handle = Id>>(
        &mut self,
        open: &mut Open<'_, P, T>,
    ) -> Result<Poll<()>> {
        loop {
            while let Some(&id) = self.layer.last() {
                if !open.may_expand()? {
                    return Ok(Poll::Pending);
                }
                self.layer.pop();
                open.expand(id, &mut Labels::new());
            }
            self.choose_layer(open)?;
            if self.best.as_ref().is_some_and(|(cost, _)| cost.is_within(self.lower_bound)) {
                return Ok(Poll::Ready(()));
            }
            if !self.layer.is_empty() {
                continue;
            }
            if self.least_cut.is_none() {
                open.review_pruned()?;
                let bound = &open.frontier.bound;
                let outcome = self
                    .best
                    .as_ref()
                    .map_or(bound.certify_no_goal(), |(cost, _)| bound.certify(*cost));
                return outcome.map(Poll::Ready);
            }
            self.keep_closest(open)?;
            self.width = self.width.saturating_mul(2);
            self.begin_round(open)?;
        }
    }

    /// Takes the best of the states that the last layer reached, and cuts the rest.
    fn choose_layer<P: Heuristic<State = S, Cost = C>, T: TreeFor<P, Handle = Id>>(
        &mut self,
        open: &mut Open<'_, P, T>,
    ) -> Result<()> {
        open.flush();
        open.meter.check_fault()?;
        self.depth += 1;
        let estimate = open.frontier.closest.map(|(estimate, _)| estimate);
        if estimate != self.least_estimate {
            (self.least_estimate, self.closest_depth) = (estimate, self.depth);
        }
        let is_lost = self.least_cut.is_some() && self.depth > PATIENCE + 2 * self.closest_depth;
        let (width, mut least_kept) = (if is_lost { 0 } else { self.width }, C::MAX);

        while let Some(ticket) = open.pop_ticket()? {
            open.meter.tick()?;
            if self.best.as_ref().is_some_and(|(cost, _)| cost.is_within(ticket.priority)) {
                break;
            } else if open.is_goal(&ticket.handle) {
                let path = replay_to(
                    open.problem,
                    open.tree,
                    ticket.handle,
                    &open.frontier.bound,
                    open.meter,
                )?;
                replace(&mut self.best, path.cost, path, open.meter);
            } else if self.layer.len() < width {
                least_kept = lesser(least_kept, ticket.priority);
                open.meter.push(&mut self.layer, ticket.handle)?;
            } else {
                keep_least(&mut self.least_cut, ticket.priority);
                break;
            }
        }
        open.frontier.queue.clear();
        open.meter.check_fault()?;

        let costs = [self.least_cut, self.best.as_ref().map(|(cost, _)| *cost)];
        let least = costs.into_iter().flatten().fold(least_kept, lesser);
        self.lower_bound = greater(self.lower_bound, open.frontier.lower_bound(least));
        Ok(())
    }

    /// Saves the round's closest state before its tree goes, if no earlier round came as close.
    fn keep_closest<P: Heuristic<State = S, Cost = C>, T: TreeFor<P, Handle = Id>>(
        &mut self,
        open: &mut Open<'_, P, T>,
    ) -> Result<()> {
        if let Some((estimate, id)) =
            open.frontier.closest.filter(|&(estimate, _)| self.is_closest(estimate))
        {
            let path = replay_to(open.problem, open.tree, id, &open.frontier.bound, open.meter)?;
            replace(&mut self.closest, estimate, path, open.meter);
        }
        Ok(())
    }

    /// Whether a state with this estimate is closer to a goal than any that the search has kept.
    fn is_closest(&self, estimate: C) -> bool {
        self.best.is_none() && self.closest.as_ref().is_none_or(|(least, _)| estimate < *least)
    }

    pub(crate) fn solution<P: Heuristic<State = S, Cost = C>>(
        &self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<Option<SolutionOf<P>>> {
        let (Some((_, states)), bound) = (&self.best, &CostBound::new(self.max_cost)) else {
            return Ok(None);
        };
        certified(problem, replay_states(problem, states, bound, meter)?, bound).map(Some)
    }

    /// The path to the least estimate of any round.
    pub(crate) fn closest<P: Heuristic<State = S, Cost = C>, T: TreeFor<P, Handle = Id>>(
        &self,
        problem: &P,
        frontier: &Frontier<S, C, Id>,
        tree: &T,
    ) -> Result<Option<SolutionOf<P>>> {
        if frontier.closest.is_some_and(|(estimate, _)| self.is_closest(estimate)) {
            return astar::closest(problem, frontier, tree);
        }
        let Some((_, states)) = self.best.as_ref().or(self.closest.as_ref()) else {
            return Ok(None);
        };
        replay_states(problem, states, &CostBound::new(None), &mut Meter::default()).map(Some)
    }
}

/// Keeps the states of `path`, and lets go of its moves and of the path that was kept before.
fn replace<S, M, C>(
    kept: &mut Option<(C, Vec<S>)>,
    value: C,
    path: Solution<S, M, C>,
    meter: &mut Meter,
) {
    let old = kept.replace((value, path.states));
    meter.release(bytes_of(&path.moves) + old.map_or(0, |(_, states)| bytes_of(&states)));
}
