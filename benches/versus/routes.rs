//! Routes by road, and across a map in eight directions.

use std::f64::consts::SQRT_2;

use fastrand::Rng;
use puzzle_search::{Adapt, Heuristic, Indexed, problem};

use crate::map::{Map, Spot};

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
