//! `rush_hour`: its answers, its symbols and the car to free.

use crate::program::{assert_answers, assert_refused, on_sample, run};

const HARDEST: &str = "GBB.L.GHI.LMGHIAAMCCCK.M..JKDDEEJFF.";

/// A board that is empty but for its third row.
fn exit_row(row: &str) -> String {
    format!("{}{row}{}", ".".repeat(12), ".".repeat(18))
}

#[test]
fn rush_hour_takes_51_moves_and_none_is_harder() {
    let shown = on_sample("rush_hour", &["--hardest", "--show"]);
    let fields: Vec<&str> = shown.split_whitespace().take(4).collect();
    assert_eq!([fields[0], fields[1], fields[3]], ["51", "4780", "51"]);
    assert!(shown.contains("move 51: A+"));
    assert_eq!(
        run(
            "rush_hour",
            &[],
            &format!("{}\n{}AAoxoo{}", fields[2], "o".repeat(12), ".".repeat(18))
        ),
        "51 4780\n-1 2\n"
    );
}

#[test]
fn the_car_to_free_is_the_one_along_the_exit_row() {
    let layouts =
        ["X", "r", "R", "x", "1"].map(|name| HARDEST.replace('A', name).replace('G', "A"));
    assert_answers("rush_hour", &[layouts.join("\n")], layouts.len(), "51 4780");
    assert!(run("rush_hour", &["--show"], &layouts[1]).contains("move 51: r+"));
}

#[test]
fn among_several_cars_there_it_is_a() {
    // Two cars of two cells have six places in a lane of six, and neither can pass the other.
    let layouts = ["BB.AA.", "XX.AA.", "AA.BB.", "AA.XX."].map(exit_row);
    assert_eq!(run("rush_hour", &[], &layouts.join("\n")), "1 6\n1 6\n-1 6\n-1 6\n");
}

#[test]
fn empty_cells_and_walls_take_their_usual_symbols() {
    let layouts = ["o", "_", "-", "0", "@"].map(|empty| HARDEST.replace('.', empty));
    assert_answers("rush_hour", &[layouts.join("\n")], layouts.len(), "51 4780");
    let walled = ["AA.x..", "AA.#..", "XX.x..", "AA.xx."].map(exit_row);
    assert_answers("rush_hour", &[walled.join("\n")], walled.len(), "-1 2");
}

#[test]
fn o_and_x_are_cars_among_small_letters() {
    let layout = HARDEST.replace('A', "X").replace('G', "O").to_lowercase();
    assert_answers("rush_hour", &[layout], 1, "51 4780");
}

#[test]
fn doubtful_layouts_are_refused() {
    for (layout, cause) in [
        (exit_row("XX.BB."), "both 'B' and 'X' lie along the exit row"),
        (exit_row("BB.xx."), "x may be a car or a wall"),
        (exit_row("AA.##."), "# may be a car or a wall"),
        (exit_row("AA..B."), "'B' is no such car"),
        (HARDEST.replace('G', "o"), "o may be a car or empty cells"),
        (HARDEST.replace(['B', 'D'], "E"), "a symbol of its own"),
        (HARDEST.replace('A', "."), "a car that lies along the third row"),
        (HARDEST.replace('A', "Z").replace('G', "X"), "expected X to lie along the third row"),
        (HARDEST.replace('.', "*"), "expected an empty cell"),
    ] {
        assert_refused("rush_hour", &format!("{HARDEST}\n{layout}"), 2, cause);
    }
}
