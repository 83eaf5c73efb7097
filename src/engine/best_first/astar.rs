//! A*: [Dijkstra's algorithm](super::dijkstra), with states in order of cost plus estimate.

use super::frontier::{Frontier, FrontierOf, Order, Place};
use crate::engine::bound::{CostBound, is_estimate};
use crate::engine::replay::replay_to;
use crate::model::cost::{Cost, is_tie};
use crate::model::error::Result;
use crate::model::problem::{Heuristic, SearchProblem};
use crate::model::solution::SolutionOf;
use crate::store::meter::Meter;
use crate::store::queue::Tie;
use crate::store::tree::{Handle, TreeFor};

/// States wait in order of their total: the cost so far plus the estimate.
pub(crate) struct ByTotal;

impl<P: Heuristic> Order<P> for ByTotal {
    const IS_INFORMED: bool = true;

    #[inline(always)]
    fn place(
        problem: &P,
        state: &P::State,
        cost: P::Cost,
        frontier: &Frontier<P::State, P::Cost, impl Handle>,
        meter: &mut Meter,
    ) -> Place<P::Cost> {
        let estimate = problem.estimate(state);
        if !is_estimate(estimate, meter) || frontier.bound.is_dead_end(cost, estimate) {
            return Place::Nowhere;
        }
        let total = match frontier.bound.add(cost, estimate) {
            Ok(total) => total,
            Err(pruned) => return Place::Pruned(pruned),
        };
        // Rounding must not split the current level, or the search would go broad instead of deep.
        let priority = if is_tie(total, frontier.level) { frontier.level } else { total };
        // Among equal totals, states in the last third of their path go first. That finds the goal
        // early in the last and largest level.
        let is_late = estimate.try_add(estimate).is_ok_and(|twice| twice > cost);
        Place::Queue { priority, estimate, tie: Some(if is_late { Tie::Late } else { Tie::Early }) }
    }
}

/// The path to the state with the least estimate so far.
pub(crate) fn closest<P: SearchProblem, T: TreeFor<P>>(
    problem: &P,
    frontier: &FrontierOf<T>,
    tree: &T,
) -> Result<Option<SolutionOf<P>>> {
    let play =
        |id| replay_to(problem, tree, id, &CostBound::while_it_fits(), &mut Meter::default());
    frontier.goal.or(frontier.closest.map(|(_, id)| id)).map(play).transpose()
}
