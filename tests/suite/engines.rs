//! Every engine on every store, behind one call.

use std::ops::ControlFlow;
use std::time::Duration;

use puzzle_search::{Cost, SearchError, Searcher, SolutionOf, Statistics, Store};

use crate::graph::Graph;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Bfs,
    BidirectionalBfs,
    Dijkstra,
    BidirectionalDijkstra,
    Astar,
    Idastar,
    /// The solution to the cheapest goal that was reached.
    Explore,
    /// The first path listed.
    OptimalPaths,
}

pub use Engine::*;

pub const ALL: &[Engine] = &[
    Bfs,
    BidirectionalBfs,
    Dijkstra,
    BidirectionalDijkstra,
    Astar,
    Idastar,
    OptimalPaths,
    Explore,
];
pub const TO_A_GOAL: &[Engine] = ALL.split_at(7).0;
pub const BY_MOVES: &[Engine] = ALL.split_at(2).0;
pub const BY_COST: &[Engine] = ALL.split_at(2).1;
pub const BY_COST_TO_A_GOAL: &[Engine] = TO_A_GOAL.split_at(2).1;
pub const INFORMED: &[Engine] = &[Astar, Idastar];

pub type Outcome<C> = Result<Option<SolutionOf<Graph<C>>>, SearchError>;

#[derive(Clone, Copy, Debug)]
pub struct Limits<C> {
    pub states: Option<usize>,
    pub cost: Option<C>,
    pub time: Option<Duration>,
    /// Cancels at the first report of this many expansions or more.
    pub cancel_at: Option<u64>,
}

impl<C> Limits<C> {
    pub const NONE: Self = Self { states: None, cost: None, time: None, cancel_at: None };
}

/// A `Searcher` with either store.
pub trait AnySearcher<C: Cost> {
    fn limit(&mut self, limits: Limits<C>);
    fn solve(&mut self, engine: Engine, graph: &Graph<C>) -> Outcome<C>;
    /// Runs the engine and nothing else, and drops its result.
    fn run(&mut self, engine: Engine, graph: &Graph<C>) -> Result<(), SearchError>;
    fn statistics(&self) -> Statistics;
}

pub fn searchers<C: Cost + Ord + 'static>() -> [Box<dyn AnySearcher<C>>; 2] {
    [Box::new(Searcher::new()), Box::new(Searcher::indexed())]
}

impl<C: Cost + Ord, T: Store<Graph<C>>> AnySearcher<C> for Searcher<usize, C, T> {
    fn limit(&mut self, limits: Limits<C>) {
        self.set_max_states(limits.states);
        self.set_max_cost(limits.cost);
        self.set_timeout(limits.time);
        match limits.cancel_at {
            Some(at) => self.set_on_progress(move |now| {
                if now.expanded < at { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            }),
            None => self.clear_on_progress(),
        }
    }

    fn solve(&mut self, engine: Engine, graph: &Graph<C>) -> Outcome<C> {
        match engine {
            Bfs => self.bfs(graph),
            BidirectionalBfs => self.bidirectional_bfs(graph),
            Dijkstra => self.dijkstra(graph),
            BidirectionalDijkstra => self.bidirectional_dijkstra(graph),
            Astar => self.astar(graph),
            Idastar => self.idastar(graph),
            Explore => {
                let reached = self.explore(graph)?;
                let goal = reached.iter().find(|(state, _)| graph.goals.contains(state));
                goal.map_or(Ok(None), |(goal, _)| reached.solution_to(graph, goal))
            }
            OptimalPaths => Ok(self
                .optimal_paths(graph)?
                .map(|paths| paths.solutions(graph).next().expect("one path at least"))),
        }
    }

    fn run(&mut self, engine: Engine, graph: &Graph<C>) -> Result<(), SearchError> {
        match engine {
            Explore => self.explore(graph).map(drop),
            OptimalPaths => self.optimal_paths(graph).map(drop),
            _ => self.solve(engine, graph).map(drop),
        }
    }

    fn statistics(&self) -> Statistics {
        Searcher::statistics(self)
    }
}
