//! The engines that can pause, as values for [`Searcher::start`](crate::Searcher::start).

use std::task::Poll;

use super::store::{EndOf, Store};
use super::workspace::Workspace;
use crate::engine::beam::BeamSearch;
use crate::engine::best_first::astar::{self, ByTotal};
use crate::engine::best_first::dijkstra::{self, ByCost};
use crate::engine::best_first::frontier::{Order, TablesOf};
use crate::engine::best_first::open::BestFirst;
use crate::engine::breadth_first::bfs;
use crate::engine::depth_first::idastar::Deepening;
use crate::engine::depth_first::runners::Alone;
use crate::engine::expand::NumberedOf;
use crate::engine::labels::Labels;
use crate::engine::orientation::Forward;
use crate::engine::tables::Tables;
use crate::model::error::Result;
use crate::model::problem::{Heuristic, SearchProblem};
use crate::model::solution::SolutionOf;
use crate::store::meter::Meter;
use crate::store::tree::TreeFor;

/// An engine that [`Searcher::start`](crate::Searcher::start) can run on the problem `P` with the
/// store `T`: [`Bfs`], [`Dijkstra`], [`AStar`], [`IdaStar`] or [`Beam`].
///
/// It cannot be implemented outside this crate.
#[expect(private_bounds, reason = "this seals the trait, and keeps its workings private")]
#[diagnostic::on_unimplemented(note = "`AStar`, `IdaStar` and `Beam` need a `Heuristic`")]
pub trait Engine<P: SearchProblem, T = crate::store::Hashed>: Phases<P, T> {}

impl<P: SearchProblem, T: Store<P>> Engine<P, T> for Bfs {}
impl<P: SearchProblem, T: Store<P>> Engine<P, T> for Dijkstra {}
impl<P: Heuristic, T: Store<P>> Engine<P, T> for AStar {}
impl<P: Heuristic, T> Engine<P, T> for IdaStar {}
impl<P: Heuristic, T: Store<P>> Engine<P, T> for Beam {}

/// The engine of [`bfs`](crate::bfs()), for a [`Run`](crate::Run).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bfs;

/// The engine of [`dijkstra`](crate::dijkstra()), for a [`Run`](crate::Run).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dijkstra;

/// The engine of [`astar`](crate::astar()), for a [`Run`](crate::Run).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AStar;

/// The engine of [`idastar`](crate::idastar()), for a [`Run`](crate::Run).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct IdaStar;

/// Beam search, for a [`Heuristic`] problem that is too big to solve optimally.
///
/// It searches again and again, keeping only the most promising states at each depth, and twice as
/// many each time. [`best`](crate::Run::best) improves as the run goes on, and
/// [`lower_bound`](crate::Run::lower_bound) says how far from the optimum it can be. If the run gets
/// to `Ready`, that is a proof like any other.
///
/// Where moves differ in cost or the estimate gives no lead, about half of the work goes to rounds of
/// plain A*, so the proof comes within a small multiple of the time of [`astar`](crate::astar()).
///
/// Memory grows with the work done. When a wider round does not fit
/// [`max_bytes`](crate::Searcher::max_bytes), that is the error, and `best` still has the result.
///
/// # Example
///
/// ```
/// use puzzle_search::{Adapt, Beam, Searcher, unit_problem};
///
/// let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
/// let knight = |&(x, y): &(i32, i32)| jumps.map(|(dx, dy)| (x + dx, y + dy));
/// let tour = unit_problem((0, 0), knight, |&at| at == (600, 500))
///     .with_heuristic(|&(x, y)| (x.abs_diff(600) + y.abs_diff(500)).div_ceil(3));
///
/// let mut run = Searcher::new().start(Beam, tour);
/// let _ = run.step(20_000)?;
/// let best = run.best()?.expect("even a narrow beam gets there");
/// assert!(run.lower_bound() <= best.cost() && best.cost() < 400);
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Beam;

pub(super) type WorkspaceOf<P, T> =
    Workspace<<P as SearchProblem>::State, <P as SearchProblem>::Cost, T>;
pub(super) type Outcome<P> = Result<Option<SolutionOf<P>>>;

/// The parts of a search that can pause. All of its progress is kept in the workspace.
pub(crate) trait Phases<P: SearchProblem, T> {
    /// Lists the starts.
    fn begin(
        _: &mut WorkspaceOf<P, T>,
        _: &P,
        max_cost: Option<P::Cost>,
        _: &mut Meter,
    ) -> Result<()>;

