//! Iterative-deepening A*, on an explicit stack.

use std::hash::Hash;
use std::hint::select_unpredictable;

use crate::engine::batch::{is_legal, push_if};
use crate::engine::bound::Ceiling;
use crate::engine::front::play_to_goal;
use crate::engine::limits::{Control, Usage};
use crate::model::cost::{Cost, lesser};
use crate::model::error::{Fault, Result, SearchError};
use crate::model::problem::Heuristic;
use crate::model::solution::SolutionOf;
use crate::store::memory::Table;
use crate::store::{Hashed, Id, IdTable};

pub(crate) fn idastar<P: Heuristic>(
    stack: &mut Stack<P::State, P::Cost>,
    problem: &P,
    control: &mut Control<P::Cost>,
) -> Result<Option<SolutionOf<P>>> {
    stack.gather_starts(problem.starts())?;
    let Stack { starts, path, branches, .. } = stack;
    let mut round = Round::new(Ceiling::new(control.max_cost));
    let mut fault = Fault::default();
    loop {
        for start in starts.iter().cloned() {
            round.offer(branches, problem, start, Ok(P::Cost::ZERO), 0, &mut fault);
            fault.check()?;
        }
        while let Some(Branch { state, cost, depth }) = branches.pop() {
            if !path.enter(state, depth)? {
                continue;
            }
            let state = &path.steps[depth].state;
            if problem.is_goal(state) {
                let is_step = |step: usize, state: &P::State| path.steps[step].state == *state;
                return play_to_goal(problem, depth + 1, &round.ceiling, is_step).map(Some);
            }
            control.allow_states(control.statistics.expanded as usize + 1)?;
            control.expand(1, || Usage {
                stored: depth + 1,
                bytes: path.bytes() + branches.bytes(),
            })?;

            // Most cycles undo the last move. Catching those here saves their estimates.
            let previous = &path.steps[depth.saturating_sub(1)].state;
            let mut generated = 0;
            problem.successors(
                state,
                #[inline(always)]
                |_, next, step| {
                    generated += 1;
                    if is_legal(step, &mut fault) && next != *previous {
                        let cost = round.ceiling.add(cost, step);
                        round.offer(branches, problem, next, cost, depth + 1, &mut fault);
                    }
                },
            );
            control.statistics.generated += generated;
            fault.check()?;
        }
        if !round.raise_bound() {
            return round.ceiling.no_goal(!round.dropped);
        }
    }
}

/// One depth-first search: its bound, and what that has cut off so far.
struct Round<C> {
    bound: C,
    /// The least cost plus estimate that was above the bound, if `cut`.
    next_bound: C,
    cut: bool,
    ceiling: Ceiling<C>,
    dropped: bool,
}

impl<C: Cost> Round<C> {
    fn new(ceiling: Ceiling<C>) -> Self {
        Self { bound: C::ZERO, next_bound: C::MAX, cut: false, ceiling, dropped: false }
    }

    /// Keeps `state` as a branch if it is within the bound. `cost` is as [`Ceiling::add`] gave it.
    #[inline(always)]
    fn offer<P: Heuristic<Cost = C>>(
        &mut self,
        branches: &mut Vec<Branch<P::State, C>>,
        problem: &P,
        state: P::State,
        cost: std::result::Result<C, C>,
        depth: usize,
        fault: &mut Fault,
    ) {
        let estimate = problem.estimate(&state);
        if !estimate.is_valid() {
            return fault.set(SearchError::invalid_estimate(estimate));
        }
        let (Ok(so_far) | Err(so_far)) = cost;
        if self.ceiling.is_dead_end(so_far, estimate) {
            return;
        }
        match cost.and_then(|cost| Ok((cost, self.ceiling.add(cost, estimate)?))) {
            Ok((cost, total)) => {
                let within = total.is_within(self.bound);
                self.next_bound =
                    lesser(self.next_bound, select_unpredictable(within, C::MAX, total));
                self.cut |= !within;
                push_if(branches, within, Branch { state, cost, depth }, fault);
            }
            Err(floor) => {
                self.ceiling.drop_path(floor);
                self.dropped = true;
            }
        }
    }

