//! Dijkstra's algorithm from both ends. The smaller tree grows, until the two search radii add up to
//! the cheapest path through a state that both have reached.

use std::hash::Hash;
use std::ops::ControlFlow;

use super::dijkstra::BestFirst;
use crate::engine::labels::Labels;
use crate::engine::replay::Replay;
use crate::limits::{CostBound, Meter, floor_of};
use crate::model::{Cost, Result, Solution};
use crate::store::{Id, Tree, View};

/// One end expands this many states at most before the other may take a turn.
const LONGEST_TURN: usize = 64;

pub(crate) fn search<S: Clone + Eq + Hash, C: Cost, L: Tree<S, C>, V: View<S, C>>(
    (forward, backward): (V, impl View<S, C>),
    [ahead, behind]: [&mut BestFirst<S, C, L, L::Carried>; 2],
    max_cost: Option<C>,
    meter: &mut Meter,
) -> Result<Option<Solution<S, V::Move, C>>> {
    ahead.begin(forward, max_cost, meter)?;
    let goal = start_that_is_goal(forward, &ahead.tree, meter)?;
    if goal.is_some() || ahead.tree.len() == 0 {
        ahead.finish(forward, goal, meter)?;
        return ahead.solution(forward, &mut Labels::new(), meter);
    }
    meter.leave_room_for(ahead.tree.len());
    behind.begin(backward, max_cost, meter)?;

    let mut meetings = Meetings { best: None, bound: ahead.frontier.bound };
    let (is_backward, ending) = loop {
        let is_backward = ahead.tree.len() > behind.tree.len();
        let turn = match is_backward {
            false => meetings.take_turn(forward, ahead, behind, is_backward, meter)?,
            true => meetings.take_turn(backward, behind, ahead, is_backward, meter)?,
        };
        if let ControlFlow::Break(ending) = turn {
            break (is_backward, ending);
        }
    };

    ahead.review_pruned(forward, meter)?;
    behind.review_pruned(backward, meter)?;
    let Meetings { best, mut bound } = meetings;
    let last = if is_backward { &behind } else { &ahead };
    // One end that has run out of states is a proof by itself.
    let is_proof =
        ending == Ending::Exhausted && last.frontier.bound.is_complete() && bound.is_complete();
    bound.absorb(&ahead.frontier.bound);
    bound.absorb(&behind.frontier.bound);
    let Some((_, ids)) = best else { return is_proof.ok_or_else(|| bound.error()).map(|()| None) };
    let replay = Replay::through(ids, forward, [&ahead.tree, &behind.tree], meter)?;
    replay.solution(forward.problem(), &bound).map(Some)
}

/// Such a start is a solution before any goal is listed.
fn start_that_is_goal<S, C: Cost>(
    view: impl View<S, C>,
    tree: &impl Tree<S, C>,
    meter: &mut Meter,
) -> Result<Option<Id>> {
    for start in view.roots() {
        meter.tick()?;
        if view.is_goal(&start) {
            return tree.id_of(view, &start);
        }
    }
    Ok(None)
}

#[derive(PartialEq, Eq)]
enum Ending {
    /// Every path still to be found costs as much as the best, or more than is allowed.
    Settled,
    Exhausted,
}

/// The paths that the two trees have made together.
struct Meetings<C> {
    /// The least cost, and the meeting state's id in the forward and in the backward tree.
    best: Option<(C, [Id; 2])>,
    bound: CostBound<C>,
}

impl<C: Cost> Meetings<C> {
    /// Expands a few states of one end, and looks each up in the other.
    ///
    /// That finds the best path in time. One of its moves joins a state that was expanded forwards
    /// to one that was expanded backwards, and the later of the two was in both trees by then.
    #[inline(never)]
    fn take_turn<S: Clone + Eq + Hash, L: Tree<S, C>>(
        &mut self,
        view: impl View<S, C>,
        own: &mut BestFirst<S, C, L, L::Carried>,
        other: &BestFirst<S, C, L, L::Carried>,
        is_backward: bool,
        meter: &mut Meter,
    ) -> Result<ControlFlow<Ending>> {
        meter.leave_room_for(other.tree.len());
        for _ in 0..(own.tree.len() / LONGEST_TURN).clamp(1, LONGEST_TURN) {
            let Some(next) = own.pop(view, meter)? else {
                return Ok(ControlFlow::Break(Ending::Exhausted));
            };
            if let Some(other_id) = other.tree.id_of(view, own.tree.state(next.open()))? {
                let ids = if is_backward { [other_id, next.id()] } else { [next.id(), other_id] };
                self.meet(next.priority, other.tree.cost(other_id), ids);
            }
            if self.is_settled(next.priority, other.frontier.level) {
                return Ok(ControlFlow::Break(Ending::Settled));
            }
            own.expand(view, next.open(), &mut Labels::new(), meter)?;
        }
        own.commit(view, meter).map(ControlFlow::Continue)
    }

    fn meet(&mut self, there: C, back: C, ids: [Id; 2]) {
        match self.bound.add(there, back) {
            Ok(total) if self.best.is_none_or(|(least, _)| total < least) => {
                self.best = Some((total, ids));
            }
            Ok(_) => {}
            Err(floor) => self.bound.lose_state(floor),
        }
    }

    fn is_settled(&self, ahead: C, behind: C) -> bool {
        match (self.bound.add(ahead, behind), self.best) {
            (least, Some((best, _))) => floor_of(least) >= best,
            (least, None) => least.is_err_and(|floor| floor >= self.bound.limit()),
        }
    }
}
