//! Reads a file of boards as people save them: each on a line, with or without other columns, or
//! as a grid; among comments, titles and lines that give the size. What could be a board and is not
//! a valid one is refused.
//!
//! `format` splits a line into cells, `record` finds a board among other columns, `prose` knows
//! the lines that hold none, and `choice` settles the lines that can be read in two ways.

mod choice;
mod format;
mod prose;
mod record;

use anyhow::{Error, Result, bail};
use choice::Readings;
#[allow(unused_imports, reason = "each example uses a part")]
pub use format::{BLANKS, Cells, Format, Size};

use super::lines::{Line, lines};
use super::note;

/// A longer run of text may be a grid of another size. No grid of symbols has so few rows.
const MOST_TITLES_IN_A_ROW: usize = 3;

/// The boards of `text`. `parse` gets each one's cells, row by row, and says whether they are valid.
///
/// A fault on any line is reported before any board is returned. Titles are noted on standard error.
pub fn read<T>(text: &str, format: Format, parse: fn(&[&str]) -> Result<T>) -> Result<Vec<T>> {
    let mut reader =
        Reader { format, parse, boards: Vec::new(), titles: Vec::new(), numbers: Vec::new() };
    let is_content = |line: &Line<'_>| {
        !prose::is_comment_or_rule(line.text, format) || reader.bare(*line).is_some()
    };
    let lines: Vec<Line<'_>> = lines(text).filter(is_content).collect();
    let mut rest = &lines[..];
    while let Some(&line) = rest.first() {
        rest = &rest[reader.take(line, rest)?..];
    }
    match lines.first() {
        None => bail!("line 1: expected a puzzle, found the end of the input"),
        Some(&line) if reader.boards.is_empty() => return Err(reader.no_board(line)),
        Some(_) => reader.check_numbers()?,
    }
    let boards = choice::choose(reader.boards)?;
    for (_, title) in reader.titles {
        note(format_args!("line {}: skipped as a title: {title}", title.number));
    }
    Ok(boards)
}

