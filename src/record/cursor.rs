//! A place in a record, with the moves up to it checked.

use super::replay::explain;
use super::{NodeId, Record, RecordError};
use crate::game::{Color, Move, Position, PositionError};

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
    /// Since the last setup.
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
        let (mut copy, path) = (self.clone(), self.variation_path(number)?);
        copy.follow(&path);
        Cursor::after(copy, &path)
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
    pub(crate) fn after(record: Record, path: &[NodeId]) -> Result<Self, RecordError> {
        Ok(Self {
            position: record.replay(path, record.variant()?)?,
            node: path.last().copied().unwrap_or(NodeId::ROOT),
            moves: moves_since_setup(&record, path),
            record,
        })
    }

    /// The whole record.
    #[must_use]
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The record, without the cursor.
    #[must_use]
    pub fn into_record(self) -> Record {
        self.record
    }

    /// The position here.
    #[must_use]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves that lead here from the [start](Cursor::start).
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Makes a move or a pass.
    ///
    /// # Errors
    /// As [`Position::make`].
    pub fn play(&mut self, next: impl Into<Move>) -> Result<(), PositionError> {
        let (next, color) = (next.into(), self.position.to_move());
        (self.position.make(next)).map_err(|error| explain(error, &self.position))?;
        self.note_move(color, next);
        Ok(())
    }

    /// As [`Cursor::play`], for a caller who knows that the game is not over.
    pub(crate) fn play_unjudged(&mut self, next: Move) -> Result<(), PositionError> {
        let color = self.position.to_move();
        self.position.replay(next)?;
        self.note_move(color, next);
        Ok(())
    }

    /// Goes to the node of a move that has been made, and adds one if the record has none.
    fn note_move(&mut self, color: Color, next: Move) {
        let record = &mut self.record;
        // The move may stand below nodes that only say something.
        let mut parents = vec![self.node];
        let mut known = None;
        while let Some(parent) = parents.pop().filter(|_| known.is_none()) {
            let is_next = |&it: &NodeId| (record.color(it), record.played(it)) == (color, next);
            known = record
                .children(parent)
                .filter(|&it| record.is_move(it))
                .find(is_next);
            let is_remark = |&it: &NodeId| !record.is_move(it) && !record.is_setup(it);
            parents.extend(record.children(parent).filter(is_remark));
        }
        self.node = known.unwrap_or_else(|| record.add(self.node, color, next));
        self.moves.push(next);
    }

    /// Steps back over the last move, unless the cursor is at the [start](Cursor::start). The move
    /// stays in the record.
    pub fn back(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        while !self.record.is_move(self.node) {
            self.node = self.record.parent(self.node)?;
        }
        self.node = self.record.parent(self.node)?;
        self.position.unmake(last);
        let passes = self.moves.iter().rev().take_while(|&&it| it == Move::Pass);
        self.position.passes = passes.take(2).count() as u8;
        Some(last)
    }

    /// Steps back over the last node, be it a move or not, and says whether there was one.
    ///
    /// ```
    /// let mut game = pentad::Record::from_bytes(b"(;B[hh];AE[hh]AW[aa][bb])")?.main_line()?;
    /// assert_eq!((game.position().stones().len(), game.back()), (2, None));
    /// assert!(game.up());
    /// assert_eq!(game.position().to_string(), "15x15 freestyle: h8");
    /// # Ok::<(), pentad::RecordError>(())
    /// ```
    pub fn up(&mut self) -> bool {
        let Some(parent) = self.record.parent(self.node) else {
            return false;
        };
        if self.record.is_move(self.node) {
            return self.back().is_some();
        }
        if self.record.is_setup(self.node) {
            let path = self.record.path(parent);
            let Ok(position) = self.record.replay(&path, self.position.variant()) else {
                return false;
            };
            (self.position, self.moves) = (position, moves_since_setup(&self.record, &path));
        }
        self.node = parent;
        true
    }

    /// The node that the cursor is at.
    #[must_use]
    pub fn node(&self) -> NodeId {
        self.node
    }

    /// Steps on to `child`, a node that the record holds here.
    ///
    /// # Errors
    /// If it is no answer to the last move, or cannot be played.
    pub fn enter(&mut self, child: NodeId) -> Result<(), RecordError> {
        if self.record.parent(child) != Some(self.node) {
            return Err(RecordError::new("that move does not follow this one"));
        }
        if self.record.is_move(child) {
            self.record.apply(child, &mut self.position)?;
            self.moves.push(self.record.played(child));
        } else if self.record.is_setup(child) {
            let mut changed = self.position.clone();
            self.record.apply(child, &mut changed)?;
            (self.position, self.moves) = (changed, Vec::new());
        }
        self.node = child;
        Ok(())
    }

    /// Goes to any node of the record, by the shortest way.
    ///
    /// # Errors
    /// If a move on the way cannot be played. The cursor then stands before it.
    pub fn go_to(&mut self, node: NodeId) -> Result<(), RecordError> {
        let (here, there) = (self.record.path(self.node), self.record.path(node));
        let shared = here
            .iter()
            .zip(&there)
            .take_while(|it| it.0 == it.1)
            .count();
        for _ in shared..here.len() {
            self.up();
        }
        there[shared..]
            .iter()
            .try_for_each(|&next| self.enter(next))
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
        let main_line: Vec<_> = self.record.continuation(NodeId::ROOT).collect();
        self.record.follow(&main_line);
    }

    /// Makes the way here the whole main line. If anything follows, it becomes variations, beside a
    /// node that holds only `remark`.
    pub(crate) fn end_main_line(&mut self, remark: &str) {
        if self.record.children(self.node).next().is_some() {
            self.node = self.record.add_empty(self.node);
            self.set_comment(remark);
        }
        self.promote();
    }

    /// Whether the main line leads here, and has no further move.
    pub(crate) fn is_at_end_of_main_line(&self) -> bool {
        let record = &self.record;
        let mut rest = record.continuation(NodeId::ROOT);
        let is_on_it = (record.path(self.node).into_iter()).all(|it| rest.next() == Some(it));
        is_on_it && !rest.any(|it| record.is_move(it))
    }

    /// Steps back over the last node, and removes it from the record with all that follows it.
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
        self.up();
        self.record.remove(last);
    }

    /// Replaces the comment on the last move, or at the start on the game.
    pub fn set_comment(&mut self, text: &str) {
        text.clone_into(&mut self.record.notes_mut(self.node).comment);
    }

    /// As [`Record::reread`].
    pub fn reread(&mut self, before: &Record, after: &Record) {
        self.record.reread(before, after);
    }

    /// Adds a paragraph to the comment on the last move, or at the start on the game.
    pub(crate) fn add_comment(&mut self, text: &str) {
        self.record.notes_mut(self.node).add_paragraph(text);
    }

    /// The position before the first move, or after the last setup on the way here.
    #[must_use]
    pub fn start(&self) -> Position {
        let mut position = self.position.clone();
        for &last in self.moves.iter().rev() {
            position.unmake(last);
        }
        position
    }

    /// A record of nothing but the players, the steps that lead here and the result.
    #[must_use]
    pub fn to_plain_record(&self) -> Record {
        let mut record = Record::new(&self.start());
        record.names = Color::BOTH.map(|color| self.record.name(color).map(str::to_owned));
        record.is_engine = self.record.is_engine;
        let mut color = self.start().to_move();
        for &next in &self.moves {
            record.add(record.newest(), color, next);
            color = !color;
        }
        if let Some(opening) = self.opening() {
            record.set_opening(&opening);
        }
        if let Some(outcome) = self.position.outcome() {
            record.set_result(outcome);
        }
        record
    }
}

fn moves_since_setup(record: &Record, path: &[NodeId]) -> Vec<Move> {
    let since = path
        .rsplit(|&node| record.is_setup(node))
        .next()
        .unwrap_or_default();
    let moves = since.iter().filter(|&&node| record.is_move(node));
    moves.map(|&node| record.played(node)).collect()
}
