//! The proof checker. It takes no defence for granted: on a bounded board it tries every point.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};

use super::Step;
use super::table::{Table, star};
use crate::game::{BoardSize, Color, Point, Position};
use crate::limits::MAX_PLIES;

/// Why a proof cannot be read, or where it fails.
///
/// ```
/// let error = pentad::solve::Proof::from_sgf("(;B[hh];B[ii])").unwrap_err();
/// assert_eq!(error.to_string(), "line 1: it is not black's turn");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ProofError(pub(super) String);

pub(super) fn verify(start: &Position, steps: &[Step]) -> Result<(), ProofError> {
    let mut checker = Checker {
        table: Table::new(start),
        attacker: start.to_move(),
        proved: BTreeSet::new(),
        is_in_threat: false,
        is_replaying: false,
        judged: Vec::new(),
    };
    if start.outcome().is_some() {
        return Err(checker.fault("the game is already over"));
    }
    if steps.iter().any(|step| step.ply >= MAX_PLIES) {
        return Err(checker.fault(format!("a variation is longer than {MAX_PLIES} plies")));
    }
    checker.attack(steps)
}

/// Splits the steps that follow a move into its answers, each with the steps that follow it.
pub(super) fn branches(steps: &[Step]) -> impl Iterator<Item = (Option<Point>, &[Step])> {
    let ply = steps.first().map_or(0, |step| step.ply);
    steps
        .chunk_by(move |_, next| next.ply > ply)
        .map(|branch| (branch[0].point, &branch[1..]))
}

/// Each side's stones, sorted, which is the same for lines that transpose.
pub(super) fn stones_by_side(line: &[Option<Point>]) -> [Vec<Point>; 2] {
    [0, 1].map(|first| {
        let own = line.iter().skip(first).step_by(2);
        let mut points: Vec<Point> = own.flatten().copied().collect();
        points.sort_unstable();
        points
    })
}

struct Checker {
    table: Table,
    attacker: Color,
    /// Each side's moves, sorted, of the positions shown to be won with the attacker to move.
    proved: BTreeSet<[Vec<Point>; 2]>,
    /// Whether the variation after a pass is being replayed. It must win by fours alone.
    is_in_threat: bool,
    /// Whether the steps were written for another defence. They may then win early, or hold a
    /// block that cannot be played. In its own variation, every move must be as written.
    is_replaying: bool,
    /// On the unbounded board, the stones played or imagined since the latest pass.
    judged: Vec<Point>,
}

type Checked = Result<(), ProofError>;

impl Checker {
    /// Checks that the attacker, to move, wins by `steps`.
    fn attack(&mut self, steps: &[Step]) -> Checked {
        if !self.table.fives(self.attacker).is_empty() {
            return self.check_five(steps);
        }
        let mut moves = branches(steps);
        match (moves.next(), moves.next()) {
            (Some((Some(point), rest)), None) => {
                if !self.try_play(Some(point)) {
                    return Err(self.fault(format!("{} may not play {point}", self.attacker)));
                }
                self.defend(rest)?;
                self.table.undo();
                if !self.is_in_threat {
                    self.proved.insert(self.stones_played());
                }
                Ok(())
            }
            (None, _) if !self.is_in_threat && self.proved.contains(&self.stones_played()) => {
                Ok(())
            }
            (None, _) => Err(self.fault("the variation ends before the game is won")),
            _ => Err(self.fault(format!("{} needs exactly one move", self.attacker))),
        }
    }

    /// Checks that `steps` make the five that is there to be made, if they go on at all.
    fn check_five(&self, steps: &[Step]) -> Checked {
        let fives = self.table.fives(self.attacker);
        let is_five = |step: &Step| step.point.is_some_and(|it| fives.contains(&it));
        if self.is_replaying
            || branches(steps).all(|it| it.1.is_empty()) && steps.iter().all(is_five)
        {
            return Ok(());
        }
        let cause = format!(
            "{} wins at {}, but the variation goes on",
            self.attacker, fives[0]
        );
        Err(self.fault(cause))
    }

