//! Optimal solutions to puzzles. Describe a puzzle once, as a [`SearchProblem`], and get
//! breadth-first search, Dijkstra's algorithm, A* and their relatives.
//!
//! `Ok(Some(_))` is optimal and playable, `Ok(None)` proves that there is no solution, and a search
//! that was cut short or overflowed is an [error](#errors). That holds for every problem that keeps
//! the contracts of its traits, and a [`Checker`] in your tests finds where yours does not.
//!
//! # A first search
//!
//! A lift has two buttons, up 7 floors and down 4, in a building of 20. How does it get to floor 5?
//!
//! ```
//! use puzzle_search::{SearchProblem, bfs};
//!
//! struct Lift;
//!
//! impl SearchProblem for Lift {
//!     type State = u8; // the floor
//!     type Move = &'static str;
//!     type Cost = u32;
//!
//!     fn starts(&self) -> impl IntoIterator<Item = u8> {
//!         [0]
//!     }
//!
//!     fn is_goal(&self, &floor: &u8) -> bool {
//!         floor == 5
//!     }
//!
//!     fn successors(&self, &floor: &u8, mut emit: impl FnMut(&'static str, u8, u32)) {
//!         if floor + 7 < 20 {
//!             emit("up", floor + 7, 1);
//!         }
//!         if floor >= 4 {
//!             emit("down", floor - 4, 1);
//!         }
//!     }
//! }
//!
//! let solution = bfs(&Lift)?.expect("floor 5 can be reached");
//! assert_eq!(solution.moves(), ["up", "up", "down", "up", "down", "down", "down"]);
//! assert_eq!(solution.states(), [0, 7, 14, 10, 17, 13, 9, 5]);
//! # Ok::<(), puzzle_search::SearchError>(())
//! ```
//!
//! For a one-off search, [`problem`](problem()), [`unit_problem`] and [`labelled_problem`] make a
//! problem from closures. [`Adapt`] gives any problem other starts, another goal or an optional
//! trait.
//!
//! Two puzzles ship ready-made: [`sliding`] and [`toy`].
//!
//! # Which engine
//!
//! | I want to know | Call | Also implement |
//! |---|---|---|
//! | The fewest moves | [`bfs`] | |
//! | The least cost | [`dijkstra`] | |
//! | The same, and I can estimate what is left | [`astar`] | [`Heuristic`] |
//! | The same, and the states would not fit in memory | [`idastar`] | [`Heuristic`] |
//! | The fewest moves or least cost, and I can list the goals | [`bidirectional_bfs`], [`bidirectional_dijkstra`] | [`Reversible`] |
//! | The cost of every state, or the hardest one | [`explore`] | |
//! | How many best solutions there are, and which | [`optimal_paths`] | |
//! | How many states lie at each depth, among billions | [`census`](census()), [`par_census`] | [`Enumerable`] |
//! | A table of costs, for a pattern database | [`cost_table`] | [`Enumerable`] |
//!
//! A [`Cost`] is any integer, a float, or a pair: `(pushes, moves)` finds the fewest pushes, and
//! among those the fewest moves.
//!
//! # Making a search fast
//!
//! - **Keep states small and `Copy`.** A board packed into a `u64` is hashed, compared and stored
//!   in a few instructions; a `Vec` is allocated for every move. What never changes, such as the
//!   walls, belongs in the problem and not in the state.
//! - **Number the states.** With [`Indexed`], [`Searcher::indexed`] replaces the hash table with an
//!   array, which is about twice as fast. [`Permutations`] numbers arrangements.
//! - **Prefer small integer costs.** They queue fastest.
//! - **Keep a [`Searcher`]** for many small searches. It reuses its allocations.
//! - **Mark `successors` `#[inline]`**, and build with `--release`.
//!
//! # Symmetry
//!
//! Engines tell states apart by `Eq` and `Hash` alone. If those ignore mirroring, a position and
//! its mirror image are searched once. The solution is replayed from a real start, so its states
//! and moves are still the real ones.
//!
//! ```
//! use std::hash::{Hash, Hasher};
//!
//! use puzzle_search::{bfs, unit_problem};
//!
//! #[derive(Clone, Debug, Eq)]
//! struct Place(i32);
//!
//! impl PartialEq for Place {
//!     fn eq(&self, other: &Self) -> bool {
//!         self.0.abs() == other.0.abs()
//!     }
//! }
//!
//! impl Hash for Place {
//!     fn hash<H: Hasher>(&self, hasher: &mut H) {
//!         self.0.abs().hash(hasher);
//!     }
//! }
//!
//! // The goal and the moves have to be symmetric too.
//! let jumps = |at: &Place| [Place(at.0 - 3), Place(at.0 + 3)];
//! let line = unit_problem(Place(-1), jumps, |at| at.0.abs() == 7);
//! let solution = bfs(&line)?.expect("two jumps to the left");
//! assert_eq!(solution.states()[2].0, -7);
//! # Ok::<(), puzzle_search::SearchError>(())
//! ```
//!
//! # Limits and progress
//!
//! Each engine is also a method of [`Searcher`], which takes limits and reports on the search.
//!
//! ```
//! use std::ops::ControlFlow;
//! use std::time::Duration;
//!
//! use puzzle_search::{SearchError, Searcher, unit_problem};
//!
//! let endless = unit_problem(1_u64, |&n| [n + 2, n + 4], |&n| n == 0);
//! let mut searcher = Searcher::new()
//!     .max_states(10_000)
//!     .timeout(Duration::from_secs(60))
//!     .on_progress(|so_far| {
//!         eprintln!("{} states in {} bytes", so_far.stored, so_far.bytes);
//!         ControlFlow::Continue(()) // or Break, to cancel
//!     });
//! assert_eq!(searcher.bfs(&endless), Err(SearchError::StateLimit { limit: 10_000 }));
//! assert_eq!(searcher.statistics().stored, 10_000);
//! ```
//!
//! # Errors
//!
//! Each engine lists its own errors. Besides those and the limits, any search can end in:
//!
//! - [`OutOfMemory`](SearchError::OutOfMemory), when the allocator refuses one of its tables;
//! - [`StoreFull`](SearchError::StoreFull), at 2³¹ − 1 stored states;
//! - [`IndexOutOfRange`](SearchError::IndexOutOfRange), on the array store;
//! - [`BrokenPromise`](SearchError::BrokenPromise), when the path it found cannot be played.
//!
//! Costs never wrap or saturate. A path whose cost does not fit its type, or passes `max_cost`, is
//! dropped, and that is an error only if the answer could depend on it.
//!
//! # Coming from `pathfinding`
//!
//! Below, `next` lists states, `edges` lists `(state, cost)` pairs, and `p` is
//! `problem(start, edges, goal)`.
//!
//! | `pathfinding` | Here |
//! |---|---|
//! | `bfs(&start, next, goal)` | `bfs(&unit_problem(start, next, goal))?` |
//! | `dijkstra(&start, edges, goal)` | `dijkstra(&problem(start, edges, goal))?` |
//! | `astar(&start, edges, h, goal)` | `astar(&p.with_heuristic(h))?` |
//! | `idastar(&start, edges, h, goal)` | `idastar(&p.with_heuristic(h))?` |
//! | `bfs_bidirectional`, `dijkstra_bidirectional` | `bidirectional_bfs` or `bidirectional_dijkstra` of `p.with_predecessors([end], edges_in)` |
//! | `dijkstra_all`, `dijkstra_reach`, `bfs_reach` | `explore(&p)?`, then [`cost_to`](Exploration::cost_to) or [`iter`](Exploration::iter); the start is included |
//! | `dijkstra_partial` | `Searcher::new().max_cost(limit).explore(&p)?` |
//! | `build_path(&target, &parents)` | [`Exploration::solution_to`] |
//! | `astar_bag` | `optimal_paths(&p)?`, then [`solutions`](OptimalPaths::solutions) or [`count`](OptimalPaths::count) |
//! | the result `(path, cost)` | [`Solution::states`], [`Solution::cost`], and [`Solution::moves`] |
//! | `OrderedFloat<f64>` costs | `f64` |
//!
//! The closures are `Fn`, not `FnMut`, because the solution's states are expanded a second time to
//! recover its moves. For a count of the work done, use [`Searcher::statistics`].

