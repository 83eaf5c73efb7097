//! The text formats, as people save them and as they get damaged.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use fastrand::Rng;
use puzzle_search::{ParseError, sliding, toy};

use crate::heap;

const SLIDING: &str = include_str!("../../examples/samples/sliding_block.txt");
const TOY: &str = include_str!("../../examples/samples/toy_board.txt");

trait Format: FromStr<Err = ParseError> + Display + Debug + PartialEq {}
impl<T: FromStr<Err = ParseError> + Display + Debug + PartialEq> Format for T {}

fn assert_spellings_agree<T: Format>(spaced: &str) {
    let clean = spaced.parse::<T>();
    assert!(clean.is_ok());
    let line_ends = ["\r\n", "\r", "\n\n", " \n  ", ",,\n;\n"].map(|end| spaced.replace('\n', end));
    let separators =
        ["\t", ",", ";", "\u{a0}", ", "].map(|separator| spaced.replace(' ', separator));
    let wrapped = [
        format!("\u{feff}{spaced}"),
        format!("{spaced}\u{1a}"),
        format!("\n{spaced}\u{1a}\r\n"),
        spaced.trim_end().into(),
    ];
    for text in line_ends.iter().chain(&separators).chain(&wrapped) {
        assert_eq!(text.parse::<T>(), clean, "{text:?}");
    }
}

#[test]
fn every_spelling_reads_as_the_clean_one() {
    assert_spellings_agree::<sliding::Input>(SLIDING);
    assert_spellings_agree::<sliding::Board>("0 1\n1 1\n1 0\n");
    assert_spellings_agree::<toy::Puzzle>(&TOY.replace('1', "1 "));
    assert_spellings_agree::<toy::Board>(&TOY[..20].replace('0', "0 "));
    assert_eq!(SLIDING.replace("0 1 1 0", "0110").parse::<sliding::Input>(), SLIDING.parse());
    assert_eq!(
        TOY.parse(),
        Ok(toy::Puzzle::new(toy::Board::from_bits(0xF0E2), toy::Board::from_bits(0xA5A5)))
    );
}

fn assert_refused<T: Format>(text: &str, line: usize, message: &str) {
    let error = text.parse::<T>().expect_err(text);
    assert_eq!(error.line(), line, "{error}");
    assert!(
        error.to_string().starts_with(&format!("line {line}: expected"))
            && error.to_string().contains(message),
        "{error}"
    );
}

#[test]
fn a_fault_is_reported_with_its_line() {
    for (old, new, line, message) in [
        ("3 4 2", "Sample\n3 4 2", 1, "three numbers: rows, columns and queries, found \"Sample\""),
        ("3 4 2", "3 4 2 1", 1, "three numbers"),
        ("3 4 2", "3 +4 2", 1, "three numbers"),
        ("3 4 2", "3 4 99999999999999999999999999999999999999999", 1, "999\"…"),
        ("3 4 2", "2049 4 2", 1, "1 to 2048 rows"),
        ("3 4 2", "3 4 4000000000000", 7, "query 3 of 4000000000000"),
        ("3 4 2", "3 4 1", 6, "the end of the input"),
        ("0 1 1 0", "\r\n0 1 1", 4, "4 cells, each 0 or 1, found 3"),
        ("0 1 1 0", "0 2 1 0", 3, "found '2'"),
        ("3 2 1 2 2 2", "3 2 1 2 0 2", 5, "counted from 1"),
        ("3 2 1 2 2 2", "3 2 1 2 2", 5, "query 1 of 2"),
        ("3 2 1 2 2 2", "3 2 1 2 2 5", 5, "the target on the 3 by 4 board"),
    ] {
        assert_refused::<sliding::Input>(&SLIDING.replace(old, new), line, message);
    }
    assert_refused::<sliding::Board>("", 1, "the end of the input");
    assert_refused::<sliding::Board>("11\n1", 2, "2 cells");
    assert_refused::<sliding::Board>(&"11\n".repeat(2049), 2049, "1 to 2048 rows");
    assert_refused::<toy::Puzzle>(&TOY[..20], 5, "the end of the input");
    assert_refused::<toy::Puzzle>(&format!("{TOY}0000"), 10, "after two boards");
    assert_refused::<toy::Board>(TOY, 6, "after four rows");
}

fn assert_refused_memory_is_an_error<T: Format>(text: &str) {
    let (parsed, heap) = heap::measure(|| text.parse::<T>());
    assert!(parsed.is_ok() && heap.requests > 0);
    for request in 0..heap.requests {
        let error = heap::refusing(request, || text.parse::<T>()).expect_err(text);
        assert!(error.to_string().contains("memory"), "{error}");
    }
}

#[test]
fn memory_refused_while_reading_is_an_error() {
    assert_refused_memory_is_an_error::<sliding::Input>(SLIDING);
    assert_refused_memory_is_an_error::<sliding::Board>(&"0110100111\n".repeat(500));
    assert_eq!(heap::measure(|| TOY.parse::<toy::Puzzle>().unwrap()).1.requests, 0);
}

#[test]
fn a_row_that_is_too_long_is_counted_and_not_kept() {
    let row = "1".repeat(100_000);
    let (second, input) = (format!("11\n{row}"), format!("1 2 0\n{row}"));
    let ((), heap) = heap::measure(|| {
        assert_refused::<sliding::Board>(&row, 1, "found 1 by 100000");
        assert_refused::<sliding::Board>(&second, 2, "found 100000");
        assert_refused::<sliding::Input>(&input, 2, "found 100000");
        assert_refused::<toy::Board>(&row, 1, "found 100000");
    });
    assert!(heap.peak < 10_000, "{heap:?}");
}

/// Parses `text`, and says whether it was accepted. What is accepted must print and parse back.
fn round_trip<T: Format>(text: &str) -> bool {
    let Ok(value) = text.parse::<T>() else { return false };
    assert_eq!(value.to_string().parse(), Ok(value), "{text:?}");
    true
}

fn assert_survives_damage<T: Format>(sample: &str) {
    let alphabet: Vec<char> = "0011129 \n\r,;-+x\0\u{1a}\u{feff}é\u{2028}".chars().collect();
    let (mut rng, mut accepted) = (Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let mut damaged: Vec<char> = sample.chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..damaged.len());
            damaged.splice(
                at..at + rng.usize(..2),
                rng.choice(&alphabet).copied().filter(|_| rng.u8(..4) > 0),
            );
        }
        accepted += usize::from(round_trip::<T>(&String::from_iter(damaged)));
        round_trip::<T>(
            &(0..rng.usize(..30))
                .map(|_| if rng.u8(..9) == 0 { rng.char(..) } else { alphabet[rng.usize(..9)] })
                .collect::<String>(),
        );
    }
    assert!((30..2970).contains(&accepted), "{accepted}");
}

#[test]
fn damaged_and_arbitrary_text_is_refused_or_parses_back() {
    assert_survives_damage::<sliding::Input>(SLIDING);
    assert_survives_damage::<sliding::Board>("0111\n0110\n0100");
    assert_survives_damage::<toy::Puzzle>(TOY);
    assert_survives_damage::<toy::Board>(&TOY[..20]);
}
