//! The solver's part in a search: it looks for our own win by threats, and for the opponent's after
//! each move that would be played. It sees long attacks in a small part of the search's nodes.
//!
//! Its turns come by the count of nodes, in the middle of a depth too, so its share does not depend
//! on how long the depths take.

use super::depth::Depth;
use super::stance::Stance;
use super::table::{Bound, Entry};
use super::worker::{Shared, Stopped, Worker};
use super::{Line, Score, tunables};
use crate::board::Board;
use crate::eval::Evaluator;
use crate::game::{Point, SparseMap};
use crate::solve::{Attempt, Prover, Win};

/// The solver starts only with this many nodes to spend, and the limits are checked after so many.
const LEAST_NODES: u64 = 200;
const NODES_BETWEEN_CHECKS: u64 = 1500;
/// It takes a turn whenever the search has grown by one part in so many.
const TURN_PARTS: u64 = 16;
/// A win that was announced and then forgotten gets so many nodes at once, and half of the rest.
const PROMISE_NODES: u64 = 5000;
/// Each prover searches for fours with one part in so many of the memory.
const FOURS_TABLE_PARTS: usize = 24;
/// A deeper search of the principal variation may look for a shorter win than the solver's.
const PROOF_DEPTH: Depth = Depth::plies(4);

/// How far the solver has come with one question.
#[derive(Clone, Copy, Default)]
struct Inquiry {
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
    shared: Shared<'a>,
    /// For the opponent's wins and for ours, then by [`Order`]. Each is made when it is first needed.
    provers: [[Option<Prover<'a>>; 2]; 2],
    /// By the move that they try to refute; with none, for our own win.
    inquiries: SparseMap<Option<Point>, Inquiry>,
    /// The root's best score, and the moves of its lines that are still undecided.
    score: Score,
    shown: Vec<Point>,
    /// A win or a loss that the root has yet to take in.
    pub(super) news: Option<Line>,
    /// What all the provers have spent.
    nodes: u64,
    next_turn: u64,
}

impl Worker<'_> {
    /// Gives the solver its turn, if one is due. If that proves something, the search must stop for
    /// the root to hear of it.
    #[inline]
    pub(super) fn consult_solver(&mut self) -> Result<(), Stopped> {
        let is_due = |proofs: &mut Box<Proofs>| self.has_move && self.nodes >= proofs.next_turn;
        let Some(mut proofs) = self.proofs.take_if(is_due) else {
            return Ok(());
        };
        let turn = proofs.take_turn(self);
        self.proofs = Some(proofs);
        turn
    }

    /// Gives the check of `point` as many nodes as those of the shown moves have had.
    pub(super) fn refute(&mut self, point: Point) -> Result<Option<Line>, Stopped> {
        let Some(mut proofs) = self.proofs.take() else {
            return Ok(None);
        };
        let loss = proofs.refute(self, point);
        self.proofs = Some(proofs);
        loss
    }
}

impl<'a> Proofs<'a> {
    pub(super) fn new(shared: Shared<'a>) -> Self {
        let delay = tunables::solver_delay() as u64;
        Self {
            shared,
            provers: Default::default(),
            inquiries: SparseMap::default(),
            score: Score::DRAW,
            shown: Vec::new(),
            news: None,
            nodes: 0,
            next_turn: shared.promised_plies.map_or(delay, |_| 0),
        }
    }

    /// Tells it the root's best `score`, and which moves to keep checking.
    pub(super) fn watch(&mut self, score: Score, shown: impl Iterator<Item = Point>) {
        self.score = score;
        self.shown.clear();
        self.shown.extend(shown);
    }

    #[cold]
    fn take_turn(&mut self, worker: &mut Worker) -> Result<(), Stopped> {
        self.news = self.find_win(worker)?;
        for index in 0..self.shown.len() {
            if self.news.is_none() {
                self.news = self.refute(worker, self.shown[index])?;
            }
        }
        self.next_turn = worker.nodes + NODES_BETWEEN_CHECKS.max(worker.nodes / TURN_PARTS);
        self.news.as_ref().map_or(Ok(()), |_| Err(Stopped))
    }