#![forbid(unsafe_code)]

mod adapt;
mod bits;
mod census;
mod check;
mod closures;
mod control;
mod cost;
mod engine;
mod error;
mod exploration;
mod functions;
mod grid;
mod memory;
mod paths;
mod permutation;
mod problem;
mod queue;
mod searcher;
pub mod sliding;
mod solution;
mod store;
mod table;
mod text;
pub mod toy;
mod tree;

pub use adapt::{Adapt, WithGoal, WithHeuristic, WithIndex, WithPredecessors, WithStarts};
pub use census::Census;
pub use check::{Checker, Promise, Violation};
pub use closures::{labelled_problem, problem, unit_problem};
pub use control::Statistics;
pub use cost::Cost;
pub use error::SearchError;
pub use exploration::Exploration;
pub use functions::{
    astar, bfs, bidirectional_bfs, bidirectional_dijkstra, census, cost_table, dijkstra, explore,
    idastar, optimal_paths, par_census,
};
pub use grid::{Cell, Direction};
pub use paths::OptimalPaths;
pub use permutation::Permutations;
pub use problem::{Enumerable, Heuristic, Indexed, Reversible, SearchProblem};
pub use searcher::{Searcher, SearcherOf};
pub use solution::{Solution, SolutionOf};
pub use store::{Array, Hashed, Store};
pub use table::CostTable;
pub use text::ParseError;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
