//! The checker of proofs with quiet moves.
//!
//! Such a proof lists only some of the winner's moves. After each, every legal reply must lead to
//! a position that is listed too, or to a win by threats. The solver suggests that win, and the plain
//! referee checks it. Since each move adds a stone, the listed moves can be checked in any order.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::check::{Checked, Checker};
use super::{Proof, ProofError, Step, Strategy};
use crate::game::{BoardSize, Move, Outcome, Point, Position};
use crate::limits::{Limits, MAX_PLIES, Meter};
use crate::solve::threats::Hints;

/// What the solver may spend on one reply. A proof leaves out only those that took it
/// [`Hints::EASY_NODES`], so another version's solver has room to be slower.
pub(super) const HINT_NODES: u64 = 300 * Hints::EASY_NODES;

/// A line whose last move has no answer in the proof, and none by threats.
pub(crate) type Gap = Vec<Move>;

/// How a proof is checked.
#[derive(Clone, Copy)]
pub(crate) struct Check<'a> {
    pub(crate) threads: usize,
    /// For each win by threats.
    pub(crate) nodes: u64,
    /// With a meter it lists the gaps, until that is over. Without, the first gap is an error.
    pub(crate) meter: Option<&'a Meter>,
}

impl Check<'_> {
    /// The nodes with which a search asks for the gaps in its proof.
    pub(crate) const GAP_NODES: u64 = 2 * Hints::EASY_NODES;
}

pub(super) fn check(proof: &Proof, how: Check) -> Result<Vec<Gap>, ProofError> {
    if proof.steps.iter().any(|step| step.ply >= MAX_PLIES) {
        let cause = format!("a variation is longer than {MAX_PLIES} plies");
        return Err(ProofError(cause));
    }
    let (strategy, lines, next) = (proof.strategy(), Lines::new(proof), AtomicUsize::new(0));
    let work = || {
        let mut gaps = Vec::new();
        while let Some(line) = lines.get(next.fetch_add(1, Ordering::Relaxed)) {
            let mut checker = FullChecker {
                checker: Checker::new(&proof.start, proof.winner),
                strategy: &strategy,
                how,
                gaps: &mut gaps,
            };
            let end_all = |_: &_| next.store(usize::MAX / 2, Ordering::Relaxed);
            checker.check_line(&line).inspect_err(end_all)?;
        }
        Ok(gaps)
    };
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..how.threads).map(|_| scope.spawn(work)).collect();
        let own = work();
        let others = (helpers.into_iter()).map(|it| it.join().unwrap_or_else(|e| resume_unwind(e)));
        let gaps: Result<Vec<_>, _> = [own].into_iter().chain(others).collect();
        Ok(gaps?.concat())
    })
}

/// The replies in `position` that may do better than a pass, if `steps` beat that.
pub(in crate::solve) fn zone(position: &Position, steps: &[Step]) -> Option<Vec<Point>> {
    let mut checker = Checker::new(position, !position.to_move());
    checker.try_play(None);
    checker.open_zone();
    checker.check_win(steps).ok()?;
    checker.close_zone().ok()
}

/// The line to each step of a proof, and last the empty one.
struct Lines<'a> {
    proof: &'a Proof,
    parents: Vec<Option<usize>>,
}

impl<'a> Lines<'a> {
    fn new(proof: &'a Proof) -> Self {
        let (mut path, mut parents) = (Vec::new(), Vec::new());
        for (index, step) in proof.steps.iter().enumerate() {
            path.truncate(step.ply);
            parents.push(path.last().copied());
            path.push(index);
        }
        Self { proof, parents }
    }

    fn get(&self, number: usize) -> Option<Vec<Option<Point>>> {
        (number <= self.parents.len()).then(|| {
            let last = Some(number).filter(|&it| it < self.parents.len());
            let path = std::iter::successors(last, |&step| self.parents[step]);
            let mut line: Vec<_> = path.map(|step| self.proof.steps[step].point).collect();
            line.reverse();
            line
        })
    }
}

struct FullChecker<'a> {
    checker: Checker,
    strategy: &'a Strategy,
    how: Check<'a>,
    gaps: &'a mut Vec<Gap>,
}

