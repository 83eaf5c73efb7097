//! The tables that a searcher keeps from one search to the next: those of its last engine.

use std::hash::Hash;

use crate::engine::beam::BeamSearch;
use crate::engine::best_first::dijkstra::BestFirst;
use crate::engine::breadth_first::bfs::BreadthFirst;
use crate::engine::depth_first::idastar::Deepening;
use crate::model::Cost;
use crate::store::{Flat, Listed, Reusable};

pub(crate) enum Tables<S, C> {
    None,
    Bfs(BreadthFirst<S, C>),
    FlatBfs(BreadthFirst<S, C, Flat<()>, S>),
    BestFirst(BestFirst<S, C>),
    FlatDijkstra(BestFirst<S, C, Flat<C>, S>),
    IdaStar(Deepening<S, C>),
    Beam(BeamSearch<S, C>),
    Dfs(Listed<S, C>),
    EdgeLists(Listed<S, ()>),
}

/// The engine in this variant of `tables`. One in any other is dropped, and a new one made.
macro_rules! reuse {
    ($tables:expr, $variant:ident, $meter:expr) => {{
        let tables: &mut Tables<_, _> = $tables;
        if !matches!(tables, Tables::$variant(_)) {
            $meter.memory.release(tables.kept().map_or(0, |kept| kept.bytes()));
            *tables = Tables::$variant(Default::default());
        }
        let Tables::$variant(engine) = tables else { unreachable!("it was just made") };
        engine
    }};
}

pub(super) use reuse;

impl<S, C> Tables<S, C> {
    pub(super) fn kept(&mut self) -> Option<&mut dyn Reusable> {
        Some(match self {
            Self::None => return None,
            Self::Bfs(engine) => engine,
            Self::FlatBfs(engine) => engine,
            Self::BestFirst(engine) => engine,
            Self::FlatDijkstra(engine) => engine,
            Self::IdaStar(engine) => engine,
            Self::Beam(engine) => engine,
            Self::Dfs(tree) => tree,
            Self::EdgeLists(tree) => tree,
        })
    }

    /// No solution of the search in these tables costs less.
    pub(super) fn lower_bound(&self) -> C
    where
        S: Clone + Eq + Hash,
        C: Cost,
    {
        match self {
            Self::Bfs(engine) => engine.lower_bound(),
            Self::FlatBfs(engine) => engine.lower_bound(),
            Self::BestFirst(engine) => engine.lower_bound(),
            Self::FlatDijkstra(engine) => engine.lower_bound(),
            Self::IdaStar(engine) => engine.lower_bound(),
            Self::Beam(engine) => engine.lower_bound,
            Self::None | Self::Dfs(_) | Self::EdgeLists(_) => C::ZERO,
        }
    }
}
