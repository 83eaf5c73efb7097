//! `rubik`, with every answer played on the facelets of [`crate::cube`].

use std::array::from_fn;

use fastrand::Rng;
use pathfinding::directed::bfs::bfs_bidirectional;

use crate::cube::{Cube, DEFINITIONS, MIXED, after, is_solved, solved};
use crate::program::{assert_refused, finish, run, start};

const FACES: [&str; 6] = ["U", "R", "F", "D", "L", "B"];
const SUFFIXES: [&str; 3] = ["", "2", "'"];

fn scramble(rng: &mut Rng, names: &[&str], len: usize) -> String {
    let word = |_| format!("{}{} ", names[rng.usize(..names.len())], SUFFIXES[rng.usize(..3)]);
    (0..len).map(word).collect()
}

fn text(cube: Cube) -> String {
    cube.map(char::from).iter().collect()
}

/// Checks that each answer to `input` solves its cube, and gives its length and any lower bound.
#[track_caller]
fn solve(args: &[&str], input: &str, cubes: &[Cube]) -> Vec<(usize, Option<usize>)> {
    let answers = run("rubik", args, input);
    assert_eq!(answers.lines().count(), cubes.len(), "{input}\n{answers}");
    let check = |(answer, &cube): (&str, &Cube)| {
        let (found, bound) = match answer.split_once(" may not be optimal; lower bound ") {
            Some((found, bound)) => (found, Some(bound.parse().expect("a number"))),
            None => (answer, None),
        };
        let (count, turns) = found.split_once(' ').unwrap_or((found, ""));
        let len = turns.split_whitespace().filter(|turn| FACES.contains(&&turn[..1])).count();
        assert!(count.parse() == Ok(len) && is_solved(after(cube, turns)), "{input}\n{answer}");
        (len, bound)
    };
    answers.lines().zip(cubes).map(check).collect()
}

fn solve_scrambles(args: &[&str], scrambles: &[String]) -> Vec<(usize, Option<usize>)> {
    let cubes = Vec::from_iter(scrambles.iter().map(|moves| after(solved(), moves)));
    solve(args, &scrambles.join("\n"), &cubes)
}

#[test]
fn short_scrambles_take_as_many_turns_as_breadth_first_search_finds() {
    let numbered: Cube = from_fn(|at| at as u8);
    let turns =
        FACES.map(|face| SUFFIXES.map(|suffix| after(numbered, &format!("{face}{suffix}"))));
    let next = |cube: &Cube| {
        Vec::from_iter(turns.as_flattened().iter().map(|turn| turn.map(|at| cube[usize::from(at)])))
    };
    let mut rng = Rng::with_seed(1);
    // The last two are shorter than they look: nothing at all, and a checkerboard.
    let known = ["R U R' U' ".repeat(6), "U2 D2 F2 B2 L2 R2 ".repeat(3)];
    let scrambles =
        Vec::from_iter((0..21).map(|nth| scramble(&mut rng, &FACES, 1 + nth % 7)).chain(known));
    let proven = solve_scrambles(&["--seconds", "60"], &scrambles);
    let hurried = solve_scrambles(&["--seconds", "0"], &scrambles);
    for ((moves, proven), (len, bound)) in scrambles.iter().zip(proven).zip(hurried) {
        let path = bfs_bidirectional(&after(solved(), moves), &solved(), next, next);
        let fewest = path.expect("a way back").len() - 1;
        assert_eq!(proven, (fewest, None), "{moves}");
        assert!((bound.unwrap_or(len)..=len).contains(&fewest), "{moves}");
    }
}

#[test]
fn any_cube_gets_a_solution_and_a_bound() {
    let mut rng = Rng::with_seed(2);
    let superflip = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2".to_owned();
    let in_subgroup =
        scramble(&mut rng, &["U", "D"], 1) + &"R2 U F2 D' L2 U B2 D2 R2 U' ".repeat(4);
    let random = (0..6).map(|_| scramble(&mut rng, &FACES, 60));
    let scrambles = Vec::from_iter([superflip, in_subgroup].into_iter().chain(random));
    for seconds in ["0", "0.1"] {
        let answers = solve_scrambles(&["--seconds", seconds], &scrambles);
        assert!(answers[0].0 >= 20, "the superflip is proven to take 20");
        assert!(answers.iter().all(|&(len, bound)| len <= 24 && bound.is_some_and(|n| n < len)));
    }
    let sample = std::fs::read_to_string("examples/samples/rubik.txt").expect("it is there");
    let cubes = Vec::from_iter(sample.lines().map(|moves| after(solved(), moves)));
    solve(&["--seconds", "0.1"], &sample, &cubes);
}

