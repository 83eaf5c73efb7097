//! The two goals in common use. Either is the other turned by 180° with its tiles renumbered, so
//! the search and its tables need to know only one.

use std::fmt;
use std::str::FromStr;

use puzzle_search::Direction;

#[derive(Clone, Copy, Debug)]
pub enum Goal {
    BlankFirst,
    BlankLast,
}

impl Goal {
    /// The position that is to the blank-first goal as `tiles` is to this one.
    pub fn as_blank_first(self, tiles: &[u8]) -> Vec<u8> {
        let count = tiles.len() as u8;
        match self {
            Self::BlankFirst => tiles.to_vec(),
            Self::BlankLast => tiles.iter().rev().map(|tile| (count - tile) % count).collect(),
        }
    }

    /// What a step on the position from [`as_blank_first`](Self::as_blank_first) is on the real one.
    pub fn real_step(self, step: Direction) -> Direction {
        match self {
            Self::BlankFirst => step,
            Self::BlankLast => step.opposite(),
        }
    }
}

impl FromStr for Goal {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "first" | "blank-first" => Ok(Self::BlankFirst),
            "last" | "blank-last" => Ok(Self::BlankLast),
            _ => Err("expected first or last"),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BlankFirst => "blank-first",
            Self::BlankLast => "blank-last",
        })
    }
}
