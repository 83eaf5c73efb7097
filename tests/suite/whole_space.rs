//! `census`, `par_census` and `cost_table`.

use std::assert_matches;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use puzzle_search::{
    Cost, CostTable, Enumerable, Indexed, SearchError, SearchProblem, Searcher, Statistics, census,
    cost_table,
};

use crate::graph::Graph;
use crate::heap;
use crate::random_graphs::{from_starts, random_graph};

/// Wide enough for several threads: each state of a binary tree also has one move to anywhere.
fn wide() -> Graph<u32> {
    const LEN: usize = 150_000;
    let (mut rng, mut edges) = (Rng::with_seed(1), Vec::new());
    for state in 1..LEN {
        edges.extend([(state / 2, state, rng.u32(..3)), (state, rng.usize(..LEN), 1)]);
    }
    Graph::new(&edges, &[0], &[])
}

type Engine = fn(&mut Searcher<usize, u32>, &Graph<u32>) -> Result<(), SearchError>;

pub const ENGINES: [Engine; 4] = [
    |searcher, graph| searcher.census(graph).map(drop),
    |searcher, graph| searcher.par_census(graph).map(drop),
    |searcher, graph| searcher.cost_table(graph).map(drop),
    |searcher, graph| searcher.par_cost_table(graph).map(drop),
];

fn assert_census_of(graph: &Graph<u32>, threads: usize) {
    let depths = from_starts(graph, |_| 1);
    let deepest = depths.iter().max().copied().flatten();
    let mut layers = vec![0; deepest.map_or(0, |depth| depth as usize + 1)];
    depths.iter().flatten().for_each(|&depth| layers[depth as usize] += 1);
    let last: Vec<_> =
        (0..depths.len()).filter(|&state| depths[state] == deepest).take(16).collect();
    let moves = graph.edges.iter().filter(|edge| depths[edge.0].is_some()).count() as u64;

    let mut searcher = Searcher::new().threads(threads);
    let found = searcher.par_census(graph).expect("no limits are set");
    assert_eq!((found.layers(), found.deepest()), (&layers[..], &last[..]));
    let Statistics { expanded, generated, stored, bytes, .. } = searcher.statistics();
    assert_eq!((expanded, stored as u64, generated), (found.total(), found.total(), moves));
    assert!((graph.state_count / 4..graph.state_count / 3 + 2000).contains(&bytes));
    assert!(found.is_complete());

    let mut plain = Searcher::new();
    assert_eq!(plain.census(graph), Ok(found));
    assert!(bytes <= plain.statistics().bytes + 10_000 + threads * graph.state_count / 64);
}

/// Checks a census under `limit` against the states that `bfs` expands when there is no goal.
fn assert_census_within<C: Cost + Sync>(mut graph: Graph<C>, limit: C) {
    graph.goals.clear();
    let mut searcher = Searcher::new().max_cost(limit).threads(3);
    let is_complete = searcher.bfs(&graph).is_ok();
    let (searched, whole) = (searcher.statistics().expanded, census(&graph).unwrap());

    let found = searcher.census(&graph).expect("the costs are valid");
    assert_eq!((found.total(), found.is_complete()), (searched, is_complete), "{limit:?}");
    assert_eq!(searcher.statistics().expanded, searched);
    assert!(whole.layers().starts_with(found.layers()));
    let depths = from_starts(&graph, |cost| if cost.is_infinite() { 1 << 32 } else { 1 });
    let is_last = |&at: &usize| depths[at].map(|d| d as usize + 1) == Some(found.layers().len());
    assert_eq!(found.deepest(), Vec::from_iter((0..depths.len()).filter(is_last).take(16)));
    assert_eq!(searcher.par_census(&graph), Ok(found));
}

#[test]
fn max_cost_leaves_the_layers_that_bfs_would_search() {
    for (limit, layers) in [(-1, 0), (0, 1), (4, 5), (8, 9), (9, 10), (10, 10)] {
        let found = Searcher::new().max_cost(limit).census(&Graph::chain(9, 1)).unwrap();
        assert_eq!((found.layers().len(), found.is_complete()), (layers, layers == 10));
    }
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        assert_census_within(random_graph(rng, 60, |rng| rng.i32(0..4)), rng.i32(-1..6));
        assert_census_within(random_graph(rng, 60, |rng| rng.u8(60..)), rng.u8(250..));
        let pair = |rng: &mut Rng| (rng.u8(..2), rng.u8(100..));
        assert_census_within(random_graph(rng, 60, pair), pair(rng));
        let float = |rng: &mut Rng| [0.1, 0.2, 0.3, f64::INFINITY][rng.usize(..4)];
        assert_census_within(random_graph(rng, 60, float), float(rng));
    }
    let invalid = Searcher::new().max_cost(5).census(&Graph::chain(3, -1));
    assert_matches!(invalid, Err(SearchError::InvalidCost { .. }));
}

