//! Depth-first proof-number search for a win by continuous threats.

use std::mem;

use super::expand::{Expander, Guide};
use super::fours::Fours;
use super::graph::{Graph, NodeId};
use super::numbers::{Numbers, Summary};
use super::walk::{self, ProvedPosition};
use crate::board::{Board, Cell};
use crate::game::{Color, SparseMap};
use crate::limits::{Meter, Spent};
use crate::solve::proof::Step;

/// What each of the attacker's moves adds to the proof number.
const TOLL: u32 = 2;

/// Where a search stands when it hands the meter back.
pub(super) enum Progress {
    /// With the node that it started from.
    Won(NodeId),
    /// There is no win that the search's effort can find.
    Refuted,
    /// The meter stopped it. It can go on from here.
    Paused,
    /// Only lines that are too long are left.
    CutShort,
    /// Its memory is full.
    Stuck,
}

pub(super) struct Search<'a> {
    fours: Fours,
    expander: Expander<'a>,
    graph: Graph,
    max_bytes: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(fours: Fours, attacker: Color) -> Self {
        Self {
            expander: Expander::new(&fours.board, attacker),
            fours,
            graph: Graph::new(),
            max_bytes: 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.graph.bytes()
    }

    pub(super) fn follow(&mut self, guide: impl Guide + Send + 'a) {
        self.expander.guide = Some(Box::new(guide));
    }

    pub(super) fn play(&mut self, cell: Cell) {
        if let Some(guide) = &mut self.expander.guide {
            guide.rewind(&self.fours.board);
        }
        self.fours.board.play(cell);
    }

    pub(super) fn board(&mut self) -> &mut Board {
        &mut self.fours.board
    }

    /// What `look` finds with its search for fours, at the cost of `meter`.
    pub(super) fn with_fours<T>(
        &mut self,
        meter: &mut Meter,
        look: impl FnOnce(&mut Fours) -> T,
    ) -> T {
        mem::swap(meter, &mut self.fours.meter);
        let found = look(&mut self.fours);
        mem::swap(meter, &mut self.fours.meter);
        found
    }

    /// Takes the position on its board for much like those of the earlier such calls.
    pub(super) fn simulate_from_here(&mut self) {
        self.expander.simulation_root = Some(self.fours.board.key());
    }

    /// The proof of `root`, which is won and is the position on its board.
    pub(super) fn proof(&mut self, root: NodeId) -> Vec<Step> {
        walk::proof(&self.graph, root, &mut self.fours.board)
    }

    /// As [`walk::positions`].
    pub(super) fn positions(&mut self, root: NodeId) -> SparseMap<u64, ProvedPosition> {
        walk::positions(&self.graph, root, &mut self.fours.board)
    }

    /// Frees its memory.
    pub(super) fn forget(&mut self) {
        self.graph = Graph::new();
    }

    /// Starts or goes on from the position on its board, at the cost of `meter`.
    pub(super) fn run(&mut self, meter: &mut Meter, max_bytes: usize) -> Progress {
        let ply = self.fours.board.ply();
        self.max_bytes = max_bytes;
        mem::swap(meter, &mut self.fours.meter);
        let settled = self.settle_root();
        mem::swap(meter, &mut self.fours.meter);
        while self.fours.board.ply() > ply {
            self.fours.board.undo();
        }
        match settled {
            Ok(root) if self.graph.numbers(root) == Numbers::SUCCESS => Progress::Won(root),
            Ok(_) if self.expander.is_cut_short => Progress::CutShort,
            Ok(_) => Progress::Refuted,
            Err(Spent) if self.is_full() => Progress::Stuck,
            Err(Spent) => Progress::Paused,
        }
    }

    fn settle_root(&mut self) -> Result<NodeId, Spent> {
        let root = self.node()?;
        self.explore(root, Numbers::UNLIMITED)?;
        Ok(root)
    }

    fn is_full(&self) -> bool {
        self.graph.bytes() > self.max_bytes || self.graph.is_out_of_ids()
    }

    /// Follows the most promising moves until the position's numbers reach `limit`.
    fn explore(&mut self, id: NodeId, limit: Numbers) -> Result<(), Spent> {
        if self.graph.edges(id).is_empty() {
            return Ok(());
        }
        let is_attack = self.fours.board.to_move() == self.expander.attacker;
        loop {
            let edges = self.graph.edges(id);
            let numbers = edges.iter().map(|edge| self.graph.numbers_after(edge));
            let summary = Summary::of(numbers, TOLL * u32::from(is_attack));
            let (edge, had_choice) = (edges[summary.best], edges.len() > 1);
            self.graph.set_numbers(id, summary.numbers);
            if summary.numbers.reaches(limit) {
                match (is_attack, summary.numbers) {
                    (true, Numbers::SUCCESS) if had_choice => {
                        self.expander.remember_win(&self.fours.board, edge.cell);
                        self.graph.prune(id, Some(edge));
                    }
                    (true, Numbers::FAILURE) | (false, Numbers::SUCCESS) => {
                        self.graph.prune(id, None);
                    }
                    _ => {}
                }
                return Ok(());
            }
            self.fours.meter.tick()?;
            self.play(edge.cell);
            let next = edge.node.map_or_else(|| self.node(), Ok)?;
            self.graph.link(id, summary.best, next);
            self.explore(next, summary.limit_for_best(limit))?;
            self.fours.board.undo();
        }
    }

    /// The node of the position on the board.
    fn node(&mut self) -> Result<NodeId, Spent> {
        let key = self.fours.board.key();
        if let Some(id) = self.graph.find(key) {
            return Ok(id);
        }
        if self.is_full() {
            return Err(Spent);
        }
        let expansion = self.expander.expand(&mut self.fours)?;
        Ok(self.graph.add(key, expansion))
    }
}
