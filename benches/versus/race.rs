//! The table: each workload through `pathfinding`, each store, and the loops written by hand.

use puzzle_search::{SearchError, Solution};

use crate::harness::{self, Measured, print_table, size};
use crate::peer::PeerCost;

/// An optimal cost or a count, on which all entrants must agree.
pub type Answer = Option<u64>;

pub fn cost<S, M, C: PeerCost>(found: Result<Option<Solution<S, M, C>>, SearchError>) -> Answer {
    found.expect("no limits are set").map(|solution| C::answer(solution.cost().ordered()))
}

pub fn moves<S, M, C: Copy>(found: Result<Option<Solution<S, M, C>>, SearchError>) -> Answer {
    found.expect("no limits are set").map(|solution| solution.moves().len() as u64)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    Peer,
    Hashed,
    Array,
    HandHashed,
    HandArray,
}

/// Runs a workload. Each entrant is a [`Lane`] and an expression for its answer.
#[macro_export]
macro_rules! race {
    ($races:expr, $name:expr, $($lane:ident: $work:expr),+ $(,)?) => {
        $races.run($name, &[$($crate::race::Lane::$lane),+], &mut [$(&mut || $work),+])
    };
}

/// `pathfinding` needs this much for a search of about 10,000 states.
const LARGE_HEAP: usize = 400_000;

#[derive(Default)]
pub struct Races {
    rows: Vec<String>,
    /// For the hashed and the array store.
    ratios: [Vec<Ratios>; 2],
}

struct Ratios {
    speed: f64,
    heap: f64,
    by_hand: Option<f64>,
    is_large: bool,
}

impl Races {
    pub fn run(
        &mut self,
        name: &str,
        lanes: &[Lane],
        entrants: &mut [harness::Entrant<'_, Answer>],
    ) {
        if let Some(measured) = harness::race(name, entrants) {
            self.record(name, lanes, &measured);
        }
    }

    pub fn record(&mut self, name: &str, lanes: &[Lane], measured: &[Measured<Answer>]) {
        let of = |lane| lanes.iter().position(|&other| other == lane).map(|at| &measured[at]);
        let peer = of(Lane::Peer).expect("every workload has a peer");
        let mut row = format!("{name} | {:.1?} | {}", peer.time, size(peer.peak_heap));
        let stores = [(Lane::Hashed, Lane::HandHashed), (Lane::Array, Lane::HandArray)];
        for ((store, hand), all) in stores.into_iter().zip(&mut self.ratios) {
            let Some(ours) = of(store) else {
                row += " | | |";
                continue;
            };
            let (speed, heap) =
                (ours.speedup_over(peer), ours.peak_heap as f64 / peer.peak_heap as f64);
            let by_hand = of(hand).map(|hand| ours.speedup_over(hand));
            row += &format!(" | {speed:.1}x | {heap:.2} |");
            row.extend(by_hand.map(|speed| format!(" {speed:.2}x")));
            all.push(Ratios { speed, heap, by_hand, is_large: peer.peak_heap >= LARGE_HEAP });
        }
        self.rows.push(row);
    }

    pub fn report(mut self) {
        let groups = [
            ("All", None),
            ("Under 10,000 states", Some(false)),
            ("From 10,000 states up", Some(true)),
        ];
        for (name, is_large) in groups {
            let means = self.ratios.each_ref().map(|all| {
                let sorted = |part: fn(&Ratios) -> Option<f64>| {
                    let chosen = all
                        .iter()
                        .filter(|race| is_large.is_none_or(|large| large == race.is_large));
                    let mut ratios = Vec::from_iter(chosen.filter_map(part));
                    ratios.sort_by(f64::total_cmp);
                    ratios
                };
                let mean = |ratios: Vec<f64>| {
                    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
                };
                let (speed, heap) =
                    (mean(sorted(|race| Some(race.speed))), mean(sorted(|race| Some(race.heap))));
                // A few rows would lift the mean.
                let by_hand = sorted(|race| race.by_hand);
                let by_hand = by_hand.get(by_hand.len() / 2).copied().unwrap_or(f64::NAN);
                // A filter on the command line can leave a group empty.
                format!("**{speed:.1}x** | **{heap:.2}** | **{by_hand:.2}x**")
                    .replace("**NaNx**", "")
                    .replace("**NaN**", "")
            });
            self.rows.push(format!("**{name}** | | | {}", means.join(" | ")));
        }
        let header = "Workload | `pathfinding` time | heap | Hashed speed | heap | over hand | Array speed | heap | over hand";
        print_table(header, self.rows);
    }
}
