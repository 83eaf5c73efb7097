//! Numbered states outside a search tree.

use std::hash::Hash;
use std::sync::OnceLock;

use super::hash::hash;
use super::hashed::HashTable;
use super::id::Id;
use super::tree::Found;
use crate::limits::{Meter, bytes_of};
use crate::model::Result;

/// Distinct states, numbered in the order they were added.
pub(crate) struct StateSet<S> {
    states: Vec<S>,
    table: HashTable,
}

impl<S> StateSet<S> {
    pub(crate) fn new() -> Self {
        Self { states: Vec::new(), table: HashTable::default() }
    }

    pub(crate) fn clear(&mut self) {
        self.states.clear();
        self.table.clear();
    }

    pub(crate) fn as_slice(&self) -> &[S] {
        &self.states
    }

    pub(crate) fn bytes(&self) -> usize {
        bytes_of(&self.states) + self.table.bytes()
    }
}

impl<S: Eq + Hash> StateSet<S> {
    pub(crate) fn id_of(&self, state: &S) -> Option<Id> {
        self.table.id_of(hash(state), state, &self.states)
    }

    /// The id of `state`, which is added if it is new.
    pub(crate) fn insert(&mut self, state: S, meter: &mut Meter) -> Result<Id> {
        let (hash, len) = (hash(&state), self.states.len());
        self.table.make_room(&self.states, len + 1, meter)?;
        match self.table.find(hash, &state, &self.states) {
            Found::Known(id) => Ok(id),
            Found::New { slot, .. } => {
                meter.memory.push(&mut self.states, state)?;
                self.table.insert(hash, slot, Id::new(len));
                Ok(Id::new(len))
            }
        }
    }
}

/// The states of a result. Their table is built only if one of them is looked up.
#[derive(Clone, Debug)]
pub(crate) struct StateList<S> {
    states: Vec<S>,
    table: OnceLock<HashTable>,
}

impl<S> StateList<S> {
    pub(crate) fn new(states: Vec<S>) -> Self {
        Self::with_table(states, None)
    }

    pub(super) fn with_table(states: Vec<S>, table: Option<HashTable>) -> Self {
        Self { states, table: table.map_or_else(OnceLock::new, OnceLock::from) }
    }

    pub(crate) fn as_slice(&self) -> &[S] {
        &self.states
    }
}

impl<S: Eq + Hash> StateList<S> {
    pub(crate) fn id_of(&self, state: &S) -> Option<Id> {
        let table = self.table.get_or_init(|| HashTable::dense(&self.states));
        table.id_of(hash(state), state, &self.states)
    }
}
