//! Limits, progress and statistics, shared by every engine.

use std::ops::{Add, ControlFlow};
use std::time::{Duration, Instant};

use crate::model::cost::Cost;
use crate::model::error::{Result, SearchError};

/// What a search has done so far, or did in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Statistics {
    /// How many times a state's moves were listed. Rebuilding the solution is not counted.
    pub expanded: u64,
    /// How many moves those expansions emitted.
    pub generated: u64,
    /// How many distinct states were stored. For IDA*, which stores only its path, the
    /// longest path that it was seen to hold.
    pub stored: usize,
    /// The memory held by the engine's tables, without what the states themselves point to.
    pub bytes: usize,
}

/// The `stored` and `bytes` of [`Statistics`], which engines work out only when asked.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) stored: usize,
    pub(crate) bytes: usize,
}

impl Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { stored: self.stored + other.stored, bytes: self.bytes + other.bytes }
    }
}

pub(crate) type Progress = Box<dyn FnMut(&Statistics) -> ControlFlow<()> + Send>;

/// Expansions between two calls of the progress callback.
const PROGRESS_INTERVAL: u64 = 4096;

/// The clock is read about this often, however long an expansion takes.
const CLOCK_PERIOD: Duration = Duration::from_micros(200);

/// The most expansions between two readings of the clock.
const MAX_CLOCK_INTERVAL: u64 = 256;

pub(crate) struct Control<C> {
    pub(crate) max_states: Option<usize>,
    pub(crate) max_cost: Option<C>,
    pub(crate) timeout: Option<Duration>,
    pub(crate) progress: Option<Progress>,
    pub(crate) statistics: Statistics,
    clock: Option<Clock>,
    /// The expansion counts at which the callback, and anything at all, are next due.
    progress_due: u64,
    poll_due: u64,
}

impl<C: Cost> Control<C> {
    pub(crate) fn new() -> Self {
        Self {
            max_states: None,
            max_cost: None,
            timeout: None,
            progress: None,
            statistics: Statistics::default(),
            clock: None,
            progress_due: 0,
            poll_due: 0,
        }
    }

    pub(crate) fn begin(&mut self) {
        self.statistics = Statistics::default();
        self.clock = self.timeout.map(Clock::start);
        self.progress_due = 0;
        self.poll_due = if self.clock.is_some() || self.progress.is_some() { 0 } else { u64::MAX };
    }

    /// Counts `count` expansions, unless the time is up or the callback cancels.
    #[inline]
    pub(crate) fn expand(&mut self, count: u64, usage: impl FnOnce() -> Usage) -> Result<()> {
        if self.statistics.expanded >= self.poll_due {
            self.poll(usage)?;
        }
        self.statistics.expanded += count;
        Ok(())
    }

    /// Raises the statistics to `usage`. They keep the peak, even once a result takes the tables.
    pub(crate) fn record(&mut self, usage: Usage) {
        self.statistics.stored = self.statistics.stored.max(usage.stored);
        self.statistics.bytes = self.statistics.bytes.max(usage.bytes);
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self, usage: impl FnOnce() -> Usage) -> Result<()> {
        self.record(usage());
        let expanded = self.statistics.expanded;
        self.poll_due = u64::MAX;
        if let Some(progress) = &mut self.progress {
            if expanded >= self.progress_due {
                if progress(&self.statistics).is_break() {
                    return Err(SearchError::Cancelled { expanded });
                }
                self.progress_due = expanded + PROGRESS_INTERVAL;
            }
            self.poll_due = self.progress_due;
        }
        if let Some(clock) = &mut self.clock {
            self.poll_due = self.poll_due.min(expanded + clock.read()?);
        }
        Ok(())
    }

    /// The most states that the search may store.
    pub(crate) fn state_limit(&self) -> usize {
        self.max_states.unwrap_or(usize::MAX)
    }

    /// Refuses a number of states past `max_states`.
    #[inline]
    pub(crate) fn allow_states(&self, states: usize) -> Result<()> {
        match self.max_states {
            Some(limit) if states > limit => Err(SearchError::StateLimit { limit }),
            _ => Ok(()),
        }
    }
}

struct Clock {
    limit: Duration,
    began: Instant,
    last_reading: Duration,
    interval: u64,
}

impl Clock {
    fn start(limit: Duration) -> Self {
        Self { limit, began: Instant::now(), last_reading: Duration::ZERO, interval: 1 }
    }

    /// Checks the time, and says after how many expansions to check it again.
    fn read(&mut self) -> Result<u64> {
        let elapsed = self.began.elapsed();
        if elapsed >= self.limit {
            return Err(SearchError::Timeout { limit: self.limit });
        }
        let quick = elapsed.saturating_sub(self.last_reading) < CLOCK_PERIOD;
        self.interval = if quick { (2 * self.interval).min(MAX_CLOCK_INTERVAL) } else { 1 };
        self.last_reading = elapsed;
        Ok(self.interval)
    }
}
