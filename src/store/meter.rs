//! Counts a search's work, and holds it to its limits. Engines ask here before each expansion, and
//! tables before they grow.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::clock::Clock;
use crate::model::error::{Result, SearchError};
use crate::model::statistics::Statistics;

pub(crate) type Progress = Box<dyn FnMut(&Statistics) -> ControlFlow<()> + Send>;

/// The progress callback is due after this many expansions, and after this much time.
const PROGRESS_EXPANSIONS: u64 = 4096;
const PROGRESS_PERIOD: Duration = Duration::from_millis(25);

/// The most expansions or ticks between two looks at the clock or at a stop flag. Any expansion may
/// turn out to be slow, however quick the ones before it were.
const POLL_INTERVAL: u64 = 8;

/// A worker that has no timeout to hear may look less often.
const WORKER_INTERVAL: u64 = 64;

/// The clock is read in full this often. If that comes late, it is read before every expansion.
const ALARM_PERIOD: Duration = Duration::from_micros(200);

/// Where `max_states` counts something else, this many items may be held however low it is.
pub(crate) const ALWAYS_STORED: usize = 1_000_000;

/// An engine that stores moves may hold this many for each state that `max_states` allows.
const MOVES_PER_STATE: usize = 16;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Limits {
    pub(crate) max_states: Option<usize>,
    pub(crate) max_bytes: Option<usize>,
    pub(crate) timeout: Option<Duration>,
}

/// What `max_states` counts.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Counted {
    #[default]
    StoredStates,
    /// For an engine that stores only some of the states that it expands.
    Expansions,
    /// For one that marks each state in a table, and expands it once.
    MarkedStates,
}

/// How much a search may do before it pauses.
#[derive(Clone, Copy)]
pub(crate) enum Stint {
    ToTheEnd,
    Expansions(u64),
    Time(Duration),
}

/// What a worker thread shares with the thread that supervises it.
#[derive(Default)]
#[repr(align(64))]
pub(crate) struct Tally {
    pub(crate) expanded: AtomicUsize,
    pub(crate) must_stop: AtomicBool,
}

#[derive(Default)]
pub(crate) struct Meter {
    pub(crate) limits: Limits,
    pub(crate) progress: Option<Progress>,
    pub(crate) statistics: Statistics,
    /// Set on a worker thread.
    tally: Option<Arc<Tally>>,
    /// The size of the search's tables now.
    pub(super) held_bytes: usize,
    /// Runs only if something depends on the time.
    clock: Option<Clock>,
    pub(crate) counted: Counted,
    /// Counts of expansions: for the next look at the clock, the next check of everything, the next
    /// callback, and the end of the stint.
    poll_at: u64,
    due_at: u64,
    report_at: u64,
    pause_at: u64,
    /// Readings of the clock: at the last poll, the last callback, and the end of the stint.
    polled: Duration,
    reported: Duration,
    pause_time: Option<Duration>,
    ticks: u64,
    fault: Option<SearchError>,
    is_halted: bool,
}

impl Meter {
    /// Forgets the last search, but for the tables that it has left.
    #[inline]
    pub(crate) fn reset(&mut self, held_bytes: usize) {
        let statistics = Statistics { bytes: held_bytes, ..Statistics::default() };
        *self = Self {
            limits: self.limits,
            progress: self.progress.take(),
            statistics,
            held_bytes,
            ..Self::default()
        };
    }

    #[inline]
    pub(crate) fn resume(&mut self, stint: Stint) {
        let is_timed = matches!(stint, Stint::Time(_));
        if is_timed || self.limits.timeout.is_some() || self.progress.is_some() {
            self.clock.get_or_insert_default().resume();
        } else {
            self.clock = None;
        }
        (self.pause_at, self.pause_time) = match (stint, &self.clock) {
            (Stint::Expansions(count), _) => (self.statistics.expanded.saturating_add(count), None),
            (Stint::Time(time), Some(clock)) => (u64::MAX, clock.read().checked_add(time)),
            _ => (u64::MAX, None),
        };
        (self.poll_at, self.due_at) = (0, 0);
    }

    #[inline]
    pub(crate) fn is_timed(&self) -> bool {
        self.clock.is_some()
    }

    /// Stops the clock until the next stint.
    #[inline]
    pub(crate) fn suspend(&mut self) {
        self.clock.iter_mut().for_each(Clock::suspend);
    }

