//! Limits hold, whatever the problem does. Memory is counted by the allocator, and promptness by
//! the calls that the problem gets.

use std::assert_matches;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread::sleep;
use std::time::Duration;

use puzzle_search::{
    Adapt, Enumerable, Heuristic, Indexed, Reversible, SearchError, SearchProblem, Searcher,
    problem, unit_problem,
};

use crate::engines::*;
use crate::graph::Graph;
use crate::heap;

/// More states than any test gets to.
const ENDLESS: usize = usize::MAX / 4;

/// The bytes that the moves of one expansion may always take.
const WIDEST_BATCH: usize = 65_536 * 16 * 9 / 8;

type Emit<'a> = &'a mut dyn FnMut(usize, u32);

/// A problem too large to list as a [`Graph`]. Its moves are the same in both directions.
pub struct Formula {
    len: usize,
    /// The starts are the first so many states, and the goals as many of the last.
    ends: usize,
    moves: fn(usize, Emit<'_>),
    /// How many starts and goals have been listed, and how many states expanded.
    listed: AtomicUsize,
    expanded: AtomicUsize,
    /// Each expansion after this many takes 5 ms.
    quick: usize,
}

impl Formula {
    pub fn new(len: usize, moves: fn(usize, Emit<'_>)) -> Self {
        Self { len, ends: 1, moves, listed: 0.into(), expanded: 0.into(), quick: usize::MAX }
    }

    fn list(&self, states: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        states.inspect(|_| _ = self.listed.fetch_add(1, Relaxed))
    }
}

impl SearchProblem for Formula {
    type State = usize;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.list(0..self.ends)
    }

    fn is_goal(&self, &state: &usize) -> bool {
        state >= self.len - self.ends
    }

    fn successors(&self, &state: &usize, mut emit: impl FnMut((), usize, u32)) {
        if self.expanded.fetch_add(1, Relaxed) >= self.quick {
            sleep(Duration::from_millis(5));
        }
        (self.moves)(state, &mut |next, cost| {
            if next < self.len {
                emit((), next, cost);
            }
        });
    }
}

impl Heuristic for Formula {
    fn estimate(&self, _: &usize) -> u32 {
        0
    }
}

impl Reversible for Formula {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.list(self.len - self.ends..self.len)
    }

    fn predecessors(&self, state: &usize, mut emit: impl FnMut(usize, u32)) {
        let last = self.len - 1;
        self.successors(&(last - state), |(), next, cost| emit(last - next, cost));
    }
}

impl Indexed for Formula {
    fn state_count(&self) -> usize {
        self.len
    }

    fn index_of(&self, &state: &usize) -> usize {
        state
    }
}

impl Enumerable for Formula {
    fn state_at(&self, index: usize) -> usize {
        index
    }
}

fn chain(len: usize) -> Formula {
    Formula::new(len, |at, emit| emit(at + 1, 1))
}

fn binary_tree(len: usize) -> Formula {
    Formula::new(len, |at, emit| (1..=2).for_each(|side| emit(2 * at + side, 1)))
}

/// Runs `engine` on the hashed store, and returns its outcome and its peak heap.
fn measure(
    engine: Engine,
    problem: &Formula,
    limits: Limits<u32>,
) -> (Result<(), SearchError>, usize) {
    let [mut searcher, _] = searchers_for();
    searcher.limit(limits);
    let (outcome, heap) = heap::measure(|| searcher.run(engine, problem));
    (outcome, heap.peak)
}

fn storing() -> impl Iterator<Item = Engine> {
    ALL.iter().copied().filter(|engine| !DEEPENING.contains(engine))
}

#[test]
fn max_states_bounds_the_memory_of_a_wide_expansion_and_of_many_starts() {
    let wide = Formula::new(1 << 30, |_, emit| (1..200_000).for_each(|next| emit(next, 1)));
    let crowded = Formula { ends: 1 << 28, ..chain(1 << 30) };
    let limits = Limits { states: Some(1000), ..Limits::NONE };
    for problem in [wide, crowded] {
        for engine in storing() {
            let (outcome, peak) = measure(engine, &problem, limits);
            assert_eq!(outcome, Err(SearchError::StateLimit { limit: 1000 }), "{engine:?}");
            assert!(peak < 150_000 + WIDEST_BATCH, "{engine:?}: {peak}");
        }
    }
    let (outcome, peak) = measure(Idastar, &Formula { ends: 1 << 28, ..chain(1 << 30) }, limits);
    assert!(outcome == Err(SearchError::StateLimit { limit: 1000 }) && peak < 64 << 20, "{peak}");
}

