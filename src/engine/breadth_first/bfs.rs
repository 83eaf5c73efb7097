//! Breadth-first search.

use std::hash::Hash;
use std::ops::{ControlFlow, Range};
use std::task::Poll;

use crate::engine::crew::Crew;
use crate::engine::labels::Labels;
use crate::engine::replay::solution_at;
use crate::engine::threads::Threads;
use crate::limits::{CostBound, Meter, Steps, Sum, bytes_of, floor_of};
use crate::model::{Cost, Result, Solution, lesser};
use crate::store::{Batch, Id, Listed, Open, Reusable, Tree, View};

/// A batch may go on past the goal, so it takes no more than one in this many of the expansions before.
const OVERSHOOT: u64 = 8;

pub(crate) struct BreadthFirst<S, C, L = Listed<S, ()>, X = ()> {
    pub(super) tree: L,
    batch: Batch<S, ()>,
    /// The states of this layer and of the next. A tree that lists its states needs neither.
    layer: Vec<(Id, X)>,
    next_layer: Vec<(Id, X)>,
    pub(super) progress: Progress<C>,
}

pub(super) struct Progress<C> {
    /// What is left of this layer: ids of a tree that lists its states, or else places in `layer`.
    pub(super) unexpanded: Range<usize>,
    /// The first stored state that the search was looking for.
    pub(super) target: Option<Id>,
    pub(super) bound: CostBound<C>,
    /// The sum of each finished layer's cheapest move: no path out of those layers costs less.
    pub(super) least_cost: Sum<C>,
    /// The costs of the moves in this layer, and in those before it.
    steps: Steps<C>,
    earlier_steps: Steps<C>,
}

impl<C: Cost> Progress<C> {
    fn new(max_cost: Option<C>) -> Self {
        Self {
            unexpanded: 0..0,
            target: None,
            bound: CostBound::new(max_cost),
            least_cost: Ok(C::ZERO),
            steps: Steps::NONE,
            earlier_steps: Steps::NONE,
        }
    }

    /// Expands the next states of the layer: the `most`, or until the batch is full.
    #[inline]
    #[expect(clippy::too_many_arguments, reason = "apart, they are known not to alias")]
    fn expand<S: Clone, L: Tree<S, ()>, V: View<S, C>>(
        &mut self,
        most: u64,
        view: V,
        layer: &[(Id, L::Carried)],
        tree: &mut L,
        batch: &mut Batch<S, ()>,
        labels: &mut Labels<V::Move>,
        meter: &mut Meter,
    ) {
        let (first, listed) = (self.unexpanded.start, L::LISTED);
        let end = first + most.min(self.unexpanded.len() as u64) as usize;
        let (mut next, mut generated) = (first, meter.generated);
        while next < end && generated < batch.full_at {
            let open = match &listed {
                Some(carried) => Open { id: Id::new(next), carried },
                None => Open { id: layer[next].0, carried: &layer[next].1 },
            };
            let mut steps = Steps::NONE;
            let extend = |step| {
                steps.include(step);
                Ok(())
            };
            let (moves, label) = batch.gather(view, tree.screen(view, open), extend, meter);
            // Without a list of the states, a solution is replayed in any case.
            if listed.is_some() {
                self.steps.merge(steps);
                labels.save(label);
            } else {
                self.steps.cheapest = lesser(self.steps.cheapest, steps.cheapest);
            }
            generated += moves;
            next += 1;
        }
        self.unexpanded.start = next;
        meter.expanded += (next - first) as u64;
        meter.generated = generated;
    }
}

impl<S, C: Cost, L: Default, X> Default for BreadthFirst<S, C, L, X> {
    fn default() -> Self {
        let (tree, batch, progress) = (L::default(), Batch::default(), Progress::new(None));
        Self { tree, batch, layer: Vec::new(), next_layer: Vec::new(), progress }
    }
}

impl<S, C, L: Reusable, X> Reusable for BreadthFirst<S, C, L, X> {
    fn clear(&mut self) {
        self.tree.clear();
        self.batch.clear();
        self.layer.clear();
        self.next_layer.clear();
    }

    fn bytes(&self) -> usize {
        self.tree.bytes() + self.batch.bytes() + bytes_of(&self.layer) + bytes_of(&self.next_layer)
    }

    fn len(&self) -> usize {
        self.tree.len()
    }
}

impl<S: Clone, C: Cost, L: Tree<S, ()>> BreadthFirst<S, C, L, L::Carried> {
    /// Makes the roots the first layer, up to the first that `is_target` accepts.
    pub(crate) fn begin(
        &mut self,
        view: impl View<S, C>,
        is_target: impl Fn(&S) -> bool + Copy,
        max_cost: Option<C>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.progress = Progress::new(max_cost);
        self.tree.begin(view, meter)?;
        let (mut roots, mut has_more) = (view.roots().into_iter(), true);
        while has_more && self.progress.target.is_none() {
            has_more = self.batch.gather_roots(view, &mut roots, Ok(()), &mut self.tree, meter)?;
            self.commit(view, is_target, meter)?;
        }
        self.begin_layer();
        Ok(())
    }

    /// Expands layer after layer, until a goal is found or a layer is empty.
    #[inline(never)]
    pub(crate) fn search<V: View<S, C>>(
        &mut self,
        view: V,
        labels: &mut Labels<V::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        self.search_by(view, meter, |search, meter| search.gather(view, labels, meter))
    }

