//! The blank's first walk in a maze with few junctions, from distances that are kept.
//!
//! A piece in a corridor shuts that corridor wherever in it the piece stands. So the distances from
//! the corridor's ends to the other junctions serve every query that starts there.

use super::corridors::{Corridors, Parts};
use super::layout::{Edge, Sides, Spot};
use super::memory;
use super::walks::SideDistances;
use crate::{Searcher, problem};

/// The table is quadratic in the junctions.
const MAX_JUNCTIONS: usize = 64;

type Row = [u32; MAX_JUNCTIONS];

#[derive(Debug)]
pub(super) struct Detours {
    /// By a junction's number and side: its distance from each junction, with that side shut.
    rows: Vec<[Row; 4]>,
    /// By a junction's number: the sides whose rows have been filled in.
    measured: [Sides; MAX_JUNCTIONS],
    searcher: Searcher<Edge, u32>,
}

impl Detours {
    /// `None` if the junctions are too many, or the memory for the table is refused.
    pub(super) fn new(corridors: &Corridors) -> Option<Self> {
        if corridors.junctions >= MAX_JUNCTIONS {
            return None;
        }
        let rows = memory::zeroed(corridors.junctions + 1).ok()?;
        Some(Self { rows, measured: [Sides(0); MAX_JUNCTIONS], searcher: Searcher::new() })
    }

    /// As [`Walker::distances`](super::walks::Walker::distances), if the piece is in a corridor and
    /// the blank is not in the same one.
    pub(super) fn distances(
        &mut self,
        parts: Parts<'_>,
        from: Edge,
        piece: Spot,
        sides: Sides,
    ) -> Option<SideDistances> {
        let (layout, _, corridors) = parts;
        let ends = match corridors.onward(from) {
            Some(back) => [from, back]
                .map(|edge| corridors.run(layout, edge))
                .map(|run| (run.end, run.length)),
            None => [(from, 0); 2],
        };
        let numbered = ends.map(|(end, length)| (corridors.junction(end), length));
        let mut distances = [0; 4];
        for edge in sides.map(|side| Edge::new(piece, side)) {
            let run = corridors.run(layout, edge);
            if !corridors.is_inside(edge)
                || corridors.is_inside(from) && ends.iter().any(|end| end.0 == run.end)
            {
                return None;
            }
            let row = self.row(parts, run.end)?;
            let [one, other] = numbered.map(|(junction, length)| length + row[junction]);
            distances[edge.side() as usize] = one.min(other) + run.length - 1;
        }
        Some(distances)
    }

    fn row(&mut self, (layout, components, corridors): Parts<'_>, shut: Edge) -> Option<&Row> {
        let (number, side) = (corridors.junction(shut), shut.side());
        let row = &mut self.rows[number][side as usize];
        if !self.measured[number].contains(side) {
            // A junction is named by its first edge in the component, whichever way it was entered.
            let named = |edge: Edge| {
                components
                    .turnable(layout, edge)
                    .next()
                    .map_or(edge, |side| Edge::new(edge.spot(), side))
            };
            let runs = |&junction: &Edge| {
                let exits = components
                    .turnable(layout, junction)
                    .map(move |side| Edge::new(junction.spot(), side));
                let runs =
                    exits.filter(|&exit| exit != shut).map(|exit| corridors.run(layout, exit));
                runs.map(|run| (named(run.end), run.length))
            };
            let reached = self.searcher.explore(&problem(named(shut), runs, |_| false)).ok()?;
            reached.iter().for_each(|(edge, length)| row[corridors.junction(*edge)] = length);
            self.measured[number] = self.measured[number].with(side);
        }
        Some(row)
    }
}
