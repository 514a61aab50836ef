//! The steps of opening rules: by `OPENING`, by `SWAP2BOARD`, and among the moves of a game.

use std::io::Write;

use pentad_protocol::{self as wire, Reply};
use rand::RngExt;

use super::{Session, Turn};
use crate::brain::game::{Game, all_from_wire, all_to_wire};
use crate::brain::refusal::Refusal;
use crate::game::{Point, Position};
use crate::opening::{Action, Decision, Opening, OpeningRule, Step, choose};

impl<W: Write> Session<W> {
    pub(super) fn opening_steps(
        &mut self,
        rule: &str,
        steps: &[String],
        turn: &Turn,
    ) -> Result<(), Refusal> {
        let mut opening = Opening::new(rule.parse()?, self.game.variant())?;
        for step in steps {
            opening.take(step.parse()?)?;
        }
        let steps = self.decide(&opening, turn)?;
        self.output
            .send(&Reply::Steps(steps.iter().map(Step::to_string).collect()));
        Ok(())
    }

    pub(super) fn swap2_board(
        &mut self,
        stones: &[wire::Point],
        turn: &Turn,
    ) -> Result<(), Refusal> {
        let stones = all_from_wire(stones)?;
        Position::from_moves(self.game.variant(), &stones)?;
        let opening = match (self.opening_rule, stones.len()) {
            (Some(rule @ OpeningRule::Swap), 0 | 3)
            | (Some(rule @ OpeningRule::SwapFirst), 0 | 1) => self.opening_after(rule, &stones)?,
            (_, 0 | 3 | 5) => self.opening_after(OpeningRule::Swap2, &stones)?,
            (_, found) => return Err(Refusal::stones("Swap2", "0, 3 or 5", found)),
        };
        let reply = match &placed(&self.decide(&opening, turn)?)[..] {
            [] => Reply::Swap,
            points => Reply::Points(all_to_wire(points)),
        };
        self.output.send(&reply);
        Ok(())
    }

    /// Answers a request for a move by the rule of `--opening-rule`, if `position` is a step of it.
    /// `is_news` tells that the opponent has only just placed the last stone.
    pub(super) fn open_by_rule(
        &mut self,
        position: &Position,
        is_news: bool,
        turn: &Turn,
    ) -> Result<bool, Refusal> {
        let stones: Vec<Point> = position.stones().iter().map(|it| it.0).collect();
        let opening = (self.opening_rule).and_then(|rule| self.opening_after(rule, &stones).ok());
        let Some(mut opening) = opening.filter(|it| it.position() == position) else {
            return Ok(false);
        };
        let is_usual = is_news && opening.rule() == OpeningRule::SwapFirst;
        if !self.settings.may_swap.unwrap_or(is_usual) {
            without_swap(&mut opening);
        }
        let actions = opening.actions();
        if opening.is_settled() || !matches!(actions.last(), Some(Action::Place(_))) {
            return Ok(false);
        }
        // Of several stones, a move can give only the first.
        match placed(&self.decide(&opening, turn)?).first() {
            Some(&point) => self.make_move(position.clone(), point)?,
            None => self.output.send(&Reply::Swap),
        }
        Ok(true)
    }

    /// The opening in which `stones` were placed, and nobody has swapped.
    pub(super) fn opening_after(
        &self,
        rule: OpeningRule,
        stones: &[Point],
    ) -> Result<Opening, Refusal> {
        let mut steps: Vec<Step> = stones.iter().copied().map(Step::Place).collect();
        if (rule, stones.len()) == (OpeningRule::Swap2, 5) {
            steps.insert(3, Step::AddTwo);
        }
        Ok(Opening::from_steps(rule, self.game.variant(), steps)?)
    }

    /// Chooses the next steps, and sets up the game so that `TURN` can follow.
    pub(super) fn decide(&mut self, opening: &Opening, turn: &Turn) -> Result<Vec<Step>, Refusal> {
        self.prepare_search(opening.position());
        let limits = self.settings.opening_limits(turn.start).stop_on(&turn.stop);
        let seed = self.random.random();
        let Decision { steps, score } = choose(&mut self.engine, opening, &limits, seed)?;
        let mut after = opening.clone();
        steps.iter().try_for_each(|step| after.take(step.clone()))?;
        self.set_game(Game::from_position(
            after.position(),
            after.color_of(opening.actor()),
        ));
        self.output
            .message(format!("opening score {score} for white"));
        self.settings.clock.charge_move(turn.start.elapsed());
        Ok(steps)
    }
}

/// Uses up any right to swap. The choice of a step does not depend on who holds which colour.
pub(super) fn without_swap(opening: &mut Opening) {
    opening.take(Step::Swap).ok();
}

/// The stones that `steps` put down.
pub(super) fn placed(steps: &[Step]) -> Vec<Point> {
    steps
        .iter()
        .filter_map(|it| it.as_move()?.point())
        .collect()
}
