//! Dijkstra's algorithm with the table as its queue: one sweep of the open states for each cost.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize, Ordering::Relaxed};

use super::fingerprint::fingerprint;
use super::table::CostTable;
use crate::engine::fault::Fault;
use crate::engine::whole_space::Passes;
use crate::engine::whole_space::atomic::{lower, ones, set_bits, take_bits};
use crate::engine::whole_space::bits::{BATCH, Buffer, select};
use crate::limits::{CostBound, Counted, Meter, is_move};
use crate::model::{Enumerable, Result, SearchError};

const UNREACHED: u8 = CostTable::UNREACHED;

/// The bits of a word, which is the widest atomic that every platform has.
const WORD: usize = usize::BITS as usize;

/// A sweep looks at the clock after this many words.
const WORDS_AT_ONCE: usize = 1024;

pub(crate) fn search<P: Enumerable<Cost: TryInto<u8>>>(
    problem: &P,
    bound: &CostBound<P::Cost>,
    passes: &mut impl Passes<P>,
    meter: &mut Meter,
) -> Result<CostTable> {
    meter.count(Counted::MarkedStates);
    let mut tables = Tables::new(problem.state_count(), meter)?;
    let mut workers = Vec::new();
    meter.memory.reserve(&mut workers, 1)?;
    workers.push(Worker::default());
    for start in problem.starts() {
        meter.tick()?;
        workers[0].enter(&[(problem.index_of(&start), 0)], &tables, meter)?;
    }
    while let Some(level) = tables.next_level() {
        // A cost stays pending after its states have been reached more cheaply.
        if let Err(error) = bound.check_byte(level) {
            tables.first_open(|cost| cost >= level).map_or(Ok(()), |_| Err(error))?;
            break;
        }
        tables.level = level;
        passes.run(
            problem,
            tables.open.len(),
            &mut workers,
            meter,
            |worker, problem, words, meter| worker.sweep(problem, &tables, words, meter),
        )?;
    }
    // A state that is still open was reached only at costs that do not fit.
    if let Some(index) = tables.first_open(|cost| cost == UNREACHED) {
        bound.check_byte(UNREACHED)?;
        return Err(SearchError::TableOverflow { index });
    }
    // This reuses the allocation.
    let costs = tables.costs.into_iter().map(AtomicU8::into_inner).collect();
    let table = CostTable { costs, fingerprint: fingerprint(problem, meter)?, digest: None };
    Ok(CostTable { digest: table.digest_if_large(problem, meter)?, ..table })
}

/// Within a sweep, costs only fall, and never below the level. So relaxed order is enough, and
/// joining the threads publishes the sweep.
struct Tables {
    costs: Vec<AtomicU8>,
    /// A bit for each state that has been reached, and that no worker has taken yet.
    open: Vec<AtomicUsize>,
    /// For each cost, whether an open state may have it.
    pending: [AtomicBool; 256],
    /// The cost being expanded.
    level: u8,
}

impl Tables {
    fn new(state_count: usize, meter: &mut Meter) -> Result<Self> {
        let (mut costs, open) = (Vec::new(), meter.memory.zeroed(state_count.div_ceil(WORD))?);
        meter.fill(&mut costs, state_count, || AtomicU8::new(UNREACHED))?;
        Ok(Self { costs, open, pending: [const { AtomicBool::new(false) }; 256], level: UNREACHED })
    }

    /// The least cost that an open state may have, if the table can hold it.
    fn next_level(&mut self) -> Option<u8> {
        (0..=CostTable::MAX_COST)
            .find(|&cost| std::mem::take(self.pending[usize::from(cost)].get_mut()))
    }

    #[inline(always)]
    fn cost(&self, index: usize) -> u8 {
        self.costs.get(index).map_or(UNREACHED, |cost| cost.load(Relaxed))
    }

    /// The lowest index that is open at a cost that `accepts` takes.
    fn first_open(&self, accepts: impl Fn(u8) -> bool) -> Option<usize> {
        let words = self.open.iter().enumerate();
        let mut open =
            words.flat_map(|(at, word)| ones(word.load(Relaxed)).map(move |bit| WORD * at + bit));
        open.find(|&index| accepts(self.cost(index)))
    }
}

