//! The priority queue: buckets for ranked costs, a heap for the rest.
//!
//! The buckets form a radix heap in base 64. An entry waits at the level of the highest digit in
//! which its rank differs from the cursor, so the lowest level has a bucket for each rank, and small
//! integer costs seldom leave it. When that level runs dry, the cursor jumps to the least rank above
//! it, and that one bucket is dealt out to lower levels. Equal ranks mostly leave last in, first
//! out, which sends A* deep along its best line.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::hint::black_box;
use std::mem::replace;

use super::memory::bytes_of;
use super::meter::Meter;
use super::tree::Handle;
use crate::model::cost::Cost;
use crate::model::error::{Result, SearchError};

const DIGIT_BITS: u32 = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
const LAST_DIGIT: u64 = BUCKETS as u64 - 1;

/// Unused entries are made this many at a time.
const ADDED_AT_ONCE: usize = 16;

/// The end of a list of entries.
const END: u32 = u32::MAX;

/// A state's place in the queue.
#[derive(Clone, Copy)]
pub(crate) struct Ticket<C, H> {
    pub(crate) priority: C,
    pub(crate) handle: H,
}

/// Which of two entries with the same priority leaves first.
#[derive(Clone, Copy)]
pub(crate) enum Tie {
    Early,
    Late,
}

#[inline(always)]
fn rank(priority: impl Cost, tie: Option<Tie>) -> Option<u64> {
    let rank = priority.rank()?;
    tie.map_or(Some(rank), |tie| Some(rank.checked_mul(2)? + tie as u64))
}

pub(crate) struct Queue<C, H> {
    /// The entries of all buckets, and the unused ones, as linked lists.
    entries: Vec<Entry<C, H>>,
    unused: u32,
    lowest: Buckets,
    upper: Vec<UpperLevel>,
    /// No bucket holds a rank below this. Its last digit is zero.
    cursor: u64,
    /// Costs without a rank, and those that an inconsistent estimate puts below the cursor.
    heap: BinaryHeap<Ticket<C, H>>,
}

#[derive(Clone, Copy)]
struct Entry<C, H> {
    ticket: Ticket<C, H>,
    next: u32,
    tie: Option<Tie>,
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
        replace(&mut self.first[digit], slot)
    }
}

impl<C, H> Queue<C, H> {
    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        let heap = self.heap.capacity() * size_of::<Ticket<C, H>>();
        bytes_of(&self.entries) + bytes_of(&self.upper) + heap
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        if self.lowest.occupied != 0 {
            self.lowest = Buckets::EMPTY;
        }
        self.entries.clear();
        self.upper.clear();
        self.heap.clear();
        (self.unused, self.cursor) = (END, 0);
    }
}

