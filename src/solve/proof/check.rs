//! The checker of wins by threats. Every judgement is the plain referee's.

use std::collections::BTreeSet;
use std::fmt::{Display, Write};

use super::Step;
use super::table::{Table, star};
use super::zones::Zones;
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
pub struct ProofError(pub(crate) String);

pub(super) fn verify(start: &Position, steps: &[Step]) -> Result<(), ProofError> {
    let mut checker = Checker::new(start, start.to_move());
    // Such a proof is small enough to take no defence for granted.
    checker.tries_every_point = start.variant().size() != BoardSize::INFINITE;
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

pub(super) struct Checker {
    table: Table,
    pub(super) attacker: Color,
    zones: Zones,
    /// Whether a threat is replayed after each point of the board, and not only those of its zone.
    tries_every_point: bool,
    /// Each side's moves, sorted, of the positions shown to be won with the attacker to move.
    proved: BTreeSet<[Vec<Point>; 2]>,
    /// Whether the variation after a pass is being replayed. It must win by fours alone.
    is_in_threat: bool,
    /// Whether the steps were written for another defence. They may then win early, or hold a
    /// block that cannot be played. In its own variation, every move must be as written.
    is_replaying: bool,
}

pub(super) type Checked = Result<(), ProofError>;

impl Checker {
    pub(super) fn new(start: &Position, attacker: Color) -> Self {
        Self {
            table: Table::new(start),
            attacker,
            zones: Zones::new(!attacker),
            tries_every_point: false,
            proved: BTreeSet::new(),
            is_in_threat: false,
            is_replaying: false,
        }
    }

    /// Checks that the attacker, to move, wins by `steps`, whatever was checked before.
    pub(super) fn check_win(&mut self, steps: &[Step]) -> Checked {
        self.proved.clear();
        self.attack(steps)
    }

    /// Checks that the attacker, to move, wins by `steps`.
    fn attack(&mut self, steps: &[Step]) -> Checked {
        if let Some(&five) = self.table.fives(self.attacker).first() {
            self.zones.add(self.table.spoilers(five));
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

    /// Checks that the defender, to move, cannot end the game at once.
    pub(super) fn check_no_escape(&self) -> Checked {
        if let Some(five) = self.table.fives(!self.attacker).first() {
            return Err(self.fault(format!("{} wins at {five}", !self.attacker)));
        }
        if self.table.position().is_full() {
            return Err(self.fault("the board is full"));
        }
        Ok(())
    }

    /// Checks that every move of the defender loses.
    fn defend(&mut self, steps: &[Step]) -> Checked {
        self.check_no_escape()?;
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
                self.zones.add(self.table.spoilers(five));
                self.refute_others(self.table.spoilers(five).collect(), &listed, &[])
            }
            (None, Some(threat)) if !self.is_in_threat => self.check_threat(threat, &listed),
            (None, _) if self.is_in_threat => Err(self.fault("the threat makes no four")),
            (None, _) => Err(self.fault("nothing is threatened")),
        }
    }

    /// Checks that `threat` beats a pass, and every move that is not `listed`.
    fn check_threat(&mut self, threat: &[Step], listed: &[Point]) -> Checked {
        self.is_in_threat = true;
        self.open_zone();
        self.refute(None, threat)?;
        let others = self.close_zone()?;
        self.refute_others(others, listed, threat)?;
        self.is_in_threat = false;
        Ok(())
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
}

/// Moves, and the zones that they add to.
impl Checker {
    pub(super) fn position(&self) -> &Position {
        self.table.position()
    }

    pub(super) fn line(&self) -> &[Option<Point>] {
        self.table.line()
    }

    pub(super) fn has_open_zone(&self) -> bool {
        self.zones.are_open()
    }

    /// Begins to note what the win after a pass depends on.
    pub(super) fn open_zone(&mut self) {
        self.zones.open(self.table.position());
    }

    /// The points on which a stone may do better than that pass.
    pub(super) fn close_zone(&mut self) -> Result<Vec<Point>, ProofError> {
        let size = self.position().variant().size();
        match self.zones.close() {
            Some(points) if !self.tries_every_point => Ok(points),
            _ if size != BoardSize::INFINITE => Ok(size.points().collect()),
            _ => Err(self.fault("so many passes follow that far stones could make a four")),
        }
    }

    /// Plays a point or a pass, unless that is illegal.
    pub(super) fn try_play(&mut self, played: Option<Point>) -> bool {
        let (mover, is_legal) = (self.position().to_move(), self.table.try_play(played));
        let Some(point) = played.filter(|_| self.zones.are_open()) else {
            return is_legal;
        };
        if mover == self.attacker {
            self.zones.add([point]);
        } else if is_legal {
            self.zones.add_rows(self.table.position(), point);
        }
        // The defender's stone may make a foul of an attack, or lift the foul from a defence.
        if self.position().variant().has_fouls(mover) && is_legal == (mover == self.attacker) {
            let imagined = self.table.imagined_for(point);
            if !is_legal || imagined.len() > 1 {
                self.zones.add(imagined.into_iter().flat_map(star));
            }
        }
        is_legal
    }

    pub(super) fn undo(&mut self) {
        self.table.undo();
    }

    fn stones_played(&self) -> [Vec<Point>; 2] {
        stones_by_side(self.table.line())
    }

    pub(super) fn fault(&self, cause: impl Display) -> ProofError {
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

/// Checks that `steps`, which were written for a position with a stone less, win from `start`.
#[cfg(test)]
pub(super) fn replay(start: &Position, steps: &[Step]) -> Checked {
    let mut checker = Checker::new(start, start.to_move());
    (checker.tries_every_point, checker.is_replaying) = (true, true);
    checker.attack(steps)
}
