//! Biconnected components: which links lie on a common cycle.
//!
//! One depth-first search finds them (Hopcroft and Tarjan). A component's *head* is the cell
//! through which the search entered it, and may lie in other components too. The component is named
//! after the next cell that the search reached in it, which no other component is named after.

use super::layout::{Edge, Layout, Sides, Spot};
use super::memory;
use crate::SearchError;

pub(super) type Component = u32;

#[derive(Clone, Debug)]
pub(super) struct Components {
    visits: Vec<Visit>,
    /// The `order` of each connected region's first cell.
    region_starts: Vec<u32>,
    /// For each cell, its sides in the component of the link to its parent. It is the head of any
    /// other component that it lies in.
    own_sides: Vec<Sides>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
    /// When the search reached the cell, from 1; 0 for a cell without links.
    order: u32,
    /// The greatest `order` among the cell and its descendants.
    last: u32,
    /// The component of the link to the cell's parent; 0 for a root.
    component: Component,
}

struct Frame {
    spot: u32,
    untried: Sides,
    /// The least `order` that the cell or a descendant has a link to.
    low: u32,
}

impl Components {
    pub(super) fn new(layout: &Layout) -> Result<Self, SearchError> {
        let mut components = Self {
            visits: memory::filled(Visit::default(), layout.spot_count())?,
            region_starts: Vec::new(),
            own_sides: Vec::new(),
        };
        let mut clock = 0;
        for root in 0..layout.spot_count() {
            if components.visits[root].order == 0 && layout.links[root] != Sides(0) {
                memory::push(&mut components.region_starts, clock + 1)?;
                components.search_region(layout, root, &mut clock)?;
            }
        }
        let own_sides =
            |spot: Spot| components.find_sides(layout, spot, components.visits[spot].component);
        components.own_sides = memory::collect((0..layout.spot_count()).map(own_sides))?;
        Ok(components)
    }

    fn search_region(
        &mut self,
        layout: &Layout,
        root: Spot,
        clock: &mut u32,
    ) -> Result<(), SearchError> {
        let mut enter = |spot: Spot, visits: &mut [Visit]| {
            *clock += 1;
            visits[spot].order = *clock;
            Frame { spot: spot as u32, untried: layout.links[spot], low: *clock }
        };
        let mut path = Vec::new();
        memory::push(&mut path, enter(root, &mut self.visits))?;
        let (mut unassigned, mut latest) = (Vec::new(), path[0].low);
        while let Some(frame) = path.last_mut() {
            if let Some(side) = frame.untried.next() {
                let next = layout.neighbour(frame.spot as Spot, side);
                match self.visits[next].order {
                    0 => {
                        memory::push(&mut path, enter(next, &mut self.visits))?;
                        memory::push(&mut unassigned, next as u32)?;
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
                    self.visits[member as Spot].component = spot;
                    if member == spot {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// When the search reached `spot`. In a component, every cell but the head has a neighbour that
    /// was reached before it.
    pub(super) fn order(&self, spot: Spot) -> u32 {
        self.visits[spot].order
    }

    /// The component of a link, which is that of the end that the search reached later.
    pub(super) fn component(&self, layout: &Layout, edge: Edge) -> Component {
        let (here, there) = (self.visits[edge.spot()], self.visits[layout.across(edge).spot()]);
        std::hint::select_unpredictable(here.order > there.order, here.component, there.component)
    }

    /// The sides to which the blank can walk from `edge` while the piece stays on its cell, and the
    /// side of `edge` itself.
    #[inline]
    pub(super) fn turnable(&self, layout: &Layout, edge: Edge) -> Sides {
        if self.is_head(edge) {
            self.find_sides(layout, edge.spot(), self.component(layout, edge))
        } else {
            self.own_sides[edge.spot()]
        }
    }

    /// The sides of `spot` whose links are in `component`; none if the cell is not in it.
    #[inline]
    pub(super) fn sides_in(&self, layout: &Layout, spot: Spot, component: Component) -> Sides {
        if self.visits[spot].component == component {
            self.own_sides[spot]
        } else {
            self.find_sides(layout, spot, component)
        }
    }

    #[inline(never)]
    fn find_sides(&self, layout: &Layout, spot: Spot, component: Component) -> Sides {
        let bit = |side| {
            u8::from(self.component(layout, Edge::new(spot, side)) == component) << side as u8
        };
        Sides(layout.links[spot].map(bit).sum())
    }

    /// The one component around `piece` that `blank` can reach without moving it.
    pub(super) fn facing(&self, layout: &Layout, piece: Spot, blank: Spot) -> Option<Component> {
        let region = |spot: Spot| {
            self.region_starts.partition_point(|&start| start <= self.visits[spot].order)
        };
        if self.visits[piece].order == 0 || region(piece) != region(blank) {
            return None;
        }
        // Either the blank is below one of the components that the piece heads, or it comes from
        // above.
        let holds_blank = |&component: &Component| {
            let first = self.visits[component as Spot];
            component != self.visits[piece].component
                && (first.order..=first.last).contains(&self.visits[blank].order)
        };
        let mut around =
            layout.links[piece].map(|side| self.component(layout, Edge::new(piece, side)));
        Some(around.find(holds_blank).unwrap_or(self.visits[piece].component))
    }

    /// An edge of the component's head, which is always a junction and tends to lie on its rim.
    pub(super) fn head(&self, layout: &Layout, component: Component) -> Option<Edge> {
        let mut around = self.own_sides[component as Spot]
            .map(|side| layout.across(Edge::new(component as Spot, side)));
        around.find(|&edge| self.is_head(edge))
    }

    /// Whether `edge` is on the cell through which the search entered its component.
    #[inline]
    pub(super) fn is_head(&self, edge: Edge) -> bool {
        !self.own_sides[edge.spot()].contains(edge.side())
    }
}
