//! Measure 4 litres with a 3-litre and a 5-litre jug. A state is the litres in each jug.
use puzzle_search::{SearchError, SearchProblem, bfs};

struct Jugs;
type Litres = (u8, u8);

impl SearchProblem for Jugs {
    type State = Litres;
    type Move = &'static str;
    type Cost = u32;
    fn starts(&self) -> impl IntoIterator<Item = Litres> {
        [(0, 0)]
    }
    fn is_goal(&self, &(_, big): &Litres) -> bool {
        big == 4
    }
    fn successors(&self, &(small, big): &Litres, mut emit: impl FnMut(Self::Move, Litres, u32)) {
        let (up, down) = (small.min(5 - big), big.min(3 - small));
        emit("fill the small jug", (3, big), 1);
        emit("fill the big jug", (small, 5), 1);
        emit("empty the small jug", (0, big), 1);
        emit("empty the big jug", (small, 0), 1);
        emit("pour small into big", (small - up, big + up), 1);
        emit("pour big into small", (small + down, big - down), 1);
    }
}

fn main() -> Result<(), SearchError> {
    if std::env::args().any(|arg| arg == "--help") {
        println!("Usage: water_jugs\n\nMeasures 4 litres with jugs of 3 and 5.");
        return Ok(());
    }
    let solution = bfs(&Jugs)?.expect("3 and 5 are coprime");
    println!("{} moves", solution.cost());
    for (step, litres) in solution.moves().iter().zip(&solution.states()[1..]) {
        println!("{step:20} {litres:?}");
    }
    Ok(())
}
