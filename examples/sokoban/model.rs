//! The pushes from a position, and how many it still needs.

use arrayvec::ArrayVec;
use puzzle_search::{Cost, Heuristic, SearchProblem};

use crate::cells::Cells;
use crate::level::{Cell, Direction, Level, MAX_SIDE, NEVER, START, opposite};
use crate::{dead_ends, matching};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position<const WORDS: usize> {
    boxes: Cells<WORDS>,
    /// The first cell that the player can walk to, which stands for them all.
    player: Cell,
}

#[derive(Clone, Copy)]
pub struct Push {
    pub from: Cell,
    pub to: Cell,
    /// Where the player stands before it.
    pub behind: Cell,
    pub direction: Direction,
}

/// A level of at most `64 * WORDS` floor cells.
pub struct Sokoban<'a, const WORDS: usize> {
    level: &'a Level,
    goals: Cells<WORDS>,
    /// The pushes from each cell to the nearest goal.
    nearest: Vec<u16>,
    /// The pushes by cell and goal, unless the boxes are too many to match.
    to_each_goal: Option<Vec<Vec<u16>>>,
}

impl<'a, const WORDS: usize> Sokoban<'a, WORDS> {
    pub fn new(level: &'a Level) -> Self {
        let to_each_goal = (level.goals.len() <= matching::MAX_BOXES).then(|| {
            let by_goal: Vec<_> =
                level.goals.iter().map(|&goal| level.pushes_to(&[goal])).collect();
            let from = |cell: Cell| by_goal.iter().map(|pushes| pushes[cell]).collect();
            (0..level.places.len()).map(from).collect()
        });
        let goals = level.goals.iter().copied().collect();
        Self { level, goals, nearest: level.pushes_to(&level.goals), to_each_goal }
    }

    /// The free cells that are joined to `start`, and the boxes around them.
    fn region(&self, boxes: &Cells<WORDS>, start: Cell) -> (Cells<WORDS>, Cells<WORDS>) {
        let (mut inside, mut fence) = (Cells::EMPTY, Cells::EMPTY);
        let mut stack = ArrayVec::<Cell, { MAX_SIDE * MAX_SIDE }>::new();
        inside.insert(start);
        stack.push(start);
        while let Some(cell) = stack.pop() {
            for &next in self.level.neighbours[cell].iter().flatten() {
                if boxes.contains(next) {
                    fence.insert(next);
                } else if !inside.contains(next) {
                    inside.insert(next);
                    stack.push(next);
                }
            }
        }
        (inside, fence)
    }

    fn position(&self, boxes: Cells<WORDS>, player: Cell) -> Position<WORDS> {
        Position { boxes, player: self.region(&boxes, player).0.iter().next().unwrap_or(player) }
    }

    /// The pushes that `boxes` and the walls leave room for, and after which a goal is in reach.
    fn pushes(&self, boxes: &Cells<WORDS>) -> impl Iterator<Item = Push> {
        boxes.iter().flat_map(move |from| {
            (0..4).filter_map(move |direction| {
                let around = &self.level.neighbours[from];
                let (to, behind) = (around[direction]?, around[opposite(direction)]?);
                (self.nearest[to] != NEVER && !boxes.contains(to) && !boxes.contains(behind))
                    .then_some(Push { from, to, behind, direction })
            })
        })
    }

    /// The fence of a PI-corral: a region that the player must open, where each push that could
    /// open it leads inwards and can be made now. The first such push of any solution can be moved
    /// to its front, so no other push need be tried.
    fn corral_fence(&self, boxes: &Cells<WORDS>, walkable: &Cells<WORDS>) -> Option<Cells<WORDS>> {
        let mut seen = *walkable;
        for cell in (0..self.level.places.len()).filter(|&cell| !boxes.contains(cell)) {
            if seen.contains(cell) {
                continue;
            }
            let (corral, fence) = self.region(boxes, cell);
            corral.iter().for_each(|cell| seen.insert(cell));
            let must_open = !fence.is_subset(&self.goals)
                || corral.iter().any(|cell| self.goals.contains(cell));
            let is_ready = |push: Push| {
                corral.contains(push.behind)
                    || (corral.contains(push.to) && walkable.contains(push.behind))
            };
            if must_open && self.pushes(&fence).all(is_ready) {
                return Some(fence);
            }
        }
        None
    }
}

impl<const WORDS: usize> SearchProblem for Sokoban<'_, WORDS> {
    type State = Position<WORDS>;
    type Move = Push;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        [self.position(self.level.boxes.iter().copied().collect(), START)]
    }

    fn is_goal(&self, position: &Self::State) -> bool {
        position.boxes == self.goals
    }

    fn successors(&self, position: &Self::State, mut emit: impl FnMut(Push, Self::State, u32)) {
        let (walkable, _) = self.region(&position.boxes, position.player);
        let movable = self.corral_fence(&position.boxes, &walkable).unwrap_or(position.boxes);
        for push in self.pushes(&position.boxes) {
            if walkable.contains(push.behind) && movable.contains(push.from) {
                let mut boxes = position.boxes;
                boxes.remove(push.from);
                boxes.insert(push.to);
                emit(push, self.position(boxes, push.from), 1);
            }
        }
    }
}

impl<const WORDS: usize> Heuristic for Sokoban<'_, WORDS> {
    /// The pushes that the boxes would need if they were never in each other's way. A dead end has
    /// a box that is frozen off its goal, or one for which no goal is left.
    fn estimate(&self, Position { boxes, .. }: &Self::State) -> u32 {
        if !dead_ends::frozen(self.level, &self.nearest, boxes).is_subset(&self.goals) {
            return Cost::MAX;
        }
        let pushes = match &self.to_each_goal {
            Some(table) => {
                let rows: ArrayVec<_, { matching::MAX_BOXES }> =
                    boxes.iter().map(|cell| &table[cell][..]).collect();
                matching::cheapest(&rows)
            }
            None => boxes
                .iter()
                .map(|cell| (self.nearest[cell] != NEVER).then_some(u32::from(self.nearest[cell])))
                .sum(),
        };
        pushes.unwrap_or(Cost::MAX)
    }
}
