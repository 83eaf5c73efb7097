//! Searching forwards from the starts, or backwards from the goals.

use super::labels::Labels;
use crate::model::problem::{Reversible, SearchProblem};

/// Which way a search follows the moves.
pub(crate) trait Orientation<P: SearchProblem> {
    fn roots(problem: &P) -> impl IntoIterator<Item = P::State>;

    /// Lists the moves, and returns how many there were.
    fn neighbours(
        problem: &P,
        state: &P::State,
        labels: &mut Labels<P::Move>,
        emit: impl FnMut(P::State, P::Cost),
    ) -> u64;
}

/// From the starts.
pub(crate) struct Forward;

impl<P: SearchProblem> Orientation<P> for Forward {
    #[inline]
    fn roots(problem: &P) -> impl IntoIterator<Item = P::State> {
        problem.starts()
    }

    #[inline(always)]
    fn neighbours(
        problem: &P,
        state: &P::State,
        labels: &mut Labels<P::Move>,
        mut emit: impl FnMut(P::State, P::Cost),
    ) -> u64 {
        let (mut count, mut spare) = (0, None);
        problem.successors(
            state,
            #[inline(always)]
            |label, next, cost| {
                count += 1;
                if Labels::<P::Move>::ARE_FREE {
                    spare = Some(label);
                }
                emit(next, cost);
            },
        );
        labels.save(spare);
        count
    }
}

/// From the goals.
pub(crate) struct Backward;

impl<P: Reversible> Orientation<P> for Backward {
    #[inline]
    fn roots(problem: &P) -> impl IntoIterator<Item = P::State> {
        problem.goals()
    }

    #[inline(always)]
    fn neighbours(
        problem: &P,
        state: &P::State,
        _: &mut Labels<P::Move>,
        mut emit: impl FnMut(P::State, P::Cost),
    ) -> u64 {
        let mut count = 0;
        problem.predecessors(
            state,
            #[inline(always)]
            |previous, cost| {
                count += 1;
                emit(previous, cost);
            },
        );
        count
    }
}
