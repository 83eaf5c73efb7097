//! `rubik`, against a cube that is turned by the usual tables of its pieces.

use pathfinding::directed::bfs::bfs_bidirectional;

use crate::program::{assert_refused, finish, run, start};

/// The piece in each corner and then in each edge, and how it is turned.
type Cube = [(u8, u8); 20];

/// A face, the corners that it cycles, the twist that each gets, and the edges.
type Cycles = (char, [usize; 4], [u8; 4], [usize; 4]);

const CYCLES: [Cycles; 6] = [
    ('U', [0, 3, 2, 1], [0; 4], [8, 11, 10, 9]),
    ('R', [0, 4, 7, 3], [2, 1, 2, 1], [8, 16, 12, 19]),
    ('F', [0, 1, 5, 4], [1, 2, 1, 2], [9, 17, 13, 16]),
    ('D', [4, 5, 6, 7], [0; 4], [12, 13, 14, 15]),
    ('L', [1, 2, 6, 5], [1, 2, 1, 2], [10, 18, 14, 17]),
    ('B', [2, 3, 7, 6], [1, 2, 1, 2], [11, 19, 15, 18]),
];

fn solved() -> Cube {
    std::array::from_fn(|at| (at as u8, 0))
}

fn turned(cube: Cube, turn: &str) -> Cube {
    let (face, corners, twists, edges) =
        CYCLES.into_iter().find(|cycle| turn.starts_with(cycle.0)).expect("a face");
    let quarters =
        1 + ["", "2", "'"].iter().position(|suffix| *suffix == &turn[1..]).expect("a suffix");
    (0..quarters).fold(cube, |cube, _| {
        let mut next = cube;
        for at in 0..4 {
            let (corner, edge) = (cube[corners[(at + 1) % 4]], cube[edges[(at + 1) % 4]]);
            next[corners[at]] = (corner.0, (corner.1 + twists[at]) % 3);
            next[edges[at]] = (edge.0, edge.1 ^ u8::from("FB".contains(face)));
        }
        next
    })
}

#[test]
fn scrambles_take_as_many_turns_as_breadth_first_search_finds() {
    let all = Vec::from_iter(
        CYCLES.iter().flat_map(|cycle| ["", "2", "'"].map(|suffix| format!("{}{suffix}", cycle.0))),
    );
    let mut rng = fastrand::Rng::with_seed(1);
    let mut scramble = |len| Vec::from_iter((0..len).map(|_| &all[rng.usize(..18)][..])).join(" ");
    // The last two are shorter than they look: nothing at all, and a checkerboard.
    let known = ["R U R' U' ".repeat(6), "U2 D2 F2 B2 L2 R2 ".repeat(3)];
    let scrambles = Vec::from_iter((0..21).map(|nth| scramble(1 + nth % 7)).chain(known));
    let answers = run("rubik", &[], &scrambles.join("\n"));
    assert_eq!(answers.lines().count(), scrambles.len());
    for (scramble, answer) in scrambles.iter().zip(answers.lines()) {
        let cube = scramble.split_whitespace().fold(solved(), turned);
        let next = |cube: &Cube| Vec::from_iter(all.iter().map(|turn| turned(*cube, turn)));
        let fewest = bfs_bidirectional(&cube, &solved(), next, next).expect("a way back").len() - 1;
        let fields = Vec::from_iter(answer.split(' '));
        assert_eq!((fields[0].parse(), fields.len() - 1), (Ok(fewest), fewest), "{scramble}");
        assert_eq!(fields[1..].iter().copied().fold(cube, turned), solved(), "{scramble}");
    }
}

#[test]
fn every_spelling_reads_as_the_clean_one() {
    let file = "\u{feff}# Scrambles\r\nR U2 F'\r\n\r\n1. R U2 F’\n2) RU2F′ // run together\n3,\"R1, U2', F3\"\n";
    assert_eq!(run("rubik", &[], file), "3 F U2 R'\n".repeat(4));
}

#[test]
fn other_moves_are_refused() {
    for scramble in ["R u", "Rw U", "M2 U", "x R", "R4", "2R U", "(R U)3", "R''"] {
        assert_refused("rubik", &format!("R\n{scramble}"), 2, "expected turns of the faces");
    }
    assert_refused("rubik", "# nothing\n", 1, "expected a scramble");
}

#[test]
fn facelets_are_not_taken_for_turns() {
    let solved = "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
    let mixed = "DRLUUBFBRBLURRLRUBLRDDFDLFUFUFFDBRDUBRUFLLFDDBFLUBLRBD";
    for cube in [solved, mixed] {
        let groups = |size| (0..54).step_by(size).map(move |at| &cube[at..at + size]);
        let joined = |size, gap| Vec::from_iter(groups(size)).join(gap);
        let labelled = |mark: &str| -> String {
            "URFDLB"
                .chars()
                .zip(groups(9))
                .map(|(face, row)| format!("{face}{mark}{row} "))
                .collect()
        };
        for text in [
            cube.into(),
            cube[1..].into(),
            format!("1. {cube} # a cube"),
            format!("Facelets: '{cube}'"),
            joined(9, " "),
            joined(1, ", "),
            joined(9, "\n"),
            joined(3, "\n"),
            labelled(" "),
            labelled(":").replace(' ', "\n"),
        ] {
            assert_refused("rubik", &format!("R\n{text}"), 2, "facelets");
        }
    }
    let scrambles =
        format!("{}\n{}\nR # {solved}", "R".repeat(54), "U U' R R' F F' D D' L L' B B' ".repeat(9));
    assert_eq!(run("rubik", &[], &scrambles), "1 R2\n0\n1 R'\n");
}

#[test]
fn the_drawing_unfolds_the_cube() {
    let shown = run("rubik", &["--show"], "R");
    let rows = Vec::from_iter(shown.lines().map(|row| row.replace(' ', "")));
    assert_eq!(rows[..7], ["1R'", "", "start", "UUF", "UUF", "UUF", "LLLFFDRRRUBB"]);
    assert_eq!(rows[13..18], ["move1:R'", "UUU", "UUU", "UUU", "LLLFFFRRRBBB"]);
}

#[test]
fn tables_are_kept_rebuilt_when_damaged_and_not_needed_on_disk() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let notes = |name: &str| {
        let tables = folder.path().join(name);
        let child = start("rubik", &["--tables", tables.to_str().expect("UTF-8")], "R U");
        let output = child.wait_with_output().expect("the example ends");
        assert_eq!(output.stdout, b"2 U' R'\n");
        String::from_utf8(output.stderr).expect("UTF-8")
    };
    assert_eq!(notes("new").matches("note: building").count(), 3);
    assert_eq!(notes("new"), "");

    let file = folder.path().join("new/rubik-small-twist.table");
    let bytes = std::fs::read(&file).expect("it was saved");
    std::fs::write(&file, &bytes[..99]).expect("the folder can be written");
    let note = notes("new");
    assert!(note.starts_with("note: rebuilding") && note.ends_with("truncated\n"), "{note}");
    assert_eq!(std::fs::read(&file).ok(), Some(bytes));

    assert_eq!(notes("new/rubik-small-twist.table/below").matches("cannot save").count(), 3);
    assert!(finish(start("rubik", &["--tables"], "R")).is_err());
}
