use super::*;
use crate::game::{Color, Direction, Outcome, Point, Rule, Stone, Variant, parse_points};
use crate::lab::stats::{GameResult, Tally};
use crate::opening::{BALANCING_NODES, random_opening};

/// Full strength is held to this many nodes, so that its match is cheap and repeatable.
const FULL_NODES: u64 = 200_000;

struct Player {
    /// Level 0 is [`novice_move`].
    is_novice: bool,
    opponent: Opponent,
    engine: Engine,
}

impl Player {
    fn new(level: usize, seed: u64) -> Self {
        let mut engine = Engine::new();
        engine.set_table_size(2 << 20);
        Self {
            is_novice: level == 0,
            opponent: Opponent::new(Level::new(level.max(1) as u8).unwrap(), seed),
            engine,
        }
    }

    fn choose(&mut self, position: &Position) -> Point {
        if self.is_novice {
            return novice_move(position, &mut self.opponent.rng);
        }
        let limits = Limits::default().nodes(FULL_NODES);
        let line = self.opponent.choose(&mut self.engine, position, &limits);
        line.unwrap().moves[0]
    }
}

/// Someone who has just learnt the rules: lengthens their longest unbroken row that has room for
/// five, or blocks a longer one. They look no move ahead, and see no crossing.
fn novice_move(position: &Position, rng: &mut ChaCha8Rng) -> Point {
    let row = |point: Point, color: Color| {
        let is_own = |at| position.stone_at(at) == Some(Stone::Player(color));
        let reach = |line, fits: &dyn Fn(Point) -> bool| {
            let side = |sign| {
                (1..5)
                    .take_while(|i| fits(point.step(line, sign * i)))
                    .count()
            };
            side(1) + side(-1)
        };
        let has_room =
            |line: &Direction| reach(*line, &|at| is_own(at) || position.is_vacant(at)) >= 4;
        let lines = Direction::ALL.into_iter().filter(has_room);
        lines.map(|line| reach(line, &is_own).min(4)).max()
    };
    let us = position.to_move();
    let points = position.variant().size().points();
    let best = points
        .filter(|&at| position.is_vacant(at))
        .max_by_key(|&at| {
            let (own, theirs) = (row(at, us), row(at, !us));
            (own.max(theirs), own, rng.random::<u32>())
        });
    best.unwrap()
}

/// The results of `level` against the level below, over pairs of games from balanced openings.
fn play_match(level: usize, pairs: u64, balancing_nodes: u64) -> Tally {
    let (mut tally, mut engine) = (Tally::default(), Engine::new());
    for index in 0..pairs {
        let start = random_opening(&mut engine, Variant::default(), 1, index, balancing_nodes);
        tally.add_pair(Color::BOTH.map(|color| {
            let seed = 4 * index + 2 * color as u64;
            let mut players = [Player::new(level - 1, seed), Player::new(level, seed + 1)];
            let mut position = start.clone();
            loop {
                if let Some(outcome) = position.outcome() {
                    return GameResult::of(outcome, color);
                }
                let player = &mut players[usize::from(position.to_move() == color)];
                position.play(player.choose(&position)).unwrap();
            }
        }));
    }
    tally
}

#[test]
#[ignore = "plays matches for several minutes"]
fn each_level_beats_the_one_below_at_length() {
    let mut weakest = f64::MAX;
    for (level, pairs) in (1..).zip([100, 100, 100, 100, 100, 50, 50]) {
        let tally = play_match(level, pairs, BALANCING_NODES);
        let (elo, below) = (tally.elo(), level - 1);
        println!("level {level} against {below}: {tally}, {elo:.0?}");
        if below > 0 {
            weakest = weakest.min(elo.low);
        }
    }
    assert!(weakest > 0.0);
}

#[test]
fn each_quick_level_beats_the_one_below() {
    for level in 2..=4 {
        let tally = play_match(level, 30, 500);
        assert!(tally.score() > 0.5, "level {level}: {tally}");
    }
}

#[test]
fn a_novice_wins_games_against_level_1() {
    let tally = play_match(1, 15, 500);
    assert!(tally.score() < 0.8, "{tally}");
}

#[test]
fn no_level_overlooks_a_five() {
    for (moves, expected) in [("a1a2b1b2c1c2d1", "e1"), ("a1a2b1b2c1c2d1d2", "e1")] {
        let moves = parse_points(moves).unwrap();
        let position = Position::from_moves(Variant::default(), &moves).unwrap();
        let mut player = Player::new(1, 0);
        for _ in 0..30 {
            assert_eq!([player.choose(&position)], *parse_points(expected).unwrap());
        }
    }
}

/// Whether some way of playing beats `player`, who has `color`.
fn can_be_beaten(player: &mut Player, color: Color, position: &Position) -> bool {
    if let Some(outcome) = position.outcome() {
        return outcome == Outcome::Win(!color);
    }
    let mut moves: Vec<Point> = position.variant().size().points().collect();
    if position.to_move() == color {
        moves = vec![player.choose(position)];
    }
    moves.into_iter().any(|point| {
        let mut next = position.clone();
        next.play(point).is_ok() && can_be_beaten(player, color, &next)
    })
}

#[test]
fn tic_tac_toe_can_be_won_only_against_slips() {
    let start = Position::new(Variant::new("3".parse().unwrap(), Rule::Freestyle));
    for color in Color::BOTH {
        assert!(!can_be_beaten(&mut Player::new(4, 1), color, &start));
    }
    assert!(can_be_beaten(&mut Player::new(1, 1), Color::White, &start));
}

#[test]
fn no_move_is_chosen_in_a_game_that_is_over() {
    let won = "h8 a1 i8 a2 j8 a3 k8 a4 l8".parse().unwrap();
    let chosen = Opponent::new(Level(1), 0).choose(&mut Engine::new(), &won, &Limits::default());
    assert_eq!(chosen, Err(SearchError::GameOver));
}
