//! Each engine as one call: the hashed store, and no limits.

use super::reach::Reach;
use super::searcher::Searcher;
use super::solutions::Solutions;
use crate::engine::best_first::explore::Exploration;
use crate::engine::best_first::optimal_paths::OptimalPaths;
use crate::engine::state_graph::graph::StateGraph;
use crate::engine::whole_space::census::Census;
use crate::engine::whole_space::cost_table::CostTable;
use crate::model::{Enumerable, Heuristic, Reversible, SearchError, SearchProblem, SolutionOf};

/// Finds the solution with the fewest moves, by breadth-first search.
///
/// Costs play no part in the choice; the solution reports the sum of its own. `Ok(None)` proves
/// that no goal is reachable.
///
/// Time is linear in the moves of the states nearer than the goal. Each of those states is stored,
/// with about 16 more bytes.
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
/// use puzzle_search::{bfs, unit_problem};
///
/// // From 1 to 10, by adding one or doubling.
/// let steps = unit_problem(1_u32, |&n| [n + 1, n * 2], |&n| n == 10);
/// let solution = bfs(&steps)?.expect("adding one gets there");
/// assert_eq!(solution.states(), [1, 2, 4, 5, 10]);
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
/// its cost and about 16 more bytes.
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
/// use puzzle_search::{Adapt, astar, unit_problem};
///
/// let steps = |&(x, y): &(i32, i32)| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
/// let walk = unit_problem((0, 0), steps, |&at| at == (30, 40))
///     .with_heuristic(|&(x, y)| x.abs_diff(30) + y.abs_diff(40));
/// assert_eq!(astar(&walk)?.map(|solution| solution.cost()), Some(70));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn astar<P: Heuristic>(problem: &P) -> Result<Option<SolutionOf<P>>, SearchError> {
    Searcher::new().astar(problem)
}

/// [`bfs`] on all cores, with the very same solution.
///
/// Threads list the moves and drop the states that are known, and one stores the rest. That pays where
/// an expansion takes about a microsecond or more. The search times its own expansions, and stays on
/// the calling thread while they are quick or a layer is thin. [`Searcher::threads`] sets how many
/// threads it may use. It has no form for the [array store](crate::Array).
///
/// # Errors
///
/// Those of [`bfs`]. A panic on any thread reaches the caller.
///
/// # Example
///
/// ```
/// use puzzle_search::{bfs, par_bfs, unit_problem};
///
/// let sums = unit_problem(1_u64, |&n| [n + 7, n * 3], |&n| n == 2027);
/// assert_eq!(par_bfs(&sums)?, bfs(&sums)?);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn par_bfs<P>(problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
where
    P: SearchProblem<State: Send + Sync, Cost: Send + Sync> + Sync,
{
    Searcher::new().par_bfs(problem)
}

/// [`dijkstra`] on all cores. It finds the same cost, but which optimal solution may vary.
///
/// It works as [`par_bfs`] does, on states of equal cost. So it gains nothing where few costs are equal,
/// as with most floats.
///
/// # Errors
///
/// Those of [`dijkstra`].
///
/// # Example
///
/// ```
/// use puzzle_search::{par_dijkstra, problem};
///
/// let steps = problem(1_u32, |&n| [(n + 1, 2), (n * 2, 5)], |&n| n == 100);
/// assert_eq!(par_dijkstra(&steps)?.map(|solution| solution.cost()), Some(31));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn par_dijkstra<P>(problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
where
    P: SearchProblem<State: Send + Sync, Cost: Send + Sync> + Sync,
{
    Searcher::new().par_dijkstra(problem)
}

