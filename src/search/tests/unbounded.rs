//! The unbounded board forgets no stone, and has no favourite place.

use std::collections::HashSet;

use super::{place, search, set_up};
use crate::board::testing::{random_position, seeded, shifted};
use crate::game::{BoardSize, Color, Point, Position, Rule, Variant};
use crate::limits::Limits;
use crate::search::{Engine, SearchError};

const MILLION: i32 = 1_000_000;

fn unbounded(rule: Rule) -> Variant {
    Variant::new(BoardSize::INFINITE, rule)
}

/// White's three on 0,0 to 2,0 needs an answer, however many stones `add` puts down after it.
fn assert_an_old_three_is_answered(add: impl FnOnce(&mut Position)) {
    let three = [(0, 0), (1, 0), (2, 0)];
    let mut position = set_up(unbounded(Rule::Freestyle), &[], &three, Color::Black);
    add(&mut position);
    position.set_to_move(Color::Black);
    let best = search(&position, 3000).best();
    assert!(
        [Point::new(-1, 0), Point::new(3, 0)].contains(&best),
        "{best}"
    );
    position.set_to_move(Color::White);
    assert_eq!(search(&position, 3000).score().win_in(), Some(3));
}

#[test]
fn shifting_a_position_shifts_the_answer() {
    let mut rng = seeded(5);
    for rule in Rule::ALL {
        let position = random_position(&mut rng, unbounded(rule), (9, 7), 0.5);
        let here = search(&position, 4000);
        for (dx, dy) in [(-3, 11), (999 * MILLION, -999 * MILLION)] {
            let mut there = search(&shifted(&position, BoardSize::INFINITE, (dx, dy)), 4000);
            for point in &mut there.lines[0].moves {
                *point = Point::new(point.x - dx, point.y - dy);
            }
            assert_eq!((&there.lines, there.nodes), (&here.lines, here.nodes));
        }
    }
}

#[test]
fn a_fight_a_million_cells_away_is_not_forgotten() {
    assert_an_old_three_is_answered(|position| {
        place(position, Color::Black, [(MILLION, 0), (MILLION + 1, 1)]);
        place(position, Color::White, [(MILLION + 1, 0)]);
    });
}

#[test]
fn two_hundred_islands_hide_nothing() {
    assert_an_old_three_is_answered(|position| {
        let islands = || (1..=200).map(|n| (n * n * 37, -n * 1013));
        place(position, Color::Black, islands());
        place(position, Color::White, islands().map(|(x, y)| (x + 1, y)));
    });
}

#[test]
fn a_chain_six_hundred_cells_wide_hides_nothing() {
    assert_an_old_three_is_answered(|position| {
        place(position, Color::Black, (0..300).map(|n| (2 * n + 4, 3)));
        place(position, Color::White, (0..300).map(|n| (2 * n + 5, 3)));
    });
}

#[test]
fn a_long_search_among_scattered_stones_keeps_to_known_ground() {
    let variant = unbounded(Rule::Renju);
    let position = random_position(&mut seeded(6), variant, (300, 100_000), 0.5);
    let limits = Limits::default().nodes(600_000);
    let (_, lines) = (Engine::new().search_and_sample(&position, &limits, 1)).unwrap();
    let points: HashSet<Point> = lines.into_iter().flatten().collect();
    // Left to itself, it would play on well over 2,000.
    assert!((1000..2000).contains(&points.len()), "{}", points.len());
}

#[test]
fn the_last_stones_within_the_limit_are_played_well() {
    let scatter = |stones| (0..stones).map(|n| (20 + n % 100 * 11, n / 100 * 11));
    assert_an_old_three_is_answered(|position| place(position, Color::Black, scatter(9900)));

    let mut full = Position::new(unbounded(Rule::Freestyle));
    place(&mut full, Color::Black, scatter(10_000));
    let refusal = Engine::new().search(&full, &Limits::default().depth(1));
    assert_eq!(refusal, Err(SearchError::TooManyStones));
}
