//! A game that is known to be legal, finished or not.

use std::path::Path;

use super::file::has_extension;
use super::{LoadedGame, Move, RecordError, psq, sgf};
use crate::files::write_atomically;
use crate::game::{Point, Position, PositionError, Variant};

/// A position, the moves that led to it, and who made them.
#[derive(Clone, Debug)]
pub(crate) struct Scoresheet {
    position: Position,
    /// None is a pass. Stones that were set up are no moves.
    moves: Vec<Option<Point>>,
    /// Black's name and white's.
    pub(crate) names: [Option<String>; 2],
}

impl Scoresheet {
    pub(crate) fn new(start: Position) -> Self {
        Self {
            position: start,
            moves: Vec::new(),
            names: [None, None],
        }
    }

    /// `moves` are a variation of `record`, or the beginning of one.
    pub(crate) fn replay(
        record: &LoadedGame,
        variant: Variant,
        moves: &[Move],
    ) -> Result<Self, RecordError> {
        Ok(Self {
            position: record.replay(variant, moves)?,
            moves: moves.iter().map(|it| it.point).collect(),
            names: record.names.clone(),
        })
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn moves(&self) -> &[Option<Point>] {
        &self.moves
    }

    /// The position before the first move.
    pub(crate) fn start(&self) -> Position {
        let mut sheet = self.clone();
        while !sheet.moves.is_empty() {
            sheet.undo();
        }
        sheet.position
    }

    pub(crate) fn play(&mut self, point: Point) -> Result<(), PositionError> {
        self.position.play(point)?;
        self.moves.push(Some(point));
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub(crate) fn undo(&mut self) {
        match self.moves.pop() {
            Some(Some(point)) => {
                let taken = self.position.take_back(point);
                taken.expect("every move left a stone");
            }
            Some(None) => self.position.set_to_move(!self.position.to_move()),
            None => {}
        }
    }

    /// Writes psq if `path` ends in `.psq`, and SGF otherwise.
    pub(crate) fn save(&self, path: &Path) -> Result<(), RecordError> {
        let text = if has_extension(path, "psq") {
            psq::format_sheet(self)?
        } else {
            sgf::format_sheet(self)
        };
        Ok(write_atomically(path, text.as_bytes())?)
    }
}
