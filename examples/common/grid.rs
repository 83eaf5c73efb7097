//! Reads a maze as equally long rows of `#`, `.`, `S` and `E`.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use puzzle_search::Cell;

use crate::common::lines::{Line, lines};
use crate::spaces::{self, SPACES};

pub fn read(text: &str) -> Result<Vec<Vec<char>>> {
    let rows: Vec<Line> = lines(text).collect();
    let mut marks = HashSet::new();
    for row in &rows {
        check_symbols(row.text, &mut marks).map_err(|cause| row.error(cause))?;
    }
    let Some(first) = rows.first() else { bail!("expected a maze, found an empty input") };
    if !text.contains('.') || rows.iter().any(|row| row.text.contains(SPACES)) {
        return spaces::read(text, &rows);
    }
    // Dots are the floor, so the spaces round a row mean nothing, and a short row is a mistake.
    let width = first.text.len();
    if let Some(row) = rows.iter().find(|row| row.text.len() != width) {
        return Err(row.error(format_args!("expected {width} cells, found {}", row.text.len())));
    }
    Ok(rows.iter().map(|row| row.text.chars().collect()).collect())
}

pub fn find(maze: &[Vec<char>], mark: char) -> Result<Cell> {
    let mut rows = maze.iter().enumerate();
    rows.find_map(|(row, cells)| Some(Cell::new(row, cells.iter().position(|&c| c == mark)?)))
        .with_context(|| format!("expected one {mark} in the maze, found none"))
}

pub fn is_floor(maze: &[Vec<char>], cell: Cell) -> bool {
    maze.get(cell.row).and_then(|row| row.get(cell.column)).is_some_and(|&c| c != '#')
}

fn check_symbols(row: &str, marks: &mut HashSet<char>) -> Result<()> {
    for symbol in row.chars().filter(|symbol| !SPACES.contains(symbol)) {
        match symbol {
            '#' | '.' => {}
            'S' | 'E' => ensure!(marks.insert(symbol), "expected one {symbol}, found a second"),
            _ => bail!("expected #, ., a space, S or E, found {symbol:?}"),
        }
    }
    Ok(())
}
