//! Ordinary kinds of state get distinct hashes, in distinct slots.

#[path = "../../src/store/hash.rs"]
mod hash;

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::hash::Hash;

use hash::hash;

const STATES: usize = 1 << 16;

/// No two states may share a hash, and the top bits, which pick a slot, have to spread.
#[track_caller]
fn assert_spreads<S: Hash>(state: impl Fn(usize) -> S) {
    let hashes = HashSet::<u64>::from_iter((0..STATES).map(|n| hash(&state(n))));
    assert_eq!(hashes.len(), STATES);
    // Chance fills 63% of as many slots.
    let slots = HashSet::<u64>::from_iter(hashes.iter().map(|hash| hash >> 48));
    assert!(slots.len() > STATES / 2, "{} slots", slots.len());
}

fn bits<T: Copy>(n: usize, zero: T, one: T) -> [T; 16] {
    std::array::from_fn(|bit| if n >> bit & 1 == 0 { zero } else { one })
}

#[test]
fn numbers_spread() {
    for shift in [0, 2, 16, 32, 48] {
        assert_spreads(|n| (n as u64) << shift);
        assert_spreads(|n| (n as u128) << (64 + shift));
        assert_spreads(|n| (((n % 256) as u64) << (shift + 8), ((n / 256) as u64) << 56));
    }
    assert_spreads(|n| ((n % 256) as i32 - 128, (n / 256) as i32 - 128));
    assert_spreads(|n| (n as u8, (n >> 8) as u8));
    assert_spreads(|n| (n % 40, n / 40 % 40, (n / 1600) as u8));
    assert_spreads(|n| (n as f64).to_bits());
}

#[test]
fn lists_spread() {
    assert_spreads(|n| bits(n, false, true));
    assert_spreads(|n| bits(n, 0_u8, 1));
    assert_spreads(|n| bits(n, 0_u64, 1 << 63));
    assert_spreads(|n| bits(n, None, Some(0_u8)));
    assert_spreads(|n| bits(n, '.', '#').to_vec());
    assert_spreads(|n| VecDeque::from(bits(n, 0_u16, 256)));
    assert_spreads(|n| BTreeSet::from_iter((0..16).filter(|bit| n >> bit & 1 == 1)));
    assert_spreads(|n| [vec![0_u8; n % 256], vec![0; n / 256]]);
}

#[test]
fn empty_parts_leave_a_trace() {
    assert_spreads(|n| bits(n, "", "x"));
    assert_spreads(|n| bits(n, &[][..], &[0_u8]).to_vec());
    assert_spreads(|n| bits(n, None, Some("")));
    assert_spreads(|n| bits(n, ".", "#").concat());
}
