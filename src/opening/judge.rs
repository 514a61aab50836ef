//! Many searches within one set of limits.

use crate::game::{Color, Outcome, Position, Twins};
use crate::limits::{Limits, Meter};
use crate::search::{Engine, Line, Score, SearchError};

pub(super) struct Judge<'a> {
    engine: &'a mut Engine,
    pub(super) meter: Meter,
}

impl<'a> Judge<'a> {
    pub(super) fn new(engine: &'a mut Engine, limits: &Limits) -> Self {
        let meter = Meter::start(limits);
        Self { engine, meter }
    }

    /// Does `work` within `limits`, which are a share of the meter's.
    pub(super) fn within<T>(&mut self, limits: &Limits, work: impl FnOnce(&mut Judge) -> T) -> T {
        let mut part = Judge::new(self.engine, limits);
        let result = work(&mut part);
        self.meter.charge(part.meter.nodes());
        result
    }

    /// Does `work` with one of `parts` equal parts of what is left.
    pub(super) fn part<T>(&mut self, parts: usize, work: impl FnOnce(&mut Judge) -> T) -> T {
        self.within(&self.meter.share(parts as u32), work)
    }

    /// The best `count` moves of which no two are `twins`, by all that is left.
    pub(super) fn lines(
        &mut self,
        position: &Position,
        count: usize,
        twins: Twins,
    ) -> Result<Vec<Line>, SearchError> {
        let mut limits = self.meter.share(1).lines(count);
        limits.twins = twins;
        let analysis = self.engine.search(position, &limits)?;
        self.meter.charge(analysis.nodes);
        Ok(analysis.lines)
    }

    pub(super) fn best(&mut self, position: &Position) -> Result<Line, SearchError> {
        Ok(self.lines(position, 1, Twins::default())?.swap_remove(0))
    }

    /// The score for white.
    pub(super) fn score(&mut self, position: &Position) -> Result<Score, SearchError> {
        Ok(match position.outcome() {
            Some(Outcome::Win(winner)) => for_white(Score::win(0), winner),
            Some(Outcome::Draw) => Score::DRAW,
            None => for_white(self.best(position)?.score, position.to_move()),
        })
    }
}

/// Turns a score for `color` into one for white, and back.
pub(super) fn for_white(score: Score, color: Color) -> Score {
    [-score, score][color]
}
