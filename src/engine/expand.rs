//! The expansion of a stored state, for every engine that keeps a tree.
//!
//! The engine says what to do with each successor. That happens at once, or in a batch if the tree
//! says so.

use std::mem::{needs_drop, take};

use super::bound::is_move;
use super::labels::Labels;
use super::orientation::Orientation;
use crate::model::cost::{Cost, lesser};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::store::Found;
use crate::store::batch::BATCH;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::numbered::NumberedTree;
use crate::store::tree::{Arrival, ArrivalAt, Handle, TreeFor};

pub(crate) type NumberedOf<P, T> =
    NumberedTree<<P as SearchProblem>::State, <P as SearchProblem>::Cost, T>;

/// A batch of this size is worth visiting. The rest of its room is for the expansion that fills it.
pub(crate) const FULL_BATCH: usize = BATCH * 3 / 4;

/// What an engine does with the successors of a state. It works inside `emit`, and so leaves its
/// errors as faults in the meter. It is passed by value, which lets it stay in registers.
pub(crate) trait Visitor<P: SearchProblem, T: TreeFor<P>>: Copy {
    type Orientation: Orientation<P>;
    type Frontier;

    fn problem(&self) -> &P;

    /// What the path costs after a move of `step` to `next`, or `None` to leave the move out.
    #[inline(always)]
    fn extend(
        self,
        step: P::Cost,
        _next: &P::State,
        _: &mut Self::Frontier,
        _: &mut T,
        _: &mut Meter,
    ) -> Option<P::Cost> {
        Some(step)
    }

    /// Whether an arrival at `cost` is surely of no use, if its state is stored at `known` or less.
    fn is_duplicate(known: P::Cost, cost: P::Cost) -> bool;

    fn visit(
        self,
        found: Found,
        key: u64,
        _: ArrivalAt<T>,
        _: &mut Self::Frontier,
        _: &mut T,
        _: &mut Meter,
    );
}

/// Visits the roots, until the visitor halts the meter.
#[inline]
pub(crate) fn seed<P: SearchProblem, T: TreeFor<P>, V: Visitor<P, T>>(
    visitor: V,
    frontier: &mut V::Frontier,
    tree: &mut T,
    meter: &mut Meter,
) -> Result<()> {
    for state in V::Orientation::roots(visitor.problem()) {
        meter.tick()?;
        look_up(state, (Id::NONE, P::Cost::ZERO), visitor, frontier, tree, meter);
        if meter.has_fault() || meter.is_halted() {
            break;
        }
    }
    meter.check_fault()
}

/// Visits the successors of an open state.
#[inline(always)]
pub(crate) fn expand_at_once<P: SearchProblem, T: TreeFor<P>, V: Visitor<P, T>>(
    open: T::Handle,
    visitor: V,
    frontier: &mut V::Frontier,
    tree: &mut T,
    labels: &mut Labels<P::Move>,
    meter: &mut Meter,
) {
    // A state that owns memory is lent out for its expansion, and a hashed look-up would miss it.
    if needs_drop::<P::State>() && !T::KEYS_ARE_EXACT {
        expand_into_batch(open, visitor, frontier, tree, labels, meter);
        return flush(visitor, frontier, tree, meter);
    }
    let (parent, current) = (open.id(), tree.lend(open));
    meter.statistics.generated += V::Orientation::neighbours(
        visitor.problem(),
        &current,
        labels,
        #[inline(always)]
        |state, step| {
            if is_move(step, meter)
                && let Some(cost) = visitor.extend(step, &state, frontier, tree, meter)
            {
                look_up(state, (parent, cost), visitor, frontier, tree, meter);
            }
        },
    );
    tree.give_back(parent, current);
}

/// Leaves the successors of an open state in the tree's batch, for [`flush`]. Returns the least of
/// their costs.
///
/// It repeats a few lines of [`expand_at_once`], because a closure between them and `emit` slows states
/// that are arrays.
#[inline(always)]
pub(crate) fn expand_into_batch<P: SearchProblem, T: TreeFor<P>, V: Visitor<P, T>>(
    open: T::Handle,
    visitor: V,
    frontier: &mut V::Frontier,
    tree: &mut T,
    labels: &mut Labels<P::Move>,
    meter: &mut Meter,
) -> P::Cost {
    let mut cheapest = P::Cost::MAX;
    let (parent, current) = (open.id(), tree.lend(open));
    let (previous, so_far) = (tree.link(parent).parent(), tree.cost(parent));
    // For a plain state, a copy saves each move a look into the tree.
    let copy = (!needs_drop::<P::State>()).then(|| tree.get(previous).unwrap_or(&current).clone());
    meter.statistics.generated += V::Orientation::neighbours(
        visitor.problem(),
        &current,
        labels,
        #[inline(always)]
        |state, step| {
            if is_move(step, meter)
                && let Some(cost) = visitor.extend(step, &state, frontier, tree, meter)
            {
                cheapest = lesser(cheapest, cost);
                // Many moves undo the last one, and are cheap to spot.
                let before = copy.as_ref().or_else(|| tree.get(previous));
                let is_reversal = (before == Some(&state)) & V::is_duplicate(so_far, cost);
                if tree.batch().len() == tree.batch().capacity() {
                    make_room_in_batch(parent, current.clone(), visitor, frontier, tree, meter);
                }
                push_if(!is_reversal, tree.batch(), Arrival { state, parent, cost });
            }
        },
    );
    tree.give_back(parent, current);
    cheapest
}

