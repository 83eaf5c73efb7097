//! What a search has done.

/// What a search has done so far, or did in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Statistics {
    /// How many times a state's moves were listed. Rebuilding the solution is not counted.
    pub expanded: u64,
    /// How many moves those expansions emitted.
    pub generated: u64,
    /// The most states that were stored at once.
    pub stored: usize,
    /// The peak memory of the engine's tables, with its result and what a reused searcher has
    /// kept, but without what the states themselves point to.
    pub bytes: usize,
}
