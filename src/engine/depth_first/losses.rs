//! The paths that a dive has to drop, because they overflow or pass `max_cost`.
//!
//! A dive may go round a cycle a few times before it notices, and such a path is no loss. So a path is
//! only a suspect until it is known to repeat no state. Once one is lost, most others tell nothing new.

use std::hash::Hash;

use crate::limits::{CostBound, Meter};
use crate::model::{Cost, Heuristic, Result, lesser};
use crate::store::StateSet;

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
    floor: C,
}

impl<S: Clone + Eq + Hash, C: Cost> Losses<S, C> {
    pub(super) fn new(bound: CostBound<C>) -> Self {
        Self { bound, suspects: Vec::new() }
    }

    /// The totals from this one up have to be shown to [`total`](Self::total).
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
    ) -> Result<Option<C>> {
        match self.bound.add(cost, estimate) {
            _ if self.bound.is_dead_end(cost, estimate) => Ok(None),
            Ok(total) => Ok(Some(total)),
            Err(floor) => self.suspect(state, parent, floor, meter).map(|()| None),
        }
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
    ) -> Result<()> {
        if self.bound.is_dead_end(floor, problem.estimate(&state)) {
            return Ok(());
        }
        self.suspect(&state, parent, lesser(floor, self.bound.limit()), meter)
    }

    /// Whether losing a path above `floor` would change what the search can prove.
    fn would_matter(&self, floor: C) -> bool {
        self.bound.is_complete() || floor < self.bound.proven_up_to()
    }

    fn suspect(&mut self, state: &S, parent: usize, floor: C, meter: &mut Meter) -> Result<()> {
        let is_crowded = self.suspects.len() >= MOST_SUSPECTS
            || !meter.memory.can_spare(size_of_val(&self.suspects[..]));
        if is_crowded {
            self.bound.lose_state(floor);
        } else if self.would_matter(floor) {
            meter
                .memory
                .push(&mut self.suspects, Suspect { state: state.clone(), parent, floor })?;
        }
        Ok(())
    }

    pub(super) fn has_suspects(&self) -> bool {
        !self.suspects.is_empty()
    }

    /// The next suspect that could still change what is known.
    pub(super) fn next_suspect(&mut self) -> Option<Suspect<S, C>> {
        loop {
            let suspect = self.suspects.pop()?;
            if self.would_matter(suspect.floor) {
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
        meter.memory.release(distinct.bytes());
        let is_lost = distinct.as_slice().len() > path.len();
        if is_lost {
            self.bound.lose_state(suspect.floor);
        }
        Ok(is_lost)
    }
}
