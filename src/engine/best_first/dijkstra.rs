//! Dijkstra's algorithm: expand the cheapest open state, until that is a goal.

use std::task::Poll;

use super::frontier::{Frontier, FrontierOf, Order, Place, TablesOf};
use super::open::BestFirst;
use crate::engine::labels::Labels;
use crate::engine::replay::solution_at;
use crate::engine::tables::Tables;
use crate::model::cost::Cost;
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::model::solution::SolutionOf;
use crate::store::meter::Meter;
use crate::store::tree::{Handle, TreeFor};

/// Searches until a goal leaves the queue or no state is open. It pauses when the meter says so, or
/// when `is_full` does. Under another [`Order`] than [`ByCost`], this is A*.
#[inline(never)]
pub(crate) fn search<P: SearchProblem, T: TreeFor<P>, O: Order<P>>(
    problem: &P,
    Tables { frontier, tree }: &mut TablesOf<T>,
    labels: &mut Labels<P::Move>,
    meter: &mut Meter,
    is_full: impl Fn(&BestFirst<'_, P, T, O>) -> bool,
) -> Result<Poll<()>> {
    let mut open = BestFirst::new(problem, frontier, tree, meter);
    let mut paused = open.frontier.paused.take();
    loop {
        let next = match paused.take() {
            Some(next) => next,
            None => match open.pop()? {
                Some(next) if !open.is_goal(&next) => next,
                goal => return open.finish(goal.map(|goal| goal.id())).map(Poll::Ready),
            },
        };
        if is_full(&open) || !open.may_expand()? {
            open.frontier.paused = Some(next);
            return Ok(Poll::Pending);
        }
        open.expand(next, labels);
    }
}

/// States wait in order of their cost so far.
pub(crate) struct ByCost;

impl<P: SearchProblem> Order<P> for ByCost {
    const IS_INFORMED: bool = false;

    #[inline(always)]
    fn place(
        _: &P,
        _: &P::State,
        cost: P::Cost,
        frontier: &Frontier<P::State, P::Cost, impl Handle>,
        _: &mut Meter,
    ) -> Place<P::Cost> {
        match frontier.bound.admit(cost) {
            Ok(priority) => Place::Queue { priority, estimate: P::Cost::ZERO, tie: None },
            Err(pruned) => Place::Pruned(pruned),
        }
    }
}

/// The path to the goal, if one was found.
#[inline]
pub(crate) fn solution<P: SearchProblem, T: TreeFor<P>>(
    problem: &P,
    frontier: &FrontierOf<T>,
    tree: &T,
    labels: &mut Labels<P::Move>,
    meter: &mut Meter,
) -> Result<Option<SolutionOf<P>>> {
    let Frontier { goal: Some(goal), ref bound, .. } = *frontier else { return Ok(None) };
    // The children of a reopened state may follow from its mirror image, and at another cost.
    let cost_of = (!frontier.has_reopened).then_some(|_| Ok(tree.cost(goal)));
    solution_at(problem, tree, goal, cost_of, bound, labels, meter).map(Some)
}
