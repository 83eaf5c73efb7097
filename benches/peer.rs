//! `pathfinding` run on a `SearchProblem`: the same successor code, through a stack buffer of `N`.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::hash::Hash;

use arrayvec::ArrayVec;
use ordered_float::OrderedFloat;
use pathfinding::num_traits::Zero;
use pathfinding::prelude as theirs;
use puzzle_search::{Heuristic, Reversible, SearchProblem};

/// A cost in the form that `pathfinding` takes, and as an answer that can be compared.
pub trait PeerCost: Copy {
    type Ordered: Zero + Ord + Copy;
    fn ordered(self) -> Self::Ordered;
    fn answer(cost: Self::Ordered) -> u64;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl PeerCost for $integer {
            type Ordered = Self;

            fn ordered(self) -> Self {
                self
            }

            fn answer(cost: Self) -> u64 {
                cost.into()
            }
        }
    )*};
}

integers!(u32 u64);

impl PeerCost for f64 {
    type Ordered = OrderedFloat<f64>;

    fn ordered(self) -> Self::Ordered {
        OrderedFloat(self)
    }

    fn answer(cost: Self::Ordered) -> u64 {
        cost.to_bits()
    }
}

pub trait Problem: SearchProblem<Cost: PeerCost> {}
impl<P: SearchProblem<Cost: PeerCost>> Problem for P {}

type Edges<P, const N: usize> =
    ArrayVec<(<P as SearchProblem>::State, <<P as SearchProblem>::Cost as PeerCost>::Ordered), N>;

pub fn start<P: SearchProblem>(problem: &P) -> P::State {
    problem.starts().into_iter().next().expect("one start")
}

fn goal<P: Reversible>(problem: &P) -> P::State {
    problem.goals().into_iter().next().expect("one goal")
}

#[inline]
fn states<P: SearchProblem, const N: usize>(
    problem: &P,
    state: &P::State,
) -> ArrayVec<P::State, N> {
    let mut buffer = ArrayVec::new();
    problem.successors(state, |_, next, _| buffer.push(next));
    buffer
}

#[inline]
fn edges<P: Problem, const N: usize>(problem: &P, state: &P::State) -> Edges<P, N> {
    let mut buffer = ArrayVec::new();
    problem.successors(state, |_, next, cost| buffer.push((next, cost.ordered())));
    buffer
}

pub fn bfs<P: SearchProblem, const N: usize>(problem: &P) -> Option<u64> {
    let path = theirs::bfs(&start(problem), |s| states::<P, N>(problem, s), |s| problem.is_goal(s));
    path.map(|path| path.len() as u64 - 1)
}

pub fn bfs_reach<P: SearchProblem, const N: usize>(problem: &P) -> Option<u64> {
    Some(theirs::bfs_reach(start(problem), |s| states::<P, N>(problem, s)).count() as u64)
}

pub fn dijkstra<P: Problem, const N: usize>(problem: &P) -> Option<u64> {
    let found =
        theirs::dijkstra(&start(problem), |s| edges::<P, N>(problem, s), |s| problem.is_goal(s));
    found.map(|(_, cost)| P::Cost::answer(cost))
}

pub fn astar<P: Problem + Heuristic, const N: usize>(problem: &P) -> Option<u64> {
    let estimate = |state: &P::State| problem.estimate(state).ordered();
    let found = theirs::astar(
        &start(problem),
        |s| edges::<P, N>(problem, s),
        estimate,
        |s| problem.is_goal(s),
    );
    found.map(|(_, cost)| P::Cost::answer(cost))
}

pub fn idastar<P: Problem + Heuristic, const N: usize>(problem: &P) -> Option<u64> {
    let (moves, estimate) =
        (|s: &_| edges::<P, N>(problem, s), |s: &_| problem.estimate(s).ordered());
    let found = theirs::idastar(&start(problem), moves, estimate, |s| problem.is_goal(s));
    found.map(|(_, cost)| P::Cost::answer(cost))
}

/// For problems whose moves are their own reverses.
pub fn bidirectional_bfs<P: Reversible, const N: usize>(problem: &P) -> Option<u64> {
    let moves = |state: &P::State| states::<P, N>(problem, state);
    theirs::bfs_bidirectional(&start(problem), &goal(problem), moves, moves)
        .map(|path| path.len() as u64 - 1)
}

pub fn bidirectional_dijkstra<P: Problem + Reversible, const N: usize>(problem: &P) -> Option<u64> {
    let predecessors = |state: &P::State| {
        let mut buffer = Edges::<P, N>::new();
        problem.predecessors(state, |previous, cost| buffer.push((previous, cost.ordered())));
        buffer
    };
    let found = theirs::dijkstra_bidirectional(
        &start(problem),
        &goal(problem),
        |s| edges::<P, N>(problem, s),
        predecessors,
    );
    found.map(|(_, cost)| P::Cost::answer(cost))
}

/// The number of reachable states.
pub fn explore<P: Problem, const N: usize>(problem: &P) -> Option<u64> {
    Some(theirs::dijkstra_all(&start(problem), |s| edges::<P, N>(problem, s)).len() as u64 + 1)
}

/// The optimal cost, with the paths ready to be listed.
pub fn optimal_paths<P: Problem, const N: usize>(problem: &P) -> Option<u64> {
    let found = theirs::astar_bag(
        &start(problem),
        |s| edges::<P, N>(problem, s),
        |_| Zero::zero(),
        |s| problem.is_goal(s),
    );
    found.map(|(_, cost)| P::Cost::answer(cost))
}

/// The same, guided by the estimates.
pub fn astar_paths<P: Problem + Heuristic, const N: usize>(problem: &P) -> Option<u64> {
    let (moves, estimate) =
        (|s: &_| edges::<P, N>(problem, s), |s: &_| problem.estimate(s).ordered());
    let found = theirs::astar_bag(&start(problem), moves, estimate, |s| problem.is_goal(s));
    found.map(|(_, cost)| P::Cost::answer(cost))
}

pub fn dijkstra_reach<P: Problem<Cost: PeerCost<Ordered: Hash>>, const N: usize>(
    problem: &P,
) -> Option<u64> {
    Some(theirs::dijkstra_reach(&start(problem), |s| edges::<P, N>(problem, s)).count() as u64)
}

/// The low bits of the count.
pub fn count_paths<P: SearchProblem, const N: usize>(problem: &P) -> Option<u64> {
    Some(
        theirs::count_paths(start(problem), |s| states::<P, N>(problem, s), |s| problem.is_goal(s))
            as u64,
    )
}

pub fn dfs<P: SearchProblem, const N: usize>(problem: &P) -> Option<u64> {
    let path = theirs::dfs(start(problem), |s| states::<P, N>(problem, s), |s| problem.is_goal(s));
    path.map(|path| path.len() as u64 - 1)
}
