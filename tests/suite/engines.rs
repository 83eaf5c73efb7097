//! Every engine on every store, behind one call.

use std::any::Any;
use std::mem::take;
use std::ops::ControlFlow;
use std::task::Poll;
use std::time::Duration;

use puzzle_search as library;
use puzzle_search::{
    Array, Cost, Hashed, Heuristic, Reversible, SearchError, Searcher, SearcherOf, SolutionOf,
    Statistics, Store,
};

use crate::graph::Graph;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Dfs,
    Bfs,
    ParBfs,
    BidirectionalBfs,
    Dijkstra,
    ParDijkstra,
    BidirectionalDijkstra,
    /// The first path listed.
    OptimalPaths,
    AstarPaths,
    Astar,
    ParAstar,
    Beam,
    Idastar,
    ParIdastar,
    /// The solution to the cheapest goal that was reached.
    Explore,
    Reach,
}

pub use Engine::*;

pub const ALL: &[Engine] = &[
    Dfs,
    Bfs,
    ParBfs,
    BidirectionalBfs,
    Dijkstra,
    ParDijkstra,
    BidirectionalDijkstra,
    OptimalPaths,
    AstarPaths,
    Astar,
    ParAstar,
    Beam,
    Idastar,
    ParIdastar,
    Explore,
    Reach,
];
pub const TO_A_GOAL: &[Engine] = ALL.split_at(14).0;
pub const OPTIMAL: &[Engine] = ALL.split_at(1).1;
pub const BY_MOVES: &[Engine] = OPTIMAL.split_at(3).0;
pub const BY_COST: &[Engine] = ALL.split_at(4).1;
pub const BY_COST_TO_A_GOAL: &[Engine] = TO_A_GOAL.split_at(4).1;
pub const INFORMED: &[Engine] = TO_A_GOAL.split_at(8).1;
pub const DEEPENING: &[Engine] = &[Idastar, ParIdastar];
pub const THREADED: &[Engine] = &[ParBfs, ParDijkstra, ParAstar, ParIdastar];
pub const STEPPED: &[Engine] = &[Bfs, Dijkstra, Astar, Beam, Idastar];

pub type Outcome<P> = Result<Option<SolutionOf<P>>, SearchError>;

#[derive(Clone, Copy, Debug)]
pub struct Limits<C> {
    pub states: Option<usize>,
    pub bytes: Option<usize>,
    pub cost: Option<C>,
    pub time: Option<Duration>,
    /// Cancels at the first report of this many expansions or more.
    pub cancel_at: Option<u64>,
    /// The engines that can pause do so after this many expansions.
    pub step: Option<u64>,
}

impl<C> Limits<C> {
    pub const NONE: Self =
        Self { states: None, bytes: None, cost: None, time: None, cancel_at: None, step: None };
}

/// A problem that every engine takes.
pub trait AnyProblem:
    Heuristic<Move: Clone, Cost: Ord + Send + Sync, State: Send + Sync>
    + Reversible
    + library::Indexed
    + Sync
{
}

impl<P> AnyProblem for P where
    P: Heuristic<Move: Clone, Cost: Ord + Send + Sync, State: Send + Sync>
        + Reversible
        + library::Indexed
        + Sync
{
}

/// A `Searcher` with either store.
pub trait AnySearcher<P: AnyProblem> {
    fn limit(&mut self, limits: Limits<P::Cost>);
    fn solve(&mut self, engine: Engine, problem: &P) -> Outcome<P>;
    /// Runs the engine and nothing else, and drops its result.
    fn run(&mut self, engine: Engine, problem: &P) -> Result<(), SearchError>;
    fn statistics(&self) -> Statistics;
}

pub fn searchers<C: Cost + Ord + Send + Sync + 'static>() -> [Box<dyn AnySearcher<Graph<C>>>; 2] {
    searchers_for()
}

pub fn searchers_for<P: AnyProblem + 'static>() -> [Box<dyn AnySearcher<P>>; 2] {
    [Box::new(Rig::<P, Hashed>::new()), Box::new(Rig::<P, Array>::new())]
}

struct Rig<P: AnyProblem, T> {
    searcher: SearcherOf<P, T>,
    limits: Limits<P::Cost>,
    /// Of the last search, if that was a `reach`, which does not give its searcher back.
    reached: Option<Statistics>,
}

impl<P: AnyProblem, T: Store<P>> Rig<P, T> {
    fn new() -> Self {
        Self { searcher: Searcher::default(), limits: Limits::NONE, reached: None }
    }

