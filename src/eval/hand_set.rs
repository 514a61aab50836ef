//! Weights set by reasoning: where tuning starts, and what it is measured against.

use super::term::{Gap, Part, Side, Term};
use crate::board::{Shape, Threat};

pub(super) fn weight(term: Term) -> i16 {
    match term {
        // Each stone about triples a live segment, and the mover gets to use its own first.
        Term::Segment(pattern) => match pattern.stones() {
            (own, 0) => [0, 16, 64, 160, 400, 0][own],
            (0, theirs) => -[0, 14, 48, 110, 200, 0][theirs],
            _ => 0,
        },
        // The segments have counted each line. A crossing is worth more only if both are strong.
        Term::Crossing(side, Part::Pair([a, b])) => match side {
            Side::Mover => 3 * strength(a) * strength(b) / 2,
            Side::Waiter => -strength(a) * strength(b),
        },
        // An open three must be answered, which gives the turn back.
        Term::Threats(_, Threat::FourThree | Threat::OpenFour) => -300,
        Term::MoveCrossing(side, part) => {
            let gain = match part {
                Part::Single(shape) => 10 * strength(shape),
                Part::Pair([a, b]) => strength(a) * strength(b),
                Part::Triple(_) => 0,
            };
            if side == Side::Mover {
                gain
            } else {
                gain * 3 / 4
            }
        }
        Term::MoveGap(_, gap) => 4 * (Gap::FAR.index() - gap.index()) as i16,
        _ => 0,
    }
}

/// Roughly, how close a shape is to forcing a win.
fn strength(shape: Shape) -> i16 {
    match shape {
        Shape::Dead | Shape::One | Shape::OpenOne | Shape::DoubleFour | Shape::Overline => 0,
        Shape::Two => 1,
        Shape::OpenTwo => 4,
        Shape::WideOpenTwo | Shape::Three | Shape::WideThree => 5,
        Shape::Four => 8,
        Shape::OpenThree => 10,
        Shape::WideOpenThree => 12,
        Shape::OpenFour | Shape::Five => 16,
    }
}
