//! Backing results up: what each move is worth, from its own search and from all that follows it.

use std::cmp::Reverse;

use super::{Book, Id, Node};
use crate::analyze::{Assessment, value_of};
use crate::record::Finding;
use crate::search::Score;

/// A search of the position after a move spends all its nodes on that move, so it overrules an
/// earlier position's search with up to so many times the nodes.
const FOCUS: u64 = 4;

impl Book {
    /// Backs all results up to the root. Call it after growing or merging, before the book is read.
    pub fn back_up(&mut self) {
        let mut order: Vec<Id> = (0..self.nodes.len()).collect();
        // A pass adds no stone, and leads to a newer node.
        order.sort_by_key(|&id| Reverse((self.nodes[id].stones, id)));
        for id in order {
            self.refresh(id);
        }
    }

    pub(super) fn refresh(&mut self, id: Id) {
        let node = &self.nodes[id];
        let backed_up = self.outlook(node).map(Assessment::one_ply_earlier);
        self.nodes[id].value = match (node.own(), backed_up) {
            (Some(own), Some(backed_up)) => Some(reconcile(own, backed_up)),
            (own, backed_up) => own.or(backed_up),
        };
        self.nodes[id].distance = self.distance(&self.nodes[id]);
    }

    /// What `node` is worth to the side to move, by its moves.
    fn outlook(&self, node: &Node) -> Option<Assessment> {
        if let Some(only) = node.kept.as_ref().and_then(|it| it.only_move) {
            return self.nodes[only].value;
        }
        let moves = || self.answers(node).filter_map(|it| node.worth(it.1));
        let best = moves().max_by_key(Assessment::merit);
        let rest = self.rest(node);
        // With no search here, the search that led here stands for the moves that are not held.
        let expected = node.own().filter(|_| best.is_some()).map(one_ply_later);
        match rest.or(expected) {
            _ if node.is_complete => best,
            // A book is grown along the best moves, but a player analyses any.
            None if best.is_some_and(|it| !is_kept(it)) => best,
            rest => value_of(moves(), rest),
        }
    }

    /// The most that a move can be worth which has no score at `node`.
    pub(super) fn rest(&self, node: &Node) -> Option<Assessment> {
        stronger(node.kept_rest(), self.ceiling(node))
    }

    /// The most that a move can be worth which `node` lacks, if growth has found others first.
    pub(super) fn ceiling(&self, node: &Node) -> Option<Assessment> {
        let found = self.answers(node).filter_map(|it| it.1.finding);
        let least = found.min_by_key(|it| it.score).map(assess);
        least.filter(|_| node.wants_more())
    }
}

impl Node {
    /// What the move from here to `next` is worth. It has no score if a deeper search here has ranked
    /// it below others.
    pub(super) fn worth(&self, next: &Self) -> Option<Assessment> {
        let Some(rest) = self.kept_rest() else {
            return next.value;
        };
        if rest.is_proved {
            return next.value.filter(|it| it.is_proved).or(Some(rest));
        }
        next.value.filter(|&value| {
            let is_current = match next.kept_rest() {
                Some(_) => overrules(value, rest),
                None => !is_shallower(value, rest),
            };
            is_current
                || value.depth >= rest.depth
                || value.score <= rest.score
                || value.score.is_decided()
        })
    }

    /// What the searches of earlier positions made of the move to here.
    fn own(&self) -> Option<Assessment> {
        let kept = self.kept.as_ref().and_then(|it| it.own);
        stronger(kept, self.finding.map(assess))
    }
}

/// Whether it comes from kept analysis, and not from growth.
pub(super) fn is_kept(assessment: Assessment) -> bool {
    assessment.is_proved || assessment.depth > 0
}

fn assess(finding: Finding) -> Assessment {
    Assessment {
        score: Score::from_value(finding.score),
        is_proved: false,
        depth: 0,
        nodes: finding.nodes,
        weights: finding.weights,
    }
}

fn one_ply_later(assessment: Assessment) -> Assessment {
    Assessment {
        score: -assessment.score.delayed(-1),
        depth: assessment.depth - u32::from(assessment.depth > 1),
        ..assessment
    }
}

/// Proofs come first, and then announced wins and losses.
fn certainty(assessment: Assessment) -> (bool, bool) {
    (assessment.is_proved, assessment.score.is_decided())
}

/// Growth notes no depth.
fn is_shallower(one: Assessment, other: Assessment) -> bool {
    match (one.depth, other.depth) {
        (0, _) | (_, 0) => one.nodes < other.nodes,
        _ => (one.depth, one.nodes) < (other.depth, other.nodes),
    }
}

fn overrules(backed_up: Assessment, own: Assessment) -> bool {
    (backed_up.depth, own.depth) == (0, 0)
        || !is_shallower(backed_up, own)
        || backed_up.nodes.saturating_mul(FOCUS) >= own.nodes
}

fn stronger(kept: Option<Assessment>, grown: Option<Assessment>) -> Option<Assessment> {
    let (Some(kept), Some(grown)) = (kept, grown) else {
        return kept.or(grown);
    };
    let standing = (certainty(kept), !is_shallower(kept, grown));
    Some([grown, kept][usize::from(standing > (certainty(grown), false))])
}

/// What a move is worth, by its `own` score and the one that is `backed_up` from its answers.
fn reconcile(own: Assessment, backed_up: Assessment) -> Assessment {
    if certainty(backed_up) > certainty(own) {
        backed_up
    } else if certainty(own) == (false, false) && overrules(backed_up, own) {
        Assessment {
            depth: backed_up.depth.max(own.depth),
            nodes: backed_up.nodes.max(own.nodes),
            ..backed_up
        }
    } else {
        own
    }
}
