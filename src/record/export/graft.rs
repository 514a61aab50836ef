//! Fitting a game to the formats in which moves alternate from the empty board.

use std::iter;

use crate::game::{Color, Move, Point};
use crate::record::limits::Tally;
use crate::record::{NodeId, Record, RecordError};

/// A node has no more distinct answers on 15x15.
const MOST_ANSWERS: usize = 226;

impl Record {
    /// Adds all of `game`, sharing the moves that are here already. Stones that were set up become
    /// moves, and a pass stands wherever a side would move twice.
    pub(super) fn graft(&mut self, game: &Record) -> Result<(), RecordError> {
        Tally::default().add(self.move_count() + game.move_count(), self.note_count())?;
        self.graft_nodes(game, game.descend(|_| true))
    }

    /// The main line from the empty board, with black first.
    pub(super) fn main_line_as_moves(&self) -> Result<Vec<Move>, RecordError> {
        let mut played = Self::blank();
        played.graft_nodes(self, self.continuation(NodeId::ROOT).zip(0..))?;
        Ok(played
            .continuation(NodeId::ROOT)
            .map(|it| played.played(it))
            .collect())
    }

    /// Adds the root of `game` and `nodes`, which come depth first with their depths.
    fn graft_nodes(
        &mut self,
        game: &Record,
        nodes: impl Iterator<Item = (NodeId, usize)>,
    ) -> Result<(), RecordError> {
        let newest = self.newest();
        // The copy of each node on the way down.
        let mut path = vec![NodeId::ROOT];
        let below = nodes.map(|(node, depth)| (node, depth + 1));
        for (node, depth) in iter::once((NodeId::ROOT, 0)).chain(below) {
            path.truncate(depth + 1);
            let mut copy = path[depth];
            if game.is_move(node) {
                if self.color(copy) == game.color(node) {
                    copy = self.answer(copy, Move::Pass, self.newest());
                }
                copy = self.answer(copy, game.played(node), newest);
            } else {
                copy = self.play_setup(copy, game, node, newest)?;
            }
            self.copy_notes(copy, game, node);
            path.push(copy);
        }
        Ok(())
    }

    /// Plays the stones that `node` of `game` sets up after `last`, and returns the new last node.
    fn play_setup(
        &mut self,
        mut last: NodeId,
        game: &Record,
        node: NodeId,
        newest: NodeId,
    ) -> Result<NodeId, RecordError> {
        let Some(setup) = game.setup(node) else {
            return Ok(last);
        };
        let played = self.path(last).into_iter();
        let mut taken: Vec<Point> = played.filter_map(|it| self.played(it).point()).collect();
        taken.sort_unstable();
        if (setup.changes.iter()).any(|it| taken.binary_search(&it.0).is_ok()) {
            return Err(RecordError::beyond(
                "this format",
                "a stone that is taken away",
            ));
        }
        let mut stones = Color::BOTH.map(|color| setup.points(Some(color)).peekable());
        while stones.iter_mut().any(|left| left.peek().is_some()) {
            let next = stones[!self.color(last)].next();
            last = self.answer(last, Move::play_or_pass(next), newest);
        }
        if game.children(node).next().is_none() && setup.turn == Some(self.color(last)) {
            last = self.answer(last, Move::Pass, newest);
        }
        Ok(last)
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
        let (comment, labels) = (game.comment(from), game.labels(from));
        if !comment.is_empty() && self.comment(to) != comment {
            self.notes_mut(to).add_paragraph(comment);
        }
        if !labels.is_empty() && self.labels(to) != labels {
            for (point, text) in labels {
                self.add_label(to, point, text);
            }
        }
    }
}
