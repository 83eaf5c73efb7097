//! Optimal solutions to puzzles.

#![forbid(unsafe_code)]

mod control;
mod cost;
mod engine;
mod error;
mod exploration;
mod functions;
mod grid;
mod memory;
mod problem;
mod queue;
mod searcher;
pub mod sliding;
mod solution;
mod store;
mod text;
pub mod toy;
mod tree;

pub use control::Statistics;
pub use cost::Cost;
pub use error::SearchError;
pub use exploration::Exploration;
pub use functions::*;
pub use grid::{Cell, Direction};
pub use problem::{Heuristic, Indexed, SearchProblem};
pub use searcher::Searcher;
pub use solution::{Solution, SolutionOf};
pub use store::{Array, Hashed, Store};
pub use text::ParseError;
