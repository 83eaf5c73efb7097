//! Runs an example as a program.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use serde_json::{Deserializer, Value};

/// Where `fifteen` and `rubik` keep their tables.
const TABLES: &str = env!("CARGO_TARGET_TMPDIR");

/// The path of each example. Most are as `cargo test` has built them, but three need optimising.
static PROGRAMS: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let mut programs = build(&["--examples"]);
    programs.extend(build(&[
        "--example=fifteen",
        "--example=rubik",
        "--example=sokoban",
        "--config=profile.dev.package.puzzle-search.opt-level=2",
        "--config=profile.dev.package.puzzle-search.debug-assertions=false",
        "--config=profile.dev.package.puzzle-search.overflow-checks=false",
    ]));
    // Otherwise, tests that run at once would each build the tables.
    for example in ["fifteen", "rubik"] {
        let sample = format!("examples/samples/{example}.txt");
        let args = ["--small", "--tables", TABLES, "--seconds", "0", &sample];
        Command::new(&programs[example]).args(args).output().expect("the example runs");
    }
    programs
});

fn build(args: &[&str]) -> BTreeMap<String, String> {
    let mut cargo = Command::new(env!("CARGO"));
    let output =
        cargo.args(["build", "--message-format=json"]).args(args).output().expect("cargo runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let program = |message: Value| {
        Some((message["target"]["name"].as_str()?.into(), message["executable"].as_str()?.into()))
    };
    Deserializer::from_slice(&output.stdout).into_iter().flatten().filter_map(program).collect()
}

pub fn start(example: &str, args: &[&str], input: &(impl AsRef<[u8]> + ?Sized)) -> Child {
    let mut command = Command::new(&PROGRAMS[example]);
    if ["fifteen", "rubik"].contains(&example) {
        command.args(["--small", "--tables", TABLES]);
    }
    command.args(args);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("the example starts");
    // An example that reads nothing may have closed its end already.
    _ = child.stdin.take().expect("a pipe").write_all(input.as_ref());
    child
}

/// Standard output on success, and standard error otherwise.
pub fn finish(child: Child) -> Result<String, String> {
    let output = child.wait_with_output().expect("the example ends");
    let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}", text(output.stderr));
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

pub fn run(example: &str, args: &[&str], input: &str) -> String {
    finish(start(example, args, input)).expect("the example succeeds")
}

pub fn on_sample(example: &str, flags: &[&str]) -> String {
    run(example, &[flags, &[&format!("examples/samples/{example}.txt")]].concat(), "")
}

/// Checks that `input` gets no answer, and a message that names `line` and `cause`.
#[track_caller]
pub fn assert_refused(example: &str, input: &str, line: usize, cause: &str) {
    let output = start(example, &[], input).wait_with_output().expect("the example ends");
    let message = String::from_utf8(output.stderr).expect("UTF-8");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b""[..]), "{input}");
    assert!(message.starts_with(&format!("error: line {line}: ")), "{input}\n{message}");
    assert!(message.contains(cause), "{input}\n{message}");
    let quoted = message.find('"').map_or("", |start| message[start..].trim_end());
    assert!(quoted.chars().count() <= 40, "{message}");
}

/// Checks that each of `files` is read as `boards` boards, each with the answer line `answer`.
#[track_caller]
pub fn assert_answers(example: &str, files: &[String], boards: usize, answer: &str) {
    for file in files {
        let expected = format!("{answer}\n").repeat(boards);
        assert_eq!(finish(start(example, &[], file)), Ok(expected), "{file}");
    }
}
