//! Every engine against Bellman-Ford, on seeded random graphs.

use fastrand::Rng;
use puzzle_search::{Cost, SearchError, Searcher};

use crate::brute_force::least_costs;
use crate::engines::*;
use crate::graph::Graph;

pub fn random_graph<C: Cost>(
    rng: &mut Rng,
    states: usize,
    cost: impl Fn(&mut Rng) -> C,
) -> Graph<C> {
    let len = rng.usize(1..=states);
    let edges: Vec<_> = (0..rng.usize(..=3 * len))
        .map(|_| (rng.usize(..len), rng.usize(..len), cost(rng)))
        .collect();
    let [starts, goals] =
        [(); 2].map(|()| (0..rng.usize(1..3)).map(|_| rng.usize(..len)).collect::<Vec<_>>());
    Graph::new(&edges, &starts, &goals)
}

/// The least costs from the starts, in a type wide enough for any sum.
pub fn from_starts<C: Cost>(graph: &Graph<C>, widen: impl Fn(C) -> u128) -> Vec<Option<u128>> {
    least_costs(
        graph.state_count,
        graph.edges.iter().map(|&(from, to, cost)| (from, to, widen(cost))),
        &graph.starts,
    )
}

pub fn optimum<C: Cost>(graph: &Graph<C>, widen: impl Fn(C) -> u128) -> Option<u128> {
    let costs = from_starts(graph, widen);
    graph.goals.iter().filter_map(|&goal| costs[goal]).min()
}

/// Gives each state an estimate anywhere from zero to its true cost, so they are inconsistent. Some
/// of the dead ends say that they are.
pub fn estimate(graph: &mut Graph<u32>, rng: &mut Rng) {
    let reversed = graph.edges.iter().map(|&(from, to, cost)| (to, from, u64::from(cost)));
    let remaining = least_costs(graph.state_count, reversed, &graph.goals);
    graph.estimates = remaining
        .iter()
        .map(|cost| match cost {
            None if rng.bool() => u32::MAX,
            _ => rng.u64(..=cost.unwrap_or(9)).min(u64::from(u32::MAX - 1)) as u32,
        })
        .collect();
}

fn is_cut_short<T>(outcome: &Result<T, SearchError>) -> bool {
    matches!(outcome, Err(SearchError::CostOverflow { .. } | SearchError::CostLimit { .. }))
}

#[test]
fn engines_find_the_optimum() {
    let mut reused = searchers();
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let (states, dearest) =
            ([8, 8, 200][seed as usize % 3], [2, 9, 5000, 1 << 24][seed as usize % 4]);
        let mut graph = random_graph(&mut rng, states, |rng| rng.u32(..=dearest));
        estimate(&mut graph, &mut rng);
        let (cheapest, shortest) = (optimum(&graph, u128::from), optimum(&graph, |_| 1));
        for &engine in OPTIMAL {
            let fresh = searchers()[0].solve(engine, &graph).expect("nothing is in the way");
            fresh.iter().for_each(|solution| graph.assert_plays(solution));
            if BY_MOVES.contains(&engine) {
                assert_eq!(
                    fresh.as_ref().map(|found| found.moves().len() as u128),
                    shortest,
                    "{seed} {engine:?}"
                );
            } else {
                assert_eq!(
                    fresh.as_ref().map(|found| found.cost().into()),
                    cheapest,
                    "{seed} {engine:?}"
                );
            }
            let [hashed, indexed] =
                reused.each_mut().map(|searcher| searcher.solve(engine, &graph));
            let may_vary = [ParDijkstra, ParAstar].contains(&engine);
            assert!(hashed == Ok(fresh) || may_vary, "{seed} {engine:?}");
            assert_eq!(indexed, searchers()[1].solve(engine, &graph), "{seed} {engine:?}");
            let measure = |outcome: Outcome<Graph<u32>>| {
                Some(outcome.ok()?.map(|found| {
                    if BY_MOVES.contains(&engine) {
                        found.moves().len() as u32
                    } else {
                        found.cost()
                    }
                }))
            };
            assert_eq!(measure(indexed), measure(hashed), "{seed} {engine:?}");
        }
    }
}

#[test]
fn a_limit_or_an_overflow_is_an_error_only_when_the_optimum_is_beyond_it() {
    let mut searchers = searchers();
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let limit = (seed % 2 == 0).then(|| rng.u32(..12));
        let mut graph =
            random_graph(
                &mut rng,
                8,
                |rng| if limit.is_some() { rng.u32(..8) } else { rng.u32(..) },
            );
        estimate(&mut graph, &mut rng);
        let allowed = |cost: &u128| *cost <= limit.unwrap_or(u32::MAX).into();
        let (cheapest, all_allowed) = (
            optimum(&graph, u128::from),
            from_starts(&graph, u128::from).iter().flatten().all(allowed),
        );
        for searcher in &mut searchers {
            searcher.limit(Limits { cost: limit, ..Limits::NONE });
            for &engine in BY_COST_TO_A_GOAL {
                let outcome = searcher
                    .solve(engine, &graph)
                    .map(|found| found.map(|solution| u128::from(solution.cost())));
                let holds = match cheapest {
                    Some(cost) if allowed(&cost) => outcome == Ok(cheapest),
                    Some(_) => is_cut_short(&outcome),
                    None if [Dijkstra, OptimalPaths].contains(&engine) => {
                        (outcome == Ok(None)) == all_allowed
                    }
                    None => outcome == Ok(None) || is_cut_short(&outcome),
                };
                assert!(holds, "{seed} {engine:?}: {outcome:?}, but the optimum is {cheapest:?}");
            }
        }
    }
}

