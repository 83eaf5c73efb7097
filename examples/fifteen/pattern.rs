//! A pattern database: the fewest moves of a few tiles that bring those tiles home.

use puzzle_search::{CostTable, Enumerable, Indexed, Permutations, SearchProblem};

use crate::tiles::{Tiles, pack, tile_at};

/// The puzzle with all the other tiles alike. Moving those is free, so the costs of patterns that
/// share no tile can be added.
pub struct Pattern<'a> {
    board: &'a Tiles,
    tiles: &'a [u8],
    /// The ways to place the tiles and then the blank.
    placings: Permutations,
}

/// The cell of each of the pattern's tiles and then of the blank, four bits each.
type Cells = u64;

impl<'a> Pattern<'a> {
    pub fn new(board: &'a Tiles, tiles: &'a [u8]) -> Self {
        Self {
            board,
            tiles,
            placings: Permutations::partial(16, tiles.len() + 1).expect("16! fits"),
        }
    }

    /// The least cost wherever the blank is, indexed by the tiles' cells as they are: no ranking is
    /// left to do during the search.
    pub fn spread(&self, table: &CostTable) -> Vec<u8> {
        let mut costs = vec![0; 1 << (4 * self.tiles.len())];
        // Placings are numbered in dictionary order, and the blank comes last in each.
        let mut by_blank = table.as_bytes().chunks(16 - self.tiles.len());
        self.place_from(0, 0, 0, &mut |cells| {
            costs[cells as usize] =
                by_blank.next().and_then(|costs| costs.iter().copied().min()).unwrap_or(0);
        });
        costs
    }

    /// Visits, in dictionary order, each way to put the tiles from `first` on in cells not `taken`.
    fn place_from(&self, first: usize, cells: Cells, taken: u16, visit: &mut impl FnMut(Cells)) {
        for cell in (0..16).filter(|cell| taken >> cell & 1 == 0) {
            let cells = cells | cell << (4 * first);
            if first + 1 == self.tiles.len() {
                visit(cells);
            } else {
                self.place_from(first + 1, cells, taken | 1 << cell, visit);
            }
        }
    }
}

impl SearchProblem for Pattern<'_> {
    type State = Cells;
    type Move = ();
    type Cost = u8;

    /// Moves can be undone, so the costs from the goal are the costs to it.
    fn starts(&self) -> impl IntoIterator<Item = Cells> {
        [pack(self.tiles.iter().copied())]
    }

    fn is_goal(&self, _: &Cells) -> bool {
        false
    }

    #[inline]
    fn successors(&self, &cells: &Cells, mut emit: impl FnMut((), Cells, u8)) {
        let last = self.tiles.len() as u32;
        let blank = u32::from(tile_at(cells, last));
        self.board.steps(blank, |_, cell| {
            let swap = u64::from(blank ^ cell);
            let hit = (0..last).find(|&tile| u32::from(tile_at(cells, tile)) == cell);
            let moved = hit.map_or(0, |tile| swap << (4 * tile));
            emit((), cells ^ moved ^ swap << (4 * last), hit.is_some().into());
        });
    }
}

impl Indexed for Pattern<'_> {
    fn state_count(&self) -> usize {
        self.placings.count()
    }

    #[inline]
    fn index_of(&self, &cells: &Cells) -> usize {
        let row = (0..self.tiles.len() as u32 + 1).map(|at| tile_at(cells, at));
        self.placings.rank(row).expect("each on a cell of its own")
    }
}

impl Enumerable for Pattern<'_> {
    #[inline]
    fn state_at(&self, index: usize) -> Cells {
        pack(self.placings.unrank(index).expect("an index below the count"))
    }
}
