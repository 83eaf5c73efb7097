//! The engines that can pause, as values for [`Searcher::start`](crate::Searcher::start).

use std::task::Poll;

use super::workspace::Workspace;
use crate::engine::beam::BeamSearch;
use crate::engine::best_first::astar::{self, ByTotal};
use crate::engine::best_first::dijkstra::{self, ByCost};
use crate::engine::best_first::frontier::Order;
use crate::engine::best_first::open::BestFirst;
use crate::engine::breadth_first::bfs::{self, Layers};
use crate::engine::depth_first::idastar::Deepening;
use crate::engine::depth_first::runners::Alone;
use crate::engine::labels::Labels;
use crate::engine::orientation::Forward;
use crate::model::error::Result;
use crate::model::problem::{Heuristic, SearchProblem};
use crate::model::solution::SolutionOf;
use crate::store::Store;
use crate::store::meter::Meter;
use crate::store::tree::Keep;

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
/// assert!(run.lower_bound() <= best.cost());
/// # Ok::<(), puzzle_search::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Beam;

pub(super) type WorkspaceOf<P, T> =
    Workspace<<P as SearchProblem>::State, <P as SearchProblem>::Cost, T>;
pub(super) type Found<P> = Result<Option<SolutionOf<P>>>;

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
    fn solution(_: &WorkspaceOf<P, T>, _: &P, _: &mut Labels<P::Move>, _: &mut Meter) -> Found<P>;

    fn lower_bound(_: &WorkspaceOf<P, T>) -> Option<P::Cost>;

    fn closest(_: &WorkspaceOf<P, T>, _: &P) -> Found<P>;
}

impl<P: SearchProblem, T: Store<P>> Phases<P, T> for Bfs {
    #[inline]
    fn begin(
        space: &mut WorkspaceOf<P, T>,
        problem: &P,
        max_cost: Option<P::Cost>,
        meter: &mut Meter,
    ) -> Result<()> {
        let layers = space.layers.insert(Layers::new(max_cost));
        let (tree, is_goal) = (space.forward.tree(), |_, state: &_| problem.is_goal(state));
        layers.begin::<P, T, Forward>(problem, is_goal, tree, 0, meter)
    }

    #[inline]
    fn advance(
        space: &mut WorkspaceOf<P, T>,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        let Some((layers, tree)) = space.layers.as_mut().zip(space.forward.tree.as_mut()) else {
            return Ok(Poll::Ready(()));
        };
        bfs::search(problem, layers, tree, labels, meter)
    }

    #[inline]
    fn solution(
        space: &WorkspaceOf<P, T>,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Found<P> {
        let tables = space.layers.as_ref().zip(space.forward.tree.as_ref());
        tables
            .map_or(Ok(None), |(layers, tree)| bfs::solution(problem, layers, tree, labels, meter))
    }

    fn lower_bound(space: &WorkspaceOf<P, T>) -> Option<P::Cost> {
        space.layers.as_ref().map(Layers::lower_bound)
    }

    fn closest(_: &WorkspaceOf<P, T>, _: &P) -> Found<P> {
        Ok(None)
    }
}

/// Dijkstra's algorithm and A* differ only in their order.
pub(crate) trait Ordered {
    type Order;
}

impl Ordered for Dijkstra {
    type Order = ByCost;
}

impl Ordered for AStar {
    type Order = ByTotal;
}

impl<P: SearchProblem, T: Store<P>, E: Ordered<Order: Order<P>>> Phases<P, T> for E {
    #[inline]
    fn begin(
        space: &mut WorkspaceOf<P, T>,
        problem: &P,
        max_cost: Option<P::Cost>,
        meter: &mut Meter,
    ) -> Result<()> {
        let (frontier, tree) = space.forward.begin_both(max_cost);
        // A* may have to reopen any state.
        let keep = if E::Order::IS_INFORMED { Keep::AllStates } else { Keep::OpenCosts };
        BestFirst::<P, T, E::Order>::new(problem, frontier, tree, meter).begin(keep, 0)
    }

    #[inline]
    fn advance(
        space: &mut WorkspaceOf<P, T>,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        let (frontier, tree) = space.forward.both();
        dijkstra::search::<P, T, E::Order>(problem, frontier, tree, labels, meter, |_| false)
    }

    #[inline]
    fn solution(
        space: &WorkspaceOf<P, T>,
        problem: &P,
        labels: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Found<P> {
        let tables = space.forward.as_ref();
        tables.map_or(Ok(None), |(frontier, tree)| {
            dijkstra::solution(problem, frontier, tree, labels, meter)
        })
    }

    fn lower_bound(space: &WorkspaceOf<P, T>) -> Option<P::Cost> {
        space.forward.frontier.as_ref().map(|frontier| frontier.lower_bound(frontier.level))
    }

    fn closest(space: &WorkspaceOf<P, T>, problem: &P) -> Found<P> {
        let tables = space.forward.as_ref().filter(|_| E::Order::IS_INFORMED);
        tables.map_or(Ok(None), |(frontier, tree)| astar::closest(problem, frontier, tree))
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
    ) -> Found<P> {
        space.deepening.as_ref().map_or(Ok(None), |search| search.solution(problem, labels, meter))
    }

    fn lower_bound(space: &WorkspaceOf<P, T>) -> Option<P::Cost> {
        space.deepening.as_ref().map(Deepening::lower_bound)
    }

    fn closest(space: &WorkspaceOf<P, T>, problem: &P) -> Found<P> {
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
        let (frontier, tree) = space.forward.begin_both(max_cost);
        let beam = space.beam.insert(BeamSearch::new(max_cost));
        beam.begin_round(&mut BestFirst::new(problem, frontier, tree, meter))
    }

    fn advance(
        space: &mut WorkspaceOf<P, T>,
        problem: &P,
        _: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        let Some(beam) = &mut space.beam else { return Ok(Poll::Ready(())) };
        let (frontier, tree) = space.forward.both();
        beam.search(&mut BestFirst::new(problem, frontier, tree, meter))
    }

    fn solution(
        space: &WorkspaceOf<P, T>,
        problem: &P,
        _: &mut Labels<P::Move>,
        meter: &mut Meter,
    ) -> Found<P> {
        space.beam.as_ref().map_or(Ok(None), |beam| beam.solution(problem, meter))
    }

    fn lower_bound(space: &WorkspaceOf<P, T>) -> Option<P::Cost> {
        space.beam.as_ref().map(|beam| beam.lower_bound)
    }

    fn closest(space: &WorkspaceOf<P, T>, problem: &P) -> Found<P> {
        let tables = space.beam.as_ref().zip(space.forward.as_ref());
        tables.map_or(Ok(None), |(beam, (frontier, tree))| beam.closest(problem, frontier, tree))
    }
}