struct Reader<'a, T> {
    format: Format,
    parse: fn(&[&str]) -> Result<T>,
    boards: Vec<Readings<'a, T>>,
    /// Each title, after the index of the board below it.
    titles: Vec<(usize, Line<'a>)>,
    /// Likewise, the lines of one or two numbers.
    numbers: Vec<(usize, Line<'a>, Vec<usize>)>,
}

impl<'a, T> Reader<'a, T> {
    /// Reads what starts on `line`, the first of `rest`, and tells how many lines that takes.
    fn take(&mut self, line: Line<'a>, rest: &[Line<'a>]) -> Result<usize> {
        let is_first = self.boards.is_empty() && self.titles.is_empty();
        let below = rest.get(1).filter(|_| is_first);
        if below.is_some_and(|below| prose::numbers_the_columns(line.text, below.text)) {
            self.titles.push((0, line));
        } else if let Some(readings) = self.bare(line) {
            self.boards.push(readings);
        } else if line.text.contains('\0') {
            return Err(line.error("expected UTF-8 text, found a zero byte as in UTF-16"));
        } else if prose::names_a_goal(line.text) {
            return Err(line.error("expected only boards to solve, found a goal; see --help"));
        } else if let Some((size, _)) = self.format.row(line.text) {
            match self.grid(rest, size) {
                Ok(readings) => {
                    self.boards.push(readings);
                    return Ok(size.rows);
                }
                Err(_) if prose::is_word(line.text) && self.starts_a_board(&rest[1..]) => {
                    self.titles.push((self.boards.len(), line));
                }
                Err(error) => return Err(error),
            }
        } else {
            match (self.record(line), prose::dimensions(line.text)) {
                (Ok(readings), _) => self.boards.push(readings),
                (_, Some(numbers)) => self.numbers.push((self.boards.len(), line, numbers)),
                _ if self.is_title(line) => self.titles.push((self.boards.len(), line)),
                (Err(error), _) => return Err(error),
            }
        }
        Ok(1)
    }

    /// The board of a line that holds nothing else, however it is spaced.
    fn bare(&self, line: Line<'a>) -> Option<Readings<'a, T>> {
        let cells = self.format.bare_cells(line.text);
        let &size = self.format.sizes.iter().find(|size| size.cells() == cells.len())?;
        Some(Readings { line, size, boards: vec![(None, (self.parse)(&cells).ok()?)] })
    }

    fn record(&self, line: Line<'a>) -> Result<Readings<'a, T>> {
        let found =
            record::candidates(line.text, self.format).map_err(|cause| line.error(cause))?;
        let Some(likeliest) = found.first() else { return Err(self.no_board(line)) };
        let parsed = found.iter().map(|one| Some((one.place, (self.parse)(&one.cells).ok()?)));
        let mut boards: Vec<_> = parsed.flatten().collect();
        if boards.is_empty() {
            boards.push((None, (self.parse)(&likeliest.cells).map_err(|cause| line.error(cause))?));
        }
        boards.shrink_to_fit();
        Ok(Readings { line, size: likeliest.size, boards })
    }

    fn grid(&self, lines: &[Line<'a>], size: Size) -> Result<Readings<'a, T>> {
        let Size { rows, columns } = size;
        let mut cells = Vec::new();
        for (row, line) in (1..).zip(lines.iter().take(rows)) {
            match self.format.row(line.text) {
                Some((found, more)) if found == size => cells.extend(more),
                _ => {
                    let cells = self.format.cells.name();
                    let cause = format!("expected {columns} {cells}, as row {row} of {rows}");
                    return Err(line.error(cause));
                }
            }
        }
        let line = lines[0];
        if lines.len() < rows {
            let cause = format!("expected a grid of {rows} rows from here, found {}", lines.len());
            return Err(line.error(cause));
        }
        let board = (self.parse)(&cells).map_err(|cause| {
            line.error(format!("{cause}, in the grid that ends on line {}", lines[rows - 1].number))
        })?;
        Ok(Readings { line, size, boards: vec![(None, board)] })
    }

    fn starts_a_board(&self, lines: &[Line<'a>]) -> bool {
        lines.first().is_some_and(|&line| match self.format.row(line.text) {
            Some((size, _)) => self.grid(lines, size).is_ok(),
            None => self.record(line).is_ok(),
        })
    }

    fn is_title(&self, line: Line<'a>) -> bool {
        let in_a_row = self.titles.iter().rev().take_while(|&&(next, _)| next == self.boards.len());
        // Within a table, a line with columns is a record that has lost its board.
        let columns = |line: Line<'a>| line.text.split(['\t', ',', ';', '|']);
        let has_columns = |line| columns(line).count() > 1;
        let is_record = has_columns(line)
            && match (self.boards.last(), self.titles.last()) {
                (Some(above), _) => has_columns(above.line) && line.text.contains(char::is_numeric),
                (None, Some(&(_, header))) => {
                    has_columns(header) && columns(line).any(|column| column.parse::<u64>().is_ok())
                }
                (None, None) => false,
            };
        prose::is_title(line.text, self.format)
            && in_a_row.count() < MOST_TITLES_IN_A_ROW
            && !is_record
    }

    /// Numbers above a board are its size, its number in the file, or the count of all boards.
    fn check_numbers(&self) -> Result<()> {
        for (next, line, numbers) in &self.numbers {
            let Some(below) = self.boards.get(*next) else { return Err(self.no_board(*line)) };
            let Size { rows, columns } = below.size;
            let fits = match numbers[..] {
                [one] if *next == 0 && one == self.boards.len() => true,
                [one] => [rows, columns, next + 1].contains(&one),
                _ => numbers[..] == [rows, columns] || numbers[..] == [columns, rows],
            };
            if !fits {
                let cause = format!("expected the size of the board below, {columns}×{rows}");
                return Err(line.error(cause));
            }
        }
        Ok(())
    }

    fn no_board(&self, line: Line<'_>) -> Error {
        let (board, row) = (self.format.list(Size::cells), self.format.list(|size| size.columns));
        let name = self.format.cells.name();
        line.error(format!("expected a board of {board} {name}, a row of {row}, or a # comment"))
    }
}
