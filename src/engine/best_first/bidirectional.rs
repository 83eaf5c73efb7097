//! Dijkstra's algorithm from both ends. The smaller tree grows, until the two search radii add up to
//! the cheapest path through a state that both have reached.

use super::dijkstra::{self, ByCost};
use super::frontier::{Frontier, TablesOf};
use super::open::BestFirst;
use crate::engine::bound::CostBound;
use crate::engine::labels::Labels;
use crate::engine::orientation::{Backward, Forward, Orientation};
use crate::engine::replay::replay_through;
use crate::engine::tables::Tables;
use crate::model::cost::Cost;
use crate::model::error::Result;
use crate::model::problem::{Reversible, SearchProblem};
use crate::model::solution::SolutionOf;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::tree::{Handle, TreeFor};

/// One end expands this many states at most before the other may take a turn.
const LONGEST_TURN: usize = 64;

pub(crate) fn search<P: Reversible, T: TreeFor<P>>(
    problem: &P,
    ends: [&mut TablesOf<T>; 2],
    meter: &mut Meter,
) -> Result<Option<SolutionOf<P>>> {
    let [Tables { frontier: ahead, tree: forward }, Tables { frontier: behind, tree: backward }] =
        ends;
    let mut starts = BestFirst::<P, T, ByCost>::new(problem, ahead, forward, meter);
    starts.begin(0)?;
    let (mut goal, Frontier { queue, .. }) = (None, &mut *starts.frontier);
    let mut listed = Vec::new();
    queue.retain(&mut listed, None, starts.meter, |start| {
        let is_goal = goal.is_none() && problem.is_goal(starts.tree.state(&start.handle));
        goal = goal.or(is_goal.then(|| start.handle.id()));
        true
    })?;
    starts.meter.free(&mut listed);
    if goal.is_some() || starts.tree.len() == 0 {
        starts.finish(goal)?;
        return dijkstra::solution(problem, ahead, forward, &mut Labels::new(), meter);
    }
    BestFirst::<P, T, ByCost, Backward>::new(problem, behind, backward, meter)
        .begin(forward.len())?;

    let mut meetings = Meetings { best: None, bound: ahead.bound };
    let (end, stop) = loop {
        let end = usize::from(forward.len() > backward.len());
        let stop = if end == 0 {
            let own = BestFirst::<P, T, ByCost, Forward>::new(problem, ahead, forward, meter);
            meetings.take_turn(own, end, backward, behind.level)?
        } else {
            let own = BestFirst::<P, T, ByCost, Backward>::new(problem, behind, backward, meter);
            meetings.take_turn(own, end, forward, ahead.level)?
        };
        if let Some(stop) = stop {
            break (end, stop);
        }
    };

    ahead.pruned.review(problem, forward, &mut ahead.bound, meter)?;
    behind.pruned.review(problem, backward, &mut behind.bound, meter)?;
    let Meetings { best, mut bound } = meetings;
    if let Some((_, ids)) = best {
        bound.absorb(&ahead.bound);
        bound.absorb(&behind.bound);
        return replay_through(problem, [forward, backward], ids, &bound, meter).map(Some);
    }
    // One end that has run out of states is a proof by itself.
    if stop == Stop::Exhausted && [&ahead, &behind][end].bound.is_complete() && bound.is_complete()
    {
        return Ok(None);
    }
    bound.absorb(&ahead.bound);
    bound.absorb(&behind.bound);
    Err(bound.error())
}

#[derive(PartialEq, Eq)]
enum Stop {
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
    /// Expands a few states of one `end`, 0 for the forward one, and looks each up in the other.
    ///
    /// That finds the best path in time. One of its moves joins a state that was expanded forwards
    /// to one that was expanded backwards, and the later of the two was in both trees by then.
    fn take_turn<P: SearchProblem<Cost = C>, T: TreeFor<P>, W: Orientation<P>>(
        &mut self,
        mut own: BestFirst<'_, P, T, ByCost, W>,
        end: usize,
        other: &T,
        other_level: C,
    ) -> Result<Option<Stop>> {
        own.tree.quota_mut().share(other.len());
        for _ in 0..(own.tree.len() / LONGEST_TURN).clamp(1, LONGEST_TURN) {
            let Some(next) = own.pop()? else { return Ok(Some(Stop::Exhausted)) };
            let (id, level) = (next.id(), own.frontier.level);
            if let Some(other_id) = other.id_of(own.problem, own.tree.state(&next)) {
                let ids = if end == 0 { [id, other_id] } else { [other_id, id] };
                self.meet(level, other.cost(other_id), ids);
            }
            if self.is_settled(level, other_level) {
                return Ok(Some(Stop::Settled));
            }
            if own.may_expand()? {
                own.expand(next, &mut Labels::new());
            }
        }
        if own.tree.is_batching() {
            own.flush();
        }
        Ok(None)
    }

    fn meet(&mut self, there: C, back: C, ids: [Id; 2]) {
        match self.bound.add(there, back) {
            Ok(total) if self.best.is_none_or(|(least, _)| total < least) => {
                self.best = Some((total, ids));
            }
            Ok(_) => {}
            Err(pruned) => self.bound.lose_state(pruned),
        }
    }

    #[inline]
    fn is_settled(&self, ahead: C, behind: C) -> bool {
        match (self.bound.add(ahead, behind).map_err(|pruned| pruned.floor), self.best) {
            (Ok(least) | Err(least), Some((best, _))) => least >= best,
            (Err(floor), None) => floor >= self.bound.limit(),
            (Ok(_), None) => false,
        }
    }
}
