//! Dijkstra's algorithm with the table as its queue: one sweep of the open states for each cost.

use crate::engine::batch::is_legal;
use crate::engine::limits::{Control, Usage};
use crate::engine::whole_space::cost_table::table::CostTable;
use crate::model::cost::Cost;
use crate::model::error::{Fault, Result, SearchError};
use crate::model::problem::Enumerable;
use crate::store::bits::Bits;
use crate::store::memory::{Table, zeroed};

/// How many successors gather before they are entered, so that their cache misses overlap.
const BUFFERED: usize = 64;

pub(crate) fn cost_table<P: Enumerable<Cost: TryInto<u8>>>(
    problem: &P,
    control: &mut Control<P::Cost>,
) -> Result<CostTable> {
    let mut builder = Builder::new(problem.state_count())?;
    let outcome = fill(&mut builder, problem, control);
    control.record(builder.usage());
    outcome.map(|()| CostTable { costs: builder.costs })
}

fn fill<P: Enumerable<Cost: TryInto<u8>>>(
    builder: &mut Builder,
    problem: &P,
    control: &mut Control<P::Cost>,
) -> Result<()> {
    problem.starts().into_iter().for_each(|start| builder.offer(problem.index_of(&start), 0));
    builder.flush();
    while let Some(level) = builder.next_level()? {
        let mut word = 0;
        while builder.gather(&mut word) {
            while let Some(index) = builder.ready.pop() {
                allow(control, level)?;
                control.allow_states(builder.stored)?;
                control.expand(1, || builder.usage())?;
                let mut generated = 0;
                problem.successors(
                    &problem.state_at(index),
                    #[inline(always)]
                    |_, next, cost| {
                        generated += 1;
                        if is_legal(cost, &mut builder.fault) {
                            let cost = level.saturating_add(cost.try_into().unwrap_or(u8::MAX));
                            builder.offer(problem.index_of(&next), cost);
                        }
                    },
                );
                control.statistics.generated += generated;
                builder.fault.check()?;
            }
        }
    }
    // A state that is still open was reached only at costs that do not fit.
    let Some(word) = builder.open.iter().position(|&bits| bits != 0) else { return Ok(()) };
    allow(control, CostTable::UNREACHED)?;
    Err(SearchError::TableOverflow {
        index: 64 * word + builder.open[word].trailing_zeros() as usize,
    })
}

/// Refuses a cost past `max_cost`.
fn allow<C: Cost + TryInto<u8>>(control: &Control<C>, cost: u8) -> Result<()> {
    let is_passed =
        |&limit: &C| !limit.is_valid() || limit.try_into().is_ok_and(|limit| limit < cost);
    control.max_cost.filter(is_passed).map_or(Ok(()), |limit| Err(SearchError::cost_limit(limit)))
}

struct Builder {
    costs: Vec<u8>,
    /// A bit for each state that has been reached, and is neither expanded nor `ready`.
    open: Vec<u64>,
    /// The cost being expanded.
    level: u8,
    /// For each cost, whether an open state may have it.
    pending: [bool; 256],
    /// States at this level. Free moves add to it while there is room, and otherwise ask for
    /// another sweep; with room for a 32nd of the states, that happens a bounded number of times.
    ready: Vec<usize>,
    offers: [(usize, u8); BUFFERED],
    buffered: usize,
    stored: usize,
    fault: Fault,
}

impl Builder {
    fn new(state_count: usize) -> Result<Self> {
        let (mut costs, mut ready) = (Vec::new(), Vec::new());
        costs.try_hold(state_count)?;
        costs.resize(state_count, CostTable::UNREACHED);
        ready.try_hold(state_count / 32 + 1)?;
        Ok(Self {
            costs,
            open: zeroed(state_count.div_ceil(64))?,
            level: CostTable::UNREACHED,
            pending: [false; 256],
            ready,
            offers: [(0, 0); BUFFERED],
            buffered: 0,
            stored: 0,
            fault: Fault::default(),
        })
    }

    fn usage(&self) -> Usage {
        Usage {
            stored: self.stored,
            bytes: self.costs.bytes() + self.open.bytes() + self.ready.bytes(),
        }
    }

    /// The least cost that an open state may have, if the table can hold it.
    fn next_level(&mut self) -> Result<Option<u8>> {
        self.fault.check()?;
        let level = (0..=CostTable::MAX_COST)
            .find(|&cost| std::mem::take(&mut self.pending[usize::from(cost)]));
        self.level = level.unwrap_or(CostTable::UNREACHED);
        Ok(level)
    }

    /// Sweeps on from `word` until some states are `ready`, and says whether any are.
    fn gather(&mut self, word: &mut usize) -> bool {
        while self.ready.len() < BUFFERED.min(self.ready.capacity()) && *word < self.open.len() {
            let mut bits = self.open[*word];
            while bits != 0 && self.ready.len() < self.ready.capacity() {
                let bit = bits.trailing_zeros() as usize;
                bits &= bits - 1;
                if self.costs[64 * *word + bit] == self.level {
                    self.open[*word] ^= 1 << bit;
                    self.ready.push(64 * *word + bit);
                }
            }
            *word += usize::from(bits == 0);
        }
        if self.ready.is_empty() {
            self.flush();
        }
        !self.ready.is_empty()
    }

    /// Notes a way to `index`. A `cost` of `UNREACHED` stands for any that does not fit.
    #[inline(always)]
    fn offer(&mut self, index: usize, cost: u8) {
        self.offers[self.buffered % BUFFERED] = (index, cost);
        self.buffered += 1;
        if self.buffered == BUFFERED {
            self.flush();
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        let mut promising = 0_u64;
        for &(index, cost) in self.offers[..std::mem::take(&mut self.buffered)].iter().rev() {
            let known = self.costs.get(index).copied().unwrap_or(CostTable::UNREACHED);
            promising = 2 * promising + u64::from(cost.min(CostTable::MAX_COST) < known);
        }
        for at in Bits(promising) {
            let (index, cost) = self.offers[at];
            self.enter(index, cost);
        }
    }

    #[inline]
    fn enter(&mut self, index: usize, cost: u8) {
        let state_count = self.costs.len();
        let Some(known) = self.costs.get_mut(index) else {
            return self.fault.set(SearchError::IndexOutOfRange { index, state_count });
        };
        if *known <= cost.min(CostTable::MAX_COST) {
            return;
        }
        self.stored += usize::from(*known == CostTable::UNREACHED && cost != CostTable::UNREACHED);
        *known = cost;
        let (word, bit) = (&mut self.open[index / 64], 1 << (index % 64));
        if cost == self.level && self.ready.len() < self.ready.capacity() {
            *word &= !bit;
            self.ready.push(index);
        } else {
            *word |= bit;
            self.pending[usize::from(cost)] = true;
        }
    }
}
