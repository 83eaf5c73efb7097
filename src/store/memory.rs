//! Allocation that returns an error where `Vec` would abort.

use bytemuck::Zeroable;

use crate::model::error::{Result, SearchError};

/// The capacity that a table of `len` items grows to.
///
/// Small tables double. Large ones grow by an eighth, because their slack is most of a search's
/// wasted memory and the allocator moves them by remapping pages.
pub(crate) fn grown(len: usize) -> usize {
    if len < 4096 { (2 * len).max(32) } else { len + len / 8 }
}

/// Fallible growth for `Vec`.
pub(crate) trait Table<T> {
    /// Makes room for `capacity` items in all.
    fn try_hold(&mut self, capacity: usize) -> Result<()>;

    fn try_push(&mut self, item: T) -> Result<()>;

    /// The heap memory that the table itself holds.
    fn bytes(&self) -> usize;
}

impl<T> Table<T> for Vec<T> {
    #[inline]
    fn try_hold(&mut self, capacity: usize) -> Result<()> {
        self.try_reserve_exact(capacity.saturating_sub(self.len()))
            .map_err(|_| SearchError::out_of_memory::<T>(capacity))
    }

    #[inline(always)]
    fn try_push(&mut self, item: T) -> Result<()> {
        if self.len() == self.capacity() {
            grow(self)?;
        }
        self.push(item);
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

/// Makes room in a table that is full.
#[cold]
#[inline(never)]
pub(crate) fn grow<T>(table: &mut Vec<T>) -> Result<()> {
    table.try_hold(grown(table.len()))
}

/// A table of zeros whose pages cost nothing until they are written.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| SearchError::out_of_memory::<T>(len))
}
