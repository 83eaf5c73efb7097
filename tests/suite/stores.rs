//! The ways of a store that small problems never see: batches, huge arrays, and long reuse.

use std::rc::Rc;
use std::task::Poll;

use puzzle_search as library;
use puzzle_search::{Adapt, Array, SearchError, Searcher, dijkstra, explore, problem};

#[test]
fn a_batch_that_fills_just_before_a_reversal_ends_no_search() {
    for width in 50..80 {
        let moves = |&[at]: &[u32; 1]| match at {
            0 => Vec::from_iter((1..=300).map(|to| ([to], to.min(10)))),
            1 => vec![([2], 1)],
            2 => (3..width).map(|to| ([to], 20)).chain([([0], 2)]).collect(),
            _ => Vec::new(),
        };
        let fan = problem([0], moves, |&[at]| at == 300);
        assert_eq!(
            dijkstra(&fan).map(|path| path.map(|path| path.cost())),
            Ok(Some(10)),
            "{width}"
        );
        assert_eq!(explore(&fan).map(|reached| reached.len()), Ok(301), "{width}");
    }
}

#[test]
fn after_an_error_reach_has_paths_to_just_the_states_that_it_yielded() {
    // Each state is reached more cheaply again and again, so the queue has to be purged.
    let moves = |&from: &u32| (from + 1..150).map(move |to| (to, (to - from).pow(2)));
    let shortcuts = problem(0, moves, |_| false);
    for limit in (2000..18_000).step_by(90) {
        let mut reach = Searcher::new().max_bytes(limit).reach(&shortcuts);
        let yielded = reach.by_ref().flatten().count() as u32;
        for state in 0..150 {
            let cost = reach.solution_to(&state).map(|path| path.map(|path| path.cost()));
            assert_eq!(cost, Ok((state < yielded).then_some(state)), "{limit}");
            if state > yielded + 9 {
                break;
            }
        }
    }
    let line = problem(0, |&n: &u64| [(n + 1, 1_u32)], |_| false);
    for limit in (10_000..200_000).step_by(9000) {
        let mut reach = Searcher::new().max_bytes(limit).reach(&line);
        assert!(reach.by_ref().last().is_some_and(|last| last.is_err()));
        assert_eq!(reach.solution_to(&5).map(|path| path.map(|path| path.cost())), Ok(Some(5)));
    }
}

#[test]
fn steps_take_the_memory_of_one_call() {
    let children = |&n: &usize| (2 * n..2 * n + 2).filter(|&n| n < 1 << 14).map(|n| (n, 1_u32));
    let tree = problem(1, children, |_| false).with_index(1 << 14, |&n| n);
    let (mut searcher, mut run) =
        (Searcher::indexed(), Searcher::indexed().start(library::Bfs, &tree));
    while run.step(100) == Ok(Poll::Pending) {}
    assert_eq!((searcher.bfs(&tree), searcher.statistics()), (Ok(None), run.statistics()));
}

/// Walks over the last 600 of `count` indices. A stride costs 1, and a step 2.
fn assert_walks(searcher: &mut Searcher<usize, u32, Array>, count: usize) {
    let moves = |&n: &usize| [(n + 1, 2), (n + 7, 1)].into_iter().filter(|&(n, _)| n < count);
    let walk = problem(count - 600, moves, |&n| n == count - 1).with_index(count, |&n| n);
    let found = [searcher.bfs(&walk), searcher.dijkstra(&walk)];
    let found = found.map(|found| found.map(|path| path.map(|path| path.cost())));
    // Not every machine lends 16 GB of untouched pages.
    if count < 1 << 31 || !matches!(found[0], Err(SearchError::OutOfMemory { .. })) {
        assert_eq!(found, [Ok(Some(85 + 4 * 2)), Ok(Some(85 + 4 * 2))], "{count}");
    }
}

#[test]
#[cfg_attr(target_pointer_width = "32", ignore = "the arrays take 4 GB")]
fn one_searcher_takes_arrays_of_any_size_in_turn() {
    let mut searcher = Searcher::indexed();
    let past_32_bits = usize::try_from((1_u64 << 32) + 9).unwrap_or(900);
    for count in [600, 1 << 29, 700, (1 << 29) + 1, 1 << 30, 600, (1 << 30) + 1, 800, past_32_bits]
    {
        assert_walks(&mut searcher, count);
    }
    assert_walks(&mut searcher, 600);
}

#[test]
fn a_reused_array_forgets_every_search_before_its_numbers_run_out() {
    let mut searcher = Searcher::indexed();
    for nth in 0..40 {
        assert_walks(&mut searcher, (1 << 28) - nth % 3);
    }
}

#[test]
fn costs_leave_the_array_if_max_bytes_has_no_room_for_them_there() {
    let walk = problem(0, |&n: &usize| [(n + 1, 0.5)], |&n| n == 8).with_index(100_000, |&n| n);
    for (limit, least, most) in [(500_000, 400_000, 415_000), (3_000_000, 1_600_000, 1_615_000)] {
        let mut searcher = Searcher::indexed().max_bytes(limit);
        assert_eq!(
            searcher.dijkstra(&walk).map(|path| path.map(|path| path.cost())),
            Ok(Some(4.0))
        );
        assert!((least..most).contains(&searcher.statistics().bytes));
    }
}

#[test]
fn no_state_outlives_its_search() {
    let witness = Rc::new(());
    let moves =
        |(n, witness): &(usize, Rc<()>)| [1, 2].map(|by| ((n + by, witness.clone()), 1_u32));
    let walk =
        problem((0, witness.clone()), moves, |&(n, _)| n == 900).with_index(999, |state| state.0);
    let (mut hashed, mut indexed) = (Searcher::new(), Searcher::indexed());
    assert!(hashed.bfs(&walk).is_ok() && hashed.dijkstra(&walk).is_ok());
    assert!(indexed.bfs(&walk).is_ok() && indexed.dijkstra(&walk).is_ok());
    // The other is in the problem's start.
    assert_eq!(Rc::strong_count(&witness), 2);
}
