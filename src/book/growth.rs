//! Growing a book, best first.
//!
//! Each search adds one move to one position: the best that the book lacks there. The position is
//! the one nearest to best play, where a line is as far as the points that its moves give away,
//! plus a toll for each ply. Books call this drop-out expansion.

use super::tree::Place;
use super::{Book, Node};
use crate::game::{Move, Point, Position, Twins};
use crate::limits::Limits;
use crate::record::{Finding, Record};
use crate::search::{Engine, Score};

/// A line one ply longer is as far as one that gives away so many points.
const PLY_TOLL: i32 = 20;
/// The same for each move that a position has already.
const WIDTH_TOLL: i32 = 10;
/// Scores past this all mean the same.
const CLEAR_LEAD: i32 = 1000;

/// What to do at a position, on the way to the next search.
enum Task {
    Search,
    /// In the canonical image.
    Follow(Point),
}

impl Book {
    /// Makes one search at or below the position after `start`, which must be legal moves, and
    /// gives the line that it added. There is none if all is decided, or the search was stopped.
    pub fn grow(&mut self, engine: &mut Engine, start: &[Move], limits: &Limits) -> Option<Record> {
        loop {
            let mut line = self.blank_record();
            let (position, path) = self.descend(start, &mut line)?;
            let last = path[path.len() - 1];
            let found = (self.task(&self.nodes[last.id]))
                .and_then(|_| self.search(engine, &position, last, limits));
            if limits.stop.is_raised() {
                return None;
            }
            if let Some((point, finding)) = found {
                let next = self.link(last, point.into());
                self.note_finding(next.id, finding);
                self.refresh(next.id);
                let node = line.push(point.into());
                line.notes_mut(node).finding = Some(finding);
            } else {
                self.nodes[last.id].is_complete = true;
            }
            // Other lines to these positions catch up when they are next walked, or at `back_up`.
            path.iter().rev().for_each(|place| self.refresh(place.id));
            if found.is_some() {
                return Some(line);
            }
        }
    }

    /// The position that is due, and the way to it, which also goes into `line`.
    fn descend(&mut self, start: &[Move], line: &mut Record) -> Option<(Position, Vec<Place>)> {
        let mut position = Position::new(self.variant);
        let mut path = vec![self.place(&position)];
        loop {
            let (ply, here) = (path.len() - 1, path[path.len() - 1]);
            self.refresh(here.id);
            let made = match (start.get(ply), self.task(&self.nodes[here.id])) {
                (Some(&made), _) => made,
                (None, None) if ply == start.len() => return None,
                (None, Some((Task::Follow(point), _))) => here.frame.outward(point).into(),
                (None, _) => return Some((position, path)),
            };
            position.replay(made).ok()?;
            line.push(made);
            let next = self.link(here, made);
            path.push(next);
            if position.last_move_ends_game() {
                let end = &mut self.nodes[next.id];
                (end.is_complete, end.is_over) = (true, true);
            }
        }
    }

    /// The best legal move that `place` lacks.
    fn search(
        &self,
        engine: &mut Engine,
        position: &Position,
        place: Place,
        limits: &Limits,
    ) -> Option<(Point, Finding)> {
        let twins = Twins::new(position);
        let known = self
            .answers(&self.nodes[place.id])
            .map(|it| place.frame.outward(it.0));
        let known = known.flat_map(|point| twins.of(point).into_iter().chain([point]));
        let mut limits = limits.clone().exclude(known);
        limits.twins = twins;
        let analysis = engine.search(position, &limits).ok()?;
        let finding = Finding {
            score: analysis.score().value(),
            nodes: analysis.nodes,
            weights: Some(engine.weights_checksum(position.variant())),
        };
        position
            .is_legal(analysis.best())
            .then_some((analysis.best(), finding))
    }

    /// How far the nearest search lies that is still to be made at or below `node`.
    pub(super) fn distance(&self, node: &Node) -> Option<i32> {
        self.task(node).map(|it| it.1)
    }

    /// The nearest way to a search, and how far it is. A decided position needs none.
    fn task(&self, node: &Node) -> Option<(Task, i32)> {
        if node.value.is_some_and(|it| it.score.is_decided()) {
            return None;
        }
        let score = |node: &Node| node.value.map(|it| it.score);
        let ceiling = self.ceiling(node).map(|it| it.score);
        let best = self
            .answers(node)
            .filter_map(|it| score(it.1))
            .max()
            .max(ceiling);
        let points = |score: Score| score.value().clamp(-CLEAR_LEAD, CLEAR_LEAD);
        let given_away = |score: Option<Score>| {
            best.zip(score)
                .map_or(0, |(best, score)| points(best) - points(score))
        };
        let follow = self.answers(node).filter_map(|(point, next)| {
            Some((
                Task::Follow(point),
                next.distance? + given_away(score(next)) + PLY_TOLL,
            ))
        });
        // While a move has not been looked into, it stands for all that are worse.
        let is_untried = |(_, next): (Point, &Node)| {
            next.finding.is_some() && next.links.is_empty() && next.distance.is_some()
        };
        let may_widen = node.wants_more()
            && !ceiling.is_some_and(Score::is_loss)
            && !self.answers(node).any(is_untried);
        let width = node.links.len() as i32;
        let search = may_widen.then(|| (Task::Search, given_away(ceiling) + WIDTH_TOLL * width));
        search.into_iter().chain(follow).min_by_key(|it| it.1)
    }
}

impl Node {
    /// A first stone beside the centre would only repeat the centre's lines.
    pub(super) fn wants_more(&self) -> bool {
        !self.is_complete && (self.stones > 0 || self.links.is_empty())
    }
}