/// [`astar`] on all cores. It finds the same cost, but which optimal solution may vary.
///
/// It works as [`par_bfs`] does, on states whose cost plus estimate is equal. The estimates are worked
/// out on the calling thread, so for a dear estimate and cheap moves, try [`par_idastar`].
///
/// # Errors
///
/// Those of [`astar`].
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, par_astar, unit_problem};
///
/// let jumps = unit_problem(0_i32, |&n| [n + 7, n - 3], |&n| n == 100)
///     .with_heuristic(|&n| n.abs_diff(100) / 7);
/// assert_eq!(par_astar(&jumps)?.map(|solution| solution.cost()), Some(20));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn par_astar<P>(problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
where
    P: Heuristic<State: Send + Sync, Cost: Send + Sync> + Sync,
{
    Searcher::new().par_astar(problem)
}

/// Finds the solution of least cost, by iterative-deepening A*: depth-first searches under a rising
/// bound on cost plus estimate.
///
/// It solves puzzles whose states would not fit in memory. It begins as [`astar`], which settles small
/// problems outright. That holds about 2,000 states at first, and more as the work grows or where
/// many paths lead to each: under a million, or fewer under [`max_bytes`](Searcher::max_bytes). Below
/// those it keeps only the paths that it is on. On a finite
/// problem it ends, and `Ok(None)` proves that no goal is reachable.
///
/// The price is time: past the stored states it walks every path within the bound. Prefer [`astar`]
/// for a large space where many paths lead to each state, such as a grid. Rounds grow geometrically
/// however many values the costs take. If the estimate reads several tables, implement
/// [`estimate_within`](Heuristic::estimate_within).
///
/// # Errors
///
/// Those of [`astar`]. Without a solution, any path that was dropped past the stored states is an
/// error, since nothing shows that its state was reached another way.
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, idastar, unit_problem};
///
/// let jumps = unit_problem(0_i32, |&n| [n + 7, n - 3], |&n| n == 100)
///     .with_heuristic(|&n| n.abs_diff(100) / 7);
/// assert_eq!(idastar(&jumps)?.map(|solution| solution.cost()), Some(20));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn idastar<P: Heuristic>(problem: &P) -> Result<Option<SolutionOf<P>>, SearchError> {
    Searcher::new().idastar(problem)
}

/// [`idastar`] on all cores. It finds the same cost, but which optimal solution may vary.
///
/// [`Searcher::threads`] sets another number. Short rounds run on the calling thread alone.
///
/// # Errors
///
/// Those of [`idastar`].
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, par_idastar, unit_problem};
///
/// let digits = unit_problem(1_u64, |&n| [2 * n, 2 * n + 1], |&n| n == 100_000).with_heuristic(|_| 0);
/// assert_eq!(par_idastar(&digits)?.map(|solution| solution.cost()), Some(16));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn par_idastar<P>(problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
where
    P: Heuristic<State: Send + Sync, Cost: Send + Sync> + Sync,
{
    Searcher::new().par_idastar(problem)
}

/// Finds some solution, by depth-first search. **It need not be the shortest or the cheapest.**
///
/// Moves are tried in the order they are emitted, and each state once. That suits puzzles such as peg
/// solitaire, whose solutions are many and deep. `Ok(None)` proves that no goal is reachable. In an
/// endless space it may never come back from its first move.
///
/// It stores what [`dijkstra`] does for each state met, and needs no call stack.
///
/// # Errors
///
/// [`InvalidCost`](SearchError::InvalidCost) for a negative or NaN move,
/// [`CostOverflow`](SearchError::CostOverflow) if it finds no solution and had to drop a path that
/// does not fit the cost type, and [the errors of any search](crate#errors).
///
/// # Example
///
/// ```
/// use puzzle_search::{dfs, unit_problem};
///
/// let steps = |&n: &u32| [n + 3, n + 5].into_iter().filter(|&next| next <= 20);
/// let solution = dfs(&unit_problem(0, steps, |&n| n == 20))?.expect("four fives would do");
/// assert_eq!(solution.states(), [0, 3, 6, 9, 12, 15, 20]);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn dfs<P: SearchProblem>(problem: &P) -> Result<Option<SolutionOf<P>>, SearchError> {
    Searcher::new().dfs(problem)
}

