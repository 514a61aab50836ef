//! The solver's part in a search: it looks for our own win by threats, and for the opponent's after
//! each move that would be played. It sees long attacks in a small part of the search's nodes.

use super::depth::Depth;
use super::table::{Bound, Entry};
use super::worker::{Stopped, Worker};
use super::{Line, Score, tunables};
use crate::board::Board;
use crate::eval::{Evaluator, Model};
use crate::game::{Color, Point};
use crate::solve::{Attempt, Prover, Win};

/// The solver starts only with this many nodes to spend, and the limits are checked after so many.
const LEAST_NODES: u64 = 200;
const NODES_BETWEEN_CHECKS: u64 = 1500;
/// Each prover searches for fours with one part in so many of the memory.
const FOURS_TABLE_PARTS: usize = 24;
/// A deeper search of the principal variation may look for a shorter win than the solver's.
const PROOF_DEPTH: Depth = Depth::plies(4);

/// How far the solver has come with one question.
#[derive(Clone, Default)]
pub(super) struct Inquiry {
    /// Both are by [`Order`].
    nodes: [u64; 2],
    is_closed: [bool; 2],
}

impl Inquiry {
    /// Whose turn it is, unless both have given up.
    fn next(&self) -> Option<Order> {
        let [guided, plain] = self.nodes;
        let is_plain_behind = 100 * plain < (guided + plain) * tunables::plain_share() as u64;
        match self.is_closed {
            [true, true] => None,
            [true, false] => Some(Order::Plain),
            [false, false] if is_plain_behind => Some(Order::Plain),
            [false, _] => Some(Order::Guided),
        }
    }
}

/// Which attacks a prover follows first. Two take turns, as each soon finds wins that the other
/// misses for long.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    /// Those that the evaluation likes.
    Guided,
    /// Those that make the most shapes, as in a composed puzzle.
    Plain,
}

pub(super) struct Proofs<'a> {
    model: &'a Model,
    /// By the attacker's colour, then by [`Order`]. Each is made when it is first needed.
    provers: [[Option<Prover<'a>>; 2]; 2],
    own_win: Inquiry,
    /// These two are for all of them together.
    bytes: usize,
    nodes: u64,
}

impl<'a> Proofs<'a> {
    pub(super) fn new(model: &'a Model, bytes: usize) -> Self {
        Self {
            model,
            provers: Default::default(),
            bytes,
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
        while let Some(order) = inquiry.next().filter(|_| worker.has_move) {
            let nodes = quota.saturating_sub(inquiry.nodes.iter().sum());
            if nodes < LEAST_NODES {
                break;
            }
            worker.check_limits_now()?;
            let us = worker.board.to_move();
            let attacker = if defence.is_some() { !us } else { us };
            let free_bytes = self.free_bytes();
            let prover = self.prover(&worker.board, attacker, order);
            let nodes = nodes
                .min(NODES_BETWEEN_CHECKS)
                .min(worker.clock.nodes_left());
            let before = prover.nodes();
            let attempt = prover.attempt(defence, nodes, prover.bytes() + free_bytes);
            let spent = prover.nodes() - before;
            for count in [
                &mut inquiry.nodes[order as usize],
                &mut self.nodes,
                &mut worker.nodes,
            ] {
                *count += spent;
            }
            match attempt {
                Attempt::Open => {}
                Attempt::Stuck => inquiry.is_closed[order as usize] = true,
                Attempt::Refuted => inquiry.is_closed = [true; 2],
                Attempt::Won(win) => {
                    inquiry.is_closed = [true; 2];
                    remember(worker, &win);
                    return Ok(Some(win));
                }
            }
        }
        Ok(None)
    }

    fn free_bytes(&self) -> usize {
        let provers = self.provers.as_flattened();
        let tables = provers.len() * (self.bytes / FOURS_TABLE_PARTS);
        let positions: usize = provers.iter().flatten().map(Prover::bytes).sum();
        (self.bytes - tables).saturating_sub(positions)
    }

    fn prover(&mut self, board: &Board, attacker: Color, order: Order) -> &mut Prover<'a> {
        self.provers[attacker][order as usize].get_or_insert_with(|| {
            let mut prover = Prover::new(board.clone(), attacker, self.bytes / FOURS_TABLE_PARTS);
            if order == Order::Guided {
                prover.follow(Evaluator::new(self.model, board));
            }
            prover
        })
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
