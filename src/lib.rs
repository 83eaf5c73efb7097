#![doc = include_str!("guide.md")]
#![forbid(unsafe_code)]

mod engine;
mod model;
mod puzzles;
mod search;
mod store;
mod toolkit;

pub use engine::best_first::exploration::Exploration;
pub use engine::best_first::paths::OptimalPaths;
pub use engine::limits::Statistics;
pub use engine::whole_space::census::result::Census;
pub use engine::whole_space::cost_table::table::CostTable;
pub use model::cost::Cost;
pub use model::error::SearchError;
pub use model::problem::{Enumerable, Heuristic, Indexed, Reversible, SearchProblem};
pub use model::solution::{Solution, SolutionOf};
pub use puzzles::grid::{Cell, Direction};
pub use puzzles::text::ParseError;
pub use puzzles::{sliding, toy};
pub use search::functions::{
    astar, bfs, bidirectional_bfs, bidirectional_dijkstra, census, cost_table, dijkstra, explore,
    idastar, optimal_paths, par_census,
};
pub use search::searcher::{Searcher, SearcherOf};
pub use store::{Array, Hashed, Store};
pub use toolkit::adapt::{Adapt, WithGoal, WithHeuristic, WithIndex, WithPredecessors, WithStarts};
pub use toolkit::check::{Checker, Promise, Violation};
pub use toolkit::closures::{labelled_problem, problem, unit_problem};
pub use toolkit::permutation::Permutations;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
