//! Finds the cubes in a file: scrambles, facelets, and a timer's rows among its statistics.

use anyhow::{Result, ensure};

use crate::common::lines::{Line, lines};
use crate::common::note;
use crate::facelets;
use crate::geometry::{STICKERS, Stickers};
use crate::notation::{self, LETTERS, PRIMES, is_separator};
use crate::turn::FACES;

/// One word of this many letters is meant as facelets, whatever is wrong with it.
const LONG_WORD: usize = 40;

pub fn read(text: &str) -> Result<Vec<Stickers>> {
    let (lines, mut cubes) = (Vec::from_iter(lines(text)), Vec::new());
    let mut rest = &lines[..];
    while let [line, ..] = rest {
        let (cube, len) = match facelets_at(rest) {
            Some((colours, len)) => (facelets::cube(&colours).map(Some), len),
            None => (scramble(*line), 1),
        };
        cubes.extend(cube.map_err(|cause| line.error(cause))?);
        rest = &rest[len..];
    }
    ensure!(!cubes.is_empty(), "line 1: expected a scramble, found the end of the input");
    Ok(cubes)
}

/// The cube that a line's moves give, as it is then held. `None` for a comment or a title.
fn scramble(line: Line) -> Result<Option<Stickers>> {
    let text = without_comment(line.text);
    let (moves, is_timed) = moves_of(text);
    if !words(moves).any(|word| word.contains(char::is_alphanumeric))
        || !is_timed && is_title(moves)
        || is_statistic(text)
    {
        if !text.trim().is_empty() {
            note(format_args!("passed over line {}, which has no scramble: {line}", line.number));
        }
        return Ok(None);
    }
    let cube = notation::parse(moves)?;
    ensure!(!has_columns(moves), "expected one scramble, found moves in several columns");
    facelets::cube(&facelets::letters(cube)).map(Some)
}

/// Whether these are cells of a table, such as a scramble and its solution. `R,U,F` and `R U, F D` are not.
fn has_columns(moves: &str) -> bool {
    let moves = moves.replace(", ", " ").replace("; ", " ");
    let counts = moves.split([',', ';', '\t']).map(|cell| words(cell).count());
    counts.clone().filter(|&count| count > 0).count() > 1 && counts.max() > Some(1)
}

fn without_comment(line: &str) -> &str {
    line.split('#').next().and_then(|text| text.split("//").next()).unwrap_or_default()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// A row without its name, number, time, remark and date, and whether it had both a number and a time.
fn moves_of(row: &str) -> (&str, bool) {
    let mut rest =
        row.split_once(':').filter(|(name, _)| is_title(name)).map_or(row, |(_, rest)| rest);
    let mut figures = 0;
    loop {
        rest = rest.trim_start_matches(is_separator);
        let is_figure = |c: char| c.is_ascii_digit() || "().:+=".contains(c);
        let penalty =
            ["DNF", "DNS"].iter().find_map(|mark| rest.trim_start_matches('(').strip_prefix(mark));
        let after = penalty.unwrap_or(rest).trim_start_matches(is_figure);
        let figure = &rest[..rest.len() - after.len()];
        // On larger cubes, a number that touches a face is a layer. And a bracket may open the moves.
        let is_apart = after.is_empty()
            || after.starts_with(|c| is_separator(c) || c == '[')
            || figure.ends_with(['.', ':', ')']);
        if !is_apart || !figure.contains(char::is_alphanumeric) || figure.ends_with('(') {
            break;
        }
        figures += 1;
        let remark = after.strip_prefix('[').and_then(|remark| remark.split_once(']'));
        rest = remark.map_or(after, |(_, after)| after);
    }
    let is_date = |word: &&str| {
        word.starts_with('@') || word.get(4..5) == Some("-") && word[..4].parse::<u16>().is_ok()
    };
    let date = words(rest).find(is_date).and_then(|date| rest.find(date));
    (&rest[..date.unwrap_or(rest.len())], figures >= 2)
}

/// Whether this is a name and figures, as in `best: 14.02 (σ = 2.31)`.
fn is_statistic(row: &str) -> bool {
    let Some((name, value)) = row.split_once(':') else { return false };
    let value = value.trim().replace("DNF", "").replace("N/A", "");
    let is_move = |word| notation::parse(word).is_ok();
    (is_title(name) || words(name).count() == 1 && name.contains(char::is_alphabetic))
        && !value.starts_with(char::is_alphabetic)
        && !value.contains(char::is_uppercase)
        && !words(&value).any(is_move)
}

/// Whether this is prose, and no scramble with a slip in it. A title may end in a letter, as `Group B` does.
fn is_title(text: &str) -> bool {
    let is_prose = |word: &str| {
        let strange = word.chars().filter(|&c| c.is_alphabetic() && !LETTERS.contains(c)).count();
        let is_spelt = word.len() > 2
            && word.contains(['a', 'e', 'i', 'o'])
            && !word.chars().skip(1).any(|c| c.is_uppercase() || PRIMES.contains(c));
        strange >= 2 || is_spelt || word.starts_with("3x3")
    };
    let moves =
        words(text).filter(|word| notation::parse(word.trim_matches(['(', ')'])).is_ok()).count();
    words(text).any(is_prose)
        && (moves == 0
            || moves == 1
                && words(text).next().is_some_and(|first| first.len() > 2 && is_prose(first)))
}

/// The facelets that `lines` start with, and how many lines they take: one, or one for each face or row.
fn facelets_at(lines: &[Line]) -> Option<(Vec<char>, usize)> {
    let (first, _) = moves_of(without_comment(lines[0].text));
    let is_long = |word: &&str| {
        word.len() >= LONG_WORD && word.bytes().all(|byte| byte.is_ascii_alphabetic())
    };
    if let Some(word) = words(first).map(|word| word.trim_matches('\'')).find(is_long) {
        return Some((word.to_uppercase().chars().collect(), 1));
    }
    let mut all = Vec::new();
    for (len, line) in (1..).zip(lines.iter().take(18)) {
        all.extend(stickers(line.text)?);
        let counts = Vec::from_iter(
            all.iter().map(|a| all.iter().filter(|&b| a == b).count()).take(2 * STICKERS),
        );
        let is_near = |range: std::ops::RangeInclusive<usize>| {
            counts.iter().all(|count| range.contains(count))
        };
        // One line may have a few stickers too many or too few. A face's label is its tenth letter.
        if all.len() == 60
            && is_near(10..=10)
            && FACES.chars().all(|face| all.iter().step_by(10).any(|&label| label == face))
        {
            let mut faces = Vec::from_iter(all.chunks(10));
            faces.sort_by_key(|face| FACES.find(face[0]));
            return Some((faces.iter().flat_map(|face| &face[1..]).copied().collect(), len));
        } else if all.len() == STICKERS && is_near(9..=9)
            || len == 1 && (50..=60).contains(&all.len()) && is_near(7..=11)
        {
            return Some((all, len));
        }
    }
    None
}

/// The letters of faces or colours on a line. `None` if it has too few, or a turn such as `R2` or `R'`.
fn stickers(line: &str) -> Option<Vec<char>> {
    let (text, _) = moves_of(without_comment(line));
    let letters = text.chars().filter(|&c| !is_separator(c) && !":[]|".contains(c));
    let letters = Vec::from_iter(letters.map(|c| c.to_ascii_uppercase()));
    (letters.len() >= 3 && letters.iter().all(|&c| FACES.contains(c) || "WYOG".contains(c)))
        .then_some(letters)
}
