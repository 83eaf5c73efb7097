//! The reader that `klotski`, `rush_hour` and `fifteen` share, on files as people keep them.

use crate::program::{assert_answers, assert_refused, run, start};

/// A board with a known answer.
struct Known {
    example: &'static str,
    rows: &'static [&'static str],
    /// What stands between two cells when they are typed as tightly as can be.
    gap: &'static str,
    answer: &'static str,
}

const KLOTSKI: Known = Known {
    example: "klotski",
    rows: &["H A A I", "H A A I", "J B B K", "J N O K", "P . . Q"],
    gap: "",
    answer: "81",
};
const RUSH_HOUR: Known = Known {
    example: "rush_hour",
    rows: &[
        "G B B . L .",
        "G H I . L M",
        "G H I A A M",
        "C C C K . M",
        ". . J K D D",
        "E E J F F .",
    ],
    gap: "",
    answer: "51 4780",
};
const FIFTEEN: Known = Known {
    example: "fifteen",
    rows: &["1 2 3 4", "5 6 7 8", "9 10 11 12", "13 14 15 0"],
    gap: " ",
    answer: "0 blank-last",
};
const EIGHT: Known = Known {
    example: "fifteen",
    rows: &["1 2 3", "4 0 6", "7 5 8"],
    gap: " ",
    answer: "2 DR blank-last",
};
const ALL: [Known; 4] = [KLOTSKI, RUSH_HOUR, FIFTEEN, EIGHT];

impl Known {
    fn typed(&self, between_cells: &str, between_rows: &str) -> String {
        let rows: Vec<_> = self.rows.iter().map(|row| row.replace(' ', between_cells)).collect();
        rows.join(between_rows)
    }

    fn line(&self) -> String {
        self.typed(self.gap, self.gap)
    }

    fn grid(&self) -> String {
        self.typed(self.gap, "\n")
    }

    #[track_caller]
    fn assert_twice_in_each(&self, files: &[String]) {
        assert_answers(self.example, files, 2, self.answer);
    }
}

#[test]
fn grids_come_several_to_a_file() {
    for board in ALL {
        let (grid, line) = (board.grid(), board.line());
        let (rows, columns) = (board.rows.len(), board.rows[0].split(' ').count());
        board.assert_twice_in_each(&[
            format!("{grid}\n{grid}"),
            format!("{grid}\n\n{line}\n"),
            format!("{columns}\n{grid}\n{columns}\n{grid}\n"),
            format!("{rows} {columns}\n{grid}\n\n{columns}x{rows}\n{grid}\n"),
            format!("2\n{grid}\n{grid}\n"),
            format!("Easy\n{grid}\n-----\nLevel 2\n{grid}\n"),
            format!("{}\n{}", board.typed("\t", "\r\n"), board.typed(", ", ",\n  ")),
            format!("[[{}]]\n| {} |", board.typed(", ", "],\n ["), board.typed(" | ", " |\n| ")),
        ]);
    }
}

#[test]
fn a_row_may_carry_more_than_the_board() {
    for board in ALL {
        let (line, list) = (board.line(), board.typed(", ", ", "));
        board.assert_twice_in_each(&[
            format!("7  {line}\n100  {line}"),
            format!("51 {line} 4780\n51 {line} 4780"),
            format!("1. {line}\nPuzzle 2: {line} # again"),
            format!("state,cost\n\"[{list}]\",45\n\"[{list}]\",1\n"),
            format!("id\tname\tmoves\tboard\n1\t橫刀立馬\t81\t{line}\n2\tThe same\t0\t{line}\n"),
            format!("sep=;\nid;board;moves\n1;{line};1\n2;\"{line}\";2\n"),
        ]);
    }
}

#[test]
fn comments_and_editors_marks_change_nothing() {
    for board in ALL {
        let line = board.line();
        board.assert_twice_in_each(&[
            format!("\u{feff}{line}\r\n\u{feff}{line}\r\n\u{1a}"),
            format!("  {line}\r\r{line}\t"),
            format!("# Two boards\n{line}\n# {line}\n// The other\n{line}\n"),
            format!("```text\n{line}\n{line}\n```\n"),
        ]);
    }
    EIGHT.assert_twice_in_each(&[
        "#from 1 2 3\n1 2 3 # top\n4 0 6\n7 5 8\n123406758".into(),
        ",0,1,2,3,4,5,6,7,8\n0,1,2,3,4,0,6,7,5,8\n1,1,2,3,4,0,6,7,5,8".into(),
    ]);
}

