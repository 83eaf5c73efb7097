//! A maze in which a step costs 1 and a quarter turn 1000: how cheap is the best route, how many
//! routes are that cheap, and which cells do they use?
//!
//! A state is a cell and a heading. A move is a turn and the step after it together, so turning
//! round by the left or by the right is one route and not two. The problem is two closures that
//! borrow the maze.

mod common;

use std::collections::HashSet;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use common::lines::{Line, lines};
use puzzle_search::{Cell, Direction, optimal_paths, problem};

const HELP: &str = "\
Usage: maze [--show] [FILE]

Prints the cost of the cheapest route (or -1), the number of such routes, and the number of cells
on any of them. A step costs 1, and a quarter turn 1000.

The input (FILE, or standard input) is one maze, a row to a line: `#` is a wall, `.` is floor, `S`
is the start, where you face right, and `E` is the end.

  --show  draw the maze, with O on every cell of a cheapest route";

fn main() -> ExitCode {
    common::run(HELP, &["show"], |args, out| {
        let maze = parse(&args.input()?)?;
        let (start, end) = (find(&maze, 'S')?, find(&maze, 'E')?);
        let is_floor = |cell: &Cell| {
            maze.get(cell.row).and_then(|row| row.get(cell.column)).is_some_and(|&c| c != '#')
        };
        let steps = |&(cell, heading): &(Cell, Direction)| {
            Direction::ALL.into_iter().filter_map(move |way| {
                let turns = u64::from(way != heading) + u64::from(way == heading.opposite());
                Some(((cell.step(way).filter(is_floor)?, way), 1000 * turns + 1))
            })
        };
        let walk = problem((start, Direction::Right), steps, |&(cell, _)| cell == end);

        let Some(paths) = optimal_paths(&walk)? else { return Ok(writeln!(out, "-1 0 0")?) };
        let used: HashSet<Cell> = paths.states().map(|&(cell, _)| cell).collect();
        let routes =
            paths.count().map_or_else(|_| format!(">{}", u128::MAX), |count| count.to_string());
        writeln!(out, "{} {routes} {}", paths.cost(), used.len())?;
        if args.has("show") {
            common::draw(
                out,
                "the cheapest routes",
                (maze.len(), maze[0].len()),
                |row, column| match maze[row][column] {
                    '.' if used.contains(&Cell::new(row, column)) => 'O',
                    symbol => symbol,
                },
            )?;
        }
        Ok(())
    })
}

fn parse(text: &str) -> Result<Vec<Vec<char>>> {
    let mut maze: Vec<Vec<char>> = Vec::new();
    let mut marks = HashSet::new();
    for line in lines(text) {
        let row = parse_row(line, maze.first().map(Vec::len), &mut marks);
        maze.push(row.map_err(|cause| line.error(cause))?);
    }
    Ok(maze)
}

fn parse_row(line: Line<'_>, width: Option<usize>, marks: &mut HashSet<char>) -> Result<Vec<char>> {
    // A space might be meant as floor, so it is refused and not skipped.
    let row: Vec<char> = line.text.chars().collect();
    for &symbol in &row {
        match symbol {
            '#' | '.' => {}
            'S' | 'E' => ensure!(marks.insert(symbol), "expected one {symbol}, found a second"),
            _ => bail!("expected #, ., S or E, found {symbol:?}"),
        }
    }
    let width = width.unwrap_or(row.len());
    ensure!(row.len() == width, "expected {width} cells, found {}", row.len());
    Ok(row)
}

fn find(maze: &[Vec<char>], mark: char) -> Result<Cell> {
    let mut rows = maze.iter().enumerate();
    rows.find_map(|(row, cells)| Some(Cell::new(row, cells.iter().position(|&c| c == mark)?)))
        .with_context(|| format!("expected one {mark} in the maze, found none"))
}
