//! How many states a tree may store, and what it checks as it grows.

use super::id::Id;
use super::meter::Meter;
use crate::model::error::{Result, SearchError};
use crate::model::statistics::Statistics;

/// A tree stops at each multiple of this many states, however wide one expansion.
const CHECKPOINT: usize = 256;

#[derive(Default)]
pub(crate) struct Quota {
    /// The tree may grow to this many states before it has to ask again.
    pub(super) room: usize,
    max_states: usize,
    /// States that count towards the limit but are stored in another tree.
    pub(super) elsewhere: usize,
    /// Whether look-ups have become better done in batches.
    pub(super) is_batching: bool,
}

impl Quota {
    #[inline]
    pub(super) fn new(meter: &Meter) -> Self {
        Self { max_states: meter.max_stored(), ..Self::default() }
    }

    /// Leaves `elsewhere` of the allowed states to another tree.
    #[inline]
    pub(crate) fn share(&mut self, elsewhere: usize) {
        self.elsewhere = elsewhere;
        self.room = self.room.min(self.max_states.saturating_sub(elsewhere));
    }

    /// Checks the limits for a tree of `len` states that is to grow, and says to how many it may.
    /// Now and then it asks `should_batch`, with the number of states in the whole search.
    #[inline]
    pub(super) fn allowance(
        &mut self,
        len: usize,
        should_batch: impl FnOnce(usize, &Statistics) -> bool,
        meter: &mut Meter,
    ) -> Result<usize> {
        let allowed = self.max_states.saturating_sub(self.elsewhere);
        if len >= allowed {
            return Err(SearchError::StateLimit { limit: meter.max_states() });
        }
        if len >= Id::CAPACITY {
            return Err(SearchError::StoreFull { capacity: Id::CAPACITY });
        }
        // Batches can break ties differently. So they begin only here, where a new tree and a reused
        // one both stop.
        if len > 0 && len.is_multiple_of(CHECKPOINT) {
            meter.check_time()?;
            self.is_batching |= should_batch(len + self.elsewhere, &meter.statistics);
        }
        Ok((len + 1).next_multiple_of(CHECKPOINT).min(allowed).min(Id::CAPACITY))
    }
}
