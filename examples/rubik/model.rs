//! The whole cube as a search problem, for solutions that are proven optimal.
//!
//! A cube is a handful of small numbers: where its corners are, how they are twisted, how its edges
//! are flipped, and where the edges of its middle layer are. A pair of those is a puzzle small enough
//! for `par_cost_table`, and a lower bound for the whole. The cube also takes as many turns with
//! another axis upright, so one table gives three bounds. The estimate is the greatest of them all.
//!
//! The state keeps the face that was turned last. That rules out turning it again, which leaves about
//! 13 of the 18 turns at each step and no short cycles.

use puzzle_search::{Heuristic, SearchProblem};

use crate::coordinate::{Aspect, CORNERS, Coordinate, Costs, EDGES, SLICE, TableSource};
use crate::geometry::Stickers;
use crate::turn::{NO_FACE, Turn};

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

impl Solver {
    /// If the tables are to be `small`, each is of one coordinate.
    pub fn new(small: bool, source: TableSource) -> anyhow::Result<Self> {
        let [corners, slice] =
            [CORNERS, SLICE].map(|pieces| Coordinate::new(pieces, Aspect::Order));
        let [twist, flip] =
            [CORNERS, EDGES].map(|pieces| Coordinate::new(pieces, Aspect::Orientation));
        let nothing = Coordinate::new(|_| false, Aspect::Order);
        let costs = |name: &str, a: &Coordinate, b: &Coordinate| {
            let (size, b) = if small { ("small-", &nothing) } else { ("", b) };
            Costs::new(source, &format!("{size}{name}"), a, b)
        };
        Ok(Self {
            tilted: Turn::all()
                .map(|turn| [0, 1, 2].map(|thirds| turn.tilted(thirds).index() as u8)),
            corner_costs: costs("corners", &corners, &twist)?,
            twist_costs: costs("twist", &twist, &slice)?,
            flip_costs: costs("flip", &slice, &flip)?,
            corners,
            twist,
            flip,
            slice,
        })
    }

    /// `None` if it cannot be solved: a corner is twisted, an edge flipped, or two pieces swapped.
    pub fn scrambled(&self, cube: Stickers) -> Option<Scrambled<'_>> {
        let view = |thirds| {
            let cube = &cube.tilted(thirds);
            let [twist, flip, slice] =
                [&self.twist, &self.flip, &self.slice].map(|of| of.value_of(cube));
            Some(View { twist: twist?, flip: flip?, slice: slice? })
        };
        let (corners, views) = (self.corners.value_of(&cube)?, [view(0)?, view(1)?, view(2)?]);
        cube.is_even().then_some(Scrambled {
            solver: self,
            start: Cube { corners, views, last_face: NO_FACE },
        })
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
        cube.corners == 0 && cube.views == [View { twist: 0, flip: 0, slice: 0 }; 3]
    }

    #[inline]
    fn successors(&self, cube: &Cube, mut emit: impl FnMut(Turn, Cube, u8)) {
        let turned = self.solver.turner(cube);
        Turn::each_after(
            cube.last_face,
            #[inline(always)]
            |turn| emit(turn, turned(turn), 1),
        );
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
