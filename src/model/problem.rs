//! The traits that describe a puzzle.

use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;

use crate::model::cost::Cost;

/// A puzzle: where it starts, when it is solved, and which moves lead from a state.
///
/// # Contract
///
/// - Equal states agree on [`is_goal`](Self::is_goal), and emit equal states at equal costs, in
///   any order. They may differ in payload and move labels, so a state whose `Eq` and `Hash`
///   ignore mirroring gets symmetry reduction with no further work.
/// - No move costs less than zero, or NaN. An engine that meets such a move returns an error.
///
/// Free moves, cycles, self-loops, parallel moves and one-way moves are all legal. A move of
/// infinite cost is no move.
pub trait SearchProblem {
    /// A position of the puzzle. Small `Copy` states search fastest.
    type State: Clone + Eq + Hash;

    /// The label of a move, as it appears in a solution; `()` when the caller does not care.
    type Move;

    /// What a move costs.
    type Cost: Cost;

    /// The states that a solution may begin in. Repeated starts count once.
    fn starts(&self) -> impl IntoIterator<Item = Self::State>;

    /// Whether a solution may end in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `emit(label, next_state, cost)` once for each move from `state`.
    ///
    /// Engines keep no labels while they search. They may call this again along the path they found,
    /// so it must give the same moves each time.
    fn successors(
        &self,
        state: &Self::State,
        emit: impl FnMut(Self::Move, Self::State, Self::Cost),
    );
}

/// A problem that can estimate the cost still to pay.
///
/// # Contract
///
/// The estimate never exceeds the true least cost from the state to a goal, and is neither
/// negative nor NaN. It need not be consistent.
#[diagnostic::on_unimplemented(note = "implement it, or call `Adapt::with_heuristic`")]
pub trait Heuristic: SearchProblem {
    /// A lower bound on the cost from `state` to the nearest goal.
    ///
    /// An estimate of [`MAX`](Cost::MAX) or infinity says that no goal lies beyond, and the search
    /// leaves the state out.
    fn estimate(&self, state: &Self::State) -> Self::Cost;

    /// The [`estimate`](Self::estimate) if that is within `budget`, and otherwise any lower bound
    /// that is past `budget`.
    ///
    /// [`idastar`](crate::idastar()) only needs to know that most states are too far. An estimate
    /// that is the greatest of several tables can stop at the first that says so.
    #[inline]
    fn estimate_within(&self, state: &Self::State, budget: Self::Cost) -> Self::Cost {
        let _ = budget;
        self.estimate(state)
    }
}

/// A problem that can be searched backwards from its goals.
///
/// # Contract
///
/// [`goals`](Self::goals) yields exactly the states that [`is_goal`](SearchProblem::is_goal)
/// accepts. [`predecessors`](Self::predecessors) mirrors [`successors`](SearchProblem::successors):
/// `b` emits `a` at some cost exactly when `a` has a move to `b` at that cost.
#[diagnostic::on_unimplemented(note = "implement it, or call `Adapt::with_predecessors`")]
pub trait Reversible: SearchProblem {
    /// Every goal. Repeated goals count once.
    fn goals(&self) -> impl IntoIterator<Item = Self::State>;

    /// Calls `emit(previous_state, cost)` once for each move into `state`.
    fn predecessors(&self, state: &Self::State, emit: impl FnMut(Self::State, Self::Cost));
}

/// A problem whose states are numbered, so that an array can take the place of a hash table.
///
/// # Contract
///
/// Two states share an index exactly when they are equal. Every index is below
/// [`state_count`](Self::state_count); an engine that meets one that is not returns an error.
/// Indices may go unused.
#[diagnostic::on_unimplemented(note = "implement it, or call `Adapt::with_index`")]
pub trait Indexed: SearchProblem {
    /// One more than the greatest index.
    fn state_count(&self) -> usize;

    /// The number of `state`.
    fn index_of(&self, state: &Self::State) -> usize;
}

/// A problem whose states can be rebuilt from their numbers, so that none need be stored.
///
/// # Contract
///
/// `state_at(index_of(state))` equals `state` for every reachable state. Engines call
/// [`state_at`](Self::state_at) for no other index. [Loading](crate::CostTable::load) a large table may
/// call it for one that only the saved problem reached, if the two differ but slightly.
#[diagnostic::on_unimplemented(note = "implement it, or call `Adapt::with_state_at`")]
pub trait Enumerable: Indexed {
    /// The state whose number is `index`.
    fn state_at(&self, index: usize) -> Self::State;
}

macro_rules! implement_for_pointers {
    ($($pointer:ty),*) => {$(
        impl<P: SearchProblem + ?Sized> SearchProblem for $pointer {
            type State = P::State;
            type Move = P::Move;
            type Cost = P::Cost;

            #[inline]
            fn starts(&self) -> impl IntoIterator<Item = P::State> {
                P::starts(self)
            }

            #[inline]
            fn is_goal(&self, state: &P::State) -> bool {
                P::is_goal(self, state)
            }

            #[inline(always)]
            fn successors(&self, state: &P::State, emit: impl FnMut(P::Move, P::State, P::Cost)) {
                P::successors(self, state, emit);
            }
        }

        impl<P: Heuristic + ?Sized> Heuristic for $pointer {
            #[inline]
            fn estimate(&self, state: &P::State) -> P::Cost {
                P::estimate(self, state)
            }

            #[inline]
            fn estimate_within(&self, state: &P::State, budget: P::Cost) -> P::Cost {
                P::estimate_within(self, state, budget)
            }
        }

        impl<P: Reversible + ?Sized> Reversible for $pointer {
            #[inline]
            fn goals(&self) -> impl IntoIterator<Item = P::State> {
                P::goals(self)
            }

            #[inline(always)]
            fn predecessors(&self, state: &P::State, emit: impl FnMut(P::State, P::Cost)) {
                P::predecessors(self, state, emit);
            }
        }

        impl<P: Enumerable + ?Sized> Enumerable for $pointer {
            #[inline]
            fn state_at(&self, index: usize) -> P::State {
                P::state_at(self, index)
            }
        }

        impl<P: Indexed + ?Sized> Indexed for $pointer {
            #[inline]
            fn state_count(&self) -> usize {
                P::state_count(self)
            }

            #[inline]
            fn index_of(&self, state: &P::State) -> usize {
                P::index_of(self, state)
            }
        }
    )*};
}

implement_for_pointers!(&P, Box<P>, Rc<P>, Arc<P>);
