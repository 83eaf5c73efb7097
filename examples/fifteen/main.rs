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

#[path = "../common/mod.rs"]
mod common;
mod model;
mod pattern;
#[path = "../common/progress.rs"]
mod progress;
#[path = "../common/tiles.rs"]
mod tiles;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use model::Databases;
use puzzle_search::{Direction, Indexed, Searcher, idastar};
use tiles::{Board, Tiles, blank_of, pack, slide, tile_at};

const HELP: &str = "\
Usage: fifteen [--manhattan] [--show] [FILE]

Prints, for each position, the fewest moves and the blank's steps as letters UDLR, or -1.

The input (FILE, or standard input) has one position a line: 16 numbers, row by row, with 0 for
the blank. The goal is 0 1 2 ... 15.

  --manhattan  use Manhattan distance and no tables: quicker to start, far slower on hard positions
  --show       draw each solution";

fn main() -> ExitCode {
    common::run(HELP, &["manhattan", "show"], |args, out| {
        let (tiles, boards) = (Tiles::new(4, 4), common::puzzles(&args.input()?, parse)?);
        let mut databases = None;
        if !args.has("manhattan") && boards.iter().any(|&board| tiles.is_solvable(board)) {
            databases = Some(Databases::new(|pattern| {
                let bar = progress::expansions("building a table", pattern.state_count());
                Searcher::new().on_progress(bar).cost_table(pattern)
            })?);
        }
        let bar = progress::bar("solving", boards.len());
        for board in bar.wrap_iter(boards.into_iter()) {
            let moves = match &databases {
                _ if !tiles.is_solvable(board) => None,
                Some(databases) => {
                    idastar(&databases.puzzle(board))?.map(|found| found.into_moves())
                }
                None => idastar(&tiles.starting_at(board))?.map(|found| found.into_moves()),
            };
            bar.suspend(|| print(out, &tiles, board, moves.as_deref(), args.has("show")))?;
        }
        Ok(())
    })
}

fn parse(line: &str) -> Result<Board> {
    let tile = |field: &str| {
        let tile = field.parse().ok().filter(|&tile| tile < 16);
        tile.with_context(|| format!("expected a number from 0 to 15, found {field:?}"))
    };
    let tiles: Vec<u8> = common::fields(line).map(tile).collect::<Result<_>>()?;
    ensure!(tiles.len() == 16, "expected 16 numbers, found {}", tiles.len());
    for tile in 0..16 {
        ensure!(tiles.contains(&tile), "expected each of 0 to 15 once, found no {tile}");
    }
    Ok(pack(tiles))
}

fn print(
    out: &mut dyn Write,
    tiles: &Tiles,
    mut board: Board,
    moves: Option<&[Direction]>,
    show: bool,
) -> Result<()> {
    let Some(moves) = moves else { return Ok(writeln!(out, "-1")?) };
    let letters: String = moves.iter().map(Direction::to_string).collect();
    writeln!(out, "{}", format!("{} {letters}", moves.len()).trim_end())?;
    if show {
        let mut draw = |caption: &str, board: Board| {
            common::draw(out, caption, (4, 4), |row, column| {
                match tile_at(board, (4 * row + column) as u32) {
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
        writeln!(out)?;
    }
    Ok(out.flush()?)
}
