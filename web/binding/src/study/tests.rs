use pentad::play::Game;
use pentad::{Level, Record};
use serde_json::{Value, from_value, json, to_value};

use super::{Study, View};
use crate::Result;
use crate::game::Scoresheet;

/// The study with this tree, and with the game of this stored scoresheet.
fn playing(tree: &str, sheet: &Value) -> Study {
    let mut study = Study::restore(tree, &[], None).unwrap();
    let sheet: Scoresheet = from_value(sheet.clone()).unwrap();
    study.now.game = Some(sheet.game(study.cursor().start()).unwrap());
    run(&mut study, "resume", json!({})).unwrap();
    study
}

fn after(tree: &str, steps: &str) -> Study {
    let steps: Vec<&str> = steps.split_whitespace().collect();
    let sheet = json!({"seat": "first", "level": 2, "steps": steps, "resigned": false});
    playing(tree, &sheet)
}

fn run(study: &mut Study, kind: &str, mut command: Value) -> Result<()> {
    command["kind"] = kind.into();
    study.run(from_value(command).unwrap())
}

fn view(study: &Study) -> Value {
    to_value(View::new(study)).unwrap()
}

#[test]
fn a_game_of_the_first_storage_version_opens_whole() {
    let stored = include_str!("../../../tests/samples/v1/shelf.json");
    let stored: Value = serde_json::from_str(stored).unwrap();
    let sheet = &stored["card:1-2"]["game"];
    let view = view(&playing(stored["tree:1-2"].as_str().unwrap(), sheet));
    let game = &view["game"];
    assert_eq!(game["sheet"], *sheet);
    assert_eq!([&game["color"], &game["turn"]], ["black", "player"]);
    assert_eq!(game["choices"]["offer"], 2);
    assert_eq!(
        json!([view["comment"], view["moveCount"]]),
        json!(["Kept", 5])
    );
}

#[test]
fn a_refusal_names_the_point_as_the_page_does_and_changes_nothing() {
    let mut study = after("(;SZ[15]RU[renju])", "5,6 0,0 6,6 0,2 7,4 0,4 7,5 0,6");
    let before = view(&study);
    for (steps, kind, point) in [
        (json!(["7,6"]), "forbidden", "h9"),
        (json!(["9,9", "0,0"]), "occupied", "a15"),
    ] {
        let refused = run(&mut study, "take", json!({ "steps": steps }));
        let refusal = to_value(refused.unwrap_err().refusal).unwrap();
        assert_eq!([&refusal["kind"], &refusal["point"]], [kind, point]);
        assert_eq!(view(&study), before);
    }
}

#[test]
fn the_saved_main_line_is_the_game_as_it_was_played() {
    let mut study = after("(;SZ[15])", "7,7 8,8 9,7 6,7");
    run(&mut study, "takeBack", json!({})).unwrap();
    run(&mut study, "resign", json!({})).unwrap();
    assert_eq!(view(&study)["game"]["turn"], Value::Null);

    let saved = Record::from_bytes(study.sgf().unwrap().as_bytes()).unwrap();
    let end = saved.main_line().unwrap();
    assert_eq!((end.moves().len(), saved.move_count()), (2, 4));
    assert_eq!(Some(Game::resume(&end, Level::FULL)), study.now.game);
}

#[test]
fn playing_on_gives_the_player_the_move() {
    let study = Study::restore("(;B[hh];W[ii];B[jh])", &[0], None).unwrap();
    let game = &view(&study.play_on(3).unwrap())["game"];
    assert_eq!([&game["color"], &game["turn"]], ["white", "player"]);
    assert_eq!(game["sheet"]["steps"], json!(["7,7"]));
    assert!(study.play_on(99).is_err());
}

