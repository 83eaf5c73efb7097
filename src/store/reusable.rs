//! What a searcher needs of the tables that it keeps, whatever their states and costs are.

pub(crate) trait Reusable {
    /// Drops the states, and keeps the allocations.
    fn clear(&mut self);

    /// The size of the allocations.
    fn bytes(&self) -> usize;

    /// How many states are stored.
    fn len(&self) -> usize;
}
