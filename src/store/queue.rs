//! The priority queue: buckets for ranked costs, a heap for the rest.
//!
//! The buckets form a radix heap in base 64. A ticket waits at the level of the highest digit in
//! which its rank differs from the cursor, so the lowest level has a bucket for each rank, and small
//! integer costs seldom leave it. When that level runs dry, the cursor jumps to the least rank above
//! it, and that one bucket is dealt out to lower levels. Equal ranks mostly leave last in, first
//! out, which sends A* deep along its best line.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::mem::replace;
use std::num::NonZero;

use super::id::Id;
use super::stacks::{EMPTY, Stacks};
use super::tree::{Open, set_aside};
use crate::limits::{Memory, Meter, bytes_of};
use crate::model::{Cost, Result};

const DIGIT_BITS: u32 = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
const LAST_DIGIT: u64 = BUCKETS as u64 - 1;

/// A state's place in the queue. `X` is what its tree has it [carry](super::tree::Tree::Carried).
#[derive(Clone, Copy)]
pub(crate) struct Ticket<C, X = ()> {
    pub(crate) priority: C,
    /// Twice the id plus two, and one more if it is late. That leaves no padding, and a niche for `None`.
    tag: NonZero<u32>,
    carried: X,
}

impl<C, X> Ticket<C, X> {
    /// A ticket that `is_late` leaves a queue [with turns](Queue::push) after the others of its priority.
    #[inline(always)]
    pub(crate) fn new(priority: C, is_late: bool, (id, carried): (Id, X)) -> Self {
        let tag = NonZero::new(2 * id.index() as u32 + 2 + u32::from(is_late));
        Self { priority, tag: tag.unwrap_or(NonZero::<u32>::MAX), carried }
    }

    #[inline(always)]
    pub(crate) fn id(&self) -> Id {
        Id::new(self.tag.get() as usize / 2 - 1)
    }

    #[inline(always)]
    fn is_late(&self) -> bool {
        self.tag.get() % 2 == 1
    }

    #[inline(always)]
    pub(crate) fn open(&self) -> Open<'_, X> {
        Open { id: self.id(), carried: &self.carried }
    }
}

/// Where tickets may be late, each priority has two ranks.
#[inline(always)]
fn rank(priority: impl Cost, is_late: Option<bool>) -> Option<u64> {
    let rank = priority.rank()?;
    is_late.map_or(Some(rank), |is_late| Some(rank.checked_mul(2)? + u64::from(is_late)))
}

pub(crate) struct Queue<C, X = ()> {
    stacks: Stacks<Ticket<C, X>>,
    has_turns: bool,
    lowest: Buckets,
    upper: Vec<UpperLevel>,
    /// No bucket holds a rank below this. Its last digit is zero.
    cursor: u64,
    /// Costs without a rank, and those that an inconsistent estimate puts below the cursor.
    heap: BinaryHeap<Ticket<C, X>>,
}

#[derive(Clone)]
struct Buckets {
    occupied: u64,
    tops: [u32; BUCKETS],
}

impl Buckets {
    const EMPTY: Self = Self { occupied: 0, tops: [EMPTY; BUCKETS] };
}

#[derive(Clone)]
struct UpperLevel {
    buckets: Buckets,
    /// The least rank in each bucket.
    least: [u64; BUCKETS],
}

impl<C, X> Queue<C, X> {
    pub(crate) fn new() -> Self {
        let (stacks, heap) = (Stacks::new(), BinaryHeap::new());
        Self {
            stacks,
            has_turns: false,
            lowest: Buckets::EMPTY,
            upper: Vec::new(),
            cursor: 0,
            heap,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        let heap = self.heap.capacity() * size_of::<Ticket<C, X>>();
        self.stacks.bytes() + bytes_of(&self.upper) + heap
    }

    pub(crate) fn clear(&mut self) {
        if self.lowest.occupied != 0 {
            self.lowest = Buckets::EMPTY;
        }
        self.stacks.clear();
        self.upper.clear();
        self.heap.clear();
        self.cursor = 0;
        self.has_turns = false;
    }
}

impl<C: Cost, X: Clone> Queue<C, X> {
    /// Only a queue that `has_turns` tells late tickets from early ones. That must not change.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        ticket: Ticket<C, X>,
        has_turns: bool,
        memory: &mut Memory,
    ) -> Result<()> {
        self.has_turns |= has_turns;
        let rank = rank(ticket.priority, has_turns.then_some(ticket.is_late()));
        let Some(rank) = rank.filter(|&rank| rank >= self.cursor) else {
            return self.push_to_heap(
                ticket.priority,
                ticket.tag,
                set_aside(ticket.carried),
                memory,
            );
        };
        let (buckets, digit) = match rank ^ self.cursor {
            digit @ ..=LAST_DIGIT => (&mut self.lowest, digit as usize),
            difference => {
                let height = difference.ilog2() / DIGIT_BITS;
                if height as usize > self.upper.len() {
                    self.add_levels(height as usize, memory)?;
                }
                let level = &mut self.upper[height as usize - 1];
                let digit = (rank >> (height * DIGIT_BITS) & LAST_DIGIT) as usize;
                level.least[digit] = level.least[digit].min(rank);
                (&mut level.buckets, digit)
            }
        };
        buckets.occupied |= 1 << digit;
        self.stacks.push(&mut buckets.tops[digit], ticket, memory)
    }

