//! Each Gomocup command, and how input ends.

use std::io::Write;
use std::process::{Command, Stdio};

use pentad::{Point, Position, Variant};

use super::driver::{Brain, QUICK, board, point, points, replies, run_script};

/// Leaves 2,2 as the only empty point of 3x3, with no row for anyone.
pub(super) const ONE_POINT_LEFT: &str =
    "BOARD\n0,0,1\n1,0,2\n2,0,1\n1,1,2\n0,1,1\n2,1,2\n1,2,1\n0,2,2\nDONE";

#[test]
fn about_is_one_line_and_may_precede_start() {
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(
        run_script(&[], "ABOUT\n"),
        [format!(
            r#"name="Pentad", version="{version}", author="The Pentad authors""#
        )]
    );
}

#[test]
fn nothing_is_said_unasked() {
    let script = "\n\nINFO rule 1\nINFO rule x\nINFO folder C:\\a b\nINFO evaluate 1,2\nYXSTOP\n";
    assert_eq!(run_script(&["--force-utf8"], script), [""; 0]);
}

#[test]
fn the_board_option_needs_no_start_and_start_overrides_it() {
    let mut brain = Brain::launch(&["--board", "3", "--nodes", "500"]);
    assert_eq!(brain.ask("TURN 3,3"), "ERROR 3,3 is off the board");
    assert_eq!(brain.ask(ONE_POINT_LEFT), "2,2");
    brain.expect_ok("START 20");
    brain.ask_move("TURN 19,19");
}

#[test]
fn rectstart_takes_the_width_first_and_restart_keeps_it() {
    let mut brain = Brain::launch(QUICK);
    for start in ["RECTSTART 20,5", "RESTART"] {
        brain.expect_ok(start);
        assert_eq!(brain.ask("TURN 4,19"), "ERROR 4,19 is off the board");
        assert!(brain.ask_move("TURN 19,4").y < 5);
    }
}

#[test]
fn the_unbounded_board_takes_signed_coordinates_up_to_a_billion() {
    let mut brain = Brain::launch(QUICK);
    brain.expect_ok("START infinite");
    brain.ask_move("TURN -1000000000,1000000000");
    let refusal = brain.ask("TURN 1000000001,0");
    assert!(refusal.starts_with("ERROR 1000000001,0 is off the board"));
}

#[test]
fn takeback_frees_points_of_either_colour() {
    let mut brain = Brain::launch(QUICK);
    let answer = brain.ask_move("TURN 7,7");
    brain.expect_ok(format!("TAKEBACK {answer}"));
    brain.expect_ok("TAKEBACK 7,7");
    brain.ask_move("BEGIN");
}

#[test]
fn play_puts_a_stone_where_it_is_told() {
    let mut brain = Brain::launch(QUICK);
    assert_eq!(brain.ask("PLAY 3,4"), "3,4");
    assert_eq!(brain.ask("TURN 3,4"), "ERROR 3,4 is occupied");
}

#[test]
fn each_move_follows_a_message_about_its_search() {
    let position = Position::from_moves(Variant::default(), &points("7,7 8,8 9,7")).unwrap();
    let (messages, answer) = Brain::launch(QUICK).ask_in_full(board("BOARD", &position));
    let [message] = &messages[..] else {
        panic!("{messages:?}");
    };
    let words: Vec<&str> = message.split(' ').collect();
    let names: Vec<&str> = words.iter().copied().step_by(2).take(6).collect();
    assert_eq!(names, ["depth", "ev", "n", "n/ms", "tm", "pv"]);
    assert_eq!(words[11], answer);
}

#[test]
fn a_bad_setting_is_reported_once_with_the_next_move() {
    let mut brain = Brain::launch(QUICK);
    brain.expect_ok("INFO rule 77\nINFO timeout_turn soon\nSTART 15");
    let (messages, _) = brain.ask_in_full("BEGIN");
    assert!(messages[0].starts_with("ignored: INFO 'rule'"));
    assert!(messages[1].starts_with("ignored: INFO 'timeout_turn'"));
    assert_eq!(brain.ask_in_full("BOARD\nDONE").0.len(), 1);
}

#[test]
fn a_script_is_answered_in_full() {
    let game = "restart\r\nturn 7,7\n\n";
    let answers = replies(run_script(QUICK, &format!("{}BEGIN", game.repeat(20))));
    let (last, games) = answers.split_last().unwrap();
    assert_eq!(games.len(), 40);
    for game in games.chunks(2) {
        assert_eq!(game[0], "OK");
        assert_ne!(point(&game[1]), Point::new(7, 7));
    }
    assert!(last.starts_with("ERROR BEGIN needs an empty board"));
}

#[test]
fn a_script_is_answered_up_to_its_end_command() {
    let script = format!("START 3\n{ONE_POINT_LEFT}\nEND\nABOUT\n");
    assert_eq!(replies(run_script(&[], &script)), ["OK", "2,2"]);
}

#[test]
fn a_closed_output_ends_the_engine_quietly() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_engine"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout = None;
    child.stdin.as_mut().unwrap().write_all(b"ABOUT\n").unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    assert_eq!(output.stderr, b"");
}
