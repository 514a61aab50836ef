//! The search for threats as the engine uses it: a little at a time, between its own searches.

use super::expand::Guide;
use super::fours::{Effort, Fours};
use super::search::{Progress, Search};
use super::walk::ProvedPosition;
use crate::board::Board;
use crate::game::{Color, Point, SparseMap};
use crate::limits::Meter;
use crate::solve::proof::main_line;

/// Looks for wins of one player, from one position or after any move in it.
pub(crate) struct Prover<'a> {
    search: Search<'a>,
    meter: Meter,
}

pub(crate) enum Attempt {
    Won(Win),
    /// More nodes may find a win.
    Open,
    /// No more nodes will.
    Refuted,
    /// It has run out of memory, or of lines that are not too long, and has forgotten all.
    Stuck,
}

pub(crate) struct Win {
    /// No defence lasts longer.
    pub(crate) plies: usize,
    /// The attacker's first move, and the longest resistance to it.
    pub(crate) line: Vec<Point>,
    /// By Zobrist key.
    pub(crate) positions: SparseMap<u64, ProvedPosition>,
}

impl<'a> Prover<'a> {
    /// `board` has had no move made on it. A win must end within `plies` from there, and the search
    /// for fours may take `table_bytes`.
    pub(crate) fn new(board: Board, attacker: Color, plies: usize, table_bytes: usize) -> Self {
        let mut meter = super::unlimited(&board);
        meter.limit_plies(plies);
        let mut fours = Fours::new(board, meter.clone(), table_bytes);
        fours.set_effort(Effort::Quick);
        Self {
            search: Search::new(fours, attacker),
            meter,
        }
    }

    pub(crate) fn follow(&mut self, guide: impl Guide + Send + 'a) {
        self.search.follow(guide);
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// What its positions take.
    pub(crate) fn bytes(&self) -> usize {
        self.search.bytes()
    }

    /// Goes on for at most `nodes`, and up to so many [`Prover::bytes`]. With a `defence`, the attack
    /// starts after that move.
    pub(crate) fn attempt(&mut self, defence: Option<Point>, nodes: u64, bytes: usize) -> Attempt {
        if let Some(point) = defence {
            let cell = self.search.board().cell_at(point);
            self.search.play(cell);
        }
        self.meter.cap(nodes);
        let attempt = match self.search.run(&mut self.meter, bytes) {
            Progress::Won(root) => {
                let positions = self.search.positions(root);
                Attempt::Won(Win {
                    plies: positions[&self.search.board().key()].plies,
                    line: main_line(&self.search.proof(root)),
                    positions,
                })
            }
            Progress::Paused => Attempt::Open,
            Progress::Refuted => Attempt::Refuted,
            Progress::CutShort | Progress::Stuck => {
                self.search.forget();
                Attempt::Stuck
            }
        };
        if defence.is_some() {
            self.search.board().undo();
        }
        attempt
    }
}
