//! One thread's share of a layer.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use smallvec::SmallVec;

use super::marks::{Block, Marks, Visit};
use crate::engine::whole_space::census::result::DEEPEST_KEPT;
use crate::model::cost::Cost;
use crate::model::error::{Fault, Result, SearchError};
use crate::model::problem::Enumerable;
use crate::store::bits::Bits;
use crate::store::memory::Table;

/// How many successors gather before they are marked, so that their cache misses overlap.
const BUFFERED: usize = 64;

/// A layer, as the threads that expand it share it.
pub(super) struct Layer<'a> {
    pub(super) marks: &'a Marks,
    pub(super) blocks: &'a [Block],
    pub(super) parity: usize,
    /// How many of `blocks` have been claimed.
    claimed: AtomicUsize,
    /// Expansions by other threads that the calling thread has yet to count.
    unreported: AtomicU64,
    abandoned: AtomicBool,
}

impl<'a> Layer<'a> {
    pub(super) fn new(marks: &'a Marks, blocks: &'a [Block], parity: usize) -> Self {
        Self {
            marks,
            blocks,
            parity,
            claimed: 0.into(),
            unreported: 0.into(),
            abandoned: false.into(),
        }
    }

    /// Tells the other threads to stop.
    pub(super) fn abandon(&self) {
        self.abandoned.store(true, Relaxed);
    }

    /// Tells them to stop if this thread panics while it holds the guard.
    pub(super) fn abandon_on_panic(&self) -> impl Drop {
        struct Guard<'a>(&'a AtomicBool);

        impl Drop for Guard<'_> {
            fn drop(&mut self) {
                self.0.fetch_or(std::thread::panicking(), Relaxed);
            }
        }

        Guard(&self.abandoned)
    }

    /// Leaves expansions for the calling thread to count. The error only stops the helper.
    pub(super) fn report(&self, expanded: u64) -> Result<()> {
        self.unreported.fetch_add(expanded, Relaxed);
        if self.abandoned.load(Relaxed) { Err(SearchError::Cancelled { expanded }) } else { Ok(()) }
    }

    pub(super) fn take_unreported(&self) -> u64 {
        if self.unreported.load(Relaxed) == 0 { 0 } else { self.unreported.swap(0, Relaxed) }
    }
}

pub(super) struct Worker {
    /// The blocks that this worker was first to put a state of the next layer in.
    pub(super) next_blocks: Vec<Block>,
    /// The lowest indices that it has expanded in this layer, in order.
    pub(super) lowest: SmallVec<[usize; DEEPEST_KEPT]>,
    pub(super) generated: u64,
    /// The greatest index past the count: unlike the first, it does not depend on timing.
    stray: Option<usize>,
    fault: Fault,
    buffer: [usize; BUFFERED],
}

impl Worker {
    pub(super) fn new() -> Self {
        Self {
            next_blocks: Vec::new(),
            lowest: SmallVec::new(),
            generated: 0,
            stray: None,
            fault: Fault::default(),
            buffer: [0; BUFFERED],
        }
    }

    /// Puts a start in layer 0.
    pub(super) fn seed(&mut self, marks: &Marks, index: usize) {
        self.buffer[0] = index;
        self.flush(marks, &mut { Visit::NOWHERE }, 1, 0, false);
        self.generated = 0;
    }

    /// Expands blocks, `share` at a time, until none is left. `report` hears of each word's states.
    ///
    /// With a `share` of all the blocks, no other thread may be at work.
    pub(super) fn expand<P: Enumerable>(
        &mut self,
        problem: &P,
        layer: &Layer<'_>,
        share: usize,
        mut report: impl FnMut(u64, u64) -> Result<()>,
    ) -> Result<()> {
        let Layer { marks, blocks, parity, .. } = *layer;
        let shared = share < blocks.len();
        while let Some(rest @ [_, ..]) = blocks.get(layer.claimed.fetch_add(share, Relaxed)..) {
            for &block in rest.iter().take(share) {
                let (mut visit, mut buffered) = (marks.visit(block, parity), 0);
                for word in visit.words() {
                    report(word.len() as u64, std::mem::take(&mut self.generated))?;
                    for index in word {
                        self.sample(index);
                        problem.successors(
                            &problem.state_at(index),
                            #[inline(always)]
                            |_, next, cost| {
                                if cost.is_infinite() {
                                    return;
                                }
                                self.buffer[buffered % BUFFERED] = problem.index_of(&next);
                                buffered += 1;
                                if buffered == BUFFERED {
                                    self.flush(marks, &mut visit, BUFFERED, 1 - parity, shared);
                                    buffered = 0;
                                }
                            },
                        );
                    }
                }
                self.flush(marks, &mut visit, buffered, 1 - parity, shared);
                self.list(marks.leave(&visit, shared));
            }
        }
        Ok(())
    }

    /// Marks the unseen states among the first `len` of the buffer.
    #[inline(never)]
    fn flush(&mut self, marks: &Marks, visit: &mut Visit, len: usize, parity: usize, shared: bool) {
        self.generated += len as u64;
        // Found without branching, since which are unseen is anyone's guess.
        let (mut unseen, mut here) = (0_u64, 0_u64);
        for &index in self.buffer[..len].iter().rev() {
            let is_stray = index >= marks.state_count;
            if is_stray {
                self.stray = self.stray.max(Some(index));
            }
            unseen = 2 * unseen + u64::from(!is_stray && marks.is_unseen(index));
            here = 2 * here + u64::from(visit.covers(index));
        }
        Bits(unseen & here).for_each(|at| visit.mark(self.buffer[at], parity));
        for at in Bits(unseen & !here) {
            self.list(marks.mark(self.buffer[at], parity, shared));
        }
    }

    #[inline]
    fn list(&mut self, block: Option<Block>) {
        if let Some(block) = block {
            self.fault.note(self.next_blocks.try_push(block));
        }
    }

    #[inline]
    fn sample(&mut self, index: usize) {
        if self.lowest.get(DEEPEST_KEPT - 1).is_none_or(|&last| index < last) {
            self.lowest.truncate(DEEPEST_KEPT - 1);
            self.lowest.insert(self.lowest.partition_point(|&lower| lower < index), index);
        }
    }

    /// Takes over what `other` has found in this layer.
    pub(super) fn absorb(&mut self, other: Self) {
        other.next_blocks.iter().for_each(|&block| self.list(Some(block)));
        other.lowest.iter().for_each(|&index| self.sample(index));
        self.generated += other.generated;
        self.stray = self.stray.max(other.stray);
        self.fault.note(other.fault.check());
    }

    pub(super) fn check(&self, state_count: usize) -> Result<()> {
        self.fault.check()?;
        self.stray.map_or(Ok(()), |index| Err(SearchError::IndexOutOfRange { index, state_count }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_indices_are_kept_in_whatever_order_threads_find_them() {
        let (mut worker, mut helper) = (Worker::new(), Worker::new());
        (20..60).rev().for_each(|index| worker.sample(2 * index));
        (20..60).for_each(|index| helper.sample(2 * index + 1));
        worker.absorb(helper);
        assert_eq!(worker.lowest[..], Vec::from_iter(40..56));
    }
}
