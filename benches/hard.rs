//! The engines for hard puzzles: IDA* beside `pathfinding` and a recursion by hand, on threads, and
//! `Beam`.

mod by_hand;
#[path = "../examples/common/mod.rs"]
mod common;
#[path = "../examples/rubik/coordinate.rs"]
#[allow(dead_code, reason = "the two-phase method uses the rest")]
mod coordinate;
#[path = "../examples/fifteen/model.rs"]
#[allow(dead_code, reason = "the example has a choice of patterns")]
mod fifteen;
#[path = "../examples/rubik/geometry.rs"]
#[allow(dead_code, reason = "the example reads and draws with the rest")]
mod geometry;
mod harness;
#[path = "../examples/fifteen/pattern.rs"]
mod pattern;
mod peer;
#[path = "../examples/rubik/model.rs"]
mod rubik;
mod scramble;
#[path = "../examples/common/tiles.rs"]
mod tiles;
#[path = "../examples/rubik/turn.rs"]
#[allow(dead_code, reason = "the two-phase method uses the rest")]
mod turn;
#[path = "../examples/fifteen/twenty_four.rs"]
mod twenty_four;

use fastrand::Rng;
use geometry::Stickers;
use harness::{is_chosen, measure, print_table};
use puzzle_search::{Beam, Heuristic, SearchError, Searcher, idastar, par_cost_table, par_idastar};
use scramble::scrambled;
use tiles::Tiles;
use turn::Turn;
use twenty_four::TwentyFour;

fn main() {
    let mut rng = Rng::with_seed(7);
    let mut boards = |count, side, steps| {
        Vec::from_iter((0..count).map(|_| scrambled(&Tiles::new(side, side), steps, &mut rng)))
    };
    let mut rows = vec![
        solve("1,000 easy 8-puzzles", &boards(1000, 3, 12)),
        solve("100 8-puzzles", &boards(100, 3, 200)),
        solve("20 15-puzzles, Manhattan distance", &boards(20, 4, 60)),
    ];
    let (name, hard) = ("20 15-puzzles, pattern databases", boards(20, 4, 200));
    if is_chosen(name) {
        let databases =
            fifteen::Databases::new(fifteen::LARGE, |_, pattern| par_cost_table(pattern))
                .expect("the costs fit");
        rows.push(solve(
            name,
            &Vec::from_iter(hard.iter().map(|board| databases.puzzle(board.start))),
        ));
    }
    let cube_names = ["A cube, refuting 14 turns", "Every solution of a cube within 13 turns"];
    let solver = cube_names.iter().any(|name| is_chosen(name)).then(|| {
        rubik::Solver::new(false, &|_, a, b| Ok(par_cost_table(&a.paired_with(b))?))
            .expect("the costs fit")
    });
    rows.push(solver.as_ref().and_then(|solver| refute_cube(cube_names[0], solver)));
    let header = "Instances | `idastar` | over `pathfinding` | over a recursion by hand | `par_idastar` over it";
    print_table(header, rows.into_iter().flatten());
    let row = solver.and_then(|solver| list_solutions(cube_names[1], &solver));
    print_table("Instances | `solutions` | peak heap | over a recursion by hand", row);
    beam();
}

fn solve<P: Heuristic<Cost = u32, State: Send + Sync> + Sync>(
    name: &str,
    puzzles: &[P],
) -> Option<String> {
    let total = |solve: fn(&P) -> Option<u64>| puzzles.iter().map(solve).sum::<Option<u64>>();
    let [peer, hand, plain, threaded] = measure(
        name,
        [
            &mut || total(peer::idastar::<_, 4>),
            &mut || total(|puzzle| by_hand::idastar(puzzle, u32::MAX).map(u64::from)),
            &mut || total(|puzzle| Some(idastar(puzzle).ok()??.cost().into())),
            &mut || total(|puzzle| Some(par_idastar(puzzle).ok()??.cost().into())),
        ],
    )?;
    let speedups =
        [plain.speedup_over(&peer), plain.speedup_over(&hand), threaded.speedup_over(&plain)];
    Some(format!(
        "{name} | {:.1?} | {:.1}x | {:.2}x | {:.2}x",
        plain.time, speedups[0], speedups[1], speedups[2]
    ))
}

/// Every entrant searches the whole depth, so none can be lucky in its last round.
fn refute_cube(name: &str, solver: &rubik::Solver) -> Option<String> {
    const DEPTH: u8 = 14;
    let cube = solver.scrambled(mixed(99, 1))?;
    let is_refuted = |outcome| matches!(outcome, Err(SearchError::CostLimit { .. }));
    let [hand, plain, threaded] = measure(
        name,
        [
            &mut || by_hand::idastar(&cube, DEPTH).is_none(),
            &mut || is_refuted(Searcher::new().max_cost(DEPTH).idastar(&cube)),
            &mut || is_refuted(Searcher::new().max_cost(DEPTH).par_idastar(&cube)),
        ],
    )?;
    Some(format!(
        "{name} | {:.1?} | | {:.2}x | {:.2}x",
        plain.time,
        plain.speedup_over(&hand),
        threaded.speedup_over(&plain)
    ))
}

/// Both entrants go through the depths in turn.
fn list_solutions(name: &str, solver: &rubik::Solver) -> Option<String> {
    const DEPTH: u8 = 13;
    let cube = solver.scrambled(mixed(12, 3))?;
    let count = |depth| by_hand::count_solutions(&cube, &peer::start(&cube), depth);
    let [hand, ours] = measure(
        name,
        [&mut || (0..=DEPTH).map(count).sum(), &mut || {
            Searcher::new().max_cost(DEPTH).solutions(&cube).flatten().count()
        }],
    )?;
    let heap = harness::size(ours.peak_heap);
    Some(format!("{name} | {:.1?} | {heap} | {:.2}x", ours.time, ours.speedup_over(&hand)))
}

fn mixed(turns: usize, seed: u64) -> Stickers {
    let mut rng = Rng::with_seed(seed);
    Stickers::solved()
        .after(&Vec::from_iter((0..turns).map(|_| Turn::new(rng.usize(..6), rng.usize(1..4)))))
}

fn beam() {
    const COUNT: usize = 50;
    if !is_chosen("Beam") {
        return;
    }
    let (mut rng, mut tiles) = (Rng::with_seed(24), Vec::from_iter(0..25));
    let shuffled = std::iter::repeat_with(|| {
        rng.shuffle(&mut tiles);
        TwentyFour::new(&tiles)
    });
    // For each number of expansions, the best cost and the lower bound of each puzzle.
    let mut progress = [10_000, 150_000, 1_000_000].map(|expansions| (expansions, Vec::new()));
    for puzzle in shuffled.flatten().take(COUNT) {
        let mut run = Searcher::new().start(Beam, puzzle);
        for (expansions, found) in &mut progress {
            let _ = run.step(*expansions - run.statistics().expanded).expect("no limits are set");
            found.extend(
                run.best().expect("the path plays").map(|best| [best.cost(), run.lower_bound()]),
            );
        }
    }
    let rows = progress.map(|(expansions, found)| {
        let mean = |nth: usize| {
            found.iter().map(|costs| f64::from(costs[nth])).sum::<f64>() / found.len() as f64
        };
        format!("{expansions} | {} of {COUNT} | {:.1} | {:.1}", found.len(), mean(0), mean(1))
    });
    print_table(
        "`Beam` on random 24-puzzles: expansions | solved | mean moves | mean lower bound",
        rows,
    );
}
