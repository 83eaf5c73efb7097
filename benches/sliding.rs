//! The sliding-block solver on each kind of board, from contest size up, and beside `pathfinding`.

#[path = "../tests/support/boards.rs"]
mod boards;
mod harness;
mod peer;

use boards::Maker;
use fastrand::Rng;
use harness::{Entrant, Measured, measure, print_table, size};
use puzzle_search::sliding::{Board, Query, Solver};

const CONTEST_SIDE: usize = 30;
const LARGE_SIDE: usize = 1000;

/// In each list, a side gives about ten times the cells of the one before.
const SIDES: [usize; 3] = [CONTEST_SIDE, 100, 316];
const NECKLACE_SIDES: [usize; 3] = [126, 400, 1265];
const HALL_SIDES: [usize; 2] = [200, 632];

fn main() {
    print_table(
        "Board, 100 queries | Side 30 | 100 | 316 | heap at 316",
        rows(&boards::KINDS, many_queries),
    );
    print_table(
        "Board, side 1000 | set-up alone | with one query | heap",
        rows(&boards::KINDS, large),
    );
    print_table(
        "Board, 500 queries at side 30 | `pathfinding`'s A* on `Route` | `Solver`",
        rows(&boards::KINDS, beside_peer),
    );
    // The hall is the solver's slow case, so it gets smaller boards.
    let [necklaces @ .., hall] = boards::NECKLACES;
    print_table(
        "Board, one query | Side 126 | 400 | 1265 | steepest growth",
        rows(&necklaces, |kind, make| growth(kind, make, NECKLACE_SIDES)),
    );
    print_table(
        "Board, one query | Side 200 | 632 | growth",
        rows(&[hall], |kind, make| growth(kind, make, HALL_SIDES)),
    );
}

/// A row for each kind of board that the command line does not leave out.
fn rows(kinds: &[(&str, Maker)], cells: impl Fn(&str, Maker) -> Option<String>) -> Vec<String> {
    kinds
        .iter()
        .filter_map(|&(kind, make)| Some(format!("{kind} | {}", cells(kind, make)?)))
        .collect()
}

fn with_queries(make: Maker, side: usize, count: usize) -> (Board, Vec<Query>) {
    let mut rng = Rng::with_seed(1);
    let board = boards::board(make, side, &mut rng);
    let queries = boards::queries(&board, count, &mut rng);
    (board, queries)
}

fn solve(board: &Board, queries: &[Query]) -> Vec<Option<u64>> {
    let mut solver = Solver::new(board);
    queries.iter().map(|&query| solver.fewest_moves(query).expect("a valid query")).collect()
}

/// Races the solver against itself, on a board of each size.
fn solve_each<const N: usize>(
    workload: &str,
    inputs: [(Board, Vec<Query>); N],
) -> Option<[Measured<Vec<Option<u64>>>; N]> {
    let mut entrants = inputs.map(|(board, queries)| move || solve(&board, &queries));
    measure(workload, entrants.each_mut().map(|entrant| entrant as Entrant<'_, _>))
}

fn many_queries(kind: &str, make: Maker) -> Option<String> {
    let inputs = SIDES.map(|side| with_queries(make, side, 100));
    let [small, medium, largest] = solve_each(&format!("{kind}, 100 queries"), inputs)?;
    let heap = size(largest.peak_heap);
    Some(format!("{:.2?} | {:.2?} | {:.2?} | {heap}", small.time, medium.time, largest.time))
}

fn large(kind: &str, make: Maker) -> Option<String> {
    let (board, queries) = with_queries(make, LARGE_SIDE, 1);
    let [set_up, one] = measure(
        &format!("{kind}, side {LARGE_SIDE}"),
        [&mut || solve(&board, &[]), &mut || solve(&board, &queries)],
    )?;
    Some(format!("{:.1?} | {:.1?} | {}", set_up.time, one.time, size(one.peak_heap)))
}

fn beside_peer(kind: &str, make: Maker) -> Option<String> {
    let (board, queries) = with_queries(make, CONTEST_SIDE, 500);
    let mut theirs = || {
        let solver = Solver::new(&board);
        let routes = queries.iter().map(|&query| solver.route(query).expect("a valid query"));
        routes.map(|route| peer::astar::<_, 4>(&route)).collect()
    };
    let [peer, ours] =
        measure(&format!("{kind}, 500 queries"), [&mut theirs, &mut || solve(&board, &queries)])?;
    Some(format!("{:.2?} | {:.1}x", peer.time, ours.speedup_over(&peer)))
}

/// Times one query that takes the piece from a corner to the middle, past most of the necks.
fn growth<const N: usize>(kind: &str, make: Maker, sides: [usize; N]) -> Option<String> {
    let inputs = sides.map(|side| {
        let board = boards::board(make, side, &mut Rng::with_seed(1));
        let query = boards::corner_to_middle(&board);
        (board, vec![query])
    });
    let times = solve_each(&format!("{kind}, one query"), inputs)?.map(|measured| measured.time);
    let steepest =
        times.windows(2).map(|pair| pair[1].div_duration_f64(pair[0])).fold(0.0, f64::max);
    Some(format!("{} | {steepest:.1}x", times.map(|time| format!("{time:.1?}")).join(" | ")))
}
