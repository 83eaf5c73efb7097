//! A saved table comes back whole, and only for its own problem.

use std::assert_matches;
use std::fs;

use puzzle_search::{Adapt, CostTable, Enumerable, TableError, cost_table, problem};

use crate::graph::Graph;
use crate::heap;

/// The problem of `tests/data/costs-v1.table`.
fn clock() -> impl Enumerable<State = usize, Cost = u32> {
    problem(0, |&hour| [((hour + 5) % 12, 2), ((hour + 1) % 12, 3)], |_| false)
        .with_index(13, |&hour| hour)
        .with_state_at(|index| index)
}

fn saved(problem: &impl Enumerable<Cost = u32>) -> Vec<u8> {
    let mut bytes = Vec::new();
    cost_table(problem).expect("the costs fit").write_to(&mut bytes).expect("a vector takes it");
    bytes
}

#[test]
fn a_file_of_format_1_opens_and_is_what_is_written_today() {
    let file = include_bytes!("../data/costs-v1.table");
    let table = CostTable::read_from(&file[..], &clock()).expect("the file is sound");
    assert_eq!(table.into_bytes(), [0, 3, 6, 6, 9, 2, 5, 8, 8, 11, 4, 7, CostTable::UNREACHED]);
    assert_eq!(saved(&clock()), file);
}

#[test]
fn every_damaged_or_truncated_file_is_refused() {
    let file = saved(&clock());
    for at in 0..file.len() {
        assert_matches!(CostTable::read_from(&file[..at], &clock()), Err(TableError::Truncated));
        for bit in 0..8 {
            let mut damaged = file.clone();
            damaged[at] ^= 1 << bit;
            let error =
                CostTable::read_from(&damaged[..], &clock()).expect_err("a bit has changed");
            let is_named = match at {
                ..8 => matches!(error, TableError::NotATable),
                8..12 => matches!(error, TableError::UnknownVersion { .. }),
                _ => matches!(error, TableError::Damaged),
            };
            assert!(is_named, "byte {at}: {error}");
        }
    }
}

#[test]
fn a_table_loads_only_for_its_own_problem_in_any_order_of_moves() {
    let ring = |len: usize| {
        Vec::from_iter(
            (0..len).flat_map(|at| [(at, (at + 1) % len, 0_u32), (at, (at + len - 1) % len, 0)]),
        )
    };
    let (edges, file) = (ring(1000), saved(&Graph::new(&ring(1000), &[0, 5], &[])));
    let read = |edges: &[(usize, usize, u32)], starts: &[usize]| {
        CostTable::read_from(&file[..], &Graph::new(edges, starts, &[]))
    };
    assert!(read(&Vec::from_iter(edges.iter().copied().rev()), &[5, 0]).is_ok());
    assert_matches!(
        read(&ring(1001), &[0, 5]),
        Err(TableError::OtherSize { saved: 1000, expected: 1001 })
    );
    assert_matches!(read(&edges, &[0, 6]), Err(TableError::OtherProblem));
    // The walks cover a thousand states, however much a random one would dawdle.
    for at in (0..edges.len()).step_by(97) {
        for change in [(edges[at].0, edges[at].1, 1), (edges[at].0, 500, 0)] {
            let changed = [&edges[..at], &[change], &edges[at + 1..]].concat();
            assert!(matches!(read(&changed, &[0, 5]), Err(TableError::OtherProblem)), "{change:?}");
        }
    }
}

#[test]
fn a_false_length_allocates_nothing_for_it() {
    let huge = Graph { state_count: 1 << 40, ..Graph::chain(1, 1_u32) };
    let mut file = saved(&Graph::chain(1, 1_u32));
    file[12..20].copy_from_slice(&(1_u64 << 40).to_le_bytes());
    let checksum = crc32fast::hash(&file[..28]);
    file[28..32].copy_from_slice(&checksum.to_le_bytes());
    let (outcome, heap) = heap::measure(|| CostTable::read_from(&file[..], &huge));
    assert!(matches!(outcome, Err(TableError::Truncated)) && heap.peak < 10_000);
}

#[test]
fn saving_replaces_the_file_whole_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let (path, large) = (folder.path().join("costs"), Graph::chain(600_000, 0_u32));
    let (old, new) = (cost_table(&clock()).unwrap(), cost_table(&large).unwrap());
    assert_matches!(CostTable::load(&path, &clock()), Err(TableError::Io(_)));
    old.save(&path).expect("the folder can be written");

    // The old file is never written to, as one that is still open shows.
    let still_open = fs::File::open(&path).expect("it was saved");
    new.save(&path).expect("the folder can be written");
    assert_eq!(CostTable::read_from(still_open, &clock()).ok(), Some(old));
    assert_eq!(CostTable::load(&path, &large).ok().as_ref(), Some(&new));

    fs::create_dir(folder.path().join("taken")).expect("the folder can be written");
    assert!(
        new.save(folder.path().join("taken")).is_err()
            && new.save(folder.path().join("no/such")).is_err()
    );
    assert_eq!(fs::read_dir(folder.path()).map(Iterator::count).ok(), Some(2));

    fs::write(&path, [saved(&clock()), vec![0]].concat()).expect("the folder can be written");
    assert_matches!(CostTable::load(&path, &clock()), Err(TableError::Damaged));
}

#[test]
fn tables_follow_one_another_in_a_stream() {
    let stream = [saved(&clock()), saved(&Graph::chain(3, 1))].concat();
    let mut rest = &stream[..];
    assert!(CostTable::read_from(&mut rest, &clock()).is_ok());
    assert!(CostTable::read_from(&mut rest, &Graph::chain(3, 1_u32)).is_ok() && rest.is_empty());
}
