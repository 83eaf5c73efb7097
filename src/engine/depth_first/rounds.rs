//! The bound of each round of IDA*.
//!
//! The textbook takes the least total that the last round cut off. Where totals take many values,
//! that admits one state a round. So when a round fails to outgrow the one before, the next bound is
//! a guess that admits a good share of what was cut off. A round under such a bound has to go on
//! after a goal, in case there is a cheaper one, and is given up if it grows far too large.

use crate::limits::{Meter, floor_of};
use crate::model::{Cost, Result, greater, keep_least, lesser};

/// A round under a guessed bound may be this many times as large as the last.
const GUESSED_GROWTH: u64 = 4;

/// The most totals that a [`Cutoffs`] keeps.
const SAMPLE_SIZE: usize = 256;

pub(super) struct Rounds<C> {
    /// No solution costs less.
    pub(super) lower_bound: C,
    pub(super) bound: C,
    /// The expansions of the last finished round, with those of A* above it.
    last_size: u64,
    /// That round's bound, and how far above the next lower bound a guess may go.
    last_bound: C,
    greatest_step: C,
    /// That round's sample, in order.
    sample: Vec<Cutoff<C>>,
    is_guessing: bool,
    /// After guesses that were too high, the number of states to admit is halved this many times.
    caution: u32,
}

impl<C: Cost> Rounds<C> {
    pub(super) fn new() -> Self {
        Self {
            lower_bound: C::ZERO,
            bound: C::ZERO,
            last_size: 0,
            last_bound: C::ZERO,
            greatest_step: C::MAX,
            sample: Vec::new(),
            is_guessing: false,
            caution: 0,
        }
    }

    /// Notes that no solution costs less than `least`.
    pub(super) fn raise(&mut self, least: C) {
        self.lower_bound = greater(self.lower_bound, least);
        self.bound = greater(self.bound, least);
    }

    /// The expansions after which the round is given up, if its bound is a guess.
    pub(super) fn budget(&self) -> Option<u64> {
        (self.bound > self.lower_bound).then(|| self.last_size.saturating_mul(GUESSED_GROWTH))
    }

    /// Moves on from a round of `size` expansions that searched everything within its bound.
    pub(super) fn finish(&mut self, size: u64, least_cut: C, cutoffs: &mut Cutoffs<C>, limit: C) {
        let is_slow = size < self.last_size + self.last_size / 2;
        self.is_guessing = is_slow || self.bound > self.lower_bound;
        self.caution = self.caution.saturating_sub(is_slow.into());
        // A few dear moves must not make the bound leap, so its steps double at most.
        let step = self.bound.left_after(self.last_bound);
        self.greatest_step = if is_slow { sum(step, step) } else { step };
        self.last_size = size;
        self.last_bound = self.bound;
        std::mem::swap(&mut self.sample, &mut cutoffs.sample);
        self.sample.sort_unstable_by(|a, b| {
            a.total.partial_cmp(&b.total).unwrap_or(std::cmp::Ordering::Equal)
        });
        self.raise(least_cut);
        self.choose_bound(limit);
    }

    /// Moves on from a round that was given up.
    pub(super) fn retreat(&mut self, limit: C) {
        self.caution = (self.caution + 2).min(u64::BITS - 1);
        self.choose_bound(limit);
    }

    fn choose_bound(&mut self, limit: C) {
        let cut: u64 = self.sample.iter().map(|cutoff| cutoff.weight).sum();
        let wanted = self.last_size / 2;
        let guess = if !self.is_guessing {
            self.lower_bound
        } else if cut < wanted && self.caution == 0 {
            // Too little was cut off to make a larger round, as along a corridor.
            sum(self.lower_bound, self.lower_bound)
        } else {
            let (wanted, mut admitted) = (wanted.min(cut) >> self.caution, 0);
            let within = self.sample.iter().take_while(|cutoff| {
                admitted += cutoff.weight;
                admitted <= wanted
            });
            within.last().map_or(self.lower_bound, |cutoff| cutoff.total)
        };
        let highest = lesser(limit, sum(self.lower_bound, self.greatest_step));
        self.bound = greater(self.lower_bound, lesser(guess, highest));
    }
}

/// `a + b`, or as near to it as the type goes.
fn sum<C: Cost>(a: C, b: C) -> C {
    floor_of(a.try_add(b))
}

#[derive(Clone, Copy)]
struct Cutoff<C> {
    total: C,
    /// How many states it stands for.
    weight: u64,
}

/// What a round has cut off: the least total, and an even sample of them all.
pub(super) struct Cutoffs<C> {
    pub(super) least: Option<C>,
    sample: Vec<Cutoff<C>>,
    /// One state in `stride` is sampled, and the next is `skip` states away.
    stride: usize,
    skip: usize,
}

impl<C: Cost> Cutoffs<C> {
    pub(super) fn new() -> Self {
        Self { least: None, sample: Vec::new(), stride: 1, skip: 0 }
    }

    pub(super) fn clear(&mut self) {
        self.sample.clear();
        *self = Self { sample: std::mem::take(&mut self.sample), ..Self::new() };
    }

    pub(super) fn note_least(&mut self, total: C) {
        keep_least(&mut self.least, total);
    }

    /// Samples `count` more states. `total_if_cut` is asked about the few that are chosen.
    pub(super) fn sample(
        &mut self,
        count: usize,
        meter: &mut Meter,
        total_if_cut: impl Fn(usize) -> Option<C>,
    ) -> Result<()> {
        while self.skip < count {
            if let Some(total) = total_if_cut(self.skip) {
                self.keep(Cutoff { total, weight: self.stride as u64 }, meter)?;
            }
            self.skip += self.stride;
        }
        self.skip -= count;
        Ok(())
    }

    #[cold]
    fn keep(&mut self, cutoff: Cutoff<C>, meter: &mut Meter) -> Result<()> {
        let is_full = self.sample.len() >= SAMPLE_SIZE
            || self.sample.len() >= 8 && !meter.memory.can_spare(size_of_val(&self.sample[..]));
        if is_full {
            for at in 0..self.sample.len() / 2 {
                let weight = self.sample[2 * at].weight + self.sample[2 * at + 1].weight;
                self.sample[at] = Cutoff { weight, ..self.sample[2 * at] };
            }
            self.sample.truncate(self.sample.len() / 2);
            // An odd stride does not fall into step with the number of moves.
            self.stride = self.stride.min(usize::MAX / 8) * 2 + 1;
        }
        meter.memory.push(&mut self.sample, cutoff)
    }

    /// Takes over what another thread has cut off.
    pub(super) fn absorb(&mut self, other: &mut Self, meter: &mut Meter) -> Result<()> {
        other.least.into_iter().for_each(|total| self.note_least(total));
        other.sample.drain(..).try_for_each(|cutoff| meter.memory.push(&mut self.sample, cutoff))
    }
}
