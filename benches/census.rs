//! The whole-space engines: beside `pathfinding`'s `bfs_reach`, on threads, and from a saved file.

#[path = "../examples/census/hanoi.rs"]
mod hanoi;
mod harness;
#[path = "../examples/census/pancake.rs"]
mod pancake;
mod peer;

use harness::{measure, print_table};
use puzzle_search::{
    Adapt, CostTable, Enumerable, Searcher, census, cost_table, par_census, par_cost_table,
    unit_problem,
};

fn main() {
    let rows = [
        race("Hanoi, 4 pegs, 12 discs", &hanoi::Hanoi { discs: 12 }),
        race("10 pancakes", &pancake::Pancakes::new(10)),
    ];
    let header = "Space | `bfs_reach` | `census` | bits a state | `par_` over plain | `cost_table` | bytes a state | `par_` over plain | `load` over building";
    print_table(header, rows.into_iter().flatten());
    print_table(
        "Grid, whose layers are thin | `census` | `par_census` over it | with 16 threads",
        [30, 5000].into_iter().filter_map(grid),
    );
}

fn race(name: &str, space: &(impl Enumerable<Cost = u32> + Sync)) -> Option<String> {
    let reached = |table: CostTable| {
        table.as_bytes().iter().filter(|&&cost| cost != CostTable::UNREACHED).count() as u64
    };
    let folder = tempfile::tempdir().ok().filter(|_| harness::is_chosen(name))?;
    let file = folder.path().join("table");
    cost_table(space).expect("the costs fit").save(&file).expect("the folder can be written");
    let [peer, counted, par_counted, built, par_built, loaded] = measure(
        name,
        [
            &mut || peer::bfs_reach::<_, 9>(space),
            &mut || Some(census(space).ok()?.total()),
            &mut || Some(par_census(space).ok()?.total()),
            &mut || cost_table(space).ok().map(reached),
            &mut || par_cost_table(space).ok().map(reached),
            &mut || CostTable::load(&file, space).ok().map(reached),
        ],
    )?;
    let states = space.state_count() as f64;
    Some(format!(
        "{name} | {:.2?} | {:.1}x | {:.2} | {:.2}x | {:.1}x | {:.2} | {:.2}x | {:.0}x",
        peer.time,
        counted.speedup_over(&peer),
        8.0 * counted.peak_heap as f64 / states,
        par_counted.speedup_over(&counted),
        built.speedup_over(&peer),
        built.peak_heap as f64 / states,
        par_built.speedup_over(&built),
        loaded.speedup_over(&built),
    ))
}

fn grid(side: usize) -> Option<String> {
    let steps = |&at: &usize| {
        [(at % side + 1 < side).then_some(at + 1), (at + side < side * side).then_some(at + side)]
            .into_iter()
            .flatten()
    };
    let (name, grid) = (
        format!("Side {side}"),
        unit_problem(0, steps, |_| false).with_index(side * side, |&at| at).with_state_at(|at| at),
    );
    let [plain, all_cores, sixteen] = measure(
        &name,
        [&mut || census(&grid), &mut || par_census(&grid), &mut || {
            Searcher::new().threads(16).par_census(&grid)
        }],
    )?;
    Some(format!(
        "{name} | {:.1?} | {:.2}x | {:.2}x",
        plain.time,
        all_cores.speedup_over(&plain),
        sixteen.speedup_over(&plain)
    ))
}
