//! A player's preparation: the fifth moves, `--learn`, the explorer and `book --check`.

use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Folder, assert_in_order};

const LEARN: &str = "analyze --book b.sgf --learn";

fn column(rows: &Value, key: &str) -> Vec<Value> {
    (rows.as_array().unwrap().iter().map(|it| it[key].clone())).collect()
}

#[test]
fn the_table_marks_proofs_and_says_which_colour_to_take() {
    let folder = Folder::new();
    // White's stones are out of play, so black's open three wins.
    let command = "analyze --opening-rule soosyrv-8 --moves h8g7i8a1 --nodes 1500 --lines 40";
    let report = folder.json(command);
    let (moves, offers) = (&report["fifth_moves"], &report["offers"]);
    assert_eq!(
        (&moves[0]["point"], column(moves, "point").len()),
        (&report["best"], 40)
    );
    assert_eq!(
        json!([offers[0]["count"], offers[0]["take"], offers[39]["count"]]),
        json!([1, "black", 40])
    );
    assert_eq!(column(offers, "win_chance"), column(moves, "win_chance"));
    assert_eq!(moves[39]["proved"], false);
    assert!((1..=8).contains(&report["declare"].as_u64().unwrap()));
    assert_in_order(
        &folder.answer(command, ""),
        &[
            "1000 nodes a move: ",
            "offers  take",
            "1  black",
            "estimate",
            "Take black with up to",
        ],
    );
}

#[test]
fn before_a_swap_the_analysis_says_whether_to_swap() {
    let folder = Folder::new();
    for (rule, moves, expected) in [
        ("swap2", "h8a1i8", json!(true)),
        ("swap", "a1h8o15", json!(false)),
        ("swap2", "h8a1i8a15h9", json!(true)),
        ("taraguchi-10", "h8g7i8e5", json!(false)),
        ("rif", "h8g7i8e5", Value::Null),
    ] {
        let report = folder.json(&format!(
            "analyze --opening-rule {rule} --moves {moves} --nodes 2000"
        ));
        assert_eq!(report["swap"], expected, "{rule} {moves}");
    }
    let text = folder.answer(
        "analyze --opening-rule swap2 --moves h8a1i8 --nodes 2000",
        "",
    );
    assert!(text.ends_with("Swap: yes.\n"), "{text}");
}

#[test]
fn analysis_is_kept_and_found_again_in_another_orientation() {
    let folder = Folder::new();
    let deep = folder.json(&format!("{LEARN} --moves h8i9j7 --nodes 20000"));
    let file = folder.text("b.sgf");
    let again = folder.json(&format!("{LEARN} --moves f7g9h8 --nodes 1"));
    let mirrored = json!([14 - deep["best"][0].as_i64().unwrap(), deep["best"][1]]);
    assert_eq!(
        (&again["best"], &again["score"]),
        (&mirrored, &deep["score"])
    );
    assert_eq!(again["depth"], deep["lines"][0]["depth"]);
    assert_eq!(
        (folder.text("b.sgf"), file.matches("BK[2]").count()),
        (file.clone(), 1)
    );
    let stored = &again["book_moves"][0];
    assert_eq!(
        (stored["weights"].as_str().unwrap().len(), &stored["proved"]),
        (8, &json!(false))
    );
    let other = folder.json("analyze --book b.sgf --moves h8i9j7 --depth 1 --eval segments");
    assert_eq!(other["depth"], 1);

    folder.json(&format!("{LEARN} --moves h8a1i8a15j8o1 --nodes 2000"));
    let before = folder.json("analyze --book b.sgf --moves h8a1i8a15j8 --nodes 1");
    let lost = &before["book_moves"][0];
    assert_eq!(
        json!([lost["point"], lost["score"], lost["proved"]]),
        json!([[14, 0], -29996, true])
    );
    assert!(!folder.path("b.sgf.lock").exists());
}

#[test]
fn a_table_is_kept_and_recalled() {
    let folder = Folder::new();
    let table = format!("{LEARN} --opening-rule rif --moves h8h9i9g7");
    let first = folder.json(&format!("{table} --nodes 3000"));
    let again = folder.json(&format!("{table} --nodes 1000"));
    assert_eq!(
        column(&first["book_moves"], "score"),
        column(&first["fifth_moves"], "score")
    );
    assert!(column(&again["fifth_moves"], "point").contains(&first["best"]));
    assert!(column(&again["fifth_moves"], "nodes").contains(&first["fifth_moves"][0]["nodes"]));
}

#[test]
fn books_of_both_versions_learn_and_keep_what_they_had() {
    let folder = Folder::new();
    folder.write("b.sgf", include_str!("../samples/v1/book.sgf"));
    folder.json(&format!("{LEARN} --rule renju --moves a1 --nodes 500"));
    let report = folder.json("analyze --book b.sgf --rule renju --moves h8 --nodes 1");
    assert_eq!(report["book_scores"], json!([-150, -170]));

    folder.write("b.sgf", include_str!("../samples/v2/book.sgf"));
    folder.json(&format!("{LEARN} --moves b1 --nodes 500"));
    let moves = &folder.json("analyze --book b.sgf --moves h8 --nodes 1")["book_moves"];
    assert_eq!(column(moves, "score"), [-160, -170, -29984]);
    assert_eq!(
        json!([moves[0]["depth"], moves[0]["weights"], moves[2]["proved"]]),
        json!([12, "1c9e04b7", true])
    );
    assert!(folder.text("b.sgf").contains("W[lh]KF[]"));
}

