//! Finds the levels in an `.slc` collection, which is XML: a `<Level>` has an `<L>` for each row.

use anyhow::{Result, anyhow, ensure};
use roxmltree::{Document, Node, ParsingOptions};

use crate::common::lines::Line;
use crate::level::Level;
use crate::row::Row;

/// The title of an XSB collection may start with `<` too.
pub fn is_xml(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with("<?xml") || (text.starts_with('<') && text.contains("</L"))
}

pub fn read(text: &str) -> Result<Vec<Result<Level>>> {
    // The parser counts only line feeds.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, options).map_err(|cause| {
        use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
        let number = match cause {
            UnclosedRootNode | UnexpectedEndOfStream => text.lines().count(),
            _ => cause.pos().row as usize,
        };
        anyhow!("line {number}: the XML is not well formed: {cause}")
    })?;

    // `text_pos_at` would count from the top of the file for every row.
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let number = |node: Node| 1 + line_ends.partition_point(|&end| end < node.range().start);
    let level = |level: Node| {
        let rows: Vec<Row> = named(level, "L")
            .map(|row| Row::new(Line { number: number(row), text: row.text().unwrap_or("") }))
            .collect();
        ensure!(!rows.is_empty(), "line {}: the level has no <L> rows", number(level));
        Level::new(&rows)
    };
    let root = document.root_element();
    let levels: Vec<_> = named(root, "Level").map(level).collect();
    ensure!(!levels.is_empty(), "line {}: expected a <Level>, found none", number(root));
    Ok(levels)
}

fn named<'a, 'input>(
    parent: Node<'a, 'input>,
    name: &str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    parent.descendants().filter(move |node| node.has_tag_name(name))
}
