//! The examples as programs, on published answers and on bad input.

mod boards;
mod cube;
mod fifteen;
mod ice;
mod klotski;
mod maze;
mod program;
mod rubik;
mod rush_hour;
mod sokoban;
mod sokoban_files;

use program::{finish, on_sample, run, start};

#[test]
fn contest_samples() {
    assert_eq!(on_sample("sliding_block", &["--moves"]), "2 UU\n-1\n");
    assert!(
        on_sample("sliding_block", &["--show"])
            .contains("move 2: the blank goes up\n  # _ o o\n  # P o #\n")
    );
    assert_eq!(on_sample("toy_board", &[]), "4\n");
    assert_eq!(on_sample("toy_board", &["--moves"]).lines().count(), 5);
    assert!(on_sample("toy_board", &["--show"]).contains("move 4: from"));
}

#[test]
fn water_jugs_take_six_moves() {
    assert!(run("water_jugs", &[], "").starts_with("6 moves\n"));
    assert!(run("water_jugs", &["--help"], "").starts_with("Usage: water_jugs"));
}

#[test]
fn maze_routes_double_at_each_pillar() {
    assert_eq!(on_sample("maze", &[]), "8016 4 23\n");
    assert_eq!(run("maze", &["--show"], "E.S\n"), "2002 1 3\n\nthe cheapest routes\n  E O S\n");
    assert_eq!(run("maze", &[], "S#E"), "-1 0 0\n");
}

#[test]
fn census_finds_the_published_depths() {
    for (args, ending) in [
        (["tiles", "3x2"], "360 states, 1 of them at the greatest depth, 21\n"),
        (["tiles", "4x2"], "20160 states, 1 of them at the greatest depth, 36\n"),
        (["tiles", "3x3"], "181440 states, 2 of them at the greatest depth, 31\n"),
        (["pancake", "8"], "40320 states, 455 of them at the greatest depth, 9\n"),
        (["hanoi", "8"], "at the greatest depth, 33\n"),
    ] {
        assert!(run("census", &args, "").ends_with(ending), "{args:?}");
    }
}

#[test]
fn bad_input_names_its_line_and_help_is_there() {
    for example in
        ["sliding_block", "toy_board", "klotski", "rush_hour", "maze", "ice", "fifteen", "sokoban"]
    {
        let refusal = finish(start(example, &[], "\nMy puzzle\n"));
        assert!(refusal.is_err_and(|message| message.contains("line 2: expected")), "{example}");
        assert!(
            finish(start(example, &["--nonsense"], ""))
                .is_err_and(|message| message.contains("--help"))
        );
        assert!(run(example, &["--help"], "").starts_with(&format!("Usage: {example}")));
    }
    assert!(
        finish(start("census", &["tiles", "5x5"], ""))
            .is_err_and(|message| message.contains("16 cells"))
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let queries = "1 1 1 2 30 30\n".repeat(500);
    let mut child = start(
        "sliding_block",
        &["--show"],
        &format!("30 30 500\n{}{queries}", format!("{}\n", "1".repeat(30)).repeat(30)),
    );
    drop(child.stdout.take());
    assert_eq!(finish(child), Ok(String::new()));
}
