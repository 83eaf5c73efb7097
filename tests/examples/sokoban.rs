//! `sokoban`: its answers against a brute force.

use std::collections::{BTreeSet, VecDeque};

use crate::program::{finish, on_sample, run, start};

type Place = (i32, i32);
type Places = BTreeSet<Place>;

pub const CORRIDOR: &str = "  #####\n###   #\n#@ $ .#\n#######\n";

fn find(level: &str, symbols: &str) -> Places {
    let cells = (0..)
        .zip(level.lines())
        .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, symbol)| ((x, y), symbol)));
    cells.filter(|&(_, symbol)| symbols.contains(symbol)).map(|(place, _)| place).collect()
}

fn opening(level: &str) -> (Place, Places) {
    (find(level, "@+").pop_first().expect("a player"), find(level, "$*"))
}

/// The position after the LURD move `letter`, if that is legal.
fn play(
    walls: &Places,
    (player, boxes): &(Place, Places),
    letter: char,
) -> Option<(Place, Places)> {
    let (dx, dy) = [(-1, 0), (0, -1), (1, 0), (0, 1)]["lurd".find(letter.to_ascii_lowercase())?];
    let (next, beyond) = ((player.0 + dx, player.1 + dy), (player.0 + 2 * dx, player.1 + 2 * dy));
    if walls.contains(&next) || boxes.contains(&next) != letter.is_uppercase() {
        return None;
    }
    let mut boxes = boxes.clone();
    let is_blocked = boxes.remove(&next) && (walls.contains(&beyond) || !boxes.insert(beyond));
    (!is_blocked).then_some((next, boxes))
}

/// Tries every single step, and knows no dead ends.
fn fewest_pushes(level: &str) -> Option<usize> {
    let (walls, goals) = (find(level, "#"), find(level, ".*+"));
    let (mut queue, mut seen) = (VecDeque::from([(opening(level), 0)]), BTreeSet::new());
    while let Some((position, pushes)) = queue.pop_front() {
        if position.1 == goals {
            return Some(pushes);
        }
        if seen.insert(position.clone()) {
            for letter in "lurdLURD".chars() {
                match play(&walls, &position, letter) {
                    Some(next) if letter.is_uppercase() => queue.push_back((next, pushes + 1)),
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
    let walls = find(level, "#");
    let end = moves.chars().try_fold(opening(level), |at, letter| play(&walls, &at, letter));
    assert_eq!(end.map(|(_, boxes)| boxes), Some(find(level, ".*+")), "{level}\n{answer}");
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
    let mut cells: Vec<Place> = (1..6).flat_map(|x| (1..6).map(move |y| (x, y))).collect();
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
        assert_solves(&level, answer.trim_end(), 2 * find(&level, "$").len());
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
