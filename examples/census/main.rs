//! How many positions of a puzzle lie at each distance from the solved one?
//!
//! Each puzzle here packs a position into a `u64` and numbers its positions without gaps, which is
//! all that `par_census` needs to search them at two bits each.

#[path = "../common/mod.rs"]
mod common;
mod hanoi;
mod pancake;
#[path = "../common/progress.rs"]
mod progress;
#[path = "../common/tiles.rs"]
mod tiles;

use std::io::Write;
use std::ops::RangeInclusive;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use puzzle_search::{Enumerable, Searcher};

const HELP: &str = "\
Usage: census tiles WxH | pancake N | hanoi N

Prints a bar chart of the number of positions at each depth. It takes two bits a position.

  tiles WxH  the sliding-tile puzzle of up to 16 cells, such as 3x3 (4x3 takes 60 MB)
  pancake N  a stack of N pancakes, up to 16 (12 take 120 MB)
  hanoi N    four pegs and N discs, up to 20 (15 take 270 MB)";

const BAR_WIDTH: u64 = 50;

fn main() -> ExitCode {
    common::run(HELP, &[], |args, out| match &args.values[..] {
        [kind, size] if kind == "tiles" => {
            let (columns, rows) =
                size.split_once(['x', 'X', '×']).context("expected a size such as 3x3")?;
            let (columns, rows) = (number(columns, 2..=8)?, number(rows, 2..=8)?);
            ensure!(columns * rows <= 16, "expected at most 16 cells, found {}", columns * rows);
            chart(out, &tiles::Tiles::new(columns, rows))
        }
        [kind, size] if kind == "pancake" => {
            chart(out, &pancake::Pancakes::new(number(size, 1..=16)?))
        }
        [kind, size] if kind == "hanoi" => {
            chart(out, &hanoi::Hanoi { discs: number(size, 1..=20)? })
        }
        _ => bail!("expected `tiles WxH`, `pancake N` or `hanoi N`; try --help"),
    })
}

fn number(text: &str, range: RangeInclusive<u32>) -> Result<u32> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.with_context(|| {
        format!("expected a number from {} to {}, found {text:?}", range.start(), range.end())
    })
}

fn chart(out: &mut dyn Write, puzzle: &(impl Enumerable + Sync)) -> Result<()> {
    let census = Searcher::new()
        .on_progress(progress::expansions("searching", puzzle.state_count()))
        .par_census(puzzle)?;
    let widest = census.layers().iter().copied().max().unwrap_or(1);
    let digits = widest.to_string().len();
    for (depth, &states) in census.layers().iter().enumerate() {
        let bar = "█".repeat((states * BAR_WIDTH).div_ceil(widest) as usize);
        writeln!(out, "{depth:3} {states:digits$} {bar}")?;
    }
    if let [earlier @ .., last] = census.layers() {
        writeln!(
            out,
            "{} states, {last} of them at the greatest depth, {}",
            census.total(),
            earlier.len()
        )?;
    }
    Ok(())
}
