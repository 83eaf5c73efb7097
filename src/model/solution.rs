//! A path from a start to a goal.

use crate::model::problem::SearchProblem;

/// A playable path: `moves()[i]` leads from `states()[i]` to `states()[i + 1]`.
///
/// The states are the ones that the problem itself emitted, from a real start, so the moves play on
/// the real board even when the search took mirrored states for equal.
///
/// With the `serde` feature, it is saved as its `states`, its `moves` and its `cost`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Unchecked<State, Move, Cost>"))]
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

/// A solution as it was read.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Solution")]
struct Unchecked<S, M, C> {
    states: Vec<S>,
    moves: Vec<M>,
    cost: C,
}

#[cfg(feature = "serde")]
impl<S, M, C> TryFrom<Unchecked<S, M, C>> for Solution<S, M, C> {
    type Error = String;

    fn try_from(Unchecked { states, moves, cost }: Unchecked<S, M, C>) -> Result<Self, String> {
        if states.len().checked_sub(1) == Some(moves.len()) {
            return Ok(Self { states, moves, cost });
        }
        let (states, moves) = (states.len(), moves.len());
        Err(format!(
            "a solution has one state more than moves, not {states} states and {moves} moves"
        ))
    }
}
