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
    assert!(messages.iter().all(|it| it.starts_with("depth ")));
    assert_eq!(messages.len(), 1);
    assert_ne!(point(&answer), Point::new(7, 7));
}

#[test]
fn turn_after_yxboard_keeps_the_colours() {
    for stones in [
        "7,7,1 7,6,2 7,8,1 0,0,2 7,9,1 0,2,2",
        "14,0,2 7,7,1 7,6,2 7,8,1 0,0,2 7,9,1 0,2,2",
        // Here the stones show that it is the opponent's turn already.
        "7,7,2 7,6,1 7,8,2 0,0,1 7,9,2 0,2,1",
    ] {
        let request = format!("yxboard\n{}\ndone\nturn 7,10", stones.replace(' ', "\n"));
        assert_eq!(launch_gui(0).ask(request), "7,11", "{stones}");
    }
}

#[test]
fn balancing_gives_the_moves_nearest_to_a_score() {
    let mut brain = launch_gui(0);
    brain.expect_ok("start 3 3");
    // The first player can win at 2,0, draw by blocking at 2,1, or lose.
    let position = "yxboard\n0,0,1\n0,1,2\n1,0,1\n1,1,2\ndone";
    assert_eq!(brain.ask(format!("{position}\nyxbalanceone")), "2,1");
    assert_eq!(brain.ask(format!("{position}\nyxbalanceone 30000")), "2,0");
    assert_eq!(brain.ask(format!("{position}\nyxbalancetwo 0")), "2,1 2,0");
    assert_eq!(brain.ask("turn 2,2"), "0,2");

    brain.expect_ok("start 15 15");
    let pair = points(&brain.ask(format!("{}\nyxbalancetwo 0", yxboard("7,7 8,8 9,7"))));
    assert!(pair.len() == 2 && pair[0] != pair[1]);
}

#[test]
fn searching_for_defences_scores_every_move() {
    let request = format!(
        "INFO max_depth 2\n{}\nyxsearchdefend",
        yxboard(FOUR_TO_BLOCK)
    );
    let (messages, answer) = launch_gui(0).ask_in_full(request);
    assert_eq!(answer, "7,3");
    assert!(messages.last().unwrap().starts_with("rank 217 "));
}

#[test]
fn the_original_counts_nodes_in_thousands_and_the_fork_does_not() {
    let nodes = |detail, start, count| {
        let mut brain = Brain::launch(&[]);
        brain.expect_ok(format!("info show_detail {detail}\nyxshowinfo\n{start}"));
        let request = format!("info show_detail 0\ninfo max_node {count}\nturn 7,7");
        let last = brain.ask_in_full(request).0.pop().unwrap();
        last.split(' ').nth(5).unwrap().parse::<u64>().unwrap()
    };
    let original = nodes(1, "START 15 15", 5);
    assert!(original >= 5000);
    assert_eq!(original, nodes(3, "START 15", 5000));
}
