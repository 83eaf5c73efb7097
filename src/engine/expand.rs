//! The expansion of a stored state, for every engine that keeps a tree.
//!
//! The engine says what to do with each successor. Whether that happens at once or in a batch is
//! the tree's choice.

use std::mem::{needs_drop, take};

use super::bound::is_move;
use crate::model::cost::Cost;
use crate::model::error::Result;
use crate::model::problem::{Reversible, SearchProblem};
use crate::store::Lookup;
use crate::store::batch::{BATCH, select};
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::tree::{Arrival, Tree};

pub(crate) type TreeOf<P, T> = Tree<<P as SearchProblem>::State, <P as SearchProblem>::Cost, T>;
pub(crate) type ArrivalOf<P> = Arrival<<P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// A batch of this size is worth visiting. The rest of its room is for the expansion that fills it.
pub(crate) const FULL_BATCH: usize = BATCH * 3 / 4;

/// A smaller batch is visited whole, since a pass to drop duplicates would cost more than it saves.
const FEWEST_FILTERED: usize = 6;

/// Which way a search follows the moves.
pub(crate) trait Orientation<P: SearchProblem> {
    fn roots(problem: &P) -> impl IntoIterator<Item = P::State>;

    /// Lists the moves, and returns the label of one if labels are [free](Labels).
    fn neighbours(
        problem: &P,
        state: &P::State,
        emit: impl FnMut(P::State, P::Cost),
    ) -> Option<P::Move>;
}

/// From the starts.
pub(crate) struct Forward;

impl<P: SearchProblem> Orientation<P> for Forward {
    #[inline]
    fn roots(problem: &P) -> impl IntoIterator<Item = P::State> {
        problem.starts()
    }

    #[inline(always)]
    fn neighbours(
        problem: &P,
        state: &P::State,
        mut emit: impl FnMut(P::State, P::Cost),
    ) -> Option<P::Move> {
        let mut sample = None;
        problem.successors(
            state,
            #[inline(always)]
            |label, next, cost| {
                if Labels::<P::Move>::ARE_FREE {
                    sample = Some(label);
                }
                emit(next, cost);
            },
        );
        sample
    }
}

/// From the goals.
pub(crate) struct Backward;

impl<P: Reversible> Orientation<P> for Backward {
    #[inline]
    fn roots(problem: &P) -> impl IntoIterator<Item = P::State> {
        problem.goals()
    }

    #[inline(always)]
    fn neighbours(
        problem: &P,
        state: &P::State,
        emit: impl FnMut(P::State, P::Cost),
    ) -> Option<P::Move> {
        problem.predecessors(state, emit);
        None
    }
}

/// Labels that hold no data, such as `()`. They are all alike and take no memory, but safe code
/// cannot make one up. So a search saves one from each expansion, and its solution needs no replay.
pub(crate) struct Labels<M>(Vec<M>);

impl<M> Labels<M> {
    pub(crate) const ARE_FREE: bool = size_of::<M>() == 0 && !needs_drop::<M>();

    #[inline]
    pub(crate) fn new() -> Self {
        Self(Vec::new())
    }

    #[inline(always)]
    pub(crate) fn save(&mut self, label: Option<M>) {
        if let Some(label) = label.filter(|_| self.0.len() < Id::CAPACITY) {
            self.0.push(label);
        }
    }

    /// Takes `count` labels, if there are that many.
    #[inline]
    pub(crate) fn take(&mut self, count: usize) -> Option<Vec<M>> {
        self.0.truncate(count);
        (Self::ARE_FREE && self.0.len() == count).then(|| take(&mut self.0))
    }
}

/// What an engine does with the successors of a state.
pub(crate) trait Visitor<P: SearchProblem, T: Lookup<P>> {
    type Orientation: Orientation<P>;

    /// What the path costs after a move of `step` to `next`, or `None` to leave the move out.
    #[inline(always)]
    fn extend(
        &mut self,
        step: P::Cost,
        _next: &P::State,
        _: &mut TreeOf<P, T>,
        _: &mut Meter,
    ) -> Option<P::Cost> {
        Some(step)
    }

    /// Whether an arrival at `cost` is surely of no use, if its state is stored at `known` or less.
    fn is_duplicate(&self, known: P::Cost, cost: P::Cost) -> bool;

    fn visit(&mut self, _: ArrivalOf<P>, _: &mut TreeOf<P, T>, _: &mut Meter) -> Result<()>;

    /// Whether the visitor needs no more roots.
    #[inline]
    fn is_done(&self) -> bool {
        false
    }
}

