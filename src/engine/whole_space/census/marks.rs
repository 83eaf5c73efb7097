//! Two bits for each state: unseen, in an even layer, in an odd layer, or closed.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use crate::engine::whole_space::atomic::{ones, set_bits};
use crate::engine::whole_space::bits::{BATCH, Bits, select};
use crate::limits::Meter;
use crate::model::{Result, SearchError};

const STATES_PER_CHUNK: usize = 512;
const STATES_PER_WORD: usize = usize::BITS as usize / 2;
const WORDS_PER_CHUNK: usize = STATES_PER_CHUNK / STATES_PER_WORD;

/// A layer is sorted if it has fewer chunks than one in this many.
const SORTED_SHARE: usize = 16;

/// The lower of each state's two bits.
const LOW_BITS: usize = usize::MAX / 0b11;

/// A run of states. A layer visits only the chunks that hold some of it, so a deep, thin space does
/// not pay for the whole table at each depth.
pub(super) type Chunk = u32;

/// Within a layer, bits are only ever set, and each state's marks are the same whichever thread
/// sets them. So relaxed order is enough, and joining the threads publishes the layer.
pub(super) struct Marks {
    words: Vec<AtomicUsize>,
    /// Whether a chunk is already listed for the next layer.
    listed: Vec<AtomicBool>,
    pub(super) state_count: usize,
}

/// One thread's work on one chunk. Many moves stay within a chunk, so their marks gather here and
/// cost one write for each word.
pub(super) struct Visit {
    chunk: Chunk,
    /// The low bits of the states in the current layer.
    layer: [usize; WORDS_PER_CHUNK],
    found: [usize; WORDS_PER_CHUNK],
}

impl Marks {
    pub(super) fn new(state_count: usize, meter: &mut Meter) -> Result<Self> {
        let chunks = state_count.div_ceil(STATES_PER_CHUNK);
        if Chunk::try_from(chunks).is_err() {
            return Err(SearchError::out_of_memory::<usize>(chunks * WORDS_PER_CHUNK));
        }
        Ok(Self {
            words: meter.memory.zeroed(chunks * WORDS_PER_CHUNK)?,
            listed: meter.memory.zeroed(chunks)?,
            state_count,
        })
    }

    #[inline]
    pub(super) fn is_unseen(&self, index: usize) -> bool {
        self.words[index / STATES_PER_WORD].load(Relaxed) >> (index % STATES_PER_WORD * 2) & 0b11
            == 0
    }

    /// Puts a state in the layer of this `parity`, and returns its chunk if that has to be listed.
    #[inline]
    pub(super) fn mark(&self, index: usize, parity: usize, shared: bool) -> Option<Chunk> {
        set_bits(&self.words[index / STATES_PER_WORD], bit_of(index, parity), shared);
        self.list((index / STATES_PER_CHUNK) as Chunk)
    }

    #[inline]
    fn list(&self, chunk: Chunk) -> Option<Chunk> {
        let listed = &self.listed[chunk as usize];
        (!listed.load(Relaxed) && !listed.swap(true, Relaxed)).then_some(chunk)
    }

    /// Sorts the listed `chunks`, so that the table is walked in order, and lets them be listed anew.
    pub(super) fn unlist_in_order(&self, chunks: &mut Vec<Chunk>, meter: &mut Meter) -> Result<()> {
        if chunks.len() < self.listed.len() / SORTED_SHARE {
            chunks.sort_unstable();
        } else {
            // The flags are in order already, and reading them is quicker than a long sort.
            chunks.clear();
            for (first, flags) in (0..).step_by(BATCH).zip(self.listed.chunks(BATCH)) {
                meter.tick()?;
                chunks.extend(
                    select(flags, |flag| flag.load(Relaxed)).map(|at| (first + at) as Chunk),
                );
            }
        }
        chunks.iter().for_each(|&chunk| self.listed[chunk as usize].store(false, Relaxed));
        Ok(())
    }

    #[inline]
    fn words_of(&self, chunk: Chunk) -> &[AtomicUsize] {
        &self.words[chunk as usize * WORDS_PER_CHUNK..][..WORDS_PER_CHUNK]
    }

    /// Starts a visit to the states of `chunk` that are in the layer of this `parity`.
    #[inline]
    pub(super) fn visit(&self, chunk: Chunk, parity: usize) -> Visit {
        let mut visit = Visit { chunk, ..Visit::NOWHERE };
        for (layer, word) in visit.layer.iter_mut().zip(self.words_of(chunk)) {
            let marks = word.load(Relaxed);
            *layer = marks >> parity & !(marks >> (1 - parity)) & LOW_BITS;
        }
        visit
    }

    /// Closes the visited states and writes the marks that the visit gathered. Returns the chunk if
    /// that has to be listed.
    #[inline]
    pub(super) fn leave(&self, visit: &Visit, shared: bool) -> Option<Chunk> {
        let words = self.words_of(visit.chunk);
        for at in occupied(&std::array::from_fn(|at| visit.layer[at] | visit.found[at])) {
            set_bits(&words[at], (visit.layer[at] * 0b11) | visit.found[at], shared);
        }
        if visit.found == [0; WORDS_PER_CHUNK] { None } else { self.list(visit.chunk) }
    }
}

#[inline]
fn bit_of(index: usize, parity: usize) -> usize {
    1 << (index % STATES_PER_WORD * 2 + parity)
}

/// The places of the words that are not zero.
#[inline]
fn occupied(words: &[usize; WORDS_PER_CHUNK]) -> Bits {
    select(words, |&word| word != 0)
}

impl Visit {
    /// No table is large enough to have this chunk.
    pub(super) const NOWHERE: Self =
        Self { chunk: Chunk::MAX, layer: [0; WORDS_PER_CHUNK], found: [0; WORDS_PER_CHUNK] };

    /// The indices to expand, a word at a time.
    #[inline]
    pub(super) fn words(
        &self,
    ) -> impl Iterator<Item = impl Iterator<Item = usize> + use<>> + use<> {
        let (first, layer) = (self.chunk as usize * STATES_PER_CHUNK, self.layer);
        occupied(&layer)
            .map(move |at| ones(layer[at]).map(move |bit| first + at * STATES_PER_WORD + bit / 2))
    }

    #[inline]
    pub(super) fn covers(&self, index: usize) -> bool {
        index / STATES_PER_CHUNK == self.chunk as usize
    }

    /// Puts a state of this chunk in the layer of this `parity`.
    #[inline]
    pub(super) fn mark(&mut self, index: usize, parity: usize) {
        self.found[index / STATES_PER_WORD % WORDS_PER_CHUNK] |= bit_of(index, parity);
    }
}
