//! The stores, which recognise states that a search has already met.

mod array;
mod hashed;
mod list;

pub use array::Array;
pub use hashed::Hashed;
pub(crate) use list::StateList;

use crate::error::Result;
use crate::problem::{Indexed, SearchProblem};

/// The number of a stored state. States are numbered in the order they were found.
pub(crate) type Id = u32;

/// The most states that a store can hold. An id leaves its top bit for a flag.
pub(crate) const CAPACITY: usize = (1 << 31) - 1;

/// A store that can hold the states of `P`: [`Hashed`] for any problem, [`Array`] for an
/// [`Indexed`] one.
///
/// Name it as a bound in code that is generic over the store. It cannot be implemented outside
/// this crate.
pub trait Store<P: SearchProblem>: Lookup<P> {}

impl<P: SearchProblem> Store<P> for Hashed {}
impl<P: Indexed> Store<P> for Array {}

/// The part of a store that depends on the problem.
pub trait Lookup<P: SearchProblem>: IdTable {
    /// Forgets every state, and gets ready for those of `problem`.
    fn begin(&mut self, problem: &P) -> Result<()>;

    /// The hash or index under which `state` is filed.
    fn key(problem: &P, state: &P::State) -> u64;
}

/// A map from keys to ids. The states themselves are kept by the caller, in the order of their ids.
pub trait IdTable: Default {
    /// Whether equal keys mean equal states, so that the states need not be kept or compared.
    const EXACT_KEYS: bool;

    /// Where [`find`](Self::find) saw room for a missing state.
    type Vacancy;

    /// Any value that is read from where `key` is filed. Safe Rust prefetches by loading.
    fn touch(&self, key: u64) -> u32;

    /// The likeliest id for `key`, found without branching. For an unknown key it is arbitrary,
    /// or with exact keys, past every stored id.
    fn guess(&self, key: u64) -> Id;

    /// The id of the state with this key that `is_match` accepts.
    fn find(
        &self,
        key: u64,
        is_match: impl Fn(Id) -> bool,
    ) -> std::result::Result<Id, Self::Vacancy>;

    /// Files the next id. The table must have room, and be unchanged since it gave `vacancy`.
    fn insert(&mut self, vacancy: Self::Vacancy, key: u64, id: Id) -> Result<()>;

    /// Makes room for a state more than `states`, and returns how many states now fit.
    fn make_room<S: std::hash::Hash>(&mut self, states: &[S]) -> Result<usize>;

    fn bytes(&self) -> usize;
}
