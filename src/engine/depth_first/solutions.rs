//! Every solution, cheapest first, by rounds of depth-first search under a rising bound.
//!
//! A path's *key* is the greatest cost plus estimate along it, where a rise by mere rounding counts for
//! nothing. For a solution that is its cost. Keys depend on the path alone and are compared exactly, so each
//! solution belongs to just one round.
//!
//! Solutions below a round's lower bound have been listed, and those at it are listed as they are found.
//! Where the [bound](super::rounds) is a guess above that, the others wait for the end of the round.

use std::cmp::Ordering;
use std::hash::Hash;

use super::path::Path;
use super::rounds::{Cutoffs, Rounds};
use super::sieve::{Branch, Choice, Sieve, widen};
use crate::engine::fault::Fault;
use crate::engine::replay::Replay;
use crate::limits::{CostBound, Counted, Meter, bytes_of, is_move};
use crate::model::{Cost, Heuristic, Result, SolutionOf, keep_least};
use crate::store::StateSet;
use crate::store::tree::set_aside;

/// A round that finds more solutions than this keeps the cheaper half.
const MOST_WAITING: usize = 1024;

struct Found<S, C> {
    key: C,
    steps: Vec<(S, Choice<C>)>,
}

pub(crate) struct Enumeration<S, C> {
    starts: StateSet<S>,
    path: Path<S, Choice<C>>,
    branches: Vec<Branch<S, C>>,
    rounds: Rounds<C>,
    cutoffs: Cutoffs<C>,
    bound: CostBound<C>,
    /// During a round, in no order. After it, cheapest last.
    waiting: Vec<Found<S, C>>,
    /// `None` between rounds.
    round: Option<Round<C>>,
    is_over: bool,
}

#[derive(Clone, Copy)]
struct Round<C> {
    /// How many branches it has entered. Goals count too, as one expansion may have any number.
    size: u64,
    /// The least key that it has entered above its lower bound.
    least_above: Option<C>,
    /// It has given up the keys from here on, because it grew too large or found too much.
    ceiling: Option<C>,
}

impl<S, C: Cost> Enumeration<S, C> {
    pub(crate) fn new(max_cost: Option<C>) -> Self {
        Self {
            starts: StateSet::new(),
            path: Path::new(),
            branches: Vec::new(),
            rounds: Rounds::new(),
            cutoffs: Cutoffs::new(),
            bound: CostBound::new(max_cost),
            waiting: Vec::new(),
            round: None,
            is_over: false,
        }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Enumeration<S, C> {
    pub(crate) fn begin<P: Heuristic<State = S>>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.count(Counted::Expansions);
        problem.starts().into_iter().try_for_each(|start| {
            meter.tick()?;
            (self.starts.insert(start, meter)?.index() < meter.room())
                .ok_or_else(|| meter.no_room())
        })
    }

    pub(crate) fn next<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<Option<SolutionOf<P>>> {
        loop {
            let found = if let Some(mut round) = self.round {
                let found = self.search(problem, &mut round, meter)?;
                self.round = Some(round);
                if found.is_none() {
                    self.end_round(round, meter);
                }
                found
            } else if let Some(found) = self.waiting.pop() {
                Some(found)
            } else if self.is_over || self.bound.certify(self.rounds.lower_bound).is_err() {
                return self.bound.certify_all_states().map(|()| None);
            } else {
                self.begin_round(problem, meter)?;
                None
            };
            if let Some(found) = found {
                return self.replay(found, problem, meter).map(Some);
            }
        }
    }

    fn begin_round<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<()> {
        self.cutoffs.clear();
        self.path.truncate(0);
        self.round = Some(Round { size: 0, least_above: None, ceiling: None });
        let Self { starts, path, branches, rounds, cutoffs, bound, .. } = self;
        let (cost, key) = (C::ZERO, C::ZERO);
        let mut sieve = Sieve { problem, path, cutoffs, bound, key, limit: rounds.bound };
        for state in starts.as_slice().iter().rev().cloned() {
            meter.tick()?;
            let (choice, first) = (Choice { nth: 0, cost }, branches.len());
            meter.memory.push(branches, Branch { state, choice, depth: 0, cost, key })?;
            sieve.sift(branches, first, meter)?;
        }
        Ok(())
    }

    /// Goes on with the round, until it finds a solution whose turn it is.
    fn search<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        round: &mut Round<C>,
        meter: &mut Meter,
    ) -> Result<Option<Found<S, C>>> {
        let budget = self.rounds.budget().unwrap_or(u64::MAX);
        while let Some(Branch { state, choice, depth, cost, key }) = self.branches.pop() {
            let is_early = key > self.rounds.lower_bound;
            if is_early {
                keep_least(&mut round.least_above, key);
                if round.size > budget {
                    round.ceiling = round.least_above;
                }
                if round.ceiling.is_some_and(|ceiling| key >= ceiling) {
                    continue;
                }
            }
            round.size += 1;
            self.path.truncate(depth as usize);
            let is_goal = problem.is_goal(&state);
            if !self.path.enter(state, choice, meter)? || is_goal && key < self.rounds.lower_bound {
                meter.tick()?;
            } else if !is_goal {
                meter.may_expand(self.path.len() + self.branches.len())?;
                self.expand(problem, [cost, key], meter)?;
            } else if is_early {
                let found = self.copy_path(key, meter)?;
                self.keep_waiting(found, round, meter)?;
            } else {
                return self.copy_path(key, meter).map(Some);
            }
        }
        Ok(None)
    }

