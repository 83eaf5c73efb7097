//! Breadth-first search. Ids are given out in the order of discovery, so the tree is its own queue.

use std::marker::PhantomData;
use std::task::Poll;

use crate::engine::bound::{CostBound, Sum};
use crate::engine::expand::{ArrivalOf, FULL_BATCH, TreeOf, Visitor, expand, flush, seed};
use crate::engine::labels::Labels;
use crate::engine::orientation::{Forward, Orientation};
use crate::engine::replay::{certified, replay_to, stored_path};
use crate::model::cost::{Cost, greater, lesser};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::model::solution::SolutionOf;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::tree::Keep;
use crate::store::{Found, Lookup};

/// Expands layer after layer, until a goal is found or a layer is empty.
#[inline(never)]
pub(crate) fn search<P: SearchProblem, T: Lookup<P>>(
    problem: &P,
    layers: &mut Layers<P::Cost>,
    tree: &mut TreeOf<P, T>,
    labels: &mut Labels<P::Move>,
    meter: &mut Meter,
) -> Result<Poll<()>> {
    let is_goal = |_: u64, state: &P::State| problem.is_goal(state);
    while layers.target.is_none() && layers.width() > 0 {
        layers.bound.check_least(layers.least_cost, Ok(P::Cost::ZERO))?;
        if layers.expand::<P, T, Forward>(problem, is_goal, tree, labels, meter)?.is_pending() {
            return Ok(Poll::Pending);
        }
    }
    Ok(Poll::Ready(()))
}

/// The path to the goal, if one was found.
#[inline]
pub(crate) fn solution<P: SearchProblem, T: Lookup<P>>(
    problem: &P,
    layers: &Layers<P::Cost>,
    tree: &TreeOf<P, T>,
    labels: &mut Labels<P::Move>,
    meter: &mut Meter,
) -> Result<Option<SolutionOf<P>>> {
    let Layers { target: Some(goal), bound, moves, .. } = *layers else { return Ok(None) };
    // No costs are stored, so only a path whose moves all cost the same can do without a replay.
    if lesser(layers.cheapest_before, moves.cheapest) >= moves.dearest {
        let cost_of = |len| {
            let sum = (0..len).try_fold(P::Cost::ZERO, |sum, _| bound.add(sum, moves.dearest));
            let cost = sum.map_err(|pruned| bound.refusal(pruned))?;
            bound.certify(cost).map(|()| cost)
        };
        if let Some(solution) = stored_path(tree, goal, labels, meter, cost_of)? {
            return Ok(Some(solution));
        }
    }
    certified(problem, replay_to(problem, tree, goal, &bound, meter)?, &bound).map(Some)
}

/// How far a breadth-first search has come.
pub(crate) struct Layers<C> {
    /// The ids of the current layer that are still to be expanded.
    next: usize,
    end: usize,
    /// The first stored state that the search was looking for.
    pub(crate) target: Option<Id>,
    pub(crate) bound: CostBound<C>,
    /// The sum of each finished layer's cheapest move: no path out of those layers costs less.
    pub(crate) least_cost: Sum<C>,
    moves: MoveCosts<C>,
    /// The cheapest move of the finished layers.
    cheapest_before: C,
}

#[derive(Clone, Copy)]
struct MoveCosts<C> {
    /// In the current layer.
    cheapest: C,
    /// In the whole search.
    dearest: C,
}

impl<C: Cost> Layers<C> {
    #[inline]
    pub(crate) fn new(max_cost: Option<C>) -> Self {
        Self {
            next: 0,
            end: 0,
            target: None,
            bound: CostBound::new(max_cost),
            least_cost: Ok(C::ZERO),
            moves: MoveCosts { cheapest: C::MAX, dearest: C::ZERO },
            cheapest_before: C::MAX,
        }
    }

    pub(crate) fn lower_bound(&self) -> C {
        let (Ok(least) | Err(least)) = self.least_cost;
        least
    }