#[test]
fn max_states_bounds_the_memory_of_moves_that_store_no_new_state() {
    // Each move to a state is cheaper than the one before, and so takes a ticket too.
    let falling = Formula::new(900, |at, emit| {
        (0..65_536).filter(|_| at == 0).for_each(|nth| emit(1 + nth as usize % 7, 200_000 - nth));
    });
    let parallel =
        Formula::new(900, |at, emit| (0..65_536).filter(|_| at == 0).for_each(|_| emit(1, 1)));
    let dense = Formula::new(900, |at, emit| {
        (0..400).for_each(|next| emit(next, 999 - 2 * at.min(400) as u32))
    });
    let dear = Formula::new(900, |at, emit| {
        (0..400).for_each(|next| emit(next, 9 * u32::from(next != at + 1)))
    });
    let endless = Formula::new(1 << 30, |_, emit| (1..65_536).for_each(|next| emit(next, 9)));
    for (problem, cost) in
        [(falling, None), (parallel, None), (dense, None), (dear, Some(5)), (endless, Some(5))]
    {
        for engine in [Dfs, Dijkstra, Astar, Explore, Reach, Idastar] {
            let is_unbounded = engine == Idastar && problem.len > 900;
            let (outcome, peak) =
                measure(engine, &problem, Limits { states: Some(1000), cost, ..Limits::NONE });
            assert!(
                matches!(outcome, Ok(()) | Err(SearchError::CostLimit { .. })),
                "{engine:?}: {outcome:?}"
            );
            assert!(peak < 150_000 + 2 * WIDEST_BATCH || is_unbounded, "{engine:?}: {peak}");
        }
    }
}

#[test]
fn an_expansion_too_wide_for_max_states_is_refused_after_what_was_gathered() {
    let flood = |goal_after: usize| {
        let moves = move |&n: &u32| {
            (0..70_000).map(move |nth| if nth == goal_after { (2, 1) } else { (1, 9 - n) })
        };
        problem(0, moves, |&n| n == 2).with_heuristic(|_| 0_u32)
    };
    let (searcher, refused) =
        (|| Searcher::new().max_states(9), SearchError::StateLimit { limit: 9 });
    assert_eq!(
        searcher().bfs(&flood(65_000)).map(|path| path.map(|path| path.cost())),
        Ok(Some(1))
    );
    assert_eq!(searcher().bfs(&flood(69_999)), Err(refused.clone()));
    let mut run = searcher().start(puzzle_search::AStar, flood(69_999));
    assert!(run.step(9) == Err(refused) && run.lower_bound() <= 1);
    assert!(Searcher::new().max_states(70_000 / 16).dijkstra(&flood(69_999)).is_ok());
}

#[test]
fn an_earlier_goal_in_a_batch_wins_over_an_error() {
    for goal in (2001..2100).step_by(2) {
        let children = |&n: &usize| {
            [(2 * n, 1), (2 * n + 1, 1)].map(|(to, cost)| (to, if to > goal { -1 } else { cost }))
        };
        let tree = problem(1, children, |&n| n == goal).with_index(goal + 1, |&n| n);
        let (mut hashed, mut indexed) =
            (Searcher::new().max_states(goal), Searcher::indexed().max_states(goal));
        assert!(hashed.bfs(&tree).is_ok_and(|path| path.is_some()) && indexed.bfs(&tree).is_ok());
        assert_eq!([hashed.statistics().stored, indexed.statistics().stored], [goal; 2]);
    }
}

#[test]
fn a_batch_goes_past_a_goal_by_an_eighth_at_most() {
    for goal in (2..3000).step_by(7) {
        let (tree, mut searcher) =
            (unit_problem(1_u64, |&n| [2 * n, 2 * n + 1], |&n| n == goal), Searcher::new());
        assert!(
            searcher.bfs(&tree).is_ok() && searcher.statistics().expanded <= goal / 2 + goal / 16
        );
    }
}

#[test]
fn more_pruned_states_than_max_states_leave_a_search_incomplete() {
    // The dear moves are all beaten in the end, but only if they are remembered.
    let fan = |&n: &u32| {
        (1..50)
            .filter(move |&next| next == n + 1 || n == 0)
            .map(move |next| (next, 9 * u32::from(next != n + 1)))
    };
    let explore = |starts: u32, limit| {
        let far = |&n: &u32| fan(&n).chain((100..starts).map(|next| (next, 9)));
        Searcher::new().max_cost(5).max_states(limit).explore(&problem(0, far, |_| false))
    };
    assert_eq!(
        explore(0, 50).map(|reached| (reached.len(), reached.is_complete())),
        Ok((50, true))
    );
    assert_eq!(
        explore(999, 50).map(|reached| (reached.len(), reached.is_complete())),
        Ok((50, false))
    );
}

