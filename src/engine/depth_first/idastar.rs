//! Iterative-deepening A*, below the frontier of a small A* (Bu and Korf's A*+IDA*).
//!
//! A* goes first, and often ends the search by itself. Once it holds its share of states, rounds of
//! depth-first [dives](super::dive) search below its open states, under a rising
//! [bound](super::rounds). Those with the least estimate go first, so the last round ends early. A*'s
//! share grows with the work that the dives have done, which tames problems full of cycles.

use std::hash::Hash;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::task::Poll;

use super::dive::{BATCH_STATES, Diver, Ending, Round};
use super::rounds::Rounds;
use crate::engine::best_first::dijkstra::BestFirst;
use crate::engine::labels::Labels;
use crate::engine::replay::Replay;
use crate::engine::threads::Threads;
use crate::limits::{CALLED_OFF, Counted, Meter};
use crate::model::{Cost, Heuristic, Result, SearchProblem, SolutionOf, greater, lesser};
use crate::store::{Guided, Hashed, Id, Listed, Queue, Reusable, StateSet, Ticket, Tree};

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
    astar: BestFirst<S, C>,
    /// How many states A* may hold: now, and at most.
    share: usize,
    greatest_share: usize,
    /// Absent until A* has held its first share.
    dives: Option<Dives<S, C>>,
}

struct Dives<S, C> {
    /// A*'s open states, least estimate first. There are none while it runs.
    open: Vec<Ticket<C>>,
    /// How many of them the current round has taken, if one has begun.
    taken: Option<usize>,
    rounds: Rounds<C>,
    /// The first works on the calling thread, and gathers what the others find.
    divers: Vec<Diver<S, C>>,
    /// The expansions of the rounds before this one.
    expanded: u64,
    is_solved: bool,
}

/// [`Dives::run`], or the same on threads.
type RunRound<'a, P> = dyn Fn(
        &mut Dives<<P as SearchProblem>::State, <P as SearchProblem>::Cost>,
        &Round<'_, P>,
        &mut Meter,
    ) -> Result<Ending>
    + 'a;

impl<S, C> Reusable for Deepening<S, C> {
    fn clear(&mut self) {
        self.astar.clear();
        self.dives = None;
    }

    fn bytes(&self) -> usize {
        self.astar.bytes()
    }

    fn len(&self) -> usize {
        self.astar.len()
    }
}

impl<S, C: Cost> Default for Deepening<S, C> {
    fn default() -> Self {
        Self { astar: BestFirst::default(), share: 0, greatest_share: 0, dives: None }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Dives<S, C> {
    /// Searches the rest of a round on the calling thread, where it can pause.
    fn run<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        round: &Round<'_, P>,
        meter: &mut Meter,
    ) -> Result<Ending> {
        let (diver, taken) = (&mut self.divers[0], self.taken.get_or_insert(0));
        loop {
            let ending = diver.dive(round, meter)?;
            let roots = self.open[*taken..].chunks(BATCH_STATES).next();
            let (Ending::Exhausted, Some(roots)) = (ending, roots) else { return Ok(ending) };
            *taken += roots.len();
            diver.begin(round, roots, meter)?;
        }
    }

    /// Searches a round on several threads.
    fn run_on<P: Heuristic<State = S, Cost = C> + Sync>(
        &mut self,
        threads: Threads,
        round: &Round<'_, P>,
        meter: &mut Meter,
    ) -> Result<Ending>
    where
        S: Send + Sync,
        C: Send + Sync,
    {
        let (open, bound, early_ending) =
            (&self.open, self.divers[0].losses.bound, OnceLock::new());
        let per_job = (open.len() / 256).clamp(1, BATCH_STATES);
        let dive = |diver: &mut Diver<S, C>, job: usize, meter: &mut Meter| {
            diver.begin(round, &open[job * per_job..open.len().min((job + 1) * per_job)], meter)?;
            let ending = diver.dive(round, meter)?;
            (ending == Ending::Exhausted).ok_or_else(|| {
                _ = early_ending.set(ending);
                CALLED_OFF
            })
        };
        threads.share(
            open.len().div_ceil(per_job),
            &mut self.divers,
            || Diver::new(bound),
            meter,
            dive,
        )?;
        Ok(early_ending.into_inner().unwrap_or(Ending::Exhausted))
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Deepening<S, C> {
    pub(crate) fn begin<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        max_cost: Option<C>,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.count(Counted::Expansions);
        // Half of `max_bytes` is left for the dives.
        let per_state = 2 * size_of::<S>() + 4 * size_of::<C>() + OVERHEAD_PER_STATE;
        self.greatest_share =
            GREATEST_SHARE.min(meter.limits.max_bytes.unwrap_or(usize::MAX) / 2 / per_state);
        self.share = FIRST_SHARE;
        self.astar.begin(Guided(problem, Hashed), max_cost, meter)
    }

    pub(crate) fn search<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        self.search_by(problem, labels, meter, &Dives::run)
    }

    pub(crate) fn search_on<P: Heuristic<State = S, Cost = C> + Sync>(
        &mut self,
        threads: Threads,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>>
    where
        S: Send + Sync,
        C: Send + Sync,
    {
        self.search_by(problem, labels, meter, &|dives, round, meter| {
            dives.run_on(threads, round, meter)
        })
    }

    fn search_by<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
        run: &RunRound<'_, P>,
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
            if dives.taken.is_none() {
                dives.divers.iter_mut().for_each(Diver::begin_round);
            }
            let ending = run(dives, &round, meter)?;
            if ending == Ending::Paused {
                return Ok(Poll::Pending);
            }
            dives.divers.iter_mut().try_for_each(|diver| diver.surface(&round, meter))?;
            if let [first, others @ ..] = &mut dives.divers[..] {
                others.iter_mut().try_for_each(|other| first.absorb(other, meter))?;
            }
            if self.end_round(ending, problem, meter)?.is_break() {
                return Ok(Poll::Ready(()));
            }
        }
    }

