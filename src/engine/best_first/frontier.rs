//! The cheapest-first loop under every engine that stores states by cost.

use std::hash::Hash;

use crate::engine::batch::{BATCH, Candidate, is_legal};
use crate::engine::front::{Direction, Dropped, Front};
use crate::engine::limits::{Control, Usage};
use crate::model::cost::{Cost, greater, is_tie, lesser};
use crate::model::error::{Fault, Result, SearchError};
use crate::model::problem::SearchProblem;
use crate::store::memory::Table;
use crate::store::queue::LATER;
use crate::store::tree::{Keep, Tree};
use crate::store::{Id, IdTable, Lookup};

/// What to do with a state that has left the queue.
pub(crate) enum Verdict {
    Expand,
    Skip,
    Stop,
}

/// What makes one cheapest-first engine differ from another.
pub(crate) trait Visitor<P: SearchProblem> {
    type Direction: Direction<P>;

    /// Whether [`estimate`](Self::estimate) says anything, so that states may be reopened.
    const INFORMED: bool = false;

    /// Whether the engine reads the states after it has expanded them.
    const KEEPS_STATES: bool = false;

    /// Whether [`tie`](Self::tie) is to be called.
    const KEEPS_TIES: bool = false;

    #[inline]
    fn estimate(&self, _problem: &P, _state: &P::State) -> P::Cost {
        P::Cost::ZERO
    }

    /// `state` is the cheapest open state.
    fn settle(&mut self, problem: &P, id: Id, state: &P::State, cost: P::Cost) -> Result<Verdict>;

    /// The state `id` is being reached for the first time, or more cheaply than before.
    #[inline]
    fn reach(&mut self, _id: Id, _candidate: &Candidate<P::State, P::Cost>) {}

    /// The state `id` has been reached once more at its best cost so far.
    #[inline]
    fn tie(&mut self, _id: Id, _parent: Id, _cost: P::Cost) -> Result<()> {
        Ok(())
    }

    /// What the engine holds outside the front.
    fn usage(&self) -> Usage {
        Usage::default()
    }
}

/// How far a cheapest-first search has come.
pub(crate) struct BestFirst<C> {
    /// No open state has a lower priority, unless the estimate is inconsistent.
    pub(crate) level: C,
    batch_size: usize,
}

impl<C: Cost> BestFirst<C> {
    /// Queues the roots.
    pub(crate) fn begin<P, T, V>(
        front: &mut Front<P::State, C, T>,
        problem: &P,
        visitor: &mut V,
        control: &Control<C>,
    ) -> Result<Self>
    where
        P: SearchProblem<Cost = C>,
        T: Lookup<P>,
        V: Visitor<P>,
    {
        let keep = Keep { costs: true, closed_states: V::KEEPS_STATES || V::INFORMED };
        let elsewhere = visitor.usage().stored;
        front.begin::<P, V::Direction>(problem, keep, control, elsewhere, |front| {
            // Under a negative `max_cost` even a root costs too much.
            if let Err(floor) = front.ceiling.add(C::ZERO, C::ZERO) {
                for Candidate { state, key, cost, .. } in front.batch.drain() {
                    front.dropped.try_push(Dropped { state, key, cost, floor })?;
                }
            }
            relax_batch(front, problem, visitor, C::ZERO).map(|()| None)
        })?;
        Ok(Self { level: C::ZERO, batch_size: if V::INFORMED { 1 } else { BATCH } })
    }

    /// Searches until the visitor stops or no state is open, and says whether every state that a
    /// dropped path led to was reached some other way.
    pub(crate) fn run<P, T, V>(
        front: &mut Front<P::State, C, T>,
        problem: &P,
        visitor: &mut V,
        control: &mut Control<C>,
    ) -> Result<bool>
    where
        P: SearchProblem<Cost = C>,
        T: Lookup<P>,
        V: Visitor<P>,
    {
        let mut search = Self::begin(front, problem, visitor, control)?;
        while search.step(front, problem, visitor, control)? {}
        control.record(front.usage() + visitor.usage());
        front.review_dropped()
    }

