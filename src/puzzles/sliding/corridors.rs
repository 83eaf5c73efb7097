//! Corridors: chains of cells that have just two links within their component.
//!
//! Every other cell of a component is a junction. So is its head, so that even a plain ring has
//! one.

use std::hint::select_unpredictable;

use super::components::Components;
use super::layout::{Edge, Layout, Sides, Spot};
use super::memory;
use crate::SearchError;

/// What is known of a board before any walk.
pub(super) type Parts<'a> = (&'a Layout, &'a Components, &'a Corridors);

/// Where leaving a cell by one side leads.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    /// The cell at the end, and the side by which it is entered.
    pub(super) end: Edge,
    pub(super) length: u32,
}

impl Run {
    /// It ends on the border, where no real run does.
    pub(super) const NONE: Self = Self { end: Edge(0), length: 0 };
}

/// The blank jumps along runs of at least this length, and walks the others cell by cell.
const LONG_RUN: u32 = 4;

#[derive(Clone, Debug)]
pub(super) struct Corridors {
    /// The end and length of each run that starts in or enters a corridor, by edge. The other
    /// entries stay zero, so open boards never write to these pages.
    runs: Vec<[u32; 2]>,
    cells: Vec<Exits>,
    /// By cell: the junctions that lie on a cycle are numbered from 1, and the other cells are 0.
    numbers: Vec<u32>,
    pub(super) junctions: usize,
    /// How many edges on a cycle belong to junctions, and how many to corridors.
    pub(super) junction_edges: usize,
    pub(super) corridor_edges: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Exits {
    /// The sides whose runs are long.
    long: Sides,
    /// The two sides along the corridor, if the cell is in one.
    along: Sides,
}

/// A cell at which runs are to stop, even in the middle of a corridor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    /// For each way along the corridor: the run from this cell on to the junction, and the edge by
    /// which a run that goes that way enters this cell.
    passing: [(Run, Edge); 2],
}

impl Corridors {
    pub(super) fn new(layout: &Layout, components: &Components) -> Result<Self, SearchError> {
        let count = layout.spot_count();
        let mut corridors = Self {
            runs: memory::zeroed(4 * count)?,
            cells: memory::filled(Exits::default(), count)?,
            numbers: memory::zeroed(count)?,
            junctions: 0,
            junction_edges: 0,
            corridor_edges: 0,
        };
        for edge in layout.edges() {
            let sides = components.turnable(layout, edge);
            if sides.0.count_ones() == 2 && !components.is_head(edge) {
                corridors.cells[edge.spot()].along = sides;
                corridors.corridor_edges += 1;
            } else if sides.0.count_ones() > 1 {
                corridors.junction_edges += 1;
                corridors.junctions += usize::from(corridors.numbers[edge.spot()] == 0);
                corridors.numbers[edge.spot()] = corridors.junctions as u32;
            }
        }
        for edge in layout.edges() {
            if !corridors.is_inside(edge) && corridors.is_inside(layout.across(edge)) {
                corridors.trace(layout, edge);
            }
        }
        Ok(corridors)
    }

    /// Records the runs towards the junction `end`, from each cell of the corridor beside it.
    fn trace(&mut self, layout: &Layout, end: Edge) {
        let (mut behind, mut length) = (Some(end), 0);
        while let Some(edge) = behind.map(|edge| layout.across(edge)) {
            length += 1;
            self.runs[edge.index()] = [end.0, length];
            self.cells[edge.spot()].long.0 |= u8::from(length >= LONG_RUN) << edge.side() as u8;
            behind = self.onward(edge);
        }
    }

    /// The number of the junction that `edge` is on. Tables by junction are smaller than by cell.
    #[inline]
    pub(super) fn junction(&self, edge: Edge) -> usize {
        self.numbers[edge.spot()] as usize
    }

    /// Whether `edge` is in a corridor and points along it.
    #[inline]
    pub(super) fn is_inside(&self, edge: Edge) -> bool {
        self.cells[edge.spot()].along.contains(edge.side())
    }

    /// The way on for something that has entered a corridor cell by `edge`.
    pub(super) fn onward(&self, edge: Edge) -> Option<Edge> {
        let other = self.cells[edge.spot()].along.without(edge.side()).next();
        other.filter(|_| self.is_inside(edge)).map(|side| Edge::new(edge.spot(), side))
    }

    #[inline]
    pub(super) fn long_exits(&self, spot: Spot) -> Sides {
        self.cells[spot].long
    }

    /// The run from `edge` to the next junction.
    #[inline]
    pub(super) fn run(&self, layout: &Layout, edge: Edge) -> Run {
        let [end, length] = self.runs[edge.index()];
        let end = select_unpredictable(length == 0, layout.across(edge), Edge(end));
        Run { end, length: length.max(1) }
    }

    pub(super) fn stop_at(&self, layout: &Layout, spot: Spot) -> Stop {
        let mut along = self.cells[spot].along.map(|side| Edge::new(spot, side));
        let ways = along.next().zip(along.next());
        let passing = ways.map(|(a, b)| [(self.run(layout, a), b), (self.run(layout, b), a)]);
        passing.map_or(Stop::NOWHERE, |passing| Stop { passing })
    }
}

impl Stop {
    pub(super) const NOWHERE: Self = Self { passing: [(Run::NONE, Edge(0)); 2] };

    /// Cuts `run` short if it passes this cell.
    #[inline]
    pub(super) fn cut(&self, run: Run) -> Run {
        // Both ways along a corridor never end at one edge, so at most one of them matches.
        match self.passing.iter().find(|(rest, _)| rest.end == run.end) {
            Some(&(rest, entry)) if rest.length < run.length => {
                Run { end: entry, length: run.length - rest.length }
            }
            _ => run,
        }
    }
}
