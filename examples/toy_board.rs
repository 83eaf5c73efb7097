//! HAOI 2008 "Moving Toys": the fewest moves that turn one 4×4 board of toys into another.
//!
//! The `toy` module holds the model and the text format. The count alone needs no search.

mod common;

use std::io::{self, Write};
use std::process::ExitCode;

use puzzle_search::Cell;
use puzzle_search::toy::{Board, Move, Puzzle};

const HELP: &str = "\
Usage: toy_board [--moves] [--show] [FILE]

Prints the fewest moves that turn the first board into the second, or -1.

The input (FILE, or standard input) is two boards of four rows of four digits, 1 for a toy.

  --moves  list the moves as `from-row from-column to-row to-column`, counted from 1
  --show   draw the solution: o toy, @ the toy that moved, * the cell it left";

fn main() -> ExitCode {
    common::run(HELP, &["moves", "show"], |args, out| {
        let puzzle: Puzzle = args.input()?.parse()?;
        writeln!(out, "{}", puzzle.fewest_moves().map_or(-1, i64::from))?;
        if !args.has("moves") && !args.has("show") {
            return Ok(());
        }
        let Some(solution) = puzzle.solve()? else { return Ok(()) };
        if args.has("moves") {
            solution.moves().iter().try_for_each(|step| writeln!(out, "{step}"))?;
        }
        if args.has("show") {
            draw(out, "start", puzzle.start, None)?;
            for (number, &step) in (1..).zip(solution.moves()) {
                let caption = format!("move {number}: from {} to {}", step.from(), step.to());
                draw(out, &caption, solution.states()[number], Some(step))?;
            }
        }
        Ok(())
    })
}

fn draw(out: &mut dyn Write, caption: &str, board: Board, last: Option<Move>) -> io::Result<()> {
    common::draw(out, caption, (4, 4), |row, column| match Cell::new(row, column) {
        cell if last.is_some_and(|step| step.to() == cell) => '@',
        cell if last.is_some_and(|step| step.from() == cell) => '*',
        cell if board.has_toy(cell) => 'o',
        _ => '.',
    })
}
