//! A complete breadth-first search at two bits a state, on one thread or several.

mod marks;
pub(crate) mod result;
mod worker;

use std::mem::take;
use std::panic::resume_unwind;
use std::thread;

use self::marks::Marks;
use self::worker::{Layer, Worker};
use crate::engine::limits::{Control, Usage};
use crate::engine::whole_space::census::result::Census;
use crate::model::error::Result;
use crate::model::problem::Enumerable;
use crate::store::memory::Table;

/// A layer of fewer blocks than this is not worth starting a thread for.
const BLOCKS_PER_THREAD: usize = 64;

/// Each thread claims about this many shares of a layer: enough to even out the work, and few
/// enough that the threads stay in different parts of the table.
const SHARES_PER_THREAD: usize = 16;

/// A helper reports this many expansions at a time, and so learns whether to stop.
const HELPER_REPORT: u64 = 1024;

/// Tells the calling thread's `Control` of more expansions and successors.
type Report<'a> = &'a mut dyn FnMut(u64, u64) -> Result<()>;

pub(crate) fn census<P: Enumerable>(
    problem: &P,
    control: &mut Control<P::Cost>,
) -> Result<Census<P::State>> {
    by_layers(problem, control, |worker, layer, report| {
        worker.expand(problem, layer, layer.blocks.len(), report)
    })
}

pub(crate) fn par_census<P: Enumerable + Sync>(
    problem: &P,
    threads: usize,
    control: &mut Control<P::Cost>,
) -> Result<Census<P::State>> {
    by_layers(problem, control, |worker, layer, report| {
        let threads = threads.min(layer.blocks.len() / BLOCKS_PER_THREAD);
        if threads <= 1 {
            return worker.expand(problem, layer, layer.blocks.len(), report);
        }
        let share = layer.blocks.len() / (threads * SHARES_PER_THREAD);
        let help = || {
            let _guard = layer.abandon_on_panic();
            let (mut helper, mut expanded, mut generated) = (Worker::new(), 0, 0);
            let outcome = helper.expand(problem, layer, share, |states, successors| {
                (expanded, generated) = (expanded + states, generated + successors);
                if expanded < HELPER_REPORT { Ok(()) } else { layer.report(take(&mut expanded)) }
            });
            helper.generated += generated;
            outcome.and(layer.report(expanded)).map(|()| helper)
        };
        thread::scope(|scope| {
            // If the system refuses a thread, the others take its share.
            let helpers: Vec<_> = (1..threads)
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, help).ok())
                .collect();
            let _guard = layer.abandon_on_panic();
            let outcome = worker.expand(problem, layer, share, |states, successors| {
                layer.report(0)?;
                report(states + layer.take_unreported(), successors)
            });
            if outcome.is_err() {
                layer.abandon();
            }
            for helper in helpers {
                if let Ok(helper) = helper.join().unwrap_or_else(|panic| resume_unwind(panic)) {
                    worker.absorb(helper);
                }
            }
            outcome.and_then(|()| report(layer.take_unreported(), 0))
        })
    })
}

fn by_layers<P: Enumerable>(
    problem: &P,
    control: &mut Control<P::Cost>,
    mut expand: impl FnMut(&mut Worker, &Layer<'_>, Report<'_>) -> Result<()>,
) -> Result<Census<P::State>> {
    let marks = Marks::new(problem.state_count())?;
    let mut worker = Worker::new();
    problem.starts().into_iter().for_each(|start| worker.seed(&marks, problem.index_of(&start)));
    let (mut layers, mut blocks) = (Vec::new(), Vec::new());
    loop {
        worker.check(marks.state_count)?;
        if worker.next_blocks.is_empty() {
            break;
        }
        blocks.clear();
        std::mem::swap(&mut blocks, &mut worker.next_blocks);
        blocks.sort_unstable();
        blocks.iter().for_each(|&block| marks.unlist(block));
        worker.lowest.clear();

        let before = control.statistics.expanded;
        let bytes = marks.bytes() + blocks.bytes() + worker.next_blocks.bytes();
        let layer = Layer::new(&marks, &blocks, layers.len() % 2);
        let outcome = expand(&mut worker, &layer, &mut |states, successors| {
            let stored = control.statistics.expanded as usize;
            control.statistics.generated += successors;
            control.allow_states(stored + states as usize)?;
            control.expand(states, || Usage { stored, bytes })
        });
        control.statistics.generated += take(&mut worker.generated);
        control.record(Usage { stored: control.statistics.expanded as usize, bytes });
        outcome?;
        layers.try_push(control.statistics.expanded - before)?;
    }
    let mut deepest = Vec::new();
    worker.lowest.iter().try_for_each(|&index| deepest.try_push(problem.state_at(index)))?;
    Ok(Census { layers, deepest })
}
