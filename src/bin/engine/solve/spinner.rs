//! Showing that a solver is at work.

use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

/// Shows on stderr, if that is a terminal, that `task` goes on.
pub(super) fn spinner(task: &str) -> ProgressBar {
    let nodes = |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
        if state.pos() > 0 {
            _ = write!(out, ", {} nodes", HumanCount(state.pos()));
        }
    };
    let style = ProgressStyle::with_template("{spinner} {msg}: {elapsed}{nodes}");
    let style = style
        .expect("the template is valid")
        .with_key("nodes", nodes);
    let spinner = ProgressBar::new_spinner()
        .with_style(style)
        .with_message(task.to_owned());
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(Duration::from_millis(200));
    }
    spinner
}