/// Finds the solution with the fewest moves, by breadth-first searches from both ends.
///
/// `Ok(None)` proves that no goal is reachable.
///
/// Each end goes about half as deep, so where states multiply with depth, time and memory are
/// about the square root of those of [`bfs`].
///
/// # Errors
///
/// Those of [`bfs`].
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, bidirectional_bfs, unit_problem};
///
/// let jumps = unit_problem(0_i32, |&n| [n + 7, n - 3], |&n| n == 100)
///     .with_predecessors([100], |&n| [(n - 7, 1), (n + 3, 1)]);
/// let solution = bidirectional_bfs(&jumps)?.expect("sixteen up and four down");
/// assert_eq!(solution.moves().len(), 20);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn bidirectional_bfs<P: Reversible>(problem: &P) -> Result<Option<SolutionOf<P>>, SearchError> {
    Searcher::new().bidirectional_bfs(problem)
}

/// Finds the solution of least cost, by Dijkstra's algorithm from both ends.
///
/// `Ok(None)` proves that no goal is reachable.
///
/// Each end searches out to about half the optimal cost, at the price for each state of
/// [`dijkstra`] and one more look-up.
///
/// # Errors
///
/// Those of [`dijkstra`]. Without a solution, it may report any dropped path.
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, bidirectional_dijkstra, problem};
///
/// // A step costs 2, and a leap of ten costs 15.
/// let trip = problem(0_i32, |&n| [(n + 1, 2), (n + 10, 15)], |&n| n == 42)
///     .with_predecessors([42], |&n| [(n - 1, 2), (n - 10, 15)]);
/// assert_eq!(bidirectional_dijkstra(&trip)?.map(|solution| solution.cost()), Some(64));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn bidirectional_dijkstra<P: Reversible>(
    problem: &P,
) -> Result<Option<SolutionOf<P>>, SearchError> {
    Searcher::new().bidirectional_dijkstra(problem)
}

/// Finds every reachable state with its least cost. It goes on through goals.
///
/// On the hashed store, time and memory are those of [`dijkstra`] over the whole space, and 4 more
/// bytes a state. For an endless space, use [`reach`] or [`Searcher::max_cost`].
///
/// # Errors
///
/// [`InvalidCost`](SearchError::InvalidCost) for a negative or NaN move,
/// [`CostOverflow`](SearchError::CostOverflow) if some state's least cost may not fit its type, and
/// [the errors of any search](crate#errors).
///
/// # Example
///
/// ```
/// use puzzle_search::{explore, unit_problem};
///
/// let clock = unit_problem(0_u32, |&hour| [(hour + 5) % 12, (hour + 1) % 12], |_| false);
/// let reached = explore(&clock)?;
/// assert_eq!(reached.len(), 12);
/// assert_eq!(reached.cost_to(&11), Some(3));
/// assert_eq!(reached.farthest().map(|(_, cost)| cost).next(), Some(5));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn explore<P: SearchProblem>(
    problem: &P,
) -> Result<Exploration<P::State, P::Cost>, SearchError> {
    Searcher::new().explore(problem)
}

/// Lists the reachable states with their least costs, cheapest first, as they are asked for.
///
/// This is the lazy form of [`explore`], for endless spaces and for stopping at any point. It owns
/// the problem; pass `&problem` to lend it instead. The items hold the errors of [`explore`].
///
/// # Example
///
/// ```
/// use puzzle_search::{reach, unit_problem};
///
/// let mut numbers = reach(unit_problem(1_u64, |&n| [2 * n, 3 * n + 1], |_| false));
/// let large = numbers.find(|item| !matches!(item, Ok((..100, _))));
/// let (number, moves) = large.expect("the numbers are endless")?;
/// assert_eq!((number, moves), (121, 4));
/// assert_eq!(numbers.solution_to(&121)?.expect("it was yielded").states(), [1, 4, 13, 40, 121]);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn reach<P: SearchProblem>(problem: P) -> Reach<P> {
    Searcher::new().reach(problem)
}

