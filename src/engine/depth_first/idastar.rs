//! Iterative-deepening A*, below the frontier of a small A* (Bu and Korf's A*+IDA*).
//!
//! A* goes first, and often ends the search by itself. Once it holds its share of states, rounds of
//! depth-first [dives](super::dive) search below its open states, under a rising
//! [bound](super::rounds). Those with the least estimate go first, so the last round ends early. A*'s
//! share grows with the work that the dives have done, which tames problems full of cycles.

use std::hash::Hash;
use std::ops::ControlFlow;
use std::task::Poll;

use super::dive::{Diver, Round, Stop};
use super::rounds::Rounds;
use super::runners::{RoundOfDives, RoundRunner};
use crate::engine::best_first::astar::{self, ByTotal};
use crate::engine::best_first::dijkstra;
use crate::engine::best_first::frontier::{Frontier, purge};
use crate::engine::best_first::open::BestFirst;
use crate::engine::bound::CostBound;
use crate::engine::expand::NumberedOf;
use crate::engine::labels::Labels;
use crate::engine::replay::{certified, replay_states};
use crate::engine::tables::Tables;
use crate::model::cost::{Cost, greater, lesser};
use crate::model::error::Result;
use crate::model::problem::Heuristic;
use crate::model::solution::SolutionOf;
use crate::store::Hashed;
use crate::store::Reusable;
use crate::store::id::Id;
use crate::store::meter::{Counted, Meter};
use crate::store::numbered::NumberedTree;
use crate::store::queue::{Queue, Ticket, Tie};
use crate::store::set::StateSet;
use crate::store::tree::Tree;

/// A* may always hold the first number of states, and never more than the second.
const FIRST_SHARE: usize = 1 << 11;
const GREATEST_SHARE: usize = 900_000;

/// In between, it may hold a state for this many expansions by the dives.
const DIVES_PER_STATE: u64 = 64;

/// A round that takes this many times all the work before it is lost in cycles, and gives way to A*.
const RUNAWAY_GROWTH: u64 = 32;

/// The most that the tables take for each state, besides twice the state and four times its cost.
const OVERHEAD_PER_STATE: usize = 64;

pub(crate) struct Deepening<S, C> {
    astar: Tables<Frontier<S, C, Id>, NumberedTree<S, C, Hashed>>,
    /// How many states A* may hold: now, and at most.
    share: usize,
    greatest_share: usize,
    /// Absent until A* has held its first share.
    dives: Option<Dives<S, C>>,
}

pub(crate) struct Dives<S, C> {
    /// A*'s open states, least estimate first. There are none while it runs.
    open: Vec<Ticket<C, Id>>,
    /// How many of them the current round has taken, if one has begun.
    taken: Option<usize>,
    rounds: Rounds<C>,
    /// The first works on the calling thread, and gathers what the others find.
    divers: Vec<Diver<S, C>>,
    /// The expansions of the rounds before this one.
    expanded: u64,
    is_solved: bool,
}

impl<S, C> Reusable for Deepening<S, C> {
    fn clear(&mut self) {
        self.astar.clear();
        self.dives = None;
    }

    fn bytes(&self) -> usize {
        self.astar.bytes()
    }

    fn states(&self) -> usize {
        self.astar.states()
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Deepening<S, C> {
    #[inline]
    pub(crate) fn new() -> Self {
        let astar = Tables { frontier: Frontier::new(), tree: NumberedTree::new() };
        Self { astar, share: 0, greatest_share: 0, dives: None }
    }

    #[inline]
    pub(crate) fn begin<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        max_cost: Option<C>,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.counted = Counted::Expansions;
        // Half of `max_bytes` is left for the dives.
        let per_state = 2 * size_of::<S>() + 4 * size_of::<C>() + OVERHEAD_PER_STATE;
        self.greatest_share =
            GREATEST_SHARE.min(meter.limits.max_bytes.unwrap_or(usize::MAX) / 2 / per_state);
        (self.share, self.dives) = (FIRST_SHARE, None);
        self.astar.frontier.reset(max_cost);
        BestFirst::<P, _, ByTotal>::new(
            problem,
            &mut self.astar.frontier,
            &mut self.astar.tree,
            meter,
        )
        .begin(0)
    }

    pub(crate) fn search<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        runner: &mut impl RoundRunner<P>,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        loop {
            let Some(dives) = self.dives.as_mut().filter(|dives| !dives.open.is_empty()) else {
                match self.run_astar(problem, labels, meter)? {
                    ControlFlow::Break(outcome) => return Ok(outcome),
                    ControlFlow::Continue(()) => self.list_open_states(problem, meter)?,
                }
                continue;
            };
            let can_grow = self.share < self.greatest_share;
            let runaway = RUNAWAY_GROWTH.saturating_mul(dives.expanded.max(self.share as u64));
            let budget = dives.rounds.budget().unwrap_or(if can_grow { runaway } else { u64::MAX });
            let Rounds { lower_bound, bound, .. } = dives.rounds;
            let round = Round { problem, tree: &self.astar.tree, lower_bound, bound, budget };
            let taken = dives.taken.get_or_insert_with(|| {
                dives.divers.iter_mut().for_each(Diver::begin_round);
                0
            });
            let work = RoundOfDives { round, open: &dives.open, taken, divers: &mut dives.divers };
            let stop = runner.run(work, meter)?;
            if stop == Stop::Paused {
                return Ok(Poll::Pending);
            }
            if self.end_round(stop, problem, meter)?.is_break() {
                return Ok(Poll::Ready(()));
            }
        }
    }

