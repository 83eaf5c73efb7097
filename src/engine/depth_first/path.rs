//! The path of a depth-first search, which knows at once whether a state is on it.

use std::hash::Hash;

use crate::limits::Meter;
use crate::model::Result;
use crate::store::hash::hash;

const FEWEST_CHAINS: usize = 256;

/// A hash table with chaining. States leave in the opposite order to their coming, so the one that leaves
/// is always the head of its chain.
pub(super) struct Path<S, X> {
    steps: Vec<Entry<S, X>>,
    /// For each chain, the length of the path up to its last state, or zero.
    heads: Vec<u32>,
}

struct Entry<S, X> {
    state: S,
    way_in: X,
    hash: u32,
    /// The head of its chain before it came.
    below: u32,
}

impl<S, X> Path<S, X> {
    pub(super) fn new() -> Self {
        Self { steps: Vec::new(), heads: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    /// The states from the start on, each with what was noted of the move to it.
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (&S, &X)> {
        self.steps.iter().map(|step| (&step.state, &step.way_in))
    }

    #[inline]
    pub(super) fn truncate(&mut self, len: usize) {
        while self.len() > len
            && let Some(step) = self.steps.pop()
        {
            let chain = self.chain(step.hash);
            self.heads[chain] = step.below;
        }
    }

    #[inline]
    fn chain(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.heads.len() as u64) >> 32) as usize
    }
}

impl<S: Eq + Hash, X> Path<S, X> {
    pub(super) fn contains(&self, state: &S) -> bool {
        self.has(state, (hash(state) >> 32) as u32)
    }

    #[inline]
    fn has(&self, state: &S, hash: u32) -> bool {
        let mut place = self.heads.get(self.chain(hash)).copied().unwrap_or(0);
        while let Some(step) = self.steps.get((place as usize).wrapping_sub(1)) {
            if step.hash == hash && step.state == *state {
                return true;
            }
            place = step.below;
        }
        false
    }

    /// Adds `state`, unless it is on the path already. Says whether it did.
    #[inline]
    pub(super) fn enter(&mut self, state: S, way_in: X, meter: &mut Meter) -> Result<bool> {
        let hash = (hash(&state) >> 32) as u32;
        if self.has(&state, hash) {
            return Ok(false);
        }
        (self.len() < meter.room()).ok_or_else(|| meter.no_room())?;
        meter.memory.push(&mut self.steps, Entry { state, way_in, hash, below: 0 })?;
        if self.len() > self.heads.len() / 2 {
            self.grow(meter)?;
        }
        self.link(self.len() - 1);
        Ok(true)
    }

    #[inline]
    fn link(&mut self, at: usize) {
        let chain = self.chain(self.steps[at].hash);
        self.steps[at].below = std::mem::replace(&mut self.heads[chain], at as u32 + 1);
    }

    /// Links all but the last state anew, in a larger table.
    #[cold]
    fn grow(&mut self, meter: &mut Meter) -> Result<()> {
        let chains = FEWEST_CHAINS.max(4 * self.len());
        meter.fill(&mut self.heads, chains, || 0)?;
        (0..self.len() - 1).for_each(|at| self.link(at));
        Ok(())
    }
}