    /// Removes the least ticket, unless its priority is above `horizon`. Priorities from the horizon
    /// up may still be pushed.
    #[inline(always)]
    pub(crate) fn pop(&mut self, horizon: C, meter: &mut Meter) -> Result<Option<Ticket<C, X>>> {
        if self.lowest.occupied == 0 {
            self.refill(horizon, meter)?;
        }
        if !self.heap.is_empty() && self.is_heap_first(horizon) {
            return Ok(self.heap.pop());
        }
        let digit = self.lowest.occupied.trailing_zeros() as usize % BUCKETS;
        let top = &mut self.lowest.tops[digit];
        let Some(ticket) = self.stacks.pop_if(top, |ticket| ticket.priority <= horizon) else {
            return Ok(None);
        };
        self.lowest.occupied ^= u64::from(*top == EMPTY) << digit;
        Ok(Some(ticket))
    }

    #[inline(never)]
    fn is_heap_first(&self, horizon: C) -> bool {
        let top = self.lowest.occupied.lowest_one().map(|digit| self.lowest.tops[digit as usize]);
        let rival = top.and_then(|top| self.stacks.peek(top));
        self.heap.peek().is_some_and(|&Ticket { priority, .. }| {
            priority <= horizon && rival.is_none_or(|rival| priority < rival.priority)
        })
    }

    /// Deals out the least bucket above the lowest level, unless that is past `horizon`.
    #[inline(never)]
    fn refill(&mut self, horizon: C, meter: &mut Meter) -> Result<()> {
        let Some(source) = self.upper.iter_mut().find(|level| level.buckets.occupied != 0) else {
            return Ok(());
        };
        let digit = source.buckets.occupied.trailing_zeros() as usize % BUCKETS;
        if rank(horizon, self.has_turns.then_some(true))
            .is_some_and(|last| source.least[digit] > last)
        {
            return Ok(());
        }
        source.buckets.occupied ^= 1 << digit;
        self.cursor = replace(&mut source.least[digit], u64::MAX) & !LAST_DIGIT;
        let (mut top, mut dealt) = (replace(&mut source.buckets.tops[digit], EMPTY), 0_u32);
        while let Some(ticket) = self.stacks.pop_if(&mut top, |_| true) {
            self.push(ticket, self.has_turns, &mut meter.memory)?;
            dealt += 1;
            if dealt.is_multiple_of(1024) {
                meter.listen()?;
            }
        }
        Ok(())
    }

    /// Passes each ticket to `keep`, least first, and leaves only those that it accepts. They are
    /// listed in `kept` too, even after an error.
    pub(crate) fn retain(
        &mut self,
        kept: &mut Vec<Ticket<C, X>>,
        meter: &mut Meter,
        mut keep: impl FnMut(&Ticket<C, X>) -> bool,
    ) -> Result<()> {
        let cursor = self.cursor;
        while let Some(ticket) = self.pop(C::MAX, meter)? {
            meter.tick()?;
            meter.memory.make_room(kept, 1)?;
            if keep(&ticket) {
                kept.push(ticket);
            }
        }
        self.cursor = cursor;
        for ticket in kept.iter().rev() {
            meter.tick()?;
            self.push(ticket.clone(), self.has_turns, &mut meter.memory)?;
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn add_levels(&mut self, height: usize, memory: &mut Memory) -> Result<()> {
        let empty = UpperLevel { buckets: Buckets::EMPTY, least: [u64::MAX; BUCKETS] };
        memory.reserve(&mut self.upper, height).map(|()| self.upper.resize(height, empty))
    }

    /// It takes a ticket in parts. A whole one would have to be in memory, on the common path too.
    #[inline(never)]
    fn push_to_heap(
        &mut self,
        priority: C,
        tag: NonZero<u32>,
        carried: X,
        memory: &mut Memory,
    ) -> Result<()> {
        let len = self.heap.len();
        if len == self.heap.capacity() {
            let grown = memory.grown::<Ticket<C, X>>(len);
            let request = || self.heap.try_reserve_exact(grown - len).ok();
            memory.allocate::<Ticket<C, X>, ()>(len, grown, request)?;
        }
        self.heap.push(Ticket { priority, tag, carried });
        Ok(())
    }
}

/// Orders the max-heap by least priority, then lateness, then greatest id.
impl<C: Cost, X> Ord for Ticket<C, X> {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_priority = other.priority.partial_cmp(&self.priority);
        let by_lateness = other.is_late().cmp(&self.is_late());
        by_priority.unwrap_or(Ordering::Equal).then(by_lateness).then(self.tag.cmp(&other.tag))
    }
}

impl<C: Cost, X> PartialOrd for Ticket<C, X> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost, X> PartialEq for Ticket<C, X> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost, X> Eq for Ticket<C, X> {}
