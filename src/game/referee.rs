//! The rules, written for the reader rather than for speed. Every fast structure is tested
//! against this file.

use smallvec::SmallVec;

use super::{Color, Direction, Move, Point, Position, PositionError, Rule, Run, Stone};

/// Renju allows no pass before this many stones are down.
const STONES_BEFORE_A_PASS: usize = 3;

/// Every three, four and overline through a point has a stone this near it.
const FOUL_REACH: i32 = 2;

/// How a game ended.
///
/// ```
/// use pentad::{Color, Outcome, Position};
///
/// let position: Position = "3x3 freestyle: a1 a2 b1 b2 c1".parse()?;
/// assert_eq!(position.outcome(), Some(Outcome::Win(Color::Black)));
/// # Ok::<(), pentad::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "lowercase")
)]
pub enum Outcome {
    /// This player has a winning row, or the opponent played a forbidden point.
    Win(Color),
    /// The board is full, or in renju both players have passed in a row.
    Draw,
}

impl Outcome {
    /// `black`, `white` or `draw`.
    #[must_use]
    pub fn winner_name(self) -> String {
        match self {
            Self::Win(color) => color.to_string(),
            Self::Draw => "draw".to_owned(),
        }
    }
}

impl Position {
    /// Makes a move or a pass for the side to move. A forbidden move is accepted, and loses.
    ///
    /// ```
    /// use pentad::{Move, Point, Position, PositionError};
    ///
    /// let mut position: Position = "h8 a1 i8 a2 j8 a3 k8".parse()?;
    /// position.make(Move::Pass)?;
    /// position.make("l8".parse::<Point>()?)?;
    /// assert_eq!(position.make(Point::new(0, 3)), Err(PositionError::GameOver));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the game is over, or as [`Position::place`].
    pub fn make(&mut self, next: impl Into<Move>) -> Result<(), PositionError> {
        if self.outcome().is_some() {
            return Err(PositionError::GameOver);
        }
        self.replay(next.into())
    }

    /// As [`Position::make`], for long lists of moves: only the latest stone is asked whether the
    /// game is over, and passes may follow the end, as they do in files.
    ///
    /// # Errors
    /// As [`Position::make`].
    pub fn replay(&mut self, next: Move) -> Result<(), PositionError> {
        match next {
            Move::Pass => {
                let passes = self.passes.saturating_add(1);
                self.set_to_move(!self.to_move());
                self.passes = passes;
            }
            Move::Play(_) if self.last_move_ends_game() => return Err(PositionError::GameOver),
            Move::Play(point) => self.play(point)?,
        }
        Ok(())
    }

    /// Takes back `last`, which was the last move.
    pub(crate) fn unmake(&mut self, last: Move) {
        match last {
            Move::Play(point) => _ = self.take_back(point).expect("every move left a stone"),
            Move::Pass => self.set_to_move(!self.to_move()),
        }
    }

