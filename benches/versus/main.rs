//! Every engine beside its `pathfinding` counterpart, and beside the loops that people write by
//! hand. `benches/README.md` has the method.

#[path = "../by_hand.rs"]
mod by_hand;
mod closures;
mod grid;
#[path = "../harness.rs"]
mod harness;
#[path = "../../examples/klotski/model.rs"]
#[allow(dead_code, reason = "the example draws with the rest")]
mod klotski;
mod map;
#[path = "../peer.rs"]
mod peer;
mod puzzles;
mod race;
mod routes;
#[path = "../../examples/rush_hour/model.rs"]
#[allow(dead_code, reason = "the example draws with the rest")]
mod rush_hour;
#[path = "../scramble.rs"]
mod scramble;
#[path = "../../examples/common/tiles.rs"]
mod tiles;

use fastrand::Rng;
use grid::Grid;
use harness::heap;
use klotski::Klotski;
use map::{KNIGHT, Map, ROOK};
use peer::Problem;
use puzzle_search::{Adapt, Indexed, SearchError, SearchProblem, Searcher, toy};
use race::{Answer, Lane, Races, cost, moves};
use rush_hour::RushHour;
use scramble::scrambled;
use tiles::Tiles;

fn main() {
    let mut races = Races::default();
    breadth_first(&mut races);
    cheapest_first(&mut races);
    informed(&mut races);
    both_ends(&mut races);
    many_answers(&mut races);
    small_searches(&mut races);
    closures::run(&mut races);
    races.report();
}

/// `MOVES` sizes the buffer through which the peer gets its successors.
fn hashed_bfs<const MOVES: usize>(races: &mut Races, name: &str, problem: &impl SearchProblem) {
    race!(races, name,
        Peer: peer::bfs::<_, MOVES>(problem),
        Hashed: moves(puzzle_search::bfs(problem)),
        HandHashed: by_hand::hashed_bfs(problem),
    );
}

fn bfs<const MOVES: usize>(races: &mut Races, name: &str, problems: &[impl Indexed]) {
    let all = || problems.iter();
    race!(races, name,
        Peer: all().map(peer::bfs::<_, MOVES>).sum(),
        Hashed: all().map(|problem| moves(puzzle_search::bfs(problem))).sum(),
        Array: all().map(|problem| moves(Searcher::indexed().bfs(problem))).sum(),
        HandHashed: all().map(by_hand::hashed_bfs).sum(),
        HandArray: all().map(by_hand::array_bfs).sum(),
    );
}

/// For moves that cost less than `RING`.
fn dijkstra<const MOVES: usize, const RING: usize>(
    races: &mut Races,
    name: &str,
    problems: &[impl Indexed<Cost = u32>],
) {
    let all = || problems.iter();
    race!(races, name,
        Peer: all().map(peer::dijkstra::<_, MOVES>).sum(),
        Hashed: all().map(|problem| cost(puzzle_search::dijkstra(problem))).sum(),
        Array: all().map(|problem| cost(Searcher::indexed().dijkstra(problem))).sum(),
        HandArray: all().map(by_hand::ring_dijkstra::<_, RING>).sum(),
    );
}

/// Races an engine on both stores, with no loop by hand.
macro_rules! both_stores {
    ($races:expr, $name:expr, $engine:ident, $problem:expr, $moves:literal, $answer:expr) => {{
        let problem = &$problem;
        race!($races, $name,
            Peer: peer::$engine::<_, $moves>(problem),
            Hashed: $answer(Searcher::new().$engine(problem)),
            Array: $answer(Searcher::indexed().$engine(problem)),
        );
    }};
}

fn digits(side: u16, seed: u64) -> Grid<u32> {
    Grid::new(side, seed, |rng| rng.u32(1..=9))
}

fn warehouse(side: i32) -> Map {
    Map::new(side, side, 0.2, &mut Rng::with_seed(22))
}