    /// How many states of the current layer are left.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.end - self.next
    }

    /// Makes the roots the first layer, up to the first that `is_target` accepts. `elsewhere` counts
    /// the states of another tree in the same search.
    #[inline]
    pub(crate) fn begin<P: SearchProblem<Cost = C>, T: Lookup<P>, O: Orientation<P>>(
        &mut self,
        problem: &P,
        is_target: impl FnMut(u64, &P::State) -> bool,
        tree: &mut TreeOf<P, T>,
        elsewhere: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        tree.begin(problem, Keep::Parents, meter)?;
        tree.share_limit(elsewhere);
        seed(problem, &mut Discovery::<_, _, O>::new(is_target, self), tree, meter)?;
        self.end = tree.len();
        meter.end_halt();
        Ok(())
    }

    /// Expands the rest of the current layer, or up to the first new state that `is_target` accepts.
    #[inline(always)]
    pub(crate) fn expand<P: SearchProblem<Cost = C>, T: Lookup<P>, O: Orientation<P>>(
        &mut self,
        problem: &P,
        is_target: impl FnMut(u64, &P::State) -> bool,
        tree: &mut TreeOf<P, T>,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        let (mut next, end) = (self.next, self.end);
        tree.closed_before = next;
        let mut discovery = Discovery::<_, _, O>::new(is_target, self);
        while next < end && meter.may_expand(tree.stored())? {
            expand(problem, Id::new(next), &mut discovery, tree, labels, meter);
            next += 1;
            if tree.is_batching()
                && (tree.batch.len() >= FULL_BATCH || next == end || !tree.is_large())
            {
                flush(problem, &mut discovery, tree, meter);
            }
        }
        self.next = next;
        meter.check_fault()?;
        if self.target.is_some() {
            meter.end_halt();
            return Ok(Poll::Ready(()));
        }
        if next < end {
            return Ok(Poll::Pending);
        }
        self.end = tree.len();
        let MoveCosts { cheapest, dearest } = self.moves;
        if self.width() > 0 {
            self.least_cost = self.lower_bound().try_add(cheapest);
        }
        self.cheapest_before = lesser(self.cheapest_before, cheapest);
        self.moves = MoveCosts { cheapest: C::MAX, dearest };
        Ok(Poll::Ready(()))
    }
}

/// Stores each state the first time that it is met, and halts the search at a target.
struct Discovery<'a, F, C, O> {
    is_target: F,
    layers: &'a mut Layers<C>,
    orientation: PhantomData<O>,
}

impl<'a, F, C, O> Discovery<'a, F, C, O> {
    #[inline(always)]
    fn new(is_target: F, layers: &'a mut Layers<C>) -> Self {
        Self { is_target, layers, orientation: PhantomData }
    }
}

#[cold]
#[inline(never)]
fn halt_at(id: Id, target: &mut Option<Id>, meter: &mut Meter) {
    if !meter.has_fault() {
        target.get_or_insert(id);
        meter.halt();
    }
}

#[cold]
#[inline(never)]
fn widen<C: Cost>(moves: &mut MoveCosts<C>, cost: C) {
    *moves =
        MoveCosts { cheapest: lesser(moves.cheapest, cost), dearest: greater(moves.dearest, cost) };
}

impl<P, T, F, O> Visitor<P, T> for Discovery<'_, F, P::Cost, O>
where
    P: SearchProblem,
    T: Lookup<P>,
    F: FnMut(u64, &P::State) -> bool,
    O: Orientation<P>,
{
    type Orientation = O;

    #[inline(always)]
    fn extend(
        &mut self,
        step: P::Cost,
        _: &P::State,
        _: &mut TreeOf<P, T>,
        _: &mut Meter,
    ) -> Option<P::Cost> {
        let moves = &mut self.layers.moves;
        if step < moves.cheapest || step > moves.dearest {
            widen(moves, step);
        }
        Some(step)
    }

    #[inline(always)]
    fn is_duplicate(&self, _: P::Cost, _: P::Cost) -> bool {
        true
    }

    #[inline(always)]
    fn visit(
        &mut self,
        found: Found,
        key: u64,
        arrival: ArrivalOf<P>,
        tree: &mut TreeOf<P, T>,
        meter: &mut Meter,
    ) -> Option<Id> {
        let vacancy = found.err()?;
        let is_target = (self.is_target)(key, &arrival.state);
        let id = tree.insert(vacancy, key, arrival, meter)?;
        if is_target {
            halt_at(id, &mut self.layers.target, meter);
        }
        Some(id)
    }
}
