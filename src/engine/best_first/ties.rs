//! The other ways into each state that cost as much as its link does.

use std::cmp::Ordering;

use crate::engine::path_count::{ALWAYS_HELD, Edge};
use crate::limits::Meter;
use crate::model::{Cost, Result, SearchError};
use crate::store::Id;

/// The end of a list of ties.
const END: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Ties {
    /// The newest tie of each state, as far as the last state that has had one.
    newest: Vec<u32>,
    ties: Vec<TiedMove>,
}

struct TiedMove {
    parent: Id,
    times: u32,
    older: u32,
}

impl Ties {
    /// Notes a move from `parent` into `id`, whose path compares in this way with the known one.
    pub(super) fn note(
        &mut self,
        id: Id,
        parent: Id,
        comparison: Option<Ordering>,
        meter: &mut Meter,
    ) -> Result<()> {
        match (comparison, self.newest.get_mut(id.index())) {
            (Some(Ordering::Equal), _) if parent != Id::NONE => self.add(id, parent, meter)?,
            (Some(Ordering::Less), Some(newest)) => *newest = END,
            _ => {}
        }
        Ok(())
    }

    #[inline(never)]
    fn add(&mut self, id: Id, parent: Id, meter: &mut Meter) -> Result<()> {
        while self.newest.len() <= id.index() {
            meter.memory.push(&mut self.newest, END)?;
        }
        let older = self.newest[id.index()];
        if let Some(tie) = self.ties.get_mut(older as usize)
            && tie.parent == parent
            && tie.times < u32::MAX
        {
            tie.times += 1;
            return Ok(());
        }
        let len = self.ties.len();
        meter.allow_moves(len + 1, ALWAYS_HELD)?;
        if len >= END as usize {
            return Err(SearchError::StoreFull { capacity: len });
        }
        meter.memory.push(&mut self.ties, TiedMove { parent, times: 1, older })?;
        self.newest[id.index()] = len as u32;
        Ok(())
    }

    /// The edges from `id` back to the parents of its ties.
    pub(super) fn of<C: Cost>(&self, id: Id) -> impl Iterator<Item = Edge<C>> {
        let newest = self.newest.get(id.index()).and_then(|&at| self.ties.get(at as usize));
        std::iter::successors(newest, |tie| self.ties.get(tie.older as usize)).map(|tie| Edge {
            to: tie.parent,
            times: tie.times,
            cost: C::ZERO,
        })
    }

    pub(super) fn free(mut self, meter: &mut Meter) {
        meter.memory.free(&mut self.newest);
        meter.memory.free(&mut self.ties);
    }
}
