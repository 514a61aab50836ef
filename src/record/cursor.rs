//! A place in a record, with the moves up to it checked.

use super::{NodeId, Record, RecordError};
use crate::game::{Move, Position, PositionError};

/// A [`Record`], and a position in it that is known to be legal. Playing on adds to the record: a
/// move that it does not hold there starts a variation.
///
/// ```
/// use pentad::{Cursor, Move, Point, Position, Variant};
///
/// let mut game = Cursor::new(Position::new(Variant::default()));
/// game.play(Point::new(7, 7))?;
/// game.play(Point::new(8, 8))?;
/// assert_eq!(game.back(), Some(Move::Play(Point::new(8, 8))));
/// game.play(Move::Pass)?;
/// assert_eq!(game.moves().len(), 2);
/// assert_eq!(game.position().to_string(), "15x15 freestyle: h8 pass");
/// assert!(game.record().to_sgf().ends_with(";B[hh]\n(;W[ii])\n(;W[]))\n"));
/// # Ok::<(), pentad::PositionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cursor {
    pub(super) record: Record,
    node: NodeId,
    moves: Vec<Move>,
    position: Position,
}

impl Record {
    /// The position before the first move, from which a cursor can [enter](Cursor::enter) any
    /// variation.
    ///
    /// # Errors
    /// As [`Record::variant`], or if the stones cannot be set up.
    pub fn into_start(self) -> Result<Cursor, RecordError> {
        Cursor::after(self, &[])
    }

    /// The end of the main line.
    ///
    /// # Errors
    /// As [`Record::variation`].
    pub fn main_line(&self) -> Result<Cursor, RecordError> {
        self.variation(1)
    }

    /// The end of variation `number`, counted from 1 in the order of the file. The cursor has a
    /// copy of the record.
    ///
    /// # Errors
    /// If there is no such variation, or a move in it cannot be played.
    pub fn variation(&self, number: usize) -> Result<Cursor, RecordError> {
        Cursor::after(self.clone(), &self.variation_path(number)?)
    }
}

impl Cursor {
    /// A new record, in which the stones of `start` are set up.
    #[must_use]
    pub fn new(start: Position) -> Self {
        Self {
            record: Record::new(&start),
            node: NodeId::ROOT,
            moves: Vec::new(),
            position: start,
        }
    }

    /// Replays `path`, which is a variation of `record` or the beginning of one.
    pub fn after(record: Record, path: &[NodeId]) -> Result<Self, RecordError> {
        let mut position = record.start()?;
        for (number, &node) in (1..).zip(path) {
            replay(&record, node, number, &mut position)?;
        }
        Ok(Self {
            node: path.last().copied().unwrap_or(NodeId::ROOT),
            moves: path.iter().map(|&node| record.played(node)).collect(),
            record,
            position,
        })
    }

    /// The whole record.
    #[must_use]
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The position here.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves that lead here. Stones that were set up are no moves.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Makes a move or a pass.
    ///
    /// # Errors
    /// As [`Position::make`].
    pub fn play(&mut self, next: impl Into<Move>) -> Result<(), PositionError> {
        let (next, color, record) = (next.into(), self.position.to_move(), &mut self.record);
        self.position.make(next)?;
        let is_next =
            |&child: &NodeId| (record.color(child), record.played(child)) == (color, next);
        let known = record.children(self.node).find(is_next);
        self.node = known.unwrap_or_else(|| record.add(self.node, color, next));
        self.moves.push(next);
        Ok(())
    }

    /// Steps back over the last move, if there is one. It stays in the record.
    pub fn back(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.node = self.record.parent(self.node)?;
        self.position.unmake(last);
        let passes = self.moves.iter().rev().take_while(|&&it| it == Move::Pass);
        self.position.passes = passes.take(2).count() as u8;
        Some(last)
    }

    /// The node of the last move, or the root.
    #[must_use]
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// Steps on to `child`, a move that the record holds here.
    ///
    /// # Errors
    /// If it is no answer to the last move, or cannot be played.
    pub fn enter(&mut self, child: NodeId) -> Result<(), RecordError> {
        if self.record.parent(child) != Some(self.node) {
            return Err(RecordError::new("that move does not follow this one"));
        }
        let number = self.moves.len() + 1;
        replay(&self.record, child, number, &mut self.position)?;
        self.moves.push(self.record.played(child));
        self.node = child;
        Ok(())
    }

    /// Makes the moves that lead here the beginning of the main line.
    ///
    /// ```
    /// let mut game = pentad::Record::from_bytes(b"(;B[hh](;W[ii];B[jj])(;W[hi]))")?.variation(2)?;
    /// game.promote();
    /// game.set_comment("Direct");
    /// assert!(game.record().to_sgf().ends_with("(;W[hi]C[Direct])\n(;W[ii]\n;B[jj]))\n"));
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    pub fn promote(&mut self) {
        for node in self.record.path(self.node) {
            self.record.put_first(node);
        }
    }

    /// Steps back over the last move, and removes it from the record with all that follows it.
    ///
    /// ```
    /// let sgf = b"(;B[hh](;W[ii]C[Gone];B[jj])(;W[hi];B[hj]C[Kept]))";
    /// let mut game = pentad::Record::from_bytes(sgf)?.main_line()?;
    /// game.back();
    /// game.prune();
    /// assert_eq!((game.moves().len(), game.record().move_count()), (1, 3));
    /// assert!(game.record().to_sgf().ends_with(";B[hh];W[hi]\n;B[hj]C[Kept])\n"));
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    pub fn prune(&mut self) {
        let last = self.node;
        self.back();
        self.record.remove(last);
    }

    /// Replaces the comment on the last move, or at the start on the game.
    pub fn set_comment(&mut self, text: &str) {
        text.clone_into(&mut self.record.notes_mut(self.node).comment);
    }

    /// Adds a paragraph to the comment on the last move, or at the start on the game.
    pub(crate) fn add_comment(&mut self, text: &str) {
        self.record.notes_mut(self.node).add_paragraph(text);
    }

    /// The position before the first move.
    #[must_use]
    pub fn start(&self) -> Position {
        let mut position = self.position.clone();
        for &last in self.moves.iter().rev() {
            position.unmake(last);
        }
        position
    }

    /// A record of nothing but the players, the steps that lead here and the result.
    pub fn to_plain_record(&self) -> Record {
        let mut record = Record::new(&self.start());
        record.names.clone_from(&self.record.names);
        record.is_engine = self.record.is_engine;
        (self.record.path(self.node).into_iter()).fold(NodeId::ROOT, |parent, node| {
            record.add(parent, self.record.color(node), self.record.played(node))
        });
        if let Some(opening) = self.opening() {
            record.set_opening(&opening);
        }
        if let Some(outcome) = self.position.outcome() {
            record.conclude(outcome, None);
        }
        record
    }
}

/// Plays the move of `node`, which is move `number` of its variation.
fn replay(
    record: &Record,
    node: NodeId,
    number: usize,
    position: &mut Position,
) -> Result<(), RecordError> {
    let fault = |cause| RecordError::at(record.line(node), format!("move {number}: {cause}"));
    let (color, rule) = (record.color(node), position.variant().rule());
    if color != position.to_move() {
        return Err(fault(format!("{color} moves twice in a row")));
    }
    (position.replay(record.played(node))).map_err(|error| match error {
        PositionError::GameOver => fault(format!("under the {rule} rule {error}")),
        _ => fault(error.to_string()),
    })
}
