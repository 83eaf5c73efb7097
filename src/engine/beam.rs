//! Anytime beam search: rounds of breadth-first search that keep only the best of each layer.
//!
//! Each round is twice as wide as the last. States are ranked by their total, as in A*, and those
//! that cannot beat the best solution so far are dropped. So a round gives a lower bound, the least
//! total that it had no room for, and the search ends once that reaches the best solution.
//!
//! Layers suit some problems badly: where moves differ in cost they reach a state again and again, and
//! without a useful estimate they wander. After such a round, plain A* gets one with as much work.

use std::task::Poll;

use super::best_first::astar::ByTotal;
use super::best_first::frontier::Frontier;
use super::best_first::open::BestFirst;
use super::bound::CostBound;
use super::labels::Labels;
use super::replay::{certified, replay_states, replay_to};
use crate::model::cost::{Cost, greater, keep_least, lesser};
use crate::model::error::{Result, SearchError};
use crate::model::problem::Heuristic;
use crate::model::solution::{Solution, SolutionOf};
use crate::store::id::Id;
use crate::store::memory::bytes_of;
use crate::store::meter::Meter;
use crate::store::tree::{Tree, TreeFor};

/// A beam can wander for ever. Once it has cut a state, its best path may go this many moves without
/// coming closer to a goal, and as many as it took to come that close.
const PATIENCE: usize = 64;

/// The first round of A* may make this many expansions.
const LEAST_BUDGET: u64 = 16;

type Open<'a, P, T> = BestFirst<'a, P, T, ByTotal>;

pub(crate) struct BeamSearch<S, C> {
    max_cost: Option<C>,
    width: usize,
    /// The expansions that the latest round of A* was allowed.
    budget: u64,
    /// The states of the current layer that are still to be expanded, the best first. They are
    /// taken from the end, so the best states' successors are the newest, and win their ties.
    layer: Vec<Id>,
    round: Round<C>,
    pub(crate) lower_bound: C,
    /// The cheapest solution of the earlier rounds.
    best: Option<(C, Vec<S>)>,
    /// Their least estimate with its cost, and the path to it.
    closest: Option<([C; 2], Vec<S>)>,
}

struct Round<C> {
    is_astar: bool,
    expanded: u64,
    /// How many more layers it gets before its progress is checked.
    patience: usize,
    /// Whether it was given up without having come any closer to a goal.
    is_blind: bool,
    /// The least total that it has cut.
    least_cut: Option<C>,
    /// Its cheapest goal, if that beats those of the earlier rounds.
    goal: Option<(C, Id)>,
}

impl<C> Round<C> {
    fn new(is_astar: bool) -> Self {
        Self {
            is_astar,
            expanded: 0,
            patience: PATIENCE,
            is_blind: false,
            least_cut: None,
            goal: None,
        }
    }
}

impl<S: Clone + Eq + std::hash::Hash, C: Cost> BeamSearch<S, C> {
    pub(crate) fn new(max_cost: Option<C>) -> Self {
        Self {
            max_cost,
            width: 1,
            budget: LEAST_BUDGET,
            layer: Vec::new(),
            round: Round::new(false),
            lower_bound: C::ZERO,
            best: None,
            closest: None,
        }
    }

