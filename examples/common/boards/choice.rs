//! Chooses among the ways to read a line. In a run of numbers the board can often start at two
//! places, and then the file's other lines show which is meant.

use std::collections::HashSet;

use anyhow::Result;

use super::format::Size;
use super::record::{Place, could_be_oblong};
use crate::common::lines::Line;
use crate::common::note;

/// The valid boards that a line, or the grid that starts on it, can be read as.
pub struct Readings<'a, T> {
    pub line: Line<'a>,
    pub size: Size,
    pub boards: Vec<(Option<Place>, T)>,
}

impl<T> Readings<'_, T> {
    fn is_certain(&self) -> bool {
        match self.boards[..] {
            [(None | Some(Place::AFTER_LABEL), _)] => true,
            [_] => !could_be_oblong(self.line.text),
            _ => false,
        }
    }
}

/// One board for each line. A line in doubt has its board where the certain lines have theirs.
pub fn choose<T>(all: Vec<Readings<'_, T>>) -> Result<Vec<T>> {
    let certain = all.iter().filter(|readings| readings.is_certain());
    let usual: HashSet<Place> = certain.filter_map(|readings| readings.boards[0].0).collect();
    // One extra number is a label, unless the other lines all have theirs after the board.
    let labels_are_unusual =
        usual.contains(&Place { before: 0, after: 1 }) && !usual.contains(&Place::AFTER_LABEL);

    let choose = |mut readings: Readings<'_, T>| {
        let has_label = readings.boards[0].0 == Some(Place::AFTER_LABEL);
        if has_label && readings.boards.len() > 1 && usual.is_empty() {
            let line = readings.line;
            note(format_args!("line {}: took the first number for a label: {line}", line.number));
        }
        if !readings.is_certain() {
            readings.boards.retain(|&(place, _)| match place {
                _ if has_label => place == Some(Place::AFTER_LABEL) && !labels_are_unusual,
                Some(place) => usual.contains(&place),
                None => false,
            });
        }
        match (readings.boards.pop(), readings.boards.pop()) {
            (Some((_, board)), None) => Ok(board),
            _ => Err(readings.line.error(
                "expected one board, found several ways to read one; put it alone or in brackets",
            )),
        }
    };
    all.into_iter().map(choose).collect()
}
