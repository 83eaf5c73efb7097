//! The states that a search has found, each with the way it was reached.

use std::hash::Hash;
use std::hint::select_unpredictable;
use std::mem::{needs_drop, replace, take};

use super::batch::{BATCH, Bits, select};
use super::id::{Id, Link};
use super::memory::bytes_of;
use super::meter::Meter;
use super::table::{Found, IdTable, Lookup, Vacancy};
use crate::model::cost::Cost;
use crate::model::error::{Result, SearchError};
use crate::model::problem::SearchProblem;

/// The meter hears from the tree after at most this many new states, however wide one expansion.
const STATES_BETWEEN_CHECKS: usize = 4096;

/// A small tree forgets nothing, so that its solution needs no replay.
const FEWEST_FORGOTTEN: usize = 512;

/// A path's arrival at a state.
#[derive(Clone)]
pub(crate) struct Arrival<S, C> {
    pub(crate) state: S,
    pub(crate) parent: Id,
    pub(crate) cost: C,
}

/// What an engine needs the tree to remember. Each level includes those before it. A store with
/// exact keys forgets the rest, which keeps its open states in the cache.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Keep {
    /// The open states, and every state's parent.
    Parents,
    OpenCosts,
    AllCosts,
    AllStates,
}

/// Parallel tables, by id.
pub(crate) struct Tree<S, C, T> {
    table: T,
    /// Kept here because a searcher adds up its tables without knowing what `T` is.
    table_bytes: fn(&T) -> usize,
    links: Vec<Link>,
    states: Vec<S>,
    costs: Vec<C>,
    /// How many of the oldest states and costs are no longer in their tables.
    forgotten_states: usize,
    forgotten_costs: usize,
    keep: Keep,
    /// Every state before this one is closed, whatever its link says.
    pub(crate) closed_before: usize,
    /// Every table has room for this many states, and the limit allows them.
    room: usize,
    max_states: usize,
    /// States that count towards the limit but are stored in another tree.
    elsewhere: usize,
    /// Arrivals that have yet to be looked up.
    pub(crate) batch: Vec<Arrival<S, C>>,
    /// Takes the place of a state that is lent out.
    stand_in: Option<S>,
}

impl<S, C, T> Tree<S, C, T> {
    #[inline]
    pub(crate) fn new() -> Self
    where
        T: IdTable,
    {
        Self {
            table: T::default(),
            table_bytes: T::bytes,
            links: Vec::new(),
            states: Vec::new(),
            costs: Vec::new(),
            forgotten_states: 0,
            forgotten_costs: 0,
            keep: Keep::Parents,
            closed_before: 0,
            room: 0,
            max_states: 0,
            elsewhere: 0,
            batch: Vec::new(),
            stand_in: None,
        }
    }

    /// Drops the states, and keeps the allocations.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.links.clear();
        self.states.clear();
        self.costs.clear();
        self.batch.clear();
        self.stand_in = None;
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        let lists = bytes_of(&self.links) + bytes_of(&self.states) + bytes_of(&self.costs);
        (self.table_bytes)(&self.table) + lists + bytes_of(&self.batch)
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.links.len()
    }

    /// How many states the whole search has stored.
    #[inline(always)]
    pub(crate) fn stored(&self) -> usize {
        self.len() + self.elsewhere
    }
}

impl<S: Clone + Eq + Hash, C: Cost, T: IdTable> Tree<S, C, T> {
    /// Empties the tree, and gets it ready for `problem`.
    #[inline]
    pub(crate) fn begin<P>(&mut self, problem: &P, keep: Keep, meter: &mut Meter) -> Result<()>
    where
        P: SearchProblem<State = S>,
        T: Lookup<P>,
    {
        self.clear();
        (self.forgotten_states, self.forgotten_costs, self.room, self.elsewhere) = (0, 0, 0, 0);
        (self.keep, self.closed_before, self.max_states) = (keep, 0, meter.max_stored());
        self.table.begin(problem, meter)
    }

    /// Leaves `elsewhere` of the allowed states to another tree.
    #[inline]
    pub(crate) fn share_limit(&mut self, elsewhere: usize) {
        self.elsewhere = elsewhere;
        self.room = self.room.min(self.max_states.saturating_sub(elsewhere));
    }

    /// From now on, remembers at least this much.
    pub(crate) fn keep_at_least(&mut self, keep: Keep) {
        self.keep = self.keep.max(keep);
    }

    /// Whether arrivals should wait in the batch, rather than be looked up at once.
    #[inline(always)]
    pub(crate) fn is_batching(&self) -> bool {
        // A look-up must not meet the stand-in.
        needs_drop::<S>() && !T::KEYS_ARE_EXACT || self.is_large()
    }

    #[inline(always)]
    pub(crate) fn is_large(&self) -> bool {
        self.table.is_large()
    }

    #[inline(always)]
    pub(crate) fn links(&self) -> &[Link] {
        &self.links
    }

