//! A search in steps: the same work as in one call, and what it can say on the way.

use std::assert_matches;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::task::Poll;
use std::time::Duration;

use fastrand::Rng;
use puzzle_search::{
    AStar, Adapt, Beam, Bfs, Dijkstra, Engine, Heuristic, IdaStar, Run, SearchError, SearchProblem,
    Searcher, unit_problem,
};

use crate::engines::{Limits, STEPPED, searchers};
use crate::graph::Graph;
use crate::heap;
use crate::random_graphs::{estimate, optimum, random_graph};
use crate::tiles::{Tiles, pack};

#[test]
fn steps_of_any_size_do_the_work_of_one_call() {
    let mut graphs = vec![Graph::grid(200)];
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let mut graph = random_graph(&mut rng, 60, |rng| rng.u32(..9));
        estimate(&mut graph, &mut rng);
        graphs.push(graph);
    }
    for mut searcher in searchers() {
        for (graph, &engine) in
            graphs.iter().flat_map(|graph| STEPPED.iter().map(move |engine| (graph, engine)))
        {
            let [whole, small, large] = [None, Some(1), Some(7)].map(|step| {
                searcher.limit(Limits { step, ..Limits::NONE });
                let outcome = searcher.solve(engine, graph);
                (outcome, searcher.statistics().expanded, searcher.statistics().generated)
            });
            assert_eq!([&small, &large], [&whole; 2], "{engine:?}");
        }
    }
}

/// Checks the bound and the closest state at each step, and returns the cost that was found.
fn watch<'a>(
    engine: impl Engine<&'a Graph<u32>>,
    graph: &'a Graph<u32>,
    is_informed: bool,
) -> Option<u32> {
    let (mut run, best) = (Searcher::new().start(engine, graph), optimum(graph, u128::from));
    let mut nearest = u32::MAX;
    loop {
        let step = run.step(1).expect("nothing is in the way");
        assert!(best.is_none_or(|best| u128::from(run.lower_bound()) <= best));
        if let Some(path) = run.closest().expect("the path plays") {
            graph.assert_plays(&path);
            let estimate = graph.estimates[path.states()[path.moves().len()]];
            assert!(is_informed && estimate <= nearest);
            nearest = estimate;
        }
        let expanded = (0..graph.state_count).filter(|&state| graph.expansions(state) > 0);
        assert!(
            !is_informed
                || expanded.map(|state| graph.estimates[state]).all(|estimate| estimate >= nearest)
        );
        if let Poll::Ready(found) = step {
            assert_eq!(
                run.best().map(|best| best.map(|path| path.cost())),
                Ok(found.as_ref().map(|path| path.cost()))
            );
            return found.map(|path| path.cost());
        }
    }
}

#[test]
fn the_bound_is_sound_and_the_closest_path_plays() {
    for seed in 0..200 {
        let fresh = || {
            let mut rng = Rng::with_seed(seed);
            let mut graph = random_graph(&mut rng, 30, |rng| rng.u32(..9));
            estimate(&mut graph, &mut rng);
            graph
        };
        let best = optimum(&fresh(), u128::from).map(|cost| cost as u32);
        watch(Bfs, &fresh(), false);
        let costs = [
            watch(Dijkstra, &fresh(), false),
            watch(AStar, &fresh(), true),
            watch(IdaStar, &fresh(), true),
            watch(Beam, &fresh(), true),
        ];
        assert_eq!(costs, [best; 4], "{seed}");
    }
}

#[test]
fn the_bound_follows_the_frontier() {
    let graph = Graph::new(&[(0, 1, 2), (0, 2, 7), (1, 2, 2), (2, 3, 10_u32)], &[0], &[3])
        .estimated(&[3, 11, 1, 0]);
    let bounds = |mut run: Run<&Graph<u32>>| {
        [0, 1, 1, 1, 1].map(|size| run.step(size).map(|_| run.lower_bound()).expect("no limits"))
    };
    assert_eq!(bounds(Searcher::new().start(AStar, &graph)), [3, 8, 13, 13, 14]);
    assert_eq!(bounds(Searcher::new().start(Dijkstra, &graph)), [0, 2, 4, 14, 14]);
    assert_eq!(bounds(Searcher::new().start(Bfs, &graph)), [0, 2, 2, 2, 2]);
}

