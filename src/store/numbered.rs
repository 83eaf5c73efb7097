//! The tree that lists its states in the order of their discovery.

use std::hash::Hash;
use std::mem::{needs_drop, replace, take};

use super::batch::prefetch;
use super::id::{Id, Link};
use super::memory::bytes_of;
use super::meter::Meter;
use super::quota::Quota;
use super::reusable::Reusable;
use super::table::{Found, IdTable, Lookup, Vacancy};
use super::tree::{Arrival, ArrivalAt, Fifo, KeptCost, Tree, TreeFor};
use crate::model::cost::Cost;
use crate::model::error::Result;
use crate::model::problem::SearchProblem;

/// `K` is what it [keeps](KeptCost) of a cost `C`, and `T` is the store.
pub(crate) struct NumberedTree<S, C, T, K = C> {
    table: T,
    /// Kept here because a searcher adds up its tables without knowing what `T` is.
    table_bytes: fn(&T) -> usize,
    /// Both by id. One record for the two would often be padded.
    states: Vec<S>,
    ways_in: Vec<(Link, K)>,
    quota: Quota,
    batch: Vec<Arrival<S, C>>,
    /// Takes the place of a state that is lent out.
    stand_in: Option<S>,
}

impl<S, C, T, K> Reusable for NumberedTree<S, C, T, K> {
    #[inline]
    fn clear(&mut self) {
        self.states.clear();
        self.ways_in.clear();
        self.batch.clear();
        self.stand_in = None;
    }

    #[inline]
    fn bytes(&self) -> usize {
        let lists = bytes_of(&self.states) + bytes_of(&self.ways_in) + bytes_of(&self.batch);
        (self.table_bytes)(&self.table) + lists
    }

    #[inline]
    fn states(&self) -> usize {
        self.states.len()
    }
}

impl<S: Clone + Eq + Hash, T: IdTable, K: KeptCost> NumberedTree<S, K::Cost, T, K> {
    pub(crate) fn state_at(&self, id: Id) -> &S {
        &self.states[id.index()]
    }

    pub(crate) fn take_lists(&mut self) -> (Vec<S>, Vec<(Link, K)>) {
        (take(&mut self.states), take(&mut self.ways_in))
    }

    /// Whether a new state with this key can be stored without asking the meter.
    #[inline(always)]
    fn has_room(&self, key: u64) -> bool {
        self.len() < self.quota.room && self.table.check(key).is_ok()
    }

    #[cold]
    #[inline(never)]
    fn make_room_for(&mut self, key: u64, meter: &mut Meter) -> Option<Vacancy> {
        let has_room =
            meter.attempt(|meter| self.table.check(key).and_then(|()| self.make_room(meter)));
        has_room.then(|| self.table.vacancy(key))
    }

    #[inline]
    fn make_room(&mut self, meter: &mut Meter) -> Result<()> {
        let len = self.states.len();
        // A move writes an array item by item, and a hash reads it by the word. The processor stalls on
        // that, and with a look-up between one move and the next, the stalls cannot overlap.
        let is_slow_to_hash = || !T::KEYS_ARE_EXACT && !needs_drop::<S>() && size_of::<S>() > 8;
        let should_batch =
            |len, so_far: &_| self.table.should_batch(len, so_far) || is_slow_to_hash();
        let allowed = self.quota.allowance(len, should_batch, meter)?;
        meter.make_room(&mut self.states)?;
        meter.make_room(&mut self.ways_in)?;
        let wanted = allowed.min(self.states.capacity()).min(self.ways_in.capacity());
        self.quota.room = self.table.make_room(&self.states, wanted, meter)?;
        Ok(())
    }
}

impl<S: Clone + Eq + Hash, T: IdTable, K: KeptCost> Tree for NumberedTree<S, K::Cost, T, K> {
    type State = S;
    type Cost = K::Cost;
    type Handle = Id;

    const KEYS_ARE_EXACT: bool = T::KEYS_ARE_EXACT;

