//! Routes by road, and across a map with diagonals, keys or turns.

use std::f64::consts::SQRT_2;

use fastrand::Rng;
use puzzle_search::{Adapt, Heuristic, Indexed, problem, unit_problem};

use crate::map::{Map, ROOK, Spot};

/// Adjacency lists in which each of `len` towns has a few random roads of length below `longest`.
pub fn roads(len: usize, longest: u32) -> impl Indexed<Cost = u32> {
    let mut rng = Rng::with_seed(11);
    let lists = Vec::from_iter((0..len).map(|_| {
        Vec::from_iter((0..rng.usize(2..8)).map(|_| (rng.usize(..len), rng.u32(1..longest))))
    }));
    let lists: &'static [Vec<(usize, u32)>] = lists.leak();
    problem(0, move |&town| lists[town].iter().copied(), |_| false).with_index(len, |&town| town)
}

/// Eight ways to move across a map, with the octile estimate. Costs are whole thousandths.
pub fn diagonal_route(map: &Map) -> impl Heuristic<Cost = u32> + Indexed {
    let (end, diagonal) = ((map.width - 1, map.height - 1), (1000.0 * SQRT_2) as u32);
    let steps = move |&(x, y): &Spot| {
        let ways = (0..9).filter(|&nth| nth != 4).map(|nth| (nth / 3 - 1, nth % 3 - 1));
        let moves = ways
            .map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { 1000 } else { diagonal }));
        moves.filter(move |&(spot, _)| map.is_open(spot))
    };
    let octile = move |&(x, y): &Spot| {
        let (dx, dy) = (x.abs_diff(end.0), y.abs_diff(end.1));
        1000 * dx.abs_diff(dy) + diagonal * dx.min(dy)
    };
    problem((0, 0), steps, move |&spot| spot == end)
        .with_heuristic(octile)
        .with_index((map.width * map.height) as usize, |&spot| map.index(spot))
}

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
