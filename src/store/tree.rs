//! The states that a search has found, each with the way it was reached.

use std::hash::Hash;

use crate::model::cost::Cost;
use crate::model::error::{Result, SearchError};
use crate::model::problem::SearchProblem;
use crate::store::memory::{Table, grow, grown};
use crate::store::{CAPACITY, Id, IdTable, Lookup};

/// The parent of a start.
pub(crate) const NO_PARENT: Id = CAPACITY as Id;

/// Set in a state's parent link once the state has been expanded.
const CLOSED: Id = 1 << 31;

/// The table for this many states fits the second-level cache.
const CACHED_STATES: usize = 40_000;

/// What an engine needs the tree to remember, besides each state's parent.
#[derive(Clone, Copy, Default)]
pub(crate) struct Keep {
    pub(crate) costs: bool,
    /// Otherwise a store with exact keys lets go of states that have been expanded.
    pub(crate) closed_states: bool,
}

/// Parallel tables, by id.
pub(crate) struct Tree<S, C, T> {
    table: T,
    /// The states from id `forgotten` on.
    pub(crate) states: Vec<S>,
    forgotten: usize,
    pub(crate) parents: Vec<Id>,
    pub(crate) costs: Vec<C>,
    keep: Keep,
    /// Every table has room for this many states, and the limit allows them.
    room: usize,
    max_states: usize,
    /// States that count towards the limit but are stored in another tree.
    elsewhere: usize,
}

