//! Every engine against `pathfinding`, on seeded graphs that are large enough for full batches, grown
//! tables and deep queues.

use std::fmt::Debug;
use std::hash::Hash;

use fastrand::Rng;
use pathfinding::prelude as peer;
use puzzle_search::{Heuristic, Indexed, Reversible, SearchProblem};

use crate::engines::*;

/// The states are the numbers below `len`, in the form `S`. Each move adds a stride, and wraps round.
struct Implicit<S> {
    len: usize,
    strides: Vec<usize>,
    dearest: u32,
    goal: usize,
    /// A seeded share of each true cost, and so inconsistent.
    estimates: Vec<u32>,
    pack: fn(usize) -> S,
    unpack: fn(&S) -> usize,
}

impl<S> Implicit<S> {
    /// Long strides make the frontier wide, and short ones narrow. A tenth of the moves are missing.
    fn new(len: usize, seed: u64, pack: fn(usize) -> S, unpack: fn(&S) -> usize) -> Self {
        let mut rng = Rng::with_seed(seed);
        let (moves, longest) =
            [(9, len), (4, 9), (3, len), (2000_usize.div_ceil(len) * 60, len)][seed as usize % 4];
        let mut graph = Self {
            len,
            strides: Vec::from_iter((0..moves).map(|_| rng.usize(..longest))),
            dearest: [1_000_000, 1, 9][seed as usize % 3],
            goal: len - 1 - rng.usize(..len / 8),
            estimates: Vec::new(),
            pack,
            unpack,
        };
        let behind = peer::dijkstra_all(&graph.goal, |&to| graph.moves_into(to));
        let share = |at| behind.get(&at).map_or(0, |&(_, cost)| cost / 16 * rng.u32(7..=8));
        graph.estimates = Vec::from_iter((0..len).map(share));
        graph
    }

    fn price(&self, from: usize, nth: usize) -> Option<u32> {
        let draw = ((from * 131 + nth) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let draw = ((draw ^ draw >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 32) as u32;
        (!draw.is_multiple_of(10)).then_some(draw / 10 % (self.dearest + 1))
    }

    fn moves_from(&self, from: usize) -> impl Iterator<Item = (usize, u32)> {
        let strides = self.strides.iter().enumerate();
        strides.filter_map(move |(nth, by)| Some(((from + by) % self.len, self.price(from, nth)?)))
    }

    fn moves_into(&self, to: usize) -> impl Iterator<Item = (usize, u32)> {
        let sources = self.strides.iter().map(move |by| (to + self.len - by) % self.len);
        sources.enumerate().filter_map(|(nth, from)| Some((from, self.price(from, nth)?)))
    }
}

impl<S: Clone + Eq + Hash> SearchProblem for Implicit<S> {
    type State = S;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = S> {
        [(self.pack)(0)]
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.unpack)(state) == self.goal
    }

    fn successors(&self, state: &S, mut emit: impl FnMut((), S, u32)) {
        self.moves_from((self.unpack)(state))
            .for_each(|(to, cost)| emit((), (self.pack)(to), cost));
    }
}

impl<S: Clone + Eq + Hash> Heuristic for Implicit<S> {
    fn estimate(&self, state: &S) -> u32 {
        self.estimates[(self.unpack)(state)]
    }
}

impl<S: Clone + Eq + Hash> Reversible for Implicit<S> {
    fn goals(&self) -> impl IntoIterator<Item = S> {
        [(self.pack)(self.goal)]
    }

    fn predecessors(&self, state: &S, mut emit: impl FnMut(S, u32)) {
        self.moves_into((self.unpack)(state))
            .for_each(|(from, cost)| emit((self.pack)(from), cost));
    }
}

impl<S: Clone + Eq + Hash> Indexed for Implicit<S> {
    fn state_count(&self) -> usize {
        self.len
    }

    fn index_of(&self, state: &S) -> usize {
        (self.unpack)(state)
    }
}

/// Checks a new searcher's answers on each of `graphs`, given as a size and a seed. A reused one that
/// goes in steps has to do the very same work.
fn assert_optimal<S>(graphs: &[(usize, u64)], pack: fn(usize) -> S, unpack: fn(&S) -> usize)
where
    S: Clone + Debug + Eq + Hash + Send + Sync + 'static,
{
    let mut reused = searchers_for::<Implicit<S>>();
    for &(len, seed) in graphs {
        let graph = Implicit::new(len, seed, pack, unpack);
        let is_goal = |&at: &usize| at == graph.goal;
        let cheapest = peer::dijkstra(&0, |&at| graph.moves_from(at), is_goal).map(|path| path.1);
        let shortest = peer::bfs(&0, |&at| graph.moves_from(at).map(|(to, _)| to), is_goal);
        let engines = OPTIMAL.iter().filter(|&engine| {
            len < 5000 || ![Beam, Idastar, ParIdastar, AstarPaths, Explore].contains(engine)
        });
        let stores =
            |engine| if [ParBfs, ParDijkstra, ParAstar].contains(engine) { 0..1 } else { 0..2 };
        for (store, &engine) in
            engines.flat_map(|engine| stores(engine).map(move |at| (at, engine)))
        {
            let case = format!("{len} states, seed {seed}, {engine:?}, store {store}");
            let mut fresh = searchers_for::<Implicit<S>>();
            let found = fresh[store].solve(engine, &graph).expect("no limit is set");
            if STEPPED.contains(&engine) || len < 5000 && !THREADED.contains(&engine) {
                reused[store].limit(Limits { step: Some(7), ..Limits::NONE });
                assert!(reused[store].solve(engine, &graph) == Ok(found.clone()), "{case}");
                let work = [&fresh, &reused].map(|each| each[store].statistics().generated);
                assert_eq!(work[0], work[1], "{case}");
            }
            if let Some(path) = &found {
                let price = |[from, to]: &[S; 2]| {
                    let moves = graph.moves_from(unpack(from)).filter(|step| step.0 == unpack(to));
                    moves.map(|(_, cost)| cost).min()
                };
                assert_eq!(
                    path.states().array_windows().map(price).sum::<Option<u32>>(),
                    Some(path.cost()),
                    "{case}"
                );
            }
            if BY_MOVES.contains(&engine) {
                let lengths =
                    (found.map(|path| path.states().len()), shortest.as_ref().map(Vec::len));
                assert_eq!(lengths.0, lengths.1, "{case}");
            } else {
                assert_eq!(found.map(|path| path.cost()), cheapest, "{case}");
            }
        }
    }
}

#[test]
fn plain_states() {
    assert_optimal(
        &[(100_000, 6), (8000, 0), (20_000, 5), (3000, 10), (300, 7), (2000, 1)],
        |at| at,
        |&at| at,
    );
}

#[test]
fn array_states() {
    let pack = |at: usize| [at as u16, (at >> 16) as u16, 7, 7, 7];
    let unpack = |state: &[u16; 5]| usize::from(state[0]) | usize::from(state[1]) << 16;
    assert_optimal(&[(30_000, 2), (3000, 4), (2000, 17), (400, 3)], pack, unpack);
}

#[test]
fn heap_states() {
    let graphs = [(10_000, 8), (10_000, 13), (2000, 6), (300, 11)];
    assert_optimal(&graphs, |at| vec![at; 1 + at % 3], |state| state[0]);
}