#[test]
fn a_row_that_starts_with_a_wall_is_no_comment() {
    let grid = "# . . . . .\n######\n. . . A A .\n. . . . . .\n#.....\n......";
    assert_eq!(run("rush_hour", &[], grid), "1 5\n");
}

#[test]
fn of_17_numbers_the_first_is_a_label() {
    // The first 16 numbers form a board as well.
    let doubtful = format!("0 {}", FIFTEEN.line());
    assert_eq!(run("fifteen", &[], &doubtful), "0 blank-last\n");
    assert_eq!(run("fifteen", &[], "8 1 2 3 4 0 6 7 5 8"), "2 DR blank-last\n");
    assert_eq!(run("fifteen", &[], &format!("{} 45", FIFTEEN.line())), "0 blank-last\n");
}

#[test]
fn other_lines_show_where_a_board_stands_among_numbers() {
    let line = EIGHT.line();
    EIGHT.assert_twice_in_each(&[
        format!("8 {line} 2\n20 {line} 2"),
        format!("{line} 1 0.25\n{line} 2 0.25"),
    ]);
    assert_refused("fifteen", &format!("8 {line} 2"), 1, "several ways");
    assert_refused("fifteen", &format!("{line} 1 0.25"), 1, "several ways");
    assert_refused("fifteen", &format!("{line} 2\n{line} 1"), 2, "several ways");
}

#[test]
fn a_damaged_board_is_refused_and_not_skipped() {
    for board in ALL {
        let (example, grid, line, rows) = (board.example, board.grid(), board.line(), board.rows);
        let (cut_grid, _) = grid.rsplit_once('\n').expect("several rows");
        assert_refused(example, &format!("{line}\n{}\n{line}", &line[1..]), 2, "expected");
        assert_refused(example, &format!("{line}\n{cut_grid}"), 2, "expected a grid of");
        assert_refused(example, &grid[..grid.len() - 1], rows.len(), "as row");
        assert_refused(example, &format!("{grid}\n{}", rows[0]), rows.len() + 1, "a grid of");
        assert_refused(example, &format!("7\n{grid}"), 1, "the size of the board below");
        assert_refused(example, &format!("id,board\n1,{line}\n2,missing"), 3, "expected");
        assert_refused(example, &format!("id,board\n1,missing\n2,{line}"), 2, "expected");
    }
}

#[test]
fn a_start_and_a_goal_are_not_taken_for_two_puzzles() {
    for board in ALL {
        let line = board.line();
        assert_refused(board.example, &format!("Start:\n{line}\nGoal:\n{line}"), 3, "found a goal");
        let other = line.replace('B', "Z").replace("1 2 3", "3 1 2");
        assert_refused(board.example, &format!("[{line}] [{other}]"), 1, "expected one");
    }
}

#[test]
fn a_file_with_no_board_is_refused_in_few_words() {
    for example in ["klotski", "rush_hour", "fifteen"] {
        assert_refused(example, "", 1, "found the end of the input");
        assert_refused(example, "id,board,moves\n", 1, "expected a board");
        assert_refused(example, "1\0,\0", 1, "UTF-16");
        assert_refused(example, &"é1 ".repeat(100_000), 1, "expected");
    }
    assert_refused("maze", &format!("S.E\n{}", "?".repeat(100_000)), 2, "found '?'");
}

#[test]
fn notices_go_to_standard_error() {
    for board in ALL {
        let input = format!("My favourite puzzles\n{}", board.line());
        let output = start(board.example, &[], &input).wait_with_output().expect("it ends");
        assert_eq!(output.stdout, format!("{}\n", board.answer).as_bytes());
        assert_eq!(output.stderr, b"note: line 1: skipped as a title: \"My favourite puzzles\"\n");
    }
}
