//! Counts the paths through a graph without listing them: a state's paths are the sum of those of
//! its neighbours, worked out depth first.

use crate::model::error::{Result, SearchError};
use crate::store::id::Id;
use crate::store::meter::Meter;

/// One move, or several parallel ones.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub(crate) to: Id,
    times: u32,
}

impl Edge {
    #[inline]
    pub(crate) fn to(to: Id) -> Self {
        Self { to, times: 1 }
    }

    /// Takes in one more move to `to`, if that is where this edge leads.
    #[inline]
    pub(crate) fn repeat(&mut self, to: Id) -> bool {
        let is_parallel = self.to == to && self.times < u32::MAX;
        self.times += u32::from(is_parallel);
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
struct Frame {
    /// Its edges that are still to be followed are those from here on.
    first_edge: usize,
    paths: u128,
}

/// The number of paths that begin with one of `edges`. The inner error is the count's own.
///
/// `enter` is called once for each state. It adds the state's edges to the list, and says whether a
/// path may end there. Memory is in proportion to the greatest id.
#[inline]
pub(crate) fn count(
    mut edges: Vec<Edge>,
    meter: &mut Meter,
    mut enter: impl FnMut(Id, &mut Vec<Edge>, &mut Meter) -> Result<bool>,
) -> Result<Result<u128>> {
    let (mut marks, mut counts, mut path) = (Vec::new(), Vec::new(), Vec::new());
    let mut frame = Frame { first_edge: 0, paths: 0 };
    let (mut is_endless, mut overflows) = (false, false);
    loop {
        let (edge, paths) = match edges[frame.first_edge..].last() {
            Some(&edge) => {
                let to = edge.to.index();
                if to >= marks.len() {
                    cover(to, &mut marks, &mut counts, meter)?;
                }
                if marks[to] == Mark::Unseen {
                    // The edge stays in the list until its state is counted.
                    marks[to] = Mark::OnPath;
                    meter.push(&mut path, frame)?;
                    frame = Frame {
                        first_edge: edges.len(),
                        paths: enter(edge.to, &mut edges, meter)?.into(),
                    };
                    continue;
                }
                if marks[to] == Mark::OnPath {
                    marks[to] = Mark::OnCycle;
                }
                (edge, counts[to])
            }
            None => {
                let Some(before) = path.pop() else { break };
                let (edge, paths) = (edges[frame.first_edge - 1], frame.paths);
                // A cycle matters only if some path can be finished from it.
                is_endless |= marks[edge.to.index()] == Mark::OnCycle && paths > 0;
                (marks[edge.to.index()], counts[edge.to.index()], frame) =
                    (Mark::Counted, paths, before);
                meter.tick()?;
                (edge, paths)
            }
        };
        edges.pop();
        let more = if edge.times == 1 { Some(paths) } else { paths.checked_mul(edge.times.into()) };
        let sum = more.and_then(|more| frame.paths.checked_add(more));
        overflows |= sum.is_none();
        frame.paths = sum.unwrap_or(u128::MAX);
    }
    meter.free(&mut edges);
    meter.free(&mut marks);
    meter.free(&mut counts);
    meter.free(&mut path);
    Ok(match (is_endless, overflows) {
        (true, _) => Err(SearchError::EndlessPaths),
        (_, true) => Err(SearchError::CountOverflow),
        _ => Ok(frame.paths),
    })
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
