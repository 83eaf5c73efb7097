//! Each row of the guide's table for users of `pathfinding`, run through both libraries.

use std::collections::BTreeSet;

use ordered_float::OrderedFloat;
use pathfinding::prelude as theirs;
use puzzle_search::{
    Adapt, SearchError, SearchProblem, Solution, astar, astar_paths, bfs, bidirectional_bfs,
    bidirectional_dijkstra, count_paths, dfs, dijkstra, explore, idastar, problem, reach,
    state_graph, unit_problem,
};

type Place = (u32, u32);

const START: Place = (0, 0);
const END: Place = (7, 6);

fn toll(&(x, y): &Place) -> u32 {
    1 + (x * x + 3 * y) % 3
}

/// Rightwards and downwards, around a few walls.
fn next(&(x, y): &Place) -> Vec<Place> {
    [(x + 1, y), (x, y + 1)]
        .into_iter()
        .filter(|&(x, y)| x <= END.0 && y <= END.1 && (5 * x + y) % 11 != 7)
        .collect()
}

fn previous(&(x, y): &Place) -> Vec<Place> {
    let before = [x.checked_sub(1).map(|x| (x, y)), y.checked_sub(1).map(|y| (x, y))];
    before.into_iter().flatten().filter(|from| next(from).contains(&(x, y))).collect()
}

fn edges(from: &Place) -> Vec<(Place, u32)> {
    next(from).into_iter().map(|to| (to, toll(&to))).collect()
}

fn goal(&place: &Place) -> bool {
    place == END
}

fn h(&(x, y): &Place) -> u32 {
    END.0 - x + END.1 - y
}

fn u() -> impl SearchProblem<State = Place, Move = (), Cost = u32> {
    unit_problem(START, next, goal)
}

fn p() -> impl SearchProblem<State = Place, Move = (), Cost = u32> {
    problem(START, edges, goal)
}

fn solved<C>(found: Result<Option<Solution<Place, (), C>>, SearchError>) -> Solution<Place, (), C> {
    found.expect("nothing is in the way").expect("the end can be reached")
}

#[test]
fn bfs_and_dfs() {
    assert_eq!(theirs::bfs(&START, next, goal), Some(solved(bfs(&u())).into_states()));
    assert_eq!(theirs::dfs(START, next, goal), Some(solved(dfs(&u())).into_states()));
}

#[test]
fn dijkstra_astar_idastar_and_their_results() {
    let (path, cost) = theirs::dijkstra(&START, edges, goal).expect("the end can be reached");
    let ours = solved(dijkstra(&p()));
    assert_eq!(
        (ours.states().len(), ours.moves().len() + 1, ours.cost()),
        (path.len(), path.len(), cost)
    );
    assert_eq!(
        theirs::astar(&START, edges, h, goal).map(|found| found.1),
        Some(solved(astar(&p().with_heuristic(h))).cost())
    );
    assert_eq!(
        theirs::idastar(&START, edges, h, goal).map(|found| found.1),
        Some(solved(idastar(&p().with_heuristic(h))).cost())
    );
}

#[test]
fn searches_from_both_ends() {
    let steps_in = |to: &Place| previous(to).into_iter().map(|from| (from, 1));
    let ours = solved(bidirectional_bfs(&u().with_predecessors([END], steps_in)));
    assert_eq!(
        theirs::bfs_bidirectional(&START, &END, next, previous).map(|path| path.len()),
        Some(ours.states().len())
    );

    let edges_in = |&to: &Place| previous(&to).into_iter().map(move |from| (from, toll(&to)));
    let ours = solved(bidirectional_dijkstra(&p().with_predecessors([END], edges_in)));
    assert_eq!(
        theirs::dijkstra_bidirectional(&START, &END, edges, edges_in).map(|found| found.1),
        Some(ours.cost())
    );
}

#[test]
fn astar_bag_and_count_paths() {
    let (bag, cost) = theirs::astar_bag(&START, edges, h, goal).expect("the end can be reached");
    let (bag, p) = (BTreeSet::from_iter(bag), p());
    let ours = astar_paths(&(&p).with_heuristic(h)).unwrap().expect("the end can be reached");
    assert_eq!((ours.cost(), ours.count()), (cost, Ok(bag.len() as u128)));
    assert!(bag.len() > 1 && bag == ours.solutions(&p).map(Solution::into_states).collect());
    assert_eq!(count_paths(&u()), Ok(theirs::count_paths(START, next, goal) as u128));
}

#[test]
fn yen() {
    let (theirs, p) = (theirs::yen(&START, edges, goal, 50), p());
    let ours: Vec<_> =
        state_graph(&p).unwrap().solutions(&p).take(50).collect::<Result<_, _>>().unwrap();
    assert!(
        theirs.len() == 50
            && ours.iter().map(Solution::cost).eq(theirs.iter().map(|found| found.1))
    );
}

#[test]
fn bfs_reach_and_dijkstra_reach() {
    let ours = BTreeSet::from_iter(reach(u()).map(|item| item.unwrap().0));
    assert_eq!(ours, theirs::bfs_reach(START, next).collect());
    let ours: Vec<_> = reach(p()).collect::<Result<_, _>>().unwrap();
    let all = Vec::from_iter(
        theirs::dijkstra_reach(&START, edges).map(|item| (item.node, item.total_cost)),
    );
    assert!(ours.iter().map(|item| item.1).eq(all.iter().map(|item| item.1)));
    assert_eq!(BTreeSet::from_iter(ours), BTreeSet::from_iter(all));
}

#[test]
fn dijkstra_all_and_build_path() {
    let (parents, ours) = (theirs::dijkstra_all(&START, edges), explore(&p()).unwrap());
    assert_eq!((ours.len(), ours.cost_to(&START)), (parents.len() + 1, Some(0)));
    for (place, &(_, cost)) in &parents {
        let path = solved(ours.solution_to(&p(), place));
        assert_eq!(
            (ours.cost_to(place), path.states().len()),
            (Some(cost), theirs::build_path(place, &parents).len())
        );
    }
}

#[test]
fn dijkstra_partial() {
    let stop = |&place: &Place| place == (4, 4);
    let (parents, found) = theirs::dijkstra_partial(&START, edges, stop);
    let mut ours = reach(p());
    let (place, cost) = ours
        .by_ref()
        .map(Result::unwrap)
        .find(|(place, _)| stop(place))
        .expect("it can be reached");
    assert_eq!((Some(place), cost), (found, parents[&place].1));
    assert_eq!(
        solved(ours.solution_to(&place)).states().len(),
        theirs::build_path(&place, &parents).len()
    );
}

#[test]
fn float_costs() {
    let real = |from: &Place| edges(from).into_iter().map(|(to, toll)| (to, f64::from(toll) / 8.0));
    let wrapped = |from: &Place| real(from).map(|(to, cost)| (to, OrderedFloat(cost)));
    let ours = solved(dijkstra(&problem(START, real, goal))).cost();
    assert_eq!(theirs::dijkstra(&START, wrapped, goal).map(|found| found.1.0), Some(ours));

    let (bag, _) = theirs::astar_bag(&START, wrapped, |_| OrderedFloat(0.0), goal)
        .expect("the end can be reached");
    let scaled = |from: &Place| real(from).map(|(to, cost)| (to, (8.0 * cost).round() as u32));
    let ours = puzzle_search::optimal_paths(&problem(START, scaled, goal)).unwrap();
    assert_eq!(ours.map(|paths| paths.count()), Some(Ok(bag.count() as u128)));
}
