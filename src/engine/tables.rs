//! All that a search changes as it goes.

use crate::store::Reusable;

/// An engine's inner loop takes both by one reference, which leaves it one more register.
pub(crate) struct Tables<F, T> {
    /// What the engine keeps besides its tree.
    pub(crate) frontier: F,
    pub(crate) tree: T,
}

impl<F: Reusable, T: Reusable> Reusable for Tables<F, T> {
    #[inline]
    fn clear(&mut self) {
        self.frontier.clear();
        self.tree.clear();
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.frontier.bytes() + self.tree.bytes()
    }

    #[inline]
    fn states(&self) -> usize {
        self.tree.states()
    }
}
