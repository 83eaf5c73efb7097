//! Boards, queries, and what can be wrong with them.

use std::fmt;
use std::str::FromStr;

use super::memory;
use crate::puzzles::text::Reader;
use crate::{Cell, ParseError, SearchError};

/// The most rows, and the most columns, that a board can have.
pub const MAX_SIDE: usize = 2048;

/// Which cells are movable and which are fixed.
///
/// It parses from and prints as one line of digits a row: `1` for movable, `0` for fixed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    columns: usize,
    movable: Vec<bool>,
}

/// Asks for the fewest moves that bring the piece on `piece` to `target`.
///
/// It prints as its three cells, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    /// The one empty cell.
    pub blank: Cell,
    /// Where the marked piece starts.
    pub piece: Cell,
    /// Where it has to go. A fixed cell is allowed, and has no solution.
    pub target: Cell,
}

/// Why a board or a query was refused. Messages count rows and columns from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The board is empty, or larger than [`MAX_SIDE`] allows.
    #[error("expected 1 to {MAX_SIDE} rows and columns, found {rows} by {columns}")]
    Size {
        /// How many rows there are, or had been read.
        rows: usize,
        /// How many columns there are.
        columns: usize,
    },

    /// A row is not as long as the first.
    #[error("expected {columns} cells in row {}, found {found}", row + 1)]
    Ragged {
        /// The row, counted from 0.
        row: usize,
        /// The length of the first row.
        columns: usize,
        /// The length of this one.
        found: usize,
    },

    /// A cell of the query is not on the board.
    #[error("expected the {role} on the {rows} by {columns} board, found it at {cell}")]
    OffBoard {
        /// `"blank"`, `"piece"` or `"target"`.
        role: &'static str,
        /// The cell.
        cell: Cell,
        /// The board's height.
        rows: usize,
        /// The board's width.
        columns: usize,
    },

    /// The blank or the piece is on a fixed cell.
    #[error("expected the {role} on a movable cell, found it on the fixed cell {cell}")]
    OnFixedCell {
        /// `"blank"` or `"piece"`.
        role: &'static str,
        /// The cell.
        cell: Cell,
    },

    /// The blank and the piece are on one cell.
    #[error("expected the blank and the piece on different cells, found both at {cell}")]
    BlankOnPiece {
        /// The cell.
        cell: Cell,
    },

    /// The allocator refused memory for the board or for a search.
    #[error(transparent)]
    Search(#[from] SearchError),
}

pub(super) fn check_size(rows: usize, columns: usize) -> Result<(), Error> {
    let fits = |side| (1..=MAX_SIDE).contains(&side);
    if fits(rows) && fits(columns) { Ok(()) } else { Err(Error::Size { rows, columns }) }
}

/// Reads a row onto `movable`, and counts its cells.
fn read_row(
    reader: &mut Reader<'_>,
    width: Option<usize>,
    movable: &mut Vec<bool>,
) -> Result<usize, ParseError> {
    memory::reserve(movable, width.unwrap_or(MAX_SIDE)).map_err(|error| reader.error(error))?;
    reader.row(width, |cell| {
        // A row that does not fit is too long, and will be refused.
        if movable.len() < movable.capacity() {
            movable.push(cell);
        }
    })
}

impl Board {
    /// A board from rows of cells, `true` for movable.
    ///
    /// # Errors
    ///
    /// [`Error::Size`] and [`Error::Ragged`], and [`Error::Search`] if memory runs out.
    pub fn from_rows<R: AsRef<[bool]>>(rows: impl IntoIterator<Item = R>) -> Result<Self, Error> {
        let (mut movable, mut width) = (Vec::new(), None);
        for (row, cells) in rows.into_iter().enumerate() {
            let cells = cells.as_ref();
            let columns = *width.get_or_insert(cells.len());
            check_size(row + 1, columns)?;
            if cells.len() != columns {
                return Err(Error::Ragged { row, columns, found: cells.len() });
            }
            memory::reserve(&mut movable, columns)?;
            movable.extend_from_slice(cells);
        }
        let columns = width.ok_or(Error::Size { rows: 0, columns: 0 })?;
        Ok(Self { columns, movable })
    }

    /// Reads the rows of a board whose size has been checked.
    pub(super) fn read(
        reader: &mut Reader<'_>,
        rows: usize,
        columns: usize,
    ) -> Result<Self, ParseError> {
        let mut movable =
            memory::with_capacity(rows * columns).map_err(|error| reader.error(error))?;
        for _ in 0..rows {
            read_row(reader, Some(columns), &mut movable)?;
        }
        Ok(Self { columns, movable })
    }

    pub(super) fn try_clone(&self) -> Result<Self, SearchError> {
        Ok(Self { columns: self.columns, movable: memory::collect(self.movable.iter().copied())? })
    }

    /// The board's height.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.movable.len() / self.columns
    }

    /// The board's width.
    #[must_use]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether `cell` is on the board and not fixed.
    #[must_use]
    pub fn is_movable(&self, cell: Cell) -> bool {
        self.contains(cell) && self.movable[cell.row * self.columns + cell.column]
    }

    fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows() && cell.column < self.columns
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &[bool]> {
        self.movable.chunks(self.columns)
    }

    pub(super) fn check(&self, query: Query) -> Result<(), Error> {
        let roles = [("blank", query.blank), ("piece", query.piece), ("target", query.target)];
        if let Some(&(role, cell)) = roles.iter().find(|(_, cell)| !self.contains(*cell)) {
            return Err(Error::OffBoard { role, cell, rows: self.rows(), columns: self.columns });
        }
        if let Some(&(role, cell)) = roles[..2].iter().find(|(_, cell)| !self.is_movable(*cell)) {
            return Err(Error::OnFixedCell { role, cell });
        }
        if query.blank == query.piece {
            return Err(Error::BlankOnPiece { cell: query.piece });
        }
        Ok(())
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let (mut movable, mut rows, mut width) = (Vec::new(), 0, None);
        loop {
            let columns = read_row(&mut reader, width, &mut movable)?;
            (rows, width) = (rows + 1, Some(columns));
            check_size(rows, columns).map_err(|error| reader.error(error))?;
            if reader.at_end() {
                return Ok(Self { columns, movable });
            }
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (row, cells) in self.lines().enumerate() {
            let digits: String = cells.iter().map(|&cell| if cell { '1' } else { '0' }).collect();
            write!(f, "{}{digits}", if row == 0 { "" } else { "\n" })?;
        }
        Ok(())
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.blank, self.piece, self.target)
    }
}
