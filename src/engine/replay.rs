//! From a path of stored states to a [`Solution`].

use smallvec::SmallVec;

use super::bound::{CostBound, is_move};
use super::labels::Labels;
use crate::model::cost::Cost;
use crate::model::error::{Result, SearchError};
use crate::model::problem::SearchProblem;
use crate::model::solution::{Solution, SolutionOf};
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::tree::{Tree, TreeFor};

/// The ids of a lineage, root first. A short one needs no allocation.
pub(crate) fn path_of(
    lineage: impl Iterator<Item = Id> + Clone,
    meter: &mut Meter,
) -> Result<SmallVec<Id, 32>> {
    let (len, mut path) = (length_of(lineage.clone(), meter)?, SmallVec::new());
    if len > path.capacity() {
        meter.allocate::<Id, ()>(0, len, || path.try_reserve_exact(len).ok())?;
    }
    for id in lineage {
        meter.tick()?;
        path.push(id);
    }
    path.reverse();
    Ok(path)
}

#[inline]
fn length_of(mut lineage: impl Iterator<Item = Id>, meter: &mut Meter) -> Result<usize> {
    lineage.try_fold(0, |len, _| meter.tick().map(|()| len + 1))
}

/// Plays a path of `len` states forwards from a real start, taking the cheapest move at each step.
///
/// `belongs(step, state)` says whether `state` equals the path's state number `step`.
pub(crate) fn replay<P: SearchProblem>(
    problem: &P,
    len: usize,
    bound: &CostBound<P::Cost>,
    meter: &mut Meter,
    belongs: impl Fn(usize, &P::State) -> bool,
) -> Result<SolutionOf<P>> {
    let broken = |moves_played| SearchError::BrokenPromise { moves_played };
    let (mut states, mut moves, mut total) = (Vec::new(), Vec::new(), P::Cost::ZERO);
    meter.reserve(&mut states, len)?;
    meter.reserve(&mut moves, len - 1)?;

    let mut starts = problem.starts().into_iter();
    while states.is_empty() {
        meter.tick()?;
        let start = starts.next().ok_or_else(|| broken(0))?;
        states.extend(belongs(0, &start).then_some(start));
    }
    for step in 1..len {
        meter.tick()?;
        let mut cheapest: Option<(P::Move, P::State, P::Cost)> = None;
        problem.successors(&states[step - 1], |label, next, cost| {
            let is_cheapest = cheapest.as_ref().is_none_or(|best| cost < best.2);
            if is_move(cost, meter) && is_cheapest && belongs(step, &next) {
                cheapest = Some((label, next, cost));
            }
        });
        meter.check_fault()?;
        let (label, next, cost) = cheapest.ok_or_else(|| broken(step - 1))?;
        total = match bound.add(total, cost) {
            Ok(total) => total,
            Err(_) if bound.cuts_paths_short() => break,
            Err(pruned) => return Err(bound.refusal(pruned)),
        };
        moves.push(label);
        states.push(next);
    }
    Ok(Solution { states, moves, cost: total })
}

/// Plays the path from a root of `tree` to `id`.
pub(crate) fn replay_to<P: SearchProblem, T: TreeFor<P>>(
    problem: &P,
    tree: &T,
    id: Id,
    bound: &CostBound<P::Cost>,
    meter: &mut Meter,
) -> Result<SolutionOf<P>> {
    let path = path_of(tree.lineage(id), meter)?;
    let belongs = |step: usize, state: &P::State| tree.is(problem, path[step], state);
    let solution = replay(problem, path.len(), bound, meter, belongs);
    if path.spilled() {
        meter.release(size_of_val(&path[..]));
    }
    solution
}

/// Plays a path whose states are listed.
pub(crate) fn replay_states<P: SearchProblem>(
    problem: &P,
    states: &[P::State],
    bound: &CostBound<P::Cost>,
    meter: &mut Meter,
) -> Result<SolutionOf<P>> {
    replay(problem, states.len(), bound, meter, |step, state| states[step] == *state)
}

/// Plays the path from the start through a state that two trees share, with these `ids`, to a goal.
pub(crate) fn replay_through<P: SearchProblem, T: TreeFor<P>>(
    problem: &P,
    [forward, backward]: [&T; 2],
    ids: [Id; 2],
    bound: &CostBound<P::Cost>,
    meter: &mut Meter,
) -> Result<SolutionOf<P>> {
    let there = path_of(forward.lineage(ids[0]), meter)?;
    let back = path_of(backward.lineage(ids[1]), meter)?;
    let len = there.len() + back.len() - 1;
    let solution = replay(problem, len, bound, meter, |step, state| match there.get(step) {
        Some(&id) => forward.is(problem, id, state),
        None => backward.is(problem, back[len - 1 - step], state),
    })?;
    certified(problem, solution, bound)
}

/// Refuses a replayed path that ends in no goal, or that a lost path might have beaten.
pub(crate) fn certified<P: SearchProblem>(
    problem: &P,
    solution: SolutionOf<P>,
    bound: &CostBound<P::Cost>,
) -> Result<SolutionOf<P>> {
    if !solution.states.last().is_some_and(|end| problem.is_goal(end)) {
        return Err(SearchError::BrokenPromise { moves_played: solution.moves.len() });
    }
    bound.certify(solution.cost).map(|()| solution)
}

/// The solution that ends at `goal`. It is replayed, unless the tree has it and there is a `cost_of`
/// to give its cost from its number of moves.
#[inline]
pub(crate) fn solution_at<P: SearchProblem, T: TreeFor<P>>(
    problem: &P,
    tree: &T,
    goal: Id,
    cost_of: Option<impl FnOnce(usize) -> Result<P::Cost>>,
    bound: &CostBound<P::Cost>,
    labels: &mut Labels<P::Move>,
    meter: &mut Meter,
) -> Result<SolutionOf<P>> {
    if let Some(cost_of) = cost_of
        && let Some(solution) = stored_path(tree, goal, labels, meter, cost_of)?
    {
        return bound.certify(solution.cost).map(|()| solution);
    }
    certified(problem, replay_to(problem, tree, goal, bound, meter)?, bound)
}

/// The path to `id` as the tree holds it, if it still has the states and there are labels for the
/// moves.
#[inline]
fn stored_path<S: Clone, M, C, T: Tree<State = S>>(
    tree: &T,
    id: Id,
    labels: &mut Labels<M>,
    meter: &mut Meter,
    cost_of: impl FnOnce(usize) -> Result<C>,
) -> Result<Option<Solution<S, M, C>>> {
    let Some(ancestry) = tree.ancestry(id).filter(|_| Labels::<M>::ARE_FREE) else {
        return Ok(None);
    };
    let len = length_of(tree.lineage(id), meter)?;
    let Some(moves) = labels.take(len - 1) else { return Ok(None) };
    let (cost, mut states) = (cost_of(len - 1)?, Vec::new());
    meter.reserve(&mut states, len)?;
    for state in ancestry {
        meter.tick()?;
        states.push(state.clone());
    }
    states.reverse();
    Ok(Some(Solution { states, moves, cost }))
}
