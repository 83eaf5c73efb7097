//! The states of a problem as a lazy iterator.

use std::fmt;
use std::iter::FusedIterator;

use super::engines::{Dijkstra, Pausable, Task};
use super::searcher::{Searcher, SearcherOf};
use super::tables::Tables;
use crate::engine::labels::Labels;
use crate::limits::Step;
use crate::model::{SearchError, SearchProblem, SolutionOf, Statistics};
use crate::store::{Forward, Hashed, Reusable, Store};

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
        let view = Forward(&self.problem, T::default());
        match &self.searcher.tables {
            Tables::FlatDijkstra(engine) if T::IS_INDEXED => engine.path_to(view, state),
            Tables::BestFirst(engine) if self.has_begun => engine.path_to(view, state),
            _ => Ok(None),
        }
    }

    /// The work so far.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        let stored = match &self.searcher.tables {
            Tables::FlatDijkstra(engine) => engine.len(),
            Tables::BestFirst(engine) => engine.len(),
            _ => 0,
        };
        Statistics { stored, ..self.searcher.statistics() }
    }

    fn advance(&mut self) -> Result<Option<Reached<P>>, SearchError> {
        let Searcher { tables, meter, max_cost, .. } = &mut self.searcher;
        if !self.has_begun || meter.is_timed() {
            meter.resume(Step::ToTheEnd);
        }
        if !std::mem::replace(&mut self.has_begun, true) {
            let labels = &mut Labels::new();
            let task = &mut Task { problem: &self.problem, max_cost: *max_cost, labels, meter };
            <Dijkstra as Pausable<P, T>>::begin(tables, task)?;
        }
        let view = Forward(&self.problem, T::default());
        let next = match tables {
            Tables::FlatDijkstra(engine) if T::IS_INDEXED => engine.reach_next(view, meter)?,
            Tables::BestFirst(engine) => engine.reach_next(view, meter)?,
            _ => None,
        };
        meter.suspend();
        Ok(next)
    }
}

impl<P: SearchProblem, T: Store<P>> Iterator for Reach<P, T> {
    type Item = Result<(P::State, P::Cost), SearchError>;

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
