//! Finds broken promises in a problem, for its author's tests.

use std::collections::HashMap;
use std::fmt::Debug;

use crate::model::cost::{Cost, is_tie};
use crate::model::problem::{Enumerable, Heuristic, Indexed, Reversible, SearchProblem};
use crate::store::hash::hash;
use crate::{Adapt, Searcher, problem};

/// Checks a problem's promises on a sample of its states: those nearest to the starts.
///
/// Engines trust these promises, and a broken one can cost them the optimum. A sample proves
/// nothing about the rest of the space. To sample along a whole solution, check
/// `problem.with_starts(solution.into_states())`.
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, Checker, Promise, unit_problem};
///
/// // A jump covers 3, so the distance left overestimates the moves left.
/// let jumps = unit_problem(0_i32, |&n| [n + 1, n + 3], |&n| n == 9)
///     .with_heuristic(|&n| n.abs_diff(9));
/// let checker = Checker::new(&jumps, 1000)?;
/// let violation = checker.heuristic().err().expect("the estimate is too high");
/// assert_eq!(violation.promise, Promise::Admissible);
/// assert_eq!(violation.to_string(), "state 0 is estimated at 9, but a goal is only 3 away");
/// # Ok::<(), puzzle_search::Violation<i32>>(())
/// ```
pub struct Checker<'a, P: SearchProblem> {
    problem: &'a P,
    /// Distinct states, in the order they were found.
    states: Vec<P::State>,
    /// Later arrivals that equal one of `states`, each with the place of that one.
    twins: Vec<(usize, P::State)>,
    /// For each of `states`, the moves into it from the others.
    incoming: Vec<Vec<(usize, P::Cost)>>,
    /// Whether the sample left a reachable state out.
    is_partial: bool,
}

impl<P: SearchProblem> Debug for Checker<'_, P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Checker").field("sampled", &self.states.len()).finish_non_exhaustive()
    }
}

/// The promise that a [`Violation`] breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Promise {
    /// No move or estimate is negative or NaN.
    ValidCosts,
    /// Equal states have equal hashes.
    HashMatchesEq,
    /// Equal states agree on being goals, and on their successors and costs.
    EqualStatesAgree,
    /// No estimate exceeds the cost of reaching a goal.
    Admissible,
    /// The sample reaches a goal, without which it shows nothing about the estimates.
    GoalInSample,
    /// Indices are below the count, and shared exactly by equal states.
    UniqueIndex,
    /// `state_at` undoes `index_of`.
    IndexRoundTrip,
    /// `goals` yields exactly what `is_goal` accepts.
    GoalsListed,
    /// `predecessors` mirrors `successors`.
    MovesMirrored,
    /// The sample's costs to its goals can be worked out, so that the estimates can be checked.
    CostsInRange,
    /// `estimate_within` gives the estimate, unless both are past the budget.
    WithinBudget,
}

/// A state at which a problem breaks a promise.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("state {state:?} {evidence}")]
pub struct Violation<State> {
    /// Which promise is broken.
    pub promise: Promise,
    /// Where.
    pub state: State,
    evidence: String,
}

type Checked<P, T = ()> = Result<T, Violation<<P as SearchProblem>::State>>;
type Neighbours<P> = Vec<(<P as SearchProblem>::State, <P as SearchProblem>::Cost)>;

/// Returns a violation of `promise` at `state` unless the condition holds.
macro_rules! require {
    ($holds:expr, $promise:ident, $state:expr, $($evidence:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            let evidence = format!($($evidence)*);
            return Err(Violation { promise: Promise::$promise, state: $state.clone(), evidence });
        }
    };
}

impl<'a, P: SearchProblem<State: Debug>> Checker<'a, P> {
    /// Samples up to `size` states, and checks the promises of [`SearchProblem`] on them.
    ///
    /// `Hash` is under suspicion, so each state is compared with all the others. A `size` of some
    /// thousands takes milliseconds.
    ///
    /// # Errors
    ///
    /// The first violation: an invalid cost, `Hash` at odds with `Eq`, or equal states that
    /// disagree.
    pub fn new(problem: &'a P, size: usize) -> Result<Self, Violation<P::State>> {
        let mut checker = Self {
            problem,
            states: Vec::new(),
            twins: Vec::new(),
            incoming: Vec::new(),
            is_partial: false,
        };
        let mut places = HashMap::new();
        for start in problem.starts().into_iter().take(size) {
            checker.place(start, &mut places, size)?;
        }
        let mut from = 0;
        while let Some(state) = checker.states.get(from).cloned() {
            for (next, cost) in checker.successors(&state) {
                require!(cost.is_valid(), ValidCosts, state, "has a move that costs {cost:?}");
                if let Some(to) = checker.place(next, &mut places, size)? {
                    checker.incoming[to].push((from, cost));
                }
            }
            from += 1;
        }
        checker
            .twins
            .iter()
            .try_for_each(|(place, twin)| checker.agree(&checker.states[*place], twin))?;
        Ok(checker)
    }

