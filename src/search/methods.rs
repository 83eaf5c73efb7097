//! Each engine as one call on a searcher.

use std::hash::Hash;

use super::engines::{AStar, Bfs, Dijkstra, IdaStar, Outcome, Pausable, Task};
use super::searcher::Searcher;
use super::tables::{Tables, reuse};
use crate::engine::best_first::explore::{self, Exploration};
use crate::engine::best_first::optimal_paths::{self, OptimalPaths};
use crate::engine::depth_first::{count_paths, dfs};
use crate::engine::labels::Labels;
use crate::engine::state_graph::{self, graph::StateGraph};
use crate::engine::threads::Threads;
use crate::engine::whole_space::OneThread;
use crate::engine::whole_space::census::{self, Census};
use crate::engine::whole_space::cost_table::{self, CostTable};
use crate::engine::{best_first, breadth_first};
use crate::limits::{CostBound, Meter, Step};
use crate::model::{
    Cost, Enumerable, Heuristic, Reversible, SearchError, SearchProblem, SolutionOf,
};
use crate::store::{Backward, Flat, Forward, Guided, Hashed, Store, View};

/// # Engines
impl<S: Clone + Eq + Hash, C: Cost, T> Searcher<S, C, T> {
    /// The solution with the fewest moves.
    ///
    /// # Errors
    ///
    /// Those of [`bfs`](crate::bfs()), and the limits. BFS prunes no path by its cost: it reports
    /// `max_cost` when the solution exceeds it, or once the cheapest moves of the layers so far do.
    pub fn bfs<P>(&mut self, problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
        T: Store<P>,
    {
        self.solve::<P, Bfs>(problem)
    }

    /// The solution of least cost.
    ///
    /// # Errors
    ///
    /// Those of [`dijkstra`](crate::dijkstra()), and the limits.
    pub fn dijkstra<P>(&mut self, problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
        T: Store<P>,
    {
        self.solve::<P, Dijkstra>(problem)
    }

    /// The solution of least cost, guided by the problem's estimates.
    ///
    /// # Errors
    ///
    /// Those of [`astar`](crate::astar()), and the limits.
    pub fn astar<P>(&mut self, problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: Heuristic<State = S, Cost = C>,
        T: Store<P>,
    {
        self.solve::<P, AStar>(problem)
    }

    /// The solution of least cost, in bounded memory. It always hashes, whatever the store.
    ///
    /// # Errors
    ///
    /// Those of [`idastar`](crate::idastar()), and the limits. Here `max_states` counts expansions.
    pub fn idastar<P>(&mut self, problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: Heuristic<State = S, Cost = C>,
    {
        self.solve::<P, IdaStar>(problem)
    }

    /// [`idastar`](Self::idastar) on all cores, or on as many [`threads`](Self::threads) as were set.
    ///
    /// # Errors
    ///
    /// Those of [`idastar`](Self::idastar).
    pub fn par_idastar<P>(&mut self, problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: Heuristic<State = S, Cost = C> + Sync,
        S: Send + Sync,
        C: Send + Sync,
    {
        let threads = Threads(self.threads);
        self.search(|[tables, _], max_cost, meter| {
            let (engine, labels) = (reuse!(tables, IdaStar, meter), &mut Labels::new());
            engine.begin(problem, max_cost, meter)?;
            _ = engine.search_on(threads, problem, labels, meter)?;
            engine.solution(problem, labels, meter)
        })
    }

    /// Some solution, by depth-first search.
    ///
    /// # Errors
    ///
    /// Those of [`dfs`](crate::dfs()), and the limits. It follows no path past `max_cost`, and tries
    /// each state only once, so it may report that limit although a cheaper way would have kept it.
    pub fn dfs<P>(&mut self, problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
        T: Store<P>,
    {
        let view = Forward(problem, T::default());
        self.search(|[tables, _], max_cost, meter| {
            dfs::search(view, reuse!(tables, Dfs, meter), max_cost, meter)
        })
    }

    /// The solution with the fewest moves, searching from both ends.
    ///
    /// # Errors
    ///
    /// Those of [`bidirectional_bfs`](crate::bidirectional_bfs()), and the limits. `max_states`
    /// counts both ends together, and `max_cost` works as in [`bfs`](Self::bfs).
    pub fn bidirectional_bfs<P>(
        &mut self,
        problem: &P,
    ) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: Reversible<State = S, Cost = C>,
        T: Store<P>,
    {
        let views = (Forward(problem, T::default()), Backward(problem, T::default()));
        self.search(|ends, max_cost, meter| {
            if T::IS_INDEXED && Flat::<()>::suits(T::state_count(problem), meter) {
                let ends = ends.map(|end| reuse!(end, FlatBfs, meter));
                breadth_first::bidirectional::search(views, ends, max_cost, meter)
            } else {
                let ends = ends.map(|end| reuse!(end, Bfs, meter));
                breadth_first::bidirectional::search(views, ends, max_cost, meter)
            }
        })
    }

    /// The solution of least cost, searching from both ends.
    ///
    /// # Errors
    ///
    /// Those of [`bidirectional_dijkstra`](crate::bidirectional_dijkstra()), and the limits.
    /// `max_states` counts both ends together.
    pub fn bidirectional_dijkstra<P>(
        &mut self,
        problem: &P,
    ) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: Reversible<State = S, Cost = C>,
        T: Store<P>,
    {
        let views = (Forward(problem, T::default()), Backward(problem, T::default()));
        self.search(|ends, max_cost, meter| {
            if T::IS_INDEXED && Flat::<C>::suits(T::state_count(problem), meter) {
                let ends = ends.map(|end| reuse!(end, FlatDijkstra, meter));
                best_first::bidirectional::search(views, ends, max_cost, meter)
            } else {
                let ends = ends.map(|end| reuse!(end, BestFirst, meter));
                best_first::bidirectional::search(views, ends, max_cost, meter)
            }
        })
    }

    /// All solutions of least cost.
    ///
    /// # Errors
    ///
    /// Those of [`optimal_paths`](crate::optimal_paths()), and the limits.
    pub fn optimal_paths<P>(
        &mut self,
        problem: &P,
    ) -> Result<Option<OptimalPaths<S, C>>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
        C: Ord,
        T: Store<P>,
    {
        let view = Forward(problem, T::default());
        self.search(|[tables, _], max_cost, meter| {
            optimal_paths::search(view, reuse!(tables, BestFirst, meter), max_cost, meter)
        })
    }

    /// All solutions of least cost, guided by the problem's estimates.
    ///
    /// # Errors
    ///
    /// Those of [`astar_paths`](crate::astar_paths()), and the limits.
    pub fn astar_paths<P>(&mut self, problem: &P) -> Result<Option<OptimalPaths<S, C>>, SearchError>
    where
        P: Heuristic<State = S, Cost = C>,
        C: Ord,
        T: Store<P>,
    {
        let view = Guided(problem, T::default());
        self.search(|[tables, _], max_cost, meter| {
            optimal_paths::search(view, reuse!(tables, BestFirst, meter), max_cost, meter)
        })
    }

    /// The number of paths from a start to their first goal.
    ///
    /// # Errors
    ///
    /// Those of [`count_paths`](crate::count_paths()), and the limits. A count is whole or not at all,
    /// so a path to a goal that passes `max_cost` is an error.
    pub fn count_paths<P>(&mut self, problem: &P) -> Result<u128, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
        T: Store<P>,
    {
        let view = Forward(problem, T::default());
        self.search(|[tables, _], max_cost, meter| {
            count_paths::search(view, reuse!(tables, EdgeLists, meter), max_cost, meter)
        })
    }

    /// Every reachable state with its least cost. The result takes the searcher's tables with it.
    ///
    /// # Errors
    ///
    /// Those of [`explore`](crate::explore()), and the limits but for `max_cost`: under that it
    /// returns the states within the limit, and [`Exploration::is_complete`] says if that is all.
    pub fn explore<P>(&mut self, problem: &P) -> Result<Exploration<S, C>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
        T: Store<P>,
    {
        let view = Forward(problem, T::default());
        self.search(|[tables, _], max_cost, meter| {
            explore::search(view, reuse!(tables, BestFirst, meter), max_cost, meter)
        })
    }

    /// Every state that play can reach, with its moves and its cost to the goal. The result takes the
    /// searcher's tables with it.
    ///
    /// # Errors
    ///
    /// Those of [`state_graph`](crate::state_graph()), and the limits. A graph is whole or not at all, so a
    /// state that costs more than `max_cost` to reach is an error.
    pub fn state_graph<P>(&mut self, problem: &P) -> Result<StateGraph<S, C>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C>,
        T: Store<P>,
    {
        let view = Forward(problem, T::default());
        self.search(|[tables, _], max_cost, meter| {
            state_graph::build::search(view, reuse!(tables, EdgeLists, meter), max_cost, meter)
        })
    }

    /// The number of states at each depth, at two bits a state. No store is used.
    ///
    /// Under [`max_cost`](Self::max_cost) it counts the layers that [`bfs`](Self::bfs) would search:
    /// it stops before the first layer for which the cheapest moves of the earlier ones, one from each,
    /// add up to more than the limit. If every move costs 1, those are the depths up to the limit.
    /// Layers are counted whole, so with mixed costs they may hold dearer states.
    /// [`Census::is_complete`] says whether any were left out.
    ///
    /// ```
    /// use puzzle_search::{Adapt, Searcher, unit_problem};
    ///
    /// // A clock whose hand moves on by one hour or by five.
    /// let clock = unit_problem(0_usize, |&hour| [(hour + 1) % 12, (hour + 5) % 12], |_| false)
    ///     .with_index(12, |&hour| hour)
    ///     .with_state_at(|hour| hour);
    /// let near = Searcher::new().max_cost(2).census(&clock)?;
    /// assert_eq!(near.layers(), [1, 2, 3]);
    /// assert!(!near.is_complete());
    /// # Ok::<(), puzzle_search::SearchError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`census`](crate::census()), and the other limits. Under `max_cost` it reads costs,
    /// so a negative or NaN one is [`InvalidCost`](SearchError::InvalidCost).
    pub fn census<P>(&mut self, problem: &P) -> Result<Census<S>, SearchError>
    where
        P: Enumerable<State = S, Cost = C>,
    {
        self.search(|_, max_cost, meter| census::search(problem, max_cost, &mut OneThread, meter))
    }

    /// [`census`](Self::census) on all cores, or on as many [`threads`](Self::threads) as were set.
    ///
    /// # Errors
    ///
    /// Those of [`census`](Self::census).
    pub fn par_census<P>(&mut self, problem: &P) -> Result<Census<S>, SearchError>
    where
        P: Enumerable<State = S, Cost = C> + Sync,
    {
        let threads = &mut Threads(self.threads);
        self.search(|_, max_cost, meter| census::search(problem, max_cost, threads, meter))
    }

    /// The least cost of every state, at a byte a state. No store is used.
    ///
    /// # Errors
    ///
    /// Those of [`cost_table`](crate::cost_table()), and the limits. A table is whole or not at
    /// all, so a state beyond `max_cost` is an error.
    pub fn cost_table<P>(&mut self, problem: &P) -> Result<CostTable, SearchError>
    where
        P: Enumerable<State = S, Cost = C>,
        C: TryInto<u8>,
    {
        self.search(|_, max_cost, meter| {
            cost_table::search(problem, &CostBound::new(max_cost), &mut OneThread, meter)
        })
    }

    /// [`cost_table`](Self::cost_table) on all cores, or on as many [`threads`](Self::threads) as were
    /// set.
    ///
    /// # Errors
    ///
    /// Those of [`cost_table`](Self::cost_table).
    pub fn par_cost_table<P>(&mut self, problem: &P) -> Result<CostTable, SearchError>
    where
        P: Enumerable<State = S, Cost = C> + Sync,
        C: TryInto<u8>,
    {
        let threads = &mut Threads(self.threads);
        self.search(|_, max_cost, meter| {
            cost_table::search(problem, &CostBound::new(max_cost), threads, meter)
        })
    }

    /// Takes an engine that could pause straight to its end.
    #[inline]
    fn solve<P: SearchProblem<State = S, Cost = C>, E: Pausable<P, T>>(
        &mut self,
        problem: &P,
    ) -> Outcome<P> {
        self.search(|[tables, _], max_cost, meter| {
            let task = &mut Task { problem, max_cost, labels: &mut Labels::new(), meter };
            E::begin(tables, task)?;
            _ = E::search(tables, task)?;
            E::solution(tables, task)
        })
    }

    #[inline]
    fn search<R>(
        &mut self,
        engine: impl FnOnce([&mut Tables<S, C>; 2], Option<C>, &mut Meter) -> R,
    ) -> R {
        self.begin();
        self.meter.resume(Step::ToTheEnd);
        let result =
            engine([&mut self.tables, &mut self.backward_tables], self.max_cost, &mut self.meter);
        self.end();
        result
    }
}

/// # Parallel engines of the hashed store
///
/// They use all cores, or as many [`threads`](Self::threads) as were set.
impl<S: Clone + Eq + Hash + Send + Sync, C: Cost + Send + Sync> Searcher<S, C, Hashed> {
    /// The very solution of [`bfs`](Self::bfs).
    ///
    /// # Errors
    ///
    /// Those of [`bfs`](Self::bfs).
    pub fn par_bfs<P>(&mut self, problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C> + Sync,
    {
        let (view, threads) = (Forward(problem, Hashed), Threads(self.threads));
        self.search(|[tables, _], max_cost, meter| {
            let (engine, labels) = (reuse!(tables, Bfs, meter), &mut Labels::new());
            engine.begin(view, |state| problem.is_goal(state), max_cost, meter)?;
            _ = engine.search_on(threads, view, labels, meter)?;
            engine.solution(view, labels, meter)
        })
    }

    /// A solution of the cost that [`dijkstra`](Self::dijkstra) finds.
    ///
    /// # Errors
    ///
    /// Those of [`dijkstra`](Self::dijkstra).
    pub fn par_dijkstra<P>(&mut self, problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: SearchProblem<State = S, Cost = C> + Sync,
    {
        self.par_best_first::<P>(Forward(problem, Hashed))
    }

    /// A solution of the cost that [`astar`](Self::astar) finds.
    ///
    /// # Errors
    ///
    /// Those of [`astar`](Self::astar).
    pub fn par_astar<P>(&mut self, problem: &P) -> Result<Option<SolutionOf<P>>, SearchError>
    where
        P: Heuristic<State = S, Cost = C> + Sync,
    {
        self.par_best_first::<P>(Guided(problem, Hashed))
    }

    fn par_best_first<P>(&mut self, view: impl View<S, C, Move = P::Move> + Sync) -> Outcome<P>
    where
        P: SearchProblem<State = S, Cost = C>,
    {
        let threads = Threads(self.threads);
        self.search(|[tables, _], max_cost, meter| {
            let (engine, labels) = (reuse!(tables, BestFirst, meter), &mut Labels::new());
            engine.begin(view, max_cost, meter)?;
            _ = engine.search_on(threads, view, labels, meter)?;
            engine.solution(view, labels, meter)
        })
    }
}
