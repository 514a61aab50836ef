//! No game is lost or doubled, and no engine pays for what befalls the referee.

use std::fs;
use std::process::{Child, Command};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::{Hall, LOSER, WINNER, counts, wait_until};

/// Wins, once the gate lets it make its first move.
const GATED: &str = "sh mock.sh gated gate:0,0 1,0 2,0 3,0 4,0";
const SAVING: &str = "--openings book --time 60000 --save games.sgf";

impl Hall {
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
        self.assert_deserted();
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
    let hall = Hall::new();
    let third = "sh mock.sh third 0,4 2,4 4,4 6,4 8,4 10,4";
    let run = format!(
        "tournament '{GATED}' '{LOSER}' '{third}' --games 6 --draw-after 12 {SAVING} --resume"
    );
    for games in [3, 4] {
        hall.kill_after(&mut hall.0.command(&run), games);
    }
    assert!(hall.read("games.sgf").matches("GN[").count() < 18);
    let report = hall.0.json(&run);
    assert_eq!(hall.saved_games("games.sgf"), (1..=18).collect::<Vec<_>>());
    assert_eq!(report["standings"][0]["points"], 12.0);
    assert_eq!(report["pairings"][0]["pairs"][4], 3);

    let (saved, processes) = (hall.read("games.sgf"), hall.read("pids"));
    assert_eq!(hall.0.json(&run), report);
    assert_eq!(
        (hall.read("games.sgf"), hall.read("pids")),
        (saved, processes)
    );
}

#[test]
fn a_sequential_test_goes_on_from_where_it_stood() {
    let options = format!("--sprt -100,100 {SAVING} --resume");
    let (whole, _) = Hall::new().play(GATED, LOSER, &options);
    let hall = Hall::new();
    hall.kill_after(&mut hall.command(GATED, LOSER, &options), 3);
    for _ in 0..2 {
        let (report, _) = hall.play(GATED, LOSER, &options);
        assert_eq!(
            (&report["sprt"], counts(&report)),
            (&whole["sprt"], counts(&whole))
        );
    }
    assert_eq!(whole["games"], hall.saved_games("games.sgf").len());
}

#[test]
fn half_a_game_is_dropped_and_played_again() {
    let hall = Hall::new();
    hall.play(WINNER, LOSER, &format!("--games 2 {SAVING}"));
    for (resume, expected) in [("--resume", vec![1, 2]), ("", vec![1, 1, 2])] {
        let saved = hall.read("games.sgf");
        hall.0.write("games.sgf", &saved[..saved.len() - 30]);
        let (_, notes) = hall.play(WINNER, LOSER, &format!("--games 2 {SAVING} {resume}"));
        assert!(notes.contains("half a game"), "{notes}");
        assert_eq!(notes.contains("--resume would go on"), resume.is_empty());
        assert_eq!(hall.saved_games("games.sgf"), expected);
    }
}

#[test]
fn a_folder_of_psq_files_is_resumed_and_extended() {
    let hall = Hall::new();
    let options = "--openings book --time 60000 --save games --resume";
    hall.play(WINNER, LOSER, &format!("--games 3 {options}"));
    fs::remove_file(hall.0.path("games/00003.psq")).unwrap();
    let (report, _) = hall.play(WINNER, LOSER, &format!("--games 4 {options}"));
    assert_eq!(report["pairs"][4], 2);
    let exists = |number| hall.0.path(&format!("games/0000{number}.psq")).exists();
    assert_eq!([1, 2, 3, 4, 5].map(exists), [true, true, true, true, false]);
    assert_eq!(hall.0.json("standings games")["games"], 4);
}

#[test]
fn a_file_of_another_run_is_refused_and_left_alone() {
    let hall = Hall::new();
    hall.play(WINNER, LOSER, &format!("--games 4 {SAVING}"));
    let saved = hall.read("games.sgf") + "(;FF[4]GM";
    hall.0.write("games.sgf", &saved);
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
        let error = hall.refusal(WINNER, b, &format!("{SAVING} --resume {options}"));
        assert!(error.contains(cause), "{error}");
    }
    hall.0.write("book", "h8 j10");
    let error = hall.refusal(WINNER, LOSER, &format!("{SAVING} --resume"));
    assert!(error.contains("openings"), "{error}");
    assert_eq!(hall.read("games.sgf"), saved);

    hall.0.write("games.sgf", "(;GM[4];B[hh])");
    let error = hall.refusal(WINNER, LOSER, &format!("{SAVING} --resume"));
    assert!(error.contains("no scoresheet"), "{error}");
}

#[test]
fn a_file_in_use_is_not_resumed_and_a_hang_up_under_nohup_is_ignored() {
    let hall = Hall::new();
    let run = format!("match '{GATED}' '{LOSER}' --games 4 {SAVING} --json");
    let child = hall.hold(&mut hall.after("trap '' HUP", &run), 1);
    signal(&child, Signal::HUP);
    hall.0
        .assert_refused(&format!("{run} --resume"), "another run is writing");
    hall.release();
    assert_eq!(counts(&report_of(child)), [4, 0, 0, 0]);
}

#[test]
fn a_full_disk_leaves_whole_games() {
    let hall = Hall::new();
    // The mocks' own logs would reach the limit too.
    for log in ["winner.log", "loser.log"] {
        std::os::unix::fs::symlink("/dev/null", hall.0.path(log)).unwrap();
    }
    let run = format!("match '{WINNER}' '{LOSER}' --games 12 {SAVING} --resume");
    let output = hall.after("ulimit -f 8", &run).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    let saved = hall.saved_games("games.sgf").len();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        error.contains(&format!("after {saved} of 12 games: --save games.sgf")),
        "{error}"
    );
    assert_eq!(counts(&hall.0.json(&run)), [12, 0, 0, 0]);
    assert_eq!(hall.saved_games("games.sgf"), (1..=12).collect::<Vec<_>>());
}

#[test]
fn a_closed_stdout_loses_neither_games_nor_report() {
    let hall = Hall::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = hall.command(WINNER, LOSER, &format!("--games 2 {SAVING}"));
    let output = command.stdout(writer).output().unwrap();
    assert!(output.status.success());
    assert_eq!(hall.saved_games("games.sgf"), [1, 2]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("W-L-D  2-0-0"));
}

#[test]
fn a_shortage_stops_the_run_and_costs_no_engine_a_game() {
    let limits = ["ulimit -n 40", "ulimit -v 250000"];
    // Only Linux enforces the second.
    for limit in &limits[..if cfg!(target_os = "linux") { 2 } else { 1 }] {
        let hall = Hall::new();
        let hung = "sh mock.sh b mumble";
        let run = format!("match '{WINNER}' '{hung}' --games 512 --concurrency 256 {SAVING}");
        let output = hall.after(limit, &run).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{error}");
        assert!(
            error.contains("short of") || error.contains("open files"),
            "{error}"
        );
        assert_eq!(hall.read("games.sgf"), "");
        hall.assert_deserted();
    }
    let error = Hall::new().refusal(WINNER, "sh mock.sh b starve", "--openings book --time 9000");
    assert!(error.contains("short of memory or threads"), "{error}");
}

#[test]
fn a_suspended_referee_plays_the_game_again() {
    let hall = Hall::new();
    let options = "--games 1 --openings book --time 1500 --json";
    let child = hall.hold(&mut hall.command(GATED, LOSER, options), 0);
    signal(&child, Signal::STOP);
    std::thread::sleep(Duration::from_secs(2));
    hall.release();
    signal(&child, Signal::CONT);
    assert_eq!(counts(&report_of(child)), [1, 0, 0, 0]);
}
