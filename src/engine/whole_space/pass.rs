//! One pass over a table, on one thread or several.

use std::ops::Range;

use crate::engine::threads::Threads;
use crate::limits::Meter;
use crate::model::Result;

/// A pass is cut into this many jobs at most, which evens out the threads' work.
const MOST_JOBS: usize = 256;

/// A job has at least this many items.
const SMALLEST_JOB: usize = 8;

/// How the passes over a problem of the type `P` are run. Only threads need it to be `Sync`.
pub(crate) trait Passes<P> {
    /// Calls `work` on ranges that together cover `0..len`, each with one of the `workers`.
    fn run<W: Default + Send>(
        &mut self,
        problem: &P,
        len: usize,
        workers: &mut Vec<W>,
        meter: &mut Meter,
        work: impl Fn(&mut W, &P, Range<usize>, &mut Meter) -> Result<()> + Sync,
    ) -> Result<()>;
}

pub(crate) struct OneThread;

impl<P> Passes<P> for OneThread {
    fn run<W: Default + Send>(
        &mut self,
        problem: &P,
        len: usize,
        workers: &mut Vec<W>,
        meter: &mut Meter,
        work: impl Fn(&mut W, &P, Range<usize>, &mut Meter) -> Result<()> + Sync,
    ) -> Result<()> {
        work(&mut workers[0], problem, 0..len, meter)
    }
}

impl<P: Sync> Passes<P> for Threads {
    fn run<W: Default + Send>(
        &mut self,
        problem: &P,
        len: usize,
        workers: &mut Vec<W>,
        meter: &mut Meter,
        work: impl Fn(&mut W, &P, Range<usize>, &mut Meter) -> Result<()> + Sync,
    ) -> Result<()> {
        let size = len.div_ceil(MOST_JOBS).max(SMALLEST_JOB);
        self.share(len.div_ceil(size), workers, W::default, meter, |worker, job, meter| {
            work(worker, problem, job * size..len.min((job + 1) * size), meter)
        })
    }
}
