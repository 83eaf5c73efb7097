//! Two bits for each state: unseen, in an even layer, in an odd layer, or closed.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::error::{Result, SearchError};
use crate::memory::{Table, zeroed};

const STATES_PER_WORD: usize = 32;
const WORDS_PER_BLOCK: usize = 16;
const STATES_PER_BLOCK: usize = STATES_PER_WORD * WORDS_PER_BLOCK;

/// The lower of each state's two bits.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

/// A run of states. A layer visits only the blocks that hold some of it, so a deep, thin space does
/// not pay for the whole table at each depth.
pub(super) type Block = u32;

/// Within a layer, bits are only ever set, and each state's marks are the same whichever thread sets
/// them. So relaxed order is enough, and joining the threads publishes the layer.
pub(super) struct Marks {
    words: Vec<AtomicU64>,
    /// Whether a block is already listed for the next layer.
    listed: Vec<AtomicBool>,
    pub(super) state_count: usize,
}

/// The states of one word that are in the current layer.
pub(super) struct Frontier {
    first: usize,
    bits: u64,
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
        set(
            &self.words[index / STATES_PER_WORD],
            1 << (index % STATES_PER_WORD * 2 + parity),
            shared,
        );
        let block = index / STATES_PER_BLOCK;
        let listed = &self.listed[block];
        (!listed.load(Relaxed) && !listed.swap(true, Relaxed)).then_some(block as Block)
    }

    pub(super) fn unlist(&self, block: Block) {
        self.listed[block as usize].store(false, Relaxed);
    }

    /// Closes the states of `block` that are in the layer of this `parity`, and yields them.
    #[inline]
    pub(super) fn take(
        &self,
        block: Block,
        parity: usize,
        shared: bool,
    ) -> impl Iterator<Item = Frontier> {
        let first_word = block as usize * WORDS_PER_BLOCK;
        let words = &self.words[first_word..][..WORDS_PER_BLOCK];
        (first_word..).zip(words).filter_map(move |(at, word)| {
            let marks = word.load(Relaxed);
            let bits = marks >> parity & !(marks >> (1 - parity)) & LOW_BITS;
            (bits != 0).then(|| {
                set(word, bits * 0b11, shared);
                Frontier { first: at * STATES_PER_WORD, bits }
            })
        })
    }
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

impl Frontier {
    pub(super) fn len(&self) -> u64 {
        self.bits.count_ones().into()
    }
}

impl Iterator for Frontier {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let index =
            (self.bits != 0).then(|| self.first + self.bits.trailing_zeros() as usize / 2)?;
        self.bits &= self.bits - 1;
        Some(index)
    }
}
