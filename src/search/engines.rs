//! The engines that can pause, as values for [`Searcher::start`](crate::Searcher::start).

use std::task::Poll;

use super::tables::{Tables, reuse};
use crate::engine::labels::Labels;
use crate::limits::Meter;
use crate::model::{Heuristic, Result, SearchProblem, SolutionOf};
use crate::store::{Flat, Forward, Guided, Hashed, Store, View};

/// An engine that [`Searcher::start`](crate::Searcher::start) can run on the problem `P` with the
/// store `T`: [`Bfs`], [`Dijkstra`], [`AStar`], [`IdaStar`] or [`Beam`].
///
/// It cannot be implemented outside this crate.
#[expect(private_bounds, reason = "this seals the trait, and keeps its workings private")]
#[diagnostic::on_unimplemented(note = "`AStar`, `IdaStar` and `Beam` need a `Heuristic`")]
pub trait Engine<P: SearchProblem, T = Hashed>: Pausable<P, T> {}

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

pub(super) type TablesOf<P> = Tables<<P as SearchProblem>::State, <P as SearchProblem>::Cost>;
pub(super) type Outcome<P> = Result<Option<SolutionOf<P>>>;

/// What a search needs besides its tables.
pub(crate) struct Task<'a, P: SearchProblem> {
    pub(super) problem: &'a P,
    pub(super) max_cost: Option<P::Cost>,
    pub(super) labels: &'a mut Labels<P::Move>,
    pub(super) meter: &'a mut Meter,
}

