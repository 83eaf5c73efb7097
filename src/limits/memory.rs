//! Growth of tables that keeps to `max_bytes`, and returns an error where `Vec` would abort.

use bytemuck::Zeroable;

use crate::model::{Result, SearchError};

/// The heap memory that `table` itself holds.
pub(crate) fn bytes_of<T>(table: &Vec<T>) -> usize {
    table.capacity() * size_of::<T>()
}

/// The bytes that a search's tables take.
#[derive(Clone, Copy, Default)]
pub(crate) struct Memory {
    max_bytes: Option<usize>,
    /// The part of `max_bytes` that other threads may use.
    lent: usize,
    held: usize,
    peak: usize,
}

impl Memory {
    #[inline]
    pub(crate) fn new(max_bytes: Option<usize>, held: usize) -> Self {
        Self { max_bytes, lent: 0, held, peak: held }
    }

    #[inline]
    pub(crate) fn peak(&self) -> usize {
        self.peak
    }

    /// What `max_bytes` still allows.
    #[inline]
    fn spare(&self) -> usize {
        self.max_bytes.map_or(usize::MAX, |limit| limit.saturating_sub(self.held + self.lent))
    }

    /// Whether `bytes` can be spent on speed, with no danger to `max_bytes`.
    #[inline]
    pub(crate) fn can_spare(&self, bytes: usize) -> bool {
        bytes <= self.spare() / 8
    }

    /// Has `request` take a table of `T` from `old` items to `new`. It gives `None` if it is refused.
    pub(crate) fn allocate<T, R>(
        &mut self,
        old: usize,
        new: usize,
        request: impl FnOnce() -> Option<R>,
    ) -> Result<R> {
        let more = (new - old).saturating_mul(size_of::<T>());
        if let Some(limit) = self.max_bytes.filter(|_| more > self.spare()) {
            return Err(SearchError::ByteLimit { limit });
        }
        let granted = request().ok_or_else(|| SearchError::out_of_memory::<T>(new))?;
        self.held += more;
        self.peak = self.peak.max(self.held);
        Ok(granted)
    }

    #[inline]
    pub(crate) fn release(&mut self, bytes: usize) {
        self.held = self.held.saturating_sub(bytes);
    }

    pub(crate) fn free<T>(&mut self, table: &mut Vec<T>) {
        self.release(bytes_of(table));
        *table = Vec::new();
    }

    /// Moves `table` to an allocation that just fits, if it has a free place for every `nth` item. That
    /// is worth no error, and `shrink_to_fit` could abort.
    pub(crate) fn trim<T>(&mut self, table: &mut Vec<T>, nth: usize) {
        let mut exact = Vec::new();
        if table.capacity() - table.len() > table.len() / nth
            && self.reserve(&mut exact, table.len()).is_ok()
        {
            exact.append(table);
            self.free(table);
            *table = exact;
        }
    }

    /// Makes room in `table` for just `capacity` items in all.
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
    pub(crate) fn grown<T>(&self, len: usize) -> usize {
        let first = (1024 / size_of::<T>().max(1)).clamp(4, 32);
        let eager = if len < 512 { first.max(4 * len) } else { 2 * len };
        if len < 4096 && self.can_spare(eager * size_of::<T>()) { eager } else { len + len / 8 + 1 }
    }

    /// Makes sure that `table` can take `more` items.
    #[inline(always)]
    pub(crate) fn make_room<T>(&mut self, table: &mut Vec<T>, more: usize) -> Result<()> {
        if table.capacity() - table.len() < more { self.grow(table, more) } else { Ok(()) }
    }

    /// The same, but it grows by half if it can. That saves copying, for a table that is trimmed at the end.
    #[inline(always)]
    pub(crate) fn make_ample_room<T>(&mut self, table: &mut Vec<T>, more: usize) -> Result<()> {
        let ample = table.len() / 2 + more;
        let is_ample =
            table.capacity() - table.len() < more && self.can_spare(ample * size_of::<T>());
        self.make_room(table, if is_ample { ample } else { more })
    }

    #[cold]
    #[inline(never)]
    fn grow<T>(&mut self, table: &mut Vec<T>, more: usize) -> Result<()> {
        self.reserve(table, self.grown::<T>(table.capacity()).max(table.len() + more))
    }

    #[inline(always)]
    pub(crate) fn push<T>(&mut self, table: &mut Vec<T>, item: T) -> Result<()> {
        if table.len() == table.capacity() {
            self.grow(table, 1)?;
        }
        table.push(item);
        Ok(())
    }

    /// A table of zeros whose pages cost nothing until they are written.
    pub(crate) fn zeroed<T: Zeroable>(&mut self, len: usize) -> Result<Vec<T>> {
        self.allocate::<T, _>(0, len, || bytemuck::try_zeroed_vec(len).ok())
    }

    /// The account of one of this many `threads`, which may use its share of what is spare.
    pub(super) fn share(self, threads: usize) -> Self {
        let lent = self.max_bytes.map_or(0, |_| self.spare() - self.spare() / threads);
        Self { lent, peak: self.held, ..self }
    }

    /// Adds what a thread did with its `share` of the account `whole`.
    pub(super) fn absorb(&mut self, share: Self, whole: Self) {
        self.peak = self.peak.max(self.held + share.peak - whole.held);
        self.held = (self.held + share.held).saturating_sub(whole.held);
    }
}
