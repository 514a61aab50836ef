use rand::RngExt;

use crate::board::testing::{cell_near, random_position, seeded, shifted, variant};
use crate::board::{Board, Shape, Threat};
use crate::cpu::Simd;
use crate::game::{
    BoardSize, Color, Direction, Point, Position, Rule, Stone, Variant, parse_points,
};

/// Compares `board` with the referee, a count of its cells, and a board made afresh.
fn assert_matches(board: &Board, position: &Position) {
    let mut fresh = Board::new(position);
    assert_eq!(board.key(), fresh.key());
    assert_eq!(board.to_move(), position.to_move());
    assert_eq!(board.vacancies() == 0, position.is_full());
    for cell in board.empty_cells() {
        let point = board.point(cell);
        let twin = fresh.cell_at(point);
        assert!(position.is_vacant(point));
        assert_eq!(board.windows.of(cell), fresh.windows.of(twin));
        assert_eq!(board.crossings(cell), fresh.crossings(twin));
        for color in Color::BOTH {
            let makes_five = board.threat(cell, color) == Threat::Five;
            assert_eq!(makes_five, position.wins_at(point, color));
        }
    }
    for color in Color::BOTH {
        let threats = || board.empty_cells().map(|c| (c, board.threat(c, color)));
        for &threat in &Threat::ALL[1..] {
            let count = threats().filter(|found| found.1 == threat).count();
            assert_eq!(board.count(color, threat), count);
            assert_eq!(fresh.count(color, threat), count);
        }
        let fours = threats().filter(|found| found.1 >= Threat::Four);
        assert!(board.fours(color).eq(fours.map(|found| found.0)));
        let strongest = threats().map(|found| found.1).max();
        assert_eq!(board.strongest(color), strongest.unwrap_or_default());
    }
    let mut promising = Vec::new();
    board.for_each_promising(Simd::BASELINE, |cell, _| promising.push(cell));
    let expected = board.empty_cells().filter(|&cell| {
        let strongest = Color::BOTH.map(|color| board.crossings(cell).of(color).sorted()[0]);
        strongest.iter().any(|&shape| shape >= Shape::OpenTwo)
    });
    assert!(expected.eq(promising));
}

#[test]
fn random_moves_and_undos_match_a_recount() {
    let mut rng = seeded(2);
    let sizes = ["4x3", "6", "15", "32x7", "infinite"].map(|size| size.parse().unwrap());
    for (rule, size) in Rule::ALL.into_iter().flat_map(|r| sizes.map(|s| (r, s))) {
        let mut position = Position::new(Variant::new(size, rule));
        position.play(Point::new(1, 1)).unwrap();
        position.place(Point::new(3, 2), Stone::Neutral).unwrap();
        let mut board = Board::new(&position);
        for _ in 0..120 {
            let cell = cell_near(&mut rng, &board, Point::new(0, 0));
            match (rng.random_range(0..10), board.records().last(), cell) {
                (0..=2, Some(last), _) => {
                    if let Some(cell) = last.cell {
                        position.take_back(board.point(cell)).unwrap();
                    }
                    board.undo();
                }
                (4, _, Some(cell)) => {
                    let mut finished = board.clone();
                    finished.play(cell);
                    board.begin_move(cell);
                    assert_eq!(board.key(), finished.key());
                    for color in Color::BOTH {
                        assert_eq!(board.strongest(color), finished.strongest(color));
                    }
                    board.undo();
                }
                (5.., _, Some(cell)) => {
                    let key = board.key_after(cell);
                    position.play(board.point(cell)).unwrap();
                    board.play(cell);
                    assert_eq!(board.key(), key);
                }
                _ => board.pass(),
            }
            position.set_to_move(board.to_move());
            assert_matches(&board, &position);
        }
    }
}

