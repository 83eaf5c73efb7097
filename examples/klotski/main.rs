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

use anyhow::{Result, ensure};
use common::boards::{self, Cells, Format, Size};
use model::{COLUMNS, EMPTY, Klotski, ROWS, Slide};
use puzzle_search::Searcher;

const HELP: &str = "\
Usage: klotski [--states] [--show] [FILE]

Prints, for each layout, the fewest moves that bring the block to the bottom centre, or -1.

The input (FILE, or standard input) holds layouts 4 wide and 5 high: each a line of 20 characters,
row by row, or a grid of five lines. `@`, `.`, `_` and `0` are empty. Any other character is one
piece: 1×1, 1×2, 2×1, or the one 2×2 block. Labels, other columns, headers and `# comments` are
passed over.

  --states  also print how many states are reachable, without and with mirrors folded
  --show    draw each solution";

const FORMAT: Format = Format { cells: Cells::Symbols, sizes: &[Size::new(ROWS, COLUMNS)] };

fn main() -> ExitCode {
    common::run(HELP, &["states", "show"], |args, out| {
        let puzzles = boards::read(&args.input()?, FORMAT, parse)?;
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

fn parse(cells: &[&str]) -> Result<(Klotski, Vec<char>)> {
    let symbols = || cells.iter().flat_map(|cell| cell.chars());
    let layout: Vec<char> = symbols().map(|c| if "._0".contains(c) { EMPTY } else { c }).collect();
    ensure!(layout.contains(&EMPTY), "expected an empty cell (@, ., _ or 0), found none");
    // Where pieces are numbered and some other mark could be the gaps, 0 may be a piece.
    let zero_is_in_doubt = symbols().any(|c| c == '0')
        && layout.iter().any(char::is_ascii_digit)
        && symbols().any(|c| !c.is_alphanumeric());
    ensure!(!zero_is_in_doubt, "0 may be a numbered piece or an empty cell; use a letter or @");
    Ok((Klotski::new(&layout)?, layout))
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
