//! The priority queue: buckets for ranked costs, a heap for the rest.
//!
//! The buckets form a radix heap in base 64. An entry waits at the level of the highest digit in
//! which its rank differs from the cursor, so level 0 has a bucket for each rank, and small integer
//! costs seldom leave it. When level 0 runs dry, the cursor jumps to the least rank above it and
//! that one bucket is dealt out to lower levels. Equal ranks mostly leave last in, first out, which
//! sends A* deep along its best line.
//!
//! With `ties`, each rank is split in two, and entries marked [`LATER`] wait behind their equals.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use crate::model::cost::Cost;
use crate::model::error::{Result, SearchError};
use crate::store::Id;
use crate::store::bits::Bits;
use crate::store::memory::{Table, grown};

const DIGIT_BITS: u32 = 6;
const BUCKETS: usize = 1 << DIGIT_BITS;
const LAST_DIGIT: u64 = BUCKETS as u64 - 1;

/// Set in an id to put its entry behind those of equal priority.
pub(crate) const LATER: Id = 1 << 31;

/// The end of a list of entries.
const END: u32 = u32::MAX;

pub(crate) struct Queue<C> {
    /// The entries of all buckets, and the unused ones, as linked lists.
    entries: Vec<Entry<C>>,
    unused: u32,
    levels: Vec<Level>,
    /// No bucket holds a rank below this. Its last digit is zero.
    cursor: u64,
    /// Costs without a rank, and those that an inconsistent estimate puts below the cursor.
    heap: BinaryHeap<Waiting<C>>,
}

#[derive(Clone, Copy)]
struct Entry<C> {
    priority: C,
    id: Id,
    next: u32,
}

#[derive(Clone)]
struct Level {
    occupied: u64,
    first: [u32; BUCKETS],
    /// The least rank in each bucket; never read at level 0.
    least: [u64; BUCKETS],
}

const EMPTY_LEVEL: Level = Level { occupied: 0, first: [END; BUCKETS], least: [u64::MAX; BUCKETS] };

