//! What limits a search, and what ends it early.
//!
//! No test times the engine. The searches here would last for hours, so any answer shows that one
//! was stopped.

use std::thread;
use std::time::Duration;

use pentad::{Position, Variant};

use super::driver::{Brain, board, points, replies, run_script};
use crate::support::Folder;

const HOURS: &[&str] = &["--time", "36000000"];
/// An even position, which no search decides.
const REQUEST: &str = "BOARD\n2,2,2\n7,7,1\n12,3,2\nDONE";

fn searching() -> Brain {
    let mut brain = Brain::launch(HOURS);
    brain.expect_ok("START 15");
    brain.send(REQUEST);
    let_it_think();
    brain
}

/// Waits for longer than the pause that tells a manager from a script.
fn let_it_think() {
    thread::sleep(Duration::from_millis(500));
}

/// The figure called `name` in the message before a move.
fn figure(message: &str, name: &str) -> u64 {
    let mut words = message.split(' ').skip_while(|&word| word != name);
    let figure = words.nth(1).unwrap();
    figure.split('-').next().unwrap().parse().unwrap()
}

#[test]
fn yxstop_and_a_turn_limit_of_zero_bring_one_move() {
    for stop in ["yxstop", "INFO timeout_turn 0"] {
        let mut brain = searching();
        brain.ask_move(format!("INFO hash_size 1024\n{stop}\n{stop}\nRESTART"));
        assert_eq!(brain.line(), "OK");
        assert_eq!(brain.end(), [""; 0]);
    }
}

#[test]
fn a_stop_does_not_reach_the_next_search() {
    let mut brain = searching();
    brain.ask_move(format!("yxstop\nINFO max_depth 4\n{REQUEST}"));
    assert_eq!(figure(&brain.line(), "depth"), 4);
}

#[test]
fn end_stops_a_search_and_nothing_more_is_written() {
    assert_eq!(searching().end(), [""; 0]);
}

#[test]
fn a_manager_that_goes_away_leaves_no_search_running() {
    assert_eq!(replies(searching().hang_up()).len(), 1);
}

#[test]
fn end_cuts_a_script_short_but_it_is_still_answered() {
    let answers = replies(run_script(HOURS, &format!("{REQUEST}\n{REQUEST}\nEND\n")));
    assert_eq!(points(&answers.join(" ")).len(), 2);
}

#[test]
fn each_clock_limits_a_search() {
    for limit in ["timeout_turn 20", "time_left 100", "timeout_match 100"] {
        let mut brain = Brain::launch(HOURS);
        brain.ask_move(format!("INFO {limit}\n{REQUEST}"));
    }
}

const FORCED_BLOCK: &str = "BOARD\n0,0,2\n7,7,1\n1,0,2\n9,3,1\n2,0,2\n3,9,1\n3,0,2\nDONE";

#[test]
fn a_forced_move_does_not_wait_for_the_clock() {
    assert_eq!(Brain::launch(HOURS).ask(FORCED_BLOCK), "4,0");
    let request = format!("INFO time_left 36000000\n{FORCED_BLOCK}");
    let (messages, answer) = Brain::launch(HOURS).ask_in_full(request);
    assert_eq!((messages, &*answer), (vec!["forced move".into()], "4,0"));
}

#[test]
fn a_forced_move_is_searched_to_a_limit_on_nodes_or_depth() {
    for (limit, name, least) in [
        ("max_depth 6", "depth", 6),
        ("max_node 5000", "n", 2_500),
        ("max_node 5000\nINFO time_left 36000000", "n", 2_500),
    ] {
        let request = format!("INFO {limit}\n{FORCED_BLOCK}");
        let (messages, answer) = Brain::launch(&[]).ask_in_full(request);
        assert_eq!((messages.len(), &*answer), (1, "4,0"));
        assert!(figure(&messages[0], name) >= least, "{messages:?}");
    }
}

#[test]
fn a_script_runs_to_its_node_limit_and_games_are_independent() {
    let game = format!("START 15\n{REQUEST}\n");
    let lines = run_script(&[], &format!("INFO max_node 50000\n{game}{game}"));
    let [_, first, first_move, _, second, second_move] = &lines[..] else {
        panic!("{lines:?}");
    };
    assert!((25_000..55_000).contains(&figure(first, "n")), "{first}");
    assert_eq!(figure(first, "n"), figure(second, "n"));
    assert_eq!(first_move, second_move);
}

#[test]
fn pondering_on_two_threads_is_silent_and_yields_to_any_command() {
    let mut brain = Brain::launch(&["--time", "20", "--threads", "2"]);
    let answer = brain.ask_move(format!("INFO pondering 1\n{REQUEST}"));
    let_it_think();
    brain.send(format!("TAKEBACK {answer}"));
    assert_eq!(brain.line(), "OK");
    brain.ask_move(REQUEST);
    let_it_think();
    assert_eq!(brain.end(), [""; 0]);
}

#[test]
fn pondering_prepares_the_search_of_the_expected_reply() {
    let nodes_of_second_move = |pondering: u8, pause: Duration| {
        let mut brain = Brain::launch(&["--depth", "9"]);
        let (messages, _) = brain.ask_in_full(format!("INFO pondering {pondering}\n{REQUEST}"));
        let expected = points(messages[0].split_once(" pv ").unwrap().1)[1];
        thread::sleep(pause);
        figure(&brain.ask_in_full(format!("TURN {expected}")).0[0], "n")
    };
    // To a fixed depth, only pondering can change the count. A busy machine gets longer pauses.
    let mut pauses = [200, 2_000, 20_000].into_iter().map(Duration::from_millis);
    let unprepared = nodes_of_second_move(0, Duration::ZERO);
    assert_eq!(
        nodes_of_second_move(0, Duration::from_millis(200)),
        unprepared
    );
    assert!(pauses.any(|pause| nodes_of_second_move(1, pause) != unprepared));
}

#[test]
fn a_small_table_does_not_keep_the_solver_from_a_long_attack() {
    // With no weights, only the solver can see this win, and it needs over 20,000 nodes.
    let moves = points("7,10 9,9 8,11 6,10 5,7 5,9 7,8 6,9 6,11");
    let position = Position::from_moves(Variant::default(), &moves).unwrap();
    let folder = Folder::new();
    folder.json("tune --from zero --rounds 0 --out zero.toml");
    let weights = folder.path("zero.toml");
    let mut brain = Brain::launch(&["--nodes", "450000", "--weights", weights.to_str().unwrap()]);
    brain.expect_ok("START 15");
    let (messages, _) = brain.ask_in_full(board("BOARD", &position));
    assert!(messages[0].contains(" ev +M"), "{messages:?}");
}
