//! The states of a problem as a lazy iterator.

use std::fmt;
use std::iter::FusedIterator;

use super::searcher::{Searcher, SearcherOf};
use super::store::Store;
use crate::engine::best_first::dijkstra::ByCost;
use crate::engine::best_first::explore;
use crate::engine::best_first::open::BestFirst;
use crate::engine::bound::CostBound;
use crate::engine::replay::replay_to;
use crate::engine::tables::Tables;
use crate::model::error::SearchError;
use crate::model::problem::SearchProblem;
use crate::model::solution::SolutionOf;
use crate::model::statistics::Statistics;
use crate::store::Hashed;
use crate::store::Reusable;
use crate::store::meter::{Meter, Stint};
use crate::store::tree::{Tree, TreeFor};

/// The reachable states with their least costs, cheapest first, from [`reach`](crate::reach()).
///
/// A state is expanded only when the one after it is asked for. The iterator ends after an error.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Reach<P: SearchProblem, Store = Hashed> {
    searcher: SearcherOf<P, Store>,
    problem: P,
    has_begun: bool,
    has_ended: bool,
}

type Reached<P> = (<P as SearchProblem>::State, <P as SearchProblem>::Cost);

impl<S, C, T> Searcher<S, C, T> {
    /// The reachable states with their least costs, lazily.
    ///
    /// The items hold the errors of [`reach`](crate::reach()), and the limits but for `max_cost`:
    /// under that the iterator ends after the states within the limit. A `timeout` counts only the
    /// time inside `next`.
    pub fn reach<P>(mut self, problem: P) -> Reach<P, T>
    where
        P: SearchProblem<State = S, Cost = C>,
        T: Store<P>,
    {
        self.begin();
        Reach { searcher: self, problem, has_begun: false, has_ended: false }
    }
}

impl<P: SearchProblem, T: Store<P>> Reach<P, T> {
    /// A cheapest path from a start to `state`, if the iterator has yielded it.
    ///
    /// # Errors
    ///
    /// [`SearchError::BrokenPromise`] if the path does not play, and [`SearchError::OutOfMemory`].
    pub fn solution_to(&self, state: &P::State) -> Result<Option<SolutionOf<P>>, SearchError> {
        let tables = T::dijkstra(&self.searcher.workspace.forward).as_ref();
        let Some(Tables { tree, .. }) = tables.filter(|_| self.has_begun) else { return Ok(None) };
        let Some(id) = tree.id_of(&self.problem, state).filter(|&id| tree.link(id).is_closed())
        else {
            return Ok(None);
        };
        replay_to(&self.problem, tree, id, &CostBound::new(None), &mut Meter::default()).map(Some)
    }

    /// The work so far.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        let stored = self.searcher.workspace.states();
        Statistics { stored, ..self.searcher.statistics() }
    }

    #[inline]
    fn advance(&mut self) -> Result<Option<Reached<P>>, SearchError> {
        let Searcher { workspace, meter, max_cost, .. } = &mut self.searcher;
        if !std::mem::replace(&mut self.has_begun, true) {
            meter.resume(Stint::ToTheEnd);
            let Tables { frontier, tree } =
                Tables::begin(T::dijkstra_mut(&mut workspace.forward), *max_cost);
            BestFirst::<P, _, ByCost>::new(&self.problem, frontier, tree, meter).begin(0)?;
        } else if meter.is_timed() {
            meter.resume(Stint::ToTheEnd);
        }
        let Tables { frontier, tree } = Tables::resume(T::dijkstra_mut(&mut workspace.forward));
        let next = explore::next(&mut BestFirst::new(&self.problem, frontier, tree, meter))?;
        meter.suspend();
        Ok(next.map(|next| (tree.state(&next).clone(), frontier.level)))
    }
}

impl<P: SearchProblem, T: Store<P>> Iterator for Reach<P, T> {
    type Item = Result<(P::State, P::Cost), SearchError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        // Set first, in case the problem panics.
        if std::mem::replace(&mut self.has_ended, true) {
            return None;
        }
        let item = self.advance().transpose();
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}

impl<P: SearchProblem, T: Store<P>> FusedIterator for Reach<P, T> {}

impl<P: SearchProblem, T> fmt::Debug for Reach<P, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reach").field("searcher", &self.searcher).finish_non_exhaustive()
    }
}
