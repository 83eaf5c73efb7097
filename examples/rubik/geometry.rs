//! The cube in space. All that the solver knows of turns comes from rotating vectors here.

use std::io::{self, Write};

use crate::turn::{FACES, Turn};

/// Rightwards, upwards and towards the viewer.
pub type Vector = [i8; 3];

/// The way that each of the [`FACES`] looks.
const NORMALS: [Vector; 6] = [[0, 1, 0], [1, 0, 0], [0, 0, 1], [0, -1, 0], [-1, 0, 0], [0, 0, -1]];

/// Where a sticker is, or with no `facing`, where a whole piece is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub piece: Vector,
    pub facing: Vector,
}

fn dot(a: Vector, b: Vector) -> i8 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// `v` after a quarter turn, clockwise as seen from the tip of `axis`.
fn rotated(v: Vector, axis: Vector) -> Vector {
    std::array::from_fn(|at| {
        let (next, last) = ((at + 1) % 3, (at + 2) % 3);
        axis[at] * dot(v, axis) + v[next] * axis[last] - v[last] * axis[next]
    })
}

impl Place {
    /// The pieces that show this many stickers: 3 for corners, 2 for edges.
    pub fn pieces(stickers: i8) -> impl Iterator<Item = Self> {
        let all = (0..27).map(|nth| [nth / 9 - 1, nth / 3 % 3 - 1, nth % 3 - 1]);
        all.filter(move |&piece| dot(piece, piece) == stickers)
            .map(|piece| Self { piece, facing: [0; 3] })
    }

    /// The sticker by which a piece's orientation is told: on top or below if it has one there, and
    /// otherwise in front or behind.
    pub fn key_sticker(self) -> Self {
        let [_, y, z] = self.piece;
        Self { facing: if y == 0 { [0, 0, z] } else { [0, y, 0] }, ..self }
    }

    pub fn after(self, turn: Turn) -> Self {
        let axis = NORMALS[turn.face()];
        let quarters = if dot(self.piece, axis) == 1 { turn.quarters() } else { 0 };
        let quarter = |place: Self, _| Self {
            piece: rotated(place.piece, axis),
            facing: rotated(place.facing, axis),
        };
        (0..quarters).fold(self, quarter)
    }
}

/// Draws the cube after `turns`, unfolded, with each sticker as the letter of its own face.
pub fn draw(out: &mut dyn Write, caption: &str, turns: &[Turn]) -> io::Result<()> {
    crate::common::draw(out, caption, (9, 12), |row, column| {
        let (across, up) = (column as i8 % 3 - 1, 1 - row as i8 % 3);
        let (face, piece) = match (row / 3, column / 3) {
            (0, 1) => (0, [across, 1, -up]),
            (1, 2) => (1, [1, up, -across]),
            (1, 1) => (2, [across, up, 1]),
            (2, 1) => (3, [across, -1, up]),
            (1, 0) => (4, [-1, up, across]),
            (1, 3) => (5, [-across, up, -1]),
            _ => return ' ',
        };
        let undo =
            |place: Place, turn: &Turn| place.after(Turn::new(turn.face(), 4 - turn.quarters()));
        let home = turns.iter().rfold(Place { piece, facing: NORMALS[face] }, undo);
        FACES
            .chars()
            .zip(NORMALS)
            .find(|&(_, normal)| normal == home.facing)
            .map_or('?', |(letter, _)| letter)
    })
}
