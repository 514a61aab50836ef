//! Walks through the won part of a graph, which write its proof or measure it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::fours::plies_of;
use super::graph::{Graph, NodeId};
use super::numbers::Numbers;
use super::steps::Writer;
use crate::board::Board;
use crate::game::{Point, SparseMap};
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

/// A position of a proof.
#[derive(Clone, Copy)]
pub(crate) struct ProvedPosition {
    pub(crate) is_attackers_turn: bool,
    /// The board's ply there.
    pub(crate) ply: usize,
    /// The most plies that are left.
    pub(crate) plies: usize,
    /// The attacker's, unless that is a five.
    pub(crate) winning_move: Option<Point>,
}

/// By Zobrist key, the positions of the proof of `root`.
pub(super) fn positions(
    graph: &Graph,
    root: NodeId,
    board: &mut Board,
) -> SparseMap<u64, ProvedPosition> {
    let mut positions = SparseMap::default();
    attack_plies(graph, root, board, &mut positions);
    positions
}

/// The length of the win from the attacker's turn `id`, which is the position on `board`.
fn attack_plies(
    graph: &Graph,
    id: NodeId,
    board: &mut Board,
    positions: &mut SparseMap<u64, ProvedPosition>,
) -> usize {
    if let Some(known) = positions.get(&board.key()) {
        return known.plies;
    }
    let fours = graph.fours(id);
    let (mut plies, mut first) = (plies_of(fours), fours.first().map(|four| four.cell));
    if let Some((threat, next)) = graph.moves_to(id, Numbers::FAILURE).next() {
        board.play(threat);
        // A move that is no defence loses to the threat itself.
        let mut longest = plies_of(graph.fours(next));
        for (defence, next) in graph.moves_to(next, Numbers::SUCCESS) {
            board.play(defence);
            longest = longest.max(attack_plies(graph, next, board, positions));
            board.undo();
        }
        let lost = ProvedPosition {
            is_attackers_turn: false,
            ply: board.ply(),
            plies: longest + 1,
            winning_move: None,
        };
        positions.insert(board.key(), lost);
        board.undo();
        (plies, first) = (longest + 2, Some(threat));
    }
    let won = ProvedPosition {
        is_attackers_turn: true,
        ply: board.ply(),
        plies,
        winning_move: first.map(|cell| board.point(cell)),
    };
    positions.insert(board.key(), won);
    plies
}
