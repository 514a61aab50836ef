//! One thread's state during a search.

use super::Score;
use super::clock::Clock;
use super::depth::Depth;
use super::eval_cache::{Cached, EvalCache};
use super::history::History;
use super::known_wins::KnownWins;
use super::move_lists::{MoveLists, Scored};
use super::proofs::Proofs;
use super::sample::TreeSample;
use super::scale::{Scale, compressed};
use super::table::{Entry, Table};
use crate::board::{Board, Cell, Threat};
use crate::eval::{Evaluator, Model};
use crate::solve::Sentry;

/// No line is followed further than this.
pub(super) const MAX_PLY: usize = 160;
/// About a tenth of a millisecond.
const NODES_BETWEEN_CHECKS: u64 = 256;

/// A limit was reached, or the solver has news for the root. The board is back where it was, and no score can be trusted.
#[derive(Debug)]
pub(super) struct Stopped;

/// What every thread of one search shares.
#[derive(Clone, Copy)]
pub(super) struct Shared<'a> {
    pub(super) model: &'a Model,
    pub(super) table: &'a Table,
    /// Only the network is slower than a cache.
    pub(super) eval_cache: Option<&'a EvalCache>,
    pub(super) known_wins: &'a KnownWins,
    /// Each thread starts from a faded copy.
    pub(super) history: &'a History,
    pub(super) solver_bytes: usize,
    /// What each thread's move lists may take of the table's memory.
    pub(super) list_bytes: usize,
    /// The game is drawn after so many more moves.
    pub(super) last_ply: usize,
    /// The plies of a win that the last search has announced for this position.
    pub(super) promised_plies: Option<usize>,
    pub(super) scale: Scale,
    pub(super) sample: &'a TreeSample,
    pub(super) clock: &'a Clock<'a>,
}

pub(super) struct Worker<'a> {
    pub(super) board: Board,
    pub(super) history: History,
    /// Only the network's policy is slower than they are.
    pub(super) move_lists: Option<MoveLists>,
    /// Where a node's moves are scored, before its picker takes them.
    pub(super) scored_moves: Vec<Scored>,
    pub(super) sentry: Sentry,
    eval_cache: Option<&'a EvalCache>,
    pub(super) table: &'a Table,
    pub(super) known_wins: &'a KnownWins,
    /// Of several threads, one runs the solver.
    pub(super) proofs: Option<Box<Proofs<'a>>>,
    pub(super) clock: &'a Clock<'a>,
    pub(super) last_ply: usize,
    /// Whether a depth has been completed, so that stopping leaves a sound move.
    pub(super) has_move: bool,
    /// The static score at each ply of the current line, where there is one.
    pub(super) estimates: [Option<Score>; MAX_PLY],
    pub(super) nodes: u64,
    reported_nodes: u64,
    next_check: u64,
    sample: &'a TreeSample,
    next_sample: u64,
    pub(super) evaluator: Evaluator<'a>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(board: Board, evaluator: Evaluator<'a>, shared: Shared<'a>) -> Self {
        Self {
            move_lists: (evaluator.has_network()).then(|| MoveLists::new(shared.list_bytes)),
            evaluator,
            sentry: Sentry::new(&board),
            board,
            eval_cache: shared.eval_cache,
            history: shared.history.faded(),
            scored_moves: Vec::new(),
            table: shared.table,
            known_wins: shared.known_wins,
            proofs: None,
            clock: shared.clock,
            last_ply: shared.last_ply,
            has_move: false,
            estimates: [None; MAX_PLY],
            nodes: 0,
            reported_nodes: 0,
            next_check: 0,
            sample: shared.sample,
            next_sample: shared.sample.spacing,
        }
    }

    /// What `search` finds after a move on `cell`. Each call is one node. The move is only
    /// begun: most searches end with the static score, and the others finish it.
    #[inline]
    pub(super) fn after<T>(&mut self, cell: Cell, search: impl FnOnce(&mut Self) -> T) -> T {
        self.nodes += 1;
        self.evaluator.rewind(&self.board);
        self.board.begin_move(cell);
        let found = search(self);
        self.board.undo();
        found
    }

    /// The network's or the tables' own score, which [`Self::evaluate`] corrects.
    pub(super) fn raw_score(&mut self) -> Cached {
        if self.nodes >= self.next_sample {
            self.sample.offer(&self.board);
            self.next_sample = self.nodes + self.sample.spacing;
        }
        self.cached().unwrap_or_else(|| {
            let (score, uncertainty) = self.evaluator.evaluate_with_uncertainty(&self.board);
            let cached = Cached {
                score: compressed(score),
                uncertainty,
                has_no_vcf: false,
            };
            self.cache(cached);
            cached
        })
    }

    pub(super) fn cached(&self) -> Option<Cached> {
        self.eval_cache?.get(self.board.key())
    }

    pub(super) fn cache(&self, cached: Cached) {
        if let Some(cache) = self.eval_cache {
            cache.set(self.board.key(), cached);
        }
    }

    /// Starts loading what a search to `depth` will look up after a move on `cell`.
    pub(super) fn prefetch(&self, cell: Cell, depth: Depth) {
        self.board.prefetch(cell);
        // A four is blocked with no lookup.
        if self.board.threat(cell, self.board.to_move()) >= Threat::Four {
            return;
        }
        let key = self.board.key_after(cell);
        if depth > Depth::ZERO {
            self.table.prefetch(key);
        }
        if let Some(cache) = self.eval_cache {
            cache.prefetch(key);
        }
    }

    /// Starts loading what the picker will look up in this position.
    pub(super) fn prefetch_moves(&self) {
        if let Some(lists) = &self.move_lists {
            lists.prefetch(self.board.key());
        }
    }

    /// The table's entry for this position, with wins and losses counted from the root.
    #[inline]
    pub(super) fn probe(&self) -> Option<Entry> {
        self.table.probe(self.board.key()).map(|entry| Entry {
            score: entry.score.delayed(self.board.ply() as i32),
            ..entry
        })
    }

    pub(super) fn store(&self, entry: Entry) {
        let score = entry.score.delayed(-(self.board.ply() as i32));
        self.table.store(self.board.key(), Entry { score, ..entry });
    }

    /// Keeps `score` for later searches if it is a win, which `cell` begins.
    #[inline]
    pub(super) fn note_win(&self, cell: Cell, score: Score) {
        if let Some(plies @ 1..) = score.win_in() {
            let (board, ply) = (&self.board, self.board.ply());
            (self.known_wins).add((board.key(), ply), board.point(cell), plies as usize - ply);
        }
    }

    /// Whether the game lasts for so many `plies` from here.
    #[inline]
    pub(super) fn has_time_for(&self, plies: usize) -> bool {
        self.board.ply() + plies <= self.last_ply
    }

    #[inline]
    pub(super) fn check_limits(&mut self) -> Result<(), Stopped> {
        if self.nodes < self.next_check {
            return Ok(());
        }
        self.check_limits_now()?;
        self.consult_solver()
    }

    pub(super) fn check_limits_now(&mut self) -> Result<(), Stopped> {
        self.report_nodes();
        self.clock.tell_watcher();
        if self.clock.is_up(self.has_move) {
            return Err(Stopped);
        }
        self.next_check = self.nodes + self.clock.nodes_left().min(NODES_BETWEEN_CHECKS);
        Ok(())
    }

    pub(super) fn report_nodes(&mut self) {
        self.clock.add_nodes(self.nodes - self.reported_nodes);
        self.reported_nodes = self.nodes;
    }
}
