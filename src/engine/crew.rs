//! The first phase on several threads: each expands some states, and drops the successors that the
//! tree already has. Their batches are then joined in order, for one thread to commit.

use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::threads::{Threads, fork};
use crate::limits::{CALLED_OFF, Instant, Meter, Steps, Sum};
use crate::model::{Cost, Result};
use crate::store::batch::WIDEST_EXPANSION;
use crate::store::{Batch, Id, Listed, Reusable, Screened, Tree, View};

/// A job should take this long. The last one of a round keeps the other threads waiting.
const JOB: Duration = Duration::from_micros(30);

/// Rounds double from the first number of jobs to the second, so a wrong guess costs little.
const FEWEST_JOBS: usize = 16;
const MOST_JOBS: usize = 512;

/// With expansions quicker than this, or moves, the commit outweighs what threads could save.
const QUICK_EXPANSION: Duration = Duration::from_nanos(500);
const QUICK_MOVE: Duration = Duration::from_nanos(40);

/// Expansions on the calling thread are first timed after this many, and then in ever longer runs.
const FIRST_TIMED: u64 = 8;
const LONGEST_RUN: u64 = 1024;

/// About what threads take besides tables.
const THREAD_BYTES: usize = 1 << 12;

pub(crate) struct Crew<S, K, C> {
    threads: Threads,
    jobs: Vec<Job<S, K, C>>,
    /// The time of an expansion, if that is long enough for threads to pay.
    pace: Option<Duration>,
    /// One slow run may only be a table that grew, so it takes two.
    was_slow: bool,
    /// The start of the run that is being timed: the time, and the counts of expansions and of moves.
    timed_from: Option<(Instant, u64, u64)>,
    timed_until: u64,
}

/// Threads write to their jobs all the time, so no two may share a cache line.
#[repr(align(128))]
struct Job<S, K, C> {
    batch: Batch<S, K>,
    steps: Steps<C>,
    time: Duration,
}

impl<S, K, C> Crew<S, K, C>
where
    S: Clone + Eq + Hash + Send + Sync,
    K: Copy + PartialOrd + Send + Sync,
    C: Cost + Send + Sync,
{
    pub(crate) fn new(threads: Threads) -> Self {
        Self {
            threads,
            was_slow: false,
            jobs: Vec::new(),
            pace: None,
            timed_from: None,
            timed_until: FIRST_TIMED,
        }
    }

    /// The most states that a round should take now. It is zero unless threads may pay.
    #[inline(always)]
    pub(crate) fn appetite(&mut self, meter: &Meter) -> usize {
        if meter.expanded >= self.timed_until {
            let spent = self.timed_from.map(|(began, ..)| began.elapsed());
            self.set_pace(spent, meter);
        }
        let Some(pace) = self.pace else { return 0 };
        (2 * self.jobs.len()).clamp(FEWEST_JOBS, MOST_JOBS) * Self::states_per_job(pace)
    }

    fn states_per_job(pace: Duration) -> usize {
        (JOB.div_duration_f32(pace) as usize).max(1)
    }

    /// Judges the run that has taken this much time, and begins another.
    #[inline(never)]
    fn set_pace(&mut self, spent: Option<Duration>, meter: &Meter) {
        if let (Some(spent), Some((_, expanded, generated))) = (spent, self.timed_from) {
            let count = (meter.expanded - expanded) as f32;
            let moves = (meter.generated - generated) as f32;
            let is_slow = spent > QUICK_EXPANSION.mul_f32(count) + QUICK_MOVE.mul_f32(moves);
            let was_slow = std::mem::replace(&mut self.was_slow, is_slow);
            self.pace = (is_slow && was_slow && self.threads.0 != 1).then(|| spent.div_f32(count));
        }
        self.timed_from = Some((Instant::now(), meter.expanded, meter.generated));
        self.timed_until = meter.expanded + meter.expanded.min(LONGEST_RUN);
    }

    /// Gathers the successors of `count` states into `batch`, and gives the range of the moves' costs.
    /// `extend` adds a move to a path.
    ///
    /// `None` leaves those states to the calling thread: they are too few, their moves are too many to
    /// hold at once, or an expansion has failed, and its error has to take its place in the search's order.
    pub(crate) fn gather<V: View<S, C> + Sync>(
        &mut self,
        (view, tree): (V, &Listed<S, K>),
        (count, nth_state): (usize, impl Fn(usize) -> Id + Sync),
        extend: impl Fn(K, C) -> Sum<K> + Sync,
        batch: &mut Batch<S, K>,
        meter: &mut Meter,
    ) -> Result<Option<Steps<C>>> {
        let Some(pace) = self.pace.filter(|_| meter.memory.can_spare(THREAD_BYTES)) else {
            return Ok(None);
        };
        let threads @ 2.. = self.threads.worth(pace.saturating_mul(count as u32)).min(count) else {
            return Ok(None);
        };
        let job_count = count.div_ceil(Self::states_per_job(pace));
        while self.jobs.len() < job_count {
            let job = Job { batch: Batch::default(), steps: Steps::NONE, time: Duration::ZERO };
            if meter.memory.push(&mut self.jobs, job).is_err() {
                return Ok(self.disband(meter));
            }
        }
        self.set_pace(None, meter);
        // Together, the jobs may have the room of one wide expansion.
        let room = AtomicUsize::new(self.jobs.iter().map(|job| job.batch.capacity()).sum());
        let is_too_wide =
            |meter: &Meter| meter.allow_moves(room.load(Relaxed), WIDEST_EXPANSION).is_err();
        let jobs = self.jobs[..job_count].iter_mut().enumerate();
        fork(jobs, &mut vec![(); threads], meter, |(), (nth, job), meter| {
            let began = Instant::now();
            job.steps = Steps::NONE;
            for id in (count * nth / job_count..count * (nth + 1) / job_count).map(&nth_state) {
                meter.may_expand(tree.len())?;
                let screen = |next: &S, cost| match tree.id_of(view, next) {
                    Ok(Some(known)) if tree.cost(known) <= cost => Screened::Dropped,
                    _ => Screened::Passed(id),
                };
                let (so_far, room_before) = (tree.cost(id), job.batch.capacity());
                let extend = |step| {
                    job.steps.include(step);
                    extend(so_far, step)
                };
                meter.generated += job.batch.gather(view, (&tree[id], screen), extend, meter).0;
                if job.batch.capacity() > room_before {
                    room.fetch_add(job.batch.capacity() - room_before, Relaxed);
                    (!is_too_wide(meter)).ok_or(CALLED_OFF)?;
                }
            }
            job.time = began.elapsed();
            Ok(())
        })?;

        let (jobs, mut steps) = (&mut self.jobs[..job_count], Steps::NONE);
        if is_too_wide(meter) || jobs.iter().any(|job| job.batch.has_fault()) {
            return Ok(self.disband(meter));
        }
        for job in &mut *jobs {
            steps.merge(job.steps);
            batch.append(&mut job.batch, meter)?;
        }
        let spent = jobs.iter().map(|job| job.time).sum();
        self.set_pace(Some(spent), meter);
        if self.pace.is_none() {
            // It was the commit that took the time, and it will be again.
            self.timed_until = 4 * meter.expanded;
        }
        Ok(Some(steps))
    }

    /// Gives up on threads for the rest of the search.
    #[cold]
    fn disband(&mut self, meter: &mut Meter) -> Option<Steps<C>> {
        meter.memory.release(self.jobs.iter().map(|job| job.batch.bytes()).sum());
        meter.memory.free(&mut self.jobs);
        *self = Self::new(Threads(1));
        None
    }
}
