//! Iterative deepening over the root's moves.

use std::cmp::Reverse;

use super::clock::Stability;
use super::depth::Depth;
use super::node::{Node, NodeType};
use super::score::Margin;
use super::selectivity::{MoveDepth, late_move_reduction};
use super::worker::{Stopped, Worker};
use super::{Analysis, Line, Score, tunables};
use crate::board::{Cell, Threat};
use crate::limits::Limits;

const MAX_DEPTH: u32 = 100;
/// A forced result that this many depths have not shortened is taken as final.
const DEPTHS_TO_CONFIRM: u32 = 5;
/// Shallow scores swing too much for a narrow window to pay.
const ASPIRATION_DEPTH: u32 = 4;

#[derive(Clone, Copy)]
struct RootMove {
    cell: Cell,
    score: Score,
}

/// One thread's search of the root.
pub(super) struct Root<'a> {
    worker: Worker<'a>,
    limits: &'a Limits,
    /// Best first. Only the first `lines` (`MultiPV`) have scores to trust.
    moves: Vec<RootMove>,
    lines: usize,
    /// The last depth completed.
    depth: u32,
}

impl<'a> Root<'a> {
    pub(super) fn new(mut worker: Worker<'a>, cells: &[Cell], limits: &'a Limits) -> Self {
        let score = worker.evaluate();
        Self {
            worker,
            limits,
            moves: cells.iter().map(|&cell| RootMove { cell, score }).collect(),
            lines: limits.lines.clamp(1, cells.len()),
            depth: 0,
        }
    }

    /// Searches ever deeper, `step` plies at a time, until a limit or a proof ends it.
    pub(super) fn deepen(&mut self, step: u32, mut on_depth: impl FnMut(&mut Self)) {
        let last_depth = self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let (mut stability, mut same_scores) = (Stability::default(), 0);
        while self.depth < last_depth {
            let (before, depth) = (self.moves[0], (self.depth + step).min(last_depth));
            if (0..self.lines)
                .try_for_each(|line| self.aspire(line, depth))
                .is_err()
            {
                break;
            }
            self.moves[..self.lines].sort_by_key(|found| Reverse(found.score));
            (self.depth, self.worker.has_move) = (depth, true);
            on_depth(self);

            let best = self.moves[0];
            stability.steady_depths =
                (stability.steady_depths + 1) * u32::from(best.cell == before.cell);
            stability.fall = before.score.value() - best.score.value();
            same_scores = (same_scores + 1) * u32::from(best.score == before.score);
            if self.is_settled(same_scores) || !self.worker.clock.allows_another_depth(stability) {
                break;
            }
        }
        self.worker.report_nodes();
    }

    /// Of two threads' results, the one with the greater rank is the better to trust.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let score = self.moves[0].score;
        (score.is_win().then_some(score), self.depth)
    }

    pub(super) fn analysis(&mut self) -> Analysis {
        self.worker.report_nodes();
        let lines = self.moves[..self.lines].iter().map(|found| Line {
            score: found.score,
            moves: self.worker.line_after(found.cell, found.score),
        });
        Analysis {
            lines: lines.collect(),
            depth: self.depth,
            nodes: self.worker.clock.nodes(),
            time: self.worker.clock.elapsed(),
        }
    }

    /// Whether more depth can change nothing.
    fn is_settled(&self, same_scores: u32) -> bool {
        let is_final = |found: &RootMove| {
            let is_seen_through = |plies: i32| plies.unsigned_abs() <= self.depth;
            (found.score.win_in())
                .is_some_and(|n| is_seen_through(n) || same_scores >= DEPTHS_TO_CONFIRM)
        };
        let is_forced = self.moves.len() == 1 && self.limits.clock.is_some();
        is_forced || self.moves[..self.lines].iter().all(is_final)
    }

    /// Finds the best of the moves from `line` on, in an aspiration window around its last score
    /// that widens until the score fits.
    fn aspire(&mut self, line: usize, depth: u32) -> Result<(), Stopped> {
        let mut node = Node {
            depth: Depth::plies(depth as i32),
            alpha: -Score::INFINITE,
            beta: Score::INFINITE,
            kind: NodeType::Pv,
        };
        let (expected, mut width) = (self.moves[line].score, tunables::aspiration_window().max(1));
        if depth >= ASPIRATION_DEPTH && !expected.is_decided() {
            (node.alpha, node.beta) = (expected - Margin(width), expected + Margin(width));
        }
        loop {
            let score = self.try_moves(line, node)?;
            width *= 2;
            let is_wild = score.is_decided() || width > Score::MAX_ESTIMATE;
            if score <= node.alpha {
                node.alpha = if is_wild {
                    -Score::INFINITE
                } else {
                    score - Margin(width)
                };
            } else if score >= node.beta {
                node.beta = if is_wild {
                    Score::INFINITE
                } else {
                    score + Margin(width)
                };
            } else {
                return Ok(());
            }
        }
    }

    /// Each move that beats alpha goes to the front at once, so a search that is stopped midway
    /// keeps what it has learnt.
    fn try_moves(&mut self, line: usize, mut node: Node) -> Result<Score, Stopped> {
        let most = 12 + node.depth.times(4) as usize;
        let mut best = -Score::INFINITE;
        for (tried, index) in (line..self.moves.len()).enumerate() {
            if best >= node.beta || tried >= most && !best.is_loss() {
                break;
            }
            let score = self.try_move(self.moves[index].cell, node, tried)?;
            if score > node.alpha {
                self.moves[index].score = score;
                self.moves[line..=index].rotate_right(1);
                node.alpha = score;
            }
            best = best.max(score);
        }
        Ok(best)
    }

    fn try_move(&mut self, cell: Cell, node: Node, tried: usize) -> Result<Score, Stopped> {
        let board = &mut self.worker.board;
        if board.threat(cell, board.to_move()) == Threat::Five {
            return Ok(Score::win(1));
        }
        if !board.is_legal(cell) {
            return Ok(Score::loss(1));
        }
        let reduction =
            late_move_reduction(node.depth, tried) - Depth(tunables::principal_relief());
        let move_depth = MoveDepth::new(node.depth - Depth::PLY, reduction);
        self.worker.try_move(node, cell, move_depth, tried == 0)
    }
}
