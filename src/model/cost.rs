//! What a move can cost.

use std::fmt::Debug;

use bytemuck::Zeroable;

/// The cost of a move or of a path.
///
/// Every integer type, `f32`, `f64` and pairs of costs implement it. Pairs compare first field
/// first, as in "fewest pushes, then fewest moves", and neither field may be negative. For three
/// fields, nest them: `(a, (b, c))`.
///
/// # Floats
///
/// A move of infinite cost is no move, so an adjacency matrix can be searched as it is.
///
/// Results are optimal up to rounding: a relative 10⁻¹² for `f64`, and 10⁻⁶ for `f32`. Totals that
/// close together are ties, and a result may pass `max_cost` by that much. Long sums can drift
/// further, and an `f32` sum stops growing once it is 2²⁴ times the move that is added to it. In a
/// pair's first field, rounding can split a tie that the second field should have decided. Where
/// any of that matters, count in integers.
///
/// # Contract
///
/// Valid costs are totally ordered from [`ZERO`](Self::ZERO) up. Adding never lowers a cost and
/// keeps the order: if `a <= b`, then `a + c <= b + c`.
///
/// # Example
///
/// ```
/// use puzzle_search::Cost;
///
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Cents(u32);
///
/// impl Cost for Cents {
///     const ZERO: Self = Cents(0);
///     const MAX: Self = Cents(u32::MAX);
///
///     fn try_add(self, other: Self) -> Result<Self, Self> {
///         self.0.checked_add(other.0).map(Cents).ok_or(Self::MAX)
///     }
///
///     fn rank(self) -> Option<u64> {
///         Some(self.0.into())
///     }
/// }
///
/// assert_eq!(Cents(2).try_add(Cents(3)), Ok(Cents(5)));
/// ```
pub trait Cost: Copy + PartialOrd + Debug {
    /// The cost of no moves.
    const ZERO: Self;

    /// The greatest cost that a path can have.
    const MAX: Self;

    /// For the array store, which wants a cell for each index in pages that stay untouched until they
    /// are used. Safe code can ask for those only if it knows that all bits zero is a value.
    #[doc(hidden)]
    const ZEROED_CELLS: Option<ZeroedCells<Self>> = None;

    /// Adds two valid costs, without wrapping or saturating.
    ///
    /// # Errors
    ///
    /// If the type cannot hold the sum, the error is the greatest cost below the sum. For a number
    /// that is [`MAX`](Self::MAX). For a pair whose second field overflows it is less, which tells
    /// the engines that the path could still be the cheapest.
    fn try_add(self, other: Self) -> Result<Self, Self>;

    /// Whether a move or an estimate may have this cost: it is neither negative nor NaN.
    #[inline]
    fn is_valid(self) -> bool {
        self >= Self::ZERO
    }

    /// Whether this valid cost is infinite, which makes a move no move and a state a dead end.
    #[inline]
    fn is_infinite(self) -> bool {
        self > Self::MAX
    }

    /// Whether this cost is at most `bound`, or above it only by rounding. A type that wraps a
    /// float should forward this to it.
    #[inline]
    fn is_within(self, bound: Self) -> bool {
        self <= bound
    }

    /// What is left of this bound after `spent`: adding more than that to `spent` passes the bound.
    ///
    /// It is the budget of [`estimate_within`](crate::Heuristic::estimate_within). Too much is
    /// always safe, so the default is [`MAX`](Self::MAX).
    #[inline]
    fn left_after(self, spent: Self) -> Self {
        let _ = spent;
        Self::MAX
    }

    /// A number that orders exactly as the cost does, if there is one.
    ///
    /// Ranked costs wait in buckets, which are faster than the heap that holds the rest. A type
    /// may rank only some of its values.
    #[inline]
    fn rank(self) -> Option<u64> {
        None
    }
}

