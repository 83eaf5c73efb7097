//! Klotski: slide the 2×2 block to the bottom centre of a board 4 wide and 5 high.
//!
//! ```text
//! H A A I
//! H A A I     A move is one continuous slide of a piece, turns included.
//! J B B K     This layout takes 81.
//! J N O K
//! P . . Q
//! ```
//!
//! Pieces of one shape are alike, so a state is only where the corners of each shape are, in a
//! `u64`. Its `Eq` and `Hash` ignore mirroring, which halves the search; the solution is replayed
//! from the real start, so its moves still play on the real board.

#[path = "../common/mod.rs"]
mod common;
mod model;

use std::io::{self, Write};
use std::process::ExitCode;

use model::{COLUMNS, EMPTY, Klotski, ROWS, Slide};
use puzzle_search::Searcher;

const HELP: &str = "\
Usage: klotski [--states] [--show] [FILE]

Prints, for each layout, the fewest moves that bring the block to the bottom centre, or -1.

The input (FILE, or standard input) has one layout a line: 20 characters, row by row. `@` is
empty, `A` is the 2×2 block, and any other character is one piece, 1×1, 1×2 or 2×1.

  --states  also print how many states are reachable, without and with mirrors folded
  --show    draw each solution";

fn main() -> ExitCode {
    common::run(HELP, &["states", "show"], |args, out| {
        let puzzles = common::puzzles(&args.input()?, |line| {
            let layout: Vec<char> = common::fields(line).flat_map(str::chars).collect();
            Ok((Klotski::new(&layout)?, layout))
        })?;
        let mut searcher = Searcher::new();
        for (mut puzzle, layout) in puzzles {
            let solution = searcher.bfs(&puzzle)?;
            write!(out, "{}", solution.as_ref().map_or(-1, |found| i64::from(found.cost())))?;
            if args.has("states") {
                for fold_mirrors in [false, true] {
                    puzzle.fold_mirrors = fold_mirrors;
                    write!(out, " {}", searcher.explore(&puzzle)?.len())?;
                }
            }
            writeln!(out)?;
            if let Some(solution) = solution.filter(|_| args.has("show")) {
                draw_solution(out, layout, solution.moves())?;
            }
        }
        Ok(())
    })
}

fn draw_solution(out: &mut dyn Write, mut layout: Vec<char>, slides: &[Slide]) -> io::Result<()> {
    let mut draw = |caption: &str, layout: &[char]| {
        common::draw(out, caption, (ROWS, COLUMNS), |row, column| {
            match layout[row * COLUMNS + column] {
                EMPTY => '.',
                name => name,
            }
        })
    };
    draw("start", &layout)?;
    for (number, &Slide { from, to }) in (1..).zip(slides) {
        let name = layout[from];
        let cells: Vec<usize> = (0..layout.len()).filter(|&cell| layout[cell] == name).collect();
        cells.iter().for_each(|&cell| layout[cell] = EMPTY);
        cells.iter().for_each(|&cell| layout[cell + to - from] = name);
        draw(&format!("move {number}: {name}"), &layout)?;
    }
    writeln!(out)
}
