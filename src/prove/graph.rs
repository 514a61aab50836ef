//! The positions of a proof search, shared across transpositions and symmetries.

use std::ops::{Index, IndexMut};

use super::place::Place;
use super::work::{FAILED, PROVED, Work};
use crate::game::{Color, Move, SparseMap};

/// The engine seeks a rival to the winner's move where a position takes this much work. It may have
/// this share of the work for that, up to so many nodes.
const RIVAL_WORK: Work = 2e6;
const RIVAL_SHARE: Work = 1.0 / 16.0;
const MOST_RIVAL_NODES: Work = 32e6;
/// An open proof is expected to take at least this share again of what it has taken. The engine's
/// own estimate can stay small for ever while a poor attack drags on.
const SPENT_SHARE: Work = 0.5;
/// The move that has had the most work goes on until another looks this many times easier. Else two
/// moves that are alike would both be proved.
const RIVAL_HANDICAP: Work = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct NodeId(u32);

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The move in the orientation that stands for all.
    pub(super) canonical: Move,
    pub(super) to: NodeId,
}

pub(super) struct Node {
    /// Whether the winner is to move.
    pub(super) is_attack: bool,
    /// The moves that were chosen for the winner, or the loser's that threats do not beat.
    pub(super) edges: Vec<Edge>,
    /// The work of a proof by a move that has no edge, or of the replies before they are tried. It is
    /// [`PROVED`] for a win by threats, and [`FAILED`] if no move is left or the loser escapes.
    pub(super) own_work: Work,
    /// The least over the winner's moves, or the sum over the loser's. It may lag behind a
    /// transposition, until it is next [updated](Graph::update).
    pub(super) work: Work,
    /// The nodes that the engine has had to choose moves here.
    pub(super) searched: u64,
    /// The nodes of all the jobs here and further on.
    pub(super) spent: u64,
    /// A thread is at work here.
    pub(super) is_busy: bool,
}

impl Node {
    pub(super) fn is_settled(&self) -> bool {
        self.is_proved() || self.work.is_infinite()
    }

    pub(super) fn is_proved(&self) -> bool {
        self.work <= PROVED
    }

    /// Whether it is won by threats alone.
    pub(super) fn is_easy(&self) -> bool {
        self.is_attack && self.own_work <= PROVED
    }

    /// Whether the winner's move has turned out hard enough for the engine to look at the others
    /// again.
    pub(super) fn needs_rival(&self) -> bool {
        let work = self.spent as Work + self.work;
        let nodes = (work * RIVAL_SHARE).min(MOST_RIVAL_NODES);
        self.own_work < FAILED && work >= RIVAL_WORK && (self.searched as Work) < nodes
    }

    /// Its work, or more if experience says so.
    fn outlook(&self) -> Work {
        if self.is_proved() {
            PROVED
        } else {
            self.work.max(self.spent as Work * SPENT_SHARE)
        }
    }
}

#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    by_key: SparseMap<(u64, Color, bool), NodeId>,
    edges: usize,
    /// Counts the updates that changed something.
    pub(super) changes: u64,
}

impl Graph {
    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The memory that it needs once its lists have doubled, as they may at any time.
    pub(super) fn bytes(&self) -> usize {
        let node = size_of::<Node>() + size_of::<((u64, Color, bool), NodeId)>();
        3 * node * self.nodes.len() + 2 * size_of::<Edge>() * self.edges
    }

    /// The node of `place`. If it is new, it is expected to take this `work`.
    pub(super) fn enter(&mut self, place: &Place, work: Work) -> NodeId {
        *self.by_key.entry(place.key()).or_insert_with(|| {
            self.nodes.push(Node {
                is_attack: place.is_attack(),
                edges: Vec::new(),
                own_work: work,
                work,
                searched: 0,
                spent: 0,
                is_busy: false,
            });
            NodeId(self.nodes.len() as u32 - 1)
        })
    }

    /// As [`Graph::enter`], for the position after a move. A twin of an edge gets none of its own.
    pub(super) fn link(&mut self, place: &Place, played: Move, work: Work) -> NodeId {
        let (from, to) = (
            self.enter(place, work),
            self.enter(&place.after(played), work),
        );
        if self[from].edges.iter().all(|edge| edge.to != to) {
            let canonical = place.canonical(played);
            self[from].edges.push(Edge { canonical, to });
            self.edges += 1;
        }
        to
    }

    /// The winner's easiest move, unless one that has no edge promises more.
    pub(super) fn best_attack(&self, id: NodeId) -> Option<&Edge> {
        let node = &self[id];
        let is_promising = |edge: &&Edge| self[edge.to].work <= node.own_work && !node.is_easy();
        let edges = node.edges.iter().filter(is_promising);
        let most_spent = edges.clone().map(|edge| self[edge.to].spent).max()?;
        let rank = |edge: &Edge| match &self[edge.to] {
            next if next.spent < most_spent => next.outlook() * RIVAL_HANDICAP,
            next => next.outlook(),
        };
        edges.min_by(|a, b| rank(a).total_cmp(&rank(b)))
    }

    pub(super) fn update(&mut self, id: NodeId) {
        let node = &self[id];
        let later = node.edges.iter().map(|edge| self[edge.to].work);
        let work = if node.is_attack {
            later.fold(node.own_work, Work::min)
        } else {
            node.own_work + later.sum::<Work>()
        };
        self.changes += u64::from(work.to_bits() != node.work.to_bits());
        self[id].work = work;
    }

    /// Updates every node that `roots` lead to, each after those that follow it.
    pub(super) fn update_all(&mut self, roots: &[NodeId]) {
        fn visit(graph: &mut Graph, id: NodeId, is_done: &mut [bool]) {
            if !std::mem::replace(&mut is_done[id.0 as usize], true) {
                for index in 0..graph[id].edges.len() {
                    visit(graph, graph[id].edges[index].to, is_done);
                }
                graph.update(id);
            }
        }
        let mut is_done = vec![false; self.len()];
        for &root in roots {
            visit(self, root, &mut is_done);
        }
    }

    /// Finds the most-proving node that no thread is at: by the winner's easiest moves, and the loser's
    /// hardest. It stops early at one that needs a rival. Adds the edges on the way to `path`.
    pub(super) fn descend(&mut self, id: NodeId, path: &mut Vec<Edge>) -> bool {
        self.update(id);
        let node = &self[id];
        if node.is_settled() {
            return false;
        }
        let mut edges = if node.is_attack {
            Vec::from_iter(self.best_attack(id).copied())
        } else if node.own_work > PROVED {
            Vec::new()
        } else {
            node.edges.clone()
        };
        if edges.is_empty() || node.is_attack && node.needs_rival() && !node.is_busy {
            return !node.is_busy;
        }
        edges.retain(|edge| !self[edge.to].is_proved());
        edges.sort_by(|a, b| self[b.to].work.total_cmp(&self[a.to].work));
        for edge in edges {
            path.push(edge);
            if self.descend(edge.to, path) {
                return true;
            }
            path.pop();
            if self[edge.to].work >= FAILED {
                break;
            }
        }
        self.update(id);
        false
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0 as usize]
    }
}

impl IndexMut<NodeId> for Graph {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0 as usize]
    }
}