#[test]
fn threads_agree_on_each_layers_cheapest_move() {
    let mut rng = Rng::with_seed(2);
    let edges = Vec::from_iter(wide().edges.iter().map(|edge| (edge.0, edge.1, rng.u32(10..999))));
    let mut graph = Graph::new(&edges, &Vec::from_iter(0..40_000), &[]);
    // One move of the first layer is cheaper than all the rest, and lets the second be counted.
    graph.edges[graph.outgoing[39_000][0]].2 = 1;
    assert_census_within(graph, 9);
}

#[test]
fn a_parallel_census_takes_costs_that_cannot_be_sent() {
    fn count<P: Enumerable + Sync>(problem: &P, limit: P::Cost) -> Result<u64, SearchError> {
        Ok(Searcher::new().max_cost(limit).par_census(problem)?.total())
    }
    assert_eq!(count(&Graph::chain(9, 1), 4), Ok(5));
}

#[test]
fn layers_match_a_brute_force() {
    for seed in 0..150 {
        assert_census_of(
            &random_graph(&mut Rng::with_seed(seed), if seed < 100 { 40 } else { 2000 }, |rng| {
                rng.u32(..)
            }),
            0,
        );
    }
    assert_census_of(&wide(), 3);
    assert_eq!(census(&Graph::<u32>::new(&[], &[], &[])).map(|empty| empty.total()), Ok(0));
}

#[test]
fn a_deep_thin_space_is_quick_and_a_wide_one_small() {
    assert_eq!(
        census(&Graph::chain(300_000, 1_u32)).map(|found| found.layers().len()),
        Ok(300_001)
    );
    let graph = wide();
    assert!(heap::measure(|| census(&graph)).1.peak * 8 <= graph.state_count * 5 / 2);
    assert!(heap::measure(|| cost_table(&graph)).1.peak <= graph.state_count * 2);
}

#[test]
fn tables_match_a_brute_force_or_refuse() {
    let mut refusals = 0;
    for seed in 0..400 {
        let (states, dearest) = ([10, 700][seed % 2], [1, 3, 120, 300][seed / 2 % 4]);
        let graph =
            random_graph(&mut Rng::with_seed(seed as u64), states, |rng| rng.u32(..=dearest));
        let costs = from_starts(&graph, u128::from);
        let mut searcher = Searcher::new();
        match searcher.cost_table(&graph) {
            Ok(table) => {
                assert!(
                    (0..=costs.len())
                        .map(|at| table.get(at).map(u128::from))
                        .eq(costs.iter().copied().chain([None])),
                    "{seed}"
                );
                let reached =
                    table.as_bytes().iter().filter(|&&cost| cost != CostTable::UNREACHED).count();
                let Statistics { stored, expanded, generated, bytes, .. } = searcher.statistics();
                assert_eq!((stored, expanded as usize), (reached, reached));
                assert_eq!(
                    generated as usize,
                    graph.edges.iter().filter(|edge| costs[edge.0].is_some()).count()
                );
                assert!((costs.len()..costs.len() * 3 / 2 + 1300).contains(&bytes));
            }
            Err(SearchError::TableOverflow { index }) if costs[index] > Some(254) => refusals += 1,
            Err(other) => panic!("{seed}: {other}"),
        }
    }
    assert!(refusals > 0);
}

#[test]
fn threads_build_the_same_table_and_expand_each_state_once() {
    let (graph, mut searcher) = (wide(), Searcher::new().threads(4));
    let table = searcher.par_cost_table(&graph).expect("the costs fit");
    assert!(
        (0..graph.state_count)
            .map(|at| table.get(at).map(u128::from))
            .eq(from_starts(&graph, u128::from))
    );
    let Statistics { expanded, generated, .. } = searcher.statistics();
    assert_eq!((expanded as usize, generated as usize), (graph.state_count, graph.edges.len()));
}

