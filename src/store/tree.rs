//! The states that a search has found, each with the way it was reached.
//!
//! A [listed](super::listed) tree suits any store and engine. A [flat](super::flat) one is faster and
//! smaller, but needs the array store and an engine that is done with a state once it has expanded it.

use super::Reusable;
use super::id::{Id, Link, lineage};
use super::view::Keyed;
use crate::limits::{Memory, Meter};
use crate::model::Result;

/// A path's arrival at a state. `K` is its cost, or `()` in a search that keeps none.
pub(crate) struct Arrival<S, K> {
    pub(crate) state: S,
    /// Its parent. A flat tree has noted that already, and gives the state's own id instead.
    pub(crate) id: Id,
    pub(crate) cost: K,
}

/// A state that is to be expanded. `X` is the state itself if its tree does not list it, or else `()`.
pub(crate) struct Open<'a, X = ()> {
    pub(crate) id: Id,
    pub(crate) carried: &'a X,
}

impl From<Id> for Open<'_> {
    #[inline(always)]
    fn from(id: Id) -> Self {
        Self { id, carried: &() }
    }
}

/// What a tree's screen makes of an arrival while it is gathered.
pub(crate) enum Screened {
    /// With this as its [`id`](Arrival::id).
    Passed(Id),
    Dropped,
    OutOfRange(usize),
}

/// What the look-up of an arrival has found.
#[derive(Clone, Copy)]
pub(crate) enum Found {
    Known(Id),
    New { key: u64, slot: usize },
}

impl Found {
    #[inline(always)]
    pub(crate) fn id(self) -> Option<Id> {
        if let Self::Known(id) = self { Some(id) } else { None }
    }
}

pub(crate) trait Tree<S, K>: Reusable {
    /// What a queue has to hold of an open state, besides its id.
    type Carried: Clone;

    /// `Some(())` if the tree lists its states, so that an id is enough.
    const LISTED: Option<Self::Carried>;

    /// Empties the tree, and gets it ready for this problem.
    fn begin<V: Keyed<S>>(&mut self, view: V, meter: &mut Meter) -> Result<()>;

    /// The state of `open`, and a screen for its successors.
    fn screen<'a, V: Keyed<S>>(
        &'a mut self,
        view: V,
        open: Open<'a, Self::Carried>,
    ) -> (&'a S, impl FnMut(&S, K) -> Screened);

    /// What the screen does, for a root.
    fn screen_root<V: Keyed<S>>(&mut self, view: V, root: &S, cost: K) -> Screened;

    /// Starts to load what the look-ups of `arrivals` will read.
    fn prefetch<V: Keyed<S>, A>(
        &mut self,
        view: V,
        arrivals: &[Arrival<S, A>],
        memory: &mut Memory,
    ) -> Result<()>;

    /// Looks up the `nth` of those arrivals.
    fn find<V: Keyed<S>>(&self, view: V, nth: usize, state: &S) -> Found;

    /// Stores the arrival that was last looked up, and opens its state.
    fn store<V: Keyed<S>>(
        &mut self,
        view: V,
        found: Found,
        arrival: Arrival<S, K>,
        meter: &mut Meter,
    ) -> Result<(Id, Self::Carried)>;

    /// Looks up any state, also after an error.
    fn id_of<V: Keyed<S>>(&self, view: V, state: &S) -> Result<Option<Id>>;

    /// Whether `state` is the one stored as `id`.
    fn is<V: Keyed<S>>(&self, view: V, id: Id, state: &S) -> bool;

    fn state<'a>(&'a self, open: Open<'a, Self::Carried>) -> &'a S;

    fn cost(&self, id: Id) -> K;

    fn link(&self, id: Id) -> Link;

    /// Closes or opens `id`, and says whether that was a change.
    fn set_closed(&mut self, id: Id, is_closed: bool) -> bool;

    /// `id`, its parent, and so on up to a root.
    fn lineage(&self, id: Id) -> impl Iterator<Item = Id> + Clone {
        lineage(id, |id| self.link(id))
    }
}

/// `value`, for a call on a rare path. That takes a large value by its address, and were it the
/// original's, the common path too would have to write it to memory.
#[inline(always)]
pub(crate) fn set_aside<T: Clone>(value: T) -> T {
    if std::mem::needs_drop::<T>() { value } else { value.clone() }
}
