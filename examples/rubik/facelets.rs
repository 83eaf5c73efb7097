//! Spots a cube that is given by its 54 stickers, whose letters would pass for turns.

use crate::common::lines::Line;
use crate::turn::{FACES, PRIMES, without_comment};

/// Whether `lines` start with a cube: on one line, or a face or a row of stickers to a line.
pub fn start(lines: &[Line]) -> bool {
    let mut all = String::new();
    lines.iter().map_while(|line| stickers(line.text)).take(18).enumerate().any(|(index, more)| {
        all += &more;
        let counts = Vec::from_iter(FACES.chars().map(|face| all.matches(face).count()));
        // One line may have a few stickers too many or too few. A face's label is its tenth letter.
        let is_near = index == 0 && counts.iter().all(|count| (7..=11).contains(count));
        is_near || counts == [9; 6] || counts == [10; 6]
    })
}

/// The words of face letters on a line. `None` if it has too few, or a turn such as `R2` or `R'`.
fn stickers(line: &str) -> Option<String> {
    let text = without_comment(line);
    let is_face = |c| FACES.contains(c);
    let mut stickers = String::new();
    for word in text.split(|c: char| !c.is_alphanumeric() && !PRIMES.contains(c)) {
        let word = word.strip_circumfix('\'', '\'').unwrap_or(word);
        match word.trim_start_matches(is_face) {
            "" => stickers += word,
            rest if rest != word && !rest.starts_with(char::is_alphabetic) => return None,
            _ => {}
        }
    }
    (stickers.len() >= 3).then_some(stickers)
}