    /// Counts an expansion, or says `false` if the stint is over. `stored` is for the statistics.
    #[inline(always)]
    pub(crate) fn may_expand(&mut self, stored: usize) -> Result<bool> {
        if self.statistics.expanded >= self.poll_at && !self.poll(stored)? {
            return Ok(false);
        }
        self.statistics.expanded += 1;
        Ok(true)
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self, stored: usize) -> Result<bool> {
        let next = self.statistics.expanded + POLL_INTERVAL;
        if next <= self.due_at && self.clock.as_ref().is_some_and(Clock::is_before_alarm) {
            self.poll_at = next;
            return Ok(true);
        }
        self.check_limits(stored)
    }

    /// Checks everything, and works out when that is next needed.
    #[inline(never)]
    fn check_limits(&mut self, stored: usize) -> Result<bool> {
        self.record_stored(stored);
        self.check_fault()?;
        let expanded = self.statistics.expanded;
        if expanded >= self.pause_at {
            return Ok(false);
        }
        self.due_at = self.pause_at;
        if let Some(limit) =
            self.limits.max_states.filter(|_| self.counted != Counted::StoredStates)
        {
            self.allow_states(expanded + 1)?;
            self.due_at = self.due_at.min(limit as u64);
        }
        if self.progress.is_some() {
            self.report_by_count()?;
            self.due_at = self.due_at.min(self.report_at);
        }
        let interval = match (&self.clock, &self.tally) {
            (Some(_), _) => self.wind_clock()?,
            (_, Some(_)) if self.limits.timeout.is_some() => {
                self.check_time().map(|_| POLL_INTERVAL)?
            }
            (_, Some(_)) => self.check_time().map(|_| WORKER_INTERVAL)?,
            _ => u64::MAX,
        };
        self.poll_at = self.due_at.min(expanded.saturating_add(interval));
        Ok(true)
    }

    /// Checks the time, sets the alarm for the next check, and says after how many expansions to look.
    fn wind_clock(&mut self) -> Result<u64> {
        let (now, expanded) = (self.check_time()?, self.statistics.expanded);
        let is_slow = now > std::mem::replace(&mut self.polled, now) + 2 * ALARM_PERIOD;
        if self.pause_time.is_some_and(|time| now >= time) {
            // One more expansion is allowed, so that the shortest stint still gets somewhere.
            (self.pause_at, self.due_at) = (expanded + 1, expanded + 1);
        }
        let alarm = [self.limits.timeout, self.pause_time]
            .into_iter()
            .flatten()
            .fold(now + ALARM_PERIOD, Duration::min);
        self.clock.iter_mut().for_each(|clock| clock.set_alarm(alarm));
        Ok(if is_slow || expanded == 0 { 1 } else { POLL_INTERVAL })
    }

