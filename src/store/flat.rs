//! The tree that keeps a cell for each index, and no list of its states.
//!
//! A state's id is its index, so one load tells whether it is new, and at what cost it is known. The
//! cells never grow, so the screen can claim one at once, and only useful arrivals reach the batch.
//! The state itself travels in the queue, and is gone once it has been expanded.

use super::Reusable;
use super::array::checked_index;
use super::id::{Id, Link};
use super::tree::{Arrival, Found, Open, Screened, Tree};
use super::view::Keyed;
use crate::limits::{Memory, Meter, bytes_of};
use crate::model::{Cost, Result, ZeroedCells, zeroed_cells};

/// The most that the cells may take. It also keeps their links within 32 bits.
const MOST_BYTES: u64 = if usize::BITS > 32 { 1 << 32 } else { 1 << 30 };

/// Marks the id in an arrival whose state was known already. No index of a flat tree is this large.
const REROUTED: usize = 1 << 31;

pub(crate) struct Flat<K> {
    /// By index: `base` plus a [`Link`], and the cost. A cell of an earlier search holds less than
    /// `base`, so a reused array needs no clearing.
    cells: Vec<(u32, K)>,
    /// The cells have to begin as untouched pages of zeros, which not every cost can do.
    zeroed: Option<ZeroedCells<K>>,
    base: u32,
    next_base: u64,
    state_count: usize,
    len: usize,
}

impl Default for Flat<()> {
    fn default() -> Self {
        Self::new(Some(zeroed_cells))
    }
}

impl<C: Cost> Default for Flat<C> {
    fn default() -> Self {
        Self::new(C::ZEROED_CELLS)
    }
}

impl<K> Flat<K> {
    fn new(zeroed: Option<ZeroedCells<K>>) -> Self {
        Self { cells: Vec::new(), zeroed, base: 0, next_base: 0, state_count: 0, len: 0 }
    }

    /// Whether a flat tree can be made for this many indices, and leaves room within `max_bytes`.
    pub(crate) fn suits(state_count: usize, meter: &Meter) -> bool
    where
        Self: Default,
    {
        // A listed tree has the smaller array, unless the cells keep no cost.
        let limit = meter.limits.max_bytes.filter(|_| size_of::<K>() > 0);
        let most_bytes = limit.map_or(MOST_BYTES, |limit| MOST_BYTES.min(limit as u64 / 4 * 3));
        Self::default().zeroed.is_some()
            && state_count as u64 <= most_bytes / size_of::<(u32, K)>() as u64
    }

    /// The screen for the successors of `parent`. It takes their keys.
    #[inline(always)]
    fn claims(&mut self, parent: Id) -> impl FnMut(u64, K) -> Screened
    where
        K: Copy + PartialOrd,
    {
        let cells = &mut self.cells[..self.state_count];
        let (base, link) = (self.base, self.base + Link::to(parent).0);
        #[inline(always)]
        move |key, cost| {
            let index = key as usize;
            let Some(cell) = cells.get_mut(index) else { return Screened::OutOfRange(index) };
            let is_new = cell.0 < base;
            // One branch is mispredicted less often than two.
            if !(is_new | (cost < cell.1)) {
                return Screened::Dropped;
            }
            *cell = (link, cost);
            Screened::Passed(Id::new(index | if is_new { 0 } else { REROUTED }))
        }
    }
}

impl<K> Reusable for Flat<K> {
    fn clear(&mut self) {
        self.len = 0;
        self.state_count = 0;
    }

    fn bytes(&self) -> usize {
        bytes_of(&self.cells)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.len
    }
}

impl<S: Clone, K: Copy + PartialOrd> Tree<S, K> for Flat<K> {
    type Carried = S;

    const LISTED: Option<Self::Carried> = None;

    fn begin<V: Keyed<S>>(&mut self, view: V, meter: &mut Meter) -> Result<()> {
        self.clear();
        let count = view.state_count();
        let links = 2 * (count as u64 + 1);
        if self.cells.len() < count || self.next_base + links >= u32::MAX.into() {
            meter.memory.free(&mut self.cells);
            self.next_base = 0;
            self.cells = meter.memory.allocate::<(u32, K), _>(0, count, || self.zeroed?(count))?;
        }
        self.base = self.next_base as u32 + 2;
        self.next_base += links;
        self.state_count = count;
        Ok(())
    }

    #[inline(always)]
    fn screen<'a, V: Keyed<S>>(
        &'a mut self,
        view: V,
        open: Open<'a, S>,
    ) -> (&'a S, impl FnMut(&S, K) -> Screened) {
        let mut claim = self.claims(open.id);
        (
            open.carried,
            #[inline(always)]
            move |next: &S, cost| claim(view.key(next), cost),
        )
    }

    fn screen_root<V: Keyed<S>>(&mut self, view: V, root: &S, cost: K) -> Screened {
        self.claims(Id::NONE)(view.key(root), cost)
    }

    #[inline(always)]
    fn prefetch<V: Keyed<S>, A>(
        &mut self,
        _: V,
        _: &[Arrival<S, A>],
        _: &mut Memory,
    ) -> Result<()> {
        Ok(())
    }

    /// Whatever has passed the screen is as good as new.
    #[inline(always)]
    fn find<V: Keyed<S>>(&self, _: V, _: usize, _: &S) -> Found {
        Found::New { key: 0, slot: 0 }
    }

    #[inline(always)]
    fn store<V: Keyed<S>>(
        &mut self,
        _: V,
        _: Found,
        arrival: Arrival<S, K>,
        meter: &mut Meter,
    ) -> Result<(Id, S)> {
        let index = arrival.id.index() % REROUTED;
        let len = self.len + usize::from(size_of::<K>() == 0 || index == arrival.id.index());
        if len > meter.room() {
            return Err(meter.no_room());
        }
        self.len = len;
        Ok((Id::new(index), arrival.state))
    }

    #[inline(always)]
    fn id_of<V: Keyed<S>>(&self, view: V, state: &S) -> Result<Option<Id>> {
        let index = checked_index(view.key(state), self.state_count)?;
        Ok((self.cells[index].0 >= self.base).then_some(Id::new(index)))
    }

    #[inline(always)]
    fn is<V: Keyed<S>>(&self, view: V, id: Id, state: &S) -> bool {
        view.key(state) == id.index() as u64
    }

    #[inline(always)]
    fn state<'a>(&'a self, open: Open<'a, S>) -> &'a S {
        open.carried
    }

    #[inline(always)]
    fn cost(&self, id: Id) -> K {
        self.cells[id.index()].1
    }

    #[inline(always)]
    fn link(&self, id: Id) -> Link {
        Link(self.cells[id.index()].0 - self.base)
    }

    /// The flag is the lowest bit, and `base` is even.
    #[inline(always)]
    fn set_closed(&mut self, id: Id, is_closed: bool) -> bool {
        let cell = &mut self.cells[id.index()];
        let mut link = Link(cell.0);
        let is_change = link.set_closed(is_closed);
        cell.0 = link.0;
        is_change
    }
}