    /// Searches to the end, or until the meter says to pause.
    fn advance(
        _: &mut WorkspaceOf<P, T>,
        _: &P,
        _: &mut Labels<P::Move>,
        _: &mut Meter,
    ) -> Result<Poll<()>>;

    /// The best solution so far.
    fn solution(_: &WorkspaceOf<P, T>, _: &P, _: &mut Labels<P::Move>, _: &mut Meter)
    -> Outcome<P>;

    fn lower_bound(_: &WorkspaceOf<P, T>) -> Option<P::Cost>;

    fn closest(_: &WorkspaceOf<P, T>, _: &P) -> Outcome<P>;
}

impl<P: SearchProblem, T: Store<P>> Phases<P, T> for Bfs {
    #[inline]
    fn begin(
        space: &mut WorkspaceOf<P, T>,
        problem: &P,
        max_cost: Option<P::Cost>,
        meter: &mut Meter,
    ) -> Result<()> {
        let Tables { frontier: layers, tree } =
            Tables::begin_layers(T::bfs_mut(&mut space.forward), max_cost);
        layers.begin::<P, _, Forward>(problem, |_, state| problem.is_goal(state), tree, 0, meter)
    }

    #[inline]
    fn advance(
        space: &mut WorkspaceOf<P, T>,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        let tables = T::bfs_mut(&mut space.forward).as_mut();
        tables.map_or(Ok(Poll::Ready(())), |tables| bfs::search(problem, tables, labels, meter))
    }

    #[inline]
    fn solution(
        space: &WorkspaceOf<P, T>,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Outcome<P> {
        T::bfs(&space.forward).as_ref().map_or(Ok(None), |Tables { frontier: layers, tree }| {
            bfs::solution(problem, layers, tree, labels, meter)
        })
    }

    fn lower_bound(space: &WorkspaceOf<P, T>) -> Option<P::Cost> {
        T::bfs(&space.forward).as_ref().map(|tables| tables.frontier.lower_bound())
    }

    fn closest(_: &WorkspaceOf<P, T>, _: &P) -> Outcome<P> {
        Ok(None)
    }
}

/// Dijkstra's algorithm and A* differ only in their order and their tree.
pub(crate) trait Ordered {
    type Order;
    type Tree<P: SearchProblem, T: Store<P>>: TreeFor<P>;

    fn tables<P: SearchProblem, T: Store<P>>(
        end: &EndOf<P, T>,
    ) -> &Option<TablesOf<Self::Tree<P, T>>>;

    fn tables_mut<P: SearchProblem, T: Store<P>>(
        end: &mut EndOf<P, T>,
    ) -> &mut Option<TablesOf<Self::Tree<P, T>>>;
}

impl Ordered for Dijkstra {
    type Order = ByCost;
    type Tree<P: SearchProblem, T: Store<P>> = T::Dijkstra;

    #[inline]
    fn tables<P: SearchProblem, T: Store<P>>(
        end: &EndOf<P, T>,
    ) -> &Option<TablesOf<Self::Tree<P, T>>> {
        T::dijkstra(end)
    }

    #[inline]
    fn tables_mut<P: SearchProblem, T: Store<P>>(
        end: &mut EndOf<P, T>,
    ) -> &mut Option<TablesOf<Self::Tree<P, T>>> {
        T::dijkstra_mut(end)
    }
}

/// A* tends to touch few of the indices, and much of what it expands lies on its path. So a list of
/// its states takes less memory than a cost for each index, and saves a replay.
impl Ordered for AStar {
    type Order = ByTotal;
    type Tree<P: SearchProblem, T: Store<P>> = NumberedOf<P, T>;

    #[inline]
    fn tables<P: SearchProblem, T: Store<P>>(
        end: &EndOf<P, T>,
    ) -> &Option<TablesOf<Self::Tree<P, T>>> {
        &end.numbered_with_costs
    }

    #[inline]
    fn tables_mut<P: SearchProblem, T: Store<P>>(
        end: &mut EndOf<P, T>,
    ) -> &mut Option<TablesOf<Self::Tree<P, T>>> {
        &mut end.numbered_with_costs
    }
}

impl<P: SearchProblem, T: Store<P>, E: Ordered<Order: Order<P>>> Phases<P, T> for E {
    #[inline]
    fn begin(
        space: &mut WorkspaceOf<P, T>,
        problem: &P,
        max_cost: Option<P::Cost>,
        meter: &mut Meter,
    ) -> Result<()> {
        let Tables { frontier, tree } =
            Tables::begin(E::tables_mut::<P, T>(&mut space.forward), max_cost);
        BestFirst::<P, _, E::Order>::new(problem, frontier, tree, meter).begin(0)
    }

