//! `play`, against trying each start by hand.

use std::rc::Rc;
use std::sync::Arc;

use fastrand::Rng;
use puzzle_search::{
    Adapt, PlayError, astar, bidirectional_bfs, census, explore, labelled_problem, play,
};

use crate::graph::Graph;
use crate::random_graphs::random_graph;

#[test]
fn random_moves_end_as_they_do_by_hand() {
    let mut solved = 0;
    for seed in 0..4000 {
        let mut rng = Rng::with_seed(seed);
        let graph = random_graph(&mut rng, 5, |rng| rng.u8(..150));
        // Labels repeat, so that some fit several moves.
        let moves = |&at: &usize| {
            let from_here = graph.edges.iter().enumerate().filter(move |(_, edge)| edge.0 == at);
            from_here.map(|(nth, &(_, to, cost))| (nth % 3, to, cost))
        };
        let level = labelled_problem(0, moves, |at| graph.goals.contains(at))
            .with_starts(graph.starts.clone());
        let labels = Vec::from_iter((0..rng.usize(..4)).map(|_| rng.usize(..3)));
        // The cost, or how far it got and which error that is.
        let by_hand = |mut at: usize| {
            let mut total = 0_u8;
            for (number, label) in (1..).zip(&labels) {
                let fits = Vec::from_iter(
                    moves(&at).filter(|fit| fit.0 == *label && !graph.goals.contains(&at)),
                );
                let &(_, to, cost) =
                    fits.iter().min_by_key(|fit| fit.2).ok_or((number, "illegal"))?;
                fits.iter().all(|fit| fit.1 == to).ok_or((number, "ambiguous"))?;
                total = total.checked_add(cost).ok_or((number, "cost"))?;
                at = to;
            }
            graph.goals.contains(&at).then_some(total).ok_or((labels.len() + 1, "no goal"))
        };
        let ends = Vec::from_iter(graph.starts.iter().copied().map(by_hand));
        let error = match play(&level, labels.clone()) {
            Ok(solution) => {
                assert_eq!(
                    (Some(&solution.cost()), solution.moves()),
                    (ends.iter().flatten().min(), &labels[..])
                );
                solved += 1;
                continue;
            }
            Err(PlayError::IllegalMove { number }) => (number, "illegal"),
            Err(PlayError::AmbiguousMove { number }) => (number, "ambiguous"),
            Err(PlayError::Cost { number, .. }) => (number, "cost"),
            Err(PlayError::NoGoal { number }) => (number + 1, "no goal"),
            Err(other) => panic!("{other}"),
        };
        assert!(
            ends.contains(&Err(error))
                && ends.iter().all(|end| end.is_err_and(|end| end.0 <= error.0)),
            "{seed}"
        );
    }
    assert!(solved > 300);
}

#[test]
fn a_move_of_infinite_cost_cannot_be_made_and_a_negative_one_is_an_error() {
    let level = |cost: f64| Graph::new(&[(0, 1, cost)], &[0], &[1]);
    assert_eq!(play(&level(f64::INFINITY), [0]), Err(PlayError::IllegalMove { number: 1 }));
    assert!(matches!(play(&level(-1.0), [0]), Err(PlayError::Cost { number: 1, .. })));
    assert_eq!(play(&level(1.0), std::iter::repeat(0)), Err(PlayError::IllegalMove { number: 2 }));
}

#[test]
fn shared_pointers_are_problems_and_explorations_can_be_looped_over() {
    let (shared, counted) = (Arc::new(Graph::chain(3, 2_u32)), Rc::new(Graph::chain(3, 2_u32)));
    assert_eq!(astar(&shared), bidirectional_bfs(&counted));
    assert_eq!(census(&shared).map(|census| census.total()), Ok(4));
    let mut seen = Vec::new();
    for (&state, cost) in &explore(&shared).expect("the costs fit") {
        seen.push((state, cost));
    }
    assert_eq!(seen, [(0, 0), (1, 2), (2, 4), (3, 6)]);
}
