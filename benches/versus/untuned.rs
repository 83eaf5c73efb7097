//! Workloads that had no part in tuning the engines.

use fastrand::Rng;
use puzzle_search::{Adapt, Heuristic, Indexed, problem, unit_problem};

use crate::map::{Map, ROOK, Spot};

/// Five keys lie about a map, and all of them are to be picked up.
pub fn key_hunt(map: &Map) -> impl Indexed<Cost = u32> {
    let mut rng = Rng::with_seed(21);
    let keys = [(); 5].map(|()| map.open_spot(&mut rng));
    let steps = move |&((x, y), held): &(Spot, u8)| {
        let spots = ROOK.into_iter().map(move |(dx, dy)| (x + dx, y + dy));
        spots.filter(|&spot| map.is_open(spot)).map(move |spot| {
            (spot, held | keys.iter().position(|&key| key == spot).map_or(0, |nth| 1 << nth))
        })
    };
    unit_problem(((0, 0), 0), steps, |&(_, held)| held == 31)
        .with_index((32 * map.width * map.height) as usize, |&(spot, held)| {
            32 * map.index(spot) + usize::from(held)
        })
}

/// A lock with five wheels of ten digits, and a tenth of its settings jammed.
pub fn lock() -> impl Indexed<Cost = u32> {
    let number =
        |wheels: &[u8; 5]| wheels.iter().fold(0, |sum, &digit| 10 * sum + usize::from(digit));
    let turns = move |&wheels: &[u8; 5]| {
        let turn = move |nth: usize| {
            let mut next = wheels;
            next[nth / 2] = (next[nth / 2] + [1, 9][nth % 2]) % 10;
            next
        };
        (0..10).map(turn).filter(move |next| number(next) * 7919 % 101 < 91)
    };
    unit_problem([0; 5], turns, |&wheels| wheels == [5, 5, 5, 4, 5]).with_index(100_000, number)
}

/// A robot crosses a map. A step ahead costs 1, and a quarter turn 7.
pub fn robot(map: &Map) -> impl Indexed<Cost = u32> {
    let moves = move |&((x, y), way): &(Spot, u8)| {
        let ahead = (x + ROOK[usize::from(way)].0, y + ROOK[usize::from(way)].1);
        let turns = [1, 3].map(|by| (((x, y), (way + by) % 4), 7));
        map.is_open(ahead).then_some(((ahead, way), 1)).into_iter().chain(turns)
    };
    problem(((0, 0), 0), moves, |&(spot, _)| spot == (map.width - 1, map.height - 1))
        .with_index((4 * map.width * map.height) as usize, |&(spot, way)| {
            4 * map.index(spot) + usize::from(way)
        })
}

/// A random stack of 20 pancakes. The estimate counts the neighbours that differ by more than one.
pub fn pancakes(seed: u64) -> impl Heuristic<Cost = u32> {
    let sorted: [u8; 20] = std::array::from_fn(|size| size as u8);
    let mut start = sorted;
    Rng::with_seed(seed).shuffle(&mut start);
    let flips = |&stack: &[u8; 20]| {
        (2..=20).map(move |count| {
            let mut next = stack;
            next[..count].reverse();
            next
        })
    };
    unit_problem(start, flips, move |&stack| stack == sorted).with_heuristic(|stack| {
        let gaps = stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count();
        gaps as u32 + u32::from(stack[19] != 19)
    })
}
