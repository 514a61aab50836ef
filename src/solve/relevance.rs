//! Which stones and moves bear on a threat, where the board is too large to try them all.

use std::collections::BTreeSet;

use super::Proof;
use crate::game::{BoardSize, Color, Direction, Point, Position, Stone};

/// Stones are sorted into squares with a side of two to this power.
const SQUARE_BITS: u32 = 4;

/// The legal moves that may stop `threat`, those of the threat itself first. On a bounded board that
/// is all of them.
pub(super) fn candidates(position: &Position, threat: &Proof) -> Vec<Point> {
    let (variant, defender) = (position.variant(), position.to_move());
    let mut others: BTreeSet<Point> = variant.size().points().collect();
    if variant.size() == BoardSize::INFINITE {
        // One step more than a row's other stones, since in caro a stone beside a row stops it.
        let reach = i32::from(variant.connect());
        for (point, direction) in threat.points().flat_map(lines_through) {
            others.extend((-reach..=reach).map(|steps| point.step(direction, steps)));
        }
        // In a row that lacks three stones, this move and one more make a four.
        let own = position
            .stones()
            .iter()
            .filter(|it| it.1 == Stone::Player(defender));
        for &(point, _) in own {
            others.extend(promising_rows(position, point, defender).flatten());
        }
        // A stone beside black's rows may make or lift a foul that the threat depends on.
        let has_fouls = variant.has_fouls(Color::Black);
        let black = position
            .stones()
            .iter()
            .filter(|it| has_fouls && it.1 == Stone::Player(Color::Black));
        for &(point, _) in black {
            others.extend(promising_rows(position, point, Color::Black).flatten());
        }
    }
    let mut seen = BTreeSet::new();
    let points = threat.main_line().into_iter().chain(others);
    (points.filter(|&it| seen.insert(it) && position.is_legal(it))).collect()
}

/// On the unbounded board, `position` without the stones that are at least 16 points from any row
/// in which a threat could begin. Scattered stones would keep the solver from ruling a win out.
pub(super) fn without_stragglers(position: &Position) -> Position {
    if position.variant().size() != BoardSize::INFINITE {
        return position.clone();
    }
    let square = |at: Point| (at.x >> SQUARE_BITS, at.y >> SQUARE_BITS);
    let mut near = BTreeSet::new();
    for &(point, stone) in position.stones() {
        if let Stone::Player(color) = stone
            && promising_rows(position, point, color).next().is_some()
        {
            let (x, y) = square(point);
            near.extend((x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y))));
        }
    }
    let mut kept = Position::new(position.variant());
    for &(point, stone) in position.stones() {
        if near.contains(&square(point)) {
            kept.place(point, stone).expect("it stood there before");
        }
    }
    kept.set_to_move(position.to_move());
    kept
}

/// The points of each row through `point` that `color` may still fill, and lacks at most three
/// stones of.
fn promising_rows(
    position: &Position,
    point: Point,
    color: Color,
) -> impl Iterator<Item = impl Iterator<Item = Point>> {
    let length = i32::from(position.variant().connect());
    let rows = lines_through(point).flat_map(move |(point, direction)| {
        let row = move |first| (first..first + length).map(move |at| point.step(direction, at));
        (1 - length..=0).map(row)
    });
    rows.filter(move |row| {
        let mut stones = row.clone().filter_map(|at| position.stone_at(at));
        stones.clone().count() as i32 >= length - 3 && stones.all(|it| it == Stone::Player(color))
    })
}

fn lines_through(point: Point) -> impl Iterator<Item = (Point, Direction)> {
    Direction::ALL.into_iter().map(move |it| (point, it))
}
