//! Jumps round the rest of a [necklace](super::necklaces).
//!
//! A walk that starts and ends in one bead, and leaves it by one mouth, has to come back by the
//! other. The shortest way round is the same wherever in the bead the piece stands, so the walk can
//! take it as one jump.

use super::corridors::{Corridors, Run};
use super::layout::{Edge, Sides};
use super::memory;
use super::necklaces::{Bead, Mouth};
use crate::{Direction, SearchError};

#[derive(Debug)]
pub(super) struct Bypasses {
    /// By junction: 1 more than the place of its gate, or 0 if it has no mouth.
    places: Vec<u32>,
    gates: Vec<Gate>,
}

/// The mouths on one cell, and the jumps from them. A jump of length 0 is shut.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gate {
    /// The sides whose runs are necks.
    necks: Sides,
    by_side: [Run; 4],
    /// If the cell is a pinch, the half of its sides that includes `Up`; otherwise all four.
    upper_half: Sides,
    /// The jumps through a pinch: from the other half, and from the upper half.
    by_half: [Run; 2],
    /// For a pinch, the length of the shortest cycle round its necklace.
    cycle: u32,
}

impl Bypasses {
    pub(super) const NONE: Self = Self { places: Vec::new(), gates: Vec::new() };

    /// A gate for each mouth of `beads`, with every jump shut.
    pub(super) fn shut(corridors: &Corridors, beads: &[Bead]) -> Result<Self, SearchError> {
        let mut places = memory::zeroed::<u32>(corridors.junctions + 1)?;
        let mut gates = Vec::new();
        for mouth in beads.iter().flat_map(|bead| bead.mouths) {
            let place = &mut places[corridors.junction(mouth.edge())];
            if *place == 0 {
                memory::push(&mut gates, Gate::PLAIN)?;
                *place = gates.len() as u32;
            }
            let gate = &mut gates[*place as usize - 1];
            match mouth {
                Mouth::Run(edge) => gate.necks = gate.necks.with(edge.side()),
                Mouth::Pinch(_, half) if half.contains(Direction::Up) => gate.upper_half = half,
                Mouth::Pinch(..) => {}
            }
        }
        Ok(Self { places, gates })
    }

    /// Sets the `length` of the jumps between the mouths of `bead`. `cycle` is the length of the
    /// shortest cycle round its necklace, which only [`Gate::round_pinch`] reads.
    pub(super) fn set(&mut self, corridors: &Corridors, bead: &Bead, length: u32, cycle: u32) {
        let [one, other] = bead.mouths;
        for (from, to) in [(one, other), (other, one)] {
            let gate = &mut self.gates[self.places[corridors.junction(from.edge())] as usize - 1];
            let jump = Run { end: to.edge(), length };
            match from {
                Mouth::Run(edge) => gate.by_side[edge.side() as usize] = jump,
                Mouth::Pinch(_, half) => {
                    gate.by_half[usize::from(half == gate.upper_half)] = jump;
                    gate.cycle = cycle;
                }
            }
        }
    }

    /// The most jumps that one search can take from gates.
    pub(super) fn most_jumps(&self) -> usize {
        4 * self.gates.len()
    }

    /// The gate on the cell of `edge`, if it has one.
    #[inline]
    pub(super) fn gate(&self, corridors: &Corridors, edge: Edge) -> Option<&Gate> {
        if self.gates.is_empty() {
            return None;
        }
        self.gates.get((self.places[corridors.junction(edge)] as usize).wrapping_sub(1))
    }
}

impl Gate {
    /// A cell without a mouth.
    pub(super) const PLAIN: Self = Self {
        necks: Sides(0),
        by_side: [Run::NONE; 4],
        upper_half: Sides::ALL,
        by_half: [Run::NONE; 2],
        cycle: 0,
    };

    /// The sides that are not cut off from `side` by a pinch.
    pub(super) fn half(&self, side: Direction) -> Sides {
        if self.upper_half.contains(side) { self.upper_half } else { !self.upper_half }
    }

    /// The jump that takes the place of the run on `side`, if that is a neck.
    pub(super) fn by_side(&self, side: Direction) -> Option<Run> {
        self.necks.contains(side).then(|| self.by_side[side as usize])
    }

    /// For a walk from the half of a pinch that has `side` to the other half: the far mouth of the
    /// first bead, the length from there to the far mouth of the second, and that mouth.
    pub(super) fn round_pinch(&self, side: Direction) -> (Edge, u32, Edge) {
        let is_upper = self.upper_half.contains(side);
        let [first, second] = [is_upper, !is_upper].map(|half| self.by_half[usize::from(half)]);
        // Each jump is the cycle less one of the two beads.
        (first.end, first.length + second.length - self.cycle, second.end)
    }

    /// Emits the jumps for a walk that has come in by `entry` and could leave by `sides`. Returns
    /// the sides by which it stays in its bead.
    pub(super) fn divert(&self, entry: Direction, sides: Sides, emit: impl FnMut(Run)) -> Sides {
        let sides = sides & self.half(entry);
        let through_pinch = self.by_half[usize::from(self.upper_half.contains(entry))];
        let jumps = (sides & self.necks).map(|side| self.by_side[side as usize]);
        jumps.chain([through_pinch]).filter(|jump| jump.length != 0).for_each(emit);
        sides & !self.necks
    }
}
