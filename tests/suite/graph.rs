//! An explicit graph as a problem with every optional trait.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use puzzle_search::{Cost, Enumerable, Heuristic, Indexed, Reversible, SearchProblem, SolutionOf};

#[derive(Debug)]
pub struct Graph<C> {
    pub edges: Vec<(usize, usize, C)>,
    pub starts: Vec<usize>,
    pub goals: Vec<usize>,
    pub estimates: Vec<C>,
    pub state_count: usize,
    /// A state whose expansion panics.
    pub trap: Option<usize>,
    pub outgoing: Vec<Vec<usize>>,
    pub incoming: Vec<Vec<usize>>,
    pub expansions: Vec<AtomicUsize>,
}

impl<C: Cost> Graph<C> {
    pub fn new(edges: &[(usize, usize, C)], starts: &[usize], goals: &[usize]) -> Self {
        let ends = edges.iter().flat_map(|&(from, to, _)| [from, to]);
        let len = ends.chain(starts.iter().chain(goals).copied()).max().map_or(0, |last| last + 1);
        let (mut outgoing, mut incoming) = (vec![Vec::new(); len], vec![Vec::new(); len]);
        for (edge, &(from, to, _)) in edges.iter().enumerate() {
            outgoing[from].push(edge);
            incoming[to].push(edge);
        }
        Self {
            edges: edges.to_vec(),
            starts: starts.to_vec(),
            goals: goals.to_vec(),
            estimates: vec![C::ZERO; len],
            state_count: len,
            trap: None,
            outgoing,
            incoming,
            expansions: (0..len).map(|_| AtomicUsize::new(0)).collect(),
        }
    }

    /// States 0 to `moves` in a row, from the first to the last.
    pub fn chain(moves: usize, cost: C) -> Self {
        Self::new(&(0..moves).map(|at| (at, at + 1, cost)).collect::<Vec<_>>(), &[0], &[moves])
    }

    pub fn estimated(self, estimates: &[C]) -> Self {
        Self { estimates: estimates.to_vec(), ..self }
    }

    pub fn expansions(&self, state: usize) -> usize {
        self.expansions[state].load(Relaxed)
    }

    /// Checks that `solution` follows real edges from a start, and costs what it says.
    pub fn assert_plays(&self, solution: &SolutionOf<Self>) {
        let states = solution.states();
        assert!(self.starts.contains(&states[0]));
        assert_eq!(states.len(), solution.moves().len() + 1);
        let mut total = C::ZERO;
        for (&edge, ends) in solution.moves().iter().zip(states.windows(2)) {
            let (from, to, cost) = self.edges[edge];
            assert_eq!([from, to], ends);
            total = total.try_add(cost).expect("the sum fits");
        }
        assert_eq!(total, solution.cost());
    }
}

impl Graph<u32> {
    /// A square grid with varied costs and one-way moves, from corner to corner.
    pub fn grid(side: usize) -> Self {
        let mut edges = Vec::new();
        for at in 0..side * side {
            let cost = 1 + (at * at % 5) as u32;
            edges.extend((at % side + 1 < side).then_some((at, at + 1, cost)));
            edges.extend((at + side < side * side).then_some((at, at + side, cost)));
            edges.extend((at % side > 0).then(|| (at, at - 1, 70)));
        }
        Self::new(&edges, &[0], &[side * side - 1])
    }
}

impl<C: Cost> SearchProblem for Graph<C> {
    type State = usize;
    /// The edge's place in the list.
    type Move = usize;
    type Cost = C;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        self.starts.iter().copied()
    }

    fn is_goal(&self, state: &usize) -> bool {
        self.goals.contains(state)
    }

    fn successors(&self, &state: &usize, mut emit: impl FnMut(usize, usize, C)) {
        self.expansions[state].fetch_add(1, Relaxed);
        for &edge in &self.outgoing[state] {
            emit(edge, self.edges[edge].1, self.edges[edge].2);
        }
        assert_ne!(Some(state), self.trap, "the trap is sprung");
    }
}

impl<C: Cost> Heuristic for Graph<C> {
    fn estimate(&self, &state: &usize) -> C {
        self.estimates[state]
    }
}

impl<C: Cost> Reversible for Graph<C> {
    fn goals(&self) -> impl IntoIterator<Item = usize> {
        self.goals.iter().copied()
    }

    fn predecessors(&self, &state: &usize, mut emit: impl FnMut(usize, C)) {
        self.incoming[state].iter().for_each(|&edge| emit(self.edges[edge].0, self.edges[edge].2));
    }
}

impl<C: Cost> Indexed for Graph<C> {
    fn state_count(&self) -> usize {
        self.state_count
    }

    fn index_of(&self, &state: &usize) -> usize {
        state
    }
}

impl<C: Cost> Enumerable for Graph<C> {
    fn state_at(&self, index: usize) -> usize {
        index
    }
}
