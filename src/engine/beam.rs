//! Anytime beam search: rounds of breadth-first search that keep only the best of each layer.
//!
//! Each round is twice as wide as the last. States are ranked by their total, as in A*, and those
//! that cannot beat the best solution so far are dropped. So a round gives a lower bound, the least
//! total that it had no room for, and the search ends once that reaches the best solution.
//!
//! Layers suit some problems badly: where moves differ in cost they reach a state again and again, and
//! without a useful estimate they wander. After such a round, plain A* gets one with as much work.

use std::hash::Hash;
use std::task::Poll;

use super::best_first::dijkstra::BestFirst;
use super::labels::Labels;
use super::replay::Replay;
use crate::limits::{CostBound, Meter, bytes_of};
use crate::model::{Cost, Result, Solution, greater, keep_least, lesser};
use crate::store::{Id, Reusable, Tree, View};

/// A beam can wander for ever. Once it has cut a state, its best path may go this many moves without
/// coming closer to a goal, and as many as it took to come that close.
const PATIENCE: usize = 64;

/// The first round of A* may make this many expansions.
const LEAST_BUDGET: u64 = 16;

pub(crate) struct BeamSearch<S, C> {
    astar: BestFirst<S, C>,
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

impl<S, C: Cost> Default for BeamSearch<S, C> {
    fn default() -> Self {
        Self {
            astar: BestFirst::default(),
            max_cost: None,
            width: 1,
            budget: LEAST_BUDGET,
            layer: Vec::new(),
            round: Round::new(false),
            lower_bound: C::ZERO,
            best: None,
            closest: None,
        }
    }
}

impl<S, C> Reusable for BeamSearch<S, C> {
    fn clear(&mut self) {
        self.astar.clear();
        self.layer.clear();
        self.round = Round::new(false);
        self.best = None;
        self.closest = None;
    }

    fn bytes(&self) -> usize {
        self.astar.bytes() + bytes_of(&self.layer)
    }

    fn len(&self) -> usize {
        self.astar.len()
    }
}

impl<S: Clone + Eq + Hash, C: Cost> BeamSearch<S, C> {
    pub(crate) fn begin(
        &mut self,
        view: impl View<S, C>,
        max_cost: Option<C>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.max_cost = max_cost;
        self.width = 1;
        self.budget = LEAST_BUDGET;
        self.lower_bound = C::ZERO;
        self.astar.begin(view, max_cost, meter)?;
        self.round.is_astar =
            self.astar.frontier.closest.is_some_and(|(least, _)| least == C::ZERO);
        Ok(())
    }

    pub(crate) fn search(&mut self, view: impl View<S, C>, meter: &mut Meter) -> Result<Poll<()>> {
        loop {
            while let Some(&id) = self.layer.last() {
                if !self.astar.expand(view, id.into(), &mut Labels::new(), meter)? {
                    return Ok(Poll::Pending);
                }
                self.layer.pop();
                self.round.expanded += 1;
            }
            self.choose_layer(view, meter)?;
            if self.best_cost().is_some_and(|cost| cost.is_within(self.lower_bound)) {
                return self.keep_paths(view, meter).map(Poll::Ready);
            } else if !self.layer.is_empty() {
                continue;
            } else if self.round.least_cut.is_none() {
                self.astar.review_pruned(view, meter)?;
                let bound = &self.astar.frontier.bound;
                self.best_cost().map_or(bound.certify_no_goal(), |cost| bound.certify(cost))?;
                return self.keep_paths(view, meter).map(Poll::Ready);
            }
            self.keep_paths(view, meter)?;
            self.next_round(view, meter)?;
        }
    }

    fn next_round(&mut self, view: impl View<S, C>, meter: &mut Meter) -> Result<()> {
        let Round { is_astar, is_blind, expanded, .. } = self.round;
        self.round = Round::new(!is_astar && (is_blind || self.astar.frontier.has_reopened));
        if self.round.is_astar {
            self.budget = expanded.max(2 * self.budget);
        }
        if !is_astar {
            self.width = self.width.saturating_mul(2);
        }
        meter.record_stored(self.len());
        self.astar.clear();
        self.astar.begin(view, self.max_cost, meter)
    }

    fn best_cost(&self) -> Option<C> {
        self.round.goal.map(|(cost, _)| cost).or(self.best.as_ref().map(|(cost, _)| *cost))
    }

