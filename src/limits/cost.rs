//! The rules for costs: which moves count, what happens to a sum that overflows or passes
//! `max_cost`, and what such a pruned path leaves of the answer.

use std::cmp::Ordering;
use std::hint::cold_path;

use crate::model::{Cost, Result, SearchError, greater, lesser};

/// A sum of costs. The error is a floor under one that was pruned, because it overflows or passes
/// `max_cost`. Only a pair whose second field overflows has a floor below the limit.
pub(crate) type Sum<C> = std::result::Result<C, C>;

#[derive(Clone, Copy)]
pub(crate) struct CostBound<C> {
    has_max_cost: bool,
    /// `max_cost`, or else the greatest cost.
    limit: C,
    /// Every lost path costs more than this.
    proven_up_to: C,
    /// Whether every state that a pruned path led to was searched all the same.
    is_complete: bool,
}

impl<C: Cost> CostBound<C> {
    pub(crate) fn new(max_cost: Option<C>) -> Self {
        // An infinite limit is none.
        let max_cost =
            max_cost.filter(|limit| limit.partial_cmp(&C::MAX) != Some(Ordering::Greater));
        let limit = max_cost.unwrap_or(C::MAX);
        Self { has_max_cost: max_cost.is_some(), limit, proven_up_to: limit, is_complete: true }
    }

    pub(crate) fn has_max_cost(&self) -> bool {
        self.has_max_cost
    }

    pub(crate) fn limit(&self) -> C {
        self.limit
    }

    pub(crate) fn proven_up_to(&self) -> C {
        self.proven_up_to
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.is_complete
    }

    #[inline(always)]
    pub(crate) fn add(&self, a: C, b: C) -> Sum<C> {
        match a.try_add(b) {
            Ok(sum) if sum.is_within(self.limit) => Ok(sum),
            sum => {
                cold_path();
                Err(lesser(self.limit, floor_of(sum)))
            }
        }
    }

    /// Whether `estimate` rules out a goal beyond a state that costs `cost` to reach. An optimum of
    /// exactly `MAX` is still found.
    #[inline(always)]
    pub(crate) fn is_dead_end(&self, cost: C, estimate: C) -> bool {
        estimate.is_infinite() || estimate >= C::MAX && (cost > C::ZERO || self.limit < C::MAX)
    }

    /// Notes a pruned path that may have been the cheapest way to its state.
    pub(crate) fn lose_path(&mut self, floor: C) {
        self.proven_up_to = lesser(self.proven_up_to, floor);
    }

    /// Notes a pruned path that may have been the only way to its state.
    pub(crate) fn lose_state(&mut self, floor: C) {
        self.lose_path(floor);
        self.is_complete = false;
    }

    /// Takes over what `other` has lost.
    pub(crate) fn absorb(&mut self, other: &Self) {
        self.proven_up_to = lesser(self.proven_up_to, other.proven_up_to);
        self.is_complete &= other.is_complete;
    }

    /// Refuses a cost that a lost path might have beaten.
    pub(crate) fn certify(&self, cost: C) -> Result<()> {
        if cost.is_within(self.proven_up_to) { Ok(()) } else { Err(self.error()) }
    }

    /// The same for a sum that may have overflowed.
    pub(crate) fn certify_sum(mut self, sum: Sum<C>) -> Result<C> {
        match sum {
            Ok(cost) => self.certify(cost).map(|()| cost),
            Err(floor) => {
                self.lose_path(floor);
                Err(self.error())
            }
        }
    }

    /// Refuses to call a search that found no goal a proof, if it has lost a state.
    pub(crate) fn certify_no_goal(&self) -> Result<()> {
        if self.is_complete { Ok(()) } else { Err(self.error()) }
    }

    /// Refuses a list of all the states within `max_cost`, if an overflow may have left one out.
    pub(crate) fn certify_all_states(&self) -> Result<()> {
        if self.blames_max_cost() { Ok(()) } else { self.certify_no_goal() }
    }

    /// Gives up if every path that is left costs at least `a + b`, and that is past `max_cost`.
    pub(crate) fn check_least(&self, a: Sum<C>, b: Sum<C>) -> Result<()> {
        if !self.has_max_cost {
            return Ok(());
        }
        match a.and_then(|least| self.add(least, floor_of(b))) {
            Ok(_) => Ok(()),
            Err(floor) if floor < self.limit => Ok(()),
            Err(_) => Err(SearchError::cost_limit(self.limit)),
        }
    }

    /// Gives up if a state of this cost, as a cost table holds it, is past `max_cost`.
    pub(crate) fn check_byte(&self, cost: u8) -> Result<()>
    where
        C: TryInto<u8>,
    {
        let is_past =
            !self.limit.is_valid() || self.limit.try_into().is_ok_and(|limit| limit < cost);
        if self.has_max_cost && is_past { Err(SearchError::cost_limit(self.limit)) } else { Ok(()) }
    }

    fn blames_max_cost(&self) -> bool {
        self.has_max_cost && self.proven_up_to.partial_cmp(&self.limit) != Some(Ordering::Less)
    }

    #[cold]
    pub(crate) fn error(&self) -> SearchError {
        if self.blames_max_cost() {
            SearchError::cost_limit(self.limit)
        } else {
            SearchError::cost_overflow::<C>()
        }
    }
}

/// A sum, or as near to it as the type goes.
#[inline(always)]
pub(crate) fn floor_of<C>(sum: Sum<C>) -> C {
    let (Ok(cost) | Err(cost)) = sum;
    cost
}

/// Whether a move of this cost can be made. An infinite one cannot.
#[inline(always)]
pub(crate) fn is_move<C: Cost>(cost: C) -> Result<bool> {
    if cost.is_valid() { Ok(!cost.is_infinite()) } else { Err(SearchError::invalid_cost(cost)) }
}

#[inline(always)]
pub(crate) fn checked_estimate<C: Cost>(estimate: C) -> Result<C> {
    if estimate.is_valid() { Ok(estimate) } else { Err(SearchError::invalid_estimate(estimate)) }
}

/// The range of the costs of some moves.
#[derive(Clone, Copy)]
pub(crate) struct Steps<C> {
    pub(crate) cheapest: C,
    pub(crate) dearest: C,
}

impl<C: Cost> Steps<C> {
    pub(crate) const NONE: Self = Self { cheapest: C::MAX, dearest: C::ZERO };

    #[inline(always)]
    pub(crate) fn include(&mut self, step: C) {
        self.merge(Self { cheapest: step, dearest: step });
    }

    #[inline(always)]
    pub(crate) fn merge(&mut self, other: Self) {
        self.cheapest = lesser(self.cheapest, other.cheapest);
        self.dearest = greater(self.dearest, other.dearest);
    }
}
