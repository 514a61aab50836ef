//! `engine analyze` and `engine bench`.

use serde_json::json;

use crate::support::{Folder, assert_in_order};

/// Black has an open three on row 8, and is to move.
const OPEN_THREE: &str = "h8a1i8a15j8o1";

#[test]
fn every_way_to_give_a_position_finds_the_same_win() {
    let folder = Folder::new();
    folder.write("game.txt", format!("{OPEN_THREE}\no15"));
    for position in [
        &format!("--moves {OPEN_THREE}"),
        "--moves '7,7 0,0 8,7 0,14 9,7 14,0'",
        "--black 'H8 I8 J8' --white 'a1 a15 o1'",
        "--black 'a1 a15 o1' --white '7,7 8,7 9,7' --to-move white",
        "--file game.txt --ply 6",
        "--board infinite --moves '7,7 -50,0 8,7 0,-50 9,7 -90,-90'",
    ] {
        let report = folder.json(&format!("analyze --depth 4 {position}"));
        let found = json!([report["stones"], report["win_in"], report["win_chance"]]);
        assert_eq!(found, json!([6, 3, 1.0]), "{position}");
        assert!([json!([6, 7]), json!([10, 7])].contains(&report["best"]));
        assert_eq!(report["pv"][0], report["best"]);
    }
}

#[test]
fn lines_are_distinct_and_ranked_and_avoid_what_is_excluded() {
    let options = "--depth 4 --lines 4 --exclude g8";
    let report = Folder::new().json(&format!("analyze --moves {OPEN_THREE} {options}"));
    let lines = report["lines"].as_array().unwrap();
    assert_eq!((lines.len(), &report["best"]), (4, &json!([10, 7])));
    assert!(lines.is_sorted_by_key(|line| -line["score"].as_i64().unwrap()));
    let mut moves: Vec<String> = lines.iter().map(|line| line["pv"][0].to_string()).collect();
    moves.sort();
    moves.dedup();
    assert!(moves.len() == 4 && !moves.contains(&"[6,7]".to_owned()));
}

#[test]
fn text_has_the_board_each_depth_and_the_answer() {
    let folder = Folder::new();
    let text = folder.answer("analyze --moves h8i9 --depth 3", "");
    let parts = [
        " X ",
        " O ",
        "chance",
        "\n    1 ",
        "\n    2 ",
        "\n    3 ",
        "Best for black",
    ];
    assert_in_order(&text, &parts);
    let text = folder.answer("analyze --board 3 --moves b2 --lines 8", "");
    assert_eq!(
        (text.matches("50%  ").count(), text.matches("-M6").count()),
        (4, 4)
    );
}

#[test]
fn a_finished_game_has_a_winner_and_no_best_move() {
    let report = Folder::new().json("analyze --board 3 --moves a1a2b1b2c1");
    assert_eq!(
        json!([report["winner"], report["best"]]),
        json!(["black", null])
    );
}

#[test]
fn bad_input_is_named() {
    for (options, cause) in [
        ("--moves h8h8", "move 2: 7,7 is occupied"),
        ("--moves h8z", "point 2"),
        ("--black p1", "--black: 15,0 is off the board"),
        ("--exclude z9", "--exclude: 25,8 is off the board"),
        (
            "--board 3 --moves a1a2b1b2c1c2",
            "move 5 (2,0) ends the game",
        ),
        ("--board 2", "from 3 to 32"),
        ("--lines 0", "--lines"),
    ] {
        Folder::new().assert_refused(&format!("analyze {options}"), cause);
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_gives_the_best_move_so_far() {
    use std::io::{BufRead, BufReader};

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::new();
    let mut command = folder.command("analyze --moves h8i9 --time 600000");
    let mut child = command
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let output = BufReader::new(child.stdout.take().unwrap());
    let mut lines = output.lines().map(Result::unwrap);
    lines.find(|line| line.contains('%')).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert!(lines.last().unwrap().starts_with("Best for black: "));
    assert!(child.wait().unwrap().success());
}

#[test]
fn bench_counts_the_same_nodes_in_every_run() {
    let folder = Folder::new();
    let nodes = |depth| folder.json(&format!("bench --depth {depth}"))["nodes"].as_u64();
    let text = folder.answer("bench --depth 4", "");
    assert_in_order(
        &text,
        &["position  1", &format!("\n{} nodes in", nodes(4).unwrap())],
    );
    assert!(nodes(3) < nodes(4));
}
