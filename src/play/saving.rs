//! A game as a record, and back.

use super::{Game, PlayError};
use crate::game::opening::Step;
use crate::game::{Color, Outcome};
use crate::record::{Cursor, PERSON_NAME, Record};
use crate::search::Level;

/// With the level after it, this marks the engine's side of a saved game.
const ENGINE_NAME: &str = "Pentad level ";

impl Game {
    /// A new game with the moves that lead to the cursor, and the person to move.
    #[must_use]
    pub fn play_on(cursor: &Cursor, level: Level) -> Self {
        let steps = cursor.moves().iter().copied().map(Step::from);
        let Ok(game) = Self::from_steps(cursor.start(), None, steps, level) else {
            unreachable!("a cursor's moves are legal")
        };
        game
    }

    /// Goes on from the cursor, under the record's opening rule. A game that was saved by
    /// [`Game::to_record`] keeps its sides, its level and, at its end, its resignation. In any
    /// other the person is to act, against `level`.
    #[must_use]
    pub fn resume(cursor: &Cursor, level: Level) -> Self {
        let opened = cursor.opening().and_then(|opening| {
            let steps = opening.steps().iter().cloned();
            Self::from_steps(cursor.start(), Some(opening.rule()), steps, level).ok()
        });
        let mut game = opened.unwrap_or_else(|| Self::play_on(cursor, level));
        let record = cursor.record();
        if let Some((engine, level)) = engines_side(record) {
            game.set_level(level);
            if let Some(loser) = resigner(record).filter(|_| cursor.is_at_end_of_main_line()) {
                game.set_color(loser);
                // A game that the board has decided needs no resignation.
                _ = game.resign();
            }
            game.set_color(!engine);
        }
        game
    }

    /// The game alone, with its players, opening and result.
    #[must_use]
    pub fn to_record(&self) -> Record {
        let Ok(record) = self.to_record_in(Cursor::new(self.start().clone())) else {
            unreachable!("a game's moves are legal")
        };
        record
    }

    /// As [`Game::to_record`], within a tree that has the same start. The game as it was played
    /// becomes the whole main line. All else stays as variations, even moves that go on from its end.
    ///
    /// # Errors
    /// If the game's moves cannot be played from the start of the tree.
    pub fn to_record_in(&self, mut tree: Cursor) -> Result<Record, PlayError> {
        while tree.back().is_some() {}
        self.moves().try_for_each(|next| tree.play_unjudged(next))?;
        tree.end_main_line("The game as played ends here.");
        let mut record = tree.into_record();

        let person = self.color();
        record.set_name(person, PERSON_NAME);
        record.set_name(!person, &format!("{ENGINE_NAME}{}", self.level()));
        record.set_engine(person, false);
        record.set_engine(!person, true);
        if let Some(opening) = self.opening() {
            record.set_opening(opening);
        }
        match (self.resigned(), self.outcome()) {
            (Some(loser), _) => record.set_resigned(loser),
            (None, Some(outcome)) => record.set_result(outcome),
            (None, None) => {}
        }
        Ok(record)
    }
}

fn engines_side(record: &Record) -> Option<(Color, Level)> {
    Color::BOTH.into_iter().find_map(|color| {
        let number = record.name(color)?.strip_prefix(ENGINE_NAME)?;
        Some((color, number.parse().ok()?))
    })
}

fn resigner(record: &Record) -> Option<Color> {
    match record.result()? {
        Outcome::Win(winner) if record.is_resigned() => Some(!winner),
        _ => None,
    }
}
