//! The contest's input format.

use std::fmt;
use std::str::FromStr;

use super::board::{Board, Query, check_size};
use super::memory;
use crate::puzzles::text::Reader;
use crate::{Cell, ParseError};

/// A board with its queries, in the contest's format.
///
/// ```text
/// 3 4 2          rows, columns, queries
/// 0 1 1 1
/// 0 1 1 0        1 is movable, 0 is fixed
/// 0 1 0 0
/// 3 2 1 2 2 2    row and column of the blank, the piece and the target, from 1
/// 1 2 2 2 3 2
/// ```
///
/// Parsing checks each query against the board. [`ParseError`] lists the accepted spellings.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Input {
    /// The board that all the queries share.
    pub board: Board,
    /// The queries, in order.
    pub queries: Vec<Query>,
}

impl FromStr for Input {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text);
        let [rows, columns, count] = reader.numbers("three numbers: rows, columns and queries")?;
        check_size(rows, columns).map_err(|error| reader.error(error))?;
        let board = Board::read(&mut reader, rows, columns)?;
        // A query takes twelve bytes at least, which caps the room that a false count can claim.
        let mut queries = memory::with_capacity(count.min(text.len() / 12))
            .map_err(|error| reader.error(error))?;
        for number in 1..=count {
            let numbers: [usize; 6] = reader.numbers(format_args!(
                "query {number} of {count}: the row and column of the blank, the piece and the target"
            ))?;
            if numbers.contains(&0) {
                return Err(reader.error("expected rows and columns counted from 1, found 0"));
            }
            let [blank, piece, target] =
                [0, 2, 4].map(|at| Cell::new(numbers[at] - 1, numbers[at + 1] - 1));
            let query = Query { blank, piece, target };
            board.check(query).map_err(|error| reader.error(error))?;
            queries.push(query);
        }
        reader.finish(format_args!("the header's query count of {count}"))?;
        Ok(Self { board, queries })
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { board, queries } = self;
        write!(f, "{} {} {}\n{board}", board.rows(), board.columns(), queries.len())?;
        queries.iter().try_for_each(|query| write!(f, "\n{query}"))
    }
}