    /// Moves on to the next round, unless this one cut nothing off.
    fn raise_bound(&mut self) -> bool {
        self.bound = std::mem::replace(&mut self.next_bound, C::MAX);
        std::mem::take(&mut self.cut)
    }
}

pub(crate) struct Stack<S, C> {
    /// Each start once, and the table that finds the repeats.
    starts: Vec<S>,
    start_table: Hashed,
    path: Path<S>,
    /// The moves off the path that are still to be tried, deepest last.
    branches: Vec<Branch<S, C>>,
}

struct Branch<S, C> {
    state: S,
    cost: C,
    depth: usize,
}

impl<S: Eq + Hash, C> Stack<S, C> {
    pub(crate) fn new() -> Self {
        Self {
            starts: Vec::new(),
            start_table: Hashed::default(),
            path: Path { steps: Vec::new(), latest: Vec::new() },
            branches: Vec::new(),
        }
    }

    fn gather_starts(&mut self, starts: impl IntoIterator<Item = S>) -> Result<()> {
        self.start_table.rebuild(&self.starts)?;
        for start in starts {
            self.start_table.make_room(&self.starts)?;
            let hash = Hashed::hash(&start);
            if let Err(vacancy) =
                self.start_table.find(hash, |id| self.starts[id as usize] == start)
            {
                self.start_table.insert(vacancy, hash, self.starts.len() as Id);
                self.starts.try_push(start)?;
            }
        }
        Ok(())
    }

    pub(crate) fn clear(&mut self) {
        self.starts.clear();
        self.path.steps.clear();
        self.path.latest.clear();
        self.branches.clear();
    }

    pub(crate) fn usage(&self) -> Usage {
        let bytes = self.starts.bytes()
            + self.start_table.bytes()
            + self.path.bytes()
            + self.branches.bytes();
        Usage { stored: self.path.steps.len(), bytes }
    }
}

/// The current path, which is also a chained hash set of its states. Steps leave in the reverse of
/// the order they came in, so each is at the head of its chain when it does.
struct Path<S> {
    steps: Vec<Step<S>>,
    /// For each chain, the depth of its deepest step.
    latest: Vec<usize>,
}

struct Step<S> {
    state: S,
    chain: usize,
    /// The depth of the step before this one in its chain.
    earlier: usize,
}

/// The end of a chain.
const NO_STEP: usize = usize::MAX;

/// With this many chains for each step, nearly every new state finds its chain empty.
const CHAINS_PER_STEP: usize = 16;

impl<S: Eq + Hash> Path<S> {
    fn bytes(&self) -> usize {
        self.steps.bytes() + self.latest.bytes()
    }

    /// Cuts the path to `depth` steps and adds `state`, unless it is already on what remains.
    #[inline(always)]
    fn enter(&mut self, state: S, depth: usize) -> Result<bool> {
        while self.steps.len() > depth
            && let Some(step) = self.steps.pop()
        {
            self.latest[step.chain] = step.earlier;
        }
        if depth * CHAINS_PER_STEP >= self.latest.len() {
            self.grow()?;
        }
        let chain = Hashed::hash(&state) as usize & (self.latest.len() - 1);
        let earlier = self.latest[chain];
        let mut at = earlier;
        while let Some(step) = self.steps.get(at) {
            if step.state == state {
                return Ok(false);
            }
            at = step.earlier;
        }
        self.latest[chain] = depth;
        self.steps.push(Step { state, chain, earlier });
        Ok(true)
    }

    #[cold]
    #[inline(never)]
    fn grow(&mut self) -> Result<()> {
        let steps = (2 * self.steps.len()).next_power_of_two().max(16);
        self.steps.try_hold(steps)?;
        self.latest.clear();
        self.latest.try_hold(steps * CHAINS_PER_STEP)?;
        self.latest.resize(steps * CHAINS_PER_STEP, NO_STEP);
        for (depth, step) in self.steps.iter_mut().enumerate() {
            step.chain = Hashed::hash(&step.state) as usize & (self.latest.len() - 1);
            step.earlier = std::mem::replace(&mut self.latest[step.chain], depth);
        }
        Ok(())
    }
}
