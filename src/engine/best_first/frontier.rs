//! The open states of a best-first search, and what each arrival does to them.

use std::hash::Hash;

use super::ties::Ties;
use crate::engine::pruned::PrunedStates;
use crate::limits::{CostBound, Meter, checked_estimate};
use crate::model::{Cost, Result, is_tie, lesser};
use crate::store::{Arrival, Found, Id, Queue, Ticket, Tree, View};

pub(crate) struct Frontier<S, C, X> {
    pub(crate) queue: Queue<C, X>,
    pub(crate) bound: CostBound<C>,
    pub(crate) pruned: PrunedStates<S, C>,
    /// The other ways into each state at the same cost, if the search keeps those.
    pub(super) ties: Option<Ties>,
    /// The highest priority that has left the queue.
    pub(crate) level: C,
    pub(crate) has_reopened: bool,
    /// The cheapest state with the least estimate so far, and that estimate.
    pub(crate) closest: Option<(C, Id)>,
    /// How many tickets there have been, but for those that a purge has answered for.
    tickets: usize,
}

impl<S, C, X> Frontier<S, C, X> {
    pub(super) fn clear(&mut self) {
        self.queue.clear();
        self.pruned.clear();
        self.ties = None;
        self.has_reopened = false;
        self.closest = None;
        self.tickets = 0;
    }
}

impl<S, C: Cost, X> Frontier<S, C, X> {
    pub(super) fn new() -> Self {
        Self {
            queue: Queue::new(),
            bound: CostBound::new(None),
            pruned: PrunedStates::new(),
            ties: None,
            level: C::ZERO,
            has_reopened: false,
            closest: None,
            tickets: 0,
        }
    }

    /// No solution costs less than `least_open`, unless it takes a pruned path.
    pub(crate) fn lower_bound(&self, least_open: C) -> C {
        self.pruned.least_floor().map_or(least_open, |floor| lesser(least_open, floor))
    }
}

impl<S: Clone + Eq + Hash, C: Cost, X: Clone> Frontier<S, C, X> {
    /// Opens the state of `arrival` if it is new, or cheaper than before.
    #[inline(always)]
    pub(super) fn relax<V: View<S, C>>(
        &mut self,
        view: V,
        tree: &mut impl Tree<S, C, Carried = X>,
        found: Found,
        arrival: Arrival<S, C>,
        meter: &mut Meter,
    ) -> Result<()> {
        let cost = arrival.cost;
        if let Found::Known(id) = found {
            let known = tree.cost(id);
            if let Some(ties) = &mut self.ties {
                ties.note(id, arrival.id, cost.partial_cmp(&known), meter)?;
            }
            if known <= cost {
                return Ok(());
            } else if V::IS_INFORMED && tree.link(id).is_closed() {
                if known.is_within(cost) && self.ties.is_none() {
                    return Ok(());
                }
                self.has_reopened = true;
            }
        }
        let (mut priority, mut is_late) = (cost, false);
        let estimate = checked_estimate(view.estimate(&arrival.state))?;
        if V::IS_INFORMED {
            priority = match self.bound.add(cost, estimate) {
                _ if self.bound.is_dead_end(cost, estimate) => return Ok(()),
                // Rounding must not split this level, or the search would go broad instead of deep.
                Ok(total) if is_tie(total, self.level) => self.level,
                Ok(total) => total,
                Err(floor) => {
                    let path = (arrival.state, cost, floor);
                    return self.pruned.add(view, path, tree, &mut self.bound, meter);
                }
            };
            // Among equal totals, states in the last third of their path go first. That finds the goal
            // early in the last and largest level.
            is_late = estimate.try_add(estimate).is_ok_and(|twice| twice > cost);
        }
        let is_closest = V::IS_INFORMED
            && self.closest.is_none_or(|(least, id)| {
                estimate <= least && (estimate < least || cost < tree.cost(id))
            });
        let ticket = Ticket::new(priority, is_late, tree.store(view, found, arrival, meter)?);
        if is_closest {
            self.closest = Some((estimate, ticket.id()));
        }
        self.tickets += 1;
        self.queue.push(ticket, V::IS_INFORMED, &mut meter.memory)
    }

    /// Remembers the states of some moves whose cost was too great, unless they are dead ends.
    #[cold]
    #[inline(never)]
    pub(super) fn add_pruned<V: View<S, C>>(
        &mut self,
        view: V,
        tree: &impl Tree<S, C>,
        pruned: &mut Vec<(S, C)>,
        meter: &mut Meter,
    ) -> Result<()> {
        for (state, floor) in pruned.drain(..) {
            let estimate = checked_estimate(view.estimate(&state))?;
            if !self.bound.is_dead_end(C::MAX, estimate) {
                self.pruned.add(view, (state, floor, floor), tree, &mut self.bound, meter)?;
            }
        }
        Ok(())
    }

    /// A cheaper way to a state leaves its old ticket in the queue. Says whether such tickets may have
    /// come to outnumber this many `states` twice over.
    #[inline(always)]
    pub(super) fn is_cluttered(&self, states: usize) -> bool {
        self.tickets > states.saturating_mul(3)
    }

    /// Drops the worthless tickets from the queue, and returns a list of the others for the caller to
    /// free.
    #[cold]
    #[inline(never)]
    pub(crate) fn purge(
        &mut self,
        tree: &mut impl Tree<S, C>,
        meter: &mut Meter,
    ) -> Result<Vec<Ticket<C, X>>> {
        self.tickets = tree.len();
        // Tickets come best first, so closing each state for a moment keeps only its best.
        let mut kept = Vec::new();
        let outcome =
            self.queue.retain(&mut kept, meter, |ticket| tree.set_closed(ticket.id(), true));
        kept.iter().for_each(|ticket| _ = tree.set_closed(ticket.id(), false));
        outcome.map(|()| kept)
    }
}
