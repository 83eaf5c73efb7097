//! Numbered states outside a search tree.

use std::hash::Hash;
use std::sync::OnceLock;

use super::hash::hash;
use super::hashed::Hashed;
use super::id::Id;
use super::memory::bytes_of;
use super::meter::Meter;
use super::table::IdTable;
use crate::model::error::Result;

/// Distinct states, numbered in the order they were added.
pub(crate) struct StateSet<S> {
    states: Vec<S>,
    table: Hashed,
}

impl<S> StateSet<S> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self { states: Vec::new(), table: Hashed::default() }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.states.clear();
        self.table.clear();
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[S] {
        &self.states
    }

    #[inline]
    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.states) + self.table.bytes()
    }
}

impl<S: Eq + Hash> StateSet<S> {
    pub(crate) fn id_of(&self, state: &S) -> Option<Id> {
        self.table.find(hash(state), state, &self.states).ok()
    }

    /// The id of `state`, which is added if it is new.
    pub(crate) fn insert(&mut self, state: S, meter: &mut Meter) -> Result<Id> {
        let (hash, len) = (hash(&state), self.states.len());
        self.table.make_room(&self.states, len + 1, meter)?;
        self.table.find(hash, &state, &self.states).or_else(|vacancy| {
            meter.push(&mut self.states, state)?;
            self.table.insert(vacancy, hash, Id::new(len));
            Ok(Id::new(len))
        })
    }
}

/// The states of a result. Their table is built only if one of them is looked up.
#[derive(Clone, Debug)]
pub(crate) struct StateList<S> {
    states: Vec<S>,
    /// `None` inside if the allocator refused it.
    table: OnceLock<Option<Hashed>>,
}

impl<S: Eq + Hash> StateList<S> {
    pub(crate) fn new(states: Vec<S>) -> Self {
        Self { states, table: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[S] {
        &self.states
    }

    pub(crate) fn id_of(&self, state: &S) -> Option<Id> {
        let table = self.table.get_or_init(|| {
            let mut table = Hashed::default();
            table.rebuild(&self.states, &mut Meter::default()).is_ok().then_some(table)
        });
        match table {
            Some(table) => table.find(hash(state), state, &self.states).ok(),
            None => self.states.iter().position(|other| other == state).map(Id::new),
        }
    }
}
