//! Each engine as one call on a searcher.

use std::hash::Hash;

use super::engines::{AStar, Bfs, Dijkstra, IdaStar, Outcome, Phases};
use super::searcher::Searcher;
use super::store::Store;
use super::workspace::Workspace;
use crate::engine::best_first::astar::ByTotal;
use crate::engine::best_first::dijkstra::ByCost;
use crate::engine::best_first::explore::{self, Exploration};
use crate::engine::best_first::open::BestFirst;
use crate::engine::best_first::optimal_paths::{self, OptimalPaths, WithTies};
use crate::engine::bound::CostBound;
use crate::engine::depth_first::idastar::Deepening;
use crate::engine::depth_first::{count_paths, dfs};
use crate::engine::labels::Labels;
use crate::engine::tables::Tables;
use crate::engine::whole_space::OneThread;
use crate::engine::whole_space::census::{self, Census};
use crate::engine::whole_space::cost_table::{self, CostTable};
use crate::engine::workers::Workers;
use crate::engine::{best_first, breadth_first};
use crate::model::cost::Cost;
use crate::model::error::SearchError;
use crate::model::problem::{Enumerable, Heuristic, Reversible, SearchProblem};
use crate::model::solution::SolutionOf;
use crate::store::meter::{Meter, Stint};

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
    /// The progress callback runs on the calling thread.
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
        let workers = &mut Workers(self.threads);
        self.search(|space, max_cost, meter| {
            let (search, labels) =
                (space.deepening.get_or_insert_with(Deepening::new), &mut Labels::new());
            search.begin(problem, max_cost, meter)?;
            let _ = search.search(problem, workers, labels, meter)?;
            search.solution(problem, labels, meter)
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
        self.search(|space, max_cost, meter| {
            let Tables { tree, .. } = Tables::resume(&mut space.forward.numbered_with_costs);
            dfs::search(problem, max_cost, tree, meter)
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
        self.search(|space, max_cost, meter| {
            let ends = space.both_ends().map(|end| Tables::begin_layers(T::bfs_mut(end), max_cost));
            breadth_first::bidirectional::search(problem, ends, meter)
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
        self.search(|space, max_cost, meter| {
            let ends = space.both_ends().map(|end| Tables::begin(T::dijkstra_mut(end), max_cost));
            best_first::bidirectional::search(problem, ends, meter)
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
        self.search(|space, max_cost, meter| {
            let Tables { frontier, tree } =
                Tables::begin(&mut space.forward.numbered_with_costs, max_cost);
            optimal_paths::search(BestFirst::<P, _, WithTies<ByCost>>::new(
                problem, frontier, tree, meter,
            ))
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
        self.search(|space, max_cost, meter| {
            let Tables { frontier, tree } =
                Tables::begin(&mut space.forward.numbered_with_costs, max_cost);
            optimal_paths::search(BestFirst::<P, _, WithTies<ByTotal>>::new(
                problem, frontier, tree, meter,
            ))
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
        self.search(|space, max_cost, meter| {
            count_paths::search(
                problem,
                &CostBound::new(max_cost),
                &mut Tables::begin_layers(&mut space.forward.numbered, None).tree,
                meter,
            )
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
        self.search(|space, max_cost, meter| {
            let Tables { frontier, tree } =
                Tables::begin(&mut space.forward.numbered_with_costs, max_cost);
            explore::search(BestFirst::<P, _, ByCost>::new(problem, frontier, tree, meter))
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
    /// use puzzle_search::Searcher;
    /// use puzzle_search::toy::{Board, Puzzle};
    ///
    /// let corner = Board::from_bits(0x8000);
    /// let near = Searcher::new().max_cost(2).census(&Puzzle::new(corner, corner))?;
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
    /// The progress callback runs on the calling thread.
    ///
    /// # Errors
    ///
    /// Those of [`census`](Self::census).
    pub fn par_census<P>(&mut self, problem: &P) -> Result<Census<S>, SearchError>
    where
        P: Enumerable<State = S, Cost = C> + Sync,
    {
        let workers = &mut Workers(self.threads);
        self.search(|_, max_cost, meter| census::search(problem, max_cost, workers, meter))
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
    /// set. The progress callback runs on the calling thread.
    ///
    /// # Errors
    ///
    /// Those of [`cost_table`](Self::cost_table).
    pub fn par_cost_table<P>(&mut self, problem: &P) -> Result<CostTable, SearchError>
    where
        P: Enumerable<State = S, Cost = C> + Sync,
        C: TryInto<u8>,
    {
        let workers = &mut Workers(self.threads);
        self.search(|_, max_cost, meter| {
            cost_table::search(problem, &CostBound::new(max_cost), workers, meter)
        })
    }

    /// Takes an engine that could pause straight to its end.
    #[inline]
    fn solve<P: SearchProblem<State = S, Cost = C>, E: Phases<P, T>>(
        &mut self,
        problem: &P,
    ) -> Outcome<P> {
        self.search(|space, max_cost, meter| {
            let labels = &mut Labels::new();
            E::begin(space, problem, max_cost, meter)?;
            let _ = E::advance(space, problem, labels, meter)?;
            E::solution(space, problem, labels, meter)
        })
    }

    #[inline]
    fn search<R>(
        &mut self,
        engine: impl FnOnce(&mut Workspace<S, C, T>, Option<C>, &mut Meter) -> R,
    ) -> R {
        self.begin();
        self.meter.resume(Stint::ToTheEnd);
        let result = engine(&mut self.workspace, self.max_cost, &mut self.meter);
        self.end();
        result
    }
}
