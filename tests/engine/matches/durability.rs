//! No game is lost or doubled, and no engine pays for what befalls the referee.

use std::fs;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::{LOSER, MatchFolder, WINNER, counts, wait_until};

/// Wins, once the gate lets it make its first move.
const GATED: &str = "sh mock.sh gated gate:0,0 1,0 2,0 3,0 4,0";
const SAVING: &str = "--openings book --time 60000 --save games.sgf";

impl MatchFolder {
    /// Starts a run, and waits until it has begun one more game of `GATED` than `games`.
    fn hold(&self, command: &mut Command, games: usize) -> Child {
        self.0.write("passed", "");
        self.0.write("quota", games.to_string());
        let child = command.spawn().unwrap();
        wait_until("the gate holds", || self.0.path("held").exists());
        child
    }

    fn release(&self) {
        for name in ["held", "quota"] {
            fs::remove_file(self.0.path(name)).unwrap();
        }
    }

    fn kill_after(&self, command: &mut Command, games: usize) {
        let mut child = self.hold(command, games);
        child.kill().unwrap();
        child.wait().unwrap();
        self.release();
        self.assert_engines_ended();
    }
}

fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

fn report_of(child: Child) -> Value {
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_tournament_killed_twice_ends_with_exactly_its_games() {
    let folder = MatchFolder::new();
    let third = "sh mock.sh third 0,4 2,4 4,4 6,4 8,4 10,4";
    let run = format!(
        "tournament '{GATED}' '{LOSER}' '{third}' --games 6 --draw-after 12 {SAVING} --resume"
    );
    for games in [3, 4] {
        folder.kill_after(&mut folder.0.command(&run), games);
    }
    assert!(folder.read("games.sgf").matches("GN[").count() < 18);
    let report = folder.0.json(&run);
    assert_eq!(
        folder.saved_games("games.sgf"),
        (1..=18).collect::<Vec<_>>()
    );
    assert_eq!(report["standings"][0]["points"], 12.0);
    assert_eq!(report["pairings"][0]["pairs"][4], 3);

    let saved = folder.read("games.sgf");
    assert_eq!(folder.0.json(&run), report);
    assert_eq!(folder.read("games.sgf"), saved);
}

#[test]
fn an_engine_whose_weights_have_changed_is_another_engine() {
    let folder = MatchFolder::new();
    let run = |options: &str| {
        format!("match '{WINNER}' '{LOSER}' --openings book --time 60000 {options}")
    };
    folder.0.write("winner.weights", "1234");
    folder.0.json(&run("--games 2 --save old.sgf"));
    let saved = folder.read("old.sgf");

    folder.0.write("winner.weights", "5678");
    let change = "name mock, weights 1234, not name mock, weights 5678";
    for games in [2, 4] {
        let resume = run(&format!("--games {games} --save old.sgf --resume"));
        folder.0.assert_refused(&resume, change);
    }
    assert_eq!(folder.read("old.sgf"), saved);

    folder.0.json(&run("--games 2 --seed 1 --save new.sgf"));
    folder.0.assert_refused("standings new.sgf old.sgf", change);
    folder.0.json("standings new.sgf old.sgf --trust-names");

    // The scoresheets of earlier releases do not say what the engines were.
    let unknown = saved.replace(r#","about":"name mock, weights 1234""#, "");
    folder.0.write("old.sgf", unknown);
    let report = folder.0.json(&run("--games 4 --save old.sgf --resume"));
    assert_eq!(report["games"], 4);
}

#[test]
fn only_a_resumed_run_replaces_its_own_results() {
    let folder = MatchFolder::new();
    let options = |more: &str| format!("{SAVING} --pgn out.pgn {more}");
    folder.play(WINNER, LOSER, &options("--games 2 --resume"));
    folder.play(WINNER, LOSER, &options("--games 4 --resume"));
    folder.0.json("standings games.sgf --pgn out.pgn");
    let (results, games) = (folder.read("out.pgn"), folder.read("games.sgf"));
    assert_eq!(results.matches("[Event ").count(), 4);

    assert!(
        folder
            .refusal(LOSER, WINNER, &options("--games 2"))
            .contains("--force")
    );
    folder.0.write("out.pgn", results.replace("loser", "other"));
    assert!(
        folder
            .refusal(WINNER, LOSER, &options("--games 6 --resume"))
            .contains("--force")
    );
    folder
        .0
        .assert_refused("standings games.sgf --pgn out.pgn", "--force");
    assert_eq!(folder.read("games.sgf"), games);
}

#[test]
fn a_sequential_test_goes_on_from_where_it_stood() {
    let options = format!("--sprt -100,100 {SAVING} --resume");
    let (whole, _) = MatchFolder::new().play(GATED, LOSER, &options);
    let folder = MatchFolder::new();
    folder.kill_after(&mut folder.command(GATED, LOSER, &options), 3);
    for _ in 0..2 {
        let (report, _) = folder.play(GATED, LOSER, &options);
        assert_eq!(
            (&report["sprt"], counts(&report)),
            (&whole["sprt"], counts(&whole))
        );
    }
    assert_eq!(whole["games"], folder.saved_games("games.sgf").len());
}

#[test]
fn half_a_game_is_dropped_and_played_again() {
    let folder = MatchFolder::new();
    folder.play(WINNER, LOSER, &format!("--games 2 {SAVING}"));
    for (resume, expected) in [("--resume", vec![1, 2]), ("", vec![1, 1, 2])] {
        let saved = folder.read("games.sgf");
        folder.0.write("games.sgf", &saved[..saved.len() - 30]);
        let (_, notes) = folder.play(WINNER, LOSER, &format!("--games 2 {SAVING} {resume}"));
        assert!(notes.contains("half a game"), "{notes}");
        assert_eq!(notes.contains("--resume would go on"), resume.is_empty());
        assert_eq!(folder.saved_games("games.sgf"), expected);
    }
}

#[test]
fn a_folder_of_psq_files_is_resumed_and_extended() {
    let folder = MatchFolder::new();
    let options = "--openings book --time 60000 --save games --resume";
    folder.play(WINNER, LOSER, &format!("--games 3 {options}"));
    fs::remove_file(folder.0.path("games/00003.psq")).unwrap();
    let (report, _) = folder.play(WINNER, LOSER, &format!("--games 4 {options}"));
    assert_eq!(report["pairs"][4], 2);
    let exists = |number| folder.0.path(&format!("games/0000{number}.psq")).exists();
    assert_eq!([1, 2, 3, 4, 5].map(exists), [true, true, true, true, false]);
    assert_eq!(folder.0.json("standings games")["games"], 4);
}

#[test]
fn a_file_of_another_run_is_refused_and_left_alone() {
    let folder = MatchFolder::new();
    folder.play(WINNER, LOSER, &format!("--games 4 {SAVING}"));
    let saved = folder.read("games.sgf") + "(;FF[4]GM";
    folder.0.write("games.sgf", &saved);
    for (b, options, cause) in [
        (GATED, "", "another engine, sh mock.sh loser"),
        (
            LOSER,
            "--rule standard",
            "rule \"freestyle\", not \"standard\"",
        ),
        (LOSER, "--nodes-b 7", "at nodes unset, not 7"),
        (
            LOSER,
            "--option-a style=wild",
            "at style unset, not \"wild\"",
        ),
        (LOSER, "--games 2", "beyond --games 2"),
    ] {
        let error = folder.refusal(WINNER, b, &format!("{SAVING} --resume {options}"));
        assert!(error.contains(cause), "{error}");
    }
    folder.0.write("book", "h8 j10");
    let error = folder.refusal(WINNER, LOSER, &format!("{SAVING} --resume"));
    assert!(error.contains("openings"), "{error}");
    assert_eq!(folder.read("games.sgf"), saved);

    folder.0.write("games.sgf", "(;GM[4];B[hh])");
    let error = folder.refusal(WINNER, LOSER, &format!("{SAVING} --resume"));
    assert!(error.contains("no scoresheet"), "{error}");
}

#[test]
fn a_file_in_use_is_not_resumed_and_a_hang_up_under_nohup_is_ignored() {
    let folder = MatchFolder::new();
    let run = format!("match '{GATED}' '{LOSER}' --games 4 {SAVING} --json");
    let child = folder.hold(&mut folder.after("trap '' HUP", &run), 1);
    signal(&child, Signal::HUP);
    folder
        .0
        .assert_refused(&format!("{run} --resume"), "another run is writing");
    folder.release();
    assert_eq!(counts(&report_of(child)), [4, 0, 0, 0]);
}

#[test]
fn a_full_disk_leaves_whole_games() {
    let folder = MatchFolder::new();
    // The mocks' own logs would reach the limit too.
    for log in ["winner.log", "loser.log"] {
        std::os::unix::fs::symlink("/dev/null", folder.0.path(log)).unwrap();
    }
    let run = format!("match '{WINNER}' '{LOSER}' --games 12 {SAVING} --resume");
    let output = folder.after("ulimit -f 8", &run).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    let saved = folder.saved_games("games.sgf").len();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        error.contains(&format!("after {saved} of 12 games: --save games.sgf")),
        "{error}"
    );
    assert_eq!(counts(&folder.0.json(&run)), [12, 0, 0, 0]);
    assert_eq!(
        folder.saved_games("games.sgf"),
        (1..=12).collect::<Vec<_>>()
    );
}

#[test]
fn a_closed_stdout_loses_neither_games_nor_report() {
    let folder = MatchFolder::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command(WINNER, LOSER, &format!("--games 2 {SAVING}"));
    let output = command.stdout(writer).output().unwrap();
    assert!(output.status.success());
    assert_eq!(folder.saved_games("games.sgf"), [1, 2]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("W-L-D  2-0-0"));
}

#[test]
fn a_shortage_stops_the_run_and_costs_no_engine_a_game() {
    let limits = ["ulimit -n 40", "ulimit -v 250000"];
    // Only Linux enforces the second.
    for limit in &limits[..if cfg!(target_os = "linux") { 2 } else { 1 }] {
        let folder = MatchFolder::new();
        let hung = "sh mock.sh b mumble";
        let run = format!("match '{WINNER}' '{hung}' --games 512 --concurrency 256 {SAVING}");
        let output = folder.after(limit, &run).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{error}");
        assert!(
            error.contains("short of") || error.contains("open files"),
            "{error}"
        );
        assert_eq!(folder.read("games.sgf"), "");
        folder.assert_engines_ended();
    }
    let error =
        MatchFolder::new().refusal(WINNER, "sh mock.sh b starve", "--openings book --time 9000");
    assert!(error.contains("short of memory or threads"), "{error}");
}

#[test]
fn a_suspended_referee_plays_the_game_again() {
    let folder = MatchFolder::new();
    let options = "--games 1 --openings book --time 1500 --json";
    let child = folder.hold(&mut folder.command(GATED, LOSER, options), 0);
    signal(&child, Signal::STOP);
    std::thread::sleep(Duration::from_secs(2));
    folder.release();
    signal(&child, Signal::CONT);
    assert_eq!(counts(&report_of(child)), [1, 0, 0, 0]);
}
