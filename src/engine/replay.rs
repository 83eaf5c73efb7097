//! From a path of stored states to a [`Solution`].

use smallvec::SmallVec;

use super::fault::Fault;
use super::labels::Labels;
use crate::limits::{CostBound, Meter, Sum, is_move};
use crate::model::{Cost, Result, SearchError, SearchProblem, Solution};
use crate::store::{Id, Open, Tree, View};

/// A path that has been played as far as its cost fits the type.
pub(crate) struct Replay<S, M, C> {
    pub(crate) path: Solution<S, M, C>,
    /// If that was not to its end, a floor under the cost with the next move.
    pub(crate) overflow: Option<C>,
}

impl<S, M, C: Cost> Replay<S, M, C> {
    /// Plays a path of `len` states forwards from a real start, taking the cheapest move at each step.
    ///
    /// `belongs(step, state)` says whether `state` equals the path's state number `step`.
    pub(crate) fn new(
        problem: &impl SearchProblem<State = S, Move = M, Cost = C>,
        len: usize,
        meter: &mut Meter,
        belongs: impl Fn(usize, &S) -> bool,
    ) -> Result<Self> {
        for start in problem.starts() {
            meter.tick()?;
            if belongs(0, &start) {
                return Self::cheapest(problem, start, len, meter, belongs);
            }
        }
        Err(SearchError::BrokenPromise { moves_played: 0 })
    }

    /// The same from `start`, which may be any state.
    pub(crate) fn cheapest(
        problem: &impl SearchProblem<State = S, Move = M, Cost = C>,
        start: S,
        len: usize,
        meter: &mut Meter,
        belongs: impl Fn(usize, &S) -> bool,
    ) -> Result<Self> {
        let belongs = &belongs;
        Self::choosing(problem, start, len, meter, |step| {
            let mut least = None;
            move |next, cost| {
                let is_better = !cost.is_infinite()
                    && belongs(step, next)
                    && least.is_none_or(|least| cost < least);
                least = if is_better { Some(cost) } else { least };
                is_better
            }
        })
    }

    /// Plays `len - 1` moves from `start`. The judge of each step is shown every move in turn, and the last
    /// one that it accepts is made.
    pub(crate) fn choosing<Judge: FnMut(&S, C) -> bool>(
        problem: &impl SearchProblem<State = S, Move = M, Cost = C>,
        start: S,
        len: usize,
        meter: &mut Meter,
        judge_of: impl Fn(usize) -> Judge,
    ) -> Result<Self> {
        let mut path = Solution { states: Vec::new(), moves: Vec::new(), cost: C::ZERO };
        meter.memory.reserve(&mut path.states, len)?;
        meter.memory.reserve(&mut path.moves, len - 1)?;
        path.states.push(start);
        for step in 1..len {
            meter.tick()?;
            let (mut accepts, mut chosen, mut fault) = (judge_of(step), None, Fault::default());
            problem.successors(&path.states[step - 1], |label, next, cost| {
                fault.catch(is_move(cost));
                if accepts(&next, cost) {
                    chosen = Some((label, next, cost));
                }
            });
            fault.check()?;
            let (label, next, cost) =
                chosen.ok_or(SearchError::BrokenPromise { moves_played: step - 1 })?;
            path.cost = match path.cost.try_add(cost) {
                Ok(total) => total,
                Err(floor) => return Ok(Self { path, overflow: Some(floor) }),
            };
            path.moves.push(label);
            path.states.push(next);
        }
        Ok(Self { path, overflow: None })
    }

    /// Plays a path whose states are listed.
    pub(crate) fn of_states(
        problem: &impl SearchProblem<State = S, Move = M, Cost = C>,
        states: &[S],
        meter: &mut Meter,
    ) -> Result<Self>
    where
        S: Eq,
    {
        Self::new(problem, states.len(), meter, |step, state| states[step] == *state)
    }

