//! The cube in space. All that the solver knows of turns comes from rotating vectors here.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::turn::Turn;

pub const STICKERS: usize = 54;

/// Rightwards, upwards and towards the viewer.
pub type Vector = [i8; 3];

/// The way that each of the [`FACES`](crate::turn::FACES) looks.
pub const NORMALS: [Vector; 6] =
    [[0, 1, 0], [1, 0, 0], [0, 0, 1], [0, -1, 0], [-1, 0, 0], [0, 0, -1]];

/// Where a sticker is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub piece: Vector,
    pub facing: Vector,
}

pub fn dot(a: Vector, b: Vector) -> i8 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// `v` after a quarter turn, clockwise as seen from the tip of `axis`.
pub fn rotated(v: Vector, axis: Vector) -> Vector {
    from_fn(|at| {
        let (next, last) = ((at + 1) % 3, (at + 2) % 3);
        axis[at] * dot(v, axis) + v[next] * axis[last] - v[last] * axis[next]
    })
}

impl Place {
    /// Places are numbered face by face and row by row, as they lie when the cube is unfolded.
    pub fn new(number: usize) -> Self {
        let (across, up) = ((number % 3) as i8 - 1, 1 - (number / 3 % 3) as i8);
        let pieces = [
            [across, 1, -up],
            [1, up, -across],
            [across, up, 1],
            [across, -1, up],
            [-1, up, across],
            [-across, up, -1],
        ];
        Self { piece: pieces[number / 9], facing: NORMALS[number / 9] }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..STICKERS).map(Self::new)
    }

    pub fn number(self) -> usize {
        Self::all().take_while(|&other| other != self).count()
    }

    /// How many stickers its piece has: 3 for a corner, 2 for an edge.
    pub fn sides(self) -> i8 {
        dot(self.piece, self.piece)
    }

    /// The sticker by which its piece's orientation is told: on top or below if it has one there, and
    /// otherwise in front or behind.
    pub fn key(self) -> Self {
        let [x, y, z] = self.piece;
        let facing = if y != 0 {
            [0, y, 0]
        } else if z != 0 {
            [0, 0, z]
        } else {
            [x, 0, 0]
        };
        Self { facing, ..self }
    }
}

/// Where each sticker of the solved cube has gone. That is a cube, and also what some moves do to any cube.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stickers(pub [u8; STICKERS]);

/// A quarter turn of each layer below each face.
static QUARTERS: LazyLock<[[Stickers; 3]; 6]> = LazyLock::new(|| {
    NORMALS.map(|axis| {
        [1, 0, -1].map(|layer| {
            Stickers::moved(|place| dot(place.piece, axis) == layer, |v| rotated(v, axis))
        })
    })
});

impl Stickers {
    pub fn solved() -> Self {
        Self(from_fn(|at| at as u8))
    }

    fn moved(moves: impl Fn(Place) -> bool, rotate: impl Fn(Vector) -> Vector) -> Self {
        Self(from_fn(|at| {
            let place = Place::new(at);
            let after = Place { piece: rotate(place.piece), facing: rotate(place.facing) };
            (if moves(place) { after.number() } else { at }) as u8
        }))
    }

    /// A clockwise quarter turn of the layer that is `depth` below `face`.
    pub fn quarter(face: usize, depth: usize) -> Self {
        QUARTERS[face][depth]
    }

    pub fn then(self, next: Self) -> Self {
        Self(self.0.map(|place| next.0[usize::from(place)]))
    }

    pub fn after(self, turns: &[Turn]) -> Self {
        let quarters =
            turns.iter().flat_map(|turn| std::iter::repeat_n(turn.face(), turn.quarters()));
        quarters.fold(self, |cube, face| cube.then(Self::quarter(face, 0)))
    }

    pub fn repeated(self, times: u64) -> Self {
        let half = if times > 1 { self.repeated(times / 2) } else { Self::solved() };
        half.then(half).then(if times % 2 == 1 { self } else { Self::solved() })
    }

    /// The moves that undo these. For a cube, that is also which sticker is in each place.
    pub fn inverse(self) -> Self {
        let mut inverse = self;
        (0..).zip(self.0).for_each(|(home, place)| inverse.0[usize::from(place)] = home);
        inverse
    }

    /// The cube that the same turns would give, were they [tilted](Turn::tilted).
    pub fn tilted(self, thirds: usize) -> Self {
        let tilt = Self::moved(|_| true, |[x, y, z]| [y, z, x]).repeated(thirds as u64);
        tilt.inverse().then(self).then(tilt)
    }

    /// For each place, the face that its sticker comes from.
    pub fn colours(self) -> [u8; STICKERS] {
        self.inverse().0.map(|home| home / 9)
    }

    /// Whether it takes an even number of swaps to put the pieces back, as it does after any turns.
    pub fn is_even(self) -> bool {
        let keys = Place::all().filter(|&place| place == place.key());
        let pieces = Vec::from_iter(
            keys.map(|key| (key.piece, Place::new(self.0[key.number()].into()).piece)),
        );
        let pairs = pieces.iter().flat_map(|a| pieces.iter().map(move |b| (a, b)));
        pairs.filter(|(a, b)| a.0 < b.0 && a.1 > b.1).count() % 2 == 0
    }
}
