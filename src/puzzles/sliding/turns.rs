//! The blank's walks from one side of the piece to the others, on a board of any size.
//!
//! Most of these walks are short. At a neck they go round a whole necklace, and to search all of
//! it from each of its necks would take quadratic time. So each bead is measured once, and then a
//! walk searches only the bead that it starts in.

use super::bypasses::{Bypasses, Gate};
use super::corridors::{Parts, Run};
use super::layout::{Edge, Layout, Sides, Spot};
use super::memory;
use super::necklaces::{Bead, Necklaces};
use super::walks::{Goals, SideDistances, Walker};
use crate::{Direction, SearchError};

/// A search that reaches no more cells than this has little to gain from bypasses.
const SHORT_SEARCH: usize = 128;

#[derive(Debug, Default)]
pub(super) struct Turns {
    bypasses: Option<Bypasses>,
    /// The cells that bypasses could have saved the searches from reaching so far.
    wasted: usize,
    /// Why the last attempt to build bypasses failed, until somebody takes the error.
    pub(super) refusal: Option<SearchError>,
}

impl Turns {
    /// The walks from the side of `edge` to these other `sides` of its cell, which holds the piece.
    pub(super) fn measure(
        &mut self,
        parts: Parts<'_>,
        walker: &mut Walker,
        edge: Edge,
        sides: Sides,
    ) -> SideDistances {
        if let Some(bypasses) = &self.bypasses {
            return walks_round(parts, bypasses, walker, edge, sides);
        }
        let walks = walks_round(parts, &Bypasses::NONE, walker, edge, sides);
        // Bypasses take a pass over the whole board, so they wait until as much has been wasted.
        let (layout, _, corridors) = parts;
        self.wasted += walker.reached().saturating_sub(SHORT_SEARCH);
        if self.wasted > layout.spot_count() + 8 * corridors.junction_edges {
            // If their memory is refused, the count starts again before the next attempt.
            self.wasted = 0;
            match measure_bypasses(parts, walker) {
                Ok(bypasses) => self.bypasses = Some(bypasses),
                Err(error) => self.refusal = Some(error),
            }
        }
        walks
    }
}

fn walks_round(
    parts: Parts<'_>,
    bypasses: &Bypasses,
    walker: &mut Walker,
    edge: Edge,
    sides: Sides,
) -> SideDistances {
    let (layout, _, corridors) = parts;
    let piece = edge.spot();
    let gate = bypasses.gate(corridors, edge).unwrap_or(&Gate::PLAIN);
    // The search runs between the places where the piece's sides lead into its bead.
    let start = landing(layout, gate, edge);
    if start.end.spot() == piece {
        // The piece is a bead by itself, so the jump from one side has come round to the other.
        return [start.length - 1; 4];
    }
    let mut ends = Direction::ALL.map(|side| landing(layout, gate, Edge::new(piece, side)));
    let mut search = |from: Edge, ends: [Run; 4], sides: Sides| -> SideDistances {
        let goals = Goals { cells: ends.map(|run| run.end.spot()), sides };
        let found = walker.distances(parts, bypasses, from, piece, goals);
        std::array::from_fn(|side| found[side] + ends[side].length)
    };
    let beyond_pinch = sides & !gate.half(edge.side());
    if beyond_pinch != Sides(0) {
        let (exit, between, entry) = gate.round_pinch(edge.side());
        let rest = search(entry, ends, beyond_pinch);
        for side in beyond_pinch.map(|side| side as usize) {
            ends[side] = Run { end: exit, length: between + rest[side] };
        }
    }
    search(start.end, ends, sides).map(|walk| start.length + walk)
}

/// Where a blank beside the piece first stands in the piece's bead, and how far it walks to there.
fn landing(layout: &Layout, gate: &Gate, edge: Edge) -> Run {
    match gate.by_side(edge.side()) {
        Some(jump) => Run { end: jump.end, length: jump.length - 1 },
        None => Run { end: layout.across(edge), length: 0 },
    }
}