    /// Runs A* until it holds its share, unless it ends or pauses first.
    #[inline(never)]
    fn run_astar<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<ControlFlow<Poll<()>>> {
        let Self { share, greatest_share, .. } = *self;
        let dived = self.dives.as_ref().map_or(0, |dives| dives.expanded);
        let (view, mut is_full) = (Guided(problem, Hashed), false);
        let outcome = self.astar.search_by(view, meter, |astar, open, meter| {
            let held = astar.len() + astar.frontier.pruned.len();
            // If few states are open, many paths lead to each, and dives would mostly repeat them.
            let closed = meter.expanded.saturating_sub(dived) as usize;
            is_full = held >= greatest_share || held >= share && closed < held - held / 4;
            Ok(!is_full && astar.expand(view, open, labels, meter)?)
        })?;
        Ok(if is_full { ControlFlow::Continue(()) } else { ControlFlow::Break(outcome) })
    }

    fn list_open_states<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<()> {
        self.astar.commit(Guided(problem, Hashed), meter)?;
        let BestFirst { frontier, tree, paused, .. } = &mut self.astar;
        let mut open = frontier.purge(tree, meter)?;
        paused.iter().try_for_each(|&ticket| meter.memory.push(&mut open, ticket))?;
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
            meter.memory.reserve(&mut dives.divers, 1)?;
            dives.divers.push(Diver::new(frontier.bound));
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
        ending: Ending,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<ControlFlow<()>> {
        let Self { dives: Some(dives), astar: BestFirst { frontier, tree, .. }, .. } = self else {
            return Ok(ControlFlow::Break(()));
        };
        let (diver, limit) = (&mut dives.divers[0], frontier.bound.limit());
        let size = meter.expanded.saturating_sub(dives.expanded);
        dives.expanded += diver.expanded;
        dives.taken = None;
        frontier.bound.absorb(&diver.losses.bound);

        let best = diver.best_cost();
        // The least total that was cut off, if a path through it could still be the answer.
        let next = diver.cutoffs.least.filter(|&total| {
            total.is_within(limit) && best.is_none_or(|best| !best.is_within(total))
        });
        match (ending, next) {
            (Ending::OverBudget, _) => dives.rounds.retreat(limit),
            (Ending::Exhausted, Some(total)) => {
                dives.rounds.finish(size, total, &mut diver.cutoffs, limit)
            }
            _ => {
                frontier.pruned.review(
                    Guided(problem, Hashed),
                    tree,
                    &mut frontier.bound,
                    meter,
                )?;
                dives.is_solved = best.is_some();
                if !dives.is_solved {
                    frontier.bound.certify_no_goal()?;
                }
                return Ok(ControlFlow::Break(()));
            }
        }
        let earned = (dives.expanded / DIVES_PER_STATE).min(self.greatest_share as u64) as usize;
        let is_runaway = ending == Ending::OverBudget && dives.rounds.budget().is_none();
        if self.share < self.greatest_share && (is_runaway || earned >= 2 * self.share) {
            self.share = earned.max(2 * self.share);
            // With no open states listed, A* goes on next.
            meter.memory.free(&mut dives.open);
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The optimal solution, if the search has ended in one.
    pub(crate) fn solution<P: Heuristic<State = S, Cost = C>>(
        &self,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Option<SolutionOf<P>>> {
        let Some(dives) = self.dives.as_ref().filter(|dives| dives.is_solved) else {
            return self.astar.solution(Guided(problem, Hashed), labels, meter);
        };
        let (diver, bound) = (&dives.divers[0], &self.astar.frontier.bound);
        let Some(best) = &diver.best else { return Ok(None) };
        let states = diver.states_of(best, &self.astar.tree, meter)?;
        Replay::of_states(problem, &without_cycles(&states, meter)?, meter)?
            .solution(problem, bound)
            .map(Some)
    }

    pub(crate) fn closest<P: Heuristic<State = S, Cost = C>>(
        &self,
        problem: &P,
    ) -> Result<Option<SolutionOf<P>>> {
        let meter = &mut Meter::unlimited();
        let BestFirst { frontier, tree, goal, .. } = &self.astar;
        let dives = self.dives.as_ref().filter(|_| goal.is_none());
        let Some(diver) = dives.and_then(|dives| dives.divers.first()) else {
            return self.astar.closest(Guided(problem, Hashed));
        };
        let is_beaten = |(estimate, id)| diver.is_closest([estimate, tree.cost(id)]);
        let trail = match &diver.best {
            Some(best) if dives.is_some_and(|dives| dives.is_solved) => Some(best),
            _ => diver.closest.as_ref().filter(|_| !frontier.closest.is_some_and(is_beaten)),
        };
        let Some(trail) = trail else { return self.astar.closest(Guided(problem, Hashed)) };
        let states = without_cycles(&diver.states_of(trail, tree, meter)?, meter)?;
        Ok(Some(Replay::of_states(problem, &states, meter)?.path))
    }

    pub(crate) fn lower_bound(&self) -> C {
        let dived = self.dives.as_ref().map_or(C::ZERO, |dives| dives.rounds.lower_bound);
        let least = self.astar.frontier.lower_bound(greater(self.astar.frontier.level, dived));
        lesser(least, self.astar.frontier.bound.proven_up_to())
    }
}

/// Puts the least estimate first. The queue sorts in linear time, and heeds the clock.
fn sort_by_estimate<S: Clone + Eq + Hash, C: Cost>(
    open: &mut Vec<Ticket<C>>,
    tree: &Listed<S, C>,
    meter: &mut Meter,
) -> Result<()> {
    let (mut queue, mut sorted) = (Queue::new(), Vec::new());
    for (at, ticket) in open.iter().enumerate().rev() {
        meter.tick()?;
        let estimate = ticket.priority.left_after(tree.cost(ticket.id()));
        queue.push(Ticket::new(estimate, false, (Id::new(at), ())), false, &mut meter.memory)?;
    }
    meter.memory.reserve(&mut sorted, open.len())?;
    while let Some(place) = queue.pop(C::MAX, meter)? {
        meter.tick()?;
        sorted.push(open[place.id().index()]);
    }
    meter.memory.release(queue.bytes());
    meter.memory.free(open);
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
            None => meter.memory.push(&mut last_visit, at)?,
        }
    }
    let mut at = 0;
    while let Some(id) = states.get(at).and_then(|state| seen.id_of(&state)) {
        meter.memory.push(&mut path, states[at].clone())?;
        at = last_visit[id.index()] + 1;
    }
    meter.memory.release(seen.bytes());
    meter.memory.free(&mut last_visit);
    Ok(path)
}