/// Visits the roots.
#[inline]
pub(crate) fn seed<P: SearchProblem, T: Lookup<P>, V: Visitor<P, T>>(
    problem: &P,
    visitor: &mut V,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) -> Result<()> {
    for state in V::Orientation::roots(problem) {
        meter.tick()?;
        if let Some(cost) = visitor.extend(P::Cost::ZERO, &state, tree, meter) {
            let key = T::key(problem, &state);
            visitor.visit(Arrival { state, key, parent: Id::NONE, cost }, tree, meter)?;
        }
        meter.check_fault()?;
        if visitor.is_done() {
            break;
        }
    }
    Ok(())
}

/// Visits the successors of `parent`, or leaves them in the tree's batch for [`flush`].
#[inline(always)]
pub(crate) fn expand<P: SearchProblem, T: Lookup<P>, V: Visitor<P, T>>(
    problem: &P,
    parent: Id,
    visitor: &mut V,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) -> Result<Option<P::Move>> {
    let current = tree.lend(parent);
    let mut generated = 0;
    let label = if tree.is_batching() {
        let (previous, so_far) = (tree.link(parent).parent(), tree.cost(parent));
        V::Orientation::neighbours(
            problem,
            &current,
            #[inline(always)]
            |state, step| {
                generated += 1;
                let Some(arrival) = arrival(problem, parent, state, step, visitor, tree, meter)
                else {
                    return;
                };
                if tree.batch.len() == tree.batch.capacity() {
                    let outcome = make_room_in_batch(parent, &current, visitor, tree, meter);
                    meter.defer(outcome);
                }
                // Many moves undo the last one, and are cheap to spot. Pushing one and taking it
                // off again beats a mispredicted branch.
                let is_reversal = tree.holds_at(previous, &arrival.state)
                    & visitor.is_duplicate(so_far, arrival.cost);
                let len = tree.batch.len();
                if len < tree.batch.capacity() {
                    tree.batch.push(arrival);
                    tree.batch.truncate(len + usize::from(!is_reversal));
                }
            },
        )
    } else {
        V::Orientation::neighbours(
            problem,
            &current,
            #[inline(always)]
            |state, step| {
                generated += 1;
                if let Some(arrival) = arrival(problem, parent, state, step, visitor, tree, meter) {
                    let outcome = visitor.visit(arrival, tree, meter);
                    meter.defer(outcome);
                }
            },
        )
    };
    tree.give_back(parent, current);
    meter.statistics.generated += generated;
    meter.check_fault().map(|()| label)
}

#[inline(always)]
fn arrival<P: SearchProblem, T: Lookup<P>>(
    problem: &P,
    parent: Id,
    state: P::State,
    step: P::Cost,
    visitor: &mut impl Visitor<P, T>,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) -> Option<ArrivalOf<P>> {
    if !is_move(step, meter) {
        return None;
    }
    let cost = visitor.extend(step, &state, tree, meter)?;
    Some(Arrival { key: T::key(problem, &state), state, parent, cost })
}

/// Allocates the batch, or flushes it in the middle of the expansion of `parent`.
#[cold]
#[inline(never)]
fn make_room_in_batch<P: SearchProblem, T: Lookup<P>>(
    parent: Id,
    lent: &P::State,
    visitor: &mut impl Visitor<P, T>,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) -> Result<()> {
    meter.reserve(&mut tree.batch, BATCH)?;
    meter.check_fault()?;
    if tree.batch.is_empty() {
        return Ok(());
    }
    tree.give_back(parent, lent.clone());
    meter.tick()?;
    flush(visitor, tree, meter)
}

/// Visits the arrivals in the tree's batch, but for most duplicates.
#[inline(never)]
pub(crate) fn flush<P: SearchProblem, T: Lookup<P>>(
    visitor: &mut impl Visitor<P, T>,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) -> Result<()> {
    let mut batch = take(&mut tree.batch);
    if tree.is_large() {
        // Safe Rust prefetches by loading.
        std::hint::black_box(batch.iter().fold(0, |sum, arrival| sum ^ tree.guess(arrival.key)));
    }
    // States that own memory are not filtered: comparing them branches anyway.
    let outcome = if needs_drop::<P::State>() || batch.len() < FEWEST_FILTERED {
        batch.drain(..).try_for_each(|arrival| visitor.visit(arrival, tree, meter))
    } else {
        let mut wanted = select(&batch, |Arrival { state, key, cost, .. }| {
            let (id, is_stored) = tree.glance(*key, state);
            !(is_stored & visitor.is_duplicate(tree.cost(id), *cost))
        });
        wanted.try_for_each(|at| visitor.visit(batch[at].clone(), tree, meter))
    };
    batch.clear();
    tree.batch = batch;
    outcome
}
