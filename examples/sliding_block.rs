//! NOIP 2013 "Huarong Dao": the fewest moves that slide one marked piece to a target.
//!
//! The `sliding` module holds the model, the text format and the solver.

mod common;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Context, Result};
use puzzle_search::sliding::{Board, Input, Moves, Query, Solver};
use puzzle_search::{Cell, Direction};

const HELP: &str = "\
Usage: sliding_block [--moves] [--show] [FILE]

Prints, for each query, the fewest moves that bring the marked piece to its target, or -1.

The input (FILE, or standard input) is `rows columns queries`, then the rows (1 movable,
0 fixed), then for each query the row and column of the blank, the piece and the target,
counted from 1.

  --moves  follow each count with the blank's steps, as letters UDLR
  --show   draw each solution: P piece, _ blank, T target, # fixed, o other pieces";

fn main() -> ExitCode {
    common::run(HELP, &["moves", "show"], |args, out| {
        let Input { board, queries } = args.input()?.parse()?;
        let mut solver = Solver::new(&board);
        let (list, show) = (args.has("moves"), args.has("show"));
        for query in queries {
            if list {
                write_moves(out, solver.moves(query)?)?;
            } else {
                match solver.fewest_moves(query)? {
                    Some(count) => writeln!(out, "{count}")?,
                    None => writeln!(out, "-1")?,
                }
            }
            if show && let Some(moves) = solver.moves(query)? {
                draw_solution(out, &board, query, moves)?;
            }
        }
        Ok(())
    })
}

fn write_moves(out: &mut dyn Write, moves: Option<Moves<'_>>) -> std::io::Result<()> {
    let Some(mut moves) = moves else { return writeln!(out, "-1") };
    write!(out, "{}{}", moves.remaining(), if moves.remaining() > 0 { " " } else { "" })?;
    moves.try_for_each(|step| write!(out, "{step}"))?;
    writeln!(out)
}

fn draw_solution(
    out: &mut dyn Write,
    board: &Board,
    mut now: Query,
    moves: Moves<'_>,
) -> Result<()> {
    draw(out, "start", board, now)?;
    for (number, step) in (1_u64..).zip(moves) {
        let next = now.blank.step(step).context("the blank left the board")?;
        if next == now.piece {
            now.piece = now.blank;
        }
        now.blank = next;
        let way = match step {
            Direction::Up => "up",
            Direction::Down => "down",
            Direction::Left => "left",
            Direction::Right => "right",
        };
        draw(out, &format!("move {number}: the blank goes {way}"), board, now)?;
    }
    Ok(writeln!(out)?)
}

fn draw(out: &mut dyn Write, caption: &str, board: &Board, now: Query) -> std::io::Result<()> {
    common::draw(out, caption, (board.rows(), board.columns()), |row, column| {
        match Cell::new(row, column) {
            cell if cell == now.piece => 'P',
            cell if cell == now.blank => '_',
            cell if cell == now.target => 'T',
            cell if board.is_movable(cell) => 'o',
            _ => '#',
        }
    })
}
