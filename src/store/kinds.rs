//! The two stores that users choose between, and the key under which each files a state.

use super::hash::hash;
use crate::model::{Indexed, SearchProblem};

/// The store of [`Searcher::new`](crate::Searcher::new) and of the free functions: a compact hash
/// table that works for any problem.
///
/// Past its first 128 kB it takes 8 to 16 bytes a state, besides the state, its parent and its cost.
/// Its hash is fast and fixed, and so no defence against states that were chosen to collide.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Hashed;

/// The store of [`Searcher::indexed`](crate::Searcher::indexed): an array with a cell for each index
/// of an [`Indexed`] problem.
///
/// | Engine | Bytes for each index | Also keeps |
/// |---|---|---|
/// | `bfs`, `bidirectional_bfs` | 4 | The states of two layers |
/// | `dijkstra`, `bidirectional_dijkstra`, `reach` | 4 and a cost, padded: 8 with `u32`, 16 with `f64` | The open states |
/// | The others | 4 | Each stored state, with its parent and cost |
///
/// The first two rows hold while the array takes at most 4 GiB. The second also needs costs that are
/// plain integers or floats, and an array within three quarters of
/// [`max_bytes`](crate::Searcher::max_bytes). Otherwise the last row does. A bidirectional engine has
/// an array for each end.
///
/// The whole array is reserved and counts towards `max_bytes`, but pages that no state falls on are
/// never touched. A reused array is not cleared, and is replaced only after about 2³¹ / `state_count`
/// searches.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Array;

/// A store that can hold the states of `P`: [`Hashed`] for any problem, [`Array`] for an
/// [`Indexed`] one.
///
/// It cannot be implemented outside this crate. Code that is generic over the store needs this
/// bound for each type of problem that it searches, so it is simplest to be generic over the
/// problem too:
///
/// ```
/// use puzzle_search::{Adapt, SearchError, SearchProblem, Searcher, SearcherOf, Store, unit_problem};
///
/// fn is_solvable<P: SearchProblem, T: Store<P>>(
///     searcher: &mut SearcherOf<P, T>,
///     problem: &P,
/// ) -> Result<bool, SearchError> {
///     Ok(searcher.bfs(problem)?.is_some())
/// }
///
/// let puzzle = unit_problem(0, |&n| [(n + 5) % 12], |&n| n == 1).with_index(12, |&n| n);
/// assert!(is_solvable(&mut Searcher::new(), &puzzle)?);
/// assert!(is_solvable(&mut Searcher::indexed(), &puzzle)?);
/// # Ok::<(), SearchError>(())
/// ```
#[expect(private_bounds, reason = "this seals the trait, and keeps its workings private")]
pub trait Store<P: SearchProblem>: Default + Keys<P> {}

impl<P: SearchProblem> Store<P> for Hashed {}
impl<P: Indexed> Store<P> for Array {}

pub(crate) trait Keys<P: SearchProblem>: Copy {
    /// Whether a key is an index, and not a hash.
    const IS_INDEXED: bool;

    fn key(problem: &P, state: &P::State) -> u64;

    /// One more than the greatest index.
    fn state_count(problem: &P) -> usize;
}

impl<P: SearchProblem> Keys<P> for Hashed {
    const IS_INDEXED: bool = false;

    #[inline(always)]
    fn key(_: &P, state: &P::State) -> u64 {
        hash(state)
    }

    fn state_count(_: &P) -> usize {
        usize::MAX
    }
}

impl<P: Indexed> Keys<P> for Array {
    const IS_INDEXED: bool = true;

    #[inline(always)]
    fn key(problem: &P, state: &P::State) -> u64 {
        problem.index_of(state) as u64
    }

    fn state_count(problem: &P) -> usize {
        problem.state_count()
    }
}
