//! `engine play --opening-rule`.

use super::play;
use crate::support::{Folder, assert_in_order};

#[test]
fn the_person_is_told_each_step_and_why_one_is_refused() {
    let input = "h9\nh8\nswap\nh9\nk8\ni9\nh6\ndeclare 99\ndeclare 1\n";
    let parts = [
        "15x15 renju, yamaguchi",
        "Now place a stone on the centre.",
        "Stone 1 must lie on the centre.",
        "The next step is to place a stone inside the central 3x3.",
        "Stone 3 must lie inside the central 5x5.",
        "Opening: Kagetsu (D4)",
        "The next step is to declare",
        "The count must be from 1 to 50.",
        "You declare 1 fifth move.",
        "Pentad swaps. You are white now.",
    ];
    assert_in_order(&play("--opening-rule yamaguchi", input), &parts);
}

#[test]
fn offers_are_picked_one_by_one_and_the_engine_keeps_one() {
    let input = "offer g8\ng8\ni7\nundo\na1\ng8\nundo\nundo\n";
    let parts = [
        "Black must offer 2 fifth moves, not 1.",
        "You pick g8.",
        " 5 X ",
        "Pick fifth move 2 of 2.",
        "G8 and i7 are twins",
        "Now offer 2",
        "You offer a1 g8.",
        "Pentad keeps a1.",
        "Pentad plays",
        "taken back",
        "Now offer 2",
    ];
    assert_in_order(&play("--opening-rule rif --moves h8h9h7h6", input), &parts);
}

#[test]
fn swap2_lets_the_person_add_two_stones() {
    let input = "add\na15\ni9\nnew\nnew free\nswap\n";
    let text = play("--opening-rule swap2 --moves h8a1i8", input);
    let parts = [
        "Now take black (swap), or place a stone, or add two stones (add).",
        "You add two stones.",
        "Pentad swaps. You are white now.",
        "New game: 15x15 freestyle, swap2. You are white.",
        "New game: 15x15 freestyle, 5 in a row.",
    ];
    assert_in_order(&text, &parts);
}

#[test]
fn a_saved_game_keeps_its_swaps_and_offers() {
    let folder = Folder::new();
    let sample = include_str!("../../samples/v1/opening.sgf");
    folder.write("old.sgf", sample);
    let text = folder.answer(
        "play --file old.sgf --color white",
        "keep a1\nsave same.sgf\ng9\ng7\nsave\n",
    );
    assert_in_order(
        &text,
        &[
            "Now keep one of g8 g9.",
            "A1 is not among the offers.",
            "You keep g9.",
        ],
    );
    let saved = folder.text("same.sgf");
    let parts = [
        "swap 8,8 declare=2 offer=6,7/6,8 keep=6,8]",
        "C[White swaps.]",
        "LB[gh:5][gi:5]",
    ];
    assert_in_order(&saved, &parts);
    let review = folder.json("review same.sgf --nodes 10");
    assert_eq!(review["moves"][0]["number"], 6);
    assert!(
        folder
            .notes("convert same.sgf same.psq")
            .contains("the opening rule")
    );
}

#[test]
fn a_game_that_breaks_the_rule_is_refused() {
    let folder = Folder::new();
    folder.assert_refused(
        "play --opening-rule pro --moves h8h9i9",
        "move 3 breaks pro",
    );
    folder.assert_refused("play --opening-rule rif --board 7", "9x9 or more");
    folder.assert_refused("play --opening-rule rif --black h8", "empty board");
    folder.assert_refused("play --opening-rule sakata", "soosyrv-8 or taraguchi-10");
}
