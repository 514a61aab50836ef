//! Following the links between the nodes of a tree.

use std::iter;

use super::{NodeId, Record};
use crate::record::RecordError;

impl Record {
    /// The node before `node`, unless that is the root.
    #[must_use]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node.index()].parent
    }

    /// The nodes that follow `node`, the main line's first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let first = self.nodes[node.index()].first_child;
        iter::successors(first, |child| self.nodes[child.index()].next_sibling)
    }

    /// The nodes from the root, which is left out, to `node`.
    #[must_use]
    pub fn path(&self, node: NodeId) -> Vec<NodeId> {
        let mut path: Vec<_> = iter::successors(Some(node), |&it| self.parent(it)).collect();
        path.pop();
        path.reverse();
        path
    }

    /// The nodes that follow `node` along the first child of each.
    pub(crate) fn continuation(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let first_child = |node: &NodeId| self.nodes[node.index()].first_child;
        iter::successors(first_child(&node), first_child)
    }

    /// Every move that is played on from the root's position, depth first, each with the number of
    /// moves that lead up to it. Moves that follow a later setup are left out.
    pub(crate) fn walk(&self) -> impl Iterator<Item = (NodeId, usize)> {
        // The number of moves on the way to each depth.
        let mut plies = vec![0];
        let nodes = self.descend(|node| self.is_move(node) || !self.is_setup(node));
        nodes.filter_map(move |(node, depth)| {
            let (ply, is_move) = (plies[depth], self.is_move(node));
            plies.truncate(depth + 1);
            plies.push(ply + usize::from(is_move));
            is_move.then_some((node, ply))
        })
    }

    /// The nodes below the root, depth first, each with the number of such nodes above it. It goes
    /// below a node only if it `may_enter` it.
    pub(in crate::record) fn descend(
        &self,
        may_enter: impl Fn(NodeId) -> bool,
    ) -> impl Iterator<Item = (NodeId, usize)> {
        let first = self.nodes[0].first_child.map(|node| (node, 0_usize));
        iter::successors(first, move |&(mut node, mut depth)| {
            if let Some(child) = self.nodes[node.index()].first_child
                && may_enter(node)
            {
                return Some((child, depth + 1));
            }
            loop {
                if let Some(sibling) = self.nodes[node.index()].next_sibling {
                    return Some((sibling, depth));
                }
                (node, depth) = (self.parent(node)?, depth.checked_sub(1)?);
            }
        })
    }

    /// The last node of each variation, the main line's first.
    pub(in crate::record) fn leaves(&self) -> impl Iterator<Item = NodeId> {
        let nodes = iter::once(NodeId::ROOT).chain(self.descend(|_| true).map(|it| it.0));
        nodes.filter(|node| self.nodes[node.index()].first_child.is_none())
    }

    /// The nodes of variation `number`, from the first. The main line is number 1.
    pub(crate) fn variation_path(&self, number: usize) -> Result<Vec<NodeId>, RecordError> {
        let end = (number.checked_sub(1)).and_then(|skipped| self.leaves().nth(skipped));
        (end.map(|end| self.path(end)))
            .ok_or_else(|| RecordError::missing("variation", number, self.leaves().count()))
    }
}
