//! Boxes that can never move again.

use crate::cells::Cells;
use crate::level::{Cell, Level};

/// The boxes that hold one another fast. A goal can be reached from `live` cells only.
///
/// It takes all for frozen, then frees each that could move if the freed ones were gone. None of
/// the rest can be the first of them to move, except to a dead cell.
pub fn frozen<const WORDS: usize>(
    level: &Level,
    live: &Cells<WORDS>,
    boxes: &Cells<WORDS>,
) -> Cells<WORDS> {
    let (mut frozen, mut in_doubt) = (*boxes, *boxes);
    while in_doubt != Cells::EMPTY {
        for cell in std::mem::replace(&mut in_doubt, Cells::EMPTY).iter() {
            let is_open = |ends: [Option<Cell>; 2]| {
                matches!(ends, [Some(a), Some(b)] if !frozen.contains(a)
                    && !frozen.contains(b)
                    && (live.contains(a) || live.contains(b)))
            };
            let around @ [left, up, right, down] = level.neighbours[cell];
            if frozen.contains(cell) && (is_open([left, right]) || is_open([up, down])) {
                frozen.remove(cell);
                let held = around.into_iter().flatten().filter(|&other| frozen.contains(other));
                held.for_each(|other| in_doubt.insert(other));
            }
        }
    }
    frozen
}
