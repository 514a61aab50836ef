//! A game whose moves are changed from outside it, as in a tree of variations.

use super::{Game, PlayError};
use crate::game::Move;
use crate::game::opening::{Opening, Step};

impl Game {
    /// This game with `moves` in place of its own. The steps stay as far as the moves agree, and the
    /// opening rule stays if the rest obey it. A resignation stays only if no move has changed.
    ///
    /// ```
    /// use pentad::play::Game;
    /// use pentad::{Level, Move, Position, Variant};
    ///
    /// let steps = ["h8".parse()?, "i9".parse()?, "j7".parse()?];
    /// let game = Game::from_steps(Position::new(Variant::default()), None, steps, Level::FULL)?;
    /// let moves: [Move; 2] = ["h8".parse()?, "h9".parse()?];
    /// let changed = game.with_moves(&moves)?;
    /// assert!(changed.moves().eq(moves) && changed.color() == game.color());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the moves cannot be played.
    pub fn with_moves(&self, moves: &[Move]) -> Result<Self, PlayError> {
        if self.moves().eq(moves.iter().copied()) {
            return Ok(self.clone());
        }
        let mut rest = moves.iter().copied().peekable();
        let agrees =
            |step: &&Step| (step.as_move()).is_none_or(|it| rest.next_if_eq(&it).is_some());
        let mut steps: Vec<Step> = self.steps().take_while(agrees).cloned().collect();
        for next in rest {
            steps.push(match (steps.last(), next) {
                (Some(Step::Offer(_)), Move::Play(point)) => Step::Keep(point),
                _ => next.into(),
            });
        }
        let (start, rule) = (self.start(), self.opening().map(Opening::rule));
        if let Ok(mut game) = Self::from_steps(start.clone(), rule, steps, self.level()) {
            game.set_seat(self.seat());
            return Ok(game);
        }
        let plain = moves.iter().copied().map(Step::from);
        let mut game = Self::from_steps(start.clone(), None, plain, self.level())?;
        game.set_color(self.color());
        Ok(game)
    }
}