    /// Checks that every move of the defender loses.
    fn defend(&mut self, steps: &[Step]) -> Checked {
        if let Some(five) = self.table.fives(!self.attacker).first() {
            return Err(self.fault(format!("{} wins at {five}", !self.attacker)));
        }
        if self.table.position().is_full() {
            return Err(self.fault("the board is full"));
        }
        let (mut listed, mut threat) = (Vec::new(), None);
        for (point, rest) in branches(steps) {
            match point {
                Some(point) => {
                    listed.push(point);
                    self.refute(Some(point), rest)?;
                }
                None if threat.is_some() => return Err(self.fault("there are two passes")),
                None => threat = Some(rest),
            }
        }
        match (self.table.fives(self.attacker).first(), threat) {
            (Some(&five), _) => {
                threat.map_or(Ok(()), |rest| self.refute(None, rest))?;
                self.refute_others(self.table.spoilers(five), &listed, &[])
            }
            (None, Some(threat)) if !self.is_in_threat => self.check_threat(threat, &listed),
            (None, _) if self.is_in_threat => Err(self.fault("the threat makes no four")),
            (None, _) => Err(self.fault("nothing is threatened")),
        }
    }

    /// Checks that `threat` beats a pass, and every move that is not `listed`.
    fn check_threat(&mut self, threat: &[Step], listed: &[Point]) -> Checked {
        self.is_in_threat = true;
        self.judged.clear();
        self.refute(None, threat)?;
        self.refute_others(self.points_that_matter(), listed, threat)?;
        self.is_in_threat = false;
        Ok(())
    }

    /// Every point of a bounded board. On the unbounded one, a stone that is on no line near
    /// anything that the referee saw or imagined after the pass is the same as that pass.
    fn points_that_matter(&self) -> Vec<Point> {
        let position = self.table.position();
        let size = position.variant().size();
        if size != BoardSize::INFINITE {
            return size.points().collect();
        }
        let stones = position.stones().iter().map(|&(point, _)| point);
        let seen = stones.chain(self.judged.iter().copied());
        Vec::from_iter(seen.flat_map(star).collect::<BTreeSet<_>>())
    }

    fn refute_others(&mut self, points: Vec<Point>, listed: &[Point], steps: &[Step]) -> Checked {
        let mut others = points.into_iter().filter(|point| !listed.contains(point));
        let was_replaying = std::mem::replace(&mut self.is_replaying, true);
        others.try_for_each(|point| self.refute(Some(point), steps))?;
        self.is_replaying = was_replaying;
        Ok(())
    }

    /// Checks that the attacker wins by `steps` after `defence`. A foul needs no answer.
    fn refute(&mut self, defence: Option<Point>, steps: &[Step]) -> Checked {
        if self.try_play(defence) {
            self.attack(steps)?;
            self.table.undo();
        } else if let Some(point) = defence.filter(|_| !self.is_replaying) {
            if !self.table.position().is_vacant(point) {
                return Err(self.fault(format!("{} may not play {point}", !self.attacker)));
            }
            if !steps.is_empty() {
                return Err(self.fault(format!("{point} is a foul, but the variation goes on")));
            }
        }
        Ok(())
    }

    fn try_play(&mut self, point: Option<Point>) -> bool {
        let position = self.table.position();
        let has_fouls = position.variant().has_fouls(position.to_move());
        if let Some(point) = point
            && position.variant().size() == BoardSize::INFINITE
            && self.table.line().contains(&None)
        {
            if has_fouls {
                self.table.imagined_for(point, &mut self.judged);
            } else {
                self.judged.push(point);
            }
        }
        self.table.try_play(point)
    }

    fn stones_played(&self) -> [Vec<Point>; 2] {
        stones_by_side(self.table.line())
    }

    fn fault(&self, cause: impl Display) -> ProofError {
        let mut place = String::new();
        for point in self.table.line() {
            let word = point.map_or("pass".to_owned(), |point| point.to_string());
            _ = write!(place, " {word}");
        }
        ProofError(if place.is_empty() {
            format!("at the start, {cause}")
        } else {
            format!("after{place}, {cause}")
        })
    }
}
