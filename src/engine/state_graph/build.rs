//! Builds a state graph by Dijkstra's algorithm, twice: forwards through the problem, which lists the
//! moves, and then backwards along those from the goals.

use std::hash::Hash;
use std::ops::ControlFlow;

use super::graph::{Edge, Record, StateGraph};
use crate::engine::path_count::ALWAYS_HELD;
use crate::limits::{CostBound, Meter, floor_of};
use crate::model::{Cost, Result, SearchError, lesser};
use crate::store::{
    Arrival, Batch, Found, Id, Listed, Queue, Reusable, Screened, Ticket, Tree, View,
};

pub(crate) fn search<S: Clone + Eq + Hash, C: Cost>(
    view: impl View<S, C>,
    tree: &mut Listed<S, ()>,
    max_cost: Option<C>,
    meter: &mut Meter,
) -> Result<StateGraph<S, C>> {
    let mut builder = Builder {
        records: Vec::new(),
        edges: Vec::new(),
        queue: Queue::new(),
        bound: CostBound::new(max_cost),
        pruned: Vec::new(),
    };
    let starts = builder.search_forwards(view, tree, meter)?;
    builder.certify(|id, at| tree.link(id).is_closed().then_some(at.from_start), meter)?;
    builder.search_backwards(starts, meter)?;

    let Builder { mut records, mut edges, .. } = builder;
    meter.record_stored(tree.len());
    meter.memory.trim(&mut records, 8);
    meter.memory.trim(&mut edges, 2);
    Ok(StateGraph { states: tree.take_states(&mut meter.memory), records, edges, starts })
}

struct Builder<C> {
    records: Vec<Record<C>>,
    edges: Vec<Edge<C>>,
    queue: Queue<C>,
    bound: CostBound<C>,
    /// Where each path led that overflowed or passed `max_cost`, and a floor under its cost.
    pruned: Vec<(Id, C)>,
}

impl<C: Cost> Builder<C> {
    /// Expands the states cheapest first, so that `max_cost` ends an endless space. Returns the number of
    /// starts.
    fn search_forwards<S: Clone + Eq + Hash>(
        &mut self,
        view: impl View<S, C>,
        tree: &mut Listed<S, ()>,
        meter: &mut Meter,
    ) -> Result<u32> {
        tree.begin(view, meter)?;
        let (mut batch, mut roots, mut has_more) =
            (Batch::default(), view.roots().into_iter(), true);
        while has_more {
            has_more =
                batch.gather_roots(view, &mut roots, Ok(C::ZERO), &mut Listed::default(), meter)?;
            self.commit(view, &mut batch, tree, meter)?;
        }
        let starts = self.edges.len() as u32;
        loop {
            // No arrival in the batch costs less than this, so a state within it has its least cost.
            let mut horizon = C::MAX;
            while meter.generated < batch.full_at
                && let Some(ticket) = self.queue.pop(horizon, meter)?
            {
                let id = ticket.id();
                meter.tick()?;
                if !tree.set_closed(id, true) {
                    continue;
                } else if view.is_goal(&tree[id]) {
                    self.records[id.index()].next = id;
                    continue;
                }
                meter.may_expand(tree.len())?;
                let (first, mut cheapest) = (self.edges.len() + batch.len(), C::MAX);
                let note = |step| {
                    cheapest = lesser(cheapest, step);
                    Ok(step)
                };
                let pass = |_: &S, _| Screened::Passed(id);
                meter.generated += batch.gather(view, (&tree[id], pass), note, meter).0;
                horizon = lesser(horizon, floor_of(ticket.priority.try_add(cheapest)));
                let end = u32::try_from(self.edges.len() + batch.len())
                    .map_err(|_| SearchError::StoreFull { capacity: u32::MAX as usize })?;
                self.records[id.index()].edges = first as u32..end;
            }
            if batch.len() == 0 && meter.generated < batch.full_at {
                return Ok(starts);
            }
            self.commit(view, &mut batch, tree, meter)?;
        }
    }

