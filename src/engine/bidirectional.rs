//! Two searches, one from the starts and one from the goals, that take turns until they meet.

use std::marker::PhantomData;

use super::batch::Candidate;
use super::best_first::{BestFirst, Verdict, Visitor, reached_all};
use super::bfs::{Layers, store_batch};
use super::ceiling::Ceiling;
use super::front::{Backward, Direction, Forward, Front, play_to_goal};
use crate::control::{Control, Usage};
use crate::cost::Cost;
use crate::error::Result;
use crate::problem::{Reversible, SearchProblem};
use crate::solution::SolutionOf;
use crate::store::{Id, Lookup};
use crate::tree::{Keep, path_to};

type FrontOf<P, T> = Front<<P as SearchProblem>::State, <P as SearchProblem>::Cost, T>;

/// Whole layers alternate, the narrower first, so the first state in both trees is on a shortest
/// path.
pub(crate) fn bfs<P: Reversible, T: Lookup<P>>(
    [forward, backward]: [&mut FrontOf<P, T>; 2],
    problem: &P,
    control: &mut Control<P::Cost>,
) -> Result<Option<SolutionOf<P>>> {
    // The id in the other tree of the state that was last looked up there.
    let mut other_id = None;
    let mut is_in = |other: &FrontOf<P, T>, key: u64, state: &P::State| {
        other_id = other.tree.find(key, state);
        other_id.is_some()
    };
    forward.begin::<P, Forward>(problem, Keep::default(), control)?;
    store_batch::<P, T>(forward, |_, _| false)?;
    backward.begin::<P, Backward>(problem, Keep::default(), control)?;
    backward.tree.share_limit(forward.tree.len());
    let mut met = store_batch::<P, T>(backward, |key, state| is_in(forward, key, state))?;

    let (mut ahead, mut behind, mut went_forward) = (Layers::new(), Layers::new(), false);
    while met.is_none() {
        let widths = (ahead.width(forward.tree.len()), behind.width(backward.tree.len()));
        if widths.0 == 0 || widths.1 == 0 {
            return Ok(None);
        }
        ahead.check_cost(&behind, control)?;
        went_forward = widths.0 <= widths.1;
        met = if went_forward {
            let meets = |key: u64, state: &P::State| is_in(backward, key, state);
            ahead.advance::<P, Forward, T>(forward, problem, control, backward.usage(), meets)?
        } else {
            let meets = |key: u64, state: &P::State| is_in(forward, key, state);
            behind.advance::<P, Backward, T>(backward, problem, control, forward.usage(), meets)?
        };
    }
    let Some((own, other)) = met.zip(other_id) else { return Ok(None) };
    let ids = if went_forward { [own, other] } else { [other, own] };
    let solution = join([forward, backward], problem, ids)?;
    control.allow(solution.cost)?;
    Ok(Some(solution))
}

/// The smaller tree grows, until the two search radii add up to the cheapest meeting.
pub(crate) fn dijkstra<P: Reversible, T: Lookup<P>>(
    [forward, backward]: [&mut FrontOf<P, T>; 2],
    problem: &P,
    control: &mut Control<P::Cost>,
) -> Result<Option<SolutionOf<P>>> {
    let mut meetings =
        Meetings { best: None, ceiling: Ceiling::new(control.max_cost), dropped: false };
    let mut alone = meetings.watch::<P, T, Forward>(None, 0);
    let mut ahead = BestFirst::begin(forward, problem, &mut alone, control)?;
    let mut watch = meetings.watch::<P, T, Backward>(Some(forward), 1);
    let mut behind = BestFirst::begin(backward, problem, &mut watch, control)?;

    let mut is_proof = false;
    while !meetings.is_settled(ahead.level, behind.level) {
        let (goes_on, front) = if forward.tree.len() <= backward.tree.len() {
            let mut watch = meetings.watch::<P, T, Forward>(Some(backward), 0);
            (ahead.step(forward, problem, &mut watch, control)?, &*forward)
        } else {
            let mut watch = meetings.watch::<P, T, Backward>(Some(forward), 1);
            (behind.step(backward, problem, &mut watch, control)?, &*backward)
        };
        if !goes_on {
            is_proof = !meetings.dropped && reached_all(front, problem);
            break;
        }
    }

    let Meetings { best, mut ceiling, .. } = meetings;
    ceiling.absorb(forward.ceiling);
    ceiling.absorb(backward.ceiling);
    let Some((_, ids)) = best else {
        return if is_proof { Ok(None) } else { Err(ceiling.error()) };
    };
    let solution = join([forward, backward], problem, ids)?;
    ceiling.certify(solution.cost)?;
    Ok(Some(solution))
}

