//! The examples as programs, on published answers and on bad input.

use std::io::Write;
use std::process::{Child, Command, Stdio};

fn start(example: &str, args: &[&str], input: &str) -> Child {
    let mut command = Command::new(env!("CARGO"));
    command.args(["run", "--quiet", "--release", "--example", example, "--"]).args(args);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("cargo runs");
    // An example that reads nothing may have closed its end already.
    _ = child.stdin.take().expect("a pipe").write_all(input.as_bytes());
    child
}

/// Standard output on success, and standard error otherwise.
fn finish(child: Child) -> Result<String, String> {
    let output = child.wait_with_output().expect("the example ends");
    let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}", text(output.stderr));
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn run(example: &str, args: &[&str], input: &str) -> String {
    finish(start(example, args, input)).expect("the example succeeds")
}

fn on_sample(example: &str, flags: &[&str]) -> String {
    run(example, &[flags, &[&format!("examples/samples/{example}.txt")]].concat(), "")
}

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
fn klotski_takes_81_moves_that_play() {
    let shown = on_sample("klotski", &["--states", "--show"]);
    assert!(shown.starts_with("81 25955 13011\n"));
    let last: Vec<&str> = shown.split_whitespace().rev().take(20).collect();
    assert_eq!([last[1], last[2], last[5], last[6]], ["A"; 4]);
    assert_eq!(
        run("klotski", &[], "\u{feff}HAAI HAAI JKNL JKOL P@@Q\r\n\r\n@@@@@@@@@@@@@AA@@AA@\u{1a}"),
        "-1\n0\n"
    );
}

#[test]
fn rush_hour_takes_51_moves_and_none_is_harder() {
    let shown = on_sample("rush_hour", &["--hardest", "--show"]);
    let fields: Vec<&str> = shown.split_whitespace().take(4).collect();
    assert_eq!([fields[0], fields[1], fields[3]], ["51", "4780", "51"]);
    assert!(shown.contains("move 51: A+"));
    assert_eq!(
        run(
            "rush_hour",
            &[],
            &format!("{}\n{}AAoxoo{}", fields[2], "o".repeat(12), ".".repeat(18))
        ),
        "51 4780\n-1 2\n"
    );
}

#[test]
fn maze_routes_double_at_each_pillar() {
    assert_eq!(on_sample("maze", &[]), "8016 4 23\n");
    assert_eq!(run("maze", &["--show"], "E.S\n"), "2002 1 3\n\nthe cheapest routes\n  E O S\n");
    assert_eq!(run("maze", &[], "S#E"), "-1 0 0\n");
}

#[test]
fn fifteen_solves_the_first_of_korfs_instances() {
    let unsolvable = "0 2 1 3 4 5 6 7 8 9 10 11 12 13 14 15";
    let solved = run(
        "fifteen",
        &[],
        &format!("{}{unsolvable}", include_str!("../examples/samples/fifteen.txt")),
    );
    assert!(
        matches!(solved.split_whitespace().collect::<Vec<_>>()[..], ["57", moves, "-1"] if moves.len() == 57)
    );
    let shown = run("fifteen", &["--manhattan", "--show"], "1,5,2,3,4,0,6,7,8,9,10,11,12,13,14,15");
    assert!(shown.starts_with("2 UL\n") && shown.contains("move 2: L\n   .  1  2  3\n"));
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
    for example in ["sliding_block", "toy_board", "klotski", "rush_hour", "maze", "fifteen"] {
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