    /// Runs A* until it holds its share, unless it ends or pauses first.
    fn run_astar<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<ControlFlow<Poll<()>>> {
        let (share, greatest_share) = (self.share, self.greatest_share);
        let dived = self.dives.as_ref().map_or(0, |dives| dives.expanded);
        let is_full = |open: &BestFirst<'_, P, NumberedOf<P, Hashed>, ByTotal>| {
            let held = open.tree.len() + open.frontier.pruned.len();
            // If few states are open, many paths lead to each, and dives would mostly repeat them.
            let closed = open.meter.statistics.expanded.saturating_sub(dived) as usize;
            held >= greatest_share || held >= share && closed < held - held / 4
        };
        let outcome = dijkstra::search(problem, &mut self.astar, labels, meter, is_full)?;
        let Tables { frontier, tree } = &mut self.astar;
        let goes_on =
            outcome.is_pending() && is_full(&BestFirst::new(problem, frontier, tree, meter));
        Ok(if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(outcome) })
    }

    fn list_open_states<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<()> {
        let Tables { frontier, tree } = &mut self.astar;
        BestFirst::<P, _, ByTotal>::new(problem, frontier, tree, meter).flush();
        let mut open = purge(frontier, Some(Tie::Late), tree, meter)?;
        if let Some(id) = frontier.paused {
            meter.push(&mut open, Ticket { priority: frontier.level, handle: id })?;
        }
        sort_by_estimate(&mut open, tree, meter)?;
        self.share = self.share.max(tree.len() + frontier.pruned.len());

        let dives = self.dives.get_or_insert_with(|| Dives {
            open: Vec::new(),
            taken: None,
            rounds: Rounds::new(),
            divers: Vec::new(),
            expanded: 0,
            is_solved: false,
        });
        if dives.divers.is_empty() {
            meter.push(&mut dives.divers, Diver::new(frontier.bound))?;
        }
        if let Some((estimate, id)) = frontier.closest {
            dives.divers[0].offer_closest(id, [estimate, tree.cost(id)], meter);
        }
        dives.rounds.raise(frontier.level);
        dives.open = open;
        Ok(())
    }

    /// Draws the conclusions from a round, and breaks if the search is over.
    fn end_round<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        stop: Stop,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<ControlFlow<()>> {
        let Self { dives: Some(dives), astar: Tables { frontier, tree }, .. } = self else {
            return Ok(ControlFlow::Break(()));
        };
        let (diver, limit) = (&mut dives.divers[0], frontier.bound.limit());
        let size = meter.statistics.expanded.saturating_sub(dives.expanded);
        dives.expanded += diver.expanded;
        dives.taken = None;
        frontier.bound.absorb(&diver.losses.bound);

        let best = diver.best_cost();
        // The least total that was cut off, if a path through it could still be the answer.
        let next = diver.cutoffs.least.filter(|&total| {
            total.is_within(limit) && best.is_none_or(|best| !best.is_within(total))
        });
        match (stop, next) {
            (Stop::OverBudget, _) => dives.rounds.retreat(limit),
            (Stop::Exhausted, Some(total)) => {
                dives.rounds.finish(size, total, &mut diver.cutoffs, limit)
            }
            _ => {
                frontier.pruned.review(problem, tree, &mut frontier.bound, meter)?;
                dives.is_solved = best.is_some();
                if !dives.is_solved {
                    frontier.bound.certify_no_goal()?;
                }
                return Ok(ControlFlow::Break(()));
            }
        }
        let earned = (dives.expanded / DIVES_PER_STATE).min(self.greatest_share as u64) as usize;
        let is_runaway = stop == Stop::OverBudget && dives.rounds.budget().is_none();
        if self.share < self.greatest_share && (is_runaway || earned >= 2 * self.share) {
            self.share = earned.max(2 * self.share);
            // With no open states listed, A* goes on next.
            meter.free(&mut dives.open);
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The optimal solution, if the search has ended in one.
    #[inline]
    pub(crate) fn solution<P: Heuristic<State = S, Cost = C>>(
        &self,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Option<SolutionOf<P>>> {
        let Some(dives) = self.dives.as_ref().filter(|dives| dives.is_solved) else {
            return dijkstra::solution(
                problem,
                &self.astar.frontier,
                &self.astar.tree,
                labels,
                meter,
            );
        };
        let (diver, bound) = (&dives.divers[0], &self.astar.frontier.bound);
        let Some(best) = &diver.best else { return Ok(None) };
        let states = diver.states_of(best, &self.astar.tree, meter)?;
        let solution = replay_states(problem, &without_cycles(&states, meter)?, bound, meter)?;
        certified(problem, solution, bound).map(Some)
    }

    pub(crate) fn closest<P: Heuristic<State = S, Cost = C>>(
        &self,
        problem: &P,
    ) -> Result<Option<SolutionOf<P>>> {
        let meter = &mut Meter::default();
        let Tables { frontier, tree } = &self.astar;
        let dives = self.dives.as_ref().filter(|_| frontier.goal.is_none());
        let Some(diver) = dives.and_then(|dives| dives.divers.first()) else {
            return astar::closest(problem, frontier, tree);
        };
        let is_beaten = |(estimate, id)| diver.is_closest([estimate, tree.cost(id)]);
        let trail = match &diver.best {
            Some(best) if dives.is_some_and(|dives| dives.is_solved) => Some(best),
            _ => diver.closest.as_ref().filter(|_| !frontier.closest.is_some_and(is_beaten)),
        };
        let Some(trail) = trail else { return astar::closest(problem, frontier, tree) };
        let states = without_cycles(&diver.states_of(trail, tree, meter)?, meter)?;
        replay_states(problem, &states, &CostBound::while_it_fits(), meter).map(Some)
    }

    pub(crate) fn lower_bound(&self) -> C {
        let dived = self.dives.as_ref().map_or(C::ZERO, |dives| dives.rounds.lower_bound);
        let least = self.astar.frontier.lower_bound(greater(self.astar.frontier.level, dived));
        lesser(least, self.astar.frontier.bound.proven_up_to())
    }
}

/// Puts the least estimate first. The queue sorts in linear time, and heeds the clock.
fn sort_by_estimate<S: Clone + Eq + Hash, C: Cost>(
    open: &mut Vec<Ticket<C, Id>>,
    tree: &NumberedTree<S, C, Hashed>,
    meter: &mut Meter,
) -> Result<()> {
    let (mut queue, mut sorted) = (Queue::new(), Vec::new());
    for (at, ticket) in open.iter().enumerate().rev() {
        meter.tick()?;
        let estimate = ticket.priority.left_after(tree.cost(ticket.handle));
        queue.push(Ticket { priority: estimate, handle: Id::new(at) }, None, meter);
    }
    meter.reserve(&mut sorted, open.len())?;
    while let Some(Ticket { handle: place, .. }) = queue.pop(C::MAX, meter) {
        meter.tick()?;
        sorted.push(open[place.index()]);
    }
    meter.check_fault()?;
    meter.release(queue.bytes());
    meter.free(open);
    *open = sorted;
    Ok(())
}

/// Cuts the loops out of a path. Dives check for cycles only now and then, and a free one leaves a
/// path optimal.
fn without_cycles<S: Clone + Eq + Hash>(states: &[S], meter: &mut Meter) -> Result<Vec<S>> {
    let (mut seen, mut last_visit, mut path) = (StateSet::new(), Vec::new(), Vec::new());
    for (at, state) in states.iter().enumerate() {
        meter.tick()?;
        match last_visit.get_mut(seen.insert(state, meter)?.index()) {
            Some(last) => *last = at,
            None => meter.push(&mut last_visit, at)?,
        }
    }
    let mut at = 0;
    while let Some(id) = states.get(at).and_then(|state| seen.id_of(&state)) {
        meter.push(&mut path, states[at].clone())?;
        at = last_visit[id.index()] + 1;
    }
    meter.release(seen.bytes());
    meter.free(&mut last_visit);
    Ok(path)
}