#[test]
fn the_unbounded_board_matches_the_middle_of_a_bounded_one() {
    let mut rng = seeded(3);
    for rule in Rule::ALL {
        let large = variant(32, 32, rule);
        let corner = random_position(&mut rng, large, (50, 10), 0.5);
        let bounded = Board::new(&shifted(&corner, large.size(), (11, 11)));
        let (dx, dy) = (-999_999_000, 123_456_789);
        let mut unbounded = Board::new(&shifted(&corner, BoardSize::INFINITE, (dx + 11, dy + 11)));
        for cell in bounded.empty_cells() {
            let Point { x, y } = bounded.point(cell);
            if (5..27).contains(&x) && (5..27).contains(&y) {
                let twin = unbounded.cell_at(Point::new(x + dx, y + dy));
                assert_eq!(bounded.crossings(cell), unbounded.crossings(twin));
            }
        }
        assert!(bounded.root_segments().eq(unbounded.root_segments()));
    }
}

#[test]
fn a_crowded_unbounded_board_misses_no_threat() {
    let mut rng = seeded(4);
    for rule in Rule::ALL {
        let unbounded = Variant::new(BoardSize::INFINITE, rule);
        let mut board = Board::new(&random_position(&mut rng, unbounded, (1500, 70), 0.5));
        let counts = |board: &Board| {
            let threats = Threat::ALL.into_iter().filter(|&t| t > Threat::Three);
            let counts = threats.map(|t| Color::BOTH.map(|color| board.count(color, t)));
            counts.collect::<Vec<_>>()
        };
        let at_first = counts(&board);
        for (x, y) in (-5..75).flat_map(|x| (-5..75).map(move |y| (x, y))) {
            board.cell_at(Point::new(x, y));
        }
        assert_eq!(at_first, counts(&board));
    }
}

#[test]
fn lines_get_the_names_that_players_give_them() {
    let cases = [
        (Rule::Freestyle, "", "", Shape::OpenOne),
        (Rule::Freestyle, "", "e8 j8", Shape::Dead),
        (Rule::Freestyle, "g8", "", Shape::WideOpenTwo),
        (Rule::Freestyle, "g8", "f8", Shape::Two),
        (Rule::Freestyle, "f8 g8", "", Shape::WideOpenThree),
        (Rule::Freestyle, "e8 f8", "", Shape::OpenThree),
        (Rule::Freestyle, "f8 g8", "e8", Shape::Three),
        (Rule::Freestyle, "f8 g8", "d8 j8", Shape::Three),
        (Rule::Freestyle, "d8 g8 k8", "", Shape::WideThree),
        (Rule::Freestyle, "e8 f8 g8", "d8", Shape::Four),
        (Rule::Freestyle, "e8 g8 i8 k8", "", Shape::OpenFour),
        (Rule::Renju, "e8 g8 i8 k8", "", Shape::DoubleFour),
        (Rule::Standard, "e8 f8 g8 j8", "", Shape::Four),
        (Rule::Standard, "e8 f8 g8 i8 j8", "", Shape::Dead),
        (Rule::Renju, "e8 f8 g8 i8 j8", "", Shape::Overline),
        (Rule::Caro, "e8 f8 g8", "c8", Shape::Four),
        (Rule::Caro, "e8 f8 g8 i8", "d8 j8", Shape::Dead),
    ];
    for (rule, black, white, shape) in cases {
        let mut board = Board::new(&set_up(rule, black, white));
        let cell = board.cell_at(Point::new(7, 7));
        let found = board.crossings(cell).of(Color::Black).along(Direction::Row);
        assert_eq!(found, shape, "{rule}: {black} against {white}");
    }
}

pub(super) fn set_up(rule: Rule, black: &str, white: &str) -> Position {
    let mut position = Position::new(variant(15, 15, rule));
    for (points, color) in [(black, Color::Black), (white, Color::White)] {
        for point in parse_points(points).unwrap() {
            position.place(point, Stone::Player(color)).unwrap();
        }
    }
    position
}
