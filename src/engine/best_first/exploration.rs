//! Every reachable state, with its least cost.

use std::hash::Hash;

use crate::model::cost::Cost;
use crate::model::error::SearchError;
use crate::model::problem::SearchProblem;
use crate::model::solution::{SolutionOf, replay};
use crate::store::tree::path_to;
use crate::store::{Id, StateList};

/// Every state that [`explore`](crate::explore()) reached, with its least cost.
///
/// The first look-up of a state builds a hash table of them all; iteration needs none.
#[derive(Clone, Debug)]
#[must_use]
pub struct Exploration<State, Cost> {
    pub(crate) states: StateList<State>,
    pub(crate) parents: Vec<Id>,
    pub(crate) costs: Vec<Cost>,
    /// The ids in order of cost.
    pub(crate) order: Vec<Id>,
    pub(crate) is_complete: bool,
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
        self.states.id_of(state).map(|id| self.costs[id as usize])
    }

    /// The states with their least costs, cheapest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&S, C)> + ExactSizeIterator + Clone {
        self.order.iter().map(|&id| (self.states.get(id), self.costs[id as usize]))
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
    ) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
    {
        let Some(id) = self.states.id_of(state) else { return Ok(None) };
        let path = path_to(&self.parents, id)?;
        replay(problem, path.len(), None, |step, state| self.states.get(path[step]) == state)
            .map(Some)
    }
}
