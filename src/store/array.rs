//! The table that files the id of each state under its index.

use super::id::Id;
use super::tree::Found;
use crate::limits::{MOST_STATES, Memory, bytes_of};
use crate::model::{Result, SearchError};

#[derive(Default)]
pub(super) struct IndexTable {
    /// `base + id` for the states of this search, and less than `base` everywhere else. So a reused
    /// table needs no clearing.
    slots: Vec<u32>,
    base: u32,
    /// No slot holds more than this.
    top: u32,
    state_count: usize,
}

/// Refuses an index that is past the problem's own count.
#[inline(always)]
pub(super) fn checked_index(key: u64, state_count: usize) -> Result<usize> {
    let index = key as usize;
    if index < state_count {
        Ok(index)
    } else {
        Err(SearchError::IndexOutOfRange { index, state_count })
    }
}

impl IndexTable {
    /// Forgets every state, and gets ready for this many indices.
    #[inline]
    pub(super) fn begin(&mut self, state_count: usize, memory: &mut Memory) -> Result<()> {
        if self.slots.len() < state_count || self.top as usize >= MOST_STATES {
            memory.free(&mut self.slots);
            self.top = 0;
            self.slots = memory.zeroed(state_count)?;
        }
        self.base = self.top + 1;
        self.state_count = state_count;
        Ok(())
    }

    /// Sets aside the numbers for this many ids.
    #[inline]
    pub(super) fn make_room(&mut self, ids: usize) {
        self.top = self.top.max(self.base - 1 + ids.min(MOST_STATES) as u32);
    }

    #[inline(always)]
    pub(super) fn find(&self, key: u64) -> Found {
        match self.slots.get(key as usize).and_then(|slot| slot.checked_sub(self.base)) {
            Some(id) => Found::Known(Id::new(id as usize)),
            None => Found::New { key, slot: 0 },
        }
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, key: u64, id: Id) -> Result<()> {
        self.slots[checked_index(key, self.state_count)?] = self.base + id.index() as u32;
        Ok(())
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        bytes_of(&self.slots)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_array_starts_afresh_before_its_numbers_run_out() {
        let mut table = IndexTable::default();
        for len in [MOST_STATES - 9, MOST_STATES, 1, MOST_STATES] {
            table.begin(2, &mut Memory::default()).unwrap();
            table.make_room(len);
            assert_eq!(table.find(1).id(), None);
            table.insert(1, Id::new(len - 1)).unwrap();
            assert_eq!(table.find(1).id(), Some(Id::new(len - 1)));
        }
    }
}
