//! Depth-first search: expand the state that was reached last.

use std::hash::Hash;
use std::ops::ControlFlow;

use crate::engine::labels::Labels;
use crate::engine::pruned::PrunedStates;
use crate::engine::replay::solution_at;
use crate::limits::{CostBound, Meter};
use crate::model::{Cost, Result, Solution};
use crate::store::{Batch, Found, Id, Listed, Reusable, Screened, Tree, View};

pub(crate) fn search<S: Clone + Eq + Hash, C: Cost, V: View<S, C>>(
    view: V,
    tree: &mut Listed<S, C>,
    max_cost: Option<C>,
    meter: &mut Meter,
) -> Result<Option<Solution<S, V::Move, C>>> {
    let (mut bound, mut pruned) = (CostBound::new(max_cost), PrunedStates::new());
    let (mut stack, mut batch, mut labels) = (Vec::new(), Batch::default(), Labels::new());
    tree.begin(view, meter)?;
    let (mut roots, mut has_more) = (view.roots().into_iter(), true);
    while has_more {
        has_more = batch.gather_roots(view, &mut roots, Ok(C::ZERO), tree, meter)?;
        commit(view, &mut batch, tree, &mut stack, meter)?;
    }
    stack.reverse();

    while let Some(id) = stack.pop() {
        if !tree.set_closed(id, true) {
            meter.tick()?;
            continue;
        }
        let so_far = tree.cost(id);
        if view.is_goal(&tree[id]) {
            return solution_at(id, view, tree, Some(|_| Ok(so_far)), &bound, &mut labels, meter)
                .map(Some);
        }
        meter.may_expand(tree.len())?;
        let first = stack.len();
        let (moves, label) = batch.gather(
            view,
            (&tree[id], |_: &S, _| Screened::Passed(id)),
            |step| bound.add(so_far, step),
            meter,
        );
        meter.generated += moves;
        labels.save(label);
        commit(view, &mut batch, tree, &mut stack, meter)?;
        while let Some((state, floor)) = batch.pruned.pop() {
            // Any other way to the state will do, whatever it costs.
            pruned.add(view, (state, C::MAX, floor), tree, &mut bound, meter)?;
        }
        // The first move that was emitted is tried first.
        stack[first..].reverse();
        if stack.len() > 2 * tree.len() {
            purge(&mut stack, tree);
        }
    }
    pruned.review(view, tree, &mut bound, meter)?;
    bound.certify_no_goal().map(|()| None)
}

/// Puts each arrival that is not closed on top of the stack.
#[inline(always)]
fn commit<S: Clone + Eq + Hash, C: Cost>(
    view: impl View<S, C>,
    batch: &mut Batch<S, C>,
    tree: &mut Listed<S, C>,
    stack: &mut Vec<Id>,
    meter: &mut Meter,
) -> Result<()> {
    batch.commit(
        view,
        tree,
        meter,
        #[inline(always)]
        |tree, found, arrival, meter| {
            match found {
                Found::Known(id) if tree.link(id).is_closed() => {}
                Found::Known(id) if tree.link(id).parent() == arrival.id => {
                    if arrival.cost < tree.cost(id) {
                        tree.store(view, found, arrival, meter)?;
                    }
                }
                _ => {
                    let (id, ()) = tree.store(view, found, arrival, meter)?;
                    meter.memory.push(stack, id)?;
                }
            }
            Ok(ControlFlow::Continue(()))
        },
    )
}

/// Leaves each open state on the stack once, at its highest place.
#[cold]
fn purge<S: Clone + Eq + Hash, C: Cost>(stack: &mut Vec<Id>, tree: &mut Listed<S, C>) {
    stack.reverse();
    stack.retain(|&id| tree.set_closed(id, true));
    stack.iter().for_each(|&id| _ = tree.set_closed(id, false));
    stack.reverse();
}
