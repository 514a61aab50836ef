//! The rule that `INFO` names is the rule that is played.

use pentad::{Point, Position, Variant};

use super::driver::{Brain, board, points};

fn launch() -> Brain {
    Brain::launch(&["--nodes", "20000"])
}

fn request(moves: &str) -> String {
    let position = Position::from_moves(Variant::default(), &points(moves)).unwrap();
    board("BOARD", &position)
}

/// The engine's move when it is sent `moves` as the first `BOARD` of a game.
fn first_move(rule: u8, moves: &str) -> Point {
    let mut brain = launch();
    brain.expect_ok(format!("START 15\nINFO rule {rule}"));
    brain.ask_move(request(moves))
}

#[track_caller]
fn assert_among(answer: Point, expected: &str) {
    assert!(points(expected).contains(&answer), "{answer}");
}

#[test]
fn the_positions_of_the_gomocup_submission_test() {
    for rule in [0, 1, 4, 8, 9] {
        let answer = first_move(rule, "7,7 7,8 8,7 8,8 9,7 9,8 10,7 10,8");
        assert_among(answer, "6,7 11,7");
    }
    let standard = "7,7 7,8 8,7 7,9 6,7 7,10 9,12 7,11 6,13 7,13 8,14";
    assert_among(first_move(1, standard), "5,7 9,7");

    let renju = "7,7 7,8 8,6 8,8 7,9 8,5 8,10 8,11";
    assert_ne!(first_move(4, renju), Point::new(6, 8));

    for rule in [8, 9] {
        let answer = first_move(rule, "7,7 5,7 6,7 5,8 8,7 5,6 9,7 11,7");
        assert_among(answer, "5,4 5,5 5,9 5,10");
    }
}

#[test]
fn the_rule_may_change_in_the_middle_of_a_game() {
    // Black's 5,7 makes six, and white threatens five at 4,0.
    let request = request("2,7 0,0 3,7 1,0 4,7 2,0 6,7 3,0 7,7 14,14");
    let mut brain = launch();
    for (rule, answer) in [(0, "5,7"), (1, "4,0"), (8, "5,7"), (4, "4,0")] {
        assert_eq!(brain.ask(format!("INFO rule {rule}\n{request}")), answer);
    }
}

#[test]
fn the_stones_of_a_finished_row_count_for_nobody() {
    let mut brain = launch();
    brain.expect_ok("INFO rule 2\nRESTART");
    // The engine's four is dead against the finished row, so it must block the opponent's.
    let finished = "4,0,3\n4,1,3\n4,2,3\n4,3,3\n4,4,3";
    let own = "0,0,1\n1,0,1\n2,0,1\n3,0,1";
    let opponents = "5,2,2\n6,2,2\n7,2,2\n8,2,2";
    let answer = brain.ask(format!("BOARD\n{finished}\n{own}\n{opponents}\nDONE"));
    assert_eq!(answer, "9,2");
}

#[test]
fn a_position_need_not_be_reachable_or_unfinished() {
    let mut brain = launch();
    let won = request("0,0 0,5 1,0 1,5 2,0 2,5 3,0 9,9 4,0");
    assert!(brain.ask(won).starts_with(char::is_numeric));
    assert_eq!(brain.ask("BOARD\n0,0,1\n1,0,1\n2,0,1\n3,0,1\nDONE"), "4,0");
}
