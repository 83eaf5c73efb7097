//! What a puzzle's boards look like, and how a line splits into cells.

use crate::common::lines::is_separator;

/// What people type for the blank among numbered tiles.
pub const BLANKS: [&str; 6] = ["_", ".", "-", "*", "x", "X"];

/// What may stand around and between cells, from least to most. Any of it may also name a piece, so
/// a line is read with as little as will do.
pub const PUNCTUATION: [&str; 3] = ["", "\"'“”‘’", ALL_PUNCTUATION];
pub const ALL_PUNCTUATION: &str = "\"'“”‘’[](){}|│/:=";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cells {
    /// One character each, with or without separators.
    Symbols,
    /// Each tile's number once. Single digits may run together.
    Numbers,
}

impl Cells {
    pub fn name(self) -> &'static str {
        match self {
            Self::Symbols => "one-character cells",
            Self::Numbers => "numbers",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    pub const fn cells(self) -> usize {
        self.rows * self.columns
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub cells: Cells,
    /// No two are equally wide.
    pub sizes: &'static [Size],
}

/// The parts of `text` between separators and `punctuation`.
pub fn fields<'a>(text: &'a str, punctuation: &str) -> Vec<&'a str> {
    let parts = text.split(|c| is_separator(c) || punctuation.contains(c));
    parts.filter(|part| !part.is_empty()).collect()
}

pub fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

pub fn is_number(field: &str) -> bool {
    field.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn is_tile(field: &str) -> bool {
    is_number(field) || BLANKS.contains(&field)
}

impl Format {
    /// The cells of a line that holds nothing else.
    pub fn bare_cells(self, text: &str) -> Vec<&str> {
        match self.cells {
            Cells::Symbols => fields(text, "").into_iter().flat_map(characters).collect(),
            Cells::Numbers => fields(text, ""),
        }
    }

    /// Whether `field` is `count` cells of a board of `size`, run together.
    pub fn is_run(self, field: &str, count: usize, size: Size) -> bool {
        let is_new_tile = |(at, cell)| is_tile(cell) && !field[..at].contains(cell);
        field.chars().count() == count
            && (self.cells == Cells::Symbols
                || size.cells() <= 9 && field.match_indices(|_| true).all(is_new_tile))
    }

    /// The cells of `text` if it is one row of a grid, and that grid's size.
    pub fn row(self, text: &str) -> Option<(Size, Vec<&str>)> {
        let text = match (self.cells, text.split_once(" # ")) {
            (Cells::Numbers, Some((row, _comment))) => row,
            _ => text,
        };
        let is_cell = |field: &&str| match self.cells {
            Cells::Symbols => field.chars().count() == 1,
            Cells::Numbers => is_tile(field),
        };
        PUNCTUATION.iter().find_map(|punctuation| {
            let fields = fields(text, punctuation);
            self.sizes.iter().find_map(|&size| match fields[..] {
                [run] if self.is_run(run, size.columns, size) => {
                    Some((size, characters(run).collect()))
                }
                _ => (fields.len() == size.columns && fields.iter().all(is_cell))
                    .then(|| (size, fields.clone())),
            })
        })
    }

    /// The counts of cells that a message offers: "9 or 16".
    pub fn list(self, count: impl Fn(Size) -> usize) -> String {
        self.sizes.iter().map(|&size| count(size).to_string()).collect::<Vec<_>>().join(" or ")
    }
}
