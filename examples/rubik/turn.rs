//! Face turns, and their notation.

use std::fmt;

use anyhow::{Result, bail};

/// In this order, a third of a turn about a corner takes each face to the next of its three, and
/// each face is opposite to the one three on.
pub const FACES: &str = "URFDLB";

pub const PRIMES: &str = "'’‘′`´";

/// Three for each face: a quarter clockwise, a half, and a quarter back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn(u8);

impl Turn {
    pub const COUNT: usize = 18;

    #[inline]
    pub fn new(face: usize, quarters: usize) -> Self {
        Self((3 * face + quarters - 1) as u8)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn face(self) -> usize {
        self.index() / 3
    }

    #[inline]
    pub fn quarters(self) -> usize {
        self.index() % 3 + 1
    }

    /// The same turn as it looks after `thirds` of a turn of the whole cube about a corner.
    pub fn tilted(self, thirds: usize) -> Self {
        Self::new(self.face() / 3 * 3 + (self.face() + thirds) % 3, self.quarters())
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", &FACES[self.face()..][..1], ["", "2", "'"][self.quarters() - 1])
    }
}

/// The turns on a line, which may begin with a number such as `1.` and end in a comment.
pub fn parse(line: &str) -> Result<Vec<Turn>> {
    let text = without_comment(line);
    // On larger cubes, a number that touches a face is a layer.
    let is_number =
        |label: &str| !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_digit());
    let label =
        text.split_once(['.', ':', ')', ',', ';', ' ', '\t']).filter(|(label, _)| is_number(label));
    let text = label.map_or(text, |(_, rest)| rest);
    let (mut turns, mut symbols) = (Vec::new(), text.chars().peekable());
    while let Some(symbol) = symbols.next() {
        if symbol.is_whitespace() || ",;\"“”".contains(symbol) {
            continue;
        }
        let Some(face) = FACES.find(symbol) else {
            bail!("expected turns of the faces U R F D L B, such as R U2 F', found {symbol:?}");
        };
        let quarters =
            symbols.next_if(|c| matches!(c, '1'..='3')).map_or(1, |c| c as usize - '0' as usize);
        let is_back = symbols.next_if(|&c| PRIMES.contains(c)).is_some();
        turns.push(Turn::new(face, if is_back { 4 - quarters } else { quarters }));
    }
    Ok(turns)
}

pub fn without_comment(line: &str) -> &str {
    line.split('#').next().and_then(|text| text.split("//").next()).unwrap_or_default()
}
