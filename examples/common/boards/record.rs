//! Finds the board on a line that may carry more: a label, a count of moves, a table's columns.

use anyhow::{Result, bail, ensure};

use super::format::{
    ALL_PUNCTUATION, Cells, Format, PUNCTUATION, Size, characters, fields, is_number, is_tile,
};

/// Cells that could be the board.
#[derive(Debug)]
pub struct Candidate<'a> {
    pub size: Size,
    pub cells: Vec<&'a str>,
    /// Set where nothing marks the board off from the numbers beside it.
    pub place: Option<Place>,
}

/// Where a board stands in a run of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub before: usize,
    pub after: usize,
}

impl Place {
    pub const AFTER_LABEL: Self = Self { before: 1, after: 0 };
}

/// Every stretch of `text` that has a board's count of cells, the likeliest first.
pub fn candidates(text: &str, format: Format) -> Result<Vec<Candidate<'_>>> {
    if format.cells == Cells::Numbers && outgrows_a_row(text, format) {
        return among_numbers(board_column(text, format)?, format);
    }
    let found = PUNCTUATION.iter().map(|marks| among_runs(&fields(text, marks), format));
    let mut found: Vec<Candidate<'_>> = found.flatten().collect();
    found.dedup_by(|one, other| one.cells == other.cells);
    Ok(found)
}

/// Boards typed as one field, as a field for each row, or as a field for each cell.
fn among_runs<'a>(fields: &[&'a str], format: Format) -> Vec<Candidate<'a>> {
    let mut found = Vec::new();
    for &size in format.sizes {
        for width in [size.cells(), size.columns, 1] {
            let fits = |field: &&str| format.is_run(field, width, size);
            let count = size.cells() / width;
            for (at, window) in fields.windows(count).enumerate() {
                if !window.iter().all(fits) {
                    continue;
                }
                // A like field next door is one cell or row too many, unless it is the only number.
                let is_label =
                    |field: &str| is_number(field) && !window.iter().any(|f| is_number(f));
                let beside = [fields[..at].last(), fields.get(at + count)];
                if count == 1 || beside.iter().flatten().all(|&f| !fits(f) || is_label(f)) {
                    let cells = window.iter().copied().flat_map(characters).collect();
                    found.push(Candidate { size, cells, place: None });
                }
            }
        }
    }
    found
}

fn count_tiles(text: &str) -> usize {
    fields(text, ALL_PUNCTUATION).into_iter().filter(|field| is_tile(field)).count()
}

/// Whether `text` has more numbers than a row and its label.
fn outgrows_a_row(text: &str, format: Format) -> bool {
    let tiles = count_tiles(text);
    format.sizes.iter().all(|size| tiles > size.columns + 1)
}

/// The part of `text` that brackets, quotes or a table's delimiter set apart for the board.
fn board_column(mut text: &str, format: Format) -> Result<&str> {
    let bracketed = text.find(['[', '{', '(']).zip(text.rfind([']', '}', ')']));
    let inside = bracketed.and_then(|(open, close)| text.get(open + 1..close));
    if let Some(inside) = inside.filter(|inside| outgrows_a_row(inside, format)) {
        let outside = count_tiles(text) - count_tiles(inside);
        ensure!(outside < format.sizes[0].cells() - 1, "expected one list of numbers, found more");
        text = inside;
    }
    for delimiter in ['"', '\'', '\t', '|', ';', ':', '=', '[', ']', ','] {
        let mut long = text.split(delimiter).filter(|part| outgrows_a_row(part, format));
        text = long.next().unwrap_or(text);
        ensure!(long.next().is_none(), "expected one list of numbers, found more");
    }
    Ok(text)
}

fn among_numbers(text: &str, format: Format) -> Result<Vec<Candidate<'_>>> {
    let (fields, count) = (fields(text, ALL_PUNCTUATION), count_tiles(text));
    // With many more numbers allowed, part of a larger board could pass for a smaller one.
    let fits = |size: &&Size| (size.cells()..=size.cells() * 5 / 4).contains(&count);
    let Some(&size) = format.sizes.iter().find(fits) else {
        bail!("expected {} numbers, found {count}", format.list(Size::cells));
    };
    // A column such as 0.25 is no tile, but it still shows where the board stands.
    let is_numeric = |field: &str| is_tile(field) || field.parse::<f64>().is_ok();
    let others = fields.iter().filter(|field| is_numeric(field)).count() - size.cells();
    let (mut found, mut before) = (Vec::new(), 0);
    for window in fields.windows(size.cells()) {
        if window.iter().all(|field| is_tile(field)) {
            let place = Place { before, after: others - before };
            found.push(Candidate { size, cells: window.to_vec(), place: Some(place) });
        }
        before += usize::from(is_numeric(window[0]));
    }
    ensure!(!found.is_empty(), "expected {} numbers with nothing between them", size.cells());
    found.sort_by_key(|candidate| candidate.place.is_some_and(|place| place.before != 1));
    Ok(found)
}

/// Whether all the numbers of `text` together could be an oblong board, such as one of 2×5.
pub fn could_be_oblong(text: &str) -> bool {
    let fields = fields(text, ALL_PUNCTUATION);
    let count = fields.len();
    let mut tiles: Vec<usize> = fields.iter().filter_map(|field| field.parse().ok()).collect();
    tiles.sort_unstable();
    (2..count).any(|side| count.is_multiple_of(side))
        && count.isqrt().pow(2) != count
        && (tiles.iter().copied().eq(0..count) || tiles.iter().copied().eq(1..=count))
}
