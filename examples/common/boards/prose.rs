//! Tells the lines that hold no board from those that hold a mistyped one. A line in doubt counts
//! as a board, so that it is refused and not lost.

use super::format::{ALL_PUNCTUATION, Cells, Format, fields, is_number, is_tile};

/// A comment, a rule between rows, or a bracket on a line of its own.
pub fn is_comment_or_rule(text: &str, format: Format) -> bool {
    let fields = fields(text, "");
    // `#` is also a wall or a piece.
    let could_be_cells = format.cells == Cells::Symbols
        && (format.row(text).is_some_and(|_| fields.len() == 1)
            || fields.len() > 2 && fields.iter().all(|field| field.chars().count() == 1));
    let is_rule = |c: char| "-=+~`|:[](){}".contains(c) || ('─'..='╿').contains(&c);
    text.starts_with("//")
        || fields[0].chars().all(|c| c == '#' || c == '%') && !could_be_cells
        || fields.iter().all(|field| field.chars().all(is_rule))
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
    let has_word = parts.iter().any(|part| {
        let pairs = part.chars().zip(part.chars().skip(1));
        pairs.into_iter().any(|(one, next)| one.is_alphabetic() && next.is_alphanumeric())
    });
    let cells = format.sizes[0].cells();
    let resembles_board = match format.cells {
        Cells::Numbers => {
            let is_packed = |part: &&str| {
                part.chars().filter(char::is_ascii_digit).count() >= cells
                    || is_number(part) && part.len() + 2 >= cells
            };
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

/// Whether a line that is as long as a row could be a word, such as `Easy` or `puzzle`.
pub fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().skip(1).all(|c| c.is_alphanumeric() && !c.is_uppercase())
        && doubles(text) <= 1
}

/// How often a character follows itself. Pieces make that common in boards; in words it is rare.
fn doubles(text: &str) -> usize {
    text.chars().zip(text.chars().skip(1)).filter(|(one, next)| one == next).count()
}
