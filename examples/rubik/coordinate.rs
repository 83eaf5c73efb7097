//! One aspect of a cube as a small number, on which a turn is one read of a table.

use std::array::from_fn;

use puzzle_search::{Adapt, CostTable, Enumerable, problem};
use rustc_hash::FxHashMap;

use crate::geometry::{Place, STICKERS, Stickers};
use crate::turn::Turn;

/// What is tracked of some pieces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aspect {
    /// How they are turned, whichever is where.
    Orientation,
    /// Which places they fill.
    Places,
    /// Where each one is.
    Order,
    /// The same, under the turns that [keep to the subgroup](Turn::keeps_subgroup).
    OrderInSubgroup,
}

pub const CORNERS: fn(Place) -> bool = |place| place.sides() == 3;
pub const EDGES: fn(Place) -> bool = |place| place.sides() == 2;
/// The four edges of the middle layer, and the other eight.
pub const SLICE: fn(Place) -> bool = |place| EDGES(place) && place.piece[1] == 0;
pub const OUTER_EDGES: fn(Place) -> bool = |place| EDGES(place) && place.piece[1] != 0;

/// The places of the key stickers of up to twelve pieces.
type Layout = [u8; 12];

/// Numbers the ways in which some pieces can lie. The solved cube has the value 0.
pub struct Coordinate {
    aspect: Aspect,
    homes: Vec<u8>,
    /// The place that stands for each: itself if orientation counts, and otherwise its piece's key.
    standing_for: [u8; STICKERS],
    values: FxHashMap<Layout, u16>,
    /// For each value, the value after each turn.
    after: Vec<[u16; Turn::COUNT]>,
}

impl Coordinate {
    pub fn new(pieces: fn(Place) -> bool, aspect: Aspect) -> Self {
        let keys = Place::all().filter(|&place| pieces(place) && place == place.key());
        let mut coordinate = Self {
            aspect,
            homes: keys.map(|key| key.number() as u8).collect(),
            standing_for: from_fn(|at| match aspect {
                Aspect::Orientation => at as u8,
                _ => Place::new(at).key().number() as u8,
            }),
            values: FxHashMap::default(),
            after: Vec::new(),
        };
        let turns = Turn::all().map(|turn| match aspect {
            Aspect::OrderInSubgroup if !turn.keeps_subgroup() => Stickers::solved(),
            _ => Stickers::solved().after(&[turn]),
        });
        let mut layouts = vec![coordinate.layout(&coordinate.homes, &Stickers::solved())];
        coordinate.values.insert(layouts[0], 0);
        while let Some(&layout) = layouts.get(coordinate.after.len()) {
            let after = turns.each_ref().map(|turn| {
                let next = coordinate.layout(&layout[..coordinate.homes.len()], turn);
                *coordinate.values.entry(next).or_insert_with(|| {
                    layouts.push(next);
                    (layouts.len() - 1) as u16
                })
            });
            coordinate.after.push(after);
        }
        coordinate
    }

    /// How the pieces in these `places` lie after `moves`.
    fn layout(&self, places: &[u8], moves: &Stickers) -> Layout {
        let mut layout = Layout::default();
        for (next, &place) in layout.iter_mut().zip(places) {
            *next = self.standing_for[usize::from(moves.0[usize::from(place)])];
        }
        if matches!(self.aspect, Aspect::Orientation | Aspect::Places) {
            layout[..places.len()].sort_unstable();
        }
        layout
    }

    /// `None` if no turns lay the pieces so.
    pub fn value_of(&self, cube: &Stickers) -> Option<u16> {
        self.values.get(&self.layout(&self.homes, cube)).copied()
    }

    fn len(&self) -> usize {
        self.after.len()
    }

    /// The value after each turn.
    #[inline]
    pub fn after(&self, value: u16) -> &[u16; Turn::COUNT] {
        &self.after[usize::from(value)]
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

/// Builds or loads the table of a pair of coordinates, which has this name.
pub type TableSource<'a> = &'a dyn Fn(&str, &Coordinate, &Coordinate) -> anyhow::Result<CostTable>;

/// The fewest turns that solve a pair of coordinates.
pub struct Costs {
    bytes: Vec<u8>,
    /// The strides of the two. The second is zero if the table leaves it out.
    strides: [usize; 2],
}

impl Costs {
    pub fn new(
        source: TableSource,
        name: &str,
        a: &Coordinate,
        b: &Coordinate,
    ) -> anyhow::Result<Self> {
        let bytes = source(&format!("rubik-{name}"), a, b)?.into_bytes();
        Ok(Self { bytes, strides: [b.len(), usize::from(b.len() > 1)] })
    }

    #[inline(always)]
    pub fn get(&self, a: u16, b: u16) -> u8 {
        self.bytes[usize::from(a) * self.strides[0] + usize::from(b) * self.strides[1]]
    }
}
