#![doc = include_str!("guide.md")]
#![forbid(unsafe_code)]

mod engine;
mod limits;
mod model;
mod puzzles;
mod search;
mod store;
mod toolkit;

pub use engine::best_first::explore::{Exploration, ExplorationIter};
pub use engine::best_first::optimal_paths::OptimalPaths;
pub use engine::state_graph::graph::{Node, StateGraph};
pub use engine::whole_space::census::Census;
pub use engine::whole_space::cost_table::{CostTable, TableError};
pub use model::cost::Cost;
pub use model::error::SearchError;
pub use model::problem::{Enumerable, Heuristic, Indexed, Reversible, SearchProblem};
pub use model::solution::{Solution, SolutionOf};
pub use model::statistics::Statistics;
pub use puzzles::grid::{Cell, Direction};
pub use puzzles::text::ParseError;
pub use puzzles::{sliding, toy};
pub use search::engines::{AStar, Beam, Bfs, Dijkstra, Engine, IdaStar};
pub use search::functions::{
    astar, astar_paths, bfs, bidirectional_bfs, bidirectional_dijkstra, census, cost_table,
    count_paths, dfs, dijkstra, explore, idastar, optimal_paths, par_astar, par_bfs, par_census,
    par_cost_table, par_dijkstra, par_idastar, reach, solutions, state_graph,
};
pub use search::reach::Reach;
pub use search::run::Run;
pub use search::searcher::{Searcher, SearcherOf};
pub use search::solutions::Solutions;
pub use store::kinds::{Array, Hashed, Store};
pub use toolkit::adapt::{
    Adapt, WithGoal, WithHeuristic, WithIndex, WithPredecessors, WithStarts, WithStateAt,
};
pub use toolkit::check::{Checker, Promise, Violation};
pub use toolkit::closures::{labelled_problem, problem, unit_problem};
pub use toolkit::permutation::Permutations;
pub use toolkit::play::{PlayError, play};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
