//! `engine selfplay`, `engine tune` and `--weights`.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use crate::support::Folder;

const QUICK: &str = "--nodes 100 --board 9";

#[test]
fn threads_and_shards_change_neither_the_games_nor_the_fit() {
    let folder = Folder::new();
    let selfplay = |options: &str| folder.json(&format!("selfplay --games 63 {QUICK} {options}"));
    assert_eq!(selfplay("--threads 1 --out one")["games"], 63);
    selfplay("--threads 3 --out three");
    assert_eq!(folder.bytes("one"), folder.bytes("three"));

    assert_eq!(selfplay("--shard 1/2")["games"], 32);
    assert_eq!(selfplay("--shard 2/2")["games"], 31);
    for level in ["intersections", "network"] {
        let tune = |options| folder.json(&format!("tune --force --eval {level} {options}"));
        let whole = tune("one --threads 1 --out whole.toml");
        assert_eq!(tune("selfplay-2.games selfplay-1.games --threads 3"), whole);
        assert_eq!(folder.bytes("tuned.toml"), folder.bytes("whole.toml"));
    }
}

#[test]
fn tuning_from_zero_learns_and_resumes() {
    let folder = Folder::new();
    let tune =
        |options: &str| folder.json(&format!("tune --from zero --games 50 {QUICK} {options}"));
    let first = &tune("--rounds 1")["rounds"][0];
    assert_eq!(first["kept"], true, "{first}");
    let resumed = tune("--rounds 2");
    assert_eq!(&resumed["rounds"][0], first);
    assert_eq!(tune("--rounds 2 --out straight.toml"), resumed);
    assert_eq!(folder.bytes("straight.toml"), folder.bytes("tuned.toml"));
    assert!(
        folder
            .text("tuned.toml.svg")
            .contains("Elo against the first")
    );

    let told = folder.answer(
        &format!("tune --from zero --games 50 {QUICK} --rounds 2"),
        "",
    );
    assert!(
        told.contains("the best weights are those of round"),
        "{told}"
    );

    let refusal = folder.refusal(&format!("tune --from zero --games 51 {QUICK}"));
    assert!(refusal.contains("its run has --games 50"), "{refusal}");
}

#[test]
fn a_run_outlives_the_reader_of_its_output() {
    let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
    drop(reader);
    let mut tune = folder.command(&format!("tune --from zero --games 10 --rounds 2 {QUICK}"));
    assert!(tune.stdout(writer).status().unwrap().success());
    assert!(folder.path("tuned.toml.run/round-2.toml").exists());
    assert!(pentad::Weights::load(folder.path("tuned.toml")).is_ok());
}

#[test]
fn a_fit_reports_each_pass_and_counts_a_file_once() {
    let folder = Folder::new();
    folder.json(&format!("selfplay --games 20 {QUICK}"));
    let report = folder.json("tune selfplay.games selfplay.games --passes 2");
    assert_eq!(report["games"], 20);
    let passes = report["passes"].as_array().unwrap();
    assert_eq!(passes.len(), 2);
    for part in ["training", "held_out"] {
        assert!(passes[1][part]["moves"].as_f64().unwrap() > 0.0, "{report}");
    }
}

#[test]
fn a_network_can_be_put_on_other_tables() {
    let folder = Folder::new();
    folder.json("tune --rounds 0 --out embedded.toml");
    folder.json("tune --from hand --rounds 0 --out hand.toml");
    folder.json("tune --from hand --network embedded.toml --rounds 0");
    let parts = |name| {
        let text = folder.text(name);
        let tables = text.split_once("[segments]").unwrap().1;
        (tables.split(['[']).map(str::to_owned)).partition(|it| it.starts_with("network"))
    };
    let [(network, _), (_, tables), both]: [(Vec<_>, Vec<_>); 3] =
        ["embedded.toml", "hand.toml", "tuned.toml"].map(parts);
    assert!(both == (network, tables), "the parts differ");
    folder.assert_refused("tune --network hand.toml", "it holds no network");
}

#[test]
fn a_run_that_gains_nothing_says_so_and_writes_the_starting_weights() {
    let folder = Folder::new();
    // Every game of Tic-Tac-Toe is played perfectly, whatever the weights.
    let told = folder.answer("tune --from hand --board 3 --games 10 --rounds 1", "");
    assert!(
        told.contains("starting weights are still the best"),
        "{told}"
    );
    folder.json("tune --from hand --rounds 0 --out hand.toml");
    assert_eq!(folder.bytes("tuned.toml"), folder.bytes("hand.toml"));
}

#[test]
fn a_run_from_the_embedded_weights_goes_on_from_its_own_copy_of_them() {
    let folder = Folder::new();
    let tune = |options: &str| folder.json(&format!("tune --games 4 {QUICK} {options}"));
    let first = tune("--rounds 1");
    let resumed = tune("--rounds 2 --from tuned.toml.run/round-0.toml");
    assert_eq!(resumed["rounds"][0], first["rounds"][0]);
    assert_eq!(tune("--rounds 2 --out straight.toml"), resumed);
}

