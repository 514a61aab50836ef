use super::{Bot, Game, NextGame, PlayError, Player};
use crate::opening::{OpeningRule, Seat, Step};
use crate::{Color, Cursor, Engine, Level, Limits, Outcome, Point, Position, Record, Rule};

fn game(start: &str, rule: Option<OpeningRule>, steps: &str) -> Game {
    let steps = steps.split_whitespace().map(step);
    Game::from_steps(start.parse().unwrap(), rule, steps, Level::new(2).unwrap()).unwrap()
}

fn step(text: &str) -> Step {
    text.parse().unwrap()
}

fn reopened(record: &Record) -> Record {
    Record::from_bytes(record.to_sgf().as_bytes()).unwrap()
}

fn resumed(record: &Record) -> Game {
    Game::resume(&reopened(record).main_line().unwrap(), Level::FULL)
}

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let h8 = Point::new(7, 7);
    let fork = "f8 a1 g8 a3 h6 a5 h7 a7";
    for (start, steps, next, cause) in [
        ("15x15 renju:", fork, "h8", PlayError::Forbidden(h8)),
        ("15x15 renju:", "h8 i9", "pass", PlayError::PassTooEarly),
        ("", fork, "pass", PlayError::PassOutsideRenju),
        ("", "h8", "swap", PlayError::NoOpeningRule),
        ("", "h8", "keep=1,1", PlayError::NoOpeningRule),
        (
            "3x3 freestyle:",
            "a1 a2 b1 b2 c1",
            "c2",
            PlayError::GameOver,
        ),
    ] {
        let mut game = game(start, None, steps);
        let before = game.clone();
        assert_eq!(game.play(step(next)), Err(cause));
        assert_eq!(game, before);
    }
    let mut game = game("", None, "");
    game.play(h8).unwrap();
    assert_eq!(game.play(step("a1")), Err(PlayError::EnginesTurn));
}

#[test]
fn every_opening_rule_is_played_saved_and_taken_back_from_either_seat() {
    let (mut engine, limits) = (Engine::new(), Limits::default().nodes(200));
    for (rule, seat) in OpeningRule::ALL.iter().zip(Seat::BOTH.into_iter().cycle()) {
        let start = format!("15x15 {}:", rule.usual_rule());
        let (mut game, mut bot) = (game(&start, Some(*rule), ""), Bot::new(1));
        game.set_seat(seat);
        game.set_level(Level::FULL);
        let mut persons_turns = Vec::new();
        while game.moves().count() < 7 {
            let decision = bot.reply(&mut engine, &game, &limits, |_| {}).unwrap();
            for step in decision.steps {
                if game.turn() == Some(Player::Person) {
                    persons_turns.push(game.clone());
                }
                game.take(step).unwrap();
                assert_eq!(resumed(&game.to_record()), game, "{rule}");
            }
        }
        for earlier in persons_turns.iter().rev() {
            assert!(game.take_back());
            assert_eq!(game, *earlier, "{rule}");
        }
        assert!(!game.can_take_back() && !game.take_back());
    }
}

#[test]
fn a_resignation_is_resumed_at_the_end_alone_and_can_be_taken_back() {
    let mut game = game("", None, "h8 i9");
    let open = game.clone();
    game.resign().unwrap();
    let mut again = resumed(&game.to_record());
    assert_eq!(again, game);
    assert_eq!(again.outcome(), Some(Outcome::Win(Color::White)));
    assert_eq!(again.play(step("a1")), Err(PlayError::GameOver));
    assert!(again.take_back());
    assert_eq!(again, open);

    let mut earlier = reopened(&game.to_record()).main_line().unwrap();
    earlier.back();
    let earlier = Game::resume(&earlier, Level::FULL);
    assert_eq!(earlier.turn(), Some(Player::Engine));
}

#[test]
fn moves_that_were_taken_back_are_no_part_of_the_main_line() {
    let mut game = game("", None, "h8 i9 j7 g7");
    let mut tree = Cursor::new(game.start().clone());
    game.moves().for_each(|next| tree.play(next).unwrap());
    for _ in 0..2 {
        assert!(game.take_back());
        let mut given_up = game.clone();
        given_up.resign().unwrap();
        let record = given_up.to_record_in(tree.clone()).unwrap();
        assert_eq!(resumed(&record), given_up);
        assert_eq!(reopened(&record).move_count(), 4);
    }
}

#[test]
fn the_next_game_keeps_the_seat_and_not_the_colour() {
    let mut game = game("", Some(OpeningRule::SwapFirst), "b2 swap");
    assert_eq!((game.seat(), game.color()), (Seat::First, Color::White));
    game = game.next(NextGame::default()).unwrap();
    assert_eq!((game.seat(), game.color()), (Seat::First, Color::Black));
    let changes = NextGame {
        opening_rule: Some(OpeningRule::Rif),
        ..NextGame::default()
    };
    let renju = game.next(changes).unwrap();
    assert_eq!(renju.position().variant().rule(), Rule::Renju);
}

#[test]
fn a_hint_is_at_full_strength_and_leaves_the_level_as_it_is() {
    let start: Position = "h8 a1 i8 a15 j8 o1".parse().unwrap();
    let game = Game::new(start, Level::new(1).unwrap());
    let (mut engine, limits) = (Engine::new(), Limits::default().nodes(2_000));
    let fresh = Bot::new(3).reply(&mut engine, &game, &limits, |_| {});
    let hint = Bot::new(3).hint(&mut engine, &game, &limits, |_| {});
    assert_eq!(hint.unwrap().line.unwrap().score.win_in(), Some(3));
    assert_eq!(
        Bot::new(3).reply(&mut engine, &game, &limits, |_| {}),
        fresh
    );
}

#[test]
fn other_moves_keep_the_steps_and_the_opening_rule_as_far_as_they_can() {
    let opened = "7,7 7,8 7,6 swap 7,5 offer=6,7/6,8";
    let rif = Some(OpeningRule::Rif);
    let played = game("15x15 renju:", rif, &format!("{opened} keep=6,7 1,1"));
    for (moves, rule, steps) in [
        ("7,7 7,8 7,6 7,5", rif, opened),
        ("7,7 7,8 7,6 7,5 6,8", rif, &format!("{opened} keep=6,8")),
        ("7,7 7,8 7,6 7,5 0,0", None, "7,7 7,8 7,6 7,5 0,0"),
    ] {
        let moves: Vec<_> = moves.split(' ').map(|it| it.parse().unwrap()).collect();
        let mut expected = game("15x15 renju:", rule, steps);
        expected.set_color(played.color());
        assert_eq!(played.with_moves(&moves), Ok(expected));
    }
}
