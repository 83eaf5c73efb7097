//! Finds the moves in a row of text, among its label, number, time, remarks and date.

use std::ops::Range;

use anyhow::{Result, ensure};

use crate::notation::{self, LETTERS, PRIMES, is_separator};
use crate::turn::FACES;

/// Cubers' terms that would pass for turns. So would those that end in LL, such as PLL.
const TERMS: [&str; 7] = ["F2L", "BLD", "FMC", "OH", "PB", "SD", "N/A"];

/// What parts the cells of a table.
const CELL_MARKS: [char; 3] = [',', ';', '\t'];

/// No date with its time is longer.
const LONGEST_FIGURE: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A number, a time or a date.
    Figure,
    Prose,
    /// One letter or two: a turn, or a word of a title such as `Group B` or `My scrambles`.
    Short,
    /// Turns, perhaps with a slip.
    Turns,
}

impl Kind {
    fn may_be_moves(self) -> bool {
        matches!(self, Self::Short | Self::Turns)
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// A row without its comment, or the `[remark]` after its time.
pub fn without_remarks(row: &str) -> String {
    let row = if let Some((head, rest)) = row.split_once('[')
        && let Some((remark, rest)) = rest.split_once(']')
        && is_timed(head)
        // Brackets round moves are a commutator.
        && !(head.ends_with(' ') && notation::parse(&remark.replace(':', " ")).is_ok())
    {
        &format!("{head}{rest}")
    } else {
        row
    };
    // In `Scramble #1` or `1,#N/A,R U`, the sign starts no comment.
    let (head, _) = row.split_once('#').unwrap_or_default();
    let is_comment = words(head).next().is_none()
        || words(head).any(|word| kind(word).may_be_moves())
        || row[head.len()..].starts_with("# ");
    let sign = row.match_indices('#').nth(usize::from(!is_comment));
    row[..sign.map_or(row.len(), |(at, _)| at)].split("//").next().unwrap_or_default().into()
}

fn is_timed(head: &str) -> bool {
    words(head).all(is_figure)
        && words(head).any(|word| word.trim_end_matches('.').contains(['.', 'N']))
}

/// The part of a row that should be moves, or `None` if it is a title or a statistic.
pub fn moves(row: &str) -> Result<Option<&str>> {
    let row = without_label(row);
    let found = Vec::from_iter(words(row).map(|word| (kind(word), span(row, word))));
    if is_title(row, &found) {
        return Ok(None);
    }
    let is_moves = |(kind, _): &(Kind, _)| kind.may_be_moves();
    let is_cut_before = |at: usize| is_cut(&row[found[at - 1].1.end..found[at].1.start]);
    let first = found.iter().position(is_moves).unwrap_or(0);
    let last = found.iter().rposition(is_moves).unwrap_or(0);
    // Any other word that touches the moves may be a slip, and so is left for the parser to refuse.
    // So may a bare number after the row's other figures.
    let is_figure_before = |at: usize| match &found[..at] {
        [.., (Kind::Figure, _), (_, word)] if row[word.clone()].parse::<u8>().is_ok() => false,
        before => matches!(before, [.., (Kind::Figure, _)]),
    };
    let start = (1..=first).rfind(|&at| is_figure_before(at) || is_cut_before(at));
    let end = (last + 1..found.len())
        .find(|&at| is_cut_before(at) || is_postscript(&row[found[at].1.clone()]));
    let (head, rest) = row.split_at(found[start.unwrap_or(0)].1.start);
    let moves = &rest[..found[end.unwrap_or(found.len()) - 1].1.end - head.len()];
    ensure!(
        !has_columns(moves, head.contains([',', ';'])),
        "expected one scramble, found moves in several columns"
    );
    ensure!(words(moves).next() != Some("E1"), "E1 may be a label or a slice; write E1: or E");
    Ok(Some(moves))
}

fn span(row: &str, word: &str) -> Range<usize> {
    row.substr_range(word).expect("the word is part of the row").into()
}

/// What follows `Scramble 1:` or `T perm:`. After turns, a colon is a slip.
fn without_label(row: &str) -> &str {
    let is_in_time = |at: usize| row[at + 1..].starts_with(|c: char| c.is_ascii_digit());
    let Some((colon, _)) = row.match_indices(':').find(|&(at, _)| !is_in_time(at)) else {
        return row;
    };
    let name = Vec::from_iter(words(&row[..colon]).skip_while(|word| is_figure(word)));
    let kinds = Vec::from_iter(name.iter().map(|word| kind(word)));
    let is_turns = kinds.iter().filter(|kind| kind.may_be_moves()).count() > 1
        || !kinds.contains(&Kind::Prose) && notation::parse(&name.join(" ")).is_ok();
    if is_turns { row } else { &row[colon + 1..] }
}

fn is_title(row: &str, found: &[(Kind, Range<usize>)]) -> bool {
    let of_kind = |wanted| {
        found.iter().filter(move |(kind, _)| *kind == wanted).map(|(_, span)| &row[span.clone()])
    };
    let letters = of_kind(Kind::Short).filter(|word| word.len() == 1).count();
    let has_word = of_kind(Kind::Prose).any(|word| word.chars().count() > 2);
    of_kind(Kind::Turns).count() == 0
        && (of_kind(Kind::Short).count() == 0 || has_word && letters <= 1)
}

/// Whether the gap between two words parts the cells of a table.
fn is_cut(gap: &str) -> bool {
    gap.contains(CELL_MARKS) && !gap.contains(' ')
}

/// Whether these are cells of a table, such as a scramble and its solution. `R,U,F` is not,
/// and `R U, F D` only if the row `is_table` already.
fn has_columns(moves: &str, is_table: bool) -> bool {
    let moves = if is_table { moves.into() } else { moves.replace(", ", " ").replace("; ", " ") };
    let moves = moves.replace("\t ", " ").replace(" \t", " ");
    let counts = moves.split(CELL_MARKS).map(|cell| words(cell).count());
    counts.clone().filter(|&count| count > 0).count() > 1 && counts.max() > Some(1)
}

/// A date, or a count of turns such as `(18f*)`.
fn is_postscript(word: &str) -> bool {
    is_figure(word) && (word.starts_with('@') || word.contains(['-', '/', 'f', 'q']))
}

fn is_figure(word: &str) -> bool {
    let is_extra_scramble =
        word.starts_with('E') && word.len() > 2 && word.ends_with(['.', ':', ')']);
    let bare = word.replace("DNF", "0").replace("DNS", "0");
    let bare = bare[usize::from(is_extra_scramble)..].trim_start_matches(['(', '#', '@']);
    // The letters are those of a date, of seconds, and of a count of turns.
    let unit = ["s", "f)", "f*)", "q)", "q*)"].iter().find_map(|unit| bare.strip_suffix(unit));
    let marks = if bare.contains('-') { "-/.:+TZ" } else { "/().:+=%" };
    word.len() <= LONGEST_FIGURE
        && bare.starts_with(|c: char| c.is_ascii_digit())
        && unit.unwrap_or(bare).chars().all(|c| c.is_ascii_digit() || marks.contains(c))
}

fn kind(word: &str) -> Kind {
    let bare = word.trim_matches(|c: char| "().:!?".contains(c));
    let strange = bare.chars().filter(|&c| c.is_alphabetic() && !LETTERS.contains(c)).count();
    let is_spelt = bare.starts_with(char::is_alphabetic)
        && bare.chars().skip(1).all(char::is_lowercase)
        && !bare.chars().skip(1).eq(['w'])
        && !(bare.len() > 2 && bare.chars().all(|c| "urfdlb".contains(c)));
    let is_term = TERMS.contains(&bare)
        || bare.ends_with("LL") && !bare.chars().all(|c| FACES.contains(c))
        || ["3x3", "3×3"].iter().any(|size| bare.starts_with(size));
    let has_no_turn = !bare.contains(|c| LETTERS.contains(c) || PRIMES.contains(c))
        && (bare.len() > 2 || !bare.contains(|c: char| c.is_ascii_alphabetic()));
    if is_figure(word) {
        Kind::Figure
    } else if is_spelt && bare.len() <= 2 && bare.is_ascii() && !word.contains(['(', ')']) {
        Kind::Short
    } else if is_spelt && bare.chars().count() > 2 || is_term || has_no_turn || strange >= 2 {
        Kind::Prose
    } else {
        Kind::Turns
    }
}
