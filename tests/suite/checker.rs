//! The checker finds each broken promise, and names the state.

use std::hash::{Hash, Hasher};

use puzzle_search::toy::{Board, Puzzle};
use puzzle_search::{
    Checker, Enumerable, Heuristic, Indexed, Promise, Reversible, SearchProblem, Violation,
};

use crate::graph::Graph;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    NegativeMove,
    Hash,
    TwinGoal,
    TwinMoves,
    TwinIndex,
    HighEstimate,
    NegativeEstimate,
    SharedIndex,
    ShortCount,
    StateAt,
    MissingGoal,
    ExtraGoal,
    MissingPredecessor,
    ExtraPredecessor,
}

/// A number that is reached twice, once with `twin` set, which `Eq` ignores.
#[derive(Clone, Copy, Debug)]
struct State {
    at: usize,
    twin: bool,
    hashes_twin: bool,
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.at, self.twin && self.hashes_twin).hash(hasher);
    }
}

/// Counts from 0 to 5, with its flaw at 3.
struct Counting(Flaw);

impl Counting {
    fn state(&self, at: usize, twin: bool) -> State {
        State { at, twin, hashes_twin: at == 3 && self.0 == Flaw::Hash }
    }

    fn shows(&self, flaw: Flaw, state: &State) -> bool {
        self.0 == flaw && state.at == 3
    }
}

impl SearchProblem for Counting {
    type State = State;
    type Move = ();
    type Cost = i32;

    fn starts(&self) -> impl IntoIterator<Item = State> {
        [self.state(0, false)]
    }

    fn is_goal(&self, state: &State) -> bool {
        state.at == 5 || state.twin && self.shows(Flaw::TwinGoal, state)
    }

    fn successors(&self, state: &State, mut emit: impl FnMut((), State, i32)) {
        for twin in [false, true].into_iter().filter(|_| state.at < 5) {
            emit(
                (),
                self.state(state.at + 1, twin),
                if self.shows(Flaw::NegativeMove, state) { -1 } else { 1 },
            );
        }
        if state.twin && self.shows(Flaw::TwinMoves, state) {
            emit((), self.state(0, false), 1);
        }
    }
}

impl Heuristic for Counting {
    fn estimate(&self, state: &State) -> i32 {
        5 - state.at as i32 + i32::from(self.shows(Flaw::HighEstimate, state))
            - 9 * i32::from(self.shows(Flaw::NegativeEstimate, state))
    }
}

impl Indexed for Counting {
    fn state_count(&self) -> usize {
        if self.0 == Flaw::ShortCount { 3 } else { 9 }
    }

    fn index_of(&self, state: &State) -> usize {
        state.at - usize::from(self.shows(Flaw::SharedIndex, state))
            + 4 * usize::from(state.twin && self.shows(Flaw::TwinIndex, state))
    }
}

impl Enumerable for Counting {
    fn state_at(&self, index: usize) -> State {
        self.state(index + usize::from(index == 3 && self.0 == Flaw::StateAt), false)
    }
}

impl Reversible for Counting {
    fn goals(&self) -> impl IntoIterator<Item = State> {
        let goals = [(5, self.0 != Flaw::MissingGoal), (3, self.0 == Flaw::ExtraGoal)];
        goals.into_iter().filter(|goal| goal.1).map(|goal| self.state(goal.0, false))
    }

    fn predecessors(&self, state: &State, mut emit: impl FnMut(State, i32)) {
        if state.at > 0 && !self.shows(Flaw::MissingPredecessor, state) {
            emit(self.state(state.at - 1, false), 1);
        }
        if self.shows(Flaw::ExtraPredecessor, state) {
            emit(self.state(0, false), 1);
        }
    }
}

fn check(flaw: Flaw, size: usize) -> Result<(), Violation<State>> {
    Checker::new(&Counting(flaw), size)?.heuristic()?.enumerable()?.reversible().map(drop)
}

#[test]
fn each_flaw_is_found_where_it_is() {
    for (flaw, promise, at) in [
        (Flaw::NegativeMove, Promise::ValidCosts, 3),
        (Flaw::Hash, Promise::HashMatchesEq, 3),
        (Flaw::TwinGoal, Promise::EqualStatesAgree, 3),
        (Flaw::TwinMoves, Promise::EqualStatesAgree, 3),
        (Flaw::TwinIndex, Promise::UniqueIndex, 3),
        (Flaw::HighEstimate, Promise::Admissible, 3),
        (Flaw::NegativeEstimate, Promise::ValidCosts, 3),
        (Flaw::SharedIndex, Promise::UniqueIndex, 3),
        (Flaw::ShortCount, Promise::UniqueIndex, 3),
        (Flaw::StateAt, Promise::IndexRoundTrip, 3),
        (Flaw::MissingGoal, Promise::GoalsListed, 5),
        (Flaw::ExtraGoal, Promise::GoalsListed, 3),
        (Flaw::MissingPredecessor, Promise::MovesMirrored, 2),
        (Flaw::ExtraPredecessor, Promise::MovesMirrored, 3),
    ] {
        let violation = check(flaw, 100).expect_err("the flaw is in the sample");
        assert_eq!((violation.promise, violation.state.at), (promise, at), "{flaw:?}");
        assert!(violation.to_string().starts_with(&format!("state State {{ at: {at},")));
    }
}

#[test]
fn sound_problems_pass_and_the_sample_is_bounded() {
    assert_eq!(check(Flaw::None, 100), Ok(()));
    assert!(Checker::new(&Counting(Flaw::Hash), 3).is_ok());
    assert_eq!(
        check(Flaw::None, 5).map_err(|violation| violation.promise),
        Err(Promise::GoalInSample)
    );
    let toys = Puzzle::new(Board::from_bits(0xF000), Board::from_bits(0x8421));
    assert!(
        Checker::new(&toys, 200)
            .and_then(|checker| checker.enumerable()?.reversible().map(drop))
            .is_ok()
    );
}

#[test]
fn a_check_that_cannot_run_is_no_pass() {
    let edges = [(0, 1, (0_u8, 200_u8)), (1, 2, (0, 200)), (0, 2, (1, 0))];
    let graph = Graph::new(&edges, &[0], &[2]).estimated(&[(0, 0), (9, 0), (0, 0)]);
    let outcome = Checker::new(&graph, 9).and_then(|checker| checker.heuristic().map(drop));
    assert_eq!(outcome.map_err(|violation| violation.promise), Err(Promise::CostsInRange));
}
