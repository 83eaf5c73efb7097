//! Kociemba's two-phase method: short solutions at once, and shorter ones with time.
//!
//! The first phase turns the cube into the subgroup in which every piece is oriented and the middle
//! layer holds its own edges. The second solves it with the ten turns that keep it there. The best
//! way in need not lead to the best whole, so `solutions` lists the ways in, and each is finished
//! if that can beat the best so far.

use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result};
use puzzle_search::{Heuristic, SearchProblem, Searcher, Solutions, solutions};

use crate::coordinate::{
    Aspect, CORNERS, Coordinate, Costs, EDGES, OUTER_EDGES, SLICE, TableSource,
};
use crate::geometry::Stickers;
use crate::turn::{NO_FACE, Turn};

/// A longer second phase takes more time than trying further ways in.
const LONGEST_FINISH: usize = 12;

/// No cube of the subgroup needs more turns.
const SUBGROUP_DIAMETER: usize = 18;

/// Three coordinates that a phase takes to zero, and the tables of some pairs of them.
struct Phase {
    coordinates: [Coordinate; 3],
    /// Of the first and the second with the third.
    costs: [Costs; 2],
    /// Of the first two, if there is room for it.
    joint_costs: Option<Costs>,
}

pub struct Phases {
    first: Phase,
    second: Phase,
}

impl Phases {
    pub fn new(source: TableSource) -> Result<Self> {
        let phase = |name: &str, aspects: [_; 3], is_joint: bool| -> Result<Phase> {
            let coordinates = aspects.map(|(pieces, aspect)| Coordinate::new(pieces, aspect));
            let costs = |a: usize, b: usize| {
                Costs::new(source, &format!("{name}-{a}{b}"), &coordinates[a], &coordinates[b])
            };
            let joint_costs = is_joint.then(|| costs(0, 1)).transpose()?;
            Ok(Phase { costs: [costs(0, 2)?, costs(1, 2)?], joint_costs, coordinates })
        };
        let orientations =
            [(CORNERS, Aspect::Orientation), (EDGES, Aspect::Orientation), (SLICE, Aspect::Places)];
        let orders = [CORNERS, OUTER_EDGES, SLICE].map(|pieces| (pieces, Aspect::OrderInSubgroup));
        Ok(Self {
            first: phase("first", orientations, true)?,
            second: phase("second", orders, false)?,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Position {
    values: [u16; 3],
    last_face: u16,
}

/// One phase of one cube.
struct Stage<'a, const IS_SECOND: bool> {
    phase: &'a Phase,
    start: Position,
}

impl<'a, const IS_SECOND: bool> Stage<'a, IS_SECOND> {
    fn new(phase: &'a Phase, cube: &Stickers, last_face: u16) -> Result<Self> {
        let mut values = [0; 3];
        for (value, coordinate) in values.iter_mut().zip(&phase.coordinates) {
            *value = coordinate.value_of(cube).context("the cube cannot be solved")?;
        }
        Ok(Self { phase, start: Position { values, last_face } })
    }
}

impl<const IS_SECOND: bool> SearchProblem for Stage<'_, IS_SECOND> {
    type State = Position;
    type Move = Turn;
    type Cost = u8;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [self.start]
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        position.values == [0; 3]
    }

    #[inline]
    fn successors(&self, position: &Position, mut emit: impl FnMut(Turn, Position, u8)) {
        let [a, b, c] = [0, 1, 2].map(|at| self.phase.coordinates[at].after(position.values[at]));
        Turn::each_after(
            position.last_face,
            #[inline(always)]
            |turn| {
                if !IS_SECOND || turn.keeps_subgroup() {
                    let values = [a[turn.index()], b[turn.index()], c[turn.index()]];
                    emit(turn, Position { values, last_face: turn.face() as u16 }, 1);
                }
            },
        );
    }
}

impl<const IS_SECOND: bool> Heuristic for Stage<'_, IS_SECOND> {
    #[inline(always)]
    fn estimate(&self, &Position { values: [a, b, c], .. }: &Position) -> u8 {
        let Phase { costs: [with_first, with_second], joint_costs, .. } = self.phase;
        let joint = joint_costs.as_ref().map_or(0, |costs| costs.get(a, b));
        joint.max(with_first.get(a, c)).max(with_second.get(b, c))
    }
}

