//! Lists the optimal paths one by one.

use crate::model::{Cost, SearchProblem, Solution, SolutionOf};
use crate::store::{Id, StateList};

/// A depth-first walk along the moves that keep a path optimal.
pub(super) struct Listing<'a, P: SearchProblem> {
    problem: &'a P,
    /// The states on optimal paths, the least cost of each, and the cost of a whole path.
    states: &'a StateList<P::State>,
    costs: &'a [P::Cost],
    cost: P::Cost,
    /// The steps still to be tried, each with its depth; the next one is last.
    branches: Vec<(usize, Hop<P>)>,
    path: Vec<Hop<P>>,
    /// How many steps of the path have led to a solution.
    fruitful: usize,
    /// The states on the path, and the dead ends.
    blocked: Vec<bool>,
    /// States whose every way on leads back into the path. Free cycles would otherwise be walked in
    /// exponentially many orders.
    dead_ends: Vec<usize>,
}

struct Hop<P: SearchProblem> {
    /// `None` for a start.
    label: Option<P::Move>,
    state: P::State,
    id: usize,
}

impl<'a, P: SearchProblem> Listing<'a, P> {
    pub(super) fn new(
        problem: &'a P,
        states: &'a StateList<P::State>,
        costs: &'a [P::Cost],
        cost: P::Cost,
    ) -> Self {
        let (branches, path, dead_ends) = (Vec::new(), Vec::new(), Vec::new());
        let blocked = vec![false; costs.len()];
        let mut listing =
            Self { problem, states, costs, cost, branches, path, fruitful: 0, blocked, dead_ends };
        listing.add_starts();
        listing
    }

    fn add_starts(&mut self) {
        for state in self.problem.starts() {
            if let Some(id) = self.states.id_of(&state).map(Id::index)
                && !std::mem::replace(&mut self.blocked[id], true)
            {
                self.branches.push((0, Hop { label: None, state, id }));
            }
        }
        self.blocked.fill(false);
        self.branches.reverse();
    }

    fn add_branches(&mut self, from: &Hop<P>) {
        let Self { states, costs, .. } = *self;
        let first = self.branches.len();
        self.problem.successors(&from.state, |label, state, cost| {
            if let Some(id) = states.id_of(&state).map(Id::index)
                && costs[from.id].try_add(cost) == Ok(costs[id])
            {
                self.branches.push((self.path.len() + 1, Hop { label: Some(label), state, id }));
            }
        });
        self.branches[first..].reverse();
    }

    fn retreat_to(&mut self, depth: usize) {
        self.dead_ends.extend(self.path.drain(depth..).map(|step| step.id));
        if self.fruitful > depth {
            // A state that leads somewhere has left the path, so any dead end may now get through.
            self.fruitful = depth;
            self.dead_ends.drain(..).for_each(|id| self.blocked[id] = false);
        }
    }
}

impl<P: SearchProblem<Move: Clone>> Iterator for Listing<'_, P> {
    type Item = SolutionOf<P>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (depth, step) = self.branches.pop()?;
            self.retreat_to(depth);
            if std::mem::replace(&mut self.blocked[step.id], true) {
                continue;
            }
            let is_goal = self.problem.is_goal(&step.state);
            if !is_goal {
                self.add_branches(&step);
            }
            self.path.push(step);
            if is_goal {
                self.fruitful = self.path.len();
                return Some(Solution {
                    states: self.path.iter().map(|step| step.state.clone()).collect(),
                    moves: self.path.iter().filter_map(|step| step.label.clone()).collect(),
                    cost: self.cost,
                });
            }
        }
    }
}
