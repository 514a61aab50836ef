//! From game trees to a book, and back.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::key::{Frame, Keys};
use super::{Book, BookError, Id, Link, kept};
use crate::game::{Color, Move, Position, Variant};
use crate::record::{Collection, Finding, Loss, NodeId, Record, RecordError};
use crate::search::Score;

/// Marks a tree whose scores are ours, and holds their version.
const TAG: &str = "BK";
const VERSION: &str = "2";
const EARLIER_VERSION: &str = "1";
/// Every point of the largest bounded board, and a pass.
const MOST_LINKS: usize = 1025;

/// A position on the way down a tree.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) id: Id,
    pub(super) frame: Frame,
    keys: Keys,
}

impl Book {
    /// Reads a book that is to grow or to learn, and be written again.
    ///
    /// # Errors
    /// If [`Book::to_record`] did not write it, or would not write all that it now holds.
    pub fn reopen(games: &Collection) -> Result<Self, BookError> {
        let mut book: Option<Self> = None;
        for tree in Self::trees(games) {
            let tree = tree?;
            if !Self::is_book(&tree) {
                return Err(BookError::NotABook);
            }
            let variant = tree.variant()?;
            let left_out = book
                .get_or_insert_with(|| Self::new(variant))
                .merge(&tree)?;
            let is_lost = |it: &Loss| !matches!(it, Loss::Property(name) if kept::PROPERTIES.contains(&&**name));
            let extras = tree.extras().into_iter().filter(is_lost);
            let mut lost: Vec<_> = extras.map(|it| it.to_string()).collect();
            lost.extend((left_out > 0).then(|| "moves that cannot be played".to_owned()));
            if !lost.is_empty() {
                return Err(BookError::WouldLose(lost));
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

    pub(super) fn is_book(tree: &Record) -> bool {
        tree.tag(TAG).is_some()
    }

    /// Adds the moves of `tree` with their comments, labels and scores. Where one colour moves twice
    /// in a row, the other passes between. Gives how many moves are left out, because they cannot be
    /// played or follow a setup.
    ///
    /// # Errors
    /// If the tree is of another game or does not begin at the empty board, or its text is garbled.
    pub fn merge(&mut self, tree: &Record) -> Result<usize, BookError> {
        let variant = self.variant_of(tree, tree.rule().is_some());
        if !self.fits(variant) {
            let (tree, book) = (variant, self.variant);
            return Err(BookError::OtherGame { tree, book });
        }
        if !tree.start_in(self.variant)?.stones().is_empty() {
            return Err(BookError::SetUp);
        }
        tree.check_text()?;
        Ok(tree.move_count() - self.add(tree)?)
    }

    /// The game of `tree`, under this book's rule unless it `has_rule` of its own.
    pub(super) fn variant_of(&self, tree: &Record, has_rule: bool) -> Variant {
        let variant = tree.assumed_variant();
        variant.with_rule([self.variant, variant][usize::from(has_rule)].rule())
    }

    /// The position before the first move of `tree`.
    pub(super) fn start_of(&self, tree: &Record) -> Result<Position, RecordError> {
        let mut start = tree.start_in(self.variant)?;
        if start.stones().is_empty() {
            start.set_to_move(Color::Black);
        }
        Ok(start)
    }

    /// Gives how many of the tree's moves it took.
    pub(super) fn add(&mut self, tree: &Record) -> Result<usize, RecordError> {
        if tree
            .tag(TAG)
            .is_some_and(|version| ![EARLIER_VERSION, VERSION].contains(&version))
        {
            let cause =
                format!("the book is not of version 1 or {VERSION}, which this build reads");
            return Err(RecordError::new(cause));
        }
        let (has_scores, mut position) = (Self::is_book(tree), self.start_of(tree)?);
        self.index.reserve(tree.move_count());
        // Each place has the move that led to it, and whose turn it is there.
        let mut path = vec![(self.place(&position), Move::Pass, position.to_move())];
        self.annotate(path[0].0, tree, NodeId::ROOT);
        if has_scores {
            self.read_kept((None, path[0].0), tree, NodeId::ROOT)?;
        }
        let mut taken = 0;
        for (node, ply) in tree.walk() {
            for (_, last, _) in path.drain((ply + 1).min(path.len())..).rev() {
                position.unmake(last);
            }
            // The path stays too short for all that follows a move that cannot be played.
            let Some(&(mut from, _, turn)) = path.get(ply) else {
                continue;
            };
            let (made, color) = (tree.played(node), tree.color(node));
            position.set_to_move(color);
            let is_crowded = self.nodes[from.id].links.len() >= MOST_LINKS;
            if is_crowded || made.point().is_some_and(|it| position.play(it).is_err()) {
                continue;
            }
            if color != turn {
                from = self.link(from, Move::Pass);
            }
            let place = self.link(from, made);
            self.annotate(place, tree, node);
            if has_scores {
                self.read_kept((Some(from), place), tree, node)?;
                if let Some(finding) = tree.notes(node).finding {
                    self.note_finding(place.id, finding);
                }
            }
            path.push((place, made, !color));
            taken += 1;
        }
        Ok(taken)
    }

    pub(super) fn place(&mut self, position: &Position) -> Place {
        let keys = Keys::of(position);
        let (id, frame) = self.enter(keys, position.stones().len());
        Place { id, frame, keys }
    }

    /// Finds or adds a move.
    pub(super) fn link(&mut self, from: Place, made: Move) -> Place {
        let keys = from.keys.after(made);
        let stones = usize::from(self.nodes[from.id].stones) + usize::from(made != Move::Pass);
        let (id, frame) = self.enter(keys, stones);
        let made = Move::play_or_pass(made.point().map(|it| from.frame.inward(it)));
        let links = &mut self.nodes[from.id].links;
        if links.iter().all(|link| link.made != made) {
            links.push(Link { made, to: id });
        }
        Place { id, frame, keys }
    }

    /// Of two findings a win or a loss stands, and else the longer search, in whatever order they come.
    pub(super) fn note_finding(&mut self, id: Id, finding: Finding) {
        let weight = |it: &Finding| {
            let is_decided = Score::from_value(it.score).is_decided();
            (is_decided, it.nodes, it.score, it.weights)
        };
        let kept = &mut self.nodes[id].finding;
        *kept = kept.iter().copied().chain([finding]).max_by_key(weight);
    }

    /// Takes the comments and labels of `node`, and of the nodes after it that only say something.
    fn annotate(&mut self, place: Place, tree: &Record, node: NodeId) {
        let mut pending = SmallVec::<NodeId, 4>::inline([node]);
        while let Some(node) = pending.pop() {
            pending.extend(
                (tree.children(node)).filter(|&it| !tree.is_move(it) && !tree.is_setup(it)),
            );
            let (comment, labels) = (tree.comment(node), tree.labels(node));
            if comment.is_empty() && labels.is_empty() {
                continue;
            }
            let (kept, known) = (
                self.nodes[place.id].notes.get_or_insert_default(),
                &mut self.known_texts,
            );
            kept.add_comment(comment, place.id, known);
            for (point, text) in labels {
                if self.variant.size().contains(point) {
                    kept.add_label(place.frame.inward(point), text, place.id, known);
                }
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
    #[must_use]
    pub fn to_record(&self) -> Record {
        if let Some(indexed) = self.indexed() {
            return indexed.to_record();
        }
        let (mut record, mut is_written) = (self.blank_record(), vec![false; self.nodes.len()]);
        let mut pending = vec![(NodeId::ROOT, Keys::of(&Position::new(self.variant)))];
        while let Some((node, keys)) = pending.pop() {
            let (key, frame) = keys.canonical();
            let id = self.index[&key];
            if std::mem::replace(&mut is_written[id], true) {
                continue;
            }
            if let Some(kept) = &self.nodes[id].notes {
                record.notes_mut(node).comment.clone_from(&kept.comment);
                for (point, text) in &kept.labels {
                    record.add_label(node, frame.outward(*point), text);
                }
            }
            self.write_kept(id, &mut record, node);
            let worth = |link: &Link| {
                self.nodes[id]
                    .worth(&self.nodes[link.to])
                    .map(|it| it.score)
            };
            let mut links = self.nodes[id].links.clone();
            links.sort_by_key(|link| Reverse(link.made.point().and(worth(link))));
            let (color, first) = (!record.color(node), pending.len());
            for link in links {
                let made = Move::play_or_pass(link.made.point().map(|it| frame.outward(it)));
                let (child, next) = (record.add(node, color, made), &self.nodes[link.to]);
                if next.value.is_some() {
                    let notes = record.notes_mut(child);
                    notes.finding = next.finding;
                    notes.value = worth(&link).map(|it| [it, -it][color].value());
                }
                self.write_only_move((id, link.to), &mut record, child);
                pending.push((child, keys.after(made)));
            }
            pending[first..].reverse();
        }
        record
    }
}