/// The cube takes as many turns with another axis upright, and so does its inverse. That makes six
/// attempts.
struct Attempt<'a> {
    cube: Stickers,
    thirds: usize,
    is_inverse: bool,
    ways_in: Solutions<Stage<'a, false>>,
}

pub struct Search<'a> {
    phases: &'a Phases,
    attempts: Vec<Attempt<'a>>,
    best: Mutex<Option<Vec<Turn>>>,
}

impl<'a> Search<'a> {
    pub fn new(phases: &'a Phases, cube: Stickers) -> Result<Self> {
        let attempt = |nth: usize| {
            let (thirds, is_inverse) = (nth % 3, nth >= 3);
            let cube = if is_inverse { cube.inverse() } else { cube }.tilted(thirds);
            let ways_in = solutions(Stage::new(&phases.first, &cube, NO_FACE)?);
            Ok(Attempt { cube, thirds, is_inverse, ways_in })
        };
        Ok(Self {
            phases,
            attempts: (0..6).map(attempt).collect::<Result<_>>()?,
            best: Mutex::default(),
        })
    }

    /// The best solution, once `is_enough` accepts its length or there is nothing left to try. A later call
    /// goes on from there.
    pub fn improve(&mut self, is_enough: impl Fn(usize) -> bool + Sync) -> Result<Vec<Turn>> {
        let best = || self.best.lock().expect("no thread panics");
        let work = |attempt: &mut Attempt| -> Result<()> {
            loop {
                let to_beat = best().as_ref().map(Vec::len);
                if to_beat.is_some_and(&is_enough) {
                    return Ok(());
                }
                let Some(way_in) = attempt.ways_in.next().transpose()? else { return Ok(()) };
                let Some(left) =
                    to_beat.unwrap_or(usize::MAX).checked_sub(way_in.moves().len() + 1)
                else {
                    return Ok(());
                };
                if let Some(turns) = attempt.finish(&self.phases.second, way_in.moves(), left)?
                    && let mut best = best()
                    && best.as_ref().is_none_or(|best| turns.len() < best.len())
                {
                    *best = Some(turns);
                }
            }
        };
        thread::scope(|scope| {
            let threads = Vec::from_iter(
                self.attempts.iter_mut().map(|attempt| scope.spawn(|| work(attempt))),
            );
            threads.into_iter().try_for_each(|thread| thread.join().expect("no thread panics"))
        })?;
        best().clone().context("the cube cannot be solved")
    }
}

impl Attempt<'_> {
    /// A solution of the real cube that begins with `way_in`, and has at most `left` more turns.
    fn finish(&self, phase: &Phase, way_in: &[Turn], left: usize) -> Result<Option<Vec<Turn>>> {
        let last_face = way_in.last().map_or(NO_FACE, |turn| turn.face() as u16);
        let stage = Stage::<true>::new(phase, &self.cube.after(way_in), last_face)?;
        // A cube that starts in the subgroup has no other way in.
        let most = left.min(if way_in.is_empty() { SUBGROUP_DIAMETER } else { LONGEST_FINISH });
        let finish = Searcher::new().max_cost(most as u8).solutions(stage).next().transpose()?;
        Ok(finish.map(|finish| {
            let turns =
                way_in.iter().chain(finish.moves()).map(|turn| turn.tilted(3 - self.thirds));
            if self.is_inverse { turns.rev().map(Turn::undone).collect() } else { turns.collect() }
        }))
    }
}
