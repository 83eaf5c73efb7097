//! Dijkstra's algorithm without a goal.

use std::mem::take;

use crate::engine::best_first::exploration::Exploration;
use crate::engine::best_first::frontier::{BestFirst, Verdict, Visitor};
use crate::engine::front::{Forward, Front};
use crate::engine::limits::{Control, Usage};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::store::memory::Table;
use crate::store::{Id, Lookup, StateList};

/// The ids in the order in which they left the queue.
struct Order(Vec<Id>);

impl<P: SearchProblem> Visitor<P> for Order {
    type Direction = Forward;
    const KEEPS_STATES: bool = true;

    #[inline]
    fn settle(&mut self, _: &P, id: Id, _: &P::State, _: P::Cost) -> Result<Verdict> {
        self.0.try_push(id)?;
        Ok(Verdict::Expand)
    }

    fn usage(&self) -> Usage {
        Usage { stored: 0, bytes: self.0.bytes() }
    }
}

pub(crate) fn explore<P: SearchProblem, T: Lookup<P>>(
    front: &mut Front<P::State, P::Cost, T>,
    problem: &P,
    control: &mut Control<P::Cost>,
) -> Result<Exploration<P::State, P::Cost>> {
    let mut order = Order(Vec::new());
    let is_complete = BestFirst::run(front, problem, &mut order, control)?;
    if !is_complete && front.ceiling.blames_overflow() {
        return Err(front.ceiling.error());
    }
    let Front { tree, ceiling, .. } = front;
    order.0.last().map_or(Ok(()), |&farthest| ceiling.certify(tree.cost(farthest)))?;
    Ok(Exploration {
        states: StateList::new(take(&mut tree.states)),
        parents: take(&mut tree.parents),
        costs: take(&mut tree.costs),
        order: order.0,
        is_complete,
    })
}
