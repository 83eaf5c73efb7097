//! Estimates from the distances to a few landmarks.
//!
//! If the piece needs `a` moves from a landmark to some position and `b` from that landmark to the
//! target, then it needs at least `b - a` from the position to the target. Every path can be played
//! backwards in as many moves, so a landmark beyond the target gives a second bound, with the roles
//! swapped.

use std::hint::select_unpredictable;

use super::components::Component;
use super::corridors::Stop;
use super::graph::{Graph, Position};
use super::layout::{Edge, Spot};
use super::memory;
use crate::{Direction, Indexed, SearchError, SearchProblem, Searcher};

const LANDMARKS: usize = 8;

/// Distances are capped here, which only weakens the bounds.
const FAR: i16 = i16::MAX;

/// The landmarks' distances to one edge, in ticks. An edge that they did not reach has zeros.
type Bearings = [[i16; LANDMARKS]; 2];

/// The row that holds `FAR` minus the distance to arriving by the edge. It is negated so that both
/// rows give their bound by the same subtraction.
const NEARNESS: usize = 0;

/// The row that holds the distance to having the blank on the edge's side, ready for the piece to
/// leave that way. It is stored plus 1, so that 0 means "not reached".
const READINESS: usize = 1;

#[derive(Clone, Debug)]
pub(super) struct Landmarks {
    component: Component,
    /// The unit of the distances, in moves: the smallest with which they fit sixteen bits.
    tick: u64,
    /// By junction and side.
    bearings: Vec<[Bearings; 4]>,
}

/// The landmarks' distances to one target: the least favourable over its sides.
#[derive(Clone, Debug)]
pub(super) struct TargetBounds<'a> {
    landmarks: &'a Landmarks,
    target: Bearings,
    /// The ticks that rounding may have added to a bound.
    rounding: i16,
}

impl Landmarks {
    /// Spreads landmarks over the component of `member`, each as far as can be from those before
    /// it.
    #[inline]
    pub(super) fn new(graph: &Graph, member: Edge) -> Result<Self, SearchError> {
        let component = graph.components.component(&graph.layout, member);
        let mut marks =
            Self { component, tick: 1, bearings: memory::zeroed(graph.corridors.junctions + 1)? };
        let mut searcher = Searcher::indexed();
        let mut from = graph.components.head(&graph.layout, component).unwrap_or(member);
        for landmark in 0..LANDMARKS {
            let reached = searcher.explore(&Outward { graph, from })?;
            graph.take_refusal()?;
            if let (0, Some((_, radius))) = (landmark, reached.farthest().next()) {
                marks.tick += 2 * radius / FAR as u64;
            }
            let mut loneliest = FAR;
            for (&Position(edge), moves) in reached.iter() {
                marks.note_arrival(graph, landmark, edge, moves);
                let nearest = marks.at(graph, edge)[NEARNESS].into_iter().fold(0, i16::max);
                if nearest < loneliest {
                    (loneliest, from) = (nearest, edge);
                }
            }
        }
        Ok(marks)
    }

    #[inline]
    fn at(&self, graph: &Graph, edge: Edge) -> &Bearings {
        &self.bearings[graph.corridors.junction(edge)][edge.side() as usize]
    }

    fn ticks(&self, moves: u64) -> i16 {
        i16::try_from(if self.tick == 1 { moves } else { moves / self.tick }).unwrap_or(FAR)
    }

    fn note_arrival(&mut self, graph: &Graph, landmark: usize, edge: Edge, moves: u64) {
        let junction = graph.corridors.junction(edge);
        self.bearings[junction][edge.side() as usize][NEARNESS][landmark] = FAR - self.ticks(moves);
        let onward = graph.onward(edge);
        for side in onward.sides {
            let ready =
                self.ticks(moves + u64::from(onward.walks[side as usize])).saturating_add(1);
            let known = &mut self.bearings[junction][side as usize][READINESS][landmark];
            *known = ready.min(select_unpredictable(*known == 0, FAR, *known));
        }
    }

    /// The bounds for a target in `component`, if that is the component that these landmarks are
    /// in.
    pub(super) fn towards(
        &self,
        graph: &Graph,
        component: Component,
        target: Spot,
    ) -> Option<TargetBounds<'_>> {
        if component != self.component {
            return None;
        }
        let Graph { layout, components, corridors, .. } = graph;
        let bearings = |edge: Edge| *self.at(graph, edge);
        let mut worst = Bearings::default();
        for side in components.sides_in(layout, target, component) {
            let edge = Edge::new(target, side);
            let mut here = bearings(edge);
            if corridors.is_inside(edge) {
                // The piece comes from the junction at this end of the target's corridor.
                let run = corridors.run(layout, edge);
                let ready = bearings(run.end)[READINESS];
                let after = |moves| {
                    let ticks = self.ticks(moves);
                    ready.map(|ready| ready.saturating_add(ticks))
                };
                let arrived = after(graph.corridor_moves(run.end, run.length - 1));
                here = [
                    arrived.map(|ticks| FAR - ticks),
                    after(graph.corridor_moves(run.end, run.length)),
                ];
            }
            for (worst, &here) in worst.as_flattened_mut().iter_mut().zip(here.as_flattened()) {
                *worst = here.max(*worst);
            }
        }
        Some(TargetBounds {
            landmarks: self,
            target: worst,
            rounding: if self.tick == 1 { 0 } else { 2 },
        })
    }
}

impl TargetBounds<'_> {
    #[inline(always)]
    pub(super) fn estimate(&self, graph: &Graph, edge: Edge) -> u64 {
        let here = self.landmarks.at(graph, edge).as_flattened();
        let gaps = here.iter().zip(self.target.as_flattened()).map(|(here, target)| here - target);
        let widest = gaps.fold(self.rounding, i16::max);
        (widest - self.rounding) as u64 * self.landmarks.tick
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
        self.graph
            .components
            .turnable(&self.graph.layout, self.from)
            .map(move |side| Position(Edge::new(spot, side)))
    }

    fn is_goal(&self, _: &Position) -> bool {
        false
    }

    #[inline]
    fn successors(&self, position: &Position, emit: impl FnMut(Direction, Position, u64)) {
        if !self.graph.is_starved() {
            self.graph.runs(self.graph.onward(position.0), &Stop::NOWHERE, emit);
        }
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
