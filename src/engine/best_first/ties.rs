//! The other ways into each state that cost as much as its link does.

use crate::engine::path_count::Edge;
use crate::model::cost::Cost;
use crate::model::error::{Result, SearchError};
use crate::store::id::Id;
use crate::store::meter::Meter;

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
    /// Notes one more move from `parent` into `id`.
    #[inline(never)]
    pub(super) fn add(&mut self, id: Id, parent: Id, meter: &mut Meter) {
        if parent != Id::NONE {
            meter.attempt(|meter| self.try_add(id, parent, meter));
        }
    }

    fn try_add(&mut self, id: Id, parent: Id, meter: &mut Meter) -> Result<()> {
        while self.newest.len() <= id.index() {
            meter.push(&mut self.newest, END)?;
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
        meter.allow_moves(len + 1)?;
        if len >= END as usize {
            return Err(SearchError::StoreFull { capacity: len });
        }
        meter.push(&mut self.ties, TiedMove { parent, times: 1, older })?;
        self.newest[id.index()] = len as u32;
        Ok(())
    }

    /// Drops the ties of a state that has been reached more cheaply.
    #[inline]
    pub(super) fn forget(&mut self, id: Id) {
        if let Some(newest) = self.newest.get_mut(id.index()) {
            *newest = END;
        }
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
        meter.free(&mut self.newest);
        meter.free(&mut self.ties);
    }
}
