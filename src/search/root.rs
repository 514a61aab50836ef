//! Iterative deepening over the root's moves.

use std::cmp::Reverse;

use super::clock::Stability;
use super::depth::Depth;
use super::node::{Node, NodeType};
use super::proofs::{Inquiry, Proofs};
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

struct RootMove {
    cell: Cell,
    score: Score,
    /// The depth that gave the score.
    depth: u32,
    /// The win or loss that the solver has shown.
    proof: Option<Line>,
    refutation: Inquiry,
    /// What its searches have taken.
    nodes: u64,
}

impl RootMove {
    fn new(cell: Cell, score: Score) -> Self {
        Self {
            cell,
            score,
            depth: 0,
            proof: None,
            refutation: Inquiry::default(),
            nodes: 0,
        }
    }

    /// A search's `score` of this move, or the solver's if that has seen more.
    fn held(&self, score: Score) -> Score {
        (self.proof.as_ref()).map_or(score, |proof| score.held_to(proof.score))
    }
}

/// One thread's search of the root.
pub(super) struct Root<'a> {
    worker: Worker<'a>,
    limits: &'a Limits,
    /// Of several threads, one runs the solver.
    proofs: Option<Proofs<'a>>,
    /// Best first. Only the first `lines` (`MultiPV`) have scores to trust.
    moves: Vec<RootMove>,
    lines: usize,
    /// The last depth completed.
    depth: u32,
}

impl<'a> Root<'a> {
    pub(super) fn new(
        mut worker: Worker<'a>,
        cells: &[Cell],
        limits: &'a Limits,
        proofs: Option<Proofs<'a>>,
    ) -> Self {
        let (score, _) = worker.evaluate();
        let mut moves: Vec<_> = (cells.iter().map(|&cell| RootMove::new(cell, score))).collect();
        // A four that wins may be too unlikely ever to be tried.
        if worker.board.quick_win().is_none()
            && let Some(vcf) = worker.find_vcf()
        {
            moves.sort_by_key(|found| found.cell != vcf.first);
        }
        Self {
            worker,
            limits,
            proofs,
            moves,
            lines: limits.lines.clamp(1, cells.len()),
            depth: 0,
        }
    }

    /// Searches ever deeper, `step` plies at a time, until a limit or a proof ends it.
    pub(super) fn deepen(&mut self, step: u32, mut on_depth: impl FnMut(&mut Self)) {
        let last_depth = self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let (mut stability, mut same_scores) = (Stability::default(), 0);
        stability.swing = self.worker.evaluate().1.surplus().iter().sum();
        while self.depth < last_depth {
            let (cell_before, score_before) = (self.moves[0].cell, self.moves[0].score);
            let depth = (self.depth + step).min(last_depth);
            if self.search_to(depth).is_err() {
                break;
            }
            self.sort_lines();
            (self.depth, self.worker.has_move) = (depth, true);
            on_depth(self);

            let best = &self.moves[0];
            stability.steady_depths =
                (stability.steady_depths + 1) * u32::from(best.cell == cell_before);
            stability.fall = score_before.value() - best.score.value();
            let nodes: u64 = self.moves.iter().map(|found| found.nodes).sum();
            stability.rivals = 100 - (100 * best.nodes / nodes.max(1)) as i32;
            same_scores = (same_scores + 1) * u32::from(best.score == score_before);
            if self.is_settled(same_scores) || !self.worker.clock.allows_another_depth(stability) {
                break;
            }
        }
        self.sort_lines();
        self.worker.report_nodes();
    }

    fn search_to(&mut self, depth: u32) -> Result<(), Stopped> {
        self.find_win()?;
        (0..self.lines).try_for_each(|line| self.aspire(line, depth))
    }

    fn sort_lines(&mut self) {
        self.moves[..self.lines].sort_by_key(|found| Reverse(found.score));
    }

    /// Of two threads' results, the one with the greater rank is the better to trust.
    pub(super) fn rank(&self) -> impl Ord + use<> {
        let score = self.moves[0].score;
        (score.is_win().then_some(score), self.depth)
    }

