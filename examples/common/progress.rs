//! Progress bars, which show on standard error when that is a terminal.

use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use puzzle_search::Statistics;

pub fn bar(task: &str, len: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {elapsed}")
        .expect("a valid template");
    ProgressBar::new(len as u64)
        .with_style(style)
        .with_message(task.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// A callback for `Searcher::on_progress` that shows the expansions out of `states`.
pub fn expansions(task: &str, states: usize) -> impl FnMut(&Statistics) -> ControlFlow<()> + use<> {
    let bar = bar(task, states);
    move |statistics| {
        bar.set_position(statistics.expanded);
        ControlFlow::Continue(())
    }
}
