//! From game trees to a book, and back.

use std::cmp::Reverse;

use super::key::{Frame, Keys};
use super::{Book, Id, Link, describe};
use crate::game::{Color, Move, Point, Position, Variant};
use crate::record::{Collection, Finding, NodeId, Record, RecordError};
use crate::search::Score;

/// Marks a tree whose scores are ours, and holds their version.
const TAG: &str = "BK";
const VERSION: &str = "1";
/// Every point of the largest bounded board, and a pass.
const MOST_LINKS: usize = 1025;
/// Past this, a position takes no further game's comment.
const MOST_COMMENT_BYTES: usize = 4096;

/// A position on the way down a tree.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) id: Id,
    pub(super) frame: Frame,
    keys: Keys,
}

impl Book {
    /// Reads a file in any format that [`Record::from_bytes`] does, with all its games and
    /// variations. The first game gives the board and the rule, and those of others are left out. So
    /// is a move that cannot be played, with all that follows it.
    ///
    /// # Errors
    /// If the file cannot be read, or its scores are of a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordError> {
        Self::from_games(&Collection::open(bytes, None)?, None)
    }

    /// The same, but the first game that suits `wanted` gives the board and the rule, if one does.
    pub fn from_games(games: &Collection, wanted: Option<Variant>) -> Result<Self, RecordError> {
        let mut book: Option<Self> = None;
        for game in Self::trees(games) {
            let game = game?;
            let empty = || Self {
                has_rule: game.rule.is_some(),
                ..Self::new(game.assumed_variant())
            };
            book.take_if(|book| wanted.is_some_and(|it| !book.fits(it) && empty().fits(it)));
            let book = book.get_or_insert_with(empty);
            if book.takes(&game) {
                book.add(&game)?;
            }
        }
        let mut book = book.ok_or_else(|| RecordError::empty("game"))?;
        book.back_up();
        Ok(book)
    }

    /// The games of a file, less half a line at the end of a book that was growing when its
    /// machine went down.
    pub fn trees<'a>(
        games: &'a Collection,
    ) -> impl Iterator<Item = Result<Record, RecordError>> + 'a {
        let (mut trees, mut follows_book) = (games.games().peekable(), false);
        std::iter::from_fn(move || {
            let tree = trees.next()?;
            if tree.is_err() && follows_book && games.is_cut_off() && trees.peek().is_none() {
                return None;
            }
            follows_book = tree.as_ref().is_ok_and(Self::is_book);
            Some(tree)
        })
    }

    /// Whether [`Book::to_record`] wrote `tree`.
    pub fn is_book(tree: &Record) -> bool {
        tree.tag(TAG).is_some()
    }

    /// Adds all of `tree`, which must be of this game and begin at the empty board.
    pub fn merge(&mut self, tree: &Record) -> Result<(), RecordError> {
        if !self.takes(tree) {
            let (theirs, ours) = (
                describe(tree.assumed_variant().size(), tree.rule),
                self.game(),
            );
            return Err(RecordError::new(format!(
                "it is for {theirs}, not for {ours}"
            )));
        }
        if tree.start_in(self.variant)? != Position::new(self.variant) {
            return Err(RecordError::new(
                "a book begins with black's move on an empty board",
            ));
        }
        self.add(tree)
    }

    fn takes(&self, tree: &Record) -> bool {
        let rule = tree.rule.unwrap_or(self.variant.rule());
        self.fits(tree.assumed_variant().with_rule(rule))
    }

    fn add(&mut self, tree: &Record) -> Result<(), RecordError> {
        if tree.tag(TAG).is_some_and(|version| version != VERSION) {
            let cause = format!("the book is not of version {VERSION}, which this build reads");
            return Err(RecordError::new(cause));
        }
        let (has_scores, mut position) = (Self::is_book(tree), tree.start_in(self.variant)?);
        self.index.reserve(tree.move_count());
        let mut path = vec![(self.place(&position), Move::Pass)];
        self.annotate(path[0].0, tree, NodeId::ROOT);
        for (node, ply) in tree.walk() {
            while path.len() > ply + 1 {
                position.unmake(path.pop().map_or(Move::Pass, |it| it.1));
            }
            let made = tree.played(node);
            // The path stays too short for all that follows a move that cannot be played.
            if path.len() <= ply || tree.color(node) != position.to_move() {
                continue;
            }
            match made {
                Move::Play(point) if position.play(point).is_err() => continue,
                Move::Play(_) => {}
                Move::Pass => position.set_to_move(!position.to_move()),
            }
            let (place, notes) = (self.link(path[ply].0, made), tree.notes(node));
            self.annotate(place, tree, node);
            if let Some(finding) = notes.finding.filter(|_| has_scores) {
                self.note_finding(place.id, finding);
            }
            path.push((place, made));
        }
        Ok(())
    }

    pub(super) fn place(&mut self, position: &Position) -> Place {
        let keys = Keys::of(position);
        let (id, frame) = self.enter(keys, position.stones().len());
        Place { id, frame, keys }
    }

    /// Finds or adds a move.
    pub(super) fn link(&mut self, from: Place, made: Move) -> Place {
        let keys = from.keys.after(made);
        let stones = usize::from(self.entries[from.id].stones) + usize::from(made != Move::Pass);
        let (id, frame) = self.enter(keys, stones);
        let made = Move::play_or_pass(made.point().map(|it| from.frame.inward(it)));
        let links = &mut self.entries[from.id].links;
        if links.len() < MOST_LINKS && links.iter().all(|link| link.made != made) {
            links.push(Link { made, to: id });
        }
        Place { id, frame, keys }
    }

    /// Of two findings a proof stands, and else the longer search, in whatever order they come.
    pub(super) fn note_finding(&mut self, id: Id, finding: Finding) {
        let weight = |it: &Finding| (Score::from_value(it.score).is_decided(), it.nodes, it.score);
        let kept = &mut self.entries[id].finding;
        *kept = kept.iter().copied().chain([finding]).max_by_key(weight);
    }

    fn annotate(&mut self, place: Place, tree: &Record, node: NodeId) {
        let (comment, labels) = (tree.comment(node), tree.labels(node));
        if comment.is_empty() && labels.is_empty() {
            return;
        }
        let kept = self.entries[place.id].notes.get_or_insert_default();
        if kept.comment.len() < MOST_COMMENT_BYTES && !kept.comment.contains(comment) {
            kept.comment
                .extend((!kept.comment.is_empty()).then_some('\n'));
            kept.comment.push_str(comment);
        }
        let on_board = |it: &&(Point, &str)| self.variant.size().contains(it.0);
        for (point, text) in labels.iter().filter(on_board) {
            let point = place.frame.inward(*point);
            if kept.labels.len() < MOST_LINKS && kept.labels.iter().all(|it| it.0 != point) {
                kept.labels.push((point, (*text).to_owned()));
            }
        }
    }

    /// A tree with no moves, marked as a book.
    pub(super) fn blank_record(&self) -> Record {
        let mut record = Record::new(&Position::new(self.variant));
        record.set_tag(TAG, VERSION.to_owned());
        record
    }

    /// The whole book, with the best move first. A position that several lines reach goes on from
    /// the first of them.
    pub fn to_record(&self) -> Record {
        let (mut record, mut is_written) = (self.blank_record(), vec![false; self.entries.len()]);
        let mut pending = vec![(NodeId::ROOT, Keys::of(&Position::new(self.variant)))];
        while let Some((node, keys)) = pending.pop() {
            let (key, frame) = keys.canonical();
            let id = self.index[&key];
            if std::mem::replace(&mut is_written[id], true) {
                continue;
            }
            if let Some(kept) = &self.entries[id].notes {
                record.notes_mut(node).comment.clone_from(&kept.comment);
                for (point, text) in &kept.labels {
                    record.add_label(node, frame.outward(*point), text);
                }
            }
            let mut links = self.entries[id].links.clone();
            links.sort_by_key(|link| Reverse(link.made.point().and(self.entries[link.to].value)));
            let (color, first) = (!record.color(node), pending.len());
            for link in links {
                let made = Move::play_or_pass(link.made.point().map(|it| frame.outward(it)));
                let (child, next) = (record.add(node, color, made), &self.entries[link.to]);
                if let Some(value) = next.value {
                    let notes = record.notes_mut(child);
                    notes.finding = next.finding;
                    notes.value = Some(if color == Color::Black { value } else { -value }.value());
                }
                pending.push((child, keys.after(made)));
            }
            pending[first..].reverse();
        }
        record
    }
}
