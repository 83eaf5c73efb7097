//! Estimates from the distances to a few landmarks.
//!
//! If the piece needs `a` moves from a landmark to some position and `b` from that landmark to the
//! target, then it needs at least `b - a` from the position to the target.

use super::blocks::Block;
use super::corridors::Stop;
use super::graph::{Graph, Position};
use super::layout::{Edge, Spot};
use crate::{Direction, Indexed, SearchError, SearchProblem, Searcher};

pub(super) const LANDMARKS: usize = 8;

/// Distances are capped here, which only weakens the bounds.
const FAR: i32 = i32::MAX;

type Distances = [i32; LANDMARKS];

#[derive(Clone, Debug)]
pub(super) struct Landmarks {
    block: Block,
    /// By edge, each stored as `FAR` less the distance so that untouched pages read as far away.
    nearness: Vec<Distances>,
}

/// The landmarks' distances to one target.
#[derive(Clone, Debug)]
pub(super) struct TargetBounds<'a> {
    landmarks: &'a Landmarks,
    target: Distances,
}

impl Landmarks {
    /// Spreads landmarks over the block of the junction `seed`, each as far as can be from the rest.
    pub(super) fn new(graph: &Graph, seed: Edge) -> Result<Self, SearchError> {
        let block = graph.blocks.block(&graph.layout, seed);
        let mut nearness = vec![[0; LANDMARKS]; graph.edge_count()];
        let mut searcher = Searcher::indexed();
        let mut from = seed;
        // The first round only finds an outlying place for the first landmark.
        for landmark in [0].into_iter().chain(0..LANDMARKS) {
            let reached = searcher.explore(&Outward { graph, from })?;
            let mut loneliest = FAR;
            for (&Position(edge), moves) in reached.iter() {
                let near = &mut nearness[edge.index()];
                near[landmark] = FAR - i32::try_from(moves).unwrap_or(FAR);
                let nearest = near.iter().copied().fold(0, i32::max);
                if nearest < loneliest {
                    (loneliest, from) = (nearest, edge);
                }
            }
        }
        Ok(Self { block, nearness })
    }

    /// The bounds for a target in `block`, if that is the block that these landmarks are in.
    pub(super) fn towards(
        &self,
        graph: &Graph,
        block: Block,
        target: Spot,
    ) -> Option<TargetBounds<'_>> {
        if block != self.block {
            return None;
        }
        let Graph { layout, blocks, corridors, .. } = graph;
        let mut nearest = [0; LANDMARKS];
        let mut arrive = |edge: Edge, further: u64| {
            let further = i32::try_from(further).unwrap_or(FAR);
            for (nearest, near) in nearest.iter_mut().zip(self.nearness[edge.index()]) {
                *nearest = (near - further).max(*nearest);
            }
        };
        let sides = blocks.sides_in(layout, target, block);
        if sides.into_iter().any(|side| corridors.is_inside(Edge::new(target, side))) {
            // The piece comes through the junction at one end of the target's corridor.
            for run in corridors.stop_at(layout, target).runs() {
                let along = u64::from(run.length - 1) * graph.corridor_step(run.end) + 1;
                let junction = graph.onward(run.end);
                for side in junction.sides {
                    let turn = u64::from(junction.walks[side as usize]);
                    arrive(Edge::new(junction.piece, side), turn + along);
                }
            }
        } else {
            sides.for_each(|side| arrive(Edge::new(target, side), 0));
        }
        Some(TargetBounds { landmarks: self, target: nearest })
    }
}

impl TargetBounds<'_> {
    #[inline]
    pub(super) fn estimate(&self, edge: Edge) -> u64 {
        let here = &self.landmarks.nearness[edge.index()];
        let gaps = here.iter().zip(&self.target).map(|(here, target)| here - target);
        gaps.fold(0, i32::max).unsigned_abs().into()
    }
}

/// Every way that the piece can go from the junction `from`, with the blank on any side of it.
struct Outward<'a> {
    graph: &'a Graph,
    from: Edge,
}

impl SearchProblem for Outward<'_> {
    type State = Position;
    type Move = Direction;
    type Cost = u64;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        let spot = self.from.spot();
        self.graph.blocks.turnable(self.from).map(move |side| Position(Edge::new(spot, side)))
    }

    fn is_goal(&self, _: &Position) -> bool {
        false
    }

    fn successors(&self, position: &Position, emit: impl FnMut(Direction, Position, u64)) {
        self.graph.runs(self.graph.onward(position.0), &Stop::NOWHERE, emit);
    }
}

impl Indexed for Outward<'_> {
    fn state_count(&self) -> usize {
        self.graph.edge_count()
    }

    fn index_of(&self, position: &Position) -> usize {
        position.0.index()
    }
}
