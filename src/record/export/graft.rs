//! Fitting a game to the formats in which moves alternate from the empty board.

use crate::game::{Color, Move, Stone};
use crate::record::limits::Tally;
use crate::record::{NodeId, Record, RecordError};

/// A node has no more distinct answers on 15x15.
const MOST_ANSWERS: usize = 226;

impl Record {
    /// Adds all of `game`, sharing the moves that are here already. Stones that were set up become
    /// moves, and a pass stands wherever a side would move twice.
    pub(super) fn graft(&mut self, game: &Record) -> Result<(), RecordError> {
        let (moves, notes) = (self.move_count() + game.move_count(), self.note_count());
        Tally::default()
            .add(moves, notes)
            .map_err(RecordError::new)?;
        let newest = self.newest();
        let mut stones = Color::BOTH.map(|color| {
            let own = game
                .setup
                .iter()
                .filter(move |it| it.1 == Stone::Player(color));
            own.map(|it| it.0).peekable()
        });
        let mut start = NodeId::ROOT;
        while stones.iter_mut().any(|left| left.peek().is_some()) {
            let color = !self.color(start);
            start = self.answer(start, Move::play_or_pass(stones[color].next()), newest);
        }
        if game.move_count() == 0 && game.first == Some(self.color(start)) {
            start = self.answer(start, Move::Pass, newest);
        }
        self.copy_notes(start, game, NodeId::ROOT);
        let mut path = vec![start];
        for (node, ply) in game.walk() {
            path.truncate(ply + 1);
            let mut parent = path[ply];
            if self.color(parent) == game.color(node) {
                parent = self.answer(parent, Move::Pass, self.newest());
            }
            let copy = self.answer(parent, game.played(node), newest);
            self.copy_notes(copy, game, node);
            path.push(copy);
        }
        Ok(())
    }

    /// The node for `played` after `parent`: one that is no newer than `newest`, or a new one.
    fn answer(&mut self, parent: NodeId, played: Move, newest: NodeId) -> NodeId {
        let older = self.children(parent).take_while(|&it| it <= newest);
        let known = older
            .take(MOST_ANSWERS)
            .find(|&it| self.played(it) == played);
        known.unwrap_or_else(|| self.add(parent, !self.color(parent), played))
    }

    fn copy_notes(&mut self, to: NodeId, game: &Record, from: NodeId) {
        let notes = game.notes(from);
        if !notes.comment.is_empty() || !notes.labels.is_empty() {
            let kept = self.notes_mut(to);
            if kept.comment != notes.comment {
                kept.add_paragraph(&notes.comment);
            }
            if kept.labels != notes.labels {
                kept.labels.extend_from_slice(&notes.labels);
            }
        }
    }
}