    /// Where `state` is in the sample, which it joins if it is new and there is room.
    fn place(
        &mut self,
        state: P::State,
        places: &mut HashMap<P::State, usize>,
        size: usize,
    ) -> Checked<P, Option<usize>> {
        let known =
            places.get(&state).copied().or_else(|| self.states.iter().position(|s| *s == state));
        if let Some(place) = known {
            let first = &self.states[place];
            let alike = hash(first) == hash(&state);
            require!(alike, HashMatchesEq, state, "equals {first:?} but has another hash");
            self.twins.push((place, state));
            return Ok(known);
        }
        if self.states.len() >= size {
            self.is_partial = true;
            return Ok(None);
        }
        places.insert(state.clone(), self.states.len());
        self.states.push(state);
        self.incoming.push(Vec::new());
        Ok(Some(self.states.len() - 1))
    }

    fn agree(&self, first: &P::State, twin: &P::State) -> Checked<P> {
        let alike = self.problem.is_goal(first) == self.problem.is_goal(twin);
        require!(alike, EqualStatesAgree, twin, "equals {first:?}, but only one of them is a goal");
        let (ours, theirs) = (self.successors(twin), self.successors(first));
        let alike = ours.iter().all(|(next, cost)| has_move(&theirs, next, *cost))
            && theirs.iter().all(|(next, cost)| has_move(&ours, next, *cost));
        require!(
            alike,
            EqualStatesAgree,
            twin,
            "equals {first:?} but has other successors or costs"
        );
        Ok(())
    }

    fn successors(&self, state: &P::State) -> Neighbours<P> {
        let mut found = Vec::new();
        self.problem.successors(state, |_, next, cost| found.push((next, cost)));
        without_walls(found)
    }

    /// Every state met, twins too, with the place in the sample that it equals.
    fn all(&self) -> impl Iterator<Item = (usize, &P::State)> {
        self.states.iter().enumerate().chain(self.twins.iter().map(|(place, twin)| (*place, twin)))
    }

    /// Checks the estimates against the cheapest paths to a goal within the sample, and
    /// [`estimate_within`](Heuristic::estimate_within) against them.
    ///
    /// # Errors
    ///
    /// An estimate that is negative, NaN, or too high by more than rounding. A check that could not
    /// run fails too: the sample is too small to reach a goal, or its costs overflow.
    pub fn heuristic(&self) -> Result<&Self, Violation<P::State>>
    where
        P: Heuristic,
    {
        let Some(start) = self.states.first() else { return Ok(self) };
        let goals =
            (0..self.states.len()).filter(|&place| self.problem.is_goal(&self.states[place]));
        let backwards = problem(0, |&to: &usize| self.incoming[to].iter().copied(), |_| false);
        let mut searcher = Searcher::new().max_cost(P::Cost::MAX);
        let remaining = searcher.explore(&backwards.with_starts(goals)).map_err(|error| {
            let evidence = format!("starts a sample whose estimates cannot be checked: {error}");
            Violation { promise: Promise::CostsInRange, state: start.clone(), evidence }
        })?;
        for (place, state) in self.all() {
            self.check_estimates(state, remaining.cost_to(&place))?;
        }
        let size = self.states.len();
        require!(
            !self.is_partial || !remaining.is_empty(),
            GoalInSample,
            start,
            "reaches no goal within {size} states; sample more, or start nearer a goal"
        );
        Ok(self)
    }