    #[inline(always)]
    fn search_by(
        &mut self,
        view: impl View<S, C>,
        meter: &mut Meter,
        mut gather: impl FnMut(&mut Self, &mut Meter) -> Result<Poll<()>>,
    ) -> Result<Poll<()>> {
        while self.progress.target.is_none() && !self.progress.unexpanded.is_empty() {
            self.progress.bound.check_least(self.progress.least_cost, Ok(C::ZERO))?;
            if gather(self, meter)?.is_pending() {
                return Ok(Poll::Pending);
            }
            self.commit(view, move |state| view.is_goal(state), meter)?;
            self.end_layer_if_done();
        }
        Ok(Poll::Ready(()))
    }

    /// Expands states of this layer until the batch is due. A pause leaves the batch open.
    #[inline(always)]
    pub(super) fn gather<V: View<S, C>>(
        &mut self,
        view: V,
        labels: &mut Labels<V::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        let Self { tree, batch, layer, progress, .. } = self;
        let due_at = batch.began_at + batch.began_at / OVERSHOOT + 1;
        loop {
            let granted @ 1.. = meter.grant(tree.len())? else { return Ok(Poll::Pending) };
            let most = granted.min(due_at.saturating_sub(meter.expanded));
            progress.expand(most, view, layer, tree, batch, labels, meter);
            if progress.unexpanded.is_empty()
                || meter.expanded >= due_at
                || meter.generated >= batch.full_at
            {
                return Ok(Poll::Ready(()));
            }
        }
    }

    /// Stores the batch's new states, up to the first that `is_target` accepts.
    #[inline(always)]
    pub(super) fn commit(
        &mut self,
        view: impl View<S, C>,
        is_target: impl Fn(&S) -> bool,
        meter: &mut Meter,
    ) -> Result<()> {
        self.batch.commit(
            view,
            &mut self.tree,
            meter,
            #[inline(always)]
            |tree, found, arrival, meter| {
                if found.id().is_some() {
                    return Ok(ControlFlow::Continue(()));
                }
                let is_target = is_target(&arrival.state);
                let open = tree.store(view, found, arrival, meter)?;
                if is_target {
                    self.progress.target = Some(open.0);
                    return Ok(ControlFlow::Break(()));
                }
                if L::LISTED.is_none() {
                    meter.memory.push(&mut self.next_layer, open)?;
                }
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    /// Moves on if the layer has been expanded and held no way to a target, and says so.
    #[inline(always)]
    pub(super) fn end_layer_if_done(&mut self) -> bool {
        if !self.progress.unexpanded.is_empty() || self.progress.target.is_some() {
            return false;
        }
        self.begin_layer();
        let steps = std::mem::replace(&mut self.progress.steps, Steps::NONE);
        self.progress.earlier_steps.merge(steps);
        if !self.progress.unexpanded.is_empty() {
            self.progress.least_cost = self.lower_bound().try_add(steps.cheapest);
        }
        true
    }

    #[inline(always)]
    fn begin_layer(&mut self) {
        if L::LISTED.is_some() {
            self.progress.unexpanded = self.progress.unexpanded.end..self.tree.len();
        } else {
            std::mem::swap(&mut self.layer, &mut self.next_layer);
            self.next_layer.clear();
            self.progress.unexpanded = 0..self.layer.len();
        }
    }

    pub(crate) fn lower_bound(&self) -> C {
        floor_of(self.progress.least_cost)
    }

    /// The path to the goal, if one was found.
    pub(crate) fn solution<V: View<S, C>>(
        &self,
        view: V,
        labels: &mut Labels<V::Move>,
        meter: &mut Meter,
    ) -> Result<Option<Solution<S, V::Move, C>>> {
        let Some(goal) = self.progress.target else { return Ok(None) };
        let mut steps = self.progress.steps;
        steps.merge(self.progress.earlier_steps);
        // No costs are stored, so only a path whose moves all cost the same can do without a replay.
        let cost_of = (steps.cheapest >= steps.dearest)
            .then_some(|len| (0..len).try_fold(C::ZERO, |sum, _| sum.try_add(steps.dearest)));
        solution_at(goal, view, &self.tree, cost_of, &self.progress.bound, labels, meter).map(Some)
    }
}

impl<S: Clone + Eq + Hash + Send + Sync, C: Cost + Send + Sync> BreadthFirst<S, C> {
    /// [`search`](Self::search), with several threads gathering where that pays.
    #[inline(never)]
    pub(crate) fn search_on<V: View<S, C> + Sync>(
        &mut self,
        threads: Threads,
        view: V,
        labels: &mut Labels<V::Move>,
        meter: &mut Meter,
    ) -> Result<Poll<()>> {
        let mut crew = Crew::new(threads);
        self.search_by(view, meter, |search, meter| {
            let most = crew.appetite(meter).min(1 + (meter.expanded / OVERSHOOT) as usize);
            let (first, count) =
                (search.progress.unexpanded.start, most.min(search.progress.unexpanded.len()));
            let states = (count, |nth| Id::new(first + nth));
            match crew.gather(
                (view, &search.tree),
                states,
                |(), _| Ok(()),
                &mut search.batch,
                meter,
            )? {
                Some(steps) => search.progress.steps.merge(steps),
                None => return search.gather(view, labels, meter),
            }
            search.progress.unexpanded.start += count;
            Ok(Poll::Ready(()))
        })
    }
}
