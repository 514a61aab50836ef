//! The board on which the checker replays a proof. Every judgement is the plain referee's.

use smallvec::SmallVec;

use crate::game::{Color, Direction, Point, Position, Rule, Stone};

type Fives = SmallVec<Point, 4>;

pub(super) struct Table {
    position: Position,
    /// The moves since the start; none for a pass.
    line: Vec<Option<Point>>,
    /// At the start and after each move, the points on which each colour would win.
    fives: Vec<[Fives; 2]>,
}

impl Table {
    pub(super) fn new(start: &Position) -> Self {
        let mut table = Self {
            position: start.clone(),
            line: Vec::new(),
            fives: Vec::new(),
        };
        let mut fives = <[Fives; 2]>::default();
        for &(point, stone) in start.stones() {
            if let Stone::Player(color) = stone {
                table.add_fives(point, color, &mut fives[color]);
            }
        }
        table.fives.push(fives);
        table
    }

    pub(super) fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn line(&self) -> &[Option<Point>] {
        &self.line
    }

    pub(super) fn fives(&self, color: Color) -> &[Point] {
        &self.fives[self.line.len()][color]
    }

    /// Plays a point or a pass, unless that is illegal.
    pub(super) fn try_play(&mut self, point: Option<Point>) -> bool {
        let color = self.position.to_move();
        let mut fives = self.fives[self.line.len()].clone();
        if let Some(point) = point {
            if !self.position.is_legal(point) || self.position.play(point).is_err() {
                return false;
            }
            for owner in Color::BOTH {
                fives[owner].retain(|five| self.is_five(*five, owner));
            }
            self.add_fives(point, color, &mut fives[color]);
        }
        self.position.set_to_move(!color);
        self.line.push(point);
        self.fives.push(fives);
        true
    }

    pub(super) fn undo(&mut self) {
        let mover = !self.position.to_move();
        if let Some(point) = self.line.pop().flatten() {
            let taken = self.position.take_back(point);
            taken.expect("the move was played");
        }
        self.position.set_to_move(mover);
        self.fives.pop();
    }

    /// The points on which a stone might spoil a win on `five`: that point, or in caro its lines.
    pub(super) fn spoilers(&self, five: Point) -> impl Iterator<Item = Point> + use<> {
        let can_enclose = matches!(
            self.position.variant().rule(),
            Rule::Caro | Rule::CaroOverline
        );
        let lines = can_enclose.then(|| star(five)).into_iter().flatten();
        lines.filter(move |&it| it != five).chain([five])
    }

    /// The stones that the referee may imagine while it judges a black stone on `point`, which is
    /// the first. That one may be on the board already.
    pub(super) fn imagined_for(&mut self, point: Point) -> Vec<Point> {
        let is_new = (self.position.place(point, Stone::Player(Color::Black))).is_ok();
        let turn = self.position.to_move();
        let fours = Direction::ALL.map(|direction| {
            let makes_four = |end: &Point| {
                self.position.is_vacant(*end) && self.run_length(*end, Color::Black, direction) == 4
            };
            let ends = self.run_ends(point, Color::Black, direction);
            ends.map(|end| Some(end).filter(makes_four))
        });
        let mut imagined = vec![point];
        // With fewer than two threes, the verdict does not depend on whether they are real.
        if fours.iter().filter(|ends| **ends != [None; 2]).count() >= 2 {
            for end in fours.into_iter().flatten().flatten() {
                imagined.extend(self.imagined_for(end));
            }
        }
        if is_new {
            self.position.take_back(point).expect("it was just placed");
            self.position.set_to_move(turn);
        }
        imagined
    }

    fn is_five(&self, point: Point, color: Color) -> bool {
        self.position.is_vacant(point) && self.position.wins_at(point, color)
    }

    /// A win that the stone on `point` is part of lies at an end of one of its runs.
    fn add_fives(&self, point: Point, color: Color, fives: &mut Fives) {
        let connect = self.position.variant().connect().into();
        for direction in Direction::ALL {
            for end in self.run_ends(point, color, direction) {
                if self.run_length(end, color, direction) >= connect
                    && self.is_five(end, color)
                    && !fives.contains(&end)
                {
                    fives.push(end);
                }
            }
        }
    }

    fn run_ends(&self, point: Point, color: Color, direction: Direction) -> [Point; 2] {
        [-1, 1].map(|sign| {
            let mut end = point.step(direction, sign);
            while self.position.stone_at(end) == Some(Stone::Player(color)) {
                end = end.step(direction, sign);
            }
            end
        })
    }

    fn run_length(&self, point: Point, color: Color, direction: Direction) -> u32 {
        let [first, last] = self.run_ends(point, color, direction);
        first.distance(last) - 1
    }
}

/// The points that can share a five with `point`, or touch an end of one.
pub(super) fn star(point: Point) -> impl Iterator<Item = Point> {
    let line = move |direction| (-5..=5).map(move |distance| point.step(direction, distance));
    Direction::ALL.into_iter().flat_map(line)
}
