//! Proofs as SGF with variations.

use std::fmt::Display;

use super::{Proof, ProofError, Step};
use crate::game::{Color, Move, Outcome, Point, Position};
use crate::record::{NodeId, Record};

/// `GC` begins with this, and goes on with the version: 1 for a win by threats, and 2 for a proof
/// with quiet moves. That one says too after how many of the file's moves it starts.
const FORMAT: &str = "Pentad proof ";

impl Proof {
    /// The proof as SGF. A pass is a move with no point. SGF cannot hold neutral stones.
    ///
    /// A proof with quiet moves is an opening library too. It begins at the empty board if its
    /// stones were played in turn, and labels winning moves `a` and losing ones `c`, as players do.
    #[must_use]
    pub fn to_sgf(&self) -> String {
        let opening = self.opening().filter(|_| self.is_full);
        let mut record = Record::new(&match opening {
            Some(_) => Position::new(self.start.variant()),
            None => self.start.clone(),
        });
        let opening = opening.unwrap_or_default();
        let version = if self.is_full {
            format!("2, from move {}", opening.len() + 1)
        } else {
            "1".to_owned()
        };
        record.set_tag("GC", format!("{FORMAT}{version}"));
        record.set_tag("RE", ["B+", "W+"][self.winner].to_owned());
        let start = opening.iter().map(|&point| record.push(Move::Play(point)));
        let (mut path, us) = (
            vec![start.last().unwrap_or(NodeId::ROOT)],
            self.start.to_move(),
        );
        for (index, &Step { ply, point }) in self.steps.iter().enumerate() {
            path.truncate(ply + 1);
            let (parent, mover) = (path[ply], [us, !us][ply % 2]);
            let node = record.add(parent, mover, Move::play_or_pass(point));
            path.push(node);
            if let Some(point) = point.filter(|_| self.is_full) {
                record.add_label(parent, point, if mover == self.winner { "a" } else { "c" });
            }
            if let Some(comment) = self.comment(index, mover) {
                comment.clone_into(&mut record.notes_mut(node).comment);
            }
        }
        if self.is_full {
            let comment = "Every defence that is not listed loses to threats, or transposes.";
            comment.clone_into(&mut record.notes_mut(path[0]).comment);
        }
        record.to_sgf()
    }

    /// The moves that lead to the start, if its stones were played in turn.
    fn opening(&self) -> Option<Vec<Point>> {
        let mut position = Position::new(self.start.variant());
        let moves: Vec<Point> = self.start.stones().iter().map(|it| it.0).collect();
        (moves.iter()).try_for_each(|&point| position.replay(Move::Play(point)).ok())?;
        (position == self.start).then_some(moves)
    }

    fn comment(&self, index: usize, mover: Color) -> Option<&'static str> {
        let Step { ply, point } = self.steps[index];
        let is_last = self.steps.get(index + 1).is_none_or(|next| next.ply <= ply);
        match point {
            None if !self.is_full => Some("Every move that is not listed loses like this."),
            _ if is_last && mover != self.winner => Some("Proved in an earlier variation."),
            _ => None,
        }
    }

    /// Whether `record` says that it is a proof, of any version.
    #[must_use]
    pub fn is_claimed_by(record: &Record) -> bool {
        version(record).is_some()
    }

    /// Reads the first game of `text` as a proof. It is not yet [verified](Proof::verify).
    ///
    /// # Errors
    /// If the text is not SGF, or the colours do not alternate.
    pub fn from_sgf(text: &str) -> Result<Self, ProofError> {
        Self::from_record(&Record::from_sgf(text).map_err(unreadable)?)
    }

    /// Reads a game as a proof. It is not yet [verified](Proof::verify).
    ///
    /// # Errors
    /// If its stones cannot be set up, the colours do not alternate, or its version is a later one.
    pub fn from_record(record: &Record) -> Result<Self, ProofError> {
        let mut start = record.start().map_err(unreadable)?;
        let turns: [Color; 2] = [start.to_move(), !start.to_move()];
        let steps = record.walk().map(|(node, ply)| {
            let (line, color) = (record.line(node), record.color(node));
            if color != turns[ply % 2] {
                return Err(unreadable(format!("line {line}: it is not {color}'s turn")));
            }
            let point = record.played(node).point();
            Ok(Step { ply, point })
        });
        let mut steps: Vec<Step> = steps.collect::<Result<_, _>>()?;
        // Version 1 may have any comment in `GC`.
        let is_later = |text: &&str| {
            let mut numbers = text.split(|it: char| !it.is_ascii_digit());
            numbers.next().is_some_and(|it| !matches!(it, "" | "1"))
        };
        let Some(version) = version(record).filter(is_later) else {
            return Ok(Self::new(&start, steps));
        };

        let first_move = version.strip_prefix("2, from move ");
        let opening = (first_move.and_then(|it| it.parse::<usize>().ok()?.checked_sub(1)))
            .ok_or_else(|| unreadable("this Pentad reads proofs of versions 1 and 2"))?;
        let Some(Outcome::Win(winner)) = record.result() else {
            return Err(unreadable("RE does not say who wins"));
        };
        let is_in_place = |(index, step): (usize, &Step)| step.ply >= index.min(opening);
        if steps.len() < opening || !steps.iter().enumerate().all(is_in_place) {
            return Err(unreadable("no single line leads to the start of the proof"));
        }
        for step in steps.drain(..opening) {
            (start.replay(Move::play_or_pass(step.point))).map_err(unreadable)?;
        }
        for step in &mut steps {
            step.ply -= opening;
        }
        Ok(Self::with_quiet_moves(&start, winner, steps))
    }
}

fn version(record: &Record) -> Option<&str> {
    record.tag("GC")?.trim().strip_prefix(FORMAT)
}

fn unreadable(cause: impl Display) -> ProofError {
    ProofError(cause.to_string())
}

#[cfg(feature = "serde")]
impl serde::Serialize for Proof {
    /// Its SGF.
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_sgf())
    }
}
