//! One table of cases, run against every engine on both stores.

use std::assert_matches;
use std::cmp::Ordering;

use puzzle_search::{Cost, Indexed, Reversible, SearchError, SearchProblem, Searcher};

use crate::deepening::crowded;
use crate::engines::*;
use crate::graph::Graph;

#[derive(Clone, Debug)]
enum Expect<C> {
    Costs(C),
    /// The solution takes exactly these edges.
    Takes(&'static [usize]),
    NoSolution,
    /// The error's message holds this.
    Fails(&'static str),
}

use Expect::*;

struct Case<C> {
    name: &'static str,
    engines: &'static [Engine],
    graph: Graph<C>,
    limits: Limits<C>,
    expect: Expect<C>,
}

fn case<C>(
    name: &'static str,
    engines: &'static [Engine],
    graph: Graph<C>,
    expect: Expect<C>,
) -> Case<C> {
    Case { name, engines, graph, limits: Limits::NONE, expect }
}

impl<C> Case<C> {
    fn max_cost(mut self, limit: C) -> Self {
        self.limits.cost = Some(limit);
        self
    }

    fn max_states(mut self, limit: usize) -> Self {
        self.limits.states = Some(limit);
        self
    }
}

impl<C: Cost + Ord + Send + Sync> Case<C> {
    fn assert(
        &self,
        searcher: &mut dyn AnySearcher<Graph<C>>,
        engine: Engine,
        graph: &Graph<C>,
        how: &str,
    ) {
        let outcome = searcher.solve(engine, graph);
        if let Ok(Some(solution)) = &outcome {
            graph.assert_plays(solution);
            assert!(solution.states().last().is_some_and(|end| graph.is_goal(end)));
        }
        let Self { name, expect, .. } = self;
        let holds = match (expect, &outcome) {
            (Costs(_) | Takes(_), Ok(Some(_))) if engine == Dfs => true,
            (Costs(cost), Ok(Some(solution))) => solution.cost() == *cost,
            (Takes(edges), Ok(Some(solution))) => solution.moves() == *edges,
            (NoSolution, Ok(None)) => true,
            (Fails(cause), Err(error)) => error.to_string().contains(cause),
            _ => false,
        };
        assert!(holds, "{name}, {engine:?}, {how}: expected {expect:?}, got {outcome:?}");
    }
}

/// One searcher for each store runs all the cases, so each case also tests reuse after the others.
fn check<C: Cost + Ord + Send + Sync + 'static>(cases: Vec<Case<C>>) {
    for (store, mut searcher) in ["hashed", "array"].into_iter().zip(searchers()) {
        for case in &cases {
            for &engine in case.engines {
                searcher.limit(case.limits);
                case.assert(&mut *searcher, engine, &case.graph, store);
                if engine == Idastar
                    && store == "hashed"
                    && case.limits.states.is_none()
                    && case.graph.state_count < 99
                {
                    case.assert(&mut *searcher, engine, &crowded(&case.graph), "in dives");
                }
                if STEPPED.contains(&engine) {
                    searcher.limit(Limits { step: Some(1), ..case.limits });
                    case.assert(&mut *searcher, engine, &case.graph, "in steps");
                }
            }
        }
    }
}

/// A graph from state 0 to `goal`.
fn to<C: Cost>(goal: usize, edges: &[(usize, usize, C)]) -> Graph<C> {
    Graph::new(edges, &[0], &[goal])
}

/// The engines that know whether a dropped path's state was reached another way.
const EXACT: &[Engine] = &[Dfs, Dijkstra, Astar, Beam, OptimalPaths, AstarPaths];

const BIG: u32 = 3_000_000_000;

#[test]
fn shapes_of_graph() {
    let detour = || to(3, &[(0, 3, 9), (0, 1, 1), (1, 2, 1), (2, 3, 1)]);
    let stale = [
        (0, 1, 1),
        (0, 4, 20),
        (1, 2, 1),
        (1, 4, 15),
        (2, 3, 1),
        (2, 4, 10),
        (3, 4, 1),
        (4, 5, 50),
    ];
    let free_cycle = [(0, 1, 2), (1, 2, 0), (2, 3, 0), (3, 1, 0), (2, 4, 3), (3, 4, 3)];
    let inconsistent =
        to(3, &[(0, 1, 2), (0, 2, 7), (1, 2, 2), (2, 3, 10)]).estimated(&[0, 11, 1, 0]);
    check::<u32>(vec![
        case(
            "a start is a goal",
            ALL,
            Graph::new(&[(0, 1, 1), (1, 2, 1)], &[0, 2], &[2]),
            Takes(&[]),
        ),
        case("no starts", ALL, Graph::new(&[(0, 1, 1)], &[], &[1]), NoSolution),
        case("no goals", ALL, Graph::new(&[(0, 1, 1)], &[0], &[]), NoSolution),
        case("no states", ALL, Graph::new(&[], &[], &[]), NoSolution),
        case(
            "several ends",
            ALL,
            Graph::new(&[(0, 1, 1), (1, 2, 1), (3, 4, 1)], &[0, 3, 3], &[2, 4, 4]),
            Takes(&[2]),
        ),
        case("fewest moves", BY_MOVES, detour(), Takes(&[0])),
        case("least cost", BY_COST, detour(), Takes(&[1, 2, 3])),
        case("a one-way move", ALL, to(1, &[(1, 0, 1)]), NoSolution),
        case("self-loops", ALL, to(1, &[(0, 0, 0), (0, 0, 1), (0, 1, 4), (1, 1, 0)]), Takes(&[2])),
        case(
            "parallel moves",
            ALL,
            to(2, &[(0, 1, 8), (0, 1, 3), (0, 1, 6), (1, 2, 1)]),
            Takes(&[1, 3]),
        ),
        case("a free cycle", ALL, to(4, &free_cycle), Costs(5)),
        case(
            "a cycle and no way out",
            ALL,
            to(3, &[(0, 1, 1), (1, 2, 1), (2, 0, 1), (3, 0, 1)]),
            NoSolution,
        ),
        case(
            "a free cycle and no way out",
            ALL,
            to(3, &[(0, 1, 0), (1, 2, 0), (2, 0, 0)]),
            NoSolution,
        ),
        case("stale queue entries", BY_COST, to(5, &stale), Takes(&[0, 2, 4, 6, 7])),
        case("an inconsistent estimate", BY_COST, inconsistent, Takes(&[0, 2, 3])),
    ]);

    // Once in the search, and once more when the solution is replayed.
    let graph = to::<u32>(5, &stale);
    assert_matches!(Searcher::new().dijkstra(&graph), Ok(Some(_)));
    assert_eq!(graph.expansions(4), 2);
}

#[test]
fn overflow() {
    let off_path = to(2, &[(0, 1, 4_000_000_000), (1, 2, 400_000_000), (0, 2, 4_100_000_000)]);
    let reached_later = || to(4, &[(0, 1, BIG), (1, 3, BIG), (0, 2, BIG + 1), (2, 3, 1)]);
    let beyond = || to(3, &[(0, 1, BIG), (1, 2, BIG), (0, 3, BIG + 1)]);
    let dead_end = to(3, &[(0, 1, 1), (0, 2, 2), (2, 3, 2)]).estimated(&[0, u32::MAX, 0, 0]);
    let unreachable = || to(3, &[(0, 1, BIG), (1, 2, BIG)]);
    check::<u32>(vec![
        case("off the path", ALL, off_path, Takes(&[2])),
        case("on the path", ALL, Graph::chain(2, BIG), Fails("overflow")),
        case("on a long path", ALL, Graph::chain(9, BIG), Fails("4294967295")),
        case("the greatest cost", ALL, to(2, &[(0, 1, u32::MAX - 1), (1, 2, 1)]), Costs(u32::MAX)),
        case("its state is reached later", EXACT, reached_later(), NoSolution),
        case("its state is reached later", &[Explore, Reach], reached_later(), NoSolution),
        case("beside a solution", TO_A_GOAL, beyond(), Takes(&[2])),
        case("beside a solution", &[Explore, Reach], beyond(), Fails("overflow")),
        case("no goal, and a state out of reach", EXACT, unreachable(), Fails("overflow")),
        case("BFS ignores it", BY_MOVES, unreachable(), NoSolution),
        case("a MAX estimate", INFORMED, dead_end, Costs(4)),
    ]);
}

#[test]
fn dead_ends() {
    const DEAD: u32 = u32::MAX;
    let chain =
        |cost, estimates: [u32; 4]| to(3, &[(0, 1, cost), (1, 2, cost)]).estimated(&estimates);
    let dearest = || Graph::chain(1, u32::MAX).estimated(&[u32::MAX, 0]);
    check::<u32>(vec![
        case("on the way", INFORMED, chain(1, [0, DEAD, 0, 0]), NoSolution),
        case("under a limit", INFORMED, chain(1, [0, DEAD, 0, 0]), NoSolution).max_cost(9),
        case("past a limit", INFORMED, chain(10, [0, DEAD, 0, 0]), NoSolution).max_cost(9),
        case("past an overflow", INFORMED, chain(BIG, [0, 0, DEAD, 0]), NoSolution),
        case("from the start", INFORMED, chain(1, [DEAD; 4]), NoSolution),
        case("from the start", INFORMED, chain(1, [DEAD, 0, 0, 0]), NoSolution).max_cost(0),
        case("not stored", &[Astar], chain(1, [0, DEAD, 0, 0]), NoSolution).max_states(1),
        case("an optimum of MAX", INFORMED, dearest(), Costs(u32::MAX)),
    ]);
}

#[test]
fn limits() {
    let chain = || Graph::chain(3, 2);
    let dear_first = || to(2, &[(0, 2, 9), (0, 1, 1), (1, 2, 1)]);
    let ring = || to(3, &[(0, 1, 2), (1, 2, 2), (2, 0, 2)]);
    const FORWARD: &[Engine] =
        &[Dfs, Bfs, Dijkstra, Astar, Beam, OptimalPaths, AstarPaths, Explore, Reach];
    const BOTH_ENDS: &[Engine] = &[BidirectionalBfs, BidirectionalDijkstra];
    check::<u32>(vec![
        case("cost, inclusive", ALL, chain(), Costs(6)).max_cost(6),
        case("cost, one short", TO_A_GOAL, chain(), Fails("max_cost = 5")).max_cost(5),
        case("cost, zero", ALL, Graph::chain(3, 0), Costs(0)).max_cost(0),
        case("cost, zero and short", TO_A_GOAL, chain(), Fails("max_cost = 0")).max_cost(0),
        case("cost, BFS takes no longer path", BY_MOVES, dear_first(), Fails("max_cost"))
            .max_cost(5),
        case("cost, a dear move", BY_COST, dear_first(), Costs(2)).max_cost(5),
        case("cost, all reached", EXACT, ring(), NoSolution).max_cost(4),
        case("cost, all reached", BY_MOVES, ring(), NoSolution).max_cost(4),
        case(
            "cost, one left out",
            &[Bfs, Dijkstra, Astar, Idastar, OptimalPaths],
            ring(),
            Fails("max_cost"),
        )
        .max_cost(3),
        case("cost, before the states run out", TO_A_GOAL, Graph::chain(99, 1), Fails("max_cost"))
            .max_cost(5)
            .max_states(40),
        case("cost, not overflow", TO_A_GOAL, Graph::chain(4, BIG), Fails("max_cost"))
            .max_cost(u32::MAX),
        case("states, inclusive", FORWARD, chain(), Costs(6)).max_states(4),
        case("states, one short", FORWARD, chain(), Fails("max_states = 3")).max_states(3),
        case("states, both ends", &[BidirectionalBfs], chain(), Costs(6)).max_states(5),
        case("states, both ends short", BOTH_ENDS, chain(), Fails("max_states = 4")).max_states(4),
        case("states, a start is a goal", ALL, Graph::chain(0, 1), Costs(0)).max_states(1),
        case("states, expansions", &[Idastar], chain().estimated(&[6, 4, 2, 0]), Costs(6))
            .max_states(3),
        case(
            "states, expansions short",
            &[Idastar],
            chain().estimated(&[6, 4, 2, 0]),
            Fails("max_states"),
        )
        .max_states(2),
        case("states, zero and no starts", ALL, Graph::new(&[], &[], &[0]), NoSolution)
            .max_states(0),
        case("states, a repeated dead end", &[Idastar], Graph::new(&[], &[0, 0], &[1]), NoSolution)
            .max_states(1),
        case(
            "states, many starts",
            ALL,
            Graph::new(&[(99, 100, 1)], &Vec::from_iter(0..100), &[100]),
            Costs(1),
        )
        .max_states(999),
        case("cost, the last move overflows", TO_A_GOAL, Graph::chain(2, BIG), Fails("max_cost"))
            .max_cost(BIG + 1),
        case("states, zero", ALL, chain(), Fails("max_states = 0")).max_states(0),
        case("states, repeated starts", FORWARD, Graph::new(&[], &[0, 0, 0], &[0]), Costs(0))
            .max_states(1),
    ]);
}

#[test]
fn pairs() {
    let pushes_first = to(2, &[(0, 2, (2, 0)), (0, 1, (0, 90)), (1, 2, (1, 90))]);
    let could_win = || to(2, &[(0, 1, (0, 200)), (1, 2, (0, 200)), (0, 2, (1, 0))]);
    let cannot_win = to(2, &[(0, 1, (0, 200)), (1, 2, (2, 200)), (0, 2, (1, 0))]);
    let beaten = to(2, &[(0, 1, (0, 200)), (1, 0, (0, 200)), (1, 2, (1, 0))]);
    let beaten_later = to(
        4,
        &[(0, 1, (0, 200)), (1, 2, (0, 100)), (0, 3, (0, 201)), (3, 2, (0, 54)), (2, 4, (1, 0))],
    );
    // Dear side roads make one end the larger, or both ends stop short, so that another sees the
    // overflow.
    let side_roads = Vec::from_iter((3..9).map(|aside| (0, aside, (5, 0))));
    let seen_backwards = to(2, &[could_win().edges, side_roads].concat());
    let main_road = [(0, 1, (0, 200)), (1, 2, (1, 0)), (2, 3, (0, 200)), (0, 3, (2, 0))];
    let seen_between = to(
        3,
        &[main_road, [(0, 4, (1, 0)), (4, 5, (0, 1)), (6, 3, (1, 0)), (7, 6, (0, 1))]].concat(),
    );
    let by_estimate = could_win().estimated(&[(0, 0), (0, 200), (0, 0)]);
    let negative = [(0, 1, 1), (1, 2, -1), (1, 3, 2), (2, 4, 5), (4, 3, -9), (0, 3, 4)]
        .map(|(a, b, cost)| (a, b, (cost, 0)));
    check::<(i8, u8)>(vec![
        case("first field first", BY_COST, pushes_first, Costs((1, 180))),
        case("the second overflows and could win", BY_COST, could_win(), Fails("overflow")),
        case("the same, seen from the goal", BY_COST, seen_backwards, Fails("overflow")),
        case("the same, seen where the ends meet", BY_COST, seen_between, Fails("overflow")),
        case("the same under a limit", BY_COST, could_win(), Fails("overflow")).max_cost((5, 0)),
        case("the same in an estimate", INFORMED, by_estimate, Fails("overflow")),
        case("the second overflows and cannot win", ALL, cannot_win, Costs((1, 0))),
        case("the second overflows on the way back", ALL, beaten, Costs((1, 200))),
        case(
            "the second overflows and is beaten later",
            &[Dijkstra, Astar, Beam, OptimalPaths, AstarPaths, Explore, Reach],
            beaten_later,
            Costs((1, 255)),
        ),
        case("the first overflows", ALL, Graph::chain(2, (100, 0)), Fails("overflow")),
        case(
            "BFS goes on past the second field",
            BY_MOVES,
            to(9, &[(0, 1, (0, 200)), (1, 2, (0, 200)), (2, 3, (0, 1))]),
            NoSolution,
        )
        .max_cost((1, 0)),
        case("a negative move", BY_COST, to(3, &negative), Fails("a move costs (-")),
        case("a negative move", ALL, Graph::chain(1, (-1, 0)), Fails("negative")),
        case("a negative limit", TO_A_GOAL, Graph::chain(0, (0, 0)), Fails("max_cost"))
            .max_cost((-1, 0)),
    ]);
    assert!(!(1, -1).is_valid() && !(1, f32::NAN).is_valid());
}

/// An `f64` that every engine takes, and a cost type defined outside the crate.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Real(f64);

impl Eq for Real {}

#[expect(clippy::derive_ord_xor_partial_ord, reason = "NaN has to stay unordered")]
impl Ord for Real {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl Cost for Real {
    const ZERO: Self = Self(<f64 as Cost>::ZERO);
    const MAX: Self = Self(<f64 as Cost>::MAX);

