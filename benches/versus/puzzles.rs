//! Puzzles with other kinds of state and of branching than the grids and tiles have.

use fastrand::Rng;
use puzzle_search::{Adapt, Heuristic, Indexed, SearchProblem, problem, unit_problem};

/// Lights Out on 3×6 cells, searched to the end: a press flips a light and its neighbours.
pub fn lights_out() -> impl SearchProblem<State = u32, Cost = u32> {
    let is_beside = |a: u32, b: u32| (a / 6).abs_diff(b / 6) + (a % 6).abs_diff(b % 6) <= 1;
    let presses: [u32; 18] = std::array::from_fn(|at| {
        (0..18).filter(|&light| is_beside(at as u32, light)).map(|light| 1 << light).sum()
    });
    unit_problem(0, move |&lights| presses.map(|press| lights ^ press), |_| false)
}

/// Which corner is in each place, and how it is twisted.
type Cube = ([u8; 8], [u8; 8]);

/// The places that a quarter turn of the top, right or front face cycles, and the twists it adds.
const FACES: [([usize; 4], [u8; 4]); 3] =
    [([0, 3, 2, 1], [0; 4]), ([0, 4, 7, 3], [2, 1, 2, 1]), ([0, 1, 5, 4], [1, 2, 1, 2])];

fn turn(cube: &Cube, face: usize) -> Cube {
    let ((places, twists), mut next) = (FACES[face], *cube);
    for at in 0..4 {
        let (to, from) = (places[at], places[(at + 1) % 4]);
        (next.0[to], next.1[to]) = (cube.0[from], (cube.1[from] + twists[at]) % 3);
    }
    next
}

/// The 2×2×2 cube, by quarter and half turns of three faces.
pub fn pocket_cube() -> impl SearchProblem<State = Cube, Cost = u32> {
    const SOLVED: Cube = ([0, 1, 2, 3, 4, 5, 6, 7], [0; 8]);
    let start = [0, 1, 1, 1, 2, 0, 0, 0, 1, 2, 2, 0, 1, 2, 0, 2, 1]
        .into_iter()
        .fold(SOLVED, |cube, face| turn(&cube, face));
    let moves = |cube: &Cube| {
        let [a, b, c] = [0, 1, 2].map(|face| turn(cube, face));
        [a, b, c, turn(&a, 0), turn(&b, 1), turn(&c, 2)]
    };
    unit_problem(start, moves, |cube| *cube == SOLVED)
}

/// Turns one word into another by rules that each have their price.
pub fn rewriting() -> impl SearchProblem<State = String, Cost = u32> {
    const RULES: [(&str, &str, u32); 4] =
        [("a", "bc", 3), ("b", "ca", 2), ("c", "ab", 4), ("ab", "c", 1)];
    let rewrite = |word: &String| {
        let places =
            RULES.iter().flat_map(|rule| word.match_indices(rule.0).map(move |(at, _)| (at, rule)));
        let words = places.map(|(at, &(old, new, cost))| {
            ([&word[..at], new, &word[at + old.len()..]].concat(), cost)
        });
        words.filter(|(word, _)| word.len() <= 11).collect::<Vec<_>>()
    };
    problem("a".to_owned(), rewrite, |_| false)
}

/// The English board, a bit for each hole in rows of eight, from the empty centre to one peg there.
pub fn peg_solitaire() -> impl SearchProblem<State = u64, Cost = u32> {
    const HOLES: u64 = 0x001C_1C7F_7F7F_1C1C;
    const CENTRE: u64 = 1 << 27;
    let lines = (0..56).flat_map(|at| {
        [1, 8].map(|by| [at, at + by, at + 2 * by].map(|hole| 1_u64.unbounded_shl(hole)))
    });
    let on_board = lines.filter(|line| line.iter().all(|hole| hole & HOLES != 0));
    let jumps = Vec::from_iter(on_board.flat_map(|[a, b, c]| [(a | b, c), (b | c, a)]));
    let jump = move |&pegs: &u64| {
        let legal = jumps.iter().filter(|&&(from, to)| pegs & (from | to) == from);
        legal.map(|(from, to)| pegs ^ from ^ to).collect::<arrayvec::ArrayVec<_, 32>>()
    };
    unit_problem(HOLES ^ CENTRE, jump, |&pegs| pegs == CENTRE)
}

/// Three jugs that can be filled, emptied and poured into each other, searched to the end.
pub fn jugs() -> impl Indexed<Cost = u32> {
    const SIZES: [usize; 3] = [37, 61, 97];
    let pourings = |&jugs: &[usize; 3]| {
        let pour = move |nth: usize| {
            let (from, to, mut next) = (nth / 4, nth % 4, jugs);
            if to == 3 || to == from {
                next[from] = if to == 3 { 0 } else { SIZES[from] };
            } else {
                let amount = jugs[from].min(SIZES[to] - jugs[to]);
                (next[from], next[to]) = (jugs[from] - amount, jugs[to] + amount);
            }
            next
        };
        (0..12).map(pour)
    };
    unit_problem([0; 3], pourings, |_| false)
        .with_index(38 * 62 * 98, |jugs| (jugs[0] * 62 + jugs[1]) * 98 + jugs[2])
}

/// A lock with five wheels of ten digits, and a tenth of its settings jammed.
pub fn lock() -> impl Indexed<Cost = u32> {
    let number =
        |wheels: &[u8; 5]| wheels.iter().fold(0, |sum, &digit| 10 * sum + usize::from(digit));
    let turns = move |&wheels: &[u8; 5]| {
        let turn = move |nth: usize| {
            let mut next = wheels;
            next[nth / 2] = (next[nth / 2] + [1, 9][nth % 2]) % 10;
            next
        };
        (0..10).map(turn).filter(move |next| number(next) * 7919 % 101 < 91)
    };
    unit_problem([0; 5], turns, |&wheels| wheels == [5, 5, 5, 4, 5]).with_index(100_000, number)
}

/// A random stack of 20 pancakes. The estimate counts the neighbours that differ by more than one.
pub fn pancakes(seed: u64) -> impl Heuristic<Cost = u32> {
    let sorted: [u8; 20] = std::array::from_fn(|size| size as u8);
    let mut start = sorted;
    Rng::with_seed(seed).shuffle(&mut start);
    let flips = |&stack: &[u8; 20]| {
        (2..=20).map(move |count| {
            let mut next = stack;
            next[..count].reverse();
            next
        })
    };
    unit_problem(start, flips, move |&stack| stack == sorted).with_heuristic(|stack| {
        let gaps = stack.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > 1).count();
        gaps as u32 + u32::from(stack[19] != 19)
    })
}
