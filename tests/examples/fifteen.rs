//! `fifteen`: its two goals and its three sizes.

use pathfinding::directed::bfs::bfs_bidirectional;

use crate::program::{assert_refused, finish, on_sample, run, start};

fn goal(name: &str, cells: u8) -> Vec<u8> {
    match name {
        "blank-first" => (0..cells).collect(),
        "blank-last" => (1..cells).chain([0]).collect(),
        _ => panic!("no goal is called {name}"),
    }
}

/// The board after the blank's step, unless that leaves the board.
fn step(board: &[u8], letter: char) -> Option<Vec<u8>> {
    let (side, blank) = (board.len().isqrt(), board.iter().position(|&tile| tile == 0)?);
    let cell = match letter {
        'U' if blank >= side => blank - side,
        'D' if blank + side < board.len() => blank + side,
        'L' if blank % side > 0 => blank - 1,
        'R' if blank % side < side - 1 => blank + 1,
        _ => return None,
    };
    let mut next = board.to_vec();
    next.swap(blank, cell);
    Some(next)
}

fn neighbours(board: &[u8]) -> Vec<Vec<u8>> {
    "UDLR".chars().filter_map(|letter| step(board, letter)).collect()
}

fn typed(board: &[u8]) -> String {
    board.iter().map(|tile| format!("{tile} ")).collect::<String>() + "\n"
}

/// Checks that `answer` has `fewest` moves, and that they take `board` to the goal called `name`.
#[track_caller]
fn assert_solves(answer: &str, board: &[u8], fewest: usize, name: &str) {
    let fields: Vec<&str> = answer.split(' ').collect();
    let [count, moves @ .., named] = &fields[..] else { panic!("{answer}") };
    let moves = moves.concat();
    assert_eq!((count.parse(), moves.len(), *named), (Ok(fewest), fewest, name), "{board:?}");
    let end = moves.chars().try_fold(board.to_vec(), |board, letter| step(&board, letter));
    assert_eq!(end, Some(goal(name, board.len() as u8)), "{board:?}");
}

#[test]
fn the_first_of_korfs_instances_takes_57_moves() {
    let board = [14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3];
    assert_solves(on_sample("fifteen", &[]).trim_end(), &board, 57, "blank-first");
}

#[test]
fn scrambles_take_as_many_moves_as_breadth_first_search_finds() {
    let mut rng = fastrand::Rng::with_seed(15);
    let (first, last) = ("blank-first", "blank-last");
    for (args, kinds) in [
        (&[][..], &[(16, first), (16, last), (9, last)][..]),
        (&["--manhattan"], &[(16, first), (16, last)]),
        (&["--goal", "first"], &[(9, first)]),
        (&["--goal=last", "--manhattan"], &[(9, last), (16, last)]),
    ] {
        let scramble = |&(cells, name): &(u8, &'static str)| {
            let mut board = goal(name, cells);
            for _ in 0..rng.usize(..40) {
                board = rng.choice(neighbours(&board)).expect("the blank can move");
            }
            (board, name)
        };
        let boards: Vec<_> = kinds.iter().cycle().take(24).map(scramble).collect();
        let input: String = boards.iter().map(|(board, _)| typed(board)).collect();
        let answers = run("fifteen", args, &input);
        assert_eq!(answers.lines().count(), boards.len());
        for (answer, (board, name)) in answers.lines().zip(&boards) {
            let next = |board: &Vec<u8>| neighbours(board);
            let path = bfs_bidirectional(board, &goal(name, board.len() as u8), next, next);
            assert_solves(answer, board, path.expect("a way back").len() - 1, name);
        }
    }
}

#[test]
fn the_hardest_eight_puzzles_take_31_moves() {
    for board in [[8, 6, 7, 2, 5, 4, 3, 0, 1], [6, 4, 7, 8, 5, 0, 3, 2, 1]] {
        assert_solves(run("fifteen", &[], &typed(&board)).trim_end(), &board, 31, "blank-last");
    }
}

#[test]
fn every_answer_names_its_goal() {
    let solved = typed(&goal("blank-first", 16)) + &typed(&goal("blank-last", 16));
    let input = solved + "2 1 3 4 5 6 7 8 0";
    for (args, answers) in [
        (&[][..], "0 blank-first\n0 blank-last\n-1 blank-last\n"),
        (&["--goal", "first"], "0 blank-first\n-1 blank-first\n-1 blank-first\n"),
        (&["--goal", "last"], "-1 blank-last\n0 blank-last\n-1 blank-last\n"),
    ] {
        assert_eq!(run("fifteen", args, &input), answers);
    }
    for args in [&["--goal", "middle"][..], &["--goal"]] {
        assert!(finish(start("fifteen", args, &input)).is_err_and(|text| text.contains("--goal")));
    }
}

