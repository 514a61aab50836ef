//! Proofs as SGF with variations.

use std::fmt::Display;

use super::{Proof, ProofError, Step};
use crate::game::{Color, Variant};
use crate::record::LoadedGame;
use crate::record::sgf::{self, Node};

/// Names the conventions of the tree, in case they ever change.
const FORMAT: &str = "Pentad proof 1";

impl Proof {
    /// The proof as SGF. A pass is a move with no point. SGF cannot hold neutral stones.
    #[must_use]
    pub fn to_sgf(&self) -> String {
        let nodes: Vec<Node> = (0..self.steps.len())
            .map(|index| self.node(index))
            .collect();
        let result = ["B+", "W+"][self.start.to_move()];
        sgf::format_tree(&self.start, &[("GC", FORMAT), ("RE", result)], &nodes)
    }

    fn node(&self, index: usize) -> Node {
        let Step { ply, point } = self.steps[index];
        let is_last = self.steps.get(index + 1).is_none_or(|next| next.ply <= ply);
        let comment = match point {
            None => Some("Every move that is not listed loses like this."),
            Some(_) if is_last && ply % 2 == 1 => Some("Proved in an earlier variation."),
            Some(_) => None,
        };
        Node {
            ply,
            point,
            comment: comment.map(str::to_owned),
        }
    }

    /// Reads the first game of `text` as a proof. It is not yet [verified](Proof::verify).
    ///
    /// # Errors
    /// If the text is not SGF, or the colours do not alternate.
    pub fn from_sgf(text: &str) -> Result<Self, ProofError> {
        Self::from_game(&sgf::parse(text, 1).map_err(unreadable)?)
    }

    pub(crate) fn from_game(game: &LoadedGame) -> Result<Self, ProofError> {
        let mut variant =
            Variant::new(game.size.unwrap_or_default(), game.rule.unwrap_or_default());
        if let Some(connect) = game.connect {
            variant = variant.with_connect(connect).map_err(unreadable)?;
        }
        let start = game.replay(variant, &[]).map_err(unreadable)?;
        let turns: [Color; 2] = [start.to_move(), !start.to_move()];
        if let Some(stray) = game.moves.iter().find(|it| it.color != turns[it.ply % 2]) {
            let (line, color) = (stray.line, stray.color);
            return Err(unreadable(format!("line {line}: it is not {color}'s turn")));
        }
        let steps = game.moves.iter().map(|it| Step {
            ply: it.ply,
            point: it.point,
        });
        Ok(Self::new(&start, steps.collect()))
    }
}

fn unreadable(cause: impl Display) -> ProofError {
    ProofError(cause.to_string())
}
