//! Criterion times each entrant; this keeps the times, so that one run can end in a table of
//! ratios.

#![allow(dead_code, reason = "each benchmark uses a part")]

#[path = "../tests/support/heap.rs"]
pub mod heap;

use std::fmt::Debug;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

#[derive(Clone, Debug)]
pub struct Measured<A> {
    /// The median of the samples.
    pub time: Duration,
    pub peak_heap: usize,
    pub answer: A,
}

pub struct Harness(Criterion);

impl Harness {
    pub fn from_args() -> Self {
        let criterion = Criterion::default()
            .sample_size(10)
            .nresamples(1001)
            .warm_up_time(Duration::from_millis(100))
            .measurement_time(Duration::from_millis(400));
        Self(criterion.configure_from_args())
    }

    /// Measures `work`, unless the command line filters it out.
    pub fn measure<A>(
        &mut self,
        workload: &str,
        entrant: &str,
        work: &mut dyn FnMut() -> A,
    ) -> Option<Measured<A>> {
        let (mut times, mut first) = (Vec::new(), None);
        let mut group = self.0.benchmark_group(workload);
        group.sampling_mode(SamplingMode::Flat).bench_function(entrant, |bencher| {
            bencher.iter_custom(|runs| {
                let began = Instant::now();
                for _ in 0..runs {
                    first.get_or_insert(black_box(heap::measure(&mut *work)));
                }
                times.push(began.elapsed().div_f64(runs as f64));
                began.elapsed()
            });
        });
        group.finish();
        let (answer, heap) = first?;
        let mut samples = times.split_off(times.len().saturating_sub(10));
        samples.sort();
        Some(Measured { time: samples[samples.len() / 2], peak_heap: heap.peak, answer })
    }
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
pub fn print_table(header: &str, rows: &[String]) {
    println!("\n| {header} |\n|{}", "---|".repeat(header.split('|').count()));
    rows.iter().for_each(|row| println!("| {row} |"));
}
