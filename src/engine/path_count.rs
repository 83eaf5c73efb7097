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
struct Frame {
    id: Id,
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
    let mut frame = Frame { id: Id::NONE, first_edge: 0, paths: 0 };
    let (mut is_endless, mut overflows) = (false, false);
    loop {
        meter.tick()?;
        let Some(&Edge { to, times }) = edges[frame.first_edge..].last() else {
            let Some(before) = path.pop() else { break };
            let Frame { id, paths, .. } = std::mem::replace(&mut frame, before);
            // A cycle matters only if some path can be finished from it.
            is_endless |= marks[id.index()] == Mark::OnCycle && paths > 0;
            (marks[id.index()], counts[id.index()]) = (Mark::Counted, paths);
            continue;
        };
        while marks.len() <= to.index() {
            meter.push(&mut marks, Mark::Unseen)?;
            meter.push(&mut counts, 0_u128)?;
        }
        match marks[to.index()] {
            Mark::Unseen => {
                // The edge stays in the list, to be met again once its state is counted.
                marks[to.index()] = Mark::OnPath;
                let first_edge = edges.len();
                let paths = enter(to, &mut edges, meter)?.into();
                meter.push(
                    &mut path,
                    std::mem::replace(&mut frame, Frame { id: to, first_edge, paths }),
                )?;
                continue;
            }
            Mark::OnPath | Mark::OnCycle => marks[to.index()] = Mark::OnCycle,
            Mark::Counted => {
                let more = counts[to.index()].checked_mul(times.into());
                let sum = more.and_then(|more| frame.paths.checked_add(more));
                overflows |= sum.is_none();
                frame.paths = sum.unwrap_or(u128::MAX);
            }
        }
        edges.pop();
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
