//! The pushes from a position, and how many it still needs.

use arrayvec::ArrayVec;
use puzzle_search::{Cost, Heuristic, SearchProblem};

use crate::cells::Cells;
use crate::distances::{NEVER, Sides};
use crate::level::{Cell, Direction, Level, START, opposite};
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
    /// The neighbours of each cell, with the cell itself in place of a wall.
    steps: Vec<[u16; 4]>,
    floor: Cells<WORDS>,
    goals: Cells<WORDS>,
    /// The cells from which a box may reach a goal.
    live: Cells<WORDS>,
    sides: Sides<'a>,
    /// The pushes from each stance to the nearest goal.
    nearest: Vec<u16>,
    /// The pushes by stance and goal, unless the boxes are too many to match.
    to_each_goal: Option<Vec<Vec<u16>>>,
}

impl<'a, const WORDS: usize> Sokoban<'a, WORDS> {
    pub fn new(level: &'a Level) -> Self {
        let sides = Sides::new(level);
        let nearest = sides.pushes_to(&level.goals);
        let to_each_goal = (level.goals.len() <= matching::MAX_BOXES).then(|| {
            let by_goal: Vec<_> =
                level.goals.iter().map(|&goal| sides.pushes_to(&[goal])).collect();
            let from = |stance: usize| by_goal.iter().map(|pushes| pushes[stance]).collect();
            (0..nearest.len()).map(from).collect()
        });
        let live = (0..nearest.len()).filter(|&stance| nearest[stance] != NEVER);
        let live = live.map(|stance| stance / 4).collect();
        let goals = level.goals.iter().copied().collect();
        let cells = 0..level.places.len();
        let steps = cells
            .clone()
            .map(|cell| level.neighbours[cell].map(|next| next.unwrap_or(cell) as u16))
            .collect();
        Self { level, steps, floor: cells.collect(), goals, live, sides, nearest, to_each_goal }
    }

    /// The free cells that are joined to `start`. Most of the time goes here, so the inner loop
    /// has no branch to mispredict.
    fn region(&self, boxes: &Cells<WORDS>, start: Cell) -> Cells<WORDS> {
        let mut stack = [[0; 65]; WORDS];
        let stack = stack.as_flattened_mut();
        let (mut closed, mut len) = (*boxes, 1);
        closed.insert(start);
        stack[0] = start as u16;
        while len > 0 {
            len -= 1;
            for next in self.steps[usize::from(stack[len])] {
                stack[len] = next;
                len += usize::from(!closed.contains(next.into()));
                closed.insert(next.into());
            }
        }
        closed.without(boxes)
    }

    /// `walkable` has cells that the player is known to reach, which need no second visit.
    fn position(
        &self,
        boxes: Cells<WORDS>,
        player: Cell,
        walkable: &Cells<WORDS>,
    ) -> Position<WORDS> {
        let region = self.region(&boxes.union(walkable), player).union(walkable);
        Position { boxes, player: region.iter().next().unwrap_or(player) }
    }

    /// The pushes that `boxes` and the walls leave room for, and after which a goal is in reach.
    fn pushes(&self, boxes: &Cells<WORDS>) -> impl Iterator<Item = Push> {
        boxes.iter().flat_map(move |from| {
            (0..4).filter_map(move |direction| {
                let around = &self.level.neighbours[from];
                let (to, behind) = (around[direction]?, around[opposite(direction)]?);
                (self.live.contains(to) && !boxes.contains(to) && !boxes.contains(behind))
                    .then_some(Push { from, to, behind, direction })
            })
        })
    }

    /// The fence of a PI-corral: a region that the player must open, where each push that could
    /// open it leads inwards and can be made now. The first such push of any solution can be moved
    /// to its front, so no other push need be tried.
    fn corral_fence(&self, boxes: &Cells<WORDS>, walkable: &Cells<WORDS>) -> Option<Cells<WORDS>> {
        let mut unseen = self.floor.without(boxes).without(walkable);
        while let Some(cell) = unseen.iter().next() {
            let corral = self.region(boxes, cell);
            unseen = unseen.without(&corral);
            let touches =
                |&cell: &Cell| self.steps[cell].iter().any(|&next| corral.contains(next.into()));
            let fence: Cells<WORDS> = boxes.iter().filter(touches).collect();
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
        [self.position(self.level.boxes.iter().copied().collect(), START, &Cells::EMPTY)]
    }

    fn is_goal(&self, position: &Self::State) -> bool {
        position.boxes == self.goals
    }

    fn successors(&self, position: &Self::State, mut emit: impl FnMut(Push, Self::State, u32)) {
        let walkable = self.region(&position.boxes, position.player);
        let movable = self.corral_fence(&position.boxes, &walkable).unwrap_or(position.boxes);
        for push in self.pushes(&position.boxes) {
            if walkable.contains(push.behind) && movable.contains(push.from) {
                let mut boxes = position.boxes;
                boxes.remove(push.from);
                boxes.insert(push.to);
                // A box that lands in the player's region may cut it in two.
                let kept = if walkable.contains(push.to) { &Cells::EMPTY } else { &walkable };
                emit(push, self.position(boxes, push.from, kept), 1);
            }
        }
    }
}

impl<const WORDS: usize> Heuristic for Sokoban<'_, WORDS> {
    /// The pushes that the boxes would need if they were never in each other's way. A dead end has
    /// a box that is frozen off its goal, or one for which no goal is left.
    fn estimate(&self, Position { boxes, player }: &Self::State) -> u32 {
        if !dead_ends::frozen(self.level, &self.live, boxes).is_subset(&self.goals) {
            return Cost::MAX;
        }
        let stances = boxes.iter().map(|cell| self.sides.stance(cell, *player));
        let pushes = match &self.to_each_goal {
            Some(table) => {
                let rows: ArrayVec<_, { matching::MAX_BOXES }> =
                    stances.map(|stance| &table[stance][..]).collect();
                matching::cheapest(&rows)
            }
            None => stances
                .map(|stance| self.nearest[stance])
                .map(|pushes| (pushes != NEVER).then_some(u32::from(pushes)))
                .sum(),
        };
        pushes.unwrap_or(Cost::MAX)
    }
}
