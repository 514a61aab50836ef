//! Which foul a forbidden point is, and the lines that make it one.

use super::referee::Referee;
use super::{Color, Direction, Point, Position};

/// What renju forbids black to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "camelCase")
)]
pub enum FoulKind {
    /// Six or more in a row.
    Overline,
    /// Two fours or more, which may lie on one line.
    DoubleFour,
    /// Two threes or more, each of which could become a straight four.
    DoubleThree,
}

/// A black stone on a forbidden point.
///
/// ```
/// use pentad::{FoulKind, Notation, Position};
///
/// let position: Position = "15x15 renju: f8 a1 g8 c1 h6 e1 h7 g1".parse()?;
/// let foul = position.foul_at("h8".parse()?).unwrap();
/// let notation = Notation::new(position.variant().size());
/// assert_eq!(foul.kind, FoulKind::DoubleThree);
/// assert!(foul.lines.iter().any(|line| notation.line(line) == "f8 g8 h8"));
/// # Ok::<(), pentad::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Foul {
    /// The first of the kinds that applies.
    pub kind: FoulKind,
    /// The forbidden point.
    pub point: Point,
    /// The stones of each overline, four or three, from end to end. All hold the point.
    pub lines: Vec<Vec<Point>>,
}

impl Position {
    /// The foul that a black stone at `point` would be, if that [is forbidden](Self::is_forbidden).
    #[must_use]
    pub fn foul_at(&self, point: Point) -> Option<Foul> {
        self.is_forbidden(point).then(|| Foul::new(self, point))
    }

    /// The foul that [ended the game](Self::ended_in_foul), if one did.
    #[must_use]
    pub fn foul(&self) -> Option<Foul> {
        let &(point, _) = self.stones().last()?;
        self.ended_in_foul().then(|| Foul::new(self, point))
    }
}

impl Foul {
    fn new(position: &Position, point: Point) -> Self {
        let after = Referee::new(position).with_black(point);
        let (mut overlines, mut fours, mut threes) = (Vec::new(), Vec::new(), Vec::new());
        for direction in Direction::ALL {
            let run = |referee: &Referee<'_>| black_run(referee, point, direction);
            let joined_by = |gap| {
                let mut stones = run(&after.with_black(gap));
                stones.retain(|&it| it != gap);
                stones
            };
            overlines.extend(Some(run(&after)).filter(|it| it.len() > 5));
            let fives = after.five_points(point, direction);
            fours.extend(fives.take(after.fours(point, direction)).map(joined_by));
            threes.extend(after.straight_four_point(point, direction).map(joined_by));
        }
        let (kind, lines) = if !overlines.is_empty() {
            (FoulKind::Overline, overlines)
        } else if fours.len() >= 2 {
            (FoulKind::DoubleFour, fours)
        } else {
            (FoulKind::DoubleThree, threes)
        };
        Self { kind, point, lines }
    }
}

fn black_run(referee: &Referee<'_>, point: Point, direction: Direction) -> Vec<Point> {
    let [before, after] = referee.run_ends(point, Color::Black, direction);
    let stones = (1..).map(|steps| before.step(direction, steps));
    stones.take_while(|&it| it != after).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Notation, Stone};

    #[test]
    fn each_foul_has_its_kind_and_its_lines() {
        use FoulKind::{DoubleFour, DoubleThree, Overline};

        for (black, kind, lines) in [
            ("f8 g8 h5 h7", DoubleThree, "f8 g8 h8; h5 h7 h8"),
            ("e8 f8 g8 h5 h6 h7", DoubleFour, "e8 f8 g8 h8; h5 h6 h7 h8"),
            ("e8 g8 i8 k8", DoubleFour, "e8 g8 h8 i8; g8 h8 i8 k8"),
            ("e8 f8 g8 i8 j8", Overline, "e8 f8 g8 h8 i8 j8"),
            ("f8 g8 h6 h7 e5 f6 g7", DoubleThree, "f8 g8 h8; h6 h7 h8"),
        ] {
            let mut position: Position = "15x15 renju:".parse().unwrap();
            let (notation, h8) = (Notation::new(position.variant().size()), Point::new(7, 7));
            for point in notation.parse(black).unwrap() {
                position.place(point, Stone::Player(Color::Black)).unwrap();
            }
            let foul = position.foul_at(h8).unwrap();
            let mut names: Vec<_> = foul.lines.iter().map(|it| notation.line(it)).collect();
            names.sort();
            assert_eq!((foul.kind, &*names.join("; ")), (kind, lines));
            assert_eq!(position.foul_at(Point::new(0, 0)), None);
            assert_eq!(position.foul(), None);
            position.make(h8).unwrap();
            assert_eq!(position.foul(), Some(foul));
        }
    }
}
