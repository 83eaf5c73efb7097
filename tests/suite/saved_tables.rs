//! A saved table comes back whole, and only for its own problem.

use std::assert_matches;
use std::cell::Cell;
use std::fs;

use fastrand::Rng;
use puzzle_search::{Adapt, CostTable, Enumerable, TableError, cost_table, problem};

use crate::graph::Graph;
use crate::heap;
use crate::random_graphs::random_graph;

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

/// Whether the table in `file` is taken for that of `problem`.
fn is_accepted(file: &[u8], problem: &impl Enumerable<Cost = u32>) -> bool {
    match CostTable::read_from(file, problem) {
        Ok(_) => true,
        Err(TableError::OtherProblem) => false,
        Err(other) => panic!("{other}"),
    }
}

/// The `file` as format 1 has it, which is without the digest.
fn in_format_1(file: &[u8]) -> Vec<u8> {
    let header = [&file[..8], &1_u32.to_le_bytes(), &file[12..28]].concat();
    [&header[..], &crc32fast::hash(&header).to_le_bytes(), &file[40..]].concat()
}

#[test]
fn a_maze_with_one_wall_changed_is_refused_if_any_cost_differs() {
    const SIDE: usize = 100;
    let maze = |walls: Vec<bool>| {
        let steps = move |&at: &usize| {
            let (x, y) = (at % SIDE, at / SIDE);
            let near = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
            let inside = near.into_iter().filter(|&(x, y)| x < SIDE && y < SIDE);
            let open = inside.map(|(x, y)| y * SIDE + x).filter(|&to| !walls[to]);
            Vec::from_iter(open.map(|to| (to, 1_u32)))
        };
        problem(SIDE * SIDE / 2 + SIDE / 2, steps, |_| false)
            .with_index(SIDE * SIDE, |&at| at)
            .with_state_at(|index| index)
    };
    let mut rng = Rng::with_seed(1);
    let walls = Vec::from_iter((0..SIDE * SIDE).map(|_| rng.u8(..4) == 0));
    let (old, file) = (cost_table(&maze(walls.clone())), saved(&maze(walls.clone())));
    let mut stale = 0;
    for _ in 0..60 {
        let mut changed = walls.clone();
        changed[rng.usize(..SIDE * SIDE)] ^= true;
        let changed = maze(changed);
        if cost_table(&changed) != old {
            stale += 1;
            assert!(!is_accepted(&file, &changed));
        }
    }
    assert!(stale > 50 && is_accepted(&file, &maze(walls)));
}

