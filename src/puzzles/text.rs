//! The reader behind both puzzles' text formats.

use std::fmt::{self, Display};

/// Text that does not follow a puzzle's format.
///
/// Both formats accept a byte order mark, any kind of line end, a closing Ctrl-Z, empty lines and
/// indentation. White space, commas and semicolons all separate, and cells may run together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ParseError {
    line: usize,
    message: String,
}

impl ParseError {
    /// The line at fault, counted from 1. For text that ends too soon, the line after the last.
    #[must_use]
    pub fn line(&self) -> usize {
        self.line
    }
}

/// Hands out the lines that hold something.
pub(crate) struct Reader<'a> {
    rest: &'a str,
    /// The number of the line last handed out.
    line: usize,
}

/// What messages call a row of this width, if that is known.
fn row_of(width: Option<usize>) -> impl Display {
    fmt::from_fn(move |f| match width {
        Some(width) => write!(f, "a row of {width} cells, each 0 or 1"),
        None => f.write_str("a row of cells, each 0 or 1"),
    })
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// The start of `text`, quoted, for a message.
fn excerpt(text: &str) -> String {
    let text = text.trim();
    let shown: String = text.chars().take(40).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "…" } else { "" })
}

impl<'a> Reader<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Self { rest: text.trim_end().trim_end_matches('\u{1a}'), line: 0 }
    }

    /// An error about the line last handed out.
    pub(crate) fn error(&self, message: impl Display) -> ParseError {
        ParseError { line: self.line, message: message.to_string() }
    }

    fn unexpected(&self, expected: impl Display, found: impl Display) -> ParseError {
        self.error(format_args!("expected {expected}, found {found}"))
    }

    pub(crate) fn at_end(&self) -> bool {
        self.rest.chars().all(is_separator)
    }

    fn next_line(&mut self, expected: impl Display) -> Result<&'a str, ParseError> {
        loop {
            self.line += 1;
            if self.rest.is_empty() {
                return Err(self.unexpected(expected, "the end of the input"));
            }
            let end = self.rest.bytes().position(is_line_end).unwrap_or(self.rest.len());
            let (line, rest) = self.rest.split_at(end);
            self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
            if !line.chars().all(is_separator) {
                return Ok(line);
            }
        }
    }

    /// Reads a line of `N` whole numbers, which messages call `expected`.
    pub(crate) fn numbers<const N: usize>(
        &mut self,
        expected: impl Display,
    ) -> Result<[usize; N], ParseError> {
        let line = self.next_line(&expected)?;
        let mut fields = line.split(is_separator).filter(|field| !field.is_empty());
        let unexpected = || self.unexpected(&expected, excerpt(line));
        let mut numbers = [0; N];
        for number in &mut numbers {
            let digits = fields.next().filter(|field| !field.starts_with('+'));
            *number = digits.and_then(|field| field.parse().ok()).ok_or_else(unexpected)?;
        }
        fields.next().map_or(Ok(numbers), |_| Err(unexpected()))
    }

    /// Emits a line of cells, each `0` or `1`, and counts them. It must hold `width`, if that is
    /// known. Only an error allocates.
    pub(crate) fn row(
        &mut self,
        width: Option<usize>,
        mut emit: impl FnMut(bool),
    ) -> Result<usize, ParseError> {
        let expected = row_of(width);
        let line = self.next_line(&expected)?;
        let mut found = 0;
        for c in line.chars() {
            match c {
                '0' | '1' => {
                    emit(c == '1');
                    found += 1;
                }
                c if is_separator(c) => {}
                c => {
                    return Err(
                        self.unexpected(expected, format_args!("{c:?} in {}", excerpt(line)))
                    );
                }
            }
        }
        if width.is_some_and(|width| width != found) {
            return Err(self.unexpected(expected, format_args!("{found} in {}", excerpt(line))));
        }
        Ok(found)
    }

    /// Checks that nothing is left, `after` what was read.
    pub(crate) fn finish(mut self, after: impl Display) -> Result<(), ParseError> {
        if self.at_end() {
            return Ok(());
        }
        let line = self.next_line("")?;
        Err(self.unexpected(format_args!("the end of the input after {after}"), excerpt(line)))
    }
}