/// Finds all solutions of least cost: their number, their states, and a lazy listing.
///
/// A path is a start and a sequence of moves that ends at its first goal. Parallel moves count
/// separately. The cost must be `Ord`, because floats split ties. `Ok(None)` proves that no goal is
/// reachable.
///
/// On the hashed store, time and memory are those of [`dijkstra`], with 8 more bytes a state, 12 for
/// each move that ties, and 21 for each state that lies on one of the paths. They do not depend on the
/// number of paths. With an estimate, [`astar_paths`] stores far fewer states.
///
/// # Errors
///
/// Those of [`dijkstra`].
///
/// # Example
///
/// ```
/// use puzzle_search::{optimal_paths, unit_problem};
///
/// let city = unit_problem((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&at| at == (20, 20));
/// let paths = optimal_paths(&city)?.expect("the corner is reachable");
/// assert_eq!(paths.cost(), 40);
/// assert_eq!(paths.count()?, 137_846_528_820);
/// assert_eq!(paths.states().count(), 21 * 21);
/// assert_eq!(paths.solutions(&city).take(3).count(), 3);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
#[allow(clippy::type_complexity, reason = "an alias would hide the result from the reader")]
pub fn optimal_paths<P: SearchProblem<Cost: Ord>>(
    problem: &P,
) -> Result<Option<OptimalPaths<P::State, P::Cost>>, SearchError> {
    Searcher::new().optimal_paths(problem)
}

/// Finds what [`optimal_paths`] does, guided by a [`Heuristic`], which need not be consistent.
///
/// It expands every state whose cost plus estimate is at most the optimum.
///
/// # Errors
///
/// Those of [`astar`].
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, astar_paths, unit_problem};
///
/// let jumps = unit_problem(0_i32, |&n| [n + 7, n - 3], |&n| n == 11)
///     .with_heuristic(|&n| n.abs_diff(11) / 7);
/// let paths = astar_paths(&jumps)?.expect("two up and one down");
/// assert_eq!((paths.cost(), paths.count()?), (3, 3));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
#[allow(clippy::type_complexity, reason = "an alias would hide the result from the reader")]
pub fn astar_paths<P: Heuristic<Cost: Ord>>(
    problem: &P,
) -> Result<Option<OptimalPaths<P::State, P::Cost>>, SearchError> {
    Searcher::new().astar_paths(problem)
}

/// Lists every solution, cheapest first, as they are asked for.
///
/// A solution runs from a start to its first goal, and repeats no state. Each comes once. Parallel moves
/// give different solutions, and repeated starts do not. The iterator owns the problem; pass `&problem` to
/// lend it instead.
///
/// It is iterative deepening, so it suits spaces as large as a cube's: it stores only its path, the
/// moves beside that, and up to 1,024 solutions that await their turn. The price is time, as it
/// walks every path whose cost plus estimate is within the cost that it has got to. Where many
/// paths lead to each state, as on a grid, that takes exponential time, even to find that there are
/// no more solutions. If the states fit in memory, use [`StateGraph::solutions`].
///
/// For all the optimal solutions, or all within two moves of the best, set [`Searcher::max_cost`].
/// `take_while` has to find one solution past the limit, and that can take many times as long as
/// all those before.
///
/// # Errors
///
/// The items hold those of [`astar`]. A path that does not fit the cost type is an error once the solutions
/// that are cheaper have been listed, even if it leads to no goal. With floats, the order holds
/// [up to rounding](crate::Cost).
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, Searcher, solutions, unit_problem};
///
/// let jumps = unit_problem(0_i32, |&n| [n + 7, n - 3], |&n| n == 11)
///     .with_heuristic(|&n| n.abs_diff(11) / 7);
/// let best = solutions(&jumps).next().expect("two up and one down")?;
/// assert_eq!(best.states(), [0, 7, 14, 11]);
///
/// let optimal = Searcher::new().max_cost(best.cost()).solutions(&jumps);
/// assert_eq!(optimal.collect::<Result<Vec<_>, _>>()?.len(), 3);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn solutions<P: Heuristic>(problem: P) -> Solutions<P> {
    Searcher::new().solutions(problem)
}

