//! Writing the won part of the graph down as a proof.

use std::cmp::Reverse;

use super::ProofSearch;
use super::graph::{Edge, Graph, NodeId};
use super::place::Place;
use crate::game::{Move, SparseMap, SparseSet};
use crate::solve::{Proof, Step};

impl ProofSearch {
    /// The proof of either side's win, if it has one.
    pub(super) fn proof(&self) -> Option<Proof> {
        let root = self
            .roots
            .iter()
            .find(|it| self.graph[it.node].is_proved())?;
        let mut writer = Writer {
            graph: &self.graph,
            place: self.place(root),
            heights: SparseMap::default(),
            written: SparseSet::default(),
            steps: Vec::new(),
        };
        writer.write(root.node);
        Some(Proof::with_quiet_moves(
            &self.position,
            root.winner,
            writer.steps,
        ))
    }
}

struct Writer<'a> {
    graph: &'a Graph,
    place: Place,
    heights: SparseMap<NodeId, usize>,
    written: SparseSet<NodeId>,
    steps: Vec<Step>,
}

impl Writer<'_> {
    /// Writes what follows `id`, unless that is written already. The longest variation is first.
    fn write(&mut self, id: NodeId) {
        if !self.written.insert(id) {
            return;
        }
        let mut edges = self.needed(id);
        edges.sort_by_cached_key(|it| (it.canonical == Move::Pass, Reverse(self.height(it.to))));
        for edge in &edges {
            let (ply, played) = (self.place.line.len(), self.place.played(edge));
            let point = played.point();
            self.steps.push(Step { ply, point });
            self.place.make(played);
            self.write(edge.to);
            self.place.unmake();
        }
    }

    /// The winning move, or the defences that threats alone do not beat.
    fn needed(&self, id: NodeId) -> Vec<Edge> {
        let (graph, node) = (self.graph, &self.graph[id]);
        if node.is_attack {
            return Vec::from_iter(graph.best_attack(id).copied());
        }
        let edges = node.edges.iter().copied();
        edges.filter(|edge| !graph[edge.to].is_easy()).collect()
    }

    fn height(&mut self, id: NodeId) -> usize {
        if let Some(&known) = self.heights.get(&id) {
            return known;
        }
        let edges = self.needed(id).into_iter();
        let height = edges
            .map(|edge| 1 + self.height(edge.to))
            .max()
            .unwrap_or(0);
        self.heights.insert(id, height);
        height
    }
}
