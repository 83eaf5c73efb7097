//! `klotski`: its answers and its symbols.

use crate::program::{assert_answers, assert_refused, on_sample, run};

#[test]
fn klotski_takes_81_moves_that_play() {
    let shown = on_sample("klotski", &["--states", "--show"]);
    assert!(shown.starts_with("81 25955 13011\n"));
    let last: Vec<&str> = shown.split_whitespace().rev().take(20).collect();
    assert_eq!([last[1], last[2], last[5], last[6]], ["A"; 4]);
    assert_eq!(
        run("klotski", &[], "\u{feff}HAAI HAAI JKNL JKOL P@@Q\r\n\r\n@@@@@@@@@@@@@AA@@AA@\u{1a}"),
        "-1\n0\n"
    );
}

#[test]
fn four_symbols_are_empty_cells() {
    let layouts =
        ["..", "__", "00", "@@", "._", "0@"].map(|gap| format!("HAAIHAAIJBBKJNOKP{gap}Q"));
    assert_answers("klotski", &[layouts.join("\n")], layouts.len(), "81");
}

#[test]
fn pieces_take_any_symbol() {
    let layouts =
        ["2113211345564786900A", "haaihaaijbbkjnokp..q", "张曹曹马张曹曹马黄关关赵黄甲乙赵丙..丁"];
    assert_answers("klotski", &[layouts.join("\n")], layouts.len(), "81");
}

#[test]
fn other_conventions_are_refused() {
    for (layout, cause) in [
        ("HAAIHAAIJBBKJNOKPXYQ", "expected an empty cell"),
        ("HAAIHAAIJBBKJNOKP--Q", "expected an empty cell"),
        ("HAAIHAAIJBBKJSSKS..S", "a symbol of its own"),
        ("VAAVVAAVVBBVVNOVP..Q", "a symbol of its own"),
        ("HHJJPAABN.AABO.IIKKQ", "'A' is no such piece"),
        ("AABBAABBJCCKJNOKP..Q", "one 2×2 block, found 2"),
        ("HAAIHCCIJBBKJNOKP..Q", "one 2×2 block, found 0"),
        ("1AA21AA2344536758..0", "0 may be a numbered piece"),
    ] {
        assert_refused("klotski", &format!("HAAIHAAIJBBKJNOKP..Q\n{layout}"), 2, cause);
    }
}
