//! The states that a path reached only by overflowing or by passing `max_cost`.
//!
//! Such a path spoils the answer only if its state is never reached more cheaply. That is known at
//! the end, so the state is remembered until then.

use std::hash::Hash;

use crate::engine::bound::{CostBound, Pruned};
use crate::model::cost::{Cost, keep_least};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::store::memory::bytes_of;
use crate::store::meter::Meter;
use crate::store::set::StateSet;
use crate::store::tree::TreeFor;

pub(crate) struct PrunedStates<S, C> {
    states: StateSet<S>,
    /// For each state: a cost at which a stored path would beat its cheapest pruned one, and that path.
    paths: Vec<(C, Pruned<C>)>,
    least_floor: Option<C>,
}

impl<S, C> PrunedStates<S, C> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { states: StateSet::new(), paths: Vec::new(), least_floor: None }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.states.clear();
        self.paths.clear();
        self.least_floor = None;
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.paths.len()
    }

    #[inline]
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
    pub(crate) fn add<P: SearchProblem<State = S, Cost = C>, T: TreeFor<P>>(
        &mut self,
        problem: &P,
        path: (S, C, Pruned<C>),
        tree: &mut T,
        bound: &mut CostBound<C>,
        meter: &mut Meter,
    ) {
        meter.attempt(|meter| self.try_add(problem, path, tree, bound, meter));
    }

    fn try_add<P: SearchProblem<State = S, Cost = C>, T: TreeFor<P>>(
        &mut self,
        problem: &P,
        (state, cost, pruned): (S, C, Pruned<C>),
        tree: &mut T,
        bound: &mut CostBound<C>,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.tick()?;
        let key = T::key(problem, &state);
        tree.check_key(key)?;
        if tree.find(key, &state).is_ok_and(|id| tree.cost(id) <= cost) {
            return Ok(());
        }
        keep_least(&mut self.least_floor, pruned.floor);
        match self.states.id_of(&state) {
            Some(id) if cost < self.paths[id.index()].0 => self.paths[id.index()] = (cost, pruned),
            Some(_) => {}
            None if self.len() >= meter.max_stored() => bound.lose_state(pruned),
            None => {
                meter.make_room(&mut self.paths)?;
                self.states.insert(state, meter)?;
                self.paths.push((cost, pruned));
            }
        }
        Ok(())
    }

    /// Tells `bound` of each pruned path that no stored one has beaten.
    #[inline]
    pub(crate) fn review<P: SearchProblem<State = S, Cost = C>, T: TreeFor<P>>(
        &mut self,
        problem: &P,
        tree: &T,
        bound: &mut CostBound<C>,
        meter: &mut Meter,
    ) -> Result<()> {
        meter.check_fault()?;
        for (state, &(cost, pruned)) in self.states.as_slice().iter().zip(&self.paths) {
            meter.tick()?;
            match tree.id_of(problem, state) {
                Some(id) if tree.cost(id) <= cost => {}
                Some(_) => bound.lose_path(pruned),
                None => bound.lose_state(pruned),
            }
        }
        self.least_floor = self.least_floor.map(|_| bound.proven_up_to());
        Ok(())
    }
}
