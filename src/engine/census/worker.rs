//! One thread's share of a layer.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use smallvec::SmallVec;

use super::marks::{Block, Marks};
use crate::census::DEEPEST_KEPT;
use crate::error::{Fault, Result, SearchError};
use crate::memory::Table;
use crate::problem::Enumerable;

/// How many successors gather before they are marked, so that their cache misses overlap.
const BUFFERED: usize = 256;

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
        self.flush(marks, 1, 0, false);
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
        let mut buffered = 0;
        while let Some(rest @ [_, ..]) = blocks.get(layer.claimed.fetch_add(share, Relaxed)..) {
            for &block in rest.iter().take(share) {
                for frontier in marks.take(block, parity, shared) {
                    report(frontier.len(), std::mem::take(&mut self.generated))?;
                    for index in frontier {
                        self.sample(index);
                        problem.successors(
                            &problem.state_at(index),
                            #[inline(always)]
                            |_, next, _| {
                                self.buffer[buffered % BUFFERED] = problem.index_of(&next);
                                buffered += 1;
                                if buffered == BUFFERED {
                                    self.flush(marks, BUFFERED, 1 - parity, shared);
                                    (buffered, self.generated) =
                                        (0, self.generated + BUFFERED as u64);
                                }
                            },
                        );
                    }
                }
            }
        }
        self.flush(marks, buffered, 1 - parity, shared);
        self.generated += buffered as u64;
        Ok(())
    }

    /// Marks the unseen states among the first `len` of the buffer.
    #[inline(never)]
    fn flush(&mut self, marks: &Marks, len: usize, parity: usize, shared: bool) {
        for chunk in self.buffer[..len].chunks(64) {
            // Found without branching, since which are unseen is anyone's guess.
            let mut unseen = 0_u64;
            for &index in chunk.iter().rev() {
                unseen *= 2;
                if index < marks.state_count {
                    unseen += u64::from(marks.is_unseen(index));
                } else {
                    self.stray = self.stray.max(Some(index));
                }
            }
            while unseen != 0 {
                if let Some(block) =
                    marks.mark(chunk[unseen.trailing_zeros() as usize], parity, shared)
                {
                    self.fault.note(self.next_blocks.try_push(block));
                }
                unseen &= unseen - 1;
            }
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
        other
            .next_blocks
            .iter()
            .for_each(|&block| self.fault.note(self.next_blocks.try_push(block)));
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
