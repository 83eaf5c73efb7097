//! `maze`, with spaces for floor.

use crate::program::{assert_answers, assert_refused, run, start};

#[test]
fn spaces_read_as_dots_do() {
    let dotted = include_str!("../../examples/samples/maze.txt");
    let spaced = dotted.replace('.', " ");
    let wrapped = |maze: &str, before: &str, after: &str| -> String {
        maze.lines().map(|row| format!("{before}{row}{after}\n")).collect()
    };
    let files = [
        spaced.clone(),
        dotted.replacen('.', " ", 9),
        dotted.replace('.', "\u{a0}"),
        format!("\u{feff}\n{spaced}\n").replace('\n', "\r\n"),
        wrapped(&spaced, "    ", "  "),
        wrapped(&spaced, "\t", "\t"),
        wrapped(dotted, "  ", " \n").trim_start().into(),
    ];
    assert_answers("maze", &files, 1, "8016 4 23");
}

#[test]
fn spaces_at_an_open_edge_are_floor() {
    for (spaced, dotted) in [
        ("S E", "S.E"),
        ("S  \n## \nE  ", "S..\n##.\nE.."),
        ("S#E\n   \n", "S#E\n..."),
        ("   \nS#E", "...\nS#E"),
        ("S# \n   \n #E", "S#.\n...\n.#E"),
        ("  S\n ##\nE", "..S\n.##\nE.."),
        ("S\n##\n  E", "S..\n##.\n..E"),
        ("  S\n  # E", "S..\n#.E"),
        ("  ####\n  S  #\n  ## #\n  E  #\n  ####", "####\nS..#\n##.#\nE..#\n####"),
    ] {
        assert_eq!(run("maze", &["--show"], spaced), run("maze", &["--show"], dotted), "{spaced}");
    }
}

#[test]
fn spaces_with_two_meanings_are_refused() {
    for (maze, line, cause) in [
        (" S\n #\n E", 1, "floor or indentation"),
        ("S  \n##\nE", 1, "trailing spaces"),
        ("S#E\n\n", 2, "blank line"),
        ("S# \n\n #E", 2, "blank line"),
        ("#####\n  #S E#\n  #####", 2, "uneven indentation"),
        ("# # # #\n# S E #\n# # # #", 1, "between cells"),
        ("S  #\n\tE", 2, "tab"),
        ("S..\n.E", 2, "expected 3 cells, found 2"),
    ] {
        assert_refused("maze", maze, line, cause);
    }
}

#[test]
fn a_column_that_may_have_been_stripped_is_noted() {
    let output = start("maze", &[], "S\n##\nE").wait_with_output().expect("the example ends");
    assert_eq!(output.stdout, b"-1 0 0\n");
    assert!(output.stderr.starts_with(b"note: filled short rows"));
}
