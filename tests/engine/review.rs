//! `engine review`.

use pentad::{Color, Outcome, Point, Position, Record};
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
fn the_page_draws_each_stone_once_however_far_apart_they_lie() {
    let folder = Folder::new();
    let moves = (0..200).map(|n| format!(";{}[{},{}]", ["B", "W"][n % 2], n * 1_000, n * n));
    let moves: String = moves.collect();
    folder.write("a.sgf", format!("(;SZ[infinite]RU[renju]{moves})"));
    folder.answer("review a.sgf --nodes 100 --from 200 --html a.html", "");
    let page = folder.text("a.html");
    assert_eq!(page.matches("<g data-layer=\"move ").count(), 200);
    assert!(page.len() < 200 * 2_000, "{}", page.len());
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
        ("game.txt --html game.txt", "--force replaces it"),
        ("game.txt --sgf game.txt", "--force replaces it"),
        ("game.txt --sgf empty.sgf", "--force replaces it"),
        ("game.txt --sgf a --html a", "the same file"),
        ("game.txt --html nowhere/a.html", "no such folder"),
    ] {
        folder.assert_refused(&format!("review --time 600000 {options}"), cause);
    }
    assert_eq!(folder.text("game.txt"), IGNORED_THREE);
}

fn point(pair: &Value) -> Point {
    let [x, y] = [0, 1].map(|axis| pair[axis].as_i64().unwrap() as i32);
    Point::new(x, y)
}

#[test]
fn recommendations_survive_the_solver_and_forced_lines_reach_the_end() {
    let moves = "h8 h9 i7 g9 i9 a1 i8 a15 j8 o1 k8 l8 g8";
    let report = Folder::new().json(&format!("review --moves '{moves}' --nodes 1000"));
    let (mut position, mut forced_lines): (Position, _) = ("".parse().unwrap(), 0);
    for judged in report["moves"].as_array().unwrap() {
        let after = |line: &[Value]| {
            let mut end = position.clone();
            for pair in line {
                end.make(point(pair)).unwrap();
            }
            end
        };
        let better = Some(&judged["better"]).filter(|it| !it.is_null());
        if let Some(better) = better.filter(|it| it["win_in"].is_null()) {
            let limits = pentad::Limits::default().nodes(10_000);
            let answer = pentad::solve::auto(&after(&[better["pv"][0].clone()]), &limits);
            assert_ne!(answer.unwrap().verdict, pentad::solve::Verdict::Win);
        }
        let is_forced = |it: &&Value| better.is_some() && !it["win_in"].is_null();
        for line in better.into_iter().chain([judged]).filter(is_forced) {
            let side: Color = position.to_move();
            let winner = if line["win_in"].as_i64() > Some(0) {
                side
            } else {
                !side
            };
            let end = after(line["pv"].as_array().unwrap());
            assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "{line}");
            forced_lines += 1;
        }
        position.make(point(&judged["point"])).unwrap();
    }
    assert!(forced_lines > 0);
}

#[test]
fn a_game_that_was_lost_before_the_first_judged_move_is_undecided() {
    let arguments = format!("review --moves '{IGNORED_THREE}' --from 8 --nodes 500");
    assert!(
        Folder::new()
            .answer(&arguments, "")
            .contains("is undecided")
    );
}

#[test]
fn the_sgf_keeps_the_game_and_adds_verdicts_and_variations() {
    let folder = Folder::new();
    folder.write("a.sgf", "(;SZ[3];B[bb]C[mine];W[ba])");
    folder.json("review a.sgf --sgf b.sgf");
    assert_in_order(
        &folder.text("b.sgf"),
        &[
            "White lost the game",
            "mine",
            "allows a forced win",
            "Better",
        ],
    );
    let record = Record::from_bytes(&folder.bytes("b.sgf")).unwrap();
    assert_eq!(record.main_line().unwrap().moves().len(), 2);
    let better = record.variation(2).unwrap();
    assert_eq!(better.position().outcome(), Some(Outcome::Draw));
}

#[test]
fn the_page_knows_the_forbidden_points_after_each_move() {
    let folder = Folder::new();
    folder.json("review --rule renju --moves g8g1f8f15h7a5h6 --from 7 --nodes 500 --html a.html");
    // A cross is drawn from the centre of its point, here h8.
    let page = folder.text("a.html");
    let crossed: Vec<&str> = page.lines().filter(|it| it.contains("m-6 -6")).collect();
    assert_eq!(crossed.len(), 1);
    assert_in_order(crossed[0], &["\"marks 7\"", "M248 250m-6 -6"]);
}

#[test]
fn the_stones_of_an_opening_rule_are_not_judged() {
    let moves = ";B[hh];W[hg];B[jf];W[aa];B[oo];W[ii];B[gg]";
    for (root, first) in [
        ("RU[Soosyrv-8]", 6),
        ("RU[Tarannikov]", 6),
        ("RU[Gomoku - Swap2]", 6),
        ("RU[Renju]", 1),
    ] {
        let record = Record::from_bytes(format!("(;{root}{moves})").as_bytes()).unwrap();
        let (mut engine, limits) = (pentad::Engine::new(), pentad::Limits::default().nodes(50));
        let review = pentad::review::Review::new(&mut engine, record.main_line().unwrap(), &limits);
        assert_eq!(review.moves()[0].number, first, "{root}");
    }
    let folder = Folder::new();
    folder.write("short.sgf", "(;RU[Soosyrv-8];B[hh];W[hg];B[jf])");
    folder.assert_refused("review short.sgf", "within its opening rule");
}

#[test]
fn the_stated_result_counts_for_the_main_line() {
    let folder = Folder::new();
    folder.write("game.sgf", "(;RU[0]RE[W+R];B[hh](;W[ii];B[aa])(;W[hi]))");
    let text = folder.answer("review game.sgf --nodes 200", "");
    assert_in_order(
        &text,
        &[
            "Black resigned at move 3",
            "Black resigned, as the record",
            "move 3 (a",
        ],
    );
    assert_eq!(folder.json("review game.sgf --nodes 50")["winner"], "white");
    let side_line = folder.json("review game.sgf --variation 2 --nodes 50");
    assert_eq!(side_line["winner"], Value::Null);
}

#[test]
fn the_annotated_record_keeps_every_property() {
    let folder = Folder::new();
    folder.write(
        "marks.sgf",
        "(;SZ[15]RU[0];B[hh]TR[hh]N[name]BL[300];W[ii]MA[aa]XY[z];B[jj])",
    );
    folder.json("review marks.sgf --nodes 50 --sgf out.sgf");
    for property in ["TR[hh]", "N[name]", "BL[300]", "MA[aa]", "XY[z]"] {
        assert!(folder.text("out.sgf").contains(property), "{property}");
    }
}
