//! A walk through the won part of a graph, which writes its proof.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::fours::plies_of;
use super::graph::{Graph, NodeId};
use super::numbers::Numbers;
use super::steps::Writer;
use crate::board::Board;
use crate::game::SparseMap;
use crate::solve::proof::Step;

/// The proof of `root`, which is won and is the position on `board`.
pub(super) fn proof(graph: &Graph, root: NodeId, board: &mut Board) -> Vec<Step> {
    let mut walk = Walk {
        graph,
        plies: SparseMap::default(),
        written: BTreeSet::new(),
    };
    let mut writer = Writer::new(board);
    walk.write_attack(root, &mut writer);
    writer.steps
}

struct Walk<'a> {
    graph: &'a Graph,
    /// The longest line from each of the attacker's turns.
    plies: SparseMap<NodeId, usize>,
    written: BTreeSet<NodeId>,
}

impl Walk<'_> {
    fn write_attack(&mut self, id: NodeId, writer: &mut Writer<'_>) {
        match self.graph.moves_to(id, Numbers::FAILURE).next() {
            None => writer.write_fours(self.graph.fours(id)),
            Some(_) if self.written.contains(&id) => {}
            Some((cell, next)) => {
                self.written.insert(id);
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

    fn plies(&mut self, id: NodeId) -> usize {
        let graph = self.graph;
        if let Some(&known) = self.plies.get(&id) {
            return known;
        }
        let plies = match graph.moves_to(id, Numbers::FAILURE).next() {
            None => plies_of(graph.fours(id)),
            Some((_, next)) => {
                let defences = graph.moves_to(next, Numbers::SUCCESS);
                2 + defences
                    .map(|(_, next)| self.plies(next))
                    .fold(1, usize::max)
            }
        };
        self.plies.insert(id, plies);
        plies
    }
}
