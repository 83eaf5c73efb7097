//! Problems that differ from an existing one in a single respect.

use std::fmt;

use crate::model::problem::{Enumerable, Heuristic, Indexed, Reversible, SearchProblem};

/// Gives any problem other starts, another goal, or one of the optional traits.
///
/// The result keeps each optional trait that is still true of it. The methods take the problem by
/// value; call them on a reference, as in `(&puzzle).with_goal(..)`, to keep the original.
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, bfs, unit_problem};
///
/// let jumps = unit_problem(0_i32, |&n| [n + 7, n - 3], |&n| n == 100);
/// let to_a_ten = (&jumps).with_starts([1, 6]).with_goal(|&n| n % 10 == 0);
/// assert_eq!(bfs(&to_a_ten)?.expect("two jumps will do").moves().len(), 2);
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

    /// The same problem made [`Indexed`] by `index_of`, under that trait's contract.
    fn with_index<F: Fn(&Self::State) -> usize>(
        self,
        state_count: usize,
        index_of: F,
    ) -> WithIndex<Self, F> {
        WithIndex { inner: self, state_count, index_of }
    }

    /// An [`Indexed`] problem made [`Enumerable`] by `state_at`, under that trait's contract.
    ///
    /// ```
    /// use puzzle_search::{Adapt, cost_table, unit_problem};
    ///
    /// let clock = unit_problem(0, |&hour| [(hour + 5) % 12], |_| false)
    ///     .with_index(12, |&hour| hour)
    ///     .with_state_at(|index| index);
    /// assert_eq!(cost_table(&clock)?.get(1), Some(5));
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    fn with_state_at<F: Fn(usize) -> Self::State>(self, state_at: F) -> WithStateAt<Self, F>
    where
        Self: Indexed,
    {
        WithStateAt { inner: self, state_at }
    }

    /// The same problem made [`Reversible`], under that trait's contract. `predecessors` lists
    /// `(previous_state, cost)` pairs.
    fn with_predecessors<F, I>(
        self,
        goals: impl IntoIterator<Item = Self::State>,
        predecessors: F,
    ) -> WithPredecessors<Self, Self::State, F>
    where
        F: Fn(&Self::State) -> I,
        I: IntoIterator<Item = (Self::State, Self::Cost)>,
    {
        WithPredecessors { inner: self, goals: goals.into_iter().collect(), predecessors }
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

/// The problem made by [`Adapt::with_index`].
#[derive(Clone, Copy)]
#[must_use]
pub struct WithIndex<P, F> {
    inner: P,
    state_count: usize,
    index_of: F,
}

/// The problem made by [`Adapt::with_state_at`].
#[derive(Clone, Copy)]
#[must_use]
pub struct WithStateAt<P, F> {
    inner: P,
    state_at: F,
}

/// The problem made by [`Adapt::with_predecessors`].
#[derive(Clone)]
#[must_use]
pub struct WithPredecessors<P, State, F> {
    inner: P,
    goals: Vec<State>,
    predecessors: F,
}

/// Implements traits, or parts of `SearchProblem`, by handing them on to `self.inner`.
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

        #[inline(always)]
        fn successors(&self, state: &P::State, emit: impl FnMut(P::Move, P::State, P::Cost)) {
            self.inner.successors(state, emit);
        }
    };
    (impl $generics:tt $adapter:ty: $($trait:ident),+) => {
        $(forward!($trait $generics $adapter);)+
    };
    (SearchProblem [$($generics:tt)*] $adapter:ty) => {
        impl<P: SearchProblem, $($generics)*> SearchProblem for $adapter {
            forward!(successors);
            forward!(starts);
            forward!(is_goal);
        }
    };
    (Heuristic [$($generics:tt)*] $adapter:ty) => {
        impl<P: Heuristic, $($generics)*> Heuristic for $adapter {
            #[inline]
            fn estimate(&self, state: &P::State) -> P::Cost {
                self.inner.estimate(state)
            }

            #[inline]
            fn estimate_within(&self, state: &P::State, budget: P::Cost) -> P::Cost {
                self.inner.estimate_within(state, budget)
            }
        }
    };
    (Reversible [$($generics:tt)*] $adapter:ty) => {
        impl<P: Reversible, $($generics)*> Reversible for $adapter {
            fn goals(&self) -> impl IntoIterator<Item = P::State> {
                self.inner.goals()
            }

            #[inline(always)]
            fn predecessors(&self, state: &P::State, emit: impl FnMut(P::State, P::Cost)) {
                self.inner.predecessors(state, emit);
            }
        }
    };
    (Indexed [$($generics:tt)*] $adapter:ty) => {
        impl<P: Indexed, $($generics)*> Indexed for $adapter {
            fn state_count(&self) -> usize {
                self.inner.state_count()
            }

            #[inline]
            fn index_of(&self, state: &P::State) -> usize {
                self.inner.index_of(state)
            }
        }
    };
    (Enumerable [$($generics:tt)*] $adapter:ty) => {
        impl<P: Enumerable, $($generics)*> Enumerable for $adapter {
            #[inline]
            fn state_at(&self, index: usize) -> P::State {
                self.inner.state_at(index)
            }
        }
    };
}

