//! Sums that pass `max_cost` or overflow, and what they leave of an answer.

use std::cmp::Ordering;

use crate::model::cost::{Cost, lesser};
use crate::model::error::{Result, SearchError};

#[derive(Clone, Copy)]
pub(crate) struct Ceiling<C> {
    max_cost: Option<C>,
    limit: C,
    /// Every dropped path costs more than this. Only a pair can bring it below the limit.
    proven_up_to: C,
}

impl<C: Cost> Ceiling<C> {
    pub(crate) fn new(max_cost: Option<C>) -> Self {
        // An infinite limit is none.
        let max_cost =
            max_cost.filter(|limit| limit.partial_cmp(&C::MAX) != Some(Ordering::Greater));
        let limit = max_cost.unwrap_or(C::MAX);
        Self { max_cost, limit, proven_up_to: limit }
    }

    /// The sum, or else the greatest allowed cost below it.
    #[inline]
    pub(crate) fn add(&self, a: C, b: C) -> std::result::Result<C, C> {
        match a.try_add(b) {
            Ok(sum) if sum.is_within(self.limit) => Ok(sum),
            Ok(_) => Err(self.limit),
            Err(floor) => Err(lesser(self.limit, floor)),
        }
    }

    /// Whether `estimate` rules out a goal beyond a state that costs `cost` to reach. An optimum
    /// of exactly `MAX` is still found.
    #[inline]
    pub(crate) fn is_dead_end(&self, cost: C, estimate: C) -> bool {
        estimate.is_infinite() || estimate >= C::MAX && (cost > C::ZERO || self.limit < C::MAX)
    }

    pub(crate) fn max_cost(&self) -> Option<C> {
        self.max_cost
    }

    pub(crate) fn limit(&self) -> C {
        self.limit
    }

    /// Takes over what `other` knows of dropped paths.
    pub(crate) fn absorb(&mut self, other: Self) {
        self.drop_path(other.proven_up_to);
    }

    /// Notes that a path was dropped, for which [`add`](Self::add) gave `floor`.
    pub(crate) fn drop_path(&mut self, floor: C) {
        self.proven_up_to = lesser(self.proven_up_to, floor);
    }

    /// Refuses a cost that a dropped path might have beaten.
    pub(crate) fn certify(&self, cost: C) -> Result<()> {
        if cost.is_within(self.proven_up_to) { Ok(()) } else { Err(self.error()) }
    }

    /// Whether a path that `max_cost` allows was dropped, or there is no `max_cost` to blame.
    pub(crate) fn blames_overflow(&self) -> bool {
        self.max_cost.is_none() || self.proven_up_to < self.limit
    }

    /// The outcome of a search that found no goal: "no solution" if it `is_proof`, or else an
    /// error.
    pub(crate) fn no_goal<R>(&self, is_proof: bool) -> Result<Option<R>> {
        if is_proof { Ok(None) } else { Err(self.error()) }
    }

    /// Why the paths that were dropped leave the search without an answer.
    pub(crate) fn error(&self) -> SearchError {
        match self.max_cost {
            Some(limit) if !self.blames_overflow() => SearchError::cost_limit(limit),
            _ => SearchError::cost_overflow::<C>(),
        }
    }
}
