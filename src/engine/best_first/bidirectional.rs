//! Two searches, one from the starts and one from the goals, that take turns until they meet.

use std::marker::PhantomData;

use crate::engine::batch::Candidate;
use crate::engine::best_first::frontier::{BestFirst, Verdict, Visitor};
use crate::engine::bound::Ceiling;
use crate::engine::breadth_first::bfs::{Layers, begin};
use crate::engine::front::{Backward, Direction, Forward, Front, play_to_goal};
use crate::engine::limits::{Control, Usage};
use crate::model::cost::Cost;
use crate::model::error::Result;
use crate::model::problem::{Reversible, SearchProblem};
use crate::model::solution::SolutionOf;
use crate::store::tree::path_to;
use crate::store::{Id, Lookup};

type FrontOf<P, T> = Front<<P as SearchProblem>::State, <P as SearchProblem>::Cost, T>;

/// Whole layers alternate, so the first state in both trees is on a shortest path.
pub(crate) fn bfs<P: Reversible, T: Lookup<P>>(
    [forward, backward]: [&mut FrontOf<P, T>; 2],
    problem: &P,
    control: &mut Control<P::Cost>,
) -> Result<Option<SolutionOf<P>>> {
    let goal =
        begin::<P, Forward, T>(forward, problem, control, 0, |_, state| problem.is_goal(state))?;
    if goal.is_some() || forward.tree.len() == 0 {
        return goal.map(|goal| forward.solution(problem, goal)).transpose();
    }
    begin::<P, Backward, T>(backward, problem, control, forward.tree.len(), |_, _| false)?;

    let (mut ahead, mut behind) = (Layers::new(), Layers::new());
    loop {
        let widths = (ahead.width(forward.tree.len()), behind.width(backward.tree.len()));
        if widths.0 == 0 || widths.1 == 0 {
            return Ok(None);
        }
        ahead.check_cost(&behind, control)?;
        // The id in the other tree of the state that was last looked up there.
        let mut other_id = None;
        let mut is_in = |other: &FrontOf<P, T>, key: u64, state: &P::State| {
            other_id = other.tree.find(key, state);
            other_id.is_some()
        };
        // The end that would then hold fewer states goes next, so neither can starve the other.
        let met = if forward.tree.len() + widths.0 <= backward.tree.len() + widths.1 {
            let meets = |key: u64, state: &P::State| is_in(backward, key, state);
            ahead
                .advance::<P, Forward, T>(forward, problem, control, backward.usage(), meets)?
                .zip(other_id)
        } else {
            let meets = |key: u64, state: &P::State| is_in(forward, key, state);
            let own_id = behind.advance::<P, Backward, T>(
                backward,
                problem,
                control,
                forward.usage(),
                meets,
            )?;
            other_id.zip(own_id)
        };
        if let Some(ids) = met {
            return join([forward, backward], problem, ids.into()).map(Some);
        }
    }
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
    let goal = forward.tree.states.iter().position(|state| problem.is_goal(state));
    if goal.is_some() || forward.tree.len() == 0 {
        let Some(goal) = goal else { return forward.ceiling.no_goal(forward.dropped.is_empty()) };
        return forward.solution(problem, goal as Id).map(Some);
    }
    let mut watch = meetings.watch::<P, T, Backward>(Some(forward), 1);
    let mut behind = BestFirst::begin(backward, problem, &mut watch, control)?;

    // The end that has run out of states.
    let mut exhausted = None;
    while exhausted.is_none() && !meetings.is_settled(ahead.level, behind.level) {
        let end = usize::from(forward.tree.len() > backward.tree.len());
        let goes_on = if end == 0 {
            let mut watch = meetings.watch::<P, T, Forward>(Some(backward), end);
            ahead.step(forward, problem, &mut watch, control)?
        } else {
            let mut watch = meetings.watch::<P, T, Backward>(Some(forward), end);
            behind.step(backward, problem, &mut watch, control)?
        };
        exhausted = (!goes_on).then_some(end);
    }

    let reached_all = [forward.review_dropped()?, backward.review_dropped()?];
    forward.ceiling.absorb(backward.ceiling);
    forward.ceiling.absorb(meetings.ceiling);
    match meetings.best {
        Some((_, ids)) => join([forward, backward], problem, ids).map(Some),
        None => forward
            .ceiling
            .no_goal(!meetings.dropped && exhausted.is_some_and(|end| reached_all[end])),
    }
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
    play_to_goal(problem, len, &forward.ceiling, |step, state| match there.get(step) {
        Some(&id) => forward.tree.is(problem, id, state),
        None => backward.tree.is(problem, back[len - 1 - step], state),
    })
}