/// Implements `Debug` for adapters that hold a closure, which has none.
macro_rules! debug_inner {
    ($($adapter:ident<P, $($rest:ident),+>)+) => {$(
        impl<P: fmt::Debug, $($rest),+> fmt::Debug for $adapter<P, $($rest),+> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($adapter)).field(&self.inner).finish_non_exhaustive()
            }
        }
    )+};
}

debug_inner!(WithGoal<P, F> WithHeuristic<P, F> WithIndex<P, F> WithStateAt<P, F>);
debug_inner!(WithPredecessors<P, S, F>);

forward!(impl [] WithStarts<P, P::State>: Heuristic, Reversible, Indexed, Enumerable);
forward!(impl [F: Fn(&P::State) -> bool] WithGoal<P, F>: Indexed, Enumerable);
forward!(impl [F] WithHeuristic<P, F>: SearchProblem, Reversible, Indexed, Enumerable);
forward!(impl [F] WithIndex<P, F>: SearchProblem, Heuristic, Reversible);
forward!(impl [F] WithStateAt<P, F>: SearchProblem, Heuristic, Reversible, Indexed);
forward!(impl [F] WithPredecessors<P, P::State, F>: SearchProblem, Heuristic, Indexed, Enumerable);

impl<P: SearchProblem> SearchProblem for WithStarts<P, P::State> {
    forward!(successors);
    forward!(is_goal);

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.starts.iter().cloned()
    }
}

impl<P: SearchProblem, F: Fn(&P::State) -> bool> SearchProblem for WithGoal<P, F> {
    forward!(successors);
    forward!(starts);

    #[inline]
    fn is_goal(&self, state: &P::State) -> bool {
        (self.is_goal)(state)
    }
}

impl<P: SearchProblem, F: Fn(&P::State) -> P::Cost> Heuristic for WithHeuristic<P, F> {
    #[inline]
    fn estimate(&self, state: &P::State) -> P::Cost {
        (self.estimate)(state)
    }
}

impl<P: SearchProblem, F: Fn(&P::State) -> usize> Indexed for WithIndex<P, F> {
    fn state_count(&self) -> usize {
        self.state_count
    }

    #[inline]
    fn index_of(&self, state: &P::State) -> usize {
        (self.index_of)(state)
    }
}

impl<P: Indexed, F: Fn(usize) -> P::State> Enumerable for WithStateAt<P, F> {
    #[inline]
    fn state_at(&self, index: usize) -> P::State {
        (self.state_at)(index)
    }
}

impl<P: SearchProblem, F, I> Reversible for WithPredecessors<P, P::State, F>
where
    F: Fn(&P::State) -> I,
    I: IntoIterator<Item = (P::State, P::Cost)>,
{
    fn goals(&self) -> impl IntoIterator<Item = P::State> {
        self.goals.iter().cloned()
    }

    #[inline(always)]
    fn predecessors(&self, state: &P::State, mut emit: impl FnMut(P::State, P::Cost)) {
        (self.predecessors)(state).into_iter().for_each(|(previous, cost)| emit(previous, cost));
    }
}