    /// Takes the best of the open states. A beam cuts the rest.
    fn choose_layer(&mut self, view: impl View<S, C>, meter: &mut Meter) -> Result<()> {
        self.astar.commit(view, meter)?;
        let mut least_kept = C::MAX;
        while let Some(ticket) = self.astar.pop(view, meter)? {
            meter.tick()?;
            let id = ticket.id();
            if self.best_cost().is_some_and(|cost| cost.is_within(ticket.priority)) {
                break;
            } else if view.is_goal(&self.astar.tree[id]) {
                self.round.goal = Some((self.astar.tree.cost(id), id));
            } else if self.layer.len() < self.width
                && !(self.layer.is_empty() && self.gives_up(id, view, meter)?)
            {
                least_kept = lesser(least_kept, ticket.priority);
                meter.memory.push(&mut self.layer, id)?;
                if self.round.is_astar {
                    break;
                }
            } else {
                keep_least(&mut self.round.least_cut, ticket.priority);
                break;
            }
        }
        if !self.round.is_astar {
            self.astar.frontier.queue.clear();
        }
        let least =
            [self.round.least_cut, self.best_cost()].into_iter().flatten().fold(least_kept, lesser);
        self.lower_bound = greater(self.lower_bound, self.astar.frontier.lower_bound(least));
        Ok(())
    }

    /// Whether the round has had its chance, now that `leader` is its best open state.
    fn gives_up(&mut self, leader: Id, view: impl View<S, C>, meter: &mut Meter) -> Result<bool> {
        let round = &mut self.round;
        let allowed =
            self.budget + if round.is_astar { 0 } else { 2 * self.astar.tree.len() as u64 };
        round.patience = round.patience.saturating_sub(1);
        if round.expanded >= allowed || round.patience > 0 || round.least_cut.is_none() {
            return Ok(round.expanded >= allowed);
        }
        // Only the leader's own path counts. Another may have come close by a move that is too dear.
        let (mut moves, mut moves_since, mut least) = (0, 0, C::MAX);
        for (back, id) in self.astar.tree.lineage(leader).enumerate() {
            meter.tick()?;
            let estimate = view.estimate(&self.astar.tree[id]);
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
    fn keep_paths(&mut self, view: impl View<S, C>, meter: &mut Meter) -> Result<()> {
        if let Some(Replay { path, .. }) = self.newest_best(view, meter)? {
            replace(&mut self.best, path.cost, path, meter);
        }
        self.round.goal = None;
        if let Some((distance, id)) = self.newest_closest() {
            let path = Replay::to(id, view, &self.astar.tree, meter)?.path;
            replace(&mut self.closest, distance, path, meter);
        }
        Ok(())
    }

    /// The path to this round's goal, unless rerouting has made it overflow.
    fn newest_best<V: View<S, C>>(
        &self,
        view: V,
        meter: &mut Meter,
    ) -> Result<Option<Replay<S, V::Move, C>>> {
        let Some((_, goal)) = self.round.goal else { return Ok(None) };
        let replay = Replay::to(goal, view, &self.astar.tree, meter)?;
        Ok(replay.overflow.is_none().then_some(replay))
    }

    /// This round's closest state, with its estimate and cost, if the search has kept nothing better.
    fn newest_closest(&self) -> Option<([C; 2], Id)> {
        let (estimate, id) = self.astar.frontier.closest.filter(|_| self.best.is_none())?;
        let distance = [estimate, self.astar.tree.cost(id)];
        self.closest.as_ref().is_none_or(|(least, _)| distance < *least).then_some((distance, id))
    }

    pub(crate) fn solution<V: View<S, C>>(
        &self,
        view: V,
        meter: &mut Meter,
    ) -> Result<Option<Solution<S, V::Move, C>>> {
        let replay = match (self.newest_best(view, meter)?, &self.best) {
            (Some(replay), _) => replay,
            (None, Some((_, states))) => Replay::of_states(view.problem(), states, meter)?,
            (None, None) => return Ok(None),
        };
        replay.solution(view.problem(), &CostBound::new(self.max_cost)).map(Some)
    }

    /// The best solution, or else the path to the least estimate of any round.
    pub(crate) fn closest<V: View<S, C>>(
        &self,
        view: V,
    ) -> Result<Option<Solution<S, V::Move, C>>> {
        let meter = &mut Meter::unlimited();
        let replay = match (self.solution(view, meter)?, self.newest_closest(), &self.closest) {
            (None, Some((_, id)), _) => Replay::to(id, view, &self.astar.tree, meter)?,
            (None, _, Some((_, states))) => Replay::of_states(view.problem(), states, meter)?,
            (best, ..) => return Ok(best),
        };
        Ok(Some(replay.path))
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
    meter.memory.release(bytes_of(&path.moves) + old.map_or(0, |(_, states)| bytes_of(&states)));
}
