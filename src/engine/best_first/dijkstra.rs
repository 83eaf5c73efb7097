//! Dijkstra's algorithm and A*: cheapest first, until a goal leaves the queue.

use std::marker::PhantomData;

use crate::engine::best_first::frontier::{BestFirst, Verdict, Visitor};
use crate::engine::front::{Forward, Front};
use crate::engine::limits::Control;
use crate::model::cost::Cost;
use crate::model::error::Result;
use crate::model::problem::{Heuristic, SearchProblem};
use crate::model::solution::SolutionOf;
use crate::store::{Id, Lookup};

/// Where a search gets its estimates from.
pub(crate) trait Guide<P: SearchProblem> {
    const INFORMED: bool;
    fn estimate(problem: &P, state: &P::State) -> P::Cost;
}

/// No estimates: Dijkstra's algorithm.
pub(crate) struct Blind;

impl<P: SearchProblem> Guide<P> for Blind {
    const INFORMED: bool = false;

    fn estimate(_: &P, _: &P::State) -> P::Cost {
        P::Cost::ZERO
    }
}

/// The problem's own estimates: A*.
pub(crate) struct Informed;

impl<P: Heuristic> Guide<P> for Informed {
    const INFORMED: bool = true;

    #[inline]
    fn estimate(problem: &P, state: &P::State) -> P::Cost {
        problem.estimate(state)
    }
}

struct FirstGoal<G> {
    goal: Option<Id>,
    guide: PhantomData<G>,
}

impl<P: SearchProblem, G: Guide<P>> Visitor<P> for FirstGoal<G> {
    type Direction = Forward;
    const INFORMED: bool = G::INFORMED;

    #[inline]
    fn estimate(&self, problem: &P, state: &P::State) -> P::Cost {
        G::estimate(problem, state)
    }

    #[inline]
    fn settle(&mut self, problem: &P, id: Id, state: &P::State, _: P::Cost) -> Result<Verdict> {
        if !problem.is_goal(state) {
            return Ok(Verdict::Expand);
        }
        self.goal = Some(id);
        Ok(Verdict::Stop)
    }
}

pub(crate) fn cheapest_path<P: SearchProblem, T: Lookup<P>, G: Guide<P>>(
    front: &mut Front<P::State, P::Cost, T>,
    problem: &P,
    control: &mut Control<P::Cost>,
) -> Result<Option<SolutionOf<P>>> {
    let mut visitor = FirstGoal { goal: None, guide: PhantomData::<G> };
    let reached_all = BestFirst::run(front, problem, &mut visitor, control)?;
    let Some(goal) = visitor.goal else { return front.ceiling.no_goal(reached_all) };
    front.solution(problem, goal).map(Some)
}