    /// Adds the branches of the last state of the path, which has this cost and key.
    #[inline(always)]
    fn expand<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        [so_far, key]: [C; 2],
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { path, branches, rounds, cutoffs, bound, .. } = self;
        let mut states = path.iter().rev().map(|(state, _)| state);
        let Some(state) = states.next() else { return Ok(()) };
        let (previous, depth) = (states.next().unwrap_or(state), path.len() as u32);
        let mut sieve = Sieve { problem, path, cutoffs, bound, key, limit: rounds.bound };
        let (first, mut nth, mut fault) = (branches.len(), 0_u32, Fault::default());
        problem.successors(
            state,
            #[inline(always)]
            |_, state, step| {
                let choice = Choice { nth, cost: step };
                nth = nth.wrapping_add(1);
                // Most cycles undo the last move. Catching those here saves their estimates.
                if !fault.catch(is_move(step)) || state == *previous {
                    return;
                }
                match so_far.try_add(step) {
                    Ok(cost) if branches.len() != branches.capacity() => {
                        branches.push(Branch { state, choice, depth, cost, key });
                    }
                    Ok(cost) => {
                        let branch = Branch { state: set_aside(state), choice, depth, cost, key };
                        fault.attempt(|| widen(branches, branch, meter));
                    }
                    Err(floor) => fault.catch(sieve.lose(&set_aside(state), [floor; 2])),
                }
            },
        );
        meter.generated += u64::from(nth);
        meter.record_stored(path.len() + branches.len());
        fault.check()?;
        sieve.sift(branches, first, meter)
    }

    fn copy_path(&self, key: C, meter: &mut Meter) -> Result<Found<S, C>> {
        let mut steps = Vec::new();
        meter.memory.reserve(&mut steps, self.path.len())?;
        for (state, &choice) in self.path.iter() {
            meter.tick()?;
            steps.push((state.clone(), choice));
        }
        Ok(Found { key, steps })
    }

    fn keep_waiting(
        &mut self,
        found: Found<S, C>,
        round: &mut Round<C>,
        meter: &mut Meter,
    ) -> Result<()> {
        let has_room = meter.memory.can_spare(bytes_of(&found.steps));
        meter.memory.push(&mut self.waiting, found)?;
        if self.waiting.len() >= MOST_WAITING || !has_room {
            self.sort_waiting();
            let median = self.waiting[self.waiting.len() / 2].key;
            keep_least(&mut round.ceiling, median);
            self.drop_waiting(median, meter);
        }
        Ok(())
    }

    fn sort_waiting(&mut self) {
        self.waiting.sort_unstable_by(|a, b| b.key.partial_cmp(&a.key).unwrap_or(Ordering::Equal));
    }

    /// Drops the solutions from `ceiling` up. A later round finds them again.
    fn drop_waiting(&mut self, ceiling: C, meter: &mut Meter) {
        for mut found in self.waiting.extract_if(.., |found| found.key >= ceiling) {
            meter.memory.free(&mut found.steps);
        }
    }

    fn end_round(&mut self, round: Round<C>, meter: &mut Meter) {
        self.round = None;
        let limit = self.bound.limit();
        match (round.ceiling, self.cutoffs.least) {
            (Some(ceiling), _) => {
                self.drop_waiting(ceiling, meter);
                self.rounds.raise(ceiling);
                self.rounds.retreat(limit);
            }
            (None, Some(least)) => self.rounds.finish(round.size, least, &mut self.cutoffs, limit),
            (None, None) => self.is_over = true,
        }
        self.sort_waiting();
    }

    fn replay<P: Heuristic<State = S, Cost = C>>(
        &self,
        Found { mut steps, .. }: Found<S, C>,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<SolutionOf<P>> {
        // Should the moves come in another order this time, any that fits will do.
        let fits = |step: usize| {
            let (state, choice) = &steps[step];
            let (mut nth, mut is_found) = (0, false);
            move |next: &S, cost: C| {
                let fits = cost == choice.cost
                    && next == state
                    && (nth == u64::from(choice.nth) || !is_found);
                nth += 1;
                is_found |= fits;
                fits
            }
        };
        let replay = Replay::choosing(problem, steps[0].0.clone(), steps.len(), meter, fits)?;
        meter.memory.free(&mut steps);
        meter.memory.release(bytes_of(&replay.path.states) + bytes_of(&replay.path.moves));
        replay.solution(problem, &self.bound)
    }
}