#[test]
fn counting_holds_moves_in_proportion_to_max_states() {
    let layered = unit_problem(
        0_u32,
        |&n| {
            (1..2000)
                .filter(move |_| n < 4000)
                .map(move |k| (n / 2000 + u32::from(n > 0)) * 2000 + k)
        },
        |&n| n > 4000,
    );
    let mut searcher = Searcher::new().max_states(6000);
    assert_eq!(
        searcher.optimal_paths(&layered).map(drop),
        Err(SearchError::StateLimit { limit: 6000 })
    );
    assert!(searcher.statistics().bytes < 16 << 20);
}

#[test]
fn max_bytes_is_never_passed_and_is_mostly_usable() {
    let (tree, short) = (binary_tree(ENDLESS), chain(1 << 20));
    for limit in [0, 300, 5000, 70_000, 1_000_000] {
        let limits = Limits { bytes: Some(limit), states: Some(200_000), ..Limits::NONE };
        for engine in storing() {
            let (outcome, peak) =
                measure(engine, if engine == Dfs { &short } else { &tree }, limits);
            let is_stopped = outcome == Err(SearchError::ByteLimit { limit })
                || engine == Dfs && outcome.is_err();
            assert!(is_stopped && peak <= limit, "{engine:?}: {outcome:?}, {peak} of {limit}");
        }
        let (outcome, peak) = measure(Idastar, &tree, limits);
        assert!(peak <= limit, "{peak} of {limit}");
        assert!(
            limit < 70_000 || matches!(outcome, Err(SearchError::StateLimit { .. })),
            "{outcome:?}"
        );
    }
    for limit in
        (10..50).map(|nth| 1.3_f64.powi(nth + 16) as usize).take_while(|&limit| limit < 4 << 20)
    {
        let mut searcher = Searcher::new().max_bytes(limit);
        assert_eq!(searcher.bfs(&tree), Err(SearchError::ByteLimit { limit }));
        assert!(searcher.statistics().stored >= limit / 50, "{limit}: {:?}", searcher.statistics());
    }
}

#[test]
fn max_bytes_counts_arrays_and_results() {
    let (problem, limit) = (chain(100_000), 20_000);
    let mut searcher = Searcher::indexed().max_bytes(limit);
    let refused = Err(SearchError::ByteLimit { limit });
    assert_eq!(searcher.bfs(&problem).map(drop), refused);
    assert_eq!(searcher.census(&problem).map(drop), refused);
    assert_eq!(searcher.cost_table(&problem).map(drop), refused);

    // The array store keeps few of these states, but the solution needs them all.
    let bulky = unit_problem([0_usize; 32], |state| [[state[0] + 1; 32]], |state| state[0] == 9999)
        .with_index(10_000, |state| state[0]);
    let mut searcher = Searcher::indexed().max_bytes(1 << 20);
    assert_eq!(searcher.bfs(&bulky), Err(SearchError::ByteLimit { limit: 1 << 20 }));
    assert_eq!(searcher.statistics().stored, 10_000);
}

#[test]
fn the_statistics_give_the_peak_of_the_heap() {
    let even = Graph::grid(120);
    let even = Graph::new(
        &Vec::from_iter(even.edges.iter().map(|&(from, to, _)| (from, to, 1))),
        &even.starts,
        &even.goals,
    );
    for graph in [Graph::grid(8), even] {
        for (store, &engine) in
            [0, 1].into_iter().flat_map(|store| ALL.iter().map(move |engine| (store, engine)))
        {
            // Threads also take a little that is no table.
            if THREADED.contains(&engine) {
                continue;
            }
            let searcher = &mut searchers()[store];
            let (outcome, heap) = heap::measure(|| searcher.run(engine, &graph));
            assert_eq!((outcome, searcher.statistics().bytes), (Ok(()), heap.peak), "{engine:?}");
        }
    }
}

#[test]
fn optimal_paths_takes_the_memory_that_its_docs_give() {
    const SIDE: u32 = 200;
    let steps = |&(x, y): &(u32, u32)| {
        [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| x < SIDE && y < SIDE)
    };
    let city = unit_problem((0, 0), steps, |&at| at == (SIDE - 1, SIDE - 1));
    let plain = heap::measure(|| puzzle_search::dijkstra(&city)).1.peak;
    let all = heap::measure(|| puzzle_search::optimal_paths(&city)).1.peak;
    // Every state lies on a path and has a tie, and tables have an eighth to spare.
    assert!(all - plain <= (SIDE * SIDE * (8 + 12 + 21) * 9 / 8) as usize, "{all} {plain}");
}

