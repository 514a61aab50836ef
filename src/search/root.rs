//! Iterative deepening over the root's moves.

use std::cmp::Reverse;

use super::clock::Stability;
use super::depth::Depth;
use super::history::History;
use super::node::{Node, NodeType};
use super::recall::{score_with_recalled, shown_score};
use super::scale::Scale;
use super::score::Margin;
use super::selectivity::{MoveDepth, late_move_reduction};
use super::worker::{Shared, Stopped, Worker};
use super::{Analysis, Line, Score, tunables};
use crate::board::{Cell, Threat};
use crate::limits::Limits;

const MAX_DEPTH: u32 = 100;
/// A forced result that this many depths have not shortened is taken as final.
const DEPTHS_TO_CONFIRM: u32 = 5;
/// Shallow scores vary too much for a narrow window to pay.
const ASPIRATION_DEPTH: u32 = 4;

struct RootMove {
    cell: Cell,
    score: Score,
    /// The depth that gave the score.
    depth: u32,
    /// The win or loss that the solver or an earlier search has shown.
    proof: Option<Line>,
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
    /// The score that the last search has announced for this position.
    promise: Option<Score>,
    scale: Scale,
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
        shared: Shared,
    ) -> Self {
        let score = worker.evaluate().score;
        let mut moves: Vec<_> = (cells.iter().map(|&cell| RootMove::new(cell, score))).collect();
        // A four that wins may be too unlikely ever to be tried.
        if worker.board.quick_win().is_none()
            && let Some(vcf) = worker.find_vcf()
        {
            moves.sort_by_key(|found| found.cell != vcf.first);
        }
        let known = worker.known_wins.get(worker.board.key());
        let mut root = Self {
            worker,
            limits,
            promise: shared.promised_plies.map(Score::win),
            scale: shared.scale,
            moves,
            lines: limits.lines.clamp(1, cells.len()),
            depth: 0,
        };
        if let Some(known) = known {
            root.take_in(Line {
                score: Score::win(known.plies.into()),
                moves: vec![known.first],
            });
        }
        root
    }

    /// Searches ever deeper, `step` plies at a time, until a limit or a proof ends it.
    pub(super) fn deepen(&mut self, step: u32, mut on_depth: impl FnMut(&mut Self)) {
        let last_depth = self.last_depth();
        let (mut stability, mut same_scores) = (Stability::default(), 0);
        stability.uncertainty = self.worker.evaluate().uncertainty.surplus().iter().sum();
        while self.depth < last_depth {
            let (cell_before, score_before) = (self.moves[0].cell, self.moves[0].score);
            let depth = (self.depth + step).min(last_depth);
            if self.search_to(depth).is_err() {
                break;
            }
            self.sort_lines();
            (self.depth, self.worker.has_move) = (depth, true);
            // An announced win that this depth has missed is proved again before anything is told.
            self.brief_solver();
            if self.worker.consult_solver().is_err() && !self.take_news() {
                break;
            }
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
        (self.worker).note_win(self.moves[0].cell, self.moves[0].score);
        self.worker.report_nodes();
    }

    fn last_depth(&self) -> u32 {
        self.limits.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH)
    }

    fn search_to(&mut self, depth: u32) -> Result<(), Stopped> {
        let before = self.moves[0].score;
        loop {
            let searched = (0..self.lines).try_for_each(|line| self.aspire(line, depth));
            if searched.is_ok() || !self.take_news() {
                return searched;
            }
            if self.lines == 1 && self.ends_depth(before, self.moves[0].score, depth) {
                self.moves[0].depth = depth;
                return Ok(());
            }
        }
    }

    /// Whether `score` is the first sight of a long win. That is shown at once, since the search for
    /// a shorter one can take many times as long, and the next depth goes on with it.
    fn ends_depth(&self, before: Score, score: Score, depth: u32) -> bool {
        let is_long_win = score.win_in().is_some_and(|plies| plies > depth as i32);
        is_long_win && !before.is_win() && depth < self.last_depth()
    }

    fn sort_lines(&mut self) {
        self.moves[..self.lines].sort_by_key(|found| Reverse(found.score));
    }

    /// Takes over the win that another thread has found, if it is the quicker. Nothing else of that
    /// thread's will do, however deep, since the solver has not checked its moves.
    pub(super) fn adopt_win(&mut self, helper: &mut Self) {
        if helper.moves[0].score.is_win() {
            self.take_in(helper.analysis().lines.swap_remove(0));
        }
    }

    pub(super) fn analysis(&mut self) -> Analysis {
        self.worker.report_nodes();
        let line = |found: &RootMove| match &found.proof {
            // Of an earlier search's win only the first move is kept.
            Some(proof) if proof.score == found.score && proof.moves.len() > 1 => proof.clone(),
            _ => Line {
                score: shown_score(
                    self.limits,
                    self.scale,
                    self.worker.board.point(found.cell),
                    found.score,
                ),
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

    pub(super) fn into_history(self) -> History {
        self.worker.history
    }

    /// Whether more depth can change nothing.
    fn is_settled(&self, same_scores: u32) -> bool {
        let is_final = |found: &RootMove| {
            let is_seen_through = |plies: i32| plies.unsigned_abs() <= self.depth;
            (found.score.win_in())
                .is_some_and(|n| is_seen_through(n) || same_scores >= DEPTHS_TO_CONFIRM)
        };
        let is_promise_kept = self.promise.is_none_or(|it| self.moves[0].score >= it);
        is_promise_kept && (self.is_forced() || self.moves[..self.lines].iter().all(is_final))
    }

    /// Whether there is one move, and a game clock on which to save its time.
    fn is_forced(&self) -> bool {
        self.moves.len() == 1 && self.limits.clock.is_some()
    }

    /// Finds the best of the moves from `line` on, in an aspiration window around its last score
    /// that widens until the score fits.
    fn aspire(&mut self, line: usize, depth: u32) -> Result<(), Stopped> {
        let full_depth = Depth::PLY + Depth((depth as i32 - 1) * tunables::depth_step());
        let mut node = Node::new(NodeType::Pv, full_depth, -Score::INFINITE, Score::INFINITE);
        let expected = self.moves[line].score;
        let mut width = aspiration_width(expected);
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
            } else if score >= node.beta && !self.ends_depth(expected, score, depth) {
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
        let most = tunables::root_moves() + node.depth.times(tunables::root_moves_per_ply());
        let mut best = -Score::INFINITE;
        for (tried, index) in (line..self.moves.len()).enumerate() {
            if best >= node.beta || tried as i32 >= most && !best.is_loss() {
                break;
            }
            self.brief_solver();
            // The solver checks each move that may be played: before its search while no other
            // holds, and else once it has turned out the best.
            if best.is_loss() {
                self.refute(index)?;
            }
            let found = self.try_move(index, node, tried)?;
            let point = self.worker.board.point(self.moves[index].cell);
            let mut score = score_with_recalled(self.limits, self.scale, point, found, depth);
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
        let reduction = late_move_reduction(node, tried) - Depth(tunables::root_relief());
        let move_depth = MoveDepth::new(node.depth - Depth::PLY, reduction);
        let before = self.worker.nodes;
        let score = self.worker.try_move(node, cell, move_depth, tried == 0)?;
        self.moves[index].nodes += self.worker.nodes - before;
        Ok(self.moves[index].held(score))
    }

    /// Tells the solver what the root would show if it stopped now.
    fn brief_solver(&mut self) {
        if let Some(proofs) = &mut self.worker.proofs {
            let shown = self.moves[..self.lines].iter();
            let open = shown.filter(|found| !found.score.is_decided());
            let points = open.map(|found| self.worker.board.point(found.cell));
            proofs.watch(self.moves[0].score, points);
        }
    }

    /// Takes in what the solver has stopped the search for, and tells whether it had.
    fn take_news(&mut self) -> bool {
        let news = self.worker.proofs.as_mut().and_then(|it| it.news.take());
        news.map(|proof| self.take_in(proof)).is_some()
    }

    /// A move that is shown to win goes first, even if it was no candidate.
    fn take_in(&mut self, proof: Line) {
        let point = proof.moves[0];
        let cell = self.worker.board.cell_at(point);
        if proof.score.is_loss() {
            if let Some(found) = self.moves.iter_mut().find(|found| found.cell == cell) {
                (found.score, found.proof) = (found.score.held_to(proof.score), Some(proof));
            }
        } else if proof.score > self.moves[0].score && !self.limits.excluded.contains(&point) {
            let (board, twins) = (&self.worker.board, &self.limits.twins);
            (self.moves).retain(|other| !twins.are_alike(board.point(other.cell), point));
            self.moves.insert(0, RootMove::new(cell, proof.score));
            (self.moves[0].proof, self.moves[0].depth) = (Some(proof), self.depth);
        }
    }

    /// Lets the solver look for the opponent's win after a move.
    fn refute(&mut self, index: usize) -> Result<(), Stopped> {
        let found = &mut self.moves[index];
        if found.proof.is_none() && !found.score.is_decided() {
            found.proof = self.worker.refute(self.worker.board.point(found.cell))?;
            found.score = found.held(found.score);
        }
        Ok(())
    }
}

/// The further a score is from even, the more it changes with each depth.
fn aspiration_width(expected: Score) -> i32 {
    let excess =
        (expected.value().abs() - tunables::lopsided_score()).clamp(0, Score::MAX_ESTIMATE);
    (tunables::aspiration_window() + excess * tunables::lopsided_window() / 16).max(1)
}
