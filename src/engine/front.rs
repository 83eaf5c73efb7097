//! One direction of a search, and its tables.

use std::hash::Hash;

use crate::engine::batch::{BATCH, Batch, Candidate};
use crate::engine::bound::Ceiling;
use crate::engine::limits::{Control, Usage};
use crate::model::cost::Cost;
use crate::model::error::{Result, SearchError};
use crate::model::problem::{Reversible, SearchProblem};
use crate::model::solution::{SolutionOf, replay};
use crate::store::memory::Table;
use crate::store::queue::Queue;
use crate::store::tree::{Keep, NO_PARENT, Tree, path_to};
use crate::store::{Id, IdTable, Lookup};

/// Which way a search follows the moves.
pub(crate) trait Direction<P: SearchProblem> {
    fn roots(problem: &P) -> impl IntoIterator<Item = P::State>;
    fn neighbours(problem: &P, state: &P::State, emit: impl FnMut(P::State, P::Cost));
}

pub(crate) struct Forward;

impl<P: SearchProblem> Direction<P> for Forward {
    fn roots(problem: &P) -> impl IntoIterator<Item = P::State> {
        problem.starts()
    }

    #[inline(always)]
    fn neighbours(problem: &P, state: &P::State, mut emit: impl FnMut(P::State, P::Cost)) {
        problem.successors(
            state,
            #[inline(always)]
            |_, next, cost| emit(next, cost),
        );
    }
}

pub(crate) struct Backward;

impl<P: Reversible> Direction<P> for Backward {
    fn roots(problem: &P) -> impl IntoIterator<Item = P::State> {
        problem.goals()
    }

    #[inline(always)]
    fn neighbours(problem: &P, state: &P::State, emit: impl FnMut(P::State, P::Cost)) {
        problem.predecessors(state, emit);
    }
}

/// A path that passed the ceiling before any cheaper one to its state was stored.
pub(crate) struct Dropped<S, C> {
    pub(crate) state: S,
    pub(crate) key: u64,
    /// A way to the state that costs this or less makes the path worthless.
    pub(crate) cost: C,
    /// What [`Ceiling::add`] gave for the sum that was too high.
    pub(crate) floor: C,
}

pub(crate) struct Front<S, C, T> {
    pub(crate) tree: Tree<S, C, T>,
    pub(crate) batch: Batch<S, C>,
    pub(crate) queue: Queue<C>,
    pub(crate) ceiling: Ceiling<C>,
    pub(crate) dropped: Vec<Dropped<S, C>>,
}

impl<S: Clone + Eq + Hash, C: Cost, T: IdTable> Front<S, C, T> {
    pub(crate) fn new() -> Self {
        Self {
            tree: Tree::new(),
            batch: Batch::new(),
            queue: Queue::new(),
            ceiling: Ceiling::new(None),
            dropped: Vec::new(),
        }
    }

    /// Drops the states of the last search, and keeps its allocations.
    pub(crate) fn clear(&mut self) {
        self.tree.clear();
        self.batch.clear();
        self.queue.clear();
        self.dropped.clear();
    }

    pub(crate) fn usage(&self) -> Usage {
        let scratch = self.batch.bytes() + self.queue.bytes() + self.dropped.bytes();
        Usage { stored: self.tree.len(), bytes: self.tree.bytes() + scratch }
    }

    /// Gets a cleared front ready for `problem`, and has `store` empty each batch of its roots
    /// until that returns `Some`. `elsewhere` counts the states that the search has stored outside
    /// it.
    pub(crate) fn begin<P, D>(
        &mut self,
        problem: &P,
        keep: Keep,
        control: &Control<C>,
        elsewhere: usize,
        mut store: impl FnMut(&mut Self) -> Result<Option<Id>>,
    ) -> Result<Option<Id>>
    where
        P: SearchProblem<State = S, Cost = C>,
        D: Direction<P>,
        T: Lookup<P>,
    {
        self.ceiling = Ceiling::new(control.max_cost);
        self.tree.begin(problem, keep, control.state_limit())?;
        self.tree.share_limit(elsewhere);
        for state in D::roots(problem) {
            let key = T::key(problem, &state);
            self.batch.push_if(true, Candidate { state, key, parent: NO_PARENT, cost: C::ZERO });
            self.batch.fault.check()?;
            if self.batch.len() == BATCH
                && let Some(id) = store(self)?
            {
                return Ok(Some(id));
            }
        }
        store(self)
    }

    /// Tells the ceiling of each dropped path that no stored one has beaten, and says whether every
    /// state that they led to was reached some other way.
    pub(crate) fn review_dropped(&mut self) -> Result<bool> {
        let mut reached_all = true;
        for Dropped { state, key, cost, floor } in &self.dropped {
            self.tree.check_key(*key)?;
            let stored = self.tree.find(*key, state);
            reached_all &= stored.is_some();
            if stored.is_none_or(|id| self.tree.cost(id) > *cost) {
                self.ceiling.drop_path(*floor);
            }
        }
        Ok(reached_all)
    }

    /// Plays the path from a start to the goal `id`.
    pub(crate) fn solution<P>(&self, problem: &P, id: Id) -> Result<SolutionOf<P>>
    where
        P: SearchProblem<State = S, Cost = C>,
        T: Lookup<P>,
    {
        let path = path_to(&self.tree.parents, id)?;
        play_to_goal(problem, path.len(), &self.ceiling, |step, state| {
            self.tree.is(problem, path[step], state)
        })
    }
}

/// [`replay`] for a path that has to end in a goal, at a cost that `ceiling` can certify.
pub(crate) fn play_to_goal<P: SearchProblem>(
    problem: &P,
    len: usize,
    ceiling: &Ceiling<P::Cost>,
    belongs: impl Fn(usize, &P::State) -> bool,
) -> Result<SolutionOf<P>> {
    let solution = replay(problem, len, ceiling.max_cost(), belongs)?;
    if !problem.is_goal(&solution.states[len - 1]) {
        return Err(SearchError::BrokenPromise { moves_played: len - 1 });
    }
    ceiling.certify(solution.cost)?;
    Ok(solution)
}
