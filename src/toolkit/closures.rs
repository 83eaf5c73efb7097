//! Problems made from closures, for one-off searches.

use std::hash::Hash;
use std::marker::PhantomData;

use crate::model::cost::Cost;
use crate::model::problem::SearchProblem;

/// A problem whose `successors` lists `(next_state, cost)` pairs.
///
/// The closures may borrow local data. Return an array or an iterator chain, and no expansion
/// allocates. The iterator cannot borrow the state itself: copy that into a `move` closure, or
/// collect. [`Adapt`](crate::Adapt) adds more starts, a heuristic, an index or predecessors.
///
/// # Example
///
/// ```
/// use puzzle_search::{dijkstra, problem};
///
/// let roads = [vec![(1, 7), (2, 1)], vec![], vec![(1, 2)]];
/// let trip = problem(0, |&town: &usize| roads[town].iter().copied(), |&town| town == 1);
/// assert_eq!(dijkstra(&trip)?.map(|solution| solution.cost()), Some(3));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn problem<S, C, I>(
    start: S,
    successors: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> impl SearchProblem<State = S, Move = (), Cost = C>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (S, C)>,
{
    let moves = move |state: &S| successors(state).into_iter().map(|(next, cost)| ((), next, cost));
    labelled_problem(start, moves, is_goal)
}

/// A [`problem`] whose `successors` lists only the next states. Each move costs 1.
///
/// # Example
///
/// ```
/// use puzzle_search::{bfs, unit_problem};
///
/// let solution = bfs(&unit_problem(1_u32, |&n| [n + 1, n * 3], |&n| n == 10))?;
/// assert_eq!(solution.map(|solution| solution.into_states()), Some(vec![1, 3, 9, 10]));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn unit_problem<S, I>(
    start: S,
    successors: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> impl SearchProblem<State = S, Move = (), Cost = u32>
where
    S: Clone + Eq + Hash,
    I: IntoIterator<Item = S>,
{
    problem(start, move |state: &S| successors(state).into_iter().map(|next| (next, 1)), is_goal)
}

/// A [`problem`] whose `successors` lists `(label, next_state, cost)`, so that solutions name their
/// moves.
///
/// # Example
///
/// ```
/// use puzzle_search::{bfs, labelled_problem};
///
/// let sums = labelled_problem(1_u32, |&n| [("+1", n + 1, 1), ("×3", n * 3, 1)], |&n| n == 10);
/// assert_eq!(bfs(&sums)?.expect("+1 gets there").moves(), ["×3", "×3", "+1"]);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn labelled_problem<S, M, C, I>(
    start: S,
    successors: impl Fn(&S) -> I,
    is_goal: impl Fn(&S) -> bool,
) -> impl SearchProblem<State = S, Move = M, Cost = C>
where
    S: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (M, S, C)>,
{
    Closures { start, successors, is_goal, listing: PhantomData }
}

struct Closures<S, F, G, I> {
    start: S,
    successors: F,
    is_goal: G,
    listing: PhantomData<fn() -> I>,
}

impl<S, M, C, F, G, I> SearchProblem for Closures<S, F, G, I>
where
    S: Clone + Eq + Hash,
    C: Cost,
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
    I: IntoIterator<Item = (M, S, C)>,
{
    type State = S;
    type Move = M;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        [self.start.clone()]
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline(always)]
    fn successors(&self, state: &S, mut emit: impl FnMut(M, S, C)) {
        for (label, next, cost) in (self.successors)(state) {
            emit(label, next, cost);
        }
    }
}
