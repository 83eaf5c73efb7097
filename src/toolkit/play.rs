//! Checks a list of moves.

use crate::limits::is_move;
use crate::model::{Cost, SearchError, SearchProblem, Solution, SolutionOf};

/// Why the moves given to [`play`] are no solution. Moves are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// No move has that label there, or play had ended at a goal.
    #[error("move {number} cannot be made")]
    IllegalMove {
        /// The number of the move.
        number: usize,
    },

    /// The label fits moves to different states, so it does not say which is meant.
    #[error("move {number} is ambiguous: its label fits moves to different states")]
    AmbiguousMove {
        /// The number of the move.
        number: usize,
    },

    /// Every move can be made, but they do not end at a goal.
    #[error("play ends after move {number}, but not at a goal")]
    NoGoal {
        /// The number of the last move, or 0 if there is none.
        number: usize,
    },

    /// A move that was met has an invalid cost, or the sum does not fit its type.
    #[error("move {number} has no cost: {cause}")]
    Cost {
        /// The number of the move.
        number: usize,
        /// [`InvalidCost`](SearchError::InvalidCost) or [`CostOverflow`](SearchError::CostOverflow).
        cause: SearchError,
    },
}

/// Plays `moves` from a start, and gives the solution that they make: a player's attempt, or a saved one.
///
/// Moves to different states need different labels, which [`problem`](crate::problem()) and
/// [`unit_problem`](crate::unit_problem) do not give. Of parallel moves with one label, it takes
/// the cheapest. If several starts lead to a goal, it takes the cheapest of those.
///
/// A game in progress gives [`NoGoal`](PlayError::NoGoal) as long as its moves are legal. For a
/// hint, pass the game's own state to
/// [`StateGraph::solution_from`](crate::StateGraph::solution_from).
///
/// # Errors
///
/// A [`PlayError`] with the number of the move at fault. Of several starts, it is that of the one that got
/// furthest.
///
/// # Example
///
/// ```
/// use puzzle_search::{PlayError, labelled_problem, play};
///
/// let moves = |&n: &u32| [("+1", n + 1, 2), ("×2", n * 2, 5)];
/// let six = labelled_problem(1, moves, |&n| n == 6);
/// let solution = play(&six, ["+1", "+1", "×2"])?;
/// assert_eq!(solution.cost(), 9);
/// assert_eq!(play(&six, solution.moves().to_vec())?, solution);
/// assert_eq!(play(&six, ["+1", "-1"]), Err(PlayError::IllegalMove { number: 2 }));
/// assert_eq!(play(&six, ["+1", "+1"]), Err(PlayError::NoGoal { number: 2 }));
/// # Ok::<(), PlayError>(())
/// ```
pub fn play<P: SearchProblem<Move: PartialEq>>(
    problem: &P,
    moves: impl IntoIterator<Item = P::Move>,
) -> Result<SolutionOf<P>, PlayError> {
    // Mirror images are equal, but one label may mean another move on each. So all starts are played.
    let begin = |start| Solution { states: vec![start], moves: Vec::new(), cost: P::Cost::ZERO };
    let (mut paths, mut played) = (Vec::from_iter(problem.starts().into_iter().map(begin)), 0);
    for label in moves {
        played += 1;
        let illegal = PlayError::IllegalMove { number: played };
        let mut error = illegal.clone();
        paths.retain_mut(|path| match extend(problem, path, &label) {
            Ok(()) => true,
            Err(cause) => {
                // Any other error says more, since a move with that label is there.
                if error == illegal {
                    error = cause;
                }
                false
            }
        });
        if paths.is_empty() {
            return Err(error);
        }
    }
    let solved = paths.into_iter().filter(|path| problem.is_goal(&path.states[played]));
    let cheapest = solved.reduce(|best, path| if path.cost < best.cost { path } else { best });
    cheapest.ok_or(PlayError::NoGoal { number: played })
}

fn extend<P: SearchProblem<Move: PartialEq>>(
    problem: &P,
    path: &mut SolutionOf<P>,
    wanted: &P::Move,
) -> Result<(), PlayError> {
    let (number, mut error) = (path.states.len(), None);
    let (state, mut chosen) = (&path.states[number - 1], None::<(P::Move, P::State, P::Cost)>);
    if !problem.is_goal(state) {
        problem.successors(state, |label, next, cost| match (is_move(cost), &chosen) {
            (Err(cause), _) => error = Some(PlayError::Cost { number, cause }),
            (Ok(is_move), _) if !is_move || label != *wanted => {}
            (_, Some((_, other, _))) if *other != next => {
                error.get_or_insert(PlayError::AmbiguousMove { number });
            }
            (_, Some((_, _, least))) if *least <= cost => {}
            _ => chosen = Some((label, next, cost)),
        });
    }
    error.map_or(Ok(()), Err)?;
    let (label, next, cost) = chosen.ok_or(PlayError::IllegalMove { number })?;
    let overflow = |_| PlayError::Cost { number, cause: SearchError::cost_overflow::<P::Cost>() };
    path.cost = path.cost.try_add(cost).map_err(overflow)?;
    path.moves.push(label);
    path.states.push(next);
    Ok(())
}
