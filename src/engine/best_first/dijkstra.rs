//! Dijkstra's algorithm: expand the cheapest open state, until that is a goal. With a view that has
//! estimates, this is A*.

use std::hash::Hash;
use std::ops::ControlFlow;
use std::task::Poll;

use super::frontier::Frontier;
use crate::engine::crew::Crew;
use crate::engine::labels::Labels;
use crate::engine::replay::{Replay, solution_at};
use crate::engine::threads::Threads;
use crate::limits::{CostBound, Meter, floor_of};
use crate::model::{Cost, Result, Solution, greater, lesser};
use crate::store::{Batch, Id, Listed, Open, Reusable, Ticket, Tree, View};

/// An arrival on the current level might lead straight to a goal, and has to wait for its batch. So such
/// a batch takes no more than one in this many of the expansions before it: for Dijkstra's algorithm,
/// and for A*, which dives along its last level and may wait at each step of that.
const OVERSHOOT: u64 = 8;
const INFORMED_OVERSHOOT: u64 = 256;

pub(crate) struct BestFirst<S, C, L = Listed<S, C>, X = ()> {
    pub(crate) tree: L,
    pub(crate) frontier: Frontier<S, C, X>,
    batch: Batch<S, C>,
    /// Nothing in the batch can come before a state with this priority or less.
    horizon: C,
    /// The count of expansions when this level began, and when a state last came closer to a goal.
    level_began_at: u64,
    came_closer_at: u64,
    /// A state that has left the queue, and has yet to be expanded.
    pub(crate) paused: Option<Ticket<C, X>>,
    pub(crate) goal: Option<Id>,
}

impl<S, C: Cost, L: Default, X> Default for BestFirst<S, C, L, X> {
    fn default() -> Self {
        Self {
            tree: L::default(),
            frontier: Frontier::new(),
            batch: Batch::default(),
            horizon: C::MAX,
            level_began_at: 0,
            came_closer_at: 0,
            paused: None,
            goal: None,
        }
    }
}

impl<S, C, L: Reusable, X> Reusable for BestFirst<S, C, L, X> {
    fn clear(&mut self) {
        self.tree.clear();
        self.frontier.clear();
        self.batch.clear();
        self.level_began_at = 0;
        self.came_closer_at = 0;
        self.paused = None;
        self.goal = None;
    }

    fn bytes(&self) -> usize {
        let Frontier { queue, pruned, .. } = &self.frontier;
        self.tree.bytes() + queue.bytes() + pruned.bytes() + self.batch.bytes()
    }

    fn len(&self) -> usize {
        self.tree.len()
    }
}

impl<S: Clone + Eq + Hash, C: Cost, L: Tree<S, C>> BestFirst<S, C, L, L::Carried> {
    /// Opens the roots, in tables that have been cleared.
    pub(crate) fn begin(
        &mut self,
        view: impl View<S, C>,
        max_cost: Option<C>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.frontier.bound = CostBound::new(max_cost);
        self.frontier.level = C::ZERO;
        self.tree.begin(view, meter)?;
        let cost = self.frontier.bound.add(C::ZERO, C::ZERO);
        let (mut roots, mut has_more) = (view.roots().into_iter(), true);
        while has_more {
            has_more = self.batch.gather_roots(view, &mut roots, cost, &mut self.tree, meter)?;
            self.commit(view, meter)?;
        }
        Ok(())
    }

    /// Searches until a goal leaves the queue or no state is open.
    #[inline(never)]
    pub(crate) fn search<V: View<S, C>>(
        &mut self,
        view: V,
        labels: &mut Labels<V::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        self.search_by(view, meter, |search, open, meter| search.expand(view, open, labels, meter))
    }

