//! Bad input gets one line that names the cause, and changes nothing.

use super::commands::ONE_POINT_LEFT;
use super::driver::{Brain, QUICK, run_script};

const REFUSALS: &[(&[u8], &str)] = &[
    (b"TURN 7,7", "ERROR 7,7 is occupied"),
    (b"TURN 15,0", "ERROR 15,0 is off the board"),
    (b"TURN -1,0", "ERROR -1,0 is off the board"),
    (b"TURN 4294967296,0", "ERROR 4294967296,0 is off the board"),
    (b"TURN 99999999999999999999,0", "ERROR expected a point"),
    (b"TURN 7;7", "ERROR expected a point"),
    (b"TURN", "ERROR expected a point"),
    (b"TURN \xff,1", "ERROR line is not UTF-8"),
    (b"PLAY 7,7", "ERROR 7,7 is occupied"),
    (b"TAKEBACK 14,14", "ERROR there is no stone at 14,14"),
    (b"BEGIN", "ERROR BEGIN needs an empty board"),
    (b"START 2", "ERROR unsupported board size"),
    (b"START 33", "ERROR unsupported board size"),
    (b"START big", "ERROR expected a board size"),
    (b"RECTSTART 15,0", "ERROR unsupported board size"),
    (b"BOARD\n1,1,1\n1,1,2\nDONE", "ERROR 1,1 is occupied"),
    (b"BOARD\n1,1,1\n1,15,2\nDONE", "ERROR 1,15 is off the board"),
    (b"BOARD\n1,1,4\nDONE", "ERROR expected"),
    (b"YXBOARD\n1,1,1\n1,1,2\nDONE", "ERROR 1,1 is occupied"),
    (b"YXBLOCK\n20,1\nDONE", "ERROR 20,1 is off the board"),
    (
        b"SWAP2BOARD\n1,1\nDONE",
        "ERROR this step of Swap2 needs 0, 3",
    ),
    (b"YXSWAP2STEP3", "ERROR this step of Swap2 needs 5"),
    (b"DANCE", "UNKNOWN unknown command 'DANCE'"),
    (b"yxdance\n1,1\ndone", "UNKNOWN unknown command"),
    (b"yxblockpath\n1,1\ndone", "MESSAGE yxblockpath is not"),
];

#[test]
fn a_refusal_names_its_cause_and_leaves_the_position() {
    let mut brain = Brain::launch(QUICK);
    let answer = brain.ask_move("TURN 7,7");
    for &(input, refusal) in REFUSALS {
        brain.send(input);
        let line = brain.line();
        assert!(
            line.starts_with(refusal),
            "{}: {line}",
            input.escape_ascii()
        );
    }
    brain.expect_ok(format!("TAKEBACK {answer}"));
    brain.expect_ok("TAKEBACK 7,7");
    brain.ask_move("BEGIN");
    assert_eq!(brain.end(), [""; 0]);
}

#[test]
fn a_move_that_fills_the_board_is_refused_and_not_kept() {
    let mut brain = Brain::launch(&["--board", "3"]);
    assert_eq!(brain.ask(ONE_POINT_LEFT), "2,2");
    brain.expect_ok("TAKEBACK 2,2");
    assert_eq!(brain.ask("TURN 2,2"), "ERROR the board is full");
    assert_eq!(brain.ask("TAKEBACK 2,2"), "ERROR there is no stone at 2,2");
}

#[test]
fn a_long_line_is_refused_and_the_next_is_read() {
    let mut brain = Brain::launch(QUICK);
    let refusal = brain.ask("7".repeat(1 << 20));
    assert!(refusal.starts_with("ERROR line is longer than 64 KiB"));
    assert!(refusal.len() < 200);
    brain.expect_ok("START 15");
}

#[test]
fn the_unbounded_board_refuses_a_stone_past_its_limit() {
    let stones: Vec<String> = (0..10_001)
        .map(|n| format!("{},{},{}", n % 100 * 3, n / 100 * 3, n % 2 + 1))
        .collect();
    let script = format!("BOARD\n{}\nDONE\n", stones.join("\n"));
    assert_eq!(
        run_script(&["--board", "infinite"], &script),
        ["ERROR the unbounded board holds at most 10000 stones"]
    );
}

#[test]
fn input_that_ends_inside_a_block_is_reported() {
    assert_eq!(
        run_script(&[], "BOARD\n7,7,1\n"),
        ["ERROR BOARD was not closed by DONE"]
    );
}
