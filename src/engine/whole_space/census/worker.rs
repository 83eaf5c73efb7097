//! One thread's share of a layer.

use smallvec::SmallVec;

use super::marks::{Chunk, Marks, Visit};
use super::result::DEEPEST_KEPT;
use crate::engine::fault::Fault;
use crate::engine::whole_space::bits::{Buffer, select};
use crate::limits::{Meter, is_move};
use crate::model::{Cost, Enumerable, Result, SearchError, lesser};

/// Threads write to their own workers all the time, so no two may share a cache line.
#[derive(Default)]
#[repr(align(128))]
pub(super) struct Worker {
    /// The chunks that this worker was first to put a state of the next layer in.
    pub(super) next_chunks: Vec<Chunk>,
    /// The lowest indices that it has expanded in this layer, in order.
    pub(super) lowest: SmallVec<usize, DEEPEST_KEPT>,
    /// Under `max_cost`, the index with the cheapest move of each run of chunks in this layer. The
    /// cost itself need not be `Send`.
    cheapest_movers: Vec<usize>,
    /// The greatest index past the count: unlike the first, it does not depend on timing.
    stray: Option<usize>,
}

impl Worker {
    /// Puts the starts in layer 0.
    pub(super) fn seed<P: Enumerable>(
        &mut self,
        problem: &P,
        marks: &Marks,
        meter: &mut Meter,
    ) -> Result<()> {
        for start in problem.starts() {
            meter.tick()?;
            self.mark(&[problem.index_of(&start)], marks, &mut { Visit::NOWHERE }, 0, meter)?;
        }
        meter.generated = 0;
        Ok(())
    }

    /// Expands the states of `chunks` that are in the layer of this `parity`.
    pub(super) fn expand<P: Enumerable, const HAS_MAX_COST: bool>(
        &mut self,
        problem: &P,
        marks: &Marks,
        chunks: &[Chunk],
        parity: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let (mut buffer, mut fault) = (Buffer::new(), Fault::default());
        let (mut cheapest, mut cheapest_mover) = (P::Cost::MAX, None);
        for &chunk in chunks {
            let mut visit = marks.visit(chunk, parity);
            for word in visit.words() {
                for index in word {
                    meter.may_expand(0)?;
                    self.sample(index);
                    problem.successors(
                        &problem.state_at(index),
                        #[inline(always)]
                        |_, next, cost| {
                            if HAS_MAX_COST && fault.catch(is_move(cost)) && cost < cheapest {
                                cheapest = cost;
                                cheapest_mover = Some(index);
                            }
                            if !cost.is_infinite() && buffer.push(problem.index_of(&next)) {
                                let indices = buffer.drain();
                                fault.attempt(|| {
                                    self.mark(indices, marks, &mut visit, 1 - parity, meter)
                                });
                            }
                        },
                    );
                }
            }
            fault.check()?;
            self.mark(buffer.drain(), marks, &mut visit, 1 - parity, meter)?;
            self.list(marks.leave(&visit, meter.is_shared()), meter)?;
        }
        cheapest_mover.map_or(Ok(()), |index| meter.memory.push(&mut self.cheapest_movers, index))
    }

    /// The cost of the cheapest move that this worker has met since it was last asked.
    pub(super) fn take_cheapest<P: Enumerable>(&mut self, problem: &P) -> P::Cost {
        let mut cheapest = P::Cost::MAX;
        for index in self.cheapest_movers.drain(..) {
            let state = problem.state_at(index);
            problem.successors(&state, |_, _, cost| cheapest = lesser(cheapest, cost));
        }
        cheapest
    }

    /// Puts the unseen states among `indices` in the layer of this `parity`.
    #[inline(never)]
    fn mark(
        &mut self,
        indices: &[usize],
        marks: &Marks,
        visit: &mut Visit,
        parity: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.generated += indices.len() as u64;
        let unseen = select(indices, |&index| {
            let is_stray = index >= marks.state_count;
            if is_stray {
                self.stray = self.stray.max(Some(index));
            }
            !is_stray && marks.is_unseen(index)
        });
        let (near, mut far) = unseen.split(select(indices, |&index| visit.covers(index)));
        near.for_each(|at| visit.mark(indices[at], parity));
        let is_shared = meter.is_shared();
        far.try_for_each(|at| self.list(marks.mark(indices[at], parity, is_shared), meter))
    }

    #[inline]
    fn list(&mut self, chunk: Option<Chunk>, meter: &mut Meter) -> Result<()> {
        chunk.map_or(Ok(()), |chunk| meter.memory.push(&mut self.next_chunks, chunk))
    }

    #[inline]
    fn sample(&mut self, index: usize) {
        if self.lowest.get(DEEPEST_KEPT - 1).is_none_or(|&last| index < last) {
            self.lowest.truncate(DEEPEST_KEPT - 1);
            self.lowest.insert(self.lowest.partition_point(|&lower| lower < index), index);
        }
    }

    /// Takes over what `other` has found in this layer.
    pub(super) fn absorb(&mut self, other: &mut Self, meter: &mut Meter) -> Result<()> {
        other.lowest.drain(..).for_each(|index| self.sample(index));
        self.stray = self.stray.max(other.stray);
        other
            .next_chunks
            .drain(..)
            .try_for_each(|chunk| meter.memory.push(&mut self.next_chunks, chunk))
    }

    pub(super) fn check_indices(&self, state_count: usize) -> Result<()> {
        self.stray.map_or(Ok(()), |index| Err(SearchError::IndexOutOfRange { index, state_count }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_indices_are_kept_in_whatever_order_threads_find_them() {
        let (mut worker, mut helper) = (Worker::default(), Worker::default());
        (20..60).rev().for_each(|index| worker.sample(2 * index));
        (20..60).for_each(|index| helper.sample(2 * index + 1));
        worker.absorb(&mut helper, &mut Meter::unlimited()).unwrap();
        assert_eq!(worker.lowest[..], Vec::from_iter(40..56));
    }
}
