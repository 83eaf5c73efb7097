//! The states that a search has found, each with the way it was reached.
//!
//! Engines are written against [`Tree`]. A [numbered](super::numbered) one lists its states, and
//! suits any store and engine. A [flat](super::flat) one is faster and smaller, but needs the array
//! store and an engine that is done with a state once it has expanded it.

use std::hash::Hash;
use std::marker::PhantomData;

use super::id::{Id, Link, lineage};
use super::meter::Meter;
use super::quota::Quota;
use super::table::{Found, Vacancy};
use crate::model::cost::{Cost, ZeroedCells, zeroed_cells};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;

/// A path's arrival at a state.
#[derive(Clone)]
pub(crate) struct Arrival<S, C> {
    pub(crate) state: S,
    pub(crate) parent: Id,
    pub(crate) cost: C,
}

pub(crate) type ArrivalAt<T> = Arrival<<T as Tree>::State, <T as Tree>::Cost>;

/// What a tree keeps of a state's cost: the cost itself, or [`NoCost`].
pub(crate) trait KeptCost: Copy {
    type Cost: Cost;

    /// See [`Cost::ZEROED_CELLS`].
    const ZEROED_CELLS: Option<ZeroedCells<Self>>;

    fn keep(cost: Self::Cost) -> Self;

    fn get(self) -> Self::Cost;
}

impl<C: Cost> KeptCost for C {
    type Cost = C;

    const ZEROED_CELLS: Option<ZeroedCells<C>> = <C as Cost>::ZEROED_CELLS;

    #[inline(always)]
    fn keep(cost: C) -> C {
        cost
    }

    #[inline(always)]
    fn get(self) -> C {
        self
    }
}

/// Takes no memory, and reads as zero, which no arrival can beat.
pub(crate) type NoCost<C> = PhantomData<C>;

impl<C: Cost> KeptCost for NoCost<C> {
    type Cost = C;

    const ZEROED_CELLS: Option<ZeroedCells<Self>> = Some(zeroed_cells);

    #[inline(always)]
    fn keep(_: C) -> Self {
        PhantomData
    }

    #[inline(always)]
    fn get(self) -> C {
        C::ZERO
    }
}

/// What a queue has to hold of an open state, so that its tree can expand it.
pub(crate) trait Handle: Clone {
    /// Whether the state is in the handle, and not in the tree.
    const CARRIES_STATE: bool;

    fn id(&self) -> Id;
}

impl Handle for Id {
    const CARRIES_STATE: bool = false;

    #[inline(always)]
    fn id(&self) -> Id {
        *self
    }
}

/// The methods that take a meter work inside `emit`. When they give `None`, they have left a fault.
pub(crate) trait Tree {
    type State: Clone + Eq + Hash;
    type Cost: Cost;
    type Handle: Handle;

    /// Whether keys are indices, so that a look-up takes a few instructions and reads no state.
    const KEYS_ARE_EXACT: bool;

    fn new() -> Self;

    fn len(&self) -> usize;

    fn quota(&self) -> &Quota;

    fn quota_mut(&mut self) -> &mut Quota;

    /// The id of `state`, or else the place for it.
    fn find(&self, key: u64, state: &Self::State) -> Found;

    /// The cost of `state`, if a look that is small enough to inline for each move finds it.
    fn cost_at_a_glance(&self, key: u64, state: &Self::State) -> Option<Self::Cost>;

    /// Refuses a key that the tree has no place for.
    fn check_key(&self, key: u64) -> Result<()>;

    /// The place for a state with this key, if such a look shows that it is new and that there is room.
    fn vacancy_at_a_glance(&self, key: u64) -> Option<Vacancy>;

    /// Stores a state that [`find`](Self::find) has just called new.
    fn insert(
        &mut self,
        _: Vacancy,
        key: u64,
        _: ArrivalAt<Self>,
        _: &mut Meter,
    ) -> Option<Self::Handle>;

    /// Gives `id` another way in, and opens it. The state is replaced too: it may be a mirror image
    /// of the stored one, and only the new one follows from the new parent.
    fn reroute(&mut self, id: Id, _: ArrivalAt<Self>) -> Self::Handle;

    fn cost(&self, id: Id) -> Self::Cost;

    fn link(&self, id: Id) -> Link;

    fn set_link(&mut self, id: Id, link: Link);

    fn state<'a>(&'a self, handle: &'a Self::Handle) -> &'a Self::State;

    /// The state `id`, if the tree lists its states and has this one.
    fn get(&self, id: Id) -> Option<&Self::State>;

    /// The states from `id` up to a root, if the tree has them all at hand.
    fn ancestry(&self, id: Id) -> Option<impl Iterator<Item = &Self::State>>;

    /// Hands out a state for its expansion, during which the tree changes.
    fn lend(&mut self, handle: Self::Handle) -> Self::State;

    /// Undoes [`lend`](Self::lend).
    fn give_back(&mut self, id: Id, state: Self::State);

    /// Whether look-ups are better done in batches.
    #[inline(always)]
    fn is_batching(&self) -> bool {
        self.quota().is_batching
    }

    /// Arrivals that have yet to be looked up.
    fn batch(&mut self) -> &mut Vec<ArrivalAt<Self>>;

    /// Starts loading what the look-ups of `keys` will read.
    fn prefetch(&self, keys: &[u64]);

    /// How many states the whole search has stored.
    #[inline(always)]
    fn stored(&self) -> usize {
        self.len() + self.quota().elsewhere
    }

    /// Closes `id`, and says whether it was open.
    #[inline(always)]
    fn close(&mut self, id: Id) -> bool {
        let link = self.link(id);
        self.set_link(id, link.closed());
        !link.is_closed()
    }

    #[inline]
    fn reopen(&mut self, id: Id) {
        self.set_link(id, Link::to(self.link(id).parent()));
    }

    /// `id`, its parent, and so on up to a root.
    #[inline]
    fn lineage(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        lineage(id, |id| self.link(id))
    }
}

/// A tree that can hold the states of `P`.
pub(crate) trait TreeFor<P: SearchProblem>: Tree<State = P::State, Cost = P::Cost> {
    /// Empties the tree, and gets it ready for `problem`.
    fn begin(&mut self, problem: &P, meter: &mut Meter) -> Result<()>;

    /// The hash or index under which `state` is filed.
    fn key(problem: &P, state: &P::State) -> u64;

    /// The id of `state`, also after an error.
    fn id_of(&self, problem: &P, state: &P::State) -> Option<Id>;

    /// Whether `state` is the one stored as `id`.
    fn is(&self, problem: &P, id: Id, state: &P::State) -> bool;
}

/// A tree that is also the queue of a breadth-first search.
pub(crate) trait Fifo: Tree {
    /// [`insert`](Tree::insert)s a state at the back of the queue.
    fn append(&mut self, _: Vacancy, key: u64, _: ArrivalAt<Self>, _: &mut Meter) -> Option<Id>;

    /// The state that was appended after `place` others.
    fn nth(&self, place: usize) -> Self::Handle;

    /// Lets the tree forget the states before `place`.
    fn release(&mut self, place: usize);
}
