//! A number that tells one problem from another, so that a saved table is not used for the wrong one.
//!
//! It covers every start, and the moves and costs of the states along some seeded walks. It depends
//! on indices alone, and not on the order of starts or of moves. It is part of the file format: any
//! change here needs a new version, and this one kept for the old files.

use crate::limits::{Memory, Meter};
use crate::model::{Cost, Indexed, Result};

/// The walks leave from this many starts at most, and go on until they have met this many more states.
const SAMPLED_STATES: usize = 1024;

/// After this many steps, a new walk branches off from an earlier state.
const WALK_LENGTH: usize = 32;

/// Only the clock of `meter` is used, since the walks hold a few thousand states at most.
pub(super) fn fingerprint<P: Indexed<Cost: TryInto<u8>>>(
    problem: &P,
    meter: &mut Meter,
) -> Result<u64> {
    let mut memory = Memory::default();
    let key_of = |state: &P::State| mix(problem.index_of(state) as u64);

    // The keys of the states that were met, in order, and the states that a walk may go on from.
    let (mut met, mut open, mut print) = (Vec::new(), Vec::new(), 0_u64);
    for start in problem.starts() {
        meter.tick()?;
        let key = key_of(&start);
        print = print.wrapping_add(key);
        if let Err(at @ ..SAMPLED_STATES) = met.binary_search(&key) {
            met.truncate(SAMPLED_STATES - 1);
            open.truncate(SAMPLED_STATES - 1);
            memory.make_room(&mut met, 1)?;
            memory.make_room(&mut open, 1)?;
            met.insert(at, key);
            open.insert(at, start);
        }
    }
    let (enough, mut steps) = (met.len() + SAMPLED_STATES, 0_usize);
    while met.len() <= enough
        && let Some(last) = open.len().checked_sub(1)
    {
        meter.tick()?;
        steps += 1;
        if steps.is_multiple_of(WALK_LENGTH) {
            let earlier = mix(print) % open.len() as u64;
            open.swap(earlier as usize, last);
        }
        // The walk goes on to a state that it has not met, which a hash picks.
        let (mut moves, mut onward) = (key_of(&open[last]), None::<(u64, u64, P::State)>);
        problem.successors(&open[last], |_, next, cost| {
            if cost.is_infinite() {
                return;
            }
            let key = key_of(&next);
            moves = moves.wrapping_add(move_key(key, cost));
            let rank = mix(key ^ print);
            if onward.as_ref().is_none_or(|best| rank < best.0) && met.binary_search(&key).is_err()
            {
                onward = Some((rank, key, next));
            }
        });
        print = mix(print ^ moves);
        let Some((_, key, next)) = onward else {
            open.pop();
            continue;
        };
        memory.make_room(&mut met, 1)?;
        met.insert(met.partition_point(|&other| other < key), key);
        memory.push(&mut open, next)?;
    }
    Ok(print)
}

/// The hash of a move to the state with this `key`.
pub(super) fn move_key(key: u64, cost: impl TryInto<u8>) -> u64 {
    mix(key ^ u64::from(cost.try_into().unwrap_or(u8::MAX)))
}

/// SplitMix64's output function, which is one-to-one.
#[inline]
pub(super) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let value = (value ^ value >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let value = (value ^ value >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    value ^ value >> 31
}
