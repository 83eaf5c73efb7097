//! Rush Hour as a search problem.

use anyhow::{Context, Result, bail, ensure};
use puzzle_search::SearchProblem;

pub const SIDE: usize = 6;
const CELLS: usize = SIDE * SIDE;
pub const EMPTY: char = 'o';
pub const WALL: char = 'x';
const EXIT_ROW: usize = 2;

/// Three bits for each car: how far it is from the top or left edge. The car to free is lowest.
pub type Offsets = u64;

#[derive(Clone, Debug)]
pub struct Car {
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

fn cells_of(layout: &[char], name: char) -> u64 {
    (0..CELLS).filter(|&at| layout[at] == name).map(|at| 1 << at).sum()
}

impl Car {
    /// The car that the cells marked `name` form, if they form one, and its offset.
    pub fn find(layout: &[char], name: char) -> Option<(Self, u32)> {
        let cells = Some(cells_of(layout, name)).filter(|cells| cells.count_ones() >= 2)?;
        let (first, length, side) = (cells.trailing_zeros(), cells.count_ones(), SIDE as u32);
        let (stride, offset) =
            if cells >> first & 2 != 0 { (1, first % side) } else { (side, first / side) };
        let straight = (0..length.min(side)).map(|step| 1 << (step * stride)).sum::<u64>();
        (offset + length <= side && cells >> first == straight).then(|| {
            let cells = cells >> (offset * stride);
            (Self { name, cells, stride, greatest_offset: side - length }, offset)
        })
    }

    pub fn faces_exit(&self) -> bool {
        self.stride == 1 && self.cells.trailing_zeros() as usize == EXIT_ROW * SIDE
    }
}

impl RushHour {
    /// The car to free is the one that lies along the third row, or `A` among several.
    pub fn new(layout: &[char]) -> Result<Self> {
        ensure!(layout.len() == CELLS, "expected {CELLS} cells, found {}", layout.len());
        let mut names: Vec<char> =
            layout.iter().copied().filter(|c| ![EMPTY, '.', WALL].contains(c)).collect();
        names.sort_unstable();
        names.dedup();
        let find = |name| {
            Car::find(layout, name).with_context(|| {
                format!(
                    "expected each car to have a symbol of its own and be a straight run of two or \
                     more cells, but {name:?} is no such car"
                )
            })
        };
        let mut cars = names.into_iter().map(find).collect::<Result<Vec<_>>>()?;

        cars.sort_by_key(|(car, _)| (!car.faces_exit(), car.name != 'A'));
        let facing = cars.iter().take_while(|(car, _)| car.faces_exit());
        match facing.map(|(car, _)| car.name).collect::<Vec<_>>()[..] {
            [] => bail!("expected a car that lies along the third row, which has the exit"),
            [_] | ['A', ..] => {}
            [one, other, ..] => {
                bail!("both {one:?} and {other:?} lie along the exit row; call the car to free A")
            }
        }
        let offsets = (0..).step_by(3).zip(&cars);
        let start = offsets.map(|(shift, &(_, offset))| u64::from(offset) << shift).sum();
        let cars = cars.into_iter().map(|(car, _)| car).collect();
        Ok(Self { cars, walls: cells_of(layout, WALL), start })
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
