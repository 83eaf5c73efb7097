//! The command line, input and output that the examples share.

#![allow(dead_code, reason = "each example uses a part")]

use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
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
