mod announced;
mod choices;
mod parity;
mod proofs;
mod unbounded;
mod wins;

use super::{Analysis, Engine};
use crate::game::{Color, Point, Position, Stone, Variant};
use crate::limits::Limits;

fn small_engine() -> Engine {
    let mut engine = Engine::new();
    engine.set_table_size(1 << 18);
    engine
}

fn search(position: &Position, nodes: u64) -> Analysis {
    let limits = Limits::default().nodes(nodes);
    small_engine().search(position, &limits).unwrap()
}

fn place(position: &mut Position, color: Color, points: impl IntoIterator<Item = (i32, i32)>) {
    for (x, y) in points {
        (position.place(Point::new(x, y), Stone::Player(color))).unwrap();
    }
}

fn set_up(
    variant: Variant,
    black: &[(i32, i32)],
    white: &[(i32, i32)],
    to_move: Color,
) -> Position {
    let mut position = Position::new(variant);
    place(&mut position, Color::Black, black.iter().copied());
    place(&mut position, Color::White, white.iter().copied());
    position.set_to_move(to_move);
    position
}
