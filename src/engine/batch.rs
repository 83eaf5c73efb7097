//! Successors on their way into the tree.
//!
//! They are not stored one by one. They gather here, and those already known are sifted out in one
//! tight loop without branches, so the processor overlaps their cache misses and has no "seen or
//! new?" to mispredict. What remains is nearly all new.

use std::hash::Hash;

use crate::model::cost::Cost;
use crate::model::error::{Fault, Result, SearchError};
use crate::store::bits::Bits;
use crate::store::memory::{Table, grow};
use crate::store::tree::Tree;
use crate::store::{Id, IdTable};

/// How many successors gather before they are stored.
pub(crate) const BATCH: usize = 48;

/// How many are sifted at once: a bit for each in a `u64`.
const SIFTED: usize = 64;

/// A smaller batch is stored directly, since the extra pass would cost more than it saves.
const FEWEST_SIFTED: usize = 6;

pub(crate) struct Candidate<S, C> {
    pub(crate) state: S,
    pub(crate) key: u64,
    pub(crate) parent: Id,
    /// The cost from the root; unused by the BFS engines.
    pub(crate) cost: C,
}

pub(crate) struct Batch<S, C> {
    candidates: Vec<Candidate<S, C>>,
    pub(crate) fault: Fault,
}

impl<S: Clone + Eq + Hash, C: Cost> Batch<S, C> {
    pub(crate) fn new() -> Self {
        Self { candidates: Vec::new(), fault: Fault::default() }
    }

    pub(crate) fn clear(&mut self) {
        self.candidates.clear();
        self.fault = Fault::default();
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.candidates.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.candidates.bytes()
    }

    pub(crate) fn drain(&mut self) -> impl Iterator<Item = Candidate<S, C>> {
        self.candidates.drain(..)
    }

    /// Adds `candidate` if it is `wanted`.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, wanted: bool, candidate: Candidate<S, C>) {
        push_if(&mut self.candidates, wanted, candidate, &mut self.fault);
    }

    /// Empties the batch into `store`, until that returns `Some`.
    ///
    /// Most candidates are left out if their state is stored, under an id that `is_beaten` accepts.
    #[inline(always)]
    pub(crate) fn sift<T: IdTable, R>(
        &mut self,
        tree: &mut Tree<S, C, T>,
        is_beaten: impl Fn(&[C], usize, C) -> bool,
        mut store: impl FnMut(&mut Tree<S, C, T>, Candidate<S, C>) -> Result<Option<R>>,
    ) -> Result<Option<R>> {
        // Sifting needs something stored, and does not pay for states that own memory: comparing
        // them branches anyway, and copying them is dear.
        if std::mem::needs_drop::<S>() || tree.len() == 0 || self.len() < FEWEST_SIFTED {
            tree.prefetch(self.candidates.iter().map(|candidate| candidate.key));
            for candidate in self.candidates.drain(..) {
                if let Some(result) = store(tree, candidate)? {
                    return Ok(Some(result));
                }
            }
        }
        for chunk in self.candidates.chunks(SIFTED) {
            tree.prefetch(chunk.iter().map(|candidate| candidate.key));
            let mut survivors = 0_u64;
            for Candidate { state, key, cost, .. } in chunk.iter().rev() {
                let beaten = tree.surely_holds(*key, state, |id| is_beaten(&tree.costs, id, *cost));
                survivors = 2 * survivors + u64::from(!beaten);
            }
            for candidate in Bits(survivors).map(|at| &chunk[at]) {
                let state = candidate.state.clone();
                if let Some(result) = store(tree, Candidate { state, ..*candidate })? {
                    return Ok(Some(result));
                }
            }
        }
        self.candidates.clear();
        Ok(None)
    }
}

/// Pushes `item` and takes it off again unless it is `wanted`, which beats a mispredicted branch.
#[inline(always)]
pub(crate) fn push_if<T>(items: &mut Vec<T>, wanted: bool, item: T, fault: &mut Fault) {
    if items.len() == items.capacity() {
        make_room(items, fault);
    }
    let len = items.len();
    if len != items.capacity() {
        items.push(item);
        items.truncate(len + usize::from(wanted));
    }
}

#[cold]
#[inline(never)]
fn make_room<T>(items: &mut Vec<T>, fault: &mut Fault) {
    fault.note(grow(items));
}

/// Whether a move of this cost can be made. An invalid cost becomes the fault.
#[inline(always)]
pub(crate) fn is_legal<C: Cost>(cost: C, fault: &mut Fault) -> bool {
    if !cost.is_valid() {
        fault.set(SearchError::invalid_cost(cost));
        return false;
    }
    !cost.is_infinite()
}
