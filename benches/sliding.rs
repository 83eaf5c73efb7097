//! The sliding-block solver on each kind of board, from contest size up, and beside `pathfinding`.

#[path = "../tests/support/boards.rs"]
mod boards;
mod harness;
mod peer;

use fastrand::Rng;
use harness::{Harness, print_table, size};
use puzzle_search::sliding::{Board, Query, Solver};

const SIDES: [usize; 4] = [30, 100, 316, 1000];
const QUERIES: usize = 100;

/// Each has ten times the cells of the one before.
const NECKLACE_SIDES: [usize; 3] = [126, 400, 1265];

fn main() {
    let mut harness = Harness::from_args();
    let (mut scaling, mut contest) = (Vec::new(), Vec::new());
    for (kind, make) in boards::KINDS {
        let mut row = kind.to_owned();
        for side in SIDES {
            let mut rng = Rng::with_seed(1);
            let board = boards::board(make, side, &mut rng);
            let queries = boards::queries(&board, 500, &mut rng);
            let name = format!("{kind}, side {side}");
            let many =
                harness.measure(&name, "100 queries", &mut || solve(&board, &queries[..QUERIES]));
            row += &many.as_ref().map_or(" | ".to_owned(), |many| format!(" | {:.2?}", many.time));
            if side == SIDES[0] {
                contest.extend(beside_peer(&mut harness, &name, &board, &queries));
            }
            if side == SIDES[3] {
                let set_up = harness.measure(&name, "set-up", &mut || solve(&board, &[]));
                let one = harness.measure(&name, "one query", &mut || solve(&board, &queries[..1]));
                if let Some(((many, set_up), one)) = many.zip(set_up).zip(one) {
                    row += &format!(
                        " | {} | {:.1?} | {:.1?}",
                        size(many.peak_heap),
                        set_up.time,
                        one.time
                    );
                }
            }
        }
        scaling.push(row);
    }
    print_table(
        "Board | Side 30 | 100 | 316 | 1000 | heap at 1000 | set-up alone | with one query",
        &scaling,
    );
    print_table("Board, 500 queries | `pathfinding`'s A* on `Route` | `Solver`", &contest);
    let necklaces: Vec<_> = boards::NECKLACES
        .iter()
        .map(|&(kind, make)| necklace_growth(&mut harness, kind, make))
        .collect();
    print_table("Board, one query | Side 126 | 400 | 1265 | steepest growth", &necklaces);
}

/// Times one query that takes the piece from a corner to the middle, past most of the necks.
fn necklace_growth(harness: &mut Harness, kind: &str, make: boards::Maker) -> String {
    let measure = |side| {
        let board = boards::board(make, side, &mut Rng::with_seed(1));
        let query = boards::corner_to_middle(&board);
        let name = format!("{kind}, side {side}");
        Some(harness.measure(&name, "one query", &mut || solve(&board, &[query]))?.time)
    };
    let [Some(small), Some(medium), Some(large)] = NECKLACE_SIDES.map(measure) else {
        return kind.to_owned();
    };
    let growth = medium.div_duration_f64(small).max(large.div_duration_f64(medium));
    format!("{kind} | {small:.1?} | {medium:.1?} | {large:.1?} | {growth:.1}x")
}

fn solve(board: &Board, queries: &[Query]) -> Vec<Option<u64>> {
    let mut solver = Solver::new(board);
    queries.iter().map(|&query| solver.fewest_moves(query).expect("a valid query")).collect()
}

fn beside_peer(
    harness: &mut Harness,
    name: &str,
    board: &Board,
    queries: &[Query],
) -> Option<String> {
    let peer = harness.measure(name, "500 queries, pathfinding", &mut || {
        let solver = Solver::new(board);
        let routes = queries.iter().map(|&query| solver.route(query).expect("a valid query"));
        routes.map(|route| peer::astar::<_, 4>(&route)).collect()
    });
    let ours = harness.measure(name, "500 queries", &mut || solve(board, queries));
    let (peer, ours) = peer.zip(ours)?;
    Some(format!("{name} | {:.2?} | {:.1}x", peer.time, ours.speedup_over(&peer)))
}
