//! Each engine as one call: the hashed store, and no limits.

use crate::error::SearchError;
use crate::problem::{Heuristic, SearchProblem};
use crate::searcher::Searcher;
use crate::solution::SolutionOf;

/// Finds the solution with the fewest moves, by breadth-first search.
///
/// Costs play no part in the choice; the solution reports the sum of its own. `Ok(None)` proves
/// that no goal is reachable.
///
/// Time is linear in the moves of the states nearer than the goal. Each of those states is stored,
/// with about 14 more bytes.
///
/// # Errors
///
/// [`InvalidCost`](SearchError::InvalidCost) for a negative or NaN move,
/// [`CostOverflow`](SearchError::CostOverflow) if the solution's cost does not fit its type, and
/// [the errors of any search](crate#errors).
///
/// # Example
///
/// ```
/// use puzzle_search::toy::{Board, Puzzle};
///
/// let puzzle = Puzzle::new(Board::from_bits(0x8000), Board::from_bits(0x0001));
/// let solution = puzzle_search::bfs(&puzzle)?.expect("a toy can go anywhere");
/// assert_eq!(solution.moves().len(), 6);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn bfs<P: SearchProblem>(problem: &P) -> Result<Option<SolutionOf<P>>, SearchError> {
    Searcher::new().bfs(problem)
}

/// Finds the solution of least cost, by Dijkstra's algorithm.
///
/// `Ok(None)` proves that no goal is reachable.
///
/// Each state cheaper than the goal is expanded once. Time is linear in their moves for costs with
/// a [`rank`](crate::Cost::rank), and gains a logarithm otherwise. Each state met is stored, with
/// its cost and about 14 more bytes.
///
/// # Errors
///
/// [`InvalidCost`](SearchError::InvalidCost) for a negative or NaN move,
/// [`CostOverflow`](SearchError::CostOverflow) if a path that does not fit the cost type could
/// change the answer, and [the errors of any search](crate#errors).
///
/// # Example
///
/// ```
/// use puzzle_search::{dijkstra, problem};
///
/// // From 1 to 100, where adding one costs 2 and doubling costs 5.
/// let steps = problem(1_u32, |&n| [(n + 1, 2), (n * 2, 5)], |&n| n == 100);
/// let solution = dijkstra(&steps)?.expect("adding one gets there");
/// assert_eq!(solution.states(), [1, 2, 3, 6, 12, 24, 25, 50, 100]);
/// assert_eq!(solution.cost(), 31);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn dijkstra<P: SearchProblem>(problem: &P) -> Result<Option<SolutionOf<P>>, SearchError> {
    Searcher::new().dijkstra(problem)
}

/// Finds the solution of least cost, by A*: Dijkstra's algorithm guided by a [`Heuristic`].
///
/// `Ok(None)` proves that no goal is reachable.
///
/// It expands only states whose cost plus estimate is at most the optimum, and stores what
/// [`dijkstra`] does for each state met. With a consistent estimate each is expanded once; with an
/// inconsistent one a state is expanded again whenever a cheaper way to it turns up.
///
/// # Errors
///
/// Those of [`dijkstra`], and [`InvalidEstimate`](SearchError::InvalidEstimate) for a negative or
/// NaN estimate.
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, astar, problem};
///
/// let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| (to, 1));
/// let walk = problem((0, 0), steps, |&at| at == (30, 40))
///     .with_heuristic(|&(x, y)| x.abs_diff(30) + y.abs_diff(40));
/// assert_eq!(astar(&walk)?.map(|solution| solution.cost()), Some(70));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn astar<P: Heuristic>(problem: &P) -> Result<Option<SolutionOf<P>>, SearchError> {
    Searcher::new().astar(problem)
}
