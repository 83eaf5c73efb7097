//! Counts a search's work, and holds it to its limits on states and time.

use std::mem::replace;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::clock::{Clock, Instant};
use super::memory::Memory;
use crate::model::{Result, SearchError, Statistics};

pub(crate) type Progress = Box<dyn FnMut(&Statistics) -> ControlFlow<()> + Send>;

/// The most states that a store can number.
pub(crate) const MOST_STATES: usize = (1 << 31) - 1;

/// What a thread gets once its work is no longer wanted. No user sees it.
pub(crate) const CALLED_OFF: SearchError = SearchError::Cancelled { expanded: u64::MAX };

/// The progress callback is due after this many expansions.
const PROGRESS_EXPANSIONS: u64 = 4096;

/// The most expansions or ticks between two looks at the clock or at a stop flag. Any expansion may
/// turn out to be slow, however quick the ones before it were.
const POLL_INTERVAL: u64 = 8;

/// A helper thread hands on its count of expansions after this many.
const HANDED_ON_AT_ONCE: u64 = 256;

/// Where `max_states` counts something else, this many items may be held however low it is.
const ALWAYS_STORED: usize = 1_000_000;

/// An engine may hold this many moves for each state that `max_states` allows.
const MOVES_PER_STATE: usize = 16;

/// A long fill looks at the clock after each run of this many bytes.
const FILLED_AT_ONCE: usize = 1 << 18;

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
pub(crate) enum Step {
    ToTheEnd,
    Expansions(u64),
    Time(Duration),
}

/// What the threads of one search tell each other.
#[derive(Default)]
pub(crate) struct Signals {
    /// Expansions by helpers that the calling thread has yet to count.
    expanded: AtomicUsize,
    pub(crate) must_stop: AtomicBool,
}

#[derive(Default)]
pub(crate) struct Meter {
    pub(crate) limits: Limits,
    pub(crate) progress: Option<Progress>,
    pub(crate) memory: Memory,
    pub(crate) expanded: u64,
    pub(crate) generated: u64,
    stored: usize,
    counted: Counted,
    /// How many states the tree at work may hold, and how many the search's other tree does.
    room: usize,
    stored_elsewhere: usize,
    /// Counts of expansions: for the next check of the limits, the next callback, and the pause.
    poll_at: u64,
    report_at: u64,
    pause_at: u64,
    ticks: u64,
    /// Runs only if something depends on the time.
    clock: Option<Clock>,
    time_used: Duration,
    /// Set while several threads are at work.
    signals: Option<Arc<Signals>>,
    /// On a helper thread, how many of its expansions it has handed on.
    handed_on: Option<u64>,
}

impl Meter {
    /// For work outside a search, which has no limits.
    pub(crate) fn unlimited() -> Self {
        Self { room: MOST_STATES, pause_at: u64::MAX, ..Self::default() }
    }

    /// Forgets the last search, but for the tables that it has left.
    #[inline]
    pub(crate) fn reset(&mut self, held_bytes: usize) {
        let (limits, progress) = (self.limits, self.progress.take());
        let memory = Memory::new(limits.max_bytes, held_bytes);
        *self = Self { limits, progress, memory, ..Self::default() };
        self.leave_room_for(0);
    }

    /// Has `max_states` count something else, before the search begins.
    pub(crate) fn count(&mut self, counted: Counted) {
        self.counted = counted;
        self.leave_room_for(0);
    }

    /// Notes that the search's other tree holds this many states.
    #[inline]
    pub(crate) fn leave_room_for(&mut self, stored_elsewhere: usize) {
        let least = if self.counted == Counted::Expansions { ALWAYS_STORED } else { 0 };
        self.stored_elsewhere = stored_elsewhere;
        self.room = MOST_STATES.min(self.max_states().max(least).saturating_sub(stored_elsewhere));
    }

    /// How many states the tree at work may hold.
    #[inline(always)]
    pub(crate) fn room(&self) -> usize {
        self.room
    }

    /// The error for a tree that needs more than its [`room`](Self::room).
    #[cold]
    pub(crate) fn no_room(&self) -> SearchError {
        match self.room {
            MOST_STATES => SearchError::StoreFull { capacity: MOST_STATES },
            _ => SearchError::StateLimit { limit: self.max_states() },
        }
    }

