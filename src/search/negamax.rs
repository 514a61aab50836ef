//! The principal variation search. What it skips, reduces and extends is in `selectivity`.

use super::Score;
use super::depth::Depth;
use super::picker::Picker;
use super::score::Margin;
use super::selectivity::{Outlook, Treatment};
use super::table::{Bound, Entry};
use super::tunables;
use super::worker::{MAX_PLY, Stopped, Worker};
use crate::board::{Cell, CellList, Threat};

/// What a node is expected to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// On the best line: its exact score is wanted.
    Principal,
    /// One move will refute it.
    Cut,
    /// No move will be good enough.
    All,
}

/// The question put to a position.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) depth: Depth,
    pub(super) alpha: Score,
    pub(super) beta: Score,
    pub(super) kind: Kind,
}

impl Node {
    /// The same question, put to the opponent after a move.
    pub(super) fn child(self, depth: Depth) -> Self {
        Self {
            depth,
            alpha: -self.beta,
            beta: -self.alpha,
            kind: match self.kind {
                Kind::Principal => Kind::Principal,
                Kind::Cut => Kind::All,
                Kind::All => Kind::Cut,
            },
        }
    }

    /// Asks the opponent only whether a move is any better than alpha.
    fn scout(self, depth: Depth) -> Self {
        Self {
            alpha: -self.alpha - Margin(1),
            kind: Kind::Cut,
            ..self.child(depth)
        }
    }

    fn is_answered_by(self, entry: Entry) -> bool {
        if self.kind == Kind::Principal {
            return entry.is_proof() && entry.depth > self.depth;
        }
        let is_outside = entry.is_floor() && entry.score >= self.beta
            || entry.is_ceiling() && entry.score <= self.alpha;
        is_outside && (entry.depth >= self.depth || entry.is_proof())
    }
}

impl Worker<'_> {
    pub(super) fn negamax(&mut self, node: Node) -> Result<Score, Stopped> {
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
        let entry = self.probe();
        if let Some(entry) = entry.filter(|&entry| node.is_answered_by(entry)) {
            return Ok(entry.score);
        }
        let outlook = self.outlook(entry);
        if let Some(score) = self.prune(node, &outlook) {
            return Ok(score);
        }

        let hint = entry.and_then(|entry| entry.best);
        let (score, best) = self.try_moves(node, &outlook, hint)?;
        let bound = match best {
            None => Bound::Upper,
            Some(_) if score >= node.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        let depth = node.depth;
        self.store(Entry {
            best,
            score,
            depth,
            bound,
        });
        Ok(score)
    }

    /// The score, if it is known without a move.
    fn settled_score(&mut self, node: Node) -> Option<Score> {
        let ply = self.board.ply();
        if let Some(plies) = self.board.quick_win() {
            Some(Score::win(ply + plies))
        } else if self.board.is_full() {
            Some(Score::DRAW)
        } else if ply >= MAX_PLY {
            Some(self.evaluate())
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
        for block in self.board.blocks() {
            best = best.max(-self.after(block, |worker| worker.negamax(node.child(depth)))?);
            node.alpha = node.alpha.max(best);
            if best >= node.beta {
                break;
            }
        }
        Ok(best)
    }

    /// The best score, and its move if that beats alpha.
    fn try_moves(
        &mut self,
        mut node: Node,
        outlook: &Outlook,
        hint: Option<Cell>,
    ) -> Result<(Score, Option<Cell>), Stopped> {
        let defences = self.board.defences();
        let mut picker = Picker::new(hint, defences.as_ref().map(|found| &found.cells));
        let other_moves = defences
            .as_ref()
            .map(|found| self.board.ply() + found.plies);
        let mut best_score = other_moves.map_or(-Score::INFINITE, Score::loss);
        let (mut best, mut tried) = (None, CellList::new());

        while let Some(pick) = picker.next(self, best_score.is_loss()) {
            // Nothing is skipped until some move holds, or losses would be invented.
            if !best_score.is_loss() && outlook.has_tried_enough(node, tried.len()) {
                break;
            }
            if !self.board.is_legal(pick.cell) {
                continue;
            }
            let treatment = self.treatment(node, outlook, pick, tried.len());
            let score = self.try_move(node, pick.cell, treatment, tried.is_empty())?;
            best_score = best_score.max(score);
            if score > node.alpha {
                (node.alpha, best) = (score, Some(pick.cell));
            }
            if score >= node.beta {
                (self.history).update(self.board.to_move(), pick.cell, &tried, node.depth);
                break;
            }
            tried.push(pick.cell);
        }
        // With no move worth making, neither side can win.
        let score = if best_score == -Score::INFINITE {
            Score::DRAW
        } else {
            best_score
        };
        Ok((score, best))
    }

    /// Searches a later move with ever more care, for as long as it looks better than alpha.
    pub(super) fn try_move(
        &mut self,
        node: Node,
        cell: Cell,
        Treatment { depth, reduced }: Treatment,
        is_first: bool,
    ) -> Result<Score, Stopped> {
        if depth > Depth::ZERO {
            self.table.prefetch(self.board.key_after(cell));
        }
        self.after(cell, |worker| {
            if !is_first {
                let mut score = -worker.negamax(node.scout(reduced))?;
                if score > node.alpha && reduced < depth && !score.is_win() {
                    score = -worker.negamax(node.scout(depth))?;
                }
                if score <= node.alpha || node.kind != Kind::Principal {
                    return Ok(score);
                }
            }
            Ok(-worker.negamax(node.child(depth))?)
        })
    }
}
