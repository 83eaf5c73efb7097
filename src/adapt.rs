//! Problems that differ from an existing one in a single respect.

use std::fmt;

use crate::problem::{Enumerable, Heuristic, Indexed, Reversible, SearchProblem};

/// Gives any problem other starts, another goal or a heuristic.
///
/// The result keeps each optional trait that is still true of it. The methods take the problem by
/// value; call them on a reference, as in `(&puzzle).with_goal(..)`, to keep the original.
///
/// # Example
///
/// ```
/// use puzzle_search::toy::{Board, Puzzle};
/// use puzzle_search::{Adapt, Cell, bfs};
///
/// let puzzle = Puzzle::new(Board::from_bits(0x8000), Board::from_bits(0x0001));
/// let other = (&puzzle)
///     .with_starts([Board::from_bits(0x1000), Board::from_bits(0x0800)])
///     .with_goal(|board| board.has_toy(Cell::new(3, 0)));
/// assert_eq!(bfs(&other)?.map(|solution| solution.cost()), Some(2));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub trait Adapt: SearchProblem + Sized {
    /// The same problem from other starts.
    fn with_starts(
        self,
        starts: impl IntoIterator<Item = Self::State>,
    ) -> WithStarts<Self, Self::State> {
        WithStarts { inner: self, starts: starts.into_iter().collect() }
    }

    /// The same problem with another goal. It is neither [`Heuristic`] nor [`Reversible`], since
    /// those spoke of the old goal.
    fn with_goal<F: Fn(&Self::State) -> bool>(self, is_goal: F) -> WithGoal<Self, F> {
        WithGoal { inner: self, is_goal }
    }

    /// The same problem with `estimate` as its [`Heuristic`], under that trait's contract.
    fn with_heuristic<F: Fn(&Self::State) -> Self::Cost>(
        self,
        estimate: F,
    ) -> WithHeuristic<Self, F> {
        WithHeuristic { inner: self, estimate }
    }
}

impl<P: SearchProblem> Adapt for P {}

/// The problem made by [`Adapt::with_starts`].
#[derive(Clone, Debug)]
#[must_use]
pub struct WithStarts<P, State> {
    inner: P,
    starts: Vec<State>,
}

/// The problem made by [`Adapt::with_goal`].
#[derive(Clone, Copy)]
#[must_use]
pub struct WithGoal<P, F> {
    inner: P,
    is_goal: F,
}

/// The problem made by [`Adapt::with_heuristic`].
#[derive(Clone, Copy)]
#[must_use]
pub struct WithHeuristic<P, F> {
    inner: P,
    estimate: F,
}

/// Hands the named methods of `SearchProblem`, or whole traits, on to `self.inner`.
macro_rules! forward {
    (starts) => {
        fn starts(&self) -> impl IntoIterator<Item = P::State> {
            self.inner.starts()
        }
    };
    (is_goal) => {
        #[inline]
        fn is_goal(&self, state: &P::State) -> bool {
            self.inner.is_goal(state)
        }
    };
    (successors) => {
        type State = P::State;
        type Move = P::Move;
        type Cost = P::Cost;

        #[inline]
        fn successors(&self, state: &P::State, emit: impl FnMut(P::Move, P::State, P::Cost)) {
            self.inner.successors(state, emit);
        }
    };
    (Reversible for $adapter:ty $(where $($function:tt)*)?) => {
        impl<P: Reversible, $($($function)*)?> Reversible for $adapter {
            fn goals(&self) -> impl IntoIterator<Item = P::State> {
                self.inner.goals()
            }

            #[inline]
            fn predecessors(&self, state: &P::State, emit: impl FnMut(P::State, P::Cost)) {
                self.inner.predecessors(state, emit);
            }
        }
    };
    (Indexed and Enumerable for $adapter:ty $(where $($function:tt)*)?) => {
        impl<P: Indexed, $($($function)*)?> Indexed for $adapter {
            fn state_count(&self) -> usize {
                self.inner.state_count()
            }

            #[inline]
            fn index_of(&self, state: &P::State) -> usize {
                self.inner.index_of(state)
            }
        }

        impl<P: Enumerable, $($($function)*)?> Enumerable for $adapter {
            #[inline]
            fn state_at(&self, index: usize) -> P::State {
                self.inner.state_at(index)
            }
        }
    };
    (Debug for $adapter:ident) => {
        impl<P: fmt::Debug, F> fmt::Debug for $adapter<P, F> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($adapter)).field(&self.inner).finish_non_exhaustive()
            }
        }
    };
}

impl<P: SearchProblem> SearchProblem for WithStarts<P, P::State> {
    forward!(successors);
    forward!(is_goal);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.starts.iter().cloned()
    }
}

impl<P: Heuristic> Heuristic for WithStarts<P, P::State> {
    #[inline]
    fn estimate(&self, state: &P::State) -> P::Cost {
        self.inner.estimate(state)
    }
}

forward!(Reversible for WithStarts<P, P::State>);
forward!(Indexed and Enumerable for WithStarts<P, P::State>);

impl<P: SearchProblem, F: Fn(&P::State) -> bool> SearchProblem for WithGoal<P, F> {
    forward!(successors);
    forward!(starts);

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        (self.is_goal)(state)
    }
}

forward!(Indexed and Enumerable for WithGoal<P, F> where F: Fn(&P::State) -> bool);
forward!(Debug for WithGoal);

impl<P: SearchProblem, F: Fn(&P::State) -> P::Cost> SearchProblem for WithHeuristic<P, F> {
    forward!(successors);
    forward!(starts);
    forward!(is_goal);
}

impl<P: SearchProblem, F: Fn(&P::State) -> P::Cost> Heuristic for WithHeuristic<P, F> {
    #[inline]
    fn estimate(&self, state: &P::State) -> P::Cost {
        (self.estimate)(state)
    }
}

forward!(Reversible for WithHeuristic<P, F> where F: Fn(&P::State) -> P::Cost);
forward!(Indexed and Enumerable for WithHeuristic<P, F> where F: Fn(&P::State) -> P::Cost);
forward!(Debug for WithHeuristic);
