//! Workloads that had no part in tuning the engines.

use std::f64::consts::SQRT_2;

use fastrand::Rng;
use puzzle_search::{Adapt, Heuristic, Indexed, problem, unit_problem};

use crate::map::{Map, Spot};

/// Three jugs that can be filled, emptied and poured into each other, searched to the end.
pub fn jugs() -> impl Indexed<Cost = u32> {
    const SIZES: [usize; 3] = [37, 61, 97];
    let pourings = |&jugs: &[usize; 3]| {
        let pour = move |nth: usize| {
            let (from, to, mut next) = (nth / 4, nth % 4, jugs);
            if to == 3 || to == from {
                next[from] = if to == 3 { 0 } else { SIZES[from] };
            } else {
                let amount = jugs[from].min(SIZES[to] - jugs[to]);
                (next[from], next[to]) = (jugs[from] - amount, jugs[to] + amount);
            }
            next
        };
        (0..12).map(pour)
    };
    unit_problem([0; 3], pourings, |_| false)
        .with_index(38 * 62 * 98, |jugs| (jugs[0] * 62 + jugs[1]) * 98 + jugs[2])
}

/// Adjacency lists in which each of `len` towns has a few random roads of length below 100.
pub fn roads(len: usize) -> impl Indexed<Cost = u32> {
    let mut rng = Rng::with_seed(11);
    let lists = Vec::from_iter((0..len).map(|_| {
        Vec::from_iter((0..rng.usize(2..8)).map(|_| (rng.usize(..len), rng.u32(1..100))))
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
