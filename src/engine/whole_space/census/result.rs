//! How many states lie at each depth.

/// The layers of a complete breadth-first search, from [`census`](crate::census()).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Census<State> {
    pub(crate) layers: Vec<u64>,
    pub(crate) deepest: Vec<State>,
}

/// The most states that [`Census::deepest`] gives.
pub(crate) const DEEPEST_KEPT: usize = 16;

impl<S> Census<S> {
    /// For each depth, the number of states whose fewest moves from a start is that depth.
    #[must_use]
    pub fn layers(&self) -> &[u64] {
        &self.layers
    }

    /// The number of reachable states.
    #[must_use]
    pub fn total(&self) -> u64 {
        self.layers.iter().sum()
    }

    /// The states of the last layer with the lowest indices, in that order: 16 of them at most.
    #[must_use]
    pub fn deepest(&self) -> &[S] {
        &self.deepest
    }
}
