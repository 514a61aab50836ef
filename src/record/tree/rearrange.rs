//! Reordering and removing the variations of a tree.

use std::iter;

use super::{NodeId, Record};
use crate::record::RecordError;

impl Record {
    /// The same game with nothing but variation `number`, counted from 1.
    ///
    /// # Errors
    /// If there is no such variation.
    pub fn only_variation(mut self, number: usize) -> Result<Self, RecordError> {
        let path = self.variation_path(number)?;
        for (&parent, &node) in iter::once(&NodeId::ROOT).chain(&path).zip(&path) {
            self.set_children(parent, &[node]);
        }
        self.follow(&path);
        self.drop_unlinked();
        Ok(self)
    }

    /// Makes `node` the first answer to its parent.
    pub(in crate::record) fn put_first(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            let others = self.children(parent).filter(|&it| it != node);
            self.set_children(parent, &iter::once(node).chain(others).collect::<Vec<_>>());
        }
    }

    /// Removes `node` and all that follows it. Nodes that are newer get other numbers, which leaves
    /// those on the path to it as they are.
    pub(in crate::record) fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self.parent(node) {
            let others = self.children(parent).filter(|&it| it != node);
            self.set_children(parent, &others.collect::<Vec<_>>());
            self.drop_unlinked();
        }
    }

    /// Drops the nodes that the root no longer leads to, and keeps the order of the rest.
    fn drop_unlinked(&mut self) {
        let mut numbers = vec![None; self.nodes.len()];
        for node in iter::once(NodeId::ROOT).chain(self.descend(|_| true).map(|it| it.0)) {
            numbers[node.index()] = Some(node);
        }
        for (index, number) in numbers.iter_mut().flatten().enumerate() {
            *number = NodeId::at(index);
        }
        keep_numbered(&mut self.nodes, &numbers);
        keep_numbered(&mut self.lines, &numbers);
        for node in &mut self.nodes {
            for link in [
                &mut node.parent,
                &mut node.first_child,
                &mut node.last_child,
                &mut node.next_sibling,
            ] {
                *link = link.and_then(|it| numbers[it.index()]);
            }
        }
        self.move_count = self.nodes().filter(|&it| self.is_move(it)).count();
    }

    fn set_children(&mut self, parent: NodeId, children: &[NodeId]) {
        for (place, child) in children.iter().enumerate() {
            self.nodes[child.index()].next_sibling = children.get(place + 1).copied();
        }
        let parent = &mut self.nodes[parent.index()];
        parent.first_child = children.first().copied();
        parent.last_child = children.last().copied();
    }
}

fn keep_numbered<T>(items: &mut Vec<T>, numbers: &[Option<NodeId>]) {
    let mut numbers = numbers.iter();
    items.retain(|_| numbers.next().is_some_and(Option::is_some));
}
