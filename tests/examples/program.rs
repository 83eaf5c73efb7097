//! Runs an example as a program.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use serde_json::{Deserializer, Value};

/// These are too slow without optimisation. The others are run as `cargo test` has built them.
const OPTIMISED: [&str; 3] = ["fifteen", "rubik", "sokoban"];

/// Brings an example up to date, and gives its path.
fn build(example: &str) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["rustc", "--example", example, "--message-format", "json"]);
    if OPTIMISED.contains(&example) {
        cargo.args(["--", "-Copt-level=2", "-Cdebug-assertions=off"]);
    }
    let output = cargo.output().expect("cargo runs");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let mut messages = Deserializer::from_slice(&output.stdout).into_iter::<Value>().flatten();
    messages.find_map(|message| Some(message["executable"].as_str()?.into())).expect("a program")
}

pub fn start(example: &str, args: &[&str], input: &(impl AsRef<[u8]> + ?Sized)) -> Child {
    static PROGRAMS: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
    let mut command = Command::new(
        PROGRAMS
            .lock()
            .expect("no build has failed")
            .entry(example.into())
            .or_insert_with(|| build(example)),
    );
    if ["fifteen", "rubik"].contains(&example) {
        command.args(["--small", "--tables", env!("CARGO_TARGET_TMPDIR")]);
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
