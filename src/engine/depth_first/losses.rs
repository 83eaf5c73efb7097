//! The paths that a dive has to drop, because they overflow or pass `max_cost`.
//!
//! A dive may go round a cycle a few times before it notices, and such a path is no loss. So a path is
//! only a suspect until it is known to repeat no state. Once one is lost, most others tell nothing new.

use std::hash::Hash;

use crate::engine::bound::{CostBound, Pruned};
use crate::model::cost::Cost;
use crate::model::error::Result;
use crate::model::problem::Heuristic;
use crate::store::meter::Meter;
use crate::store::set::StateSet;

/// Past this many in one batch, a suspect is taken to be lost.
const MOST_SUSPECTS: usize = 4096;

pub(super) struct Losses<S, C> {
    pub(super) bound: CostBound<C>,
    suspects: Vec<Suspect<S, C>>,
}

pub(super) struct Suspect<S, C> {
    state: S,
    /// The place of the state before it on the diver's stack.
    pub(super) parent: usize,
    pruned: Pruned<C>,
}

impl<S: Clone + Eq + Hash, C: Cost> Losses<S, C> {
    pub(super) fn new(bound: CostBound<C>) -> Self {
        Self { bound, suspects: Vec::new() }
    }

    /// The totals from this one up have to be shown to [`total`](Self::total).
    #[inline]
    pub(super) fn threshold(&self) -> C {
        if self.bound.is_complete() { self.bound.limit() } else { C::MAX }
    }

    /// The total of `state`, unless that is a dead end or has to be dropped.
    #[cold]
    #[inline(never)]
    pub(super) fn total(
        &mut self,
        state: &S,
        parent: usize,
        [cost, estimate]: [C; 2],
        meter: &mut Meter,
    ) -> Option<C> {
        if self.bound.is_dead_end(cost, estimate) {
            return None;
        }
        self.bound
            .add(cost, estimate)
            .map_err(|pruned| self.suspect(state, parent, pruned, meter))
            .ok()
    }

    /// Notes a move to `state` whose sum does not fit the cost type, unless it leads to a dead end.
    #[cold]
    #[inline(never)]
    pub(super) fn overflow<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        problem: &P,
        state: S,
        parent: usize,
        floor: C,
        meter: &mut Meter,
    ) {
        if !self.bound.is_dead_end(floor, problem.estimate(&state)) {
            self.suspect(&state, parent, self.bound.overflowed(floor), meter);
        }
    }

    fn is_news(&self, pruned: Pruned<C>) -> bool {
        self.bound.is_complete() || pruned.floor < self.bound.proven_up_to()
    }

    fn suspect(&mut self, state: &S, parent: usize, pruned: Pruned<C>, meter: &mut Meter) {
        let is_crowded = self.suspects.len() >= MOST_SUSPECTS
            || !meter.can_spare(size_of_val(&self.suspects[..]));
        if is_crowded {
            self.bound.lose_state(pruned);
        } else if self.is_news(pruned) {
            meter.push_or_fault(
                &mut self.suspects,
                Suspect { state: state.clone(), parent, pruned },
            );
        }
    }

    #[inline]
    pub(super) fn has_suspects(&self) -> bool {
        !self.suspects.is_empty()
    }

    /// The next suspect that could still change what is known.
    pub(super) fn next_suspect(&mut self) -> Option<Suspect<S, C>> {
        loop {
            let suspect = self.suspects.pop()?;
            if self.is_news(suspect.pruned) {
                return Some(suspect);
            }
        }
    }

    /// Counts `suspect` as lost if it and the `path` to its parent repeat no state, and says so.
    pub(super) fn confirm(
        &mut self,
        suspect: Suspect<S, C>,
        path: &[S],
        meter: &mut Meter,
    ) -> Result<bool> {
        let mut distinct = StateSet::new();
        for state in path.iter().chain([&suspect.state]) {
            meter.tick()?;
            distinct.insert(state, meter)?;
        }
        meter.release(distinct.bytes());
        let is_lost = distinct.as_slice().len() > path.len();
        if is_lost {
            self.bound.lose_state(suspect.pruned);
        }
        Ok(is_lost)
    }
}
