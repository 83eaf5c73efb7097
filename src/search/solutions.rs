//! The solutions of a problem as a lazy iterator.

use std::fmt;
use std::iter::FusedIterator;

use super::searcher::Searcher;
use crate::engine::depth_first::solutions::Enumeration;
use crate::limits::{Meter, Step};
use crate::model::{Cost, Heuristic, SearchError, SearchProblem, SolutionOf, Statistics};

/// Every solution, cheapest first, from [`solutions`](crate::solutions()). It ends after an error.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Solutions<P: SearchProblem> {
    engine: Enumeration<P::State, P::Cost>,
    meter: Meter,
    problem: P,
    has_begun: bool,
    has_ended: bool,
}

impl<S, C: Cost, T> Searcher<S, C, T> {
    /// Every solution, lazily and cheapest first. The iterator takes over the searcher, and uses no store.
    ///
    /// The items hold the errors of [`solutions`](crate::solutions()), and the limits but for `max_cost`:
    /// under that the iterator ends after the solutions within the limit. `max_states` counts expansions, and
    /// a `timeout` only the time inside `next`.
    pub fn solutions<P: Heuristic<State = S, Cost = C>>(self, problem: P) -> Solutions<P> {
        let Self { mut meter, max_cost, .. } = self;
        meter.reset(0);
        let engine = Enumeration::new(max_cost);
        Solutions { engine, meter, problem, has_begun: false, has_ended: false }
    }
}

impl<P: Heuristic> Solutions<P> {
    /// The work so far.
    #[must_use]
    pub fn statistics(&self) -> Statistics {
        self.meter.statistics()
    }

    fn advance(&mut self) -> Result<Option<SolutionOf<P>>, SearchError> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.engine.begin(&self.problem, &mut self.meter)?;
        }
        self.engine.next(&self.problem, &mut self.meter)
    }
}

impl<P: Heuristic> Iterator for Solutions<P> {
    type Item = Result<SolutionOf<P>, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        // Set first, in case the problem panics.
        if std::mem::replace(&mut self.has_ended, true) {
            return None;
        }
        self.meter.resume(Step::ToTheEnd);
        let item = self.advance().transpose();
        self.meter.suspend();
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}

impl<P: Heuristic> FusedIterator for Solutions<P> {}

impl<P: SearchProblem> fmt::Debug for Solutions<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let statistics = self.meter.statistics();
        f.debug_struct("Solutions").field("statistics", &statistics).finish_non_exhaustive()
    }
}
