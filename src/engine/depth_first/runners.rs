//! Handing a round's roots to the divers, on one thread or on several.

use std::ops::ControlFlow;

use super::dive::{BATCH_STATES, Diver, Round, Stop};
use crate::engine::workers::Workers;
use crate::model::error::Result;
use crate::model::problem::Heuristic;
use crate::store::id::Id;
use crate::store::meter::Meter;
use crate::store::queue::Ticket;

/// Searches a round, or the rest of one.
pub(crate) trait RoundRunner<P: Heuristic> {
    fn run(&mut self, dives: RoundOfDives<'_, P>, meter: &mut Meter) -> Result<Stop>;
}

/// A round, A*'s open states, how many of those it has taken, and who dives below them.
pub(crate) struct RoundOfDives<'a, P: Heuristic> {
    pub(super) round: Round<'a, P>,
    pub(super) open: &'a [Ticket<P::Cost, Id>],
    pub(super) taken: &'a mut usize,
    pub(super) divers: &'a mut Vec<Diver<P::State, P::Cost>>,
}

/// On the calling thread, where a round can pause.
pub(crate) struct Alone;

impl<P: Heuristic> RoundRunner<P> for Alone {
    fn run(&mut self, dives: RoundOfDives<'_, P>, meter: &mut Meter) -> Result<Stop> {
        let RoundOfDives { round, open, taken, divers } = dives;
        loop {
            let stop = divers[0].dive(&round, meter)?;
            let roots = open[*taken..].chunks(BATCH_STATES).next();
            let (Stop::Exhausted, Some(roots)) = (stop, roots) else { return Ok(stop) };
            *taken += roots.len();
            divers[0].begin(&round, roots, meter)?;
        }
    }
}

impl<P: Heuristic<State: Send + Sync, Cost: Send + Sync> + Sync> RoundRunner<P> for Workers {
    fn run(&mut self, dives: RoundOfDives<'_, P>, meter: &mut Meter) -> Result<Stop> {
        let RoundOfDives { round, open, divers, .. } = dives;
        let (losses, per_job) = (divers[0].losses.bound, (open.len() / 256).clamp(1, BATCH_STATES));
        let jobs = open.len().div_ceil(per_job);
        let stop = self.share(
            jobs,
            divers,
            || Diver::new(losses),
            meter,
            |diver, job, meter| {
                diver.begin(
                    &round,
                    &open[job * per_job..open.len().min((job + 1) * per_job)],
                    meter,
                )?;
                Ok(match diver.dive(&round, meter)? {
                    Stop::Exhausted => ControlFlow::Continue(()),
                    stop => ControlFlow::Break(stop),
                })
            },
        )?;
        if let [first, others @ ..] = &mut divers[..] {
            others.iter_mut().try_for_each(|other| first.absorb(other, meter))?;
        }
        Ok(stop.unwrap_or(Stop::Exhausted))
    }
}