    #[inline]
    fn new() -> Self {
        Self {
            table: T::default(),
            table_bytes: T::bytes,
            states: Vec::new(),
            ways_in: Vec::new(),
            quota: Quota::default(),
            batch: Vec::new(),
            stand_in: None,
        }
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.states.len()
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
    fn find(&self, key: u64, state: &S) -> Found {
        self.table.find(key, state, &self.states)
    }

    #[inline(always)]
    fn cost_at_a_glance(&self, key: u64, state: &S) -> Option<K::Cost> {
        let id = self.table.guess(key);
        let is_match = T::KEYS_ARE_EXACT || self.states.get(id)? == state;
        (is_match && id < self.len()).then(|| self.cost(Id::new(id)))
    }

    #[inline]
    fn check_key(&self, key: u64) -> Result<()> {
        self.table.check(key)
    }

    #[inline(always)]
    fn vacancy_at_a_glance(&self, key: u64) -> Option<Vacancy> {
        let is_new = T::KEYS_ARE_EXACT && self.table.guess(key) >= self.len();
        (is_new && self.has_room(key)).then(|| self.table.vacancy(key))
    }

    #[inline(always)]
    fn insert(
        &mut self,
        mut vacancy: Vacancy,
        key: u64,
        Arrival { state, parent, cost }: ArrivalAt<Self>,
        meter: &mut Meter,
    ) -> Option<Id> {
        if !self.has_room(key) {
            vacancy = self.make_room_for(key, meter)?;
        }
        let id = Id::new(self.len());
        self.table.insert(vacancy, key, id);
        self.states.push(state);
        self.ways_in.push((Link::to(parent), K::keep(cost)));
        Some(id)
    }

    #[inline(always)]
    fn reroute(&mut self, id: Id, Arrival { state, parent, cost }: ArrivalAt<Self>) -> Id {
        self.states[id.index()] = state;
        self.ways_in[id.index()] = (Link::to(parent), K::keep(cost));
        id
    }

    #[inline(always)]
    fn cost(&self, id: Id) -> K::Cost {
        self.ways_in.get(id.index()).map_or(K::Cost::ZERO, |(_, cost)| cost.get())
    }

    #[inline(always)]
    fn link(&self, id: Id) -> Link {
        self.ways_in[id.index()].0
    }

    #[inline(always)]
    fn set_link(&mut self, id: Id, link: Link) {
        self.ways_in[id.index()].0 = link;
    }

    #[inline(always)]
    fn state(&self, id: &Id) -> &S {
        &self.states[id.index()]
    }

    #[inline(always)]
    fn get(&self, id: Id) -> Option<&S> {
        self.states.get(id.index())
    }

    #[inline]
    fn ancestry(&self, id: Id) -> Option<impl Iterator<Item = &S>> {
        Some(self.lineage(id).map(|id| &self.states[id.index()]))
    }

    /// A state that owns memory is swapped for the stand-in, since a clone would allocate.
    #[inline(always)]
    fn lend(&mut self, id: Id) -> S {
        let state = &mut self.states[id.index()];
        if !needs_drop::<S>() {
            return state.clone();
        }
        let stand_in = self.stand_in.take().unwrap_or_else(|| state.clone());
        replace(state, stand_in)
    }

    #[inline(always)]
    fn give_back(&mut self, id: Id, state: S) {
        if needs_drop::<S>() {
            self.stand_in = Some(replace(&mut self.states[id.index()], state));
        }
    }

    #[inline(always)]
    fn batch(&mut self) -> &mut Vec<ArrivalAt<Self>> {
        &mut self.batch
    }

    #[inline(always)]
    fn prefetch(&self, keys: &[u64]) {
        prefetch(keys.iter().map(|&key| self.table.guess(key)));
    }
}

impl<P: SearchProblem, T: Lookup<P>, K: KeptCost<Cost = P::Cost>> TreeFor<P>
    for NumberedTree<P::State, P::Cost, T, K>
{
    #[inline]
    fn begin(&mut self, problem: &P, meter: &mut Meter) -> Result<()> {
        self.clear();
        self.quota = Quota::new(meter);
        self.table.begin(problem, meter)
    }

    #[inline(always)]
    fn key(problem: &P, state: &P::State) -> u64 {
        T::key(problem, state)
    }

    #[inline(always)]
    fn id_of(&self, problem: &P, state: &P::State) -> Option<Id> {
        if !self.table.is_whole() {
            return self.states.iter().position(|stored| stored == state).map(Id::new);
        }
        self.find(T::key(problem, state), state).ok()
    }

    #[inline(always)]
    fn is(&self, _: &P, id: Id, state: &P::State) -> bool {
        self.state(&id) == state
    }
}

impl<S: Clone + Eq + Hash, T: IdTable, K: KeptCost> Fifo for NumberedTree<S, K::Cost, T, K> {
    #[inline(always)]
    fn append(
        &mut self,
        at: Vacancy,
        key: u64,
        arrival: ArrivalAt<Self>,
        meter: &mut Meter,
    ) -> Option<Id> {
        self.insert(at, key, arrival, meter)
    }

    #[inline(always)]
    fn nth(&self, place: usize) -> Id {
        Id::new(place)
    }

    #[inline(always)]
    fn release(&mut self, _: usize) {}
}