#[test]
fn a_run_that_writes_over_its_starting_file_resumes() {
    let folder = Folder::new();
    folder.json("tune --from zero --rounds 0");
    let command = format!("tune --from tuned.toml --games 50 {QUICK}");
    let first = folder.json(&format!("{command} --rounds 1 --force"));
    assert_eq!(first["rounds"][0]["kept"], true);
    let resumed = folder.json(&format!("{command} --rounds 2"));
    assert_eq!(resumed["rounds"][0], first["rounds"][0]);

    let other = command.replace("tuned.toml", "hand");
    folder.assert_refused(&other, "go on from its round-0.toml");
}

#[test]
fn a_run_that_stops_in_its_first_round_keeps_its_options() {
    let folder = Folder::new();
    fs::create_dir_all(folder.path("tuned.toml.run/round-1.games")).unwrap();
    folder.assert_refused("tune --from zero", "round-1.games");
    folder.assert_refused("tune --from zero --seed 3", "its run has --seed 0;");
}

#[test]
fn edited_weights_are_replaced_only_by_force() {
    let folder = Folder::new();
    folder.json(&format!("selfplay --games 8 {QUICK}"));
    let rounds = format!("tune --from zero --games 8 --rounds 1 {QUICK}");
    let commands = [
        &rounds,
        &rounds,
        "tune selfplay.games --from zero",
        "tune --from zero --rounds 0",
    ];
    folder.json("tune --from hand --rounds 0");
    for command in commands {
        let edited = folder.text("tuned.toml") + "# mine";
        folder.write("tuned.toml", &edited);
        folder.assert_refused(command, "--force replaces it");
        assert_eq!(folder.text("tuned.toml"), edited);
        folder.json(&format!("{command} --force"));
        assert!(!folder.text("tuned.toml").ends_with("# mine"));
    }
}

#[test]
fn a_worker_adds_games_to_a_run_and_ends_with_it() {
    let folder = Folder::new();
    let tune = format!("tune --from zero --games 16 {QUICK} --threads 1");
    let alone = folder.json(&format!("{tune} --rounds 2 --out alone.toml"));
    folder.json(&format!("{tune} --rounds 1"));
    folder.assert_refused(&format!("{tune} --worker --seed 1"), "its run has --seed 0");

    let mut worker = folder.command(&format!("{tune} --rounds 2 --worker"));
    let worker = worker.stdout(Stdio::piped()).spawn().unwrap();
    let files = || {
        fs::read_dir(folder.path("tuned.toml.run"))
            .unwrap()
            .flatten()
    };
    let is_batch = |file: &fs::DirEntry| {
        file.file_name().to_string_lossy().starts_with("round-2-")
            && file.path().extension().is_some_and(|it| it == "games")
    };
    while files().filter(is_batch).count() < 2 {
        thread::sleep(Duration::from_millis(10));
    }
    let helped = folder.json(&format!("{tune} --rounds 2"));
    assert!(worker.wait_with_output().unwrap().status.success());
    let positions = |run: &serde_json::Value| run["rounds"][1]["positions"].as_u64();
    assert!(positions(&helped) > positions(&alone), "{helped} {alone}");
}

#[test]
fn a_run_that_is_killed_again_and_again_ends_as_one_that_is_not() {
    let folder = Folder::new();
    let tune = format!("tune --from zero --games 40 --rounds 3 {QUICK} --threads 1");
    let straight = folder.json(&format!("{tune} --out straight.toml"));
    for milliseconds in (1..8).map(|step| 40 * step) {
        let mut run = folder.command(&tune).stdout(Stdio::null()).spawn().unwrap();
        thread::sleep(Duration::from_millis(milliseconds));
        run.kill().unwrap();
        run.wait().unwrap();
    }
    assert_eq!(folder.json(&tune), straight);
    assert_eq!(folder.bytes("tuned.toml"), folder.bytes("straight.toml"));
}

#[test]
fn a_round_plays_deep_games_with_its_new_network_and_goes_on_among_them() {
    let folder = Folder::new();
    let tune = "tune --board 6 --games 16 --nodes 8000 --rounds 1";
    let round = folder.json(tune)["rounds"][0].clone();
    let deep = "tuned.toml.run/round-1-6x6-deep.games";
    let games = folder.bytes(deep);

    let path = "tuned.toml.run/checkpoint.json";
    let mut checkpoint: serde_json::Value = serde_json::from_slice(&folder.bytes(path)).unwrap();
    checkpoint["rounds"] = serde_json::json!([]);
    checkpoint["pending"] =
        serde_json::json!({ "fitting": { "done": 1.0, "loss_before": round["loss_before"] } });
    fs::write(folder.path(path), checkpoint.to_string()).unwrap();
    fs::write(folder.path(deep), &games[..games.len() - 1]).unwrap();
    folder.json(&format!("{tune} --force"));
    assert_eq!(folder.bytes(deep), games);
}

