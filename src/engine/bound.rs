//! The rules for costs: which moves count, what happens to a sum that overflows or passes
//! `max_cost`, and what such a pruned path leaves of the answer.

use std::cmp::Ordering;

use crate::model::cost::{Cost, lesser};
use crate::model::error::{Result, SearchError};
use crate::store::meter::Meter;

/// A path that was not kept, and that costs more than `floor`. Only a pair whose second field
/// overflows has a floor below the limit.
#[derive(Clone, Copy)]
pub(crate) struct Pruned<C> {
    pub(crate) floor: C,
}

#[derive(Clone, Copy)]
pub(crate) struct CostBound<C> {
    has_max_cost: bool,
    /// `max_cost`, or else the greatest cost.
    limit: C,
    /// Every lost path costs more than this.
    proven_up_to: C,
    /// Whether every state that a pruned path led to was searched all the same.
    is_complete: bool,
    cuts_paths_short: bool,
}

impl<C: Cost> CostBound<C> {
    #[inline]
    pub(crate) fn new(max_cost: Option<C>) -> Self {
        // An infinite limit is none.
        let max_cost =
            max_cost.filter(|limit| limit.partial_cmp(&C::MAX) != Some(Ordering::Greater));
        let limit = max_cost.unwrap_or(C::MAX);
        Self {
            has_max_cost: max_cost.is_some(),
            limit,
            proven_up_to: limit,
            is_complete: true,
            cuts_paths_short: false,
        }
    }

    /// Under this, a path is played as far as its cost fits the type.
    pub(crate) fn while_it_fits() -> Self {
        Self { cuts_paths_short: true, ..Self::new(None) }
    }

    pub(crate) fn cuts_paths_short(&self) -> bool {
        self.cuts_paths_short
    }

    #[inline]
    pub(crate) fn has_max_cost(&self) -> bool {
        self.has_max_cost
    }

    #[inline]
    pub(crate) fn limit(&self) -> C {
        self.limit
    }

    #[inline]
    pub(crate) fn proven_up_to(&self) -> C {
        self.proven_up_to
    }

    #[inline]
    pub(crate) fn is_complete(&self) -> bool {
        self.is_complete
    }

    #[inline(always)]
    pub(crate) fn add(&self, a: C, b: C) -> std::result::Result<C, Pruned<C>> {
        match a.try_add(b) {
            Ok(sum) => self.admit(sum),
            Err(floor) => Err(self.overflowed(floor)),
        }
    }

    #[inline(always)]
    pub(crate) fn admit(&self, cost: C) -> std::result::Result<C, Pruned<C>> {
        if cost.is_within(self.limit) { Ok(cost) } else { Err(Pruned { floor: self.limit }) }
    }

    /// The path whose sum [`Cost::try_add`] refused with `floor`.
    #[inline(always)]
    pub(crate) fn overflowed(&self, floor: C) -> Pruned<C> {
        Pruned { floor: lesser(self.limit, floor) }
    }

    /// Whether `estimate` rules out a goal beyond a state that costs `cost` to reach. An optimum of
    /// exactly `MAX` is still found.
    #[inline(always)]
    pub(crate) fn is_dead_end(&self, cost: C, estimate: C) -> bool {
        estimate.is_infinite() || estimate >= C::MAX && (cost > C::ZERO || self.limit < C::MAX)
    }

    /// Notes a pruned path that may have been the cheapest way to its state.
    pub(crate) fn lose_path(&mut self, Pruned { floor }: Pruned<C>) {
        self.proven_up_to = lesser(self.proven_up_to, floor);
    }

    /// Notes a pruned path that may have been the only way to its state.
    pub(crate) fn lose_state(&mut self, pruned: Pruned<C>) {
        self.lose_path(pruned);
        self.is_complete = false;
    }

    /// Takes over what `other` has lost.
    pub(crate) fn absorb(&mut self, other: &Self) {
        self.proven_up_to = lesser(self.proven_up_to, other.proven_up_to);
        self.is_complete &= other.is_complete;
    }

    /// Refuses a cost that a lost path might have beaten.
    #[inline]
    pub(crate) fn certify(&self, cost: C) -> Result<()> {
        if cost.is_within(self.proven_up_to) { Ok(()) } else { Err(self.error()) }
    }

    /// Refuses to call a search that found no goal a proof, if it has lost a state.
    #[inline]
    pub(crate) fn certify_no_goal(&self) -> Result<()> {
        if self.is_complete { Ok(()) } else { Err(self.error()) }
    }

    /// Refuses a list of all the states within `max_cost`, if an overflow may have left one out.
    pub(crate) fn certify_all_states(&self) -> Result<()> {
        if self.blames_max_cost() { Ok(()) } else { self.certify_no_goal() }
    }

    /// Gives up if every path that is left costs at least `a + b`, and that is past `max_cost`.
    #[inline]
    pub(crate) fn check_least(&self, a: Sum<C>, b: Sum<C>) -> Result<()> {
        if !self.has_max_cost {
            return Ok(());
        }
        let (Ok(more) | Err(more)) = b;
        match a.and_then(|least| self.add(least, more).map_err(|pruned| pruned.floor)) {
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

    /// Why there is no answer when the one path that could give it is `pruned`.
    #[cold]
    pub(crate) fn refusal(mut self, pruned: Pruned<C>) -> SearchError {
        self.lose_path(pruned);
        self.error()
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

/// What [`Cost::try_add`] gives.
pub(crate) type Sum<C> = std::result::Result<C, C>;

/// Whether a move of this cost can be made. An infinite one cannot, and an invalid one is a fault.
#[inline(always)]
pub(crate) fn is_move<C: Cost>(cost: C, meter: &mut Meter) -> bool {
    if !cost.is_valid() {
        refuse(cost, SearchError::invalid_cost, meter);
        return false;
    }
    !cost.is_infinite()
}

/// Whether an estimate is valid. If not, it is a fault.
#[inline(always)]
pub(crate) fn is_estimate<C: Cost>(estimate: C, meter: &mut Meter) -> bool {
    if !estimate.is_valid() {
        refuse(estimate, SearchError::invalid_estimate, meter);
    }
    estimate.is_valid()
}

#[cold]
#[inline(never)]
fn refuse<C: Cost>(cost: C, error: fn(C) -> SearchError, meter: &mut Meter) {
    meter.attempt(|_| Err(error(cost)));
}
