//! The weights of a crossing's parts, summed into one lookup.

use std::sync::Arc;

use super::Weights;
use super::term::{Part, Side, Term};
use crate::board::{CrossingTable, crossing_table};
use crate::game::Color;

/// For each colour's crossings: an `entry` from the sums of their parts, one for each [`Side`].
pub(super) fn crossing_tables<T: Copy + Default>(
    weights: &Weights,
    term: impl Fn(Side, Part) -> Term,
    entry: impl Fn([i32; 2]) -> T,
) -> [Arc<CrossingTable<T>>; 2] {
    let table = |owner: Color| {
        crossing_table(|shapes| {
            entry(
                [(owner, Side::Mover), (!owner, Side::Waiter)].map(|(to_move, side)| {
                    let weight = |part| i32::from(weights.get(to_move, term(side, part)));
                    Part::of(shapes).map(weight).sum()
                }),
            )
        })
    };
    let black = table(Color::Black);
    let white = if weights.is_color_blind() {
        Arc::clone(&black)
    } else {
        table(Color::White)
    };
    [black, white]
}