#[test]
fn a_checkpoint_of_version_2_goes_on_from_the_middle_of_its_fit() {
    let folder = Folder::new();
    fs::create_dir(folder.path("tuned.toml.run")).unwrap();
    for (sample, name) in [
        ("v1/selfplay.games", "round-1.games"),
        ("v1/weights.toml", "round-1.toml"),
        ("v2/checkpoint.json", "checkpoint.json"),
    ] {
        let copy = folder.path(&format!("tuned.toml.run/{name}"));
        fs::copy(format!("tests/samples/{sample}"), copy).unwrap();
    }
    let run = folder.json(&format!("tune --from zero --games 50 --rounds 1 {QUICK}"));
    // Four games could not teach zero weights so much.
    assert!(
        run["rounds"][0]["elo_low"].as_f64().unwrap() > 100.0,
        "{run}"
    );
    assert_eq!(run["rounds"][0]["loss_before"]["moves"], 4.0);
}

#[test]
fn a_network_is_trained_on_request_and_is_then_the_default() {
    let folder = Folder::new();
    folder.json(&format!("selfplay --games 60 {QUICK}"));
    folder.json("tune --from hand --rounds 0 --out tables.toml");
    let refusal = folder.refusal("bench --weights tables.toml --eval network");
    assert!(refusal.contains("it holds no network"), "{refusal}");

    folder.json("tune selfplay.games --from tables.toml --eval network");
    let nodes = |options| folder.json(&format!("bench --depth 6 {options}"))["nodes"].clone();
    let (tables, network) = (
        nodes("--weights tables.toml"),
        nodes("--weights tuned.toml"),
    );
    assert_ne!(network, tables);
    assert_eq!(nodes("--weights tuned.toml --eval network"), network);
    assert_eq!(nodes("--weights tuned.toml --eval intersections"), tables);
}

#[test]
fn weights_edited_by_hand_change_the_score() {
    let folder = Folder::new();
    folder.json("tune --from zero --rounds 0 --out zero.toml");
    let score = |file| {
        folder.json(&format!("analyze --moves h8 --depth 1 --weights {file}"))["score"].clone()
    };
    assert_eq!(score("zero.toml"), 0);
    let edited = folder
        .text("zero.toml")
        .replace("\"..o..\" = 0", "\"..o..\" = -80");
    folder.write(
        "edited.toml",
        format!("\u{feff}{}", edited.replace('\n', "\r\n")),
    );
    // The reply stands in the middle of four segments.
    assert_eq!(score("edited.toml"), 40);
}

#[test]
fn wrong_files_are_refused_and_left_alone() {
    let folder = Folder::new();
    folder.write("notes", "keep me");
    folder.json(&format!("selfplay --games 2 {QUICK} --out free"));
    folder.json(&format!(
        "selfplay --games 2 {QUICK} --rule renju --out renju"
    ));
    folder.json(&format!(
        "selfplay --games 2 {QUICK} --connect 4 --out four"
    ));
    let games = folder.bytes("free");
    for (command, cause) in [
        ("selfplay --out notes", "not a file of games"),
        ("selfplay --out free", "played with --board 9"),
        ("tune notes", "not a file of games"),
        ("tune free renju", "its games are renju"),
        ("tune free four", "its games have --connect 4"),
        ("tune free --out notes", "--force replaces it"),
        ("tune free --out missing/w.toml", "no such folder"),
        ("tune --from notes", "line 1"),
        ("bench --weights notes", "line 1"),
    ] {
        let refusal = folder.refusal(command);
        assert!(refusal.contains(cause), "{command}: {refusal}");
    }
    assert_eq!(
        (folder.text("notes"), folder.bytes("free")),
        ("keep me".into(), games)
    );
}

#[test]
fn files_of_version_1_still_open() {
    let folder = Folder::new();
    fs::create_dir(folder.path("tuned.toml.run")).unwrap();
    for (sample, name) in [
        ("selfplay.games", "selfplay.games"),
        ("weights.toml", "tuned.toml.run/round-1.toml"),
        ("checkpoint.json", "tuned.toml.run/checkpoint.json"),
    ] {
        fs::copy(format!("tests/samples/v1/{sample}"), folder.path(name)).unwrap();
    }
    assert_eq!(
        folder.json("tune selfplay.games --out fit.toml")["games"],
        4
    );
    let run = folder.json(&format!("tune --from zero --games 50 --rounds 1 {QUICK}"));
    assert_eq!(run["rounds"][0]["kept"], true);
    assert!(
        !folder.path("tuned.toml.run/round-1.games").exists(),
        "the round was played again"
    );
    let [kept, sample] = [
        folder.path("tuned.toml"),
        "tests/samples/v1/weights.toml".into(),
    ]
    .map(|path| pentad::Weights::load(path).unwrap());
    assert_eq!(kept, sample);
}
