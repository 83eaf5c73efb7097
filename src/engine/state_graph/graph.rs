//! The finished graph, and what users ask of it.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::ops::Range;

use super::dot::Picture;
use super::yen::Yen;
use crate::engine::replay::Replay;
use crate::limits::{CostBound, Meter};
use crate::model::{Cost, SearchError, SearchProblem, SolutionOf};
use crate::store::{Id, StateList};

/// Every state that play can reach, with its moves and its least costs from a start and to a goal, from
/// [`state_graph`](crate::state_graph()).
///
/// It keeps no labels, so the methods that give moves take the problem that it was built from. It keeps
/// none of the searcher's limits either.
#[derive(Clone, Debug)]
#[must_use]
pub struct StateGraph<State, Cost> {
    pub(super) states: StateList<State>,
    pub(super) records: Vec<Record<Cost>>,
    /// The first `starts` of these lead from nowhere to the starts, which have the first ids.
    pub(super) edges: Vec<Edge<Cost>>,
    pub(super) starts: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge<C> {
    pub(super) to: Id,
    pub(super) cost: C,
}

#[derive(Clone, Debug)]
pub(super) struct Record<C> {
    pub(super) edges: Range<u32>,
    pub(super) from_start: C,
    pub(super) to_goal: C,
    /// The next state on a cheapest way to a goal: itself for a goal, and none if it is stuck.
    pub(super) next: Id,
}

impl<C: Cost> Record<C> {
    pub(super) const UNREACHED: Self =
        Self { edges: 0..0, from_start: C::MAX, to_goal: C::ZERO, next: Id::NONE };

    pub(super) fn cost_to_goal(&self) -> Option<C> {
        (self.next != Id::NONE).then_some(self.to_goal)
    }

    pub(super) fn edges_in<'a>(&self, edges: &'a [Edge<C>]) -> &'a [Edge<C>] {
        &edges[self.edges.start as usize..self.edges.end as usize]
    }
}

