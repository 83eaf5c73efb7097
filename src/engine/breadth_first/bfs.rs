//! Breadth-first search. Ids are given out in the order of discovery, so the tree is its own queue.

use std::ops::Range;

use crate::engine::batch::{BATCH, Candidate, is_legal};
use crate::engine::bound::Ceiling;
use crate::engine::front::{Direction, Forward, Front};
use crate::engine::limits::{Control, Usage};
use crate::model::cost::{Cost, lesser};
use crate::model::error::{Result, SearchError};
use crate::model::problem::SearchProblem;
use crate::model::solution::SolutionOf;
use crate::store::tree::Keep;
use crate::store::{Id, Lookup};

pub(crate) fn bfs<P: SearchProblem, T: Lookup<P>>(
    front: &mut Front<P::State, P::Cost, T>,
    problem: &P,
    control: &mut Control<P::Cost>,
) -> Result<Option<SolutionOf<P>>> {
    let is_goal = |_: u64, state: &P::State| problem.is_goal(state);
    let mut layers = Layers::new();
    let mut goal = begin::<P, Forward, T>(front, problem, control, 0, is_goal)?;
    while goal.is_none() && layers.width(front.tree.len()) > 0 {
        layers.check_cost(&Layers::new(), control)?;
        goal =
            layers.advance::<P, Forward, T>(front, problem, control, Usage::default(), is_goal)?;
    }
    goal.map(|goal| front.solution(problem, goal)).transpose()
}

/// Stores the roots, up to the first that `is_target` accepts.
pub(crate) fn begin<P: SearchProblem, D: Direction<P>, T: Lookup<P>>(
    front: &mut Front<P::State, P::Cost, T>,
    problem: &P,
    control: &Control<P::Cost>,
    elsewhere: usize,
    mut is_target: impl FnMut(u64, &P::State) -> bool,
) -> Result<Option<Id>> {
    let store = |front: &mut Front<_, _, T>| store_batch::<P, T>(front, &mut is_target);
    front.begin::<P, D>(problem, Keep::default(), control, elsewhere, store)
}

/// How far a breadth-first search has come.
pub(crate) struct Layers<C> {
    /// The ids below this have been expanded; the rest are the newest layer.
    expanded: usize,
    /// The sum of each layer's cheapest move: no path out of those layers costs less.
    least_cost: std::result::Result<C, C>,
}

impl<C: Cost> Layers<C> {
    pub(crate) fn new() -> Self {
        Self { expanded: 0, least_cost: Ok(C::ZERO) }
    }

    /// The size of the newest layer of a tree of `stored` states.
    pub(crate) fn width(&self, stored: usize) -> usize {
        stored - self.expanded
    }

    /// Gives up once every path that is still possible costs more than `max_cost`.
    pub(crate) fn check_cost(&self, opposite: &Self, control: &Control<C>) -> Result<()> {
        let ceiling = Ceiling::new(control.max_cost);
        let Some(limit) = ceiling.max_cost() else { return Ok(()) };
        let (Ok(more) | Err(more)) = opposite.least_cost;
        match self.least_cost.and_then(|least| ceiling.add(least, more)) {
            Ok(_) => Ok(()),
            Err(floor) if floor < limit => Ok(()),
            Err(_) => Err(SearchError::cost_limit(limit)),
        }
    }

    /// Expands the newest layer, and stops early at the first new state that `is_target` accepts.
    ///
    /// `elsewhere` is what the search holds outside this front.
    pub(crate) fn advance<P, D, T>(
        &mut self,
        front: &mut Front<P::State, C, T>,
        problem: &P,
        control: &mut Control<C>,
        elsewhere: Usage,
        mut is_target: impl FnMut(u64, &P::State) -> bool,
    ) -> Result<Option<Id>>
    where
        P: SearchProblem<Cost = C>,
        D: Direction<P>,
        T: Lookup<P>,
    {
        let mut layer: Range<Id> = self.expanded as Id..front.tree.len() as Id;
        self.expanded = front.tree.len();
        front.tree.share_limit(elsewhere.stored);
        let mut cheapest = C::MAX;
        while !layer.is_empty() {
            for parent in layer.by_ref() {
                control.expand(1, || front.usage() + elsewhere)?;
                front.tree.close(parent);
                let Front { tree, batch, .. } = front;
                let (previous, mut generated) = (tree.previous(parent), 0);
                D::neighbours(
                    problem,
                    tree.state(parent),
                    #[inline(always)]
                    |state, cost| {
                        generated += 1;
                        if is_legal(cost, &mut batch.fault) {
                            cheapest = lesser(cheapest, cost);
                            let (wanted, key) =
                                (T::EXACT_KEYS || state != *previous, T::key(problem, &state));
                            batch.push_if(wanted, Candidate { state, key, parent, cost });
                        }
                    },
                );
                control.statistics.generated += generated;
                batch.fault.check()?;
                if batch.len() >= BATCH {
                    break;
                }
            }
            if let Some(target) = store_batch::<P, T>(front, &mut is_target)? {
                return Ok(Some(target));
            }
        }
        let (Ok(least) | Err(least)) = self.least_cost;
        self.least_cost = least.try_add(cheapest);
        Ok(None)
    }
}

/// Stores the new states of the batch, up to the first that `is_target` accepts.
#[inline]
fn store_batch<P: SearchProblem, T: Lookup<P>>(
    front: &mut Front<P::State, P::Cost, T>,
    mut is_target: impl FnMut(u64, &P::State) -> bool,
) -> Result<Option<Id>> {
    let Front { tree, batch, .. } = front;
    batch.sift(
        tree,
        |_, _, _| true,
        #[inline(always)]
        |tree, Candidate { state, key, parent, .. }| {
            let Err(vacancy) = tree.entry(key, &state) else { return Ok(None) };
            let found = is_target(key, &state);
            let id = tree.insert(vacancy, key, state, parent, None)?;
            Ok(found.then_some(id))
        },
    )
}
