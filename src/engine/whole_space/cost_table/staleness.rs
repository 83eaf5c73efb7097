//! Whether a table's costs still hold for a problem whose fingerprint matches.
//!
//! A small table is proved right. A large one is saved with a digest of the moves of some of its
//! states, since costs alone do not show that a move has gone. The digest is part of the file format:
//! any change to it needs a new version, and this one kept for the old files.

use super::fingerprint::{mix, move_key};
use super::table::CostTable;
use crate::limits::Meter;
use crate::model::{Cost, Enumerable, Result};

/// A table with up to this many reached states is proved, and any other is sampled.
const MOST_PROVED: usize = 1_000_000;

/// 10,000 × ln 10,000: this many samples miss one state in 10,000 less than once in 10,000 times.
const SAMPLES: usize = 92_104;

impl CostTable {
    pub(super) fn holds_for<P: Enumerable<Cost: TryInto<u8>>>(
        &self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<bool> {
        match self.reached() {
            reached @ ..=MOST_PROVED => self.prove(problem, reached, meter),
            _ if self.digest.is_none() => Ok(true),
            reached => Ok(self.digest == Some(self.sample(problem, reached, meter)?)),
        }
    }

    /// Costs are the least exactly if no move undercuts one, and moves that match them lead from the
    /// starts to every state that has one. Following those moves, instead of checking each state by
    /// itself, exposes a cycle of free moves that has been cut off.
    fn prove<P: Enumerable<Cost: TryInto<u8>>>(
        &self,
        problem: &P,
        reached: usize,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (mut seen, mut found) =
            (meter.memory.zeroed::<u8>(self.costs.len().div_ceil(8))?, Vec::new());
        meter.memory.reserve(&mut found, reached)?;
        let mut is_consistent = |state: P::State, offer: u8, found: &mut Vec<_>| {
            let index = problem.index_of(&state);
            let Some(cost) = self.get(index) else { return false };
            if cost == offer && seen[index / 8] & 1 << (index % 8) == 0 {
                seen[index / 8] |= 1 << (index % 8);
                found.push(index);
            }
            cost <= offer
        };
        let mut holds =
            problem.starts().into_iter().all(|start| is_consistent(start, 0, &mut found));
        let mut proved = 0;
        while holds && let Some(&index) = found.get(proved) {
            proved += 1;
            problem.successors(&problem.state_at(index), |_, next, step| {
                let offer = self.costs[index].saturating_add(step.try_into().unwrap_or(u8::MAX));
                holds &= step.is_valid()
                    && (step.is_infinite() || is_consistent(next, offer, &mut found));
            });
        }
        Ok(holds && proved == reached)
    }

    /// The digest of a table that is too large to prove.
    pub(super) fn digest_if_large<P: Enumerable<Cost: TryInto<u8>>>(
        &self,
        problem: &P,
        meter: &mut Meter,
    ) -> Result<Option<u64>> {
        let reached = self.reached();
        (reached > MOST_PROVED).then(|| self.sample(problem, reached, meter)).transpose()
    }

    /// A hash picks one index from each run of `stride`. So every reached state has the same chance,
    /// however sparse the table is, and no pattern in the indices can fall between the samples.
    fn sample<P: Enumerable<Cost: TryInto<u8>>>(
        &self,
        problem: &P,
        reached: usize,
        meter: &mut Meter,
    ) -> Result<u64> {
        let (stride, mut digest) = (reached / SAMPLES, 0);
        for first in (0..self.costs.len()).step_by(stride) {
            meter.tick()?;
            let index = first + (mix(self.fingerprint ^ first as u64) % stride as u64) as usize;
            if self.get(index).is_some() {
                problem.successors(&problem.state_at(index), |_, next, cost| {
                    if !cost.is_infinite() {
                        let key = mix(problem.index_of(&next) as u64);
                        digest = move_key(key, cost).wrapping_add(digest);
                    }
                });
                digest = mix(digest);
            }
        }
        Ok(digest)
    }

    fn reached(&self) -> usize {
        // Sums that fit a byte vectorise several times better than a plain count.
        let count =
            |run: &[u8]| run.iter().map(|&cost| u8::from(cost != Self::UNREACHED)).sum::<u8>();
        self.costs.chunks(128).map(|run| usize::from(count(run))).sum()
    }
}
