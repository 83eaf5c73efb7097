//! How a result is built: without a needless replay, whatever the hash, and the same on every run.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use fastrand::Rng;
use puzzle_search::{Adapt, Searcher, Solution, problem};

use crate::engines::*;
use crate::graph::Graph;
use crate::random_graphs::{estimate, optimum, random_graph};

#[test]
fn without_labels_each_state_is_expanded_once_and_the_goal_asked_once() {
    // States that are arrays are batched in the larger search.
    for (side, engine) in
        [9, 250].into_iter().flat_map(|side| [Bfs, Dijkstra, Astar].map(|engine| (side, engine)))
    {
        let (expansions, goals) = (Cell::new(0), Cell::new(0));
        let moves = |&[x, y]: &[u32; 2]| {
            expansions.set(expansions.get() + 1);
            [([x + 1, y], 2), ([x, y + 1], if engine == Bfs { 2 } else { 3 })]
        };
        let is_goal = |&at: &[u32; 2]| at == [side, side] && goals.replace(goals.get() + 1) == 0;
        let (city, mut searcher) =
            (problem([0, 0], moves, is_goal).with_heuristic(|_| 0), Searcher::new());
        let found = match engine {
            Bfs => searcher.bfs(&city),
            Dijkstra => searcher.dijkstra(&city),
            _ => searcher.astar(&city),
        };
        let path = found.unwrap().expect("the corner is reachable");
        assert_eq!(
            (path.cost(), path.moves().len()),
            (side * if engine == Bfs { 4 } else { 5 }, 2 * side as usize)
        );
        assert_eq!((expansions.get(), goals.get()), (searcher.statistics().expanded, 1));
    }
}

/// A state of a graph that equals its other `sides`, and whose hash keeps only some of its bits.
#[derive(Clone, Debug, Eq)]
struct Blurred<Payload> {
    at: usize,
    side: usize,
    hashed_bits: usize,
    _payload: Payload,
}

impl<Payload> PartialEq for Blurred<Payload> {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl<Payload> Hash for Blurred<Payload> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // As an array, so that large searches are batched.
        [self.at & self.hashed_bits].hash(hasher);
    }
}

/// Searches `graph` without labels, and checks that each state of a result really follows from the
/// one before.
fn assert_solves<Payload: Clone + Eq>(graph: &Graph<u32>, hashed_bits: usize, payload: Payload) {
    let state = |at, side| Blurred { at, side, hashed_bits, _payload: payload.clone() };
    let moves = |from: &Blurred<Payload>| {
        let follow = |&edge: &usize| {
            (state(graph.edges[edge].1, (3 * from.side + edge) % 1009), graph.edges[edge].2)
        };
        Vec::from_iter(graph.outgoing[from.at].iter().map(follow))
    };
    let blurred = problem(state(0, 0), moves, |state| graph.goals.contains(&state.at))
        .with_starts(graph.starts.iter().map(|&at| state(at, 0)))
        .with_heuristic(|state| graph.estimates[state.at])
        .with_index(graph.state_count, |state| state.at);
    let played = |found: Option<Solution<Blurred<Payload>, (), u32>>| {
        let path = found?;
        let step = |pair: &[Blurred<Payload>]| {
            let real = moves(&pair[0])
                .into_iter()
                .filter(|(next, _)| (next.at, next.side) == (pair[1].at, pair[1].side));
            real.map(|(_, cost)| cost).min().expect("the state is one that was emitted")
        };
        assert_eq!(path.states().windows(2).map(step).sum::<u32>(), path.cost());
        Some((u128::from(path.cost()), path.moves().len() as u128))
    };
    let (mut hashed, mut indexed) = (Searcher::new(), Searcher::indexed());
    for found in [
        hashed.dijkstra(&blurred),
        hashed.astar(&blurred),
        hashed.idastar(&blurred),
        indexed.dijkstra(&blurred),
        indexed.astar(&blurred),
    ] {
        assert_eq!(played(found.unwrap()).map(|(cost, _)| cost), optimum(graph, u128::from));
    }
    for found in [hashed.bfs(&blurred), indexed.bfs(&blurred)] {
        assert_eq!(played(found.unwrap()).map(|(_, moves)| moves), optimum(graph, |_| 1));
    }
    assert_eq!(played(hashed.dfs(&blurred).unwrap()).is_some(), optimum(graph, |_| 1).is_some());
}

#[test]
fn results_play_under_symmetry_and_forced_hash_collisions() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut graph =
            random_graph(&mut rng, 150, |rng| if seed % 5 == 0 { 1 } else { rng.u32(..20) });
        if seed % 4 == 0 {
            // Wider than a batch.
            let fan =
                (0..200).map(|_| (graph.starts[0], rng.usize(..graph.state_count), rng.u32(..99)));
            graph = Graph::new(
                &Vec::from_iter(fan.chain(graph.edges.clone())),
                &graph.starts,
                &graph.goals,
            );
        }
        estimate(&mut graph, &mut rng);
        let hashed_bits = [0, 3, usize::MAX][seed as usize % 3];
        assert_solves(&graph, hashed_bits, ());
        assert_solves(&graph, hashed_bits, Box::new(0));
    }
}

#[test]
fn collisions_and_owned_states_survive_large_tables() {
    assert_solves(&Graph::grid(200), !7, ());
    assert_solves(&Graph::grid(200), !1, Box::new(0));
}

#[test]
fn every_run_gives_the_same_solution() {
    let ties =
        Vec::from_iter(Graph::grid(200).edges.iter().map(|&(from, to, _)| (from, to, 1_u32)));
    let graph = Graph::new(&ties, &[0], &[200 * 200 - 1]);
    for store in 0..2 {
        let reused = &mut searchers()[store];
        for &engine in ALL.iter().filter(|&engine| *engine == ParBfs || !THREADED.contains(engine))
        {
            let elsewhere = std::thread::scope(|scope| {
                scope.spawn(|| searchers()[store].solve(engine, &graph)).join()
            });
            assert_eq!(elsewhere.ok(), Some(reused.solve(engine, &graph)), "{engine:?}");
        }
    }
}

#[test]
fn a_wide_search_of_a_large_array_gives_the_same_costs() {
    const LEN: usize = 1 << 19;
    let moves = |&n: &usize| (1..6).map(move |nth| ((n * 1597 + nth * 7919) % LEN, nth as u32));
    let scattered = problem(0, moves, |&n| n == 77).with_index(LEN, |&n| n);
    let mut searcher = Searcher::indexed();
    let costs = [searcher.dijkstra(&scattered), Searcher::new().dijkstra(&scattered)]
        .map(|found| found.unwrap().map(|path| path.cost()));
    assert!(costs[0] == costs[1] && searcher.statistics().stored > 200_000);
    let lengths = [searcher.bfs(&scattered), Searcher::new().bfs(&scattered)]
        .map(|found| found.unwrap().map(|path| path.moves().len()));
    assert_eq!(lengths[0], lengths[1]);
}
