//! Seeded sliding-tile instances.

use fastrand::Rng;
use puzzle_search::SearchProblem;

use crate::tiles::Tiles;

/// A board after `steps` random moves, none of which undoes the one before.
pub fn scrambled(tiles: &Tiles, steps: usize, rng: &mut Rng) -> Tiles {
    let (mut board, mut before) = (tiles.start, tiles.start);
    for _ in 0..steps {
        let mut options = Vec::new();
        tiles.successors(&board, |_, next, _| options.extend((next != before).then_some(next)));
        (before, board) = (board, options[rng.usize(..options.len())]);
    }
    tiles.starting_at(board)
}
