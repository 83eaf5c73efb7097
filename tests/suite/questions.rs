//! `dfs`, `count_paths`, `reach` and `Beam`, beyond what the contract table asks of them.

use std::assert_matches;
use std::task::Poll;

use fastrand::Rng;
use puzzle_search::{
    Beam, SearchError, SearchProblem, Searcher, Solution, astar, count_paths, explore, reach,
    unit_problem,
};

use crate::brute_force::{least_costs, simple_paths};
use crate::graph::Graph;
use crate::heap;
use crate::random_graphs::random_graph;
use crate::scramble::scrambled;
use crate::tiles::Tiles;

/// The textbook's recursion.
fn descend(graph: &Graph<u32>, path: &mut Vec<usize>, seen: &mut [bool], state: usize) -> bool {
    if std::mem::replace(&mut seen[state], true) {
        return false;
    }
    path.push(state);
    let mut onward = graph.outgoing[state].iter().map(|&edge| graph.edges[edge].1);
    graph.is_goal(&state)
        || onward.any(|next| descend(graph, path, seen, next))
        || path.pop().is_none()
}

#[test]
fn dfs_takes_the_path_that_a_recursion_does() {
    for seed in 0..500 {
        let graph = random_graph(&mut Rng::with_seed(seed), 40, |rng| rng.u32(..9));
        let (mut path, mut seen) = (Vec::new(), vec![false; graph.state_count]);
        let expected = graph
            .starts
            .iter()
            .any(|&start| descend(&graph, &mut path, &mut seen, start))
            .then_some(path);
        for found in [Searcher::new().dfs(&graph), Searcher::indexed().dfs(&graph)] {
            found.iter().flatten().for_each(|solution| graph.assert_plays(solution));
            assert_eq!(
                found.map(|found| found.map(Solution::into_states)),
                Ok(expected.clone()),
                "{seed}"
            );
        }
    }
}

#[test]
fn counts_match_a_brute_force() {
    let mut endless = 0;
    for seed in 0..1500 {
        let mut graph = random_graph(&mut Rng::with_seed(seed), 8, |rng| rng.u32(..));
        if seed % 2 == 0 {
            let forwards = graph.edges.iter().map(|&(a, b, cost)| (a.min(b), a.max(b) + 1, cost));
            graph = Graph::new(&Vec::from_iter(forwards), &graph.starts, &graph.goals);
        }
        let edges = Vec::from_iter(graph.edges.iter().map(|&(from, to, _)| (from, to, 0_u32)));
        let usable = || edges.iter().copied().filter(|edge| !graph.goals.contains(&edge.0));
        let from = |sources: &[usize]| least_costs(graph.state_count, usable(), sources);
        let has_cycle = usable().any(|(a, b, _)| {
            from(&graph.starts)[a].is_some()
                && from(&[b])[a].is_some()
                && graph.goals.iter().any(|&goal| from(&[a])[goal].is_some())
        });
        let paths = simple_paths(&edges, &graph.starts, &graph.goals).len() as u128;
        let expected = if has_cycle { Err(SearchError::EndlessPaths) } else { Ok(paths) };
        assert_eq!(
            [count_paths(&graph), Searcher::indexed().count_paths(&graph)],
            [expected.clone(), expected],
            "{seed}"
        );
        endless += usize::from(has_cycle);
    }
    assert!(endless > 50);
}

#[test]
fn counts_go_deep_and_high_and_keep_the_contract() {
    let doubling = |len| {
        Graph::new(
            &Vec::from_iter((0..2 * len).map(|nth| (nth / 2, nth / 2 + 1, 1_u32))),
            &[0],
            &[len],
        )
    };
    assert_eq!(count_paths(&doubling(127)), Ok(1 << 127));
    assert_eq!(count_paths(&doubling(128)), Err(SearchError::CountOverflow));
    assert_eq!(
        Searcher::indexed().max_cost(1).count_paths(&Graph::chain(500_000, u32::MAX)),
        Ok(1)
    );
    assert_eq!(
        Searcher::new().max_states(9).count_paths(&doubling(9)),
        Err(SearchError::StateLimit { limit: 9 })
    );
    assert_eq!(count_paths(&Graph::new(&[(0, 1, f64::INFINITY), (0, 1, 1.0)], &[0], &[1])), Ok(1));
    assert_matches!(count_paths(&Graph::chain(2, -1)), Err(SearchError::InvalidCost { .. }));
}

