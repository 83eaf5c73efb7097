//! IDA* on the 15-puzzle: pattern databases, their building included, beside Manhattan distance.

mod harness;
#[path = "../examples/fifteen/model.rs"]
mod model;
#[path = "../examples/fifteen/pattern.rs"]
mod pattern;
mod scramble;
#[path = "../examples/common/tiles.rs"]
mod tiles;

use fastrand::Rng;
use harness::{Harness, print_table};
use model::Databases;
use puzzle_search::{Heuristic, cost_table, idastar};
use tiles::Tiles;

const NAME: &str = "36 15-puzzles";

fn length(puzzle: &impl Heuristic<Cost = u32>) -> Option<u32> {
    idastar(puzzle).expect("no limits are set").map(|solution| solution.cost())
}

fn main() {
    let mut harness = Harness::from_args();
    let mut rng = Rng::with_seed(7);
    let puzzles: Vec<Tiles> =
        (0..36).map(|_| scramble::scrambled(&Tiles::new(4, 4), 60, &mut rng)).collect();
    let build = || Databases::new(|pattern| cost_table(pattern)).expect("the costs fit");
    let built = build();

    let tables = harness.measure(NAME, "building the tables", &mut || drop(build()));
    let patterns = harness.measure(NAME, "pattern databases", &mut || {
        puzzles.iter().map(|puzzle| length(&built.puzzle(puzzle.start))).collect::<Vec<_>>()
    });
    let manhattan =
        harness.measure(NAME, "Manhattan distance", &mut || puzzles.iter().map(length).collect());
    if let Some(((tables, patterns), manhattan)) = tables.zip(patterns).zip(manhattan) {
        let row = format!(
            "{NAME} | {:.2?} | {:.2?} | {:.0}x",
            manhattan.time,
            tables.time,
            patterns.speedup_over(&manhattan)
        );
        print_table(
            "Instances | Manhattan distance | Building the tables | Search with the tables",
            &[row],
        );
    }
}
