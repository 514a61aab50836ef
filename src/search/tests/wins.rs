//! Announced wins and losses, held to brute force.

use std::collections::HashMap;

use super::{search, set_up, small_engine};
use crate::board::testing::{
    after, legal_moves, loses_within, move_wins, random_position, seeded, variant, wins_within,
};
use crate::game::{Color, Outcome, Point, Position, Rule, parse_points};
use crate::limits::Limits;

/// The longest result that brute force checks in good time.
const SHORT: usize = 5;

#[test]
fn short_results_are_real_and_the_quickest_wins_are_found() {
    for rule in Rule::ALL {
        let (mut rng, mut engine) = (seeded(rule.code().into()), small_engine());
        let mut checked = [0; SHORT + 1];
        for _ in 0..150 {
            let mut position = random_position(&mut rng, variant(8, 7, rule), (24, 8), 0.5);
            let found = engine
                .search(&position, &Limits::default().depth(6))
                .unwrap();
            let (best, win_in) = (found.best(), found.score().win_in().unwrap_or(i32::MAX));
            let plies = win_in.unsigned_abs() as usize;
            let quickest = [1, 3].into_iter().find(|&n| wins_within(&mut position, n));
            assert!(quickest.is_none_or(|n| win_in == n as i32), "{position:?}");
            if plies <= SHORT {
                let is_real = match win_in {
                    1.. => move_wins(&mut position, best, plies),
                    _ => loses_within(&mut position, plies),
                };
                assert!(is_real, "{win_in} by {best} in {position:?}");
                checked[plies] += 1;
            }
        }
        assert!(
            checked[1] > 0 && checked[3] > 5 && checked[5] > 2,
            "{rule}: {checked:?}"
        );
    }
}

#[test]
fn a_winning_line_ends_in_a_five() {
    for rule in Rule::ALL {
        let (mut rng, mut engine, mut long_wins) = (seeded(21), small_engine(), 0);
        for _ in 0..30 {
            let mut position = random_position(&mut rng, variant(15, 15, rule), (26, 10), 0.5);
            let (us, limits) = (position.to_move(), Limits::default().nodes(3000));
            let score = engine.search(&position, &limits).unwrap().score();
            let Some(plies) = score.win_in().filter(|&plies| plies > SHORT as i32) else {
                continue;
            };
            // A search may forget a long win and find a longer one, so it gets some slack.
            for _ in 0..2 * plies {
                if position.outcome().is_none() {
                    let found = engine.search(&position, &Limits::default().nodes(10_000));
                    position.play(found.unwrap().best()).unwrap();
                }
            }
            assert_eq!(position.outcome(), Some(Outcome::Win(us)), "{position:?}");
            long_wins += 1;
        }
        assert!(long_wins > 0, "{rule}");
    }
}

#[test]
fn a_lost_game_is_dragged_out() {
    // Black has a four and an open three. Any move but the block loses two plies sooner.
    let black = [(1, 1), (2, 1), (3, 1), (4, 1), (7, 7), (8, 7), (9, 7)];
    let position = set_up(
        variant(15, 15, Rule::Freestyle),
        &black,
        &[(0, 1)],
        Color::White,
    );
    let found = search(&position, 5000);
    assert_eq!(
        (found.best(), found.score().win_in()),
        (Point::new(5, 1), Some(-4))
    );
}

#[test]
fn white_wins_by_forcing_a_foul() {
    // The only block of a four on 3,3 to 6,6 is 7,7, where two black threes would cross.
    let black = [(2, 2), (8, 7), (9, 7), (7, 8), (7, 9)];
    let white = [(3, 3), (4, 4), (5, 5)];
    let mut position = set_up(variant(15, 15, Rule::Renju), &black, &white, Color::White);
    let found = search(&position, 5000);
    assert_eq!(
        (found.best(), found.score().win_in()),
        (Point::new(6, 6), Some(3))
    );
    position.play(found.best()).unwrap();
    assert!(position.is_legal(search(&position, 5000).best()));
}

/// The result for the side to move, from -1 to 1, of each unfinished position from here on.
fn minimax(position: &mut Position, known: &mut HashMap<Vec<Option<bool>>, i32>) -> i32 {
    if let Some(outcome) = position.outcome() {
        return -i32::from(outcome != Outcome::Draw);
    }
    let is_ours = |point| Some(position.stone_at(point)? == position.stones()[0].1);
    let key: Vec<_> = position.variant().size().points().map(is_ours).collect();
    if let Some(&value) = known.get(&key) {
        return value;
    }
    let mut value_of =
        |position: &mut Position, point| -after(position, point, |next| minimax(next, known));
    let values = legal_moves(position)
        .into_iter()
        .map(|point| value_of(position, point));
    let value = values.max().unwrap();
    let chosen = search(position, 1).best();
    assert_eq!(value_of(position, chosen), value, "{position:?}");
    known.insert(key, value);
    value
}

#[test]
fn tic_tac_toe_is_played_perfectly_from_every_position() {
    let (mut position, mut known) = (
        Position::new(variant(3, 3, Rule::Freestyle)),
        HashMap::new(),
    );
    assert_eq!(minimax(&mut position, &mut known), 0);
    assert_eq!(known.len(), 4520);
}

/// The fours of this win are among the policy's least likely moves.
#[test]
fn a_short_win_by_fours_is_seen_at_every_depth() {
    let stones = |text| -> Vec<_> {
        let points = parse_points(text).unwrap().into_iter();
        points.map(|point| (point.x, point.y)).collect()
    };
    let black = stones("a1e6d5e7g3i4f5h7f6g5f10f8i6h3f9k8f11g11j10k6c9h12j11e14");
    let white = stones("b4g2f1d7e5f7f4h5h6h8i8g9h4e9j7j8i2g8g10f12j9h9h11d8i10f13");
    let game = variant(15, 15, Rule::CaroOverline);
    let mut position = set_up(game, &black, &white, Color::White);
    for point in parse_points("k9i9i7").unwrap() {
        for depth in 1..=10 {
            let found = small_engine().search(&position, &Limits::default().depth(depth));
            let plies = found.unwrap().score().win_in().unwrap();
            assert_eq!(plies > 0, position.to_move() == Color::White);
        }
        position.play(point).unwrap();
    }
}
