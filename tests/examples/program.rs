//! Runs an example as a program.

use std::io::Write;
use std::process::{Child, Command, Stdio};

pub fn start(example: &str, args: &[&str], input: &(impl AsRef<[u8]> + ?Sized)) -> Child {
    let mut command = Command::new(env!("CARGO"));
    command.args(["run", "--quiet", "--release", "--example", example, "--"]);
    if ["fifteen", "rubik"].contains(&example) {
        command.args(["--small", "--tables", env!("CARGO_TARGET_TMPDIR")]);
    }
    command.args(args);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("cargo runs");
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
