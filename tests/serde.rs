//! The `serde` feature. It has a binary of its own, so that testing it rebuilds little.

use puzzle_search::{Adapt, Cell, Direction, Searcher, Solution, census, labelled_problem};
use serde_json::{from_str, to_string};

#[test]
fn results_survive_json_and_a_lopsided_solution_is_refused() {
    let line = labelled_problem(0, |&n: &usize| (n < 2).then_some((n, n + 1, 5_u32)), |&n| n == 2);
    let (graph, mut searcher) = (line.with_index(3, |&n| n).with_state_at(|n| n), Searcher::new());
    let results =
        (searcher.bfs(&graph).unwrap().unwrap(), searcher.statistics(), census(&graph).unwrap());
    assert_eq!(to_string(&results.0).unwrap(), r#"{"states":[0,1,2],"moves":[0,1],"cost":10}"#);
    assert_eq!(from_str(&to_string(&results).unwrap()).ok(), Some(results));
    for lists in [
        r#""states":[],"moves":[]"#,
        r#""states":[0],"moves":[0]"#,
        r#""states":[0,1,2],"moves":[0]"#,
    ] {
        let read = from_str::<Solution<usize, usize, u32>>(&format!(r#"{{{lists},"cost":0}}"#));
        assert!(read.is_err_and(|error| error.to_string().contains("one state more than moves")));
    }
}

#[test]
fn cells_and_directions_can_be_states_and_moves() {
    let text = r#"[{"row":1,"column":2},"Up"]"#;
    assert_eq!(from_str(text).ok(), Some((Cell::new(1, 2), Direction::Up)));
    assert_eq!(to_string(&(Cell::new(1, 2), Direction::Up)).unwrap(), text);
}
