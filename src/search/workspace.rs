//! The tables that a searcher keeps from one search to the next. Each is made on first use.

use crate::engine::beam::BeamSearch;
use crate::engine::best_first::frontier::Frontier;
use crate::engine::breadth_first::bfs::Layers;
use crate::engine::depth_first::idastar::Deepening;
use crate::engine::tables::Tables;
use crate::model::cost::Cost;
use crate::store::Reusable;
use crate::store::flat::{Carried, FlatTree};
use crate::store::id::Id;
use crate::store::numbered::NumberedTree;
use crate::store::tree::{Handle, NoCost, Tree};

pub(crate) struct Workspace<S, C, T> {
    pub(crate) forward: End<S, C, T>,
    pub(crate) backward: Option<End<S, C, T>>,
    pub(crate) deepening: Option<Deepening<S, C>>,
    pub(crate) beam: Option<BeamSearch<S, C>>,
}

/// The tables of one end of a search. An engine uses one of these.
pub(crate) struct End<S, C, T> {
    pub(crate) numbered: BreadthFirstSlot<C, NumberedTree<S, C, T, NoCost<C>>>,
    pub(crate) numbered_with_costs: BestFirstSlot<S, C, Id, NumberedTree<S, C, T>>,
    pub(crate) flat: BreadthFirstSlot<C, FlatTree<S, C, NoCost<C>>>,
    pub(crate) flat_with_costs: BestFirstSlot<S, C, Carried<S>, FlatTree<S, C>>,
}

type BreadthFirstSlot<C, T> = Option<Tables<Layers<C>, T>>;
type BestFirstSlot<S, C, H, T> = Option<Tables<Frontier<S, C, H>, T>>;

impl<S, C, T> Workspace<S, C, T> {
    #[inline]
    pub(crate) const fn new() -> Self {
        Self { forward: End::new(), backward: None, deepening: None, beam: None }
    }

    #[inline]
    pub(crate) fn both_ends(&mut self) -> [&mut End<S, C, T>; 2] {
        [&mut self.forward, self.backward.get_or_insert_with(End::new)]
    }
}

impl<S, C, T> End<S, C, T> {
    #[inline]
    const fn new() -> Self {
        Self { numbered: None, numbered_with_costs: None, flat: None, flat_with_costs: None }
    }
}

impl<S, C: Cost, H: Handle, T: Tree<State = S, Cost = C, Handle = H>> Tables<Frontier<S, C, H>, T> {
    /// The tables in `slot`, as the search has left them.
    #[inline]
    pub(super) fn resume(slot: &mut Option<Self>) -> &mut Self {
        slot.get_or_insert_with(|| Self { frontier: Frontier::new(), tree: T::new() })
    }

    /// The same, for a new search.
    #[inline]
    pub(super) fn begin(slot: &mut Option<Self>, max_cost: Option<C>) -> &mut Self {
        let tables = Self::resume(slot);
        tables.frontier.reset(max_cost);
        tables
    }
}

impl<C: Cost, T: Tree<Cost = C>> Tables<Layers<C>, T> {
    /// The tables in `slot`, for a new search.
    #[inline]
    pub(super) fn begin_layers(slot: &mut Option<Self>, max_cost: Option<C>) -> &mut Self {
        let tables =
            slot.get_or_insert_with(|| Self { frontier: Layers::new(None), tree: T::new() });
        tables.frontier = Layers::new(max_cost);
        tables
    }
}

/// Implements [`Reusable`] for a struct by way of these fields.
macro_rules! reusable_by_parts {
    (impl[$($parameters:tt)*] $whole:ty: $($part:ident),*) => {
        impl<$($parameters)*> Reusable for $whole {
            #[inline]
            fn clear(&mut self) {
                $(self.$part.clear();)*
            }

            #[inline]
            fn bytes(&self) -> usize {
                0 $(+ self.$part.bytes())*
            }

            #[inline]
            fn states(&self) -> usize {
                0 $(+ self.$part.states())*
            }
        }
    };
}

reusable_by_parts!(impl[S, C, T] Workspace<S, C, T>: forward, backward, deepening);
reusable_by_parts!(impl[S, C, T] End<S, C, T>: numbered, numbered_with_costs, flat, flat_with_costs);
