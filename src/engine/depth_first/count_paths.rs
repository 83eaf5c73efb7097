//! Counts all paths from a start to their first goal, expanding each state once.

use crate::engine::bound::CostBound;
use crate::engine::expand::{Visitor, expand_at_once, seed};
use crate::engine::labels::Labels;
use crate::engine::orientation::Forward;
use crate::engine::path_count::{self, Edge};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::store::Found;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::tree::{ArrivalAt, TreeFor};

pub(crate) fn search<P: SearchProblem, T: TreeFor<P, Handle = Id>>(
    problem: &P,
    bound: &CostBound<P::Cost>,
    tree: &mut T,
    meter: &mut Meter,
) -> Result<u128> {
    let mut starts = Vec::new();
    tree.begin(problem, meter)?;
    seed(Edges { problem, first: 0 }, &mut starts, tree, meter)?;
    path_count::count(starts, bound, meter, |id, list, meter| {
        let is_goal = problem.is_goal(tree.state(&id));
        if !is_goal && meter.may_expand(tree.len())? {
            let edges = Edges { problem, first: list.len() };
            expand_at_once(id, edges, list, tree, &mut Labels::new(), meter);
            meter.check_fault()?;
        }
        Ok(is_goal)
    })?
}

/// Lists the moves of one state, from `first` on.
struct Edges<'a, P> {
    problem: &'a P,
    first: usize,
}

impl<P> Copy for Edges<'_, P> {}

impl<P> Clone for Edges<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: SearchProblem, T: TreeFor<P, Handle = Id>> Visitor<P, T> for Edges<'_, P> {
    type Orientation = Forward;
    type Frontier = Vec<Edge<P::Cost>>;

    #[inline(always)]
    fn problem(&self) -> &P {
        self.problem
    }

    #[inline(always)]
    fn is_duplicate(_: P::Cost, _: P::Cost) -> bool {
        false
    }

    #[inline(always)]
    fn visit(
        self,
        found: Found,
        key: u64,
        arrival: ArrivalAt<T>,
        list: &mut Self::Frontier,
        tree: &mut T,
        meter: &mut Meter,
    ) {
        let cost = arrival.cost;
        let id = match found {
            Err(vacancy) => tree.insert(vacancy, key, arrival, meter),
            // A repeated start counts once.
            Ok(_) if arrival.parent == Id::NONE => None,
            Ok(id) if list[self.first..].last_mut().is_some_and(|last| last.repeat(id, cost)) => {
                None
            }
            Ok(id) => Some(id),
        };
        let Some(id) = id else { return };
        let len = list.len();
        let is_allowed = len < list.capacity() || meter.attempt(|meter| meter.allow_moves(len));
        if is_allowed {
            meter.push_or_fault(list, Edge::new(id, cost));
        }
    }
}
