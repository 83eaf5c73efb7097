//! Growth of tables that keeps to `max_bytes`, and returns an error where `Vec` would abort.

use bytemuck::Zeroable;

use super::meter::Meter;
use crate::model::error::{Result, SearchError};

/// A long fill looks at the clock after each run of this many bytes.
const FILLED_AT_ONCE: usize = 1 << 18;

/// The heap memory that `table` itself holds.
#[inline]
pub(crate) fn bytes_of<T>(table: &Vec<T>) -> usize {
    table.capacity() * size_of::<T>()
}

impl Meter {
    /// Counts `bytes` more of tables.
    #[inline]
    fn claim(&mut self, bytes: usize) -> Result<()> {
        self.afford(bytes)?;
        self.held_bytes += bytes;
        self.statistics.bytes = self.statistics.bytes.max(self.held_bytes);
        Ok(())
    }

    /// Counts `bytes` fewer.
    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.held_bytes = self.held_bytes.saturating_sub(bytes);
    }

    /// Refuses to grow past `max_bytes`.
    #[inline]
    fn afford(&self, bytes: usize) -> Result<()> {
        if bytes > self.spare_bytes() { Err(self.byte_limit()) } else { Ok(()) }
    }

    pub(crate) fn byte_limit(&self) -> SearchError {
        SearchError::ByteLimit { limit: self.limits.max_bytes.unwrap_or(usize::MAX) }
    }

    /// Has `request` take a table of `T` from `old` items to `new`. It gives `None` if it is refused.
    #[inline]
    pub(crate) fn allocate<T, R>(
        &mut self,
        old: usize,
        new: usize,
        request: impl FnOnce() -> Option<R>,
    ) -> Result<R> {
        let more_bytes = (new - old).saturating_mul(size_of::<T>());
        self.afford(more_bytes)?;
        let granted = request().ok_or_else(|| SearchError::out_of_memory::<T>(new))?;
        self.claim(more_bytes)?;
        Ok(granted)
    }

    /// What `max_bytes` still allows.
    #[inline]
    pub(crate) fn spare_bytes(&self) -> usize {
        self.limits.max_bytes.map_or(usize::MAX, |limit| limit.saturating_sub(self.held_bytes))
    }

    /// Whether `bytes` can be spent on speed, with no danger to `max_bytes`.
    #[inline]
    pub(crate) fn can_spare(&self, bytes: usize) -> bool {
        bytes <= self.spare_bytes() / 8
    }

    /// Makes room in `table` for `capacity` items in all.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, table: &mut Vec<T>, capacity: usize) -> Result<()> {
        if capacity <= table.capacity() {
            return Ok(());
        }
        let more = capacity - table.len();
        self.allocate::<T, ()>(table.capacity(), capacity, || table.try_reserve_exact(more).ok())
    }

    /// The capacity to which a full table of `len` items should grow.
    ///
    /// Small tables grow in big steps, to call the allocator seldom. Large ones grow by an eighth,
    /// because their slack is most of a search's wasted memory and the allocator moves them by
    /// remapping pages.
    #[inline]
    pub(crate) fn grown<T>(&self, len: usize) -> usize {
        let eager = if len < 512 { (4 * len).max(32) } else { 2 * len };
        if len < 4096 && self.can_spare(eager * size_of::<T>()) { eager } else { len + len / 8 + 1 }
    }

    /// Makes sure that `table` is not full.
    #[inline(always)]
    pub(crate) fn make_room<T>(&mut self, table: &mut Vec<T>) -> Result<()> {
        if table.len() == table.capacity() { self.grow(table) } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn grow<T>(&mut self, table: &mut Vec<T>) -> Result<()> {
        self.reserve(table, self.grown::<T>(table.len()))
    }

    #[inline(always)]
    pub(crate) fn push<T>(&mut self, table: &mut Vec<T>, item: T) -> Result<()> {
        self.make_room(table)?;
        table.push(item);
        Ok(())
    }

    /// [`push`](Self::push) from inside `emit`. Says whether it worked, or else leaves a fault.
    #[inline(always)]
    pub(crate) fn push_or_fault<T>(&mut self, table: &mut Vec<T>, item: T) -> bool {
        let has_room = table.len() < table.capacity() || self.grow_or_fault(table);
        if has_room {
            table.push(item);
        }
        has_room
    }

    #[cold]
    #[inline(never)]
    fn grow_or_fault<T>(&mut self, table: &mut Vec<T>) -> bool {
        self.attempt(|meter| meter.grow(table))
    }

    /// Makes `table` hold `len` items from `item`, and nothing else.
    #[inline]
    pub(crate) fn fill<T>(
        &mut self,
        table: &mut Vec<T>,
        len: usize,
        item: impl Fn() -> T,
    ) -> Result<()> {
        table.clear();
        // Growing the old table keeps its pages, and new pages are dear.
        self.reserve(table, len)?;
        loop {
            table.resize_with(len.min(table.len() + FILLED_AT_ONCE / size_of::<T>()), &item);
            if table.len() == len {
                return Ok(());
            }
            self.check_time()?;
        }
    }

    /// A table of zeros whose pages cost nothing until they are written.
    #[inline]
    pub(crate) fn zeroed<T: Zeroable>(&mut self, len: usize) -> Result<Vec<T>> {
        self.allocate::<T, _>(0, len, || bytemuck::try_zeroed_vec(len).ok())
    }

    #[inline]
    pub(crate) fn free<T>(&mut self, table: &mut Vec<T>) {
        self.release(bytes_of(table));
        *table = Vec::new();
    }
}
