//! The window, depth and type of a node.

use super::depth::Depth;
use super::score::Margin;
use super::stance::Stance;
use super::table::Entry;
use super::{Score, tunables};

/// What a node is expected to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NodeType {
    /// On the best line: its exact score is wanted.
    Pv,
    /// One move will refute it.
    Cut,
    /// No move will be good enough.
    All,
}

/// The question put to a position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) depth: Depth,
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) kind: NodeType,
    /// By the window that it began with.
    pub(super) stance: Stance,
}

impl Node {
    pub(super) fn new(kind: NodeType, depth: Depth, alpha: Score, beta: Score) -> Self {
        Self {
            depth,
            alpha,
            beta,
            kind,
            stance: Stance::between(alpha, beta),
        }
    }

    /// The same question, put to the opponent after a move.
    pub(super) fn child(self, depth: Depth) -> Self {
        let kind = match self.kind {
            NodeType::Pv => NodeType::Pv,
            NodeType::Cut => NodeType::All,
            NodeType::All => NodeType::Cut,
        };
        Self::new(kind, depth, -self.beta, -self.alpha)
    }

    /// A null window: asks the opponent only whether a move is any better than alpha.
    pub(super) fn scout(self, depth: Depth) -> Self {
        Self::new(NodeType::Cut, depth, -self.alpha - Margin(1), -self.alpha)
    }

    /// Draws a scout's `score` back towards its window: a few moves at a reduced depth tend to
    /// overstate how far away it is.
    #[inline]
    pub(super) fn temper(self, score: Score) -> Score {
        if self.kind == NodeType::Pv || score.is_decided() || self.beta.is_decided() {
            return score;
        }
        let excess = score.value() - score.clamp(self.alpha, self.beta).value();
        score - Margin(excess * tunables::bound_doubt().clamp(0, 16) / 16)
    }

    pub(super) fn is_answered_by(self, entry: Entry) -> bool {
        if self.kind == NodeType::Pv {
            return entry.is_proof() && entry.depth > self.depth;
        }
        let is_outside = entry.is_floor() && entry.score >= self.beta
            || entry.is_ceiling() && entry.score <= self.alpha;
        // Two orders of the same moves seldom leave the same fraction of a ply.
        let is_deep_enough = entry.depth + Depth(tunables::table_slack()) >= self.depth;
        is_outside && (is_deep_enough || entry.is_proof())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tempered_score_stays_on_its_side_of_the_window_and_a_result_stays_whole() {
        let [alpha, beta] = [30, 31].map(Score::estimate);
        let node = Node::new(NodeType::Cut, Depth::PLY, alpha, beta);
        for score in (-500..500).map(Score::estimate) {
            let (tempered, edge) = (node.temper(score), score.clamp(node.alpha, node.beta));
            assert!((score.min(edge)..=score.max(edge)).contains(&tempered));
            assert!(tempered != score || (score.value() - edge.value()).abs() < 16);
        }
        for result in [Score::win(9), Score::loss(8)] {
            assert_eq!(node.temper(result), result);
        }
    }
}
