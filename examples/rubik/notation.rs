//! Reads moves as cubers write them: `R U2 F' (Rw M) y (R U)3`.

use std::iter::Peekable;
use std::str::Chars;

use anyhow::{Context, Result, bail, ensure};

use crate::common::lines;
use crate::geometry::Stickers;
use crate::turn::FACES;

pub const PRIMES: &str = "'’‘′`´";

/// Every letter that a move can have.
pub const LETTERS: &str = "URFDLBurfdlbMESxyzXYZw";

/// A table's cells may be quoted.
pub fn is_separator(symbol: char) -> bool {
    lines::is_separator(symbol) || "\"“”".contains(symbol)
}

/// What the moves do, all together.
pub fn parse(text: &str) -> Result<Stickers> {
    // The moves so far, and those before each open bracket.
    let (mut moves, mut outer) = (Stickers::solved(), Vec::new());
    // Cube Explorer parts the two phases with a dot.
    let text = text.replacen(" . ", " ", 1);
    let mut symbols = text.chars().peekable();
    while let Some(symbol) = symbols.next() {
        match symbol {
            '(' => outer.push(std::mem::replace(&mut moves, Stickers::solved())),
            ')' => {
                let before = outer.pop().context("expected a ( before this )")?;
                ensure!(
                    !is_times(symbols.clone()),
                    "an x after a ) may be a repeat or a rotation; write )2 or ) x2"
                );
                symbols.next_if(|c| "*×^".contains(*c));
                moves = before.then(with_suffix(moves, u64::MAX, &mut symbols)?);
            }
            _ if is_separator(symbol) => {}
            _ => moves = moves.then(with_suffix(quarter(symbol, &mut symbols)?, 3, &mut symbols)?),
        }
    }
    ensure!(outer.is_empty(), "expected a ), found the end of the line");
    Ok(moves)
}

/// Whether `x2` or ` x3` follows. Only ` x2` is a usual rotation.
fn is_times(mut ahead: Peekable<Chars>) -> bool {
    let is_apart = ahead.next_if_eq(&' ').is_some();
    let count = ahead.next_if(|c| "xX".contains(*c)).and(ahead.next_if(char::is_ascii_digit));
    count.is_some_and(|count| !is_apart || count != '2')
}

/// A quarter of the move with this letter.
fn quarter(letter: char, symbols: &mut Peekable<Chars>) -> Result<Stickers> {
    // Each turns some layers as the face in its place of `FACES` does.
    let (face, depths) = if let Some(face) = FACES.find(letter) {
        (face, 0..1 + usize::from(symbols.next_if_eq(&'w').is_some()))
    } else if let Some(face) = "urfdlb".find(letter) {
        (face, 0..2)
    } else if let Some(face) = "SEM".find(letter) {
        (2 + face, 1..2)
    } else if let Some(face) = "yxz".find(letter.to_ascii_lowercase()) {
        (face, 0..3)
    } else {
        bail!("expected moves such as R U2 F' Rw M y (R U)3, found {letter:?}");
    };
    Ok(depths.fold(Stickers::solved(), |moves, depth| moves.then(Stickers::quarter(face, depth))))
}

/// `moves` under the count and the prime that follow, in either order.
fn with_suffix(moves: Stickers, most: u64, symbols: &mut Peekable<Chars>) -> Result<Stickers> {
    let prime = |symbols: &mut Peekable<Chars>| symbols.next_if(|&c| PRIMES.contains(c)).is_some();
    let is_back = prime(symbols);
    let digits = String::from_iter(std::iter::from_fn(|| symbols.next_if(char::is_ascii_digit)));
    let times = if digits.is_empty() { Some(1) } else { digits.parse().ok() };
    let times = times.filter(|&times| times <= most && !digits.starts_with('0'));
    let moves =
        moves.repeated(times.with_context(|| format!("expected a count from 1 to {most}"))?);
    Ok(if is_back || prime(symbols) { moves.inverse() } else { moves })
}
