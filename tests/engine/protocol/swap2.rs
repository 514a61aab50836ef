//! Swap2, as the Gomocup judge and Yixin-Board ask for it.

use std::collections::HashSet;

use pentad::{Position, Variant};

use super::driver::{Brain, points};
use super::gui::{launch_gui, yxboard};

const BLACK_LEADS_AT_3: &str = "7,7 0,0 8,7";
const WHITE_LEADS_AT_3: &str = "0,0 7,7 14,14";
const BLACK_LEADS_AT_5: &str = "7,7 0,0 8,7 0,14 8,8";
const WHITE_LEADS_AT_5: &str = "0,0 7,7 14,14 8,7 0,14";

fn launch() -> Brain {
    let mut brain = Brain::launch(&["--nodes", "20000", "--seed", "1"]);
    brain.expect_ok("START 15\nINFO rule 1");
    brain
}

fn swap2_board(moves: &str) -> String {
    format!("SWAP2BOARD\n{}\nDONE", moves.replace(' ', "\n"))
}

#[track_caller]
fn assert_playable(moves: &str, count: usize) {
    let position = Position::from_moves(Variant::default(), &points(moves)).unwrap();
    assert_eq!(position.stones().len(), count, "{moves}");
}

#[test]
fn openings_have_three_stones_and_vary() {
    let mut brain = launch();
    let openings: HashSet<String> = (0..3).map(|_| brain.ask(swap2_board(""))).collect();
    assert!(openings.len() > 1);
    for opening in openings {
        assert_playable(&opening, 3);
    }
}

#[test]
fn the_seed_decides_the_opening() {
    let opening = |seed| Brain::launch(&["--nodes", "2000", "--seed", seed]).ask(swap2_board(""));
    assert_eq!(opening("1"), opening("1"));
    assert_ne!(opening("1"), opening("2"));
}

#[test]
fn the_engine_takes_the_colour_that_leads() {
    let mut brain = launch();
    for moves in [BLACK_LEADS_AT_3, BLACK_LEADS_AT_5] {
        assert_eq!(brain.ask(swap2_board(moves)), "SWAP");
    }
    for (moves, count) in [(WHITE_LEADS_AT_3, 4), (WHITE_LEADS_AT_5, 6)] {
        let answer = brain.ask(swap2_board(moves));
        assert_playable(&format!("{moves} {answer}"), count);
    }
}

#[test]
fn stones_may_carry_a_field_and_play_goes_on_by_turn() {
    let mut brain = launch();
    assert_eq!(brain.ask("SWAP2BOARD\n7,7,1\n0,0,2\n8,7,1\nDONE"), "SWAP");
    let answer = brain.ask("TURN 0,14");
    assert_playable(&format!("{BLACK_LEADS_AT_3} 0,14 {answer}"), 5);
}

#[test]
fn an_opening_comes_even_with_no_time() {
    let mut brain = Brain::launch(&["--time", "0", "--seed", "1"]);
    assert_playable(&brain.ask(swap2_board("")), 3);
}

#[test]
fn yixin_board_gets_messages_and_no_move() {
    let mut brain = launch_gui(0);
    let mut step = |commands: String| -> Vec<String> {
        let (messages, reply) = brain.ask_in_full(commands + "\nyxshowforbid");
        assert_eq!(reply, "FORBID .");
        let steps = messages
            .iter()
            .filter_map(|text| text.strip_prefix("SWAP2 "));
        steps.map(String::from).collect()
    };
    let stones = step("yxswap2step1".into()).into_iter().zip(1..);
    let stones: Vec<String> = stones
        .map(|(text, n)| text.replace(&format!("MOVE{n} "), "").replace(' ', ","))
        .collect();
    assert_playable(&stones.join(" "), 3);

    for (moves, command, answer) in [
        (BLACK_LEADS_AT_3, "yxswap2step2", "SWAP1 YES"),
        (WHITE_LEADS_AT_3, "yxswap2step2", "SWAP1 NO"),
        (BLACK_LEADS_AT_5, "yxswap2step3", "SWAP2 YES"),
        (WHITE_LEADS_AT_5, "yxswap2step3", "SWAP2 NO"),
    ] {
        assert_eq!(step(format!("{}\n{command}", yxboard(moves))), [answer]);
    }
}
