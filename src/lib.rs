//! Optimal solutions to puzzles.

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

pub use adapt::{Adapt, WithGoal, WithHeuristic, WithStarts};
pub use census::Census;
pub use check::{Checker, Promise, Violation};
pub use closures::{labelled_problem, problem, unit_problem};
pub use control::Statistics;
pub use cost::Cost;
pub use error::SearchError;
pub use exploration::Exploration;
pub use functions::*;
pub use grid::{Cell, Direction};
pub use paths::OptimalPaths;
pub use permutation::Permutations;
pub use problem::{Enumerable, Heuristic, Indexed, Reversible, SearchProblem};
pub use searcher::Searcher;
pub use solution::{Solution, SolutionOf};
pub use store::{Array, Hashed, Store};
pub use table::CostTable;
pub use text::ParseError;
