//! The tree that keeps a cell for each index, and no list of its states.
//!
//! A state's id is its index, so one load tells whether it is new, and at what cost it is known. The
//! state itself travels in the queue, and is gone once it has been expanded.
//!
//! The cells have to begin as untouched pages of zeros. Where they cannot, because there are too many
//! or the cost is no plain number, `cells` stays empty. Only the stored states then have cells, packed
//! in the order of their discovery, and an [`Array`] is the directory to those.

use std::hash::Hash;
use std::mem::replace;

use super::array::Array;
use super::batch::prefetch;
use super::id::{Id, Link};
use super::memory::bytes_of;
use super::meter::Meter;
use super::quota::Quota;
use super::reusable::Reusable;
use super::table::{Found, IdTable, Lookup, Vacancy};
use super::tree::{Arrival, ArrivalAt, Fifo, Handle, KeptCost, NoCost, Tree, TreeFor};
use crate::model::cost::Cost;
use crate::model::error::Result;
use crate::model::problem::Indexed;

/// The most that the cells may take. It also keeps their links within 32 bits.
const MOST_BYTES: u64 = if usize::BITS > 32 { 1 << 32 } else { 1 << 30 };

/// A small search forgets nothing, so that its solution needs no replay.
const FEWEST_FORGOTTEN: usize = 256;

const MOVED_AT_ONCE: usize = 1 << 12;

/// An open state, which its queue holds.
#[derive(Clone)]
pub(crate) struct Carried<S> {
    id: Id,
    state: S,
}

impl<S: Clone> Handle for Carried<S> {
    const CARRIES_STATE: bool = true;

    #[inline(always)]
    fn id(&self) -> Id {
        self.id
    }
}

/// `base` plus a [`Link`], and what is kept of the cost.
type Cell<K> = (u32, K);

pub(crate) struct FlatTree<S, C, K = C> {
    /// By index. A cell of this search holds `base` or more, so a reused array needs no clearing.
    cells: Vec<Cell<K>>,
    base: u32,
    /// The `base` of the next search.
    next_base: u64,
    /// Knows the number of indices, and holds ids only if there are no `cells`.
    directory: Array,
    /// By id, if there are no `cells`.
    packed: Vec<Cell<K>>,
    len: usize,
    quota: Quota,
    batch: Vec<Arrival<S, C>>,
    /// The states of a breadth-first search, but for the first `forgotten`.
    fifo: Vec<Carried<S>>,
    forgotten: usize,
    released: usize,
}

impl<S, C, K> Reusable for FlatTree<S, C, K> {
    #[inline]
    fn clear(&mut self) {
        self.packed.clear();
        self.batch.clear();
        self.fifo.clear();
        (self.len, self.forgotten, self.released) = (0, 0, 0);
    }

    #[inline]
    fn bytes(&self) -> usize {
        let cells = bytes_of(&self.cells) + self.directory.bytes() + bytes_of(&self.packed);
        cells + bytes_of(&self.batch) + bytes_of(&self.fifo)
    }

    #[inline]
    fn states(&self) -> usize {
        self.len
    }
}

impl<S: Clone + Eq + Hash, K: KeptCost> FlatTree<S, K::Cost, K> {
    /// For other costs, packing is so rare that its code is left out of the inner loop.
    const IS_ALWAYS_PACKED: bool = K::ZEROED_CELLS.is_none();

    #[inline(always)]
    fn cell(&self, id: Id) -> &Cell<K> {
        self.cells.get(id.index()).unwrap_or_else(|| &self.packed[id.index()])
    }

    #[inline(always)]
    fn cell_mut(&mut self, id: Id) -> &mut Cell<K> {
        self.cells.get_mut(id.index()).unwrap_or_else(|| &mut self.packed[id.index()])
    }

    /// Whether a new state with this key can be stored without asking the meter.
    #[inline(always)]
    fn has_room(&self, key: u64) -> bool {
        self.len < self.quota.room && self.directory.check(key).is_ok()
    }

    /// Checks the limits, and stores `cell` under a new key.
    #[cold]
    #[inline(never)]
    fn insert_slowly(&mut self, key: u64, cell: Cell<K>, meter: &mut Meter) -> Option<Id> {
        if !self.has_room(key) && !meter.attempt(|meter| self.renew_quota(key, meter)) {
            return None;
        }
        let Some(vacant) = self.cells.get_mut(key as usize) else {
            return self.pack(key, cell, meter);
        };
        self.len += 1;
        *vacant = cell;
        Some(Id::new(key as usize))
    }

    /// Stores `cell` under the next id.
    #[inline(always)]
    fn pack(&mut self, key: u64, cell: Cell<K>, meter: &mut Meter) -> Option<Id> {
        let id = meter.push_or_fault(&mut self.packed, cell).then_some(Id::new(self.len))?;
        self.directory.insert(self.directory.vacancy(key), key, id);
        self.len += 1;
        Some(id)
    }

