//! State graphs and the two streams of solutions, against brute force.

use std::time::Duration;

use fastrand::Rng;
use puzzle_search::{
    Adapt, Cost, SearchError, Searcher, SolutionOf, labelled_problem, problem, solutions,
    state_graph, unit_problem,
};

use crate::brute_force::{least_costs, simple_paths};
use crate::graph::Graph;
use crate::heap;
use crate::random_graphs::{estimate, random_graph};

type Path = (u32, usize, Vec<usize>);

/// The solutions, which must play and come in order, and the error that ends them.
fn drain(
    graph: &Graph<u32>,
    stream: impl Iterator<Item = Result<SolutionOf<Graph<u32>>, SearchError>>,
) -> (Vec<Path>, Option<SearchError>) {
    let (mut paths, mut error) = (Vec::new(), None);
    for item in stream {
        assert_eq!(error, None, "an error is the last item");
        match item {
            Ok(found) => {
                graph.assert_plays(&found);
                paths.push((found.cost(), found.states()[0], found.into_moves()));
            }
            Err(cause) => error = Some(cause),
        }
    }
    assert!(paths.is_sorted_by_key(|path| path.0));
    paths.sort();
    (paths, error)
}

/// The least costs from the starts and to the goals, where play ends.
fn both_costs(graph: &Graph<u32>) -> [Vec<Option<u64>>; 2] {
    let edges = graph.edges.iter().filter(|edge| !graph.goals.contains(&edge.0));
    let edges = edges.map(|&(from, to, cost)| (from, to, u64::from(cost)));
    let reversed = edges.clone().map(|(from, to, cost)| (to, from, cost));
    [
        least_costs(graph.state_count, edges, &graph.starts),
        least_costs(graph.state_count, reversed, &graph.goals),
    ]
}

#[test]
fn a_state_graph_is_whole_and_right_or_an_error() {
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let dearest = [1, 5, 1000, u32::MAX][seed as usize % 4];
        let graph =
            random_graph(&mut rng, [8, 8, 300][seed as usize % 3], |rng| rng.u32(..=dearest));
        let (limit, [from_start, to_goal]) =
            ((seed % 5 == 0).then(|| rng.u32(..12)), both_costs(&graph));
        let reached = || (0..graph.state_count).filter(|&state| from_start[state].is_some());
        let mut searcher = Searcher::new();
        searcher.set_max_cost(limit);
        let built = match searcher.state_graph(&graph) {
            Ok(built) => built,
            Err(SearchError::CostLimit { .. }) => {
                assert!(reached().any(|state| from_start[state] > limit.map(u64::from)), "{seed}");
                continue;
            }
            Err(error) => {
                let overflows =
                    |state: usize| from_start[state].max(to_goal[state]) > Some(u32::MAX.into());
                assert!(
                    matches!(error, SearchError::CostOverflow { .. }) && reached().any(overflows),
                    "{seed}"
                );
                continue;
            }
        };
        assert_eq!(
            (built.len(), searcher.statistics().stored),
            (reached().count(), reached().count())
        );
        assert!(built.nodes().map(|node| node.id()).eq(0..built.len()));
        for node in built.nodes() {
            let state = *node.state();
            assert_eq!(node.is_goal(), graph.goals.contains(&state));
            assert_eq!(graph.expansions(state), usize::from(!node.is_goal()));
            assert_eq!(Some(node.cost_from_start().into()), from_start[state], "{seed}");
            assert!(node.cost_from_start() <= limit.unwrap_or(u32::MAX));
            assert_eq!(node.cost_to_goal().map(u64::from), to_goal[state], "{seed}");
            let edges = graph.edges.iter().filter(|edge| edge.0 == state && !node.is_goal());
            assert!(node.edges().map(|(to, cost)| (state, *to.state(), cost)).eq(edges.copied()));
        }
        let indexed = Searcher::indexed().state_graph(&graph).expect("the same graph");
        for state in 0..graph.state_count {
            assert_eq!(format!("{:?}", built.node(&state)), format!("{:?}", indexed.node(&state)));
            let rest = built.solution_from(&graph, &state);
            let rest = rest.map(|rest| rest.map(|rest| (rest.states()[0], rest.cost().into())));
            let expected = from_start[state].map(|_| to_goal[state].map(|cost| (state, cost)));
            assert_eq!(rest, expected.ok_or(SearchError::UnknownState));
        }
    }
}

