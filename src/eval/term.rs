//! The things that have a weight. A position's score, and a move's, is a plain sum of them.

use crate::board::{Pattern, Shape, Threat};
use crate::game::Point;

/// A player, as the side to move sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Mover,
    Waiter,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Mover, Self::Waiter];
}

/// Some of the shapes of a crossing, strongest first. Rare crossings share their parts with common
/// ones, and so get sensible weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// Any one of the four lines.
    Single(Shape),
    /// The two strongest.
    Pair([Shape; 2]),
    /// The three strongest.
    Triple([Shape; 3]),
}

impl Part {
    pub(crate) const FIRST: Self = Self::Single(Shape::Dead);
    const PAIRS: usize = triangular(Shape::COUNT);
    const COUNT: usize = Shape::COUNT + Self::PAIRS + tetrahedral(Shape::COUNT);

    /// The parts of a crossing with these shapes, strongest first. A cell that joins no two stones
    /// has none, so an empty board scores zero whatever its size.
    pub(crate) fn of([a, b, c, d]: [Shape; 4]) -> impl Iterator<Item = Self> {
        let singles = [a, b, c, d].map(Self::Single);
        let parts = singles
            .into_iter()
            .chain([Self::Pair([a, b]), Self::Triple([a, b, c])]);
        parts.filter(move |_| a >= Shape::Two)
    }

    fn all() -> impl Iterator<Item = Self> {
        let up_to = |shape: Shape| Shape::ALL.into_iter().take(shape as usize + 1);
        let singles = || Shape::ALL.into_iter();
        let pairs = move || singles().flat_map(move |a| up_to(a).map(move |b| [a, b]));
        let triples = pairs().flat_map(move |[a, b]| up_to(b).map(move |c| [a, b, c]));
        (singles().map(Self::Single))
            .chain(pairs().map(Self::Pair))
            .chain(triples.map(Self::Triple))
    }

    pub(crate) fn index(self) -> usize {
        match self {
            Self::Single(a) => a as usize,
            Self::Pair([a, b]) => Shape::COUNT + triangular(a as usize) + b as usize,
            Self::Triple([a, b, c]) => {
                let rank = tetrahedral(a as usize) + triangular(b as usize) + c as usize;
                Shape::COUNT + Self::PAIRS + rank
            }
        }
    }
}

const fn triangular(n: usize) -> usize {
    n * (n + 1) / 2
}

const fn tetrahedral(n: usize) -> usize {
    n * (n + 1) * (n + 2) / 6
}

/// King's moves between two points, counted up to [`Gap::FAR`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gap(u8);

impl Gap {
    pub(crate) const FAR: Self = Self(6);
    pub(crate) const COUNT: usize = Self::FAR.0 as usize + 1;

    pub(crate) fn between(a: Point, b: Point) -> Self {
        Self(a.distance(b).min(Self::FAR.0.into()) as u8)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..=Self::FAR.0).map(Self)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// One weight. The first three kinds score a position, and the last three a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    /// A segment that holds a stone, as the mover sees it.
    Segment(Pattern),
    /// Part of what a side would make on an empty cell.
    Crossing(Side, Part),
    /// The strongest threats that the mover and the waiter could play.
    Threats(Threat, Threat),
    /// Part of what a side would make on the cell of the move.
    MoveCrossing(Side, Part),
    /// How far the move is from a side's last stone.
    MoveGap(Side, Gap),
    /// What the move makes, when it is played under threat.
    MoveAnswer(Threat),
}

impl Term {
    /// A position's weights are in this many parts of a point of score.
    pub(crate) const PER_POINT: i32 = 8;
    /// A position that scores this many points more has e times the odds of a win.
    pub(crate) const POINTS_A_NAT: i32 = 200;
    /// A move that scores this much more is e times as likely to be the best.
    pub(crate) const PER_NAT: i32 = 64;

    const CROSSINGS: usize = Pattern::COUNT;
    const THREATS: usize = Self::CROSSINGS + 2 * Part::COUNT;
    const MOVE_CROSSINGS: usize = Self::THREATS + Threat::COUNT * Threat::COUNT;
    const MOVE_GAPS: usize = Self::MOVE_CROSSINGS + 2 * Part::COUNT;
    const MOVE_ANSWERS: usize = Self::MOVE_GAPS + 2 * Gap::COUNT;
    pub(crate) const COUNT: usize = Self::MOVE_ANSWERS + Threat::COUNT;

    /// Every term, in the order of [`Term::index`].
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let sides = || Side::BOTH.into_iter();
        let threats = || Threat::ALL.into_iter();
        let parts = move || sides().flat_map(|side| Part::all().map(move |part| (side, part)));
        (Pattern::all().map(Self::Segment))
            .chain(parts().map(|(side, part)| Self::Crossing(side, part)))
            .chain(threats().flat_map(move |a| threats().map(move |b| Self::Threats(a, b))))
            .chain(parts().map(|(side, part)| Self::MoveCrossing(side, part)))
            .chain(sides().flat_map(|side| Gap::all().map(move |gap| Self::MoveGap(side, gap))))
            .chain(threats().map(Self::MoveAnswer))
    }

    pub(crate) fn scores_moves(self) -> bool {
        self.index() >= Self::MOVE_CROSSINGS
    }

    /// The term that holds this one's weight. A pattern and its mirror image share one.
    pub(crate) fn shared(self) -> Self {
        match self {
            Self::Segment(pattern) => Self::Segment(pattern.min(pattern.mirrored())),
            _ => self,
        }
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        let rank = |side: Side, part: Part| side as usize * Part::COUNT + part.index();
        match self {
            Self::Segment(pattern) => pattern.index(),
            Self::Crossing(side, part) => Self::CROSSINGS + rank(side, part),
            Self::Threats(a, b) => Self::THREATS + a as usize * Threat::COUNT + b as usize,
            Self::MoveCrossing(side, part) => Self::MOVE_CROSSINGS + rank(side, part),
            Self::MoveGap(side, gap) => Self::MOVE_GAPS + side as usize * Gap::COUNT + gap.index(),
            Self::MoveAnswer(threat) => Self::MOVE_ANSWERS + threat as usize,
        }
    }
}
