//! The algorithms, each written once over any store.
//!
//! # How a search flows
//!
//! A problem hands over its moves through `emit`, which cannot fail and runs while the tree is borrowed.
//! So `emit` does next to nothing, and every engine that stores states works in two phases:
//!
//! ```text
//!          pop              gather               commit
//! queue ---------> state ------------> batch -------------> tree, and queue again
//!                     successors, costs     look-ups, goals, estimates, errors
//! ```
//!
//! 1. **Gather** ([`Batch::gather`]) expands open states. `emit` checks a move's cost, and adds an arrival
//!    to the batch. An error waits there too, in its place. A [flat tree](crate::store::flat) never grows,
//!    so it can also screen out the arrivals that are of no use.
//! 2. **Commit** ([`Batch::commit`]) is a plain loop that returns its errors with `?`. It reserves once,
//!    and has the engine visit each arrival with what the tree knows of it.
//!
//! Look-ups in a batch can overlap their cache misses. And since gathering only reads a hashed tree, the
//! [`crew`] can do it on any number of threads, in the same loops.
//!
//! Where a batch ends decides ties, so that depends on the search alone: a pause or a look at the clock
//! leaves it open. It ends when it is full, when a layer ends, when an arrival in it could be the best
//! open state (the *horizon*), or when it may have gone too far past a goal.
//!
//! An engine is a struct that owns its tables, and so can pause and be reused. It meets the problem as a
//! [`View`], which settles the store, the direction and whether there are estimates. Read
//! [`breadth_first::bfs`] first, and then [`best_first::dijkstra`], on which A*, `explore`,
//! `optimal_paths`, the beam and the first part of IDA* are all built.
//!
//! [`Batch::gather`]: crate::store::batch::Batch::gather
//! [`Batch::commit`]: crate::store::batch::Batch::commit
//! [`View`]: crate::store::view::View

pub(crate) mod beam;
pub(crate) mod best_first;
pub(crate) mod breadth_first;
mod crew;
pub(crate) mod depth_first;
mod fault;
pub(crate) mod labels;
mod path_count;
mod pruned;
pub(crate) mod replay;
pub(crate) mod state_graph;
pub(crate) mod threads;
pub(crate) mod whole_space;
