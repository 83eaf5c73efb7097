//! Necklaces: the places where a component is only one link or one cell wide, grouped by ring.
//!
//! The links of a component divide the plane into faces. A *neck* is a place where two faces touch:
//! a run between junctions, or a *pinch*, which is a cell with the two faces at opposite corners.
//! Any two necks between the same faces cut the component in two. So all the necks between two
//! faces form a ring, with a *bead* between each and the next, and a cycle that passes one of those
//! necks passes them all.
//!
//! ```text
//!      ┌─┐     ┌─┐
//!   ┌──┴─┴─────┴─┼─┬──┐     three small loops on a ring; the two on the right meet at a pinch
//!   │            └─┘  │
//!   └─────────────────┘
//! ```
//!
//! Tracing the faces finds every necklace exactly, with its beads in order. A bead may hold smaller
//! necklaces, and one bead of each necklace holds the rest of the component.

use std::ops::Range;

use super::corridors::Parts;
use super::layout::{Edge, Sides};
use super::memory;
use crate::{Direction, SearchError};

/// Where a bead meets a neck.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mouth {
    /// The neck is the run that leaves the bead by this edge.
    Run(Edge),
    /// The neck is the cell of this edge. The bead has these two of its sides, the edge's included.
    Pinch(Edge, Sides),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bead {
    pub(super) mouths: [Mouth; 2],
    /// The length of the neck after the bead.
    pub(super) neck_length: u32,
}

#[derive(Debug, Default)]
pub(super) struct Necklaces {
    beads: Vec<Bead>,
    /// Each necklace's earliest [`Mouth::rank`], and its place in `beads`.
    spans: Vec<(u32, Range<usize>)>,
}

/// A neck on the rim of the face that is being traced.
#[derive(Clone, Copy)]
struct Neck {
    other_face: u32,
    /// How far along the rim it is.
    place: usize,
    mouths: [Mouth; 2],
    length: u32,
}

impl Mouth {
    pub(super) fn edge(self) -> Edge {
        let (Self::Run(edge) | Self::Pinch(edge, _)) = self;
        edge
    }

    /// Orders mouths as the search for components reached them. So a necklace's earliest mouth is
    /// on its outer bead, and comes before every mouth that lies within its inner beads.
    fn rank(self, (layout, components, _): Parts<'_>) -> u32 {
        let spot = self.edge().spot();
        let order = |&side: &Direction| components.order(layout.neighbour(spot, side));
        // The search comes to one half of a pinch first, and to the cell's runs only after that.
        let within_cell = match self {
            Self::Pinch(_, half)
                if Sides::ALL.min_by_key(order).is_some_and(|side| half.contains(side)) =>
            {
                0
            }
            Self::Run(_) => 1,
            Self::Pinch(..) => 2,
        };
        3 * components.order(spot) + within_cell
    }
}

impl Necklaces {
    pub(super) fn new(parts: Parts<'_>) -> Result<Self, SearchError> {
        let (_, _, corridors) = parts;
        let faces = Faces::new(parts)?;
        let mut is_pinch = memory::zeroed::<bool>(corridors.junctions + 1)?;
        let (mut necklaces, mut necks) = (Self::default(), Vec::new());
        let pinch_of = |neck: &Neck| match neck.mouths[0] {
            Mouth::Pinch(edge, _) => Some(corridors.junction(edge)),
            Mouth::Run(_) => None,
        };
        for &first in &faces.first_edges {
            faces.list_necks(parts, first, &mut necks)?;
            // A cell can be pinched along either diagonal, but only one of them may divide it.
            necks.retain(|neck| pinch_of(neck).is_none_or(|junction| !is_pinch[junction]));
            necks.sort_unstable_by_key(|neck| (neck.other_face, neck.place));
            for ring in necks.chunk_by(|a, b| a.other_face == b.other_face) {
                if ring.len() > 1 {
                    ring.iter().filter_map(pinch_of).for_each(|junction| is_pinch[junction] = true);
                    necklaces.add(parts, ring)?;
                }
            }
        }
        necklaces.spans.sort_unstable_by_key(|&(rank, _)| rank);
        Ok(necklaces)
    }

