//! What a game's author wants to know of a level: its best solution, whether that is the only one, what
//! else works, and where a player gets stuck for good.
//!
//! On ice you slide until something stops you, so many moves cannot be undone. One `state_graph` answers all
//! of those questions, gives hints from anywhere, and draws itself.

mod common;
#[path = "common/grid.rs"]
mod grid;
#[path = "common/spaces.rs"]
mod spaces;

use std::io::Write;
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail, ensure};
use puzzle_search::{Cell, Direction, PlayError, SearchProblem, StateGraph, play, state_graph};

const HELP: &str = "\
Usage: ice [--play MOVES | --graph] [FILE]

Prints the best solution of an ice level, whether it is the only one, the next best few, and the share
of places from which the exit cannot be reached. A move is U, D, L or R, and slides until a rock or
the edge is in the way, or to the exit.

The input (FILE, or standard input) is one level, a row to a line: `#` is a rock, `.` or a space is
ice, `S` is the start, and `E` is the exit.

  --play   check these moves, such as RDL, and give a hint from where they end
  --graph  print the level's state graph, for Graphviz: ice --graph FILE | dot -Tsvg > level.svg
           A place is named by its row and column, from 1.";

/// How many solutions are shown after the best.
const RUNNERS_UP: usize = 3;

const LETTERS: [(char, Direction); 4] =
    [('U', Direction::Up), ('D', Direction::Down), ('L', Direction::Left), ('R', Direction::Right)];

struct Level {
    rows: Vec<Vec<char>>,
    start: Cell,
    exit: Cell,
}

impl Level {
    fn slide(&self, mut at: Cell, way: Direction) -> Cell {
        while at != self.exit
            && let Some(next) = at.step(way).filter(|&next| grid::is_floor(&self.rows, next))
        {
            at = next;
        }
        at
    }
}

impl SearchProblem for Level {
    type State = Cell;
    type Move = char;
    type Cost = u32;

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        [self.start]
    }

    fn is_goal(&self, &at: &Cell) -> bool {
        at == self.exit
    }

    fn successors(&self, &at: &Cell, mut emit: impl FnMut(char, Cell, u32)) {
        for (letter, way) in LETTERS {
            let end = self.slide(at, way);
            if end != at {
                emit(letter, end, 1);
            }
        }
    }
}

fn main() -> ExitCode {
    common::run(HELP, &["play=", "graph"], |args, out| {
        let moves = args.option::<String>("play")?;
        ensure!(moves.is_none() || !args.has("graph"), "give either --play or --graph; try --help");
        let rows = grid::read(&args.input()?)?;
        let level = Level { start: grid::find(&rows, 'S')?, exit: grid::find(&rows, 'E')?, rows };
        let graph = state_graph(&level)?;
        match moves {
            Some(moves) => check(out, &level, &graph, &moves),
            None if args.has("graph") => Ok(write!(out, "{}", graph.dot(&level, name))?),
            None => report(out, &level, &graph),
        }
    })
}

fn report(out: &mut dyn Write, level: &Level, graph: &StateGraph<Cell, u32>) -> Result<()> {
    let solutions: Vec<_> =
        graph.solutions(level).take(1 + RUNNERS_UP).collect::<Result<_, _>>()?;
    if let [best, others @ ..] = &solutions[..] {
        let verdict = match others.first() {
            None => "the only solution",
            Some(second) if second.cost() > best.cost() => "the only one that short",
            Some(_) => "not the only one that short",
        };
        writeln!(out, "best: {}, {verdict}", spell(best.moves()))?;
        others.iter().try_for_each(|other| writeln!(out, "next: {}", spell(other.moves())))?;
    } else {
        writeln!(out, "best: there is no solution")?;
    }
    let stuck = graph.nodes().filter(|node| node.cost_to_goal().is_none()).count();
    let share = 100.0 * stuck as f64 / graph.len() as f64;
    Ok(writeln!(out, "stuck: {stuck} of {} places ({share:.0}%)", graph.len())?)
}

fn check(
    out: &mut dyn Write,
    level: &Level,
    graph: &StateGraph<Cell, u32>,
    text: &str,
) -> Result<()> {
    let read = |symbol: char| {
        let known = LETTERS.into_iter().find(|(letter, _)| letter.eq_ignore_ascii_case(&symbol));
        known.ok_or_else(|| anyhow!("--play: expected U, D, L or R, found {symbol:?}"))
    };
    let symbols = text.chars().filter(|&symbol| !common::lines::is_separator(symbol));
    let (letters, ways): (Vec<_>, Vec<_>) = symbols.map(read).collect::<Result<_>>()?;
    let end = match play(level, letters) {
        Ok(solution) => {
            let fewest = graph.node(&level.exit).map_or(0, |exit| exit.cost_from_start());
            return Ok(writeln!(
                out,
                "solved: {}; the best takes {fewest}",
                spell(solution.moves())
            )?);
        }
        Err(PlayError::NoGoal { .. }) => {
            ways.iter().fold(level.start, |at, &way| level.slide(at, way))
        }
        Err(error) => bail!("--play: {error}"),
    };
    Ok(match graph.solution_from(level, &end)? {
        Some(rest) => {
            writeln!(out, "at {}: try {}, with {} to go", name(&end), rest.moves()[0], rest.cost())
        }
        None => writeln!(out, "at {}: stuck for good", name(&end)),
    }?)
}

fn name(place: &Cell) -> String {
    format!("{},{}", place.row + 1, place.column + 1)
}

fn spell(moves: &[char]) -> String {
    format!("{} ({})", String::from_iter(moves), moves.len())
}
