//! The moves and the labels that a book holds at a position.

use std::cmp::Reverse;

use super::key::Keys;
use super::value::is_kept;
use super::{Book, BookMove, Filter, Node, Tally, shelf};
use crate::analyze::Assessment;
use crate::game::{Point, Position, SparseMap, Twins};

/// On the unbounded board, a move that transposes into kept analysis is looked for this near a stone.
const REACH: i32 = 5;

impl Book {
    /// The legal moves that it holds at `position`: the most played first, and then the best. Of twins
    /// there is one. There are none on another board, or under another rule than the one that it names.
    #[must_use]
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        self.moves_among(position, &Filter::default())
    }

    /// The same, counting the games that pass `filter`. If that names a player, only the moves of
    /// those games are given.
    #[must_use]
    pub fn moves_among(&self, position: &Position, filter: &Filter) -> Vec<BookMove> {
        if !self.serves(position) {
            return Vec::new();
        }
        let mut held = self.indexed_moves(position);
        held.extend(shelf::look_up(&self.shelf, position).moves);
        held.retain(|_| filter.player.is_none());
        let held = held.into_iter().map(|point| (point, Tally::default()));
        let mut moves = self.assess(position, held.chain(self.games.moves(position, filter)));
        moves.sort_by_key(|it| Reverse(it.tally.games));
        moves
    }

    /// The moves that have a score, best first.
    pub(super) fn scored_moves(&self, position: &Position) -> Vec<(Point, Assessment)> {
        if !self.serves(position) {
            return Vec::new();
        }
        let held = self.indexed_moves(position).into_iter();
        let moves = self.assess(position, held.map(|point| (point, Tally::default())));
        (moves
            .iter()
            .filter_map(|it| Some((it.point, it.assessment?))))
        .collect()
    }

    /// The moves that were made here, and those that transpose into kept analysis.
    fn indexed_moves(&self, position: &Position) -> Vec<Point> {
        let mut points = Vec::new();
        if let Some((node, frame)) = self.find(position) {
            points.extend(self.answers(node).map(|it| frame.outward(it.0)));
        }
        if self.has_analysis {
            let (keys, size) = (Keys::of(position), position.variant().size());
            let others: Vec<Point> = match size.sides() {
                Some(_) => size.points().filter(|&it| position.is_vacant(it)).collect(),
                None => position.vacancies_near(REACH).into_iter().collect(),
            };
            let value = |point: Point| self.node(keys.after(point.into()))?.value;
            points.extend(
                others
                    .into_iter()
                    .filter(|&it| value(it).is_some_and(is_kept)),
            );
        }
        points
    }

    /// Joins the legal `points` that lead to one position, and sorts them by their scores.
    fn assess(
        &self,
        position: &Position,
        points: impl Iterator<Item = (Point, Tally)>,
    ) -> Vec<BookMove> {
        let (keys, mut moves) = (Keys::of(position), Vec::new());
        let (here, mut places) = (self.node(keys), SparseMap::default());
        for (point, tally) in points.filter(|it| position.is_legal(it.0)) {
            let after = keys.after(point.into());
            let place = *places.entry(after.canonical().0).or_insert_with(|| {
                let worth = |next: &Node| here.map_or(next.value, |it| it.worth(next));
                let assessment = self.node(after).and_then(worth);
                moves.push(BookMove {
                    point,
                    score: assessment.map(|it| it.score),
                    assessment,
                    tally: Tally::default(),
                });
                moves.len() - 1
            });
            moves[place].tally.add(tally);
        }
        moves.sort_by_key(|it| Reverse(it.assessment.as_ref().map(Assessment::merit)));
        moves
    }

    /// The line of best moves from `position`.
    #[must_use]
    pub fn main_line(&self, position: &Position) -> Vec<Point> {
        let mut position = position.clone();
        let next = || {
            let best = self.scored_moves(&position).first().map(|it| it.0);
            let point = best.or_else(|| Some(self.moves(&position).first()?.point))?;
            position.play(point).ok().map(|()| point)
        };
        std::iter::from_fn(next).collect()
    }

    /// Every label that it holds at `position`, whether on a move or not.
    ///
    /// ```
    /// let book = pentad::book::Book::from_bytes(b"(;B[hh];W[ii];B[jh]LB[ih:a3][aa:x];W[ih])")?;
    /// let (position, best) = ("h8 i9 j8".parse()?, "i8".parse()?);
    /// assert_eq!(book.labels(&position), [(best, "a3"), ("a1".parse()?, "x")]);
    /// assert_eq!(book.label(&position, best).as_deref(), Some("a3"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn labels(&self, position: &Position) -> Vec<(Point, &str)> {
        let mut labels = Vec::new();
        if let Some((node, frame)) = self.find(position) {
            let held = node.notes.iter().flat_map(|notes| &notes.labels);
            labels.extend(held.map(|(point, text)| (frame.outward(*point), &**text)));
        }
        if self.serves(position) {
            for label in shelf::look_up(&self.shelf, position).labels {
                if !labels.contains(&label) {
                    labels.push(label);
                }
            }
        }
        labels
    }

    /// The labels of the move on `point` and of its twins, with spaces between them.
    #[must_use]
    pub fn label(&self, position: &Position, point: Point) -> Option<String> {
        let mut labels: Vec<&str> = self.labels_of(position, point).collect();
        labels.dedup();
        (!labels.is_empty()).then(|| labels.join(" "))
    }

    pub(super) fn labels_of(
        &self,
        position: &Position,
        point: Point,
    ) -> impl Iterator<Item = &str> {
        let (labels, twins) = (self.labels(position).into_iter(), Twins::new(position));
        labels
            .filter(move |it| twins.are_alike(it.0, point))
            .map(|it| it.1)
    }

    pub(super) fn node_after(&self, position: &Position, point: Point) -> Option<&Node> {
        self.node(Keys::of(position).after(point.into()))
    }

    fn node(&self, keys: Keys) -> Option<&Node> {
        Some(&self.nodes[*self.index.get(&keys.canonical().0)?])
    }
}
