//! `engine solve`.

mod proofs;
mod puzzles;
mod results;

use std::process::{Command, Output};

use serde_json::Value;

/// Black wins with a double three at 7,7, which renju forbids.
const TWO_TWOS: &str = "--black f8g8h9h10 --to-move black";
/// Black wins with a four and an open three at 7,7.
const FOUR_THREE: &str = "--black e8f8g8h9h10 --white d8 --to-move black";

fn solve(options: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_engine"));
    command.arg("solve").args(options.split_whitespace());
    command
}

fn text(command: &mut Command) -> String {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn report(command: &mut Command) -> Value {
    serde_json::from_str(&text(command.arg("--json"))).unwrap()
}

fn assert_refused(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(
        error.lines().count() == 1 && error.contains(cause),
        "{error}"
    );
}
