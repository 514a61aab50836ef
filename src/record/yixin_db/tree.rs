//! Ordering positions into a tree of moves.

use super::entry::StoredPosition;
use crate::game::{Color, Move, Point, Position, SparseMap, Stone, SymmetricKey, Variant};
use crate::record::limits::Tally;
use crate::record::{NodeId, Record, RecordError};
use crate::text::Decoder;

/// For this many moves back, every stone is tried as the last, in search of a known position.
const SEARCHED_PLIES: usize = 4;

pub(super) struct Tree {
    record: Record,
    variant: Variant,
    /// By canonical key: the node, and the key of the image that the tree shows.
    nodes: SparseMap<u64, (NodeId, u64)>,
}

impl Tree {
    pub(super) fn new(variant: Variant) -> Self {
        let mut record = Record::blank();
        record.set_variant(variant);
        Self {
            record,
            variant,
            nodes: SparseMap::from_iter([(0, (NodeId::ROOT, 0))]),
        }
    }

    pub(super) fn finish(self) -> Record {
        self.record
    }

    /// Adds the position below one that precedes it, with any moves that lie between.
    pub(super) fn add(
        &mut self,
        entry: &StoredPosition<'_>,
        decoder: &mut Decoder,
        tally: &mut Tally,
    ) -> Result<(), RecordError> {
        let (mut keys, missing) = self.take_back_until_known(entry.moves());
        let (comment, labels) = entry.annotations(decoder);
        let texts = labels.len() + usize::from(!comment.is_empty());
        (tally.add(missing.len(), texts))
            .map_err(|it| it.within(format!("byte {}", entry.offset)))?;

        let (mut node, shown) = self
            .nodes
            .get(&keys.canonical().0)
            .copied()
            .unwrap_or((NodeId::ROOT, 0));
        let image = keys.images().position(|it| it.0 == shown).unwrap_or(0);
        let shown_image = |keys: SymmetricKey| keys.images().nth(image).expect("it was found");
        let (symmetry, size) = (shown_image(keys).1, self.variant.size());
        let turn = |point: Point| symmetry.apply(point, size);
        for &(color, next) in missing.iter().rev() {
            keys = keys.with(next.point(), Stone::Player(color));
            node = self
                .record
                .add(node, color, Move::play_or_pass(next.point().map(turn)));
            self.nodes
                .insert(keys.canonical().0, (node, shown_image(keys).0));
        }
        if !comment.is_empty() {
            self.record.notes_mut(node).add_paragraph(&comment);
        }
        for (point, text) in labels {
            self.record.add_label(node, turn(point), &text);
        }
        if !missing.is_empty() {
            self.label_result(node, entry);
        }
        Ok(())
    }

    /// As in RenLib's libraries, a move's result is a label in the position before it.
    fn label_result(&mut self, node: NodeId, entry: &StoredPosition<'_>) {
        if let Some((result, parent)) = entry.result().zip(self.record.parent(node))
            && let Some(point) = self.record.played(node).point()
            && !self.record.labels(parent).iter().any(|it| it.0 == point)
        {
            self.record.add_label(parent, point, &result.to_string());
        }
    }

    /// The keys of the position that is reached, and the moves taken back, the last first.
    fn take_back_until_known(
        &self,
        mut moves: [Vec<Move>; 2],
    ) -> (SymmetricKey, Vec<(Color, Move)>) {
        let size = self.variant.size();
        let (mut keys, center) = (SymmetricKey::new(size), size.center());
        for color in Color::BOTH {
            // Games grow outwards.
            moves[color].sort_by_key(|it| it.point().map_or(u32::MAX, |at| at.distance(center)));
            for &next in &moves[color] {
                keys = keys.with(next.point(), Stone::Player(color));
            }
        }
        let mut missing = Vec::new();
        while !self.nodes.contains_key(&keys.canonical().0) {
            let color = Color::BOTH[usize::from(moves[0].len() == moves[1].len())];
            let Some(outermost) = moves[color].len().checked_sub(1) else {
                break;
            };
            let is_searched = missing.len() < SEARCHED_PLIES;
            let chosen = is_searched
                .then(|| self.last_move(&moves, color, keys))
                .flatten();
            let last = moves[color].remove(chosen.unwrap_or(outermost));
            keys = keys.without(last.point(), Stone::Player(color));
            missing.push((color, last));
        }
        (keys, missing)
    }

    /// Which of `color`'s moves came last: if possible one that is no foul, from a known position.
    fn last_move(&self, moves: &[Vec<Move>; 2], color: Color, keys: SymmetricKey) -> Option<usize> {
        let (known, unknown): (Vec<_>, Vec<_>) = (0..moves[color].len()).rev().partition(|&at| {
            let before = keys.without(moves[color][at].point(), Stone::Player(color));
            self.nodes.contains_key(&before.canonical().0)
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
}