fn measure_bypasses(parts: Parts<'_>, walker: &mut Walker) -> Result<Bypasses, SearchError> {
    /// A cell of the border, where the piece is in no walk's way.
    const NO_PIECE: Spot = 0;
    let (_, _, corridors) = parts;
    let necklaces = Necklaces::new(parts)?;
    let mut bypasses = Bypasses::shut(corridors, necklaces.beads())?;
    walker.make_room(corridors, &bypasses)?;
    let mut cross = |bypasses: &Bypasses, bead: &Bead| {
        let [from, to] = bead.mouths.map(|mouth| mouth.edge());
        let goals = Goals { cells: [to.spot(); 4], sides: Sides(1) };
        walker.distances(parts, bypasses, from, NO_PIECE, goals)[0]
    };

    // From the inside out, so that the way across a bead can jump over the necklaces within it.
    // For each necklace this stacks the widths of its inner beads, then the way round them all.
    let mut widths = memory::with_capacity(necklaces.beads().len())?;
    for (outer, inner) in necklaces.iter().rev() {
        let mut round = outer.neck_length;
        for bead in inner {
            let width = cross(&bypasses, bead);
            round += width + bead.neck_length;
            widths.push(width);
        }
        widths.push(round);
        bypasses.set(corridors, outer, round, 0);
    }
    // From the outside in, because the way across an outer bead may lead round a larger necklace.
    for (outer, inner) in necklaces.iter() {
        let round = widths.pop().unwrap_or_default();
        // The way across must not take the bead's own jump.
        bypasses.set(corridors, outer, 0, 0);
        let cycle = round + cross(&bypasses, outer);
        bypasses.set(corridors, outer, round, cycle);
        for (bead, width) in inner.iter().zip(widths.drain(widths.len() - inner.len()..)) {
            bypasses.set(corridors, bead, cycle - width, cycle);
        }
    }
    Ok(bypasses)
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::board::Board;
    use super::super::graph::Graph;
    use super::*;

    /// Fixed cells at random, or a lattice of corridors with gaps at random, which has more
    /// pinches.
    fn random_board(rng: &mut Rng) -> Board {
        let (rows, columns, is_lattice) = (rng.usize(2..16), rng.usize(2..16), rng.bool());
        let fixed = 0.1 + rng.f64() / 4.0;
        let mut is_movable = |row: usize, column: usize| match row % 2 + column % 2 {
            0 if is_lattice => true,
            2 if is_lattice => rng.f64() < 0.15,
            _ => rng.f64() >= fixed,
        };
        let row = |row| (0..columns).map(|column| is_movable(row, column)).collect::<Vec<_>>();
        Board::from_rows((0..rows).map(row)).unwrap()
    }

    /// Through a solver, only large boards come to use bypasses; here every board does.
    #[test]
    fn walks_with_bypasses_are_as_long_as_walks_cell_by_cell() {
        let (mut rng, mut beads) = (Rng::with_seed(1), 0);
        for _ in 0..1500 {
            let board = random_board(&mut rng);
            let Graph { layout, components, corridors, walker, .. } = Graph::new(&board).unwrap();
            let (parts, mut walker) = ((&layout, &components, &corridors), walker.into_inner());
            let bypasses = measure_bypasses(parts, &mut walker).unwrap();
            beads += Necklaces::new(parts).unwrap().beads().len();
            for edge in layout.edges().filter(|&edge| !corridors.is_inside(edge)) {
                let (piece, blank) = (edge.spot(), layout.across(edge).spot());
                let sides = components.turnable(&layout, edge).without(edge.side());
                let walks = walks_round(parts, &bypasses, &mut walker, edge, sides);
                for side in sides {
                    let goal = layout.neighbour(piece, side);
                    walker.flood(&layout, blank, piece, |spot| spot == goal).unwrap();
                    let steps = walker.way_back(&layout, goal).count() as u32;
                    assert_eq!(walks[side as usize], steps, "{}\n{board}", layout.cell(piece));
                }
            }
        }
        assert!(beads > 5000, "{beads}");
    }
}