impl FullChecker<'_> {
    /// Checks that `line` is legal, and what its last move or the start is claimed to do.
    fn check_line(&mut self, line: &[Option<Point>]) -> Checked {
        let checker = &mut self.checker;
        let start = checker.position();
        if start.outcome().is_some() {
            return Err(checker.fault("the game is already over"));
        }
        if start.to_move() != checker.attacker && start.may_pass() && start.follows_pass() {
            return Err(checker.fault("a second pass draws"));
        }
        for (ply, &point) in line.iter().enumerate() {
            let mover = checker.position().to_move();
            if ply > 0 && checker.position().last_move_ends_game() {
                return Err(checker.fault("the game is over, but the variation goes on"));
            }
            if point.is_none() && mover == checker.attacker || !checker.try_play(point) {
                let what = point.map_or("pass".to_owned(), |point| format!("play {point}"));
                return Err(checker.fault(format!("{mover} may not {what}")));
            }
        }
        if checker.position().to_move() != checker.attacker {
            self.defend()
        } else if line.is_empty() && self.strategy.listed(checker.position()).is_none() {
            Err(checker.fault("the proof has no move"))
        } else {
            Ok(())
        }
    }

    /// Checks that every move of the defender loses.
    fn defend(&mut self) -> Checked {
        let (position, attacker) = (self.checker.position(), self.checker.attacker);
        if position.outcome() == Some(Outcome::Win(attacker)) {
            return Ok(());
        }
        self.checker.check_no_escape()?;
        let mut hints = Hints::new(position, attacker, &Limits::default());
        let mut replies = self.replies(&mut hints)?;
        hints.order(&mut replies);
        for point in replies {
            // A foul needs no answer.
            if self.checker.try_play(Some(point)) {
                self.attack(&mut hints, Move::Play(point))?;
                self.checker.undo();
            }
        }
        Ok(())
    }

    /// Checks the pass, and gives the points that may do better.
    fn replies(&mut self, hints: &mut Hints) -> Result<Vec<Point>, ProofError> {
        let position = self.checker.position();
        let (size, may_pass) = (position.variant().size(), position.may_pass());
        self.checker.try_play(None);
        let is_listed = self.strategy.listed(self.checker.position()).is_some();
        let is_easy = !is_listed && hints.wins_after(Move::Pass, Hints::EASY_NODES);
        if size != BoardSize::INFINITE && !is_easy {
            if may_pass {
                self.attack(hints, Move::Pass)?;
            }
            self.checker.undo();
            return Ok(size.points().collect());
        }
        self.checker.open_zone();
        self.attack(hints, Move::Pass)?;
        self.checker.undo();
        self.checker.close_zone()
    }

    /// Checks that the attacker wins after `reply`, which has been made.
    fn attack(&mut self, hints: &mut Hints, reply: Move) -> Checked {
        if self.how.meter.is_some_and(Meter::is_over) {
            return Err(self.checker.fault("a limit was reached"));
        }
        if let Some(point) = self.strategy.listed(self.checker.position()) {
            // It is checked in its own variation. Only a zone needs to see it again.
            if self.checker.has_open_zone() {
                if !self.checker.try_play(Some(point)) {
                    return Err(self.checker.fault(format!("{point} cannot be played")));
                }
                self.defend()?;
                self.checker.undo();
            }
            return Ok(());
        }
        match (self.win_by_threats(hints, reply), self.how.meter) {
            (Some(steps), _) => self.checker.check_win(&steps),
            (None, Some(_)) => {
                let line = self.checker.line().iter().copied();
                self.gaps.push(line.map(Move::play_or_pass).collect());
                Ok(())
            }
            (None, None) => {
                let cause = "the proof has no answer, and no win by threats is found";
                Err(self.checker.fault(cause))
            }
        }
    }

    /// On the unbounded board, the wins that are found decide which far replies need an answer. So
    /// the solver first looks just as it did for the search, which has answered only those.
    fn win_by_threats(&self, hints: &mut Hints, reply: Move) -> Option<Vec<Step>> {
        let is_unbounded = self.checker.position().variant().size() == BoardSize::INFINITE;
        let first_try = Some(Check::GAP_NODES).filter(|&it| is_unbounded && it < self.how.nodes);
        let mut tries = first_try.into_iter().chain([self.how.nodes]);
        tries.find_map(|nodes| hints.proof_after(reply, nodes))
    }
}
