//! IDA* past the point where its A* half would settle the matter.

use std::assert_matches;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::task::Poll;

use fastrand::Rng;
use puzzle_search::{
    Adapt, Checker, Cost, Heuristic, IdaStar, Promise, SearchError, SearchProblem, Searcher, astar,
    idastar, problem, unit_problem,
};

use crate::graph::Graph;
use crate::heap;
use crate::random_graphs::{estimate, optimum, random_graph};
use crate::scramble::scrambled;
use crate::tiles::{Board, Tiles, pack};

/// A* gets some fifty states under this limit.
const LITTLE: usize = 12_000;

/// The same graph with so many more starts, each a blind alley, that A* gives way at once.
pub fn crowded<C: Cost>(graph: &Graph<C>) -> Graph<C> {
    let alleys = graph.state_count..graph.state_count + 8200;
    let starts = Vec::from_iter(graph.starts.iter().copied().chain(alleys.clone()));
    let estimates = Vec::from_iter(graph.estimates.iter().copied().chain(alleys.map(|_| C::ZERO)));
    Graph::new(&graph.edges, &starts, &graph.goals).estimated(&estimates)
}

fn cost<S, M, C: Copy>(
    found: Result<Option<puzzle_search::Solution<S, M, C>>, SearchError>,
) -> Option<C> {
    found.expect("nothing is in the way").map(|solution| solution.cost())
}

#[test]
fn dives_find_the_optimum_and_repeat_no_state() {
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mut graph =
            random_graph(&mut rng, 14, |rng| rng.u32(..[2, 9, 5000][seed as usize % 3]));
        estimate(&mut graph, &mut rng);
        let (best, graph) = (optimum(&graph, u128::from), crowded(&graph));
        for found in [idastar(&graph), Searcher::new().threads(3).par_idastar(&graph)] {
            if let Ok(Some(path)) = &found {
                graph.assert_plays(path);
                assert!(
                    path.states()
                        .iter()
                        .enumerate()
                        .all(|(at, state)| !path.states()[..at].contains(state))
                );
            }
            assert_eq!(cost(found).map(u128::from), best, "{seed}");
        }
    }
}

#[test]
fn tile_puzzles_take_the_moves_that_astar_finds_in_any_steps_and_on_any_threads() {
    let mut rng = Rng::with_seed(3);
    for puzzle in (0..6).map(|_| scrambled(&Tiles::new(4, 4), 36, &mut rng)) {
        let best = cost(astar(&puzzle));
        for limit in [4 * LITTLE, usize::MAX] {
            let mut searcher = Searcher::new().max_bytes(limit);
            let (found, heap) = heap::measure(|| searcher.idastar(&puzzle));
            assert!(cost(found.clone()) == best && heap.peak <= limit);

            let (whole, mut run) =
                (searcher.statistics().expanded, searcher.start(IdaStar, &puzzle));
            let mut nearest = u32::MAX;
            while run.step(37) == Ok(Poll::Pending) {
                let path = run.closest().expect("the path plays").expect("there is a start");
                let estimate = puzzle.estimate(&path.states()[path.moves().len()]);
                assert!(
                    Some(run.lower_bound()) <= best
                        && estimate <= std::mem::replace(&mut nearest, estimate)
                );
            }
            assert_eq!((run.step(0), run.statistics().expanded), (found.map(Poll::Ready), whole));
        }
        assert_eq!(
            cost(Searcher::new().max_bytes(30 * LITTLE).threads(4).par_idastar(&puzzle)),
            best
        );
    }
}

#[test]
fn an_unsolvable_puzzle_without_an_estimate_ends() {
    let swapped =
        Tiles::new(3, 3).starting_at(pack([0, 2, 1, 3, 4, 5, 6, 7, 8])).with_heuristic(|_| 0);
    assert_eq!(Searcher::new().max_states(30_000_000).idastar(&swapped), Ok(None));
}

#[test]
fn cycles_past_the_stored_states_end() {
    for free in [0, 1] {
        let ring = (0..300).map(|at| (at, (at + 1) % 300, 1_u32));
        let knot = (0..16).map(|nth| (296 + nth / 4, 296 + nth % 4, free));
        let edges = Vec::from_iter(ring.chain(knot));
        let mut searcher = Searcher::new().max_bytes(16 * LITTLE).max_states(5_000_000);
        let long =
            Vec::from_iter((300..2000).map(|at| (at + 1, at, 1)).chain([(300, 0, 1)]).chain(edges));
        assert_eq!(searcher.idastar(&Graph::new(&long, &[2000], &[2001])), Ok(None));
    }
}

/// An endless tree whose moves have random costs, and in which a few states are goals.
fn random_tree(
    seed: u64,
    moves: u64,
    price: fn(f64) -> f64,
) -> impl Heuristic<State = u64, Cost = f64> + Sync {
    let children = move |&node: &u64| {
        let mut rng = Rng::with_seed(node);
        (0..moves).map(move |_| (rng.u64(..), price(rng.f64())))
    };
    problem(seed, children, move |&node| node != seed && node % 30_000 == 0).with_heuristic(|_| 0.0)
}

#[test]
fn rounds_grow_geometrically_when_all_costs_differ() {
    let prices: [fn(f64) -> f64; 3] = [
        |draw| 0.1 + draw,
        |draw| 1.0 + draw / 1000.0,
        |draw| if draw < 0.6 { 1.0 + draw } else { 1000.0 * draw },
    ];
    for (seed, (moves, price)) in
        (1..).zip([2, 3, 8].into_iter().flat_map(|moves| prices.map(|price| (moves, price))))
    {
        let (tree, mut searcher) = (random_tree(seed, moves, price), Searcher::new());
        let best = cost(searcher.astar(&tree));
        searcher.set_max_states(Some(10 * searcher.statistics().expanded as usize));
        assert_eq!(cost(searcher.idastar(&tree)), best, "{seed}");
        assert_eq!(
            cost(searcher.threads(2).max_states(usize::MAX).par_idastar(&tree)),
            best,
            "{seed}"
        );
    }
}

