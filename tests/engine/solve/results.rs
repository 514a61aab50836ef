//! Methods, verdicts and limits.

use serde_json::{Value, json};

use super::{FOUR_THREE, TWO_TWOS};
use crate::support::Folder;

fn solve(options: &str) -> Value {
    Folder::new().json(&format!("solve {options}"))
}

#[test]
fn each_method_gives_its_verdict() {
    let over = "--board 3 --moves a1b1a2b2a3";
    let open_four = "--moves h8a1i8a15j8o1k8";
    let two_threes = "--black f8g8h8h6h7 --white a1a15o1o15";
    let blocked = "--board 6x3 --rule renju --black a1 --white c1c2c3";
    for (position, options, expected) in [
        (FOUR_THREE, "", json!(["vcf", "win", 5])),
        (FOUR_THREE, "--rule renju", json!(["vcf", "win", 5])),
        (FOUR_THREE, "--board infinite", json!(["vcf", "win", 5])),
        (FOUR_THREE, "--method vct", json!(["vct", "win", 5])),
        (TWO_TWOS, "", json!(["vct", "win", 5])),
        (TWO_TWOS, "--method vcf", json!(["vcf", "none", null])),
        (blocked, "--method vct", json!(["vct", "none", null])),
        ("--board 3", "", json!(["exact", "draw", 9])),
        ("--board 4x3", "--connect 3", json!(["exact", "win", 7])),
        ("--board 3", "--moves b2b1a1", json!(["exact", "loss", 4])),
        (open_four, "--rule renju", json!(["vct", "loss", 2])),
        (open_four, "--board infinite", json!(["vct", "loss", 2])),
        (open_four, "--method vct", json!(["vct", "none", null])),
        ("--moves a1o15", "", json!(["vct", "none", null])),
        (two_threes, "", json!(["vct", "loss", 4])),
        (over, "--method vcf", json!(["exact", "loss", 0])),
    ] {
        let report = solve(&format!("{position} {options}"));
        let found = json!([report["method"], report["result"], report["plies"]]);
        assert_eq!(found, expected, "{position} {options}");
    }
}

#[test]
fn every_result_names_its_rule_and_board() {
    let folder = Folder::new();
    for command in ["solve", "analyze", "review"] {
        let command = format!("{command} --board 13 --rule caro --moves h8i9 --nodes 50");
        let report = folder.json(&command);
        assert_eq!(
            json!([report["rule"], report["board"]]),
            json!(["caro", "13x13"])
        );
        let text = folder.answer(&command, "");
        assert!(text.contains("13x13") && text.contains("caro"), "{text}");
    }
}

#[test]
fn a_foul_does_not_start_a_win() {
    let best = |rule| solve(&format!("{TWO_TWOS} --rule {rule}"))["best"].clone();
    assert_eq!(best("standard"), json!([7, 7]));
    assert_ne!(best("renju"), json!([7, 7]));
}

#[test]
fn a_limit_gives_unknown() {
    for options in [
        format!("{TWO_TWOS} --nodes 3"),
        format!("{TWO_TWOS} --depth 4"),
        format!("{FOUR_THREE} --method vcf --depth 3"),
        "--board 8 --method exact --time 1".to_owned(),
    ] {
        let report = solve(&options);
        let found = json!([report["result"], report["plies"], report["line"]]);
        assert_eq!(found, json!(["unknown", null, []]), "{options}");
    }
}

#[test]
fn the_text_numbers_the_winning_line_on_the_board() {
    let text = Folder::new().answer(&format!("solve {FOUR_THREE}"), "");
    let (board, verdict) = text.split_once("\n\n").unwrap();
    let row = board.lines().find(|row| row.contains('O')).unwrap();
    let marks: String = row.split_whitespace().collect();
    assert!(marks.contains("OXXX12"), "{text}");
    assert!(verdict.starts_with("win: black wins by continuous fours in 5 plies\nline: "));
}

#[test]
fn bad_input_is_refused() {
    let folder = Folder::new();
    folder.assert_refused("solve --method exact", "at most 64 empty points");
    folder.assert_refused("solve --board 3 --method exact --verify", "no proof");
    folder.assert_refused("solve --moves h8h8", "move 2");
}
