//! Engines that misbehave lose the game, and nothing else suffers.

use rustix::process::{Pid, Signal, kill_process};

use super::{LOSER, MatchFolder, WINNER, counts, wait_until};

const PAIR: &str = "--games 2 --openings book";

/// The mock plays one good move and then `action`, in both games.
fn assert_forfeits(action: &str, limits: &str, reason: &str) {
    let offender = format!("sh mock.sh b 0,5 {action}");
    let (report, notes) = MatchFolder::new().play(WINNER, &offender, &format!("{PAIR} {limits}"));
    assert_eq!(counts(&report), [2, 0, 0, 2], "{notes}");
    for game in [1, 2] {
        let note = format!("game {game}: B forfeits by {reason}");
        assert!(notes.contains(&note), "{notes}");
    }
}

#[test]
fn a_crash_forfeits_with_the_engines_last_words() {
    let reason = "crash: ended with exit status: 3, saying \"out of luck\"";
    assert_forfeits("crash", "--time 9000", reason);
}

#[test]
fn a_crash_is_noticed_while_a_child_holds_the_pipes() {
    assert_forfeits("orphan", "--time 9000", "crash: ended with exit status: 4");
}

#[test]
fn a_hang_forfeits_with_or_without_a_clock() {
    let reason = "hang: no move within";
    assert_forfeits("hang", "--time-a 9000 --time-b 300", reason);
    assert_forfeits("hang", "--nodes 1 --patience 800", reason);
}

#[test]
fn a_silent_engine_is_quoted() {
    let limits = "--time-a 9000 --time-b 300";
    let refusal = "refusal: answered a move request with \"UNKNOWN what is that\"";
    assert_forfeits("unknown", limits, refusal);
    let hang = "hang: no move within 1325 ms, saying \"MESSAGE still thinking\"";
    assert_forfeits("mumble", limits, hang);
}

#[test]
fn a_late_move_forfeits() {
    assert_forfeits("late:2,5", "--time-a 9000 --time-b 300", "overrun: took");
}

#[test]
fn the_game_clock_runs_down() {
    let action = "late:2,5 late:4,5";
    assert_forfeits(action, "--time-a 9000 --clock-b 700", "overrun: took");
}

#[test]
fn the_tolerance_forgives_a_late_move() {
    let slow = "sh mock.sh a late:0,0 1,0 2,0 3,0 4,0";
    let options = "--games 1 --openings book --time 1 --tolerance 9000";
    let (report, _) = MatchFolder::new().play(slow, LOSER, options);
    assert_eq!(counts(&report), [1, 0, 0, 0]);
    assert!(report["engines"][0]["mean_time_ms"].as_f64().unwrap() >= 80.0);
}

#[test]
fn illegal_answers_forfeit() {
    for (action, reason) in [
        ("7,7", "illegal move: 7,7 is occupied"),
        ("15,0", "illegal move: 15,0 is off the board"),
        ("-1,0", "illegal move: -1,0 is off the board"),
        ("refuse", "refusal: answered a move request"),
    ] {
        assert_forfeits(action, "--time 9000", reason);
    }
}

#[test]
fn endless_talk_forfeits() {
    assert_forfeits("flood", "--time 60000", "flood");
}

#[test]
fn noise_suggestions_dropped_commands_and_a_missing_restart_are_borne() {
    let quirky = "sh mock.sh old noisy:0,0 suggest:1,0 deaf:2,0 3,0 4,0";
    let stubborn = LOSER.replace("loser", "stubborn");
    let (report, _) = MatchFolder::new().play(quirky, &stubborn, &format!("{PAIR} --time 9000"));
    assert_eq!(counts(&report), [2, 0, 0, 0]);
}

#[test]
fn an_engine_that_cannot_start_is_one_error() {
    for b in ["./missing", "sh -c 'exit 1'", "sleep 600"] {
        let error = MatchFolder::new().refusal(WINNER, b, "--patience 1000");
        assert!(error.contains("cannot start engine B"), "{error}");
    }
}

#[test]
fn a_signal_ends_the_match_with_a_report_and_no_process_left() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let folder = MatchFolder::new();
        let options = "--games 8 --concurrency 2 --openings book --time 600000";
        let mut command = folder.command(WINNER, "sh mock.sh b hang", options);
        let child = command.spawn().unwrap();
        wait_until("B hangs", || folder.0.path("hanging").exists());
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stdout).contains("0-0-0"));
        assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted after 0 of 8"));
        folder.assert_engines_ended();
    }
}
