//! Ranking against counting in dictionary order.

use fastrand::Rng;
use puzzle_search::Permutations;

#[test]
fn ranks_count_the_rows_in_dictionary_order() {
    for (items, places) in [(0, 0), (1, 1), (5, 5), (6, 3), (16, 2), (17, 3), (64, 2)] {
        let mut rows = vec![Vec::new()];
        for _ in 0..places {
            let longer = |row: &Vec<u8>| {
                (0..items)
                    .filter(|item| !row.contains(item))
                    .map(|item| [&row[..], &[item]].concat())
                    .collect::<Vec<_>>()
            };
            rows = rows.iter().flat_map(longer).collect();
        }
        let all = Permutations::partial(items.into(), places).expect("a small count");
        assert_eq!(all.count(), rows.len());
        for (rank, row) in rows.iter().enumerate() {
            assert_eq!(all.rank(row.iter().copied()), Some(rank));
            assert_eq!(all.unrank(rank).map(Vec::from_iter).as_ref(), Some(row));
        }
        assert!(all.unrank(rows.len()).is_none());
    }
}

#[test]
fn long_permutations_go_there_and_back() {
    let mut rng = Rng::with_seed(1);
    for items in [15, 16, 17, 20] {
        let all = Permutations::new(items.into()).expect("20! fits");
        assert_eq!(
            all.rank((0..items).rev()),
            Some((1..=usize::from(items)).product::<usize>() - 1)
        );
        for rank in (0..200).map(|_| rng.usize(..all.count())) {
            assert_eq!(all.unrank(rank).and_then(|row| all.rank(row)), Some(rank));
        }
    }
}

#[test]
fn what_is_no_permutation_has_no_rank() {
    for items in [4, 30] {
        let all = Permutations::partial(items.into(), 3).expect("a small count");
        for row in [
            &[0, 1][..],
            &[0, 1, 2, 3],
            &[0, 1, 1],
            &[0, 1, items],
            &[64, 1, 2],
            &[0, 66, 67],
            &[0, 1, 255],
        ] {
            assert_eq!(all.rank(row.iter().copied()), None, "{row:?}");
        }
    }
    assert_eq!(
        [
            Permutations::new(21),
            Permutations::partial(3, 4),
            Permutations::partial(65, 1),
            Permutations::partial(64, 12)
        ],
        [const { None }; 4]
    );
}