#[test]
fn both_streams_list_every_path_without_loops() {
    let mut listed = 0;
    for seed in 0..3000 {
        let mut rng = Rng::with_seed(seed);
        let dearest = [1, 3, 1000][seed as usize % 3];
        let mut graph = random_graph(&mut rng, 12, |rng| rng.u32(..=dearest));
        if seed % 2 == 0 {
            graph = Graph::new(
                &[&graph.edges[..], &graph.edges[..graph.edges.len() / 3]].concat(),
                &graph.starts,
                &graph.goals,
            );
        }
        estimate(&mut graph, &mut rng);
        let mut all = simple_paths(&graph.edges, &graph.starts, &graph.goals);
        listed += all.len();
        let built = state_graph(&graph).expect("the costs fit");
        assert_eq!(drain(&graph, built.solutions(&graph)), (all.clone(), None), "{seed}");
        assert_eq!(drain(&graph, solutions(&graph)), (all.clone(), None), "{seed}");
        let limit = rng.u32(..=3 * dearest);
        all.retain(|path| path.0 <= limit);
        assert_eq!(
            drain(&graph, Searcher::new().max_cost(limit).solutions(&graph)),
            (all, None),
            "{seed}"
        );
    }
    assert!(listed > 10_000, "{listed}");
}

#[test]
fn an_overflow_ends_a_stream_after_the_solutions_that_fit() {
    const UNIT: u32 = u32::MAX / 15;
    for seed in 0..2000 {
        let mut rng = Rng::with_seed(seed);
        let small = random_graph(&mut rng, 9, |rng| rng.u32(..8));
        let edges =
            Vec::from_iter(small.edges.iter().map(|&(from, to, cost)| (from, to, cost * UNIT)));
        let graph = Graph::new(&edges, &small.starts, &small.goals);
        let all = simple_paths(&small.edges, &small.starts, &small.goals);
        let fit = all
            .iter()
            .filter(|path| path.0 <= 15)
            .map(|path| (path.0 * UNIT, path.1, path.2.clone()));
        let fit = Vec::from_iter(fit);
        let overflow = Some(SearchError::CostOverflow { max: u32::MAX.to_string() });
        let (paths, error) = drain(&graph, solutions(&graph));
        assert!(
            paths == fit && (error == overflow || error.is_none() && fit.len() == all.len()),
            "{seed}"
        );
        if let Ok(built) = state_graph(&graph) {
            let expected = overflow.filter(|_| fit.len() < all.len());
            assert_eq!(drain(&graph, built.solutions(&graph)), (fit, expected), "{seed}");
        }
    }
}

#[test]
fn pairs_never_skip_a_solution_that_overflowed() {
    let graph = Graph::new(
        &[(0, 1, (0_u8, 200_u8)), (1, 2, (1, 200)), (0, 2, (0, 9)), (0, 2, (2, 0))],
        &[0],
        &[2],
    );
    let costs = |stream: &mut dyn Iterator<Item = Result<SolutionOf<Graph<(u8, u8)>>, _>>| {
        Vec::from_iter(stream.map(|item| item.ok().map(|found| found.cost())))
    };
    assert_eq!(costs(&mut solutions(&graph)), [Some((0, 9)), None]);
    assert_eq!(costs(&mut state_graph(&graph).unwrap().solutions(&graph)), [Some((0, 9)), None]);
}