    #[inline]
    fn max_states(&self) -> usize {
        self.limits.max_states.unwrap_or(usize::MAX)
    }

    /// Refuses to hold more `moves` than both `least` and what is in proportion to `max_states`.
    #[inline]
    pub(crate) fn allow_moves(&self, moves: usize, least: usize) -> Result<()> {
        let limit = self.max_states();
        (moves <= least.max(limit.saturating_mul(MOVES_PER_STATE)))
            .ok_or(SearchError::StateLimit { limit })
    }

    #[inline]
    pub(crate) fn record_stored(&mut self, stored: usize) {
        self.stored = self.stored.max(stored);
    }

    pub(crate) fn statistics(&self) -> Statistics {
        let Self { expanded, generated, .. } = *self;
        let marked = self.max_states().min(expanded as usize);
        let stored = if self.counted == Counted::MarkedStates { marked } else { self.stored };
        Statistics { expanded, generated, stored, bytes: self.memory.peak() }
    }

    /// Begins a step, and starts the clock if anything depends on it.
    #[inline]
    pub(crate) fn resume(&mut self, step: Step) {
        let (count, time) = match step {
            Step::ToTheEnd => (u64::MAX, None),
            Step::Expansions(count) => (count, None),
            Step::Time(time) => (u64::MAX, Some(time)),
        };
        self.pause_at = self.expanded.saturating_add(count);
        self.poll_at = 0;
        if time.is_some() || self.is_timed() {
            let left = self.limits.timeout.map(|limit| limit.saturating_sub(self.time_used));
            self.clock = Some(Clock::start(left, time));
        }
    }

    #[inline]
    pub(crate) fn is_timed(&self) -> bool {
        self.limits.timeout.is_some() || self.progress.is_some()
    }

    /// Stops the clock until the next step.
    #[inline]
    pub(crate) fn suspend(&mut self) {
        if let Some(clock) = self.clock.take() {
            self.time_used += clock.began.elapsed();
        }
    }

    /// Counts an expansion, or says `false` if the step is over. The tree at work has `stored` states.
    #[inline(always)]
    pub(crate) fn may_expand(&mut self, stored: usize) -> Result<bool> {
        if self.expanded >= self.poll_at && !self.poll(stored)? {
            return Ok(false);
        }
        self.expanded += 1;
        Ok(true)
    }

    /// How many expansions may follow before the limits are next due; none if the step is over. The caller
    /// counts them.
    #[inline(always)]
    pub(crate) fn grant(&mut self, stored: usize) -> Result<u64> {
        if self.expanded >= self.poll_at && !self.poll(stored)? {
            return Ok(0);
        }
        Ok(self.poll_at - self.expanded)
    }

    /// Checks everything, and works out when that is next needed.
    #[cold]
    #[inline(never)]
    fn poll(&mut self, stored: usize) -> Result<bool> {
        self.record_stored(stored + self.stored_elsewhere);
        if self.expanded >= self.pause_at {
            return Ok(false);
        }
        let mut interval = if self.is_shared() { POLL_INTERVAL } else { u64::MAX };
        if let (Some(now), Some(clock)) = (self.listen()?, &mut self.clock) {
            interval = if clock.has_been_slow(now) { 1 } else { POLL_INTERVAL };
            if clock.pause.is_some_and(|pause| now >= pause) {
                // One more expansion is allowed, so that the shortest step still gets somewhere.
                self.pause_at = self.expanded + 1;
            }
        }
        self.poll_at = self.pause_at.min(self.expanded.saturating_add(interval));
        if self.counted != Counted::StoredStates {
            self.allow_expansions(self.expanded + 1)?;
            self.poll_at = self.poll_at.min(self.limits.max_states.map_or(u64::MAX, |n| n as u64));
        }
        if self.progress.is_some() {
            if self.expanded >= self.report_at {
                self.report_at = self.expanded + PROGRESS_EXPANSIONS;
                self.report()?;
            }
            self.poll_at = self.poll_at.min(self.report_at);
        }
        Ok(true)
    }

