//! The 15-puzzle, solved optimally on every core by IDA* with additive pattern databases.
//!
//! ```text
//! .  a  a  a     The tiles fall into three patterns. For each, `cost_table` finds how many moves
//! b  b  c  c     of its own tiles bring them home from anywhere. No move is counted twice, so the
//! b  b  c  c     three add up to a lower bound, and a far better one than Manhattan distance.
//! b  b  c  c
//! ```
//!
//! A position keeps the cell of each tile, pattern by pattern, so a look-up is a shift and a read.
//! The 8-puzzle is small enough for Manhattan distance alone. The 24-puzzle is too big for either, and
//! gets the best that `Beam` finds in the time allowed.

#[path = "../common/mod.rs"]
mod common;
mod goal;
mod model;
mod pattern;
#[path = "../common/progress.rs"]
mod progress;
#[path = "../common/tables.rs"]
mod tables;
#[path = "../common/tiles.rs"]
mod tiles;
mod twenty_four;

use std::io::{self, Write};
use std::process::ExitCode;
use std::task::Poll;
use std::time::Duration;

use anyhow::{Result, ensure};
use common::Args;
use common::boards::{self, BLANKS, Cells, Format, Size};
use goal::Goal;
use model::Databases;
use puzzle_search::{Beam, Direction, SearchError, SearchProblem, Searcher, Solution, par_idastar};
use tables::TableFolder;
use tiles::{Tiles, pack};
use twenty_four::TwentyFour;

const HELP: &str = "\
Usage: fifteen [--goal first|last] [--tables DIR] [--small] [--manhattan] [--seconds N] [--show]
               [FILE]

Prints, for each position, the fewest moves (or -1 if the goal is out of reach), the blank's steps
as letters UDLR, and the goal: blank-first for 0 1 2 ..., or blank-last for 1 2 ... 0.

A 24-puzzle gets the best solution that was found in time (or ? for none). Unless that is proven to
be the best, the line goes on to say that it may not be optimal, and gives a lower bound.

The input (FILE, or standard input) holds 8-, 15- and 24-puzzles: each a line of 9, 16 or 25 numbers,
row by row, or a grid. The blank is 0, or 16 (9, 25), or one of _ . - * x. Labels, other columns,
headers and `# comments` are passed over. Of 17 (10, 26) numbers, the first is a label whenever the
rest form a board.

  --goal       where the blank ends. By default a 15-puzzle goes to the one goal that it can
               reach, and the others to blank-last
  --tables     where to keep the 15-puzzle's tables, 115 MB that take some seconds to build; by
               default, in your cache folder
  --small      use tables of 17 MB: quicker to build, and a few times slower to search
  --manhattan  use Manhattan distance and no tables, which is far slower on hard positions
  --seconds    how long to search each 24-puzzle; 2 by default
  --show       draw each solution";

const FORMAT: Format =
    Format { cells: Cells::Numbers, sizes: &[Size::new(3, 3), Size::new(4, 4), Size::new(5, 5)] };

/// A beam that needs more than this stops early.
const BEAM_BYTES: usize = 1 << 30;

/// What a search found for the blank-first goal.
#[derive(Default)]
struct Answer {
    moves: Option<Vec<Direction>>,
    /// Present if the search ended without a proof.
    lower_bound: Option<u32>,
}

fn main() -> ExitCode {
    common::run(
        HELP,
        &["goal=", "tables=", "small", "manhattan", "seconds=", "show"],
        |args, out| {
            let wanted: Option<Goal> = args.option("goal")?;
            let seconds = args.seconds(2.0)?;
            let positions = boards::read(&args.input()?, FORMAT, parse)?;
            let mut databases = None;
            let bar = progress::bar("solving", positions.len());
            for position in bar.wrap_iter(positions.iter()) {
                // Where the side is even, exactly one goal can be reached; where odd, both or neither.
                let only_first =
                    position.len() == 16 && Tiles::new(4, 4).is_solvable(pack(position.clone()));
                let goal =
                    wanted.unwrap_or(if only_first { Goal::BlankFirst } else { Goal::BlankLast });
                let start = goal.as_blank_first(position);
                let mut answer = match start.len() {
                    25 => solve_in_time(&start, seconds)?,
                    _ => solve_optimally(&start, args, &mut databases, &bar)?,
                };
                answer.moves.iter_mut().flatten().for_each(|step| *step = goal.real_step(*step));
                bar.suspend(|| {
                    print_answer(out, &answer, goal)?;
                    if let Some(moves) = answer.moves.filter(|_| args.has("show")) {
                        draw_solution(out, position.clone(), &moves)?;
                    }
                    out.flush()
                })?;
            }
            Ok(())
        },
    )
}