/// Rows of two parallel moves, each with these two costs.
fn ladder<C: Cost>(rungs: impl Iterator<Item = [C; 2]>) -> Graph<C> {
    let edges = Vec::from_iter(
        rungs.enumerate().flat_map(|(at, costs)| costs.map(|cost| (at, at + 1, cost))),
    );
    Graph::new(&edges, &[0], &[edges.len() / 2])
}

#[test]
fn distinct_costs_take_few_rounds_and_little_memory() {
    let graph = ladder((0..14).map(|rung| [0, 1 << rung]));
    let mut stream = solutions(&graph);
    let ((), heap) = heap::measure(|| {
        assert!(stream.by_ref().map(|found| found.unwrap().cost()).eq(0..1 << 14))
    });
    let expanded = stream.statistics().expanded;
    assert!(expanded < 60 << 14 && heap.peak < 400_000, "{expanded} expansions, {heap:?}");

    let tight = Searcher::new().max_bytes(20_000).solutions(&graph);
    assert!(tight.take(500).map(|found| found.unwrap().cost()).eq(0..500));
}

#[test]
fn float_sums_lose_and_repeat_no_solution() {
    let mut graph = ladder((1..=10).map(|rung| [0.1 * f64::from(rung % 3), 0.3]));
    graph.estimates =
        (0..=10).map(|at| (at + 1..=10).map(|rung| 0.1 * f64::from(rung % 3)).sum()).collect();
    let built = state_graph(&graph).expect("the costs fit");
    for found in
        [Vec::from_iter(solutions(&graph).flatten()), built.solutions(&graph).flatten().collect()]
    {
        assert!(found.is_sorted_by(|a, b| a.cost() <= b.cost() + 1e-9));
        let distinct =
            std::collections::HashSet::<_>::from_iter(found.iter().map(|found| found.moves()));
        assert_eq!((found.len(), distinct.len()), (1024, 1024));
    }
}

#[test]
fn ties_come_at_once_and_long_paths_in_linear_time() {
    let mut graph = ladder((0..100).map(|_| [1_u32, 1]));
    graph.estimates = (0..=100).rev().collect();
    let mut stream = solutions(&graph);
    assert_eq!(stream.by_ref().take(5000).flatten().count(), 5000);
    assert!(stream.statistics().expanded < 6000);

    let line = Graph::chain(30_000, 1_u32);
    let mut stream = solutions(&line);
    assert_eq!(stream.by_ref().map(|found| found.unwrap().cost()).collect::<Vec<_>>(), [30_000]);
    assert!(stream.statistics().expanded < 10 * 30_000);
}

#[test]
fn a_clique_beside_the_route_does_not_hold_up_the_end() {
    let clique =
        (3..63).flat_map(|a| (3..63).map(move |b| (a, b, 1)).chain([(1, a, 1), (a, 1, 1)]));
    let graph = Graph::new(&Vec::from_iter(clique.chain([(0, 1, 1), (1, 2, 1)])), &[0], &[2]);
    assert_eq!(state_graph(&graph).unwrap().solutions(&graph).count(), 1);
}

#[test]
fn a_dead_end_beside_every_move_is_searched_once() {
    // Were it searched from each state of the route, that would be 900 million steps.
    const LEN: u32 = 30_000;
    for ways_back in [&[0][..], &[0, 1]] {
        let moves = |&at: &u32| match at {
            0 => vec![1],
            1..LEN => vec![at + 1, LEN + 1],
            _ if at < 2 * LEN => vec![at + 1],
            _ => ways_back.to_vec(),
        };
        let level = unit_problem(0, moves, |&at| at == LEN);
        assert_eq!(state_graph(&level).unwrap().solutions(&level).count(), 1);
    }
}

