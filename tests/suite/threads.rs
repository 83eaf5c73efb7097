//! `par_bfs`, `par_dijkstra` and `par_astar`, on moves that are dear enough for threads.

use std::assert_matches;
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::thread::{self, ThreadId};
use std::time::Duration;

use puzzle_search::{Heuristic, SearchError, SearchProblem, Searcher, SearcherOf, unit_problem};
use rayon_core::ThreadPoolBuilder;

use crate::engines::Outcome;

/// A cube of cells, whose expansions sleep. From the `trap` on they panic, unless on the `caller`.
struct Slow {
    side: u8,
    trap: u8,
    last_step: i32,
    caller: ThreadId,
    workers: Mutex<HashSet<ThreadId>>,
}

impl Slow {
    fn new(side: u8) -> Self {
        Self {
            side,
            trap: u8::MAX,
            last_step: 1,
            caller: thread::current().id(),
            workers: Mutex::default(),
        }
    }
}

impl SearchProblem for Slow {
    type State = Vec<u8>;
    type Move = usize;
    type Cost = i32;

    fn starts(&self) -> impl IntoIterator<Item = Vec<u8>> {
        [vec![0; 3]]
    }

    fn is_goal(&self, at: &Vec<u8>) -> bool {
        at[..] == [self.side; 3]
    }

    fn successors(&self, at: &Vec<u8>, mut emit: impl FnMut(usize, Vec<u8>, i32)) {
        assert!(at[0] < self.trap || thread::current().id() == self.caller, "the trap is sprung");
        self.workers.lock().expect("no panic under the lock").insert(thread::current().id());
        thread::sleep(Duration::from_micros(20));
        for axis in (0..3).filter(|&axis| at[axis] < self.side) {
            let mut next = at.clone();
            next[axis] += 1;
            emit(axis, next, if at[..] == [self.side / 2; 3] { self.last_step } else { 1 });
        }
    }
}

impl Heuristic for Slow {
    fn estimate(&self, at: &Vec<u8>) -> i32 {
        i32::from(self.side - at[0]) / 4
    }
}

type Engine = fn(&mut SearcherOf<Slow>, &Slow) -> Outcome<Slow>;

const ENGINES: [[Engine; 2]; 3] = [
    [Searcher::par_bfs, Searcher::bfs],
    [Searcher::par_dijkstra, Searcher::dijkstra],
    [Searcher::par_astar, Searcher::astar],
];

/// Runs `check` for each engine and its plain form, in a pool of four threads.
fn for_each_engine(check: impl Fn([Engine; 2]) + Sync) {
    let pool = ThreadPoolBuilder::new().num_threads(4).build().expect("threads start");
    pool.install(|| ENGINES.into_iter().for_each(&check));
}

#[test]
fn they_use_the_threads_that_they_may_and_agree_with_the_plain_engines() {
    for_each_engine(|[threaded, plain]| {
        for (threads, used) in [(0, 2..=4), (1, 1..=1)] {
            let (cube, mut searcher) = (Slow::new(9), Searcher::new().threads(threads));
            let found = threaded(&mut searcher, &cube).map(|path| path.map(|path| path.cost()));
            assert!(used.contains(&cube.workers.lock().expect("no panic").len()));
            let expanded = searcher.statistics().expanded;
            assert_eq!(found, plain(&mut searcher, &cube).map(|path| path.map(|path| path.cost())));
            assert!(expanded.abs_diff(searcher.statistics().expanded) <= expanded / 8);
        }
    });
    let cube = Slow::new(12);
    assert_eq!(puzzle_search::par_bfs(&cube), puzzle_search::bfs(&cube));
}

#[test]
fn they_obey_every_limit_and_report_on_the_calling_thread() {
    for_each_engine(|[threaded, _]| {
        let (cube, endless, caller) = (Slow::new(9), Slow::new(250), thread::current().id());
        let mut searcher = Searcher::new().max_states(700);
        assert_eq!(threaded(&mut searcher, &cube), Err(SearchError::StateLimit { limit: 700 }));
        assert_eq!(searcher.statistics().stored, 700);
        assert_matches!(
            threaded(&mut Searcher::new().max_cost(26), &cube),
            Err(SearchError::CostLimit { .. })
        );

        let mut searcher = Searcher::new().max_bytes(60_000);
        assert_eq!(
            threaded(&mut searcher, &endless),
            Err(SearchError::ByteLimit { limit: 60_000 })
        );
        assert!(searcher.statistics().bytes <= 60_000);
        let limit = Duration::from_millis(60);
        assert_eq!(
            threaded(&mut Searcher::new().timeout(limit), &endless),
            Err(SearchError::Timeout { limit })
        );
        let mut searcher = Searcher::new().on_progress(move |now| {
            assert_eq!(thread::current().id(), caller);
            if now.expanded > 900 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_matches!(
            threaded(&mut searcher, &endless),
            Err(SearchError::Cancelled { expanded: 901..9999 })
        );
    });
}

#[test]
fn wide_expansions_take_memory_in_proportion_to_max_states() {
    // The first states are slow, so that threads are at work when the wide ones come.
    let moves = |&n: &u32| {
        thread::sleep(Duration::from_micros(5));
        let count = if n == 0 {
            1600
        } else if (1400..=1600).contains(&n) {
            20_000
        } else {
            0
        };
        (1..=count).map(move |nth| if n == 0 { nth } else { 2000 + n })
    };
    let (fan, mut searcher) = (unit_problem(0, moves, |_| false), Searcher::new().max_states(2000));
    assert_eq!(searcher.par_bfs(&fan), Ok(None));
    assert!(searcher.statistics().bytes < 4 << 20, "{:?}", searcher.statistics());
}

#[test]
fn an_error_or_a_panic_on_a_helper_reaches_the_caller() {
    for_each_engine(|[threaded, plain]| {
        let (negative, mut searcher) = (Slow { last_step: -1, ..Slow::new(12) }, Searcher::new());
        assert_matches!(threaded(&mut searcher, &negative), Err(SearchError::InvalidCost { .. }));
        let trapped = Slow { trap: 3, ..Slow::new(12) };
        assert!(catch_unwind(AssertUnwindSafe(|| threaded(&mut searcher, &trapped))).is_err());
        assert_eq!(plain(&mut searcher, &Slow::new(3)), plain(&mut Searcher::new(), &Slow::new(3)));
    });
}
