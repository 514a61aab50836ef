//! `engine review` of a player's games, and the problems that it makes of them.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, assert_in_order};

/// White leaves an open three alone at move 6.
const ALLOWS: &str = ";B[hh];W[hi];B[ih];W[ig];B[jh];W[aa];B[kh];W[lh];B[gh]";
/// Here black then misses the open four, and white wins with a three of its own.
const MISSES: &str = ";B[hh];W[cc];B[ih];W[dc];B[jh];W[ec];B[oo];W[fc];B[gc];W[bc]";
const COMMAND: &str = "review games.sgf more --player 'ANN  lee' --nodes 1000";

fn game(black: &str, white: &str, moves: &str) -> String {
    format!("(;RU[0]PB[{black}]PW[{white}]{moves})\n")
}

fn folder() -> Folder {
    let folder = Folder::new();
    let games = [
        game("Bo", "Ann Lee", ALLOWS),
        game("Ann Lee", "Bo", ";B[hh];W[hh]"),
        game("Bo", "Cy", ALLOWS),
        game("Cy", "Ann Lee", ALLOWS),
    ];
    folder.write("games.sgf", games.concat());
    fs::create_dir(folder.path("more")).unwrap();
    folder.write("more/a.sgf", game("Ann Lee", "Bo", MISSES));
    folder.write("more/b.png", b"\x89PNG");
    folder
}

fn each(list: &Value, key: &str) -> Value {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item[key].clone()).collect()
}

#[test]
fn a_players_games_are_reviewed_as_each_is_alone_and_added_up() {
    let folder = folder();
    let report = folder.json(COMMAND);
    assert_eq!(each(&report["games"], "game"), json!([1, 4, 1]));
    assert_eq!(
        each(&report["games"], "color"),
        json!(["white", "white", "black"])
    );
    let alone = folder.json("review games.sgf --game 4 --nodes 1000");
    for (key, value) in alone.as_object().unwrap() {
        assert_eq!(&report["games"][1][key], value, "{key}");
    }
    assert_eq!(each(&report["by_color"], "losses"), json!([1, 2]));
    assert_eq!(report["by_color"][0]["faults"]["missed_win"], 1);
    assert_eq!(report["by_opening"][0]["opening"], alone["opening"]);
    assert_eq!(report["by_opening"][0]["faults"]["allowed_win"], 2);
    assert_eq!(each(&report["skipped"], "game"), json!([2, null]));

    let notes = folder.notes(COMMAND);
    assert_in_order(
        &notes,
        &[
            "game 2 is skipped",
            "occupied",
            "b.png is skipped",
            "3 of the 3",
        ],
    );
    let text = folder.answer("review more/a.sgf --player bo --nodes 1000", "");
    assert_in_order(
        &text,
        &[
            "a.sgf, game 1",
            "unnamed",
            "white",
            "Reviewed 1 game of bo.",
        ],
    );
}

#[test]
fn each_problem_comes_once_and_holds_its_proof() {
    let folder = folder();
    let report = folder.json(&format!("{COMMAND} --puzzles p.sgf"));
    let text = folder.text("p.sgf");
    assert_in_order(
        &text,
        &[
            "Black to move and win. Ann Lee allowed this win with move 6.",
            "Black to move and win. Ann Lee missed this win with move 7.",
            "White to move and win. Ann Lee allowed this win with move 7.",
        ],
    );
    assert!(!text.contains("Cy"));
    assert_eq!(report["puzzles"], text.matches("FF[4]").count());
    for number in 1..=report["puzzles"].as_u64().unwrap() {
        folder.json(&format!("convert p.sgf {number}.sgf --game {number}"));
        folder.json(&format!("solve --verify {number}.sgf"));
        let found = folder.json(&format!("solve --file p.sgf --game {number} --ply 0"));
        assert_eq!(found["result"], "win");
    }
}

#[test]
fn a_later_run_extends_only_a_file_of_its_own_problems() {
    let folder = folder();
    folder.json("review games.sgf --player 'Ann Lee' --nodes 1000 --puzzles p.sgf");
    let first = folder.text("p.sgf");
    assert!(
        folder
            .notes(&format!("{COMMAND} --puzzles p.sgf"))
            .contains("2 of the 3")
    );
    let both = folder.text("p.sgf");
    assert!(both.starts_with(&first) && both != first);
    folder.assert_refused("review more/a.sgf --nodes 1000 --puzzles p.sgf", "--force");
    assert!(
        !folder
            .notes(&format!("{COMMAND} --afresh --puzzles p.sgf"))
            .contains("earlier")
    );
    assert_eq!(folder.text("p.sgf"), both);
}

#[cfg(unix)]
#[test]
fn a_stopped_run_reports_what_it_has_and_is_resumed() {
    use std::process::Stdio;
    use std::{thread, time::Duration};

    use rustix::process::{Pid, Signal, kill_process};

    let folder = Folder::new();
    let games: Vec<String> = (0..30)
        .map(|it| game("Ann", &it.to_string(), MISSES))
        .collect();
    folder.write("games.sgf", games.concat());
    let command = "review games.sgf --player Ann --nodes 1000 --puzzles p.sgf";
    let mut run = folder.command(&format!("{command} --threads 1 --json"));
    let child = (run.stdout(Stdio::piped()).stderr(Stdio::null()))
        .spawn()
        .unwrap();
    while fs::read_dir(folder.path("cache/pentad/reviews")).map_or(0, Iterator::count) == 0 {
        thread::sleep(Duration::from_millis(1));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let part: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    let done = part["games"].as_array().unwrap().len();
    assert_eq!(part["pending"], games.len() - done);
    assert!(folder.notes(command).contains(&format!("{done} of the 30")));
    let whole = folder.json(command);
    assert_eq!(
        (&whole["total"]["games"], &whole["games"][0]),
        (&json!(30), &part["games"][0])
    );
}

#[test]
fn games_may_be_the_variations_of_one_tree() {
    let folder = Folder::new();
    folder.write(
        "a.sgf",
        format!("(;RU[0](;PB[Bo]{ALLOWS})(;PB[Ann]{MISSES}))"),
    );
    let report = folder.json("review a.sgf --player Ann --nodes 100");
    assert_eq!(each(&report["games"], "variation"), json!([2]));
}

#[test]
fn bad_requests_are_refused() {
    let folder = folder();
    folder.assert_refused(
        "review games.sgf --player lee",
        "the players include Ann Lee, Bo",
    );
    folder.assert_refused("review games.sgf more --html a.html", "take one game");
    folder.assert_refused("review more/a.sgf --puzzles games.sgf", "--force");
}
