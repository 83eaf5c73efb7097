//! Every engine beside its `pathfinding` counterpart. `benches/README.md` has the method.

mod grid;
#[path = "../harness.rs"]
mod harness;
#[path = "../../examples/klotski/model.rs"]
#[allow(dead_code, reason = "the example draws with the rest")]
mod klotski;
#[path = "../peer.rs"]
mod peer;
mod race;
#[path = "../../examples/rush_hour/model.rs"]
#[allow(dead_code, reason = "the example draws with the rest")]
mod rush_hour;
#[path = "../scramble.rs"]
mod scramble;
#[path = "../../examples/common/tiles.rs"]
mod tiles;
mod untuned;

use std::cell::Cell;

use fastrand::Rng;
use grid::Grid;
use harness::{Measured, heap};
use klotski::Klotski;
use puzzle_search::{Adapt, Exploration, OptimalPaths, SearchProblem, Searcher, toy, unit_problem};
use race::{Answer, Races, cost};
use rush_hour::RushHour;
use scramble::scrambled;
use tiles::Tiles;

/// Races one engine on both stores, or on the hashed one alone. `$moves` sizes the peer's buffer.
macro_rules! race {
    ($races:expr, $name:expr, $engine:ident, $problem:expr, $moves:literal, $($store:ident)+) => {
        race!($races, $name, $engine, $problem, $moves, $($store)+ => cost)
    };
    ($races:expr, $name:expr, $engine:ident, $problem:expr, $moves:literal, $($store:ident)+ => $answer:expr) => {{
        let problem = &$problem;
        let peer = &mut || peer::$engine::<_, $moves>(problem);
        $races.run($name, peer, [$(&mut || $answer(Searcher::$store().$engine(problem))),+]);
    }};
}

fn main() {
    let mut races = Races::from_args();
    breadth_first(&mut races);
    cheapest_first(&mut races);
    informed(&mut races);
    other_engines(&mut races);
    small_searches(&mut races);
    untuned_puzzles(&mut races);
    races.report();
}

fn digits(side: u16) -> Grid<u32> {
    Grid::new(side, 1, |rng| rng.u32(1..=9))
}

/// The 8-puzzle with no goal, and with its states on the heap.
struct VecTiles(Tiles);

impl SearchProblem for VecTiles {
    type State = Vec<u8>;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Vec<u8>> {
        [(0..9).collect()]
    }

    fn is_goal(&self, _: &Vec<u8>) -> bool {
        false
    }

    fn successors(&self, board: &Vec<u8>, mut emit: impl FnMut((), Vec<u8>, u32)) {
        let blank = board.iter().position(|&tile| tile == 0).expect("one blank");
        self.0.steps(blank as u32, |_, cell| {
            let mut next = board.clone();
            next.swap(blank, cell as usize);
            emit((), next, 1);
        });
    }
}

fn breadth_first(races: &mut Races) {
    let toys = toy::Puzzle::new(toy::Board::from_bits(0xFF00), toy::Board::from_bits(0x00FF));
    race!(races, "BFS, toy board", bfs, toys, 24, new indexed);
    let search = races.measure("toy count", "by BFS", &mut || cost(Searcher::indexed().bfs(&toys)));
    let direct = races.measure("toy count", "by assignment", &mut || {
        std::hint::black_box(toys).fewest_moves().map(u64::from)
    });
    if let Some((search, direct)) = search.zip(direct) {
        println!(
            "The toy count by assignment is {:.0}x faster than by BFS.",
            direct.speedup_over(&search)
        );
    }

    let eight = Tiles::new(3, 3).with_goal(|_| false);
    race!(races, "BFS, whole 8-puzzle, u64", bfs, eight, 4, new indexed);
    race!(races, "BFS, whole 8-puzzle, Vec", bfs, VecTiles(Tiles::new(3, 3)), 4, new);
    let layout = |text: &str| text.trim().chars().collect::<Vec<_>>();
    let klotski = Klotski::new(&layout(include_str!("../../examples/samples/klotski.txt")));
    race!(races, "BFS, Klotski", bfs, klotski.expect("a valid sample"), 16, new);
    let rush_hour = RushHour::new(&layout(include_str!("../../examples/samples/rush_hour.txt")));
    race!(races, "BFS, Rush Hour", bfs, rush_hour.expect("a valid sample"), 32, new);
    let fifteen = scrambled(&Tiles::new(4, 4), 22, &mut Rng::with_seed(1));
    race!(races, "BFS, 15-puzzle, 10 million states", bfs, fifteen, 4, new);
}

fn cheapest_first(races: &mut Races) {
    for side in [100, 500, 2000] {
        let name = format!("Dijkstra, costs 1 to 9, side {side}");
        race!(races, &name, dijkstra, digits(side), 4, new indexed);
    }
    let many = Grid::<u32, 8>::new(300, 2, |rng| rng.u32(1..=9));
    race!(races, "Dijkstra, 32 moves a state, side 300", dijkstra, many, 32, new indexed);
    let free = Grid::<u32>::new(500, 3, |rng| u32::from(rng.u8(..3) > 0));
    race!(races, "Dijkstra, costs 0 and 1", dijkstra, free, 4, new indexed);
    let sparse = Grid::<u32>::new(500, 4, |rng| if rng.bool() { 1 } else { 1000 });
    race!(races, "Dijkstra, costs 1 and 1000", dijkstra, sparse, 4, new indexed);
    let wide = Grid::<u64>::new(500, 5, |rng| rng.u64(1..=1_000_000_000));
    race!(races, "Dijkstra, costs to a billion", dijkstra, wide, 4, new indexed);
    let real = Grid::<f64>::new(500, 6, |rng| 9.0 * rng.f64());
    race!(races, "Dijkstra, f64 costs", dijkstra, real, 4, new indexed);
}

