//! Round robins, gauntlets, shards and their tables.

use serde_json::Value;

use super::{LOSER, MatchFolder, WINNER};
use crate::support::assert_in_order;

/// `top` beats `middle` by a move, and both beat `bottom`.
fn field(options: &str) -> String {
    let middle = "sh mock.sh middle 14,14 0,4 1,4 2,4 3,4 4,4";
    format!(
        "tournament '{middle}' '{LOSER} 12,2' '{WINNER}' --set 1:name=middle --set 2:name=bottom \
         --set 3:name=top --openings book --time 60000 {options}"
    )
}

fn ranking(report: &Value) -> Vec<String> {
    let rows = report["standings"].as_array().unwrap().iter();
    rows.map(|it| format!("{} {}", it["name"].as_str().unwrap(), it["points"]))
        .collect()
}

#[test]
fn results_as_pgn_replace_no_file_without_force() {
    let folder = MatchFolder::new();
    let command = field("--games 2 --pgn out.pgn");
    for kept in ["(;GM[4];B[hh])", "[Event \"?\"]\n\n1. h8 i9 1-0\n"] {
        folder.0.write("out.pgn", kept);
        folder.0.assert_refused(&command, "--force replaces it");
        assert_eq!(folder.read("out.pgn"), kept);
    }
    folder.0.json(&format!("{command} --force"));
    folder.0.assert_refused(&command, "--force replaces it");
    assert_eq!(folder.read("out.pgn").matches("[Event ").count(), 6);
}

#[test]
fn a_round_robin_ranks_and_rates_its_engines() {
    let folder = MatchFolder::new();
    let report = folder.0.json(&field(
        "--games 4 --concurrency 2 --anchor middle=1500 --pgn out.pgn",
    ));
    assert_eq!(report["games"], 12);
    assert_eq!(ranking(&report), ["top 8.0", "middle 4.0", "bottom 0.0"]);
    let elo = |row: usize| {
        ["elo_low", "elo", "elo_high"].map(|key| report["standings"][row][key].as_f64().unwrap())
    };
    assert!(elo(1).iter().all(|it| (it - 1500.0).abs() < 0.01));
    assert!(
        elo(0).is_sorted() && elo(0)[1] > 1700.0 && elo(2)[1] < 1300.0,
        "{report}"
    );
    let pgn = folder.read("out.pgn");
    let game = "[White \"bottom\"]\n[Black \"top\"]\n[Result \"0-1\"]\n\n0-1\n";
    assert_eq!(
        (pgn.matches("[Event ").count(), pgn.matches(game).count()),
        (12, 2)
    );

    let text = folder.0.answer(&field("--games 2"), "");
    assert_in_order(
        &text,
        &[
            "1  top",
            "4-0-0    -  2/2  2/2\n",
            "0/2    -  2/2\n",
            "top (time 60000 ms)",
        ],
    );
}

#[test]
fn a_gauntlet_pairs_only_the_first_and_tests_each_pairing() {
    let report = MatchFolder::new()
        .0
        .json(&field("--gauntlet --sprt -100,100"));
    let pairings = report["pairings"].as_array().unwrap();
    let verdicts: Vec<_> = pairings.iter().map(|it| &it["sprt"]["accepted"]).collect();
    assert_eq!(verdicts, ["high", "low"]);
    assert!(pairings.iter().all(|it| it["engines"][0] == "middle"));
}

#[test]
fn shards_merge_into_the_table_of_the_whole() {
    let folder = MatchFolder::new();
    let whole = folder.0.json(&field("--games 4"));
    for part in 1..=4 {
        folder.0.json(&field(&format!(
            "--games 4 --shard {part}/4 --save {part}.sgf"
        )));
    }
    let merged = folder.0.json("standings 1.sgf 2.sgf 3.sgf 4.sgf 2.sgf");
    assert_eq!(
        (&merged["pairings"], ranking(&merged)),
        (&whole["pairings"], ranking(&whole))
    );

    folder
        .0
        .json(&field("--games 2 --seed 1 --nodes-b 9 --save nodes.sgf"));
    folder.0.assert_refused(
        "standings 1.sgf nodes.sgf",
        "bottom played it at nodes 9, not unset",
    );
    folder
        .0
        .json(&field("--games 2 --rule standard --save rule.sgf"));
    folder.0.assert_refused(
        "standings 1.sgf rule.sgf",
        "rule.sgf: game 1: it was played with rule",
    );
    folder
        .0
        .assert_refused("standings 1.sgf --anchor nobody", "one of: middle, bottom");
}

#[test]
fn games_with_the_first_scoresheets_stay_readable() {
    let folder = MatchFolder::new();
    let sample = include_str!("../../samples/matches/v1/games.sgf");
    folder.0.write("games.sgf", sample);
    let report = folder.0.json("standings games.sgf");
    assert_eq!(ranking(&report), ["deep 1.5", "shallow 0.5"]);
    folder
        .0
        .write("games.sgf", sample.replace("scoresheet 1", "scoresheet 2"));
    folder
        .0
        .assert_refused("standings games.sgf", "not of version 1");
}