impl<C: Cost> Queue<C> {
    pub(crate) fn new() -> Self {
        Self {
            entries: Vec::new(),
            unused: END,
            levels: Vec::new(),
            cursor: 0,
            heap: BinaryHeap::new(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.unused = END;
        for level in &mut self.levels {
            for digit in Bits(std::mem::take(&mut level.occupied)) {
                (level.first[digit], level.least[digit]) = (END, u64::MAX);
            }
        }
        self.cursor = 0;
        self.heap.clear();
    }

    pub(crate) fn bytes(&self) -> usize {
        self.entries.bytes() + self.levels.bytes() + self.heap.capacity() * size_of::<Waiting<C>>()
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, ties: bool, priority: C, id: Id) -> Result<()> {
        let Some(rank) = rank_of(ties, priority, id).filter(|&rank| rank >= self.cursor) else {
            return self.push_to_heap(Waiting { priority, id: id & !LATER });
        };
        let level = self.level_of(rank);
        if level >= self.levels.len() || self.unused == END {
            self.make_room(level, priority)?;
        }
        let slot = self.unused;
        let entry = &mut self.entries[slot as usize];
        self.unused = entry.next;
        let next = self.levels[level].link(level, rank, slot);
        *entry = Entry { priority, id, next };
        Ok(())
    }

    /// Removes the least entry, unless its priority is above `horizon`.
    #[inline(always)]
    pub(crate) fn pop_up_to(&mut self, ties: bool, horizon: C) -> Option<(C, Id)> {
        if self.levels.first().is_some_and(|lowest| lowest.occupied == 0) {
            self.advance(ties, rank_of(ties, horizon, LATER).unwrap_or(u64::MAX));
        }
        if let Some(lowest) = self.levels.first_mut().filter(|lowest| lowest.occupied != 0) {
            let digit = lowest.occupied.trailing_zeros() as usize;
            let slot = lowest.first[digit];
            let entry = &mut self.entries[slot as usize];
            if self.heap.peek().is_none_or(|top| entry.priority <= top.priority) {
                if entry.priority > horizon {
                    return None;
                }
                lowest.first[digit] = entry.next;
                lowest.occupied ^= u64::from(entry.next == END) << digit;
                entry.next = self.unused;
                self.unused = slot;
                return Some((entry.priority, entry.id & !LATER));
            }
        }
        self.pop_from_heap(horizon)
    }

    #[inline]
    fn level_of(&self, rank: u64) -> usize {
        (((rank ^ self.cursor) | 1).ilog2() / DIGIT_BITS) as usize
    }

    /// Refills level 0 from the least bucket above it.
    ///
    /// The cursor stays at or below `horizon`, because ranks from there up may still be pushed.
    fn advance(&mut self, ties: bool, horizon: u64) {
        let Some(source) = self.levels.iter_mut().find(|level| level.occupied != 0) else {
            return;
        };
        let digit = source.occupied.trailing_zeros() as usize;
        if source.least[digit] > horizon {
            return;
        }
        source.occupied ^= 1 << digit;
        self.cursor = std::mem::replace(&mut source.least[digit], u64::MAX) & !LAST_DIGIT;
        let mut slot = std::mem::replace(&mut source.first[digit], END);
        while slot != END {
            let Entry { priority, id, next } = self.entries[slot as usize];
            let rank = rank_of(ties, priority, id).unwrap_or(self.cursor);
            let level = self.level_of(rank);
            self.entries[slot as usize].next = self.levels[level].link(level, rank, slot);
            slot = next;
        }
    }

    /// Adds the levels up to `level`, and some unused entries if none is left.
    #[inline(never)]
    fn make_room(&mut self, level: usize, filler: C) -> Result<()> {
        if level >= self.levels.len() {
            self.levels.try_hold(level + 1)?;
            self.levels.resize(level + 1, EMPTY_LEVEL);
        }
        if self.unused == END {
            let len = self.entries.len();
            let last =
                u32::try_from(len + 16).map_err(|_| SearchError::StoreFull { capacity: len })?;
            if self.entries.capacity() < last as usize {
                self.entries.try_hold(grown(len))?;
            }
            self.unused = len as u32;
            let links = (self.unused + 1..last).chain([END]);
            self.entries.extend(links.map(|next| Entry { priority: filler, id: 0, next }));
        }
        Ok(())
    }

    #[inline(never)]
    fn push_to_heap(&mut self, waiting: Waiting<C>) -> Result<()> {
        let refused = SearchError::out_of_memory::<Waiting<C>>;
        self.heap.try_reserve(1).map_err(|_| refused(2 * self.heap.len() + 1))?;
        self.heap.push(waiting);
        Ok(())
    }

    #[inline(never)]
    fn pop_from_heap(&mut self, horizon: C) -> Option<(C, Id)> {
        self.heap.peek().filter(|top| top.priority <= horizon)?;
        self.heap.pop().map(|top| (top.priority, top.id))
    }
}

#[inline]
fn rank_of(ties: bool, priority: impl Cost, id: Id) -> Option<u64> {
    let rank = priority.rank()?;
    if ties { Some(rank.checked_mul(2)? + u64::from(id >= LATER)) } else { Some(rank) }
}

impl Level {
    /// Puts `slot` first in the bucket for `rank`, and returns the entry that follows it.
    #[inline]
    fn link(&mut self, level: usize, rank: u64, slot: u32) -> u32 {
        let digit = (rank >> (level as u32 * DIGIT_BITS) & LAST_DIGIT) as usize;
        self.occupied |= 1 << digit;
        self.least[digit] = self.least[digit].min(rank);
        std::mem::replace(&mut self.first[digit], slot)
    }
}

/// Orders the max-heap by least priority, then newest state.
struct Waiting<C> {
    priority: C,
    id: Id,
}

impl<C: Cost> Ord for Waiting<C> {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_priority = other.priority.partial_cmp(&self.priority);
        by_priority.unwrap_or(Ordering::Equal).then(self.id.cmp(&other.id))
    }
}

impl<C: Cost> PartialOrd for Waiting<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> PartialEq for Waiting<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Waiting<C> {}