impl<C: Cost, H: Handle> Queue<C, H> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self {
            entries: Vec::new(),
            unused: END,
            lowest: Buckets::EMPTY,
            upper: Vec::new(),
            cursor: 0,
            heap: BinaryHeap::new(),
        }
    }

    /// Adds an entry, or else leaves a fault in the meter. Either every entry has a `tie` or none has.
    #[inline(always)]
    pub(crate) fn push(&mut self, ticket: Ticket<C, H>, tie: Option<Tie>, meter: &mut Meter) {
        let (slot, digit) =
            (self.unused, rank(ticket.priority, tie).map(|rank| rank ^ self.cursor));
        match (digit, self.entries.get_mut(slot as usize)) {
            (Some(digit @ ..=LAST_DIGIT), Some(entry)) => {
                self.unused = entry.next;
                *entry = Entry { ticket, next: self.lowest.link(digit as usize, slot), tie };
            }
            _ => self.push_slowly(ticket.priority, ticket.handle, tie, meter),
        }
    }

    /// Adds an entry that does not belong on the lowest level, or for which none is unused.
    #[inline(never)]
    fn push_slowly(&mut self, priority: C, handle: H, tie: Option<Tie>, meter: &mut Meter) {
        let ticket = Ticket { priority, handle };
        let Some(rank) = rank(priority, tie).filter(|&rank| rank >= self.cursor) else {
            return self.push_to_heap(ticket, meter);
        };
        if (self.unused != END || self.add_entries(&ticket, meter))
            && (self.height(rank) <= self.upper.len() || self.add_levels(self.height(rank), meter))
        {
            let next = self.link(rank, self.unused);
            self.take_unused(Entry { ticket, next, tie });
        }
    }

    /// The level on which `rank` belongs.
    #[inline(always)]
    fn height(&self, rank: u64) -> usize {
        (((rank ^ self.cursor) | 1).ilog2() / DIGIT_BITS) as usize
    }

    /// Puts `slot` first in the bucket for `rank`, and returns the entry that follows it.
    #[inline(always)]
    fn link(&mut self, rank: u64, slot: u32) -> u32 {
        let height = self.height(rank);
        let digit = (rank >> (height as u32 * DIGIT_BITS) & LAST_DIGIT) as usize;
        let Some(level) = self.upper.get_mut(height.wrapping_sub(1)) else {
            return self.lowest.link(digit, slot);
        };
        level.least[digit] = level.least[digit].min(rank);
        level.buckets.link(digit, slot)
    }

    /// Removes the least entry, unless its priority is above `horizon` or that leaves a fault in the
    /// meter. Priorities from the horizon up may still be pushed.
    #[inline(always)]
    pub(crate) fn pop(&mut self, horizon: C, meter: &mut Meter) -> Option<Ticket<C, H>> {
        if self.lowest.occupied == 0 || !self.heap.is_empty() {
            self.bring_least_forward(horizon, meter);
            if meter.has_fault() {
                return None;
            }
        }
        let digit = self.lowest.occupied.trailing_zeros() as usize % BUCKETS;
        let slot = self.lowest.first[digit];
        let entry =
            self.entries.get_mut(slot as usize).filter(|entry| entry.ticket.priority <= horizon)?;
        self.lowest.first[digit] = entry.next;
        self.lowest.occupied ^= u64::from(entry.next == END) << digit;
        let next = replace(&mut entry.next, replace(&mut self.unused, slot));
        let ticket = entry.ticket.clone();
        // A long list is strewn over memory, so its next entry is fetched during this expansion.
        if let Some(next) = self.entries.get(next as usize) {
            black_box(next.next);
        }
        Some(ticket)
    }

    /// Makes the least entry the first on the lowest level, unless it is past `horizon`.
    #[inline(never)]
    fn bring_least_forward(&mut self, horizon: C, meter: &mut Meter) {
        if self.lowest.occupied == 0 {
            self.refill(horizon, meter);
        }
        let Some(top) = self.heap.peek().filter(|top| top.priority <= horizon) else { return };
        let first = self.lowest.first.get(self.lowest.occupied.trailing_zeros() as usize);
        if first.is_none_or(|&slot| top.priority < self.entries[slot as usize].ticket.priority)
            && let Some(ticket) = self.heap.pop()
            && (self.unused != END || self.add_entries(&ticket, meter))
        {
            // Any bucket would do for the moment until it is popped, and this one is looked at first.
            let next = self.lowest.link(0, self.unused);
            self.take_unused(Entry { ticket, next, tie: None });
        }
    }

    #[inline(always)]
    fn take_unused(&mut self, entry: Entry<C, H>) {
        self.unused = replace(&mut self.entries[self.unused as usize], entry).next;
    }

    /// Deals out the least bucket above the lowest level, unless that is past `horizon`.
    #[inline(always)]
    fn refill(&mut self, horizon: C, meter: &mut Meter) {
        let Some(source) = self.upper.iter_mut().find(|level| level.buckets.occupied != 0) else {
            return;
        };
        let digit = source.buckets.occupied.trailing_zeros() as usize % BUCKETS;
        let latest = self.entries[source.buckets.first[digit] as usize].tie.map(|_| Tie::Late);
        if rank(horizon, latest).is_some_and(|horizon| source.least[digit] > horizon) {
            return;
        }
        source.buckets.occupied ^= 1 << digit;
        self.cursor = replace(&mut source.least[digit], u64::MAX) & !LAST_DIGIT;
        let (mut slot, mut dealt) = (replace(&mut source.buckets.first[digit], END), 0_usize);
        while let Some(&Entry { ticket: Ticket { priority, .. }, next, tie }) =
            self.entries.get(slot as usize)
        {
            self.entries[slot as usize].next =
                self.link(rank(priority, tie).unwrap_or(self.cursor), slot);
            (slot, dealt) = (next, dealt + 1);
            if dealt.is_multiple_of(1024) && !meter.attempt(|meter| meter.check_time().map(drop)) {
                return;
            }
        }
    }

    /// Passes each entry to `keep`, least first, and leaves only those that it accepts, each with
    /// `tie`. They are listed in `kept` too, even after an error.
    pub(crate) fn retain(
        &mut self,
        kept: &mut Vec<Ticket<C, H>>,
        tie: Option<Tie>,
        meter: &mut Meter,
        mut keep: impl FnMut(&Ticket<C, H>) -> bool,
    ) -> Result<()> {
        let cursor = self.cursor;
        while let Some(ticket) = self.pop(C::MAX, meter) {
            meter.tick()?;
            meter.make_room(kept)?;
            if keep(&ticket) {
                kept.push(ticket);
            }
        }
        self.cursor = cursor;
        for ticket in kept.iter().rev() {
            meter.tick()?;
            self.push(ticket.clone(), tie, meter);
        }
        meter.check_fault()
    }

    #[cold]
    #[inline(never)]
    fn add_levels(&mut self, height: usize, meter: &mut Meter) -> bool {
        let empty = UpperLevel { buckets: Buckets::EMPTY, least: [u64::MAX; BUCKETS] };
        meter.attempt(|meter| {
            meter.reserve(&mut self.upper, height).map(|()| self.upper.resize(height, empty))
        })
    }

    #[cold]
    #[inline(never)]
    fn add_entries(&mut self, filler: &Ticket<C, H>, meter: &mut Meter) -> bool {
        meter.attempt(|meter| {
            meter.reserve(&mut self.entries, ADDED_AT_ONCE)?;
            meter.make_room(&mut self.entries)?;
            let len = self.entries.len();
            let end = u32::try_from(self.entries.capacity().min(len + ADDED_AT_ONCE))
                .map_err(|_| SearchError::StoreFull { capacity: len })?;
            self.unused = len as u32;
            let link = |next| if next == end { END } else { next };
            self.entries.extend((self.unused..end).map(|slot| Entry {
                ticket: filler.clone(),
                next: link(slot + 1),
                tie: None,
            }));
            Ok(())
        })
    }

    fn push_to_heap(&mut self, ticket: Ticket<C, H>, meter: &mut Meter) {
        let (len, grown) = (self.heap.len(), meter.grown::<Ticket<C, H>>(self.heap.len()));
        let grow = |heap: &mut BinaryHeap<_>, meter: &mut Meter| {
            meter.allocate::<Ticket<C, H>, ()>(len, grown, || {
                heap.try_reserve_exact(grown - len).ok()
            })
        };
        if len < self.heap.capacity() || meter.attempt(|meter| grow(&mut self.heap, meter)) {
            self.heap.push(ticket);
        }
    }
}

/// Orders the max-heap by least priority, then newest state.
impl<C: Cost, H: Handle> Ord for Ticket<C, H> {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_priority = other.priority.partial_cmp(&self.priority);
        by_priority.unwrap_or(Ordering::Equal).then(self.handle.id().cmp(&other.handle.id()))
    }
}

impl<C: Cost, H: Handle> PartialOrd for Ticket<C, H> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost, H: Handle> PartialEq for Ticket<C, H> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost, H: Handle> Eq for Ticket<C, H> {}