#[test]
fn table_costs_have_their_limits() {
    let last = |graph: &Graph<i32>, limit| {
        Searcher::new()
            .max_cost(limit)
            .cost_table(graph)
            .map(|table| table.get(graph.state_count - 1))
    };
    assert_eq!(last(&Graph::chain(254, 1), 999), Ok(Some(254)));
    assert_eq!(last(&Graph::chain(255, 1), 999), Err(SearchError::TableOverflow { index: 255 }));
    assert_eq!(last(&Graph::chain(3, 2), 6), Ok(Some(6)));
    for (graph, limit) in
        [(Graph::chain(3, 2), 5), (Graph::chain(1, 300), 254), (Graph::chain(0, 1), -1)]
    {
        assert_eq!(last(&graph, limit), Err(SearchError::CostLimit { limit: limit.to_string() }));
    }
    assert_matches!(last(&Graph::chain(1, -1), 9), Err(SearchError::InvalidCost { .. }));

    let free_and_backwards: Vec<_> = (0..100_000).map(|at| (at + 1, at, 0)).collect();
    assert!(
        cost_table(&Graph::new(&free_and_backwards, &[100_000], &[]))
            .is_ok_and(|table| table.get(0) == Some(0))
    );
}

#[test]
fn limits_and_faults_stop_them_as_they_do_the_others() {
    let mut graph = wide();
    let len = graph.state_count;
    for engine in ENGINES {
        let fresh = || Searcher::new().threads(2);
        let mut searcher = fresh().max_states(len - 1);
        assert_eq!(engine(&mut searcher, &graph), Err(SearchError::StateLimit { limit: len - 1 }));
        assert_matches!(
            engine(&mut fresh().timeout(Duration::ZERO), &graph),
            Err(SearchError::Timeout { .. })
        );
        let halfway = |now: &Statistics| {
            if now.expanded > 70_000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        assert_matches!(
            engine(&mut fresh().on_progress(halfway), &graph),
            Err(SearchError::Cancelled { .. })
        );

        searcher.set_max_states(Some(len));
        graph.state_count = len - 1;
        assert_eq!(
            engine(&mut searcher, &graph),
            Err(SearchError::IndexOutOfRange { index: len - 1, state_count: len - 1 })
        );
        for too_many in [usize::MAX >> 9, usize::MAX].into_iter().filter(|_| usize::BITS > 32) {
            graph.state_count = too_many;
            assert_matches!(engine(&mut searcher, &graph), Err(SearchError::OutOfMemory { .. }));
        }
        (graph.state_count, graph.trap) = (len, Some(len - 1));
        assert!(catch_unwind(AssertUnwindSafe(|| engine(&mut searcher, &graph))).is_err());
        graph.trap = None;
        assert_eq!(engine(&mut searcher, &graph), Ok(()));
    }
}

#[test]
fn a_panic_on_one_thread_stops_the_others() {
    const LEN: usize = 4_000_000;
    // The first trap is met before any thread has started.
    for trap in [0, LEN / 32] {
        let expanded = AtomicUsize::new(0);
        let layer = Layer {
            len: LEN,
            expand: |state| {
                if state == trap {
                    resume_unwind(Box::new("the trap is sprung"));
                }
                expanded.fetch_add(1, Relaxed);
            },
        };
        assert!(
            catch_unwind(AssertUnwindSafe(|| Searcher::new().threads(2).par_census(&layer)))
                .is_err()
        );
        assert!(expanded.load(Relaxed) < LEN / 2);
    }
}

/// One layer of `len` starts without moves.
pub struct Layer<F> {
    pub len: usize,
    pub expand: F,
}

impl<F: Fn(usize)> SearchProblem for Layer<F> {
    type State = usize;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        0..self.len
    }

    fn is_goal(&self, _: &usize) -> bool {
        false
    }

    fn successors(&self, &state: &usize, _: impl FnMut((), usize, u32)) {
        (self.expand)(state);
    }
}

impl<F: Fn(usize)> Indexed for Layer<F> {
    fn state_count(&self) -> usize {
        self.len
    }

    fn index_of(&self, &state: &usize) -> usize {
        state
    }
}

impl<F: Fn(usize)> Enumerable for Layer<F> {
    fn state_at(&self, index: usize) -> usize {
        index
    }
}
