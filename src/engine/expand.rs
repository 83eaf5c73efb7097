//! The expansion of a stored state, for every engine that keeps a tree.
//!
//! The engine says what to do with each successor. Whether that happens at once or in a batch is
//! the tree's choice.

use std::mem::{needs_drop, take};

use super::bound::is_move;
use super::labels::Labels;
use super::orientation::Orientation;
use crate::model::cost::Cost;
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::store::batch::BATCH;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::tree::{Arrival, Tree};
use crate::store::{Found, Lookup, Vacancy};

pub(crate) type TreeOf<P, T> = Tree<<P as SearchProblem>::State, <P as SearchProblem>::Cost, T>;
pub(crate) type ArrivalOf<P> = Arrival<<P as SearchProblem>::State, <P as SearchProblem>::Cost>;

/// A batch of this size is worth visiting. The rest of its room is for the expansion that fills it.
pub(crate) const FULL_BATCH: usize = BATCH * 3 / 4;

/// A smaller batch is visited whole, since a pass to drop duplicates would cost more than it saves.
const FEWEST_SIFTED: usize = 6;

/// What an engine does with the successors of a state. It works inside `emit`, and so leaves its
/// errors as faults in the meter.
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

    /// Returns the id of the state if the arrival was of use.
    fn visit(
        &mut self,
        found: Found,
        key: u64,
        _: ArrivalOf<P>,
        _: &mut TreeOf<P, T>,
        _: &mut Meter,
    ) -> Option<Id>;
}

/// Visits the roots, until the visitor halts the meter.
#[inline]
pub(crate) fn seed<P: SearchProblem, T: Lookup<P>, V: Visitor<P, T>>(
    problem: &P,
    visitor: &mut V,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) -> Result<()> {
    for state in V::Orientation::roots(problem) {
        meter.tick()?;
        visit(
            problem,
            Arrival { state, parent: Id::NONE, cost: P::Cost::ZERO },
            visitor,
            tree,
            meter,
        );
        if meter.has_fault() || meter.is_halted() {
            break;
        }
    }
    meter.check_fault()
}

/// Visits the successors of `parent`, or leaves them in the tree's batch for [`flush`].
#[inline(always)]
pub(crate) fn expand<P: SearchProblem, T: Lookup<P>, V: Visitor<P, T>>(
    problem: &P,
    parent: Id,
    visitor: &mut V,
    tree: &mut TreeOf<P, T>,
    labels: &mut Labels<P::Move>,
    meter: &mut Meter,
) {
    let current = tree.lend(parent);
    let mut generated = 0;
    if tree.is_batching() {
        let (previous, so_far) = (tree.link(parent).parent(), tree.cost(parent));
        // For a plain state, a copy saves each move a look into the tree.
        let copy =
            (!needs_drop::<P::State>()).then(|| tree.get(previous).unwrap_or(&current).clone());
        V::Orientation::neighbours(
            problem,
            &current,
            labels,
            #[inline(always)]
            |state, step| {
                generated += 1;
                if is_move(step, meter)
                    && let Some(cost) = visitor.extend(step, &state, tree, meter)
                {
                    // Many moves undo the last one, and are cheap to spot.
                    let is_reversal = (copy.as_ref().or_else(|| tree.get(previous))
                        == Some(&state))
                        & visitor.is_duplicate(so_far, cost);
                    if tree.batch.len() == tree.batch.capacity() {
                        make_room_in_batch(problem, parent, &current, visitor, tree, meter);
                    }
                    push_if(!is_reversal, &mut tree.batch, Arrival { state, parent, cost });
                }
                generated == 1
            },
        );
    } else {
        V::Orientation::neighbours(
            problem,
            &current,
            labels,
            #[inline(always)]
            |state, step| {
                generated += 1;
                if is_move(step, meter)
                    && let Some(cost) = visitor.extend(step, &state, tree, meter)
                {
                    return visit(problem, Arrival { state, parent, cost }, visitor, tree, meter)
                        .is_some();
                }
                false
            },
        );
    }
    tree.give_back(parent, current);
    meter.statistics.generated += generated;
}

/// Looks an arrival up, and visits it.
///
/// This is inlined for each move. If it were large, a problem's own helper around `emit` would no
/// longer be inlined, so with a hashed look-up it only turns the duplicates away.
#[inline(always)]
fn visit<P: SearchProblem, T: Lookup<P>, V: Visitor<P, T>>(
    problem: &P,
    arrival: ArrivalOf<P>,
    visitor: &mut V,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) -> Option<Id> {
    let key = T::key(problem, &arrival.state);
    match tree.find_in_small(key, &arrival.state) {
        Some(found) if T::KEYS_ARE_EXACT => visitor.visit(found, key, arrival, tree, meter),
        Some(Ok(id)) if visitor.is_duplicate(tree.cost(id), arrival.cost) => None,
        found => visit_apart(
            found.and_then(Found::err),
            key,
            arrival.state,
            (arrival.parent, arrival.cost),
            visitor,
            tree,
            meter,
        ),
    }
}

/// The arrival comes in parts, which travel in registers.
#[inline(never)]
fn visit_apart<P: SearchProblem, T: Lookup<P>>(
    vacancy: Option<Vacancy>,
    key: u64,
    state: P::State,
    (parent, cost): (Id, P::Cost),
    visitor: &mut impl Visitor<P, T>,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) -> Option<Id> {
    let found = match vacancy {
        Some(vacancy) => Err(vacancy),
        None => tree.find(key, &state),
    };
    visitor.visit(found, key, Arrival { state, parent, cost }, tree, meter)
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
fn make_room_in_batch<P: SearchProblem, T: Lookup<P>>(
    problem: &P,
    parent: Id,
    lent: &P::State,
    visitor: &mut impl Visitor<P, T>,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) {
    let goes_on =
        meter.attempt(|meter| meter.tick().and_then(|()| meter.reserve(&mut tree.batch, BATCH)));
    if goes_on && !tree.batch.is_empty() {
        tree.give_back(parent, lent.clone());
        flush(problem, visitor, tree, meter);
    }
}

/// Visits the arrivals in the tree's batch, but for most duplicates.
#[inline(never)]
pub(crate) fn flush<P: SearchProblem, T: Lookup<P>>(
    problem: &P,
    visitor: &mut impl Visitor<P, T>,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) {
    let mut batch = take(&mut tree.batch);
    if !tree.is_large() {
        for arrival in batch.drain(..) {
            visit(problem, arrival, visitor, tree, meter);
        }
    } else {
        let mut keys = [0; BATCH];
        for (key, arrival) in keys.iter_mut().zip(&batch) {
            *key = T::key(problem, &arrival.state);
        }
        let keys = &keys[..batch.len()];
        tree.prefetch(keys);
        // Sifting saves the branches of a hashed look-up, unless comparing states branches anyway.
        if T::KEYS_ARE_EXACT || needs_drop::<P::State>() || batch.len() < FEWEST_SIFTED {
            for (arrival, &key) in batch.drain(..).zip(keys) {
                visitor.visit(tree.find_in_large(key, &arrival.state), key, arrival, tree, meter);
            }
        } else {
            for at in tree.sift(&batch, keys, |known, cost| visitor.is_duplicate(known, cost)) {
                visitor.visit(
                    tree.find_in_large(keys[at], &batch[at].state),
                    keys[at],
                    batch[at].clone(),
                    tree,
                    meter,
                );
            }
            batch.clear();
        }
    }
    tree.batch = batch;
}
