//! All solutions of least cost.

use std::hash::Hash;

use crate::model::cost::Cost;
use crate::model::error::SearchError;
use crate::model::problem::SearchProblem;
use crate::model::solution::{Solution, SolutionOf};
use crate::store::StateList;

/// The solutions of least cost that [`optimal_paths`](crate::optimal_paths()) found.
///
/// It holds only the states that lie on them.
#[derive(Clone, Debug)]
#[must_use]
pub struct OptimalPaths<State, Cost> {
    pub(crate) cost: Cost,
    pub(crate) count: Result<u128, SearchError>,
    pub(crate) states: StateList<State>,
    /// The least cost from a start to each of `states`.
    pub(crate) costs: Vec<Cost>,
}

impl<S: Clone + Eq + Hash, C: Cost> OptimalPaths<S, C> {
    /// What each of the paths costs.
    #[must_use]
    pub fn cost(&self) -> C {
        self.cost
    }

    /// How many paths there are, worked out without listing them.
    ///
    /// # Errors
    ///
    /// [`SearchError::EndlessPaths`] if a cycle of free moves lies on one, and
    /// [`SearchError::CountOverflow`] past `u128`. The other methods work in both cases.
    pub fn count(&self) -> Result<u128, SearchError> {
        self.count.clone()
    }

    /// Each state that lies on any of the paths, once.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &S> + Clone {
        self.states.as_slice().iter()
    }

    /// Lists the paths lazily, leaving out those that repeat a state. Moves are not stored, so this
    /// takes the problem that was searched.
    ///
    /// Without free cycles, each path takes one expansion for each of its steps at most. With them,
    /// each step may take a pass over all the [`states`](Self::states).
    pub fn solutions<'a, P>(&'a self, problem: &'a P) -> impl Iterator<Item = SolutionOf<P>>
    where
        P: SearchProblem<State = S, Cost = C, Move: Clone>,
    {
        let mut listing = Listing {
            paths: self,
            problem,
            branches: Vec::new(),
            path: Vec::new(),
            fruitful: 0,
            blocked: vec![false; self.costs.len()],
            dead_ends: Vec::new(),
        };
        listing.add_starts();
        listing
    }
}

/// A depth-first walk along the moves that keep a path optimal.
struct Listing<'a, P: SearchProblem> {
    paths: &'a OptimalPaths<P::State, P::Cost>,
    problem: &'a P,
    /// The steps still to be tried, each with its depth; the next one is last.
    branches: Vec<(usize, Step<P>)>,
    path: Vec<Step<P>>,
    /// How many steps of the path have led to a solution.
    fruitful: usize,
    /// The states on the path, and the dead ends.
    blocked: Vec<bool>,
    /// States whose every way on leads back into the path. Free cycles would otherwise be walked in
    /// exponentially many orders.
    dead_ends: Vec<usize>,
}

struct Step<P: SearchProblem> {
    /// `None` for a start.
    label: Option<P::Move>,
    state: P::State,
    id: usize,
}

impl<P: SearchProblem> Listing<'_, P> {
    fn add_starts(&mut self) {
        for state in self.problem.starts() {
            if let Some(id) = self.paths.states.id_of(&state).map(|id| id as usize)
                && !std::mem::replace(&mut self.blocked[id], true)
            {
                self.branches.push((0, Step { label: None, state, id }));
            }
        }
        self.blocked.fill(false);
        self.branches.reverse();
    }

    fn add_branches(&mut self, from: &Step<P>) {
        let OptimalPaths { states, costs, .. } = self.paths;
        let first = self.branches.len();
        self.problem.successors(&from.state, |label, state, cost| {
            if let Some(id) = states.id_of(&state).map(|id| id as usize)
                && costs[from.id].try_add(cost) == Ok(costs[id])
            {
                self.branches.push((self.path.len() + 1, Step { label: Some(label), state, id }));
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
                    cost: self.paths.cost,
                });
            }
        }
    }
}
