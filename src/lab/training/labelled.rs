//! The positions of a self-play file with their targets, for other trainers.

use std::io::Read;

use super::games::{Reader, TrainingGame};
use super::targets::labels;
use crate::game::{Point, Position, Variant};
use crate::search::Score;

/// A position that self-play searched. All is from the side to move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LabelledPosition {
    /// The index of its game in the run.
    pub game: u32,
    /// The position before the move.
    pub position: Position,
    /// The search's best move, which is the policy's target.
    pub best: Point,
    /// The search's score.
    pub score: Score,
    /// The value's target, from 0 to 1: the score's win chance, blended with the rest of the game.
    pub value: f32,
    /// How the game ended: 1 for a win, a half for a draw and 0 for a loss. A probe that was
    /// broken off has none.
    pub result: Option<f32>,
}

/// Reads a file of `engine selfplay`, one position after another. It ends after any damage.
pub struct LabelledPositions<R> {
    variant: Variant,
    games: Option<Reader<R>>,
    rest_of_game: std::vec::IntoIter<LabelledPosition>,
}

impl<R: Read> LabelledPositions<R> {
    /// Reads the header.
    ///
    /// # Errors
    /// If `input` is no such file.
    pub fn new(input: R) -> anyhow::Result<Self> {
        let games = Reader::new(input)?;
        Ok(Self {
            variant: games.header.variant,
            games: Some(games),
            rest_of_game: Vec::new().into_iter(),
        })
    }

    /// The game that was played.
    pub fn variant(&self) -> Variant {
        self.variant
    }
}

impl<R: Read> Iterator for LabelledPositions<R> {
    type Item = anyhow::Result<LabelledPosition>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.rest_of_game.as_slice().is_empty() {
            match self.games.as_mut()?.next()? {
                Ok(game) => self.rest_of_game = label(self.variant, &game).into_iter(),
                Err(error) => {
                    self.games = None;
                    return Some(Err(error));
                }
            }
        }
        self.rest_of_game.next().map(Ok)
    }
}

fn label(variant: Variant, game: &TrainingGame) -> Vec<LabelledPosition> {
    let (mut position, mut labelled) = (game.position_at(variant, 0), Vec::new());
    for (turn, value) in game.turns.iter().zip(labels(game)) {
        labelled.push(LabelledPosition {
            game: game.index,
            position: position.clone(),
            best: turn.best,
            score: turn.score,
            value,
            result: game.result(position.to_move()),
        });
        (position.play(turn.played)).expect("games are checked when read");
    }
    labelled
}
