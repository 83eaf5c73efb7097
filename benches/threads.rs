//! `par_bfs`, `par_dijkstra` and `par_astar` beside their plain forms, on dear and cheap moves.

#[path = "versus/grid.rs"]
mod grid;
mod harness;
mod scramble;
#[path = "../examples/common/tiles.rs"]
mod tiles;

use std::hash::Hash;
use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;
use grid::Grid;
use harness::{measure, print_table};
use puzzle_search::{
    Adapt, Heuristic, SearchProblem, astar, bfs, dijkstra, par_astar, par_bfs, par_dijkstra,
};
use scramble::scrambled;
use tiles::Tiles;

/// A problem whose expansions take some more steps of arithmetic, and whose states have another form.
struct Dressed<P: SearchProblem, S> {
    inner: P,
    steps: u32,
    pack: fn(P::State) -> S,
    unpack: fn(&S) -> P::State,
}

fn labour(steps: u32) {
    (0..steps).fold(1_u64, |sum, _| black_box(sum.wrapping_mul(0x9E37_79B9_7F4A_7C15)));
}

impl<P: SearchProblem, S: Clone + Eq + Hash> SearchProblem for Dressed<P, S> {
    type State = S;
    type Move = P::Move;
    type Cost = P::Cost;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        self.inner.starts().into_iter().map(self.pack)
    }

    fn is_goal(&self, state: &S) -> bool {
        self.inner.is_goal(&(self.unpack)(state))
    }

    fn successors(&self, state: &S, mut emit: impl FnMut(P::Move, S, P::Cost)) {
        labour(self.steps);
        self.inner.successors(&(self.unpack)(state), |label, next, cost| {
            emit(label, (self.pack)(next), cost)
        });
    }
}

impl<P: Heuristic, S: Clone + Eq + Hash> Heuristic for Dressed<P, S> {
    fn estimate(&self, state: &S) -> P::Cost {
        self.inner.estimate(&(self.unpack)(state))
    }
}

fn main() {
    let began = Instant::now();
    labour(20_000_000);
    let steps_per_micro = 20e6 / began.elapsed().div_duration_f64(Duration::from_micros(1));
    let steps = |micros: f64| (micros * steps_per_micro) as u32;
    let puzzle = |side, moves| scrambled(&Tiles::new(side, side), moves, &mut Rng::with_seed(3));
    let (near, far) = (puzzle(4, 14), puzzle(4, 40));
    let plain = |inner: &Tiles, micros| Dressed {
        inner: inner.clone(),
        steps: steps(micros),
        pack: |board| board,
        unpack: |&board| board,
    };
    let heaped = |inner: &Tiles, micros| Dressed {
        inner: inner.clone(),
        steps: steps(micros),
        pack: |board| vec![board],
        unpack: |boards| boards[0],
    };
    let grid = |side, dearest| {
        Grid::<u32>::new(side, 1, move |rng| rng.u32(1..=dearest)).with_heuristic(|_| 0)
    };
    let on_grid = |side, dearest, micros| Dressed {
        inner: grid(side, dearest),
        steps: steps(micros),
        pack: |place| place,
        unpack: |&place| place,
    };

    let mut rows = Vec::new();
    for micros in [5.0, 1.0, 0.3, 0.0] {
        rows.push(row(
            &format!("15-puzzle, {micros} µs more"),
            &plain(&near, micros),
            &plain(&far, micros),
        ));
    }
    for micros in [5.0, 0.0] {
        rows.push(row(
            &format!("15-puzzle in a `Vec`, {micros} µs more"),
            &heaped(&near, micros),
            &heaped(&far, micros),
        ));
    }
    for (name, side, dearest) in [
        ("Costs 1 to 9", 200, 9),
        ("Thin layers", 24, 1),
        ("Distinct costs", 100, 1_000_000),
        ("9 states", 3, 9),
    ] {
        for micros in [5.0, 0.0] {
            let grid = on_grid(side, dearest, micros);
            rows.push(row(&format!("{name}, side {side}, {micros} µs more"), &grid, &grid));
        }
    }
    print_table(
        "Each expansion | `par_bfs` | `par_dijkstra` | `par_astar`",
        rows.into_iter().flatten(),
    );
}

/// A* takes a problem of its own, so that it has as much to do.
fn row<P>(name: &str, blind: &P, informed: &P) -> Option<String>
where
    P: Heuristic<State: Send + Sync, Cost = u32> + Sync,
{
    let cost = |found: Result<Option<puzzle_search::SolutionOf<P>>, _>| Some(found.ok()??.cost());
    let measured = measure(
        name,
        [
            &mut || cost(bfs(blind)),
            &mut || cost(par_bfs(blind)),
            &mut || cost(dijkstra(blind)),
            &mut || cost(par_dijkstra(blind)),
            &mut || cost(astar(informed)),
            &mut || cost(par_astar(informed)),
        ],
    )?;
    let speedups = measured
        .as_chunks()
        .0
        .iter()
        .map(|[plain, threaded]| format!("{:.2}x", threaded.speedup_over(plain)));
    Some(format!("{name} | {}", Vec::from_iter(speedups).join(" | ")))
}
