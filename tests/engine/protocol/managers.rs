//! Whole games, in the dialect of each manager.

use pentad::{Position, Rule, Variant};

use super::driver::{Brain, QUICK, board, points};

/// Games that last longer are cut short.
const MOST_STONES: usize = 60;

/// Plays the engine against itself, from `opening`. `start` prepares each side, and `request`
/// asks for a move, given the position and whether that side has moved before.
fn play_game(
    rule: Rule,
    opening: &str,
    sides: &mut [Brain; 2],
    start: impl Fn(&mut Brain),
    request: impl Fn(&Position, bool) -> String,
) {
    let variant = Variant::new("15".parse().unwrap(), rule);
    let mut position = Position::from_moves(variant, &points(opening)).unwrap();
    sides.iter_mut().for_each(start);
    for ply in 0..MOST_STONES {
        let is_black = position.stones().len().is_multiple_of(2);
        let point = sides[ply % 2].ask_move(request(&position, ply >= 2));
        assert!(!(is_black && position.is_forbidden(point)), "{position:?}");
        position.play(point).unwrap();
        if position.outcome().is_some() {
            break;
        }
    }
}

fn launch_both() -> [Brain; 2] {
    [(); 2].map(|()| Brain::launch(QUICK))
}

fn end_both(sides: [Brain; 2]) {
    for side in sides {
        assert_eq!(side.end(), [""; 0]);
    }
}

fn turn_or_board(position: &Position, has_moved: bool) -> String {
    match position.stones() {
        [] => "BEGIN".into(),
        [.., (last, _)] if has_moved => format!("TURN {last}"),
        [(only, _)] => format!("TURN {only}"),
        _ => board("BOARD", position),
    }
}

/// Leaves the last LF to [`Brain::send`].
fn crlf(text: &str) -> String {
    text.replace('\n', "\r\n") + "\r"
}

#[test]
fn piskvork() {
    let request = |position: &Position, has_moved| {
        let request = turn_or_board(position, has_moved);
        crlf(&format!("INFO time_left 2147483647\n{request}"))
    };
    let start = |brain: &mut Brain| {
        brain.expect_ok(crlf("START 15"));
        brain.send(crlf(
            "INFO max_memory 83886080\nINFO timeout_match 0\nINFO timeout_turn 5000\n\
             INFO game_type 0\nINFO rule 0\nINFO time_left 2147483647",
        ));
        // A path in the local code page.
        brain.send(b"INFO folder C:\\Program Files\\Pi\x9akvorky\r");
    };
    let restart = |brain: &mut Brain| {
        brain.expect_ok(crlf("RESTART"));
        brain.send(crlf("INFO rule 4"));
    };
    let mut sides = launch_both();
    play_game(Rule::Freestyle, "", &mut sides, start, request);
    play_game(Rule::Renju, "7,7 8,7 9,9", &mut sides, restart, request);
    end_both(sides);
}

#[test]
fn the_gomocup_judge() {
    let start = |brain: &mut Brain| {
        brain.expect_ok(crlf(
            "START 15\nINFO timeout_turn 300000\nINFO timeout_match 1000000\n\
             INFO max_memory 367001600\nINFO game_type 3\nINFO rule 9\nINFO folder D:\\judge",
        ));
    };
    let request = |position: &Position, has_moved| {
        let request = if has_moved {
            turn_or_board(position, true)
        } else {
            board("BOARD", position)
        };
        crlf(&format!("INFO time_left 999000\n{request}"))
    };
    let mut sides = launch_both();
    play_game(Rule::Caro, "", &mut sides, start, request);
    end_both(sides);
}

#[test]
fn c_gomoku_cli() {
    let start = |brain: &mut Brain| {
        brain.expect_ok("START 15");
        brain.send(
            "INFO rule 1\nINFO timeout_turn 1000\nINFO timeout_match 60000\nINFO max_depth 3\n\
             INFO max_node 400\nINFO max_memory 367001600\nINFO thread_num 2\nINFO custom x",
        );
    };
    let by_turn = |position: &Position, has_moved| {
        format!("INFO time_left 0\n{}", turn_or_board(position, has_moved))
    };
    let by_board =
        |position: &Position, _| format!("INFO time_left 60000\n{}", board("BOARD", position));
    let mut sides = launch_both();
    for side in &mut sides {
        // The first line is taken for the reply, even if it is a message.
        side.send("ABOUT");
        assert!(side.line().starts_with("name="));
    }
    play_game(Rule::Standard, "2,2 3,3", &mut sides, start, by_turn);
    play_game(Rule::Standard, "2,2 3,3", &mut sides, start, by_board);
    end_both(sides);
}

#[test]
fn qpiskvork() {
    let start = |brain: &mut Brain| {
        brain.expect_ok(crlf(
            "START 15\nABOUT\nINFO timeout_match 900000\nINFO timeout_turn 30000\n\
             INFO max_memory 1073741824\nINFO game_type 0\nINFO rule 8",
        ));
        // Lines are told apart by their first letter, and `N` would end the game.
        assert!(brain.line().starts_with("name="));
    };
    let request = |position: &Position, has_moved| {
        let request = turn_or_board(position, has_moved);
        format!("INFO time_left 899000\r\n{request}\r")
    };
    let mut sides = launch_both();
    play_game(Rule::CaroOverline, "7,7 6,6", &mut sides, start, request);
    end_both(sides);
}
