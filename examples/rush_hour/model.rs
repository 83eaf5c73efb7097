//! Rush Hour as a search problem.

use anyhow::{Result, ensure};
use puzzle_search::SearchProblem;

pub const SIDE: usize = 6;
const CELLS: usize = SIDE * SIDE;
const EMPTY: char = 'o';
const WALL: char = 'x';
const EXIT_ROW: usize = 2;

/// Three bits for each car: how far it is from the top or left edge. Car `A` has the lowest.
pub type Offsets = u64;

#[derive(Clone, Debug)]
struct Car {
    name: char,
    /// Its cells at offset 0, as bits `6 * row + column`.
    cells: u64,
    /// The bits that one step shifts those by.
    stride: u32,
    greatest_offset: u32,
}

#[derive(Clone, Debug)]
pub struct RushHour {
    cars: Vec<Car>,
    walls: u64,
    start: Offsets,
}

fn offset(offsets: Offsets, car: usize) -> u32 {
    (offsets >> (3 * car) & 7) as u32
}

impl RushHour {
    pub fn new(layout: &[char]) -> Result<Self> {
        ensure!(layout.len() == CELLS, "expected {CELLS} cells, found {}", layout.len());
        let cells_of =
            |name| (0..CELLS).filter(|&at| layout[at] == name).map(|at| 1 << at).sum::<u64>();
        let mut names: Vec<char> =
            layout.iter().copied().filter(|c| ![EMPTY, '.', WALL].contains(c)).collect();
        names.sort_by_key(|&name| (name != 'A', name));
        names.dedup();

        let mut puzzle = Self { cars: Vec::new(), walls: cells_of(WALL), start: 0 };
        for (car, name) in names.into_iter().enumerate() {
            let cells = cells_of(name);
            let (first, length) = (cells.trailing_zeros(), cells.count_ones());
            let side = SIDE as u32;
            let (stride, offset) =
                if cells >> first & 2 != 0 { (1, first % side) } else { (side, first / side) };
            let straight = (0..length.min(side)).map(|step| 1 << (step * stride)).sum::<u64>();
            ensure!(
                length >= 2 && offset + length <= side && cells >> first == straight,
                "expected each car to be a straight run of two or more cells, but {name:?} is not"
            );
            let cells = cells >> (offset * stride);
            puzzle.cars.push(Car { name, cells, stride, greatest_offset: side - length });
            puzzle.start |= u64::from(offset) << (3 * car);
        }
        let faces_exit = |car: &Car| {
            car.name == 'A'
                && car.stride == 1
                && car.cells.trailing_zeros() as usize == EXIT_ROW * SIDE
        };
        ensure!(
            puzzle.cars.first().is_some_and(faces_exit),
            "expected the car A, lying along the third row"
        );
        Ok(puzzle)
    }

    /// The inverse of [`new`](Self::new), for the cars at `offsets`.
    pub fn layout(&self, offsets: Offsets) -> Vec<char> {
        let symbol = |cell: usize| {
            let mut placed = self.placed(offsets);
            let ground = if self.walls >> cell & 1 == 1 { WALL } else { EMPTY };
            placed.find(|(_, cells)| cells >> cell & 1 == 1).map_or(ground, |(car, _)| car.name)
        };
        (0..CELLS).map(symbol).collect()
    }

    fn placed(&self, offsets: Offsets) -> impl Iterator<Item = (&Car, u64)> {
        let cars = self.cars.iter().enumerate();
        cars.map(move |(number, car)| (car, car.cells << (offset(offsets, number) * car.stride)))
    }
}

impl SearchProblem for RushHour {
    type State = Offsets;
    /// The car's name, and how far it goes right or down.
    type Move = (char, i32);
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Offsets> {
        [self.start]
    }

    fn is_goal(&self, &offsets: &Offsets) -> bool {
        offset(offsets, 0) == self.cars[0].greatest_offset
    }

    #[inline]
    fn successors(&self, &offsets: &Offsets, mut emit: impl FnMut((char, i32), Offsets, u32)) {
        let taken = self.placed(offsets).fold(self.walls, |taken, (_, cells)| taken | cells);
        for (number, (car, cells)) in self.placed(offsets).enumerate() {
            let now = offset(offsets, number);
            let is_free = |&to: &u32| car.cells << (to * car.stride) & (taken ^ cells) == 0;
            let mut slide = |to: u32| {
                let next = offsets ^ u64::from(now ^ to) << (3 * number);
                emit((car.name, to as i32 - now as i32), next, 1);
            };
            (0..now).rev().take_while(is_free).for_each(&mut slide);
            (now + 1..car.greatest_offset + 1).take_while(is_free).for_each(&mut slide);
        }
    }
}
