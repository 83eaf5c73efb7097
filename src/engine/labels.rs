//! Move labels that a search can keep for nothing.

use std::mem::{needs_drop, take};

/// Labels that hold no data, such as `()`. They are all alike and take no memory, but safe code
/// cannot make one up. So a search saves one from each expansion, and its solution needs no replay.
pub(crate) struct Labels<M>(Vec<M>);

impl<M> Labels<M> {
    const ARE_FREE: bool = size_of::<M>() == 0 && !needs_drop::<M>();

    pub(crate) fn new() -> Self {
        Self(Vec::new())
    }

    #[inline(always)]
    pub(super) fn save(&mut self, label: Option<M>) {
        if Self::ARE_FREE && self.0.len() < u32::MAX as usize {
            self.0.extend(label);
        }
    }

    pub(super) fn are_saved(&self) -> bool {
        Self::ARE_FREE
    }

    /// Takes `count` labels, if there are that many.
    pub(super) fn take(&mut self, count: usize) -> Option<Vec<M>> {
        self.0.truncate(count);
        (self.0.len() == count).then(|| take(&mut self.0))
    }
}