    /// Refuses this many expansions, if `max_states` counts them and they are more.
    pub(crate) fn allow_expansions(&self, expansions: u64) -> Result<()> {
        match self.limits.max_states.filter(|_| self.counted != Counted::StoredStates) {
            Some(limit) if expansions > limit as u64 => Err(SearchError::StateLimit { limit }),
            _ => Ok(()),
        }
    }

    /// Marks a small step of work that is no expansion, so that a timeout is heard during it.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<()> {
        if self.clock.is_some() || self.is_shared() {
            self.ticks += 1;
            if self.ticks.is_multiple_of(POLL_INTERVAL) {
                self.listen()?;
            }
        }
        Ok(())
    }

    /// Hears a timeout, a cancellation or another thread's stop. Returns the time, if that is kept.
    pub(crate) fn listen(&mut self) -> Result<Option<Instant>> {
        if let Some(signals) = &self.signals {
            match &mut self.handed_on {
                Some(handed_on) if self.expanded >= *handed_on + HANDED_ON_AT_ONCE => {
                    let count = self.expanded - replace(handed_on, self.expanded);
                    signals.expanded.fetch_add(count as usize, Relaxed);
                }
                None if signals.expanded.load(Relaxed) > 0 => {
                    self.expanded += signals.expanded.swap(0, Relaxed) as u64;
                }
                _ => {}
            }
            (!signals.must_stop.load(Relaxed)).ok_or(CALLED_OFF)?;
        }
        let Some(clock) = &mut self.clock else { return Ok(None) };
        let now = Instant::now();
        if let Some(limit) = self.limits.timeout
            && clock.timeout.is_some_and(|timeout| now >= timeout)
        {
            return Err(SearchError::Timeout { limit });
        }
        if clock.is_report_due(now) {
            self.report()?;
        }
        Ok(Some(now))
    }

    fn report(&mut self) -> Result<()> {
        let statistics = self.statistics();
        let is_cancelled = self.progress.as_mut().is_some_and(|tell| tell(&statistics).is_break());
        (!is_cancelled).ok_or(SearchError::Cancelled { expanded: self.expanded })
    }

    /// Makes `table` hold `len` items from `item`, and nothing else.
    #[inline]
    pub(crate) fn fill<T>(
        &mut self,
        table: &mut Vec<T>,
        len: usize,
        item: fn() -> T,
    ) -> Result<()> {
        table.clear();
        // Growing the old table keeps its pages, and new pages are dear.
        self.memory.reserve(table, len)?;
        loop {
            table.resize_with(len.min(table.len() + FILLED_AT_ONCE / size_of::<T>()), item);
            if table.len() == len {
                return Ok(());
            }
            self.listen()?;
        }
    }

    /// Whether other threads may be at work on the same tables.
    #[inline]
    pub(crate) fn is_shared(&self) -> bool {
        self.signals.is_some()
    }

    /// Has `work` run with this meter and one for each helper among `threads`, and adds up their counts.
    pub(crate) fn split<R>(
        &mut self,
        threads: usize,
        work: impl FnOnce(&mut Self, &mut [Self], &Signals) -> R,
    ) -> R {
        let (whole, signals) = (self.memory, Arc::new(Signals::default()));
        self.memory = whole.share(threads);
        self.signals = Some(signals.clone());
        self.poll_at = 0;
        let helper = |_| Self {
            progress: None,
            signals: Some(signals.clone()),
            handed_on: Some(0),
            expanded: 0,
            generated: 0,
            ..*self
        };
        let mut helpers = Vec::from_iter((1..threads).map(helper));
        let result = work(self, &mut helpers, &signals);

        self.signals = None;
        self.poll_at = 0;
        self.expanded += signals.expanded.load(Relaxed) as u64;
        let own = replace(&mut self.memory, whole);
        self.memory.absorb(own, whole);
        for helper in helpers {
            self.expanded += helper.expanded - helper.handed_on.unwrap_or(0);
            self.generated += helper.generated;
            self.record_stored(helper.stored);
            self.memory.absorb(helper.memory, whole);
        }
        result
    }
}
