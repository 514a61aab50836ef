//! The solver's part in a search: it looks for our own win by threats, and for the opponent's after
//! each move that would be played. It sees long attacks in a small part of the search's nodes.

use super::depth::Depth;
use super::table::{Bound, Entry};
use super::worker::{Stopped, Worker};
use super::{Line, Score, tunables};
use crate::eval::{Evaluator, Model};
use crate::game::Point;
use crate::solve::{Attempt, Prover, Win};

/// The solver starts only with this many nodes to spend, and the limits are checked after so many.
const LEAST_NODES: u64 = 200;
const NODES_BETWEEN_CHECKS: u64 = 1500;
/// A deeper search of the principal variation may look for a shorter win than the solver's.
const PROOF_DEPTH: Depth = Depth::plies(4);

/// How far the solver has come with one question.
#[derive(Clone, Default)]
pub(super) struct Inquiry {
    nodes: u64,
    is_closed: bool,
}

pub(super) struct Proofs<'a> {
    model: &'a Model,
    /// Ours, and the opponent's. Each is made when it is first needed.
    provers: [Option<Prover<'a>>; 2],
    /// For each.
    bytes: usize,
    own_win: Inquiry,
    /// By both.
    nodes: u64,
}

impl<'a> Proofs<'a> {
    pub(super) fn new(model: &'a Model, bytes: usize) -> Self {
        Self {
            model,
            provers: [None, None],
            bytes: bytes / 2,
            own_win: Inquiry::default(),
            nodes: 0,
        }
    }

    /// Goes on looking for a win of the side to move, which the search thinks has `score`.
    pub(super) fn find_win(
        &mut self,
        worker: &mut Worker,
        score: Score,
    ) -> Result<Option<Line>, Stopped> {
        let share = if score > Score::estimate(tunables::attack_hope()) {
            tunables::attack_share()
        } else {
            tunables::faint_attack_share()
        };
        let mut inquiry = self.own_win.clone();
        let win = self.pursue(worker, &mut inquiry, None, share);
        self.own_win = inquiry;
        Ok(win?.map(|win| Line {
            score: Score::win(win.plies),
            moves: win.line,
        }))
    }

    /// Goes on looking for the opponent's win after `point`.
    pub(super) fn refute(
        &mut self,
        worker: &mut Worker,
        point: Point,
        inquiry: &mut Inquiry,
    ) -> Result<Option<Line>, Stopped> {
        let win = self.pursue(worker, inquiry, Some(point), tunables::defence_share())?;
        Ok(win.map(|win| Line {
            score: Score::loss(win.plies + 1),
            moves: [point].into_iter().chain(win.line).collect(),
        }))
    }

    /// Brings the nodes of `inquiry` up to `share` percent of the search's own.
    fn pursue(
        &mut self,
        worker: &mut Worker,
        inquiry: &mut Inquiry,
        defence: Option<Point>,
        share: i32,
    ) -> Result<Option<Win>, Stopped> {
        let searched = (worker.nodes - self.nodes).saturating_sub(tunables::solver_delay() as u64);
        let quota = searched * share.max(0) as u64 / 100;
        while worker.has_move && !inquiry.is_closed && quota >= inquiry.nodes + LEAST_NODES {
            worker.check_limits_now()?;
            let (board, us) = (&worker.board, worker.board.to_move());
            let attacker = if defence.is_some() { !us } else { us };
            let prover = self.provers[usize::from(attacker != us)].get_or_insert_with(|| {
                Prover::new(
                    board.clone(),
                    attacker,
                    Evaluator::new(self.model, board),
                    self.bytes,
                )
            });
            let nodes = (quota - inquiry.nodes).min(NODES_BETWEEN_CHECKS);
            let before = prover.nodes();
            let attempt = prover.attempt(defence, nodes.min(worker.clock.nodes_left()));
            let spent = prover.nodes() - before;
            for count in [&mut inquiry.nodes, &mut self.nodes, &mut worker.nodes] {
                *count += spent;
            }
            inquiry.is_closed = !matches!(attempt, Attempt::Open);
            if let Attempt::Won(win) = attempt {
                remember(worker, &win);
                return Ok(Some(win));
            }
        }
        Ok(None)
    }
}

/// Puts a proof in the table, where this search and the next moves' will find it.
fn remember(worker: &Worker, win: &Win) {
    // The order decides which entries a full table keeps, and a map's differs between processors.
    let mut positions: Vec<_> = win.positions.iter().collect();
    positions.sort_unstable_by_key(|&(key, plies)| (plies.abs(), key));
    for (&key, &plies) in positions {
        let (score, bound) = match plies.unsigned_abs() as usize {
            left if plies > 0 => (Score::win(left), Bound::Lower),
            left => (Score::loss(left), Bound::Upper),
        };
        let entry = Entry {
            best: None,
            score,
            depth: PROOF_DEPTH,
            bound,
        };
        worker.table.store(key, entry);
    }
}