#[test]
fn totals_that_overflow_do_not_hold_up_the_end() {
    // Past a dear move, diamonds lead back to the start. Each is met first by its dearer side.
    let diamonds = (0..30).flat_map(|nth| {
        let at = 2 + 2 * nth;
        [(at, at + 2, 1 << (29 - nth)), (at, at + 1, 0), (at + 1, at + 2, 0)]
    });
    let edges = Vec::from_iter(diamonds.chain([(0, 1, 1_u32 << 31), (0, 2, 1 << 31), (62, 0, 0)]));
    for edges in [edges.iter().copied().rev().collect(), edges] {
        let graph = Graph::new(&edges, &[0], &[1]);
        assert_eq!(state_graph(&graph).unwrap().solutions(&graph).count(), 1);
    }
}

#[test]
fn a_wide_expansion_takes_few_rounds() {
    let star = problem(0_u32, |_| (1..=4000).map(|n| (n, n)), |&n| n > 0).with_heuristic(|_| 0);
    let mut stream = solutions(&star);
    assert!(stream.by_ref().map(|found| found.unwrap().cost()).eq(1..=4000));
    assert!(stream.statistics().expanded < 100, "{stream:?}");
}

#[test]
fn mirror_images_play_on_the_real_board() {
    #[derive(Clone, Debug, Eq)]
    struct Place(i32);
    impl PartialEq for Place {
        fn eq(&self, other: &Self) -> bool {
            self.0.abs() == other.0.abs()
        }
    }
    impl std::hash::Hash for Place {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.0.abs().hash(hasher);
        }
    }
    let jumps = |&Place(at): &Place| {
        let steps = [-3_i32, -1, 1, 3].into_iter().filter(move |step| (at + step).abs() <= 6);
        steps.map(move |step| (step, Place(at + step), step.unsigned_abs() + 1))
    };
    let line = labelled_problem(Place(0), jumps, |at| at.0.abs() == 5).with_heuristic(|_| 0);
    let built = state_graph(&line).expect("the costs fit");
    let [mut deep, mut wide] = [Vec::from_iter(solutions(&line)), built.solutions(&line).collect()]
        .map(|found| Vec::from_iter(found.into_iter().map(|found| found.unwrap().into_moves())));
    deep.sort();
    wide.sort();
    assert!(deep.len() > 20 && deep == wide && wide.is_sorted_by(|a, b| a < b));
    assert!(wide.iter().all(|moves| moves.iter().sum::<i32>().abs() == 5));
    for at in [-4, 4] {
        assert_eq!(built.solution_from(&line, &Place(at)).unwrap().unwrap().moves(), [at / 4]);
    }
}

#[test]
fn every_limit_is_heard() {
    let endless = problem(0_u64, |&n| [(2 * n + 1, 1_u32), (2 * n + 2, 99)], |_| false);
    let endless = endless.with_heuristic(|_| 0);
    let tree = unit_problem(0_u64, |&n| [n.wrapping_mul(2) + 1, n.wrapping_mul(2) ^ 2], |_| false)
        .with_heuristic(|_| 0);
    let limited = || {
        [
            (Searcher::new().max_states(500), SearchError::StateLimit { limit: 500 }),
            (Searcher::new().max_bytes(900), SearchError::ByteLimit { limit: 900 }),
            (
                Searcher::new().timeout(Duration::ZERO),
                SearchError::Timeout { limit: Duration::ZERO },
            ),
            (
                Searcher::new().on_progress(|_| std::ops::ControlFlow::Break(())),
                SearchError::Cancelled { expanded: 0 },
            ),
        ]
    };
    for (mut searcher, error) in limited() {
        assert_eq!(searcher.state_graph(&tree).err(), Some(error.clone()));
        assert_eq!(Vec::from_iter(searcher.solutions(&tree)), [Err(error)]);
    }
    let outcome = Searcher::new().max_cost(50).max_states(999).state_graph(&endless);
    assert_eq!(outcome.err(), Some(SearchError::CostLimit { limit: "50".into() }));
    assert_eq!(Searcher::new().max_cost(50).solutions(&endless).count(), 0);

    let negative = Graph::new(&[(0, 1, -1)], &[0], &[1]);
    let invalid = SearchError::InvalidCost { cost: "-1".into() };
    assert_eq!(state_graph(&negative).err(), Some(invalid.clone()));
    assert_eq!(Vec::from_iter(solutions(&negative)), [Err(invalid)]);
}

