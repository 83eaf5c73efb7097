//! Finds the levels in an XSB collection, among its titles and comments.

use anyhow::{Result, bail};

use crate::block;
use crate::common::lines::{Line, lines, untrimmed_lines};
use crate::level::Level;
use crate::row::Row;

pub fn read(text: &str) -> Result<Vec<Result<Level>>> {
    let all: Vec<Line> = untrimmed_lines(text).collect();
    let (mut levels, mut rows) = (Vec::new(), Vec::new());
    let mut rest = &all[..];
    while let [line, after @ ..] = rest {
        rest = &after[comment_length(*line, after)..];
        let row = parse_row(*line);
        let block_ends = row.is_none() || rest.is_empty();
        rows.extend(row);
        if block_ends {
            levels.extend(block::levels(&rows));
            rows.clear();
        }
    }
    match lines(text).next() {
        _ if !levels.is_empty() => Ok(levels),
        Some(line) => Err(line.error("expected a level with walls of # and a player, found none")),
        None => bail!("expected a level, found an empty input"),
    }
}

/// How many of the lines `after` belong to a block from `Comment:` to `Comment-End:`, which may
/// hold pictures. Without its end, a comment is one line.
fn comment_length(line: Line, after: &[Line]) -> usize {
    let has_key = |line: &Line, key: &str| {
        line.text.trim_start().get(..key.len()).is_some_and(|start| start.eq_ignore_ascii_case(key))
    };
    if !has_key(&line, "comment:") {
        return 0;
    }
    let is_end = |line: &Line| has_key(line, "comment-end") || has_key(line, "comment_end");
    let next = after.iter().position(|line| is_end(line) || has_key(line, "comment:"));
    next.filter(|&index| is_end(&after[index])).unwrap_or(0)
}

/// `None` for a blank line, and for text that cannot be a row.
fn parse_row(line: Line) -> Option<Row> {
    let text = line.text.split(';').next().unwrap_or("").trim_end();
    let row = Row::new(Line { text, ..line });
    (text.contains('#') || (!text.is_empty() && row.stray.is_none())).then_some(row)
}
