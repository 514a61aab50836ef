//! What each term is called in a file. A name never changes, or older files would be refused.

use crate::board::{Shape, Threat};
use crate::eval::term::{Part, Side, Term};

const SIDES: [&str; 2] = ["mover", "waiter"];
const SHAPES: [&str; Shape::COUNT] = [
    "dead",
    "one",
    "open-one",
    "two",
    "open-two",
    "wide-open-two",
    "three",
    "wide-three",
    "open-three",
    "wide-open-three",
    "four",
    "open-four",
    "double-four",
    "overline",
    "five",
];
const THREATS: [&str; Threat::COUNT] = [
    "none",
    "three",
    "double-three",
    "four",
    "four-plus",
    "four-three",
    "open-four",
    "five",
];

/// The table that holds `term`.
pub(super) fn table(term: Term) -> &'static str {
    match term {
        Term::Segment(_) => "segments",
        Term::Crossing(..) => "crossings",
        Term::Threats(..) => "threats",
        Term::MoveCrossing(..) => "move-crossings",
        Term::MoveGap(..) => "move-gaps",
        Term::MoveAnswer(_) => "move-answers",
    }
}

/// What the keys of `term`'s table look like.
pub(super) fn key_form(term: Term) -> &'static str {
    match term {
        Term::Segment(_) => "five of x, o and .",
        Term::Crossing(..) | Term::MoveCrossing(..) => {
            "mover or waiter, then one to three shapes, the strongest first"
        }
        Term::Threats(..) => "two threats",
        Term::MoveGap(..) => "mover or waiter, then 0 to 6",
        Term::MoveAnswer(_) => "a threat",
    }
}

/// The key of `term` in its table.
pub(super) fn key(term: Term) -> String {
    let threat = |threat: Threat| THREATS[threat as usize];
    match term {
        Term::Segment(pattern) => pattern.to_string(),
        Term::Crossing(side, part) | Term::MoveCrossing(side, part) => part_key(side, part),
        Term::Threats(mover, waiter) => [threat(mover), threat(waiter)].join(" "),
        Term::MoveGap(side, gap) => format!("{} {}", SIDES[side as usize], gap.index()),
        Term::MoveAnswer(made) => threat(made).to_owned(),
    }
}

fn part_key(side: Side, part: Part) -> String {
    let (side, name) = (SIDES[side as usize], |shape| SHAPES[shape as usize]);
    match part {
        Part::Single(a) => [side, name(a)].join(" "),
        Part::Pair([a, b]) => [side, name(a), name(b)].join(" "),
        Part::Triple([a, b, c]) => [side, name(a), name(b), name(c)].join(" "),
    }
}
