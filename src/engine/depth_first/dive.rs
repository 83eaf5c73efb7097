//! One thread's depth-first search below some of A*'s open states, under a bound on the total.
//!
//! It takes a batch of siblings and cousins at each depth instead of one state. Their successors
//! gather first, and are then estimated in a loop of their own. That loop has no branch to
//! mispredict, so the table reads of many estimates overlap.

use std::hint::select_unpredictable;
use std::mem::{needs_drop, swap};

use super::losses::Losses;
use super::rounds::Cutoffs;
use crate::engine::fault::Fault;
use crate::limits::{CostBound, Meter, checked_estimate, is_move};
use crate::model::{Cost, Heuristic, Result, lesser};
use crate::store::{Id, Listed, Reusable, Ticket, Tree};

/// A batch ends after this many expansions, or once it has this many successors.
pub(super) const BATCH_STATES: usize = 32;
const BATCH_CHILDREN: usize = 160;

/// A free move is checked for a cycle at once, against this many ancestors at most.
const SHORT_CYCLE: usize = 64;

/// While no cycles turn up, they are looked for once in this many expansions.
const RAREST_CYCLE_CHECK: u64 = 1 << 15;

/// What all the dives of a round share.
pub(super) struct Round<'a, P: Heuristic> {
    pub(super) problem: &'a P,
    pub(super) tree: &'a Listed<P::State, P::Cost>,
    /// A goal of this cost is optimal.
    pub(super) lower_bound: P::Cost,
    pub(super) bound: P::Cost,
    /// The most expansions that one diver may make in the round.
    pub(super) budget: u64,
}

/// Why a dive stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    Exhausted,
    Paused,
    OverBudget,
    Solved,
}

/// A path from a start that has to outlive its place on the stack.
///
/// Copying each better path would take quadratic time. So a state is copied only as the dive backs out
/// of it.
#[derive(Clone)]
pub(super) struct Trail<S, C> {
    anchor: Anchor,
    /// The states after the anchor, the last one first.
    tail: Vec<S>,
    pub(super) estimate: C,
    pub(super) cost: C,
}

/// The last state of a trail that is stored elsewhere.
#[derive(Clone, Copy)]
enum Anchor {
    OnStack(usize),
    InTree(Id),
}

#[derive(Clone)]
struct Node<S, C> {
    state: S,
    cost: C,
    /// The parent's place on the stack.
    parent: u32,
}

/// The successors of one batch. Those from `next` to `end` on the stack are still to be expanded.
#[derive(Clone, Copy)]
struct Frame {
    next: usize,
    end: usize,
}

/// Threads write to their own divers all the time, so no two may share a cache line.
#[repr(align(128))]
pub(super) struct Diver<S, C> {
    /// ```text
    /// | the roots' parents | the roots: frame 0 | frame 1 | frame 2 | scratch |
    /// ```
    ///
    /// The scratch lets a node be written before it is known to be wanted.
    stack: Vec<Node<S, C>>,
    frames: Vec<Frame>,
    roots: Vec<Id>,
    /// The first `waiting` are the successors of the `batched` states of the current batch.
    children: Vec<Node<S, C>>,
    waiting: usize,
    batched: usize,
    /// Whether one of them came by a free move.
    has_free_move: bool,
    /// Expansions in this round: so far, at the next check for cycles, and between two checks.
    pub(super) expanded: u64,
    check_at: u64,
    check_interval: u64,
    pub(super) cutoffs: Cutoffs<C>,
    pub(super) losses: Losses<S, C>,
    /// The cheapest way to a goal, and the way to the least estimate.
    pub(super) best: Option<Trail<S, C>>,
    pub(super) closest: Option<Trail<S, C>>,
}

impl<S: Clone + Eq + std::hash::Hash, C: Cost> Diver<S, C> {
    pub(super) fn new(bound: CostBound<C>) -> Self {
        Self {
            stack: Vec::new(),
            frames: Vec::new(),
            roots: Vec::new(),
            children: Vec::new(),
            waiting: 0,
            batched: 0,
            has_free_move: false,
            expanded: 0,
            check_at: 0,
            check_interval: 0,
            cutoffs: Cutoffs::new(),
            losses: Losses::new(bound),
            best: None,
            closest: None,
        }
    }

