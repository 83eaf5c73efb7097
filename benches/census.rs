//! `census` and `par_census` beside `pathfinding`'s `bfs_reach`, and `cost_table`.

#[path = "../examples/census/hanoi.rs"]
mod hanoi;
mod harness;
#[path = "../examples/census/pancake.rs"]
mod pancake;
mod peer;

use harness::{Harness, print_table};
use puzzle_search::{CostTable, Enumerable, census, cost_table, par_census};

fn main() {
    let mut harness = Harness::from_args();
    let rows = [
        race(&mut harness, "Hanoi, 4 pegs, 12 discs", &hanoi::Hanoi { discs: 12 }),
        race(&mut harness, "10 pancakes", &pancake::Pancakes::new(10)),
    ];
    let header = "Space | `bfs_reach` | `census` | bits a state | `par_census` over `census` | `cost_table` | bytes a state";
    print_table(header, &rows.into_iter().flatten().collect::<Vec<_>>());
}

fn race(
    harness: &mut Harness,
    name: &str,
    space: &(impl Enumerable<Cost = u32> + Sync),
) -> Option<String> {
    let reached = |table: CostTable| {
        table.as_bytes().iter().filter(|&&cost| cost != CostTable::UNREACHED).count() as u64
    };
    let peer = harness.measure(name, "pathfinding", &mut || peer::reach::<_, 9>(space));
    let alone = harness.measure(name, "census", &mut || Some(census(space).ok()?.total()));
    let together =
        harness.measure(name, "par_census", &mut || Some(par_census(space).ok()?.total()));
    let table = harness.measure(name, "cost_table", &mut || cost_table(space).ok().map(reached));
    let (peer, alone, together, table) = (peer?, alone?, together?, table?);
    let states = space.state_count() as f64;
    Some(format!(
        "{name} | {:.2?} | {:.1}x | {:.2} | {:.2}x | {:.1}x | {:.2}",
        peer.time,
        alone.speedup_over(&peer),
        8.0 * alone.peak_heap as f64 / states,
        together.speedup_over(&alone),
        table.speedup_over(&peer),
        table.peak_heap as f64 / states,
    ))
}
