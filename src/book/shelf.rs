//! Looking a position up in a tree that is too large to index.

use super::images::{Images, Orientations};
use crate::game::{Color, Point, Position, Stone};
use crate::record::{NodeId, Record};

/// A tree, as its file was read.
#[derive(Clone, Debug)]
pub(super) struct Shelved {
    pub(super) tree: Record,
    pub(super) start: Position,
}

/// The moves and the labels that the trees hold at a position.
#[derive(Default)]
pub(super) struct Entries<'a> {
    pub(super) moves: Vec<Point>,
    pub(super) labels: Vec<(Point, &'a str)>,
}

/// A node whose stones all belong to the position.
#[derive(Clone, Copy)]
struct Visit {
    node: NodeId,
    orientations: Orientations,
    stones: usize,
    to_move: Color,
}

pub(super) fn look_up<'a>(shelf: &'a [Shelved], position: &Position) -> Entries<'a> {
    let mut entries = Entries::default();
    if !shelf.is_empty() {
        let images = Images::of(position);
        for shelved in shelf {
            shelved.look_up(position, &images, &mut entries);
        }
    }
    entries
}

impl Shelved {
    fn look_up<'a>(&'a self, position: &Position, images: &Images, entries: &mut Entries<'a>) {
        let (tree, size) = (&self.tree, position.variant().size());
        let matching = |&(point, stone): &(Point, Stone)| match stone {
            Stone::Player(color) => images.with_stone(point, color),
            Stone::Neutral => 0,
        };
        let set_up = self.start.stones().iter().map(matching);
        let mut pending = vec![Visit {
            node: NodeId::ROOT,
            orientations: set_up.fold(images.all(), |all, it| all & it),
            stones: self.start.stones().len(),
            to_move: self.start.to_move(),
        }];
        while let Some(visit) = pending.pop().filter(|it| it.orientations != 0) {
            let is_whole = visit.stones == position.stones().len();
            let carry = |point| {
                size.contains(point)
                    .then(|| images.carry(point, visit.orientations))
            };
            if is_whole && visit.to_move == position.to_move() {
                let labels = tree.labels(visit.node).into_iter();
                (entries.labels).extend(labels.filter_map(|it| Some((carry(it.0)?, it.1))));
            }
            let first = pending.len();
            for child in tree.children(visit.node) {
                let (color, point) = (tree.color(child), tree.played(child).point());
                if is_whole && color == position.to_move() {
                    entries.moves.extend(point.and_then(carry));
                }
                pending.extend(self.enter(visit, child, images));
            }
            pending[first..].reverse();
        }
    }

    /// The visit of `node`, if the position has its stone too.
    fn enter(&self, parent: Visit, node: NodeId, images: &Images) -> Option<Visit> {
        let (tree, mut visit) = (&self.tree, Visit { node, ..parent });
        if !tree.is_move(node) {
            return (!tree.is_setup(node)).then_some(visit);
        }
        visit.to_move = !tree.color(node);
        let Some(point) = tree.played(node).point() else {
            return Some(visit);
        };
        visit.stones += 1;
        visit.orientations &= images.with_stone(point, tree.color(node));
        let is_vacant = || {
            let mut earlier = std::iter::successors(Some(parent.node), |&it| tree.parent(it));
            self.start.is_vacant(point) && earlier.all(|it| tree.played(it).point() != Some(point))
        };
        (visit.orientations != 0 && is_vacant()).then_some(visit)
    }
}