#[test]
fn the_blank_is_0_or_the_highest_number_or_a_mark() {
    let fifteen = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 16 15\n";
    let eight = ["0", "9", "_", ".", "x"].map(|blank| format!("1 2 3 4 5 6 7 {blank} 8\n"));
    let input = fifteen.to_owned() + &eight.concat();
    assert_eq!(run("fifteen", &["--manhattan"], &input), "1 R blank-last\n".repeat(6));
}

#[test]
fn the_drawing_shows_the_board_as_given() {
    let shown = run("fifteen", &["--manhattan", "--show"], "1,5,2,3,4,0,6,7,8,9,10,11,12,13,14,15");
    assert!(shown.starts_with("2 UL blank-first\n"));
    assert!(shown.contains("move 2: L\n   .  1  2  3\n"));
    let shown = run("fifteen", &["--show"], "1 2 3 4 5 0 7 8 6");
    assert!(shown.ends_with("move 1: D\n   1  2  3\n   4  5  6\n   7  8  .\n\n"));
}

#[test]
fn wrong_tiles_and_other_sizes_are_refused() {
    for (board, cause) in [
        ("1 2 3 4 5 6 7 7 0".to_owned(), "found no 8"),
        ("1 2 3 4 5 6 7 9 0".to_owned(), "found no 8"),
        ("1 2 3 4 5 6 7 8 300".to_owned(), "found no 0"),
        ("1A2340678".to_owned(), "expected a board of 9 or 16 or 25 numbers"),
        (typed(&goal("blank-last", 12)), "expected 9 or 16 or 25 numbers, found 12"),
        (typed(&goal("blank-last", 15)), "expected 9 or 16 or 25 numbers, found 15"),
        (typed(&goal("blank-last", 36)), "expected 9 or 16 or 25 numbers, found 36"),
        // A 4×5 board, whose first 16 numbers happen to be a 4×4 one.
        (typed(&goal("blank-first", 20)), "several ways"),
    ] {
        assert_refused("fifteen", &format!("1 2 3 4 5 6 7 8 0\n{board}"), 2, cause);
    }
}

#[test]
fn a_large_board_gets_a_proof_if_there_is_time_and_otherwise_a_bound() {
    let mut rng = fastrand::Rng::with_seed(24);
    let mut scramble = |steps| {
        let walk = |board: Vec<u8>, _| rng.choice(neighbours(&board)).expect("the blank can move");
        (0..steps).fold(goal("blank-last", 25), walk)
    };
    let (easy, hard) = (scramble(24), scramble(9999));
    let next = |board: &Vec<u8>| neighbours(board);
    let fewest =
        bfs_bidirectional(&easy, &goal("blank-last", 25), next, next).expect("a way back").len()
            - 1;
    let grid: String = easy.chunks(5).map(typed).collect();
    assert_solves(run("fifteen", &[], &grid).trim_end(), &easy, fewest, "blank-last");

    let answer = run("fifteen", &["--seconds", "1", "--goal", "first"], &typed(&hard));
    let (found, bound) =
        answer.trim_end().split_once(" may not be optimal; lower bound ").expect("no proof");
    let count = found.split(' ').next().and_then(|count| count.parse().ok()).expect("a count");
    assert_solves(found, &hard, count, "blank-first");
    assert!(bound.parse().is_ok_and(|bound: usize| (50..count).contains(&bound)));

    assert!(run("fifteen", &["--seconds", "0"], &typed(&hard)).starts_with("? blank-last may not"));
    let mut swapped = goal("blank-last", 25);
    swapped.swap(0, 1);
    assert_eq!(run("fifteen", &[], &typed(&swapped)), "-1 blank-last\n");
    assert!(
        finish(start("fifteen", &["--seconds", "-1"], &grid))
            .is_err_and(|text| text.contains("--seconds"))
    );
}

#[test]
fn tables_are_built_only_for_a_board_that_needs_them() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let files_after = |board: &str| {
        run("fifteen", &["--tables", folder.path().to_str().expect("UTF-8")], board);
        std::fs::read_dir(folder.path()).map(Iterator::count).ok()
    };
    assert_eq!(files_after(&(typed(&goal("blank-last", 16)) + "1 2 3 4 5 6 7 0 8")), Some(0));
    assert_eq!(files_after("1 2 3 4 5 6 7 8 9 10 11 12 13 14 0 15"), Some(3));
}
