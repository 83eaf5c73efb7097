//! What the engines ask of the allocator, and what they do when it refuses.

use puzzle_search::{SearchError, Searcher, explore, unit_problem};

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
    let chain = Graph::chain(70, 0);
    for store in 0..2 {
        let fresh = || searchers().into_iter().nth(store).expect("two stores");
        refuse_each_request(fresh, |searcher| searcher.run(Idastar, &chain));
        for &engine in ALL.iter().filter(|&&engine| engine != Idastar) {
            refuse_each_request(fresh, |searcher| searcher.run(engine, &grid));
            refuse_each_request(fresh, |searcher| searcher.run(engine, &comb));
        }
    }
    for engine in whole_space::ENGINES {
        refuse_each_request(|| Searcher::new().threads(2), |searcher| engine(searcher, &grid));
    }
}

#[test]
fn a_refused_look_up_table_only_slows_an_exploration() {
    let reached = explore(&Graph::chain(50, 2_u32)).expect("a small chain");
    assert_eq!(heap::refusing(0, || reached.cost_to(&30)), Some(60));
    assert_eq!(reached.cost_to(&51), None);
}

#[test]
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

    let (graph, [mut searcher, _]) = (Graph::grid(7), searchers());
    let heap = heap::measure(|| searcher.run(Idastar, &graph)).1;
    assert!(
        searcher.statistics().expanded > 1000 && heap.requests < 12 && heap.peak < 8000,
        "{heap:?}"
    );
}

#[test]
fn the_statistics_count_the_bytes_that_the_searcher_keeps() {
    let mut graph = Graph::grid(8);
    graph.estimates[0] = 14;
    for store in 0..2 {
        for engine in [Bfs, BidirectionalBfs, Dijkstra, BidirectionalDijkstra, Astar, Idastar] {
            let searcher = &mut searchers()[store];
            searcher.limit(Limits { cost: Some(60), ..Limits::NONE });
            let (outcome, heap) = heap::measure(|| searcher.run(engine, &graph));
            assert_eq!(
                (outcome, searcher.statistics().bytes as isize),
                (Ok(()), heap.kept),
                "{engine:?}"
            );
        }
    }
    let mut searcher = Searcher::new();
    let (_reached, heap) = heap::measure(|| searcher.explore(&graph));
    assert_eq!(searcher.statistics().bytes as isize, heap.kept);
}

#[test]
fn the_array_store_lets_go_of_expanded_states() {
    let graph = Graph::grid(200);
    let peak = heap::measure(|| Searcher::indexed().dijkstra(&graph)).1.peak;
    assert!(peak < 15 * graph.state_count, "{peak}");
}
