//! A map with walls, as games have them, and a route across it.

use fastrand::Rng;
use puzzle_search::{Indexed, SearchProblem};

/// Column and row.
pub type Spot = (i32, i32);

pub struct Map {
    pub width: i32,
    pub height: i32,
    is_open: Vec<bool>,
}

impl Map {
    /// Each cell is a wall with the chance `walls`, but for those near two opposite corners.
    pub fn new(width: i32, height: i32, walls: f64, rng: &mut Rng) -> Self {
        let is_corner = |at: i32| {
            (at % width + at / width).min(width + height - 2 - at % width - at / width) < 4
        };
        let is_open = (0..width * height).map(|at| rng.f64() >= walls || is_corner(at)).collect();
        Self { width, height, is_open }
    }

    #[inline]
    pub fn index(&self, (x, y): Spot) -> usize {
        (y * self.width + x) as usize
    }

    #[inline]
    pub fn is_open(&self, (x, y): Spot) -> bool {
        (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && self.is_open[self.index((x, y))]
    }

    pub fn open_spot(&self, rng: &mut Rng) -> Spot {
        let spots = std::iter::repeat_with(|| (rng.i32(0..self.width), rng.i32(0..self.height)));
        spots.take(9999).find(|&spot| self.is_open(spot)).expect("some cell is open")
    }

    /// From corner to corner, by these `ways` of moving.
    pub fn crossing<const WAYS: usize>(&self, ways: [Spot; WAYS]) -> Crossing<'_, WAYS> {
        Crossing { map: self, ways }
    }
}

pub const ROOK: [Spot; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
pub const KNIGHT: [Spot; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

pub struct Crossing<'a, const WAYS: usize> {
    map: &'a Map,
    ways: [Spot; WAYS],
}

impl<const WAYS: usize> SearchProblem for Crossing<'_, WAYS> {
    type State = Spot;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Spot> {
        [(0, 0)]
    }

    #[inline]
    fn is_goal(&self, &spot: &Spot) -> bool {
        spot == (self.map.width - 1, self.map.height - 1)
    }

    #[inline]
    fn successors(&self, &(x, y): &Spot, mut emit: impl FnMut((), Spot, u32)) {
        for (dx, dy) in self.ways {
            if self.map.is_open((x + dx, y + dy)) {
                emit((), (x + dx, y + dy), 1);
            }
        }
    }
}

impl<const WAYS: usize> Indexed for Crossing<'_, WAYS> {
    fn state_count(&self) -> usize {
        self.map.is_open.len()
    }

    #[inline]
    fn index_of(&self, &spot: &Spot) -> usize {
        self.map.index(spot)
    }
}
