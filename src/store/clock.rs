//! A stopwatch that also runs in a browser.

use std::time::Duration;

cfg_select! {
    all(target_family = "wasm", target_os = "unknown") => { use web_time::Instant; }
    _ => { use std::time::Instant; }
}

#[derive(Default)]
pub(crate) struct Clock {
    /// The time on it when it was last stopped.
    earlier: Duration,
    running_since: Option<Instant>,
    alarm: Option<Instant>,
}

impl Clock {
    pub(crate) fn resume(&mut self) {
        (self.running_since, self.alarm) = (Some(Instant::now()), None);
    }

    pub(crate) fn suspend(&mut self) {
        self.earlier = self.read();
        self.running_since = None;
    }

    pub(crate) fn set_alarm(&mut self, reading: Duration) {
        self.alarm = self
            .running_since
            .and_then(|since| since.checked_add(reading.saturating_sub(self.earlier)));
    }

    /// Whether an alarm is set and has yet to ring. This is quicker than a reading.
    #[inline]
    pub(crate) fn is_before_alarm(&self) -> bool {
        self.alarm.is_some_and(|alarm| Instant::now() < alarm)
    }

    #[inline]
    pub(crate) fn read(&self) -> Duration {
        self.running_since.map_or(self.earlier, |since| self.earlier + since.elapsed())
    }
}