/// Leads from an engine's name to its struct in a searcher's tables, which holds all of its progress.
pub(crate) trait Pausable<P: SearchProblem, T> {
    /// Lists the starts.
    fn begin(tables: &mut TablesOf<P>, task: &mut Task<'_, P>) -> Result<()>;

    /// Searches to the end, or until the meter says to pause.
    fn search(tables: &mut TablesOf<P>, task: &mut Task<'_, P>) -> Result<Poll<()>>;

    /// The best solution so far.
    fn solution(tables: &TablesOf<P>, task: &mut Task<'_, P>) -> Outcome<P>;

    fn closest(_: &TablesOf<P>, _: &P) -> Outcome<P> {
        Ok(None)
    }
}

impl<P: SearchProblem, T: Store<P>> Pausable<P, T> for Bfs {
    fn begin(tables: &mut TablesOf<P>, task: &mut Task<'_, P>) -> Result<()> {
        let view = Forward(task.problem, T::default());
        let is_goal = move |state: &P::State| view.is_goal(state);
        if T::IS_INDEXED && Flat::<()>::suits(T::state_count(task.problem), task.meter) {
            reuse!(tables, FlatBfs, task.meter).begin(view, is_goal, task.max_cost, task.meter)
        } else {
            reuse!(tables, Bfs, task.meter).begin(view, is_goal, task.max_cost, task.meter)
        }
    }

    fn search(tables: &mut TablesOf<P>, task: &mut Task<'_, P>) -> Result<Poll<()>> {
        let view = Forward(task.problem, T::default());
        match tables {
            Tables::FlatBfs(engine) if T::IS_INDEXED => {
                engine.search(view, task.labels, task.meter)
            }
            Tables::Bfs(engine) => engine.search(view, task.labels, task.meter),
            _ => Ok(Poll::Ready(())),
        }
    }

    fn solution(tables: &TablesOf<P>, task: &mut Task<'_, P>) -> Outcome<P> {
        let view = Forward(task.problem, T::default());
        match tables {
            Tables::FlatBfs(engine) if T::IS_INDEXED => {
                engine.solution(view, task.labels, task.meter)
            }
            Tables::Bfs(engine) => engine.solution(view, task.labels, task.meter),
            _ => Ok(None),
        }
    }
}

impl<P: SearchProblem, T: Store<P>> Pausable<P, T> for Dijkstra {
    fn begin(tables: &mut TablesOf<P>, task: &mut Task<'_, P>) -> Result<()> {
        let view = Forward(task.problem, T::default());
        if T::IS_INDEXED && Flat::<P::Cost>::suits(T::state_count(task.problem), task.meter) {
            reuse!(tables, FlatDijkstra, task.meter).begin(view, task.max_cost, task.meter)
        } else {
            reuse!(tables, BestFirst, task.meter).begin(view, task.max_cost, task.meter)
        }
    }

    fn search(tables: &mut TablesOf<P>, task: &mut Task<'_, P>) -> Result<Poll<()>> {
        let view = Forward(task.problem, T::default());
        match tables {
            Tables::FlatDijkstra(engine) if T::IS_INDEXED => {
                engine.search(view, task.labels, task.meter)
            }
            Tables::BestFirst(engine) => engine.search(view, task.labels, task.meter),
            _ => Ok(Poll::Ready(())),
        }
    }

    fn solution(tables: &TablesOf<P>, task: &mut Task<'_, P>) -> Outcome<P> {
        let view = Forward(task.problem, T::default());
        match tables {
            Tables::FlatDijkstra(engine) if T::IS_INDEXED => {
                engine.solution(view, task.labels, task.meter)
            }
            Tables::BestFirst(engine) => engine.solution(view, task.labels, task.meter),
            _ => Ok(None),
        }
    }
}

/// A* tends to touch few of the indices, and much of what it expands lies on its path. So on the array
/// too, a list of its states takes less memory than a cost for each index, and saves a replay.
impl<P: Heuristic, T: Store<P>> Pausable<P, T> for AStar {
    fn begin(tables: &mut TablesOf<P>, task: &mut Task<'_, P>) -> Result<()> {
        reuse!(tables, BestFirst, task.meter).begin(
            Guided(task.problem, T::default()),
            task.max_cost,
            task.meter,
        )
    }

    fn search(tables: &mut TablesOf<P>, task: &mut Task<'_, P>) -> Result<Poll<()>> {
        reuse!(tables, BestFirst, task.meter).search(
            Guided(task.problem, T::default()),
            task.labels,
            task.meter,
        )
    }

    fn solution(tables: &TablesOf<P>, task: &mut Task<'_, P>) -> Outcome<P> {
        let Tables::BestFirst(engine) = tables else { return Ok(None) };
        engine.solution(Guided(task.problem, T::default()), task.labels, task.meter)
    }

    fn closest(tables: &TablesOf<P>, problem: &P) -> Outcome<P> {
        let Tables::BestFirst(engine) = tables else { return Ok(None) };
        engine.closest(Guided(problem, T::default()))
    }
}

impl<P: Heuristic, T> Pausable<P, T> for IdaStar {
    fn begin(tables: &mut TablesOf<P>, task: &mut Task<'_, P>) -> Result<()> {
        reuse!(tables, IdaStar, task.meter).begin(task.problem, task.max_cost, task.meter)
    }

    fn search(tables: &mut TablesOf<P>, task: &mut Task<'_, P>) -> Result<Poll<()>> {
        reuse!(tables, IdaStar, task.meter).search(task.problem, task.labels, task.meter)
    }

    fn solution(tables: &TablesOf<P>, task: &mut Task<'_, P>) -> Outcome<P> {
        let Tables::IdaStar(engine) = tables else { return Ok(None) };
        engine.solution(task.problem, task.labels, task.meter)
    }

    fn closest(tables: &TablesOf<P>, problem: &P) -> Outcome<P> {
        let Tables::IdaStar(engine) = tables else { return Ok(None) };
        engine.closest(problem)
    }
}

impl<P: Heuristic, T: Store<P>> Pausable<P, T> for Beam {
    fn begin(tables: &mut TablesOf<P>, task: &mut Task<'_, P>) -> Result<()> {
        reuse!(tables, Beam, task.meter).begin(
            Guided(task.problem, T::default()),
            task.max_cost,
            task.meter,
        )
    }

    fn search(tables: &mut TablesOf<P>, task: &mut Task<'_, P>) -> Result<Poll<()>> {
        reuse!(tables, Beam, task.meter).search(Guided(task.problem, T::default()), task.meter)
    }

    fn solution(tables: &TablesOf<P>, task: &mut Task<'_, P>) -> Outcome<P> {
        let Tables::Beam(engine) = tables else { return Ok(None) };
        engine.solution(Guided(task.problem, T::default()), task.meter)
    }

    fn closest(tables: &TablesOf<P>, problem: &P) -> Outcome<P> {
        let Tables::Beam(engine) = tables else { return Ok(None) };
        engine.closest(Guided(problem, T::default()))
    }
}