impl<S: Eq + Hash, C: Cost, T: IdTable> Tree<S, C, T> {
    pub(crate) fn new() -> Self {
        Self {
            table: T::default(),
            states: Vec::new(),
            forgotten: 0,
            parents: Vec::new(),
            costs: Vec::new(),
            keep: Keep::default(),
            room: 0,
            max_states: 0,
            elsewhere: 0,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.states.clear();
        self.parents.clear();
        self.costs.clear();
        (self.forgotten, self.room, self.elsewhere) = (0, 0, 0);
    }

    /// Gets a cleared tree ready for `problem`.
    pub(crate) fn begin<P>(&mut self, problem: &P, keep: Keep, max_states: usize) -> Result<()>
    where
        P: SearchProblem<State = S>,
        T: Lookup<P>,
    {
        (self.keep, self.max_states) = (keep, max_states);
        self.table.begin(problem)
    }

    /// Leaves `elsewhere` of the allowed states to another tree.
    pub(crate) fn share_limit(&mut self, elsewhere: usize) {
        self.elsewhere = elsewhere;
        self.room = self.room.min(self.max_states.saturating_sub(elsewhere));
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.parents.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.table.bytes() + self.states.bytes() + self.parents.bytes() + self.costs.bytes()
    }

    /// The state `id`, which must be open unless closed states are kept.
    #[inline]
    pub(crate) fn state(&self, id: Id) -> &S {
        &self.states[id as usize - if T::EXACT_KEYS { self.forgotten } else { 0 }]
    }

    #[inline]
    pub(crate) fn cost(&self, id: Id) -> C {
        self.costs[id as usize]
    }

    /// Marks `id` as expanded, and says whether it was still open.
    #[inline]
    pub(crate) fn close(&mut self, id: Id) -> bool {
        let link = &mut self.parents[id as usize];
        let was_open = *link & CLOSED == 0;
        *link |= CLOSED;
        was_open
    }

    #[inline]
    pub(crate) fn is_closed(&self, id: Id) -> bool {
        self.parents[id as usize] & CLOSED != 0
    }

    /// Gives `id` a cheaper way in, and opens it.
    #[inline]
    pub(crate) fn improve(&mut self, id: Id, parent: Id, cost: C) {
        self.parents[id as usize] = parent;
        self.costs[id as usize] = cost;
    }

    /// The state that `id` was reached from, or else its own. No move to either is worth storing.
    #[inline]
    pub(crate) fn previous(&self, id: Id) -> &S {
        let parent = (self.parents[id as usize] & !CLOSED) as usize;
        let at = parent.wrapping_sub(if T::EXACT_KEYS { self.forgotten } else { 0 });
        self.states.get(at).unwrap_or_else(|| self.state(id))
    }

    /// Starts loading what look-ups of these keys will read, unless it is in the cache anyway.
    #[inline(always)]
    pub(crate) fn prefetch(&self, keys: impl Iterator<Item = u64>) {
        if self.len() > CACHED_STATES {
            std::hint::black_box(keys.fold(0, |sum, key| sum ^ self.table.touch(key)));
        }
    }

    /// A quick test, free of branches for plain states: true only if `state` is stored under an id
    /// that `accept` approves. It may miss a state that [`find`](Self::find) would find.
    #[inline(always)]
    pub(crate) fn surely_holds(&self, key: u64, state: &S, accept: impl Fn(usize) -> bool) -> bool {
        let guess = self.table.guess(key) as usize;
        if T::EXACT_KEYS {
            let stored = guess < self.len();
            stored & accept(std::hint::select_unpredictable(stored, guess, 0))
        } else {
            (self.states[guess] == *state) & accept(guess)
        }
    }

    #[inline]
    pub(crate) fn find(&self, key: u64, state: &S) -> Option<Id> {
        self.entry(key, state).ok()
    }

    #[inline]
    pub(crate) fn check_key(&self, key: u64) -> Result<()> {
        self.table.check(key)
    }

    /// Whether `state` is the one stored as `id`.
    #[inline]
    pub(crate) fn is<P>(&self, problem: &P, id: Id, state: &S) -> bool
    where
        P: SearchProblem<State = S>,
        T: Lookup<P>,
    {
        if T::EXACT_KEYS {
            self.table.guess(T::key(problem, state)) == id
        } else {
            self.state(id) == state
        }
    }

    /// The id of `state`, or else the place for it.
    #[inline(always)]
    pub(crate) fn entry(&self, key: u64, state: &S) -> std::result::Result<Id, T::Vacancy> {
        self.table.find(key, |id| self.states[id as usize] == *state)
    }

    /// Stores a state that [`entry`](Self::entry) has just called new.
    #[inline(always)]
    pub(crate) fn insert(
        &mut self,
        mut vacancy: T::Vacancy,
        key: u64,
        state: S,
        parent: Id,
        cost: Option<C>,
    ) -> Result<Id> {
        if self.len() >= self.room {
            self.make_room()?;
            if let Err(moved) = self.table.find(key, |_| false) {
                vacancy = moved;
            }
        }
        let id = self.len() as Id;
        self.check_key(key)?;
        self.table.insert(vacancy, key, id);
        self.states.push(state);
        self.parents.push(parent);
        if let Some(cost) = cost {
            self.costs.push(cost);
        }
        Ok(id)
    }

    #[cold]
    #[inline(never)]
    fn make_room(&mut self) -> Result<()> {
        let len = self.len();
        let allowed = self.max_states.saturating_sub(self.elsewhere);
        if len >= allowed {
            return Err(SearchError::StateLimit { limit: self.max_states });
        }
        if len >= CAPACITY {
            return Err(SearchError::StoreFull { capacity: CAPACITY });
        }
        let mut room = allowed.min(CAPACITY).min(self.table.make_room(&self.states)?);
        if T::EXACT_KEYS && !self.keep.closed_states && self.states.len() == self.states.capacity()
        {
            self.forget_closed_states()?;
        }
        room = room.min(self.forgotten.saturating_add(spare(&mut self.states)?));
        room = room.min(spare(&mut self.parents)?);
        if self.keep.costs {
            room = room.min(spare(&mut self.costs)?);
        }
        self.room = room;
        Ok(())
    }

    /// Drops the oldest states while they are closed, which keeps the rest in the cache.
    fn forget_closed_states(&mut self) -> Result<()> {
        let links = self.parents[self.forgotten..].iter();
        let closed = links.take_while(|&link| link & CLOSED != 0).count();
        self.states.drain(..closed);
        self.forgotten += closed;
        // Enough slack that moving the open states stays a constant cost for each state.
        self.states.try_hold(grown(self.states.len()))
    }
}

/// Makes sure that `table` is not full, and returns its capacity.
fn spare<T>(table: &mut Vec<T>) -> Result<usize> {
    if table.len() == table.capacity() {
        grow(table)?;
    }
    Ok(table.capacity())
}

#[inline]
pub(crate) fn parent_of(parents: &[Id], id: Id) -> Option<Id> {
    Some(parents[id as usize] & !CLOSED).filter(|&parent| parent != NO_PARENT)
}

/// The ids from a start to `id`.
pub(crate) fn path_to(parents: &[Id], id: Id) -> Result<Vec<Id>> {
    let mut path = Vec::new();
    std::iter::successors(Some(id), |&id| parent_of(parents, id))
        .try_for_each(|id| path.try_push(id))?;
    path.reverse();
    Ok(path)
}
