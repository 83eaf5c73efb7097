//! The library's tests, in one binary so that the engines are compiled once.

mod allocation;
#[path = "../support/boards.rs"]
mod boards;
mod brute_force;
mod checker;
mod contract;
mod control;
mod convenience;
mod engines;
mod floats;
mod graph;
#[path = "../support/heap.rs"]
mod heap;
mod many_paths;
mod permutations;
mod random_graphs;
mod sliding;
mod text;
mod toy;
mod whole_space;
