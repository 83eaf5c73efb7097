//! Breadth-first searches from both ends. Whole layers alternate, so the first state that is in
//! both trees lies on a shortest path.

use std::cell::OnceCell;

use super::bfs::{self, Layers};
use crate::engine::labels::Labels;
use crate::engine::orientation::{Backward, Forward, Orientation};
use crate::engine::replay::replay_through;
use crate::engine::tables::Tables;
use crate::model::error::Result;
use crate::model::problem::{Reversible, SearchProblem};
use crate::model::solution::SolutionOf;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::tree::{Fifo, TreeFor};

pub(crate) fn search<P: Reversible, T: TreeFor<P> + Fifo>(
    problem: &P,
    ends: [&mut Tables<Layers<P::Cost>, T>; 2],
    meter: &mut Meter,
) -> Result<Option<SolutionOf<P>>> {
    let [Tables { frontier: ahead, tree: forward }, Tables { frontier: behind, tree: backward }] =
        ends;
    ahead.begin::<P, T, Forward>(problem, |_, state| problem.is_goal(state), forward, 0, meter)?;
    if ahead.target.is_some() || ahead.width() == 0 {
        return bfs::solution(problem, ahead, forward, &mut Labels::new(), meter);
    }
    behind.begin::<P, T, Backward>(problem, |_, _| false, backward, forward.len(), meter)?;

    while ahead.width() > 0 && behind.width() > 0 {
        ahead.bound.check_least(ahead.least_cost, behind.least_cost)?;
        // The end that would then hold fewer states goes next, so neither can starve the other.
        let meeting = if forward.len() + ahead.width() <= backward.len() + behind.width() {
            take_turn::<P, T, Forward>(problem, ahead, forward, backward, meter)?
        } else {
            take_turn::<P, T, Backward>(problem, behind, backward, forward, meter)?
                .map(|[own, other]| [other, own])
        };
        if let Some(ids) = meeting {
            return replay_through(problem, [forward, backward], ids, &ahead.bound, meter)
                .map(Some);
        }
    }
    Ok(None)
}

/// Expands a layer of one end. If that meets the other, returns the state's id in each tree.
fn take_turn<P: SearchProblem, T: TreeFor<P> + Fifo, O: Orientation<P>>(
    problem: &P,
    layers: &mut Layers<P::Cost>,
    own: &mut T,
    other: &T,
    meter: &mut Meter,
) -> Result<Option<[Id; 2]>> {
    let other_id = OnceCell::new();
    let meets = |key: u64, state: &P::State| {
        other.find(key, state).map(|id| other_id.get_or_init(|| id)).is_ok()
    };
    own.quota_mut().share(other.len());
    let _ = layers.expand::<P, T, O>(problem, meets, own, &mut Labels::new(), meter)?;
    Ok(layers.target.zip(other_id.into_inner()).map(Into::into))
}
