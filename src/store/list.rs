//! States that outlive their search, and can still be looked up.

use std::hash::Hash;
use std::sync::OnceLock;

use super::{Hashed, Id, IdTable};

#[derive(Clone, Debug)]
pub(crate) struct StateList<S> {
    states: Vec<S>,
    /// Built on first use; `None` if the allocator refused it.
    table: OnceLock<Option<Hashed>>,
}

impl<S: Eq + Hash> StateList<S> {
    pub(crate) fn new(states: Vec<S>) -> Self {
        Self { states, table: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn get(&self, id: Id) -> &S {
        &self.states[id as usize]
    }

    pub(crate) fn as_slice(&self) -> &[S] {
        &self.states
    }

    pub(crate) fn id_of(&self, state: &S) -> Option<Id> {
        let table = self.table.get_or_init(|| {
            let mut table = Hashed::default();
            table.rebuild(&self.states).is_ok().then_some(table)
        });
        match table {
            Some(table) => table.find(Hashed::hash(state), |id| self.get(id) == state).ok(),
            None => self.states.iter().position(|other| other == state).map(|id| id as Id),
        }
    }
}
