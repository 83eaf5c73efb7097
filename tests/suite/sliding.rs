//! The sliding-block solver against a plain search over (blank, piece).

use std::assert_matches;
use std::collections::VecDeque;

use fastrand::Rng;
use puzzle_search::sliding::{Board, Error, Input, MAX_SIDE, Query, Solver};
use puzzle_search::{Adapt, Cell, Checker, Direction, SearchError, Searcher, dijkstra};

use crate::boards::{self, KINDS, NECKLACES};
use crate::heap;

/// The state after the blank takes `step`, if it can.
fn play(board: &Board, (blank, piece): (Cell, Cell), step: Direction) -> Option<(Cell, Cell)> {
    let next = blank.step(step).filter(|&cell| board.is_movable(cell))?;
    Some((next, if next == piece { blank } else { piece }))
}

/// The fewest moves that bring the piece to each cell, row by row.
fn brute_force(board: &Board, query: Query) -> Vec<Option<u64>> {
    let (cells, number) =
        (board.rows() * board.columns(), |cell: Cell| cell.row * board.columns() + cell.column);
    let (mut seen, mut fewest) = (vec![false; cells * cells], vec![None; cells]);
    let mut queue = VecDeque::from([((query.blank, query.piece), 0)]);
    while let Some((state, moves)) = queue.pop_front() {
        fewest[number(state.1)].get_or_insert(moves);
        for next in Direction::ALL.into_iter().filter_map(|step| play(board, state, step)) {
            if !std::mem::replace(&mut seen[number(next.0) * cells + number(next.1)], true) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    fewest
}

fn assert_moves_play(solver: &mut Solver, board: &Board, query: Query, expected: Option<u64>) {
    let played = solver.moves(query).unwrap().map(|moves| {
        assert_eq!(
            moves.size_hint(),
            (moves.remaining() as usize, Some(moves.remaining() as usize))
        );
        let legal =
            |(state, count), step| (play(board, state, step).expect("a legal move"), count + 1);
        let ((_, piece), count) = moves.fold(((query.blank, query.piece), 0), legal);
        assert_eq!(piece, query.target);
        count
    });
    assert_eq!(played, expected, "{query}\n{board}");
}

/// Asks for every target from a few starts, which is also enough to bring in the landmarks.
fn assert_matches_brute_force(board: &Board, starts: usize, rng: &mut Rng) {
    let mut solver = Solver::new(board);
    for start in boards::queries(board, starts, rng) {
        for (at, expected) in brute_force(board, start).into_iter().enumerate() {
            let query =
                Query { target: Cell::new(at / board.columns(), at % board.columns()), ..start };
            assert_eq!(solver.fewest_moves(query), Ok(expected), "{query}\n{board}");
            if query.target == start.target {
                assert_moves_play(&mut solver, board, query, expected);
            }
        }
    }
}

#[test]
fn small_boards_of_every_kind_match_the_brute_force() {
    let mut rng = Rng::with_seed(1);
    for (_, make) in KINDS.into_iter().chain(NECKLACES) {
        for side in [2, 3, 4, 5, 6, 7, 7, 9, 11, 13] {
            assert_matches_brute_force(&boards::board(make, side, &mut rng), 3, &mut rng);
        }
    }
}

#[test]
fn boards_too_wide_for_one_word_match_the_brute_force() {
    let mut rng = Rng::with_seed(2);
    for (columns, fixed) in [(62, 0.1), (63, 0.0), (64, 0.15), (65, 0.25)] {
        let rows: Vec<Vec<bool>> =
            (0..3).map(|_| (0..columns).map(|_| rng.f64() >= fixed).collect()).collect();
        let turned =
            (0..columns).map(|column| rows.iter().map(|row| row[column]).collect::<Vec<_>>());
        for board in [Board::from_rows(&rows), Board::from_rows(turned)] {
            assert_matches_brute_force(&board.unwrap(), 2, &mut rng);
        }
    }
}

/// `board` with fixed cells added until a row no longer fits one word, so that the solver treats
/// it as it does a large board.
fn widened(board: &Board) -> Board {
    board
        .to_string()
        .lines()
        .map(|row| format!("{row:0<64}\n"))
        .collect::<String>()
        .parse()
        .unwrap()
}

#[test]
fn rings_with_many_necks_match_the_brute_force() {
    let mut rng = Rng::with_seed(5);
    for (_, make) in NECKLACES {
        assert_matches_brute_force(&widened(&boards::board(make, 26, &mut rng)), 1, &mut rng);
    }
}

/// The count is the one that a search of the whole ring from each neck gives.
#[test]
fn a_ring_of_thousands_of_loops_takes_one_pass() {
    let board = boards::board(NECKLACES[0].1, 400, &mut Rng::with_seed(0));
    let query = boards::corner_to_middle(&board);
    assert_eq!(Solver::new(&board).fewest_moves(query), Ok(Some(1_457_919_001)));
}

#[test]
fn refused_memory_is_an_error_or_leaves_the_answers_unchanged() {
    let mut rng = Rng::with_seed(7);
    // Between them, these boards come to use landmarks, detours and bypasses.
    let ring = widened(&boards::board(NECKLACES[0].1, 22, &mut rng));
    let random = boards::board(KINDS[1].1, 12, &mut rng);
    for (board, count) in [(ring, 6), (random, 16), (boards::board(KINDS[8].1, 12, &mut rng), 16)] {
        let queries = boards::queries(&board, count, &mut rng);
        let answer = || {
            let mut solver = Solver::new(&board);
            // An array, because a `Vec` of answers would take one of the refusals.
            std::array::from_fn(|at| {
                let Some(&query) = queries.get(at) else { return Ok(None) };
                Ok(solver.moves(query)?.map(|moves| (moves.remaining(), moves.take(200).count())))
            })
        };
        let (expected, heap) = heap::measure(answer);
        let mut harmless = 0;
        for request in 0..heap.requests {
            let answers: [Result<_, Error>; 16] = heap::refusing(request, answer);
            harmless += usize::from(answers == expected);
            for (answer, expected) in answers.iter().zip(&expected) {
                let is_refusal =
                    matches!(answer, Err(Error::Search(SearchError::OutOfMemory { bytes: 1.. })));
                assert!(is_refusal || answer == expected, "request {request}: {answer:?}\n{board}");
            }
        }
        assert!(0 < harmless && harmless < heap.requests, "{harmless} of {}", heap.requests);
    }
}

#[test]
fn a_board_that_does_not_fit_in_memory_is_an_error() {
    let refused = Error::Search(SearchError::OutOfMemory { bytes: 3 });
    assert_eq!(heap::refusing(0, || Board::from_rows([[true; 3]])), Err(refused));
    let parsed = [
        heap::refusing(0, || "11\n11".parse::<Board>().err()),
        heap::refusing(0, || "2 2 0\n11\n11".parse::<Input>().err()),
    ];
    assert!(
        parsed.iter().all(|error| error.as_ref().unwrap().to_string().contains("out of memory"))
    );

    let board = "11\n11".parse().unwrap();
    let solver = heap::refusing(0, || Solver::new(&board));
    assert_matches!(solver.route(boards::corner_to_middle(&board)), Err(Error::Search(_)));
}

#[test]
fn estimates_never_change_an_answer_on_larger_boards() {
    let mut rng = Rng::with_seed(3);
    for ((_, make), side) in KINDS.into_iter().zip([20, 24, 24, 24, 101, 31, 70, 70, 70]) {
        let board = boards::board(make, side, &mut rng);
        let mut solver = Solver::new(&board);
        for query in boards::queries(&board, 120, &mut rng) {
            let blind =
                dijkstra(&solver.route(query).unwrap()).unwrap().map(|solution| solution.cost());
            assert_eq!(solver.fewest_moves(query), Ok(blind), "{query}\n{board}");
        }
        for query in boards::queries(&board, 6, &mut rng) {
            let route = solver.route(query).unwrap();
            let path = dijkstra(&route).unwrap().map_or(Vec::new(), |found| found.into_states());
            let route = route.with_starts(path);
            assert_eq!(
                Checker::new(&route, 600).unwrap().heuristic().and_then(Checker::indexed).map(drop),
                Ok(())
            );
        }
    }
}

#[test]
fn estimates_are_exact_on_an_open_board_and_sharpen_with_use_on_others() {
    let mut rng = Rng::with_seed(4);
    let expansions = |solver: &Solver, queries: &[Query]| {
        let (mut searcher, mut expanded, mut moves) = (Searcher::indexed(), 0, 0);
        for &query in queries {
            moves += searcher
                .astar(&solver.route(query).unwrap())
                .unwrap()
                .map_or(0, |found| found.moves().len() as u64);
            expanded += searcher.statistics().expanded;
        }
        (expanded, moves)
    };
    let [open, random] = [0, 1].map(|kind| boards::board(KINDS[kind].1, 30, &mut rng));
    let (expanded, moves) = expansions(&Solver::new(&open), &boards::queries(&open, 50, &mut rng));
    assert!(expanded <= moves + 10, "{expanded} {moves}");

    let (mut solver, queries) = (Solver::new(&random), boards::queries(&random, 100, &mut rng));
    let before = expansions(&solver, &queries).0;
    solver.fewest_moves(queries[0]).unwrap();
    assert_eq!(expansions(&solver, &queries).0, before);
    queries.iter().for_each(|&query| _ = solver.fewest_moves(query));
    assert!(5 * expansions(&solver, &queries).0 < 2 * before);
}

#[test]
fn a_long_ring_takes_more_moves_than_32_bits_hold() {
    let board = boards::board(KINDS[6].1, 500, &mut Rng::with_seed(0));
    let length = board.to_string().matches('1').count() as u64;
    let query =
        Query { blank: Cell::new(0, 1), piece: Cell::new(0, 0), target: Cell::new(248, 250) };
    // Each lane is 498 cells and a link; after the first, each step takes the blank round the ring.
    let steps = 2 + 124 * 499 + 248;
    let expected = 1 + (steps - 1) * (length - 1);
    assert!(expected > 1 << 32);
    let mut solver = Solver::new(&board);
    assert_eq!(solver.fewest_moves(query), Ok(Some(expected)));
    assert_eq!(
        solver.moves(query).unwrap().unwrap().take(2).collect::<Vec<_>>(),
        [Direction::Left, Direction::Down]
    );
}

#[test]
fn a_route_says_where_the_piece_and_the_blank_are() {
    let solver = Solver::new(&"111\n111".parse().unwrap());
    let query = Query { blank: Cell::new(1, 2), piece: Cell::new(0, 0), target: Cell::new(1, 0) };
    let route = solver.route(query).unwrap();
    let places: Vec<_> = dijkstra(&route)
        .unwrap()
        .unwrap()
        .states()
        .iter()
        .map(|&at| (route.piece(at), route.blank(at)))
        .collect();
    assert_eq!(places, [(query.piece, query.blank), (query.target, query.piece)]);
}

#[test]
fn impossible_boards_and_queries_are_errors() {
    let mut solver = Solver::new(&"011\n111".parse().unwrap());
    let mut ask = |cells: [(usize, usize); 3]| {
        let [blank, piece, target] = cells.map(|(row, column)| Cell::new(row, column));
        assert_eq!(
            solver.route(Query { blank, piece, target }).err(),
            solver.fewest_moves(Query { blank, piece, target }).err()
        );
        solver.fewest_moves(Query { blank, piece, target }).map_err(|error| error.to_string())
    };
    assert_eq!(ask([(0, 1), (1, 1), (0, 0)]), Ok(None));
    for (cells, message) in [
        ([(2, 1), (1, 1), (0, 1)], "the blank on the 2 by 3 board, found it at 3 2"),
        ([(0, 1), (1, 3), (0, 1)], "the piece on the 2 by 3 board"),
        ([(0, 1), (1, 1), (usize::MAX, 0)], "the target on the 2 by 3 board"),
        ([(0, 0), (1, 1), (0, 1)], "the blank on a movable cell"),
        ([(0, 1), (0, 0), (0, 0)], "the piece on a movable cell"),
        ([(1, 1), (1, 1), (1, 1)], "on different cells"),
    ] {
        assert!(ask(cells).is_err_and(|error| error.contains(message)), "{message}");
    }

    assert_eq!(Board::from_rows([[true; 0]; 0]), Err(Error::Size { rows: 0, columns: 0 }));
    assert_eq!(Board::from_rows([[true; 0]]), Err(Error::Size { rows: 1, columns: 0 }));
    assert_eq!(
        Board::from_rows(std::iter::repeat([true])),
        Err(Error::Size { rows: MAX_SIDE + 1, columns: 1 })
    );
    assert!(
        Board::from_rows([[true; MAX_SIDE]]).is_ok()
            && Board::from_rows([[true; MAX_SIDE + 1]]).is_err()
    );
    let ragged = Board::from_rows([&[true, true][..], &[true]]).map_err(|error| error.to_string());
    assert_eq!(ragged, Err("expected 2 cells in row 2, found 1".into()));
}
