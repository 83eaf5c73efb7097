//! What a search may spend: states, time, memory and cost.

mod clock;
mod cost;
mod memory;
mod meter;

pub(crate) use clock::Instant;
pub(crate) use cost::{CostBound, Steps, Sum, checked_estimate, floor_of, is_move};
pub(crate) use memory::{Memory, bytes_of};
pub(crate) use meter::{CALLED_OFF, Counted, MOST_STATES, Meter, Step};
