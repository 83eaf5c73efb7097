//! One query as a search problem.

use std::hint::select_unpredictable;

use super::board::Query;
use super::corridors::Stop;
use super::graph::{Departure, Graph, Position};
use super::landmarks::{Landmarks, TargetBounds};
use super::layout::Spot;
use crate::{Cell, Direction, Heuristic, Indexed, SearchProblem};

/// One query as a [`SearchProblem`], from [`Solver::route`](super::Solver::route).
///
/// A move walks the blank to one side of the piece, and takes the piece from there to the next
/// junction or to the target. Its label is the piece's first step, and its cost counts single
/// moves.
///
/// # Example
///
/// ```
/// use puzzle_search::sliding::{Query, Solver};
/// use puzzle_search::{Cell, dijkstra};
///
/// let solver = Solver::new(&"111\n111\n111".parse()?);
/// let (blank, piece, target) = (Cell::new(0, 1), Cell::new(0, 0), Cell::new(2, 2));
/// let query = Query { blank, piece, target };
/// let route = solver.route(query)?;
/// let solution = dijkstra(&route)?.expect("the board is open");
/// assert_eq!(solution.cost(), 1 + 3 + 3 + 3);
/// assert_eq!(solution.states().last().map(|&end| route.piece(end)), Some(query.target));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Route<'a> {
    graph: &'a Graph,
    query: Query,
    target: Spot,
    stop: Stop,
    /// `None` when no move is worth making.
    departure: Option<Departure>,
    bounds: Option<TargetBounds<'a>>,
    /// Whether to emit no more moves once the graph [is starved](Graph::is_starved). Only the
    /// solver sets this, because it then returns the error in place of the result.
    pub(super) stops_when_starved: bool,
}

impl<'a> Route<'a> {
    /// The query must have been checked against the board.
    pub(super) fn new(graph: &'a Graph, landmarks: Option<&'a Landmarks>, query: Query) -> Self {
        let Graph { layout, components, corridors, .. } = graph;
        let [blank, piece, target] =
            [query.blank, query.piece, query.target].map(|cell| layout.spot(cell));
        let component = components.facing(layout, piece, blank).filter(|&component| {
            piece != target && components.sides_in(layout, target, component).0 != 0
        });
        let departure = component.and_then(|component| graph.approach(blank, piece, component));
        let bounds = component
            .zip(landmarks)
            .and_then(|(component, marks)| marks.towards(graph, component, target));
        let stop = corridors.stop_at(layout, target);
        Self { graph, query, target, stop, departure, bounds, stops_when_starved: false }
    }

    /// Where the marked piece is in `position`, which must be a state of this route.
    #[must_use]
    pub fn piece(&self, position: Position) -> Cell {
        match position {
            Position::START => self.query.piece,
            Position(edge) => self.graph.layout.cell(edge.spot()),
        }
    }

    /// Where the blank is in `position`, which must be a state of this route.
    #[must_use]
    pub fn blank(&self, position: Position) -> Cell {
        match position {
            Position::START => self.query.blank,
            Position(edge) => self.graph.layout.cell(self.graph.layout.across(edge).spot()),
        }
    }

    /// The moves left on a board with no fixed cells: 3 for each step, and 2 more for each step
    /// that has to go straight on because the shorter axis has run out of steps to turn into.
    #[inline]
    fn open_board_estimate(&self, piece: Cell, heading: Direction) -> u64 {
        let target = self.query.target;
        let (down, across) = (piece.row.abs_diff(target.row), piece.column.abs_diff(target.column));
        // These are the numbers of `Direction`s, computed so that no branch depends on the target.
        let vertical = usize::from(piece.row < target.row);
        let horizontal = 2 + usize::from(piece.column < target.column);
        let major = select_unpredictable(down > across, vertical, horizontal);
        let straight = down.abs_diff(across).saturating_sub(usize::from(heading as usize != major));
        (3 * (down + across) + 2 * straight) as u64
    }
}

impl SearchProblem for Route<'_> {
    type State = Position;
    type Move = Direction;
    type Cost = u64;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [Position::START]
    }

    #[inline]
    fn is_goal(&self, position: &Position) -> bool {
        match *position {
            Position::START => self.query.piece == self.query.target,
            Position(edge) => edge.spot() == self.target,
        }
    }

    #[inline]
    fn successors(&self, position: &Position, emit: impl FnMut(Direction, Position, u64)) {
        if self.stops_when_starved && self.graph.is_starved() {
            return;
        }
        let departure = match *position {
            Position::START => self.departure,
            Position(edge) => Some(self.graph.onward(edge)),
        };
        if let Some(departure) = departure {
            self.graph.runs(departure, &self.stop, emit);
        }
    }
}

impl Heuristic for Route<'_> {
    #[inline(always)]
    fn estimate(&self, position: &Position) -> u64 {
        if *position == Position::START {
            return 0;
        }
        let edge = position.0;
        let open =
            self.open_board_estimate(self.graph.layout.cell(edge.spot()), edge.side().opposite());
        match &self.bounds {
            Some(bounds) => open.max(bounds.estimate(self.graph, edge)),
            None => open,
        }
    }
}

impl Indexed for Route<'_> {
    fn state_count(&self) -> usize {
        self.graph.edge_count()
    }

    #[inline]
    fn index_of(&self, position: &Position) -> usize {
        position.0.index()
    }
}