#[test]
fn a_run_waits_for_its_first_step_and_repeats_its_last() {
    let graph = Graph::grid(9);
    let (mut run, heap) = heap::measure(|| Searcher::new().start(AStar, &graph));
    assert_eq!(
        (heap.requests, run.lower_bound(), run.closest(), run.best()),
        (0, 0, Ok(None), Ok(None))
    );
    let (ready, work) = (run.step(u64::MAX), run.statistics());
    assert_matches!(ready, Ok(Poll::Ready(Some(_))));
    assert_eq!(
        (run.step(0), run.step_for(Duration::ZERO), run.statistics()),
        (ready.clone(), ready, work)
    );

    let mut run = run.into_searcher().max_states(20).start(AStar, &graph);
    assert_eq!(run.statistics().expanded, 0);
    for _ in 0..2 {
        assert_eq!(run.step(99), Err(SearchError::StateLimit { limit: 20 }));
        assert!(
            run.lower_bound() > 0
                && run.closest().is_ok_and(|path| path.is_some())
                && run.best() == Ok(None)
        );
    }
    let mut searcher = run.into_searcher();
    assert_eq!(heap::measure(|| searcher.astar(&graph)).1.requests, 0);
}

#[test]
fn a_timeout_counts_only_the_time_inside_steps() {
    let endless = unit_problem(0_u64, |&n| [n + 1], |_| false);
    let limit = Duration::from_millis(200);
    let mut run = Searcher::new().timeout(limit).start(Bfs, &endless);
    assert_eq!(run.step(1), Ok(Poll::Pending));
    std::thread::sleep(limit);
    assert_eq!((run.step_for(Duration::ZERO), run.statistics().expanded), (Ok(Poll::Pending), 2));
    assert_eq!(
        std::iter::repeat_with(|| run.step(9)).find_map(Result::err),
        Some(SearchError::Timeout { limit })
    );
}

#[test]
fn a_frame_ends_soon_after_expansions_turn_slow() {
    let slowing = |&n: &u64| {
        std::thread::sleep(Duration::from_millis(if n < 500 { 0 } else { 5 }));
        [n + 1]
    };
    let mut run = Searcher::new().start(Dijkstra, unit_problem(0, slowing, |_| false));
    assert_eq!(run.step_for(Duration::from_millis(20)), Ok(Poll::Pending));
    assert!(run.statistics().expanded <= 500 + 4 + 9);
}

#[test]
fn a_run_can_be_kept_and_sent_whatever_its_engine() {
    let puzzle = Tiles::new(3, 3).starting_at(pack([8, 7, 6, 0, 4, 1, 2, 5, 3]));
    let runs: [Run<Tiles>; 3] = [
        Searcher::new().start(AStar, puzzle.clone()),
        Searcher::new().start(IdaStar, puzzle.clone()),
        Searcher::new().start(Beam, puzzle.clone()),
    ];
    for mut run in runs {
        assert_eq!(run.step(10), Ok(Poll::Pending));
        assert!(
            run.lower_bound() >= run.problem().estimate(&puzzle.start)
                && format!("{run:?}").contains("Paused")
        );
        let found = std::thread::spawn(move || run.step(u64::MAX)).join().expect("no panic");
        assert_matches!(found, Ok(Poll::Ready(Some(solution))) if solution.cost() == 31);
    }
}

#[test]
fn a_run_starts_over_after_a_panic() {
    let is_armed = Cell::new(true);
    let moves = |word: &String| {
        assert!(word.len() < 3 || !is_armed.replace(false), "the trap is sprung");
        ["a", "b"].map(|letter| word.clone() + letter)
    };
    let words = unit_problem(String::new(), moves, |word| word == "abba").with_heuristic(|_| 0);
    let mut run = Searcher::new().start(AStar, &words);
    assert!(catch_unwind(AssertUnwindSafe(|| run.step(99))).is_err());
    assert!(
        matches!(run.step(99), Ok(Poll::Ready(Some(path))) if words.is_goal(&path.states()[4]))
    );
}

#[test]
fn the_bound_stays_sound_when_a_limit_drops_a_successor() {
    let graph = Graph::new(&[(0, 1, 100_u32), (0, 2, 1)], &[0], &[2]);
    let searcher = || Searcher::new().max_states(2);
    for mut run in [
        searcher().start(Dijkstra, &graph),
        searcher().start(AStar, &graph),
        searcher().start(Beam, &graph),
    ] {
        assert_eq!(run.step(9), Err(SearchError::StateLimit { limit: 2 }));
        assert!(run.lower_bound() <= 1);
    }
}
