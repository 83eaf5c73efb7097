//! Rubik's cube, solved by two searches that share the time.
//!
//! IDA* on the whole cube (`model.rs`) finds and proves the fewest turns, but each further turn
//! takes it 13 times as long. The two-phase method (`two_phase.rs`) solves any cube in about 20
//! turns, and proves nothing. Where the two meet, the solution is optimal.

#[path = "../common/mod.rs"]
mod common;
mod coordinate;
mod facelets;
mod geometry;
mod input;
mod model;
mod notation;
#[path = "../common/progress.rs"]
mod progress;
mod row;
#[path = "../common/tables.rs"]
mod tables;
mod turn;
mod two_phase;

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use coordinate::TableSource;
use geometry::Stickers;
use model::{Scrambled, Solver};
use puzzle_search::{SearchError, Searcher};
use tables::TableFolder;
use turn::Turn;
use two_phase::{Phases, Search};

const HELP: &str = "\
Usage: rubik [--seconds N] [--tables DIR] [--small] [--show] [FILE]

Prints, for each cube, the number of face turns that solve it and then those turns, or -1 if none do.
A half turn counts as one. Unless the solution is proven to be the shortest, the line goes on to say
that it may not be optimal, and gives a lower bound. Up to 13 turns are proven in under a second, and
each further turn takes about 13 times as long. A well-mixed cube gets 19 or 20 turns, and no proof.

The input (FILE, or standard input) holds one cube a line:
  a scramble     R U2 F', with wide turns (Rw or r), slices (M E S), rotations (x y z) and repeats such
                 as (R U)3. The answer is for the cube as it is then held
  54 facelets    UUUUUUUUURRRRRRRRRFFF..., row by row in the order URFDLB, as letters of faces or colours
  a timer's row  1. 12.34   R U F'
Labels, numbers, times, dates and `# comments` are passed over, and so are titles and statistics, with
a note.

  --seconds  how long to search each cube; 2 by default. It always goes on until it has a solution
  --tables   where to keep the tables, 147 MB that take some seconds to build; by default, in your
             cache folder
  --small    use tables of 9 MB: quick to build, but too weak to prove more than about 9 turns
  --show     draw each solution";

/// Up to this depth, the optimal search has the time to itself.
const QUICK_DEPTH: u8 = 13;

/// Up to this depth it takes next to no time, and so has no limit.
const FREE_DEPTH: u8 = 6;

/// About how many times as long each depth takes as the one before.
const GROWTH: u32 = 13;

struct Answer {
    turns: Vec<Turn>,
    /// No solution has fewer turns.
    lower_bound: usize,
}

fn main() -> ExitCode {
    common::run(HELP, &["seconds=", "tables=", "small", "show"], |args, out| {
        let time = args.seconds(2.0)?;
        let cubes = input::read(&args.input()?)?;
        let folder = TableFolder::from_args(args)?;
        let source: TableSource = &|name, a, b| folder.table(name, &a.paired_with(b));
        let (solver, mut phases) = (Solver::new(args.has("small"), source)?, None);
        let bar = progress::bar("solving", cubes.len());
        for &cube in bar.wrap_iter(cubes.iter()) {
            let Some(scrambled) = solver.scrambled(cube) else {
                bar.suspend(|| writeln!(out, "-1"))?;
                continue;
            };
            let mut prover = Prover { cube: scrambled, depth: 0, last_took: Duration::ZERO };
            let began = Instant::now();
            let answer = match prover.search_to(QUICK_DEPTH, time - time / 4)? {
                Some(turns) => Answer { lower_bound: turns.len(), turns },
                None => {
                    // Short scrambles need none of these tables, and loading them takes no cube's time.
                    let left = time.saturating_sub(began.elapsed());
                    let phases = match &mut phases {
                        Some(loaded) => loaded,
                        unloaded => unloaded.insert(bar.suspend(|| Phases::new(source))?),
                    };
                    close_in(prover, Search::new(phases, cube)?, left)?
                }
            };
            bar.suspend(|| print_answer(out, &answer, args.has("show").then_some(cube)))?;
        }
        Ok(())
    })
}

/// The optimal search, one depth at a time. The earlier depths that each repeats are a twelfth of its work.
struct Prover<'a> {
    cube: Scrambled<'a>,
    /// Every depth below this one has been searched in vain.
    depth: u8,
    last_took: Duration,
}

impl Prover<'_> {
    /// An optimal solution, if there is one within `last_depth` and `time` is enough to find it.
    fn search_to(&mut self, last_depth: u8, time: Duration) -> Result<Option<Vec<Turn>>> {
        let began = Instant::now();
        while self.depth <= last_depth {
            let before = began.elapsed();
            let mut searcher = Searcher::new().max_cost(self.depth);
            searcher.set_timeout((self.depth > FREE_DEPTH).then(|| time.saturating_sub(before)));
            match searcher.par_idastar(&self.cube) {
                Err(SearchError::CostLimit { .. }) => self.depth += 1,
                Err(SearchError::Timeout { .. }) => break,
                found => return Ok(found?.map(|solution| solution.into_moves())),
            }
            self.last_took = began.elapsed() - before;
        }
        Ok(None)
    }
}

/// Shortens the solution and raises the bound by turns, until they meet or the time is up.
fn close_in(mut prover: Prover, mut search: Search, time: Duration) -> Result<Answer> {
    let began = Instant::now();
    loop {
        // A depth that cannot be finished is of no use, so then the two phases get all that is left.
        let is_in_reach = prover.last_took * GROWTH < time.saturating_sub(began.elapsed()) / 2;
        let pause = if is_in_reach { began.elapsed() + prover.last_took * 2 } else { time };
        let lower_bound = usize::from(prover.depth);
        let turns = search.improve(|len| len == lower_bound || began.elapsed() >= pause)?;
        let left = time.saturating_sub(began.elapsed());
        if turns.len() == lower_bound || left.is_zero() {
            return Ok(Answer { turns, lower_bound });
        } else if let Some(turns) = prover.search_to(prover.depth, left)? {
            return Ok(Answer { turns, lower_bound });
        }
    }
}

fn print_answer(out: &mut dyn Write, answer: &Answer, shown: Option<Stickers>) -> io::Result<()> {
    let Answer { turns, lower_bound } = answer;
    write!(out, "{}", turns.len())?;
    turns.iter().try_for_each(|turn| write!(out, " {turn}"))?;
    if turns.len() > *lower_bound {
        write!(out, " may not be optimal; lower bound {lower_bound}")?;
    }
    writeln!(out)?;
    if let Some(cube) = shown {
        facelets::draw(out, "start", cube)?;
        for (number, turn) in (1..).zip(turns) {
            facelets::draw(out, &format!("move {number}: {turn}"), cube.after(&turns[..number]))?;
        }
        writeln!(out)?;
    }
    out.flush()
}
