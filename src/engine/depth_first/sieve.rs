//! Sorts the moves from the end of a path into branches, cut-offs and losses, for
//! [`solutions`](super::solutions).

use std::hash::Hash;

use super::path::Path;
use super::rounds::Cutoffs;
use crate::limits::{CostBound, Meter, checked_estimate};
use crate::model::{Cost, Heuristic, Result, keep_least, lesser};

/// Which move was made. Labels cannot be copied, so a solution is replayed.
#[derive(Clone, Copy)]
pub(super) struct Choice<C> {
    /// How many moves were emitted before it.
    pub(super) nth: u32,
    pub(super) cost: C,
}

/// A move beside the path that is yet to be tried.
#[derive(Clone)]
pub(super) struct Branch<S, C> {
    pub(super) state: S,
    pub(super) choice: Choice<C>,
    /// The length of the path before it.
    pub(super) depth: u32,
    pub(super) cost: C,
    pub(super) key: C,
}

pub(super) struct Sieve<'a, P: Heuristic> {
    pub(super) problem: &'a P,
    pub(super) path: &'a Path<P::State, Choice<P::Cost>>,
    pub(super) cutoffs: &'a mut Cutoffs<P::Cost>,
    pub(super) bound: &'a mut CostBound<P::Cost>,
    /// The key of the path, and the round's bound on keys.
    pub(super) key: P::Cost,
    pub(super) limit: P::Cost,
}

impl<S: Clone + Eq + Hash, C: Cost, P: Heuristic<State = S, Cost = C>> Sieve<'_, P> {
    /// Gives the `branches` from `first` on their keys, and leaves those within the bound, the first one last.
    #[inline(always)]
    pub(super) fn sift(
        &mut self,
        branches: &mut Vec<Branch<S, C>>,
        first: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let (problem, limit, new) = (self.problem, self.limit, &mut branches[first..]);
        // In a loop of their own, the table reads of the estimates overlap.
        for branch in &mut *new {
            branch.key = problem.estimate_within(&branch.state, limit.left_after(branch.cost));
        }
        self.cutoffs.sample(new.len(), meter, |at| {
            new[at].cost.try_add(new[at].key).ok().filter(|&total| total > limit)
        })?;
        let (mut kept, mut least_cut) = (0, None);
        for at in 0..new.len() {
            let Branch { ref state, cost, key: estimate, .. } = new[at];
            match cost.try_add(checked_estimate(estimate)?) {
                Ok(total) if self.cuts_off(total) => keep_least(&mut least_cut, total),
                _ => {
                    if let Some(key) = self.key_of(state, cost, estimate)? {
                        new[at].key = key;
                        new.swap(kept, at);
                        kept += 1;
                    }
                }
            }
        }
        least_cut.into_iter().for_each(|total| self.cutoffs.note_least(total));
        new[..kept].reverse();
        branches.truncate(first + kept);
        Ok(())
    }

    #[inline(always)]
    fn cuts_off(&self, total: C) -> bool {
        total > self.limit && !total.is_within(self.key)
    }

    /// The key of a branch, unless it is to be left out.
    #[inline]
    fn key_of(&mut self, state: &S, cost: C, mut estimate: C) -> Result<Option<C>> {
        // Rounding can let in what is only a part of the estimate, and a key has to be the same in every round.
        if estimate > self.limit.left_after(cost) {
            estimate = checked_estimate(self.problem.estimate(state))?;
        }
        match cost.try_add(estimate) {
            _ if self.bound.is_dead_end(cost, estimate) => {}
            Ok(total) if self.cuts_off(total) => self.cutoffs.note_least(total),
            Ok(total) if !total.is_within(self.bound.limit()) => {}
            Ok(total) => return Ok(Some(if total.is_within(self.key) { self.key } else { total })),
            Err(floor) => self.lose(state, [cost, floor])?,
        }
        Ok(None)
    }

    /// Notes a path whose cost or total does not fit its type, unless it is no way to a solution.
    #[cold]
    #[inline(never)]
    pub(super) fn lose(&mut self, state: &S, [cost, floor]: [C; 2]) -> Result<()> {
        let estimate = checked_estimate(self.problem.estimate(state))?;
        if !self.bound.is_dead_end(cost, estimate) && !self.path.contains(state) {
            self.bound.lose_state(lesser(floor, self.bound.limit()));
        }
        Ok(())
    }
}

/// Adds `branch` to a full list.
#[cold]
#[inline(never)]
pub(super) fn widen<B>(branches: &mut Vec<B>, branch: B, meter: &mut Meter) -> Result<()> {
    (branches.len() < meter.room()).ok_or_else(|| meter.no_room())?;
    meter.memory.push(branches, branch)
}
