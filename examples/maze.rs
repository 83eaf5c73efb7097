//! A maze in which a step costs 1 and a quarter turn 1000: how cheap is the best route, how many
//! routes are that cheap, and which cells do they use?
//!
//! A state is a cell and a heading. A move is a turn and the step after it together, so turning
//! round by the left or by the right is one route and not two. The problem is two closures that
//! borrow the maze.

mod common;
#[path = "common/grid.rs"]
mod grid;
#[path = "common/spaces.rs"]
mod spaces;

use std::collections::HashSet;
use std::process::ExitCode;

use puzzle_search::{Cell, Direction, optimal_paths, problem};

const HELP: &str = "\
Usage: maze [--show] [FILE]

Prints the cost of the cheapest route (or -1), the number of such routes, and the number of cells
on any of them. A step costs 1, and a quarter turn 1000.

The input (FILE, or standard input) is one maze, a row to a line: `#` is a wall, `.` or a space is
floor, `S` is the start, where you face right, and `E` is the end.

A maze may be indented. Where spaces are floor, short rows are filled up with floor. If blank space
at an open edge could be either a margin or a way round a wall, you are asked to use `.` for floor.

  --show  draw the maze, with O on every cell of a cheapest route";

fn main() -> ExitCode {
    common::run(HELP, &["show"], |args, out| {
        let maze = grid::read(&args.input()?)?;
        let (start, end) = (grid::find(&maze, 'S')?, grid::find(&maze, 'E')?);
        let is_floor = |&cell: &Cell| grid::is_floor(&maze, cell);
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
