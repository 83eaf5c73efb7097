//! The cheapest way to give each box a goal of its own, by the Hungarian method.

/// The distance to a goal that a box can never reach.
pub const NEVER: u16 = u16::MAX;

/// The method takes cubic time, which does not pay for more boxes than this.
pub const MAX_BOXES: usize = 32;

/// The least sum of `pushes[box][goal]`, or `None` if each matching has a `NEVER` in it.
pub fn cheapest(pushes: &[&[u16]]) -> Option<u32> {
    const FREE: usize = usize::MAX;
    // One goal past the real ones holds the box that is being added.
    let spare = pushes.len();
    let mut owner = [FREE; MAX_BOXES + 1];
    let (mut box_price, mut goal_price) = ([0; MAX_BOXES], [0; MAX_BOXES]);
    let mut total = 0;
    for added in 0..spare {
        owner[spare] = added;
        let mut slack = [i32::MAX; MAX_BOXES];
        let mut previous = [spare; MAX_BOXES];
        let mut visited = [false; MAX_BOXES + 1];
        let mut goal = spare;
        while owner[goal] != FREE {
            visited[goal] = true;
            let displaced = owner[goal];
            let (mut least, mut nearest) = (i32::MAX, spare);
            for other in (0..spare).filter(|&other| !visited[other]) {
                let distance = pushes[displaced][other];
                let reduced = i32::from(distance) - box_price[displaced] - goal_price[other];
                if distance != NEVER && reduced < slack[other] {
                    (slack[other], previous[other]) = (reduced, goal);
                }
                if slack[other] < least {
                    (least, nearest) = (slack[other], other);
                }
            }
            if nearest == spare {
                return None;
            }
            box_price[added] += least;
            total += least;
            for other in 0..spare {
                if visited[other] {
                    box_price[owner[other]] += least;
                    goal_price[other] -= least;
                } else if slack[other] != i32::MAX {
                    slack[other] -= least;
                }
            }
            goal = nearest;
        }
        while goal != spare {
            owner[goal] = owner[previous[goal]];
            goal = previous[goal];
        }
    }
    Some(total.unsigned_abs())
}
