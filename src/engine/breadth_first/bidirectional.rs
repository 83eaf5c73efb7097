//! Breadth-first searches from both ends. Whole layers alternate, so the first state that is in
//! both trees lies on a shortest path.

use std::cell::Cell;

use super::bfs::BreadthFirst;
use crate::engine::labels::Labels;
use crate::engine::replay::Replay;
use crate::limits::Meter;
use crate::model::{Cost, Result, Solution};
use crate::store::{Id, Tree, View};

pub(crate) fn search<S: Clone, C: Cost, L: Tree<S, ()>, V: View<S, C>>(
    (forward, backward): (V, impl View<S, C>),
    [ahead, behind]: [&mut BreadthFirst<S, C, L, L::Carried>; 2],
    max_cost: Option<C>,
    meter: &mut Meter,
) -> Result<Option<Solution<S, V::Move, C>>> {
    ahead.begin(forward, move |state| forward.is_goal(state), max_cost, meter)?;
    if ahead.progress.target.is_some() || ahead.progress.unexpanded.is_empty() {
        return ahead.solution(forward, &mut Labels::new(), meter);
    }
    meter.leave_room_for(ahead.tree.len());
    behind.begin(backward, |_| false, max_cost, meter)?;

    while !ahead.progress.unexpanded.is_empty() && !behind.progress.unexpanded.is_empty() {
        ahead.progress.bound.check_least(ahead.progress.least_cost, behind.progress.least_cost)?;
        // The end that would then hold fewer states goes next, so neither can starve the other.
        let [ahead_size, behind_size] =
            [&ahead, &behind].map(|end| end.tree.len() + end.progress.unexpanded.len());
        let meeting = if ahead_size <= behind_size {
            take_turn(forward, ahead, &behind.tree, meter)?
        } else {
            take_turn(backward, behind, &ahead.tree, meter)?.map(|[own, other]| [other, own])
        };
        if let Some(ids) = meeting {
            let replay = Replay::through(ids, forward, [&ahead.tree, &behind.tree], meter)?;
            return replay.solution(forward.problem(), &ahead.progress.bound).map(Some);
        }
    }
    Ok(None)
}

/// Expands a layer of one end. If that meets the other, returns the state's id in each tree.
#[inline(never)]
fn take_turn<S: Clone, C: Cost, L: Tree<S, ()>>(
    view: impl View<S, C>,
    own: &mut BreadthFirst<S, C, L, L::Carried>,
    other: &L,
    meter: &mut Meter,
) -> Result<Option<[Id; 2]>> {
    let other_id = Cell::new(None);
    let meets = |state: &S| {
        other_id.set(other.id_of(view, state).unwrap_or(None));
        other_id.get().is_some()
    };
    meter.leave_room_for(other.len());
    loop {
        _ = own.gather(view, &mut Labels::new(), meter)?;
        own.commit(view, meets, meter)?;
        if own.progress.target.is_some() || own.end_layer_if_done() {
            return Ok(own.progress.target.zip(other_id.get()).map(Into::into));
        }
    }
}