#[test]
fn every_edit_is_undone_and_redone_whatever_steps_come_between() {
    let mut study = Study::restore("(;B[hh](;W[ii];B[jh])(;W[hi]))", &[0, 1], None).unwrap();
    let mut trees = vec![study.tree()];
    for (kind, command) in [
        ("promote", json!({})),
        ("comment", json!({"text": "new"})),
        ("play", json!({"point": [0, 0]})),
        ("addLine", json!({"points": [[1, 1], [2, 2]]})),
        ("setRule", json!({"rule": "caro"})),
        ("prune", json!({})),
    ] {
        run(&mut study, kind, command).unwrap();
        trees.push(study.tree());
        for plies in [-1, 1] {
            run(&mut study, "step", json!({ "plies": plies })).unwrap();
        }
    }
    for earlier in trees.iter().rev().skip(1) {
        run(&mut study, "undo", json!({})).unwrap();
        assert_eq!(study.tree(), *earlier);
    }
    assert_eq!(view(&study)["canUndo"], false);
    for later in &trees[1..] {
        run(&mut study, "redo", json!({})).unwrap();
        assert_eq!(study.tree(), *later);
    }
}

#[test]
fn the_engines_answer_is_undone_with_the_move_and_the_level_stays() {
    let mut study = after("(;SZ[15])", "");
    for step in ["7,7", "8,8"] {
        run(&mut study, "take", json!({ "steps": [step] })).unwrap();
    }
    run(&mut study, "setLevel", json!({"level": 5})).unwrap();
    run(&mut study, "undo", json!({})).unwrap();
    let sheet = &view(&study)["game"]["sheet"];
    assert_eq!(json!([sheet["steps"], sheet["level"]]), json!([[], 5]));
}

#[test]
fn a_game_follows_the_edits_of_its_tree() {
    let tree = "(;B[hh](;W[ii];B[jh])(;W[hi];B[aa]))";
    for (kind, path, steps, moves) in [
        ("prune", [0, 0], json!(["7,7"]), 3),
        ("prune", [0, 1], json!(["7,7", "8,8", "9,7"]), 3),
        ("promote", [0, 1], json!(["7,7", "7,8", "0,0"]), 5),
    ] {
        let mut study = after(tree, "7,7 8,8 9,7");
        run(&mut study, "go", json!({ "path": path })).unwrap();
        run(&mut study, kind, json!({})).unwrap();
        let edited = (study.tree(), study.edits);
        for kind in ["follow", "resume"] {
            run(&mut study, kind, json!({})).unwrap();
            assert_eq!((study.tree(), study.edits), edited);
        }
        let view = view(&study);
        assert_eq!(view["game"]["sheet"]["steps"], steps);
        assert_eq!(view["moveCount"], moves);
    }
}

#[test]
fn moves_are_counted_from_the_last_setup() {
    let tree = "(;B[aa];AB[cc];C[aside];W[hh];B[ii];AE[aa])";
    let mut study = Study::restore(tree, &[0, 0, 0], None).unwrap();
    for (ply, last_move) in [(2, json!([8, 8])), (1, json!([7, 7])), (0, Value::Null)] {
        run(&mut study, "reach", json!({"ply": ply})).unwrap();
        let view = view(&study);
        let found = json!([
            view["ply"],
            view["plies"],
            view["lastMove"],
            view["isAtEnd"]
        ]);
        assert_eq!(found, json!([ply, 2, last_move, false]));
    }
}

#[test]
fn a_review_is_told_of_the_opening_rule_and_the_stated_result() {
    let facts = |study: &Study| view(study)["facts"].clone();
    let file = Study::restore("(;RU[Soosyrv-8]RE[W+R];B[hh](;W[ii])(;W[hi]))", &[], None);
    let mut file = file.unwrap();
    assert_eq!(facts(&file), json!({"firstMove": 6, "result": "W+R"}));
    run(&mut file, "go", json!({"path": [0, 1]})).unwrap();
    assert_eq!(facts(&file)["result"], Value::Null);

    let steps = ["7,7", "0,0", "8,7", "swap"];
    let sheet = json!({"seat": "first", "level": 2, "openingRule": "swap2", "steps": steps, "resigned": true});
    let game = playing("(;SZ[15]RU[1])", &sheet);
    assert_eq!(facts(&game), json!({"firstMove": 4, "result": "B+R"}));
}
