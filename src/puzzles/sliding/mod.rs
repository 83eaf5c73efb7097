//! The sliding-block board (NOIP 2013, "Huarong Dao").
//!
//! Each cell of a [`Board`] is fixed or movable. One movable cell is blank, and all the others hold
//! 1×1 pieces. A move slides a neighbouring piece into the blank. A [`Query`] asks for the fewest
//! moves that bring one marked piece to a target, and a [`Solver`] answers any number of them.
//!
//! # Example
//!
//! ```
//! use puzzle_search::sliding::{Board, Query, Solver};
//! use puzzle_search::{Cell, Direction};
//!
//! let board: Board = "0111\n0110\n0100".parse()?;
//! let mut solver = Solver::new(&board);
//! let (blank, piece, target) = (Cell::new(2, 1), Cell::new(0, 1), Cell::new(1, 1));
//! let query = Query { blank, piece, target };
//! assert_eq!(solver.fewest_moves(query)?, Some(2));
//! let moves = solver.moves(query)?.expect("there is a solution");
//! assert_eq!(moves.collect::<Vec<_>>(), [Direction::Up, Direction::Up]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Method
//!
//! The marked piece moves only when the blank is beside it, so the states that matter are
//! (the piece's cell, the side the blank is on): four for each cell, not one for each pair of
//! cells. To go on, the blank walks round the piece to the side ahead, and the two swap.
//!
//! ```text
//!   . . .      ┌───┐      . . .
//!   _ P .      _ P ▼      . _ P      a walk of 4 and a swap: 5 moves for one step
//! ```
//!
//! [`Route`] is that graph as a [`SearchProblem`](crate::SearchProblem), and the solver runs the
//! crate's own A* on it. Five things keep the search short:
//!
//! - **Components.** The blank gets round the piece only along a cycle, so the piece never leaves
//!   the biconnected component of its first move. Hopeless queries need no search.
//! - **Corridors.** Every step along a corridor takes the blank round the same shortest cycle, so
//!   one move of the search runs to the next junction.
//! - **Walks on demand.** The blank's walks round a junction are measured when first needed, and
//!   kept. They jump along corridors, and on small open boards they advance a row of bits at a
//!   time.
//! - **Necklaces.** Where a ring is one cell wide, the blank has to go all the way round it. Once
//!   such walks have done enough work to repay it, each part of the ring is measured once, and
//!   later walks jump over all the parts but their own.
//! - **Estimates.** On an open board a step costs 3 moves when it turns and 5 when it does not,
//!   which bounds every other board from below. Once queries have done enough work to repay it,
//!   the solver adds bounds from the distances to a few landmarks.
//!
//! Preparing a board is linear in its cells. The slow case is hundreds of long corridors that all
//! open into one large hall, where the walk round each corridor searches much of the hall. The time
//! then grows as the cells to the power 1.5.

mod board;
mod bypasses;
mod components;
mod corridors;
mod detours;
mod graph;
mod input;
mod landmarks;
mod layout;
mod memory;
mod moves;
mod necklaces;
mod ripple;
mod route;
mod solver;
mod turns;
mod walks;

pub use board::{Board, Error, MAX_SIDE, Query};
pub use graph::Position;
pub use input::Input;
pub use moves::Moves;
pub use route::Route;
pub use solver::Solver;
