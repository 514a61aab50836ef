//! Moves that the user types or pastes.

use super::format::Format;
use super::replay::{explain, illegal};
use super::source::Spelling;
use super::{Collection, Cursor, Origin, ReadOptions, Record, RecordError, Selection, is_link};
use crate::game::{MoveText, Point, PositionError};
use crate::text;

impl Cursor {
    /// The end of one game that was typed or pasted: moves such as `h8 i9` or `7,7 8,8`, a link, a
    /// diagram or the text of any record. Plain moves come with no [assumptions](Record::assumptions),
    /// and count rows from the top unless `options` say otherwise.
    ///
    /// ```
    /// use pentad::{Cursor, ReadOptions};
    ///
    /// let mut game = Cursor::from_typed("1. h8 i9", ReadOptions::default())?;
    /// let error = game.play_typed("j10 i9").unwrap_err();
    /// assert_eq!(error.to_string(), "move 2: i9 is occupied");
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    ///
    /// # Errors
    /// If the text cannot be read, or a move in it cannot be played.
    pub fn from_typed(typed: &str, options: ReadOptions) -> Result<Self, RecordError> {
        let text = text::decode(typed.as_bytes())?;
        let moves = options.notation().parse_moves(&text);
        if is_link(&text) || moves.is_err() && Format::of_text(&text, "")? != Format::MoveList {
            // It is text already, whatever it declares.
            let marked = format!("\u{feff}{text}").into_bytes();
            return Collection::open_with(marked, None, options)?.select(Selection::default());
        }
        let mut record = Record::blank();
        record.settle(options);
        record.set_variant(record.variant()?);
        record.source.assumptions.clear();
        let moves = moves.map_err(RecordError::new)?;
        if let Some(result) = moves.result {
            record.set_result(result);
        }
        let mut cursor = record.into_start()?;
        let origin = match options.origin {
            Some(Origin::Center) => cursor.record.board().center(),
            _ => Point::new(0, 0),
        };
        cursor.play_all(moves, origin)?;
        Ok(cursor)
    }

    /// Plays on with typed moves, whose letters count [rows](Record::rows) as the record does.
    ///
    /// # Errors
    /// If the text cannot be read, or at the first move that cannot be played.
    pub fn play_typed(&mut self, typed: &str) -> Result<(), RecordError> {
        let text = text::decode(typed.as_bytes())?;
        let moves = self.record.notation().parse_moves(&text);
        self.play_all(moves.map_err(RecordError::new)?, Point::new(0, 0))
    }

    fn play_all(&mut self, mut typed: MoveText, origin: Point) -> Result<(), RecordError> {
        if typed.moves.is_empty() {
            return Ok(());
        }
        self.record.source.spelling = Spelling::of(&mut typed, self.record.rows(), origin);
        // Only the first move needs the whole board searched for a row.
        let mut is_over = self.position().outcome().is_some();
        for (number, &next) in (1..).zip(&typed.moves) {
            let played = if is_over {
                Err(PositionError::GameOver)
            } else {
                self.play_unjudged(next)
            };
            match played.map_err(|error| explain(error, self.position())) {
                Ok(()) => {}
                Err(PositionError::GameOver) if number > 1 => {
                    let last = typed.moves[number - 2].point();
                    let name = last.map_or("pass".to_owned(), |it| self.record.quote(it));
                    let number = number - 1;
                    let cause =
                        format!("move {number} ({name}) ends the game, but more moves follow");
                    return Err(illegal(cause));
                }
                Err(error) => {
                    let cause = error.naming(|point| self.record.quote(point));
                    return Err(illegal(format!("move {number}: {cause}")));
                }
            }
            is_over = self.position().last_move_ends_game() || self.position().is_drawn_by_passes();
        }
        Ok(())
    }
}
