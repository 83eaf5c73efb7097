//! The level played backwards, by pulling the boxes off the goals.

use puzzle_search::{Cost, Heuristic, SearchProblem};

use crate::cells::Cells;
use crate::distances::Distances;
use crate::level::opposite;
use crate::model::{Position, Push, Sokoban};

pub struct Pulls<'a, const WORDS: usize> {
    forward: &'a Sokoban<'a, WORDS>,
    distances: Distances<'a>,
}

impl<'a, const WORDS: usize> Pulls<'a, WORDS> {
    pub fn new(forward: &'a Sokoban<'a, WORDS>, distances: Distances<'a>) -> Self {
        Self { forward, distances }
    }
}

impl<const WORDS: usize> SearchProblem for Pulls<'_, WORDS> {
    type State = Position<WORDS>;
    /// The push that the pull undoes.
    type Move = Push;
    type Cost = u32;

    /// The player may have finished in any region.
    fn starts(&self) -> impl IntoIterator<Item = Self::State> {
        let boxes = self.forward.goals;
        let regions = self.forward.regions(boxes, &Cells::EMPTY);
        regions.filter_map(move |region| Some(Position { boxes, player: region.iter().next()? }))
    }

    fn is_goal(&self, position: &Self::State) -> bool {
        *position == self.forward.opening
    }

    fn successors(&self, position: &Self::State, mut emit: impl FnMut(Push, Self::State, u32)) {
        let neighbours = &self.forward.level.neighbours;
        let walkable = self.forward.region(&position.boxes, position.player);
        for to in position.boxes.iter() {
            for (back, from) in neighbours[to].into_iter().enumerate() {
                if let Some(from) = from.filter(|&cell| walkable.contains(cell))
                    && let Some(behind) = neighbours[from][back]
                    && walkable.contains(behind)
                {
                    let mut boxes = position.boxes;
                    boxes.remove(to);
                    boxes.insert(from);
                    let push = Push { from, to, behind, direction: opposite(back) };
                    emit(push, self.forward.position(boxes, behind, &Cells::EMPTY), 1);
                }
            }
        }
    }
}

impl<const WORDS: usize> Heuristic for Pulls<'_, WORDS> {
    fn estimate(&self, Position { boxes, player }: &Self::State) -> u32 {
        self.distances.total(boxes.iter(), *player).unwrap_or(Cost::MAX)
    }
}
