//! The 15-puzzle, solved optimally by IDA* with additive pattern databases.
//!
//! ```text
//! .  a  a  a     The tiles fall into three patterns. For each, `cost_table` finds how many moves
//! b  b  a  a     of its own tiles bring them home from anywhere. No move is counted twice, so the
//! b  b  c  c     three add up to a lower bound, and a far better one than Manhattan distance.
//! b  c  c  c
//! ```
//!
//! A position keeps the cell of each tile, pattern by pattern, so a look-up is a shift and a read.
//! The 8-puzzle is small enough for Manhattan distance alone.

#[path = "../common/mod.rs"]
mod common;
mod goal;
mod model;
mod pattern;
#[path = "../common/progress.rs"]
mod progress;
#[path = "../common/tiles.rs"]
mod tiles;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use common::boards::{self, BLANKS, Cells, Format, Size};
use goal::Goal;
use model::Databases;
use puzzle_search::{Direction, Indexed, SearchProblem, Searcher, idastar};
use tiles::{Board, Tiles, blank_of, pack, slide, tile_at};

const HELP: &str = "\
Usage: fifteen [--goal first|last] [--manhattan] [--show] [FILE]

Prints, for each position, the fewest moves (or -1 if the goal is out of reach), the blank's steps
as letters UDLR, and the goal: blank-first for 0 1 2 ..., or blank-last for 1 2 ... 0.

The input (FILE, or standard input) holds 15-puzzles and 8-puzzles: each a line of 16 or 9 numbers,
row by row, or a grid. The blank is 0, or 16 (9), or one of _ . - * x. Labels, other columns,
headers and `# comments` are passed over. Of 17 (10) numbers, the first is a label whenever the
rest form a board.

  --goal       where the blank ends. By default a 15-puzzle goes to the one goal that it can
               reach, and an 8-puzzle to blank-last
  --manhattan  use Manhattan distance and no tables: quicker to start, far slower on hard positions
  --show       draw each solution";

const FORMAT: Format = Format { cells: Cells::Numbers, sizes: &[Size::new(3, 3), Size::new(4, 4)] };

fn main() -> ExitCode {
    common::run(HELP, &["goal=", "manhattan", "show"], |args, out| {
        let wanted: Option<Goal> = args.option("goal")?;
        let positions = boards::read(&args.input()?, FORMAT, parse)?;
        let mut databases = None;
        let bar = progress::bar("solving", positions.len());
        for position in bar.wrap_iter(positions.iter()) {
            let side = position.len().isqrt() as u32;
            let tiles = Tiles::new(side, side);
            let start = |goal: Goal| pack(goal.as_blank_first(position));
            // Where the side is even, exactly one goal can be reached; where odd, both or neither.
            let only_first = side.is_multiple_of(2) && tiles.is_solvable(start(Goal::BlankFirst));
            let goal =
                wanted.unwrap_or(if only_first { Goal::BlankFirst } else { Goal::BlankLast });

            let board = start(goal);
            let moves = if !tiles.is_solvable(board) {
                None
            } else if side == 3 || tiles.is_goal(&board) || args.has("manhattan") {
                idastar(&tiles.starting_at(board))?.map(|found| found.into_moves())
            } else {
                let databases = match &mut databases {
                    Some(built) => built,
                    unbuilt => unbuilt.insert(bar.suspend(build_databases)?),
                };
                idastar(&databases.puzzle(board))?.map(|found| found.into_moves())
            };
            let moves: Option<Vec<Direction>> =
                moves.map(|moves| moves.into_iter().map(|step| goal.real_step(step)).collect());
            bar.suspend(|| {
                print_answer(out, moves.as_deref(), goal)?;
                if let Some(moves) = moves.filter(|_| args.has("show")) {
                    draw_solution(out, &tiles, position, &moves)?;
                }
                out.flush()
            })?;
        }
        Ok(())
    })
}

fn build_databases() -> Result<Databases> {
    Ok(Databases::new(|pattern| {
        let bar = progress::expansions("building a table", pattern.state_count());
        Searcher::new().on_progress(bar).cost_table(pattern)
    })?)
}

/// The tile on each cell, with 0 for the blank.
fn parse(cells: &[&str]) -> Result<Vec<u8>> {
    let count = cells.len() as u8;
    let tile = |cell: &&str| match cell.parse::<u8>() {
        Ok(tile) if tile <= count => Some(tile % count),
        _ => BLANKS.contains(cell).then_some(0),
    };
    let tiles: Vec<u8> = cells.iter().filter_map(tile).collect();
    for tile in 0..count {
        ensure!(tiles.contains(&tile), "expected each of 0 to {} once, found no {tile}", count - 1);
    }
    Ok(tiles)
}

fn print_answer(out: &mut dyn Write, moves: Option<&[Direction]>, goal: Goal) -> io::Result<()> {
    match moves {
        None => writeln!(out, "-1 {goal}"),
        Some([]) => writeln!(out, "0 {goal}"),
        Some(moves) => {
            let letters: String = moves.iter().map(Direction::to_string).collect();
            writeln!(out, "{} {letters} {goal}", moves.len())
        }
    }
}

fn draw_solution(
    out: &mut dyn Write,
    tiles: &Tiles,
    position: &[u8],
    moves: &[Direction],
) -> io::Result<()> {
    let (side, mut board) = (position.len().isqrt(), pack(position.iter().copied()));
    let mut draw = |caption: &str, board: Board| {
        common::draw(out, caption, (side, side), |row, column| {
            match tile_at(board, (side * row + column) as u32) {
                0 => " .".to_owned(),
                tile => format!("{tile:2}"),
            }
        })
    };
    draw("start", board)?;
    for (number, &step) in (1..).zip(moves) {
        let blank = blank_of(board);
        tiles.steps(blank, |way, cell| {
            if way == step {
                board = slide(board, cell, blank);
            }
        });
        draw(&format!("move {number}: {step}"), board)?;
    }
    writeln!(out)
}
