//! The library's tests, in one binary so that the engines are compiled once.

mod allocation;
mod analysis;
mod beam;
#[path = "../support/boards.rs"]
mod boards;
mod brute_force;
mod checker;
mod closest;
mod contract;
mod control;
mod convenience;
mod deepening;
mod engines;
mod floats;
mod graph;
mod hashing;
#[path = "../support/heap.rs"]
mod heap;
mod implicit_graphs;
mod limits;
mod many_paths;
mod pathfinding_table;
mod permutations;
mod play;
mod questions;
mod random_graphs;
mod results;
mod runs;
mod saved_tables;
#[path = "../../benches/scramble.rs"]
mod scramble;
mod sliding;
mod stores;
mod text;
mod threads;
#[path = "../../examples/common/tiles.rs"]
mod tiles;
mod toy;
mod whole_space;
