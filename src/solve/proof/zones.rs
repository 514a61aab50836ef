//! Relevance zones (Wu and Lin, 2010): the points where a defender's stone could matter to a win
//! that follows a pass. A stone anywhere else loses just as the pass does.
//!
//! Each pass on the way to a position stands for one unknown stone. So a row that is `n` stones
//! short of a four matters once `n` passes are open, and only to those that have `n - 1` more inside
//! them. docs/solving.md has the whole argument.

use smallvec::SmallVec;

use crate::game::{Color, Direction, Point, Position, SparseSet, Stone};

pub(super) struct Zones {
    defender: Color,
    /// One for each pass on the way here, the latest last. What matters to a pass matters to the
    /// earlier ones too, and is handed on when it is closed.
    open: Vec<Zone>,
}

#[derive(Default)]
struct Zone {
    points: SparseSet<Point>,
    /// The unknown stones could make a four by themselves.
    is_everywhere: bool,
}

impl Zones {
    pub(super) fn new(defender: Color) -> Self {
        let open = Vec::new();
        Self { defender, open }
    }

    pub(super) fn are_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Begins the zone of a pass in `position`.
    pub(super) fn open(&mut self, position: &Position) {
        self.open.push(Zone::default());
        if let Some(zone) = self.latest_for(usize::from(position.variant().connect()) - 1) {
            zone.is_everywhere = true;
        }
        for &(point, stone) in position.stones() {
            if stone == Stone::Player(self.defender) {
                self.add_rows(position, point);
            }
        }
    }

    /// Ends the latest zone, and gives its points in order, unless it is everywhere.
    pub(super) fn close(&mut self) -> Option<Vec<Point>> {
        let zone = self.open.pop().expect("a zone is open");
        let mut points: Vec<Point> = zone.points.into_iter().collect();
        points.sort_unstable();
        self.add(points.iter().copied());
        if let Some(earlier) = self.open.last_mut() {
            earlier.is_everywhere |= zone.is_everywhere;
        }
        (!zone.is_everywhere).then_some(points)
    }

    /// Adds points on which a single stone matters.
    pub(super) fn add(&mut self, points: impl IntoIterator<Item = Point>) {
        self.add_for(1, points);
    }

    /// Adds the rows through the defender's stone on `point` in which unknown stones could make a four.
    pub(super) fn add_rows(&mut self, position: &Position, point: Point) {
        if !self.are_open() {
            return;
        }
        let (connect, own) = (position.variant().connect(), Stone::Player(self.defender));
        let (reach, connect) = (i32::from(connect) - 1, usize::from(connect));
        for direction in Direction::ALL {
            // Each point with the defender's stones on it, or with none if no row can use it.
            let count = |at: Point| match position.stone_at(at) {
                Some(stone) => (at, (stone == own).then_some(1)),
                None => (at, position.variant().size().contains(at).then_some(0)),
            };
            let line = (-reach..=reach).map(|steps| count(point.step(direction, steps)));
            for row in line.collect::<SmallVec<_, 9>>().windows(connect) {
                if let Some(stones) = row.iter().map(|it| it.1).sum::<Option<usize>>() {
                    let gaps = row.iter().filter(|it| it.1 == Some(0)).map(|it| it.0);
                    self.add_for((connect - 1).saturating_sub(stones), gaps);
                }
            }
        }
    }

    fn add_for(&mut self, unknown_stones: usize, points: impl IntoIterator<Item = Point>) {
        if let Some(zone) = self.latest_for(unknown_stones) {
            zone.points.extend(points);
        }
    }

    /// The zone of the latest pass from which on so many stones are unknown.
    fn latest_for(&mut self, unknown_stones: usize) -> Option<&mut Zone> {
        let index = self.open.len().checked_sub(unknown_stones.max(1))?;
        self.open.get_mut(index)
    }
}
