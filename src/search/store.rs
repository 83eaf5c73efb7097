//! The two stores, and which tree each gives to the engines that can do with a flat one.

use super::workspace::End;
use crate::engine::best_first::frontier::TablesOf;
use crate::engine::breadth_first::bfs::Layers;
use crate::engine::tables::Tables;
use crate::model::problem::{Indexed, SearchProblem};
use crate::store::flat::FlatTree;
use crate::store::numbered::NumberedTree;
use crate::store::tree::{Fifo, NoCost, Tree, TreeFor};
use crate::store::{Array, Hashed, Lookup};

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
#[expect(private_bounds, reason = "this seals the trait, and keeps its workings private")]
pub trait Store<P: SearchProblem>: Default + Trees<P> {}

impl<P: SearchProblem> Store<P> for Hashed {}
impl<P: Indexed> Store<P> for Array {}

pub(super) type EndOf<P, T> = End<<P as SearchProblem>::State, <P as SearchProblem>::Cost, T>;

type LayersOf<T> = Tables<Layers<<T as Tree>::Cost>, T>;

pub(crate) trait Trees<P: SearchProblem>: Lookup<P> {
    type Bfs: TreeFor<P> + Fifo;
    type Dijkstra: TreeFor<P>;

    fn bfs(end: &EndOf<P, Self>) -> &Option<LayersOf<Self::Bfs>>;

    fn bfs_mut(end: &mut EndOf<P, Self>) -> &mut Option<LayersOf<Self::Bfs>>;

    fn dijkstra(end: &EndOf<P, Self>) -> &Option<TablesOf<Self::Dijkstra>>;

    fn dijkstra_mut(end: &mut EndOf<P, Self>) -> &mut Option<TablesOf<Self::Dijkstra>>;
}

macro_rules! trees {
    ($store:ident for $problem:ident: $bfs:ident as $Bfs:ty, $dijkstra:ident as $Dijkstra:ty) => {
        impl<P: $problem> Trees<P> for $store {
            type Bfs = $Bfs;
            type Dijkstra = $Dijkstra;

            #[inline]
            fn bfs(end: &EndOf<P, Self>) -> &Option<LayersOf<$Bfs>> {
                &end.$bfs
            }

            #[inline]
            fn bfs_mut(end: &mut EndOf<P, Self>) -> &mut Option<LayersOf<$Bfs>> {
                &mut end.$bfs
            }

            #[inline]
            fn dijkstra(end: &EndOf<P, Self>) -> &Option<TablesOf<$Dijkstra>> {
                &end.$dijkstra
            }

            #[inline]
            fn dijkstra_mut(end: &mut EndOf<P, Self>) -> &mut Option<TablesOf<$Dijkstra>> {
                &mut end.$dijkstra
            }
        }
    };
}

trees!(Hashed for SearchProblem:
    numbered as NumberedTree<P::State, P::Cost, Self, NoCost<P::Cost>>,
    numbered_with_costs as NumberedTree<P::State, P::Cost, Self>
);
trees!(Array for Indexed:
    flat as FlatTree<P::State, P::Cost, NoCost<P::Cost>>,
    flat_with_costs as FlatTree<P::State, P::Cost>
);
