//! The positions that the search for threats has met, and the moves between them.

use std::num::NonZeroU32;

use super::fours::Forced;
use super::numbers::{Guess, Numbers};
use crate::board::Cell;
use crate::game::SparseMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NodeId(NonZeroU32);

impl NodeId {
    /// Positions that are settled at first sight, with no move to keep, share these two nodes.
    const FAILURE: Self = Self(NonZeroU32::new(1).unwrap());
    const SUCCESS: Self = Self(NonZeroU32::new(2).unwrap());

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// Most of a search's memory is edges.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub(super) struct Edge {
    pub(super) cell: Cell,
    guess: Guess,
    /// Where it leads, once it has been followed.
    pub(super) node: Option<NodeId>,
}

/// What a first look at a position shows.
#[derive(Default)]
pub(super) struct Expansion {
    /// With no moves, the side to move has failed, unless it `succeeds` outright.
    pub(super) moves: Vec<(Cell, Guess)>,
    pub(super) succeeds: bool,
    /// The attacker's win by fours: at once, or on the defender's turn after a pass.
    pub(super) fours: Vec<Forced>,
}

#[derive(Default)]
struct Node {
    edges: Box<[Edge]>,
    fours: Box<[Forced]>,
}

impl Node {
    fn heap_bytes(&self) -> usize {
        const ALLOCATOR_SHARE: usize = 16;
        let lists = [size_of_val(&*self.edges), size_of_val(&*self.fours)];
        let allocated = lists.into_iter().filter(|&bytes| bytes > 0);
        allocated.map(|bytes| bytes + ALLOCATOR_SHARE).sum()
    }
}

pub(super) struct Graph {
    nodes: Vec<Node>,
    /// Apart from the nodes, since each step of the search reads those of every move.
    numbers: Vec<Numbers>,
    by_key: SparseMap<u64, NodeId>,
    heap_bytes: usize,
}

impl Graph {
    pub(super) fn new() -> Self {
        Self {
            nodes: vec![Node::default(), Node::default()],
            numbers: vec![Numbers::FAILURE, Numbers::SUCCESS],
            by_key: SparseMap::default(),
            heap_bytes: 0,
        }
    }

    pub(super) fn find(&self, key: u64) -> Option<NodeId> {
        self.by_key.get(&key).copied()
    }

    pub(super) fn add(&mut self, key: u64, expansion: Expansion) -> NodeId {
        let is_bare = expansion.moves.is_empty() && expansion.fours.is_empty();
        let id = match (is_bare, expansion.succeeds) {
            (true, false) => NodeId::FAILURE,
            (true, true) => NodeId::SUCCESS,
            (false, _) => self.add_node(expansion),
        };
        self.by_key.insert(key, id);
        id
    }

    fn add_node(&mut self, expansion: Expansion) -> NodeId {
        let edges = expansion.moves.iter().map(|&(cell, guess)| Edge {
            cell,
            guess,
            node: None,
        });
        let node = Node {
            edges: edges.collect(),
            fours: expansion.fours.into(),
        };
        self.heap_bytes += node.heap_bytes();
        self.nodes.push(node);
        self.numbers.push(if expansion.succeeds {
            Numbers::SUCCESS
        } else {
            Numbers::FAILURE
        });
        NodeId(NonZeroU32::new(self.nodes.len() as u32).expect("there are ids left"))
    }

    /// Frees what no proof will need of a settled position: all but the move `kept`.
    pub(super) fn prune(&mut self, id: NodeId, kept: Option<Edge>) {
        let node = &mut self.nodes[id.index()];
        self.heap_bytes -= node.heap_bytes();
        *node = Node {
            edges: kept.into_iter().collect(),
            fours: Box::default(),
        };
        self.heap_bytes += node.heap_bytes();
    }

    /// The memory that it needs once its tables have doubled, as they may at any time.
    pub(super) fn bytes(&self) -> usize {
        let lists = size_of_val(&self.nodes[..]) + size_of_val(&self.numbers[..]);
        self.heap_bytes + 2 * lists + 3 * self.by_key.len() * size_of::<(u64, NodeId)>()
    }

    pub(super) fn is_out_of_ids(&self) -> bool {
        self.nodes.len() >= u32::MAX as usize
    }

    pub(super) fn numbers(&self, id: NodeId) -> Numbers {
        self.numbers[id.index()]
    }

    pub(super) fn set_numbers(&mut self, id: NodeId, numbers: Numbers) {
        self.numbers[id.index()] = numbers;
    }

    pub(super) fn edges(&self, id: NodeId) -> &[Edge] {
        &self.nodes[id.index()].edges
    }

    pub(super) fn link(&mut self, id: NodeId, edge: usize, target: NodeId) {
        self.nodes[id.index()].edges[edge].node = Some(target);
    }

    pub(super) fn numbers_after(&self, edge: &Edge) -> Numbers {
        edge.node
            .map_or(edge.guess.numbers(), |id| self.numbers(id))
    }

    pub(super) fn fours(&self, id: NodeId) -> &[Forced] {
        &self.nodes[id.index()].fours
    }

    /// The moves after which the result is `known`, with the positions that they lead to.
    pub(super) fn moves_to(
        &self,
        id: NodeId,
        known: Numbers,
    ) -> impl Iterator<Item = (Cell, NodeId)> {
        let followed = self
            .edges(id)
            .iter()
            .filter_map(|edge| Some((edge.cell, edge.node?)));
        followed.filter(move |&(_, next)| self.numbers(next) == known)
    }
}
