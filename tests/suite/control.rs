//! Timeouts, progress, statistics, and reuse after each kind of failure.

use std::assert_matches;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::mpsc;
use std::time::Duration;

use puzzle_search::{Array, SearchError, Searcher, Statistics, unit_problem};

use crate::engines::*;
use crate::graph::Graph;

#[test]
fn a_searcher_is_as_good_as_new_after_each_kind_of_failure() {
    let graph = Graph::grid(5);
    let trapped = Graph { trap: Some(0), ..Graph::grid(6) };
    let failures = [
        (Limits { states: Some(3), ..Limits::NONE }, SearchError::StateLimit { limit: 3 }),
        (
            Limits { time: Some(Duration::ZERO), ..Limits::NONE },
            SearchError::Timeout { limit: Duration::ZERO },
        ),
        (Limits { cancel_at: Some(0), ..Limits::NONE }, SearchError::Cancelled { expanded: 0 }),
    ];
    for (store, mut searcher) in searchers().into_iter().enumerate() {
        for &engine in ALL {
            let expected = searchers()[store].solve(engine, &graph);
            for (limits, error) in &failures {
                searcher.limit(*limits);
                assert_eq!(searcher.solve(engine, &graph).as_ref(), Err(error));
                searcher.limit(Limits { time: Some(Duration::MAX), ..Limits::NONE });
                assert_eq!(searcher.solve(engine, &graph), expected);
            }
            assert!(searcher.solve(engine, &Graph::chain(3, u32::MAX)).is_err());
            assert_eq!(searcher.solve(engine, &graph), expected);
            assert!(catch_unwind(AssertUnwindSafe(|| searcher.solve(engine, &trapped))).is_err());
            assert_eq!(searcher.solve(engine, &graph), expected);
        }
    }
}

#[test]
fn statistics_count_the_latest_search_even_if_it_failed() {
    let graph = Graph::chain(10_000, 1).estimated(&(0..=10_000).rev().collect::<Vec<_>>());
    for mut searcher in searchers() {
        for &engine in ALL {
            searcher.limit(Limits { cancel_at: Some(4096), ..Limits::NONE });
            assert_eq!(
                searcher.run(engine, &graph),
                Err(SearchError::Cancelled { expanded: 4096 })
            );
            let Statistics { expanded, generated, stored, bytes, .. } = searcher.statistics();
            assert_eq!((expanded, generated), (4096, 4096), "{engine:?}");
            assert!(
                (4097..=4098).contains(&stored) && (4 * stored..2_000_000).contains(&bytes),
                "{engine:?}: {stored} {bytes}"
            );

            searcher.limit(Limits::NONE);
            assert_eq!(searcher.run(engine, &Graph::chain(2, 0)), Ok(()));
            assert!((3..=6).contains(&searcher.statistics().stored), "{engine:?}");
        }
    }
}

#[test]
fn progress_comes_at_a_steady_count_and_a_timeout_ends_an_endless_search() {
    let endless = unit_problem(0_u64, |&n| [n + 1], |_| false);
    let (sender, reports) = mpsc::channel();
    let mut searcher =
        Searcher::new().max_states(10_000).timeout(Duration::MAX).on_progress(move |now| {
            sender.send((now.expanded, now.stored)).expect("the test listens");
            ControlFlow::Continue(())
        });
    assert!(searcher.bfs(&endless).is_err());
    // On a slow machine, more reports come by the clock.
    let by_count = reports.try_iter().filter(|(expanded, _)| expanded % 4096 == 0);
    assert_eq!(BTreeMap::from_iter(by_count), BTreeMap::from([(0, 1), (4096, 4097), (8192, 8193)]));

    let limit = Duration::from_millis(5);
    assert_eq!(
        Searcher::new().timeout(limit).max_states(20_000_000).bfs(&endless),
        Err(SearchError::Timeout { limit })
    );
}

#[test]
fn slow_expansions_are_timed_one_by_one() {
    let slow = |&n: &u64| {
        std::thread::sleep(Duration::from_millis(2));
        [n + 1]
    };
    let mut searcher = Searcher::new().timeout(Duration::from_millis(21));
    assert_matches!(
        searcher.bfs(&unit_problem(0, slow, |_| false)),
        Err(SearchError::Timeout { .. })
    );
    assert!(searcher.statistics().expanded <= 12);
}

#[test]
fn a_searcher_is_send_and_keeps_no_state_alive() {
    fn sendable(value: impl Send + std::fmt::Debug) -> String {
        format!("{value:?}")
    }
    assert!(
        sendable(Searcher::<String, f64, Array>::indexed().max_states(7))
            .contains("max_states: Some(7)")
    );

    let (start, mut searcher) = (Rc::new(0), Searcher::new());
    assert_eq!(
        searcher.bfs(&unit_problem(
            start.clone(),
            |n| (**n < 99).then(|| Rc::new(**n + 1)),
            |_| false
        )),
        Ok(None)
    );
    assert_eq!((Rc::strong_count(&start), searcher.statistics().stored), (1, 100));
}

#[test]
fn results_and_errors_cross_threads() {
    fn shared<T: Send + Sync + Clone + std::fmt::Debug + 'static>(value: T) -> String {
        std::thread::spawn(move || format!("{value:?}")).join().expect("no panic")
    }
    let graph = Graph::chain(2, 1_u32);
    assert!(shared(puzzle_search::bfs(&graph)).contains("Solution"));
    assert!(shared(puzzle_search::explore(&graph)).contains("Exploration"));
    assert!(shared(puzzle_search::optimal_paths(&graph)).contains("OptimalPaths"));
    assert!(shared(puzzle_search::census(&graph)).contains("Census"));
    assert!(shared(puzzle_search::cost_table(&graph)).contains("CostTable { len: 3"));
}