    /// Every state by its id, unless some were forgotten.
    #[inline]
    pub(crate) fn all_states(&self) -> Option<&[S]> {
        (self.forgotten_states == 0).then_some(&self.states)
    }

    #[inline(always)]
    fn state_place(&self, id: Id) -> usize {
        id.index().wrapping_sub(if T::KEYS_ARE_EXACT { self.forgotten_states } else { 0 })
    }

    #[inline(always)]
    fn cost_place(&self, id: Id) -> usize {
        id.index().wrapping_sub(if T::KEYS_ARE_EXACT { self.forgotten_costs } else { 0 })
    }

    /// The state `id`, which must not have been forgotten.
    #[inline(always)]
    pub(crate) fn state(&self, id: Id) -> &S {
        &self.states[self.state_place(id)]
    }

    /// The state `id`, if there is one and it is remembered.
    #[inline(always)]
    pub(crate) fn get(&self, id: Id) -> Option<&S> {
        self.states.get(self.state_place(id))
    }

    /// The cost of `id`. A cost that was forgotten cannot be beaten, and so counts as zero.
    #[inline(always)]
    pub(crate) fn cost(&self, id: Id) -> C {
        self.costs.get(self.cost_place(id)).copied().unwrap_or(C::ZERO)
    }

    #[inline(always)]
    pub(crate) fn link(&self, id: Id) -> Link {
        self.links[id.index()]
    }

    /// Closes `id`, and says whether it was open.
    #[inline(always)]
    pub(crate) fn close(&mut self, id: Id) -> bool {
        let link = &mut self.links[id.index()];
        !replace(link, link.closed()).is_closed()
    }

    pub(crate) fn reopen(&mut self, id: Id) {
        self.links[id.index()] = Link::to(self.link(id).parent());
    }

    /// Hands out the state `id` for its expansion, during which the tree changes. One that owns
    /// memory is swapped for the stand-in, since a clone would allocate.
    #[inline(always)]
    pub(crate) fn lend(&mut self, id: Id) -> S {
        if !needs_drop::<S>() {
            return self.state(id).clone();
        }
        let stand_in = self.stand_in.take().unwrap_or_else(|| self.state(id).clone());
        let place = self.state_place(id);
        replace(&mut self.states[place], stand_in)
    }

    /// Undoes [`lend`](Self::lend).
    #[inline(always)]
    pub(crate) fn give_back(&mut self, id: Id, state: S) {
        let place = self.state_place(id);
        if let Some(slot) = self.states.get_mut(place).filter(|_| needs_drop::<S>()) {
            self.stand_in = Some(replace(slot, state));
        }
    }

    /// The id of `state`, or else the place for it.
    #[inline(always)]
    pub(crate) fn find(&self, key: u64, state: &S) -> Found {
        self.table.find(key, state, &self.states)
    }

    /// The id of `state`, if it is closed.
    pub(crate) fn closed_id<P: SearchProblem<State = S>>(
        &self,
        problem: &P,
        state: &S,
    ) -> Option<Id>
    where
        T: Lookup<P>,
    {
        let id = self.find(T::key(problem, state), state).ok()?;
        self.links.get(id.index()).is_some_and(|link| link.is_closed()).then_some(id)
    }

    /// The places of the `arrivals` that may be of use. It leaves out most of those whose state is
    /// stored at a cost that `is_duplicate` accepts, and for plain states it does not branch.
    #[inline(always)]
    pub(crate) fn sift(
        &self,
        arrivals: &[Arrival<S, C>],
        keys: &[u64],
        is_duplicate: impl Fn(C, C) -> bool,
    ) -> Bits {
        let Some(last) = self.states.len().checked_sub(1) else {
            return select(arrivals, |_| true);
        };
        let (mut guesses, costs) = ([0; BATCH], self.costs.get(..=last));
        self.table.guess(keys, &mut guesses);
        let states = &self.states[..=last];
        select(arrivals.iter().zip(guesses.iter()), |(arrival, &guess)| {
            let id = select_unpredictable(guess as usize <= last, guess as usize, last);
            let known = costs.map_or(C::ZERO, |costs| costs[id]);
            !((states[id] == arrival.state) & is_duplicate(known, arrival.cost))
        })
    }

    /// See [`IdTable::prefetch`].
    #[inline(always)]
    pub(crate) fn prefetch(&self, keys: &[u64]) {
        self.table.prefetch(keys);
    }

    /// See [`IdTable::find_in_small`].
    #[inline(always)]
    pub(crate) fn find_in_small(&self, key: u64, state: &S) -> Option<Found> {
        self.table.find_in_small(key, state, &self.states)
    }

    /// [`find`](Self::find) for a tree that [is large](Self::is_large).
    #[inline(always)]
    pub(crate) fn find_in_large(&self, key: u64, state: &S) -> Found {
        self.table.find_in_large(key, state, &self.states)
    }