#[test]
fn a_timeout_is_heard_while_starts_and_goals_are_listed() {
    for &engine in ALL {
        let problem = Formula { ends: 1 << 28, ..chain(1 << 30) };
        let (outcome, _) =
            measure(engine, &problem, Limits { time: Some(Duration::ZERO), ..Limits::NONE });
        assert!(
            matches!(outcome, Err(SearchError::Timeout { .. }))
                && problem.listed.load(Relaxed) <= 8
        );
    }
    let (problem, mut searcher) =
        (Formula { ends: 999, ..chain(9999) }, Searcher::new().timeout(Duration::ZERO));
    assert!(searcher.census(&problem).is_err() && searcher.cost_table(&problem).is_err());
    assert!(problem.listed.load(Relaxed) <= 16);
}

#[test]
fn a_timeout_is_heard_while_a_table_is_filled() {
    let problem = chain(1 << 30);
    let outcome = Searcher::new().timeout(Duration::ZERO).cost_table(&problem);
    assert!(
        matches!(outcome, Err(SearchError::Timeout { .. })) && problem.listed.load(Relaxed) == 0
    );
}

#[test]
fn a_timeout_is_heard_soon_after_expansions_turn_slow() {
    let limit = Duration::from_millis(20);
    for &engine in ALL {
        let problem = Formula { quick: 500, ..chain(1 << 20) };
        let (outcome, _) = measure(engine, &problem, Limits { time: Some(limit), ..Limits::NONE });
        assert_eq!(outcome, Err(SearchError::Timeout { limit }), "{engine:?}");
        assert!(problem.expanded.load(Relaxed) <= 500 + 4 + 8, "{engine:?}");
    }
}

#[test]
fn a_timeout_is_heard_while_the_solution_is_played() {
    let (problem, limit) = (Formula { quick: 999, ..chain(1000) }, Duration::from_millis(20));
    let outcome = Searcher::indexed().timeout(limit).bidirectional_bfs(&problem);
    assert!(
        outcome == Err(SearchError::Timeout { limit })
            && problem.expanded.load(Relaxed) <= 999 + 4 + 8
    );
}

#[test]
fn threads_hear_a_timeout_however_uneven_their_work() {
    let limit = Duration::from_millis(100);
    for is_census in [true, false] {
        let problem = Formula { ends: 200_000, quick: 50_000, ..Formula::new(400_000, |_, _| ()) };
        let mut searcher = Searcher::new().threads(2).timeout(limit);
        let outcome = if is_census {
            searcher.par_census(&problem).map(drop)
        } else {
            searcher.par_cost_table(&problem).map(drop)
        };
        // The bound leaves room for a supervisor that a busy machine keeps waiting.
        assert!(
            outcome == Err(SearchError::Timeout { limit })
                && problem.expanded.load(Relaxed) <= 50_200
        );
    }
}

#[test]
fn slow_expansions_do_not_delay_the_progress_callback() {
    let problem = Formula { quick: 0, ..chain(1 << 20) };
    let mut searcher = Searcher::new().on_progress(|now| {
        if now.expanded == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_matches!(searcher.bfs(&problem), Err(SearchError::Cancelled { expanded: ..=10 }));
}

#[test]
fn a_refused_allocation_is_not_tried_again() {
    let wide = Formula::new(1 << 30, |_, emit| (1..100_000).for_each(|next| emit(next, 1)));
    for &engine in ALL.iter().filter(|engine| !THREADED.contains(engine)) {
        let [mut searcher, _] = searchers_for();
        let (outcome, heap) = heap::measure(|| heap::refusing(10, || searcher.run(engine, &wide)));
        assert!(
            matches!(outcome, Err(SearchError::OutOfMemory { .. })) && heap.requests < 60,
            "{engine:?}: {heap:?}"
        );
    }
}

#[test]
fn max_bytes_counts_what_a_searcher_has_kept_from_other_engines() {
    let (small, endless, limit) = (binary_tree(3000), binary_tree(ENDLESS), 1 << 20);
    let mut searcher = Searcher::new().max_bytes(limit);
    let (outcome, heap) = heap::measure(|| {
        assert!(searcher.idastar(&small).is_ok() && searcher.dijkstra(&small).is_ok());
        searcher.bfs(&endless)
    });
    assert!(outcome == Err(SearchError::ByteLimit { limit }) && heap.peak <= limit, "{heap:?}");
}

#[test]
fn a_failed_search_for_all_paths_leaves_no_ties_behind() {
    let layered = Formula::new(ENDLESS, |at, emit| {
        (1..=50).for_each(|nth| emit(at.div_ceil(50) * 50 + nth, 1));
    });
    let (endless, limit) = (chain(ENDLESS), 1 << 20);
    let mut searcher = Searcher::new().max_bytes(limit);
    let (outcomes, heap) = heap::measure(|| {
        [searcher.optimal_paths(&layered).map(drop), searcher.bfs(&endless).map(drop)]
    });
    assert!(outcomes.iter().all(|outcome| *outcome == Err(SearchError::ByteLimit { limit })));
    assert!(heap.peak <= limit, "{heap:?}");
}