/// With the fingerprint of the changed problem, only the costs can give a table away.
#[test]
fn a_small_table_is_accepted_exactly_if_its_costs_hold() {
    let mut outcomes = [0; 2];
    for seed in 0..2000 {
        let mut rng = Rng::with_seed(seed);
        let cost = |rng: &mut Rng| [0, 0, 0, 1, 2, 100, 300][rng.usize(..7)];
        let graph = random_graph(&mut rng, 12, cost);
        let (mut edges, mut starts, len) =
            (graph.edges.clone(), graph.starts.clone(), graph.state_count);
        match rng.u8(..4) {
            0 if !edges.is_empty() => drop(edges.swap_remove(rng.usize(..edges.len()))),
            1 => starts = vec![rng.usize(..len)],
            _ => edges.push((rng.usize(..len), rng.usize(..len), cost(&mut rng))),
        }
        let changed = Graph::new(&edges, &starts, &[len - 1]);
        if let (Ok(old), Ok(new)) = (cost_table(&graph), cost_table(&changed)) {
            let file = [&saved(&changed)[..32], &saved(&graph)[32..]].concat();
            assert_eq!(is_accepted(&file, &changed), old == new, "{seed}");
            outcomes[usize::from(old == new)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 200), "{outcomes:?}");
}

#[test]
fn changes_that_no_walk_meets_are_found() {
    // The walks spend themselves on the first states of a long, free chain.
    let graph = |last: &[(usize, usize, i32)]| {
        let chain = (0..3000).map(|at| (at, at + 1, 0));
        let cycle = [(3001, 3002, 0), (3002, 3001, 0)];
        let edges = Vec::from_iter(chain.chain(cycle).chain(last.iter().copied()));
        Graph { state_count: 3004, ..Graph::new(&edges, &[0], &[]) }
    };
    let (entry, mut file) = ((3000, 3001, 1), Vec::new());
    cost_table(&graph(&[entry])).unwrap().write_to(&mut file).unwrap();
    for (change, last) in [
        ("a free cycle is cut off", &[][..]),
        ("it is dearer", &[(3000, 3001, 2)]),
        ("it is cheaper", &[(3000, 3001, 0)]),
        ("a state is new", &[entry, (3002, 3003, 1)]),
        ("a new state is too dear", &[entry, (3002, 3003, 999)]),
        ("an index is past the count", &[entry, (3002, 3004, 1)]),
        ("a cost is negative", &[entry, (3002, 0, -1)]),
    ] {
        let changed = graph(last);
        let outcome = CostTable::read_from(&file[..], &changed);
        assert_matches!(outcome, Err(TableError::OtherProblem), "{change}");
    }
    assert!(CostTable::read_from(&file[..], &graph(&[entry, (3002, 0, 999)])).is_ok());
}

/// A binary tree of `len` states, whose indices lie `gap` apart. A leaf has a move back to the root,
/// at the cost that `back` gives.
fn tree(
    len: usize,
    gap: usize,
    back: impl Fn(usize) -> Option<u32>,
) -> impl Enumerable<State = usize, Cost = u32> {
    let moves = move |&at: &usize| {
        let child = |to: usize| (to < len).then_some((to, 1));
        let up = if 2 * at + 1 < len { None } else { back(at).map(|cost| (0, cost)) };
        [child(2 * at + 1), child(2 * at + 2), up].into_iter().flatten()
    };
    problem(0, moves, |_| false).with_index(len * gap, move |&at| at * gap).with_state_at(
        move |index| {
            assert!(index.is_multiple_of(gap), "no state has the index {index}");
            index / gap
        },
    )
}

#[test]
fn a_million_states_are_all_checked_however_sparse() {
    const LEN: usize = 1_000_000;
    let (file, leaves) = (saved(&tree(LEN, 5, |_| None)), Cell::new(0));
    let counted = tree(LEN, 5, |_| {
        leaves.update(|count| count + 1);
        None
    });
    assert!(is_accepted(&file, &counted));
    assert!((LEN / 2..LEN / 2 + 1100).contains(&leaves.get()));
}

#[test]
fn a_large_table_is_refused_if_one_state_in_ten_thousand_has_changed() {
    const LEN: usize = 1_200_000;
    for gap in [1, 3] {
        let (file, leaves) = (saved(&tree(LEN, gap, |_| Some(1))), Cell::new(0));
        let counted = tree(LEN, gap, |_| {
            leaves.update(|count| count + 1);
            Some(1)
        });
        assert!(is_accepted(&file, &counted));
        assert!((45_000..49_000).contains(&leaves.get()), "{leaves:?}");

        // Half of the states are leaves. 4,992 is a multiple of the samples' stride, 13.
        for phase in (0..13).step_by(gap) {
            let periodic = tree(LEN, gap, |at| (at % 4992 != phase).then_some(1));
            let first = LEN / 2 + phase * 49_990;
            let local = first..first + LEN / 10_000;
            let clustered = tree(LEN, gap, |at| Some(1 + u32::from(local.contains(&at))));
            assert!(!is_accepted(&file, &periodic) && !is_accepted(&file, &clustered), "{phase}");
        }
    }
}

/// Only a large table has format 2, so the file is kept without its costs.
#[test]
fn large_files_of_both_formats_open_and_are_written_back_as_they_were() {
    const LEN: usize = 1_000_001;
    let (header, problem) = (include_bytes!("../data/tree-v2.header"), tree(LEN, 1, |_| Some(1)));
    let costs = Vec::from_iter((1..=LEN).map(|number| number.ilog2() as u8));
    let file = [&header[..], &costs, &crc32fast::hash(&costs).to_le_bytes()].concat();
    assert!(saved(&problem) == file);
    for file in [&file, &in_format_1(&file)] {
        let table = CostTable::read_from(&file[..], &problem).expect("the file is sound");
        let mut written = Vec::new();
        table.write_to(&mut written).expect("a vector takes it");
        assert!(table.as_bytes() == costs && written == *file);
        assert!(!is_accepted(file, &tree(LEN, 1, |_| Some(2))));
    }
    for at in 12..header.len() {
        let mut damaged = *header;
        damaged[at] ^= 1;
        assert_matches!(CostTable::read_from(&damaged[..], &problem), Err(TableError::Damaged));
        assert_matches!(CostTable::read_from(&header[..at], &problem), Err(TableError::Truncated));
    }
}

#[test]
fn a_false_length_allocates_nothing_for_it() {
    let huge = Graph { state_count: usize::MAX / 4, ..Graph::chain(1, 1_u32) };
    let mut file = saved(&Graph::chain(1, 1_u32));
    file[12..20].copy_from_slice(&(huge.state_count as u64).to_le_bytes());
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

#[cfg(unix)]
#[test]
fn saving_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().expect("a temporary folder");
    let [link, inner, target, endless] =
        ["link", "deep/link", "deep/costs", "endless"].map(|name| folder.path().join(name));
    fs::create_dir(folder.path().join("deep")).unwrap();
    for (to, from) in [("deep/link", &link), ("costs", &inner), ("endless", &endless)] {
        symlink(to, from).unwrap();
    }
    cost_table(&Graph::chain(3, 1_u32)).unwrap().save(&link).expect("the target is made");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    let table = cost_table(&clock()).unwrap();
    table.save(&link).expect("the target is replaced");

    assert_eq!(fs::read(&target).unwrap(), saved(&clock()));
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
    assert_matches!(table.save(&endless), Err(TableError::Io(_)));
    assert!([link, inner, endless].iter().all(|path| path.is_symlink()));
}

#[test]
fn saving_removes_what_killed_saves_left_and_nothing_else() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let [killed, at_work, just_begun, other] =
        [".0.puzzle-search.tmp", ".1.puzzle-search.tmp", ".2.puzzle-search.tmp", ".3.tmp"]
            .map(|name| folder.path().join(name));
    for (path, bytes) in [(&killed, "PZ"), (&at_work, "PZ"), (&just_begun, ""), (&other, "PZ")] {
        fs::write(path, bytes).unwrap();
    }
    let writer = fs::File::options().write(true).open(&at_work).unwrap();
    writer.lock().unwrap();
    cost_table(&clock()).unwrap().save(folder.path().join("costs")).unwrap();
    assert!(!killed.exists() && at_work.exists() && just_begun.exists() && other.exists());
}

#[test]
fn saves_at_once_all_succeed_and_the_file_is_always_whole() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = &folder.path().join("costs");
    let problems = [1, 2, 3, 4].map(|size| tree(size * 5000, 1, |_| None));
    let files = &problems.each_ref().map(saved);
    std::thread::scope(|scope| {
        for table in problems.iter().map(|problem| cost_table(problem).unwrap()) {
            scope.spawn(move || {
                for _ in 0..20 {
                    table.save(path).expect("no other save takes its draft");
                    assert!(files.contains(&fs::read(path).unwrap()));
                }
            });
        }
    });
    assert_eq!(fs::read_dir(folder.path()).map(Iterator::count).ok(), Some(1));
}

#[test]
fn tables_follow_one_another_in_a_stream() {
    let stream = [saved(&clock()), saved(&Graph::chain(3, 1))].concat();
    let mut rest = &stream[..];
    assert!(CostTable::read_from(&mut rest, &clock()).is_ok());
    assert!(CostTable::read_from(&mut rest, &Graph::chain(3, 1_u32)).is_ok() && rest.is_empty());
}