#[test]
fn reach_yields_what_explore_returns() {
    for seed in 0..200 {
        let graph = random_graph(&mut Rng::with_seed(seed), 40, |rng| rng.u32(..9));
        let all = explore(&graph).expect("the sums fit");
        let mut lazy = Searcher::indexed().reach(&graph);
        for (&state, cost) in all.iter() {
            assert_eq!(lazy.solution_to(&state), Ok(None));
            assert_eq!(lazy.next(), Some(Ok((state, cost))));
            assert_eq!(lazy.solution_to(&state), all.solution_to(&graph, &state));
        }
        assert_eq!((lazy.next(), lazy.next()), (None, None));
    }
}

#[test]
fn reach_does_no_more_than_it_is_asked_and_ends_after_an_error() {
    let endless = unit_problem(0_u64, |&n| [n + 1], |_| false);
    let mut lazy = reach(&endless);
    assert_eq!((lazy.nth(99), lazy.statistics().expanded), (Some(Ok((99, 99))), 99));
    let limited = Vec::from_iter(Searcher::new().max_states(2).reach(&endless));
    assert_eq!(limited, [Ok((0, 0)), Ok((1, 1)), Err(SearchError::StateLimit { limit: 2 })]);
    assert_eq!(Searcher::new().max_cost(4).reach(&endless).count(), 5);

    // The last state is cheaper by a way whose second field does not fit.
    let pairs =
        Graph::<(u8, u8)>::new(&[(0, 1, (0, 200)), (1, 2, (0, 200)), (0, 2, (1, 0))], &[0], &[]);
    assert_matches!(
        Vec::from_iter(reach(&pairs))[..],
        [Ok(_), Ok(_), Err(SearchError::CostOverflow { .. })]
    );
}

#[test]
fn a_beam_improves_until_it_has_a_proof() {
    let mut rng = Rng::with_seed(5);
    for puzzle in (0..5).map(|_| scrambled(&Tiles::new(4, 4), 30, &mut rng)) {
        let optimal = astar(&puzzle).unwrap().expect("a scramble can be undone").cost();
        let (mut run, mut best) = (Searcher::new().start(Beam, &puzzle), u32::MAX);
        while run.step(200) == Ok(Poll::Pending) {
            let cost =
                run.best().expect("the path plays").map_or(u32::MAX, |solution| solution.cost());
            assert!(
                run.lower_bound() <= optimal
                    && optimal <= cost
                    && cost <= std::mem::replace(&mut best, cost)
            );
        }
        assert_matches!(run.step(0), Ok(Poll::Ready(Some(found))) if found.cost() == optimal);
        assert_eq!(run.lower_bound(), optimal);
    }
}

#[test]
fn a_beam_that_outgrows_max_bytes_keeps_its_result() {
    let (puzzle, limit) = (scrambled(&Tiles::new(4, 4), 999, &mut Rng::with_seed(1)), 2 << 20);
    let mut run = Searcher::new().max_bytes(limit).start(Beam, &puzzle);
    let (outcome, heap) = heap::measure(|| run.step(u64::MAX));
    assert!(outcome == Err(SearchError::ByteLimit { limit }) && heap.peak <= limit);
    let best = run.best().expect("the path plays").expect("a narrow beam solves it");
    assert!(puzzle.is_goal(&best.states()[best.moves().len()]) && run.lower_bound() < best.cost());
}

#[test]
fn a_beam_leaves_an_endless_road_that_looks_better() {
    use puzzle_search::Adapt;
    let fork = unit_problem(0_i64, |&n| [n - 1, n + 1], |&n| n == 200)
        .with_heuristic(|&n| u32::from(n > 0 && n < 200));
    let found = Searcher::new().max_states(100_000).start(Beam, fork).step(u64::MAX);
    assert_matches!(found, Ok(Poll::Ready(Some(path))) if path.cost() == 200);
}
