//! `Beam`, beyond what the contract table asks of it.

use std::assert_matches;
use std::task::Poll;

use fastrand::Rng;
use puzzle_search::{
    Adapt, Beam, SearchError, SearchProblem, Searcher, astar, problem, unit_problem,
};

use crate::heap;
use crate::scramble::scrambled;
use crate::tiles::Tiles;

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
    let fork = unit_problem(0_i64, |&n| [n - 1, n + 1], |&n| n == 200)
        .with_heuristic(|&n| u32::from(n > 0 && n < 200));
    let found = Searcher::new().max_states(100_000).start(Beam, fork).step(u64::MAX);
    assert_matches!(found, Ok(Poll::Ready(Some(path))) if path.cost() == 200);
}

#[test]
fn a_move_that_only_seems_to_come_close_does_not_hold_a_beam_back() {
    // A dear move to beside the goal, and a cheap one into a trap with a low estimate.
    const TRAP: (i32, i32) = (-5000, -5000);
    for (bait, price) in [((999, 1000), 1_000_000), (TRAP, 1)] {
        let moves = |&(x, y): &(i32, i32)| {
            let steps = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|to| (to, 1));
            let all = steps.into_iter().chain(((x, y) == (0, 0)).then_some((bait, price)));
            all.filter(move |_| (x, y) != TRAP)
        };
        let grid = problem((0, 0), moves, |&at| at == (1000, 1000)).with_heuristic(|&(x, y)| {
            if (x, y) == TRAP { 1 } else { x.abs_diff(1000) + y.abs_diff(1000) }
        });
        let mut run = Searcher::new().start(Beam, grid);
        assert!(run.step(if bait == TRAP { 4100 } else { 2000 }).is_ok());
        assert_eq!(run.best().map(|best| best.map(|path| path.cost())), Ok(Some(2000)), "{bait:?}");
    }
}

#[test]
fn a_line_with_skips_takes_a_beam_a_small_multiple_of_the_work_of_astar() {
    let mut rng = Rng::with_seed(1);
    let mut skip = || {
        let stride = 2 + rng.u32(..4000) / (1 << rng.u32(..12));
        (stride, rng.u32(..=3 * stride) >> (4 * rng.u32(..3)))
    };
    let random = Vec::from_iter((0..60).map(|nth| Vec::from_iter((0..=nth % 3).map(|_| skip()))));
    for skips in [vec![(2, 3)], vec![(4000, 2)], vec![(1333, 1)]].into_iter().chain(random) {
        let moves = |&n: &u32| {
            let all = [&(1, 1)].into_iter().chain(&skips);
            all.map(move |&(stride, cost)| (n + stride, cost)).filter(|&(to, _)| to <= 4000)
        };
        let line = problem(0, moves, |&n| n == 4000).with_heuristic(|_| 0);
        let mut searcher = Searcher::new();
        let optimal = searcher.astar(&line).unwrap().expect("steps of one get there").cost();
        let allowed = 30 * searcher.statistics().expanded;
        let found = searcher.start(Beam, &line).step(allowed);
        assert_matches!(found, Ok(Poll::Ready(Some(path))) if path.cost() == optimal, "{skips:?}");
    }
}
