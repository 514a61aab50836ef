use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::game::{BoardSize, Color, Rule, SparseMap, Stone, Variant};

fn empty_board(width: u32, height: u32, connect: u8, rule: Rule) -> Position {
    let variant = Variant::new(BoardSize::new(width, height).unwrap(), rule);
    Position::new(variant.with_connect(connect).unwrap())
}

/// 100 less the plies for a win, the opposite for a loss, and zero for a draw.
fn worth(verdict: Verdict, plies: usize) -> i32 {
    match verdict {
        Verdict::Win => 100 - plies as i32,
        Verdict::Loss => plies as i32 - 100,
        Verdict::Draw => 0,
        _ => panic!("{verdict} is no exact result"),
    }
}

/// Plain minimax on the referee. Shows `visit` each position of each game, with its worth.
fn minimax(position: &mut Position, visit: &mut impl FnMut(&Position, i32)) -> i32 {
    let best = match position.outcome() {
        Some(Outcome::Win(color)) if color == position.to_move() => 100,
        Some(Outcome::Win(_)) => -100,
        Some(Outcome::Draw) => 0,
        None => {
            let (mut best, passes) = (i32::MIN, position.passes);
            for point in position.variant().size().points() {
                if position.play(point).is_ok() {
                    let reply = minimax(position, visit);
                    position.take_back(point).unwrap();
                    position.passes = passes;
                    best = best.max(reply.signum() - reply);
                }
            }
            if position.may_pass() {
                let mut next = position.clone();
                next.make(Move::Pass).unwrap();
                let reply = minimax(&mut next, visit);
                best = best.max(reply.signum() - reply);
            }
            best
        }
    };
    visit(position, best);
    best
}

/// Solves `position`, and has the referee confirm that the line ends as the verdict says.
fn solved_worth(position: &Position, limits: &Limits) -> i32 {
    let solution = exact(position, limits).unwrap();
    let mut end = position.clone();
    for next in solution.moves() {
        end.make(next).unwrap();
    }
    let expected = match solution.verdict {
        Verdict::Win => Outcome::Win(position.to_move()),
        Verdict::Loss => Outcome::Win(!position.to_move()),
        _ => Outcome::Draw,
    };
    assert_eq!(end.outcome(), Some(expected), "{position:?}");
    worth(solution.verdict, solution.moves().len())
}

#[test]
fn alpha_beta_agrees_with_minimax_on_all_of_tic_tac_toe() {
    let mut games = 0;
    let mut positions = SparseMap::default();
    let mut start = empty_board(3, 3, 3, Rule::Freestyle);
    minimax(&mut start, &mut |position, worth| {
        games += usize::from(position.outcome().is_some());
        let points = position.variant().size().points();
        let stones: Vec<_> = points.map(|point| position.stone_at(point)).collect();
        positions
            .entry(stones)
            .or_insert_with(|| (position.clone(), worth));
    });
    assert_eq!((positions.len(), games), (5_478, 255_168));
    for (position, worth) in positions.values() {
        assert_eq!(solved_worth(position, &Limits::default()), *worth);
    }
}

/// An unfinished game with five empty points, and now and then a neutral stone.
fn random_ending(rng: &mut ChaCha8Rng, rule: Rule) -> Position {
    let connect = if rule == Rule::Renju {
        5
    } else {
        rng.random_range(3..=5)
    };
    let side = u32::from(connect) + 2;
    let mut position = empty_board(side, rng.random_range(3..=side), connect, rule);
    let mut points: Vec<Point> = position.variant().size().points().collect();
    points.shuffle(rng);
    let black_share = rng.random_range(0.4..0.8);
    for &point in &points[5..] {
        let color = Color::BOTH[usize::from(!rng.random_bool(black_share))];
        let is_neutral = position.wins_at(point, color) || rng.random_bool(0.03);
        let stone = if is_neutral {
            Stone::Neutral
        } else {
            Stone::Player(color)
        };
        position.place(point, stone).unwrap();
    }
    position.set_to_move(Color::BOTH[rng.random_range(0..2)]);
    if rng.random_bool(0.5) {
        position.bar_passing();
    }
    position
}

#[test]
fn endings_agree_with_minimax_under_every_rule() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for rule in Rule::ALL.into_iter().cycle().take(750) {
        let mut position = random_ending(&mut rng, rule);
        let expected = minimax(&mut position.clone(), &mut |_, _| {});
        assert_eq!(
            solved_worth(&position, &Limits::default()),
            expected,
            "{position:?}"
        );

        let ranked = rank_moves(&position, &[], &Limits::default())
            .unwrap()
            .moves;
        assert_eq!(worth(ranked[0].verdict, ranked[0].line.len()), expected);
        let worst = &ranked[4];
        position.make(worst.line[0]).unwrap();
        let reply = solved_worth(&position, &Limits::default());
        assert_eq!(
            worth(worst.verdict, worst.line.len()),
            reply.signum() - reply
        );
    }
}

#[test]
fn excluded_points_are_not_ranked() {
    let center = Point::new(1, 1);
    let position = empty_board(3, 3, 3, Rule::Freestyle);
    let ranked = rank_moves(&position, &[center], &Limits::default()).unwrap();
    assert_eq!(ranked.moves.len(), 8);
    assert!(
        ranked
            .moves
            .iter()
            .all(|ranked| ranked.line[0] != center.into())
    );
    assert!(ranked.nodes > 0);
}

#[test]
fn small_boards_have_their_known_values() {
    for (width, height, connect, verdict) in [
        (3, 3, 3, Verdict::Draw),
        (4, 3, 3, Verdict::Win),
        (4, 4, 3, Verdict::Win),
        (4, 4, 4, Verdict::Draw),
        (5, 4, 4, Verdict::Draw),
        (5, 5, 4, Verdict::Draw),
        (6, 5, 4, Verdict::Win),
    ] {
        let position = empty_board(width, height, connect, Rule::Freestyle);
        let solution = exact(&position, &Limits::default()).unwrap();
        assert_eq!(solution.verdict, verdict, "{width}x{height}/{connect}");
    }
}

#[test]
fn a_small_table_gives_the_same_value() {
    let position = empty_board(4, 4, 3, Rule::Standard);
    assert_eq!(
        solved_worth(&position, &Limits::default().memory(0)),
        solved_worth(&position, &Limits::default())
    );
}

#[test]
fn a_limit_leaves_the_value_unknown() {
    let position = empty_board(8, 8, 5, Rule::Freestyle);
    let solution = exact(&position, &Limits::default().nodes(500)).unwrap();
    assert_eq!((solution.verdict, solution.nodes), (Verdict::Unknown, 500));
    let too_large = empty_board(13, 5, 5, Rule::Freestyle);
    assert_eq!(
        exact(&too_large, &Limits::default()),
        Err(SolveError::TooLarge)
    );
}