fn solve_optimally(
    start: &[u8],
    args: &Args,
    databases: &mut Option<Databases>,
    bar: &indicatif::ProgressBar,
) -> Result<Answer> {
    let side = start.len().isqrt() as u32;
    let (tiles, board) = (Tiles::new(side, side), pack(start.iter().copied()));
    let moves = if !tiles.is_solvable(board) {
        None
    } else if side == 3 || tiles.is_goal(&board) || args.has("manhattan") {
        par_idastar(&tiles.starting_at(board))?.map(Solution::into_moves)
    } else {
        let folder = TableFolder::from_args(args)?;
        let patterns = if args.has("small") { model::SMALL } else { model::LARGE };
        let load = || Databases::new(patterns, |name, pattern| folder.table(name, pattern));
        let databases = match databases {
            Some(loaded) => loaded,
            unloaded => unloaded.insert(bar.suspend(load)?),
        };
        par_idastar(&databases.puzzle(board))?.map(Solution::into_moves)
    };
    Ok(Answer { moves, lower_bound: None })
}

fn solve_in_time(start: &[u8], time: Duration) -> Result<Answer> {
    let Some(puzzle) = TwentyFour::new(start) else { return Ok(Answer::default()) };
    let mut run = Searcher::new().max_bytes(BEAM_BYTES).start(Beam, puzzle);
    let lower_bound = match run.step_for(time) {
        Ok(Poll::Ready(_)) => None,
        Ok(Poll::Pending)
        | Err(SearchError::ByteLimit { .. } | SearchError::OutOfMemory { .. }) => {
            Some(run.lower_bound())
        }
        Err(error) => return Err(error.into()),
    };
    Ok(Answer { moves: run.best()?.map(Solution::into_moves), lower_bound })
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

fn print_answer(out: &mut dyn Write, answer: &Answer, goal: Goal) -> io::Result<()> {
    match (answer.moves.as_deref(), answer.lower_bound) {
        (None, None) => write!(out, "-1 {goal}")?,
        (None, Some(_)) => write!(out, "? {goal}")?,
        (Some([]), _) => write!(out, "0 {goal}")?,
        (Some(moves), _) => {
            let letters: String = moves.iter().map(Direction::to_string).collect();
            write!(out, "{} {letters} {goal}", moves.len())?;
        }
    }
    match answer.lower_bound {
        Some(least) => writeln!(out, " may not be optimal; lower bound {least}"),
        None => writeln!(out),
    }
}

fn draw_solution(
    out: &mut dyn Write,
    mut position: Vec<u8>,
    moves: &[Direction],
) -> io::Result<()> {
    let side = position.len().isqrt();
    let mut draw = |caption: &str, position: &[u8]| {
        common::draw(out, caption, (side, side), |row, column| {
            match position[side * row + column] {
                0 => " .".to_owned(),
                tile => format!("{tile:2}"),
            }
        })
    };
    draw("start", &position)?;
    for (number, &step) in (1..).zip(moves) {
        let blank = position.iter().take_while(|&&tile| tile != 0).count();
        tiles::steps((side as u32, position.len() as u32), blank as u32, |way, cell| {
            if way == step {
                position.swap(blank, cell as usize);
            }
        });
        draw(&format!("move {number}: {step}"), &position)?;
    }
    writeln!(out)
}
