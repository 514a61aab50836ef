use std::fs;

use super::state::set_up;
use crate::board::Board;
use crate::board::testing::{random_position, seeded, variant};
use crate::game::{Point, Position, Rule, parse_points};

/// The forbidden points, once the board and the referee have agreed on them.
fn forbidden(position: &Position) -> Vec<Point> {
    let mut board = Board::new(position);
    let mut points: Vec<Point> = position.variant().size().points().collect();
    points.retain(|&point| {
        let cell = board.cell_at(point);
        let is_foul = board.is_empty(cell) && board.is_foul(cell);
        assert_eq!(
            is_foul,
            position.is_forbidden(point),
            "{point} {position:?}"
        );
        is_foul
    });
    points
}

fn compare_dense_positions(count: usize) {
    let mut rng = seeded(6);
    let renju = variant(9, 9, Rule::Renju);
    let fouls: usize = (0..count)
        .map(|n| forbidden(&random_position(&mut rng, renju, (20 + n % 25, 9), 0.8)).len())
        .sum();
    assert!(fouls > count, "the positions are too tame");
}

#[test]
fn fouls_match_the_referee() {
    compare_dense_positions(1000);
}

#[test]
#[ignore = "takes a minute"]
fn fouls_match_the_referee_at_length() {
    compare_dense_positions(100_000);
}

#[test]
fn false_threes_and_fives_are_told_from_fouls() {
    let cases = [
        ("f8 g8 h6 h7", "d8", true),
        ("f8 g8 h6 h7", "d8 j8", false),
        ("f8 g8 h6 h7 c8 k8", "", false),
        ("f8 g8 h6 h7 i9 i10 j7 k6", "d8", false),
        (
            "f8 g8 h6 h7 i9 i10 j7 k6 f11 g11 h11 j11 k11",
            "d8 i6",
            true,
        ),
        ("f8 g8 h6 h7 i9 i10 i11 i12", "d8", false),
        ("e8 g8 i8 k8", "", true),
        ("e8 f8 g8 h6 h7 f6 g7", "", true),
        ("d8 e8 f8 g8 h5 h6 h7 h9 h10", "", false),
    ];
    for (black, white, is_foul) in cases {
        let fouls = forbidden(&set_up(Rule::Renju, black, white));
        assert_eq!(fouls.contains(&Point::new(7, 7)), is_foul, "{black}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn fouls_match_the_published_positions() {
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../shared/data/renju-forbidden.tsv"
    );
    let text = fs::read_to_string(path).unwrap();
    let rows: Vec<Vec<&str>> = text.lines().map(|row| row.split('\t').collect()).collect();
    assert!(rows.len() > 60);
    for row in &rows[1..] {
        let field = |name| row[rows[0].iter().position(|&title| title == name).unwrap()];
        let points = |name| parse_points(field(name)).unwrap();
        let fouls = forbidden(&set_up(Rule::Renju, field("black"), field("white")));
        assert!(
            points("forbidden").iter().all(|p| fouls.contains(p)),
            "{row:?}"
        );
        assert!(
            points("not_forbidden").iter().all(|p| !fouls.contains(p)),
            "{row:?}"
        );
        if field("complete") == "yes" {
            assert_eq!(fouls.len(), points("forbidden").len(), "{row:?}");
        }
    }
}
