//! A problem as one search sees it: from which end, with or without its estimates, and on which store.
//!
//! A view is one pointer, and is passed by value. That lets the compiler keep the problem's fields in
//! registers while the search writes to its tables.

use super::kinds::Keys;
use crate::model::{Cost, Heuristic, Reversible, SearchProblem};

/// The part of a view that a tree needs.
pub(crate) trait Keyed<S>: Copy {
    type Problem: SearchProblem<State = S>;
    type Store: Keys<Self::Problem>;

    const IS_INDEXED: bool = <Self::Store as Keys<Self::Problem>>::IS_INDEXED;

    fn problem(&self) -> &Self::Problem;

    /// The hash or index under which `state` is filed.
    #[inline(always)]
    fn key(self, state: &S) -> u64 {
        Self::Store::key(self.problem(), state)
    }

    fn state_count(self) -> usize {
        Self::Store::state_count(self.problem())
    }
}

/// The defaults are those of [`Forward`].
pub(crate) trait View<S, C: Cost>:
    Keyed<S, Problem: SearchProblem<Move = Self::Move, Cost = C>>
{
    type Move;

    /// Whether there are estimates. If so, a closed state may be reached more cheaply.
    const IS_INFORMED: bool = false;

    fn roots(&self) -> impl IntoIterator<Item = S>;

    /// Lists the moves, with their labels if they have any.
    #[inline(always)]
    fn neighbours(self, state: &S, mut emit: impl FnMut(Option<Self::Move>, S, C)) {
        self.problem().successors(
            state,
            #[inline(always)]
            |label, next, cost| emit(Some(label), next, cost),
        );
    }

    #[inline(always)]
    fn is_goal(self, state: &S) -> bool {
        self.problem().is_goal(state)
    }

    #[inline(always)]
    fn estimate(self, _: &S) -> C {
        C::ZERO
    }
}

macro_rules! views {
    ($($(#[$doc:meta])* $view:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $view<R, T>(pub(crate) R, pub(crate) T);

        impl<P: SearchProblem, T: Keys<P>> Keyed<P::State> for $view<&P, T> {
            type Problem = P;
            type Store = T;

            #[inline(always)]
            fn problem(&self) -> &P {
                self.0
            }
        }
    )*};
}

views! {
    /// From the starts of the problem that `R` refers to, on the store `T`.
    Forward
    /// From its goals.
    Backward
    /// From its starts, with its estimates.
    Guided
}

impl<P: SearchProblem, T: Keys<P>> View<P::State, P::Cost> for Forward<&P, T> {
    type Move = P::Move;

    fn roots(&self) -> impl IntoIterator<Item = P::State> {
        self.0.starts()
    }
}

impl<P: Reversible, T: Keys<P>> View<P::State, P::Cost> for Backward<&P, T> {
    type Move = P::Move;

    fn roots(&self) -> impl IntoIterator<Item = P::State> {
        self.0.goals()
    }

    #[inline(always)]
    fn neighbours(
        self,
        state: &P::State,
        mut emit: impl FnMut(Option<P::Move>, P::State, P::Cost),
    ) {
        self.0.predecessors(
            state,
            #[inline(always)]
            |previous, cost| emit(None, previous, cost),
        );
    }
}

impl<P: Heuristic, T: Keys<P>> View<P::State, P::Cost> for Guided<&P, T> {
    type Move = P::Move;

    const IS_INFORMED: bool = true;

    fn roots(&self) -> impl IntoIterator<Item = P::State> {
        self.0.starts()
    }

    #[inline(always)]
    fn estimate(self, state: &P::State) -> P::Cost {
        self.0.estimate(state)
    }
}
