//! Positions given with `--file`.

use std::fs::File;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn analyze(file: &str, options: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_engine"));
    command.current_dir(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/samples/records"
    ));
    command.args(["analyze", "--json", "--nodes", "100", "--file", file]);
    command.args(options.split_whitespace()).output().unwrap()
}

fn refusal(file: &str, options: &str) -> String {
    let output = analyze(file, options);
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    assert_eq!(error.lines().count(), 1, "{error}");
    error
}

#[test]
fn options_choose_the_position() {
    for (file, options, expected) in [
        ("game.psq", "", json!([9, "black"])),
        ("game.rec", "", json!([9, "black"])),
        ("game.txt", "", json!([9, "black"])),
        ("game.sgf", "", json!([9, "black"])),
        ("game.psq", "--ply 8", json!([8, null])),
        ("game.psq", "--ply 0", json!([0, null])),
        ("game.sgf", "--variation 2", json!([6, null])),
        ("game.sgf", "--game 2", json!([4, null])),
        ("game.sgf", "--game 2 --ply 0", json!([3, null])),
        ("game.sgf", "--game 3", json!([5, "black"])),
        ("game.sgf", "--game 3 --connect 4", json!([5, null])),
    ] {
        let report: Value = serde_json::from_slice(&analyze(file, options).stdout).unwrap();
        let found = json!([report["stones"], report["winner"]]);
        assert_eq!(found, expected, "{file} {options}");
    }
}

#[test]
fn further_games_are_mentioned_unless_one_was_chosen() {
    let notes = |options| String::from_utf8(analyze("game.sgf", options).stderr).unwrap();
    assert!(notes("").contains("--game N"));
    assert_eq!(notes("--game 1"), "");
}

#[test]
fn a_refusal_names_the_file_and_the_cause() {
    for (file, options, cause) in [
        ("nowhere.psq", "", "nowhere.psq: "),
        ("game.psq", "--board 9", "game.psq: line 6: move 5: 9,7"),
        ("game.psq", "--ply 10", "the last is ply 9"),
        ("game.psq", "--game 2", "the last is game 1"),
        ("game.psq", "--moves h8", "cannot be used with"),
    ] {
        let error = refusal(file, options);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.sgf");
    let file = File::create(&path).unwrap();
    file.set_len((64 << 20) + 1).unwrap();
    assert!(refusal(path.to_str().unwrap(), "").contains("larger than 64 MiB"));
}
