//! Biconnected blocks: which links lie on a common cycle.
//!
//! One depth-first search finds them (Hopcroft and Tarjan). A block is named after its first cell
//! below its head, the cell through which the search entered it.

use super::layout::{Edge, Layout, Sides, Spot};

pub(super) type Block = u32;

#[derive(Clone, Debug)]
pub(super) struct Blocks {
    visits: Vec<Visit>,
    /// The `order` of each connected region's first cell.
    region_starts: Vec<u32>,
    /// For each edge, the sides of its cell that are in the same block, its own included.
    turnable: Vec<Sides>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// When the search reached the cell, from 1; 0 for a cell without links.
    order: u32,
    /// The greatest `order` among the cell and its descendants.
    last: u32,
    /// The block of the link to the cell's parent; 0 for a root.
    block: Block,
}

struct Frame {
    spot: u32,
    untried: Sides,
    /// The least `order` that the cell or a descendant has a link to.
    low: u32,
}

impl Blocks {
    pub(super) fn new(layout: &Layout) -> Self {
        let mut blocks = Self {
            visits: vec![Visit::default(); layout.spot_count()],
            region_starts: Vec::new(),
            turnable: vec![Sides(0); 4 * layout.spot_count()],
        };
        let mut clock = 0;
        for root in 0..layout.spot_count() {
            if blocks.visits[root].order == 0 && layout.links[root] != Sides(0) {
                blocks.region_starts.push(clock + 1);
                blocks.search_region(layout, root, &mut clock);
            }
        }
        for (spot, &links) in layout.links.iter().enumerate() {
            let mut block_on = [0; 4];
            links.for_each(|side| {
                block_on[side as usize] = blocks.block(layout, Edge::new(spot, side))
            });
            for side in links {
                let same =
                    Sides::matching(|other| block_on[other as usize] == block_on[side as usize]);
                blocks.turnable[Edge::new(spot, side).index()] = same;
            }
        }
        blocks
    }

    fn search_region(&mut self, layout: &Layout, root: Spot, clock: &mut u32) {
        let mut enter = |spot: Spot, visits: &mut [Visit]| {
            *clock += 1;
            visits[spot].order = *clock;
            Frame { spot: spot as u32, untried: layout.links[spot], low: *clock }
        };
        let mut path = vec![enter(root, &mut self.visits)];
        let (mut unassigned, mut latest) = (Vec::new(), path[0].low);
        while let Some(frame) = path.last_mut() {
            if let Some(side) = frame.untried.next() {
                let next = layout.step(frame.spot as Spot, side);
                match self.visits[next].order {
                    0 => {
                        path.push(enter(next, &mut self.visits));
                        unassigned.push(next as u32);
                        latest += 1;
                    }
                    order => frame.low = frame.low.min(order),
                }
                continue;
            }
            let (spot, low) = (frame.spot, frame.low);
            path.pop();
            self.visits[spot as Spot].last = latest;
            let Some(parent) = path.last_mut() else { break };
            parent.low = parent.low.min(low);
            if low >= self.visits[parent.spot as Spot].order {
                while let Some(member) = unassigned.pop() {
                    self.visits[member as Spot].block = spot;
                    if member == spot {
                        break;
                    }
                }
            }
        }
    }

    /// The block of a link, which is that of the end that the search reached later.
    pub(super) fn block(&self, layout: &Layout, edge: Edge) -> Block {
        let (here, there) = (self.visits[edge.spot()], self.visits[layout.across(edge).spot()]);
        std::hint::select_unpredictable(here.order > there.order, here.block, there.block)
    }

    /// The sides to which the blank can walk from `edge` while the piece stays on its cell.
    #[inline]
    pub(super) fn turnable(&self, edge: Edge) -> Sides {
        self.turnable[edge.index()]
    }

    /// The sides of `spot` whose links are in `block`; none if the cell is not in it.
    pub(super) fn sides_in(&self, layout: &Layout, spot: Spot, block: Block) -> Sides {
        let mut links = layout.links[spot];
        let inside = links.find(|&side| self.block(layout, Edge::new(spot, side)) == block);
        inside.map_or(Sides(0), |side| self.turnable(Edge::new(spot, side)))
    }

    /// The one block around `piece` that `blank` can reach without moving it.
    pub(super) fn facing(&self, layout: &Layout, piece: Spot, blank: Spot) -> Option<Block> {
        let region = |spot: Spot| {
            self.region_starts.partition_point(|&start| start <= self.visits[spot].order)
        };
        if self.visits[piece].order == 0 || region(piece) != region(blank) {
            return None;
        }
        // Either the blank is below one of the blocks that the piece heads, or it comes from above.
        let holds_blank = |&block: &Block| {
            let first = self.visits[block as Spot];
            block != self.visits[piece].block
                && (first.order..=first.last).contains(&self.visits[blank].order)
        };
        let mut around = layout.links[piece].map(|side| self.block(layout, Edge::new(piece, side)));
        Some(around.find(holds_blank).unwrap_or(self.visits[piece].block))
    }

    /// Whether `edge` is on the cell through which the search entered its block.
    pub(super) fn is_head(&self, layout: &Layout, edge: Edge) -> bool {
        self.visits[edge.spot()].block != self.block(layout, edge)
    }
}