/// The paths that the two trees have made together.
struct Meetings<C> {
    /// The least cost, and the meeting state's id in the forward and in the backward tree.
    best: Option<(C, [Id; 2])>,
    ceiling: Ceiling<C>,
    dropped: bool,
}

impl<C: Cost> Meetings<C> {
    /// Whether every path still to be found costs as much as the best, or more than is allowed.
    fn is_settled(&self, ahead: C, behind: C) -> bool {
        match (self.ceiling.add(ahead, behind), self.best) {
            (Ok(least) | Err(least), Some((best, _))) => least >= best,
            (Err(floor), None) => floor >= self.ceiling.limit(),
            (Ok(_), None) => false,
        }
    }

    fn watch<'a, P: SearchProblem<Cost = C>, T, D>(
        &'a mut self,
        other: Option<&'a FrontOf<P, T>>,
        end: usize,
    ) -> Watch<'a, P, T, D> {
        Watch { meetings: self, other, end, direction: PhantomData }
    }
}

/// Looks up each state that one end reaches in the tree of the other.
struct Watch<'a, P: SearchProblem, T, D> {
    meetings: &'a mut Meetings<P::Cost>,
    other: Option<&'a FrontOf<P, T>>,
    /// 0 for the forward end, 1 for the backward one.
    end: usize,
    direction: PhantomData<D>,
}

impl<P: SearchProblem, T: Lookup<P>, D: Direction<P>> Visitor<P> for Watch<'_, P, T, D> {
    type Direction = D;

    #[inline]
    fn settle(&mut self, _: &P, _: Id, _: &P::State, _: P::Cost) -> Result<Verdict> {
        Ok(Verdict::Expand)
    }

    #[inline]
    fn reach(&mut self, id: Id, candidate: &Candidate<P::State, P::Cost>) {
        let Some(Front { tree, .. }) = self.other else { return };
        let Some(other_id) = tree.find(candidate.key, &candidate.state) else { return };
        let Meetings { best, ceiling, dropped } = self.meetings;
        match ceiling.add(candidate.cost, tree.cost(other_id)) {
            Ok(total) if best.is_none_or(|(least, _)| total < least) => {
                let mut ids = [other_id; 2];
                ids[self.end] = id;
                *best = Some((total, ids));
            }
            Ok(_) => {}
            Err(floor) => {
                ceiling.drop_path(floor);
                *dropped = true;
            }
        }
    }

    fn usage(&self) -> Usage {
        self.other.map(Front::usage).unwrap_or_default()
    }
}

/// Plays the path through the state that has these `ids` in the two trees.
fn join<P: SearchProblem, T: Lookup<P>>(
    [forward, backward]: [&FrontOf<P, T>; 2],
    problem: &P,
    ids: [Id; 2],
) -> Result<SolutionOf<P>> {
    let there = path_to(&forward.tree.parents, ids[0])?;
    let back = path_to(&backward.tree.parents, ids[1])?;
    let len = there.len() + back.len() - 1;
    play_to_goal(problem, len, |step, state| match there.get(step) {
        Some(&id) => forward.tree.is(problem, id, state),
        None => backward.tree.is(problem, back[len - 1 - step], state),
    })
}
