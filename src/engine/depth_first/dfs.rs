//! Depth-first search: expand the state that was reached last.

use crate::engine::bound::CostBound;
use crate::engine::expand::{ArrivalOf, TreeOf, Visitor, expand, flush, seed};
use crate::engine::labels::Labels;
use crate::engine::orientation::Forward;
use crate::engine::pruned::PrunedStates;
use crate::engine::replay::{certified, replay_to, stored_path};
use crate::model::cost::Cost;
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::model::solution::SolutionOf;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::tree::Keep;
use crate::store::{Found, Lookup};

pub(crate) fn search<P: SearchProblem, T: Lookup<P>>(
    problem: &P,
    max_cost: Option<P::Cost>,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) -> Result<Option<SolutionOf<P>>> {
    let (bound, mut labels) = (CostBound::new(max_cost), Labels::new());
    let mut descent = Descent {
        problem,
        stack: Vec::new(),
        so_far: P::Cost::ZERO,
        bound,
        pruned: PrunedStates::new(),
    };
    tree.begin(problem, Keep::AllStates, meter)?;
    seed(problem, &mut descent, tree, meter)?;
    descent.stack.reverse();

    while let Some(id) = descent.stack.pop() {
        if !tree.close(id) {
            meter.tick()?;
        } else if problem.is_goal(tree.state(id)) {
            bound.certify(tree.cost(id))?;
            return match stored_path(tree, id, &mut labels, meter, |_| Ok(tree.cost(id)))? {
                None => certified(problem, replay_to(problem, tree, id, &bound, meter)?, &bound)
                    .map(Some),
                stored => Ok(stored),
            };
        } else if meter.may_expand(tree.len())? {
            let first = descent.stack.len();
            descent.so_far = tree.cost(id);
            expand(problem, id, &mut descent, tree, &mut labels, meter);
            if tree.is_batching() {
                flush(problem, &mut descent, tree, meter);
            }
            meter.check_fault()?;
            // The first move that was emitted is tried first.
            descent.stack[first..].reverse();
            if descent.stack.len() > 2 * tree.len() {
                purge::<P, T>(&mut descent.stack, tree);
            }
        }
    }
    descent.pruned.review(problem, tree, &mut descent.bound, meter)?;
    descent.bound.certify_no_goal().map(|()| None)
}

/// Leaves each open state on the stack once, at its highest place.
#[cold]
fn purge<P: SearchProblem, T: Lookup<P>>(stack: &mut Vec<Id>, tree: &mut TreeOf<P, T>) {
    stack.reverse();
    stack.retain(|&id| tree.close(id));
    stack.iter().for_each(|&id| tree.reopen(id));
    stack.reverse();
}

/// Puts each successor that is not closed on top of the stack.
struct Descent<'a, P: SearchProblem> {
    problem: &'a P,
    stack: Vec<Id>,
    so_far: P::Cost,
    bound: CostBound<P::Cost>,
    pruned: PrunedStates<P::State, P::Cost>,
}

impl<P: SearchProblem, T: Lookup<P>> Visitor<P, T> for Descent<'_, P> {
    type Orientation = Forward;

    #[inline(always)]
    fn extend(
        &mut self,
        step: P::Cost,
        next: &P::State,
        tree: &mut TreeOf<P, T>,
        meter: &mut Meter,
    ) -> Option<P::Cost> {
        let sum = self.bound.add(self.so_far, step);
        if let Err(pruned) = sum {
            // Any other way to the state will do, whatever it costs.
            self.pruned.add(
                self.problem,
                (next.clone(), P::Cost::MAX, pruned),
                tree,
                &mut self.bound,
                meter,
            );
        }
        sum.ok()
    }

    #[inline(always)]
    fn is_duplicate(&self, _: P::Cost, _: P::Cost) -> bool {
        false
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
        let id = match found {
            Err(vacancy) => tree.insert_with_cost(vacancy, key, arrival, meter)?,
            Ok(id) if tree.link(id).is_closed() => return None,
            Ok(id) => {
                let is_parallel = tree.link(id).parent() == arrival.parent;
                if !is_parallel || arrival.cost < tree.cost(id) {
                    tree.reroute(id, arrival);
                }
                (!is_parallel).then_some(id)?
            }
        };
        meter.push_or_fault(&mut self.stack, id).then_some(id)
    }
}
