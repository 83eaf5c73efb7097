//! A state graph as a picture, in the language of Graphviz.

use std::collections::{HashMap, VecDeque};
use std::fmt::{self, Debug, Display, Write};
use std::hash::Hash;

use super::graph::{Node, StateGraph};
use crate::limits::is_move;
use crate::model::{Cost, SearchProblem, is_tie, lesser};

const HEADER: &str = r##"digraph {
  rankdir=LR
  node [shape=box, style="filled,rounded", fillcolor=white, fontname=monospace]
  edge [color="#777777", fontname="sans-serif", fontsize=10]"##;
const START: &str = r##", fillcolor="#cfe5ff", penwidth=3"##;
const GOAL: &str = r##", fillcolor="#c5eec5", peripheries=2"##;
const STUCK: &str = r##", fillcolor="#ffd6d1", style="filled,rounded,dashed""##;
const BEST: &str = r##", color="#0b5cc4", penwidth=3, weight=9"##;

/// Graphviz refuses 16 kB of a string on one line.
const LONGEST_LINE: usize = 2000;

/// One move, and the one that undoes it.
struct Line {
    ends: [usize; 2],
    there: String,
    back: Option<String>,
    is_best: bool,
}

pub(super) struct Picture<'a, S, C> {
    graph: &'a StateGraph<S, C>,
    lines: Vec<Line>,
}

impl<'a, S: Clone + Eq + Hash, C: Cost> Picture<'a, S, C> {
    pub(super) fn new(
        graph: &'a StateGraph<S, C>,
        problem: &impl SearchProblem<State = S, Move: Debug, Cost = C>,
    ) -> Self {
        let is_on_best = on_best_solutions(graph);
        let moves = &graph.edges[graph.starts as usize..];
        let shows_costs = moves.iter().any(|edge| edge.cost != moves[0].cost);

        let mut moves = Vec::new();
        for from in graph.nodes().filter(|node| !node.is_goal()) {
            problem.successors(from.state(), |label, next, cost| {
                if let Some(to) = graph.node(&next).filter(|_| is_move(cost) == Ok(true)) {
                    moves.push(Line {
                        ends: [from.id(), to.id()],
                        there: caption(label, shows_costs.then_some(cost)),
                        back: None,
                        is_best: is_on_best[from.id()] && loses_nothing(from, cost, to),
                    });
                }
            });
        }
        // The first of two moves sets the line's direction, and Graphviz lays lines out rightwards.
        moves.sort_by_key(|line| !line.is_best);
        let (mut lines, mut one_way) = (Vec::<Line>::new(), HashMap::<_, VecDeque<usize>>::new());
        for line in moves {
            let [from, to] = line.ends;
            match one_way.get_mut(&[to, from]).filter(|_| from != to).and_then(VecDeque::pop_front)
            {
                Some(undone) => lines[undone].back = Some(line.there),
                None => {
                    one_way.entry(line.ends).or_default().push_back(lines.len());
                    lines.push(line);
                }
            }
        }
        Self { graph, lines }
    }

    pub(super) fn write<N: Display>(
        &self,
        f: &mut fmt::Formatter<'_>,
        name: impl Fn(&'a S) -> N,
    ) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for node in self.graph.nodes() {
            let start = if node.id() < self.graph.starts as usize { START } else { "" };
            let end = if node.is_goal() { GOAL } else { node.cost_to_goal().map_or(STUCK, |_| "") };
            let name = name(node.state()).to_string();
            writeln!(f, "  {} [label={}{start}{end}]", node.id(), quoted(&name))?;
        }
        for Line { ends: [from, to], there, back, is_best } in &self.lines {
            let label = match back {
                Some(back) if back != there => &format!("{there} / {back}"),
                _ => there,
            };
            let heads = if back.is_some() { ", dir=both, arrowtail=empty" } else { "" };
            let best = if *is_best { BEST } else { "" };
            writeln!(f, "  {from} -> {to} [label={}{heads}{best}]", quoted(label))?;
        }
        writeln!(f, "}}")
    }
}

/// Whether a move is on a cheapest way from its state to a goal.
fn loses_nothing<S, C: Cost>(from: Node<'_, S, C>, cost: C, to: Node<'_, S, C>) -> bool {
    let total = to.cost_to_goal().and_then(|left| left.try_add(cost).ok());
    from.id() != to.id() && total.zip(from.cost_to_goal()).is_some_and(|(a, b)| is_tie(a, b))
}

/// Which states lie on a best solution. It is judged move by move, as long float sums drift.
fn on_best_solutions<S: Clone + Eq + Hash, C: Cost>(graph: &StateGraph<S, C>) -> Vec<bool> {
    let starts = graph.nodes().take(graph.starts as usize);
    let optimum = starts.clone().filter_map(|start| start.cost_to_goal()).reduce(lesser);
    let mut open = Vec::from_iter(
        starts.filter(|start| start.cost_to_goal().zip(optimum).is_some_and(|(a, b)| is_tie(a, b))),
    );
    let mut is_on_best = vec![false; graph.len()];
    while let Some(from) = open.pop() {
        if !std::mem::replace(&mut is_on_best[from.id()], true) {
            let best = from.edges().filter(|&(to, cost)| loses_nothing(from, cost, to));
            open.extend(best.map(|(to, _)| to));
        }
    }
    is_on_best
}

/// A label without the quotes that `Debug` puts round text, or the escapes that those need. `()`
/// says nothing.
fn caption(label: impl Debug, cost: Option<impl Debug>) -> String {
    let label = format!("{label:?}");
    let text = ['"', '\''].iter().find_map(|&quote| label.strip_circumfix(quote, quote));
    let unescaped = |text: &str| {
        let parts = text.split(r"\\").map(|part| part.replace("\\\"", "\"").replace(r"\'", "'"));
        Vec::from_iter(parts).join("\\")
    };
    let name = (label != "()").then(|| text.map_or_else(|| label.clone(), unescaped));
    Vec::from_iter(name.into_iter().chain(cost.map(|cost| format!("{cost:?}")))).join(": ")
}

fn quoted(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        for (nth, symbol) in (1..).zip(text.replace("\r\n", "\n").chars()) {
            match symbol {
                '"' | '\\' => write!(f, "\\{symbol}"),
                '\n' => f.write_str("\\n"),
                // Graphviz reads HTML entities even in plain strings.
                '&' => f.write_str("&amp;"),
                // XML, and so SVG, cannot hold these.
                _ if symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}') => {
                    write!(f, "\\{}", symbol.escape_default())
                }
                _ => f.write_char(symbol),
            }?;
            if nth % LONGEST_LINE == 0 {
                f.write_str("\\\n")?;
            }
        }
        f.write_char('"')
    })
}