#[test]
fn the_answer_to_wide_turns_slices_and_rotations_is_for_the_cube_as_it_is_held() {
    let (mut rng, names) = (Rng::with_seed(3), DEFINITIONS.map(|(name, _)| name));
    let names = [&names[..], &["U", "x", "y"]].concat();
    let scrambles = Vec::from_iter((0..60).map(|_| scramble(&mut rng, &names, 4)));
    solve_scrambles(&[], &scrambles);
    for (written, plain) in [
        ("(Rw M) y (R U)3", "Rw M y R U R U R U"),
        ("Scramble: (r u)2", "Rw Uw Rw Uw"),
        ("r u' f2 X", "Rw Uw' Fw2 x"),
        ("((R U)2 F)'", "F' U' R' U' R'"),
        ("(R U)*2 (R U)105000000000000000 (F) x2", "R U R U F x2"),
    ] {
        solve(&[], written, &[after(solved(), plain)]);
    }
}

#[test]
fn every_spelling_reads_as_the_clean_one() {
    let file = "\u{feff}# Scrambles\r\nR U2 F'\r\n\r\n1. R U2 F’\n2) RU2F′ // run together\n3,\"R1, U2', F3\"\n";
    assert_eq!(run("rubik", &[], file), "3 F U2 R'\n".repeat(4));
    let long = format!("{}\nR # {MIXED}", "U U' R R' F F' D D' L L' B B' ".repeat(9));
    assert_eq!(run("rubik", &[], &long), "0\n1 R'\n");
}

#[test]
fn a_timers_export_gives_its_scrambles_and_notes_the_rest() {
    let export = "\
Generated By csTimer on 2026-03-01
solves/total: 5/6

single
    best: 9.87
    worst: 1:02.50+

avg of 5
    current: DNF (σ = 1.23)
    best: 14.02 (σ = 2.31)

Average: 13.37 (σ = 0.50)
PB: 9.87s
Ao12: N/A

Time List:
1. 12.34   R U F'
2. DNF(12.34)   R U F'
3. 1:02.50+   R U F'
4. (9.87)   R U F'   @2026-03-01 10:15:00
5. (DNF(1:01.20))   R U F'
6. 11.00[PLL skip]   R U F'
Group B
3x3x3 Cube, Round 1
Scramble 1: R U F'
No.;Time;Comment;Scramble;Date;P.1
1;12.34;;R U F';2026-03-01 10:15:00;12.34
";
    let output = start("rubik", &[], export).wait_with_output().expect("the example ends");
    let notes = String::from_utf8_lossy(&output.stderr);
    assert_eq!(String::from_utf8_lossy(&output.stdout), "3 F U' R'\n".repeat(8), "{notes}");
    assert_eq!(notes.matches("note: passed over line").count(), 15, "{notes}");
}

#[test]
fn a_scramble_is_found_among_labels_dates_and_remarks() {
    let rows = [
        "1,2026-03-01,12.34,R U F",
        "1,#N/A,R U F # a spreadsheet's",
        "2026-03-01 12.34 R U F",
        "1. 12.34[https://example.org/x]   R U F",
        "1. (12.34[PB #1: skip])   R U F",
        "1. 12.34 [PLL skip]   R U F",
        "1;12.34;PLL skip;R U F;2026-03-01 10:15:00;12.34",
        r#""333";"Normal";"12340";"1700000000000";"R U F";"0";"""#,
        "12.34\tR U F\t2026-03-01T10:15:00Z",
        "Scramble #1: R U F",
        "Solve #1 12.34 R U F",
        "F perm: R U F",
        "Ua: R U F",
        "F2L 1: R U F",
        "E1. R U F",
        "R U . F (3f*)",
        "R U\t F #1",
        "R U, F",
    ];
    let titles =
        "F2L\nZBLL\nOLL 21\nMy scrambles\nT perm\n3×3\nSub 20\nPB 9.87\nMean: 9.1 (SD: 1.2)\n";
    for row in rows {
        let answer = finish(start("rubik", &[], &format!("{titles}{row}")));
        assert_eq!(answer.as_deref(), Ok("3 F' U' R'\n"), "{row}");
    }
    assert_eq!(run("rubik", &["--seconds", "0"], &("RU".repeat(105) + "\nR")), "0\n1 R'\n");
}