    #[inline]
    fn renew_quota(&mut self, key: u64, meter: &mut Meter) -> Result<()> {
        self.directory.check(key)?;
        let should_batch = |len, so_far: &_| self.directory.should_batch(len, so_far);
        self.quota.room = self.quota.allowance(self.len, should_batch, meter)?;
        if self.cells.is_empty() {
            self.directory.allow(self.quota.room);
        }
        Ok(())
    }

    /// Drops the first `count` states of the queue. The rest may be too many to move without a look at
    /// the clock.
    fn forget(&mut self, count: usize, meter: &mut Meter) -> Result<()> {
        let (left, stride) = (self.fifo.len() - count, count.min(MOVED_AT_ONCE));
        for first in (0..left).step_by(stride) {
            meter.tick()?;
            let (front, back) = self.fifo[first..].split_at_mut(count);
            let len = stride.min(back.len());
            front[..len].swap_with_slice(&mut back[..len]);
        }
        self.fifo.truncate(left);
        self.forgotten += count;
        Ok(())
    }

    /// Appends to a full queue, after dropping its released states or growing it.
    #[cold]
    #[inline(never)]
    fn append_slowly(&mut self, id: Id, state: S, meter: &mut Meter) -> Option<Id> {
        let released = self.released - self.forgotten;
        // Moving the others has to stay a constant cost for each state.
        if released >= FEWEST_FORGOTTEN.max(self.fifo.len() / 4) {
            meter.attempt(|meter| self.forget(released, meter));
        }
        meter.push_or_fault(&mut self.fifo, Carried { id, state }).then_some(id)
    }
}

impl<S: Clone + Eq + Hash, K: KeptCost> Tree for FlatTree<S, K::Cost, K> {
    type State = S;
    type Cost = K::Cost;
    type Handle = Carried<S>;

    const KEYS_ARE_EXACT: bool = true;

