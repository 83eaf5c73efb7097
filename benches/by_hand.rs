//! The loops that people write when they use no library. Those that store states keep
//! parents and follow them back. None checks a cost, an index or a limit.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::collections::VecDeque;
use std::hint::black_box;
use std::ops::{Add, Sub};

use puzzle_search::{Cost, Heuristic, Indexed, SearchProblem};
use rustc_hash::FxHashSet;

use crate::peer::start;

/// Parents are stored one higher, so that an array of them starts as zeros.
const UNSEEN: u32 = 0;
const ROOT: u32 = u32::MAX;

/// The number of moves on the path that ends at `last`.
fn moves_to(parents: &[u32], last: usize) -> Option<u64> {
    let parent = |&at: &usize| (parents[at] != ROOT).then(|| parents[at] as usize - 1);
    Some(black_box(Vec::from_iter(std::iter::successors(Some(last), parent))).len() as u64 - 1)
}

/// BFS with a hash set and a `Vec`.
pub fn hashed_bfs<P: SearchProblem>(problem: &P) -> Option<u64> {
    let mut seen = FxHashSet::from_iter([start(problem)]);
    let (mut found, mut parents) = (vec![start(problem)], vec![ROOT]);
    for at in 0.. {
        let state = found.get(at)?.clone();
        if problem.is_goal(&state) {
            return moves_to(&parents, at);
        }
        problem.successors(&state, |_, next, _| {
            if seen.insert(next.clone()) {
                found.push(next);
                parents.push(at as u32 + 1);
            }
        });
    }
    None
}

/// BFS with an array and a queue.
pub fn array_bfs<P: Indexed>(problem: &P) -> Option<u64> {
    let mut parents = vec![UNSEEN; problem.state_count()];
    parents[problem.index_of(&start(problem))] = ROOT;
    let mut queue = VecDeque::from([start(problem)]);
    loop {
        let state = queue.pop_front()?;
        let at = problem.index_of(&state);
        if problem.is_goal(&state) {
            return moves_to(&parents, at);
        }
        problem.successors(&state, |_, next, _| {
            let parent = &mut parents[problem.index_of(&next)];
            if *parent == UNSEEN {
                *parent = at as u32 + 1;
                queue.push_back(next);
            }
        });
    }
}

/// Dijkstra's algorithm with arrays and a ring of buckets. No move may cost `RING` or more.
pub fn ring_dijkstra<P: Indexed<Cost = u32>, const RING: usize>(problem: &P) -> Option<u64> {
    let mut costs = vec![u32::MAX; problem.state_count()];
    let mut parents = vec![UNSEEN; problem.state_count()];
    let mut ring = vec![Vec::new(); RING];
    let first = problem.index_of(&start(problem));
    (costs[first], parents[first]) = (0, ROOT);
    ring[0].push(start(problem));
    let (mut level, mut queued) = (0, 1);
    while queued > 0 {
        let Some(state) = ring[level as usize % RING].pop() else {
            level += 1;
            continue;
        };
        queued -= 1;
        let at = problem.index_of(&state);
        if costs[at] != level {
            continue;
        }
        if problem.is_goal(&state) {
            return moves_to(&parents, at).map(|_| level.into());
        }
        problem.successors(&state, |_, next, step| {
            let (to, cost) = (problem.index_of(&next), level + step);
            if cost < costs[to] {
                (costs[to], parents[to]) = (cost, at as u32 + 1);
                ring[cost as usize % RING].push(next);
                queued += 1;
            }
        });
    }
    None
}

/// IDA* by recursion, which only keeps from undoing its last move. It gives up past `limit`.
pub fn idastar<P: Heuristic<Cost: Ord + Add<Output = P::Cost> + Sub<Output = P::Cost>>>(
    problem: &P,
    limit: P::Cost,
) -> Option<P::Cost> {
    /// Whether a goal is within `left` of `state`. If not, `excess` is by how little one might be missed.
    fn descend<P: Heuristic<Cost: Ord + Add<Output = P::Cost> + Sub<Output = P::Cost>>>(
        problem: &P,
        [previous, state]: [&P::State; 2],
        left: P::Cost,
        excess: &mut P::Cost,
    ) -> bool {
        let mut is_found = problem.is_goal(state);
        problem.successors(
            state,
            #[inline(always)]
            |_, next, step| {
                if !is_found && next != *previous {
                    let needed = step + problem.estimate_within(&next, left.left_after(step));
                    if needed > left {
                        *excess = (needed - left).min(*excess);
                    } else {
                        is_found = descend(problem, [state, &next], left - step, excess);
                    }
                }
            },
        );
        is_found
    }

    let start = start(problem);
    let mut bound = problem.estimate(&start);
    while bound <= limit {
        let mut excess = P::Cost::MAX;
        if descend(problem, [&start, &start], bound, &mut excess) {
            return Some(bound);
        }
        bound = bound + excess;
    }
    None
}

/// How many ways there are to a goal that cost just `left`, by a recursion that looks for no cycles.
pub fn count_solutions<P: Heuristic<Cost = u8>>(problem: &P, state: &P::State, left: u8) -> usize {
    if problem.is_goal(state) {
        return usize::from(left == 0);
    }
    let mut count = 0;
    problem.successors(
        state,
        #[inline(always)]
        |_, next, step| {
            if step <= left && problem.estimate_within(&next, left - step) <= left - step {
                count += count_solutions(problem, &next, left - step);
            }
        },
    );
    count
}
