//! What the two stores have in common: each finds the id of a state that was met before.

use std::hash::Hash;

use super::id::Id;
use super::meter::Meter;
use crate::model::error::Result;
use crate::model::problem::SearchProblem;

/// A store that can hold the states of `P`: [`Hashed`](crate::Hashed) for any problem,
/// [`Array`](crate::Array) for an [`Indexed`](crate::Indexed) one.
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
#[expect(private_bounds, reason = "this seals the trait, and keeps its workings private")]
pub trait Store<P: SearchProblem>: Default + Lookup<P> {}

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

    /// [`find`](Self::find) in as little code as will do for a small table, or `None` if this is none.
    #[inline(always)]
    fn find_in_small<S: Eq>(&self, key: u64, state: &S, states: &[S]) -> Option<Found> {
        Some(self.find(key, state, states))
    }

    /// The slot for a key that is not in the table, which must have room.
    fn vacancy(&self, key: u64) -> Vacancy;

    /// Refuses a key that the table has no place for.
    fn check(&self, key: u64) -> Result<()>;

    /// Files `id` under a checked key. The table must have room, and be unchanged since it gave
    /// `vacancy`.
    fn insert(&mut self, vacancy: Vacancy, key: u64, id: Id);

    /// Makes room for more than `len` states, and for up to `wanted` if that is free. Returns how
    /// many now fit.
    fn make_room<S: Hash>(
        &mut self,
        len: usize,
        wanted: usize,
        states: &[S],
        meter: &mut Meter,
    ) -> Result<usize>;

    fn bytes(&self) -> usize;

    /// Hears now and then how many states are open.
    #[inline]
    fn note_open(&mut self, _open: usize) {}

    /// Whether look-ups miss the cache, so that they are better done in batches. The methods below
    /// are for a table of which that is true.
    fn is_large(&self) -> bool;

    #[inline(always)]
    fn find_in_large<S: Eq>(&self, key: u64, state: &S, states: &[S]) -> Found {
        self.find(key, state, states)
    }

    /// Starts loading what the look-ups of `keys` will read. Safe Rust prefetches by loading.
    fn prefetch(&self, keys: &[u64]);

    /// Writes the likeliest id for each of `keys`, without branching. It is any number for a key that
    /// is unknown. Only a table without exact keys is asked.
    #[inline(always)]
    fn guess(&self, _keys: &[u64], _guesses: &mut [u32]) {}
}