/// Maps every state that play can reach, with its moves and its least cost to a goal. Play ends at a goal.
///
/// The [`StateGraph`] gives instant hints, shows where a player is stuck for good, lists the next best
/// solutions, and draws itself. It needs no predecessors, and moves may be one-way.
///
/// The space must be finite. Each state that is no goal is expanded once. With 32-bit costs the
/// graph takes up to 40 bytes a state besides the state itself, and 12 a move; building it takes
/// about as much again.
///
/// # Errors
///
/// [`InvalidCost`](SearchError::InvalidCost) for a negative or NaN move,
/// [`CostOverflow`](SearchError::CostOverflow) if some state's least cost from a start or to a goal
/// may not fit its type, and [the errors of any search](crate#errors).
///
/// # Example
///
/// ```
/// use puzzle_search::{state_graph, unit_problem};
///
/// // Score exactly 10, in threes and fours.
/// let throws = |&n: &u32| [n + 3, n + 4].into_iter().filter(|&n| n <= 10);
/// let game = unit_problem(0, throws, |&n| n == 10);
/// let graph = state_graph(&game)?;
///
/// let stuck = graph.nodes().filter(|node| node.cost_to_goal().is_none());
/// assert_eq!(stuck.count(), 2); // 8 and 9
/// let hint = graph.solution_from(&game, &4)?.expect("two threes will do");
/// assert_eq!(hint.states(), [4, 7, 10]);
/// assert_eq!(graph.solutions(&game).collect::<Result<Vec<_>, _>>()?.len(), 3);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn state_graph<P: SearchProblem>(
    problem: &P,
) -> Result<StateGraph<P::State, P::Cost>, SearchError> {
    Searcher::new().state_graph(problem)
}

/// Counts all the paths from a start to their first goal, whatever they cost.
///
/// Parallel moves count separately. Each reachable state is expanded once and stored, with about 33
/// more bytes, so the space must be finite. To count only the cheapest paths, use [`optimal_paths`].
///
/// # Errors
///
/// [`EndlessPaths`](SearchError::EndlessPaths) if a cycle lies on one of the paths,
/// [`CountOverflow`](SearchError::CountOverflow) past `u128`,
/// [`InvalidCost`](SearchError::InvalidCost) for a negative or NaN move, and
/// [the errors of any search](crate#errors).
///
/// # Example
///
/// ```
/// use puzzle_search::{count_paths, unit_problem};
///
/// // The ways up 50 stairs, one or two at a time.
/// let steps = |&n: &u32| [n + 1, n + 2].into_iter().filter(|&next| next <= 50);
/// assert_eq!(count_paths(&unit_problem(0, steps, |&n| n == 50))?, 20_365_011_074);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn count_paths<P: SearchProblem>(problem: &P) -> Result<u128, SearchError> {
    Searcher::new().count_paths(problem)
}

/// Counts the states at each depth, by a complete breadth-first search that stores no state.
///
/// It ignores goals and finite costs, and moves may be one-way. Time is linear in the moves of the
/// reachable states, however deep they lie. Memory is under 2.5 bits for each index, and 8 bytes
/// for each layer. [`Searcher::census`] can stop at a `max_cost`.
///
/// # Errors
///
/// [`OutOfMemory`](SearchError::OutOfMemory), at once, for a space too large to allocate, and
/// [`IndexOutOfRange`](SearchError::IndexOutOfRange).
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, census, unit_problem};
///
/// // A clock whose hand moves on by one hour or by five.
/// let clock = unit_problem(0_usize, |&hour| [(hour + 1) % 12, (hour + 5) % 12], |_| false)
///     .with_index(12, |&hour| hour)
///     .with_state_at(|hour| hour);
/// let census = census(&clock)?;
/// assert_eq!(census.layers(), [1, 2, 3, 3, 2, 1]);
/// assert_eq!(census.deepest(), [9]);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn census<P: Enumerable>(problem: &P) -> Result<Census<P::State>, SearchError> {
    Searcher::new().census(problem)
}

