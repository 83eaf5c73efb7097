//! A cube as 54 letters. It knows a turn of the top and two rotations, and makes all other moves of those.

pub type Cube = [u8; 54];

pub fn solved() -> Cube {
    std::array::from_fn(|at| b"URFDLB"[at / 9])
}

pub fn is_solved(cube: Cube) -> bool {
    cube.chunks(9).all(|face| face == [face[4]; 9])
}

/// Takes each of four stickers to the place of the next.
fn cycle(cube: &mut Cube, places: [usize; 4]) {
    places[1..].iter().for_each(|&place| cube.swap(places[0], place));
}

/// Turns the stickers of the face that starts at `first` clockwise.
fn spin(cube: &mut Cube, first: usize, quarters: usize) {
    for ring in [[0, 2, 8, 6], [1, 5, 7, 3]].repeat(quarters) {
        cycle(cube, ring.map(|at| first + at));
    }
}

fn quarter(mut cube: Cube, name: &str) -> Cube {
    let [up, right, front, down, left, back] = [0, 9, 18, 27, 36, 45];
    let around = |at: usize| [front, left, back, right].map(|face| face + at);
    match name {
        "U" => {
            spin(&mut cube, up, 1);
            (0..3).for_each(|at| cycle(&mut cube, around(at)));
        }
        "y" => {
            spin(&mut cube, up, 1);
            spin(&mut cube, down, 3);
            (0..9).for_each(|at| cycle(&mut cube, around(at)));
        }
        "x" => {
            spin(&mut cube, right, 1);
            spin(&mut cube, left, 3);
            (0..9).for_each(|at| cycle(&mut cube, [front + at, up + at, back + 8 - at, down + at]));
        }
        _ => cube = after(cube, DEFINITIONS.iter().find(|known| known.0 == name).expect(name).1),
    }
    cube
}

pub const DEFINITIONS: [(&str, &str); 15] = [
    ("F", "x U x'"),
    ("B", "x' U x"),
    ("D", "x2 U x2"),
    ("R", "y F y'"),
    ("L", "y' F y"),
    ("z", "x y x'"),
    ("M", "R L' x'"),
    ("E", "U D' y'"),
    ("S", "F' B z"),
    ("Rw", "x L"),
    ("Lw", "x' R"),
    ("Uw", "y D"),
    ("Dw", "y' U"),
    ("Fw", "z B"),
    ("Bw", "z' F"),
];

pub fn after(cube: Cube, moves: &str) -> Cube {
    moves.split_whitespace().fold(cube, |cube, word| {
        let quarters = if word.ends_with('2') {
            2
        } else if word.ends_with('\'') {
            3
        } else {
            1
        };
        (0..quarters).fold(cube, |cube, _| quarter(cube, word.trim_end_matches(['2', '\''])))
    })
}

/// The example in the documentation of the Python package `kociemba`.
pub const MIXED: &str = "DRLUUBFBRBLURRLRUBLRDDFDLFUFUFFDBRDUBRUFLLFDDBFLUBLRBD";

#[test]
fn a_published_solution_solves_its_cube() {
    let cube = MIXED.as_bytes().try_into().expect("54 letters");
    assert_eq!(after(cube, "D2 R' D' F2 B D R2 D2 R' F2 D' F2 U' B2 L2 U2 D R2 U"), solved());
}
