//! The positions that the search for threats has met, and the moves between them.

use std::cmp::Reverse;
use std::ops::Range;

use super::fours::{Forced, plies_of};
use super::numbers::{Guess, Numbers};
use super::steps::Writer;
use crate::board::{Board, Cell};
use crate::game::SparseMap;
use crate::solve::proof::Step;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct NodeId(u32);

struct Node {
    numbers: Numbers,
    edges: Range<u32>,
    /// The attacker's win by fours: at once, or on the defender's turn after a pass.
    fours: Range<u32>,
}

#[derive(Clone, Copy)]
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
    pub(super) fours: Vec<Forced>,
}

#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    fours: Vec<Forced>,
    by_key: SparseMap<u64, NodeId>,
}

impl Graph {
    pub(super) fn find(&self, key: u64) -> Option<NodeId> {
        self.by_key.get(&key).copied()
    }

    pub(super) fn add(&mut self, key: u64, expansion: Expansion) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        let edges = expansion.moves.into_iter().map(|(cell, guess)| Edge {
            cell,
            guess,
            node: None,
        });
        self.nodes.push(Node {
            numbers: if expansion.succeeds {
                Numbers::SUCCESS
            } else {
                Numbers::FAILURE
            },
            edges: append(&mut self.edges, edges),
            fours: append(&mut self.fours, expansion.fours),
        });
        self.by_key.insert(key, id);
        id
    }

    /// The memory that it needs once each part has doubled, as it may at any time.
    pub(super) fn bytes(&self) -> usize {
        let lists = size_of_val(&self.nodes[..])
            + size_of_val(&self.edges[..])
            + size_of_val(&self.fours[..]);
        2 * lists + 3 * self.by_key.len() * size_of::<(u64, NodeId)>()
    }

    pub(super) fn numbers(&self, id: NodeId) -> Numbers {
        self.nodes[id.0 as usize].numbers
    }

    pub(super) fn set_numbers(&mut self, id: NodeId, numbers: Numbers) {
        self.nodes[id.0 as usize].numbers = numbers;
    }

    pub(super) fn edges(&self, id: NodeId) -> &[Edge] {
        &self.edges[widen(&self.nodes[id.0 as usize].edges)]
    }

    pub(super) fn link(&mut self, id: NodeId, edge: usize, target: NodeId) {
        self.edges[widen(&self.nodes[id.0 as usize].edges)][edge].node = Some(target);
    }

    pub(super) fn numbers_after(&self, edge: &Edge) -> Numbers {
        edge.node
            .map_or(edge.guess.numbers(), |id| self.numbers(id))
    }

    /// The proof of `root`, which is won and is the position on `board`.
    pub(super) fn proof(&self, root: NodeId, board: &mut Board) -> Vec<Step> {
        let mut walk = Walk {
            graph: self,
            plies: vec![0; self.nodes.len()],
            is_written: vec![false; self.nodes.len()],
        };
        let mut writer = Writer::new(board);
        walk.write_attack(root, &mut writer);
        writer.steps
    }

    fn fours(&self, id: NodeId) -> &[Forced] {
        &self.fours[widen(&self.nodes[id.0 as usize].fours)]
    }

    /// The moves after which the result is `known`, with the positions that they lead to.
    fn moves_to(&self, id: NodeId, known: Numbers) -> impl Iterator<Item = (Cell, NodeId)> {
        let followed = self
            .edges(id)
            .iter()
            .filter_map(|edge| Some((edge.cell, edge.node?)));
        followed.filter(move |&(_, next)| self.numbers(next) == known)
    }
}

fn append<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Range<u32> {
    let start = list.len() as u32;
    list.extend(items);
    start..list.len() as u32
}

fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// A walk through the won part of a graph.
struct Walk<'a> {
    graph: &'a Graph,
    /// The longest line from each of the attacker's turns; zero until it is known.
    plies: Vec<u16>,
    is_written: Vec<bool>,
}

impl Walk<'_> {
    fn write_attack(&mut self, id: NodeId, writer: &mut Writer<'_>) {
        match self.graph.moves_to(id, Numbers::FAILURE).next() {
            None => writer.write_fours(self.graph.fours(id)),
            Some(_) if self.is_written[id.0 as usize] => {}
            Some((cell, next)) => {
                self.is_written[id.0 as usize] = true;
                writer.write(Some(cell), |writer| self.write_defences(next, writer));
            }
        }
    }

    /// The longest resistance comes first, and makes the main line.
    fn write_defences(&mut self, id: NodeId, writer: &mut Writer<'_>) {
        let mut defences: Vec<_> = self.graph.moves_to(id, Numbers::SUCCESS).collect();
        defences.sort_by_key(|&(_, next)| Reverse(self.plies(next)));
        for &(cell, next) in &defences {
            writer.write(Some(cell), |writer| self.write_attack(next, writer));
        }
        match self.graph.fours(id) {
            [] if defences.is_empty() => writer.write_finish(),
            [] => {}
            threat => writer.write(None, |writer| writer.write_fours(threat)),
        }
    }

    fn plies(&mut self, id: NodeId) -> u16 {
        let graph = self.graph;
        if self.plies[id.0 as usize] == 0 {
            self.plies[id.0 as usize] = match graph.moves_to(id, Numbers::FAILURE).next() {
                None => plies_of(graph.fours(id)) as u16,
                Some((_, next)) => {
                    let defences = graph.moves_to(next, Numbers::SUCCESS);
                    2 + defences.map(|(_, next)| self.plies(next)).fold(1, u16::max)
                }
            };
        }
        self.plies[id.0 as usize]
    }
}
