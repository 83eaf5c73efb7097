//! Two bits for each state: unseen, in an even layer, in an odd layer, or closed.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::model::error::{Result, SearchError};
use crate::store::bits::Bits;
use crate::store::memory::{Table, zeroed};

const STATES_PER_WORD: usize = 32;
const WORDS_PER_BLOCK: usize = 16;
const STATES_PER_BLOCK: usize = STATES_PER_WORD * WORDS_PER_BLOCK;

/// The lower of each state's two bits.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

/// A run of states. A layer visits only the blocks that hold some of it, so a deep, thin space does
/// not pay for the whole table at each depth.
pub(super) type Block = u32;

/// Within a layer, bits are only ever set, and each state's marks are the same whichever thread
/// sets them. So relaxed order is enough, and joining the threads publishes the layer.
pub(super) struct Marks {
    words: Vec<AtomicU64>,
    /// Whether a block is already listed for the next layer.
    listed: Vec<AtomicBool>,
    pub(super) state_count: usize,
}

/// One thread's work on one block. Many moves stay within a block, so their marks gather here and
/// cost one write for each word.
pub(super) struct Visit {
    block: Block,
    /// The low bits of the states in the current layer.
    layer: [u64; WORDS_PER_BLOCK],
    found: [u64; WORDS_PER_BLOCK],
}

impl Marks {
    pub(super) fn new(state_count: usize) -> Result<Self> {
        let blocks = state_count.div_ceil(STATES_PER_BLOCK);
        if Block::try_from(blocks).is_err() {
            return Err(SearchError::out_of_memory::<u64>(blocks * WORDS_PER_BLOCK));
        }
        Ok(Self { words: zeroed(blocks * WORDS_PER_BLOCK)?, listed: zeroed(blocks)?, state_count })
    }

    pub(super) fn bytes(&self) -> usize {
        self.words.bytes() + self.listed.bytes()
    }

    #[inline]
    pub(super) fn is_unseen(&self, index: usize) -> bool {
        self.words[index / STATES_PER_WORD].load(Relaxed) >> (index % STATES_PER_WORD * 2) & 0b11
            == 0
    }

    /// Puts a state in the layer of this `parity`, and returns its block if that has to be listed.
    #[inline]
    pub(super) fn mark(&self, index: usize, parity: usize, shared: bool) -> Option<Block> {
        set(&self.words[index / STATES_PER_WORD], bit_of(index, parity), shared);
        self.list((index / STATES_PER_BLOCK) as Block)
    }

    #[inline]
    fn list(&self, block: Block) -> Option<Block> {
        let listed = &self.listed[block as usize];
        (!listed.load(Relaxed) && !listed.swap(true, Relaxed)).then_some(block)
    }

    pub(super) fn unlist(&self, block: Block) {
        self.listed[block as usize].store(false, Relaxed);
    }

    #[inline]
    fn words_of(&self, block: Block) -> &[AtomicU64] {
        &self.words[block as usize * WORDS_PER_BLOCK..][..WORDS_PER_BLOCK]
    }

    /// Starts a visit to the states of `block` that are in the layer of this `parity`.
    #[inline]
    pub(super) fn visit(&self, block: Block, parity: usize) -> Visit {
        let mut visit = Visit { block, ..Visit::NOWHERE };
        for (layer, word) in visit.layer.iter_mut().zip(self.words_of(block)) {
            let marks = word.load(Relaxed);
            *layer = marks >> parity & !(marks >> (1 - parity)) & LOW_BITS;
        }
        visit
    }

    /// Closes the visited states and writes the marks that the visit gathered. Returns the block if
    /// that has to be listed.
    #[inline]
    pub(super) fn leave(&self, visit: &Visit, shared: bool) -> Option<Block> {
        let words = self.words_of(visit.block);
        for at in occupied(&std::array::from_fn(|at| visit.layer[at] | visit.found[at])) {
            set(&words[at], (visit.layer[at] * 0b11) | visit.found[at], shared);
        }
        if visit.found == [0; WORDS_PER_BLOCK] { None } else { self.list(visit.block) }
    }
}

#[inline]
fn bit_of(index: usize, parity: usize) -> u64 {
    1 << (index % STATES_PER_WORD * 2 + parity)
}

/// The places of the words that are not zero.
#[inline]
fn occupied(words: &[u64; WORDS_PER_BLOCK]) -> Bits {
    Bits(words.iter().rfold(0, |bits, &word| 2 * bits + u64::from(word != 0)))
}

/// A thread that is alone need not pay for a locked instruction.
#[inline]
fn set(word: &AtomicU64, bits: u64, shared: bool) {
    if shared {
        word.fetch_or(bits, Relaxed);
    } else {
        word.store(word.load(Relaxed) | bits, Relaxed);
    }
}

impl Visit {
    /// No table is large enough to have this block.
    pub(super) const NOWHERE: Self =
        Self { block: Block::MAX, layer: [0; WORDS_PER_BLOCK], found: [0; WORDS_PER_BLOCK] };

    /// The indices to expand, a word at a time.
    #[inline]
    pub(super) fn words(
        &self,
    ) -> impl Iterator<Item = impl ExactSizeIterator<Item = usize> + use<>> + use<> {
        let (first, layer) = (self.block as usize * STATES_PER_BLOCK, self.layer);
        occupied(&layer)
            .map(move |at| Bits(layer[at]).map(move |bit| first + at * STATES_PER_WORD + bit / 2))
    }

    #[inline]
    pub(super) fn covers(&self, index: usize) -> bool {
        index / STATES_PER_BLOCK == self.block as usize
    }

    /// Puts a state of this block in the layer of this `parity`.
    #[inline]
    pub(super) fn mark(&mut self, index: usize, parity: usize) {
        self.found[index / STATES_PER_WORD % WORDS_PER_BLOCK] |= bit_of(index, parity);
    }
}
