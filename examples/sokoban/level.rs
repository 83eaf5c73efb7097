//! A valid level, with its floor numbered.

use anyhow::Result;

use crate::row::Row;

pub const MAX_SIDE: usize = 64;

/// The number of a floor cell. The player starts on `START`.
pub type Cell = usize;
pub const START: Cell = 0;

/// Left, up, right and down are 0 to 3.
pub type Direction = usize;

pub fn opposite(direction: Direction) -> Direction {
    direction ^ 2
}

pub struct Level {
    pub picture: Vec<Vec<u8>>,
    /// The row and column of each cell: all that the player could walk to if no box were there.
    pub places: Vec<(usize, usize)>,
    /// By cell and direction, with `None` for a wall.
    pub neighbours: Vec<[Option<Cell>; 4]>,
    pub boxes: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// Whether walls shut the player off from an empty goal, or from a box that is not on one.
    pub has_sealed_task: bool,
}

impl Level {
    /// Takes one row or more.
    pub fn new(rows: &[Row]) -> Result<Self> {
        rows.iter().try_for_each(Row::check)?;
        let find = |wanted: &[u8]| -> Vec<(usize, usize)> {
            let all = rows.iter().enumerate().flat_map(|(row, Row { symbols, .. })| {
                (0..symbols.len()).map(move |column| (row, column))
            });
            all.filter(|&(row, column)| wanted.contains(&rows[row].symbols[column])).collect()
        };
        let mut places = find(b"@+");
        match places[..] {
            [] => return Err(rows[0].line.error("the level that starts here has no player")),
            [_] => {}
            [_, (row, _), ..] => return Err(rows[row].line.error("the level has a second player")),
        }

        let mut numbers: Vec<_> = rows.iter().map(|row| vec![None; row.symbols.len()]).collect();
        numbers[places[START].0][places[START].1] = Some(START);
        let mut neighbours = Vec::new();
        while let Some(&(from, column)) = places.get(neighbours.len()) {
            let mut around = [None; 4];
            for (neighbour, step) in around.iter_mut().zip([(0, -1), (-1, 0), (0, 1), (1, 0)]) {
                let (row, column) =
                    (from.wrapping_add_signed(step.0), column.wrapping_add_signed(step.1));
                let Some(&symbol) = rows.get(row).and_then(|row| row.symbols.get(column)) else {
                    return Err(rows[from].line.error("the level is open to the outside"));
                };
                if symbol != b'#' {
                    *neighbour = Some(*numbers[row][column].get_or_insert_with(|| {
                        places.push((row, column));
                        places.len() - 1
                    }));
                }
            }
            neighbours.push(around);
        }
        check_size(rows, &places)?;

        let (boxes, goals) = (find(b"$*"), find(b".*+"));
        if boxes.len() != goals.len() {
            return Err(rows[0].line.error(format_args!(
                "the level that starts here has unequal numbers of boxes ({}) and goals ({})",
                boxes.len(),
                goals.len()
            )));
        }
        let number = |&(row, column): &(usize, usize)| numbers[row][column];
        Ok(Self {
            picture: rows.iter().map(|row| row.symbols.clone()).collect(),
            places,
            neighbours,
            boxes: boxes.iter().filter_map(number).collect(),
            goals: goals.iter().filter_map(number).collect(),
            has_sealed_task: find(b"$.").iter().any(|place| number(place).is_none()),
        })
    }
}

/// Measures the player's floor and the walls round it, so that lettering takes up no room.
fn check_size(rows: &[Row], places: &[(usize, usize)]) -> Result<()> {
    let (top, left) = places
        .iter()
        .fold(places[START], |(top, left), &(row, column)| (top.min(row), left.min(column)));
    for &(row, column) in places {
        for (offset, unit) in [(row - top, "rows"), (column - left, "columns")] {
            if offset >= MAX_SIDE - 2 {
                let cause = format!("a level has at most {MAX_SIDE} {unit}");
                return Err(rows[row].line.error(cause));
            }
        }
    }
    Ok(())
}
