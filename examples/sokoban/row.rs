//! One row of a level, in the symbols that XSB and `.slc` files share.

use anyhow::Result;

use crate::common::lines::Line;

pub struct Row<'a> {
    pub line: Line<'a>,
    /// Only `#@+$*.` and space.
    pub symbols: Vec<u8>,
    /// The first character that is no symbol.
    pub stray: Option<char>,
}

impl<'a> Row<'a> {
    pub fn new(line: Line<'a>) -> Self {
        let text = line.text.trim_end();
        let mut symbols: Vec<u8> = text.chars().filter_map(symbol).collect();
        symbols.truncate(symbols.trim_ascii_end().len());
        Self { line, symbols, stray: text.chars().find(|&c| is_stray(c)) }
    }

    pub fn check(&self) -> Result<()> {
        let Some(stray) = self.stray else { return Ok(()) };
        Err(match stray {
            '\t' => self.line.error("a tab has no fixed width; use spaces"),
            _ if is_run_length(stray) => {
                self.line.error("run-length encoding is not supported; write the rows out")
            }
            _ => self.line.error(format_args!("{stray:?} is no XSB symbol")),
        })
    }
}

pub fn is_stray(c: char) -> bool {
    symbol(c).is_none()
}

pub fn is_run_length(c: char) -> bool {
    c.is_ascii_digit() || "|()".contains(c)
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