#[test]
fn pairs_give_the_optimum_or_an_overflow() {
    let widen = |(first, second): (i8, u8)| (first as u128) << 32 | u128::from(second);
    let (mut searchers, mut errors) = (searchers(), 0);
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let dearest = if seed % 2 == 0 { 200 } else { 20 };
        let graph = random_graph(&mut rng, 10, |rng| (rng.i8(0..2), rng.u8(..dearest)));
        for (searcher, &engine) in
            [0, 1].into_iter().flat_map(|store| BY_COST.iter().map(move |engine| (store, engine)))
        {
            let outcome = searchers[searcher]
                .solve(engine, &graph)
                .map(|found| found.map(|solution| widen(solution.cost())));
            errors += usize::from(outcome.is_err());
            assert!(
                outcome == Ok(optimum(&graph, widen)) || dearest == 200 && is_cut_short(&outcome),
                "{seed} {engine:?}"
            );
        }
    }
    assert!(errors > 0, "some sums should overflow");
}

#[test]
fn costs_without_a_rank_mix_with_ranked_ones() {
    for seed in 0..200 {
        let graph = random_graph(&mut Rng::with_seed(seed), 80, |rng| {
            u128::from(rng.u64(..) >> rng.u32(..3))
        });
        let reached = puzzle_search::explore(&graph).expect("the sums fit");
        assert!(reached.iter().is_sorted_by_key(|(_, cost)| cost));
        assert!(
            (0..graph.state_count)
                .map(|state| reached.cost_to(&state))
                .eq(from_starts(&graph, |cost| cost))
        );
    }
}

#[test]
fn explore_finds_every_state_within_the_limit() {
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let graph = random_graph(&mut rng, 40, |rng| rng.u32(..40));
        let (limit, all) = (rng.u32(..200), from_starts(&graph, u128::from));
        let within: Vec<_> = all
            .iter()
            .map(|cost| cost.map(|cost| cost as u32).filter(|&cost| cost <= limit))
            .collect();
        let stores = [
            Searcher::new().max_cost(limit).explore(&graph),
            Searcher::indexed().max_cost(limit).explore(&graph),
        ];
        for reached in stores.map(|reached| reached.expect("max_cost is no error here")) {
            assert_eq!(
                (reached.len(), reached.is_empty()),
                (within.iter().flatten().count(), false)
            );
            assert_eq!(reached.is_complete(), reached.len() == all.iter().flatten().count());
            assert!(reached.iter().is_sorted_by_key(|(_, cost)| cost));
            let greatest = within.iter().max().copied().flatten();
            assert_eq!(
                reached.farthest().count(),
                within.iter().filter(|&&cost| cost == greatest).count()
            );
            assert!(reached.farthest().all(|(&state, _)| within[state] == greatest));
            for (state, &cost) in within.iter().enumerate() {
                let solution = reached.solution_to(&graph, &state).expect("the path plays");
                solution.iter().for_each(|solution| graph.assert_plays(solution));
                assert_eq!(reached.cost_to(&state), cost);
                assert_eq!(
                    solution.map(|found| (found.cost(), found.into_states().pop())),
                    cost.map(|cost| (cost, Some(state)))
                );
            }
        }
    }
    assert!(
        puzzle_search::explore(&Graph::<u32>::new(&[], &[], &[]))
            .is_ok_and(|reached| reached.is_empty())
    );
}

#[test]
fn tables_past_the_cache_give_the_same_answers() {
    let graph = Graph::grid(230);
    let expected = optimum(&graph, u128::from);
    for mut searcher in searchers() {
        for engine in [Dijkstra, Astar, BidirectionalDijkstra] {
            assert_eq!(
                searcher.solve(engine, &graph).map(|found| found.map(|path| path.cost().into())),
                Ok(expected)
            );
        }
        assert_eq!(
            searcher.solve(Bfs, &graph).map(|found| found.map(|path| path.moves().len())),
            Ok(Some(458))
        );
        assert_eq!(searcher.statistics().stored, 230 * 230);
    }
}

#[test]
fn explore_under_a_negative_limit_reaches_nothing() {
    let reached = Searcher::new()
        .max_cost(-1)
        .explore(&Graph::chain(2, 1))
        .expect("max_cost is no error here");
    assert_eq!((reached.len(), reached.is_complete()), (0, false));
}
