//! One row of the table: a workload through `pathfinding` and through each store.

use puzzle_search::{SearchError, Solution};

use crate::harness::{Harness, Measured, print_table, size};
use crate::peer::PeerCost;

/// An optimal cost or a count, on which all entrants must agree.
pub type Answer = Option<u64>;

type Entrant<'a> = &'a mut dyn FnMut() -> Answer;

pub fn cost<S, M, C: PeerCost>(found: Result<Option<Solution<S, M, C>>, SearchError>) -> Answer {
    found.expect("no limits are set").map(|solution| C::answer(solution.cost().ordered()))
}

pub struct Races {
    harness: Harness,
    rows: Vec<String>,
    /// The speed-up and the share of heap in each race, for the hashed and the array store.
    ratios: [Vec<(f64, f64)>; 2],
}

impl Races {
    pub fn from_args() -> Self {
        Self { harness: Harness::from_args(), rows: Vec::new(), ratios: Default::default() }
    }

    /// `ours` is the hashed store and, if the problem is indexed, the array store.
    pub fn run<const STORES: usize>(
        &mut self,
        name: &str,
        peer: Entrant<'_>,
        ours: [Entrant<'_>; STORES],
    ) {
        let peer = self.measure(name, "pathfinding", peer);
        let ours: Vec<_> = ["hashed", "indexed"]
            .into_iter()
            .zip(ours)
            .map(|(store, work)| self.measure(name, store, work))
            .collect();
        let Some(peer) = peer else { return };
        let mut row = format!("{name} | {:.1?} | {}", peer.time, size(peer.peak_heap));
        for (store, ratios) in self.ratios.iter_mut().enumerate() {
            let Some(Some(ours)) = ours.get(store) else {
                row += " | | ";
                continue;
            };
            let (speedup, heap) =
                (ours.speedup_over(&peer), ours.peak_heap as f64 / peer.peak_heap as f64);
            ratios.push((speedup, heap));
            row += &format!(" | {speedup:.1}x | {heap:.2}");
        }
        self.rows.push(row);
    }

    pub fn measure(
        &mut self,
        name: &str,
        entrant: &str,
        work: Entrant<'_>,
    ) -> Option<Measured<Answer>> {
        self.harness.measure(name, entrant, work)
    }

    /// Adds a row that has no part in the means.
    pub fn note(&mut self, row: String) {
        self.rows.push(row);
    }

    pub fn report(mut self) {
        let means = self.ratios.map(|ratios| {
            let mean = |part: fn(&(f64, f64)) -> f64| {
                (ratios.iter().map(part).map(f64::ln).sum::<f64>() / ratios.len() as f64).exp()
            };
            format!("**{:.2}x** | **{:.2}**", mean(|ratio| ratio.0), mean(|ratio| ratio.1))
        });
        self.rows.push(format!("**Geometric mean** | | | {}", means.join(" | ")));
        print_table(
            "Workload | `pathfinding` time | heap | Hashed speed | heap | Indexed speed | heap",
            &self.rows,
        );
    }
}
