//! The principal variation search. What it skips, reduces and extends is in `selectivity`.

use super::depth::Depth;
use super::history::Context;
use super::node::{Node, NodeType};
use super::picker::MovePicker;
use super::selectivity::{
    HashMove, MoveDepth, Progress, singular_extension, singular_test, suspects_fours,
};
use super::stance::Stance;
use super::static_eval::StaticEval;
use super::table::{Bound, Entry};
use super::worker::{MAX_PLY, Stopped, Worker};
use super::{Score, tunables};
use crate::board::{Cell, CellList, Defences, Threat};

impl Worker<'_> {
    pub(super) fn negamax(&mut self, mut node: Node) -> Result<Score, Stopped> {
        self.check_limits()?;
        if let Some(score) = self.settled_score(node) {
            return Ok(score);
        }
        if self.board.has(!self.board.to_move(), Threat::Five) {
            return self.block_four(node);
        }
        if node.depth <= Depth::ZERO {
            return Ok(self.leaf(node.beta));
        }
        // The search for a proof is narrow and deep, and so keeps breaking new ground.
        if self.board.is_sprawling() {
            node.stance = Stance::Usual;
        }
        // The table's entry is still on its way from memory, so the score comes first.
        let (evaluated, entry) = (self.evaluate(), self.probe());
        if let Some(entry) = entry.filter(|&entry| node.is_answered_by(entry)) {
            return Ok(entry.score);
        }
        let static_eval = self.static_eval(evaluated, entry);
        if let (None, Some(gain)) = (entry, evaluated.gain) {
            self.history.credit_gain(&self.board, gain);
        }
        if let Some(score) = self.prune(node, &static_eval) {
            return Ok(node.temper(score));
        }

        self.prefetch_moves();
        self.board.finish_move();
        let (depth, hash_move) = (node.depth, self.hash_move(node, &static_eval, entry)?);
        node.depth = static_eval.node_depth(node, hash_move);
        let (mut score, mut best) = self.try_moves(node, &static_eval, hash_move)?;
        // Pruning can skip an unlikely four, and so lose a win that a leaf here has seen.
        if node.kind == NodeType::Pv
            && !score.is_win()
            && let Some(vcf) = self.find_vcf()
        {
            (score, best) = (vcf.score(), Some(vcf.first));
        }
        if let Some(best) = best {
            self.note_win(best, score);
        }
        let score = node.temper(score);
        let bound = match best {
            None => Bound::Upper,
            Some(_) if score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let error = score.value() - static_eval.score.value();
        let shows_error = match bound {
            Bound::Exact => true,
            Bound::Lower => error > 0,
            Bound::Upper => error <= 0,
        };
        if shows_error {
            self.history.corrections.learn(&self.board, error, depth);
        }
        self.store(Entry {
            best,
            score,
            depth,
            bound,
        });
        Ok(entry.map_or(score, |entry| entry.correct(score)))
    }

    /// The score, if it is known without a move.
    fn settled_score(&mut self, node: Node) -> Option<Score> {
        let ply = self.board.ply();
        if let Some(plies) = self.board.quick_win().filter(|&it| self.has_time_for(it)) {
            Some(Score::win(ply + plies))
        } else if !self.has_time_for(2) {
            Some(Score::DRAW)
        } else if ply >= MAX_PLY {
            Some(self.evaluate().score)
        } else if Score::win(ply + 3) <= node.alpha {
            // A shorter win than any that can start here is known.
            Some(node.alpha)
        } else {
            (Score::loss(ply + 2) >= node.beta).then_some(node.beta)
        }
    }

    /// A four leaves no choice, so its block costs no depth and needs neither table nor score.
    fn block_four(&mut self, mut node: Node) -> Result<Score, Stopped> {
        let ply = self.board.ply();
        self.estimates[ply] = None;
        let depth = node.depth - Depth::PLY + Depth(tunables::four_extension());
        let mut best = Score::loss(ply + 2);
        for &block in &self.board.blocks() {
            self.prefetch(block, depth);
            best = best.max(-self.after(block, |worker| worker.negamax(node.child(depth)))?);
            if best > node.alpha {
                node.alpha = best;
                self.note_win(block, best);
            }
            if best >= node.beta {
                break;
            }
        }
        Ok(best)
    }

    /// The table's move, with the extension that a shallow search of the others earns it.
    fn hash_move(
        &mut self,
        node: Node,
        static_eval: &StaticEval,
        entry: Option<Entry>,
    ) -> Result<HashMove, Stopped> {
        let Some((entry, cell)) = entry.and_then(|entry| Some((entry, entry.best?))) else {
            return Ok(HashMove::None);
        };
        let mut extension = Depth::ZERO;
        if let Some(test) = singular_test(node, entry) {
            let (others, _) = self.try_moves(test, static_eval, HashMove::Excluded(cell))?;
            extension = singular_extension(node, entry, test, others);
        }
        Ok(HashMove::Known(cell, extension))
    }

    /// The best score, and its move if that beats alpha.
    fn try_moves(
        &mut self,
        mut node: Node,
        static_eval: &StaticEval,
        hash_move: HashMove,
    ) -> Result<(Score, Option<Cell>), Stopped> {
        let (ply, mut picker) = (self.board.ply(), MovePicker::new(hash_move.cell()));
        let (mut best_score, mut best, mut tried) = (-Score::INFINITE, None, CellList::new());
        let (mut defences, mut losses) = (self.board.defences(), 0);
        let (mut may_ask_sentry, mut so_far) =
            (defences.is_none(), Progress::new(defences.as_ref()));
        loop {
            if may_ask_sentry && suspects_fours(node, losses) {
                (defences, may_ask_sentry) = (self.defences_to_fours(), false);
            }
            if let Some(defences) = defences.take().filter(|it| self.has_time_for(it.plies)) {
                best_score = best_score.max(Score::loss(ply + defences.plies));
                picker.restrict(defences.cells, static_eval.is_threatened);
            }
            let Some(pick) = picker.next(self, best_score.is_loss()) else {
                break;
            };
            // Nothing is skipped until some move holds, or losses would be invented.
            if !best_score.is_loss() && static_eval.prunes_late_moves(node, pick, so_far) {
                break;
            }
            if losses > 0 && tried.contains(&pick.cell)
                || hash_move == HashMove::Excluded(pick.cell)
                || !self.board.is_legal(pick.cell)
            {
                continue;
            }
            self.prefetch(pick.cell, node.depth - Depth::PLY);
            let move_depth = self.move_depth(node, static_eval, pick, so_far, hash_move);
            let score = self.try_move(node, pick.cell, move_depth, tried.is_empty())?;
            best_score = best_score.max(score);
            if score > node.alpha {
                (node.alpha, best) = (score, Some(pick.cell));
            }
            if score >= node.beta {
                (self.history).update(Context::of(&self.board), pick.cell, &tried, node.depth);
                break;
            }
            tried.push(pick.cell);
            losses += i32::from(score.is_loss());
            so_far = Progress {
                tried: tried.len(),
                disappointment: static_eval.disappointment(best_score),
                have_all_lost: best_score.is_loss(),
                ..so_far
            };
        }
        // With no move worth making, neither side can win.
        let score = if best_score == -Score::INFINITE {
            Score::DRAW
        } else {
            best_score
        };
        Ok((score, best))
    }

    /// The answers to the opponent's win by fours, if it threatens one.
    fn defences_to_fours(&mut self) -> Option<Defences> {
        if self.board.strongest(!self.board.to_move()) < Threat::Four {
            return None;
        }
        let (before, nodes) = (self.sentry.nodes(), tunables::sentry_nodes() as u64);
        let defences = self.sentry.defences(&mut self.board, nodes);
        self.nodes += self.sentry.nodes() - before;
        defences
    }

    /// Searches a later move with ever more care, for as long as it looks better than alpha.
    pub(super) fn try_move(
        &mut self,
        node: Node,
        cell: Cell,
        MoveDepth { depth, reduced }: MoveDepth,
        is_first: bool,
    ) -> Result<Score, Stopped> {
        self.after(cell, |worker| {
            if !is_first {
                let mut score = -worker.negamax(node.scout(reduced))?;
                if score > node.alpha && reduced < depth && !score.is_win() {
                    score = -worker.negamax(node.scout(depth))?;
                }
                if score <= node.alpha || node.kind != NodeType::Pv {
                    return Ok(score);
                }
            }
            Ok(-worker.negamax(node.child(depth))?)
        })
    }
}
