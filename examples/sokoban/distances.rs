//! The pushes that a box needs when it is alone in the level.

use std::collections::VecDeque;

use crate::level::{Cell, Direction, Level};

/// The distance to a goal that a box can never reach.
pub const NEVER: u16 = u16::MAX;

/// A box in a doorway cuts the floor into sides, and can only be pushed from the player's.
pub struct Sides<'a> {
    level: &'a Level,
    /// By the box's cell and the player's. Empty for a box that the player can walk around.
    sides: Vec<Vec<u8>>,
}

impl<'a> Sides<'a> {
    pub fn new(level: &'a Level) -> Self {
        Self { level, sides: (0..level.places.len()).map(|cell| split(level, cell)).collect() }
    }

    /// A number for the box's cell together with the player's side of it.
    pub fn stance(&self, cell: Cell, player: Cell) -> usize {
        4 * cell + self.sides[cell].get(player).map_or(0, |&side| usize::from(side))
    }

    /// For each stance, the fewest pushes to one of `goals`, found by pulling the box from there.
    pub fn pushes_to(&self, goals: &[Cell]) -> Vec<u16> {
        let neighbours = &self.level.neighbours;
        let mut pushes = vec![NEVER; 4 * neighbours.len()];
        let mut queue: VecDeque<_> = goals.iter().flat_map(|goal| 4 * goal..4 * goal + 4).collect();
        queue.iter().for_each(|&stance| pushes[stance] = 0);
        while let Some(after) = queue.pop_front() {
            let to = after / 4;
            for back in 0..4 {
                if let Some(from) = neighbours[to][back]
                    && let Some(behind) = neighbours[from][back]
                    && self.stance(to, from) == after
                    && pushes[self.stance(from, behind)] == NEVER
                {
                    pushes[self.stance(from, behind)] = pushes[after] + 1;
                    queue.push_back(self.stance(from, behind));
                }
            }
        }
        pushes
    }
}

/// Names the side of each cell after the first direction from `blocked` that leads there.
fn split(level: &Level, blocked: Cell) -> Vec<u8> {
    let around = level.neighbours[blocked];
    let mut sides: Vec<Option<Direction>> = vec![None; level.places.len()];
    for (side, start) in around.into_iter().enumerate() {
        let mut queue = VecDeque::from_iter(start);
        while let Some(cell) = queue.pop_front() {
            if cell != blocked && sides[cell].is_none() {
                sides[cell] = Some(side);
                queue.extend(level.neighbours[cell].iter().flatten());
                if around.iter().flatten().all(|&next| sides[next] == Some(side)) {
                    return Vec::new();
                }
            }
        }
    }
    sides.into_iter().map(|side| side.unwrap_or(0) as u8).collect()
}