    /// Checks a state's estimate, and those within some budgets around it. A goal is `remaining` away.
    fn check_estimates(&self, state: &P::State, remaining: Option<P::Cost>) -> Checked<P>
    where
        P: Heuristic,
    {
        let admissible = |estimate: P::Cost| {
            require!(estimate.is_valid(), ValidCosts, state, "is estimated at {estimate:?}");
            let Some(cost) = remaining else { return Ok(estimate) };
            require!(
                estimate.is_within(cost) && !estimate.is_infinite(),
                Admissible,
                state,
                "is estimated at {estimate:?}, but a goal is only {cost:?} away"
            );
            Ok(estimate)
        };
        let full = admissible(self.problem.estimate(state))?;
        // The budgets that IDA* would give: zero, and what the states around this one need.
        let around = self
            .successors(state)
            .into_iter()
            .flat_map(|(next, cost)| [self.problem.estimate(&next), full.left_after(cost), cost]);
        let budgets = around.chain([P::Cost::ZERO, full, P::Cost::MAX]).chain(remaining);
        for budget in budgets.filter(|budget| budget.is_valid()) {
            let short = admissible(self.problem.estimate_within(state, budget))?;
            require!(
                is_tie(short, full) || short > budget && full > budget,
                WithinBudget,
                state,
                "is estimated at {full:?}, but at {short:?} within a budget of {budget:?}"
            );
        }
        Ok(())
    }

    /// Checks the indices.
    ///
    /// # Errors
    ///
    /// An index past the count, two states with one index, or equal states with two.
    pub fn indexed(&self) -> Result<&Self, Violation<P::State>>
    where
        P: Indexed,
    {
        let (count, mut owners) = (self.problem.state_count(), HashMap::new());
        for (place, state) in self.all() {
            let (index, first) = (self.problem.index_of(state), &self.states[place]);
            require!(
                index < count,
                UniqueIndex,
                state,
                "has index {index}, but state_count is {count}"
            );
            let alike = index == self.problem.index_of(first);
            require!(alike, UniqueIndex, state, "equals {first:?} but has another index");
            let owner = *owners.entry(index).or_insert(first);
            require!(owner == state, UniqueIndex, state, "shares index {index} with {owner:?}");
        }
        Ok(self)
    }

    /// Checks the indices, and that each leads back to its state.
    ///
    /// # Errors
    ///
    /// Those of [`indexed`](Self::indexed), and a `state_at` that gives another state.
    pub fn enumerable(&self) -> Result<&Self, Violation<P::State>>
    where
        P: Enumerable,
    {
        self.indexed()?;
        for state in &self.states {
            let index = self.problem.index_of(state);
            let back = self.problem.state_at(index);
            require!(
                back == *state,
                IndexRoundTrip,
                state,
                "has index {index}, for which state_at gives {back:?}"
            );
        }
        Ok(self)
    }

    /// Checks the goals and the predecessors, of the sample and of as many goals.
    ///
    /// # Errors
    ///
    /// A goal that only one of `goals` and `is_goal` knows, or a move that only one direction has.
    pub fn reversible(&self) -> Result<&Self, Violation<P::State>>
    where
        P: Reversible,
    {
        let predecessors = |state: &P::State| {
            let mut found: Neighbours<P> = Vec::new();
            self.problem.predecessors(state, |previous, cost| found.push((previous, cost)));
            without_walls(found)
        };
        let goals: Vec<_> = self.problem.goals().into_iter().take(self.states.len()).collect();
        for state in self.states.iter().chain(&goals) {
            let (accepted, listed) = (self.problem.is_goal(state), goals.contains(state));
            require!(
                accepted || !listed,
                GoalsListed,
                state,
                "is among goals, but is_goal rejects it"
            );
            let listed = || self.problem.goals().into_iter().any(|goal| goal == *state);
            require!(
                !accepted || listed(),
                GoalsListed,
                state,
                "passes is_goal, but is not among goals"
            );
            for (next, cost) in self.successors(state) {
                let mirrored = has_move(&predecessors(&next), state, cost);
                require!(
                    mirrored,
                    MovesMirrored,
                    state,
                    "moves to {next:?} at {cost:?}, but is not its predecessor at that cost"
                );
            }
            for (previous, cost) in predecessors(state) {
                let mirrored = has_move(&self.successors(&previous), state, cost);
                require!(
                    mirrored,
                    MovesMirrored,
                    state,
                    "has the predecessor {previous:?} at {cost:?}, which has no such move"
                );
            }
        }
        Ok(self)
    }
}

/// Leaves out the moves of infinite cost, as the engines do.
fn without_walls<S, C: Cost>(mut moves: Vec<(S, C)>) -> Vec<(S, C)> {
    moves.retain(|(_, cost)| !cost.is_valid() || !cost.is_infinite());
    moves
}

/// Whether one of `moves` leads to `state` at `cost`, up to rounding.
fn has_move<S: Eq, C: Cost>(moves: &[(S, C)], state: &S, cost: C) -> bool {
    moves.iter().any(|(other, price)| other == state && is_tie(*price, cost))
}
