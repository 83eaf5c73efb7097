//! Many stacks in one allocation, as linked lists. A `Vec` for each would cost a small search dozens of
//! allocations.
//!
//! At first an item takes whichever entry was last freed, which needs no branch. That would strew long
//! stacks over memory, so once there are many entries, each stack takes them in runs of neighbours.

use std::mem::replace;

use crate::limits::{Memory, bytes_of};
use crate::model::{Result, SearchError};

/// This many entries stay in the cache, and are handed out singly.
const SINGLES: u32 = 1 << 13;
const RUN: u32 = 16;

/// The top of an empty stack, and what lies below any other.
pub(super) const EMPTY: u32 = u32::MAX;

struct Entry<T> {
    item: Option<T>,
    below: u32,
}

/// A stack is known by the place of its top entry.
pub(super) struct Stacks<T> {
    entries: Vec<Entry<T>>,
    /// Lists of the single entries and of the runs that are not in use.
    free_singles: u32,
    free_runs: u32,
}

impl<T> Stacks<T> {
    pub(super) const fn new() -> Self {
        Self { entries: Vec::new(), free_singles: EMPTY, free_runs: EMPTY }
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.free_singles = EMPTY;
        self.free_runs = EMPTY;
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.entries)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, top: &mut u32, item: T, memory: &mut Memory) -> Result<()> {
        let mut at = self.free_singles;
        let entry = if let Some(entry) = self.entries.get_mut(at as usize) {
            self.free_singles = entry.below;
            entry
        } else {
            at = top.wrapping_add(1);
            if at <= SINGLES || at.is_multiple_of(RUN) {
                at = self.take_unused(memory)?;
            }
            &mut self.entries[at as usize]
        };
        *entry = Entry { item: Some(item), below: replace(top, at) };
        Ok(())
    }

    /// The first entry of a run that is not in use. While there are few, the rest of it are singles.
    #[inline(never)]
    fn take_unused(&mut self, memory: &mut Memory) -> Result<u32> {
        if let Some(run) = self.entries.get(self.free_runs as usize) {
            return Ok(replace(&mut self.free_runs, run.below));
        }
        let first = self.entries.len() as u32;
        let end =
            first.checked_add(RUN).ok_or(SearchError::StoreFull { capacity: first as usize })?;
        memory.make_room(&mut self.entries, RUN as usize)?;
        let link = |next| Entry { item: None, below: if next < end { next } else { EMPTY } };
        self.entries.extend((first + 1..end + 1).map(link));
        if first < SINGLES {
            self.free_singles = first + 1;
        }
        Ok(first)
    }

    pub(super) fn peek(&self, top: u32) -> Option<&T> {
        self.entries.get(top as usize)?.item.as_ref()
    }

    #[inline(always)]
    pub(super) fn pop_if(&mut self, top: &mut u32, accepts: impl Fn(&T) -> bool) -> Option<T> {
        let has_runs = self.entries.len() > SINGLES as usize;
        let entry = self.entries.get_mut(*top as usize)?;
        let item = entry.item.take_if(|item| accepts(item))?;
        let at = replace(top, entry.below);
        if !has_runs {
            entry.below = replace(&mut self.free_singles, at);
        } else if at.is_multiple_of(RUN) && at >= SINGLES {
            entry.below = replace(&mut self.free_runs, at);
        }
        Some(item)
    }
}
