//! `sokoban`: its answers against a brute force.

use std::collections::{HashSet, VecDeque};

use crate::program::{finish, on_sample, run, start};

/// The player's cell, and the rows one after another, with walls and boxes alone.
type Position = (usize, Vec<u8>);

pub const CORRIDOR: &str = "  #####\n###   #\n#@ $ .#\n#######\n";

fn width(level: &str) -> usize {
    level.lines().map(str::len).max().expect("a row")
}

/// The level with a box on each of these `symbols`.
fn position(level: &str, symbols: &str) -> Position {
    let cells = String::from_iter(level.lines().map(|row| format!("{row:0$}", width(level))));
    let plain = |cell| {
        if symbols.contains(cell) {
            b'$'
        } else if cell == '#' {
            b'#'
        } else {
            b' '
        }
    };
    (cells.find(['@', '+']).expect("a player"), cells.chars().map(plain).collect())
}

/// The position after the LURD move `letter`, if that is legal.
fn play(width: usize, (player, cells): &Position, letter: u8) -> Option<Position> {
    let step = |at: usize| match letter.to_ascii_lowercase() {
        b'l' => at - 1,
        b'u' => at - width,
        b'r' => at + 1,
        _ => at + width,
    };
    let next = step(*player);
    let is_push = letter.is_ascii_uppercase();
    let is_legal = if is_push {
        cells[next] == b'$' && cells[step(next)] == b' '
    } else {
        cells[next] == b' '
    };
    let mut cells = is_legal.then(|| cells.clone())?;
    if is_push {
        cells.swap(next, step(next));
    }
    Some((next, cells))
}

/// Tries every single step, and knows no dead ends.
fn fewest_pushes(level: &str) -> Option<usize> {
    let (width, (_, solved)) = (width(level), position(level, ".*+"));
    let (mut queue, mut seen) = (VecDeque::from([(position(level, "$*"), 0)]), HashSet::new());
    while let Some((position, pushes)) = queue.pop_front() {
        if position.1 == solved {
            return Some(pushes);
        }
        if seen.insert(position.clone()) {
            for &letter in b"lurdLURD" {
                match play(width, &position, letter) {
                    Some(next) if letter.is_ascii_uppercase() => {
                        queue.push_back((next, pushes + 1))
                    }
                    Some(next) => queue.push_front((next, pushes)),
                    None => {}
                }
            }
        }
    }
    None
}

#[track_caller]
fn assert_solves(level: &str, answer: &str, pushes: usize) {
    let (count, moves) = answer.split_once(' ').unwrap_or((answer, ""));
    assert_eq!(count, pushes.to_string(), "{level}");
    assert_eq!(moves.matches(char::is_uppercase).count(), pushes, "{level}");
    assert!(moves.chars().all(|letter| "lurdLURD".contains(letter)), "{answer}");
    let end =
        moves.bytes().try_fold(position(level, "$*"), |at, letter| play(width(level), &at, letter));
    assert_eq!(end.map(|(_, cells)| cells), Some(position(level, ".*+").1), "{level}\n{answer}");
}

/// A walled square, `side` cells across with its walls.
fn room(side: usize, mut symbol: impl FnMut(usize, usize) -> char) -> String {
    let mut text = String::new();
    for y in 0..side {
        let is_wall = |x: usize| x.min(y) == 0 || x.max(y) == side - 1;
        text.extend((0..side).map(|x| if is_wall(x) { '#' } else { symbol(x, y) }));
        text.push('\n');
    }
    text
}

fn random_level(random: &mut fastrand::Rng) -> String {
    let count = random.usize(1..=3);
    let mut cells: Vec<_> = (1..6).flat_map(|x| (1..6).map(move |y| (x, y))).collect();
    // Boxes along the walls would make nearly every level hopeless at a glance.
    random.shuffle(&mut cells);
    cells.sort_by_key(|&(x, y)| x.min(y) == 1 || x.max(y) == 5);
    random.shuffle(&mut cells[count..]);
    let floor = &mut cells[..random.usize(17..=22)];
    let (boxes, player) = (floor[..count].to_vec(), floor[count]);
    random.shuffle(floor);
    room(7, |x, y| {
        let place = (x as i32, y as i32);
        let symbols =
            if floor[..count].contains(&place) { ['*', '+', '.'] } else { ['$', '@', ' '] };
        match place {
            _ if boxes.contains(&place) => symbols[0],
            _ if place == player => symbols[1],
            _ if floor.contains(&place) => symbols[2],
            _ => '#',
        }
    })
}

#[test]
fn the_sample_plays_and_is_drawn() {
    let level = include_str!("../../examples/samples/sokoban.txt");
    let pushes = fewest_pushes(level).expect("a solution");
    assert_solves(level, on_sample("sokoban", &[]).trim_end(), pushes);
    let shown = run("sokoban", &["--show"], CORRIDOR);
    assert!(shown.contains("push 1: right\n      # # # # #\n  # # #       #\n  #     @ $ . #\n"));
    assert!(shown.ends_with("  #       @ * #\n  # # # # # # #\n\n"));
}

#[test]
fn pushes_match_a_brute_force() {
    let mut random = fastrand::Rng::with_seed(1);
    let levels: Vec<String> = (0..500).map(|_| random_level(&mut random)).collect();
    let answers = run("sokoban", &[], &levels.join("\n"));
    assert_eq!(answers.lines().count(), levels.len());
    for (level, answer) in levels.iter().zip(answers.lines()) {
        match fewest_pushes(level) {
            Some(pushes) => assert_solves(level, answer, pushes),
            None => assert_eq!(answer, "-1", "{level}"),
        }
    }
    assert!((50..450).contains(&answers.matches("-1").count()), "both kinds are tried");
}

#[test]
fn solved_and_sealed_levels() {
    let levels = ["####\n#@*#\n####", "#######\n#@$.#*#\n#######", "#######\n#@$ #.#\n#######"];
    assert_eq!(run("sokoban", &[], &levels.join("\n\n")), "0\n1 R\n-1\n");
}

#[test]
fn large_levels_with_many_boxes() {
    for side in [12, 30, 50, 64] {
        let level = room(side, |x, y| match (x, y) {
            (1, 1) => '@',
            (3, _) if y % 8 == 3 => '$',
            (5, _) if y % 8 == 3 => '.',
            (7.., _) if x % 2 == 0 && y % 2 == 0 => '*',
            _ => ' ',
        });
        let answer = run("sokoban", &["--seconds", "600"], &level);
        assert_solves(&level, answer.trim_end(), 2 * level.matches('$').count());
    }
}

#[test]
fn no_time_gives_a_lower_bound() {
    let level = "#########\n#@$    .#\n#########\n";
    assert_eq!(run("sokoban", &["--seconds", "0.0"], &[level; 2].join("\n")), "? 5\n? 5\n");
    for seconds in ["-1", "nan", "soon"] {
        let refusal = finish(start("sokoban", &["--seconds", seconds], level));
        assert!(refusal.is_err_and(|message| message.contains("--seconds")), "{seconds}");
    }
}