fn breadth_first(races: &mut Races) {
    let toys = toy::Puzzle::new(toy::Board::from_bits(0xFF00), toy::Board::from_bits(0x00FF));
    bfs::<24>(races, "BFS, toy board", &[toys]);
    bfs::<4>(races, "BFS, whole 8-puzzle, `u64`", &[Tiles::new(3, 3).with_goal(|_| false)]);
    let map = |walls| Map::new(500, 500, walls, &mut Rng::with_seed(1));
    bfs::<4>(races, "BFS, open map", &[map(0.0).crossing(ROOK)]);
    bfs::<4>(races, "BFS, map with 30% walls", &[map(0.3).crossing(ROOK)]);
    bfs::<8>(races, "BFS, knight on a map", &[map(0.0).crossing(KNIGHT)]);
    bfs::<12>(races, "BFS, three jugs", &[puzzles::jugs()]);
    bfs::<4>(races, "BFS, five keys, side 80", &[routes::key_hunt(&warehouse(80))]);
    bfs::<10>(races, "BFS, a lock with five wheels", &[puzzles::lock()]);

    hashed_bfs::<4>(races, "BFS, whole 8-puzzle, `Vec`", &VecTiles(Tiles::new(3, 3)));
    let layout = |text: &str| text.trim().chars().collect::<Vec<_>>();
    let klotski = Klotski::new(&layout(include_str!("../../examples/samples/klotski.txt")));
    hashed_bfs::<16>(races, "BFS, Klotski", &klotski.expect("a valid sample"));
    let rush_hour = RushHour::new(&layout(include_str!("../../examples/samples/rush_hour.txt")));
    hashed_bfs::<32>(races, "BFS, Rush Hour", &rush_hour.expect("a valid sample"));
    hashed_bfs::<18>(races, "BFS, Lights Out, `u32`", &puzzles::lights_out());
    hashed_bfs::<6>(races, "BFS, pocket cube, byte arrays", &puzzles::pocket_cube());
    let fifteen = scrambled(&Tiles::new(4, 4), 22, &mut Rng::with_seed(1));
    hashed_bfs::<4>(races, "BFS, 15-puzzle, 10 million states", &fifteen);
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

fn cheapest_first(races: &mut Races) {
    for side in [100, 500, 2000] {
        dijkstra::<4, 16>(
            races,
            &format!("Dijkstra, costs 1 to 9, side {side}"),
            &[digits(side, 1)],
        );
    }
    let many = Grid::<u32, 8>::new(300, 2, |rng| rng.u32(1..=9));
    dijkstra::<32, 16>(races, "Dijkstra, 32 moves a state, side 300", &[many]);
    let free = Grid::<u32>::new(500, 3, |rng| u32::from(rng.u8(..3) > 0));
    dijkstra::<4, 2>(races, "Dijkstra, costs 0 and 1", &[free]);
    let sparse = Grid::<u32>::new(500, 4, |rng| if rng.bool() { 1 } else { 1000 });
    dijkstra::<4, 1024>(races, "Dijkstra, costs 1 and 1000", &[sparse]);
    for side in [25, 300] {
        let name = format!("Dijkstra, a robot that turns, side {side}");
        dijkstra::<3, 8>(races, &name, &[routes::robot(&warehouse(side))]);
    }
    for (name, len) in [("2,000", 2000), ("500,000", 500_000)] {
        dijkstra::<8, 128>(races, &format!("Dijkstra, {name} towns"), &[routes::roads(len, 100)]);
    }
    let far = routes::roads(500_000, 1_000_000);
    both_stores!(races, "Dijkstra, 500,000 towns, costs to a million", dijkstra, far, 8, cost);
    let wide = Grid::<u64>::new(500, 5, |rng| rng.u64(1..=1_000_000_000));
    both_stores!(races, "Dijkstra, costs to a billion", dijkstra, wide, 4, cost);
    let real = Grid::<f64>::new(500, 6, |rng| 9.0 * rng.f64());
    both_stores!(races, "Dijkstra, `f64` costs", dijkstra, real, 4, cost);
    hashed_dijkstra::<32>(races, "Dijkstra, rewriting, `String`", &puzzles::rewriting());
}

fn hashed_dijkstra<const MOVES: usize>(races: &mut Races, name: &str, problem: &impl Problem) {
    race!(races, name, Peer: peer::dijkstra::<_, MOVES>(problem), Hashed: cost(puzzle_search::dijkstra(problem)));
}

fn informed(races: &mut Races) {
    let map = Map::new(400, 400, 0.3, &mut Rng::with_seed(12));
    both_stores!(races, "A*, eight moves, side 400", astar, routes::diagonal_route(&map), 8, cost);
    let stacks = Vec::from_iter((0..20).map(puzzles::pancakes));
    race!(races, "A*, 20 stacks of 20 pancakes",
        Peer: stacks.iter().map(peer::astar::<_, 19>).sum(),
        Hashed: stacks.iter().map(|stack| cost(puzzle_search::astar(stack))).sum(),
    );

    let mut rng = Rng::with_seed(7);
    let puzzles: Vec<Tiles> = (0..36).map(|_| scrambled(&Tiles::new(4, 4), 50, &mut rng)).collect();
    // The heap is summed over the instances, as the time is; otherwise the hardest would decide it.
    let (name, mut heaps) = ("A*, 36 15-puzzles", [0; 2]);
    let total = |heap: &mut usize, solve: fn(&Tiles) -> Answer| {
        let runs = Vec::from_iter(puzzles.iter().map(|puzzle| heap::measure(|| solve(puzzle))));
        *heap = runs.iter().map(|(_, used)| used.peak).sum();
        runs.iter().map(|(answer, _)| *answer).sum()
    };
    let [theirs, ours] = &mut heaps;
    let peer = &mut || total(theirs, peer::astar::<_, 4>);
    let own = &mut || total(ours, |puzzle| cost(puzzle_search::astar(puzzle)));
    if let Some(mut measured) = harness::measure(name, [peer, own]) {
        measured.iter_mut().zip(heaps).for_each(|(entrant, heap)| entrant.peak_heap = heap);
        races.record(name, &[Lane::Peer, Lane::Hashed], &measured);
    }
}

fn both_ends(races: &mut Races) {
    let fifteen = scrambled(&Tiles::new(4, 4), 34, &mut Rng::with_seed(8));
    race!(races, "Bidirectional BFS, 15-puzzle",
        Peer: peer::bidirectional_bfs::<_, 4>(&fifteen),
        Hashed: cost(puzzle_search::bidirectional_bfs(&fifteen)),
    );
    let flat = Grid::<u32>::new(500, 0, |_| 1);
    both_stores!(races, "Bidirectional BFS", bidirectional_bfs, flat, 4, cost);
    both_stores!(races, "Bidirectional Dijkstra", bidirectional_dijkstra, digits(500, 1), 4, cost);
}

fn many_answers(races: &mut Races) {
    let grid = digits(500, 1);
    let count =
        |reached: Result<puzzle_search::Exploration<_, _>, _>| Some(reached.ok()?.len() as u64);
    both_stores!(races, "`explore`", explore, grid, 4, count);
    race!(races, "`reach`",
        Peer: peer::dijkstra_reach::<_, 4>(&grid),
        Hashed: Some(puzzle_search::reach(&grid).flatten().count() as u64),
        Array: Some(Searcher::indexed().reach(&grid).flatten().count() as u64),
    );
    both_stores!(races, "`optimal_paths`", optimal_paths, grid, 4, least);
    let mut rng = Rng::with_seed(9);
    for (name, steps, count) in
        [("`astar_paths`, 100 easy 15-puzzles", 22, 100), ("`astar_paths`, 10 15-puzzles", 40, 10)]
    {
        let puzzles =
            Vec::from_iter((0..count).map(|_| scrambled(&Tiles::new(4, 4), steps, &mut rng)));
        race!(races, name,
            Peer: puzzles.iter().map(peer::astar_paths::<_, 4>).sum(),
            Hashed: puzzles.iter().map(|puzzle| least(puzzle_search::astar_paths(puzzle))).sum(),
        );
    }
    let map = Map::new(500, 500, 0.3, &mut Rng::with_seed(1));
    let downhill = Map::new(33, 33, 0.05, &mut Rng::with_seed(1));
    let low_bits = |count: Result<u128, _>| Some(count.ok()? as u64);
    both_stores!(
        races,
        "`count_paths`, side 33",
        count_paths,
        downhill.crossing([(1, 0), (0, 1)]),
        2,
        low_bits
    );
    let open = Map::new(500, 500, 0.05, &mut Rng::with_seed(1));
    both_stores!(
        races,
        "`count_paths`, none on a map",
        count_paths,
        open.crossing([(1, 0), (0, 1)]).with_goal(|_| false),
        2,
        low_bits
    );
    let pegs = puzzles::peg_solitaire();
    race!(races, "`dfs`, peg solitaire", Peer: peer::dfs::<_, 32>(&pegs), Hashed: moves(puzzle_search::dfs(&pegs)));
    both_stores!(
        races,
        "`dfs`, map with 30% walls",
        dfs,
        map.crossing(ROOK).with_goal(|_| false),
        4,
        moves
    );
}

fn least<S: Clone + Eq + std::hash::Hash>(
    paths: Result<Option<puzzle_search::OptimalPaths<S, u32>>, SearchError>,
) -> Answer {
    Some(paths.ok()??.cost().into())
}

fn small_searches(races: &mut Races) {
    for (side, count) in [(3, 10_000), (5, 10_000), (10, 1000), (32, 100)] {
        let grids = Vec::from_iter((0..count).map(|seed| digits(side, seed)));
        bfs::<4>(races, &format!("{count} BFSs of {} states", side * side), &grids);
        dijkstra::<4, 16>(races, &format!("{count} Dijkstras of {} states", side * side), &grids);
    }
    let grids = Vec::from_iter((0..10_000).map(|seed| digits(5, seed)));
    race!(races, "10000 Dijkstras of 25 states, one searcher",
        Peer: grids.iter().map(peer::dijkstra::<_, 4>).sum(),
        Hashed: {
            let mut searcher = Searcher::new();
            grids.iter().map(|grid| cost(searcher.dijkstra(grid))).sum()
        },
        Array: {
            let mut searcher = Searcher::indexed();
            grids.iter().map(|grid| cost(searcher.dijkstra(grid))).sum()
        },
    );
}
