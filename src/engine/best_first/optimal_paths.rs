//! All solutions of least cost: a best-first search that keeps its ties, and then a walk back from
//! the goals.

use std::hash::Hash;

use super::dijkstra::BestFirst;
use super::listing::Listing;
use super::ties::Ties;
use crate::engine::labels::Labels;
use crate::engine::path_count::{self, Edge};
use crate::limits::{CostBound, Meter};
use crate::model::{Cost, Result, SearchError, SearchProblem, SolutionOf};
use crate::store::{Id, Listed, Reusable, StateList, Tree, View};

pub(crate) fn search<S: Clone + Eq + Hash, C: Cost>(
    view: impl View<S, C>,
    search: &mut BestFirst<S, C>,
    max_cost: Option<C>,
    meter: &mut Meter,
) -> Result<Option<OptimalPaths<S, C>>> {
    search.frontier.ties = Some(Ties::default());
    search.tree.keeps_ties = true;
    search.begin(view, max_cost, meter)?;
    let (mut goals, mut best) = (Vec::new(), None);
    while let Some(ticket) = search.pop(view, meter)? {
        if best.is_some_and(|best| ticket.priority > best) {
            break;
        } else if view.is_goal(&search.tree[ticket.id()]) {
            best.get_or_insert(search.frontier.level);
            meter.memory.push(&mut goals, Edge::new(ticket.id(), C::ZERO))?;
        } else {
            search.expand(view, ticket.open(), &mut Labels::new(), meter)?;
        }
    }
    search.finish(view, goals.first().map(|goal| goal.to), meter)?;
    let (Some(goal), Some(ties)) = (search.goal, search.frontier.ties.take()) else {
        return Ok(None);
    };
    let cost = search.tree.cost(goal);
    search.frontier.bound.certify(cost)?;
    collect(cost, goals, ties, &search.tree, meter).map(Some)
}

/// Follows links and ties back from the goals, counts the paths, and copies out the states on them.
fn collect<S: Clone + Eq + Hash, C: Cost>(
    cost: C,
    mut goals: Vec<Edge<C>>,
    ties: Ties,
    tree: &Listed<S, C>,
    meter: &mut Meter,
) -> Result<OptimalPaths<S, C>> {
    let mut members = Members { ids: Vec::new(), numbers: meter.memory.zeroed(tree.len())? };
    for goal in &mut goals {
        goal.to = members.number(goal.to, meter)?;
    }
    let count = path_count::count(goals, &CostBound::new(None), meter, |member, edges, meter| {
        meter.tick()?;
        let id = members.ids[member.index()];
        let parent = Some(tree.link(id).parent()).filter(|&parent| parent != Id::NONE);
        for mut edge in ties.of(id).chain(parent.map(|id| Edge::new(id, C::ZERO))) {
            edge.to = members.number(edge.to, meter)?;
            meter.memory.push(edges, edge)?;
        }
        Ok(parent.is_none())
    })?;
    ties.free(meter);
    meter.memory.free(&mut members.numbers);

    let (mut states, mut costs) = (Vec::new(), Vec::new());
    meter.memory.reserve(&mut states, members.ids.len())?;
    meter.memory.reserve(&mut costs, members.ids.len())?;
    for &id in &members.ids {
        meter.tick()?;
        states.push(tree[id].clone());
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
    fn number(&mut self, id: Id, meter: &mut Meter) -> Result<Id> {
        let number = &mut self.numbers[id.index()];
        if *number == 0 {
            meter.memory.push(&mut self.ids, id)?;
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