    #[inline]
    pub(crate) fn check_key(&self, key: u64) -> Result<()> {
        self.table.check(key)
    }

    /// Whether `state` is the one stored as `id`, forgotten or not.
    #[inline]
    pub(crate) fn is<P>(&self, problem: &P, id: Id, state: &S) -> bool
    where
        P: SearchProblem<State = S>,
        T: Lookup<P>,
    {
        if T::KEYS_ARE_EXACT {
            self.find(T::key(problem, state), state).is_ok_and(|found| found == id)
        } else {
            self.get(id) == Some(state)
        }
    }

    /// Stores a state that [`find`](Self::find) has just called new, without its cost. `None` leaves
    /// a fault in the meter.
    #[inline(always)]
    pub(crate) fn insert(
        &mut self,
        mut vacancy: Vacancy,
        key: u64,
        Arrival { state, parent, .. }: Arrival<S, C>,
        meter: &mut Meter,
    ) -> Option<Id> {
        if self.len() >= self.room || self.table.check(key).is_err() {
            vacancy = self.make_room_for(key, meter)?;
        }
        let id = Id::new(self.len());
        self.links.push(Link::to(parent));
        self.table.insert(vacancy, key, id);
        self.states.push(state);
        Some(id)
    }

    /// [`insert`](Self::insert) for a tree that keeps costs.
    #[inline(always)]
    pub(crate) fn insert_with_cost(
        &mut self,
        vacancy: Vacancy,
        key: u64,
        arrival: Arrival<S, C>,
        meter: &mut Meter,
    ) -> Option<Id> {
        let cost = arrival.cost;
        let id = self.insert(vacancy, key, arrival, meter)?;
        self.costs.push(cost);
        Some(id)
    }

    /// Gives `id` another way in, and opens it. The state is replaced too: it may be a mirror image
    /// of the stored one, and only the new one follows from the new parent.
    #[inline(always)]
    pub(crate) fn reroute(&mut self, id: Id, Arrival { state, parent, cost, .. }: Arrival<S, C>) {
        let (state_place, cost_place) = (self.state_place(id), self.cost_place(id));
        self.links[id.index()] = Link::to(parent);
        self.states[state_place] = state;
        if let Some(known) = self.costs.get_mut(cost_place) {
            *known = cost;
        }
    }

    #[cold]
    #[inline(never)]
    fn make_room_for(&mut self, key: u64, meter: &mut Meter) -> Option<Vacancy> {
        let has_room =
            meter.attempt(|meter| self.table.check(key).and_then(|()| self.make_room(meter)));
        has_room.then(|| self.table.vacancy(key))
    }

    fn make_room(&mut self, meter: &mut Meter) -> Result<()> {
        let (len, allowed) = (self.len(), self.max_states.saturating_sub(self.elsewhere));
        if len >= allowed {
            return Err(SearchError::StateLimit { limit: meter.max_states() });
        }
        if len >= Id::CAPACITY {
            return Err(SearchError::StoreFull { capacity: Id::CAPACITY });
        }
        if len >= STATES_BETWEEN_CHECKS {
            meter.check_time()?;
        }
        if T::KEYS_ARE_EXACT
            && self.states.len() == self.states.capacity()
            && len >= FEWEST_FORGOTTEN
        {
            let links = self.links[self.closed_before..].iter();
            self.closed_before += links.take_while(|link| link.is_closed()).count();
            self.table.note_open(len - self.closed_before);
            self.forget_closed_states();
        }
        let mut spare = spare_in(&mut self.links, meter)?.min(spare_in(&mut self.states, meter)?);
        if self.keep > Keep::Parents {
            spare = spare.min(spare_in(&mut self.costs, meter)?);
        }
        let wanted = (len + spare.min(STATES_BETWEEN_CHECKS)).min(allowed).min(Id::CAPACITY);
        self.room = self.table.make_room(len, wanted, &self.states, meter)?;
        Ok(())
    }

    /// Drops the oldest states, as far as they are closed.
    fn forget_closed_states(&mut self) {
        let closed = self.closed_before - self.forgotten_states;
        // Moving the open states has to stay a constant cost for each state.
        if self.keep == Keep::AllStates || closed < FEWEST_FORGOTTEN.max(self.states.len() / 4) {
            return;
        }
        self.states.drain(..closed);
        self.forgotten_states += closed;
        if self.keep == Keep::OpenCosts {
            self.costs.drain(..closed);
            self.forgotten_costs += closed;
        }
    }

    /// Gives up the states, their links and their costs.
    pub(crate) fn take_tables(&mut self) -> (Vec<S>, Vec<Link>, Vec<C>) {
        (take(&mut self.states), take(&mut self.links), take(&mut self.costs))
    }
}

/// Makes sure that `table` is not full, and returns how many more items it takes.
#[inline]
fn spare_in<T>(table: &mut Vec<T>, meter: &mut Meter) -> Result<usize> {
    meter.make_room(table)?;
    Ok(table.capacity() - table.len())
}
