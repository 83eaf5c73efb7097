//! Where a search keeps its states.

mod array;
pub(crate) mod batch;
pub(crate) mod flat;
pub(crate) mod hash;
mod hashed;
pub(crate) mod id;
pub(crate) mod kinds;
pub(crate) mod listed;
pub(crate) mod queue;
mod reusable;
pub(crate) mod set;
mod stacks;
pub(crate) mod tree;
pub(crate) mod view;

pub(crate) use batch::Batch;
pub(crate) use flat::Flat;
pub(crate) use id::{Id, Link, lineage};
pub(crate) use kinds::{Array, Hashed, Store};
pub(crate) use listed::Listed;
pub(crate) use queue::{Queue, Ticket};
pub(crate) use reusable::Reusable;
pub(crate) use set::{StateList, StateSet};
pub(crate) use tree::{Arrival, Found, Open, Screened, Tree};
pub(crate) use view::{Backward, Forward, Guided, View};
