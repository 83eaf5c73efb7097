//! Least costs by index, at a byte a state.

use std::fmt;
use std::hash::{Hash, Hasher};

/// The least cost from a start to each state of an [`Enumerable`](crate::Enumerable) problem, by
/// index, from [`cost_table`](crate::cost_table()).
///
/// A table that is slow to build can be [saved](Self::save) and [loaded](Self::load). Two tables are
/// equal if their costs are.
#[derive(Clone, Eq)]
#[must_use]
pub struct CostTable {
    pub(super) costs: Vec<u8>,
    /// Of the problem that the table was built for.
    pub(super) fingerprint: u64,
    /// Of a sample of its moves. A table that is small, or was read in format 1, has none.
    pub(super) digest: Option<u64>,
}

impl CostTable {
    /// The greatest cost that a table can hold.
    pub const MAX_COST: u8 = 254;

    /// What [`as_bytes`](Self::as_bytes) holds for an index that no start reaches.
    pub const UNREACHED: u8 = 255;

    /// The least cost of the state with this index, in one array read. `None` if no start reaches
    /// it.
    #[must_use]
    #[inline]
    pub fn get(&self, index: usize) -> Option<u8> {
        self.costs.get(index).copied().filter(|&cost| cost != Self::UNREACHED)
    }

    /// One byte for each index: its cost, or [`UNREACHED`](Self::UNREACHED).
    #[must_use]
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.costs
    }

    /// The [bytes](Self::as_bytes), owned.
    #[must_use]
    pub fn into_bytes(self) -> Vec<u8> {
        self.costs
    }
}

impl PartialEq for CostTable {
    fn eq(&self, other: &Self) -> bool {
        self.costs == other.costs
    }
}

impl Hash for CostTable {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.costs.hash(hasher);
    }
}

impl fmt::Debug for CostTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostTable").field("len", &self.costs.len()).finish_non_exhaustive()
    }
}
