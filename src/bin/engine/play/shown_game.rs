//! The game between the person and the engine.

use anyhow::{bail, ensure};
use pentad::opening::{Opening, Step};
use pentad::record::{Cursor, PERSON_NAME, Record};
use pentad::{Color, Level, Outcome, Point, Position, Rows, Rule, Variant};

use crate::labels::Labels;

/// With a number after it, the engine's name in a saved game.
const ENGINE_NAME: &str = "Pentad level ";

#[derive(Clone)]
pub(super) struct Game {
    pub(super) cursor: Cursor,
    /// The same game, if it has an opening rule.
    pub(super) opening: Option<Opening>,
    /// The fifth moves that the person has picked so far.
    pub(super) picked: Option<Vec<Point>>,
    pub(super) person: Color,
    pub(super) level: Level,
    pub(super) rows: Rows,
    /// The colour that has given up.
    pub(super) resigned: Option<Color>,
}

impl Game {
    /// A game that was saved here keeps its sides and its level. In any other, the person is to
    /// move, against `level`.
    pub(super) fn resume(cursor: Cursor, level: Level, rows: Rows) -> Self {
        let saved = Color::BOTH.into_iter().find_map(|color| {
            let number = cursor.record().name(color)?.strip_prefix(ENGINE_NAME)?;
            Some((!color, number.parse().ok()?))
        });
        let mut game = Self {
            opening: cursor.opening(),
            cursor,
            picked: None,
            person: Color::Black,
            level,
            rows,
            resigned: None,
        };
        (game.person, game.level) = saved.unwrap_or((game.to_act(), level));
        game
    }

    /// The colour of the player whose turn it is, who in an opening may place the other's stone.
    pub(super) fn to_act(&self) -> Color {
        let opening = self.opening.as_ref();
        opening.map_or(self.position().to_move(), |it| it.color_of(it.actor()))
    }

    pub(super) fn position(&self) -> &Position {
        self.cursor.position()
    }

    pub(super) fn variant(&self) -> Variant {
        self.position().variant()
    }

    pub(super) fn labels(&self) -> Labels {
        Labels::for_play(self.variant().size(), self.rows)
    }

    /// The game under the names that [`Game::resume`] reads.
    pub(super) fn signed_record(&self) -> Record {
        let mut record = match &self.opening {
            Some(opening) => Cursor::from_opening(opening).to_plain_record(),
            None => self.cursor.to_plain_record(),
        };
        record.set_name(self.person, PERSON_NAME);
        record.set_name(!self.person, &format!("{ENGINE_NAME}{}", self.level));
        record.set_engine(self.person, false);
        record.set_engine(!self.person, true);
        if let Some(loser) = self.resigned {
            record.set_tag("RE", format!("{}+R", ["B", "W"][!loser]));
        }
        record
    }

    pub(super) fn is_engines_turn(&self) -> bool {
        self.to_act() != self.person && self.verdict().is_none()
    }

    pub(super) fn check_persons_turn(&self) -> anyhow::Result<()> {
        let is_open = self.verdict().is_none();
        ensure!(is_open, "the game is over: type new, undo, save or quit");
        ensure!(
            !self.is_engines_turn(),
            "Pentad is thinking; go makes it move now"
        );
        Ok(())
    }

    /// Takes the person's step, or explains why not.
    pub(super) fn play(&mut self, step: Step) -> anyhow::Result<()> {
        self.check_persons_turn()?;
        match step {
            Step::Place(point) => self.check_point(point)?,
            Step::Pass => {
                ensure!(
                    self.variant().rule() == Rule::Renju,
                    "only renju allows a pass"
                );
                ensure!(
                    self.position().may_pass(),
                    "the first three moves cannot be passed"
                );
            }
            _ => {}
        }
        self.take(step)
    }

    fn check_point(&self, point: Point) -> anyhow::Result<()> {
        let (position, size) = (self.position(), self.variant().size());
        if !size.contains(point) {
            let (columns, rows) = size.ranges();
            let first = Point::new(*columns.start(), *rows.start());
            let last = Point::new(*columns.end(), *rows.end());
            let letters = match self.labels() {
                Labels::Notation(it) if it.is_lettered() => {
                    format!("a1 to {}{}, or ", it.column(last.x), last.y + 1)
                }
                Labels::Keypad => "1 to 9, or ".to_owned(),
                Labels::Notation(_) => String::new(),
            };
            bail!("that is off the board, which runs from {letters}{first} to {last}");
        }
        let name = self.labels().point(point);
        ensure!(position.is_vacant(point), "the point {name} is occupied");
        let must_foul = || size.sides().is_some() && !size.points().any(|it| position.is_legal(it));
        ensure!(
            position.is_legal(point) || must_foul(),
            "the point {name} is forbidden: black may not make two threes, two fours or six in a row"
        );
        Ok(())
    }

    pub(super) fn resign(&mut self) -> anyhow::Result<()> {
        ensure!(self.verdict().is_none(), "the game is over already");
        self.resigned = Some(self.person);
        Ok(())
    }

    /// Takes back a resignation, or the person's last move and any answer. Says whether there was
    /// one.
    pub(super) fn undo(&mut self) -> bool {
        if self.resigned.take().is_some() {
            return true;
        }
        if let Some(mut picked) = self.picked.take() {
            picked.pop();
            self.picked = Some(picked).filter(|it| !it.is_empty());
            return true;
        }
        if self.opening.is_some() {
            return self.undo_step().is_some();
        }
        let plies = 1 + usize::from(self.position().to_move() == self.person);
        let is_possible = plies <= self.cursor.moves().len();
        if is_possible {
            (0..plies).for_each(|_| _ = self.cursor.back());
        }
        is_possible
    }

    /// Such as `15x15 freestyle, 5 in a row`.
    pub(super) fn title(&self) -> String {
        let variant = self.variant();
        let (size, rule, connect) = (variant.size(), variant.rule(), variant.connect());
        match &self.opening {
            Some(opening) if connect == 5 => format!("{size} {rule}, {}", opening.rule()),
            _ => format!("{size} {rule}, {connect} in a row"),
        }
    }

    /// How the game ended, if it has.
    pub(super) fn verdict(&self) -> Option<&'static str> {
        if let Some(loser) = self.resigned {
            return Some(["White wins: black resigned.", "Black wins: white resigned."][loser]);
        }
        Some(match self.position().outcome()? {
            _ if self.position().ended_in_foul() => "White wins: black played a forbidden point.",
            Outcome::Win(color) if color == self.person => "You win!",
            Outcome::Win(_) => "Pentad wins.",
            Outcome::Draw => "The game is a draw.",
        })
    }
}
