//! `engine book` and `--book`.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use crate::support::{Folder, assert_in_order};

const SAMPLE: &str = include_str!("../samples/v1/book.sgf");

fn positions(folder: &Folder, arguments: &str) -> u64 {
    let report = folder.json(&format!("book --nodes 200 {arguments}"));
    report["positions"].as_u64().unwrap()
}

#[test]
fn a_book_of_the_first_version_is_read_with_the_lines_at_its_end() {
    let folder = Folder::new();
    folder.write("book.sgf", SAMPLE);
    let report = folder.json("analyze --rule renju --book book.sgf --nodes 1 --moves h8");
    assert_eq!(
        (&report["book"], &report["book_scores"]),
        (&json!([[7, 6], [8, 6]]), &json!([-150, -170]))
    );
    let text = folder.answer(
        "analyze --rule renju --book book.sgf --nodes 1 --moves h8",
        "",
    );
    assert!(
        text.contains("Book: h7 (-150, 32%)  i7 (-170, 30%)"),
        "{text}"
    );
    assert!(
        folder
            .notes("analyze --book book.sgf --nodes 1")
            .contains("is for 15x15 renju")
    );
}

#[test]
fn of_games_under_several_rules_those_of_the_position_are_the_book() {
    let folder = Folder::new();
    folder.write(
        "games.sgf",
        "(;RU[1];B[aa])(;RU[4];B[bb])(;RU[1];B[cc])(;RU[4];B[dd])",
    );
    let report = folder.json("analyze --rule renju --book games.sgf --nodes 1");
    assert_eq!(report["book"], json!([[1, 1], [3, 3]]));
}

#[test]
fn an_analysis_shows_each_label() {
    let folder = Folder::new();
    let labelled = "LB[ih:A][aa:x][bb:note](;B[ih])(;B[aa])(;B[oo])";
    folder.write(
        "guide.sgf",
        format!("(;RU[Renju];B[hh];W[hg];B[ig];W[ff]{labelled})"),
    );
    let command = "analyze --rule renju --book guide.sgf --nodes 1 --moves h8h7i7f6";
    let text = folder.answer(command, "");
    assert!(
        text.contains("Book: i8 [A]  a1 [x]  o15\nOther labels: b2 [note]"),
        "{text}"
    );
    let moves = &folder.json(command)["book_moves"];
    assert_eq!(
        json!([moves[0]["point"], moves[0]["label"], moves[0]["score"]]),
        json!([[8, 7], "A", null])
    );
}

#[test]
fn a_book_grows_on_under_its_own_rule_and_merges() {
    let folder = Folder::new();
    assert_eq!(positions(&folder, "a.sgf --rule renju --positions 30"), 30);
    let report = folder.json("book a.sgf --nodes 200 --positions 40");
    assert_eq!(
        (&report["positions"], &report["added"]),
        (&json!(40), &json!(10))
    );
    assert_eq!(folder.json("convert a.sgf a.lib")["games"], 1);
    assert_eq!(
        positions(&folder, "b.sgf --rule renju --moves a1 --positions 20"),
        20
    );
    assert_eq!(positions(&folder, "all.sgf --merge a.sgf b.sgf a.sgf"), 59);
    let library = folder.json("book library.sgf --merge a.lib");
    assert_eq!(
        json!([library["rule"], library["positions"]]),
        json!(["renju", 40])
    );
    assert_eq!(
        positions(&folder, "plain.sgf --rule freestyle --merge a.lib"),
        40
    );
    for other in [
        "plain.sgf --merge a.sgf",
        "plain.sgf --merge a.lib",
        "a.sgf --rule caro",
    ] {
        folder.assert_refused(&format!("book {other}"), "it is for 15x15 renju");
    }
    assert!(!folder.path("a.sgf.lock").exists());
}

#[test]
fn a_book_that_is_killed_loses_nothing() {
    let folder = Folder::new();
    let mut command = folder.command("book book.sgf --nodes 3000");
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let trees = || {
        let text = std::fs::read_to_string(folder.path("book.sgf")).unwrap_or_default();
        text.matches("BK[2]").count()
    };
    while trees() < 4 {
        assert!(child.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(2));
    }
    let refusal = folder.refusal("book book.sgf --positions 1");
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(refusal.contains("another run"), "{refusal}");

    // A machine that goes down may leave half a line.
    let searches = folder.text("book.sgf").matches("BS[").count();
    folder.write("book.sgf", folder.text("book.sgf") + "(;FF[4]BK[1];B[h");
    assert!(positions(&folder, "book.sgf --positions 1") >= 4);
    assert_eq!(
        (folder.text("book.sgf").matches("BS[").count(), trees()),
        (searches, 1)
    );
}

#[test]
fn nothing_but_a_book_is_rewritten() {
    let folder = Folder::new();
    for (contents, cause) in [
        ("(;B[hh]C[Mine])", "--merge this one"),
        ("(;BK[1];B[hh];W[hh]C[Mine])", "moves that cannot be played"),
        ("shopping list", "x.sgf"),
        ("(;BK[3];B[hh])", "not of version 1 or 2"),
        ("(;BK[1];B[hh]TR[aa])", "does not keep SGF's TR"),
        ("(;BK[1];B[hh](;W[ii]", "closing parenthesis"),
    ] {
        folder.write("x.sgf", contents);
        folder.assert_refused("book x.sgf --positions 5", cause);
        assert_eq!(folder.text("x.sgf"), contents);
    }
    folder.assert_refused("book x.lib", "name a .sgf file");
    folder.assert_refused("book no/x.sgf", "no such folder");
    folder.assert_refused("analyze --book none.sgf", "--book none.sgf");
}

#[test]
fn any_tree_is_played_from_in_any_orientation_and_order() {
    let folder = Folder::new();
    folder.write("tree.sgf", "(;B[hh];W[ii];B[jh];W[ab];B[na])");
    folder.json("convert tree.sgf tree.lib");
    for book in ["tree.sgf", "tree.lib"] {
        let script = "BOARD\n5,7,2\n6,8,1\n7,7,2\nDONE\nTURN 1,0\n";
        let text = folder.answer(&format!("--book {book} --nodes 100"), script);
        assert_in_order(&text, &["MESSAGE book\n14,1\n", "MESSAGE depth"]);
        let text = folder.answer(
            &format!("play --book {book} --moves h8i9 --level 1"),
            "j8\nhint\n",
        );
        assert_in_order(
            &text,
            &["Pentad plays a2 from the book.", "Hint: n1 from the book."],
        );
    }
}
