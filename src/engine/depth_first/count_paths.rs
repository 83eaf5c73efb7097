//! Counts all paths from a start to their first goal, expanding each state once.

use std::hash::Hash;
use std::ops::ControlFlow;

use crate::engine::path_count::{self, ALWAYS_HELD, Edge};
use crate::limits::{CostBound, Meter};
use crate::model::{Cost, Result};
use crate::store::{Arrival, Batch, Found, Id, Listed, Reusable, Screened, Tree, View};

pub(crate) fn search<S: Clone + Eq + Hash, C: Cost>(
    view: impl View<S, C>,
    tree: &mut Listed<S, ()>,
    max_cost: Option<C>,
    meter: &mut Meter,
) -> Result<u128> {
    let (mut starts, mut batch) = (Vec::new(), Batch::default());
    tree.begin(view, meter)?;
    let (mut roots, mut has_more) = (view.roots().into_iter(), true);
    while has_more {
        has_more =
            batch.gather_roots(view, &mut roots, Ok(C::ZERO), &mut Listed::default(), meter)?;
        commit(view, &mut batch, tree, &mut starts, meter)?;
    }
    path_count::count(starts, &CostBound::new(max_cost), meter, |id, edges, meter| {
        let is_goal = view.is_goal(&tree[id]);
        if !is_goal && meter.may_expand(tree.len())? {
            meter.generated +=
                batch.gather(view, (&tree[id], |_: &S, _| Screened::Passed(id)), Ok, meter).0;
            commit(view, &mut batch, tree, edges, meter)?;
        }
        Ok(is_goal)
    })?
}

/// Adds an edge for each arrival, whose cost is that of its move alone.
#[inline(always)]
fn commit<S: Clone + Eq + Hash, C: Cost>(
    view: impl View<S, C>,
    batch: &mut Batch<S, C>,
    tree: &mut Listed<S, ()>,
    edges: &mut Vec<Edge<C>>,
    meter: &mut Meter,
) -> Result<()> {
    let first = edges.len();
    batch.commit(
        view,
        tree,
        meter,
        #[inline(always)]
        |tree, found, Arrival { state, id: parent, cost }, meter| {
            let id = match found {
                // A repeated start counts once.
                Found::Known(_) if parent == Id::NONE => None,
                Found::Known(id)
                    if edges[first..].last_mut().is_some_and(|last| last.repeat(id, cost)) =>
                {
                    None
                }
                Found::Known(id) => Some(id),
                _ => {
                    Some(tree.store(view, found, Arrival { state, id: parent, cost: () }, meter)?.0)
                }
            };
            if let Some(id) = id {
                meter.memory.push(edges, Edge::new(id, cost))?;
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    meter.allow_moves(edges.len(), ALWAYS_HELD)
}
