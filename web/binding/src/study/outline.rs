//! The part of a tree that is worth drawing.

use pentad::{Color, NodeId, Point};
use serde::Serialize;
use tsify::Tsify;

use super::Walk;

/// A tree of up to so many moves is drawn whole.
const SMALL_TREE: usize = 400;
/// Of a larger one: the line, and the other answers here and so many moves back.
const OPEN_PLIES: usize = 2;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OutlineNode {
    /// Its parent's place in the outline. The root comes first, and has none.
    parent: Option<usize>,
    /// Its place among its parent's answers.
    branch: usize,
    ply: usize,
    color: Color,
    point: Option<Point>,
    is_on_line: bool,
    has_comment: bool,
    /// Whether some of its answers are left out.
    is_folded: bool,
}

/// Depth first.
pub fn outline(walk: &Walk) -> Vec<OutlineNode> {
    let (record, line, here) = (walk.cursor.record(), walk.line(), walk.nodes().len());
    let is_small = record.move_count() <= SMALL_TREE;
    let (mut nodes, mut waiting) = (Vec::new(), vec![(NodeId::ROOT, None, 0, 0)]);
    while let Some((node, parent, branch, ply)) = waiting.pop() {
        let is_on_line = ply == 0 || line.get(ply - 1) == Some(&node);
        let is_open = is_small || is_on_line && (ply..=ply + OPEN_PLIES).contains(&here);
        let (first, mut is_folded) = (waiting.len(), false);
        for (branch, child) in record.children(node).enumerate() {
            if is_open || line.get(ply) == Some(&child) {
                waiting.push((child, Some(nodes.len()), branch, ply + 1));
            } else {
                is_folded = true;
            }
        }
        waiting[first..].reverse();
        nodes.push(OutlineNode {
            parent,
            branch,
            ply,
            color: record.color(node),
            point: record.played(node).point(),
            is_on_line,
            has_comment: !record.comment(node).is_empty(),
            is_folded,
        });
    }
    nodes
}
