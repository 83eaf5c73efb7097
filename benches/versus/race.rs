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
    /// The ratios of each race, for the hashed and the array store.
    ratios: [Vec<Ratios>; 2],
}

struct Ratios {
    speed: f64,
    heap: f64,
    is_large: bool,
}

/// `pathfinding` needs this much for a search of about 10,000 states.
const LARGE_HEAP: usize = 400_000;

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
        let stores = ["hashed", "indexed"].into_iter().zip(ours);
        let ours: Vec<_> = stores.map(|(store, work)| self.measure(name, store, work)).collect();
        self.record(name, peer, &ours);
    }

    pub fn measure(
        &mut self,
        name: &str,
        entrant: &str,
        work: Entrant<'_>,
    ) -> Option<Measured<Answer>> {
        self.harness.measure(name, entrant, work)
    }

    pub fn record(
        &mut self,
        name: &str,
        peer: Option<Measured<Answer>>,
        ours: &[Option<Measured<Answer>>],
    ) {
        let Some(peer) = peer else { return };
        let mut row = format!("{name} | {:.1?} | {}", peer.time, size(peer.peak_heap));
        for (store, ratios) in self.ratios.iter_mut().enumerate() {
            let Some(Some(ours)) = ours.get(store) else {
                row += " | |";
                continue;
            };
            let (speed, heap) =
                (ours.speedup_over(&peer), ours.peak_heap as f64 / peer.peak_heap as f64);
            ratios.push(Ratios { speed, heap, is_large: peer.peak_heap >= LARGE_HEAP });
            row += &format!(" | {speed:.1}x | {heap:.2}");
        }
        self.rows.push(row);
    }

    /// Adds a row that has no part in the means.
    pub fn note(&mut self, row: String) {
        self.rows.push(row);
    }

    pub fn report(mut self) {
        for (name, only_large) in
            [("Geometric mean", false), ("The same, from 10,000 states up", true)]
        {
            let means = self.ratios.each_ref().map(|ratios| {
                let chosen: Vec<_> =
                    ratios.iter().filter(|race| race.is_large || !only_large).collect();
                let mean = |part: fn(&Ratios) -> f64| {
                    (chosen.iter().map(|race| part(race).ln()).sum::<f64>() / chosen.len() as f64)
                        .exp()
                };
                format!("**{:.1}x** | **{:.2}**", mean(|race| race.speed), mean(|race| race.heap))
            });
            self.rows.push(format!("**{name}** | | | {}", means.join(" | ")));
        }
        print_table(
            "Workload | `pathfinding` time | heap | Hashed speed | heap | Indexed speed | heap",
            &self.rows,
        );
    }
}
