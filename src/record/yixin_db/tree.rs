//! Ordering positions into a tree of moves.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use encoding_rs::Encoding;

use super::entry::Entry;
use crate::game::{Color, Move, Point, Position, SparseMap, Stone, Symmetry, Variant};
use crate::record::limits::Tally;
use crate::record::{NodeId, Record, RecordError};

/// For this many moves back, every stone is tried as the last, in search of a known position.
const SEARCHED_PLIES: usize = 4;

/// The Zobrist key of a position under each symmetry of its board. Keys are summed, since two
/// passes must not cancel.
#[derive(Clone, Copy, Default)]
struct Keys([u64; 8]);

impl Keys {
    fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| {
            self.0[at].wrapping_add(other.0[at])
        }))
    }

    fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|at| {
            self.0[at].wrapping_sub(other.0[at])
        }))
    }

    /// The same for every image of the position.
    fn canonical(self) -> u64 {
        self.0.into_iter().fold(u64::MAX, u64::min)
    }
}

pub(super) struct Tree {
    record: Record,
    variant: Variant,
    /// Four symmetries are listed twice.
    symmetries: [Symmetry; 8],
    move_keys: SparseMap<(Color, Move), Keys>,
    /// By canonical key: the node, and the key of the image that the tree shows.
    nodes: SparseMap<u64, (NodeId, u64)>,
}

impl Tree {
    pub(super) fn new(variant: Variant) -> Self {
        let (mut record, all) = (
            Record::blank(),
            Symmetry::all(variant.size()).collect::<Vec<_>>(),
        );
        record.set_variant(variant);
        Self {
            record,
            variant,
            symmetries: std::array::from_fn(|at| all[at % all.len()]),
            move_keys: SparseMap::default(),
            nodes: SparseMap::from_iter([(0, (NodeId::ROOT, 0))]),
        }
    }

    pub(super) fn finish(self) -> Record {
        self.record
    }

    /// Adds the position below one that precedes it, with any moves that lie between.
    pub(super) fn add(
        &mut self,
        entry: &Entry<'_>,
        encoding: &'static Encoding,
        tally: &mut Tally,
    ) -> Result<(), RecordError> {
        let (mut keys, missing) = self.take_back_until_known(entry.moves());
        let notes = entry.notes(encoding);
        let texts = notes.labels.len() + usize::from(!notes.comment.is_empty());
        (tally.add(missing.len(), texts)).map_err(|it| RecordError::at_byte(entry.offset, it))?;

        let (mut node, shown) = self
            .nodes
            .get(&keys.canonical())
            .copied()
            .unwrap_or((NodeId::ROOT, 0));
        let image = keys
            .0
            .iter()
            .position(|&key| key == shown)
            .unwrap_or_default();
        let (symmetry, size) = (self.symmetries[image], self.variant.size());
        let turn = |point: Point| symmetry.apply(point, size);
        for &(color, next) in missing.iter().rev() {
            keys = keys.plus(self.keys_of(color, next));
            node = self
                .record
                .add(node, color, Move::play_or_pass(next.point().map(turn)));
            self.nodes.insert(keys.canonical(), (node, keys.0[image]));
        }
        if texts > 0 {
            let kept = self.record.notes_mut(node);
            kept.add_paragraph(&notes.comment);
            for (point, text) in notes.labels {
                kept.add_label(turn(point), text);
            }
        }
        if !missing.is_empty() {
            self.label_result(node, entry);
        }
        Ok(())
    }

    /// As in RenLib's libraries, a move's result is a label in the position before it.
    fn label_result(&mut self, node: NodeId, entry: &Entry<'_>) {
        if let Some((result, parent)) = entry.result().zip(self.record.parent(node))
            && let Some(point) = self.record.played(node).point()
            && !self
                .record
                .notes(parent)
                .labels
                .iter()
                .any(|it| it.0 == point)
        {
            self.record
                .notes_mut(parent)
                .add_label(point, result.into());
        }
    }

    /// The keys of the position that is reached, and the moves taken back, the last first.
    fn take_back_until_known(&mut self, mut moves: [Vec<Move>; 2]) -> (Keys, Vec<(Color, Move)>) {
        let (mut keys, center) = (Keys::default(), self.variant.size().center());
        for color in Color::BOTH {
            // Games grow outwards.
            moves[color].sort_by_key(|it| it.point().map_or(u32::MAX, |at| at.distance(center)));
            for &next in &moves[color] {
                keys = keys.plus(self.keys_of(color, next));
            }
        }
        let mut missing = Vec::new();
        while !self.nodes.contains_key(&keys.canonical()) {
            let color = Color::BOTH[usize::from(moves[0].len() == moves[1].len())];
            let Some(outermost) = moves[color].len().checked_sub(1) else {
                break;
            };
            let is_searched = missing.len() < SEARCHED_PLIES;
            let chosen = is_searched
                .then(|| self.last_move(&moves, color, keys))
                .flatten();
            let last = moves[color].remove(chosen.unwrap_or(outermost));
            keys = keys.minus(self.keys_of(color, last));
            missing.push((color, last));
        }
        (keys, missing)
    }

    /// Which of `color`'s moves came last: if possible one that is no foul, from a known position.
    fn last_move(&mut self, moves: &[Vec<Move>; 2], color: Color, keys: Keys) -> Option<usize> {
        let (known, unknown): (Vec<_>, Vec<_>) = (0..moves[color].len()).rev().partition(|&at| {
            let before = keys.minus(self.keys_of(color, moves[color][at]));
            self.nodes.contains_key(&before.canonical())
        });
        let mut candidates = known.iter().chain(&unknown).copied();
        if !self.variant.has_fouls(color) {
            return candidates.next();
        }
        let mut position = Position::new(self.variant);
        for color in Color::BOTH {
            for point in moves[color].iter().filter_map(|it| it.point()) {
                position.place(point, Stone::Player(color)).ok()?;
            }
        }
        let is_foul = |point: Point| {
            let mut before = position.clone();
            before.take_back(point).is_ok() && before.is_forbidden(point)
        };
        let mut candidates = candidates.take(SEARCHED_PLIES);
        candidates.find(|&at| !moves[color][at].point().is_some_and(is_foul))
    }

    fn keys_of(&mut self, color: Color, next: Move) -> Keys {
        let (size, hasher) = (
            self.variant.size(),
            BuildHasherDefault::<DefaultHasher>::new(),
        );
        let key =
            |it: Symmetry| hasher.hash_one((color, next.point().map(|at| it.apply(at, size))));
        let keys = self.move_keys.entry((color, next));
        *keys.or_insert_with(|| Keys(self.symmetries.map(key)))
    }
}
