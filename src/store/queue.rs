//! The priority queue: buckets for ranked costs, a heap for the rest.
//!
//! The buckets form a radix heap in base 64. An entry waits at the level of the highest digit in
//! which its rank differs from the cursor, so the lowest level has a bucket for each rank, and small
//! integer costs seldom leave it. When that level runs dry, the cursor jumps to the least rank above
//! it, and that one bucket is dealt out to lower levels. Equal ranks mostly leave last in, first
//! out, which sends A* deep along its best line.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use super::id::Id;
use super::memory::bytes_of;
use super::meter::Meter;
use crate::model::cost::Cost;
use crate::model::error::{Result, SearchError};

const DIGIT_BITS: u32 = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
const LAST_DIGIT: u64 = BUCKETS as u64 - 1;

/// The end of a list of entries.
const END: u32 = u32::MAX;

/// A state's place in the queue.
#[derive(Clone, Copy)]
pub(crate) struct Ticket<C> {
    pub(crate) priority: C,
    pub(crate) id: Id,
}

pub(crate) struct Queue<C> {
    /// The entries of all buckets, and the unused ones, as linked lists.
    entries: Vec<Entry<C>>,
    unused: u32,
    lowest: Buckets,
    upper: Vec<UpperLevel>,
    /// No bucket holds a rank below this. Its last digit is zero.
    cursor: u64,
    /// How many ranks each cost takes: 2 if ties are split into early and late, or else 1.
    spread: u64,
    /// Costs without a rank, and those that an inconsistent estimate puts below the cursor.
    heap: BinaryHeap<Ticket<C>>,
}

#[derive(Clone, Copy)]
struct Entry<C> {
    priority: C,
    id: Id,
    next: u32,
    is_late: bool,
}

#[derive(Clone)]
struct Buckets {
    occupied: u64,
    first: [u32; BUCKETS],
}

#[derive(Clone)]
struct UpperLevel {
    buckets: Buckets,
    /// The least rank in each bucket.
    least: [u64; BUCKETS],
}

impl Buckets {
    const EMPTY: Self = Self { occupied: 0, first: [END; BUCKETS] };

    /// Puts `slot` first in a bucket, and returns the entry that follows it.
    #[inline(always)]
    fn link(&mut self, digit: usize, slot: u32) -> u32 {
        self.occupied |= 1 << digit;
        std::mem::replace(&mut self.first[digit], slot)
    }
}

