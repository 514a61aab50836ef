//! Random positions and brute force, for the tests of everything built on the board.

use rand::seq::IteratorRandom;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Board, Cell};
use crate::game::{BoardSize, Color, Direction, Point, Position, Rule, Stone, Variant};

pub(crate) fn seeded(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub(crate) fn variant(width: u32, height: u32, rule: Rule) -> Variant {
    Variant::new(BoardSize::new(width, height).unwrap(), rule)
}

/// Up to `stones` random stones, each black with chance `black`, and no five among them. They lie
/// in a square of side `spread` at the top left, and either side may be to move.
pub(crate) fn random_position(
    rng: &mut impl Rng,
    variant: Variant,
    (stones, spread): (usize, i32),
    black: f64,
) -> Position {
    let mut position = Position::new(variant);
    for _ in 0..stones {
        let point = Point::new(rng.random_range(0..spread), rng.random_range(0..spread));
        let color = Color::BOTH[usize::from(!rng.random_bool(black))];
        if position.is_vacant(point) && !position.wins_at(point, color) {
            position.place(point, Stone::Player(color)).unwrap();
        }
    }
    position.set_to_move(Color::BOTH[rng.random_range(0..2)]);
    position
}

/// A random empty cell within six points of `centre`.
pub(crate) fn cell_near(rng: &mut impl Rng, board: &Board, centre: Point) -> Option<Cell> {
    let is_near = |&cell: &Cell| board.point(cell).distance(centre) < 7;
    board.empty_cells().filter(is_near).choose(rng)
}

/// The same stones on a board of `size`, moved by `(dx, dy)`.
pub(crate) fn shifted(position: &Position, size: BoardSize, (dx, dy): (i32, i32)) -> Position {
    let mut moved = Position::new(Variant::new(size, position.variant().rule()));
    for &(point, stone) in position.stones() {
        (moved.place(Point::new(point.x + dx, point.y + dy), stone)).unwrap();
    }
    moved.set_to_move(position.to_move());
    moved
}

/// The legal moves on a bounded board.
pub(crate) fn legal_moves(position: &Position) -> Vec<Point> {
    let points = position.variant().size().points();
    points.filter(|&point| position.is_legal(point)).collect()
}

/// Whether the side to move wins within `plies`, by the referee alone.
pub(crate) fn wins_within(position: &mut Position, plies: usize) -> bool {
    let color = position.to_move();
    // A five that is `plies` away needs this many stones in one segment already.
    let needed = usize::from(position.variant().connect()).saturating_sub(plies.div_ceil(2));
    let mut moves = legal_moves(position);
    moves.retain(|&point| stones_in_line(position, point, color) >= needed);
    if moves.iter().any(|&point| position.wins_at(point, color)) {
        return true;
    }
    // Blocking a four may be what wins, whatever the stone's own lines hold.
    let blocks = legal_moves(position).into_iter();
    moves.extend(blocks.filter(|&point| position.wins_at(point, !color)));
    plies >= 3 && (moves.iter()).any(|&point| move_wins(position, point, plies))
}

/// Whether playing `point` wins within `plies`, that move included.
pub(crate) fn move_wins(position: &mut Position, point: Point, plies: usize) -> bool {
    position.wins_at(point, position.to_move())
        || plies >= 3 && after(position, point, |next| loses_within(next, plies - 1))
}

/// Whether every move of the side to move loses within `plies`.
pub(crate) fn loses_within(position: &mut Position, plies: usize) -> bool {
    let color = position.to_move();
    let mut moves = legal_moves(position);
    moves.sort_by_cached_key(|&point| !position.wins_at(point, !color));
    !position.is_full()
        && !moves.iter().any(|&point| position.wins_at(point, color))
        && (moves.iter()).all(|&point| after(position, point, |next| wins_within(next, plies - 1)))
}

/// What `look` finds after the side to move plays `point`.
pub(crate) fn after<T>(
    position: &mut Position,
    point: Point,
    look: impl FnOnce(&mut Position) -> T,
) -> T {
    position.play(point).unwrap();
    let found = look(position);
    position.take_back(point).unwrap();
    found
}

/// The most stones of `color` within four steps of `point` on one line.
fn stones_in_line(position: &Position, point: Point, color: Color) -> usize {
    let along = |direction| {
        let stones = (-4..=4).map(|offset| position.stone_at(point.step(direction, offset)));
        stones
            .filter(|&stone| stone == Some(Stone::Player(color)))
            .count()
    };
    Direction::ALL.map(along).into_iter().max().unwrap_or(0)
}