    /// Marks a small step of work that is no expansion, so that a timeout is heard during it.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<()> {
        if self.clock.is_some() || self.tally.is_some() {
            self.ticks += 1;
            if self.ticks.is_multiple_of(POLL_INTERVAL) {
                self.check_time()?;
            }
        }
        Ok(())
    }

    /// Hears a timeout, a cancellation or a supervisor's stop, and returns the time if it is kept.
    pub(crate) fn check_time(&mut self) -> Result<Duration> {
        if let Some(tally) = &self.tally {
            tally.expanded.store(self.statistics.expanded as usize, Relaxed);
            if tally.must_stop.load(Relaxed) {
                return Err(SearchError::Cancelled { expanded: self.statistics.expanded });
            }
        }
        let Some(now) = self.clock.as_ref().map(Clock::read) else { return Ok(Duration::ZERO) };
        if let Some(limit) = self.limits.timeout.filter(|&limit| now >= limit) {
            return Err(SearchError::Timeout { limit });
        }
        if self.progress.is_some() && now >= self.reported + PROGRESS_PERIOD {
            self.report(now)?;
        }
        Ok(now)
    }

    /// The meter of one of `workers` threads. It has a share of the memory, and reports to `tally`.
    pub(crate) fn for_worker(&self, tally: Arc<Tally>, workers: usize) -> Self {
        let max_bytes = self.limits.max_bytes.map(|_| self.spare_bytes() / workers);
        let limits = Limits { max_bytes, ..self.limits };
        Self {
            limits,
            counted: self.counted,
            tally: Some(tally),
            pause_at: u64::MAX,
            ..Self::default()
        }
    }

    /// Whether other threads may be at work on the same tables.
    #[inline]
    pub(crate) fn is_worker(&self) -> bool {
        self.tally.is_some()
    }

    /// Adds the work and the memory of a worker that has ended.
    pub(crate) fn absorb(&mut self, worker: &Self) {
        self.statistics.expanded += worker.statistics.expanded;
        self.statistics.generated += worker.statistics.generated;
        self.statistics.bytes =
            self.statistics.bytes.max(self.held_bytes + worker.statistics.bytes);
        self.held_bytes += worker.held_bytes;
        self.record_stored(worker.statistics.stored);
    }

    /// Checks every limit, and reports if that is due, after expansions that workers have made.
    pub(crate) fn check_all(&mut self) -> Result<()> {
        self.record_stored(0);
        self.allow_states(self.statistics.expanded)?;
        self.polled = self.check_time()?;
        self.report_by_count()
    }

    /// Calls the progress callback if enough expansions have passed.
    fn report_by_count(&mut self) -> Result<()> {
        if self.statistics.expanded >= self.report_at {
            self.report_at = self.statistics.expanded + PROGRESS_EXPANSIONS;
            self.report(self.polled)?;
        }
        Ok(())
    }

    fn report(&mut self, now: Duration) -> Result<()> {
        self.reported = self.reported.max(now);
        match self.progress.as_mut().map(|callback| callback(&self.statistics)) {
            Some(ControlFlow::Break(())) => {
                Err(SearchError::Cancelled { expanded: self.statistics.expanded })
            }
            _ => Ok(()),
        }
    }

    #[inline]
    pub(crate) fn record_stored(&mut self, stored: usize) {
        let Statistics { stored: most, expanded, .. } = self.statistics;
        let is_marking = self.counted == Counted::MarkedStates;
        self.statistics.stored =
            if is_marking { self.max_states().min(expanded as usize) } else { most.max(stored) };
    }

    #[inline]
    pub(crate) fn max_states(&self) -> usize {
        self.limits.max_states.unwrap_or(usize::MAX)
    }

    /// The most states that the search may store.
    #[inline]
    pub(crate) fn max_stored(&self) -> usize {
        self.max_states().max(if self.counted == Counted::Expansions { ALWAYS_STORED } else { 0 })
    }

    /// Refuses to hold `moves` between stored states, if that is out of proportion to `max_states`.
    #[inline]
    pub(crate) fn allow_moves(&self, moves: usize) -> Result<()> {
        let limit = self.max_states();
        let allowed = limit.saturating_mul(MOVES_PER_STATE).max(ALWAYS_STORED);
        if moves > allowed { Err(SearchError::StateLimit { limit }) } else { Ok(()) }
    }

    /// Refuses a number of states past `max_states`.
    #[inline]
    fn allow_states(&self, states: u64) -> Result<()> {
        match self.limits.max_states {
            Some(limit) if states > limit as u64 => Err(SearchError::StateLimit { limit }),
            _ => Ok(()),
        }
    }

    /// Keeps an error from inside `emit`, which has no way to return one. The next expansion or
    /// [`check_fault`](Self::check_fault) reports it.
    #[cold]
    #[inline(never)]
    pub(crate) fn set_fault(&mut self, error: SearchError) {
        if !self.is_halted {
            self.fault.get_or_insert(error);
        }
        (self.poll_at, self.due_at) = (0, 0);
    }

    /// Does `work` unless there is a fault, and makes its error the fault. Says whether it was done.
    #[inline(always)]
    pub(crate) fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> bool {
        self.fault.is_none()
            && !self.is_halted
            && work(self).map_err(|error| self.set_fault(error)).is_ok()
    }

    #[inline(always)]
    pub(crate) fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    #[inline(always)]
    pub(crate) fn check_fault(&self) -> Result<()> {
        if self.has_fault() { self.clone_fault() } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn clone_fault(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// Ends the search before its next expansion. What the rest of this one does is no fault.
    #[cold]
    pub(crate) fn halt(&mut self) {
        (self.poll_at, self.due_at, self.pause_at, self.is_halted) = (0, 0, 0, true);
    }

    #[inline]
    pub(crate) fn is_halted(&self) -> bool {
        self.is_halted
    }

    /// Heeds faults again, for the building of the result.
    #[inline]
    pub(crate) fn end_halt(&mut self) {
        self.is_halted = false;
    }
}
