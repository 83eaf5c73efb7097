//! The tree that lists its states in the order of their discovery.

use std::hash::Hash;
use std::mem::take;

use super::Reusable;
use super::array::{IndexTable, checked_index};
use super::hashed::HashTable;
use super::id::{Id, Link};
use super::set::StateList;
use super::tree::{Arrival, Found, Open, Screened, Tree};
use super::view::Keyed;
use crate::limits::{Memory, Meter, bytes_of};
use crate::model::Result;

/// With fewer states than this, a hash table stays in the cache. An array is read by the screen.
const FEWEST_PREFETCHED: usize = 1 << 16;

/// A tree stops after this many new states, to hear the clock however wide an expansion is.
const GROWN_AT_ONCE: usize = 1 << 10;

pub(crate) struct Listed<S, K> {
    /// One of the two is in use, as the view's store says.
    by_hash: HashTable,
    by_index: IndexTable,
    /// Both by id. One record for the two would often be padded.
    states: Vec<S>,
    ways_in: Vec<(Link, K)>,
    /// Whether the search wants the arrivals that are no cheaper than the known way in.
    pub(crate) keeps_ties: bool,
    /// How many states all of those have room for.
    capacity: usize,
    /// The keys of the arrivals that were last prefetched.
    keys: Vec<u64>,
}

impl<S, K> Default for Listed<S, K> {
    fn default() -> Self {
        Self {
            by_hash: HashTable::default(),
            by_index: IndexTable::default(),
            states: Vec::new(),
            ways_in: Vec::new(),
            keeps_ties: false,
            capacity: 0,
            keys: Vec::new(),
        }
    }
}

impl<S, K> Reusable for Listed<S, K> {
    fn clear(&mut self) {
        self.by_hash.clear();
        self.states.clear();
        self.ways_in.clear();
        self.keys.clear();
        self.capacity = 0;
        self.keeps_ties = false;
    }

    fn bytes(&self) -> usize {
        let lists = bytes_of(&self.states) + bytes_of(&self.ways_in) + bytes_of(&self.keys);
        self.by_hash.bytes() + self.by_index.bytes() + lists
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.states.len()
    }
}

impl<S, K> std::ops::Index<Id> for Listed<S, K> {
    type Output = S;

    #[inline(always)]
    fn index(&self, id: Id) -> &S {
        &self.states[id.index()]
    }
}

impl<S: Eq + Hash, K> Listed<S, K> {
    pub(crate) fn take_lists(&mut self) -> (Vec<S>, Vec<(Link, K)>) {
        (take(&mut self.states), take(&mut self.ways_in))
    }

    /// Hands over the states, with their hash table if that is there and dense.
    pub(crate) fn take_states(&mut self, memory: &mut Memory) -> StateList<S> {
        memory.trim(&mut self.states, 8);
        let table = self.by_hash.is_dense_for(self.len()).then(|| take(&mut self.by_hash));
        StateList::with_table(take(&mut self.states), table)
    }

    /// Checks the limits, and makes room for more states. Returns the free slot for a new `key`.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, key: u64, is_indexed: bool, meter: &mut Meter) -> Result<usize> {
        let len = self.len();
        (len < meter.room()).ok_or_else(|| meter.no_room())?;
        meter.tick()?;
        meter.memory.make_room(&mut self.states, 1)?;
        meter.memory.make_room(&mut self.ways_in, 1)?;
        self.capacity =
            self.states.capacity().min(self.ways_in.capacity()).min(len + GROWN_AT_ONCE);
        if is_indexed {
            self.by_index.make_room(self.capacity);
            return Ok(0);
        }
        self.capacity = self.capacity.min(self.by_hash.make_room(&self.states, len + 1, meter)?);
        Ok(self.by_hash.free_slot(key))
    }

    #[inline(never)]
    fn load_slots<V: Keyed<S>, A>(&mut self, view: V, arrivals: &[Arrival<S, A>]) {
        self.keys.extend(arrivals.iter().map(|arrival| view.key(&arrival.state)));
        self.by_hash.prefetch(&self.keys);
    }
}

impl<S: Eq + Hash, K: Copy + PartialOrd> Tree<S, K> for Listed<S, K> {
    type Carried = ();

    const LISTED: Option<Self::Carried> = Some(());

