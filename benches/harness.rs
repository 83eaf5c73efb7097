//! Times the entrants of a workload in turns, so that a busy moment slows them all alike.

#![allow(dead_code, reason = "each benchmark uses a part")]

#[path = "../tests/support/heap.rs"]
pub mod heap;

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// A workload has at least this many turns, and more until it has taken this long.
const FEWEST_TURNS: usize = 3;
const TIME_PER_WORKLOAD: Duration = Duration::from_millis(800);

/// In its turn, an entrant repeats its work for this long.
const TURN: Duration = Duration::from_millis(15);

/// A first run that is shorter than this is not timed.
const WARM_UP: Duration = Duration::from_millis(200);

#[derive(Clone, Debug)]
pub struct Measured<A> {
    /// The median of the turns.
    pub time: Duration,
    pub peak_heap: usize,
    pub answer: A,
}

pub type Entrant<'a, A> = &'a mut dyn FnMut() -> A;

/// Whether the command line names no workloads, or has a part of this one's name.
pub fn is_chosen(workload: &str) -> bool {
    let filters = Vec::from_iter(std::env::args().skip(1).filter(|arg| !arg.starts_with('-')));
    filters.is_empty() || filters.iter().any(|filter| workload.contains(filter))
}

/// Measures each entrant, unless the command line leaves the workload out.
pub fn race<A>(workload: &str, entrants: &mut [Entrant<'_, A>]) -> Option<Vec<Measured<A>>> {
    if !is_chosen(workload) {
        return None;
    }
    eprintln!("{workload}");
    let (began, mut turns) = (Instant::now(), Vec::from_iter(entrants.iter().map(|_| Vec::new())));
    while turns[0].len() < FEWEST_TURNS || began.elapsed() < TIME_PER_WORKLOAD {
        turns.iter_mut().zip(&mut *entrants).for_each(|(turns, work)| turns.push(take_turn(work)));
    }
    let median = |mut turns: Vec<Measured<A>>| {
        turns.sort_by_key(|turn| turn.time);
        turns.swap_remove(turns.len() / 2)
    };
    Some(turns.into_iter().map(median).collect())
}

/// [`race`] for a fixed number of entrants.
pub fn measure<A, const N: usize>(
    workload: &str,
    mut entrants: [Entrant<'_, A>; N],
) -> Option<[Measured<A>; N]> {
    race(workload, &mut entrants)?.try_into().ok()
}

fn take_turn<A>(work: &mut Entrant<'_, A>) -> Measured<A> {
    let (mut began, mut runs) = (Instant::now(), 1);
    let (answer, heap) = heap::measure(&mut *work);
    // A short first run would be timed on the caches and the heap that another entrant left.
    if began.elapsed() < WARM_UP {
        (began, runs) = (Instant::now(), 0);
    }
    while runs == 0 || began.elapsed() < TURN {
        black_box(work());
        runs += 1;
    }
    Measured { time: began.elapsed() / runs, peak_heap: heap.peak, answer }
}

impl<A: PartialEq + Debug> Measured<A> {
    /// How many times faster this is than `other`, which must have the same answer.
    pub fn speedup_over(&self, other: &Self) -> f64 {
        assert_eq!(self.answer, other.answer, "the entrants disagree");
        other.time.div_duration_f64(self.time)
    }
}

pub fn size(bytes: usize) -> String {
    match bytes as f64 {
        bytes if bytes < 1e6 => format!("{:.1} kB", bytes / 1e3),
        bytes => format!("{:.1} MB", bytes / 1e6),
    }
}

/// Prints a Markdown table whose header and rows have `|` between their cells.
pub fn print_table(header: &str, rows: impl IntoIterator<Item = String>) {
    println!("\n| {header} |\n|{}", "---|".repeat(header.split('|').count()));
    rows.into_iter().for_each(|row| println!("| {row} |"));
}
