//! One aspect of a cube as a small number, on which a turn is one read of a table.

use puzzle_search::{Adapt, Enumerable, problem};
use rustc_hash::FxHashMap;

use crate::geometry::Place;
use crate::turn::Turn;

/// For each value, the value after each turn. The solved cube has the value 0.
pub struct Coordinate(Vec<[u16; Turn::COUNT]>);

impl Coordinate {
    /// How the corners are twisted: 2,187 values.
    pub fn twist() -> Self {
        Self::tracking(Place::pieces(3).map(Place::key_sticker), true)
    }

    /// How the edges are flipped: 2,048 values.
    pub fn flip() -> Self {
        Self::tracking(Place::pieces(2).map(Place::key_sticker), true)
    }

    /// Where each of the four edges of the middle layer is: 11,880 values.
    pub fn slice() -> Self {
        Self::tracking(Place::pieces(2).filter(|edge| edge.piece[1] == 0), false)
    }

    /// Where each corner is: 40,320 values.
    pub fn corners() -> Self {
        Self::tracking(Place::pieces(3), false)
    }

    /// It has one value, so that a pair with it is as small as its other half.
    pub fn nothing() -> Self {
        Self::tracking([], true)
    }

    /// Numbers the ways in which up to twelve stickers or pieces can lie. If they `are_alike`, it does
    /// not matter which is where.
    fn tracking(homes: impl IntoIterator<Item = Place>, are_alike: bool) -> Self {
        let mut places = Vec::from_iter(homes);
        let (count, mut moves) = (places.len(), Vec::new());
        while let Some(&place) = places.get(moves.len()) {
            moves.push(each_turn(|turn| number(&mut places, place.after(turn))));
        }
        let solved: [u8; 12] = std::array::from_fn(|at| at as u8);
        let (mut layouts, mut values) = (vec![solved], FxHashMap::from_iter([(solved, 0)]));
        let mut after = Vec::new();
        while let Some(&layout) = layouts.get(after.len()) {
            after.push(each_turn(|turn| {
                let mut next = layout;
                next[..count]
                    .iter_mut()
                    .for_each(|place| *place = moves[usize::from(*place)][turn.index()]);
                next[..if are_alike { count } else { 0 }].sort_unstable();
                *values.entry(next).or_insert_with(|| {
                    layouts.push(next);
                    (layouts.len() - 1) as u16
                })
            }));
        }
        Self(after)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The value after each turn.
    #[inline]
    pub fn after(&self, value: u16) -> &[u16; Turn::COUNT] {
        &self.0[usize::from(value)]
    }

    /// The puzzle of solving just this and `other`. Turns can be undone, so its costs from the solved
    /// cube are the costs to it.
    pub fn paired_with(&self, other: &Self) -> impl Enumerable<Cost = u8> + Sync {
        let turns = |&(a, b): &(u16, u16)| {
            self.after(a).iter().zip(other.after(b)).map(|(&a, &b)| ((a, b), 1))
        };
        let width = other.len();
        problem((0, 0), turns, |_| false)
            .with_index(self.len() * width, move |&(a, b)| usize::from(a) * width + usize::from(b))
            .with_state_at(move |index| ((index / width) as u16, (index % width) as u16))
    }
}

fn each_turn<T>(mut value: impl FnMut(Turn) -> T) -> [T; Turn::COUNT] {
    std::array::from_fn(|at| value(Turn::new(at / 3, at % 3 + 1)))
}

/// Where `place` is in `places`, which it joins if it is new.
fn number(places: &mut Vec<Place>, place: Place) -> u8 {
    if !places.contains(&place) {
        places.push(place);
    }
    places.iter().take_while(|&&other| other != place).count() as u8
}
