//! Yixin-Board's dialect.

use pentad::{Point, Position, Variant};

use super::driver::{Brain, board, point, points};

/// Black must block at 7,3; without that, white wins.
const FOUR_TO_BLOCK: &str = "7,8 7,7 1,1 7,6 1,13 7,5 13,1 7,4";
/// Black's 7,7 would make two threes.
const DOUBLE_THREE: &str = "5,7 0,0 6,7 0,2 7,5 14,0 7,6 14,2";

pub(super) fn launch_gui(detail: u8) -> Brain {
    let mut brain = Brain::launch(&[]);
    let (limits, reply) = brain.ask_in_full(format!(
        "info show_detail {detail}\nyxshowinfo\nSTART 15 15"
    ));
    assert_eq!(limits, ["INFO MAX_THREAD_NUM 256", "INFO MAX_HASH_SIZE 23"]);
    assert_eq!(reply, "OK");
    brain.send(
        "INFO timeout_turn 2000000\nINFO timeout_match 100000000\nINFO max_node 20000\n\
         INFO max_depth 225\nINFO caution_factor 1\nINFO hash_size 4096\nINFO thread_num 1",
    );
    brain
}

pub(super) fn yxboard(moves: &str) -> String {
    let position = Position::from_moves(Variant::default(), &points(moves)).unwrap();
    board("yxboard", &position).to_lowercase()
}

#[test]
fn a_point_names_its_row_first() {
    let mut brain = launch_gui(0);
    brain.expect_ok("start 20 5");
    assert_eq!(brain.ask("turn 19,4"), "ERROR 19,4 is off the board");
    assert!(brain.ask_move("turn 4,19").x < 5);
}

#[test]
fn rule_2_is_renju_and_shows_forbidden_points() {
    let mut brain = launch_gui(0);
    brain.send(yxboard(DOUBLE_THREE));
    assert_eq!(brain.ask("yxshowforbid"), "FORBID .");
    assert_eq!(brain.ask("INFO rule 2\nyxshowforbid"), "FORBID 0707.");
}

#[test]
fn the_best_moves_are_distinct_and_the_first_is_played() {
    let mut brain = launch_gui(0);
    brain.send(yxboard("7,7 8,8 9,7"));
    let (messages, answer) = brain.ask_in_full("yxnbest 3");
    let first_moves: Vec<Point> = messages[messages.len() - 3..]
        .iter()
        .zip(1..)
        .map(|(message, rank)| {
            assert!(message.starts_with(&format!("rank {rank} ")), "{message}");
            points(message.split_once(" pv ").unwrap().1)[0]
        })
        .collect();
    let [first, second, third] = first_moves[..] else {
        unreachable!();
    };
    assert_eq!(first, point(&answer));
    assert!(first != second && second != third && third != first);
}

#[test]
fn barred_moves_are_avoided_until_they_are_allowed() {
    let mut brain = launch_gui(0);
    let search = format!("{}\nyxnbest 1", yxboard(FOUR_TO_BLOCK));
    for allow in ["yxblockundo\n7,3\ndone", "yxblockreset\nyxhashclear"] {
        brain.send("yxblock\n7,3\ndone");
        assert_ne!(brain.ask_move(&search), Point::new(7, 3));
        brain.send(allow);
        assert_eq!(brain.ask_move(&search), Point::new(7, 3));
    }
}

#[test]
fn a_search_gives_a_move_even_with_every_point_barred() {
    let mut brain = launch_gui(0);
    brain.expect_ok("start 3 3");
    brain.send("yxblock\n0,0\n0,1\n0,2\n1,0\n1,2\n2,0\n2,1\n2,2\ndone");
    let (messages, answer) = brain.ask_in_full("turn 1,1");
    assert!(messages[0].starts_with("every move is barred"));
    assert_ne!(point(&answer), Point::new(1, 1));
}

#[test]
fn live_output_marks_the_best_move_and_lists_variations() {
    let mut brain = launch_gui(3);
    brain.send(format!("{}\nyxnbest 1", yxboard("7,7 8,8 9,7")));
    let mut lines = vec![brain.line()];
    while !lines[lines.len() - 1].starts_with(char::is_numeric) {
        lines.push(brain.line());
    }
    let answer = lines.pop().unwrap();
    let best = lines.iter().rfind(|line| line.contains("REALTIME BEST"));
    assert_eq!(best, Some(&format!("MESSAGE REALTIME BEST {answer}")));

    let variation = lines.iter().filter_map(|line| line.strip_prefix("INFO "));
    let keys: Vec<&str> = variation
        .filter_map(|line| line.split(' ').next())
        .collect();
    let expected = ["PV", "NUMPV", "DEPTH", "EVAL", "WINRATE", "BESTLINE", "PV"];
    assert!(keys.len() > expected.len());
    assert!(keys.chunks(7).all(|keys| keys == expected), "{keys:?}");
}

#[test]
fn live_output_is_for_a_gui_alone() {
    let mut brain = Brain::launch(&["--nodes", "5000"]);
    let (messages, answer) = brain.ask_in_full("INFO show_detail 3\nTURN 7,7");
    assert_eq!(messages.len(), 1);
    assert_ne!(point(&answer), Point::new(7, 7));
}
