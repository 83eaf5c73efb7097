//! A path from a start to a goal, and how it is rebuilt.

use crate::model::cost::Cost;
use crate::model::error::{Fault, Result, SearchError};
use crate::model::problem::SearchProblem;
use crate::store::memory::Table;

/// A playable path: `moves()[i]` leads from `states()[i]` to `states()[i + 1]`.
///
/// The states are the ones that the problem itself emitted, from a real start, so the moves play on
/// the real board even when the search took mirrored states for equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Solution<State, Move, Cost> {
    pub(crate) states: Vec<State>,
    pub(crate) moves: Vec<Move>,
    pub(crate) cost: Cost,
}

/// The [`Solution`] of the problem `P`.
pub type SolutionOf<P> =
    Solution<<P as SearchProblem>::State, <P as SearchProblem>::Move, <P as SearchProblem>::Cost>;

impl<S, M, C: Copy> Solution<S, M, C> {
    /// The sum of the moves' costs.
    #[must_use]
    pub fn cost(&self) -> C {
        self.cost
    }

    /// The moves in playing order; none when the start is a goal.
    #[must_use]
    pub fn moves(&self) -> &[M] {
        &self.moves
    }

    /// Every state on the way, the first and last included.
    #[must_use]
    pub fn states(&self) -> &[S] {
        &self.states
    }

    /// The moves, owned.
    #[must_use]
    pub fn into_moves(self) -> Vec<M> {
        self.moves
    }

    /// The states, owned.
    #[must_use]
    pub fn into_states(self) -> Vec<S> {
        self.states
    }

    /// The states, the moves and the cost, owned.
    #[must_use]
    pub fn into_parts(self) -> (Vec<S>, Vec<M>, C) {
        (self.states, self.moves, self.cost)
    }
}

/// Plays a path of `len` states forwards from a real start, taking the cheapest move at each step.
///
/// `belongs(step, state)` says whether `state` equals the path's state number `step`.
pub(crate) fn replay<P: SearchProblem>(
    problem: &P,
    len: usize,
    max_cost: Option<P::Cost>,
    belongs: impl Fn(usize, &P::State) -> bool,
) -> Result<SolutionOf<P>> {
    let broken = |moves_played| SearchError::BrokenPromise { moves_played };
    let (mut states, mut moves, mut total) = (Vec::new(), Vec::new(), P::Cost::ZERO);
    states.try_hold(len)?;
    moves.try_hold(len - 1)?;

    let start = problem.starts().into_iter().find(|start| belongs(0, start));
    states.push(start.ok_or_else(|| broken(0))?);
    let mut fault = Fault::default();
    for step in 1..len {
        let mut cheapest: Option<(P::Move, P::State, P::Cost)> = None;
        problem.successors(&states[step - 1], |label, next, cost| {
            if !cost.is_valid() {
                fault.set(SearchError::invalid_cost(cost));
            } else if !cost.is_infinite()
                && belongs(step, &next)
                && cheapest.as_ref().is_none_or(|best| cost < best.2)
            {
                cheapest = Some((label, next, cost));
            }
        });
        fault.check()?;
        let (label, next, cost) = cheapest.ok_or_else(|| broken(step - 1))?;
        total = total.try_add(cost).map_err(|floor| match max_cost {
            Some(limit) if floor >= limit => SearchError::cost_limit(limit),
            _ => SearchError::cost_overflow::<P::Cost>(),
        })?;
        moves.push(label);
        states.push(next);
    }
    Ok(Solution { states, moves, cost: total })
}