/// Makes the given number of pairs of zeros, or gives `None` if the memory is refused.
pub(crate) type ZeroedCells<C> = fn(usize) -> Option<Vec<(u32, C)>>;

pub(crate) fn zeroed_cells<C: Zeroable>(len: usize) -> Option<Vec<(u32, C)>> {
    bytemuck::try_zeroed_vec(len).ok()
}

macro_rules! integer_costs {
    ($($integer:ty)*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            const MAX: Self = <$integer>::MAX;
            const ZEROED_CELLS: Option<ZeroedCells<Self>> = Some(zeroed_cells);

            #[inline]
            fn try_add(self, other: Self) -> Result<Self, Self> {
                self.checked_add(other).ok_or(Self::MAX)
            }

            #[inline]
            fn left_after(self, spent: Self) -> Self {
                self.saturating_sub(spent).max(0)
            }

            #[inline]
            fn rank(self) -> Option<u64> {
                u64::try_from(self).ok()
            }
        }
    )*};
}

integer_costs!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! float_costs {
    ($($float:ty: $rounding:literal),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const MAX: Self = <$float>::MAX;
            const ZEROED_CELLS: Option<ZeroedCells<Self>> = Some(zeroed_cells);

            #[inline]
            fn try_add(self, other: Self) -> Result<Self, Self> {
                let sum = self + other;
                if sum <= Self::MAX { Ok(sum) } else { Err(Self::MAX) }
            }

            #[inline]
            fn is_within(self, bound: Self) -> bool {
                self <= bound * (1.0 + $rounding)
            }

            #[inline]
            fn left_after(self, spent: Self) -> Self {
                (self - spent).max(0.0)
            }

            #[inline]
            fn rank(self) -> Option<u64> {
                // Non-negative floats order as their bits do; `abs` folds -0.0 into 0.0.
                Some(self.abs().to_bits().into())
            }
        }
    )*};
}

float_costs!(f32: 1e-6, f64: 1e-12);

impl<A: Cost, B: Cost> Cost for (A, B) {
    const ZERO: Self = (A::ZERO, B::ZERO);
    const MAX: Self = (A::MAX, B::MAX);

    #[inline]
    fn try_add(self, other: Self) -> Result<Self, Self> {
        let first = self.0.try_add(other.0).map_err(|floor| (floor, B::MAX))?;
        let second = self.1.try_add(other.1).map_err(|floor| (first, floor))?;
        Ok((first, second))
    }

    #[inline]
    fn is_valid(self) -> bool {
        self.0.is_valid() && self.1.is_valid()
    }

    #[inline]
    fn is_infinite(self) -> bool {
        self.0.is_infinite() || self.1.is_infinite()
    }

    #[inline]
    fn is_within(self, bound: Self) -> bool {
        self <= bound || self.0.is_within(bound.0) && self.1.is_within(bound.1)
    }

    #[inline]
    fn left_after(self, spent: Self) -> Self {
        (self.0.left_after(spent.0), B::MAX)
    }

    #[inline]
    fn rank(self) -> Option<u64> {
        let first = u32::try_from(self.0.rank()?).ok()?;
        let second = u32::try_from(self.1.rank()?).ok()?;
        Some(u64::from(first) << 32 | u64::from(second))
    }
}

/// The smaller of two costs; floats have no `Ord::min`.
#[inline]
pub(crate) fn lesser<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}

/// Makes `least` the least cost so far, now that there is `cost` too.
#[inline]
pub(crate) fn keep_least<C: Cost>(least: &mut Option<C>, cost: C) {
    *least = Some(least.map_or(cost, |least| lesser(least, cost)));
}

/// The larger of two costs.
#[inline]
pub(crate) fn greater<C: Cost>(a: C, b: C) -> C {
    if b > a { b } else { a }
}

/// Whether two costs differ by rounding at most.
#[inline]
pub(crate) fn is_tie<C: Cost>(a: C, b: C) -> bool {
    a.is_within(b) && b.is_within(a)
}