    /// Steps a run to its end, and checks at each step what every run promises.
    fn step<'a, E>(&mut self, engine: E, problem: &'a P) -> Outcome<P>
    where
        E: library::Engine<&'a P, T>,
    {
        let (mut run, size) =
            (take(&mut self.searcher).start(engine, problem), self.limits.step.unwrap_or(u64::MAX));
        let outcome = loop {
            let (expanded, lower_bound) = (run.statistics().expanded, run.lower_bound());
            let step = run.step(size);
            let used = run.statistics().expanded - expanded;
            assert!(used <= size && run.lower_bound() >= lower_bound);
            match step {
                Ok(Poll::Pending) => assert_eq!(used, size),
                Ok(Poll::Ready(found)) => break Ok(found),
                Err(error) => break Err(error),
            }
        };
        if let Ok(Some(solution)) = &outcome {
            assert!(run.lower_bound().is_within(solution.cost()));
        }
        self.searcher = run.into_searcher();
        outcome
    }

    fn reach(&mut self, problem: &P, solves: bool) -> Outcome<P>
    where
        T: for<'a> Store<&'a P>,
    {
        let (mut reach, mut goal) = (take(&mut self.searcher).reach(problem), None);
        let outcome = reach.try_for_each(|item| {
            goal = goal.take().or(Some(item?.0).filter(|state| problem.is_goal(state)));
            Ok(())
        });
        self.reached = Some(reach.statistics());
        set_limits(&mut self.searcher, self.limits);
        outcome?;
        goal.filter(|_| solves).map_or(Ok(None), |goal| reach.solution_to(&goal))
    }
}

fn set_limits<S, C, T>(searcher: &mut Searcher<S, C, T>, limits: Limits<C>) {
    searcher.set_max_states(limits.states);
    searcher.set_max_bytes(limits.bytes);
    searcher.set_max_cost(limits.cost);
    searcher.set_timeout(limits.time);
    match limits.cancel_at {
        Some(at) => searcher.set_on_progress(move |now| {
            if now.expanded < at { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        }),
        None => searcher.clear_on_progress(),
    }
}

impl<P: AnyProblem + 'static, T: Store<P> + for<'a> Store<&'a P> + 'static> AnySearcher<P>
    for Rig<P, T>
{
    fn limit(&mut self, limits: Limits<P::Cost>) {
        self.limits = limits;
        set_limits(&mut self.searcher, limits);
    }

    /// A run owns a `&P`. Each call is given one too, so that they share one copy of their engine.
    fn solve(&mut self, engine: Engine, problem: &P) -> Outcome<P> {
        let first = |paths: Option<library::OptimalPaths<_, _>>| {
            paths.map(|paths| paths.solutions(problem).next().expect("one path at least"))
        };
        let (searcher, steps) = (&mut self.searcher, self.limits.step.is_some());
        self.reached = None;
        // On the array store, the plain engines stand in for these.
        match ((searcher as &mut dyn Any).downcast_mut::<SearcherOf<P>>(), engine) {
            (Some(hashed), ParBfs) => return hashed.par_bfs(&problem),
            (Some(hashed), ParDijkstra) => return hashed.par_dijkstra(&problem),
            (Some(hashed), ParAstar) => return hashed.par_astar(&problem),
            _ => {}
        }
        match engine {
            Bfs if steps => self.step(library::Bfs, problem),
            Dijkstra if steps => self.step(library::Dijkstra, problem),
            Astar if steps => self.step(library::AStar, problem),
            Idastar if steps => self.step(library::IdaStar, problem),
            Beam => self.step(library::Beam, problem),
            Dfs => searcher.dfs(&problem),
            Bfs | ParBfs => searcher.bfs(&problem),
            BidirectionalBfs => searcher.bidirectional_bfs(&problem),
            Dijkstra | ParDijkstra => searcher.dijkstra(&problem),
            BidirectionalDijkstra => searcher.bidirectional_dijkstra(&problem),
            Astar | ParAstar => searcher.astar(&problem),
            Idastar => searcher.idastar(&problem),
            ParIdastar => searcher.par_idastar(&problem),
            OptimalPaths => searcher.optimal_paths(&problem).map(first),
            AstarPaths => searcher.astar_paths(&problem).map(first),
            Explore => {
                let reached = searcher.explore(&problem)?;
                let goal = reached.iter().find(|(state, _)| problem.is_goal(state));
                goal.map_or(Ok(None), |(goal, _)| reached.solution_to(problem, goal))
            }
            Reach => self.reach(problem, true),
        }
    }

    fn run(&mut self, engine: Engine, problem: &P) -> Result<(), SearchError> {
        self.reached = None;
        match engine {
            Explore => self.searcher.explore(&problem).map(drop),
            OptimalPaths => self.searcher.optimal_paths(&problem).map(drop),
            AstarPaths => self.searcher.astar_paths(&problem).map(drop),
            Reach => self.reach(problem, false).map(drop),
            _ => self.solve(engine, problem).map(drop),
        }
    }

    fn statistics(&self) -> Statistics {
        self.reached.unwrap_or(self.searcher.statistics())
    }
}
