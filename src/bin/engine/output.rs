//! What every subcommand prints in the same way.

use std::io::{self, Write};
use std::path::Path;

use pentad::Point;
use pentad::text::steers_terminal;
use serde::Serialize;

const LAYOUT: &[char] = &['\n', '\t'];

/// `text` with the characters that steer a terminal escaped as in JSON, except those `allowed`.
pub(super) fn printable(text: &str, allowed: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if steers_terminal(c) && !allowed.contains(&c) {
            shown.extend([format!("\\u{:04x}", u32::from(c))]);
        } else {
            shown.push(c);
        }
    }
    shown
}

pub(super) fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy(), &[])
}

/// Prints `text` and a line break. Unlike `println!`, it does not panic on a closed pipe.
pub(super) fn print_line(text: impl std::fmt::Display) -> anyhow::Result<()> {
    Ok(writeln!(
        io::stdout(),
        "{}",
        printable(&text.to_string(), LAYOUT)
    )?)
}

/// Prints a line on stderr. Unlike `eprintln!`, it does not panic on a closed terminal.
pub(super) fn print_note(text: &str) {
    writeln!(io::stderr(), "{}", printable(text, LAYOUT)).ok();
}

pub(super) fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    print_line(serde_json::to_string(value)?)
}

/// A point as JSON shows it.
pub(super) fn json_point(point: Point) -> [i32; 2] {
    [point.x, point.y]
}

pub(super) fn json_points(points: &[Point]) -> Vec<[i32; 2]> {
    points.iter().copied().map(json_point).collect()
}

/// Whether the reader of our output went away, as `head` does. That is no failure.
pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
