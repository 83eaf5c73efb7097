//! Rubik's cube, solved in the fewest face turns by IDA* on every core.
//!
//! A cube is a handful of small numbers: where its corners are, how they are twisted, how its edges
//! are flipped, and where the edges of its middle layer are. A pair of those is a puzzle small enough
//! for `par_cost_table`, and a lower bound for the whole. The cube also takes as many turns with
//! another axis upright, so one table gives three bounds. The estimate is the greatest of them all.
//!
//! The state keeps the face that was turned last. That rules out turning it again, which leaves about
//! 13 of the 18 turns at each step and no short cycles.

#[path = "../common/mod.rs"]
mod common;
mod coordinate;
mod facelets;
mod geometry;
mod model;
#[path = "../common/progress.rs"]
mod progress;
#[path = "../common/tables.rs"]
mod tables;
mod turn;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use common::lines::lines;
use indicatif::ProgressBar;
use model::{Scrambled, Solver};
use puzzle_search::{SearchError, Searcher};
use tables::TableFolder;
use turn::Turn;

const HELP: &str = "\
Usage: rubik [--tables DIR] [--small] [--show] [FILE]

Prints, for each scramble, the fewest face turns that solve it and then those turns. A half turn
counts as one.

The input (FILE, or standard input) holds one scramble a line, in the usual notation: R U2 F'.
Line numbers and `# comments` are passed over. Wide turns, slices and rotations are refused, and so
is a cube given as its 54 facelets (UUUUUUUUURRR...).

Each further turn in the solution takes about 13 times as long: on two cores, a fraction of a second
for 13 turns, half a minute for 15, and hours for 17. A well-mixed cube needs 17 or 18.

  --tables  where to keep the tables, 139 MB that take some seconds to build; by default, in your
            cache folder
  --small   use tiny tables: quick to build, but too weak for more than about 9 turns
  --show    draw each solution";

fn main() -> ExitCode {
    common::run(HELP, &["tables=", "small", "show"], |args, out| {
        let scrambles = read(&args.input()?)?;
        let folder = TableFolder::from_args(args)?;
        let solver =
            Solver::new(args.has("small"), |name, a, b| folder.table(name, &a.paired_with(b)))?;
        let bar = progress::bar("solving", scrambles.len());
        for scramble in bar.wrap_iter(scrambles.iter()) {
            let solution = solve(&solver.scrambled(scramble), &bar)?;
            bar.suspend(|| {
                write!(out, "{}", solution.len())?;
                solution.iter().try_for_each(|turn| write!(out, " {turn}"))?;
                writeln!(out)?;
                if args.has("show") {
                    draw_solution(out, scramble, &solution)?;
                }
                out.flush()
            })?;
        }
        Ok(())
    })
}

fn read(text: &str) -> Result<Vec<Vec<Turn>>> {
    let mut scrambles = Vec::new();
    let lines = Vec::from_iter(lines(text));
    for (index, line) in lines.iter().enumerate() {
        if facelets::start(&lines[index..]) {
            return Err(line.error("expected turns, found a cube's facelets; give its scramble"));
        }
        let turns = turn::parse(line.text).map_err(|cause| line.error(cause))?;
        scrambles.extend((!turns.is_empty()).then_some(turns));
    }
    ensure!(!scrambles.is_empty(), "line 1: expected a scramble, found the end of the input");
    Ok(scrambles)
}

/// Searches one depth at a time, so that the bar can show it. The earlier depths that each search
/// repeats are a twelfth of its work.
fn solve(cube: &Scrambled<'_>, bar: &ProgressBar) -> Result<Vec<Turn>> {
    let (mut searcher, mut depth) = (Searcher::new(), 0);
    loop {
        bar.set_message(format!("depth {depth}"));
        searcher.set_max_cost(Some(depth));
        match searcher.par_idastar(cube) {
            Err(SearchError::CostLimit { .. }) => depth += 1,
            found => return Ok(found?.expect("a scramble can be undone").into_moves()),
        }
    }
}

fn draw_solution(out: &mut dyn Write, scramble: &[Turn], solution: &[Turn]) -> std::io::Result<()> {
    let mut turns = scramble.to_vec();
    geometry::draw(out, "start", &turns)?;
    for (number, &turn) in (1..).zip(solution) {
        turns.push(turn);
        geometry::draw(out, &format!("move {number}: {turn}"), &turns)?;
    }
    writeln!(out)
}
