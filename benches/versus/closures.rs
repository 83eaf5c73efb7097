//! Searches as people write them for `pathfinding`: closures, most of which return a `Vec`, and a
//! new searcher for each query. Both sides call the very same closures.

use fastrand::Rng;
use pathfinding::prelude as theirs;
use puzzle_search::{Adapt, Searcher, astar, bfs, dijkstra, problem, unit_problem};

use crate::map::{KNIGHT, Map, ROOK, Spot};
use crate::race::{Answer, Races, cost};
use crate::{by_hand, race};

pub fn run(races: &mut Races) {
    knights(races);
    for (width, height, queries) in [(11, 5, 4000), (30, 20, 2000), (80, 50, 1000)] {
        routes(races, Map::new(width, height, 0.25, &mut Rng::with_seed(1)), queries);
    }
    carts(races);
    switches(races);
}

fn length<S>(path: Option<Vec<S>>) -> Answer {
    path.map(|path| path.len() as u64 - 1)
}

fn knights(races: &mut Races) {
    let array = |&(x, y): &Spot| KNIGHT.map(|(dx, dy)| (x + dx, y + dy));
    let is_far = |&square: &Spot| square == (200, 150);
    let far = unit_problem((0, 0), array, is_far);
    race!(races, "Closures, BFS of a knight",
        Peer: length(theirs::bfs(&(0, 0), array, is_far)),
        Hashed: cost(bfs(&far)),
        HandHashed: by_hand::hashed_bfs(&far),
    );

    let list = |square: &Spot| array(square).to_vec();
    let goals = || (1..9).flat_map(|x| (1..9).map(move |y| move |&square: &Spot| square == (x, y)));
    race!(races, "Closures, 64 short knight's trips",
        Peer: goals().map(|is_goal| length(theirs::bfs(&(0, 0), list, is_goal))).sum(),
        Hashed: goals().map(|is_goal| cost(bfs(&unit_problem((0, 0), list, is_goal)))).sum(),
        HandHashed: goals().map(|is_goal| by_hand::hashed_bfs(&unit_problem((0, 0), list, is_goal))).sum(),
    );
}

fn routes(races: &mut Races, map: Map, queries: usize) {
    let mut rng = Rng::with_seed(2);
    let ends =
        Vec::from_iter((0..queries).map(|_| (map.open_spot(&mut rng), map.open_spot(&mut rng))));
    let steps = |&(x, y): &Spot| {
        let around = ROOK.into_iter().map(|(dx, dy)| (x + dx, y + dy));
        around.filter(|&spot| map.is_open(spot)).map(|spot| (spot, 1_u32)).collect::<Vec<_>>()
    };
    let distance = |to: Spot| move |&(x, y): &Spot| x.abs_diff(to.0) + y.abs_diff(to.1);
    let route = |from: Spot, to: Spot| {
        problem(from, steps, move |&spot| spot == to)
            .with_heuristic(distance(to))
            .with_index((map.width * map.height) as usize, |&spot| map.index(spot))
    };
    let total = |solve: &dyn Fn(Spot, Spot) -> Answer| {
        Some(ends.iter().filter_map(|&(from, to)| solve(from, to)).sum())
    };
    race!(races, &format!("Closures, {queries} A* routes, {}×{} map", map.width, map.height),
        Peer: total(&|from, to| theirs::astar(&from, steps, distance(to), |&spot| spot == to).map(|found| found.1.into())),
        Hashed: total(&|from, to| cost(astar(&route(from, to)))),
        Array: total(&|from, to| cost(Searcher::indexed().astar(&route(from, to)))),
    );
}

/// It may not reverse, nor go straight on more than three times.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Cart {
    x: i32,
    y: i32,
    way: usize,
    straight: u8,
}

fn carts(races: &mut Races) {
    for side in [13, 141] {
        let mut rng = Rng::with_seed(3);
        let tolls = Vec::from_iter((0..side * side).map(|_| rng.u32(1..=9)));
        let drive = |cart: &Cart| {
            let mut moves = Vec::new();
            for way in [cart.way, (cart.way + 1) % 4, (cart.way + 3) % 4] {
                let (x, y) = (cart.x + ROOK[way].0, cart.y + ROOK[way].1);
                let straight = if way == cart.way { cart.straight + 1 } else { 1 };
                if (0..side).contains(&x) && (0..side).contains(&y) && straight <= 3 {
                    moves.push((Cart { x, y, way, straight }, tolls[(y * side + x) as usize]));
                }
            }
            moves
        };
        let (start, is_goal) = (Cart { x: 0, y: 0, way: 0, straight: 0 }, |cart: &Cart| {
            cart.x + cart.y == 2 * side - 2
        });
        race!(races, &format!("Closures, Dijkstra, struct states, side {side}"),
            Peer: theirs::dijkstra(&start, drive, is_goal).map(|found| found.1.into()),
            Hashed: cost(dijkstra(&problem(start.clone(), drive, is_goal))),
        );
    }
}

/// Each button toggles a few lights, and all of them are to be lit.
#[expect(clippy::ptr_arg, reason = "the state is a `Vec`")]
fn press(buttons: &[Vec<usize>], lights: &Vec<bool>) -> Vec<Vec<bool>> {
    let after = |button: &Vec<usize>| {
        let mut lights = lights.clone();
        button.iter().for_each(|&light| lights[light] ^= true);
        lights
    };
    buttons.iter().map(after).collect()
}

fn switches(races: &mut Races) {
    let mut rng = Rng::with_seed(4);
    let machines = Vec::from_iter((0..100).map(|_| {
        let lights = rng.usize(4..=10);
        (
            vec![false; lights],
            Vec::from_iter(
                (0..lights + 2).map(|_| Vec::from_iter((0..lights).filter(|_| rng.bool()))),
            ),
        )
    }));
    let is_lit = |lights: &Vec<bool>| !lights.contains(&false);
    let all = || {
        machines
            .iter()
            .map(|(dark, buttons)| (dark, move |lights: &Vec<bool>| press(buttons, lights)))
    };
    let problems = || all().map(|(dark, presses)| unit_problem(dark.clone(), presses, is_lit));
    race!(races, "Closures, 100 BFSs, `Vec<bool>` states",
        Peer: Some(all().filter_map(|(dark, presses)| length(theirs::bfs(dark, presses, is_lit))).sum()),
        Hashed: Some(problems().filter_map(|machine| cost(bfs(&machine))).sum()),
        HandHashed: Some(problems().filter_map(|machine| by_hand::hashed_bfs(&machine)).sum()),
    );
}