    /// Whether the rule lets the side to move pass: renju does, once three stones are down.
    /// [`Position::make`] takes a pass under any rule, as analysis needs.
    ///
    /// ```
    /// use pentad::{Move, Outcome, Position};
    ///
    /// let mut position: Position = "15x15 renju: h8 i9 j7 pass".parse()?;
    /// assert!(position.may_pass());
    /// position.make(Move::Pass)?;
    /// assert_eq!(position.outcome(), Some(Outcome::Draw));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn may_pass(&self) -> bool {
        self.may_pass_after(0)
    }

    /// Whether a pass is allowed once so many more stones are down.
    pub(crate) fn may_pass_after(&self, stones: usize) -> bool {
        self.variant().rule() == Rule::Renju
            && !self.is_passing_barred
            && self.stones().len() + stones >= STONES_BEFORE_A_PASS
    }

    /// Plays renju as the Gomocup protocol does, which has no pass. Black then loses where every
    /// empty point is forbidden.
    pub fn bar_passing(&mut self) {
        self.is_passing_barred = true;
    }

    /// Whether the last move was a pass.
    #[must_use]
    pub fn follows_pass(&self) -> bool {
        self.passes > 0
    }

    /// Whether both players have passed in a row, where the rule allows that.
    pub(crate) fn is_drawn_by_passes(&self) -> bool {
        self.passes >= 2 && self.may_pass()
    }

    /// The stones of the winning row, oldest first. It is empty unless a row has won.
    ///
    /// ```
    /// use pentad::{Point, Position};
    ///
    /// let position: Position = "3x3 freestyle: a1 a2 b1 b2 c1".parse()?;
    /// assert_eq!(position.winning_row(), [0, 1, 2].map(|x| Point::new(x, 0)));
    /// # Ok::<(), pentad::NotationError>(())
    /// ```
    #[must_use]
    pub fn winning_row(&self) -> Vec<Point> {
        let winners = self
            .stones()
            .iter()
            .filter(|&&stone| self.is_winning(stone));
        winners.map(|&(point, _)| point).collect()
    }

    /// How the game ended, if it has.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        if self.ended_in_foul() {
            return Some(Outcome::Win(Color::White));
        }
        let winner = self
            .stones()
            .iter()
            .find_map(|&(point, stone)| match stone {
                Stone::Player(color) if self.wins_at(point, color) => Some(color),
                _ => None,
            });
        let is_drawn = self.is_full() || self.is_drawn_by_passes();
        winner
            .map(Outcome::Win)
            .or(is_drawn.then_some(Outcome::Draw))
    }

    /// Whether `point` is empty and the rule forbids black to play there.
    #[must_use]
    pub fn is_forbidden(&self, point: Point) -> bool {
        self.is_vacant(point) && Referee::new(self).is_foul(point)
    }

    /// Every point that [is forbidden](Position::is_forbidden), in order.
    ///
    /// ```
    /// let position: pentad::Position = "15x15 renju: f8 a1 g8 c1 h6 e1 h7 g1".parse()?;
    /// assert_eq!(position.forbidden_points(), ["h8".parse()?]);
    /// # Ok::<(), pentad::NotationError>(())
    /// ```
    #[must_use]
    pub fn forbidden_points(&self) -> Vec<Point> {
        if !self.variant().has_fouls(Color::Black) {
            return Vec::new();
        }
        let near = self.vacancies_near(FOUL_REACH).into_iter();
        near.filter(|&point| self.is_forbidden(point)).collect()
    }

    /// Whether a stone of `color` at `point`, there already or not, is part of a winning row.
    pub(crate) fn wins_at(&self, point: Point, color: Color) -> bool {
        Referee::new(self).wins_at(point, color)
    }

    /// Whether the last move was black's, on a forbidden point.
    #[must_use]
    pub fn ended_in_foul(&self) -> bool {
        matches!(self.stones().last(), Some(&(point, Stone::Player(Color::Black)))
            if self.last_was_played && Referee::new(self).is_foul(point))
    }

    /// Whether the side to move may play `point` without a foul.
    #[must_use]
    pub fn is_legal(&self, point: Point) -> bool {
        self.is_vacant(point) && !(self.to_move() == Color::Black && self.is_forbidden(point))
    }

    /// Whether the latest stone won, was a foul, or filled the board.
    pub(crate) fn last_move_ends_game(&self) -> bool {
        let won = self
            .stones()
            .last()
            .is_some_and(|&last| self.is_winning(last));
        won || self.ended_in_foul() || self.is_full()
    }

    fn is_winning(&self, (point, stone): (Point, Stone)) -> bool {
        matches!(stone, Stone::Player(color) if self.wins_at(point, color))
    }
}

/// Judges a position, with some stones imagined on top of it.
#[derive(Clone)]
pub(super) struct Referee<'a> {
    position: &'a Position,
    imagined: SmallVec<(Point, Color), 8>,
}

impl<'a> Referee<'a> {
    pub(super) fn new(position: &'a Position) -> Self {
        Self {
            position,
            imagined: SmallVec::new(),
        }
    }

    fn wins_at(&self, point: Point, color: Color) -> bool {
        let variant = self.position.variant();
        Direction::ALL.into_iter().any(|direction| {
            let run = self.run(point, color, direction);
            variant.rule().wins(color, run, variant.connect())
        })
    }

    /// Whether a black stone at `point` is a renju foul.
    fn is_foul(&self, point: Point) -> bool {
        if !self.position.variant().has_fouls(Color::Black) || self.wins_at(point, Color::Black) {
            return false;
        }
        let after = self.with_black(point);
        let lines = || Direction::ALL.into_iter();
        lines().any(|line| after.run(point, Color::Black, line).length > 5)
            || lines().map(|line| after.fours(point, line)).sum::<usize>() >= 2
            || lines()
                .filter(|&line| after.straight_four_point(point, line).is_some())
                .count()
                >= 2
    }

    /// How many fours on one line hold the black stone at `point`.
    pub(super) fn fours(&self, point: Point, direction: Direction) -> usize {
        if self.is_straight_four(point, direction) {
            1
        } else {
            self.five_points(point, direction).count()
        }
    }

    fn is_straight_four(&self, point: Point, direction: Direction) -> bool {
        self.run(point, Color::Black, direction).length == 4
            && self.five_points(point, direction).count() == 2
    }

    /// The empty points that would make the run through `point` exactly five.
    pub(super) fn five_points(
        &self,
        point: Point,
        direction: Direction,
    ) -> impl Iterator<Item = Point> {
        self.gaps(point, direction).filter(move |&gap| {
            let run = self.with_black(gap).run(point, Color::Black, direction);
            run.length == 5
        })
    }

    /// Where black may make a straight four of the stones through `point`, if they are a real three.
    pub(super) fn straight_four_point(&self, point: Point, direction: Direction) -> Option<Point> {
        self.gaps(point, direction).find(|&gap| {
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
    pub(super) fn run_ends(&self, point: Point, color: Color, direction: Direction) -> [Point; 2] {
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

    pub(super) fn with_black(&self, point: Point) -> Self {
        let mut next = self.clone();
        next.imagined.push((point, Color::Black));
        next
    }
}
