//! The arrivals that wait between the two phases of a search: gathered, and yet to be committed.

use std::hint::cold_path;
use std::ops::ControlFlow;

use super::id::Id;
use super::tree::{Arrival, Found, Screened, Tree, set_aside};
use super::view::View;
use crate::limits::{Meter, Sum, bytes_of};
use crate::model::{Cost, Result, SearchError};

/// A batch is full after this many moves. Both trees count them alike, and so break ties alike.
const FULL: u64 = 96;

/// However low `max_states` is, one expansion may have this many moves.
pub(crate) const WIDEST_EXPANSION: usize = 1 << 16;

/// `K` is the cost of an arrival, or `()` in a search that keeps none.
pub(crate) struct Batch<S, K> {
    arrivals: Vec<Arrival<S, K>>,
    /// States that a move reached only at a cost that is too great, each with a floor under that cost.
    pub(crate) pruned: Vec<(S, K)>,
    /// `emit` cannot fail, so its first error waits here, with the number of arrivals before it.
    fault: Option<(usize, SearchError)>,
    /// The search's count of expansions when the batch began, and of moves at which it is full.
    pub(crate) began_at: u64,
    pub(crate) full_at: u64,
}

impl<S, K> Default for Batch<S, K> {
    fn default() -> Self {
        Self { arrivals: Vec::new(), pruned: Vec::new(), fault: None, began_at: 0, full_at: 0 }
    }
}

impl<S, K> Batch<S, K> {
    pub(crate) fn clear(&mut self) {
        self.arrivals.clear();
        self.pruned.clear();
        self.fault = None;
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.arrivals) + bytes_of(&self.pruned)
    }

    pub(crate) fn len(&self) -> usize {
        self.arrivals.len()
    }

    pub(crate) fn capacity(&self) -> usize {
        self.arrivals.capacity() + self.pruned.capacity()
    }

    pub(crate) fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    /// Expands `state`. Returns the number of its moves, and the label of one of them.
    ///
    /// `extend` gives the cost of the path after a move, and `screen` is a [tree's](Tree::screen).
    #[inline(always)]
    pub(crate) fn gather<C: Cost, V: View<S, C>>(
        &mut self,
        view: V,
        (state, mut screen): (&S, impl FnMut(&S, K) -> Screened),
        mut extend: impl FnMut(C) -> Sum<K>,
        meter: &mut Meter,
    ) -> (u64, Option<V::Move>)
    where
        S: Clone,
        K: Copy,
    {
        let (mut moves, mut any_label) = (0, None);
        view.neighbours(
            state,
            #[inline(always)]
            |label, next, step| {
                moves += 1;
                if size_of::<V::Move>() == 0 {
                    any_label = label;
                }
                if !step.is_valid() {
                    self.refuse_cost(step);
                } else if !step.is_infinite() {
                    self.add(view, next, extend(step), &mut screen, meter);
                }
            },
        );
        (moves, any_label)
    }

    /// Gathers some of the `roots` at `cost`, and says whether there may be more.
    pub(crate) fn gather_roots<C: Cost, V: View<S, C>>(
        &mut self,
        view: V,
        roots: &mut impl Iterator<Item = S>,
        cost: Sum<K>,
        tree: &mut impl Tree<S, K>,
        meter: &mut Meter,
    ) -> Result<bool>
    where
        S: Clone,
        K: Copy,
    {
        let mut screen = |root: &S, cost| tree.screen_root(view, root, cost);
        for _ in 0..FULL {
            let Some(root) = roots.next() else { return Ok(false) };
            meter.tick()?;
            self.add(view, root, cost, &mut screen, meter);
        }
        Ok(true)
    }

    /// This is inlined for each move, and has to be small, or the problem's own loop is not unrolled. So
    /// whatever is rare is one call.
    #[inline(always)]
    fn add<C: Cost>(
        &mut self,
        view: impl View<S, C>,
        state: S,
        cost: Sum<K>,
        screen: &mut impl FnMut(&S, K) -> Screened,
        meter: &mut Meter,
    ) where
        S: Clone,
        K: Copy,
    {
        match cost.map(|cost| (cost, screen(&state, cost))) {
            Ok((cost, Screened::Passed(id))) if self.arrivals.len() != self.arrivals.capacity() => {
                self.arrivals.push(Arrival { state, id, cost });
            }
            Ok((cost, Screened::Passed(id))) => self.widen(set_aside(state), Some(id), cost, meter),
            Ok((_, Screened::Dropped)) => {}
            Ok((_, Screened::OutOfRange(index))) => self.refuse_index(index, view),
            Err(floor) => self.widen(set_aside(state), None, floor, meter),
        }
    }

    /// Adds an arrival to a list that is full, or with no `id` adds a pruned state.
    #[cold]
    #[inline(never)]
    fn widen(&mut self, state: S, id: Option<Id>, cost: K, meter: &mut Meter) {
        if self.has_fault() {
            return;
        }
        // The earlier expansions of a batch have fewer moves than fill it.
        let moves = (self.arrivals.len() + self.pruned.len()).saturating_sub(FULL as usize);
        let outcome = meter.allow_moves(moves, WIDEST_EXPANSION).and_then(|()| match id {
            Some(id) => meter.memory.push(&mut self.arrivals, Arrival { state, id, cost }),
            None => meter.memory.push(&mut self.pruned, (state, cost)),
        });
        outcome.unwrap_or_else(|error| self.fail(error));
    }

    #[cold]
    #[inline(never)]
    fn refuse_cost(&mut self, step: impl Cost) {
        self.fail(SearchError::invalid_cost(step));
    }

    #[cold]
    #[inline(never)]
    fn refuse_index<C: Cost>(&mut self, index: usize, view: impl View<S, C>) {
        self.fail(SearchError::IndexOutOfRange { index, state_count: view.state_count() });
    }

    fn fail(&mut self, error: SearchError) {
        self.fault.get_or_insert((self.arrivals.len(), error));
        self.full_at = 0;
    }

    /// Takes over what another thread has gathered.
    pub(crate) fn append(&mut self, other: &mut Self, meter: &mut Meter) -> Result<()> {
        meter.memory.make_room(&mut self.arrivals, other.arrivals.len())?;
        meter.memory.make_room(&mut self.pruned, other.pruned.len())?;
        self.arrivals.append(&mut other.arrivals);
        self.pruned.append(&mut other.pruned);
        Ok(())
    }

    /// Looks up each arrival in turn and has the engine `visit` it, until that breaks.
    #[inline(always)]
    pub(crate) fn commit<C: Cost, V: View<S, C>, Kept, L: Tree<S, Kept>>(
        &mut self,
        view: V,
        tree: &mut L,
        meter: &mut Meter,
        mut visit: impl FnMut(&mut L, Found, Arrival<S, K>, &mut Meter) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.began_at = meter.expanded;
        self.full_at = meter.generated.saturating_add(FULL);
        if let Some((arrivals_before, _)) = self.fault {
            cold_path();
            self.arrivals.truncate(arrivals_before);
        }
        tree.prefetch(view, &self.arrivals, &mut meter.memory)?;
        for (nth, arrival) in self.arrivals.drain(..).enumerate() {
            let found = tree.find(view, nth, &arrival.state);
            if visit(tree, found, arrival, meter)?.is_break() {
                return Ok(());
            }
        }
        if let Some((_, error)) = &self.fault { Err(error.clone()) } else { Ok(()) }
    }
}