#[test]
fn refused_memory_is_an_error() {
    let graph = Graph::grid(4);
    for refused in 0..60 {
        let counts = heap::refusing(refused, || {
            let count = |stream: &mut dyn Iterator<Item = Result<_, _>>| {
                stream.map(|item| item.map(|_| 1)).sum::<Result<u32, SearchError>>()
            };
            let wide =
                state_graph(&graph).and_then(|built| count(&mut built.solutions(&graph).take(9)));
            [wide, count(&mut solutions(&graph).take(9))]
        });
        assert!(
            counts
                .iter()
                .all(|count| matches!(count, Ok(9) | Err(SearchError::OutOfMemory { .. })))
        );
    }
}

#[test]
fn a_state_graph_takes_40_bytes_a_state_and_12_a_move() {
    for len in [1, 100, 2049, 16_385, 70_000] {
        let line = unit_problem(0_u32, |&n| [n + 1], |&n| n + 1 == len);
        let (built, heap) =
            heap::measure(|| state_graph(&line).inspect(|built| _ = built.node(&0)));
        assert_eq!(built.map(|built| built.len()), Ok(len as usize));
        assert!(heap.kept as u32 <= (4 + 40 + 12) * len, "{len}: {heap:?}");
    }
}

#[test]
fn the_picture_has_a_line_for_each_move_or_pair_and_escapes_names() {
    let edges = [(0, 1, 1), (1, 0, 1), (1, 2, 1), (0, 2, 5), (0, 3, 1), (3, 3, 1), (2, 0, 1)];
    let graph = Graph::new(&edges, &[0], &[2]);
    let names = ["say \"hi\"", "a\\N\r\nb", "&lt;\0", "}"];
    let text = state_graph(&graph).unwrap().dot(&graph, |&state| names[state]).to_string();
    let line = |start: &str| {
        let mut lines = text.lines().filter(|line| line.trim_start().starts_with(start));
        lines.next().filter(|_| lines.next().is_none()).expect(start)
    };
    assert!(line("0 [").contains(r#"label="say \"hi\"""#) && line("0 [").contains("penwidth"));
    assert!(line("1 [").ends_with(r#"[label="a\\N\nb"]"#));
    assert!(line("2 [").contains(r#""&amp;lt;\\u{0}""#) && line("2 [").contains("peripheries"));
    assert!(line("3 [").contains("dashed"));
    assert_eq!(text.matches("->").count(), 5);
    assert!(line("0 -> 1").contains(r#""0: 1 / 1: 1", dir=both"#));
    let best = ["0 -> 1", "1 -> 2", "0 -> 2", "0 -> 3", "3 -> 3"]
        .map(|ends| line(ends).contains("penwidth"));
    assert_eq!(best, [true, true, false, false, false]);
}

#[test]
fn the_picture_marks_all_of_a_long_float_solution() {
    let line = Graph::chain(2000, 0.1_f32);
    let text = state_graph(&line).unwrap().dot(&line, |&state| state).to_string();
    assert_eq!(text.matches("weight").count(), 2000);
}

#[test]
fn the_picture_shows_labels_as_their_text() {
    let moves = |_: &u8| ["R'", "\"\\\"", "()"].map(|label| (label, 1, 1_u8));
    let fork = labelled_problem(0, moves, |&n| n == 1);
    let text = state_graph(&fork).unwrap().dot(&fork, |_| '\u{ffff}').to_string();
    for label in [r#""R'""#, r#""\"\\\"""#, r#""()""#, r#""\\u{ffff}""#] {
        assert!(text.contains(label), "{label} in {text}");
    }
}
