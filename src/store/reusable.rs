//! What a searcher needs of the tables that it keeps, whatever their states and costs are.

/// The defaults suit what owns no memory.
pub(crate) trait Reusable {
    /// Drops the states, and keeps the allocations.
    #[inline]
    fn clear(&mut self) {}

    /// The size of the allocations.
    #[inline]
    fn bytes(&self) -> usize {
        0
    }

    /// How many states count as stored.
    #[inline]
    fn states(&self) -> usize {
        0
    }
}

impl<T: Reusable> Reusable for Option<T> {
    #[inline]
    fn clear(&mut self) {
        self.iter_mut().for_each(T::clear);
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.as_ref().map_or(0, T::bytes)
    }

    #[inline]
    fn states(&self) -> usize {
        self.as_ref().map_or(0, T::states)
    }
}
