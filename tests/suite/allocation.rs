//! What the engines ask of the allocator, and what they do when it refuses.

use std::cell::Cell;

use puzzle_search::{Adapt, SearchError, SearchProblem, Searcher, explore, problem, unit_problem};

use crate::deepening::crowded;
use crate::engines::*;
use crate::graph::Graph;
use crate::{heap, whole_space};

/// Refuses each request of `search` in turn. The same searcher then has to succeed.
fn refuse_each_request<S>(
    fresh: impl Fn() -> S,
    search: impl Fn(&mut S) -> Result<(), SearchError>,
) {
    let mut searcher = fresh();
    let requests = heap::measure(|| search(&mut searcher)).1.requests;
    assert!(requests > 0);
    for request in 0..requests {
        let mut searcher = fresh();
        let outcome = heap::refusing(request, || search(&mut searcher));
        assert!(
            matches!(outcome, Err(SearchError::OutOfMemory { bytes: 1.. })),
            "request {request}: {outcome:?}"
        );
        assert_eq!(search(&mut searcher), Ok(()));
    }
}

#[test]
fn every_refusal_is_an_error() {
    let grid = Graph::grid(9);
    let comb: Vec<_> =
        (0..70).flat_map(|at| [(at, 71 + at, 100), (at, at + 1, 100), (at, at + 1, 100)]).collect();
    // A high first estimate sends the rest to the queue's heap.
    let comb = Graph::new(&comb, &[0], &[70]).estimated(&[&[7000][..], &[0; 140]].concat());
    let dives = crowded(&Graph::grid(3));
    for store in 0..2 {
        let fresh = || searchers().into_iter().nth(store).expect("two stores");
        refuse_each_request(fresh, |searcher| searcher.run(Idastar, &dives));
        // The memory of the threads themselves is no table, and cannot be refused.
        for &engine in ALL.iter().filter(|engine| !THREADED.contains(engine)) {
            refuse_each_request(fresh, |searcher| searcher.run(engine, &grid));
            refuse_each_request(fresh, |searcher| searcher.run(engine, &comb));
        }
    }
    refuse_each_request(Searcher::new, |searcher| searcher.count_paths(&comb).map(drop));
    for engine in whole_space::ENGINES {
        refuse_each_request(|| Searcher::new().threads(1), |searcher| engine(searcher, &grid));
    }
}

/// Has the allocator refuse each worker thread its first request after it has begun to expand.
struct Starving<P>(P);

thread_local!(static IS_CALLER: Cell<bool> = const { Cell::new(false) });

fn as_caller<R>(search: impl FnOnce() -> R) -> R {
    IS_CALLER.set(true);
    search()
}

impl<P: SearchProblem> SearchProblem for Starving<P> {
    type State = P::State;
    type Move = P::Move;
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = P::State> {
        self.0.starts()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn successors(&self, state: &P::State, emit: impl FnMut(P::Move, P::State, P::Cost)) {
        if !IS_CALLER.get() {
            heap::refuse_next_of(128);
        }
        self.0.successors(state, emit);
    }
}

#[test]
fn a_refusal_on_a_worker_thread_is_an_error() {
    const LEN: usize = 1 << 21;
    let moves =
        |&n: &usize| (1..9).map(move |nth| ((n * 1597 + nth * 40_503) % LEN, nth as u32 % 2));
    let space = Starving(problem(0, moves, |_| false)).with_index(LEN, |&n| n).with_state_at(|n| n);
    // Only the later starts have moves, and those are free, so a worker's list has to grow.
    let flood = |&n: &usize| {
        (1..9)
            .filter(move |_| n >= LEN / 8)
            .map(move |nth| (LEN / 2 + (8 * n + nth) % (LEN / 2), 0))
    };
    let flood = Starving(problem(0, flood, |_| false))
        .with_starts(0..LEN / 4)
        .with_index(LEN, |&n| n)
        .with_state_at(|n| n);
    let tree = unit_problem(1_u64, |&n| [2 * n, 2 * n + 1], |_| false);
    let tree = Starving(tree).with_heuristic(|_| 0);
    // Each search has a pool of its own, since a thread that was never refused would starve others.
    let pool =
        || rayon_core::ThreadPoolBuilder::new().num_threads(4).build().expect("threads start");
    let outcomes = [
        pool().install(|| as_caller(|| Searcher::new().par_census(&space).map(drop))),
        pool().install(|| as_caller(|| Searcher::new().par_cost_table(&flood).map(drop))),
        pool().install(|| {
            as_caller(|| Searcher::new().max_states(9_000_000).par_idastar(&tree).map(drop))
        }),
    ];
    assert!(
        outcomes.iter().all(|outcome| matches!(outcome, Err(SearchError::OutOfMemory { .. }))),
        "{outcomes:?}"
    );
}

#[test]
fn a_refused_look_up_table_only_slows_an_exploration() {
    let reached = explore(&Graph::chain(50, 2_u32)).expect("a small chain");
    assert_eq!(heap::refusing(0, || reached.cost_to(&30)), Some(60));
    assert_eq!(reached.cost_to(&51), None);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn an_array_too_large_is_an_error() {
    let graph = Graph { state_count: 1 << 55, ..Graph::chain(1, 1_u32) };
    assert_eq!(Searcher::indexed().bfs(&graph), Err(SearchError::OutOfMemory { bytes: 1 << 57 }));
}

#[test]
fn expansions_allocate_nothing() {
    let tree = unit_problem(1_u32, |&n| [2 * n, 2 * n + 1], |&n| n == 20_000);
    let mut searcher = Searcher::new();
    assert!(heap::measure(|| searcher.bfs(&tree)).1.requests < 100);
    // What remains is the solution itself.
    assert!(heap::measure(|| searcher.bfs(&tree)).1.requests <= 3);

    let (chain, mut searcher) = (Graph::chain(9, 1_u32), Searcher::indexed());
    assert!(searcher.bfs(&chain).is_ok() && heap::measure(|| searcher.bfs(&chain)).1.requests <= 3);
}

#[test]
fn the_array_store_lets_go_of_expanded_states() {
    let graph = Graph::grid(200);
    let peak = heap::measure(|| Searcher::indexed().dijkstra(&graph)).1.peak;
    assert!(peak < 10 * graph.state_count, "{peak}");
    let peak = heap::measure(|| Searcher::indexed().bfs(&graph)).1.peak;
    assert!(peak < 5 * graph.state_count, "{peak}");
}
