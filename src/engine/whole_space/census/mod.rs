//! A breadth-first search at two bits a state, on one thread or several.

mod marks;
mod result;
mod worker;

pub use result::Census;

use self::marks::Marks;
use self::worker::Worker;
use super::Passes;
use crate::limits::{CostBound, Counted, Meter, floor_of};
use crate::model::{Cost, Enumerable, Result, lesser};

pub(crate) fn search<P: Enumerable>(
    problem: &P,
    max_cost: Option<P::Cost>,
    passes: &mut impl Passes<P>,
    meter: &mut Meter,
) -> Result<Census<P::State>> {
    meter.count(Counted::MarkedStates);
    let marks = Marks::new(problem.state_count(), meter)?;
    let (mut workers, mut layers, mut chunks) = (Vec::new(), Vec::new(), Vec::new());
    meter.memory.reserve(&mut workers, 1)?;
    workers.push(Worker::default());
    workers[0].seed(problem, &marks, meter)?;
    let expand =
        if max_cost.is_some() { Worker::expand::<P, true> } else { Worker::expand::<P, false> };
    // As in `bfs`, `least_cost` is the sum of each finished layer's cheapest move.
    let (bound, mut least_cost) = (CostBound::new(max_cost), Ok(P::Cost::ZERO));
    loop {
        if let [first, others @ ..] = &mut workers[..] {
            others.iter_mut().try_for_each(|other| first.absorb(other, meter))?;
        }
        workers[0].check_indices(marks.state_count)?;
        if workers[0].next_chunks.is_empty()
            || bound.check_least(least_cost, Ok(P::Cost::ZERO)).is_err()
        {
            break;
        }
        chunks.clear();
        std::mem::swap(&mut chunks, &mut workers[0].next_chunks);
        marks.unlist_in_order(&mut chunks, meter)?;
        workers[0].lowest.clear();

        let (before, parity) = (meter.expanded, layers.len() % 2);
        passes.run(
            problem,
            chunks.len(),
            &mut workers,
            meter,
            |worker, problem, range, meter| {
                expand(worker, problem, &marks, &chunks[range], parity, meter)
            },
        )?;
        let width = meter.expanded - before;
        meter.memory.push(&mut layers, width)?;

        let cheapest = workers.iter_mut().map(|worker| worker.take_cheapest(problem));
        least_cost = floor_of(least_cost).try_add(cheapest.fold(P::Cost::MAX, lesser));
    }
    let mut deepest = Vec::new();
    meter.memory.reserve(&mut deepest, workers[0].lowest.len())?;
    deepest.extend(workers[0].lowest.iter().map(|&index| problem.state_at(index)));
    Ok(Census { layers, deepest, is_complete: workers[0].next_chunks.is_empty() })
}
