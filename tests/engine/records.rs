//! Positions given with `--file`.

use std::fs::{self, File};

use serde_json::json;

use crate::support::Folder;

const ANALYZE: &str = "analyze --nodes 100 --file";

fn samples() -> Folder {
    let folder = Folder::new();
    for name in ["game.psq", "game.rec", "game.sgf", "game.txt"] {
        fs::copy(format!("tests/samples/records/{name}"), folder.path(name)).unwrap();
    }
    folder
}

#[test]
fn options_choose_the_position() {
    let folder = samples();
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
        let report = folder.json(&format!("{ANALYZE} {file} {options}"));
        let found = json!([report["stones"], report["winner"]]);
        assert_eq!(found, expected, "{file} {options}");
    }
}

#[test]
fn further_games_are_mentioned_unless_one_was_chosen() {
    let folder = samples();
    let notes = |options| {
        let output = folder
            .command(&format!("{ANALYZE} game.sgf {options}"))
            .output();
        String::from_utf8(output.unwrap().stderr).unwrap()
    };
    assert!(notes("").contains("--game N"));
    assert_eq!(notes("--game 1"), "");
}

#[test]
fn a_refusal_names_the_file_and_the_cause() {
    let folder = samples();
    for (file, options, cause) in [
        ("nowhere.psq", "", "nowhere.psq: "),
        ("game.psq", "--board 9", "game.psq: line 6: move 5: 9,7"),
        ("game.psq", "--ply 10", "the last is ply 9"),
        ("game.psq", "--game 2", "the last is game 1"),
        ("game.psq", "--moves h8", "cannot be used with"),
    ] {
        folder.assert_refused(&format!("{ANALYZE} {file} {options}"), cause);
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let folder = Folder::new();
    let file = File::create(folder.path("huge.sgf")).unwrap();
    file.set_len((64 << 20) + 1).unwrap();
    folder.assert_refused(&format!("{ANALYZE} huge.sgf"), "larger than 64 MiB");
}