#[test]
fn a_kill_or_a_second_run_loses_nothing() {
    let folder = Folder::new();
    let mut command = folder.command(&format!("{LEARN} --moves h8i9j7 --time 600000"));
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    while !std::fs::read_to_string(folder.path("b.sgf")).is_ok_and(|it| it.contains("KR[")) {
        assert!(child.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(5));
    }
    let second = folder
        .command(&format!("{LEARN} --moves a1 --nodes 500"))
        .output();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(second.unwrap().status.success());

    // A machine that goes down may leave half a line.
    folder.write("b.sgf", folder.text("b.sgf") + "(;FF[4]BK[2];B[h");
    folder.json(&format!("{LEARN} --moves b1 --nodes 500"));
    for moves in ["h8i9j7", "a1", "b1"] {
        let report = folder.json(&format!("analyze --book b.sgf --moves {moves} --nodes 1"));
        assert!(report["book_scores"][0].is_i64(), "{moves}");
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_loses_neither_the_book_nor_the_answer() {
    let folder = Folder::new();
    let book = format!("(;RU[0]BK[2]C[{}];B[hh])\n", "x".repeat(470));
    folder.write("b.sgf", &book);
    let script = format!("ulimit -f 1; exec \"$0\" {LEARN} --moves h8 --nodes 500");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_engine")]);
    let output = shell.current_dir(folder.path("")).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    assert!(
        stdout.contains("Best for white") && stderr.contains("is not kept"),
        "{stderr}"
    );
    assert_eq!(
        (output.status.success(), folder.text("b.sgf")),
        (false, book)
    );
}

#[test]
fn only_a_book_of_the_same_game_learns() {
    let folder = Folder::new();
    for (contents, cause) in [
        ("(;B[hh]C[Mine])", "--merge this one"),
        ("(;BK[2]RU[4];B[hh])", "not for 15x15 renju"),
        ("(;BK[2];B[hh]KS[good])", "KS does not hold a result"),
    ] {
        folder.write("b.sgf", contents);
        folder.assert_refused(&format!("{LEARN} --nodes 1"), cause);
        assert_eq!(folder.text("b.sgf"), contents);
    }
    folder.assert_refused("analyze --learn", "--book");
    folder.assert_refused("analyze --learn --book b.lib", "name a .sgf file");
    folder.assert_refused("analyze --learn --book no/b.sgf", "no such folder");
}

#[test]
fn a_folder_of_games_is_explored_and_a_bad_one_is_skipped() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path("games/old")).unwrap();
    folder.write(
        "games/a.sgf",
        "(;PB[Ann]PW[Bo]RE[B+];B[hh];W[ii];B[jg];W[aa])(;B[h])\
         (;PB[Bo]PW[Ann]RE[W+R];B[fg];W[gi];B[hh];W[gg])",
    );
    folder.write(
        "games/old/b.sgf",
        "(;PB[Cy]PW[Ann]RE[0]EV[Cup];B[hh];W[ii];B[jg];W[ig])",
    );
    folder.write("games/c.psq", "nothing");
    let command = "analyze --book games --moves h8i9j7 --nodes 1";
    assert_in_order(
        &folder.notes(command),
        &["a.sgf: game 2 is skipped", "c.psq is skipped"],
    );
    let report = folder.json(command);
    let moves = &report["book_moves"];
    assert_eq!(column(moves, "point"), [json!([8, 6]), json!([0, 0])]);
    for (key, expected) in [
        ("games", [2, 1]),
        ("black_wins", [0, 1]),
        ("white_wins", [1, 0]),
        ("draws", [1, 0]),
    ] {
        assert_eq!(column(moves, key), expected, "{key}");
    }
    assert_eq!(column(&report["book_games"], "game"), [1, 3, 1]);

    let report = folder.json(&format!("{command} --player ann --player-color black"));
    assert_eq!(
        (&report["book"], &report["book_tally"]["games"]),
        (&json!([[0, 0]]), &json!(1))
    );
    assert_in_order(
        &folder.answer("analyze --book games/old --moves h8i9j7 --nodes 1", ""),
        &[
            "Book, for white",
            "games  wins  draws  losses",
            "i7",
            "Cy",
            "Cup",
            "b.sgf",
            "--game 1",
        ],
    );
    folder.assert_refused("analyze --book games/old --player Di", "no game of \"Di\"");
    std::fs::create_dir(folder.path("none")).unwrap();
    folder.assert_refused("analyze --book none", "holds no game files");
}

#[test]
fn an_audit_changes_nothing_but_the_copy_that_is_asked_for() {
    let folder = Folder::new();
    let library = "(;RU[0];B[hh];W[aa];B[ih];W[ao];B[jh]LB[oo:a];W[oo]TR[aa]LB[kh:a])";
    folder.write("l.sgf", library);
    let report = folder.json("book l.sgf --check --nodes 2000");
    assert_eq!(
        json!([report["labels"], report["checked"], report["confirmed"]]),
        json!([2, 2, 1])
    );
    let finding = &report["findings"][0];
    assert_eq!(
        json!([
            finding["kind"],
            finding["proved"],
            finding["line"][5],
            finding["label"]
        ]),
        json!(["refuted_win", true, [14, 14], "a"])
    );
    let command = "book l.sgf --check --nodes 2000 --out m.sgf";
    assert_in_order(
        &folder.answer(command, ""),
        &[
            "After h8 a1 i8 a15 j8",
            "o15 [a] is labelled as a win",
            "Refuted wins: 1 (1 proved)",
            "Fouls: 0",
        ],
    );
    assert_in_order(&folder.text("m.sgf"), &["B[jh]C[Audit: o15", "TR[aa]"]);
    folder.assert_refused(command, "--force");
    folder.assert_refused("book l.sgf --check --out m.psq", ".sgf or .lib");
    folder.assert_refused("book none.lib --check", "none.lib");
    assert_eq!(folder.text("l.sgf"), library);
}