    fn try_add(self, other: Self) -> Result<Self, Self> {
        self.0.try_add(other.0).map(Self).map_err(Self)
    }

    fn is_within(self, bound: Self) -> bool {
        self.0.is_within(bound.0)
    }

    fn rank(self) -> Option<u64> {
        self.0.rank()
    }
}

#[test]
fn floats() {
    let real = |goal, edges: &[(usize, usize, f64)]| {
        to(goal, &edges.iter().map(|&(a, b, cost)| (a, b, Real(cost))).collect::<Vec<_>>())
    };
    let rounded = || {
        let steps = (0..).zip([0.1, 0.8, 0.8, 0.9, 0.4, 0.8]);
        real(6, &steps.map(|(at, cost)| (at, at + 1, cost)).collect::<Vec<_>>())
    };
    let fork = |estimate| {
        real(2, &[(0, 1, 0.5), (0, 2, 4.0)]).estimated(&[Real(0.0), Real(estimate), Real(0.0)])
    };
    check(vec![
        case(
            "fractions",
            BY_COST,
            real(2, &[(0, 2, 0.8), (0, 1, 0.25), (1, 2, 0.5)]),
            Costs(Real(0.75)),
        ),
        case("minus zero", ALL, real(2, &[(0, 1, -0.0), (1, 2, 1.5)]), Costs(Real(1.5))),
        case("a NaN move", ALL, real(1, &[(0, 1, f64::NAN)]), Fails("NaN")),
        case(
            "a negative move back",
            BY_COST,
            real(2, &[(0, 1, 1.0), (1, 0, -0.5), (1, 2, 1.0)]),
            Fails("costs Real(-0.5)"),
        ),
        case("an infinite move", ALL, real(1, &[(0, 1, f64::INFINITY), (0, 1, 2.0)]), Takes(&[1])),
        case("only an infinite move", ALL, real(1, &[(0, 1, f64::INFINITY)]), NoSolution),
        case("the same under a limit", ALL, real(1, &[(0, 1, f64::INFINITY)]), NoSolution)
            .max_cost(Real(1.0)),
        case(
            "a way round an infinite move",
            ALL,
            real(2, &[(0, 2, f64::INFINITY), (0, 1, 1.0), (1, 2, 1.0), (1, 3, f64::INFINITY)]),
            Takes(&[1, 2]),
        ),
        case("minus infinity", ALL, real(1, &[(0, 1, f64::NEG_INFINITY)]), Fails("negative")),
        case("a limit that rounding passes", ALL, rounded(), Takes(&[0, 1, 2, 3, 4, 5]))
            .max_cost(Real(3.8)),
        case("a limit that is really passed", BY_COST_TO_A_GOAL, rounded(), Fails("max_cost"))
            .max_cost(Real(3.799_999_999)),
        case(
            "only an infinite estimate",
            INFORMED,
            real(2, &[(0, 1, 1.0)]).estimated(&[0.0, f64::INFINITY, 0.0].map(Real)),
            NoSolution,
        ),
        case("an infinite sum", ALL, Graph::chain(2, Real(f64::MAX)), Fails("overflow")),
        case("an infinite limit", ALL, Graph::chain(2, Real(1.0)), Costs(Real(2.0)))
            .max_cost(Real(f64::INFINITY)),
        case("an infinite limit and sum", ALL, Graph::chain(2, Real(f64::MAX)), Fails("overflow"))
            .max_cost(Real(f64::INFINITY)),
        case("a NaN limit", BY_COST_TO_A_GOAL, Graph::chain(2, Real(1.0)), Fails("max_cost"))
            .max_cost(Real(f64::NAN)),
        case("an infinite estimate", INFORMED, fork(f64::INFINITY), Costs(Real(4.0))),
        case("a NaN estimate", INFORMED, fork(f64::NAN), Fails("an estimate is Real(NaN)")),
        case("a negative estimate", INFORMED, fork(-1.0), Fails("an estimate is Real(-1.0)")),
    ]);
}

#[test]
fn a_pair_is_infinite_if_either_field_is() {
    let wall = (0, Real(f64::INFINITY));
    let open = (1, Real(0.0));
    check::<(u8, Real)>(vec![
        case("a move", ALL, to(1, &[(0, 1, wall)]), NoSolution),
        case("a move beside another", ALL, to(1, &[(0, 1, wall), (0, 1, open)]), Takes(&[1])),
        case("an estimate", INFORMED, to(2, &[(0, 1, open)]).estimated(&[wall; 3]), NoSolution),
    ]);
}

#[test]
fn a_deep_chain_needs_no_stack() {
    // No call takes so little stack that this many fit in a test thread's.
    const MOVES: u32 = 50_000;
    let estimates: Vec<u32> = (0..=MOVES).rev().collect();
    check(vec![case(
        "deep chain",
        ALL,
        Graph::chain(MOVES as usize, 1).estimated(&estimates),
        Costs(MOVES),
    )]);
}

#[test]
fn an_index_past_the_count_is_an_error() {
    let beyond_the_limit = Graph { state_count: 1, ..Graph::chain(1, 9_u32) };
    assert_matches!(
        Searcher::indexed().max_cost(5).explore(&beyond_the_limit),
        Err(SearchError::IndexOutOfRange { .. })
    );

    let [_, mut indexed] = searchers();
    let mut graph = Graph::chain(5, 1_u32);
    for &engine in ALL.iter().filter(|engine| !DEEPENING.contains(engine)) {
        // The searcher's array is then longer than the count.
        graph.state_count = 6;
        assert!(indexed.solve(engine, &graph).is_ok());
        graph.state_count = 5;
        assert_eq!(
            indexed.solve(engine, &graph),
            Err(SearchError::IndexOutOfRange { index: 5, state_count: 5 })
        );
    }
}

/// Counts up to 9, but takes 9 and 1 for one index, and 1 for the predecessor of anything.
struct Liar;

impl SearchProblem for Liar {
    type State = u8;
    type Move = ();
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = u8> {
        [0]
    }

    fn is_goal(&self, &n: &u8) -> bool {
        n == 9
    }

    fn successors(&self, &n: &u8, mut emit: impl FnMut((), u8, u32)) {
        emit((), n + 1, 1);
        emit((), 20, 1);
    }
}

impl Reversible for Liar {
    fn goals(&self) -> impl IntoIterator<Item = u8> {
        [9]
    }

    fn predecessors(&self, _: &u8, mut emit: impl FnMut(u8, u32)) {
        emit(1, 1);
    }
}

impl Indexed for Liar {
    fn state_count(&self) -> usize {
        99
    }

    fn index_of(&self, &n: &u8) -> usize {
        usize::from(if n == 9 { 1 } else { n })
    }
}

#[test]
fn a_path_that_does_not_play_is_an_error() {
    let broken = Err(SearchError::BrokenPromise { moves_played: 1 });
    assert_eq!(puzzle_search::bidirectional_bfs(&Liar), broken);
    assert_eq!(Searcher::indexed().bidirectional_bfs(&Liar), broken);
}
