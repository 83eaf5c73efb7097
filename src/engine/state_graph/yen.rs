//! The k cheapest paths without loops, by Yen's algorithm with Lawler's partition.
//!
//! Every solution but the first follows an earlier one for a while, and then takes another move: a
//! *detour*. The graph's costs to the goal say what a detour costs at least, so few are ever
//! searched. They also guide that search, an A* that keeps off the states before the detour. It
//! ends at the first state whose own cheapest way to a goal does so too. A search that fails leaves
//! a [`Barrier`], so that later ones keep out of the same dead end.

use std::hash::Hash;
use std::mem::replace;
use std::ops::Range;

use super::graph::{Edge, Record, StateGraph};
use crate::engine::replay::Replay;
use crate::limits::{CostBound, Meter, floor_of};
use crate::model::{Cost, Result, SearchProblem, SolutionOf, greater};
use crate::store::{Id, Queue, Ticket};

/// A cost, and a 1 if it has overflowed. Such paths are searched too, as only a real solution is an error.
type Total<C> = (C, u8);

fn add<C: Cost>((cost, overflowed): Total<C>, more: C) -> Total<C> {
    cost.try_add(more).map_or_else(|floor| (floor, 1), |sum| (sum, overflowed))
}

/// The solutions that begin with the first `depth` hops of the path `parent`, and go on along `edge`.
#[derive(Clone, Copy)]
struct Detour {
    parent: usize,
    depth: usize,
    edge: u32,
    /// Whether it waits under the cost of its cheapest solution, and not under a bound on that.
    is_exact: bool,
}

/// An edge of a path, with the cost up to its end.
#[derive(Clone, Copy)]
struct Hop<C> {
    edge: u32,
    cost: Total<C>,
}

/// What the search of a detour has learnt of its cheapest solution.
enum Outcome<C> {
    Costs(Total<C>),
    AtLeast(C),
    Barred,
}

/// Why no goal could be reached from some states: every way on met the path of the search.
#[derive(Clone, Copy)]
struct Barrier {
    /// The last state on that path that was met.
    last: Id,
    /// The path, if others of its states were met too. One state is a barrier on any path.
    path: Option<usize>,
}

/// What the searches know of a state.
#[derive(Clone, Copy)]
struct Mark<C> {
    /// Its place on the path that is marked, or `usize::MAX`.
    depth: usize,
    /// The last search that tried its way to the goal, that closed it, and that reached it, and how.
    tried_in: usize,
    closed_in: usize,
    reached_in: usize,
    previous: Id,
    hop: Hop<C>,
}

pub(super) struct Yen<'a, S, C> {
    graph: &'a StateGraph<S, C>,
    /// An empty path, whose detours are the starts, and then the solutions so far.
    paths: Vec<Vec<Hop<C>>>,
    detours: Queue<C, Detour>,
    open: Queue<C>,
    found: Vec<Hop<C>>,
    marks: Vec<Mark<C>>,
    marked_path: usize,
    /// For each search, what stopped it if it failed. The first stands for none.
    barriers: Vec<Option<Barrier>>,
    meter: Meter,
}

impl<'a, S: Clone + Eq + Hash, C: Cost> Yen<'a, S, C> {
    pub(super) fn new(graph: &'a StateGraph<S, C>) -> Self {
        Self {
            graph,
            paths: Vec::new(),
            detours: Queue::new(),
            open: Queue::new(),
            found: Vec::new(),
            marks: Vec::new(),
            marked_path: 0,
            barriers: Vec::new(),
            meter: Meter::unlimited(),
        }
    }