    fn begin<V: Keyed<S>>(&mut self, view: V, meter: &mut Meter) -> Result<()> {
        if V::IS_INDEXED {
            self.by_index.begin(view.state_count(), &mut meter.memory)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn screen<'a, V: Keyed<S>>(
        &'a mut self,
        view: V,
        open: Open<'a>,
    ) -> (&'a S, impl FnMut(&S, K) -> Screened) {
        let (tree, parent) = (&*self, open.id);
        let previous =
            tree.states.get(tree.link(parent).parent().index()).filter(|_| !tree.keeps_ties);
        (
            &tree[parent],
            #[inline(always)]
            move |next: &S, cost| {
                let is_useless = if V::IS_INDEXED {
                    let known = tree.by_index.find(view.key(next)).id();
                    known.and_then(|id| tree.ways_in.get(id.index())).is_some_and(|&(_, known)| {
                        if tree.keeps_ties { known < cost } else { known <= cost }
                    })
                } else {
                    previous == Some(next)
                };
                if is_useless { Screened::Dropped } else { Screened::Passed(parent) }
            },
        )
    }

    fn screen_root<V: Keyed<S>>(&mut self, _: V, _: &S, _: K) -> Screened {
        Screened::Passed(Id::NONE)
    }

    #[inline(always)]
    fn prefetch<V: Keyed<S>, A>(
        &mut self,
        view: V,
        arrivals: &[Arrival<S, A>],
        memory: &mut Memory,
    ) -> Result<()> {
        self.keys.clear();
        let is_large = self.len() >= FEWEST_PREFETCHED && !V::IS_INDEXED;
        if is_large && arrivals.len() >= 8 {
            memory.make_room(&mut self.keys, arrivals.len())?;
            self.load_slots(view, arrivals);
        }
        Ok(())
    }

    #[inline(always)]
    fn find<V: Keyed<S>>(&self, view: V, nth: usize, state: &S) -> Found {
        let key = match self.keys.get(nth) {
            Some(&key) => key,
            None => view.key(state),
        };
        if V::IS_INDEXED {
            self.by_index.find(key)
        } else {
            self.by_hash.find(key, state, &self.states)
        }
    }

    #[inline(always)]
    fn store<V: Keyed<S>>(
        &mut self,
        _: V,
        found: Found,
        Arrival { state, id: parent, cost }: Arrival<S, K>,
        meter: &mut Meter,
    ) -> Result<(Id, ())> {
        let (key, mut slot) = match found {
            Found::New { key, slot } => (key, slot),
            Found::Known(id) => {
                // The state may be a mirror image of the stored one, and only it follows from `parent`.
                self.states[id.index()] = state;
                self.ways_in[id.index()] = (Link::to(parent), cost);
                return Ok((id, ()));
            }
        };
        let id = Id::new(self.len());
        if self.len() >= self.capacity || self.len() >= meter.room() {
            slot = self.grow(key, V::IS_INDEXED, meter)?;
        }
        if V::IS_INDEXED {
            self.by_index.insert(key, id)?;
        } else {
            self.by_hash.insert(key, slot, id);
        }
        self.states.push(state);
        self.ways_in.push((Link::to(parent), cost));
        Ok((id, ()))
    }

    #[inline(always)]
    fn id_of<V: Keyed<S>>(&self, view: V, state: &S) -> Result<Option<Id>> {
        let key = view.key(state);
        if V::IS_INDEXED {
            checked_index(key, view.state_count()).map(|_| self.by_index.find(key).id())
        } else {
            Ok(self.by_hash.id_of(key, state, &self.states))
        }
    }

    #[inline(always)]
    fn is<V: Keyed<S>>(&self, _: V, id: Id, state: &S) -> bool {
        self[id] == *state
    }

    #[inline(always)]
    fn state<'a>(&'a self, open: Open<'a>) -> &'a S {
        &self[open.id]
    }

    #[inline(always)]
    fn cost(&self, id: Id) -> K {
        self.ways_in[id.index()].1
    }

    #[inline(always)]
    fn link(&self, id: Id) -> Link {
        self.ways_in[id.index()].0
    }

    #[inline(always)]
    fn set_closed(&mut self, id: Id, is_closed: bool) -> bool {
        self.ways_in[id.index()].0.set_closed(is_closed)
    }
}
