//! The pushes that a box needs when it is alone in the level.

use std::collections::VecDeque;
use std::ops::Range;

use arrayvec::ArrayVec;

use crate::level::{Cell, Direction, Level, START, opposite};
use crate::matching::{self, MAX_BOXES, NEVER};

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
    fn stance(&self, cell: Cell, player: Cell) -> usize {
        4 * cell + self.sides[cell].get(player).map_or(0, |&side| usize::from(side))
    }

    /// Each push of a lone box, as the stances before and after it.
    fn pushes(&self) -> impl Iterator<Item = (usize, usize)> {
        self.level.neighbours.iter().enumerate().flat_map(move |(from, around)| {
            (0..4).filter_map(move |direction| {
                let (to, behind) = (around[direction]?, around[opposite(direction)]?);
                Some((self.stance(from, behind), self.stance(to, from)))
            })
        })
    }
}

/// The distances from each stance to some targets, one for each box.
pub struct Distances<'a> {
    sides: &'a Sides<'a>,
    nearest: Vec<u16>,
    /// By stance and target, unless the boxes are too many to match.
    to_each: Option<Vec<Vec<u16>>>,
}

impl<'a> Distances<'a> {
    pub fn to_goals(sides: &'a Sides<'a>) -> Self {
        let goals = sides.level.goals.iter().map(|goal| 4 * goal..4 * goal + 4);
        Self::new(sides, goals.collect(), sides.pushes().map(|(before, after)| (after, before)))
    }

    pub fn from_opening(sides: &'a Sides<'a>) -> Self {
        let stances = sides.level.boxes.iter().map(|&cell| sides.stance(cell, START));
        Self::new(sides, stances.map(|stance| stance..stance + 1).collect(), sides.pushes())
    }

    /// `edges` lead away from the targets.
    fn new(
        sides: &'a Sides<'a>,
        targets: Vec<Range<usize>>,
        edges: impl Iterator<Item = (usize, usize)>,
    ) -> Self {
        let mut farther = vec![Vec::new(); 4 * sides.level.places.len()];
        edges.for_each(|(near, far)| farther[near].push(far));
        let to_each = (targets.len() <= MAX_BOXES).then(|| {
            let by_target: Vec<_> =
                targets.iter().map(|target| spread(&farther, target.clone())).collect();
            let from = |stance: usize| by_target.iter().map(|pushes| pushes[stance]).collect();
            (0..farther.len()).map(from).collect()
        });
        Self { sides, nearest: spread(&farther, targets.into_iter().flatten()), to_each }
    }

    /// Whether a box on `cell` may reach a target, with the player on some side.
    pub fn is_live(&self, cell: Cell) -> bool {
        self.nearest[4 * cell..][..4] != [NEVER; 4]
    }

    /// The pushes that the boxes would need if they were never in each other's way, or `None` if
    /// no target is left for one of them.
    pub fn total(&self, boxes: impl Iterator<Item = Cell>, player: Cell) -> Option<u32> {
        let stances = boxes.map(|cell| self.sides.stance(cell, player));
        let Some(table) = &self.to_each else {
            let nearest = stances.map(|stance| self.nearest[stance]);
            return nearest.map(|pushes| (pushes != NEVER).then_some(u32::from(pushes))).sum();
        };
        let rows: ArrayVec<_, MAX_BOXES> = stances.map(|stance| &table[stance][..]).collect();
        matching::cheapest(&rows)
    }
}

fn spread(farther: &[Vec<usize>], sources: impl Iterator<Item = usize>) -> Vec<u16> {
    let mut distances = vec![NEVER; farther.len()];
    let mut queue: VecDeque<_> = sources.collect();
    queue.iter().for_each(|&source| distances[source] = 0);
    while let Some(near) = queue.pop_front() {
        for &far in &farther[near] {
            if distances[far] == NEVER {
                distances[far] = distances[near] + 1;
                queue.push_back(far);
            }
        }
    }
    distances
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