/// Looks an arrival up, and visits it.
///
/// This is inlined for each move. If it were large, a problem's own helper around `emit` would no
/// longer be inlined. So it deals only with duplicates, and with new states on the array store.
#[inline(always)]
fn look_up<P: SearchProblem, T: TreeFor<P>, V: Visitor<P, T>>(
    state: P::State,
    (parent, cost): (Id, P::Cost),
    visitor: V,
    frontier: &mut V::Frontier,
    tree: &mut T,
    meter: &mut Meter,
) {
    let key = T::key(visitor.problem(), &state);
    if tree.cost_at_a_glance(key, &state).is_some_and(|known| V::is_duplicate(known, cost)) {
        return;
    }
    if let Some(vacancy) = tree.vacancy_at_a_glance(key) {
        return visitor.visit(
            Err(vacancy),
            key,
            Arrival { state, parent, cost },
            frontier,
            tree,
            meter,
        );
    }
    // The call takes a large state by its address. Were that the original's, every move would have to
    // write its state to memory, and not only the few that get here.
    let state = if needs_drop::<P::State>() { state } else { state.clone() };
    visit_apart(tree, key, state, (parent, cost), frontier, visitor, meter);
}

/// The arrival comes in parts, which travel in registers.
#[inline(never)]
fn visit_apart<P: SearchProblem, T: TreeFor<P>, V: Visitor<P, T>>(
    tree: &mut T,
    key: u64,
    state: P::State,
    (parent, cost): (Id, P::Cost),
    frontier: &mut V::Frontier,
    visitor: V,
    meter: &mut Meter,
) {
    visitor.visit(
        tree.find(key, &state),
        key,
        Arrival { state, parent, cost },
        frontier,
        tree,
        meter,
    );
}

/// Pushes `item` if there is room, and takes it off again unless it `is_wanted`. That beats a
/// mispredicted branch.
#[inline(always)]
fn push_if<T>(is_wanted: bool, items: &mut Vec<T>, item: T) {
    let len = items.len();
    if len != items.capacity() {
        items.push(item);
        items.truncate(len + usize::from(is_wanted));
    }
}

/// Allocates the batch, or flushes it in the middle of the expansion of `parent`.
#[cold]
#[inline(never)]
fn make_room_in_batch<P: SearchProblem, T: TreeFor<P>, V: Visitor<P, T>>(
    parent: Id,
    lent: P::State,
    visitor: V,
    frontier: &mut V::Frontier,
    tree: &mut T,
    meter: &mut Meter,
) {
    let goes_on =
        meter.attempt(|meter| meter.tick().and_then(|()| meter.reserve(tree.batch(), BATCH)));
    if goes_on && !tree.batch().is_empty() {
        tree.give_back(parent, lent);
        flush(visitor, frontier, tree, meter);
    }
}

/// Visits the arrivals in the tree's batch.
#[inline(never)]
pub(crate) fn flush<P: SearchProblem, T: TreeFor<P>, V: Visitor<P, T>>(
    visitor: V,
    frontier: &mut V::Frontier,
    tree: &mut T,
    meter: &mut Meter,
) {
    let mut batch = take(tree.batch());
    let key_of = |arrival: &ArrivalAt<T>| T::key(visitor.problem(), &arrival.state);
    if tree.is_batching() {
        let mut keys = [0; BATCH];
        keys.iter_mut().zip(&batch).for_each(|(key, arrival)| *key = key_of(arrival));
        tree.prefetch(&keys[..batch.len()]);
        for (arrival, &key) in batch.drain(..).zip(&keys) {
            visitor.visit(tree.find(key, &arrival.state), key, arrival, frontier, tree, meter);
        }
    } else {
        for arrival in batch.drain(..) {
            let key = key_of(&arrival);
            visitor.visit(tree.find(key, &arrival.state), key, arrival, frontier, tree, meter);
        }
    }
    *tree.batch() = batch;
}