    pub(crate) fn begin<P: Heuristic<State = S, Cost = C>, T: TreeFor<P, Handle = Id>>(
        &mut self,
        open: &mut Open<'_, P, T>,
    ) -> Result<()> {
        open.begin(0)?;
        self.round.is_astar = open.frontier.closest.is_some_and(|(least, _)| least == C::ZERO);
        Ok(())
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
                self.round.expanded += 1;
                open.expand(id, &mut Labels::new());
            }
            self.choose_layer(open)?;
            if self.best_cost().is_some_and(|cost| cost.is_within(self.lower_bound)) {
                return self.keep_paths(open).map(Poll::Ready);
            }
            if !self.layer.is_empty() {
                continue;
            }
            if self.round.least_cut.is_none() {
                open.review_pruned()?;
                let bound = &open.frontier.bound;
                self.best_cost().map_or(bound.certify_no_goal(), |cost| bound.certify(cost))?;
                return self.keep_paths(open).map(Poll::Ready);
            }
            self.keep_paths(open)?;
            self.next_round(open)?;
        }
    }

    fn next_round<P: Heuristic<State = S, Cost = C>, T: TreeFor<P, Handle = Id>>(
        &mut self,
        open: &mut Open<'_, P, T>,
    ) -> Result<()> {
        let Round { is_astar, is_blind, expanded, .. } = self.round;
        self.round = Round::new(!is_astar && (is_blind || open.frontier.has_reopened));
        if self.round.is_astar {
            self.budget = expanded.max(2 * self.budget);
        }
        if !is_astar {
            self.width = self.width.saturating_mul(2);
        }
        open.meter.record_stored(open.tree.len());
        open.frontier.reset(self.max_cost);
        open.begin(0)
    }

    fn best_cost(&self) -> Option<C> {
        self.round.goal.map(|(cost, _)| cost).or(self.best.as_ref().map(|(cost, _)| *cost))
    }

    /// Takes the best of the open states. A beam cuts the rest.
    fn choose_layer<P: Heuristic<State = S, Cost = C>, T: TreeFor<P, Handle = Id>>(
        &mut self,
        open: &mut Open<'_, P, T>,
    ) -> Result<()> {
        open.flush();
        open.meter.check_fault()?;
        let mut least_kept = C::MAX;
        while let Some(ticket) = open.pop_ticket()? {
            open.meter.tick()?;
            if self.best_cost().is_some_and(|cost| cost.is_within(ticket.priority)) {
                break;
            } else if open.is_goal(&ticket.handle) {
                self.round.goal = Some((open.tree.cost(ticket.handle), ticket.handle));
            } else if self.layer.len() < self.width
                && !(self.layer.is_empty() && self.gives_up(ticket.handle, open)?)
            {
                least_kept = lesser(least_kept, ticket.priority);
                open.meter.push(&mut self.layer, ticket.handle)?;
                if self.round.is_astar {
                    break;
                }
            } else {
                keep_least(&mut self.round.least_cut, ticket.priority);
                break;
            }
        }
        if !self.round.is_astar {
            open.frontier.queue.clear();
        }
        let least =
            [self.round.least_cut, self.best_cost()].into_iter().flatten().fold(least_kept, lesser);
        self.lower_bound = greater(self.lower_bound, open.frontier.lower_bound(least));
        Ok(())
    }

    /// Whether the round has had its chance, now that `leader` is its best open state.
    fn gives_up<P: Heuristic<State = S, Cost = C>, T: TreeFor<P, Handle = Id>>(
        &mut self,
        leader: Id,
        open: &mut Open<'_, P, T>,
    ) -> Result<bool> {
        let round = &mut self.round;
        let allowed = self.budget + if round.is_astar { 0 } else { 2 * open.tree.len() as u64 };
        round.patience = round.patience.saturating_sub(1);
        if round.expanded >= allowed || round.patience > 0 || round.least_cut.is_none() {
            return Ok(round.expanded >= allowed);
        }
        // Only the leader's own path counts. Another may have come close by a move that is too dear.
        let (mut moves, mut moves_since, mut least) = (0, 0, C::MAX);
        for (back, id) in open.tree.lineage(leader).enumerate() {
            open.meter.tick()?;
            let estimate = open.problem.estimate(open.tree.state(&id));
            if estimate <= least {
                least = estimate;
                moves_since = back;
            }
            moves = back;
        }
        round.patience = (PATIENCE + moves - moves_since).saturating_sub(moves_since);
        round.is_blind = moves_since == moves;
        Ok(round.patience == 0)
    }

    /// Saves the round's goal or closest state before its tree goes, unless an earlier round did as well.
    fn keep_paths<P: Heuristic<State = S, Cost = C>, T: TreeFor<P, Handle = Id>>(
        &mut self,
        open: &mut Open<'_, P, T>,
    ) -> Result<()> {
        let (problem, tree, bound) = (open.problem, &*open.tree, &CostBound::while_it_fits());
        if let Some(path) = self.newest_best(problem, tree, open.meter)? {
            replace(&mut self.best, path.cost, path, open.meter);
        }
        self.round.goal = None;
        if let Some((distance, id)) = self.newest_closest(open.frontier, tree) {
            let path = replay_to(problem, tree, id, bound, open.meter)?;
            replace(&mut self.closest, distance, path, open.meter);
        }
        Ok(())
    }

    /// The path to this round's goal, unless rerouting has made it overflow.
    fn newest_best<P: Heuristic<State = S, Cost = C>, T: TreeFor<P, Handle = Id>>(
        &self,
        problem: &P,
        tree: &T,
        meter: &mut Meter,
    ) -> Result<Option<SolutionOf<P>>> {
        let Some((_, goal)) = self.round.goal else { return Ok(None) };
        match replay_to(problem, tree, goal, &CostBound::new(None), meter) {
            Err(SearchError::CostOverflow { .. }) => Ok(None),
            path => path.map(Some),
        }
    }

    /// This round's closest state, with its estimate and cost, if the search has kept nothing better.
    fn newest_closest(
        &self,
        frontier: &Frontier<S, C, Id>,
        tree: &impl Tree<Cost = C>,
    ) -> Option<([C; 2], Id)> {
        let (estimate, id) = frontier.closest.filter(|_| self.best.is_none())?;
        let distance = [estimate, tree.cost(id)];
        self.closest.as_ref().is_none_or(|(least, _)| distance < *least).then_some((distance, id))
    }

    pub(crate) fn solution<P: Heuristic<State = S, Cost = C>, T: TreeFor<P, Handle = Id>>(
        &self,
        problem: &P,
        tree: &T,
        meter: &mut Meter,
    ) -> Result<Option<SolutionOf<P>>> {
        let bound = &CostBound::new(self.max_cost);
        let path = match (self.newest_best(problem, tree, meter)?, &self.best) {
            (Some(path), _) => path,
            (None, Some((_, states))) => replay_states(problem, states, bound, meter)?,
            (None, None) => return Ok(None),
        };
        certified(problem, path, bound).map(Some)
    }

    /// The best solution, or else the path to the least estimate of any round.
    pub(crate) fn closest<P: Heuristic<State = S, Cost = C>, T: TreeFor<P, Handle = Id>>(
        &self,
        problem: &P,
        frontier: &Frontier<S, C, Id>,
        tree: &T,
    ) -> Result<Option<SolutionOf<P>>> {
        let (bound, meter) = (&CostBound::while_it_fits(), &mut Meter::default());
        match (
            self.solution(problem, tree, meter)?,
            self.newest_closest(frontier, tree),
            &self.closest,
        ) {
            (None, Some((_, id)), _) => replay_to(problem, tree, id, bound, meter).map(Some),
            (None, _, Some((_, states))) => replay_states(problem, states, bound, meter).map(Some),
            (best, ..) => Ok(best),
        }
    }
}

/// Keeps the states of `path`, and lets go of its moves and of the path that was kept before.
fn replace<S, M, C, V>(
    kept: &mut Option<(V, Vec<S>)>,
    value: V,
    path: Solution<S, M, C>,
    meter: &mut Meter,
) {
    let old = kept.replace((value, path.states));
    meter.release(bytes_of(&path.moves) + old.map_or(0, |(_, states)| bytes_of(&states)));
}