    #[inline]
    fn advance(
        space: &mut WorkspaceOf<P, T>,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        let tables = Tables::resume(E::tables_mut::<P, T>(&mut space.forward));
        dijkstra::search::<P, _, E::Order>(problem, tables, labels, meter, |_| false)
    }

    #[inline]
    fn solution(
        space: &WorkspaceOf<P, T>,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Outcome<P> {
        E::tables::<P, T>(&space.forward).as_ref().map_or(Ok(None), |Tables { frontier, tree }| {
            dijkstra::solution(problem, frontier, tree, labels, meter)
        })
    }

    fn lower_bound(space: &WorkspaceOf<P, T>) -> Option<P::Cost> {
        E::tables::<P, T>(&space.forward)
            .as_ref()
            .map(|Tables { frontier, .. }| frontier.lower_bound(frontier.level))
    }

    fn closest(space: &WorkspaceOf<P, T>, problem: &P) -> Outcome<P> {
        let tables = E::tables::<P, T>(&space.forward).as_ref().filter(|_| E::Order::IS_INFORMED);
        tables.map_or(Ok(None), |Tables { frontier, tree }| astar::closest(problem, frontier, tree))
    }
}

impl<P: Heuristic, T> Phases<P, T> for IdaStar {
    #[inline]
    fn begin(
        space: &mut WorkspaceOf<P, T>,
        problem: &P,
        max_cost: Option<P::Cost>,
        meter: &mut Meter,
    ) -> Result<()> {
        space.deepening.get_or_insert_with(Deepening::new).begin(problem, max_cost, meter)
    }

    #[inline]
    fn advance(
        space: &mut WorkspaceOf<P, T>,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        space
            .deepening
            .get_or_insert_with(Deepening::new)
            .search(problem, &mut Alone, labels, meter)
    }

    #[inline]
    fn solution(
        space: &WorkspaceOf<P, T>,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Outcome<P> {
        space.deepening.as_ref().map_or(Ok(None), |search| search.solution(problem, labels, meter))
    }

    fn lower_bound(space: &WorkspaceOf<P, T>) -> Option<P::Cost> {
        space.deepening.as_ref().map(Deepening::lower_bound)
    }

    fn closest(space: &WorkspaceOf<P, T>, problem: &P) -> Outcome<P> {
        space.deepening.as_ref().map_or(Ok(None), |search| search.closest(problem))
    }
}

impl<P: Heuristic, T: Store<P>> Phases<P, T> for Beam {
    fn begin(
        space: &mut WorkspaceOf<P, T>,
        problem: &P,
        max_cost: Option<P::Cost>,
        meter: &mut Meter,
    ) -> Result<()> {
        let Tables { frontier, tree } =
            Tables::begin(&mut space.forward.numbered_with_costs, max_cost);
        let beam = space.beam.insert(BeamSearch::new(max_cost));
        beam.begin(&mut BestFirst::new(problem, frontier, tree, meter))
    }

    fn advance(
        space: &mut WorkspaceOf<P, T>,
        problem: &P,
        _: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        let Some(beam) = &mut space.beam else { return Ok(Poll::Ready(())) };
        let Tables { frontier, tree } = Tables::resume(&mut space.forward.numbered_with_costs);
        beam.search(&mut BestFirst::new(problem, frontier, tree, meter))
    }

    fn solution(
        space: &WorkspaceOf<P, T>,
        problem: &P,
        _: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Outcome<P> {
        let tables = space.beam.as_ref().zip(space.forward.numbered_with_costs.as_ref());
        tables.map_or(Ok(None), |(beam, tables)| beam.solution(problem, &tables.tree, meter))
    }

    fn lower_bound(space: &WorkspaceOf<P, T>) -> Option<P::Cost> {
        space.beam.as_ref().map(|beam| beam.lower_bound)
    }

    fn closest(space: &WorkspaceOf<P, T>, problem: &P) -> Outcome<P> {
        let tables = space.beam.as_ref().zip(space.forward.numbered_with_costs.as_ref());
        tables.map_or(Ok(None), |(beam, Tables { frontier, tree })| {
            beam.closest(problem, frontier, tree)
        })
    }
}
