//! The toy board: the assignment and the search are each other's test.

use fastrand::Rng;
use puzzle_search::toy::{Board, Puzzle};
use puzzle_search::{Cell, Indexed, bfs, cost_table};

#[test]
fn the_assignment_equals_the_search_from_a_start_to_every_board() {
    for start in [0, 0x0400, 0x8421, 0xFF00, 0x6996, 0x137F, 0xFFF0].map(Board::from_bits) {
        let searched = cost_table(&Puzzle::new(start, start)).expect("short distances");
        for goal in (0..=u16::MAX).step_by(3).map(Board::from_bits) {
            let puzzle = Puzzle::new(start, goal);
            assert_eq!(
                puzzle.fewest_moves(),
                searched.get(puzzle.index_of(&goal)).map(u32::from),
                "{puzzle}"
            );
        }
    }
}

#[test]
fn solutions_are_shortest_and_play() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..40 {
        let start = rng.u16(..) & rng.u16(..);
        let puzzle = Puzzle::new(
            Board::from_bits(start),
            Board::from_bits(start.rotate_left(rng.u32(..16))),
        );
        let solution = puzzle.solve().unwrap().expect("equal numbers of toys");
        assert_eq!(Some(solution.cost()), puzzle.fewest_moves());
        let mut bits = start;
        for step in solution.moves() {
            let (board, from, to) = (Board::from_bits(bits), step.from(), step.to());
            assert!(board.has_toy(from) && !board.has_toy(to));
            assert_eq!(from.row.abs_diff(to.row) + from.column.abs_diff(to.column), 1);
            bits ^= 0x8000 >> (4 * from.row + from.column) | 0x8000 >> (4 * to.row + to.column);
        }
        assert_eq!(bits, puzzle.goal.bits());
    }
}

#[test]
fn unequal_numbers_of_toys_have_no_solution() {
    let puzzle = Puzzle::new(Board::from_bits(1), Board::from_bits(3));
    assert_eq!((puzzle.is_solvable(), puzzle.solve(), bfs(&puzzle)), (false, Ok(None), Ok(None)));
}

#[test]
fn cells_and_moves_read_from_the_top_left() {
    let full = Board::from_bits(u16::MAX);
    assert!(!full.has_toy(Cell::new(0, 4)) && !full.has_toy(Cell::new(4, 0)));
    let puzzle = Puzzle::new(Board::from_bits(0x4000), Board::from_bits(0x0400));
    let step = puzzle.solve().unwrap().unwrap().moves()[0];
    assert_eq!(
        (puzzle.start.to_string(), step.to_string()),
        ("0100\n0000\n0000\n0000".into(), "1 2 2 2".into())
    );
    assert_eq!(
        format!("{step:?}"),
        "Move { from: Cell { row: 0, column: 1 }, to: Cell { row: 1, column: 1 } }"
    );
}