impl<S: Clone + Eq + Hash, C: Cost> StateGraph<S, C> {
    /// The number of states.
    #[must_use]
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether there are no states, as when there are no starts.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The states in the order of their ids, which begins with the starts.
    pub fn nodes(
        &self,
    ) -> impl DoubleEndedIterator<Item = Node<'_, S, C>> + ExactSizeIterator + Clone {
        (0..self.len()).map(|id| Node { graph: self, id: Id::new(id) })
    }

    /// The node of `state`, or `None` if play cannot reach it.
    #[must_use]
    pub fn node(&self, state: &S) -> Option<Node<'_, S, C>> {
        self.states.id_of(state).map(|id| Node { graph: self, id })
    }

    /// A cheapest way from `state` to a goal, or `None` if it is stuck. Its first move is a hint.
    ///
    /// It plays from that very state, even if the graph holds a mirror image of it.
    ///
    /// # Errors
    ///
    /// [`UnknownState`](SearchError::UnknownState) if play cannot reach `state`,
    /// [`BrokenPromise`](SearchError::BrokenPromise) if the path does not play on `problem`, and
    /// [`OutOfMemory`](SearchError::OutOfMemory).
    pub fn solution_from<P>(
        &self,
        problem: &P,
        state: &S,
    ) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
    {
        let (meter, mut path) = (&mut Meter::unlimited(), Vec::new());
        let mut id = self.states.id_of(state).ok_or(SearchError::UnknownState)?;
        while path.last() != Some(&id) {
            if id == Id::NONE {
                return Ok(None);
            }
            meter.memory.push(&mut path, id)?;
            id = self.records[id.index()].next;
        }
        let belongs = |step: usize, state: &S| self.states.as_slice()[path[step].index()] == *state;
        Replay::cheapest(problem, state.clone(), path.len(), meter, belongs)?
            .solution(problem, &CostBound::new(None))
            .map(Some)
    }

    /// Lists every solution lazily, cheapest first: the k shortest paths without loops.
    ///
    /// The solutions are those of [`solutions`](crate::solutions()). Each takes a few searches of the graph for
    /// each move that branches off it at worst, and usually far less, whatever cycles there are. It keeps the
    /// solutions so far, and a few words for each move that branches off them.
    ///
    /// The iterator ends after an error: [`CostOverflow`](SearchError::CostOverflow) if the next solution's
    /// cost does not fit its type, [`BrokenPromise`](SearchError::BrokenPromise) or
    /// [`OutOfMemory`](SearchError::OutOfMemory).
    pub fn solutions<'a, P>(
        &'a self,
        problem: &'a P,
    ) -> impl Iterator<Item = Result<SolutionOf<P>, SearchError>>
    where
        P: SearchProblem<State = S, Cost = C>,
    {
        let mut search = Some(Yen::new(self));
        std::iter::from_fn(move || {
            let item = search.as_mut()?.next_solution(problem).transpose();
            search.take_if(|_| !matches!(item, Some(Ok(_))));
            item
        })
    }

    /// The graph in the language of [Graphviz](https://graphviz.org), with each state under its `name`.
    /// That may be any text, of several lines too.
    ///
    /// | What | How it is drawn |
    /// |---|---|
    /// | A start | Blue, with a thick border |
    /// | A goal | Green, with a double border |
    /// | A state that is stuck | Red, with a dashed border |
    /// | A move | An arrow with its label, and its cost unless all are equal |
    /// | A move on a cheapest way from a start to a goal | Thick and blue |
    /// | Two moves that undo each other | One line, `there / back`, with a hollow head for the way back |
    ///
    /// # Example
    ///
    /// ```
    /// use puzzle_search::{state_graph, unit_problem};
    ///
    /// let dial = unit_problem(0, |&n| [(n + 1) % 5, (n + 4) % 5], |&n| n == 3);
    /// let text = state_graph(&dial)?.dot(&dial, |n| format!("at {n}")).to_string();
    /// assert!(text.starts_with("digraph") && text.contains("\"at 4\""));
    /// // Save it as dial.dot, and run: dot -Tsvg dial.dot > dial.svg
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    pub fn dot<'a, P, N: Display>(
        &'a self,
        problem: &'a P,
        name: impl Fn(&'a S) -> N,
    ) -> impl Display
    where
        P: SearchProblem<State = S, Move: Debug, Cost = C>,
    {
        fmt::from_fn(move |f| Picture::new(self, problem).write(f, &name))
    }
}

/// A state of a [`StateGraph`].
pub struct Node<'a, State, Cost> {
    graph: &'a StateGraph<State, Cost>,
    id: Id,
}

impl<'a, S, C: Cost> Node<'a, S, C> {
    /// Its number in the graph, from 0 to `len() - 1`: an index for tables of your own.
    #[must_use]
    pub fn id(&self) -> usize {
        self.id.index()
    }

    /// The state. Of several equal ones, it is the first that was met.
    #[must_use]
    pub fn state(&self) -> &'a S {
        &self.graph.states.as_slice()[self.id()]
    }

    /// Whether play ends here. A goal has no edges.
    #[must_use]
    pub fn is_goal(&self) -> bool {
        self.record().next == self.id
    }

    /// The least cost of playing from a start to here.
    #[must_use]
    pub fn cost_from_start(&self) -> C {
        self.record().from_start
    }

    /// The least cost from here to a goal, or `None` if the state is stuck for good.
    #[must_use]
    pub fn cost_to_goal(&self) -> Option<C> {
        self.record().cost_to_goal()
    }

    /// Where each move leads and what it costs, in the order in which they were emitted.
    pub fn edges(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Self, C)> + ExactSizeIterator + Clone + use<'a, S, C>
    {
        let graph = self.graph;
        let edges = self.record().edges_in(&graph.edges).iter();
        edges.map(move |edge| (Self { graph, id: edge.to }, edge.cost))
    }

    fn record(&self) -> &'a Record<C> {
        &self.graph.records[self.id()]
    }
}

impl<S, C> Clone for Node<'_, S, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, C> Copy for Node<'_, S, C> {}

impl<S: Debug, C: Cost> Debug for Node<'_, S, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("id", &self.id())
            .field("state", self.state())
            .field("cost_from_start", &self.cost_from_start())
            .field("cost_to_goal", &self.cost_to_goal())
            .finish()
    }
}
