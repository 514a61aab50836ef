//! Proofs as SGF with variations.

use std::fmt::Display;

use super::{Proof, ProofError, Step};
use crate::game::{Color, Move};
use crate::record::{NodeId, Record};

/// Names the conventions of the tree, in case they ever change.
const FORMAT: &str = "Pentad proof 1";

impl Proof {
    /// The proof as SGF. A pass is a move with no point. SGF cannot hold neutral stones.
    #[must_use]
    pub fn to_sgf(&self) -> String {
        let (mut record, us) = (Record::new(&self.start), self.start.to_move());
        record.set_tag("GC", FORMAT.to_owned());
        record.set_tag("RE", ["B+", "W+"][us].to_owned());
        let mut path = vec![NodeId::ROOT];
        for (index, &Step { ply, point }) in self.steps.iter().enumerate() {
            path.truncate(ply + 1);
            let node = record.add(path[ply], [us, !us][ply % 2], Move::play_or_pass(point));
            path.push(node);
            if let Some(comment) = self.comment(index) {
                comment.clone_into(&mut record.notes_mut(node).comment);
            }
        }
        record.to_sgf()
    }

    fn comment(&self, index: usize) -> Option<&'static str> {
        let Step { ply, point } = self.steps[index];
        let is_last = self.steps.get(index + 1).is_none_or(|next| next.ply <= ply);
        match point {
            None => Some("Every move that is not listed loses like this."),
            Some(_) if is_last && ply % 2 == 1 => Some("Proved in an earlier variation."),
            Some(_) => None,
        }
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
    /// If its stones cannot be set up, or the colours do not alternate.
    pub fn from_record(record: &Record) -> Result<Self, ProofError> {
        let start = record.start().map_err(unreadable)?;
        let turns: [Color; 2] = [start.to_move(), !start.to_move()];
        let steps = record.walk().map(|(node, ply)| {
            let (line, color) = (record.line(node), record.color(node));
            if color != turns[ply % 2] {
                return Err(unreadable(format!("line {line}: it is not {color}'s turn")));
            }
            let point = record.played(node).point();
            Ok(Step { ply, point })
        });
        Ok(Self::new(&start, steps.collect::<Result<_, _>>()?))
    }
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