    /// Plays the path from a root of `tree` to `id`.
    pub(crate) fn to<K>(
        id: Id,
        view: impl View<S, C, Move = M>,
        tree: &impl Tree<S, K>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let ids = path_of(tree.lineage(id), meter)?;
        let steps = &ids[..];
        let belongs = |step: usize, state: &S| tree.is(view, steps[step], state);
        let replay = Self::new(view.problem(), ids.len(), meter, belongs);
        meter.memory.release(if ids.spilled() { size_of_val(steps) } else { 0 });
        replay
    }

    /// Plays the path from a start to a goal through a state that two trees share, with these `ids`.
    pub(crate) fn through<K>(
        ids: [Id; 2],
        view: impl View<S, C, Move = M>,
        [forward, backward]: [&impl Tree<S, K>; 2],
        meter: &mut Meter,
    ) -> Result<Self> {
        let there = path_of(forward.lineage(ids[0]), meter)?;
        let back = path_of(backward.lineage(ids[1]), meter)?;
        let len = there.len() + back.len() - 1;
        Self::new(view.problem(), len, meter, |step, state| match there.get(step) {
            Some(&id) => forward.is(view, id, state),
            None => backward.is(view, back[len - 1 - step], state),
        })
    }

    /// The whole path, unless it overflows, or passes or might have been beaten under `bound`.
    #[inline]
    pub(crate) fn within(self, bound: &CostBound<C>) -> Result<Solution<S, M, C>> {
        bound.certify_sum(self.overflow.map_or(Ok(self.path.cost), Err)).map(|_| self.path)
    }

    /// The same, and it has to end in a goal.
    #[inline]
    pub(crate) fn solution(
        self,
        problem: &impl SearchProblem<State = S>,
        bound: &CostBound<C>,
    ) -> Result<Solution<S, M, C>> {
        let path = self.within(bound)?;
        if path.states.last().is_some_and(|end| problem.is_goal(end)) {
            Ok(path)
        } else {
            Err(SearchError::BrokenPromise { moves_played: path.moves.len() })
        }
    }
}

/// The ids of a lineage, root first. A short one needs no allocation.
#[inline]
pub(crate) fn path_of(
    lineage: impl Iterator<Item = Id> + Clone,
    meter: &mut Meter,
) -> Result<SmallVec<Id, 32>> {
    let (len, mut path) = (length_of(lineage.clone(), meter)?, SmallVec::new());
    if len > path.capacity() {
        meter.memory.allocate::<Id, ()>(0, len, || path.try_reserve_exact(len).ok())?;
    }
    path.resize(len, Id::NONE);
    for (place, id) in path.iter_mut().rev().zip(lineage) {
        meter.tick()?;
        *place = id;
    }
    Ok(path)
}

#[inline]
fn length_of(mut lineage: impl Iterator<Item = Id>, meter: &mut Meter) -> Result<usize> {
    lineage.try_fold(0, |len, _| meter.tick().map(|()| len + 1))
}

/// The solution that ends at `goal`. It is replayed, unless the tree lists its states, there are labels
/// for its moves, and there is a `cost_of` to give its cost from their number.
#[inline]
pub(crate) fn solution_at<S: Clone, C: Cost, K, L: Tree<S, K>, V: View<S, C>>(
    goal: Id,
    view: V,
    tree: &L,
    cost_of: Option<impl FnOnce(usize) -> Sum<C>>,
    bound: &CostBound<C>,
    labels: &mut Labels<V::Move>,
    meter: &mut Meter,
) -> Result<Solution<S, V::Move, C>> {
    if let Some(cost_of) = cost_of.filter(|_| labels.are_saved())
        && let Some(carried) = &L::LISTED
        && let len = length_of(tree.lineage(goal), meter)?
        && let Some(moves) = labels.take(len - 1)
    {
        let (cost, mut states) = (bound.certify_sum(cost_of(len - 1))?, Vec::new());
        meter.memory.reserve(&mut states, len)?;
        for id in tree.lineage(goal) {
            meter.tick()?;
            states.push(tree.state(Open { id, carried }).clone());
        }
        states.reverse();
        return Ok(Solution { states, moves, cost });
    }
    Replay::to(goal, view, tree, meter)?.solution(view.problem(), bound)
}
