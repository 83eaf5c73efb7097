//! How many states lie at each depth.

/// The layers of a breadth-first search, from [`census`](crate::census()).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Census<State> {
    pub(crate) layers: Vec<u64>,
    pub(crate) deepest: Vec<State>,
    pub(crate) is_complete: bool,
}

/// The most states that [`Census::deepest`] gives.
pub(crate) const DEEPEST_KEPT: usize = 16;

impl<S> Census<S> {
    /// For each depth, the number of states whose fewest moves from a start is that depth.
    #[must_use]
    pub fn layers(&self) -> &[u64] {
        &self.layers
    }

    /// Whether the layers hold every reachable state. Only [`max_cost`](crate::Searcher::max_cost)
    /// can leave some out.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The number of states in all the layers.
    #[must_use]
    pub fn total(&self) -> u64 {
        self.layers.iter().copied().fold(0, u64::saturating_add)
    }

    /// The states of the last layer with the lowest indices, in that order: 16 of them at most.
    #[must_use]
    pub fn deepest(&self) -> &[S] {
        &self.deepest
    }
}
