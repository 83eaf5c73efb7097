//! Counts the paths through a graph without listing them: a state's paths are the sum of those of
//! its neighbours, worked out depth first.

use crate::limits::{CostBound, Meter, Sum, bytes_of, floor_of};
use crate::model::{Cost, Result, SearchError, greater};
use crate::store::Id;

/// However low `max_states` is, a count may hold this many moves.
pub(crate) const ALWAYS_HELD: usize = 1_000_000;

/// One move, or several parallel ones.
#[derive(Clone, Copy)]
pub(crate) struct Edge<C> {
    pub(crate) to: Id,
    pub(crate) times: u32,
    /// Of the dearest.
    pub(crate) cost: C,
}

impl<C: Cost> Edge<C> {
    pub(crate) fn new(to: Id, cost: C) -> Self {
        Self { to, times: 1, cost }
    }

    /// Takes in one more move to `to`, if that is where this edge leads.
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

/// The number of paths that begin with one of `edges`. The inner error is the count's own.
///
/// `enter` is called once for each state. It adds the state's edges to the list, and says whether a
/// path may end there. Memory is in proportion to the greatest id.
pub(crate) fn count<C: Cost>(
    mut edges: Vec<Edge<C>>,
    bound: &CostBound<C>,
    meter: &mut Meter,
    mut enter: impl FnMut(Id, &mut Vec<Edge<C>>, &mut Meter) -> Result<bool>,
) -> Result<Result<u128>> {
    // By id. Only under `max_cost` does it keep the greatest cost of each state's paths.
    let (mut marks, mut counts, mut dearest) = (Vec::new(), Vec::new(), Vec::new());
    // For each state on the path, where its edges begin. The edge before those leads to it.
    let mut path = Vec::new();
    let (mut total, mut total_dearest) = (0, Ok(C::ZERO));
    let (mut is_endless, mut overflows) = (false, false);
    while let Some(&edge) = edges.last() {
        let to = edge.to.index();
        if to >= marks.len() {
            cover(to, &mut marks, &mut counts, meter)?;
            let len = if bound.has_max_cost() { counts.capacity() } else { 0 };
            meter.memory.reserve(&mut dearest, len).map(|()| dearest.resize(len, Ok(C::ZERO)))?;
        }
        if marks[to] == Mark::Unseen {
            marks[to] = Mark::OnPath;
            meter.memory.push(&mut path, edges.len())?;
            counts[to] = enter(edge.to, &mut edges, meter)?.into();
            continue;
        } else if path.pop_if(|first_edge| *first_edge == edges.len()).is_some() {
            // A cycle matters only if some path can be finished from it.
            is_endless |= marks[to] == Mark::OnCycle && counts[to] > 0;
            marks[to] = Mark::Counted;
            meter.tick()?;
        } else if marks[to] == Mark::OnPath {
            marks[to] = Mark::OnCycle;
        }
        edges.pop();
        let paths @ 1.. = counts[to] else { continue };
        let from = path.last().map(|first_edge| edges[first_edge - 1].to.index());
        let so_far = from.map_or(&mut total, |from| &mut counts[from]);
        let sum = paths.checked_mul(edge.times.into()).and_then(|more| more.checked_add(*so_far));
        overflows |= sum.is_none();
        *so_far = sum.unwrap_or(u128::MAX);
        if let Some(&rest) = dearest.get(to) {
            let known = from.map_or(&mut total_dearest, |from| &mut dearest[from]);
            *known = dearer(*known, rest, edge.cost);
        }
    }
    meter.memory.release(
        bytes_of(&edges)
            + bytes_of(&marks)
            + bytes_of(&counts)
            + bytes_of(&dearest)
            + bytes_of(&path),
    );
    if is_endless {
        return Ok(Err(SearchError::EndlessPaths));
    } else if total > 0 {
        bound.check_least(total_dearest, Ok(C::ZERO))?;
    }
    Ok((!overflows).ok_or(SearchError::CountOverflow).map(|()| total))
}

/// The greater of `known` and `rest + step`. A sum that overflowed is just above its floor.
fn dearer<C: Cost>(known: Sum<C>, rest: Sum<C>, step: C) -> Sum<C> {
    let size = |sum: Sum<C>| (floor_of(sum), sum.is_err());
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
        meter.memory.make_room(counts, 1)?;
        meter.memory.reserve(marks, counts.capacity())?;
        let len = counts.capacity().min(counts.len() + 4096);
        counts.resize(len, 0);
        marks.resize(len, Mark::Unseen);
    }
    Ok(())
}
