//! Dijkstra's algorithm without a goal: every reachable state, with its least cost.

use std::hash::Hash;

use super::dijkstra::ByCost;
use super::open::BestFirst;
use crate::engine::bound::CostBound;
use crate::engine::expand::NumberedOf;
use crate::engine::labels::Labels;
use crate::engine::replay::{path_of, replay};
use crate::model::cost::Cost;
use crate::model::error::{Result, SearchError};
use crate::model::problem::SearchProblem;
use crate::model::solution::SolutionOf;
use crate::store::Lookup;
use crate::store::id::{Id, Link, lineage};
use crate::store::meter::Meter;
use crate::store::set::StateList;
use crate::store::tree::{Handle, Tree, TreeFor};

pub(crate) fn search<P: SearchProblem, T: Lookup<P>>(
    mut open: BestFirst<'_, P, NumberedOf<P, T>, ByCost>,
) -> Result<Exploration<P::State, P::Cost>> {
    open.begin(0)?;
    let mut order = Vec::new();
    while let Some(id) = next(&mut open)? {
        open.meter.push(&mut order, id)?;
    }
    open.meter.record_stored(open.tree.len());
    let (states, ways_in) = open.tree.take_lists();
    let is_complete = open.frontier.bound.is_complete();
    Ok(Exploration { states: StateList::new(states), ways_in, order, is_complete })
}

/// Closes the next cheapest state. It is expanded only when the one after it is asked for.
#[inline(always)]
pub(crate) fn next<P: SearchProblem, T: TreeFor<P>>(
    open: &mut BestFirst<'_, P, T, ByCost>,
) -> Result<Option<T::Handle>> {
    if let Some(last) = open.frontier.paused.take()
        && open.may_expand()?
    {
        open.expand(last, &mut Labels::new());
    }
    let (next, level) = (open.pop()?, open.frontier.level);
    match &next {
        None => {
            open.review_pruned()?;
            open.frontier.bound.certify_all_states()?;
        }
        // A pair that overflowed may have been a cheaper way to this state.
        Some(next) if !level.is_within(open.frontier.lower_bound(level)) => {
            let mut bound = open.frontier.bound;
            let review =
                open.frontier.pruned.review(open.problem, open.tree, &mut bound, open.meter);
            review
                .and_then(|()| bound.certify(level))
                .inspect_err(|_| open.tree.reopen(next.id()))?;
        }
        Some(_) => {}
    }
    open.frontier.paused.clone_from(&next);
    Ok(next)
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
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&S, C)> + ExactSizeIterator + Clone {
        self.order
            .iter()
            .map(|&id| (&self.states.as_slice()[id.index()], self.ways_in[id.index()].1))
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
        let meter = &mut Meter::default();
        let path = path_of(lineage(id, |id| self.ways_in[id.index()].0), meter)?;
        let belongs = |step: usize, state: &S| self.states.as_slice()[path[step].index()] == *state;
        replay(problem, path.len(), &CostBound::new(None), meter, belongs).map(Some)
    }
}
