//! Breadth-first search. The tree keeps its states in the order of discovery, and so is its own queue.

use std::marker::PhantomData;
use std::task::Poll;

use crate::engine::bound::{CostBound, Sum};
use crate::engine::expand::{FULL_BATCH, Visitor, expand_at_once, expand_into_batch, flush, seed};
use crate::engine::labels::Labels;
use crate::engine::orientation::{Forward, Orientation};
use crate::engine::replay::solution_at;
use crate::engine::tables::Tables;
use crate::model::cost::{Cost, greater, lesser};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::model::solution::SolutionOf;
use crate::store::Found;
use crate::store::Reusable;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::tree::{ArrivalAt, Fifo, TreeFor};

/// Expands layer after layer, until a goal is found or a layer is empty.
#[inline(never)]
pub(crate) fn search<P: SearchProblem, T: TreeFor<P> + Fifo>(
    problem: &P,
    Tables { frontier: layers, tree }: &mut Tables<Layers<P::Cost>, T>,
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
pub(crate) fn solution<P: SearchProblem, T: TreeFor<P> + Fifo>(
    problem: &P,
    layers: &Layers<P::Cost>,
    tree: &T,
    labels: &mut Labels<P::Move>,
    meter: &mut Meter,
) -> Result<Option<SolutionOf<P>>> {
    let Layers { target: Some(goal), bound, moves, .. } = *layers else { return Ok(None) };
    // No costs are stored, so only a path whose moves all cost the same can do without a replay.
    let is_uniform = lesser(layers.cheapest_before, moves.cheapest) >= moves.dearest;
    let cost_of = is_uniform.then_some(|len| {
        let sum = (0..len).try_fold(P::Cost::ZERO, |sum, _| bound.add(sum, moves.dearest));
        sum.map_err(|pruned| bound.refusal(pruned))
    });
    solution_at(problem, tree, goal, cost_of, &bound, labels, meter).map(Some)
}

/// How far a breadth-first search has come.
pub(crate) struct Layers<C> {
    /// The places in the tree of the current layer that are still to be expanded.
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

impl<C> Reusable for Layers<C> {}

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
    pub(crate) fn begin<P: SearchProblem<Cost = C>, T: TreeFor<P> + Fifo, O: Orientation<P>>(
        &mut self,
        problem: &P,
        is_target: impl Fn(u64, &P::State) -> bool + Copy,
        tree: &mut T,
        elsewhere: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        tree.begin(problem, meter)?;
        tree.quota_mut().share(elsewhere);
        seed(Discovery::<_, _, O>::new(problem, is_target), self, tree, meter)?;
        self.end = tree.len();
        meter.end_halt();
        Ok(())
    }

    /// Expands the rest of the current layer, or up to the first new state that `is_target` accepts.
    #[inline(always)]
    pub(crate) fn expand<P: SearchProblem<Cost = C>, T: TreeFor<P> + Fifo, O: Orientation<P>>(
        &mut self,
        problem: &P,
        is_target: impl Fn(u64, &P::State) -> bool + Copy,
        tree: &mut T,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        let (mut next, end) = (self.next, self.end);
        let discovery = Discovery::<_, _, O>::new(problem, is_target);
        while next < end && meter.may_expand(tree.stored())? {
            let open = tree.nth(next);
            next += 1;
            if !tree.is_batching() {
                expand_at_once(open, discovery, self, tree, labels, meter);
                continue;
            }
            expand_into_batch(open, discovery, self, tree, labels, meter);
            if tree.batch().len() >= FULL_BATCH || next == end {
                flush(discovery, self, tree, meter);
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
        tree.release(end);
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
struct Discovery<'a, P, F, O> {
    problem: &'a P,
    is_target: F,
    orientation: PhantomData<O>,
}

impl<P, F: Copy, O> Copy for Discovery<'_, P, F, O> {}

impl<P, F: Copy, O> Clone for Discovery<'_, P, F, O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, P, F, O> Discovery<'a, P, F, O> {
    #[inline(always)]
    fn new(problem: &'a P, is_target: F) -> Self {
        Self { problem, is_target, orientation: PhantomData }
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

impl<P, T, F, O> Visitor<P, T> for Discovery<'_, P, F, O>
where
    P: SearchProblem,
    T: TreeFor<P> + Fifo,
    F: Fn(u64, &P::State) -> bool + Copy,
    O: Orientation<P>,
{
    type Orientation = O;
    type Frontier = Layers<P::Cost>;

    #[inline(always)]
    fn problem(&self) -> &P {
        self.problem
    }

    #[inline(always)]
    fn extend(
        self,
        step: P::Cost,
        _: &P::State,
        layers: &mut Self::Frontier,
        _: &mut T,
        _: &mut Meter,
    ) -> Option<P::Cost> {
        let moves = &mut layers.moves;
        if step < moves.cheapest || step > moves.dearest {
            widen(moves, step);
        }
        Some(step)
    }

    #[inline(always)]
    fn is_duplicate(_: P::Cost, _: P::Cost) -> bool {
        true
    }

    #[inline(always)]
    fn visit(
        self,
        found: Found,
        key: u64,
        arrival: ArrivalAt<T>,
        layers: &mut Self::Frontier,
        tree: &mut T,
        meter: &mut Meter,
    ) {
        let Err(vacancy) = found else { return };
        let is_target = (self.is_target)(key, &arrival.state);
        let Some(id) = tree.append(vacancy, key, arrival, meter) else { return };
        if is_target {
            halt_at(id, &mut layers.target, meter);
        }
    }
}
