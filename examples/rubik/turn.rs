//! Face turns.

use std::fmt;

/// In this order, a third of a turn about a corner takes each face to the next of its three, and
/// each face is opposite to the one three on.
pub const FACES: &str = "URFDLB";

/// The last face of a cube that has not been turned.
pub const NO_FACE: u16 = 9;

/// Three for each face: a quarter clockwise, a half, and a quarter back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn(u8);

impl Turn {
    pub const COUNT: usize = 18;

    pub fn all() -> [Self; Self::COUNT] {
        std::array::from_fn(|at| Self(at as u8))
    }

    #[inline]
    pub fn new(face: usize, quarters: usize) -> Self {
        Self((3 * face + quarters - 1) as u8)
    }

    /// Visits the turns that may follow one of `last_face`. Two turns of one face are one turn, and turns of
    /// opposite faces need only one order.
    #[inline(always)]
    pub fn each_after(last_face: u16, mut visit: impl FnMut(Self)) {
        let last = usize::from(last_face);
        for face in (0..6).filter(|&face| face != last && face + 3 != last) {
            for quarters in 1..4 {
                visit(Self::new(face, quarters));
            }
        }
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn face(self) -> usize {
        self.index() / 3
    }

    #[inline]
    pub fn quarters(self) -> usize {
        self.index() % 3 + 1
    }

    pub fn undone(self) -> Self {
        Self::new(self.face(), 4 - self.quarters())
    }

    /// Whether it leaves every piece oriented as it was, and the middle layer's edges in that layer.
    #[inline]
    pub fn keeps_subgroup(self) -> bool {
        self.face().is_multiple_of(3) || self.quarters() == 2
    }

    /// The same turn as it looks after `thirds` of a turn of the whole cube about a corner.
    pub fn tilted(self, thirds: usize) -> Self {
        Self::new(self.face() / 3 * 3 + (self.face() + thirds) % 3, self.quarters())
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", &FACES[self.face()..][..1], ["", "2", "'"][self.quarters() - 1])
    }
}