    pub(super) fn analysis(&mut self) -> Analysis {
        self.worker.report_nodes();
        let line = |found: &RootMove| match &found.proof {
            Some(proof) if proof.score == found.score => proof.clone(),
            _ => Line {
                score: found.score,
                moves: self.worker.line_after(found.cell, found.score),
            },
        };
        let lines = self.moves[..self.lines].iter().map(line);
        Analysis {
            lines: lines.collect(),
            line_depths: self.moves[..self.lines].iter().map(|it| it.depth).collect(),
            is_cut_short: self.is_forced(),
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
        self.is_forced() || self.moves[..self.lines].iter().all(is_final)
    }

    /// Whether there is one move, and a game clock on which to save its time.
    fn is_forced(&self) -> bool {
        self.moves.len() == 1 && self.limits.clock.is_some()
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
            let score = self.try_moves(line, node, depth)?;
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
    fn try_moves(&mut self, line: usize, mut node: Node, depth: u32) -> Result<Score, Stopped> {
        let most = 12 + node.depth.times(4) as usize;
        let mut best = -Score::INFINITE;
        for (tried, index) in (line..self.moves.len()).enumerate() {
            if best >= node.beta || tried >= most && !best.is_loss() {
                break;
            }
            // The solver checks each move that may be played: before its search while no other
            // holds, and else once it has turned out the best.
            if best.is_loss() {
                self.refute(index)?;
            }
            let mut score = self.try_move(index, node, tried)?;
            if score > node.alpha && !score.is_decided() {
                self.refute(index)?;
                score = self.moves[index].held(score);
            }
            // A move that is not known to lose is better than one that is, whatever its score.
            if score > node.alpha || score > best && self.moves[line].score.is_loss() {
                (self.moves[index].score, self.moves[index].depth) = (score, depth);
                self.moves[line..=index].rotate_right(1);
                node.alpha = node.alpha.max(score);
            }
            best = best.max(score);
        }
        Ok(best)
    }

    fn try_move(&mut self, index: usize, node: Node, tried: usize) -> Result<Score, Stopped> {
        let (board, found) = (&mut self.worker.board, &self.moves[index]);
        let cell = found.cell;
        if let Some(proof) = found
            .proof
            .as_ref()
            .filter(|proof| proof.score <= node.alpha && proof.score.is_loss())
        {
            return Ok(proof.score);
        }
        if board.threat(cell, board.to_move()) == Threat::Five {
            return Ok(Score::win(1));
        }
        if !board.is_legal(cell) {
            return Ok(Score::loss(1));
        }
        let reduction = late_move_reduction(node.depth, tried) - Depth(tunables::root_relief());
        let move_depth = MoveDepth::new(node.depth - Depth::PLY, reduction);
        let before = self.worker.nodes;
        let score = self.worker.try_move(node, cell, move_depth, tried == 0)?;
        self.moves[index].nodes += self.worker.nodes - before;
        Ok(self.moves[index].held(score))
    }

    /// Lets the solver look for our own win, and puts a move that it finds first.
    fn find_win(&mut self) -> Result<(), Stopped> {
        let score = self.moves[0].score;
        let Some(proofs) = self.proofs.as_mut().filter(|_| !score.is_decided()) else {
            return Ok(());
        };
        let win = proofs.find_win(&mut self.worker, score)?;
        if let Some(win) = win.filter(|win| !self.limits.excluded.contains(&win.moves[0])) {
            let cell = self.worker.board.cell_at(win.moves[0]);
            let (board, twins) = (&self.worker.board, &self.limits.twins);
            (self.moves).retain(|other| !twins.are_alike(board.point(other.cell), win.moves[0]));
            self.moves.insert(0, RootMove::new(cell, win.score));
            (self.moves[0].proof, self.moves[0].depth) = (Some(win), self.depth);
        }
        Ok(())
    }

    /// Lets the solver look for the opponent's win after a move.
    fn refute(&mut self, index: usize) -> Result<(), Stopped> {
        let found = &mut self.moves[index];
        if let Some(proofs) = &mut self.proofs
            && found.proof.is_none()
            && !found.score.is_decided()
        {
            let point = self.worker.board.point(found.cell);
            found.proof = proofs.refute(&mut self.worker, point, &mut found.refutation)?;
            found.score = found.held(found.score);
        }
        Ok(())
    }
}
