//! Smaller questions: the hash table beside `hashbrown`, awkward keys, and the price of steps.

mod harness;
#[path = "versus/map.rs"]
#[allow(dead_code, reason = "the other benchmark uses the rest")]
mod map;
mod peer;
mod scramble;
#[path = "../examples/common/tiles.rs"]
mod tiles;

use std::hash::{BuildHasher, Hash};
use std::task::Poll;
use std::time::Duration;

use fastrand::Rng;
use harness::{measure, print_table};
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use map::{Map, ROOK};
use puzzle_search::{
    AStar, Adapt, Bfs, Dijkstra, Engine, IdaStar, SearchProblem, Searcher, Store, unit_problem,
};
use scramble::scrambled;
use tiles::Tiles;

fn main() {
    let map = |side| Map::new(side, side, 0.2, &mut Rng::with_seed(1));
    let rows = [
        table("A map of 800 states", &map(32).crossing(ROOK).with_goal(|_| false)),
        table("A map of 8,000 states", &map(100).crossing(ROOK).with_goal(|_| false)),
        table("The 8-puzzle, 181,440 states", &Tiles::new(3, 3).with_goal(|_| false)),
        table("The 5×2 puzzle, 1,814,400 states", &Tiles::new(5, 2).with_goal(|_| false)),
    ];
    print_table(
        "BFS of | with `hashbrown::HashTable` | this crate over it",
        rows.into_iter().flatten(),
    );

    let header = "Time beside random keys | `u64 << 2` | `u64 << 40` | bitboards | `u128 << 104`";
    print_table(header, [12, 16, 21].into_iter().filter_map(keys));

    let (puzzle, large) = (scrambled(&Tiles::new(4, 4), 60, &mut Rng::with_seed(3)), map(1000));
    let rows = [
        frames("`AStar`, a 15-puzzle", Searcher::new, AStar, &puzzle),
        frames("`IdaStar`, a 15-puzzle", Searcher::new, IdaStar, &puzzle),
        frames("`Dijkstra`, a map", Searcher::new, Dijkstra, &large.crossing(ROOK)),
        frames("`Bfs`, a map, array store", Searcher::indexed, Bfs, &large.crossing(ROOK)),
    ];
    print_table("Run | in one step | time in 2 ms frames", rows.into_iter().flatten());
}

/// The same layout of states and parents, and the same hash, with only the table changed.
fn table(name: &str, problem: &impl SearchProblem) -> Option<String> {
    let hasher = foldhash::fast::FixedState::default();
    let swiss = &mut || {
        let (mut states, mut parents, mut ids) =
            (vec![peer::start(problem)], vec![0], HashTable::new());
        ids.insert_unique(hasher.hash_one(&states[0]), 0_u32, |_| 0);
        let mut at = 0;
        while let Some(state) = states.get(at).cloned() {
            problem.successors(&state, |_, next, _| {
                let stored = |&id: &u32| &states[id as usize];
                let entry = ids.entry(
                    hasher.hash_one(&next),
                    |id| *stored(id) == next,
                    |id| hasher.hash_one(stored(id)),
                );
                if let Entry::Vacant(vacancy) = entry {
                    vacancy.insert(states.len() as u32);
                    states.push(next);
                    parents.push(at as u32);
                }
            });
            at += 1;
        }
        std::hint::black_box(parents).len()
    };
    let [theirs, ours] = measure(name, [swiss, &mut || stored(problem)])?;
    Some(format!("{name} | {:.1?} | {:.2}x", theirs.time, ours.speedup_over(&theirs)))
}

fn stored(problem: &impl SearchProblem) -> usize {
    let mut searcher = Searcher::new();
    assert!(matches!(searcher.bfs(problem), Ok(None)));
    searcher.statistics().stored
}

/// Stores `2^bits` keys, each reached twice.
fn keys(bits: u32) -> Option<String> {
    /// The number comes along to make the moves, and only the key is hashed.
    #[derive(Clone, PartialEq, Eq)]
    struct Keyed<K>(u64, K);

    impl<K: Hash> Hash for Keyed<K> {
        fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
            self.1.hash(hasher);
        }
    }

    fn fill<K: Clone + Eq + Hash>(bits: u32, key: impl Fn(u64) -> K) -> usize {
        let moves = |state: &Keyed<K>| {
            [0, 1].map(|bit| (2 * state.0 + bit) % (1 << bits)).map(|n| Keyed(n, key(n)))
        };
        stored(&unit_problem(Keyed(0, key(0)), moves, |_| false))
    }

    let random = |n: u64| Rng::with_seed(n).u64(..);
    let name = format!("{} states", 1 << bits);
    let [narrow, by_2, by_40, boards, wide, by_104] = measure(
        &name,
        [
            &mut || fill(bits, random),
            &mut || fill(bits, |n| n << 2),
            &mut || fill(bits, |n| n << 40),
            // A piece on each of four ranks.
            &mut || {
                fill(bits, |n| {
                    (0..4)
                        .map(|piece| 1_u64.rotate_left(16 * piece + (n >> (4 * piece) & 15) as u32))
                        .sum::<u64>()
                        ^ n >> 16 << 59
                })
            },
            &mut || fill(bits, |n| u128::from(random(n)) << 64 | u128::from(n)),
            &mut || fill(bits, |n| u128::from(n) << 104),
        ],
    )?;
    let [a, b, c, d] = [
        narrow.speedup_over(&by_2),
        narrow.speedup_over(&by_40),
        narrow.speedup_over(&boards),
        wide.speedup_over(&by_104),
    ];
    Some(format!("{name} | {a:.2} | {b:.2} | {c:.2} | {d:.2}"))
}

fn frames<'a, P: SearchProblem, T: Store<P>>(
    name: &str,
    searcher: fn() -> Searcher<P::State, P::Cost, T>,
    engine: impl Engine<&'a P, T> + Copy,
    problem: &'a P,
) -> Option<String> {
    let whole = &mut || {
        searcher()
            .start(engine, problem)
            .step(u64::MAX)
            .map(|step| step.map(|found| found.is_some()))
    };
    let framed = &mut || {
        let mut run = searcher().start(engine, problem);
        loop {
            if let Poll::Ready(found) = run.step_for(Duration::from_millis(2))? {
                return Ok(Poll::Ready(found.is_some()));
            }
        }
    };
    let [whole, framed] = measure(name, [whole, framed])?;
    Some(format!("{name} | {:.1?} | {:.2}", whole.time, whole.speedup_over(&framed)))
}
