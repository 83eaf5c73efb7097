//! Finds the cubes in a file: scrambles, facelets, and a timer's rows among its statistics.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use crate::common::lines::{Line, lines};
use crate::common::note;
use crate::facelets;
use crate::geometry::{STICKERS, Stickers};
use crate::notation::{self, PRIMES};
use crate::row::{self, words};
use crate::turn::FACES;

/// A word of this length with no prime or half turn is meant as facelets, whatever is wrong with it.
const FACELET_WORD: RangeInclusive<usize> = 40..=70;

/// Facelets take the most lines when each row of each face has its own.
const MOST_LINES: usize = 18;

/// How many letters they are with a label for each face.
const LABELLED: usize = STICKERS + FACES.len();

pub fn read(text: &str) -> Result<Vec<Stickers>> {
    let (lines, mut cubes) = (Vec::from_iter(lines(text)), Vec::new());
    let rows = Vec::from_iter(lines.iter().map(|line| row::without_remarks(line.text)));
    let mut at = 0;
    while let Some(&line) = lines.get(at) {
        let (cube, len) = match spread_facelets(&rows[at..]) {
            Some((colours, len)) => (facelets::cube(&colours).map(Some), len),
            None => (cube_in(&rows[at], line), 1),
        };
        cubes.extend(cube.map_err(|cause| line.error(cause))?);
        at += len;
    }
    ensure!(!cubes.is_empty(), "line 1: expected a scramble, found the end of the input");
    Ok(cubes)
}

/// The cube of one row, as it is held after any moves. `None` for a comment or a title.
fn cube_in(row: &str, line: Line) -> Result<Option<Stickers>> {
    if let Some(word) = words(row).find(|word| is_facelet_word(word.trim_matches(['\'', '.']))) {
        let is_alone = matches!(row::moves(&row.replacen(word, "", 1)), Ok(None));
        ensure!(is_alone, "expected facelets alone, found more beside them");
        let letters = word.to_uppercase().replace(['\'', '.', '/'], "");
        return facelets::cube(&Vec::from_iter(letters.chars())).map(Some);
    }
    let Some(moves) = row::moves(row)? else {
        ensure!(!words(row).any(is_face), "expected 54 facelets, found only some");
        if !row.trim().is_empty() {
            note(format_args!("passed over line {}, which has no scramble: {line}", line.number));
        }
        return Ok(None);
    };
    let is_bare = !moves.contains(|c: char| PRIMES.contains(c) || c.is_ascii_digit());
    let letters = String::from_iter(words(moves));
    ensure!(
        !is_bare
            || !(words(moves).any(is_face)
                || FACELET_WORD.contains(&letters.len()) && has_twins(&letters)),
        "expected 54 facelets; if these are turns, write R2 for RR"
    );
    let is_by_pieces = words(moves).map(str::len).eq([2; 12].into_iter().chain([3; 8]));
    ensure!(!(is_bare && is_by_pieces), "expected turns or facelets, found a list of pieces");

    let cube = notation::parse(moves)?;
    let is_upright = (4..STICKERS).step_by(9).all(|centre| usize::from(cube.0[centre]) == centre);
    if is_upright { Ok(Some(cube)) } else { facelets::cube(&facelets::letters(cube)).map(Some) }
}

fn is_facelet_word(word: &str) -> bool {
    let is_turns = || word.contains('2') && notation::parse(word).is_ok();
    FACELET_WORD.contains(&word.len())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || "/?".contains(c))
        && !is_turns()
}

fn is_colour(letter: char) -> bool {
    FACES.contains(letter.to_ascii_uppercase()) || "WYOG".contains(letter.to_ascii_uppercase())
}

/// Stickers are often like their neighbours, and turns never are.
fn has_twins(letters: &str) -> bool {
    letters.as_bytes().array_windows().any(|[a, b]| a == b)
}

/// Whether this looks like the stickers of a face, or of several.
fn is_face(word: &str) -> bool {
    (8..*FACELET_WORD.start()).contains(&word.len())
        && word.chars().all(is_colour)
        && has_twins(word)
}

/// The facelets that `rows` start with, in words or lines of their own, and how many rows they take.
fn spread_facelets(rows: &[String]) -> Option<(Vec<char>, usize)> {
    let (mut all, mut any_twins) = (Vec::new(), false);
    for (len, row) in (1..).zip(rows.iter().take(MOST_LINES)) {
        let letters = stickers(row)?;
        any_twins |= has_twins(&letters);
        all.extend(letters.chars());
        let colours = match all.len() {
            LABELLED => without_face_labels(&all)?,
            STICKERS => all.clone(),
            _ => continue,
        };
        return (any_twins || facelets::cube(&colours).is_ok()).then_some((colours, len));
    }
    None
}

/// The facelets of six faces in any order, if each begins with its own letter.
fn without_face_labels(letters: &[char]) -> Option<Vec<char>> {
    let face = |label| letters.chunks(10).find(|face| face[0] == label).map(|face| &face[1..]);
    Some(FACES.chars().map(face).collect::<Option<Vec<_>>>()?.concat())
}

/// The letters of a row that has only those of faces or colours, after any label and number.
fn stickers(row: &str) -> Option<String> {
    let is_label = |name: &str| name.chars().any(|c| c.is_alphabetic() && !is_colour(c));
    let row = row.split_once(':').filter(|(name, _)| is_label(name)).map_or(row, |(_, rest)| rest);
    let row = row.trim_start_matches(|c: char| c.is_ascii_digit() || ".)".contains(c));
    let letters =
        String::from_iter(words(row).flat_map(str::chars).filter(|&c| !":[]|".contains(c)));
    (letters.len() >= 3 && letters.chars().all(is_colour)).then(|| letters.to_ascii_uppercase())
}