    pub(super) fn next_solution<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
    ) -> Result<Option<SolutionOf<P>>> {
        if self.paths.is_empty() {
            let unseen = || {
                let hop = Hop { edge: 0, cost: Total::ZERO };
                Mark {
                    depth: usize::MAX,
                    tried_in: 0,
                    closed_in: 0,
                    reached_in: 0,
                    previous: Id::NONE,
                    hop,
                }
            };
            self.meter.fill(&mut self.marks, self.graph.len(), unseen)?;
            self.meter.memory.push(&mut self.paths, Vec::new())?;
            self.meter.memory.push(&mut self.barriers, None)?;
            self.add_detours(0, 0..self.graph.starts)?;
        }
        while let Some(ticket) = self.detours.pop(C::MAX, &mut self.meter)? {
            let detour = *ticket.open().carried;
            // Most detours turn out far dearer than their bound, so a search goes only twice as far
            // past the optimum.
            let best = self.paths.get(1).and_then(|path| path.last());
            let excess =
                best.filter(|_| !detour.is_exact).map(|hop| ticket.priority.left_after(hop.cost.0));
            let horizon = excess.map_or(C::MAX, |excess| floor_of(ticket.priority.try_add(excess)));
            match self.search(detour, greater(horizon, ticket.priority))? {
                Outcome::Costs(cost) if detour.is_exact || cost.is_within((ticket.priority, 0)) => {
                    self.accept(detour)?;
                    return self.replay(problem).map(Some);
                }
                Outcome::Costs(cost) => self.postpone(Detour { is_exact: true, ..detour }, cost)?,
                Outcome::AtLeast(least) => self.postpone(detour, (least, 0))?,
                Outcome::Barred => {}
            }
        }
        Ok(None)
    }

    fn postpone(&mut self, detour: Detour, least: Total<C>) -> Result<()> {
        let ticket = Ticket::new(least.0, least.1 > 0, (Id::new(0), detour));
        self.detours.push(ticket, true, &mut self.meter.memory)
    }

    /// The marked path's hop along `edge` after `depth` of its own.
    fn hop(&self, depth: usize, edge: u32) -> Hop<C> {
        let so_far =
            self.paths[self.marked_path][..depth].last().map_or(Total::ZERO, |hop| hop.cost);
        Hop { edge, cost: add(so_far, self.graph.edges[edge as usize].cost) }
    }

    /// What keeps a way that avoids the first `depth` states of the marked path from going through `id`.
    fn barrier(&self, id: Id, depth: usize) -> Option<Barrier> {
        let mark = &self.marks[id.index()];
        if mark.depth < depth {
            return Some(Barrier { last: id, path: None });
        }
        self.barriers[mark.closed_in].filter(|Barrier { last, path }| {
            self.marks[last.index()].depth < depth
                && path.is_none_or(|path| path == self.marked_path)
        })
    }

    /// Both barriers as one.
    fn join(&self, a: Barrier, b: Barrier) -> Barrier {
        let last = std::cmp::max_by_key(a.last, b.last, |id| self.marks[id.index()].depth);
        Barrier { last, path: a.path.or(b.path).or((a.last != b.last).then_some(self.marked_path)) }
    }

    /// Where `hop` leads, and the least that a solution through it costs. `None` if that state is stuck.
    #[inline(always)]
    fn outlook(&self, hop: Hop<C>) -> Option<(Id, Total<C>)> {
        let to = self.graph.edges[hop.edge as usize].to;
        Some((to, add(hop.cost, self.graph.records[to.index()].cost_to_goal()?)))
    }

    /// Adds the detours from the marked path that take one of `edges` after `depth` hops.
    fn add_detours(&mut self, depth: usize, edges: Range<u32>) -> Result<()> {
        let parent = self.marked_path;
        let taken = self.paths[parent].get(depth).map(|hop| hop.edge);
        for edge in edges.rev().filter(|&edge| Some(edge) != taken) {
            if let Some((to, least)) = self.outlook(self.hop(depth, edge))
                && self.barrier(to, depth).is_none()
            {
                self.postpone(Detour { parent, depth, edge, is_exact: false }, least)?;
            }
        }
        Ok(())
    }

    fn mark(&mut self, path: usize) {
        if path != self.marked_path {
            let at = |hop: &Hop<C>| self.graph.edges[hop.edge as usize].to.index();
            for hop in &self.paths[self.marked_path] {
                self.marks[at(hop)].depth = usize::MAX;
            }
            for (depth, hop) in self.paths[path].iter().enumerate() {
                self.marks[at(hop)].depth = depth;
            }
            self.marked_path = path;
        }
    }

    /// Looks for the cheapest solution of `detour`, up to `horizon`. Its hops are left in `found`,
    /// from the detour on.
    fn search(
        &mut self,
        Detour { parent, depth, edge, .. }: Detour,
        horizon: C,
    ) -> Result<Outcome<C>> {
        let StateGraph { records, edges, .. } = self.graph;
        self.mark(parent);
        self.open.clear();
        let search = self.barriers.len();
        self.meter.memory.push(&mut self.barriers, None)?;
        let before = self.paths[parent][..depth].last();
        let fork = before.map_or(Id::NONE, |hop| edges[hop.edge as usize].to);
        let mut barrier = self.reach(fork, self.hop(depth, edge), depth)?;
        while let Some(ticket) = self.open.pop(C::MAX, &mut self.meter)? {
            let id = ticket.id();
            if replace(&mut self.marks[id.index()].closed_in, search) == search {
                continue;
            } else if ticket.priority > horizon {
                return Ok(Outcome::AtLeast(ticket.priority));
            } else if self.can_follow_hints(id, depth) {
                return self.trace(id, fork).map(Outcome::Costs);
            }
            let so_far = self.marks[id.index()].hop.cost;
            for edge in records[id.index()].edges.clone().rev() {
                let hop = Hop { edge, cost: add(so_far, edges[edge as usize].cost) };
                if let Some(met) = self.reach(id, hop, depth)? {
                    barrier = Some(self.join(barrier.unwrap_or(met), met));
                }
            }
        }
        self.barriers[search] = barrier;
        Ok(Outcome::Barred)
    }

    /// Opens the state that `hop` leads to, or gives the barrier that is in the way.
    #[inline(always)]
    fn reach(&mut self, previous: Id, hop: Hop<C>, depth: usize) -> Result<Option<Barrier>> {
        let Some((id, total)) = self.outlook(hop) else { return Ok(None) };
        if let met @ Some(_) = self.barrier(id, depth) {
            return Ok(met);
        }
        let (mark, search) = (&mut self.marks[id.index()], self.barriers.len() - 1);
        // Only rounding or an overflow makes a later way to a closed state look cheaper. Searching on from
        // it again could take exponential time.
        if mark.closed_in == search || mark.reached_in == search && mark.hop.cost <= hop.cost {
            return Ok(None);
        }
        *mark = Mark { reached_in: search, previous, hop, ..*mark };
        self.open.push(
            Ticket::new(total.0, total.1 > 0, (id, ())),
            true,
            &mut self.meter.memory,
        )?;
        Ok(None)
    }

    /// Whether the graph's own way from `id` to a goal keeps off the first `depth` states of the
    /// marked path. The first that does ends the search, so a state that has been tried before has
    /// failed.
    fn can_follow_hints(&mut self, mut id: Id, depth: usize) -> bool {
        let search = self.barriers.len() - 1;
        loop {
            let mark = &mut self.marks[id.index()];
            if mark.depth < depth || replace(&mut mark.tried_in, search) == search {
                return false;
            }
            let next = self.graph.records[id.index()].next;
            if replace(&mut id, next) == next {
                return true;
            }
        }
    }

    /// Lists the hops from `fork` to `id`, and on from there by the graph's own way. Returns their cost.
    fn trace(&mut self, mut id: Id, fork: Id) -> Result<Total<C>> {
        let StateGraph { records, edges, .. } = self.graph;
        let (mut back, mut cost) = (id, self.marks[id.index()].hop.cost);
        self.found.clear();
        while back != fork {
            self.meter.memory.push(&mut self.found, self.marks[back.index()].hop)?;
            back = self.marks[back.index()].previous;
        }
        self.found.reverse();
        let step = |&edge: &u32| edges[edge as usize].cost;
        while let Record { edges: ref onward, next, .. } = records[id.index()]
            && let parallel = onward.clone().filter(|&edge| edges[edge as usize].to == next)
            && let Some(edge) = parallel.reduce(|a, b| if step(&b) < step(&a) { b } else { a })
        {
            cost = add(cost, step(&edge));
            self.meter.memory.push(&mut self.found, Hop { edge, cost })?;
            id = next;
        }
        Ok(cost)
    }

    /// Adds the path that the last search has found, and its detours.
    fn accept(&mut self, Detour { parent, depth, .. }: Detour) -> Result<()> {
        let mut path = Vec::new();
        self.meter.memory.reserve(&mut path, depth + self.found.len())?;
        path.extend_from_slice(&self.paths[parent][..depth]);
        path.extend_from_slice(&self.found);
        self.meter.memory.push(&mut self.paths, path)?;

        let last = self.paths.len() - 1;
        self.mark(last);
        for depth in depth + 1..self.paths[last].len() {
            let fork = self.graph.edges[self.paths[last][depth - 1].edge as usize].to;
            self.add_detours(depth, self.graph.records[fork.index()].edges.clone())?;
        }
        Ok(())
    }

    /// Plays the marked path. A mirror image may emit its moves in another order, so an edge is told by its
    /// end, its cost, and how many such edges come before it.
    fn replay<P: SearchProblem<State = S, Cost = C>>(
        &mut self,
        problem: &P,
    ) -> Result<SolutionOf<P>> {
        let StateGraph { states, records, edges, .. } = self.graph;
        let path = &self.paths[self.marked_path];
        let edge = |step: usize| edges[path[step].edge as usize];
        let start = states.as_slice()[edge(0).to.index()].clone();
        let fits = |step: usize| {
            let Edge { to, cost } = edge(step);
            let first = records[edge(step - 1).to.index()].edges.start as usize;
            let earlier = edges[first..path[step].edge as usize].iter();
            let mut twins =
                earlier.filter(|other| other.to == to && other.cost == cost).count() + 1;
            move |next: &S, step_cost: C| {
                let fits = twins > 0 && step_cost == cost && *next == states.as_slice()[to.index()];
                twins -= usize::from(fits);
                fits
            }
        };
        Replay::choosing(problem, start, path.len(), &mut self.meter, fits)?
            .solution(problem, &CostBound::new(None))
    }
}
