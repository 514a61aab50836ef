//! `engine review`.

use serde_json::{Value, json};

use crate::support::{Folder, assert_in_order};

/// White lets an open three stand at move 6.
const IGNORED_THREE: &str = "h8 h9 i8 i9 j8 a1 k8 l8 g8";

fn faults(report: &Value) -> Value {
    let moves = report["moves"].as_array().unwrap().iter();
    let faulty = moves.filter(|it| it["faults"] != json!([]));
    faulty
        .map(|it| json!([it["number"], it["faults"]]))
        .collect()
}

#[test]
fn tic_tac_toe_is_judged_exactly() {
    // An edge loses to the centre, the opposite edge gives the win away, and so on.
    let report = Folder::new().json("review --board 3 --moves 'b2 b1 b3 a2 a3 c1 c3'");
    let expected = json!([
        [2, ["allowed_win"]],
        [3, ["missed_win"]],
        [4, ["allowed_win"]]
    ]);
    assert_eq!(faults(&report), expected);
    assert_eq!(
        json!([report["winner"], report["losing_move"]]),
        json!(["black", 4])
    );
    let losing = &report["moves"][3];
    let found = json!([losing["win_chance"], losing["better"]["win_chance"]]);
    assert_eq!(found, json!([0.0, 0.5]));
}

#[test]
fn the_table_names_the_move_that_lost() {
    let arguments = format!("review --moves '{IGNORED_THREE}' --from 5 --nodes 2000");
    let text = Folder::new().answer(&arguments, "");
    assert_in_order(
        &text,
        &["Black won at move 9", "*X*", "played", "   5  black  j8"],
    );
    assert!(!text.contains("   4  white"));
    let row = text
        .lines()
        .find(|row| row.contains("LOSES THE GAME"))
        .unwrap();
    assert_in_order(row, &["6  white  a1", "100%", "allows a forced win: "]);
    assert_in_order(&text, &["White lost the game with move 6 (a1)"]);
}

#[test]
fn a_five_that_is_not_taken_is_a_missed_win() {
    let moves = "a1 a3 b1 b3 c1 c3 d1 d3 h8 e3";
    let report = Folder::new().json(&format!("review --moves '{moves}' --from 9 --nodes 500"));
    assert_eq!(faults(&report), json!([[9, ["missed_win", "allowed_win"]]]));
    assert_eq!(report["moves"][0]["better"]["pv"], json!([[4, 0]]));
    assert_eq!(report["losing_move"], 9);
}

#[test]
fn fouls_passes_setups_and_unfinished_games_are_reviewed() {
    let folder = Folder::new();
    let foul = folder.json("review --rule renju --moves g8g1f8f15h7a5h6o7h8 --from 9 --nodes 500");
    assert_eq!(
        json!([foul["winner"], foul["losing_move"]]),
        json!(["white", 9])
    );

    folder.write("a.sgf", "(;SZ[infinite]AB[0,0][1,0][2,0]AW[0,1][1,1];W[])");
    let pass = folder.json("review a.sgf --nodes 500 --html a.html");
    let found = json!([
        pass["winner"],
        pass["losing_move"],
        pass["moves"][0]["point"]
    ]);
    assert_eq!(found, json!([null, 1, null]));
}

#[test]
fn the_page_stands_alone_and_names_stay_text() {
    let (folder, name) = (Folder::new(), "</title></script><img src=x> & co");
    folder.write(
        "a.sgf",
        format!("(;SZ[3]PB[{name}]PW[\u{1b}c];B[bb];W[ba])"),
    );
    let text = folder.answer("review a.sgf --html a.html", "");
    assert!(text.starts_with(&format!("{name} (black) against c (white)")));
    assert_eq!(folder.json("review a.sgf")["black"], name);
    let page = folder.text("a.html");
    assert!(page.contains("<h1>&lt;/title&gt;&lt;/script&gt;&lt;img src=x&gt; &amp; co (black)"));
    assert!(!page.contains("<img") && !page.contains("http"));
}

#[test]
fn bad_input_is_refused_before_any_work_and_loses_nothing() {
    let folder = Folder::new();
    folder.write("game.txt", IGNORED_THREE);
    folder.write("empty.sgf", "(;SZ[15])");
    for (options, cause) in [
        ("", "<GAME>"),
        ("nowhere.psq", "nowhere.psq: "),
        ("empty.sgf", "no moves"),
        ("game.txt --from 10", "the last is move 9"),
        ("game.txt --html game.txt", "only a .html file is replaced"),
        ("game.txt --html nowhere/a.html", "no such folder"),
    ] {
        folder.assert_refused(&format!("review --time 600000 {options}"), cause);
    }
    assert_eq!(folder.text("game.txt"), IGNORED_THREE);
}
