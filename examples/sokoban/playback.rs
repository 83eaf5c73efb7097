//! A solution as people read it: with the walks between its pushes, or as pictures.

use std::collections::VecDeque;
use std::io::{self, Write};

use crate::common;
use crate::level::{Cell, Level, START, opposite};
use crate::model::Push;

const LETTERS: [char; 4] = ['l', 'u', 'r', 'd'];

pub fn lurd(level: &Level, pushes: &[Push]) -> String {
    let mut has_box = vec![false; level.places.len()];
    level.boxes.iter().for_each(|&cell| has_box[cell] = true);
    let (mut moves, mut player) = (String::new(), START);
    for push in pushes {
        moves += &walk(level, &has_box, player, push.behind);
        moves.push(LETTERS[push.direction].to_ascii_uppercase());
        has_box.swap(push.from, push.to);
        player = push.from;
    }
    moves
}

/// A shortest walk. It is found from its end, so that each cell knows the step to take.
fn walk(level: &Level, has_box: &[bool], from: Cell, to: Cell) -> String {
    let mut steps = vec![None; level.places.len()];
    let mut queue = VecDeque::from([to]);
    while let Some(cell) = queue.pop_front().filter(|&cell| cell != from) {
        for (direction, &before) in level.neighbours[cell].iter().enumerate() {
            if let Some(before) = before
                && before != to
                && !has_box[before]
                && steps[before].is_none()
            {
                steps[before] = Some((LETTERS[opposite(direction)], cell));
                queue.push_back(before);
            }
        }
    }
    std::iter::successors(steps[from], |&(_, cell)| steps[cell]).map(|(letter, _)| letter).collect()
}

pub fn draw(out: &mut dyn Write, level: &Level, pushes: &[Push]) -> io::Result<()> {
    let mut picture = level.picture.clone();
    let size = (picture.len(), picture.iter().map(Vec::len).max().unwrap_or(0));
    let mut draw = |caption: &str, picture: &[Vec<u8>]| {
        common::draw(out, caption, size, |row, column| {
            picture[row].get(column).map_or(' ', |&symbol| char::from(symbol))
        })
    };
    draw("start", &picture)?;
    let mut player = START;
    for (number, push) in (1..).zip(pushes) {
        for (cell, [on_floor, on_goal]) in [(player, b" ."), (push.from, b"@+"), (push.to, b"$*")] {
            let (row, column) = level.places[cell];
            picture[row][column] = if level.goals.contains(&cell) { *on_goal } else { *on_floor };
        }
        player = push.from;
        let direction = ["left", "up", "right", "down"][push.direction];
        draw(&format!("push {number}: {direction}"), &picture)?;
    }
    writeln!(out)
}
