//! The game as the terminal shows it: in words, and with the fifth moves that are being picked.

use anyhow::anyhow;
use pentad::opening::{Action, Name, Step};
use pentad::play::{Game, PlayError, Player};
use pentad::{Notation, Outcome, Point, Position, PositionError, Rows, Variant};

use crate::labels::Labels;

pub(super) struct ShownGame {
    pub(super) state: Game,
    pub(super) rows: Rows,
    /// The fifth moves that the person has picked so far.
    picked: Option<Vec<Point>>,
}

impl ShownGame {
    pub(super) fn new(state: Game, rows: Rows) -> Self {
        Self {
            state,
            rows,
            picked: None,
        }
    }

    pub(super) fn position(&self) -> &Position {
        self.state.position()
    }

    pub(super) fn variant(&self) -> Variant {
        self.position().variant()
    }

    pub(super) fn labels(&self) -> Labels {
        Labels::for_play(self.variant().size(), self.rows)
    }

    pub(super) fn notation(&self) -> Notation {
        Notation::new(self.variant().size()).with_rows(self.rows)
    }
}

/// What the person does.
impl ShownGame {
    pub(super) fn check_persons_turn(&self) -> anyhow::Result<()> {
        (self.state.check_persons_turn()).map_err(|it| self.refusal(&it))
    }

    pub(super) fn play(&mut self, step: Step) -> anyhow::Result<()> {
        self.state.play(step).map_err(|it| self.refusal(&it))?;
        self.picked = None;
        Ok(())
    }

    /// Takes back the last fifth move that was picked, or else what the game takes back. Tells
    /// whether there was anything.
    pub(super) fn take_back(&mut self) -> bool {
        let is_open = self.state.turn().is_some();
        let Some(mut picked) = self.picked.take_if(|_| is_open) else {
            return self.state.take_back();
        };
        picked.pop();
        self.picked = Some(picked).filter(|it| !it.is_empty());
        true
    }

    /// Lets the person pick fifth moves one by one.
    pub(super) fn begin_offer(&mut self) -> anyhow::Result<()> {
        if self.offer_due().is_none() {
            // The game refuses this, and says what is due instead.
            return self.play(Step::Offer(Vec::new()));
        }
        self.picked.get_or_insert_default();
        Ok(())
    }

    /// The step that the person means by a bare point. There is none while offers are still wanted.
    pub(super) fn step_at(&mut self, point: Point) -> anyhow::Result<Option<Step>> {
        if !self.state.offers().is_empty() {
            return Ok(Some(Step::Keep(point)));
        }
        let may_place = (self.state.actions().iter()).any(|it| matches!(it, Action::Place(_)));
        let is_picking = self.picked.is_some() || !may_place;
        let Some(count) = self.offer_due().filter(|_| is_picking) else {
            return Ok(Some(Step::Place(point)));
        };
        let picked = [self.offers(), &[point]].concat();
        (self.state.check_offers(&picked)).map_err(|it| self.refusal(&it))?;
        self.picked = Some(picked.clone());
        Ok((picked.len() == count).then_some(Step::Offer(picked)))
    }

    /// How many fifth moves may be offered now.
    fn offer_due(&self) -> Option<usize> {
        let mut actions = self.state.actions().into_iter();
        actions.find_map(|action| match action {
            Action::Offer(count) => Some(count),
            _ => None,
        })
    }

    /// The fifth moves to mark on the board.
    pub(super) fn offers(&self) -> &[Point] {
        self.picked.as_deref().unwrap_or(self.state.offers())
    }
}

/// What the person is told.
impl ShownGame {
    /// Such as `15x15 freestyle, 5 in a row`.
    pub(super) fn title(&self) -> String {
        let variant = self.variant();
        let (size, rule, connect) = (variant.size(), variant.rule(), variant.connect());
        match self.state.opening() {
            Some(opening) if connect == 5 => format!("{size} {rule}, {}", opening.rule()),
            _ => format!("{size} {rule}, {connect} in a row"),
        }
    }

    /// How the game ended, if it has.
    pub(super) fn verdict(&self) -> Option<&'static str> {
        if let Some(loser) = self.state.resigned() {
            return Some(["White wins: black resigned.", "Black wins: white resigned."][loser]);
        }
        Some(match self.state.outcome()? {
            _ if self.position().ended_in_foul() => "White wins: black played a forbidden point.",
            Outcome::Win(color) if color == self.state.color() => "You win!",
            Outcome::Win(_) => "Pentad wins.",
            Outcome::Draw => "The game is a draw.",
        })
    }

    /// What the person may do in the opening, with what to type for it.
    pub(super) fn instruction(&self) -> Option<String> {
        let is_persons_turn = self.state.turn() == Some(Player::Person);
        let opening = self.state.unsettled_opening().filter(|_| is_persons_turn)?;
        if let Some((picked, count)) = self.picked.as_ref().zip(self.offer_due()) {
            return Some(format!("Pick fifth move {} of {count}.", picked.len() + 1));
        }
        let told = |action| match action {
            Action::Swap => format!("take {} (swap)", !self.state.color()),
            Action::AddTwo => format!("{action} (add)"),
            Action::Declare(_) => format!("{action} (declare N)"),
            Action::Offer(_) => format!("{action} (offer)"),
            Action::Keep => format!("keep one of {}", self.labels().line(opening.offers())),
            _ => action.to_string(),
        };
        let actions: Vec<String> = opening.actions().into_iter().map(told).collect();
        Some(format!("Now {}.", actions.join(", or ")))
    }

    /// The name of the opening on the board.
    pub(super) fn opening_name(&self) -> Option<Name> {
        Name::of(self.position())
    }

    /// Such as `plays h8 h9 i10 and declares 2 fifth moves`.
    pub(super) fn describe(&self, steps: &[Step]) -> String {
        let mut words: Vec<String> = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            let follows_stone = matches!(steps[..index], [.., Step::Place(_)]);
            let joint = if index > 0 { " and " } else { "" };
            words.push(match step {
                Step::Place(point) if follows_stone => format!(" {}", self.labels().point(*point)),
                Step::Place(point) => format!("{joint}plays {}", self.labels().point(*point)),
                _ => format!("{joint}{}", step.deed(self.notation())),
            });
        }
        words.concat()
    }

    pub(super) fn refusal(&self, error: &PlayError) -> anyhow::Error {
        match *error {
            PlayError::GameOver => anyhow!("the game is over: type new, undo, save or quit"),
            PlayError::EnginesTurn => anyhow!("Pentad is thinking; go makes it move now"),
            PlayError::Position(PositionError::OffBoard(_) | PositionError::OutOfRange(_)) => {
                anyhow!("that is off the board, which runs from {}", self.extent())
            }
            PlayError::Position(PositionError::Occupied(point)) => {
                anyhow!("the point {} is occupied", self.labels().point(point))
            }
            _ => anyhow!(error.explain(self.notation())),
        }
    }

    /// Such as `a1 to o15, or 0,0 to 14,14`.
    fn extent(&self) -> String {
        let (columns, rows) = self.variant().size().ranges();
        let first = Point::new(*columns.start(), *rows.start());
        let last = Point::new(*columns.end(), *rows.end());
        let letters = match self.labels() {
            Labels::Notation(it) if it.is_lettered() => {
                format!("a1 to {}{}, or ", it.column(last.x), last.y + 1)
            }
            Labels::Keypad => "1 to 9, or ".to_owned(),
            Labels::Notation(_) => String::new(),
        };
        format!("{letters}{first} to {last}")
    }
}
