//! Wins by threats after each of many replies in one position. Most replies lose in the same way, so
//! the moves that won after one are tried first after the next (Kawano's simulation).

use std::cmp::Reverse;

use super::fours::{ANY, Effort, Finding, Fours};
use super::graph::NodeId;
use super::search::{Progress, Search};
use super::{SMALL_TABLE_BYTES, any_vct};
use crate::board::{Board, Threat};
use crate::game::{Color, Move, Point, Position};
use crate::limits::{Limits, Meter};
use crate::solve::Proof;
use crate::solve::proof::{Step, zone};

pub(crate) struct Hints {
    position: Position,
    search: Search<'static>,
    meter: Meter,
}

impl Hints {
    /// A proof with quiet moves leaves out the wins by threats that take no more than this.
    pub(crate) const EASY_NODES: u64 = 60_000;

    /// For wins of `attacker`. All its searches share `limits`.
    pub(crate) fn new(position: &Position, attacker: Color, limits: &Limits) -> Self {
        let (board, mut meter) = (Board::new(position), Meter::start(limits));
        meter.limit_plies(super::unlimited(&board).plies());
        let table_bytes = SMALL_TABLE_BYTES.min(meter.memory() / 4);
        let mut fours = Fours::new(board, meter.clone(), table_bytes);
        fours.set_effort(Effort::Quick);
        Self {
            position: position.clone(),
            search: Search::new(fours, attacker),
            meter,
        }
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// Puts the replies that are least likely to matter first, as each win is a model for the next.
    pub(crate) fn order(&self, replies: &mut [Point]) {
        let stones = self.position.stones();
        let distance =
            |at: Point| (stones.iter().map(|it| u64::from(it.0.distance(at)))).sum::<u64>();
        replies.sort_by_cached_key(|&at| Reverse(distance(at)));
    }

    /// The defender's only replies that do not lose to fours alone, if any reply does.
    pub(crate) fn answers_to_fours(&mut self) -> Option<Vec<Point>> {
        self.meter.cap(Self::EASY_NODES);
        let cells = self.search.with_fours(&mut self.meter, |fours| {
            if fours.board.has(!fours.board.to_move(), Threat::Five) {
                return Some(fours.board.blocks().to_vec());
            }
            let is_threatened = fours.find_threat(ANY) == Ok(Finding::Win);
            is_threatened.then(|| fours.answers(&fours.win.clone()).ok())?
        })?;
        let board = self.search.board();
        Some(cells.into_iter().map(|cell| board.point(cell)).collect())
    }

    /// The replies that may do better than a pass, if that loses to an easy win.
    pub(crate) fn answers_to_threats(&mut self) -> Option<Vec<Point>> {
        let steps = self.after(Move::Pass, |hints| hints.proof(Self::EASY_NODES))?;
        zone(&self.position, &steps)
    }

    /// The steps of a win of the attacker, who is to move, if `nodes` find one.
    pub(in crate::solve) fn proof(&mut self, nodes: u64) -> Option<Vec<Step>> {
        let root = self.settle(nodes)?;
        Some(self.search.proof(root))
    }

    /// The first move of that win.
    pub(crate) fn winning_move(&mut self, nodes: u64) -> Option<Point> {
        self.proof(nodes)?.first()?.point
    }

    /// Whether `nodes` find a win after the defender's `reply`.
    pub(crate) fn wins_after(&mut self, reply: Move, nodes: u64) -> bool {
        self.after(reply, |hints| hints.settle(nodes).is_some())
    }

    /// The steps of such a win. Where the quick search fails, the complete one is asked too.
    pub(in crate::solve) fn proof_after(&mut self, reply: Move, nodes: u64) -> Option<Vec<Step>> {
        self.after(reply, |hints| hints.proof(nodes)).or_else(|| {
            let mut next = self.position.clone();
            next.replay(reply).ok()?;
            let found = any_vct(&next, &Limits::default().nodes(nodes)).ok()?;
            Some(found.proof?.into_steps())
        })
    }

    fn after<T>(&mut self, reply: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        let board = self.search.board();
        match reply.point().map(|point| board.cell_at(point)) {
            Some(cell) => board.play(cell),
            None => board.pass(),
        }
        self.search.simulate_from_here();
        let found = look(self);
        self.search.board().undo();
        found
    }

    fn settle(&mut self, nodes: u64) -> Option<NodeId> {
        let bytes = self.meter.memory() / 2;
        if self.search.bytes() > bytes / 2 {
            self.search.forget();
        }
        self.meter.cap(nodes);
        match self.search.run(&mut self.meter, bytes) {
            Progress::Won(root) => Some(root),
            _ => None,
        }
    }
}

/// A win that a proof with quiet moves has left out, found by the search that found it then.
pub(in crate::solve) fn win_by_threats(position: &Position, limits: &Limits) -> Option<Proof> {
    let steps = Hints::new(position, position.to_move(), limits).proof(u64::MAX);
    (steps.map(|steps| Proof::new(position, steps)))
        .or_else(|| any_vct(position, limits).ok()?.proof)
}
