//! Finds the levels in an XSB collection, among its titles and comments.

use anyhow::{Result, bail};

use crate::common::lines::{Line, lines};
use crate::level::{Level, Row};

pub fn read(text: &str) -> Result<Vec<Level>> {
    let all = indented_lines(text);
    let (mut levels, mut rows) = (Vec::new(), Vec::new());
    let mut rest = &all[..];
    while let [line, after @ ..] = rest {
        rest = &after[comment_length(*line, after)..];
        let row = parse_row(*line)?;
        let level_ends = row.is_none() || rest.is_empty();
        rows.extend(row);
        if level_ends {
            // Nothing but `#` is a rule or a banner.
            if rows.iter().any(|row| row.symbols.trim_ascii().iter().any(|&symbol| symbol != b'#'))
            {
                levels.push(Level::new(&rows)?);
            }
            rows.clear();
        }
    }
    match lines(text).next() {
        _ if !levels.is_empty() => Ok(levels),
        Some(line) => Err(line.error("expected a level with walls of #, found none")),
        None => bail!("expected a level, found an empty input"),
    }
}

/// Unlike `lines`, keeps the blank lines and the indentation, which both have a meaning here.
fn indented_lines(text: &str) -> Vec<Line<'_>> {
    let text = text.trim_end().trim_end_matches('\u{1a}');
    (1..)
        .zip(text.lines().flat_map(|line| line.trim_end().split('\r')))
        .map(|(number, text)| Line { number, text: text.trim_start_matches('\u{feff}') })
        .collect()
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

/// `None` for a line of text.
fn parse_row(line: Line) -> Result<Option<Row>> {
    let text = line.text.split(';').next().unwrap_or("").trim_end();
    if !text.contains('#') {
        return Ok(None);
    }
    let Some(stray) = text.chars().find(|&c| symbol(c).is_none()) else {
        let symbols: Vec<u8> = text.chars().filter_map(symbol).collect();
        return Ok(Some(Row { line, symbols: symbols.trim_ascii_end().to_vec() }));
    };

    // `#12` and `## Easy ##` are titles, but `#@$x.#` is a row with a mistake.
    let has_word = text
        .split(|c: char| !c.is_alphabetic())
        .any(|word| word.chars().count() > 1 && word.chars().any(|c| symbol(c).is_none()));
    let is_encoded = |c: char| c.is_ascii_digit() || "|()".contains(c);
    if has_word || !text.ends_with(['#', '|']) {
        Ok(None)
    } else if stray == '\t' {
        Err(line.error("a tab has no fixed width; use spaces"))
    } else if is_encoded(stray) {
        Err(line.error("run-length encoding is not supported; write the rows out"))
    } else if text.trim_start().starts_with('#') {
        Err(line.error(format_args!("{stray:?} is no XSB symbol")))
    } else {
        Ok(None)
    }
}

fn symbol(c: char) -> Option<u8> {
    match c {
        '#' | '@' | '+' | '$' | '*' | '.' => Some(c as u8),
        ' ' | '-' | '_' | '\u{a0}' => Some(b' '),
        'p' => Some(b'@'),
        'P' => Some(b'+'),
        'b' => Some(b'$'),
        'B' => Some(b'*'),
        _ => None,
    }
}