    /// The same with another way to [`expand`](Self::expand). It pauses when that says `false`.
    #[inline(always)]
    pub(crate) fn search_by(
        &mut self,
        view: impl View<S, C>,
        meter: &mut Meter,
        mut expand: impl FnMut(&mut Self, Open<'_, L::Carried>, &mut Meter) -> Result<bool>,
    ) -> Result<Poll<()>> {
        let mut next = self.paused.take();
        if next.is_none() {
            next = self.pop(view, meter)?;
        }
        while let Some(ticket) = next {
            if view.is_goal(self.tree.state(ticket.open())) {
                return self.finish(view, Some(ticket.id()), meter).map(Poll::Ready);
            }
            if !expand(self, ticket.open(), meter)? {
                self.paused = Some(ticket);
                return Ok(Poll::Pending);
            }
            next = self.pop(view, meter)?;
        }
        self.finish(view, None, meter).map(Poll::Ready)
    }

    /// Closes the best open state.
    #[inline(always)]
    pub(crate) fn pop<V: View<S, C>>(
        &mut self,
        view: V,
        meter: &mut Meter,
    ) -> Result<Option<Ticket<C, L::Carried>>> {
        loop {
            match self.frontier.queue.pop(self.horizon, meter)? {
                Some(ticket) if self.tree.set_closed(ticket.id(), true) => {
                    if !V::IS_INFORMED {
                        self.frontier.level = ticket.priority;
                    } else if ticket.priority > self.frontier.level {
                        self.frontier.level = ticket.priority;
                        self.level_began_at = meter.expanded;
                    }
                    return Ok(Some(ticket));
                }
                Some(_) => meter.tick()?,
                None if self.batch.began_at == meter.expanded => return Ok(None),
                None => self.commit(view, meter)?,
            }
        }
    }

    /// Gathers the successors of a closed state, and commits the batch if that is due. Says `false`,
    /// and does neither, if the step is over.
    #[inline(always)]
    pub(crate) fn expand<V: View<S, C>>(
        &mut self,
        view: V,
        open: Open<'_, L::Carried>,
        labels: &mut Labels<V::Move>,
        meter: &mut Meter,
    ) -> Result<bool> {
        if !meter.may_expand(self.tree.len())? {
            return Ok(false);
        }
        let Frontier { level, bound, .. } = self.frontier;
        let so_far = if V::IS_INFORMED { self.tree.cost(open.id) } else { level };
        let mut cheapest = C::MAX;
        let extend = |step| {
            cheapest = lesser(cheapest, step);
            bound.add(so_far, step)
        };
        let (moves, label) = self.batch.gather(view, self.tree.screen(view, open), extend, meter);
        labels.save(label.filter(|_| L::LISTED.is_some()));
        meter.generated += moves;

        let least = floor_of(so_far.try_add(cheapest));
        self.horizon =
            lesser(self.horizon, if V::IS_INFORMED { greater(least, level) } else { least });
        if meter.generated >= self.batch.full_at
            || self.horizon <= level && meter.expanded > self.batch.began_at + self.overshoot::<V>()
        {
            self.commit(view, meter)?;
        }
        Ok(true)
    }

    /// How many more expansions a batch may take after one that has stayed on this level.
    #[inline(always)]
    fn overshoot<V: View<S, C>>(&self) -> u64 {
        let overshoot = (self.batch.began_at - self.came_closer_at) / OVERSHOOT;
        if V::IS_INFORMED {
            overshoot.min(self.level_began_at / INFORMED_OVERSHOOT)
        } else {
            overshoot
        }
    }

    /// Relaxes the moves that wait in the batch.
    #[inline(never)]
    pub(crate) fn commit<V: View<S, C>>(&mut self, view: V, meter: &mut Meter) -> Result<()> {
        let Self { tree, frontier, batch, .. } = self;
        let closest_before = frontier.closest;
        self.horizon = C::MAX;
        batch.commit(
            view,
            tree,
            meter,
            #[inline(always)]
            |tree, found, arrival, meter| {
                frontier.relax(view, tree, found, arrival, meter).map(ControlFlow::Continue)
            },
        )?;
        if V::IS_INFORMED && frontier.closest != closest_before {
            self.came_closer_at = meter.expanded;
        }
        if !batch.pruned.is_empty() {
            frontier.add_pruned(view, tree, &mut batch.pruned, meter)?;
        }
        if frontier.is_cluttered(tree.len()) {
            frontier.purge(tree, meter).map(|mut kept| meter.memory.free(&mut kept))?;
        }
        Ok(())
    }

    /// Tells the bound of each pruned path that no stored one has beaten.
    pub(crate) fn review_pruned(&mut self, view: impl View<S, C>, meter: &mut Meter) -> Result<()> {
        if self.batch.began_at < meter.expanded {
            self.commit(view, meter)?;
        }
        self.frontier.pruned.review(view, &self.tree, &mut self.frontier.bound, meter)
    }

    /// Ends the search at `goal`, or with the proof that there is none.
    pub(crate) fn finish(
        &mut self,
        view: impl View<S, C>,
        goal: Option<Id>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.review_pruned(view, meter)?;
        self.goal = goal;
        if goal.is_some() { Ok(()) } else { self.frontier.bound.certify_no_goal() }
    }

    pub(crate) fn lower_bound(&self) -> C {
        self.frontier.lower_bound(self.frontier.level)
    }

    /// The path to the goal, if one was found.
    pub(crate) fn solution<V: View<S, C>>(
        &self,
        view: V,
        labels: &mut Labels<V::Move>,
        meter: &mut Meter,
    ) -> Result<Option<Solution<S, V::Move, C>>> {
        let Some(goal) = self.goal else { return Ok(None) };
        // The children of a reopened state may follow from its mirror image, and at another cost.
        let cost_of = (!self.frontier.has_reopened).then_some(|_| Ok(self.tree.cost(goal)));
        solution_at(goal, view, &self.tree, cost_of, &self.frontier.bound, labels, meter).map(Some)
    }

    /// The path to the goal, or else to the least estimate so far.
    pub(crate) fn closest<V: View<S, C>>(
        &self,
        view: V,
    ) -> Result<Option<Solution<S, V::Move, C>>> {
        let play = |id| Ok(Replay::to(id, view, &self.tree, &mut Meter::unlimited())?.path);
        self.goal.or(self.frontier.closest.map(|(_, id)| id)).map(play).transpose()
    }
}

impl<S: Clone + Eq + Hash + Send + Sync, C: Cost + Send + Sync> BestFirst<S, C> {
    /// [`search`](Self::search), with several threads gathering where that pays. They take a round of
    /// states from one level, since any state past it may yet be beaten.
    #[inline(never)]
    pub(crate) fn search_on<V: View<S, C> + Sync>(
        &mut self,
        threads: Threads,
        view: V,
        labels: &mut Labels<V::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        let (mut crew, mut round) = (Crew::new(threads), Vec::new());
        let outcome =
            self.search_by(view, meter, |search, first, meter| match crew.appetite(meter) {
                0 => search.expand(view, first, labels, meter),
                appetite => {
                    round.clear();
                    meter.memory.push(&mut round, first.id)?;
                    search
                        .expand_round(&mut crew, view, &mut round, appetite, labels, meter)
                        .map(|()| true)
                }
            });
        meter.memory.free(&mut round);
        outcome
    }