    fn add(&mut self, parts: Parts<'_>, ring: &[Neck]) -> Result<(), SearchError> {
        let start = self.beads.len();
        memory::reserve(&mut self.beads, ring.len())?;
        self.beads.extend(ring.iter().zip(ring.iter().cycle().skip(1)).map(|(before, after)| {
            Bead { mouths: [before.mouths[1], after.mouths[0]], neck_length: after.length }
        }));
        let rank = |bead: &Bead| bead.mouths[0].rank(parts).min(bead.mouths[1].rank(parts));
        let (rank, outer) = self.beads[start..].iter().map(rank).zip(0..).min().unwrap_or_default();
        self.beads[start..].rotate_left(outer);
        memory::push(&mut self.spans, (rank, start..self.beads.len()))
    }

    /// Each necklace as its outer bead, which holds the component's head, and its inner beads. A
    /// necklace comes before those that lie within its inner beads.
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = (&Bead, &[Bead])> {
        self.spans.iter().filter_map(|(_, span)| self.beads[span.clone()].split_first())
    }

    pub(super) fn beads(&self) -> &[Bead] {
        &self.beads
    }
}

/// The faces of all components, numbered from 1.
struct Faces {
    /// By junction and side: the face on the left of the run that leaves there.
    on_left: Vec<[u32; 4]>,
    /// An edge on the rim of each face.
    first_edges: Vec<Edge>,
}

impl Faces {
    fn new(parts: Parts<'_>) -> Result<Self, SearchError> {
        let (layout, components, corridors) = parts;
        let on_left = memory::zeroed(corridors.junctions + 1)?;
        let mut faces = Self { on_left, first_edges: Vec::new() };
        for first in layout.edges().filter(|&edge| !corridors.is_inside(edge)) {
            let is_on_cycle = components.turnable(layout, first).0.count_ones() > 1;
            if is_on_cycle && faces.left_of(parts, first) == 0 {
                memory::push(&mut faces.first_edges, first)?;
                for edge in rim(parts, first) {
                    faces.on_left[corridors.junction(edge)][edge.side() as usize] =
                        faces.first_edges.len() as u32;
                }
            }
        }
        Ok(faces)
    }

    fn left_of(&self, (_, _, corridors): Parts<'_>, edge: Edge) -> u32 {
        self.on_left[corridors.junction(edge)][edge.side() as usize]
    }

    /// Lists the necks between the face of `first` and those with greater numbers.
    fn list_necks(
        &self,
        parts: Parts<'_>,
        first: Edge,
        necks: &mut Vec<Neck>,
    ) -> Result<(), SearchError> {
        let (layout, components, corridors) = parts;
        necks.clear();
        let mut add = |opposite: Edge, mouths, length| {
            let neck = Neck {
                other_face: self.left_of(parts, opposite),
                place: necks.len(),
                mouths,
                length,
            };
            let is_later = neck.other_face > self.left_of(parts, first);
            if is_later { memory::push(necks, neck) } else { Ok(()) }
        };
        for edge in rim(parts, first) {
            let run = corridors.run(layout, edge);
            add(run.end, [Mouth::Run(edge), Mouth::Run(run.end)], run.length)?;
            if components.turnable(layout, run.end) == Sides::ALL {
                let (spot, entry) = (run.end.spot(), run.end.side());
                let exit = clockwise(entry);
                let half = |side, other: Direction| {
                    Mouth::Pinch(Edge::new(spot, side), Sides(0).with(side).with(other.opposite()))
                };
                add(Edge::new(spot, exit.opposite()), [half(entry, exit), half(exit, entry)], 0)?;
            }
        }
        Ok(())
    }
}

/// The edges by which a walk leaves junctions, if it starts by `first` and always turns left.
fn rim((layout, components, corridors): Parts<'_>, first: Edge) -> impl Iterator<Item = Edge> {
    std::iter::successors(Some(first), move |&edge| {
        let entry = corridors.run(layout, edge).end;
        let sides = components.turnable(layout, entry);
        let mut exit = clockwise(entry.side());
        while !sides.contains(exit) {
            exit = clockwise(exit);
        }
        Some(Edge::new(entry.spot(), exit)).filter(|&next| next != first)
    })
}

fn clockwise(side: Direction) -> Direction {
    match side {
        Direction::Up => Direction::Right,
        Direction::Right => Direction::Down,
        Direction::Down => Direction::Left,
        Direction::Left => Direction::Up,
    }
}
