//! The closest state of a run, and what it costs to keep track of it and of the best solution.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::task::Poll;

use puzzle_search::{AStar, Adapt, Beam, IdaStar, Run, Searcher, problem, unit_problem};

use crate::deepening::crowded;
use crate::graph::Graph;

fn informed_runs<C: puzzle_search::Cost>(graph: &Graph<C>) -> [Run<&Graph<C>>; 3] {
    [
        Searcher::new().start(AStar, graph),
        Searcher::new().start(IdaStar, graph),
        Searcher::new().start(Beam, graph),
    ]
}

#[test]
fn of_equal_estimates_the_cheaper_is_closest() {
    for edges in [[(0, 1, 9_u32), (0, 2, 1)], [(0, 2, 1), (0, 1, 9)]] {
        let graph = Graph::new(&edges, &[0], &[3]).estimated(&[5, 2, 2, 0]);
        // Blind alleys with high estimates leave the search to the dives.
        let mut dived = crowded(&graph);
        dived.estimates[4..].fill(5);
        for mut run in informed_runs(&graph).into_iter().chain(informed_runs(&dived)) {
            assert_eq!(run.step(u64::MAX), Ok(Poll::Ready(None)));
            assert_eq!(run.closest().map(|path| path.map(|path| path.cost())), Ok(Some(1)));
        }
    }
}

#[test]
fn a_closest_path_that_overflows_after_rerouting_is_cut_short() {
    // State 2 is closest. The later way to its parent is cheaper, but leaves no room for its last move.
    let edges = [
        (0, 1, (1_u8, 0_u8)),
        (1, 2, (9, 100)),
        (0, 3, (0, 100)),
        (3, 1, (0, 100)),
        (3, 4, (2, 0)),
        (4, 5, (3, 0)),
    ];
    let estimates = [(2, 0), (1, 0), (0, 1), (3, 0), (1, 0), (0, 0)];
    let graph = Graph::new(&edges, &[0], &[5]).estimated(&estimates);
    for (nth, mut run) in informed_runs(&graph).into_iter().enumerate() {
        let mut paths = Vec::new();
        while run.step(1) == Ok(Poll::Pending) {
            paths.push(run.closest().expect("it plays").expect("there is a start").into_states());
        }
        assert!(nth == 2 || paths.contains(&vec![0, 3, 1]), "{paths:?}");
        assert_eq!(run.closest().map(|path| path.map(|path| path.cost())), Ok(Some((5, 100))));
    }
}

/// A place that counts its clones.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Counted<const TEST: u8>(i32, i32);

static CLONES: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];

impl<const TEST: u8> Clone for Counted<TEST> {
    fn clone(&self) -> Self {
        CLONES[TEST as usize].fetch_add(1, Relaxed);
        Self(self.0, self.1)
    }
}

#[test]
fn a_long_path_is_not_copied_at_each_better_estimate() {
    const SIDE: i32 = 6000;
    let steps = |&Counted(x, y): &Counted<0>| {
        [Counted(x + 1, y), Counted(x - 1, y), Counted(x, y + 1), Counted(x, y - 1)]
    };
    let walk = unit_problem(Counted(0, 0), steps, |at| *at == Counted(SIDE, SIDE))
        .with_heuristic(|at| at.0.abs_diff(SIDE) + at.1.abs_diff(SIDE));
    for threads in [1, 2] {
        let mut searcher = Searcher::new().threads(threads);
        let found =
            if threads == 1 { searcher.idastar(&walk) } else { searcher.par_idastar(&walk) };
        assert_eq!(found.map(|path| path.map(|path| path.cost())), Ok(Some(2 * SIDE as u32)));
        let work = searcher.statistics().generated as usize;
        assert!(CLONES[0].swap(0, Relaxed) <= 3 * work && work < 600 * SIDE as usize, "{work}");
    }
}

#[test]
fn a_long_path_is_not_replayed_at_each_better_goal() {
    const LEN: i32 = 3000;
    // Each step along the road has a way out that is cheaper than the last.
    let expansions = AtomicUsize::new(0);
    let moves = |&Counted(at, _): &Counted<1>| {
        expansions.fetch_add(1, Relaxed);
        let exit = (Counted(at, 1), 2 * (LEN - at) as u32);
        [(Counted(at + 1, 0), 1), exit].into_iter().skip(usize::from(at == LEN))
    };
    let road = problem(Counted(0, 0), moves, |at| at.1 == 1)
        .with_heuristic(|at| if at.1 == 1 { 0 } else { u32::from(at.0 < LEN) });
    let searcher = || Searcher::new().max_bytes(1 << 20);
    for mut run in [searcher().start(Beam, &road), searcher().start(IdaStar, &road)] {
        let found = run.step(u64::MAX).map(|step| step.map(|path| path.map(|path| path.cost())));
        assert_eq!(found, Ok(Poll::Ready(Some(LEN as u32))));
        let work = CLONES[1].swap(0, Relaxed) + expansions.swap(0, Relaxed);
        assert!(work < 100 * LEN as usize, "{work}");
    }
}
