//! Slow and plain answers to compare the engines with.

use std::ops::Add;

/// The least sum of `edges` from any of `sources` to each of `len` states, by Bellman-Ford.
pub fn least_costs<C: Copy + Ord + Default + Add<Output = C>>(
    len: usize,
    edges: impl Iterator<Item = (usize, usize, C)> + Clone,
    sources: &[usize],
) -> Vec<Option<C>> {
    let mut costs = vec![None; len];
    sources.iter().for_each(|&source| costs[source] = Some(C::default()));
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (from, to, cost) in edges.clone() {
            if let Some(sum) = costs[from].map(|so_far| so_far + cost)
                && costs[to].is_none_or(|known| sum < known)
            {
                (costs[to], changed) = (Some(sum), true);
            }
        }
    }
    costs
}

/// Every path that repeats no state and ends at its first goal: cost, start and edges.
pub fn simple_paths(
    edges: &[(usize, usize, u32)],
    starts: &[usize],
    goals: &[usize],
) -> Vec<(u32, usize, Vec<usize>)> {
    let mut open: Vec<_> = starts.iter().map(|&start| (0, vec![start], Vec::new())).collect();
    let mut paths = Vec::new();
    while let Some((cost, states, taken)) = open.pop() {
        let at = states[states.len() - 1];
        if goals.contains(&at) {
            paths.push((cost, states[0], taken));
            continue;
        }
        for (edge, &(from, to, step)) in edges.iter().enumerate() {
            if from == at && !states.contains(&to) {
                open.push((
                    cost + step,
                    [&states[..], &[to]].concat(),
                    [&taken[..], &[edge]].concat(),
                ));
            }
        }
    }
    paths.sort();
    paths.dedup();
    paths
}
