//! The command line, input and output that the examples share.

#![allow(dead_code, reason = "each example uses a part")]

use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use lexopt::{Arg, ValueExt};

/// The command line: `--flags`, and the arguments that are not flags.
pub struct Args {
    flags: Vec<String>,
    pub values: Vec<String>,
}

impl Args {
    pub fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|given| given == flag)
    }

    /// The text of the file named on the command line, or of standard input.
    pub fn input(&self) -> Result<String> {
        let mut bytes = Vec::new();
        match &self.values[..] {
            [] => _ = io::stdin().read_to_end(&mut bytes).context("cannot read standard input")?,
            [path] => bytes = std::fs::read(path).with_context(|| format!("cannot read {path}"))?,
            _ => bail!("expected at most one file; try --help"),
        }
        // Bytes that are not UTF-8 become characters that the parsers refuse, with a line number.
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// The lines that hold something, each with its number.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let text = text.trim_start_matches('\u{feff}').trim_end().trim_end_matches('\u{1a}');
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines).filter(|(_, line)| fields(line).next().is_some())
}

/// The parts of `line` between white space, commas and semicolons.
pub fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|part| !part.is_empty())
}

/// Parses one puzzle a line. A fault on any line is reported before any puzzle is solved.
pub fn puzzles<T>(text: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let parse = |(number, line)| parse(line).with_context(|| format!("line {number}"));
    let puzzles: Vec<T> = numbered_lines(text).map(parse).collect::<Result<_>>()?;
    ensure!(!puzzles.is_empty(), "line 1: expected a puzzle, found the end of the input");
    Ok(puzzles)
}

/// Runs an example's `body`, and turns its error into a message and an exit status.
pub fn run(help: &str, flags: &[&str], body: fn(&Args, &mut dyn Write) -> Result<()>) -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let result = parse(flags).and_then(|args| {
        if args.has("help") {
            writeln!(out, "{help}")?
        } else {
            body(&args, &mut out)?
        }
        Ok(out.flush()?)
    });
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}

fn parse(known: &[&str]) -> Result<Args> {
    let mut args = Args { flags: Vec::new(), values: Vec::new() };
    let mut parser = lexopt::Parser::from_env();
    while let Some(arg) = parser.next()? {
        match arg {
            Arg::Short('h') | Arg::Long("help") => args.flags.push("help".to_owned()),
            Arg::Long(flag) if known.contains(&flag) => args.flags.push(flag.to_owned()),
            Arg::Value(value) => args.values.push(value.string()?),
            other => bail!("{}; try --help", other.unexpected()),
        }
    }
    Ok(args)
}

/// Draws a board under a caption, with `symbol(row, column)` for each cell.
pub fn draw<T: std::fmt::Display>(
    out: &mut dyn Write,
    caption: &str,
    (rows, columns): (usize, usize),
    symbol: impl Fn(usize, usize) -> T,
) -> io::Result<()> {
    writeln!(out, "\n{caption}")?;
    for row in 0..rows {
        write!(out, " ")?;
        (0..columns).try_for_each(|column| write!(out, " {}", symbol(row, column)))?;
        writeln!(out)?;
    }
    Ok(())
}
