//! A stopwatch that also runs in a browser.

use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time::Instant;

#[derive(Default)]
pub(crate) struct Clock {
    /// The time on it when it was last stopped.
    earlier: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    pub(crate) fn resume(&mut self) {
        self.running_since = Some(Instant::now());
    }

    pub(crate) fn suspend(&mut self) {
        self.earlier = self.read();
        self.running_since = None;
    }

    #[inline]
    pub(crate) fn read(&self) -> Duration {
        self.running_since.map_or(self.earlier, |since| self.earlier + since.elapsed())
    }
}
