//! A state graph beside one by hand, and its best solutions beside `pathfinding::yen`.

mod harness;
#[path = "versus/map.rs"]
#[allow(dead_code, reason = "`versus` uses the rest")]
mod map;
mod peer;
mod scramble;
#[path = "../examples/common/tiles.rs"]
mod tiles;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use arrayvec::ArrayVec;
use fastrand::Rng;
use harness::{heap, measure, print_table};
use map::{KNIGHT, Map, ROOK, Spot};
use puzzle_search::{SearchProblem, problem, state_graph, unit_problem};
use rustc_hash::FxHashMap;
use tiles::Tiles;

fn main() {
    let mut rng = Rng::with_seed(19);
    let [small, large] = [30, 500].map(|side| Map::new(side, side, 0.2, &mut rng));
    let tolls = |&(x, y): &Spot| {
        let spots = ROOK.into_iter().map(move |(dx, dy)| (x + dx, y + dy));
        spots
            .filter(|&to| large.is_open(to))
            .map(|to| (to, 1 + (to.0 * to.0 + 7 * to.1) as u32 % 9))
    };
    let rows = [
        graph("A map, side 30", &small.crossing(ROOK), true),
        graph("A map, side 500", &large.crossing(ROOK), true),
        graph("A knight on that map", &large.crossing(KNIGHT), true),
        graph("That map, costs 1 to 9", &problem((0, 0), tolls, |&at| at == (499, 499)), false),
        graph("The 8-puzzle", &scramble::scrambled(&Tiles::new(3, 3), 99, &mut rng), true),
    ];
    print_table(
        "Space | states | moves | `state_graph` | over one by hand | heap kept",
        rows.into_iter().flatten(),
    );

    let rows = [(41, 40), (101, 30), (101, 200), (101, 600)]
        .map(|(side, loops)| best_paths(side, loops, &mut rng));
    print_table(
        "20 best paths | `pathfinding::yen` | `state_graph` and its `solutions`",
        rows.into_iter().flatten(),
    );
}

/// Each entrant gives the sum of all the costs to the goal, and that of the start by a look-up.
fn graph<P: SearchProblem<Cost = u32>>(name: &str, problem: &P, is_unit: bool) -> Option<String> {
    let ours = || state_graph(problem).expect("the costs fit");
    let [hand, built] = measure(
        name,
        [&mut || by_hand(problem, is_unit), &mut || {
            let graph = ours();
            let costs = graph.nodes().filter_map(|node| node.cost_to_goal());
            let start = graph.node(&peer::start(problem)).and_then(|node| node.cost_to_goal());
            (costs.map(u64::from).sum(), start)
        }],
    )?;
    let (graph, heap) =
        heap::measure(|| Some(ours()).inspect(|graph| _ = graph.node(&peer::start(problem))));
    let (states, moves) =
        graph?.nodes().fold((0, 0), |sum, node| (sum.0 + 1, sum.1 + node.edges().len()));
    let (kept, speedup) = (harness::size(heap.kept as usize), built.speedup_over(&hand));
    Some(format!("{name} | {states} | {moves} | {:.1?} | {speedup:.1}x | {kept}", built.time))
}

/// A hash map, a list of the moves into each state, and a search backwards: by BFS if all moves cost 1.
fn by_hand<P: SearchProblem<Cost = u32>>(problem: &P, is_unit: bool) -> (u64, Option<u32>) {
    let start = peer::start(problem);
    let (mut states, mut ids) = (vec![start.clone()], FxHashMap::from_iter([(start.clone(), 0)]));
    let (mut incoming, mut goals, mut at) = (vec![Vec::new()], Vec::new(), 0);
    while let Some(state) = states.get(at as usize).cloned() {
        if problem.is_goal(&state) {
            goals.push(at);
        } else {
            problem.successors(&state, |_, next, cost| {
                let id = *ids.entry(next.clone()).or_insert_with(|| {
                    states.push(next);
                    incoming.push(Vec::new());
                    states.len() as u32 - 1
                });
                incoming[id as usize].push((at, cost));
            });
        }
        at += 1;
    }

    let mut costs = vec![None; states.len()];
    goals.iter().for_each(|&goal| costs[goal as usize] = Some(0));
    let (mut queue, mut heap) =
        (VecDeque::from_iter(goals.iter().map(|&goal| (0, goal))), BinaryHeap::new());
    while let Some((so_far, id)) =
        queue.pop_front().or_else(|| heap.pop().map(|Reverse(next)| next))
    {
        if costs[id as usize] != Some(so_far) {
            continue;
        }
        for &(from, step) in &incoming[id as usize] {
            if costs[from as usize].is_none_or(|known| so_far + step < known) {
                costs[from as usize] = Some(so_far + step);
                if is_unit {
                    queue.push_back((so_far + step, from));
                } else {
                    heap.push(Reverse((so_far + step, from)));
                }
            }
        }
    }
    (costs.iter().flatten().copied().map(u64::from).sum(), costs[ids[&start] as usize])
}

fn best_paths(side: i32, loops: usize, rng: &mut Rng) -> Option<String> {
    let floor = maze(side, loops, rng);
    let next = |&(x, y): &Spot| {
        let spots = ROOK.into_iter().map(|(dx, dy)| (x + dx, y + dy));
        ArrayVec::<_, 4>::from_iter(spots.filter(|&(x, y)| floor[(y * side + x) as usize]))
    };
    let is_goal = |&at: &Spot| at == (side - 2, side - 2);
    let name = format!("A maze of side {side}, {loops} walls taken out");
    let [theirs, ours] = measure(
        &name,
        [
            &mut || {
                let edges = |at: &Spot| next(at).into_iter().map(|to| (to, 1));
                let paths = pathfinding::prelude::yen(&(1, 1), edges, is_goal, 20);
                Vec::from_iter(paths.into_iter().map(|(_, cost)| cost))
            },
            &mut || {
                let walk = unit_problem((1, 1), next, is_goal);
                let graph = state_graph(&walk).expect("the costs fit");
                graph.solutions(&walk).take(20).flatten().map(|path| path.cost()).collect()
            },
        ],
    )?;
    Some(format!("{name} | {:.1?} | {:.0}x", theirs.time, ours.speedup_over(&theirs)))
}

/// Which cells are floor, in a maze dug depth first.
fn maze(side: i32, loops: usize, rng: &mut Rng) -> Vec<bool> {
    let index = |(x, y): Spot| (y * side + x) as usize;
    let (mut floor, mut open) = (vec![false; (side * side) as usize], vec![((1, 1), (1, 1))]);
    while let Some((door, (x, y))) = open.pop() {
        if (1..side).contains(&x) && (1..side).contains(&y) && !floor[index((x, y))] {
            floor[index(door)] = true;
            floor[index((x, y))] = true;
            let mut ways = ROOK;
            rng.shuffle(&mut ways);
            open.extend(ways.map(|(dx, dy)| ((x + dx, y + dy), (x + 2 * dx, y + 2 * dy))));
        }
    }
    let inside = (1..side - 1).flat_map(|x| (1..side - 1).map(move |y| (x, y)));
    let mut walls =
        Vec::from_iter(inside.filter(|&(x, y)| (x + y) % 2 == 1 && !floor[index((x, y))]));
    rng.shuffle(&mut walls);
    walls[..loops].iter().for_each(|&wall| floor[index(wall)] = true);
    floor
}
