//! Dijkstra's algorithm that keeps its ties, and then works back from the goals.

use crate::engine::best_first::frontier::{BestFirst, Verdict, Visitor};
use crate::engine::best_first::paths::OptimalPaths;
use crate::engine::front::{Forward, Front};
use crate::engine::limits::{Control, Usage};
use crate::model::cost::Cost;
use crate::model::error::{Result, SearchError};
use crate::model::problem::SearchProblem;
use crate::store::memory::{Table, zeroed};
use crate::store::tree::{NO_PARENT, parent_of};
use crate::store::{Id, Lookup, StateList};

/// A move into `state` that was as cheap as the best one known at the time.
struct Tie<C> {
    state: Id,
    parent: Id,
    cost: C,
}

struct AllGoals<C> {
    best: Option<C>,
    goals: Vec<Id>,
    ties: Vec<Tie<C>>,
}

impl<P: SearchProblem> Visitor<P> for AllGoals<P::Cost> {
    type Direction = Forward;
    const KEEPS_STATES: bool = true;
    const KEEPS_TIES: bool = true;

    #[inline]
    fn settle(&mut self, problem: &P, id: Id, state: &P::State, cost: P::Cost) -> Result<Verdict> {
        if self.best.is_some_and(|best| cost > best) {
            return Ok(Verdict::Stop);
        }
        if !problem.is_goal(state) {
            return Ok(Verdict::Expand);
        }
        self.best = Some(cost);
        self.goals.try_push(id)?;
        Ok(Verdict::Skip)
    }

    #[inline]
    fn tie(&mut self, state: Id, parent: Id, cost: P::Cost) -> Result<()> {
        if parent == NO_PARENT { Ok(()) } else { self.ties.try_push(Tie { state, parent, cost }) }
    }

    fn usage(&self) -> Usage {
        Usage { stored: 0, bytes: self.goals.bytes() + self.ties.bytes() }
    }
}

type PathsOf<P> = OptimalPaths<<P as SearchProblem>::State, <P as SearchProblem>::Cost>;

pub(crate) fn optimal_paths<P: SearchProblem, T: Lookup<P>>(
    front: &mut Front<P::State, P::Cost, T>,
    problem: &P,
    control: &mut Control<P::Cost>,
) -> Result<Option<PathsOf<P>>> {
    let mut found = AllGoals { best: None, goals: Vec::new(), ties: Vec::new() };
    let reached_all = BestFirst::run(front, problem, &mut found, control)?;
    let Some(cost) = found.best else { return front.ceiling.no_goal(reached_all) };
    front.ceiling.certify(cost)?;

    let tree = &front.tree;
    found.ties.retain(|tie| tie.cost == tree.cost(tie.state));
    let goal_count = found.goals.len();
    let graph = OptimalMoves::behind(found.goals, &tree.parents, &found.ties)?;
    let (mut states, mut costs) = (Vec::new(), Vec::new());
    states.try_hold(graph.members.len())?;
    costs.try_hold(graph.members.len())?;
    states.extend(graph.members.iter().map(|&id| tree.state(id).clone()));
    costs.extend(graph.members.iter().map(|&id| tree.cost(id)));
    let count = graph.count_paths(goal_count, &tree.parents)?;
    Ok(Some(OptimalPaths { cost, count, states: StateList::new(states), costs }))
}

/// The states and moves that lie on some optimal path. States are numbered anew, goals first.
struct OptimalMoves {
    /// The id in the tree of each state.
    members: Vec<Id>,
    /// The moves into state `n` come from `sources[bounds[n]..bounds[n + 1]]`.
    sources: Vec<Id>,
    bounds: Vec<usize>,
}

impl OptimalMoves {
    /// Follows parents and ties back from the goals.
    fn behind<C: Cost>(goals: Vec<Id>, parents: &[Id], ties: &[Tie<C>]) -> Result<Self> {
        // Each state's ties as a linked list, and its new number; all 1 higher, so that 0 is none.
        let (mut first_tie, mut next_tie) = (zeroed::<usize>(parents.len())?, zeroed(ties.len())?);
        for (at, tie) in ties.iter().enumerate() {
            next_tie[at] = std::mem::replace(&mut first_tie[tie.state as usize], at + 1);
        }
        let mut numbers = zeroed::<Id>(parents.len())?;
        (1..).zip(&goals).for_each(|(number, &goal)| numbers[goal as usize] = number);

        let mut graph = Self { members: goals, sources: Vec::new(), bounds: Vec::new() };
        graph.bounds.try_push(0)?;
        while let Some(&id) = graph.members.get(graph.bounds.len() - 1) {
            let first = first_tie[id as usize].checked_sub(1);
            let tied = std::iter::successors(first, |&at| next_tie[at].checked_sub(1));
            for source in tied.map(|at| ties[at].parent).chain(parent_of(parents, id)) {
                let number = &mut numbers[source as usize];
                if *number == 0 {
                    graph.members.try_push(source)?;
                    *number = graph.members.len() as Id;
                }
                graph.sources.try_push(*number - 1)?;
            }
            graph.bounds.try_push(graph.sources.len())?;
        }
        Ok(graph)
    }

    /// Sums the ways to a goal in topological order. The inner error is the count's own.
    fn count_paths(&self, goal_count: usize, parents: &[Id]) -> Result<Result<u128>> {
        let mut moves_left = zeroed::<usize>(self.members.len())?;
        self.sources.iter().for_each(|&source| moves_left[source as usize] += 1);
        let mut ways = zeroed::<u128>(self.members.len())?;
        ways[..goal_count].fill(1);
        let mut ready = Vec::new();
        (0..goal_count).try_for_each(|goal| ready.try_push(goal))?;

        let (mut total, mut finished, mut overflowed) = (0, 0, false);
        let mut add = |sum: &mut u128, more: u128| {
            overflowed |= sum.checked_add(more).is_none();
            *sum = sum.saturating_add(more);
        };
        while let Some(state) = ready.pop() {
            finished += 1;
            let onward = ways[state];
            if parent_of(parents, self.members[state]).is_none() {
                add(&mut total, onward);
            }
            for &source in &self.sources[self.bounds[state]..self.bounds[state + 1]] {
                let source = source as usize;
                add(&mut ways[source], onward);
                moves_left[source] -= 1;
                if moves_left[source] == 0 {
                    ready.try_push(source)?;
                }
            }
        }
        Ok(match (finished < self.members.len(), overflowed) {
            (true, _) => Err(SearchError::EndlessPaths),
            (_, true) => Err(SearchError::CountOverflow),
            _ => Ok(total),
        })
    }
}
