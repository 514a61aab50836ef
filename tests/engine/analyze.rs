//! `engine analyze` and `engine bench`.

use serde_json::{Value, json};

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
        (1, 1)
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
        ("--moves h8h8", "move 2: h8 is occupied"),
        ("--moves h8z", "point 2"),
        ("--black p1", "--black: p1 is off the board"),
        ("--exclude z9", "--exclude: z9 is off the board"),
        (
            "--board 3 --moves a1a2b1b2c1c2",
            "move 5 (c1) ends the game",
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

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn lines_are_best_first_at_any_limit_and_say_their_depth() {
    for nodes in [300, 700, 2000, 5000] {
        let report =
            Folder::new().json(&format!("analyze --moves h8i9j7 --lines 3 --nodes {nodes}"));
        let (lines, depth) = (list(&report["lines"]), report["depth"].as_u64().unwrap());
        assert!(lines.is_sorted_by_key(|line| -line["score"].as_i64().unwrap()));
        assert!(
            lines
                .iter()
                .all(|line| line["depth"] == depth || line["depth"] == depth + 1),
            "{report}"
        );
    }
}

#[test]
fn of_twins_one_is_listed_and_the_other_is_named() {
    let report = Folder::new().json("analyze --rule renju --moves h8i9j10g7 --lines 8 --depth 3");
    let lines = list(&report["lines"]);
    assert_eq!(lines.len(), 8);
    for line in lines {
        let point = &line["pv"][0];
        let twin = json!([point[1], point[0]]);
        if twin == *point {
            assert_eq!(line["twins"], json!([]));
        } else {
            assert_eq!(line["twins"], json!([twin]));
            assert!(lines.iter().all(|other| other["pv"][0] != twin));
        }
    }
    let report = Folder::new().json("analyze --board 3 --moves b2 --exclude 'a1 c1'");
    assert_eq!(list(&report["lines"][0]["twins"]).len(), 1);
}

#[test]
fn defences_name_the_threat_and_the_moves_that_stop_it() {
    let answer = |position: &str| {
        Folder::new().json(&format!("analyze --defences --nodes 100000 {position}"))
    };
    let three = answer("--moves h8a1i8a15j8");
    assert_eq!(list(&three["threat"]).len(), 3);
    let survivors = [list(&three["defences"]), list(&three["undecided"])].concat();
    assert!(
        survivors.len() == 2
            && survivors.contains(&json!([6, 7]))
            && survivors.contains(&json!([10, 7])),
        "{three}"
    );

    // White's fours at a4 and a5 only put the threat off.
    let delayed = answer("--black 'h8 i8 j8 o15' --white 'a1 a2 a3' --to-move white");
    assert!(
        !list(&delayed["defences"]).contains(&json!([0, 3])),
        "{delayed}"
    );

    let quiet = answer("--moves h8");
    assert_eq!(
        json!([quiet["threat"], quiet["threat_decided"], quiet["defences"]]),
        json!([null, true, []])
    );

    let text = Folder::new().answer("analyze --defences --board 3 --moves a1b2b1", "");
    assert_in_order(
        &text,
        &[
            "Threat: black wins by c1",
            "Defences: c1\n",
            "Undecided: none",
        ],
    );
}

#[test]
fn a_move_that_the_solver_had_no_nodes_for_is_undecided() {
    let report = Folder::new().json("analyze --defences --nodes 60 --moves h8a1i8a15j8");
    assert!(list(&report["undecided"]).len() > 100, "{report}");
}

#[test]
fn who_types_letters_reads_letters() {
    let text = |command: &str| Folder::new().answer(command, "");
    assert!(text("analyze --depth 1 --moves h8g8i8a1j8a2k8a3").contains("100%  l8\n"));
    assert!(text("solve --moves h8g8i8a1j8a2k8a3").contains("line: l8\n"));
    let numbers = "analyze --depth 1 --moves '7,7 6,7 8,7 0,0 9,7 0,1 10,7 0,2'";
    assert!(text(numbers).contains("100%  11,7\n"));
}

#[test]
fn each_part_of_the_score_comes_with_its_evaluation() {
    let parts = |eval| {
        Folder::new().json(&format!(
            "analyze --moves h8i9j7h9i8 --depth 1 --parts --eval {eval}"
        ))["parts"]
            .clone()
    };
    let [segments, intersections, network] = ["segments", "intersections", "network"].map(parts);
    assert_eq!(
        json!([
            segments["intersections"],
            segments["network"],
            intersections["network"]
        ]),
        json!([0, 0, 0])
    );
    assert!(
        [&segments, &intersections, &network]
            .iter()
            .any(|it| it["segments"] != 0 || it["network"] != 0)
    );
    assert_eq!(segments["segments"], network["segments"]);
    assert_eq!(intersections["intersections"], network["intersections"]);
}