#[test]
fn a_scramble_with_a_slip_is_refused_and_never_skipped() {
    let slips = [
        "Q", "R4", "R''", "2R", "Ri", "Uo", "Re2", "U02", "Fé", "@", "R:", "R22", "T2", "(", ")",
        "[R, U]", "é",
    ];
    for slip in slips {
        for row in
            ["{} U F'", "D {}", "D2 {} F' L", "1. 12.34   {} U", "7) U F' {}", "Scramble: {} U F"]
        {
            let row = row.replace("{}", slip);
            assert_refused("rubik", &format!("R\n{row}\nU"), 2, "expected");
        }
    }
    for (row, cause) in [
        ("Sune (R U)3", "expected moves"),
        ("Sune RUR'URU2R'", "expected moves"),
        ("RUR'U':", "expected moves"),
        ("R U F (note: easy)", "expected moves"),
        ("1. 12.34   42 U F", "expected moves"),
        ("De2", "expected moves"),
        ("R U,U' R'", "several columns"),
        ("1, 12.34, R U F, F' U' R'", "several columns"),
        ("(R U)x2", "a repeat or a rotation"),
        ("(R U) x3", "a repeat or a rotation"),
        ("E1 R U F", "a label or a slice"),
        ("UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR", "list of pieces"),
    ] {
        assert_refused("rubik", &format!("R\n{row}"), 2, cause);
    }
    assert_refused("rubik", "# nothing\n", 1, "expected a scramble");
}

#[test]
fn facelets_are_read_in_every_usual_form() {
    let mixed = MIXED.as_bytes().try_into().expect("54 letters");
    for cube in [solved(), after(solved(), "R U F' x"), mixed] {
        let line = text(cube);
        let groups = |size| (0..54).step_by(size).map(|at| &line[at..][..size]).collect::<Vec<_>>();
        let labelled = |mark: &str, end: &str| -> String {
            FACES
                .iter()
                .zip(groups(9))
                .map(|(face, row)| format!("{face}{mark}{row}{end}"))
                .collect()
        };
        let forms = [
            line.clone(),
            line.to_lowercase(),
            line.replace('U', "W").replace('F', "G").replace('D', "Y").replace('L', "O"),
            format!("1. {line} # a cube"),
            format!("Facelets: '{line}'"),
            format!("{line} #1"),
            groups(9).join(" "),
            groups(9).join("/") + ".",
            groups(1).join(", "),
            groups(9).join("\n"),
            groups(3).join("\n"),
            labelled(" ", " "),
            labelled(":", "\n"),
        ];
        solve(&["--seconds", "0"], &forms.join("\n"), &[cube; 13]);
    }
}

/// The solved cube with some stickers swapped.
fn swapped(pairs: &[(usize, usize)]) -> String {
    let mut cube = solved();
    pairs.iter().for_each(|&(a, b)| cube.swap(a, b));
    text(cube)
}

#[test]
fn a_twist_a_flip_or_a_swap_cannot_be_solved() {
    let cubes = [&[(8, 9), (8, 20)][..], &[(7, 19)], &[(19, 10)]].map(swapped);
    assert_eq!(run("rubik", &[], &(cubes.join("\n") + "\nR")), "-1\n-1\n-1\n1 R'\n");
}

#[test]
fn what_is_no_cube_is_refused_with_the_cause() {
    let by_faces = |letters: &str, gap: &str| {
        Vec::from_iter(letters.as_bytes().chunks(9).map(String::from_utf8_lossy)).join(gap)
    };
    for (facelets, cause) in [
        (MIXED[1..].to_owned(), "expected 54 facelets, found 53"),
        (MIXED.replacen('D', "U", 1), "found 10 of U"),
        (MIXED.replacen('D', "X", 1), "found 1 of X"),
        (MIXED.replacen('D', "0", 1), "found 1 of 0"),
        (MIXED[..36].to_owned(), "expected 54 facelets"),
        (by_faces(&MIXED[..45], " "), "expected 54 facelets"),
        (by_faces(&MIXED[..53], "\n"), "expected 54 facelets"),
        (by_faces(&MIXED.replacen('D', "U", 1), "\n"), "found 10 of U"),
        (by_faces(&MIXED.replacen('D', "X", 1), " "), "expected 54 facelets"),
        (format!("R U F {MIXED}"), "facelets alone"),
        (format!("{MIXED},{MIXED}"), "facelets alone"),
        (swapped(&[(4, 9)]), "six different centres"),
        (swapped(&[(9, 20)]), "are no piece"),
        (swapped(&[(7, 46)]), "are no piece"),
        (swapped(&[(10, 25)]), "twice"),
    ] {
        assert_refused("rubik", &format!("R\n{facelets}"), 2, cause);
    }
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
