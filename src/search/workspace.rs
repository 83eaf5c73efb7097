//! The tables that a searcher keeps from one search to the next. Each is made on first use.

use std::hash::Hash;

use crate::engine::beam::BeamSearch;
use crate::engine::best_first::frontier::Frontier;
use crate::engine::breadth_first::bfs::Layers;
use crate::engine::depth_first::idastar::Deepening;
use crate::model::cost::Cost;
use crate::store::IdTable;
use crate::store::tree::Tree;

pub(crate) struct Workspace<S, C, T> {
    pub(crate) forward: Side<S, C, T>,
    pub(crate) backward: Side<S, C, T>,
    pub(crate) layers: Option<Layers<C>>,
    pub(crate) deepening: Option<Deepening<S, C>>,
    pub(crate) beam: Option<BeamSearch<S, C>>,
}

/// The tables of one end of a search.
pub(crate) struct Side<S, C, T> {
    pub(crate) tree: Option<Tree<S, C, T>>,
    pub(crate) frontier: Option<Frontier<S, C>>,
}

type Both<'a, S, C, T> = (&'a mut Frontier<S, C>, &'a mut Tree<S, C, T>);

impl<S, C, T> Workspace<S, C, T> {
    #[inline]
    pub(crate) const fn new() -> Self {
        Self {
            forward: Side { tree: None, frontier: None },
            backward: Side { tree: None, frontier: None },
            layers: None,
            deepening: None,
            beam: None,
        }
    }

    #[inline]
    pub(crate) fn stored(&self) -> usize {
        let trees = [&self.forward.tree, &self.backward.tree].into_iter().flatten();
        trees.map(Tree::len).sum::<usize>() + self.deepening.as_ref().map_or(0, Deepening::stored)
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        let side = |side: &Side<S, C, T>| {
            side.tree.as_ref().map_or(0, Tree::bytes)
                + side.frontier.as_ref().map_or(0, Frontier::bytes)
        };
        side(&self.forward)
            + side(&self.backward)
            + self.deepening.as_ref().map_or(0, Deepening::bytes)
    }

    /// Drops the states of the last search, and keeps its allocations.
    #[inline]
    pub(crate) fn clear(&mut self) {
        for side in [&mut self.forward, &mut self.backward] {
            side.tree.iter_mut().for_each(Tree::clear);
            side.frontier.iter_mut().for_each(|frontier| frontier.pruned.clear());
        }
        self.deepening.iter_mut().for_each(Deepening::clear);
        self.beam = None;
    }
}

impl<S: Clone + Eq + Hash, C: Cost, T: IdTable> Side<S, C, T> {
    #[inline]
    pub(crate) fn tree(&mut self) -> &mut Tree<S, C, T> {
        self.tree.get_or_insert_with(Tree::new)
    }

    /// The frontier and the tree, for a new search.
    #[inline]
    pub(crate) fn begin_both(&mut self, max_cost: Option<C>) -> Both<'_, S, C, T> {
        let (frontier, tree) = self.both();
        frontier.reset(max_cost);
        (frontier, tree)
    }

    #[inline]
    pub(crate) fn both(&mut self) -> Both<'_, S, C, T> {
        let tree = self.tree.get_or_insert_with(Tree::new);
        (self.frontier.get_or_insert_with(Frontier::new), tree)
    }

    #[inline]
    #[expect(clippy::type_complexity, reason = "it is the two fields")]
    pub(crate) fn as_ref(&self) -> Option<(&Frontier<S, C>, &Tree<S, C, T>)> {
        self.frontier.as_ref().zip(self.tree.as_ref())
    }
}
