//! The rules, written for the reader rather than for speed. Every fast structure is tested
//! against this file.

use smallvec::SmallVec;

use super::{Color, Direction, Point, Position, Run, Stone};

/// Judges a position, with some stones imagined on top of it.
#[derive(Clone)]
pub(super) struct Referee<'a> {
    position: &'a Position,
    imagined: SmallVec<[(Point, Color); 8]>,
}

impl<'a> Referee<'a> {
    pub(super) fn new(position: &'a Position) -> Self {
        Self {
            position,
            imagined: SmallVec::new(),
        }
    }

    pub(super) fn wins_at(&self, point: Point, color: Color) -> bool {
        let variant = self.position.variant();
        Direction::ALL.into_iter().any(|direction| {
            let run = self.run(point, color, direction);
            variant.rule().wins(color, run, variant.connect())
        })
    }

    /// Whether a black stone at `point` is a renju foul.
    pub(super) fn is_foul(&self, point: Point) -> bool {
        if !self.position.variant().has_fouls(Color::Black) || self.wins_at(point, Color::Black) {
            return false;
        }
        let after = self.with_black(point);
        let lines = || Direction::ALL.into_iter();
        lines().any(|line| after.run(point, Color::Black, line).length > 5)
            || lines().map(|line| after.fours(point, line)).sum::<usize>() >= 2
            || lines()
                .filter(|&line| after.has_real_three(point, line))
                .count()
                >= 2
    }

    /// How many fours on one line hold the black stone at `point`.
    fn fours(&self, point: Point, direction: Direction) -> usize {
        if self.is_straight_four(point, direction) {
            1
        } else {
            self.five_points(point, direction)
        }
    }

    fn is_straight_four(&self, point: Point, direction: Direction) -> bool {
        self.run(point, Color::Black, direction).length == 4
            && self.five_points(point, direction) == 2
    }

    /// How many empty points would make the run through `point` exactly five.
    fn five_points(&self, point: Point, direction: Direction) -> usize {
        self.gaps(point, direction)
            .filter(|&gap| {
                self.with_black(gap)
                    .run(point, Color::Black, direction)
                    .length
                    == 5
            })
            .count()
    }

    fn has_real_three(&self, point: Point, direction: Direction) -> bool {
        self.gaps(point, direction).any(|gap| {
            self.with_black(gap).is_straight_four(point, direction)
                && !self.wins_at(gap, Color::Black)
                && !self.is_foul(gap)
        })
    }

    /// The empty points at the two ends of the black run through `point`.
    fn gaps(&self, point: Point, direction: Direction) -> impl Iterator<Item = Point> {
        self.run_ends(point, Color::Black, direction)
            .into_iter()
            .filter(|&end| self.position.is_vacant(end) && self.color_at(end).is_none())
    }

    fn run(&self, point: Point, color: Color, direction: Direction) -> Run {
        let ends = self.run_ends(point, color, direction);
        Run {
            length: u8::try_from(ends[0].distance(ends[1]) - 1).unwrap_or(u8::MAX),
            enclosed: ends.iter().all(|&end| self.color_at(end) == Some(!color)),
        }
    }

    /// The first point on each side that is not part of the run through `point`. An overline is
    /// followed only far enough to know it for one.
    fn run_ends(&self, point: Point, color: Color, direction: Direction) -> [Point; 2] {
        [-1, 1].map(|sign| {
            let length = (1..6)
                .take_while(|i| self.color_at(point.step(direction, sign * i)) == Some(color))
                .count();
            point.step(direction, sign * (length as i32 + 1))
        })
    }

    fn color_at(&self, point: Point) -> Option<Color> {
        if let Some(Stone::Player(color)) = self.position.stone_at(point) {
            return Some(color);
        }
        let imagined = self.imagined.iter().find(|&&(at, _)| at == point);
        imagined.map(|&(_, color)| color)
    }

    fn with_black(&self, point: Point) -> Self {
        let mut next = self.clone();
        next.imagined.push((point, Color::Black));
        next
    }
}
