//! The cube as a search problem, with three tables that are read seven times.

use puzzle_search::{CostTable, Heuristic, SearchProblem};

use crate::coordinate::Coordinate;
use crate::turn::Turn;

/// The turns, and what the tables know.
pub struct Solver {
    corners: Coordinate,
    twist: Coordinate,
    flip: Coordinate,
    slice: Coordinate,
    /// The place of each turn in a coordinate's table, for each view.
    tilted: [[u8; 3]; Turn::COUNT],
    corner_costs: Costs,
    twist_costs: Costs,
    flip_costs: Costs,
}

/// The fewest turns that solve a pair of coordinates.
struct Costs {
    bytes: Vec<u8>,
    /// The strides of the two. The second is zero if the table leaves it out.
    strides: [usize; 2],
}

impl Costs {
    #[inline(always)]
    fn get(&self, a: u16, b: u16) -> u8 {
        self.bytes[usize::from(a) * self.strides[0] + usize::from(b) * self.strides[1]]
    }
}

impl Solver {
    /// `table` builds or loads the table of a pair of coordinates. If they are to be `small`, each is
    /// of one coordinate.
    pub fn new<E>(
        small: bool,
        mut table: impl FnMut(&str, &Coordinate, &Coordinate) -> Result<CostTable, E>,
    ) -> Result<Self, E> {
        let (corners, twist) = (Coordinate::corners(), Coordinate::twist());
        let (flip, slice, nothing) =
            (Coordinate::flip(), Coordinate::slice(), Coordinate::nothing());
        let mut costs = |name: &str, a: &Coordinate, b: &Coordinate| {
            let (size, b) = if small { ("small-", &nothing) } else { ("", b) };
            let bytes = table(&format!("rubik-{size}{name}"), a, b)?.into_bytes();
            Ok(Costs { bytes, strides: [b.len(), usize::from(!small)] })
        };
        let turns = Vec::from_iter(Turn::all());
        Ok(Self {
            tilted: std::array::from_fn(|at| {
                [0, 1, 2].map(|thirds| turns[at].tilted(thirds).index() as u8)
            }),
            corner_costs: costs("corners", &corners, &twist)?,
            twist_costs: costs("twist", &twist, &slice)?,
            flip_costs: costs("flip", &slice, &flip)?,
            corners,
            twist,
            flip,
            slice,
        })
    }

    pub fn scrambled(&self, turns: &[Turn]) -> Scrambled<'_> {
        let start = turns.iter().fold(SOLVED, |cube, &turn| self.turner(&cube)(turn));
        Scrambled { solver: self, start: Cube { last_face: NO_FACE, ..start } }
    }

    /// What each turn makes of `cube`.
    #[inline(always)]
    fn turner(&self, cube: &Cube) -> impl Fn(Turn) -> Cube {
        let corners = self.corners.after(cube.corners);
        let views = cube.views.each_ref().map(|view| {
            (self.twist.after(view.twist), self.flip.after(view.flip), self.slice.after(view.slice))
        });
        #[inline(always)]
        move |turn| {
            let view = |nth: usize| {
                let ((twist, flip, slice), at) =
                    (views[nth], usize::from(self.tilted[turn.index()][nth]));
                View { twist: twist[at], flip: flip[at], slice: slice[at] }
            };
            Cube {
                corners: corners[turn.index()],
                views: [view(0), view(1), view(2)],
                last_face: turn.face() as u16,
            }
        }
    }
}

/// The cube as it looks with one of its three axes upright.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct View {
    twist: u16,
    flip: u16,
    slice: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    corners: u16,
    /// Between them, their slices hold all twelve edges.
    views: [View; 3],
    /// It decides which turns may follow, and so is part of the state.
    last_face: u16,
}

const NO_FACE: u16 = 9;
const SOLVED: Cube =
    Cube { corners: 0, views: [View { twist: 0, flip: 0, slice: 0 }; 3], last_face: NO_FACE };

pub struct Scrambled<'a> {
    solver: &'a Solver,
    start: Cube,
}

impl SearchProblem for Scrambled<'_> {
    type State = Cube;
    type Move = Turn;
    type Cost = u8;

    fn starts(&self) -> impl IntoIterator<Item = Cube> {
        [self.start]
    }

    #[inline]
    fn is_goal(&self, cube: &Cube) -> bool {
        cube.corners == 0 && cube.views == SOLVED.views
    }

    #[inline]
    fn successors(&self, cube: &Cube, mut emit: impl FnMut(Turn, Cube, u8)) {
        let (turned, last) = (self.solver.turner(cube), usize::from(cube.last_face));
        // Two turns of one face are one turn, and turns of opposite faces need only one order.
        for face in (0..6).filter(|&face| face != last && face + 3 != last) {
            for quarters in 1..4 {
                let turn = Turn::new(face, quarters);
                emit(turn, turned(turn), 1);
            }
        }
    }
}

impl Heuristic for Scrambled<'_> {
    #[inline]
    fn estimate(&self, cube: &Cube) -> u8 {
        self.estimate_within(cube, u8::MAX)
    }

    /// Each table is a lower bound, so the estimate is their greatest. Each read misses the cache,
    /// so the rest are skipped once one is past the budget.
    #[inline(always)]
    fn estimate_within(&self, cube: &Cube, budget: u8) -> u8 {
        let Solver { corner_costs, twist_costs, flip_costs, .. } = self.solver;
        let mut most = corner_costs.get(cube.corners, cube.views[0].twist);
        if most > budget {
            return most;
        }
        most = cube
            .views
            .iter()
            .fold(most, |most, view| most.max(twist_costs.get(view.twist, view.slice)));
        if most > budget {
            return most;
        }
        cube.views.iter().fold(most, |most, view| most.max(flip_costs.get(view.slice, view.flip)))
    }
}
