//! The search for threats as the engine uses it: a little at a time, between its own searches.

use super::expand::Guide;
use super::fours::{Effort, Fours};
use super::search::{Progress, Search};
use crate::board::Board;
use crate::game::{Color, Point, SparseMap};
use crate::limits::Meter;
use crate::solve::proof::main_line;

/// Looks for wins of one player, from one position or after any move in it.
pub(crate) struct Prover<'a> {
    search: Search<'a>,
    meter: Meter,
    graph_bytes: usize,
}

pub(crate) enum Attempt {
    Won(Win),
    /// More nodes may find a win.
    Open,
    /// No more nodes will.
    Failed,
}

pub(crate) struct Win {
    /// No defence lasts longer.
    pub(crate) plies: usize,
    /// The attacker's first move, and the longest resistance to it.
    pub(crate) line: Vec<Point>,
    /// By Zobrist key, the plies left in each position: positive where the attacker is to move.
    pub(crate) positions: SparseMap<u64, i32>,
}

impl<'a> Prover<'a> {
    /// `board` has had no move made on it.
    pub(crate) fn new(
        board: Board,
        attacker: Color,
        guide: impl Guide + Send + 'a,
        bytes: usize,
    ) -> Self {
        let (meter, table_bytes) = (super::unlimited(&board), bytes / 4);
        let mut fours = Fours::new(board, meter.clone(), table_bytes);
        fours.set_effort(Effort::Quick);
        Self {
            search: Search::new(fours, attacker).guided_by(guide),
            meter,
            graph_bytes: bytes - table_bytes,
        }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// Goes on for at most `nodes`. With a `defence`, the attack starts after that move.
    pub(crate) fn attempt(&mut self, defence: Option<Point>, nodes: u64) -> Attempt {
        if let Some(point) = defence {
            let cell = self.search.board().cell_at(point);
            self.search.play(cell);
        }
        self.meter.cap(nodes);
        let attempt = match self.search.run(&mut self.meter, self.graph_bytes) {
            Progress::Won(root) => {
                let positions = self.search.distances(root);
                Attempt::Won(Win {
                    plies: positions[&self.search.board().key()] as usize,
                    line: main_line(&self.search.proof(root)),
                    positions,
                })
            }
            Progress::Paused => Attempt::Open,
            Progress::Refuted => Attempt::Failed,
            Progress::Stuck => {
                self.search.forget();
                Attempt::Failed
            }
        };
        if defence.is_some() {
            self.search.board().undo();
        }
        attempt
    }
}
