//! The stores, which recognise states that a search has already met.

mod array;
pub(crate) mod bits;
mod hashed;
mod list;
pub(crate) mod memory;
pub(crate) mod queue;
pub(crate) mod tree;

pub use array::Array;
pub use hashed::Hashed;
pub(crate) use list::StateList;

use crate::model::error::Result;
use crate::model::problem::{Indexed, SearchProblem};

/// The number of a stored state. States are numbered in the order they were found.
pub(crate) type Id = u32;

/// The most states that a store can hold. An id leaves its top bit for a flag.
pub(crate) const CAPACITY: usize = (1 << 31) - 1;

/// A store that can hold the states of `P`: [`Hashed`] for any problem, [`Array`] for an
/// [`Indexed`] one.
///
/// It cannot be implemented outside this crate. Code that is generic over the store needs this
/// bound for each type of problem that it searches, so it is simplest to be generic over the
/// problem too:
///
/// ```
/// use puzzle_search::{SearchError, SearchProblem, Searcher, SearcherOf, Store, toy};
///
/// fn is_solvable<P: SearchProblem, T: Store<P>>(
///     searcher: &mut SearcherOf<P, T>,
///     problem: &P,
/// ) -> Result<bool, SearchError> {
///     Ok(searcher.bfs(problem)?.is_some())
/// }
///
/// let puzzle = toy::Puzzle::new(toy::Board::from_bits(1), toy::Board::from_bits(2));
/// assert!(is_solvable(&mut Searcher::new(), &puzzle)?);
/// assert!(is_solvable(&mut Searcher::indexed(), &puzzle)?);
/// # Ok::<(), SearchError>(())
/// ```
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

    /// Loads what [`guess`](Self::guess) reads first, if that pays. Safe Rust prefetches by
    /// loading.
    #[inline]
    fn touch(&self, _key: u64) -> u32 {
        0
    }

    /// Refuses a key that the table has no place for.
    #[inline]
    fn check(&self, _key: u64) -> Result<()> {
        Ok(())
    }

    /// The likeliest id for `key`, found without branching. For an unknown key it is arbitrary,
    /// or with exact keys, past every stored id.
    fn guess(&self, key: u64) -> Id;

    /// The id of the state with this key that `is_match` accepts.
    fn find(
        &self,
        key: u64,
        is_match: impl Fn(Id) -> bool,
    ) -> std::result::Result<Id, Self::Vacancy>;

    /// Files the next id under a checked key. The table must have room,
    /// and be unchanged since it gave `vacancy`.
    fn insert(&mut self, vacancy: Self::Vacancy, key: u64, id: Id);

    /// Makes room for a state more than `states`, and returns how many states now fit.
    fn make_room<S: std::hash::Hash>(&mut self, states: &[S]) -> Result<usize>;

    fn bytes(&self) -> usize;
}
