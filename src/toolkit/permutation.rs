//! Numbering permutations, for [`Indexed`](crate::Indexed) and [`Enumerable`](crate::Enumerable).

/// 21! is past 64 bits.
const MOST_PLACES: usize = 20;
const MOST_ITEMS: usize = 64;

/// Up to this many items, a table with an entry for each fits the nibbles of a `u64`.
const NIBBLES: usize = 16;
const EACH_NIBBLE_ITS_NUMBER: u64 = 0xFEDC_BA98_7654_3210;

/// For each nibble, a 1 in every nibble above it.
const NIBBLES_ABOVE: [u64; NIBBLES] = {
    let (mut above, mut nibble) = ([0; NIBBLES], 0);
    while nibble < NIBBLES {
        above[nibble] = 0x1111_1111_1111_1110 << (4 * nibble);
        nibble += 1;
    }
    above
};

/// The ways to put distinct items from `0..n` in a row, numbered from 0 in dictionary order.
///
/// A row of all `n` is a permutation. A shorter one is a partial permutation, such as the cells of
/// the tiles in a pattern database. Ranking and unranking allocate nothing, and take a few
/// instructions for each place with up to 16 items.
///
/// # Example
///
/// ```
/// use puzzle_search::Permutations;
///
/// let pairs = Permutations::partial(4, 2).expect("12 is a small number");
/// assert_eq!(pairs.count(), 12);
/// assert_eq!(pairs.rank([2, 1]), Some(7));
/// assert_eq!(pairs.unrank(7).map(Vec::from_iter), Some(vec![2, 1]));
/// assert_eq!(pairs.rank([2, 2]), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Permutations {
    items: usize,
    places: usize,
    count: usize,
    /// For each place, the number of ways to fill the places after it.
    weights: [usize; MOST_PLACES],
}

impl Permutations {
    /// The permutations of `0..n`, or `None` if there are more than `usize` can number.
    #[must_use]
    pub const fn new(n: usize) -> Option<Self> {
        Self::partial(n, n)
    }

    /// The rows of `places` items from `0..n`, or `None` if `n` is above 64 or below `places`, or
    /// there are more rows than `usize` can number.
    #[must_use]
    pub const fn partial(n: usize, places: usize) -> Option<Self> {
        if n > MOST_ITEMS || places > n || places > MOST_PLACES {
            return None;
        }
        let (mut weights, mut count, mut place) = ([0; MOST_PLACES], 1_usize, places);
        while place > 0 {
            place -= 1;
            weights[place] = count;
            let Some(more) = count.checked_mul(n - place) else { return None };
            count = more;
        }
        Some(Self { items: n, places, count, weights })
    }

    /// How many rows there are.
    #[must_use]
    pub const fn count(&self) -> usize {
        self.count
    }

    /// The number of `row`, or `None` if it has the wrong length, or repeats or exceeds the items.
    #[inline(always)]
    pub fn rank(&self, row: impl IntoIterator<Item = u8>) -> Option<usize> {
        let mut row = row.into_iter();
        let (mut rank, mut used, mut all_ored) = (0_usize, 0_u64, 0);
        // For each item, how many unused items are below it.
        let mut below = EACH_NIBBLE_ITS_NUMBER;
        for weight in &self.weights[..self.places] {
            let item = u32::from(row.next()?);
            let digit = if self.items <= NIBBLES {
                let digit = below.wrapping_shr(4 * item) & 0xF;
                below = below.wrapping_sub(NIBBLES_ABOVE[item as usize % NIBBLES]);
                digit as usize
            } else {
                (!used & !u64::MAX.wrapping_shl(item)).count_ones() as usize
            };
            rank = rank.wrapping_add(digit.wrapping_mul(*weight));
            used |= 1_u64.wrapping_shl(item);
            all_ored |= item;
        }
        // Checked once at the end, which keeps branches out of the loop.
        let in_range = (all_ored as usize) < MOST_ITEMS && used & !self.all_items() == 0;
        (in_range && used.count_ones() as usize == self.places && row.next().is_none())
            .then_some(rank)
    }

    /// The row with this number, or `None` if there are not that many.
    #[inline(always)]
    pub fn unrank(&self, mut rank: usize) -> Option<impl ExactSizeIterator<Item = u8>> {
        if rank >= self.count {
            return None;
        }
        // The unused items, as a list and as a set.
        let (mut listed, mut unused) = (EACH_NIBBLE_ITS_NUMBER, self.all_items());
        Some(self.weights[..self.places].iter().map(move |weight| {
            let digit = rank / weight;
            rank %= weight;
            if self.items <= NIBBLES {
                let (item, before) = (listed >> (4 * digit) & 0xF, (1 << (4 * digit)) - 1);
                listed = listed & before | listed >> 4 & !before;
                item as u8
            } else {
                let item = (0..digit).fold(unused, |set, _| set & (set - 1)).trailing_zeros();
                unused ^= 1 << item;
                item as u8
            }
        }))
    }

    #[inline]
    fn all_items(&self) -> u64 {
        u64::MAX.unbounded_shr((MOST_ITEMS - self.items) as u32)
    }
}
