//! Rounding costs no time and refuses no answer, and an infinite move is no move.

use std::assert_matches;
use std::f64::consts::SQRT_2;

use puzzle_search::{
    Adapt, Checker, Cost, Heuristic, Promise, Searcher, astar, census, explore, par_census, problem,
};

use crate::graph::Graph;

type Place = (i32, i32);

/// An open grid with eight moves and the octile estimate. `price` adds up straight and diagonal
/// steps.
fn octile<C: Cost>(
    goal: Place,
    price: impl Fn(u32, u32) -> C + Copy,
) -> impl Heuristic<State = Place, Cost = C> {
    let moves = move |&(x, y): &Place| {
        let ways = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        ways.map(|(dx, dy)| {
            ((x + dx, y + dy), if dx * dy == 0 { price(1, 0) } else { price(0, 1) })
        })
    };
    problem((0, 0), moves, move |&at| at == goal).with_heuristic(move |&(x, y)| {
        let (dx, dy) = (x.abs_diff(goal.0), y.abs_diff(goal.1));
        price(dx.abs_diff(dy), dx.min(dy))
    })
}

fn real(straight: u32, diagonal: u32) -> f64 {
    f64::from(straight) + SQRT_2 * f64::from(diagonal)
}

fn astar_expansions(problem: &impl Heuristic) -> u64 {
    let mut searcher = Searcher::new().max_states(100_000);
    assert_matches!(searcher.astar(problem).map(|found| found.is_some()), Ok(true));
    searcher.statistics().expanded
}

#[test]
fn astar_dives_through_float_ties_as_it_does_through_integer_ones() {
    for goal in [(499, 250), (250, 499), (-300, 77), (40, -13)] {
        let whole =
            astar_expansions(&octile(goal, |straight, diagonal| 70 * straight + 99 * diagonal));
        assert!(astar_expansions(&octile(goal, real)) <= 3 * whole, "{goal:?}");
    }
    assert!(astar_expansions(&octile((40, 13), |a, b| real(a, b) as f32)) <= 3 * 40);
}

#[test]
fn rounding_starts_no_round_of_idastar() {
    for side in [15, 200] {
        let moves =
            |&(x, y): &Place| [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(|to| (to, 0.1));
        let walk = problem((0, 0), moves, |&at| at == (side, side))
            .with_heuristic(|&(x, y)| 0.1 * f64::from(x.abs_diff(side) + y.abs_diff(side)));
        let found = Searcher::new().max_states(6 * side as usize).idastar(&walk);
        assert_eq!(
            found.map(|found| found.map(|path| path.moves().len())),
            Ok(Some(2 * side as usize))
        );
    }
}

#[test]
fn a_result_is_within_its_own_cost() {
    for goal in (0..12).flat_map(|x| (0..12).map(move |y| (x, y))) {
        let walk = octile(goal, real);
        let cost = astar(&walk).unwrap().expect("the grid is open").cost();
        let mut searcher = Searcher::new().max_cost(cost);
        for found in [searcher.astar(&walk), searcher.dijkstra(&walk), searcher.idastar(&walk)] {
            assert!(
                matches!(found, Ok(Some(path)) if (path.cost() - cost).abs() < 1e-9),
                "{goal:?}"
            );
        }
    }
}

#[test]
fn the_checker_allows_for_rounding_and_no_more() {
    let check = |excess: f64| {
        let walk = octile((9, 5), real);
        let walk = (&walk).with_heuristic(|at| excess * walk.estimate(at));
        Checker::new(&walk, 2000)?.heuristic().map(drop)
    };
    assert_eq!(check(1.0), Ok(()));
    assert_eq!(check(1.0 + 1e-10).map_err(|violation| violation.promise), Err(Promise::Admissible));
}

#[test]
fn an_infinite_move_leads_nowhere() {
    let matrix =
        Graph::new(&[(0, 1, 0.5), (0, 2, f64::INFINITY), (1, 2, f64::INFINITY)], &[0], &[2])
            .estimated(&[f64::INFINITY, f64::INFINITY, 0.0]);
    assert_eq!(
        explore(&matrix).map(|reached| (reached.len(), reached.is_complete())),
        Ok((2, true))
    );
    assert_eq!(census(&matrix).map(|found| found.total()), Ok(2));
    assert_eq!(par_census(&matrix).map(|found| found.total()), Ok(2));
    let checker = Checker::new(&matrix, 9).expect("the costs are valid");
    assert!(checker.heuristic().and_then(Checker::reversible).is_ok());
}
