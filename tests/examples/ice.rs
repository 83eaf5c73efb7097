//! `ice`, on levels small enough to work out by hand.

use crate::program::{finish, on_sample, run, start};

#[test]
fn the_report_says_whether_the_best_is_alone() {
    let sample = "best: URUR (4), the only one that short\nnext: ";
    assert!(on_sample("ice", &[]).starts_with(sample));
    assert!(on_sample("ice", &[]).ends_with(" (6)\nstuck: 4 of 11 places (36%)\n"));
    assert_eq!(
        run("ice", &[], "S.E."),
        "best: R (1), the only solution\nstuck: 0 of 2 places (0%)\n"
    );
    assert!(run("ice", &[], "S.\n.E").contains("(2), not the only one that short\nnext: "));
    assert_eq!(
        run("ice", &[], "S..\n.E.\n..."),
        "best: there is no solution\nstuck: 4 of 4 places (100%)\n"
    );
}

#[test]
fn moves_are_checked_and_get_a_hint() {
    for (moves, answer) in [
        ("u, r, d u r", "solved: URDUR (5); the best takes 4\n"),
        ("", "at 5,2: try U, with 4 to go\n"),
        ("UL", "at 3,1: try R, with 3 to go\n"),
        ("R", "at 5,7: stuck for good\n"),
    ] {
        assert_eq!(on_sample("ice", &["--play", moves]), answer);
    }
    for (moves, cause) in
        [("RU", "move 2 cannot be made"), ("L", "move 1 cannot"), ("Rx", "found 'x'")]
    {
        assert!(
            finish(start("ice", &["--play", moves], "S.E"))
                .is_err_and(|message| message.contains(cause))
        );
    }
}

#[test]
fn the_readme_shows_the_picture_of_the_sample() {
    let (text, picture) =
        (on_sample("ice", &["--graph"]), include_str!("../../examples/samples/ice.svg"));
    assert_eq!(text.matches("->").count(), picture.matches("class=\"edge\"").count());
    let labels = text.split("label=\"").skip(1).filter_map(|rest| rest.split('"').next());
    labels.for_each(|label| assert!(picture.contains(&format!(">{label}</text>")), "{label}"));
}