    pub(super) fn begin_round(&mut self) {
        self.cutoffs.clear();
        self.waiting = 0;
        self.batched = 0;
        self.expanded = 0;
        self.check_at = 0;
    }

    /// Gets ready to dive below those of the `open` states that are within the bound.
    pub(super) fn begin<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        round: &Round<'_, P>,
        open: &[Ticket<C>],
        meter: &mut Meter,
    ) -> Result<()> {
        meter.tick()?;
        let if_cut =
            |at: usize| Some(open[at].priority).filter(|total| !total.is_within(round.bound));
        self.cutoffs.sample(open.len(), meter, if_cut)?;
        self.roots.clear();
        for (at, ticket) in open.iter().enumerate() {
            match if_cut(at) {
                _ if self.best_cost().is_some_and(|best| best.is_within(ticket.priority)) => {}
                Some(total) => self.cutoffs.note_least(total),
                None => meter.memory.push(&mut self.roots, ticket.id())?,
            }
        }
        let (tree, count) = (round.tree, self.roots.len());
        for (at, &id) in self.roots.iter().enumerate() {
            let root = Node { state: tree[id].clone(), cost: tree.cost(id), parent: at as u32 };
            lengthen(&mut self.stack, 2 * count, &root, meter)?;
            let parent = tree.lineage(id).nth(1).unwrap_or(id);
            self.stack[at].state = tree[parent].clone();
            self.stack[count + at] = root;
        }
        meter.memory.push(&mut self.frames, Frame { next: count, end: 2 * count })
    }

    pub(super) fn dive<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        round: &Round<'_, P>,
        meter: &mut Meter,
    ) -> Result<Ending> {
        while let Some(&Frame { next, end }) = self.frames.last() {
            if next == end && self.batched == 0 {
                self.pop_frame(meter)?;
                continue;
            }
            if let Some(ending) = self.expand_batch(round, meter)? {
                return Ok(ending);
            }
            self.expanded += std::mem::take(&mut self.batched) as u64;
            self.push_children(round, end, meter)?;
            if self.losses.has_suspects() {
                self.confirm_losses(round, meter)?;
            }
            if self.expanded > round.budget {
                return Ok(Ending::OverBudget);
            }
        }
        Ok(Ending::Exhausted)
    }

    /// Leaves a dive that was broken off. Its losses count, and its trails are saved.
    pub(super) fn surface<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        round: &Round<'_, P>,
        meter: &mut Meter,
    ) -> Result<()> {
        self.confirm_losses(round, meter)?;
        (0..self.frames.len()).try_for_each(|_| self.pop_frame(meter))
    }

    /// Backs out of the last frame, and saves what the trails need of it.
    fn pop_frame(&mut self, meter: &mut Meter) -> Result<()> {
        self.frames.pop();
        for trail in [&mut self.best, &mut self.closest].into_iter().flatten() {
            let Anchor::OnStack(at) = trail.anchor else { continue };
            let Node { ref state, parent, .. } = self.stack[at];
            match self.frames.last() {
                None => trail.anchor = Anchor::InTree(self.roots[parent as usize]),
                Some(frame) if at < frame.end => {}
                Some(_) => {
                    meter.tick()?;
                    meter.memory.push(&mut trail.tail, state.clone())?;
                    trail.anchor = Anchor::OnStack(parent as usize);
                }
            }
        }
        Ok(())
    }

    pub(super) fn best_cost(&self) -> Option<C> {
        self.best.as_ref().map(|best| best.cost)
    }

    /// Expands states of the last frame until the batch is full.
    #[inline(always)]
    fn expand_batch<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        round: &Round<'_, P>,
        meter: &mut Meter,
    ) -> Result<Option<Ending>> {
        let depth = self.frames.len() - 1;
        let Frame { next: first, end } = self.frames[depth];
        let (problem, last) = (round.problem, end.min(first + BATCH_STATES - self.batched));
        let (mut at, mut waiting, mut generated, mut ending) = (first, self.waiting, 0, None);
        let mut fault = Fault::default();
        while at < last && waiting < BATCH_CHILDREN {
            let Node { ref state, cost, parent } = self.stack[at];
            if problem.is_goal(state) {
                if self.reach_goal(round, at, meter) {
                    ending = Some(Ending::Solved);
                    break;
                }
                at += 1;
                continue;
            }
            if !meter.may_expand(round.tree.len() + end)? {
                ending = Some(Ending::Paused);
                break;
            }
            let previous = &self.stack[parent as usize].state;
            problem.successors(
                state,
                #[inline(always)]
                |_, state, step| {
                    generated += 1;
                    if !fault.catch(is_move(step)) {
                        return;
                    }
                    // Most cycles undo the last move. Catching those here saves their estimates.
                    let is_wanted = state != *previous;
                    match cost.try_add(step) {
                        Ok(sum) => {
                            if sum <= cost {
                                self.has_free_move = true;
                            }
                            let child = Node { state, cost: sum, parent: at as u32 };
                            if let Some(slot) = self.children.get_mut(waiting) {
                                *slot = child;
                            } else if !fault.attempt(|| add_child(&mut self.children, child, meter))
                            {
                                return;
                            }
                            waiting += usize::from(is_wanted);
                        }
                        Err(floor) if is_wanted => {
                            fault
                                .attempt(|| self.losses.overflow(problem, state, at, floor, meter));
                        }
                        Err(_) => {}
                    }
                },
            );
            at += 1;
        }
        self.frames[depth].next = at;
        self.waiting = waiting;
        self.batched += at - first;
        meter.generated += generated;
        fault.check().map(|()| ending)
    }

    /// Estimates the batch's successors, and makes those within the bound a frame from `top` on.
    #[inline(always)]
    fn push_children<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        round: &Round<'_, P>,
        top: usize,
        meter: &mut Meter,
    ) -> Result<()> {
        let Round { problem, bound, .. } = *round;
        let best = self.best_cost();
        let children = &mut self.children[..std::mem::take(&mut self.waiting)];
        let Some(filler) = children.first() else { return Ok(()) };
        if self.stack.len() < top + children.len() {
            lengthen(&mut self.stack, top + children.len(), filler, meter)?;
        }
        self.cutoffs.sample(children.len(), meter, |at| {
            let total = children[at].cost.try_add(problem.estimate(&children[at].state)).ok();
            total.filter(|total| total.is_valid() && !total.is_within(bound))
        })?;

        let slots = &mut self.stack[top..top + children.len()];
        // Totals from here up are rare, and are looked at apart.
        let unusual = lesser(best.unwrap_or(C::MAX), self.losses.threshold());
        let (mut kept, mut tested, mut least_cut, mut nearest) =
            (0, children.len(), C::MAX, C::MAX);
        for child in children {
            let budget = bound.left_after(child.cost);
            let estimate = checked_estimate(problem.estimate_within(&child.state, budget))?;
            let total = match child.cost.try_add(estimate) {
                Ok(total) if !unusual.is_within(total) => total,
                _ => match self.losses.total(
                    &child.state,
                    child.parent as usize,
                    [child.cost, estimate],
                    meter,
                )? {
                    Some(total) if best.is_none_or(|best| !best.is_within(total)) => total,
                    _ => {
                        tested -= 1;
                        continue;
                    }
                },
            };
            let is_within = total.is_within(bound);
            least_cut = lesser(least_cut, select_unpredictable(is_within, C::MAX, total));
            nearest = lesser(nearest, select_unpredictable(is_within, estimate, C::MAX));
            if needs_drop::<S>() {
                swap(&mut slots[kept], child);
            } else {
                slots[kept] = child.clone();
            }
            kept += usize::from(is_within);
        }
        if kept < tested {
            self.cutoffs.note_least(least_cut);
        }
        if self.expanded >= self.check_at && kept > 0 {
            kept = self.check_for_cycles(top, kept, meter)?;
        } else if self.has_free_move {
            kept = self.drop_cycles(top, kept, true, meter)?;
        }
        self.has_free_move = false;
        if self.closest.as_ref().is_some_and(|closest| nearest <= closest.estimate) {
            self.note_closest(round, top..top + kept, nearest, meter);
        }
        meter.memory.push(&mut self.frames, Frame { next: top, end: top + kept })
    }

    /// Counts each suspected loss whose path repeats no state.
    #[cold]
    #[inline(never)]
    fn confirm_losses<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        round: &Round<'_, P>,
        meter: &mut Meter,
    ) -> Result<()> {
        while let Some(suspect) = self.losses.next_suspect() {
            let mut path = self.path_to(round.tree, Anchor::OnStack(suspect.parent), &[], meter)?;
            if !self.losses.confirm(suspect, &path, meter)? {
                self.check_at = 0;
            }
            meter.memory.free(&mut path);
        }
        Ok(())
    }

    /// Keeps the path to the goal at `at` if it is the best, and says whether it is optimal.
    #[cold]
    #[inline(never)]
    fn reach_goal<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        round: &Round<'_, P>,
        at: usize,
        meter: &mut Meter,
    ) -> bool {
        let cost = self.stack[at].cost;
        if self.best_cost().is_none_or(|best| cost < best) {
            Trail::replace(&mut self.best, Anchor::OnStack(at), [C::ZERO, cost], meter);
        }
        cost.is_within(round.lower_bound)
    }

    /// Looks for a closer state among these `places`, whose least estimate is `nearest` or more.
    #[inline(never)]
    fn note_closest<P: Heuristic<State = S, Cost = C>>(
        &mut self,
        round: &Round<'_, P>,
        places: std::ops::Range<usize>,
        nearest: C,
        meter: &mut Meter,
    ) {
        for at in places {
            let Node { ref state, cost, .. } = self.stack[at];
            if self.is_closest([nearest, cost])
                && let distance = [round.problem.estimate(state), cost]
                && self.is_closest(distance)
            {
                Trail::replace(&mut self.closest, Anchor::OnStack(at), distance, meter);
            }
        }
    }

    /// Whether a state with this estimate and cost beats the closest so far.
    pub(super) fn is_closest(&self, distance: [C; 2]) -> bool {
        self.closest.as_ref().is_none_or(|closest| distance < [closest.estimate, closest.cost])
    }

    /// Takes the closest state of A*, if that is closer.
    pub(super) fn offer_closest(&mut self, id: Id, distance: [C; 2], meter: &mut Meter) {
        if self.is_closest(distance) {
            Trail::replace(&mut self.closest, Anchor::InTree(id), distance, meter);
        }
    }

    /// `at` and the places of its ancestors on the stack. The last is that of its root's parent.
    fn ancestry(&self, at: usize) -> impl Iterator<Item = usize> {
        let parent = |&at: &usize| (at >= self.roots.len()).then(|| self.stack[at].parent as usize);
        std::iter::successors(Some(at), parent)
    }

    /// The states of one of this diver's trails.
    pub(super) fn states_of(
        &self,
        trail: &Trail<S, C>,
        tree: &Listed<S, C>,
        meter: &mut Meter,
    ) -> Result<Vec<S>> {
        self.path_to(tree, trail.anchor, &trail.tail, meter)
    }

    /// The states from a start to `anchor`, and then those of `tail` from its end.
    fn path_to(
        &self,
        tree: &Listed<S, C>,
        anchor: Anchor,
        tail: &[S],
        meter: &mut Meter,
    ) -> Result<Vec<S>> {
        let (mut states, mut next) = (Vec::new(), Some(anchor));
        tail.iter().try_for_each(|state| meter.memory.push(&mut states, state.clone()))?;
        while let Some(anchor) = next {
            meter.tick()?;
            let state = match anchor {
                Anchor::OnStack(at) => {
                    let Node { ref state, parent, .. } = self.stack[at];
                    next = match self.roots.get(parent as usize) {
                        Some(&root) => tree.lineage(root).nth(1).map(Anchor::InTree),
                        None => Some(Anchor::OnStack(parent as usize)),
                    };
                    state
                }
                Anchor::InTree(id) => {
                    next = tree.lineage(id).nth(1).map(Anchor::InTree);
                    &tree[id]
                }
            };
            meter.memory.push(&mut states, state.clone())?;
        }
        states.reverse();
        Ok(states)
    }

    /// Drops the cycles among the `len` nodes from `top` on, and says how many nodes are left.
    ///
    /// Checking every node would take a third of the time on puzzles that have few short cycles. So
    /// checks become rarer while they find nothing, and cover every batch once they find much.
    #[cold]
    #[inline(never)]
    fn check_for_cycles(&mut self, top: usize, len: usize, meter: &mut Meter) -> Result<usize> {
        let kept = self.drop_cycles(top, len, false, meter)?;
        // A check takes a step for each frame, so deep down it has to be rarer still.
        let rarest = RAREST_CYCLE_CHECK.max(self.frames.len() as u64);
        self.check_interval = match len - kept {
            0 => rarest.min(2 * self.check_interval + 1),
            few if 8 * few <= len => self.check_interval / 8,
            _ => 0,
        };
        self.check_at = self.expanded + self.check_interval;
        Ok(kept)
    }

    /// Drops each of those nodes that repeats an ancestor, or if `only_free`, one of the same cost.
    #[inline(never)]
    fn drop_cycles(
        &mut self,
        top: usize,
        len: usize,
        only_free: bool,
        meter: &mut Meter,
    ) -> Result<usize> {
        let mut kept = 0;
        for at in top..top + len {
            meter.tick()?;
            let Node { ref state, cost, .. } = self.stack[at];
            let ancestors = self.ancestry(at).skip(1).map(|before| &self.stack[before]).enumerate();
            let near = ancestors.take_while(|(nth, before)| {
                !only_free || before.cost >= cost && *nth < SHORT_CYCLE
            });
            if { near }.all(|(_, before)| before.state != *state) {
                self.stack.swap(top + kept, at);
                kept += 1;
            }
        }
        Ok(kept)
    }

    /// Takes over what another thread has found in this round.
    pub(super) fn absorb(&mut self, other: &mut Self, meter: &mut Meter) -> Result<()> {
        self.expanded += other.expanded;
        self.losses.bound.absorb(&other.losses.bound);
        if other.best_cost().is_some_and(|cost| self.best_cost().is_none_or(|best| cost < best)) {
            swap(&mut self.best, &mut other.best);
        }
        self.cutoffs.absorb(&mut other.cutoffs, meter)
    }
}

impl<S, C> Trail<S, C> {
    fn replace(
        trail: &mut Option<Self>,
        anchor: Anchor,
        [estimate, cost]: [C; 2],
        meter: &mut Meter,
    ) {
        if let Some(mut old) = trail.replace(Self { anchor, tail: Vec::new(), estimate, cost }) {
            meter.memory.free(&mut old.tail);
        }
    }
}

/// Makes `nodes` at least `len` long.
#[cold]
#[inline(never)]
fn lengthen<N: Clone>(nodes: &mut Vec<N>, len: usize, filler: &N, meter: &mut Meter) -> Result<()> {
    if len > meter.room() {
        return Err(meter.no_room());
    }
    while nodes.len() < len {
        meter.tick()?;
        meter.memory.push(nodes, filler.clone())?;
    }
    Ok(())
}

/// Adds `child` to a full list.
#[cold]
#[inline(never)]
fn add_child<N: Clone>(children: &mut Vec<N>, child: N, meter: &mut Meter) -> Result<()> {
    lengthen(children, children.len() + 1, &child, meter)
}
