//! Sokoban: push every box onto a goal, in the fewest pushes.
//!
//! ```text
//! #######
//! #@ $ .#     The player `@` pushes the box `$` onto the goal `.`: 2 rRR
//! #######
//! ```
//!
//! Walking is free, so a move is one push, and a state is the boxes and the region that the player
//! is in. Most pushes ruin the level. The estimate says so with `Cost::MAX`, and A* leaves those
//! states out. Some levels are far easier backwards, so two `Run`s take turns: one pushes from the
//! start and one pulls from the goals. When the time is up, each still has a lower bound.

mod block;
mod cells;
#[path = "../common/mod.rs"]
mod common;
mod dead_ends;
mod distances;
mod level;
mod matching;
mod model;
mod playback;
#[expect(dead_code, reason = "each example uses a part")]
#[path = "../common/progress.rs"]
mod progress;
mod pulls;
mod row;
mod slc;
mod xsb;

use std::io::Write;
use std::process::ExitCode;
use std::task::Poll;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use distances::{Distances, Sides};
use level::{Level, MAX_SIDE};
use model::{Push, Sokoban};
use pulls::Pulls;
use puzzle_search::{AStar, Run, SearchError, SearchProblem, Searcher, Solution};

const HELP: &str = "\
Usage: sokoban [--seconds N] [--show] [FILE]

Prints one line for each level: the fewest pushes and the moves in LURD notation (capitals push),
or -1 if there is no solution. If the time or 1 GiB of memory runs out first, the line is `?` and
a lower bound on the pushes. For an invalid level the line is `!`, the cause goes to standard error,
and the exit status is 1 once the other levels are done.

The input (FILE, or standard input) is a collection in XSB or in XML (.slc): `#` wall, `@` player,
`$` box, `.` goal, `+` player on a goal, `*` box on a goal, and a space, `-` or `_` for floor. `p`,
`P`, `b` and `B` stand for `@`, `+`, `$` and `*`. Run-length encoding is refused. A level is at most
64 by 64, with any number of boxes.

In XSB, titles, comments and blank lines separate the levels. Lettering drawn with `#` and `*` is
passed over. A row of `-` is a blank row of its level, unless it lies between two levels.

  --seconds N  the time for each level, such as 0.5 (default 10)
  --show       draw each solution, push by push";

const MAX_BYTES: usize = 1 << 30;

enum Answer {
    Solved(Vec<Push>),
    Unsolvable,
    AtLeast(u32),
}

fn main() -> ExitCode {
    common::run(HELP, &["seconds=", "show"], |args, out| {
        let time = args.seconds(10.0)?;
        let text = args.input()?;
        let levels = if slc::is_xml(&text) { slc::read(&text) } else { xsb::read(&text) }?;
        let bar = progress::bar("levels", levels.len());
        for level in &levels {
            match level {
                Ok(level) => {
                    let answer = solve(level, time)?;
                    bar.suspend(|| print(out, level, &answer, args.has("show")))?;
                }
                Err(cause) => bar.suspend(|| {
                    common::report(cause);
                    writeln!(out, "!").and_then(|()| out.flush())
                })?,
            }
            bar.inc(1);
        }
        let invalid = levels.iter().filter(|level| level.is_err()).count();
        ensure!(invalid == 0, "invalid levels: {invalid} of {}", levels.len());
        Ok(())
    })
}

/// Picks the size of a state. States own no heap, so `max_bytes` counts all that they take.
fn solve(level: &Level, time: Duration) -> Result<Answer> {
    match level.places.len().div_ceil(64) {
        _ if level.has_sealed_task => Ok(Answer::Unsolvable),
        ..=1 => search::<1>(level, time),
        2..=4 => search::<4>(level, time),
        5..=16 => search::<16>(level, time),
        _ => search::<{ MAX_SIDE * MAX_SIDE / 64 }>(level, time),
    }
}

fn search<const WORDS: usize>(level: &Level, time: Duration) -> Result<Answer> {
    let began = Instant::now();
    let sides = Sides::new(level);
    let pushes = Sokoban::<WORDS>::new(level, Distances::to_goals(&sides));
    let pulls = Pulls::new(&pushes, Distances::from_opening(&sides));
    let searcher = || Searcher::new().max_bytes(MAX_BYTES / 2);
    let mut forward = searcher().start(AStar, &pushes);
    let mut backward = searcher().start(AStar, pulls);
    loop {
        let ahead = take_turn(&mut forward)?;
        if let Some(Poll::Ready(found)) = ahead {
            return Ok(found.map_or(Answer::Unsolvable, Answer::Solved));
        }
        let back = take_turn(&mut backward)?;
        if let Some(Poll::Ready(found)) = back {
            let in_order = found.map(|pulls| pulls.into_iter().rev().collect());
            return Ok(in_order.map_or(Answer::Unsolvable, Answer::Solved));
        }
        if began.elapsed() >= time || (ahead.is_none() && back.is_none()) {
            return Ok(Answer::AtLeast(forward.lower_bound().max(backward.lower_bound())));
        }
    }
}

/// `None` from a run that is out of memory. A turn is one expansion rather than a span of time, so
/// that the same run wins, with the same moves, on any machine.
fn take_turn(
    run: &mut Run<impl SearchProblem<Move = Push>>,
) -> Result<Option<Poll<Option<Vec<Push>>>>> {
    match run.step(1) {
        Ok(poll) => Ok(Some(poll.map(|found| found.map(Solution::into_moves)))),
        Err(SearchError::ByteLimit { .. } | SearchError::OutOfMemory { .. }) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

fn print(out: &mut dyn Write, level: &Level, answer: &Answer, show: bool) -> Result<()> {
    match answer {
        Answer::Solved(pushes) if pushes.is_empty() => writeln!(out, "0")?,
        Answer::Solved(pushes) => {
            writeln!(out, "{} {}", pushes.len(), playback::lurd(level, pushes))?;
            if show {
                playback::draw(out, level, pushes)?;
            }
        }
        Answer::Unsolvable => writeln!(out, "-1")?,
        Answer::AtLeast(pushes) => writeln!(out, "? {pushes}")?,
    }
    Ok(out.flush()?)
}
