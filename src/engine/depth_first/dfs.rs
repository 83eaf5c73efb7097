//! Depth-first search: expand the state that was reached last.

use crate::engine::bound::CostBound;
use crate::engine::expand::{Visitor, expand_at_once, seed};
use crate::engine::labels::Labels;
use crate::engine::orientation::Forward;
use crate::engine::pruned::PrunedStates;
use crate::engine::replay::solution_at;
use crate::model::cost::Cost;
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::model::solution::SolutionOf;
use crate::store::Found;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::tree::{ArrivalAt, Tree, TreeFor};

pub(crate) fn search<P: SearchProblem, T: TreeFor<P, Handle = Id>>(
    problem: &P,
    max_cost: Option<P::Cost>,
    tree: &mut T,
    meter: &mut Meter,
) -> Result<Option<SolutionOf<P>>> {
    let (bound, mut labels) = (CostBound::new(max_cost), Labels::new());
    let mut descent = Descent { stack: Vec::new(), bound, pruned: PrunedStates::new() };
    tree.begin(problem, meter)?;
    seed(Stacking { problem, so_far: P::Cost::ZERO }, &mut descent, tree, meter)?;
    descent.stack.reverse();

    while let Some(id) = descent.stack.pop() {
        if !tree.close(id) {
            meter.tick()?;
        } else if problem.is_goal(tree.state(&id)) {
            let cost_of = Some(|_| Ok(tree.cost(id)));
            return solution_at(problem, tree, id, cost_of, &bound, &mut labels, meter).map(Some);
        } else if meter.may_expand(tree.len())? {
            let first = descent.stack.len();
            let stacking = Stacking { problem, so_far: tree.cost(id) };
            expand_at_once(id, stacking, &mut descent, tree, &mut labels, meter);
            meter.check_fault()?;
            // The first move that was emitted is tried first.
            descent.stack[first..].reverse();
            if descent.stack.len() > 2 * tree.len() {
                purge(&mut descent.stack, tree);
            }
        }
    }
    descent.pruned.review(problem, tree, &mut descent.bound, meter)?;
    descent.bound.certify_no_goal().map(|()| None)
}

/// Leaves each open state on the stack once, at its highest place.
#[cold]
fn purge(stack: &mut Vec<Id>, tree: &mut impl Tree) {
    stack.reverse();
    stack.retain(|&id| tree.close(id));
    stack.iter().for_each(|&id| tree.reopen(id));
    stack.reverse();
}

struct Descent<P: SearchProblem> {
    stack: Vec<Id>,
    bound: CostBound<P::Cost>,
    pruned: PrunedStates<P::State, P::Cost>,
}

/// Puts each successor that is not closed on top of the stack.
struct Stacking<'a, P: SearchProblem> {
    problem: &'a P,
    so_far: P::Cost,
}

impl<P: SearchProblem> Copy for Stacking<'_, P> {}

impl<P: SearchProblem> Clone for Stacking<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: SearchProblem, T: TreeFor<P, Handle = Id>> Visitor<P, T> for Stacking<'_, P> {
    type Orientation = Forward;
    type Frontier = Descent<P>;

    #[inline(always)]
    fn problem(&self) -> &P {
        self.problem
    }

    #[inline(always)]
    fn extend(
        self,
        step: P::Cost,
        next: &P::State,
        descent: &mut Self::Frontier,
        tree: &mut T,
        meter: &mut Meter,
    ) -> Option<P::Cost> {
        let sum = descent.bound.add(self.so_far, step);
        if let Err(pruned) = sum {
            // Any other way to the state will do, whatever it costs.
            descent.pruned.add(
                self.problem,
                (next.clone(), P::Cost::MAX, pruned),
                tree,
                &mut descent.bound,
                meter,
            );
        }
        sum.ok()
    }

    #[inline(always)]
    fn is_duplicate(_: P::Cost, _: P::Cost) -> bool {
        false
    }

    #[inline(always)]
    fn visit(
        self,
        found: Found,
        key: u64,
        arrival: ArrivalAt<T>,
        descent: &mut Self::Frontier,
        tree: &mut T,
        meter: &mut Meter,
    ) {
        let id = match found {
            Err(vacancy) => tree.insert(vacancy, key, arrival, meter),
            Ok(id) if tree.link(id).is_closed() => None,
            Ok(id) => {
                let is_parallel = tree.link(id).parent() == arrival.parent;
                if !is_parallel || arrival.cost < tree.cost(id) {
                    tree.reroute(id, arrival);
                }
                (!is_parallel).then_some(id)
            }
        };
        if let Some(id) = id {
            meter.push_or_fault(&mut descent.stack, id);
        }
    }
}
