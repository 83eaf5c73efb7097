//! What the two stores have in common: each finds the id of a state that was met before.

use std::hash::Hash;

use super::id::Id;
use super::meter::Meter;
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::model::statistics::Statistics;

/// The part of a store that depends on the problem.
pub(crate) trait Lookup<P: SearchProblem>: IdTable {
    /// Forgets every state, and gets ready for those of `problem`.
    fn begin(&mut self, problem: &P, meter: &mut Meter) -> Result<()>;

    /// The hash or index under which `state` is filed.
    fn key(problem: &P, state: &P::State) -> u64;
}

/// The slot that a missing state would take.
#[derive(Clone, Copy)]
pub(crate) struct Vacancy(pub(super) usize);

/// The id of a state, or else the place for it.
pub(crate) type Found = std::result::Result<Id, Vacancy>;

/// A map from keys to ids. The caller keeps the states themselves, in the order of their ids.
pub(crate) trait IdTable: Default {
    /// Whether equal keys mean equal states, so that the table never reads the states.
    const KEYS_ARE_EXACT: bool;

    fn find<S: Eq>(&self, key: u64, state: &S, states: &[S]) -> Found;

    /// The likeliest id for `key`, found without branching. It is any number for an unknown key.
    fn guess(&self, key: u64) -> usize;

    /// The slot for a key that is not in the table, which must have room.
    fn vacancy(&self, key: u64) -> Vacancy;

    /// Refuses a key that the table has no place for.
    fn check(&self, key: u64) -> Result<()>;

    /// Files `id` under a checked key. The table must have room, and be unchanged since it gave
    /// `vacancy`.
    fn insert(&mut self, vacancy: Vacancy, key: u64, id: Id);

    /// Makes room for one state more than `states`, and for up to `wanted` in all if that is free.
    /// Returns how many now fit.
    fn make_room<S: Hash>(
        &mut self,
        states: &[S],
        wanted: usize,
        meter: &mut Meter,
    ) -> Result<usize>;

    /// False after [`make_room`](Self::make_room) has failed and lost some of the ids.
    fn is_whole(&self) -> bool;

    fn bytes(&self) -> usize;

    /// Whether look-ups are better done in batches, now that the search has stored `len` states.
    fn should_batch(&self, len: usize, so_far: &Statistics) -> bool;
}
