//! Tells floor from margin in a maze that has spaces for floor.

use std::iter;

use anyhow::{Error, Result};

use crate::common::lines::{Line, untrimmed_lines};
use crate::common::note;

/// Text from a web page has no-break spaces.
pub const SPACES: [char; 2] = [' ', '\u{a0}'];

/// `visible` has the lines of `text` that are not blank, trimmed. There is at least one.
pub fn read(text: &str, visible: &[Line]) -> Result<Vec<Vec<char>>> {
    let all: Vec<Line> = untrimmed_lines(text).collect();
    let (top, bottom) = (visible[0].number - 1, visible[visible.len() - 1].number - 1);
    let rows = &all[top..=bottom];
    let typed_width = length(rows[0].text);
    let is_full = |row: &Line| length(row.text) == typed_width;
    // Otherwise an editor has stripped the ends of the lines, or added to them.
    let is_rectangle = rows.iter().all(is_full);
    let indent = indentation(rows, visible)?;
    let width = rows.iter().map(|row| length(row.text.trim_end())).max().unwrap_or(0);
    if let Some(&blank) = rows.iter().find(|row| length(row.text) < width && is_blank(row)) {
        return Err(doubt(blank, "a blank line may be a row of floor or a gap"));
    }

    let maze = cells(rows, indent, width);
    if is_spaced_out(&maze) {
        return Err(rows[0].error("spaces may be floor or stand between cells; close the cells up"));
    }
    let column = |at: usize| Vec::from_iter(maze.iter().map(|row| row[at]));
    let edges =
        [column(0), column(width - indent - 1), maze[0].clone(), maze[bottom - top].clone()];
    if edges.iter().all(|edge| is_outer_wall(edge)) {
        return Ok(maze);
    }
    let [left, right, upper, lower] = edges.map(|edge| margin_matters(&edge));
    if left && indent > 0 {
        return Err(doubt(rows[0], "leading spaces may be floor or indentation"));
    }
    if right && !is_rectangle {
        if let Some(&row) = rows.iter().find(|row| length(row.text) > width) {
            return Err(doubt(row, "trailing spaces may be floor or a margin"));
        }
        note("filled short rows up with floor; if a whole column was stripped, write floor as `.`");
    }
    let mut span = [top, bottom];
    for (end, step, matters) in [(0, -1, upper), (1, 1, lower)] {
        match all.get(span[end].wrapping_add_signed(step)) {
            Some(blank) if is_rectangle && is_full(blank) => span[end] = blank.number - 1,
            Some(&blank) if matters => {
                return Err(doubt(blank, "a blank line may be a row of floor or a margin"));
            }
            _ => {}
        }
    }
    Ok(cells(&all[span[0]..=span[1]], indent, if is_rectangle { typed_width } else { width }))
}

/// How much white space all the rows start with.
fn indentation(rows: &[Line], visible: &[Line]) -> Result<usize> {
    let drawn = || rows.iter().filter(|row| !is_blank(row));
    let leading = |row: &Line| length(row.text) - length(row.text.trim_start());
    let indent = drawn().map(leading).min().unwrap_or(0);
    let tabs = |row: &Line| row.text.trim_end().matches('\t').count();
    let has_odd_tab = |row: &&Line| {
        tabs(row) != tabs(&rows[0]) || row.text.trim_end().chars().skip(indent).any(|c| c == '\t')
    };
    if let Some(row) = drawn().find(has_odd_tab) {
        return Err(row.error("a tab has no fixed width; use spaces"));
    }
    let would_line_up = visible.iter().all(|row| {
        row.text.starts_with('#')
            && row.text.ends_with('#')
            && length(row.text) == length(visible[0].text)
    });
    match drawn().find(|row| leading(row) != leading(&rows[0])) {
        Some(&row) if would_line_up => {
            Err(doubt(row, "leading spaces may be floor or uneven indentation"))
        }
        _ => Ok(indent),
    }
}

fn cells(rows: &[Line], indent: usize, width: usize) -> Vec<Vec<char>> {
    let cells = |row: &Line| {
        let filled = row.text.chars().chain(iter::repeat(' ')).take(width).skip(indent);
        filled.map(|c| if "#SE".contains(c) { c } else { '.' }).collect()
    };
    rows.iter().map(cells).collect()
}

/// Whether the top is `# # #`, and every other column is empty.
fn is_spaced_out(maze: &[Vec<char>]) -> bool {
    maze[0].windows(3).any(|three| three == ['#', '.', '#'])
        && maze.iter().all(|row| row.iter().skip(1).step_by(2).all(|&cell| cell == '.'))
}

/// `S` and `E` may be doors in it.
fn is_outer_wall(edge: &[char]) -> bool {
    edge.starts_with(&['#']) && edge.ends_with(&['#']) && !edge.contains(&'.')
}

/// Floor beyond an edge is of use only as a way round a wall between two openings.
fn margin_matters(edge: &[char]) -> bool {
    edge.split(|&cell| cell == '#').filter(|opening| !opening.is_empty()).count() > 1
}

fn doubt(line: Line, cause: &str) -> Error {
    line.error(format_args!("{cause}; write all floor as `.`"))
}

fn is_blank(line: &Line) -> bool {
    line.text.trim().is_empty()
}

fn length(text: &str) -> usize {
    text.chars().count()
}