#[test]
fn rounds_grow_geometrically_along_a_corridor() {
    let corridor = unit_problem(0, |&n| [n + 1], |&n| n == 20_000).with_heuristic(|_| 0);
    let mut searcher = Searcher::new().max_bytes(200 * LITTLE).max_states(200_000);
    assert_eq!(cost(searcher.idastar(&corridor)), Some(20_000));
}

/// A tile puzzle that stops its estimate short when it can, or that does so wrongly.
struct Thrifty {
    tiles: Tiles,
    stop_at: fn(u32, u32) -> u32,
    stopped: AtomicUsize,
}

impl SearchProblem for Thrifty {
    type State = Board;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Board> {
        self.tiles.starts()
    }

    fn is_goal(&self, board: &Board) -> bool {
        self.tiles.is_goal(board)
    }

    fn successors(&self, board: &Board, mut emit: impl FnMut((), Board, u32)) {
        self.tiles.successors(board, |_, next, cost| emit((), next, cost));
    }
}

impl Heuristic for Thrifty {
    fn estimate(&self, board: &Board) -> u32 {
        self.tiles.estimate(board)
    }

    fn estimate_within(&self, board: &Board, budget: u32) -> u32 {
        let estimate = self.estimate(board);
        self.stopped.fetch_add(usize::from(estimate > budget), Relaxed);
        (self.stop_at)(estimate, budget)
    }
}

#[test]
fn estimates_may_stop_at_their_budget_through_pointers_and_adapters() {
    let tiles = scrambled(&Tiles::new(3, 3), 60, &mut Rng::with_seed(2));
    let thrifty = Thrifty {
        tiles: tiles.clone(),
        stop_at: |estimate, budget| estimate.min(budget.saturating_add(1)),
        stopped: 0.into(),
    };
    let wrapped = Box::new((&thrifty).with_starts([tiles.start]).with_index(1, |_| 0));
    assert_eq!(cost(Searcher::new().max_bytes(2 * LITTLE).idastar(&wrapped)), cost(astar(&tiles)));
    assert!(thrifty.stopped.load(Relaxed) > 0);
}

#[test]
fn the_checker_tests_estimates_within_a_budget() {
    let check = |stop_at| {
        let tiles = scrambled(&Tiles::new(3, 3), 6, &mut Rng::with_seed(2));
        let thrifty = Thrifty { tiles, stop_at, stopped: 0.into() };
        Checker::new(&thrifty, 300)
            .and_then(|checker| checker.heuristic().map(drop))
            .map_err(|violation| violation.promise)
    };
    assert_eq!(check(|estimate, budget| estimate.min(budget.saturating_add(1))), Ok(()));
    assert_eq!(check(|estimate, budget| estimate.min(budget)), Err(Promise::WithinBudget));
    assert_eq!(
        check(|estimate, budget| if estimate > budget { 99 } else { estimate }),
        Err(Promise::Admissible)
    );
}

#[test]
fn free_cycles_among_many_other_moves_take_no_memory() {
    const LEAVES: u32 = 1 << 12;
    // A tree, four of whose leaves are free cliques with 200 blind alleys at each corner.
    let moves = |&(node, corner): &(u32, u32)| match node {
        0 => vec![],
        1..LEAVES => vec![((2 * node, 0), 1), ((2 * node + 1, 0), 1)],
        _ if node == LEAVES + 77 => vec![((0, 9), 20)],
        _ if node % (LEAVES / 4) == 0 && corner < 4 => {
            let alleys = (0..200).map(|nth| 4 + 200 * corner + nth);
            (0..4).chain(alleys).map(|to| ((node, to), 0_u32)).collect()
        }
        _ => vec![],
    };
    let knotted = problem((1, 0), moves, |&state| state == (0, 9)).with_heuristic(|_| 0);
    assert_eq!(cost(Searcher::new().max_bytes(2 << 20).idastar(&knotted)), Some(32));
}

/// A binary tree of depth 12. Every `spacing`th leaf lies on a cycle of three moves that cost `lap`.
fn tree_with_cycles<C: Cost>(
    step: C,
    lap: C,
    spacing: u32,
    has_goal: bool,
) -> impl Heuristic<Cost = C> {
    let moves = move |&(node, turn): &(u32, u32)| match node {
        0 => vec![],
        1..4096 => vec![((2 * node, 0), step), ((2 * node + 1, 0), step)],
        4173 if has_goal => vec![((0, 0), step)],
        _ => Vec::from_iter((node % spacing == 0).then_some(((node, (turn + 1) % 3), lap))),
    };
    problem((1, 0), moves, |&(node, _)| node == 0).with_heuristic(|_| C::ZERO)
}

#[test]
fn a_path_that_laps_a_cycle_is_no_loss_when_it_is_dropped() {
    assert_eq!(cost(idastar(&tree_with_cycles((1_u8, 0_u8), (0, 1), 64, true))), Some((13, 0)));
    assert_eq!(cost(idastar(&tree_with_cycles(1_u8, 70, 1, false))), None);
    let limited = |limit| {
        Searcher::new()
            .max_cost(limit)
            .idastar(&tree_with_cycles(1_u32, 1, 1, false))
            .map(|found| found.is_some())
    };
    assert_eq!([limited(14), limited(15)], [Ok(false), Ok(false)]);
    assert_matches!(limited(13), Err(SearchError::CostLimit { .. }));
}