impl<C: Cost> Queue<C> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self {
            entries: Vec::new(),
            unused: END,
            lowest: Buckets::EMPTY,
            upper: Vec::new(),
            cursor: 0,
            spread: 1,
            heap: BinaryHeap::new(),
        }
    }

    /// Empties the queue. If it `splits_ties`, late entries will wait behind their equals.
    #[inline]
    pub(crate) fn reset(&mut self, splits_ties: bool) {
        if self.lowest.occupied != 0 {
            self.lowest = Buckets::EMPTY;
        }
        self.entries.clear();
        self.upper.clear();
        self.heap.clear();
        (self.unused, self.cursor, self.spread) = (END, 0, 1 + u64::from(splits_ties));
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        let heap = self.heap.capacity() * size_of::<Ticket<C>>();
        bytes_of(&self.entries) + bytes_of(&self.upper) + heap
    }

    #[inline(always)]
    fn rank(&self, priority: C, is_late: bool) -> Option<u64> {
        Some(priority.rank()?.checked_mul(self.spread)? + u64::from(is_late))
    }

    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        ticket: Ticket<C>,
        is_late: bool,
        meter: &mut Meter,
    ) -> Result<()> {
        let Ticket { priority, id } = ticket;
        let Some(rank) = self.rank(priority, is_late).filter(|&rank| rank >= self.cursor) else {
            return self.push_to_heap(ticket, meter);
        };
        if self.unused == END {
            self.add_entries(ticket, meter)?;
        }
        let slot = self.unused;
        let next = self.link(rank, slot, meter)?;
        let entry = &mut self.entries[slot as usize];
        self.unused = entry.next;
        *entry = Entry { priority, id, next, is_late };
        Ok(())
    }

    /// Puts `slot` first in the bucket for `rank`, and returns the entry that follows it.
    #[inline(always)]
    fn link(&mut self, rank: u64, slot: u32, meter: &mut Meter) -> Result<u32> {
        let difference = rank ^ self.cursor;
        if difference <= LAST_DIGIT {
            return Ok(self.lowest.link(difference as usize, slot));
        }
        let height = difference.ilog2() / DIGIT_BITS;
        if height as usize > self.upper.len() {
            self.add_levels(height as usize, meter)?;
        }
        let digit = (rank >> (height * DIGIT_BITS) & LAST_DIGIT) as usize;
        let level = &mut self.upper[height as usize - 1];
        level.least[digit] = level.least[digit].min(rank);
        Ok(level.buckets.link(digit, slot))
    }

    /// Removes the least entry, unless its priority is above `horizon`. Priorities from the horizon
    /// up may still be pushed.
    #[inline(always)]
    pub(crate) fn pop(&mut self, horizon: C, meter: &mut Meter) -> Result<Option<Ticket<C>>> {
        if self.lowest.occupied == 0 {
            self.refill(self.rank(horizon, false).unwrap_or(u64::MAX), meter)?;
        }
        if self.lowest.occupied != 0 {
            let digit = self.lowest.occupied.trailing_zeros() as usize;
            let slot = self.lowest.first[digit];
            let entry = &mut self.entries[slot as usize];
            if self.heap.peek().is_none_or(|top| entry.priority <= top.priority) {
                if entry.priority > horizon {
                    return Ok(None);
                }
                self.lowest.first[digit] = entry.next;
                self.lowest.occupied ^= u64::from(entry.next == END) << digit;
                entry.next = self.unused;
                self.unused = slot;
                return Ok(Some(Ticket { priority: entry.priority, id: entry.id }));
            }
        }
        Ok(self.pop_from_heap(horizon))
    }

    /// Refills the lowest level from the least bucket above it, unless that is past `horizon`.
    fn refill(&mut self, horizon: u64, meter: &mut Meter) -> Result<()> {
        let Some(source) = self.upper.iter_mut().find(|level| level.buckets.occupied != 0) else {
            return Ok(());
        };
        let digit = source.buckets.occupied.trailing_zeros() as usize;
        if source.least[digit] > horizon.saturating_add(self.spread - 1) {
            return Ok(());
        }
        source.buckets.occupied ^= 1 << digit;
        self.cursor = std::mem::replace(&mut source.least[digit], u64::MAX) & !LAST_DIGIT;
        let mut slot = std::mem::replace(&mut source.buckets.first[digit], END);
        let mut dealt = 0_usize;
        while let Some(&Entry { priority, next, is_late, .. }) = self.entries.get(slot as usize) {
            let rank = self.rank(priority, is_late).unwrap_or(self.cursor);
            self.entries[slot as usize].next = self.link(rank, slot, meter)?;
            (slot, dealt) = (next, dealt + 1);
            if dealt.is_multiple_of(1024) {
                meter.check_time()?;
            }
        }
        Ok(())
    }

    /// Passes each entry to `keep`, least first, and leaves only those that it accepts. The caller
    /// gets a list of those, to free.
    pub(crate) fn retain(
        &mut self,
        meter: &mut Meter,
        mut keep: impl FnMut(Ticket<C>) -> bool,
    ) -> Result<Vec<Ticket<C>>> {
        let (cursor, mut kept) = (self.cursor, Vec::new());
        while let Some(ticket) = self.pop(C::MAX, meter)? {
            meter.tick()?;
            if keep(ticket) {
                meter.push(&mut kept, ticket)?;
            }
        }
        self.cursor = cursor;
        for &ticket in kept.iter().rev() {
            meter.tick()?;
            self.push(ticket, self.spread > 1, meter)?;
        }
        Ok(kept)
    }

    #[cold]
    #[inline(never)]
    fn add_levels(&mut self, height: usize, meter: &mut Meter) -> Result<()> {
        meter.reserve(&mut self.upper, height)?;
        let empty = UpperLevel { buckets: Buckets::EMPTY, least: [u64::MAX; BUCKETS] };
        self.upper.resize(height, empty);
        Ok(())
    }

    #[inline(never)]
    fn add_entries(&mut self, Ticket { priority, id }: Ticket<C>, meter: &mut Meter) -> Result<()> {
        meter.make_room(&mut self.entries)?;
        let len = self.entries.len();
        let last = u32::try_from(self.entries.capacity().min(len + 16))
            .map_err(|_| SearchError::StoreFull { capacity: len })?;
        self.unused = len as u32;
        let links = (self.unused + 1..last).chain([END]);
        self.entries.extend(links.map(|next| Entry { priority, id, next, is_late: false }));
        Ok(())
    }

    #[inline(never)]
    fn push_to_heap(&mut self, ticket: Ticket<C>, meter: &mut Meter) -> Result<()> {
        let (len, capacity) = (self.heap.len(), self.heap.capacity());
        if len == capacity {
            let grown = meter.grown::<Ticket<C>>(len);
            meter.allocate::<Ticket<C>, ()>(capacity, grown, || {
                self.heap.try_reserve_exact(grown - len).ok()
            })?;
        }
        self.heap.push(ticket);
        Ok(())
    }

    #[inline(never)]
    fn pop_from_heap(&mut self, horizon: C) -> Option<Ticket<C>> {
        self.heap.peek().filter(|top| top.priority <= horizon)?;
        self.heap.pop()
    }
}

/// Orders the max-heap by least priority, then newest state.
impl<C: Cost> Ord for Ticket<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_priority = other.priority.partial_cmp(&self.priority);
        by_priority.unwrap_or(Ordering::Equal).then(self.id.cmp(&other.id))
    }
}

impl<C: Cost> PartialOrd for Ticket<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> PartialEq for Ticket<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Ticket<C> {}
