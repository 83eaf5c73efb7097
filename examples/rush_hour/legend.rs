//! What a layout's symbols stand for. One person's empty cell or wall is another's car, so a symbol
//! that could be either is refused.

use anyhow::{Context, Result, ensure};

use crate::model::{Car, EMPTY, RushHour, WALL};

pub fn parse(cells: &[&str]) -> Result<RushHour> {
    let layout: Vec<char> = cells.iter().flat_map(|cell| cell.chars()).collect();
    let has = |symbol: char| layout.contains(&symbol);
    let is_car = |name: char| Car::find(&layout, name).is_some();
    let faces_exit = |name: char| Car::find(&layout, name).is_some_and(|(car, _)| car.faces_exit());

    let empty = ['.', EMPTY].into_iter().find(|&symbol| has(symbol));
    let empty = empty
        .or_else(|| "_-0@".chars().find(|&symbol| has(symbol) && !is_car(symbol)))
        .context("expected an empty cell (o or .), found none")?;

    // Where the other cars have small letters, o and x can be cars too.
    let mut names = layout.iter().filter(|name| ![EMPTY, WALL].contains(name));
    let has_rival = names.clone().any(|&name| name != '.' && name != empty && faces_exit(name));
    let is_lower_case = names.any(|&name| name.is_lowercase() && !faces_exit(name));
    let x_is_the_car = faces_exit(WALL) && !has_rival && !has('X');
    let o_could_be_car = is_car(EMPTY) && empty != EMPTY;
    ensure!(
        !o_could_be_car || is_lower_case && !has('O'),
        "o may be a car or empty cells; give cars capital letters, and empty cells one symbol"
    );
    ensure!(
        x_is_the_car || faces_exit('A') || !(faces_exit(WALL) || is_car(WALL) && is_lower_case),
        "x may be a car or a wall; call the car to free A, and no car x"
    );
    ensure!(!is_car('#'), "# may be a car or a wall; use a letter for a car, and x for a wall");
    // X is the usual name of the car to free, so this board is likely to be turned.
    ensure!(
        !is_car('X') || "AXr".chars().any(faces_exit),
        "expected X to lie along the third row, which has the exit; or call the car to free A"
    );

    let standard = |&symbol: &char| match symbol {
        '#' => WALL,
        EMPTY if o_could_be_car => 'O',
        WALL if x_is_the_car => 'X',
        _ if symbol == empty => EMPTY,
        _ => symbol,
    };
    RushHour::new(&layout.iter().map(standard).collect::<Vec<_>>())
}
