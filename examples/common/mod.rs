//! The command line, input and output that the examples share.

#![allow(dead_code, reason = "each example uses a part")]

pub mod boards;
pub mod lines;

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, bail};
use lexopt::{Arg, ValueExt};

/// The command line: `--options`, and the arguments that are not options.
pub struct Args {
    /// Each name with its value, which is empty for a flag.
    options: Vec<(String, String)>,
    pub values: Vec<String>,
}

impl Args {
    pub fn has(&self, flag: &str) -> bool {
        self.options.iter().any(|(given, _)| given == flag)
    }

    /// The last value given to the option `name`.
    pub fn option<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let Some((_, value)) = self.options.iter().rfind(|(given, _)| given == name) else {
            return Ok(None);
        };
        value.parse().map(Some).map_err(|cause| anyhow!("--{name} {value}: {cause}; try --help"))
    }

    /// The time given to `--seconds`.
    pub fn seconds(&self, default: f64) -> Result<Duration> {
        Duration::try_from_secs_f64(self.option("seconds")?.unwrap_or(default))
            .context("--seconds takes a time of 0 or more; try --help")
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
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}

/// Runs an example's `body`, and turns its error into a message and an exit status.
///
/// An option that takes a value is listed with `=` after its name: `&["show", "goal="]`.
pub fn run(
    help: &str,
    options: &[&str],
    body: fn(&Args, &mut dyn Write) -> Result<()>,
) -> ExitCode {
    let mut out = BufWriter::new(io::stdout().lock());
    let result = parse(options).and_then(|args| {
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
    report(&error);
    ExitCode::FAILURE
}

pub fn report(error: &Error) {
    _ = writeln!(io::stderr(), "error: {error:#}");
}

/// Tells the user something that is no part of the answer.
pub fn note(text: impl Display) {
    _ = writeln!(io::stderr(), "note: {text}");
}

fn parse(known: &[&str]) -> Result<Args> {
    let mut args = Args { options: Vec::new(), values: Vec::new() };
    let takes_value = |name: &str| known.iter().any(|known| known.strip_suffix('=') == Some(name));
    let mut parser = lexopt::Parser::from_env();
    while let Some(arg) = parser.next()? {
        match arg {
            Arg::Short('h') | Arg::Long("help") => args.options.push(("help".into(), "".into())),
            Arg::Long(flag) if known.contains(&flag) => args.options.push((flag.into(), "".into())),
            Arg::Long(name) if takes_value(name) => {
                args.options.push((name.into(), parser.value()?.string()?));
            }
            Arg::Value(value) => args.values.push(value.string()?),
            other => bail!("{}; try --help", other.unexpected()),
        }
    }
    Ok(args)
}

/// Draws a board under a caption, with `symbol(row, column)` for each cell.
pub fn draw<T: Display>(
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
