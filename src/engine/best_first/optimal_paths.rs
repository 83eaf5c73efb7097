//! All solutions of least cost: a best-first search that keeps its ties, and then a walk back from
//! the goals.

use std::hash::Hash;

use super::frontier::{Frontier, Order, Place};
use super::listing::Listing;
use super::open::BestFirst;
use super::ties::Ties;
use crate::engine::bound::CostBound;
use crate::engine::labels::Labels;
use crate::engine::path_count::{self, Edge};
use crate::model::cost::Cost;
use crate::model::error::{Result, SearchError};
use crate::model::problem::SearchProblem;
use crate::model::solution::SolutionOf;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::set::StateList;
use crate::store::tree::{Handle, TreeFor};

pub(crate) type OptimalPathsOf<P> =
    OptimalPaths<<P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// The order `O`, in a search that notes its ties.
pub(crate) struct WithTies<O>(O);

impl<P: SearchProblem, O: Order<P>> Order<P> for WithTies<O> {
    const IS_INFORMED: bool = O::IS_INFORMED;
    const KEEPS_TIES: bool = true;

    #[inline(always)]
    fn place(
        problem: &P,
        state: &P::State,
        cost: P::Cost,
        frontier: &Frontier<P::State, P::Cost, impl Handle>,
        meter: &mut Meter,
    ) -> Place<P::Cost> {
        O::place(problem, state, cost, frontier, meter)
    }
}

pub(crate) fn search<P: SearchProblem, T: TreeFor<P, Handle = Id>, O: Order<P>>(
    mut open: BestFirst<'_, P, T, WithTies<O>>,
) -> Result<Option<OptimalPathsOf<P>>> {
    open.begin(0)?;
    let (mut goals, mut best) = (Vec::new(), None);
    while let Some(id) = open.pop()? {
        if best.is_some_and(|best| open.frontier.level > best) {
            break;
        }
        if open.is_goal(&id) {
            best.get_or_insert(open.frontier.level);
            open.meter.push(&mut goals, Edge::new(id, P::Cost::ZERO))?;
        } else if open.may_expand()? {
            open.expand(id, &mut Labels::new());
        }
    }
    open.finish(goals.first().map(|goal| goal.to))?;
    let Some(goal) = open.frontier.goal else { return Ok(None) };
    let ties = std::mem::take(&mut open.frontier.ties);
    let cost = open.tree.cost(goal);
    open.frontier.bound.certify(cost)?;
    gather::<P, T>(cost, goals, ties, open.tree, open.meter).map(Some)
}

/// Follows links and ties back from the goals, counts the paths, and copies out the states on them.
fn gather<P: SearchProblem, T: TreeFor<P, Handle = Id>>(
    cost: P::Cost,
    mut goals: Vec<Edge<P::Cost>>,
    ties: Ties,
    tree: &T,
    meter: &mut Meter,
) -> Result<OptimalPathsOf<P>> {
    let mut members = Members { ids: Vec::new(), numbers: meter.zeroed(tree.len())? };
    for goal in &mut goals {
        goal.to = members.number(goal.to, meter)?;
    }
    let count = path_count::count(goals, &CostBound::new(None), meter, |member, edges, meter| {
        meter.tick()?;
        let id = members.ids[member.index()];
        let parent = Some(tree.link(id).parent()).filter(|&parent| parent != Id::NONE);
        for mut edge in ties.of(id).chain(parent.map(|id| Edge::new(id, P::Cost::ZERO))) {
            edge.to = members.number(edge.to, meter)?;
            meter.push(edges, edge)?;
        }
        Ok(parent.is_none())
    })?;
    ties.free(meter);
    meter.free(&mut members.numbers);

    let (mut states, mut costs) = (Vec::new(), Vec::new());
    meter.reserve(&mut states, members.ids.len())?;
    meter.reserve(&mut costs, members.ids.len())?;
    for &id in &members.ids {
        meter.tick()?;
        states.push(tree.state(&id).clone());
        costs.push(tree.cost(id));
    }
    Ok(OptimalPaths { cost, count, states: StateList::new(states), costs })
}

/// The states on optimal paths. They are usually few, and so are numbered anew.
struct Members {
    /// The id in the tree of each.
    ids: Vec<Id>,
    /// For each id in the tree, its new number plus one, or zero.
    numbers: Vec<u32>,
}

impl Members {
    #[inline]
    fn number(&mut self, id: Id, meter: &mut Meter) -> Result<Id> {
        let number = &mut self.numbers[id.index()];
        if *number == 0 {
            meter.push(&mut self.ids, id)?;
            *number = self.ids.len() as u32;
        }
        Ok(Id::new(*number as usize - 1))
    }
}

/// The solutions of least cost that [`optimal_paths`](crate::optimal_paths()) or
/// [`astar_paths`](crate::astar_paths()) found.
///
/// It holds only the states that lie on them.
#[derive(Clone, Debug)]
#[must_use]
pub struct OptimalPaths<State, Cost> {
    cost: Cost,
    count: Result<u128>,
    states: StateList<State>,
    /// The least cost from a start to each of `states`.
    costs: Vec<Cost>,
}

impl<S: Clone + Eq + Hash, C: Cost> OptimalPaths<S, C> {
    /// What each of the paths costs.
    #[must_use]
    pub fn cost(&self) -> C {
        self.cost
    }

    /// How many paths there are, worked out without listing them.
    ///
    /// # Errors
    ///
    /// [`SearchError::EndlessPaths`] if a cycle of free moves lies on one, and
    /// [`SearchError::CountOverflow`] past `u128`. The other methods work in both cases.
    pub fn count(&self) -> std::result::Result<u128, SearchError> {
        self.count.clone()
    }

    /// Each state that lies on any of the paths, once.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> + Clone {
        self.states.as_slice().iter()
    }

    /// Lists the paths lazily, leaving out those that repeat a state. Moves are not stored, so this
    /// takes the problem that was searched.
    ///
    /// Without free cycles, each path takes one expansion for each of its steps at most. With them,
    /// each step may take a pass over all the [`states`](Self::states).
    pub fn solutions<'a, P>(&'a self, problem: &'a P) -> impl Iterator<Item = SolutionOf<P>>
    where
        P: SearchProblem<State = S, Cost = C, Move: Clone>,
    {
        Listing::new(problem, &self.states, &self.costs, self.cost)
    }
}
