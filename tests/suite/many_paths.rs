//! `optimal_paths` and `astar_paths`: counts, states and listings.

use std::collections::BTreeSet;

use fastrand::Rng;
use puzzle_search::{SearchError, Searcher, optimal_paths};

use crate::brute_force::{least_costs, simple_paths};
use crate::graph::Graph;
use crate::random_graphs::{estimate, random_graph};

fn diamonds(count: usize) -> Graph<u32> {
    let diamond =
        |at: usize| [(at, at + 1, 1), (at, at + 2, 1), (at + 1, at + 3, 1), (at + 2, at + 3, 1)];
    Graph::new(&(0..count).flat_map(|n| diamond(3 * n)).collect::<Vec<_>>(), &[0], &[3 * count])
}

fn count(graph: &Graph<u32>) -> Result<u128, SearchError> {
    optimal_paths(graph)?.expect("a goal is reachable").count()
}

#[test]
fn counts_go_up_to_u128() {
    assert_eq!(count(&diamonds(2)), Ok(4));
    assert_eq!(count(&diamonds(64)), Ok(1 << 64));
    assert_eq!(count(&diamonds(127)), Ok(1 << 127));
    assert_eq!(count(&Graph::chain(500_000, 1)), Ok(1));

    let graph = diamonds(128);
    let paths = optimal_paths(&graph).unwrap().unwrap();
    assert_eq!((paths.cost(), paths.count()), (256, Err(SearchError::CountOverflow)));
    assert_eq!((paths.states().len(), paths.solutions(&graph).take(5).count()), (385, 5));
}

#[test]
fn a_free_cycle_makes_the_count_endless_but_not_the_listing() {
    let graph = Graph::<u32>::new(
        &[(0, 1, 2), (1, 2, 0), (2, 3, 0), (3, 1, 0), (2, 4, 3), (3, 4, 3)],
        &[0],
        &[4],
    );
    let paths = optimal_paths(&graph).unwrap().unwrap();
    assert_eq!(
        (paths.cost(), paths.count(), paths.states().len()),
        (5, Err(SearchError::EndlessPaths), 5)
    );
    assert_eq!(
        paths.solutions(&graph).map(|path| path.into_moves()).collect::<Vec<_>>(),
        [vec![0, 1, 2, 5], vec![0, 1, 4]]
    );
}

#[test]
fn the_listing_does_not_wander_in_a_free_maze() {
    let mut edges: Vec<_> = (0..40).flat_map(|a| (0..40).map(move |b| (a, b, 0_u32))).collect();
    edges.push((0, 40, 1));
    let graph = Graph::new(&edges, &[0], &[40]);
    assert_eq!(optimal_paths(&graph).unwrap().unwrap().solutions(&graph).count(), 1);
}

#[test]
fn paths_match_a_brute_force() {
    for seed in 0..2000 {
        let mut rng = Rng::with_seed(seed);
        let mut graph = random_graph(&mut rng, 7, |rng| rng.u32(u32::from(seed % 2 == 0)..3));
        estimate(&mut graph, &mut rng);
        let mut expected = simple_paths(&graph.edges, &graph.starts, &graph.goals);
        let Some(&(best, ..)) = expected.first() else { continue };
        expected.retain(|path| path.0 == best);

        let usable = || graph.edges.iter().copied().filter(|edge| !graph.goals.contains(&edge.0));
        let ahead = least_costs(graph.state_count, usable(), &graph.starts);
        let behind =
            least_costs(graph.state_count, usable().map(|(a, b, cost)| (b, a, cost)), &graph.goals);
        let on_path: BTreeSet<_> = (0..graph.state_count)
            .filter(|&at| ahead[at].zip(behind[at]).is_some_and(|(a, b)| a + b == best))
            .collect();
        let is_endless = usable().any(|(from, to, cost)| {
            cost == 0
                && on_path.contains(&from)
                && least_costs(graph.state_count, usable(), &[to])[from] == Some(0)
        });

        for paths in [
            Searcher::new().optimal_paths(&graph),
            Searcher::indexed().optimal_paths(&graph),
            Searcher::new().astar_paths(&graph),
            Searcher::indexed().astar_paths(&graph),
        ] {
            let paths = paths.unwrap().expect("there is a path");
            let mut listed: Vec<_> = paths
                .solutions(&graph)
                .inspect(|path| graph.assert_plays(path))
                .map(|path| path.into_parts())
                .map(|(states, moves, cost)| (cost, states[0], moves))
                .collect();
            listed.sort();
            assert_eq!(listed, expected, "{seed}");
            assert_eq!(
                paths.count(),
                if is_endless {
                    Err(SearchError::EndlessPaths)
                } else {
                    Ok(expected.len() as u128)
                },
                "{seed}"
            );
            assert_eq!(
                (paths.states().len(), paths.states().copied().collect()),
                (on_path.len(), on_path.clone()),
                "{seed}"
            );
        }
    }
}