/// Threads write to their own workers all the time, so no two may share a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Worker {
    /// States of this level that the worker has taken. Free moves add to it while there is room, and
    /// otherwise ask for another sweep. With room for a 32nd of the states, that is seldom.
    ready: Vec<usize>,
}

impl Worker {
    /// Expands the open states of this level in some `words`, and those that free moves lead on to.
    fn sweep<P: Enumerable<Cost: TryInto<u8>>>(
        &mut self,
        problem: &P,
        tables: &Tables,
        mut words: Range<usize>,
        meter: &mut Meter,
    ) -> Result<()> {
        let (mut buffer, mut fault, level) = (Buffer::new(), Fault::default(), tables.level);
        loop {
            self.gather(tables, &mut words, meter)?;
            if self.ready.is_empty() {
                self.enter(buffer.drain(), tables, meter)?;
                if self.ready.is_empty() {
                    return Ok(());
                }
            }
            while let Some(index) = self.ready.pop() {
                meter.may_expand(0)?;
                let mut generated = 0;
                problem.successors(
                    &problem.state_at(index),
                    #[inline(always)]
                    |_, next, step| {
                        generated += 1;
                        // A cost of `UNREACHED` stands for any that does not fit.
                        let cost = level.saturating_add(step.try_into().unwrap_or(UNREACHED));
                        if fault.catch(is_move(step))
                            && buffer.push((problem.index_of(&next), cost))
                        {
                            let offers = buffer.drain();
                            fault.attempt(|| self.enter(offers, tables, meter));
                        }
                    },
                );
                meter.generated += generated;
                fault.check()?;
            }
        }
    }

    /// Takes states of this level from `words`, until a batch of them is ready.
    fn gather(
        &mut self,
        tables: &Tables,
        words: &mut Range<usize>,
        meter: &mut Meter,
    ) -> Result<()> {
        while self.ready.len() < BATCH
            && let Some(at) = words.next()
        {
            if at % WORDS_AT_ONCE == WORDS_AT_ONCE - 1 {
                meter.listen()?;
            }
            let is_due =
                |bit: usize| usize::from(tables.cost(WORD * at + bit) == tables.level) << bit;
            let due = ones(tables.open[at].load(Relaxed)).map(is_due).sum();
            for bit in ones(take_bits(&tables.open[at], due, meter.is_shared())) {
                meter.memory.push(&mut self.ready, WORD * at + bit)?;
            }
        }
        Ok(())
    }

    /// Lowers the cost of each index that is offered a cheaper one.
    #[inline(never)]
    fn enter(&mut self, offers: &[(usize, u8)], tables: &Tables, meter: &mut Meter) -> Result<()> {
        let (state_count, is_shared) = (tables.costs.len(), meter.is_shared());
        let is_cheaper = |cost: u8, known: u8| cost.min(CostTable::MAX_COST) < known;
        for at in select(offers, |&(index, cost)| is_cheaper(cost, tables.cost(index))) {
            let (index, cost) = offers[at];
            let Some(byte) = tables.costs.get(index) else {
                return Err(SearchError::IndexOutOfRange { index, state_count });
            };
            let known = lower(byte, cost, is_shared);
            if !is_cheaper(cost, known) {
                continue;
            }
            // Only the first to reach a state opens it, so no two workers can take it.
            let (word, bit, is_first) =
                (&tables.open[index / WORD], 1 << (index % WORD), known == UNREACHED);
            let is_free = cost == tables.level && self.ready.len() <= state_count / 32;
            if is_free && (take_bits(word, bit, is_shared) != 0 || is_first) {
                meter.memory.push(&mut self.ready, index)?;
                continue;
            }
            if is_first {
                set_bits(word, bit, is_shared);
            }
            if !tables.pending[usize::from(cost)].load(Relaxed) {
                tables.pending[usize::from(cost)].store(true, Relaxed);
            }
        }
        Ok(())
    }
}
