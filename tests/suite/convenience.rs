//! Closures, adapters, pointers, and symmetry through `Eq`.

use std::hash::{Hash, Hasher};

use puzzle_search::{Adapt, Enumerable, Heuristic, Reversible, SearchProblem, Searcher, Solution};
use puzzle_search::{
    astar, bfs, census, dijkstra, explore, labelled_problem, optimal_paths, problem, unit_problem,
};

use crate::graph::Graph;

fn cost<S, M, E: std::fmt::Debug>(outcome: Result<Option<Solution<S, M, u32>>, E>) -> Option<u32> {
    outcome.expect("nothing is in the way").map(|solution| solution.cost())
}

/// Uses every trait of a problem that is a chain of five moves.
fn assert_is_chain<P: Heuristic<State = usize, Cost = u32> + Reversible + Enumerable>(
    problem: P,
    from: u32,
) {
    assert_eq!(cost(Searcher::indexed().bidirectional_bfs(&problem)), Some(5 - from));
    assert_eq!(census(&problem).map(|found| found.deepest().to_vec()), Ok(vec![5]));
    assert_eq!((problem.estimate(&2), problem.is_goal(&4), problem.state_count()), (3, false, 6));
}

#[test]
fn pointers_and_adapters_keep_every_trait() {
    let chain = || Graph::chain(5, 1).estimated(&[5, 4, 3, 2, 1, 0]);
    assert_is_chain::<&Box<_>>(&Box::new(chain()), 0);
    assert_is_chain(chain().with_starts([1, 3]), 3);
    assert_is_chain(Graph::chain(5, 1).with_heuristic(|&at| 5 - at as u32), 0);

    let closures = unit_problem(0, |&at| (at < 5).then_some(at + 1), |&at| at == 5)
        .with_heuristic(|&at| 5 - at)
        .with_index(6, |&at| at as usize)
        .with_predecessors([5], |&at| at.checked_sub(1).map(|before| (before, 1)));
    assert_eq!(cost(Searcher::indexed().bidirectional_dijkstra(&closures)), Some(5));
    assert_eq!(closures.estimate(&1), 4);

    let shorter = chain().with_goal(|&at| at == 2);
    assert_eq!(cost(Searcher::indexed().bfs(&shorter)), Some(2));
    assert!(format!("{shorter:?}").starts_with("WithGoal(Graph"));
}

#[test]
fn closures_borrow_and_states_may_own_memory() {
    let words = ["cold", "cord", "card", "ward", "warm", "word", "worm", "corm"].map(String::from);
    let neighbours = |word: &String| {
        let differs =
            |other: &&String| word.chars().zip(other.chars()).filter(|(a, b)| a != b).count() == 1;
        words.iter().filter(differs).map(|other| (other.clone(), 1)).collect::<Vec<_>>()
    };
    let ladder = problem(words[0].clone(), neighbours, |word| word == "warm");
    assert_eq!((cost(bfs(&ladder)), cost(dijkstra(&ladder))), (Some(4), Some(4)));
    assert_eq!(optimal_paths(&ladder).unwrap().unwrap().count(), Ok(4));
}

#[test]
fn an_exact_estimate_sends_astar_straight_to_the_goal() {
    let steps = |&(x, y): &(u32, u32)| [((x + 1, y), 1), ((x, y + 1), 1)];
    let city = problem((0, 0), steps, |&at| at == (2000, 2000))
        .with_heuristic(|&(x, y)| x.abs_diff(2000) + y.abs_diff(2000));
    let mut searcher = Searcher::new();
    assert_eq!((cost(searcher.astar(&city)), searcher.statistics().expanded), (Some(4000), 4000));
    assert_eq!(cost(astar(&city)), Some(4000));
}

/// A place on a line that equals its mirror image.
#[derive(Clone, Copy, Debug, Eq)]
struct Folded(i32);

impl PartialEq for Folded {
    fn eq(&self, other: &Self) -> bool {
        self.0.abs() == other.0.abs()
    }
}

impl Hash for Folded {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.abs().hash(hasher);
    }
}

#[test]
fn moves_play_on_the_real_states_when_mirrors_are_equal() {
    // Jumps across the middle are cheap, so the best path flips sides while the stored states do
    // not.
    let moves = |&Folded(at): &Folded| {
        let (out, side) = (at.abs() + 1, if at < 0 { -1 } else { 1 });
        [(side * out, 3), (-side * out, 1)]
            .into_iter()
            .filter(move |_| out <= 4)
            .map(move |(to, cost)| (to - at, Folded(to), cost))
    };
    let line = labelled_problem(Folded(1), moves, |at| at.0.abs() == 4);
    let listed = optimal_paths(&line).unwrap().and_then(|paths| paths.solutions(&line).next());
    for solution in [bfs(&line).unwrap(), dijkstra(&line).unwrap(), listed] {
        assert_eq!(solution.map(Solution::into_moves), Some(vec![-3, 5, -7]));
    }
    assert_eq!(explore(&line).map(|reached| reached.len()), Ok(4));
    assert!(line.is_goal(&Folded(-4)));
}

#[test]
fn searches_from_both_ends_store_far_less() {
    let jumps = |&at: &[i8; 4]| {
        (0..8).map(move |way| {
            (std::array::from_fn(|axis| at[axis] + i8::from(axis == way / 2) * [1, -1][way % 2]), 1)
        })
    };
    let space = problem([0; 4], jumps, |&at| at == [3; 4]).with_predecessors([[3; 4]], jumps);
    let mut searcher = Searcher::new().max_states(6000);
    assert!(searcher.dijkstra(&space).is_err());
    assert_eq!(cost(searcher.bidirectional_bfs(&space)), Some(12));
    assert_eq!(cost(searcher.bidirectional_dijkstra(&space)), Some(12));
}

#[test]
fn a_search_from_both_ends_stops_when_either_runs_out() {
    let up = |&n: &u64| Some((n + 2, 1_u32));
    let down = |&n: &u64| n.checked_sub(2).map(|before| (before, 1));
    let mut searcher = Searcher::new().max_states(100);
    let rising = problem(1, up, |&n| n == 10).with_predecessors([10], down);
    assert_eq!(searcher.bidirectional_bfs(&rising), Ok(None));
    assert_eq!(searcher.bidirectional_dijkstra(&rising), Ok(None));
    let falling = problem(10, down, |&n| n == 1).with_predecessors([1], up);
    assert_eq!(searcher.bidirectional_bfs(&falling), Ok(None));
    assert_eq!(searcher.bidirectional_dijkstra(&falling), Ok(None));
}
