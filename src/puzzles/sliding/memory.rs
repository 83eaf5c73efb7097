//! Tables whose allocation returns an error where `Vec` would abort.

use bytemuck::Zeroable;

use crate::SearchError;

fn refused<T>(len: usize) -> SearchError {
    SearchError::OutOfMemory { bytes: len.saturating_mul(size_of::<T>()) }
}

/// A table of zeros whose pages cost nothing until they are written.
pub(super) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>, SearchError> {
    bytemuck::try_zeroed_vec(len).map_err(|()| refused::<T>(len))
}

pub(super) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, SearchError> {
    let mut table = Vec::new();
    table.try_reserve_exact(capacity).map_err(|_| refused::<T>(capacity))?;
    Ok(table)
}

pub(super) fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, SearchError> {
    let mut table = with_capacity(items.len())?;
    table.extend(items);
    Ok(table)
}

pub(super) fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, SearchError> {
    collect(std::iter::repeat_n(item, len))
}

/// Makes room for `more` items, at least doubling a table that has to grow.
#[inline]
pub(super) fn reserve<T>(table: &mut Vec<T>, more: usize) -> Result<(), SearchError> {
    table.try_reserve(more).map_err(|_| refused::<T>(table.len() + more.max(table.len())))
}

#[inline]
pub(super) fn push<T>(table: &mut Vec<T>, item: T) -> Result<(), SearchError> {
    reserve(table, 1)?;
    table.push(item);
    Ok(())
}