    /// Adds states of this level to `round` until it has the `most` or meets a goal, and expands them.
    #[inline(never)]
    fn expand_round<V: View<S, C> + Sync>(
        &mut self,
        crew: &mut Crew<S, C, C>,
        view: V,
        round: &mut Vec<Id>,
        most: usize,
        labels: &mut Labels<V::Move>,
        meter: &mut Meter,
    ) -> Result<()> {
        let Frontier { level, bound, .. } = self.frontier;
        let most = most.min(1 + ((meter.expanded - self.came_closer_at) / OVERSHOOT) as usize);
        while round.len() < most
            && let Some(ticket) = self.frontier.queue.pop(level, meter)?
        {
            if !self.tree.set_closed(ticket.id(), true) {
                meter.tick()?;
            } else if view.is_goal(&self.tree[ticket.id()]) {
                self.tree.set_closed(ticket.id(), false);
                self.frontier.queue.push(ticket, V::IS_INFORMED, &mut meter.memory)?;
                break;
            } else {
                meter.memory.push(round, ticket.id())?;
            }
        }
        let (states, extend) =
            ((round.len(), |nth| round[nth]), |cost, step| bound.add(cost, step));
        if crew.gather((view, &self.tree), states, extend, &mut self.batch, meter)?.is_some() {
            return self.commit(view, meter);
        }
        round.iter().try_for_each(|&id| self.expand(view, id.into(), labels, meter).map(drop))
    }
}