/// [`census`] on all cores, with exactly the same result.
///
/// [`Searcher::threads`] sets another number. Narrow layers run on the calling thread alone. The
/// threads share the table, but each adds its stack, a few kilobytes, and a list of up to an eighth of
/// a bit for each index. So a `max_bytes` that just suffices for [`census`] may not do here.
///
/// # Errors
///
/// Those of [`census`].
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, par_census, unit_problem};
///
/// let steps = |&(x, y): &(usize, usize)| [((x + 1) % 100, y), (x, (y + 1) % 100)];
/// let torus = unit_problem((0, 0), steps, |_| false)
///     .with_index(100 * 100, |&(x, y)| 100 * x + y)
///     .with_state_at(|index| (index / 100, index % 100));
/// assert_eq!(par_census(&torus)?.layers().len(), 199);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn par_census<P: Enumerable + Sync>(problem: &P) -> Result<Census<P::State>, SearchError> {
    Searcher::new().par_census(problem)
}

/// Finds the least cost from a start to every state, and keeps it in one byte by the state's index.
///
/// This is how to build a pattern database: describe a simplified puzzle whose starts are its
/// solved states and whose moves run backwards, and look up [`Heuristic::estimate`] in the table.
/// Goals are ignored, and moves may be free. The `fifteen` example shows it whole.
///
/// Each reachable state is expanded once, and the open ones are swept once for each distinct cost.
/// A thousand or so are then expanded again, and about 92,000 more if there are over a million, so
/// that a [saved](CostTable::save) table can be checked. Building takes up to 1.4 bytes for each
/// index, of which the table keeps 1.
///
/// # Errors
///
/// [`TableOverflow`](SearchError::TableOverflow) if a least cost is above [`CostTable::MAX_COST`],
/// [`InvalidCost`](SearchError::InvalidCost) for a negative move, and those of [`census`].
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, cost_table, unit_problem};
///
/// // A clock whose hand moves on by one hour or by five.
/// let clock = unit_problem(0_usize, |&hour| [(hour + 1) % 12, (hour + 5) % 12], |_| false)
///     .with_index(12, |&hour| hour)
///     .with_state_at(|hour| hour);
/// let table = cost_table(&clock)?;
/// assert_eq!([table.get(10), table.get(11)], [Some(2), Some(3)]);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn cost_table<P: Enumerable<Cost: TryInto<u8>>>(problem: &P) -> Result<CostTable, SearchError> {
    Searcher::new().cost_table(problem)
}

/// [`cost_table`] on all cores, with exactly the same result.
///
/// [`Searcher::threads`] sets another number. Short sweeps run on the calling thread alone. Where
/// moves are free, each thread may add a list of up to 0.3 bytes for each index.
///
/// # Errors
///
/// Those of [`cost_table`].
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, par_cost_table, unit_problem};
///
/// let steps = |&(x, y): &(usize, usize)| [((x + 1) % 100, y), (x, (y + 1) % 100)];
/// let torus = unit_problem((0, 0), steps, |_| false)
///     .with_index(100 * 100, |&(x, y)| 100 * x + y)
///     .with_state_at(|index| (index / 100, index % 100));
/// assert_eq!(par_cost_table(&torus)?.get(100 * 30 + 40), Some(70));
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
pub fn par_cost_table<P>(problem: &P) -> Result<CostTable, SearchError>
where
    P: Enumerable<Cost: TryInto<u8>> + Sync,
{
    Searcher::new().par_cost_table(problem)
}
