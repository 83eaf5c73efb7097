//! The states that a path reached only by overflowing or by passing `max_cost`.
//!
//! Such a path spoils the answer only if its state is never reached more cheaply. That is known at
//! the end, so the state is remembered until then.

use std::hash::Hash;

use crate::limits::{CostBound, Meter, bytes_of};
use crate::model::{Cost, Result, keep_least};
use crate::store::{StateSet, Tree, View};

pub(crate) struct PrunedStates<S, C> {
    states: StateSet<S>,
    /// For each state: a cost at which a stored path would beat its cheapest pruned one, and the
    /// floor under that path.
    paths: Vec<(C, C)>,
    least_floor: Option<C>,
}

impl<S, C> PrunedStates<S, C> {
    pub(crate) fn new() -> Self {
        Self { states: StateSet::new(), paths: Vec::new(), least_floor: None }
    }

    pub(crate) fn clear(&mut self) {
        self.states.clear();
        self.paths.clear();
        self.least_floor = None;
    }

    pub(crate) fn len(&self) -> usize {
        self.paths.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.states.bytes() + bytes_of(&self.paths)
    }

    pub(crate) fn least_floor(&self) -> Option<C>
    where
        C: Copy,
    {
        self.least_floor
    }
}

impl<S: Clone + Eq + Hash, C: Cost> PrunedStates<S, C> {
    /// Remembers a pruned path to `state`, which any way there of `cost` or less would beat.
    #[cold]
    #[inline(never)]
    pub(crate) fn add(
        &mut self,
        view: impl View<S, C>,
        (state, cost, floor): (S, C, C),
        tree: &impl Tree<S, C>,
        bound: &mut CostBound<C>,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.tick()?;
        if tree.id_of(view, &state)?.is_some_and(|id| tree.cost(id) <= cost) {
            return Ok(());
        }
        keep_least(&mut self.least_floor, floor);
        match self.states.id_of(&state) {
            Some(id) if cost < self.paths[id.index()].0 => self.paths[id.index()] = (cost, floor),
            Some(_) => {}
            None if self.len() >= meter.room() => bound.lose_state(floor),
            None => {
                meter.memory.make_room(&mut self.paths, 1)?;
                self.states.insert(state, meter)?;
                self.paths.push((cost, floor));
            }
        }
        Ok(())
    }

    /// Tells `bound` of each pruned path that no stored one has beaten.
    pub(crate) fn review(
        &mut self,
        view: impl View<S, C>,
        tree: &impl Tree<S, C>,
        bound: &mut CostBound<C>,
        meter: &mut Meter,
    ) -> Result<()> {
        for (state, &(cost, floor)) in self.states.as_slice().iter().zip(&self.paths) {
            meter.tick()?;
            match tree.id_of(view, state)? {
                Some(id) if tree.cost(id) <= cost => {}
                Some(_) => bound.lose_path(floor),
                None => bound.lose_state(floor),
            }
        }
        self.least_floor = self.least_floor.map(|_| bound.proven_up_to());
        Ok(())
    }
}
