//! Tells levels from decoration in a block of XSB lines that look like rows.

use std::ops::Range;

use anyhow::Result;

use crate::common::note;
use crate::level::Level;
use crate::row::{Row, is_run_length, is_stray};

pub fn levels(block: &[Row]) -> Vec<Result<Level>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    for part in block.split(is_divider) {
        let span = start..start + part.len();
        start = span.end + 1;
        if is_decoration(part) {
            // A solved level that lacks its player looks the same.
            if count(part, b"*") > 0 {
                let line = part[0].line;
                note(format_args!(
                    "line {}: no player; skipped as decoration: {line}",
                    line.number
                ));
            }
        } else if let Some(above) = spans.last_mut()
            && are_halves(&block[above.clone()], part)
        {
            above.end = span.end;
        } else {
            spans.push(span);
        }
    }
    spans.into_iter().map(|span| Level::new(&block[span])).collect()
}

/// A row of `-`, or a title such as `#12`. Either may also lie within a level.
fn is_divider(row: &Row) -> bool {
    match row.stray {
        None => !row.line.text.contains(['#', '@', '$']),
        Some(stray) => is_title(row.line.text.trim(), stray),
    }
}

/// `#12` and `## Easy ##` are titles, but `#@$x.#` and `#@$.oops` are rows with a mistake.
fn is_title(text: &str, stray: char) -> bool {
    let is_piece_of_row = |run: &str| run.contains('#') && run.contains(['@', '$']);
    let has_word = text
        .split(|c: char| !c.is_alphabetic())
        .any(|word| word.chars().count() > 1 && word.chars().any(is_stray));
    let is_framed_number =
        text.starts_with('#') && text.trim_matches(['#', ' ']).parse::<u32>().is_ok();
    let has_shape_of_row = text.ends_with(['#', '|'])
        && (text.starts_with('#') || stray == '\t' || is_run_length(stray));
    !text.split(is_stray).any(is_piece_of_row)
        && (has_word || is_framed_number || !has_shape_of_row)
}

/// Lettering and banners have no player, and nothing left to push or to fill.
fn is_decoration(rows: &[Row]) -> bool {
    count(rows, b"@+$.") == 0 && rows.iter().all(|row| matches!(row.stray, None | Some('\t')))
}

/// Whether a divider runs through one level, and not between two.
fn are_halves(above: &[Row], below: &[Row]) -> bool {
    let has_own_task = |rows| count(rows, b"$*") > 0 && count(rows, b"$*") == count(rows, b".*+");
    count(above, b"@+") + count(below, b"@+") <= 1
        && !(has_own_task(above) && has_own_task(below))
        && Level::new(above).is_err()
        && Level::new(below).is_err()
}

fn count(rows: &[Row], wanted: &[u8]) -> usize {
    rows.iter().flat_map(|row| &row.symbols).filter(|symbol| wanted.contains(symbol)).count()
}