fn informed(races: &mut Races) {
    let mut rng = Rng::with_seed(7);
    let puzzles: Vec<Tiles> = (0..36).map(|_| scrambled(&Tiles::new(4, 4), 50, &mut rng)).collect();
    let total = |solve: &dyn Fn(&Tiles) -> Answer| puzzles.iter().map(solve).sum::<Answer>();
    // The heap is summed over the instances, as the time is; otherwise the hardest would decide it.
    let name = "A*, 36 15-puzzles";
    let mut astar = |entrant: &str, solve: &dyn Fn(&Tiles) -> Answer| {
        let measured = races.measure(name, entrant, &mut || total(solve))?;
        let peak_heap = puzzles.iter().map(|puzzle| heap::measure(|| solve(puzzle)).1.peak).sum();
        Some(Measured { peak_heap, ..measured })
    };
    let peer = astar("pathfinding", &peer::astar::<_, 4>);
    let ours = astar("hashed", &|puzzle| cost(puzzle_search::astar(puzzle)));
    races.record(name, peer, &[ours]);

    let (name, theirs, ours) = ("IDA*, 36 15-puzzles", Cell::new(0), Cell::new(0));
    let peer = races.measure(name, "pathfinding", &mut || {
        theirs.set(0);
        total(&|puzzle| peer::idastar::<_, 4>(puzzle, &theirs))
    });
    let own = races.measure(name, "puzzle-search", &mut || {
        ours.set(0);
        total(&|puzzle| {
            let mut searcher = Searcher::new();
            let answer = cost(searcher.idastar(puzzle));
            ours.set(ours.get() + searcher.statistics().expanded);
            answer
        })
    });
    if let Some((peer, own)) = peer.zip(own) {
        let speedup = own.speedup_over(&peer) * ours.get() as f64 / theirs.get() as f64;
        let each = peer.time.as_nanos() / u128::from(theirs.get());
        races.note(format!("{name}, each expansion | {each}ns | | {speedup:.1}x | | |"));
    }
}

fn other_engines(races: &mut Races) {
    let fifteen = scrambled(&Tiles::new(4, 4), 34, &mut Rng::with_seed(8));
    race!(races, "Bidirectional BFS, 15-puzzle", bidirectional_bfs, fifteen, 4, new);
    let flat = Grid::<u32>::new(500, 0, |_| 1);
    race!(races, "Bidirectional BFS, side 500", bidirectional_bfs, flat, 4, new indexed);
    let name = "Bidirectional Dijkstra, side 500";
    race!(races, name, bidirectional_dijkstra, digits(500), 4, new indexed);
    let count = |reached: Result<Exploration<_, _>, _>| Some(reached.ok()?.len() as u64);
    race!(races, "explore, side 500", explore, digits(500), 4, new indexed => count);
    let least = |paths: Result<Option<OptimalPaths<_, u32>>, _>| Some(paths.ok()??.cost().into());
    race!(races, "optimal_paths, side 500", optimal_paths, digits(500), 4, new indexed => least);
}

fn small_searches(races: &mut Races) {
    let grids: Vec<Grid<u32>> =
        (0..10_000).map(|seed| Grid::new(5, seed, |rng| rng.u32(1..=9))).collect();
    let total =
        |solve: &mut dyn FnMut(&Grid<u32>) -> Answer| grids.iter().map(solve).sum::<Answer>();
    let peer = &mut || total(&mut peer::dijkstra::<_, 4>);
    let hashed = &mut || total(&mut |grid| cost(puzzle_search::dijkstra(grid)));
    let indexed = &mut || total(&mut |grid| cost(Searcher::indexed().dijkstra(grid)));
    races.run("10,000 tiny Dijkstras, new searchers", peer, [hashed, indexed]);
    let hashed = &mut || {
        let mut searcher = Searcher::new();
        total(&mut |grid| cost(searcher.dijkstra(grid)))
    };
    let indexed = &mut || {
        let mut searcher = Searcher::indexed();
        total(&mut |grid| cost(searcher.dijkstra(grid)))
    };
    races.run("10,000 tiny Dijkstras, one searcher", peer, [hashed, indexed]);
    let hashed =
        &mut || total(&mut |grid| Some(puzzle_search::bfs(grid).ok()??.moves().len() as u64));
    races.run("10,000 tiny BFSs, new searchers", &mut || total(&mut peer::bfs::<_, 4>), [hashed]);

    let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let knight = |&(x, y): &(i32, i32)| jumps.map(|(dx, dy)| (x + dx, y + dy));
    let is_goal = |&square: &(i32, i32)| square == (200, 150);
    let peer = &mut || {
        pathfinding::prelude::bfs(&(0, 0), knight, is_goal).map(|path| path.len() as u64 - 1)
    };
    races.run(
        "Closures, BFS of a knight",
        peer,
        [&mut || cost(puzzle_search::bfs(&unit_problem((0, 0), knight, is_goal)))],
    );
}

fn untuned_puzzles(races: &mut Races) {
    race!(races, "BFS, Lights Out, u32", bfs, untuned::lights_out(), 18, new);
    race!(races, "BFS, pocket cube, byte arrays", bfs, untuned::pocket_cube(), 6, new);
    race!(races, "Dijkstra, rewriting, String", dijkstra, untuned::rewriting(), 32, new);
}