    #[inline]
    fn new() -> Self {
        Self {
            cells: Vec::new(),
            base: 0,
            next_base: 0,
            directory: Array::default(),
            packed: Vec::new(),
            len: 0,
            quota: Quota::default(),
            batch: Vec::new(),
            fifo: Vec::new(),
            forgotten: 0,
            released: 0,
        }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    fn quota(&self) -> &Quota {
        &self.quota
    }

    #[inline(always)]
    fn quota_mut(&mut self) -> &mut Quota {
        &mut self.quota
    }

    #[inline(always)]
    fn find(&self, key: u64, _: &S) -> Found {
        match self.cells.get(key as usize) {
            Some(&(link, _)) if link >= self.base => Ok(Id::new(key as usize)),
            Some(_) => Err(Vacancy(key as usize)),
            None => self.directory.id_of(key),
        }
    }

    #[inline(always)]
    fn cost_at_a_glance(&self, key: u64, _: &S) -> Option<K::Cost> {
        let cell = if Self::IS_ALWAYS_PACKED {
            self.packed.get(self.directory.guess(key))
        } else {
            self.cells.get(key as usize).filter(|cell| cell.0 >= self.base)
        };
        cell.map(|cell| cell.1.get())
    }

    #[inline]
    fn check_key(&self, key: u64) -> Result<()> {
        self.directory.check(key)
    }

    #[inline(always)]
    fn vacancy_at_a_glance(&self, key: u64) -> Option<Vacancy> {
        let is_new = if Self::IS_ALWAYS_PACKED {
            self.directory.guess(key) >= self.packed.len()
        } else {
            self.cells.get(key as usize).is_some_and(|cell| cell.0 < self.base)
        };
        (is_new && self.has_room(key)).then_some(Vacancy(key as usize))
    }

    #[inline(always)]
    fn insert(
        &mut self,
        _: Vacancy,
        key: u64,
        Arrival { state, parent, cost }: ArrivalAt<Self>,
        meter: &mut Meter,
    ) -> Option<Carried<S>> {
        let cell = (self.base + Link::to(parent).0, K::keep(cost));
        let has_room = self.has_room(key);
        let id = match self.cells.get_mut(key as usize) {
            _ if has_room && Self::IS_ALWAYS_PACKED => self.pack(key, cell, meter)?,
            Some(vacant) if has_room => {
                self.len += 1;
                *vacant = cell;
                Id::new(key as usize)
            }
            _ => self.insert_slowly(key, cell, meter)?,
        };
        Some(Carried { id, state })
    }

    #[inline(always)]
    fn reroute(&mut self, id: Id, arrival: ArrivalAt<Self>) -> Carried<S> {
        *self.cell_mut(id) = (self.base + Link::to(arrival.parent).0, K::keep(arrival.cost));
        Carried { id, state: arrival.state }
    }

    #[inline(always)]
    fn cost(&self, id: Id) -> K::Cost {
        let cell = self.cells.get(id.index()).or_else(|| self.packed.get(id.index()));
        cell.map_or(K::Cost::ZERO, |cell| cell.1.get())
    }

    #[inline(always)]
    fn link(&self, id: Id) -> Link {
        Link(self.cell(id).0 - self.base)
    }

    #[inline(always)]
    fn set_link(&mut self, id: Id, link: Link) {
        self.cell_mut(id).0 = self.base + link.0;
    }

    /// The flag is the lowest bit, and `base` is even.
    #[inline(always)]
    fn close(&mut self, id: Id) -> bool {
        let (link, _) = self.cell_mut(id);
        !Link(replace(link, Link(*link).closed().0)).is_closed()
    }

    #[inline(always)]
    fn state<'a>(&'a self, carried: &'a Carried<S>) -> &'a S {
        &carried.state
    }

    #[inline(always)]
    fn get(&self, _: Id) -> Option<&S> {
        None
    }

    /// A parent comes before its children in the queue, so one pass from the back finds them all.
    #[inline]
    fn ancestry(&self, id: Id) -> Option<impl Iterator<Item = &S>> {
        let mut earlier = self.fifo.iter().rev();
        let state_of = move |id| earlier.find(|open| open.id == id).map(|open| &open.state);
        (self.fifo.len() == self.len && self.len <= FEWEST_FORGOTTEN)
            .then(|| self.lineage(id).map_while(state_of))
    }

    #[inline(always)]
    fn lend(&mut self, carried: Carried<S>) -> S {
        carried.state
    }

    #[inline(always)]
    fn give_back(&mut self, _: Id, _: S) {}

    #[inline(always)]
    fn batch(&mut self) -> &mut Vec<ArrivalAt<Self>> {
        &mut self.batch
    }

    #[inline(always)]
    fn prefetch(&self, keys: &[u64]) {
        prefetch(keys.iter().map(|&key| match self.cells.get(key as usize) {
            Some(&(link, _)) => link as usize,
            None => self.directory.guess(key),
        }));
    }
}

impl<P: Indexed, K: KeptCost<Cost = P::Cost>> TreeFor<P> for FlatTree<P::State, P::Cost, K> {
    #[inline]
    fn begin(&mut self, problem: &P, meter: &mut Meter) -> Result<()> {
        self.clear();
        self.quota = Quota::new(meter);
        let count = problem.state_count();
        // A directory is the smaller array, unless the cells keep no cost.
        let limit = meter.limits.max_bytes.filter(|_| size_of::<K>() > 0);
        let most_bytes = limit.map_or(MOST_BYTES, |limit| MOST_BYTES.min(limit as u64 / 4 * 3));
        let is_few = count as u64 <= most_bytes / size_of::<Cell<K>>() as u64;
        let Some(zeroed) = K::ZEROED_CELLS.filter(|_| is_few) else {
            meter.free(&mut self.cells);
            self.base = 0;
            return self.directory.begin(problem, meter);
        };
        self.directory.begin_unused(count);
        let links = 2 * (count as u64 + 1);
        if self.cells.len() < count || self.next_base + links >= u32::MAX.into() {
            meter.free(&mut self.cells);
            self.cells = meter.allocate::<Cell<K>, _>(0, count, || zeroed(count))?;
            self.next_base = 0;
        }
        self.base = self.next_base as u32 + 2;
        self.next_base += links;
        Ok(())
    }

    #[inline(always)]
    fn key(problem: &P, state: &P::State) -> u64 {
        Array::key(problem, state)
    }

    #[inline(always)]
    fn id_of(&self, problem: &P, state: &P::State) -> Option<Id> {
        self.find(Self::key(problem, state), state).ok()
    }

    #[inline(always)]
    fn is(&self, problem: &P, id: Id, state: &P::State) -> bool {
        if self.cells.is_empty() {
            self.id_of(problem, state) == Some(id)
        } else {
            problem.index_of(state) == id.index()
        }
    }
}

impl<S: Clone + Eq + Hash, C: Cost> Fifo for FlatTree<S, C, NoCost<C>> {
    #[inline(always)]
    fn append(
        &mut self,
        at: Vacancy,
        key: u64,
        arrival: ArrivalAt<Self>,
        meter: &mut Meter,
    ) -> Option<Id> {
        let Carried { id, state } = self.insert(at, key, arrival, meter)?;
        if self.fifo.len() == self.fifo.capacity() {
            return self.append_slowly(id, state, meter);
        }
        self.fifo.push(Carried { id, state });
        Some(id)
    }

    #[inline(always)]
    fn nth(&self, place: usize) -> Carried<S> {
        self.fifo[place - self.forgotten].clone()
    }

    #[inline(always)]
    fn release(&mut self, place: usize) {
        self.released = place;
    }
}
