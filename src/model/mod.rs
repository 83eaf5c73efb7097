//! The traits that describe a problem, and the values that every search speaks in.

pub(crate) mod cost;
pub(crate) mod error;
pub(crate) mod problem;
pub(crate) mod solution;
pub(crate) mod statistics;

pub(crate) use cost::{Cost, ZeroedCells, greater, is_tie, keep_least, lesser, zeroed_cells};
pub(crate) use error::{Result, SearchError};
pub(crate) use problem::{Enumerable, Heuristic, Indexed, Reversible, SearchProblem};
pub(crate) use solution::{Solution, SolutionOf};
pub(crate) use statistics::Statistics;
