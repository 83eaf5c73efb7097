//! The lines of an input, and messages that point at one.

use std::fmt::{self, Display};

use anyhow::{Error, anyhow};

/// Leaves room within 40 quoted characters for the marks, and for symbols that the cause names.
const QUOTED_CHARACTERS: usize = 34;

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn error(self, cause: impl Display) -> Error {
        anyhow!("line {}: {cause}: {self}", self.number)
    }
}

/// The start of the line, quoted.
impl Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut shown = self.text.chars().map(|c| match c {
            '\t' => ' ',
            _ if c.is_control() => char::REPLACEMENT_CHARACTER,
            _ => c,
        });
        let start: String = shown.by_ref().take(QUOTED_CHARACTERS).collect();
        write!(f, "\"{start}\"{}", if shown.next().is_some() { "…" } else { "" })
    }
}

/// Every line, with its spaces.
pub fn untrimmed_lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let text =
        text.trim_end().strip_suffix('\u{1a}').map_or(text, |rest| rest.trim_end_matches('\u{1a}'));
    (1..)
        .zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')))
        // Files that were joined have byte order marks in the middle too.
        .map(|(number, text)| Line { number, text: text.trim_start_matches('\u{feff}') })
}

/// The lines that hold something, trimmed.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    untrimmed_lines(text)
        .map(|line| Line { text: line.text.trim(), ..line })
        .filter(|line| !line.text.chars().all(is_separator))
}

pub fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}