    /// Adds an edge for each arrival, whose cost is that of its move alone.
    #[inline(always)]
    fn commit<S: Clone + Eq + Hash>(
        &mut self,
        view: impl View<S, C>,
        batch: &mut Batch<S, C>,
        tree: &mut Listed<S, ()>,
        meter: &mut Meter,
    ) -> Result<()> {
        let Self { records, edges, queue, bound, pruned } = self;
        meter.memory.make_ample_room(records, batch.len())?;
        meter.memory.make_ample_room(edges, batch.len())?;
        batch.commit(
            view,
            tree,
            meter,
            #[inline(always)]
            |tree, found, Arrival { state, id: parent, cost: step }, meter| {
                let to = match found {
                    // A repeated start counts once.
                    Found::Known(_) if parent == Id::NONE => return Ok(ControlFlow::Continue(())),
                    Found::Known(id) => id,
                    Found::New { .. } => {
                        records.push(Record::UNREACHED);
                        tree.store(view, found, Arrival { state, id: parent, cost: () }, meter)?.0
                    }
                };
                edges.push(Edge { to, cost: step });
                let so_far = records.get(parent.index()).map_or(C::ZERO, |at| at.from_start);
                let known = &mut records[to.index()].from_start;
                match bound.add(so_far, step) {
                    // A cost of `MAX` may also stand for none so far.
                    Ok(cost) if cost < *known || cost >= C::MAX && *known >= C::MAX => {
                        *known = cost;
                        queue.push(Ticket::new(cost, false, (to, ())), false, &mut meter.memory)?;
                    }
                    Ok(_) => {}
                    Err(floor) => meter.memory.push(pruned, (to, floor))?,
                }
                Ok(ControlFlow::Continue(()))
            },
        )?;
        meter.allow_moves(edges.len(), ALWAYS_HELD)
    }

    /// Gives each state its cost to the nearest goal, and the next state on the way.
    fn search_backwards(&mut self, starts: u32, meter: &mut Meter) -> Result<()> {
        let (mut firsts, mut incoming) = self.reversed(starts, meter)?;
        let Self { records, queue, bound, pruned, .. } = self;
        *bound = CostBound::new(None);
        queue.clear();
        for (id, record) in (0..).map(Id::new).zip(records.iter()) {
            meter.tick()?;
            if record.next == id {
                queue.push(Ticket::new(C::ZERO, false, (id, ())), false, &mut meter.memory)?;
            }
        }
        while let Some(ticket) = queue.pop(C::MAX, meter)? {
            meter.tick()?;
            let (id, at) = (ticket.id(), ticket.id().index());
            if ticket.priority > records[at].to_goal {
                continue;
            }
            for &Edge { to, cost } in &incoming[firsts[at] as usize..firsts[at + 1] as usize] {
                let before = &mut records[to.index()];
                match ticket.priority.try_add(cost) {
                    Ok(cost) if before.next == Id::NONE || cost < before.to_goal => {
                        before.next = id;
                        before.to_goal = cost;
                        queue.push(Ticket::new(cost, false, (to, ())), false, &mut meter.memory)?;
                    }
                    Ok(_) => {}
                    Err(floor) => meter.memory.push(pruned, (to, floor))?,
                }
            }
        }
        meter.memory.free(&mut firsts);
        meter.memory.free(&mut incoming);
        self.certify(|_, at| at.cost_to_goal(), meter)
    }

    /// Where the moves into each state begin, and those moves, turned round. It is a counting sort.
    fn reversed(&self, starts: u32, meter: &mut Meter) -> Result<(Vec<u32>, Vec<Edge<C>>)> {
        let (mut places, mut incoming, mut total) = (Vec::new(), Vec::new(), 0);
        meter.fill(&mut places, self.records.len() + 1, || 0)?;
        for edges in self.edges[starts as usize..].chunks(1024) {
            meter.tick()?;
            edges.iter().for_each(|edge| places[edge.to.index()] += 1);
        }
        for place in &mut places {
            total += *place;
            *place = total;
        }
        meter.fill(&mut incoming, total as usize, || Edge { to: Id::NONE, cost: C::ZERO })?;
        for (from, record) in (0..).map(Id::new).zip(&self.records) {
            meter.tick()?;
            for &Edge { to, cost } in record.edges_in(&self.edges) {
                places[to.index()] -= 1;
                incoming[places[to.index()] as usize] = Edge { to: from, cost };
            }
        }
        Ok((places, incoming))
    }

    /// Fails unless each pruned path was beaten by the cost that its state was given.
    fn certify(
        &mut self,
        cost_of: impl Fn(Id, &Record<C>) -> Option<C>,
        meter: &mut Meter,
    ) -> Result<()> {
        for (id, floor) in self.pruned.drain(..) {
            meter.tick()?;
            if !cost_of(id, &self.records[id.index()]).is_some_and(|cost| cost.is_within(floor)) {
                self.bound.lose_state(floor);
            }
        }
        self.bound.certify_no_goal()
    }
}
