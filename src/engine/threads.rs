//! Shares a list of jobs among threads, for every `par_` engine.
//!
//! The calling thread works too, with helpers from `rayon`'s pool. So an engine that is called inside
//! that pool starts no more threads than it has. Only the calling thread reports progress.

use std::mem::DropGuard;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::limits::{CALLED_OFF, Instant, Meter};
use crate::model::Result;

/// Waking a thread takes some tens of microseconds, so each must have this much to do.
pub(crate) const LEAST_WORK: Duration = Duration::from_micros(80);

/// Jobs that write to one table slow each other down, so they must be this many times as long.
const SHARING_OVERHEAD: u32 = 8;

/// The calling thread waits this long for the helpers' last jobs before it sleeps between looks.
const BUSY_WAIT: Duration = Duration::from_micros(200);
const SLEEP: Duration = Duration::from_millis(1);

/// The most threads to use; 0 for all of the pool's.
#[derive(Clone, Copy)]
pub(crate) struct Threads(pub(crate) usize);

impl Threads {
    /// How many of them this much `work` deserves.
    pub(crate) fn worth(self, work: Duration) -> usize {
        let most = if self.0 == 0 { usize::MAX } else { self.0 };
        match work.div_duration_f32(LEAST_WORK) as usize {
            // Asking for the size of the pool starts it.
            shares if shares < 2 || self.0 == 1 => 1,
            shares => shares.min(rayon_core::current_num_threads()).min(most),
        }
    }

    /// Calls `work` for each job number below `jobs`, in rising order as far as threads allow. A job
    /// ends the others early by returning [`CALLED_OFF`].
    ///
    /// The calling thread starts alone, and so learns what the jobs are worth. Each thread has one of
    /// the `workers` to itself. There must be one, and more are added as they are needed.
    pub(crate) fn share<W: Send>(
        self,
        jobs: usize,
        workers: &mut Vec<W>,
        new_worker: impl Fn() -> W,
        meter: &mut Meter,
        work: impl Fn(&mut W, usize, &mut Meter) -> Result<()> + Sync,
    ) -> Result<()> {
        let began = (jobs > 2).then(Instant::now);
        for job in 0..jobs {
            if let Some(began) = began.filter(|_| job.is_power_of_two())
                && let left = began.elapsed().mul_f32((jobs - job) as f32 / job as f32)
                && let threads @ 2.. = self.worth(left / SHARING_OVERHEAD).min(jobs - job)
            {
                while workers.len() < threads {
                    meter.memory.push(workers, new_worker())?;
                }
                return fork(job..jobs, &mut workers[..threads], meter, work);
            }
            if let error @ Err(_) = work(&mut workers[0], job, meter) {
                return unless_called_off(error);
            }
        }
        Ok(())
    }
}

fn unless_called_off(outcome: Result<()>) -> Result<()> {
    if outcome == Err(CALLED_OFF) { Ok(()) } else { outcome }
}

/// Runs `jobs` on a thread for each of the `workers`.
pub(crate) fn fork<W: Send, J>(
    jobs: impl Iterator<Item = J> + Send,
    workers: &mut [W],
    meter: &mut Meter,
    work: impl Fn(&mut W, J, &mut Meter) -> Result<()> + Sync,
) -> Result<()> {
    fn next<T>(items: &Mutex<impl Iterator<Item = T>>) -> Option<T> {
        items.lock().unwrap_or_else(PoisonError::into_inner).next()
    }
    let (threads, jobs, workers) =
        (workers.len(), Mutex::new(jobs), Mutex::new(workers.iter_mut()));
    on_threads(threads, meter, &|meter| {
        let Some(worker) = next(&workers) else { return Ok(()) };
        while let Some(job) = next(&jobs) {
            meter.listen()?;
            work(worker, job, meter)?;
        }
        Ok(())
    })?;
    meter.allow_expansions(meter.expanded)
}

/// Runs `body` on this many threads. An error or a panic on one stops the others.
fn on_threads(
    threads: usize,
    meter: &mut Meter,
    body: &(dyn Fn(&mut Meter) -> Result<()> + Sync),
) -> Result<()> {
    let (at_work, caller, failure) = (AtomicUsize::new(0), thread::current(), Mutex::new(Ok(())));
    meter.split(threads, |meter, helpers, signals| {
        let run = |meter: &mut Meter, body: &dyn Fn(&mut Meter) -> Result<()>| {
            let stop_all = DropGuard::new((), |()| signals.must_stop.store(true, Relaxed));
            match body(meter) {
                Ok(()) => DropGuard::dismiss(stop_all),
                Err(CALLED_OFF) => {}
                error => *failure.lock().unwrap_or_else(PoisonError::into_inner) = error,
            }
        };
        rayon_core::in_place_scope(|scope| {
            for helper in helpers {
                scope.spawn(|_| {
                    at_work.fetch_add(1, Relaxed);
                    // On its own stack, a meter shares no cache line with another.
                    let mut own = DropGuard::new(std::mem::take(helper), |own| {
                        *helper = own;
                        at_work.fetch_sub(1, Relaxed);
                        caller.unpark();
                    });
                    run(&mut own, body);
                });
            }
            run(meter, &|meter| body(meter).and_then(|()| supervise(&at_work, meter)));
        });
    });
    failure.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps the limits and the progress callback going while helpers are `at_work`.
fn supervise(at_work: &AtomicUsize, meter: &mut Meter) -> Result<()> {
    let began = Instant::now();
    while at_work.load(Relaxed) > 0 {
        meter.listen()?;
        meter.allow_expansions(meter.expanded)?;
        if began.elapsed() < BUSY_WAIT { thread::yield_now() } else { thread::park_timeout(SLEEP) }
    }
    Ok(())
}
