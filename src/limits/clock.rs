//! The deadlines of a search, on a clock that also runs in a browser.

use std::time::Duration;

cfg_select! {
    all(target_family = "wasm", target_os = "unknown") => {
        pub(crate) use web_time::Instant;
    }
    _ => {
        pub(crate) use std::time::Instant;
    }
}

/// The progress callback is due after this much time.
const PROGRESS_PERIOD: Duration = Duration::from_millis(25);

/// If two looks at the clock are further apart than this, expansions are slow.
const SLOW_PERIOD: Duration = Duration::from_micros(400);

/// The moments at which something is due in one step of a search. `None` is never.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) began: Instant,
    pub(super) timeout: Option<Instant>,
    pub(super) pause: Option<Instant>,
    report: Instant,
    slow: Instant,
}

impl Clock {
    pub(super) fn start(timeout: Option<Duration>, pause: Option<Duration>) -> Self {
        let began = Instant::now();
        let [timeout, pause] = [timeout, pause].map(|left| began.checked_add(left?));
        Self { began, timeout, pause, report: began + PROGRESS_PERIOD, slow: began }
    }

    /// Whether it is time to report progress. If so, the next period begins.
    #[inline]
    pub(super) fn is_report_due(&mut self, now: Instant) -> bool {
        let is_due = now >= self.report;
        if is_due {
            self.report = now + PROGRESS_PERIOD;
        }
        is_due
    }

    /// Whether this is the first call, or the last one was long ago.
    #[inline]
    pub(super) fn has_been_slow(&mut self, now: Instant) -> bool {
        now >= std::mem::replace(&mut self.slow, now + SLOW_PERIOD)
    }
}
