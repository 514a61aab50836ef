//! From a record's nodes to positions.

use super::notes::Setup;
use super::{BadMove, NodeId, Record, RecordError, RecordErrorKind};
use crate::game::{BoardSize, Color, Position, PositionError, Variant};

impl Record {
    /// A record with no moves, in which the stones of `start` are set up.
    #[must_use]
    pub fn new(start: &Position) -> Self {
        let mut record = Self::blank();
        record.set_variant(start.variant());
        record.set_start(start);
        record
    }

    pub(super) fn set_start(&mut self, start: &Position) {
        if *start != Position::new(start.variant()) {
            let stones = start.stones().iter();
            self.notes_mut(NodeId::ROOT).setup = Some(Box::new(Setup {
                changes: stones.map(|&(point, stone)| (point, Some(stone))).collect(),
                turn: Some(start.to_move()),
            }));
        }
    }

    /// The position at the root.
    pub(crate) fn start(&self) -> Result<Position, RecordError> {
        self.start_in(self.variant()?)
    }

    pub(crate) fn start_in(&self, variant: Variant) -> Result<Position, RecordError> {
        let mut position = Position::new(variant);
        self.set_up(NodeId::ROOT, &mut position)?;
        Ok(position)
    }

    /// The position at the end of `path`, which begins below the root.
    pub(crate) fn replay(
        &self,
        path: &[NodeId],
        variant: Variant,
    ) -> Result<Position, RecordError> {
        let mut position = self.start_in(variant)?;
        (path.iter()).try_for_each(|&node| self.apply(node, &mut position))?;
        Ok(position)
    }

    /// Changes `position`, which is the one before `node`, to the one after it. A move that fails
    /// leaves it as it was, but a setup may not.
    pub(crate) fn apply(&self, node: NodeId, position: &mut Position) -> Result<(), RecordError> {
        if self.is_setup(node) {
            self.set_up(node, position)?;
        }
        if !self.is_move(node) {
            return Ok(());
        }
        let fault = |cause, words| {
            let path = self.path(node).into_iter();
            let number = path.filter(|&it| self.is_move(it)).count();
            let bad_move = BadMove {
                number,
                cause,
                notation: self.notation(),
            };
            let error = illegal(format!("move {number}: {words}"));
            error.on_line(self.line(node)).of_move(bad_move)
        };
        let color = self.color(node);
        if color != position.to_move() {
            return Err(fault(None, format!("{color} moves twice in a row")));
        }
        (position.replay(self.played(node))).map_err(|error| {
            let (error, rule) = (explain(error, position), position.variant().rule());
            let words = match error {
                PositionError::GameOver => format!("under the {rule} rule {error}"),
                _ => error.naming(|point| self.quote(point)),
            };
            fault(Some(error), words)
        })
    }

    fn set_up(&self, node: NodeId, position: &mut Position) -> Result<(), RecordError> {
        for &(point, stone) in self.setup(node).map_or(&[][..], |it| &it.changes) {
            if position.stone_at(point).is_some() {
                position.take_back(point).ok();
            }
            if let Some(Err(error)) = stone.map(|stone| position.place(point, stone)) {
                let cause = error.naming(|point| self.quote(point));
                return Err(illegal(cause).on_line(self.line(node)));
            }
        }
        position.set_to_move(
            self.turn_after(node)
                .unwrap_or_else(|| position.turn_by_count()),
        );
        Ok(())
    }

    /// Whose turn it is after the root or a setup: by the next move, or else as the setup says.
    pub(super) fn turn_after(&self, node: NodeId) -> Option<Color> {
        let mut ahead = self.continuation(node).take_while(|&it| !self.is_setup(it));
        let next = ahead.find(|&it| self.is_move(it));
        (next.map(|it| self.color(it))).or_else(|| self.setup(node)?.turn)
    }
}

pub(super) fn illegal(cause: String) -> RecordError {
    RecordError::new(cause).of_kind(RecordErrorKind::IllegalMove)
}

/// The unbounded board is never full: its game ends at a limit, which the error should name.
pub(super) fn explain(error: PositionError, position: &Position) -> PositionError {
    let is_at_limit = position.variant().size() == BoardSize::INFINITE && position.is_full();
    match error {
        PositionError::GameOver if is_at_limit => PositionError::TooManyStones,
        error => error,
    }
}
