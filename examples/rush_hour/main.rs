//! Rush Hour: slide cars along their lanes until the one in the third row reaches the right edge.
//!
//! ```text
//! G B B . L .
//! G H I . L M
//! G H I A A M →   A slide of any length is one move. This layout takes 51.
//! C C C K . M
//! . . J K D D
//! E E J F F .
//! ```
//!
//! A car never leaves its lane, so a state is three bits for each car in a `u64`. Every move can be
//! undone, so the hardest start is the state farthest from all the solved ones: a second `explore`.

#[path = "../common/mod.rs"]
mod common;
mod legend;
mod model;

use std::process::ExitCode;

use common::boards::{self, Cells, Format, Size};
use model::{EMPTY, SIDE};
use puzzle_search::{Adapt, SearchProblem, Searcher};

const HELP: &str = "\
Usage: rush_hour [--hardest] [--show] [FILE]

Prints, for each layout, the fewest moves (or -1) and the number of reachable states.

The input (FILE, or standard input) holds layouts: each a line of 36 characters, row by row, or a
grid of six lines. `o` or `.` is empty (or else `_`, `-`, `0` or `@`), `x` or `#` is a wall, and
any other character is one car. The car that lies along the third row must reach the right edge;
among several there, it is `A`. Labels, other columns, headers and `# comments` are passed over.

  --hardest  also print the hardest start among those states, and its fewest moves
  --show     draw each solution";

const FORMAT: Format = Format { cells: Cells::Symbols, sizes: &[Size::new(SIDE, SIDE)] };

fn main() -> ExitCode {
    common::run(HELP, &["hardest", "show"], |args, out| {
        let puzzles = boards::read(&args.input()?, FORMAT, legend::parse)?;
        let mut searcher = Searcher::new();
        for puzzle in puzzles {
            let reached = searcher.explore(&puzzle)?;
            let solved = reached.iter().filter(|(state, _)| puzzle.is_goal(state));
            let nearest = solved.clone().next();
            write!(out, "{} {}", nearest.map_or(-1, |(_, moves)| i64::from(moves)), reached.len())?;
            if args.has("hardest") {
                let backwards =
                    searcher.explore(&(&puzzle).with_starts(solved.map(|(&state, _)| state)))?;
                if let Some((&state, moves)) = backwards.farthest().min() {
                    write!(out, " {} {moves}", String::from_iter(puzzle.layout(state)))?;
                }
            }
            writeln!(out)?;

            let Some((goal, _)) = nearest.filter(|_| args.has("show")) else { continue };
            let Some(solution) = reached.solution_to(&puzzle, goal)? else { continue };
            let moves = (1..).zip(solution.moves());
            let captions = moves.map(|(number, (car, by))| format!("move {number}: {car}{by:+}"));
            for (caption, &state) in
                ["start".to_owned()].into_iter().chain(captions).zip(solution.states())
            {
                let layout = puzzle.layout(state);
                common::draw(out, &caption, (SIDE, SIDE), |row, column| {
                    match layout[row * SIDE + column] {
                        EMPTY => '.',
                        name => name,
                    }
                })?;
            }
            writeln!(out)?;
        }
        Ok(())
    })
}
