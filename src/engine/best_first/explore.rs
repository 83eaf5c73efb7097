//! Dijkstra's algorithm without a goal: every reachable state, with its least cost.

use std::hash::Hash;

use super::dijkstra::BestFirst;
use crate::engine::labels::Labels;
use crate::engine::replay::{Replay, path_of};
use crate::limits::{CostBound, Meter};
use crate::model::{Cost, Result, SearchError, SearchProblem, Solution, SolutionOf};
use crate::store::{Id, Link, Reusable, StateList, Ticket, Tree, View, lineage};

pub(crate) fn search<S: Clone + Eq + Hash, C: Cost>(
    view: impl View<S, C>,
    search: &mut BestFirst<S, C>,
    max_cost: Option<C>,
    meter: &mut Meter,
) -> Result<Exploration<S, C>> {
    search.begin(view, max_cost, meter)?;
    let mut order = Vec::new();
    while let Some(ticket) = search.settle_next(view, meter)? {
        meter.memory.push(&mut order, ticket.id())?;
        search.expand(view, ticket.open(), &mut Labels::new(), meter)?;
    }
    meter.record_stored(search.len());
    let (states, ways_in) = search.tree.take_lists();
    let is_complete = search.frontier.bound.is_complete();
    Ok(Exploration { states: StateList::new(states), ways_in, order, is_complete })
}

impl<S: Clone + Eq + Hash, C: Cost, L: Tree<S, C>> BestFirst<S, C, L, L::Carried> {
    /// Closes the next cheapest state, once it is sure that no pruned path there was cheaper.
    #[inline(always)]
    fn settle_next(
        &mut self,
        view: impl View<S, C>,
        meter: &mut Meter,
    ) -> Result<Option<Ticket<C, L::Carried>>> {
        let Some(next) = self.pop(view, meter)? else {
            self.review_pruned(view, meter)?;
            return self.frontier.bound.certify_all_states().map(|()| None);
        };
        // Only a pair that overflowed can have been, and a later way may yet beat the others.
        if !next.priority.is_within(self.frontier.lower_bound(next.priority)) {
            let mut bound = self.frontier.bound;
            let review = self.frontier.pruned.review(view, &self.tree, &mut bound, meter);
            review
                .and_then(|()| bound.certify(next.priority))
                .inspect_err(|_| _ = self.tree.set_closed(next.id(), false))?;
        }
        Ok(Some(next))
    }

    /// The next cheapest state. It is expanded only when the one after it is asked for.
    #[inline(always)]
    pub(crate) fn reach_next(
        &mut self,
        view: impl View<S, C>,
        meter: &mut Meter,
    ) -> Result<Option<(S, C)>> {
        if let Some(last) = self.paused.take() {
            self.expand(view, last.open(), &mut Labels::new(), meter)?;
        }
        self.paused = self.settle_next(view, meter)?;
        Ok(self.paused.as_ref().map(|next| (self.tree.state(next.open()).clone(), next.priority)))
    }

    /// The path to `state`, if that has been closed.
    pub(crate) fn path_to<V: View<S, C>>(
        &self,
        view: V,
        state: &S,
    ) -> Result<Option<Solution<S, V::Move, C>>> {
        let id = self.tree.id_of(view, state).unwrap_or(None);
        let play = |id| {
            Replay::to(id, view, &self.tree, &mut Meter::unlimited())?.within(&CostBound::new(None))
        };
        id.filter(|&id| self.tree.link(id).is_closed()).map(play).transpose()
    }
}

/// Every state that [`explore`](crate::explore()) reached, with its least cost.
///
/// The first look-up of a state builds a hash table of them all; iteration needs none.
#[derive(Clone, Debug)]
#[must_use]
pub struct Exploration<State, Cost> {
    states: StateList<State>,
    ways_in: Vec<(Link, Cost)>,
    /// The ids in order of cost.
    order: Vec<Id>,
    is_complete: bool,
}

impl<S: Eq + Hash, C: Cost> Exploration<S, C> {
    /// How many states were reached.
    #[must_use]
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether no state was reached, as when there are no starts.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// False when [`max_cost`](crate::Searcher::max_cost) left reachable states out.
    #[must_use]
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// The least cost from a start to `state`, if it was reached.
    #[must_use]
    pub fn cost_to(&self, state: &S) -> Option<C> {
        self.states.id_of(state).map(|id| self.ways_in[id.index()].1)
    }

    /// The states with their least costs, cheapest first.
    pub fn iter(&self) -> ExplorationIter<'_, S, C> {
        self.into_iter()
    }

    /// The states whose least cost is the greatest, each with that cost.
    pub fn farthest(&self) -> impl Iterator<Item = (&S, C)> + Clone {
        let greatest = self.iter().next_back().map(|(_, cost)| cost);
        self.iter().rev().take_while(move |&(_, cost)| Some(cost) == greatest)
    }

    /// A cheapest path from a start to `state`, if it was reached. Moves are not stored, so this
    /// takes the problem that was explored.
    ///
    /// # Errors
    ///
    /// [`SearchError::BrokenPromise`] if the path does not play on `problem`, and
    /// [`SearchError::OutOfMemory`].
    pub fn solution_to<P>(
        &self,
        problem: &P,
        state: &S,
    ) -> std::result::Result<Option<SolutionOf<P>>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
    {
        let Some(id) = self.states.id_of(state) else { return Ok(None) };
        let meter = &mut Meter::unlimited();
        let path = path_of(lineage(id, |id| self.ways_in[id.index()].0), meter)?;
        let belongs = |step: usize, state: &S| self.states.as_slice()[path[step].index()] == *state;
        Replay::new(problem, path.len(), meter, belongs)?.within(&CostBound::new(None)).map(Some)
    }
}

impl<'a, S, C: Copy> IntoIterator for &'a Exploration<S, C> {
    type Item = (&'a S, C);
    type IntoIter = ExplorationIter<'a, S, C>;

    fn into_iter(self) -> Self::IntoIter {
        ExplorationIter { reached: self, order: self.order.iter() }
    }
}

/// The states of an [`Exploration`] with their least costs, cheapest first.
#[derive(Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct ExplorationIter<'a, State, Cost> {
    reached: &'a Exploration<State, Cost>,
    order: std::slice::Iter<'a, Id>,
}

impl<'a, S, C: Copy> ExplorationIter<'a, S, C> {
    fn item(&self, id: Id) -> (&'a S, C) {
        (&self.reached.states.as_slice()[id.index()], self.reached.ways_in[id.index()].1)
    }
}

impl<'a, S, C: Copy> Iterator for ExplorationIter<'a, S, C> {
    type Item = (&'a S, C);

    fn next(&mut self) -> Option<Self::Item> {
        self.order.next().map(|&id| self.item(id))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.order.size_hint()
    }
}

impl<S, C: Copy> DoubleEndedIterator for ExplorationIter<'_, S, C> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.order.next_back().map(|&id| self.item(id))
    }
}

impl<S, C: Copy> ExactSizeIterator for ExplorationIter<'_, S, C> {}

impl<S, C> Clone for ExplorationIter<'_, S, C> {
    fn clone(&self) -> Self {
        Self { reached: self.reached, order: self.order.clone() }
    }
}
