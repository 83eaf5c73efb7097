//! Counts the paths through a graph without listing them: a state's paths are the sum of those of
//! its neighbours, worked out depth first.

use super::bound::{CostBound, Sum};
use crate::model::cost::{Cost, greater};
use crate::model::error::{Result, SearchError};
use crate::store::id::Id;
use crate::store::meter::Meter;

/// One move, or several parallel ones.
#[derive(Clone, Copy)]
pub(crate) struct Edge<C> {
    pub(crate) to: Id,
    pub(crate) times: u32,
    /// Of the dearest.
    pub(crate) cost: C,
}

impl<C: Cost> Edge<C> {
    #[inline]
    pub(crate) fn new(to: Id, cost: C) -> Self {
        Self { to, times: 1, cost }
    }

    /// Takes in one more move to `to`, if that is where this edge leads.
    #[inline]
    pub(crate) fn repeat(&mut self, to: Id, cost: C) -> bool {
        let is_parallel = self.to == to && self.times < u32::MAX;
        if is_parallel {
            self.times += 1;
            self.cost = greater(self.cost, cost);
        }
        is_parallel
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Unseen,
    OnPath,
    /// On the path, and reached again from further along it.
    OnCycle,
    Counted,
}

/// A state on the current path.
#[derive(Clone, Copy)]
struct Frame<C> {
    /// Its edges that are still to be followed are those from here on.
    first_edge: usize,
    paths: u128,
    /// The greatest cost of those paths, if there is a `max_cost`.
    dearest: Sum<C>,
}

/// The number of paths that begin with one of `edges`. The inner error is the count's own.
///
/// `enter` is called once for each state. It adds the state's edges to the list, and says whether a
/// path may end there. Memory is in proportion to the greatest id.
#[inline]
pub(crate) fn count<C: Cost>(
    mut edges: Vec<Edge<C>>,
    bound: &CostBound<C>,
    meter: &mut Meter,
    mut enter: impl FnMut(Id, &mut Vec<Edge<C>>, &mut Meter) -> Result<bool>,
) -> Result<Result<u128>> {
    let (mut marks, mut counts, mut path) = (Vec::new(), Vec::new(), Vec::new());
    let mut dearest: Vec<Sum<C>> = Vec::new();
    let mut frame = Frame { first_edge: 0, paths: 0, dearest: Ok(C::ZERO) };
    let (mut is_endless, mut overflows) = (false, false);
    loop {
        let edge = match edges[frame.first_edge..].last() {
            Some(&edge) => {
                let to = edge.to.index();
                if to >= marks.len() {
                    cover(to, &mut marks, &mut counts, meter)?;
                    if bound.has_max_cost() {
                        meter.reserve(&mut dearest, counts.capacity())?;
                        dearest.resize(counts.len(), Ok(C::ZERO));
                    }
                }
                if marks[to] == Mark::Unseen {
                    // The edge stays in the list until its state is counted.
                    marks[to] = Mark::OnPath;
                    meter.push(&mut path, frame)?;
                    frame = Frame {
                        first_edge: edges.len(),
                        paths: enter(edge.to, &mut edges, meter)?.into(),
                        dearest: Ok(C::ZERO),
                    };
                    continue;
                }
                if marks[to] == Mark::OnPath {
                    marks[to] = Mark::OnCycle;
                }
                edge
            }
            None => {
                let Some(before) = path.pop() else { break };
                let edge = edges[frame.first_edge - 1];
                let to = edge.to.index();
                // A cycle matters only if some path can be finished from it.
                is_endless |= marks[to] == Mark::OnCycle && frame.paths > 0;
                marks[to] = Mark::Counted;
                counts[to] = frame.paths;
                if let Some(dearest) = dearest.get_mut(to) {
                    *dearest = frame.dearest;
                }
                frame = before;
                meter.tick()?;
                edge
            }
        };
        edges.pop();
        let paths = counts[edge.to.index()];
        let more = if edge.times == 1 { Some(paths) } else { paths.checked_mul(edge.times.into()) };
        let sum = more.and_then(|more| frame.paths.checked_add(more));
        overflows |= sum.is_none();
        frame.paths = sum.unwrap_or(u128::MAX);
        if let Some(&rest) = dearest.get(edge.to.index()).filter(|_| paths > 0) {
            frame.dearest = dearer(frame.dearest, rest, edge.cost);
        }
    }
    meter.free(&mut edges);
    meter.free(&mut marks);
    meter.free(&mut counts);
    meter.free(&mut dearest);
    meter.free(&mut path);
    if is_endless {
        return Ok(Err(SearchError::EndlessPaths));
    }
    if frame.paths > 0 {
        bound.check_least(frame.dearest, Ok(C::ZERO))?;
    }
    Ok((!overflows).ok_or(SearchError::CountOverflow).map(|()| frame.paths))
}

/// The greater of `known` and `rest + step`. A sum that overflowed is just above its floor.
fn dearer<C: Cost>(known: Sum<C>, rest: Sum<C>, step: C) -> Sum<C> {
    let size = |sum: Sum<C>| (sum.unwrap_or_else(|floor| floor), sum.is_err());
    let sum =
        rest.map_or_else(|floor| floor.try_add(step).and_then(Err), |rest| rest.try_add(step));
    if size(sum) > size(known) { sum } else { known }
}

/// Lengthens both tables to take in `id`, and some more.
#[cold]
#[inline(never)]
fn cover(
    id: usize,
    marks: &mut Vec<Mark>,
    counts: &mut Vec<u128>,
    meter: &mut Meter,
) -> Result<()> {
    while marks.len() <= id {
        meter.tick()?;
        meter.make_room(counts)?;
        meter.reserve(marks, counts.capacity())?;
        let len = counts.capacity().min(counts.len() + 4096);
        counts.resize(len, 0);
        marks.resize(len, Mark::Unseen);
    }
    Ok(())
}
