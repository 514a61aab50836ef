//! Positions given with `--file`.

use std::fs::{self, File};

use pentad::{Collection, Color};
use serde_json::json;

use crate::support::{Folder, assert_in_order};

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
        (
            "game.txt",
            "--ply 6 --moves '4. k8 a1 5. G8 1-0'",
            json!([9, "black"]),
        ),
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
    let notes = |options| folder.notes(&format!("{ANALYZE} game.sgf {options}"));
    assert!(notes("").contains("--game N"));
    assert_eq!(notes("--game 1"), "");
}

#[test]
fn a_refusal_names_the_file_and_the_cause() {
    let folder = samples();
    for (file, options, cause) in [
        ("nowhere.psq", "", "nowhere.psq: "),
        ("game.psq", "--board 9", "game.psq: line 6: move 5: 10,8"),
        ("game.psq", "--ply 10", "the last is ply 9"),
        ("game.psq", "--game 2", "the last is game 1"),
        ("game.psq", "--black h8", "cannot be used with"),
        (
            "game.psq",
            "--moves a1",
            "--moves: move 1: the game is already over",
        ),
        ("game.psq", "--encoding nonsense", "expected an encoding"),
        ("a\u{1b}[2J.psq", "", "a\\u001b[2J.psq: "),
    ] {
        folder.assert_refused(&format!("{ANALYZE} {file} {options}"), cause);
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let folder = Folder::new();
    let file = File::create(folder.path("huge.sgf")).unwrap();
    file.set_len((256 << 20) + 1).unwrap();
    folder.assert_refused(&format!("{ANALYZE} huge.sgf"), "larger than 256 MiB");
    file.set_len((4 << 20) + 1).unwrap();
    folder.assert_refused("analyze --weights huge.sgf", "larger than 4 MiB");
}

#[test]
fn a_rule_is_known_asked_for_or_said_to_be_assumed() {
    let folder = samples();
    let overline = "(;RU[Soosyrv-8]AB[ch][dh][eh][gh][hh]AW[bh][ih][aa][ca][ea]PL[B])";
    folder.write("known.sgf", overline);
    folder.write("unknown.sgf", overline.replace("Soosyrv-8", "House"));
    let solve = "solve --method vcf --file";
    assert_eq!(folder.json(&format!("{solve} known.sgf"))["result"], "none");
    folder.assert_refused(
        &format!("{solve} unknown.sgf"),
        "\"House\" is unknown; say which it is with --rule",
    );
    assert_eq!(
        folder.json(&format!("{solve} unknown.sgf --rule freestyle"))["result"],
        "win"
    );
    assert!(
        folder
            .notes(&format!("{ANALYZE} game.txt"))
            .contains("freestyle is assumed")
    );
    assert_eq!(folder.notes(&format!("{ANALYZE} game.txt --rule caro")), "");
}

#[test]
fn rows_can_count_from_the_bottom() {
    let (folder, four) = (Folder::new(), "a1a2b1b2c1c2d1d2");
    folder.write("a.txt", four);
    for position in [
        &format!("--moves {four}"),
        "--file a.txt",
        "--black a1b1c1d1 --white a2b2c2d2",
    ] {
        let best =
            |rows| folder.json(&format!("analyze --nodes 100 {position} {rows}"))["best"].clone();
        assert_eq!(
            [best(""), best("--rows bottom")],
            [json!([4, 0]), json!([4, 14])]
        );
    }
    for (command, parts) in [
        (
            "analyze --nodes 100",
            ["\n15 .", "\n 1 X X X X .", "4,14 (e1)"],
        ),
        ("solve", ["\n15 .", "\n 1 X X X X 1", "line: e1"]),
        (
            "review --nodes 100 --html a.html",
            ["\n15 .", "\n 1 X X X X .", "white  d2"],
        ),
        ("play", ["\n15 .", "\n 1 X X X X .", "Your move"]),
    ] {
        let mut command = folder.command(&format!("{command} --moves {four}"));
        let output = command.env("PENTAD_ROWS", "bottom").output().unwrap();
        assert_in_order(&String::from_utf8(output.stdout).unwrap(), &parts);
    }
    assert_in_order(&folder.text("a.html"), &[">15</text>", ">14</text>"]);
    let text = folder.answer(&format!("play --rows bottom --moves {four}"), "e1\n");
    assert!(text.contains("You win!"));
}

#[test]
fn games_that_an_earlier_release_saved_open_whole() {
    let open = |name: &str| {
        let bytes = fs::read(format!("tests/samples/v1/saved/{name}")).unwrap();
        Collection::open(bytes, Some(name))
            .unwrap()
            .game(1)
            .unwrap()
    };
    for (name, rule, white) in [
        ("game.sgf", "renju", Some("Pentad level 4")),
        ("game.psq", "freestyle", Some("Pentad level 4")),
        ("from-psq.sgf", "freestyle", Some("Pentad level 4")),
        ("game.lib", "renju", None),
        ("game.pos", "renju", None),
    ] {
        let game = open(name);
        let end = game.main_line().unwrap().position().to_string();
        assert_eq!(end, format!("15x15 {rule}: h8 i9 j7 g9"));
        assert_eq!(game.name(Color::White), white);
    }
    let study = open("study.sgf").to_sgf();
    let parts = [
        "SZ[15]PB[a\\\\b]C[two\nlines \\] é]\nAB[aa]\nAW[oo]PL[B]\n",
        ";B[hh]LB[aa:x\\:y];W[]\n(;B[ii]V[12])\n(;B[jj]))",
    ];
    assert!(study.contains(&parts.concat()), "{study}");
}
