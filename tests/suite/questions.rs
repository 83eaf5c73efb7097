//! `dfs`, `count_paths` and `reach`, beyond what the contract table asks of them.

use std::assert_matches;

use fastrand::Rng;
use puzzle_search::{
    SearchError, SearchProblem, Searcher, Solution, count_paths, explore, reach, unit_problem,
};

use crate::brute_force::{least_costs, simple_paths};
use crate::graph::Graph;
use crate::random_graphs::random_graph;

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
    assert_eq!(Searcher::indexed().count_paths(&Graph::chain(500_000, u32::MAX)), Ok(1));
    assert_eq!(
        Searcher::new().max_states(9).count_paths(&doubling(9)),
        Err(SearchError::StateLimit { limit: 9 })
    );
    assert_eq!(count_paths(&Graph::new(&[(0, 1, f64::INFINITY), (0, 1, 1.0)], &[0], &[1])), Ok(1));
    assert_matches!(count_paths(&Graph::chain(2, -1)), Err(SearchError::InvalidCost { .. }));
}

#[test]
fn a_count_is_refused_just_when_one_of_its_paths_passes_max_cost() {
    let mut refused = 0;
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let graph = random_graph(&mut rng, 8, |rng| rng.u32(..5));
        let forwards = graph.edges.iter().map(|&(a, b, cost)| (a.min(b), a.max(b) + 1, cost));
        let graph = Graph::new(&Vec::from_iter(forwards), &graph.starts, &graph.goals);
        let (paths, limit) =
            (simple_paths(&graph.edges, &graph.starts, &graph.goals), rng.u32(..9));
        let expected = match paths.last() {
            Some(dearest) if dearest.0 > limit => {
                Err(SearchError::CostLimit { limit: limit.to_string() })
            }
            _ => Ok(paths.len() as u128),
        };
        refused += usize::from(expected.is_err());
        assert_eq!(Searcher::new().max_cost(limit).count_paths(&graph), expected, "{seed}");
    }
    assert!(refused > 20);

    // A sum that overflows is past the limit only if its first field is.
    let pairs = Graph::<(u8, u8)>::chain(3, (1, 200));
    assert_eq!(Searcher::new().max_cost((4, 0)).count_paths(&pairs), Ok(1));
    assert_matches!(
        Searcher::new().max_cost((3, 255)).count_paths(&pairs),
        Err(SearchError::CostLimit { .. })
    );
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