    /// Goes on looking for a win of the side to move.
    fn find_win(&mut self, worker: &mut Worker) -> Result<Option<Line>, Stopped> {
        let quota = match self.shared.promised_plies {
            Some(plies) if self.score < Score::win(plies) => {
                PROMISE_NODES.min(worker.clock.nodes_left() / 2) + worker.nodes / 2
            }
            _ if self.score.is_decided() => 0,
            _ if self.score > Score::estimate(tunables::attack_hope()) => {
                share_of(worker.nodes, tunables::attack_share())
            }
            _ => share_of(worker.nodes, tunables::faint_attack_share()),
        };
        Ok(self.pursue(worker, None, quota)?.map(|win| Line {
            score: Score::win(win.plies),
            moves: win.line,
        }))
    }

    /// Goes on looking for the opponent's win after `point`.
    fn refute(&mut self, worker: &mut Worker, point: Point) -> Result<Option<Line>, Stopped> {
        // The best score says nothing of the other lines.
        let stance = match self.shown[..] {
            [_] => Stance::between(self.score, self.score),
            _ => Stance::Usual,
        };
        let quota = share_of(worker.nodes - self.nodes, tunables::defence_share(stance));
        Ok(self.pursue(worker, Some(point), quota)?.map(|win| Line {
            score: Score::loss(win.plies + 1),
            moves: [point].into_iter().chain(win.line).collect(),
        }))
    }

    /// Brings the nodes of an inquiry up to `quota`.
    fn pursue(
        &mut self,
        worker: &mut Worker,
        defence: Option<Point>,
        quota: u64,
    ) -> Result<Option<Win>, Stopped> {
        let mut inquiry = self.inquiries.get(&defence).copied().unwrap_or_default();
        while let Some(order) = inquiry.next().filter(|_| worker.has_move) {
            let nodes = quota.saturating_sub(inquiry.nodes.iter().sum());
            if nodes < LEAST_NODES {
                break;
            }
            worker.check_limits_now()?;
            let free_bytes = self.free_bytes();
            let prover = self.prover(&worker.board, defence.is_none(), order);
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
                Attempt::Refuted | Attempt::Won(_) => inquiry.is_closed = [true; 2],
            }
            self.inquiries.insert(defence, inquiry);
            if let Attempt::Won(win) = attempt {
                remember(worker, &win);
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    fn free_bytes(&self) -> usize {
        let (provers, bytes) = (self.provers.as_flattened(), self.shared.solver_bytes);
        let tables = provers.len() * (bytes / FOURS_TABLE_PARTS);
        let positions: usize = provers.iter().flatten().map(Prover::bytes).sum();
        (bytes - tables).saturating_sub(positions)
    }

    /// The search's `board` may be deep in a line.
    fn prover(&mut self, board: &Board, is_ours: bool, order: Order) -> &mut Prover<'a> {
        let shared = self.shared;
        self.provers[usize::from(is_ours)][order as usize].get_or_insert_with(|| {
            let mut board = board.clone();
            (0..board.ply()).for_each(|_| board.undo());
            let guide = (order == Order::Guided).then(|| Evaluator::new(shared.model, &board));
            let (attacker, plies) = match (is_ours, board.to_move()) {
                (true, us) => (us, shared.promised_plies.unwrap_or(shared.last_ply)),
                (false, us) => (!us, shared.last_ply),
            };
            let table_bytes = shared.solver_bytes / FOURS_TABLE_PARTS;
            let mut prover = Prover::new(board, attacker, plies, table_bytes);
            if let Some(guide) = guide {
                prover.follow(guide);
            }
            prover
        })
    }
}

/// So many `percent` of the `nodes` beyond the solver's delay.
fn share_of(nodes: u64, percent: i32) -> u64 {
    nodes.saturating_sub(tunables::solver_delay() as u64) * percent.max(0) as u64 / 100
}

/// Puts a proof where this search and the next moves' will find it.
fn remember(worker: &Worker, win: &Win) {
    // The order decides which entries a full table keeps, and a map's differs between processors.
    let mut positions: Vec<_> = win.positions.iter().collect();
    positions.sort_unstable_by_key(|&(key, proved)| (proved.plies, key));
    for (&key, proved) in positions {
        let (score, bound) = if proved.is_attackers_turn {
            (Score::win(proved.plies), Bound::Lower)
        } else {
            (Score::loss(proved.plies), Bound::Upper)
        };
        let entry = Entry {
            best: None,
            score,
            depth: PROOF_DEPTH,
            bound,
        };
        worker.table.store(key, entry);
        if let Some(first) = proved.winning_move {
            (worker.known_wins).add((key, proved.ply), first, proved.plies);
        }
    }
}
