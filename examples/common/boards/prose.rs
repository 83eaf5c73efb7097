//! Tells the lines that hold no board from those that hold a mistyped one. A line in doubt counts
//! as a board, so that it is refused and not lost.

use super::format::{ALL_PUNCTUATION, Cells, Format, fields, is_tile};

/// The starts of a comment, of a Markdown code fence, and of a spreadsheet's note on its delimiter.
const REMARKS: [&str; 3] = ["//", "```", "sep="];

/// A comment, a rule between rows, or a bracket on a line of its own.
pub fn is_comment_or_rule(text: &str, format: Format) -> bool {
    let fields = fields(text, "");
    let is_marker = fields[0].chars().all(|c| c == '#' || c == '%');
    let is_comment = match format.cells {
        // `#7` is a label.
        Cells::Numbers => {
            is_marker || text.strip_prefix('#').is_some_and(|t| t.starts_with(char::is_alphabetic))
        }
        // `#` is also a wall or a piece.
        Cells::Symbols => {
            let is_packed_row = fields.len() == 1 && format.row(text).is_some();
            let is_spaced_row = fields.len() > 2 && fields.iter().all(|f| f.chars().count() == 1);
            is_marker && !is_packed_row && !is_spaced_row
        }
    };
    let is_rule = |c: char| "-=+~|:[](){}".contains(c) || ('─'..='╿').contains(&c);
    is_comment
        || REMARKS.iter().any(|start| text.starts_with(start))
        || fields.iter().all(|field| field.chars().all(is_rule))
}

/// The header of a table whose columns are only numbered, and whose first column holds labels.
pub fn numbers_the_columns(text: &str, below: &str) -> bool {
    text.starts_with(",0,1,2,") && !below.starts_with(',')
}

/// The one or two numbers of a line such as `4`, `6 6` or `4x5`.
pub fn dimensions(text: &str) -> Option<Vec<usize>> {
    let numbers = fields(text, "xX×").into_iter().map(|field| field.parse().ok());
    numbers.collect::<Option<Vec<_>>>().filter(|numbers| matches!(numbers.len(), 1 | 2))
}

/// Whether the line introduces a board to be reached, and not one to be solved.
pub fn names_a_goal(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let is_one_of = |word: &str, of: &[&str]| of.iter().any(|w| w.eq_ignore_ascii_case(word));
    words.next().is_some_and(|word| is_one_of(word, &["goal", "target"]))
        && words.all(|word| is_one_of(word, &["state", "board", "position", "is"]))
}

/// A title, or the header of a table.
pub fn is_title(text: &str, format: Format) -> bool {
    let parts = fields(text, ALL_PUNCTUATION);
    let mut neighbours = parts.iter().flat_map(|part| pairs(part));
    let has_word = neighbours.any(|(one, next)| one.is_alphabetic() && next.is_alphanumeric());
    let cells = format.sizes[0].cells();
    // A damaged board keeps its look: numbers in a run, or symbols that repeat or stand alone.
    let resembles_board = match format.cells {
        Cells::Numbers => {
            let is_packed =
                |part: &&str| part.chars().filter(char::is_ascii_digit).count() + 2 >= cells;
            parts.windows(3).any(|three| three.iter().all(|part| is_tile(part)))
                || parts.iter().any(is_packed)
        }
        Cells::Symbols => {
            let is_packed = |part: &&str| {
                4 * part.chars().count() >= 3 * cells
                    && (doubles(part) >= 2 || part.is_ascii() && !part.contains(char::is_lowercase))
            };
            let joined = parts.concat();
            let joined = joined.trim_matches(['#', '-', '*']);
            doubles(joined) >= (joined.chars().count() / 9).max(2)
                || parts.iter().any(is_packed)
                || parts.windows(cells / 2).any(|run| run.iter().all(|part| part.len() == 1))
        }
    };
    has_word && !resembles_board
}

/// Whether a line that is as long as a row could be a word, such as `Easy` or `Start:`.
pub fn is_word(text: &str) -> bool {
    let text = text.trim_end_matches(':');
    text.starts_with(char::is_alphabetic)
        && text.chars().skip(1).all(|c| c.is_alphanumeric() && !c.is_uppercase())
        && doubles(text) <= 1
}

/// How often a character follows itself. Pieces make that common in boards; in words it is rare.
fn doubles(text: &str) -> usize {
    pairs(text).filter(|(one, next)| one == next).count()
}

fn pairs(text: &str) -> impl Iterator<Item = (char, char)> {
    text.chars().zip(text.chars().skip(1))
}
