//! The pushes from a position, and how many it still needs.

use puzzle_search::{Cost, Heuristic, SearchProblem};

use crate::cells::Cells;
use crate::dead_ends;
use crate::distances::Distances;
use crate::level::{Cell, Direction, Level, START, opposite};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position<const WORDS: usize> {
    pub boxes: Cells<WORDS>,
    /// The first cell that the player can walk to, which stands for them all.
    pub player: Cell,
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
    pub level: &'a Level,
    /// The neighbours of each cell, with the cell itself in place of a wall.
    steps: Vec<[u16; 4]>,
    floor: Cells<WORDS>,
    pub goals: Cells<WORDS>,
    /// The cells from which a box may reach a goal.
    live: Cells<WORDS>,
    distances: Distances<'a>,
    pub opening: Position<WORDS>,
}

impl<'a, const WORDS: usize> Sokoban<'a, WORDS> {
    pub fn new(level: &'a Level, distances: Distances<'a>) -> Self {
        let cells = || 0..level.places.len();
        let steps = |cell: Cell| level.neighbours[cell].map(|next| next.unwrap_or(cell) as u16);
        Self {
            level,
            steps: cells().map(steps).collect(),
            floor: cells().collect(),
            goals: level.goals.iter().copied().collect(),
            live: cells().filter(|&cell| distances.is_live(cell)).collect(),
            distances,
            opening: Position { boxes: level.boxes.iter().copied().collect(), player: START },
        }
    }

    /// The free cells that are joined to `start`. Most of the time goes here, so the inner loop
    /// has no branch to mispredict.
    pub fn region(&self, boxes: &Cells<WORDS>, start: Cell) -> Cells<WORDS> {
        let (mut queue, mut is_open) = ([[0; 65]; WORDS], [[true; 64]; WORDS]);
        let (queue, is_open) = (queue.as_flattened_mut(), is_open.as_flattened_mut());
        boxes.iter().chain([start]).for_each(|cell| is_open[cell] = false);
        queue[0] = start as u16;
        let (mut done, mut len) = (0, 1);
        while done < len {
            for next in self.steps[usize::from(queue[done])] {
                queue[len] = next;
                len += usize::from(std::mem::take(&mut is_open[usize::from(next)]));
            }
            done += 1;
        }
        queue[..len].iter().map(|&cell| cell.into()).collect()
    }

    /// The regions that `boxes` divide the floor into, other than `known`.
    pub fn regions(
        &self,
        boxes: Cells<WORDS>,
        known: &Cells<WORDS>,
    ) -> impl Iterator<Item = Cells<WORDS>> {
        let mut unseen = self.floor.without(&boxes).without(known);
        std::iter::from_fn(move || {
            let region = self.region(&boxes, unseen.iter().next()?);
            unseen = unseen.without(&region);
            Some(region)
        })
    }

    /// `walkable` has cells that the player is known to reach, which need no second visit.
    pub fn position(
        &self,
        boxes: Cells<WORDS>,
        player: Cell,
        walkable: &Cells<WORDS>,
    ) -> Position<WORDS> {
        let region = self.region(&boxes.union(walkable), player).union(walkable);
        Position { boxes, player: region.iter().next().unwrap_or(player) }
    }

    /// The pushes that the walls leave room for, and after which a goal is in reach.
    fn pushes(&self, from: Cell) -> impl Iterator<Item = Push> {
        let around = self.level.neighbours[from];
        (0..4).filter_map(move |direction| {
            let (to, behind) = (around[direction]?, around[opposite(direction)]?);
            self.live.contains(to).then_some(Push { from, to, behind, direction })
        })
    }

    /// Grows `region` into a PI-corral: an area that the player must open, where each push that
    /// could open it leads inwards and can be made now. The first such push of any solution can be
    /// moved to its front, so no other push need be tried.
    fn corral(
        &self,
        region: Cells<WORDS>,
        boxes: &Cells<WORDS>,
        walkable: &Cells<WORDS>,
    ) -> Option<Cells<WORDS>> {
        let (mut corral, mut checked) = (region, Cells::EMPTY);
        while corral != checked {
            for cell in corral.without(&checked).iter() {
                checked.insert(cell);
                if !boxes.contains(cell) {
                    self.steps[cell].iter().for_each(|&next| corral.insert(next.into()));
                    continue;
                }
                for Push { to, behind, .. } in self.pushes(cell) {
                    if boxes.contains(to) && corral.contains(to) {
                        continue;
                    } else if !walkable.contains(behind) {
                        corral.insert(behind);
                    } else if !walkable.contains(to) {
                        corral.insert(to);
                    } else {
                        return None;
                    }
                }
            }
        }
        (corral.without(boxes) != corral.without(&self.goals)).then_some(corral)
    }
}

impl<const WORDS: usize> SearchProblem for Sokoban<'_, WORDS> {
    type State = Position<WORDS>;
    type Move = Push;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        [self.opening]
    }

    fn is_goal(&self, position: &Self::State) -> bool {
        position.boxes == self.goals
    }

    fn successors(&self, position: &Self::State, mut emit: impl FnMut(Push, Self::State, u32)) {
        let walkable = self.region(&position.boxes, position.player);
        let corral = self
            .regions(position.boxes, &walkable)
            .find_map(|region| self.corral(region, &position.boxes, &walkable))
            .unwrap_or(self.floor);
        let movable = position.boxes.iter().filter(|&cell| corral.contains(cell));
        for push in movable.flat_map(|cell| self.pushes(cell)) {
            if walkable.contains(push.behind) && !position.boxes.contains(push.to) {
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
    /// A dead end has a box that is frozen off its goal, or one for which no goal is left.
    fn estimate(&self, Position { boxes, player }: &Self::State) -> u32 {
        if !dead_ends::frozen(self.level, &self.live, boxes).is_subset(&self.goals) {
            return Cost::MAX;
        }
        self.distances.total(boxes.iter(), *player).unwrap_or(Cost::MAX)
    }
}