    /// Expands one batch of states, and says whether the search goes on.
    #[inline]
    pub(crate) fn step<P, T, V>(
        &mut self,
        front: &mut Front<P::State, C, T>,
        problem: &P,
        visitor: &mut V,
        control: &mut Control<C>,
    ) -> Result<bool>
    where
        P: SearchProblem<Cost = C>,
        T: Lookup<P>,
        V: Visitor<P>,
    {
        front.tree.share_limit(visitor.usage().stored);
        // A state may join the batch while no successor that waits there could come before it.
        let mut horizon = C::MAX;
        while let Some((priority, parent)) = front.queue.pop_up_to(V::INFORMED, horizon) {
            if !front.tree.close(parent) {
                continue;
            }
            if V::INFORMED && priority > self.level {
                // Batches blunt A*'s dive along its last level, so they grow with the work done
                // on the levels before it.
                self.batch_size = (front.tree.len() / 256).clamp(1, BATCH);
            }
            self.level = greater(self.level, priority);
            let so_far = if V::INFORMED { front.tree.cost(parent) } else { priority };
            match visitor.settle(problem, parent, front.tree.state(parent), so_far)? {
                Verdict::Expand => {}
                Verdict::Skip => continue,
                Verdict::Stop => return Ok(false),
            }
            control.expand(1, || front.usage() + visitor.usage())?;

            let Front { tree, batch, ceiling, dropped, .. } = front;
            let (previous, mut generated) = (tree.previous(parent), 0);
            V::Direction::neighbours(
                problem,
                tree.state(parent),
                #[inline(always)]
                |state, step| {
                    generated += 1;
                    if !is_legal(step, &mut batch.fault) {
                        return;
                    }
                    let key = T::key(problem, &state);
                    match ceiling.add(so_far, step) {
                        Ok(cost) => {
                            horizon = lesser(horizon, cost);
                            let wanted = T::EXACT_KEYS || V::KEEPS_TIES || state != *previous;
                            batch.push_if(wanted, Candidate { state, key, parent, cost });
                        }
                        Err(floor)
                            if ceiling.is_dead_end(floor, visitor.estimate(problem, &state)) => {}
                        Err(floor) => {
                            drop_state(tree, dropped, key, state, floor, &mut batch.fault)
                        }
                    }
                },
            );
            control.statistics.generated += generated;
            batch.fault.check()?;
            if batch.len() >= self.batch_size {
                break;
            }
            horizon = if batch.len() == 0 { C::MAX } else { greater(horizon, priority) };
        }
        let goes_on = front.batch.len() > 0;
        relax_batch(front, problem, visitor, self.level)?;
        Ok(goes_on)
    }
}

/// Stores and queues each candidate that is new or cheaper than before.
#[inline]
fn relax_batch<P: SearchProblem, T: Lookup<P>, V: Visitor<P>>(
    front: &mut Front<P::State, P::Cost, T>,
    problem: &P,
    visitor: &mut V,
    level: P::Cost,
) -> Result<()> {
    let Front { tree, batch, queue, ceiling, dropped } = front;
    let is_beaten = |costs: &[P::Cost], id: usize, cost| {
        if V::KEEPS_TIES { costs[id] < cost } else { costs[id] <= cost }
    };
    batch.sift::<T, ()>(
        tree,
        is_beaten,
        #[inline(always)]
        |tree, candidate| {
            let Candidate { key, parent, cost, .. } = candidate;
            let entry = tree.entry(key, &candidate.state);
            if let Ok(id) = entry
                && tree.cost(id) <= cost
            {
                if V::KEEPS_TIES && tree.cost(id) == cost {
                    visitor.tie(id, parent, cost)?;
                }
                return Ok(None);
            }
            let (mut priority, mut is_far) = (cost, false);
            if V::INFORMED {
                if entry
                    .as_ref()
                    .is_ok_and(|&id| tree.is_closed(id) && tree.cost(id).is_within(cost))
                {
                    return Ok(None);
                }
                let estimate = visitor.estimate(problem, &candidate.state);
                if !estimate.is_valid() {
                    return Err(SearchError::invalid_estimate(estimate));
                }
                if ceiling.is_dead_end(cost, estimate) {
                    return Ok(None);
                }
                // Among equal priorities, states in the last third of their path go first, which
                // finds the goal early in the last and largest level.
                is_far = estimate.try_add(estimate).is_ok_and(|twice| twice > cost);
                match ceiling.add(cost, estimate) {
                    Ok(sum) if is_tie(sum, level) => priority = level,
                    Ok(sum) => priority = sum,
                    Err(floor) => {
                        dropped.try_push(Dropped { state: candidate.state, key, cost, floor })?;
                        return Ok(None);
                    }
                }
            }
            let id = match entry {
                Ok(id) => {
                    visitor.reach(id, &candidate);
                    tree.improve(id, parent, cost);
                    id
                }
                Err(vacancy) => {
                    visitor.reach(tree.len() as Id, &candidate);
                    tree.insert(vacancy, key, candidate.state, parent, Some(cost))?
                }
            };
            queue.push(V::INFORMED, priority, id | (LATER * Id::from(is_far)))?;
            Ok(None)
        },
    )?;
    Ok(())
}

/// Notes a path to `state` that costs more than `floor` and cannot be kept.
#[cold]
#[inline(never)]
fn drop_state<S: Eq + Hash, C: Cost, T: IdTable>(
    tree: &Tree<S, C, T>,
    dropped: &mut Vec<Dropped<S, C>>,
    key: u64,
    state: S,
    floor: C,
    fault: &mut Fault,
) {
    if tree.find(key, &state).is_none_or(|id| tree.cost(id) > floor) {
        fault.note(dropped.try_push(Dropped { state, key, cost: floor, floor }));
    }
}
