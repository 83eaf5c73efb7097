//! A complete breadth-first search at two bits a state, on one thread or several.

mod marks;
mod result;
mod worker;

pub use result::Census;

use self::marks::Marks;
use self::worker::Worker;
use super::Passes;
use crate::model::error::Result;
use crate::model::problem::Enumerable;
use crate::store::meter::{Counted, Meter};

pub(crate) fn search<P: Enumerable>(
    problem: &P,
    passes: &mut impl Passes<P>,
    meter: &mut Meter,
) -> Result<Census<P::State>> {
    meter.counted = Counted::MarkedStates;
    let marks = Marks::new(problem.state_count(), meter)?;
    let (mut workers, mut layers, mut chunks) = (Vec::new(), Vec::new(), Vec::new());
    meter.reserve(&mut workers, 1)?;
    workers.push(Worker::default());
    workers[0].seed(problem, &marks, meter)?;
    loop {
        if let [first, others @ ..] = &mut workers[..] {
            others.iter_mut().try_for_each(|other| first.absorb(other, meter))?;
        }
        workers[0].check_indices(marks.state_count)?;
        if workers[0].next_chunks.is_empty() {
            break;
        }
        chunks.clear();
        std::mem::swap(&mut chunks, &mut workers[0].next_chunks);
        marks.unlist_in_order(&mut chunks, meter)?;
        workers[0].lowest.clear();

        let (before, parity) = (meter.statistics.expanded, layers.len() % 2);
        passes.run(
            problem,
            chunks.len(),
            &mut workers,
            meter,
            |worker, problem, range, meter| {
                worker.expand(problem, &marks, &chunks[range], parity, meter)
            },
        )?;
        let width = meter.statistics.expanded - before;
        meter.push(&mut layers, width)?;
    }
    let mut deepest = Vec::new();
    meter.reserve(&mut deepest, workers[0].lowest.len())?;
    deepest.extend(workers[0].lowest.iter().map(|&index| problem.state_at(index)));
    Ok(Census { layers, deepest })
}
