//! Shares a list of jobs among threads, for every `par_` engine.
//!
//! The calling thread starts on the jobs alone, and so learns whether they are worth any threads. If
//! they are, it only supervises from then on: it reads the clock, calls the progress callback, and
//! stops the workers after a limit, an error or a panic.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::model::error::{Result, SearchError};
use crate::store::clock::Clock;
use crate::store::meter::{Meter, Tally};

/// The calling thread works alone for this long at least, to estimate how long the rest will take.
const TRIAL: Duration = Duration::from_micros(100);

/// Starting a thread takes some tens of microseconds, so each must have this much to do.
const LEAST_WORK: Duration = Duration::from_micros(500);

const SUPERVISION_PERIOD: Duration = Duration::from_millis(1);

/// How many threads to use; 0 for one on each core.
pub(crate) struct Workers(pub(crate) usize);

/// What a job returns. `Break` ends all the jobs.
pub(crate) type Job<B> = Result<ControlFlow<B>>;

impl Workers {
    /// Calls `work` for each job number below `jobs`, in rising order as far as threads allow, until
    /// one breaks.
    ///
    /// Each thread has one of the `workers` to itself. There must be one, and more are added as they
    /// are needed.
    pub(crate) fn share<W: Send, B: Send>(
        &mut self,
        jobs: usize,
        workers: &mut Vec<W>,
        new_worker: impl Fn() -> W,
        meter: &mut Meter,
        work: impl Fn(&mut W, usize, &mut Meter) -> Job<B> + Sync,
    ) -> Result<Option<B>> {
        let mut clock = Clock::default();
        if self.0 != 1 && jobs > 2 {
            clock.resume();
        }
        for job in 0..jobs {
            let threads =
                if job.is_power_of_two() { self.worth(clock.read(), job, jobs) } else { 1 };
            if threads > 1 {
                while workers.len() < threads {
                    meter.push(workers, new_worker())?;
                }
                if let Some(outcome) = supervise(job..jobs, &mut workers[..threads], meter, &work) {
                    return outcome;
                }
            }
            if let ControlFlow::Break(reason) = work(&mut workers[0], job, meter)? {
                return Ok(Some(reason));
            }
        }
        Ok(None)
    }

    /// How many threads the rest of `jobs` deserve, if the first `done` took `spent`.
    fn worth(&mut self, spent: Duration, done: usize, jobs: usize) -> usize {
        let shares = spent.div_duration_f64(LEAST_WORK) * (jobs - done) as f64 / done as f64;
        if spent < TRIAL || shares < 2.0 {
            return 1;
        }
        if self.0 == 0 {
            // Asking takes longer than a small search does.
            self.0 = thread::available_parallelism().map_or(1, usize::from);
        }
        self.0.min(shares as usize).min(jobs - done)
    }
}

/// Runs `jobs` on a thread for each of the `workers`. `None` if the system refuses every thread.
fn supervise<W: Send, B: Send>(
    jobs: std::ops::Range<usize>,
    workers: &mut [W],
    meter: &mut Meter,
    work: &(impl Fn(&mut W, usize, &mut Meter) -> Job<B> + Sync),
) -> Option<Result<Option<B>>> {
    let next_job = AtomicUsize::new(jobs.start);
    let tallies: Vec<Arc<Tally>> = workers.iter().map(|_| Arc::default()).collect();
    let run = |worker: &mut W, own: &mut Meter| {
        let stop_all = StopAll(&tallies);
        while let Some(job) = Some(next_job.fetch_add(1, Relaxed)).filter(|&job| job < jobs.end) {
            own.check_time()?;
            if let ControlFlow::Break(reason) = work(worker, job, own)? {
                return Ok(Some(reason));
            }
        }
        // Only a thread that has run out of jobs leaves the others be.
        std::mem::forget(stop_all);
        Ok(None)
    };
    thread::scope(|scope| {
        // The progress callback can panic too.
        let stop_all = StopAll(&tallies);
        // Nothing is sent: the channel closes when the last thread ends.
        let (at_work, ended) = mpsc::channel::<()>();
        let threads: Vec<_> = (workers.iter_mut().zip(&tallies))
            .filter_map(|(worker, tally)| {
                let (mut own, at_work) =
                    (meter.for_worker(tally.clone(), tallies.len()), at_work.clone());
                let body = move || {
                    let _at_work = at_work;
                    (run(worker, &mut own), own)
                };
                thread::Builder::new().spawn_scoped(scope, body).ok()
            })
            .collect();
        drop(at_work);
        threads.first()?;

        let before = meter.statistics.expanded;
        let mut outcome = Ok(None);
        while outcome.is_ok()
            && ended.recv_timeout(SUPERVISION_PERIOD) == Err(RecvTimeoutError::Timeout)
        {
            let expanded = tallies.iter().map(|tally| tally.expanded.load(Relaxed) as u64);
            meter.statistics.expanded = before + expanded.sum::<u64>();
            outcome = meter.check_all().map(|()| None);
        }
        drop(stop_all);
        meter.statistics.expanded = before;
        for thread in threads {
            let (result, own) =
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            meter.absorb(&own);
            match (&outcome, result) {
                (Err(_), _) | (_, Ok(None) | Err(SearchError::Cancelled { .. })) => {}
                (_, Err(SearchError::ByteLimit { .. })) => outcome = Err(meter.byte_limit()),
                (_, result) => outcome = result,
            }
        }
        Some(outcome.and_then(|reason| meter.check_all().map(|()| reason)))
    })
}

/// Tells every worker to stop when it is dropped.
struct StopAll<'a>(&'a [Arc<Tally>]);

impl Drop for StopAll<'_> {
    fn drop(&mut self) {
        self.0.iter().for_each(|tally| tally.must_stop.store(true, Relaxed));
    }
}
