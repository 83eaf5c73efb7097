//! Counts all paths from a start to their first goal, expanding each state once.

use crate::engine::expand::{ArrivalOf, TreeOf, Visitor, expand, flush, seed};
use crate::engine::labels::Labels;
use crate::engine::orientation::Forward;
use crate::engine::path_count::{self, Edge};
use crate::model::error::Result;
use crate::model::problem::SearchProblem;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::tree::Keep;
use crate::store::{Found, Lookup};

pub(crate) fn search<P: SearchProblem, T: Lookup<P>>(
    problem: &P,
    tree: &mut TreeOf<P, T>,
    meter: &mut Meter,
) -> Result<u128> {
    let mut starts = Vec::new();
    tree.begin(problem, Keep::Parents, meter)?;
    seed(problem, &mut Edges { first: 0, list: &mut starts }, tree, meter)?;
    path_count::count(starts, meter, |id, list, meter| {
        let is_goal = problem.is_goal(tree.state(id));
        if !is_goal && meter.may_expand(tree.len())? {
            let mut edges = Edges { first: list.len(), list };
            expand(problem, id, &mut edges, tree, &mut Labels::new(), meter);
            if tree.is_batching() {
                flush(problem, &mut edges, tree, meter);
            }
            meter.check_fault()?;
        }
        tree.close(id);
        Ok(is_goal)
    })?
}

/// Lists the moves of one state, from `first` on.
struct Edges<'a> {
    list: &'a mut Vec<Edge>,
    first: usize,
}

impl<P: SearchProblem, T: Lookup<P>> Visitor<P, T> for Edges<'_> {
    type Orientation = Forward;

    #[inline(always)]
    fn is_duplicate(&self, _: P::Cost, _: P::Cost) -> bool {
        false
    }

    #[inline(always)]
    fn visit(
        &mut self,
        found: Found,
        key: u64,
        arrival: ArrivalOf<P>,
        tree: &mut TreeOf<P, T>,
        meter: &mut Meter,
    ) -> Option<Id> {
        let id = match found {
            Err(vacancy) => tree.insert(vacancy, key, arrival, meter)?,
            // A repeated start counts once.
            Ok(_) if arrival.parent == Id::NONE => return None,
            Ok(id) if self.list[self.first..].last_mut().is_some_and(|last| last.repeat(id)) => {
                return None;
            }
            Ok(id) => id,
        };
        let len = self.list.len();
        let is_allowed =
            len < self.list.capacity() || meter.attempt(|meter| meter.allow_moves(len));
        (is_allowed && meter.push_or_fault(self.list, Edge::to(id))).then_some(id)
    }
}
