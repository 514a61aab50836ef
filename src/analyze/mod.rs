//! Analysing a position for a player, which takes more than a search: twins are listed once, an
//! opening rule is obeyed, forced lines are played to their end, and a pass is weighed.
//!
//! ```
//! use pentad::analyze::Query;
//! use pentad::opening::OpeningRule;
//! use pentad::{Engine, Limits};
//!
//! let position = "15x15 renju: h8 i9 i8 h9".parse()?;
//! let query = Query::new(&position, &Limits::default().nodes(2_000)).under(OpeningRule::Rif)?;
//! let advice = query.search(&mut Engine::new(), |_| {})?;
//! assert_eq!(advice.analysis.lines.len(), 2);
//! assert_eq!(query.twins_of("g8".parse()?), ["j8".parse()?]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod forced_line;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use forced_line::play_out;

use crate::game::{Color, Move, Point, Position, Stone, Twins};
use crate::limits::{Limits, Meter};
use crate::opening::{self, Action, Decision, Opening, OpeningError, OpeningRule, Step, Zone};
use crate::search::{Analysis, Engine, Line, Score, SearchError, best_pass};
use crate::solve::{self, Defences, Verdict};

/// The solver's time where the limits name neither a time nor nodes.
const SOLVER_TIME: Duration = Duration::from_secs(3);
/// Playing the forced lines out takes at most these nodes, and one part in so many of the time.
const PLAY_OUT_NODES: u64 = 300_000;
const PLAY_OUT_PARTS: u32 = 4;
/// The nodes for each move of such a line.
const STEP_NODES: u64 = 5_000;
/// How many fifth moves are listed where the players have yet to say.
const USUAL_OFFERS: usize = 8;
/// On the unbounded board, the engine tries no opening stone further from the centre.
const OPENING_REACH: i32 = 16;

/// A position to analyse, and the limits of each search.
#[derive(Clone, Debug)]
pub struct Query {
    position: Position,
    limits: Limits,
    /// The opening rule's state, while it has a step to ask for.
    opening: Option<Opening>,
}

/// What [`Query::search`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The best stones.
    pub analysis: Analysis,
    /// The score of a pass, where renju allows one and it is better than any stone.
    pub pass: Option<Score>,
}

impl Advice {
    /// What the position is worth to the side to move.
    #[must_use]
    pub fn score(&self) -> Score {
        self.pass.unwrap_or(self.analysis.score())
    }
}

impl Query {
    /// Of the moves that are equal by a symmetry of the board, one will be searched.
    #[must_use]
    pub fn new(position: &Position, limits: &Limits) -> Self {
        Self {
            position: position.clone(),
            limits: limits.clone().without_twins(position),
            opening: None,
        }
    }

    /// The same position under an opening rule. A stone that the rule confines is searched for only
    /// where it may go. Fifth moves are twins by the shape of the four stones alone, and unless the
    /// limits ask for a number of lines, there is one for each offer.
    ///
    /// # Errors
    /// If the stones so far break the rule.
    pub fn under(mut self, rule: OpeningRule) -> Result<Self, OpeningError> {
        self.opening = opening_at(&self.position, rule)?;
        if let Some(offers) = self.offers() {
            self.limits.twins = Twins::of_shape(&self.position);
            if self.limits.lines == 0 {
                self.limits.lines = offers;
            }
        } else if let Some(zone) = self.zone() {
            let size = self.position.variant().size();
            let (Point { x, y }, reach) = (size.center(), -OPENING_REACH..=OPENING_REACH);
            let row = |dy| reach.clone().map(move |dx| Point::new(x + dx, y + dy));
            let barred = reach
                .clone()
                .flat_map(row)
                .filter(|&it| !zone.contains(size, it));
            self.limits.excluded.extend(barred);
        }
        Ok(self)
    }

    /// How many fifth moves black may have to offer here, if that is the step at hand.
    #[must_use]
    pub fn offers(&self) -> Option<usize> {
        let opening = self
            .opening
            .as_ref()
            .filter(|_| self.position.stones().len() == 4)?;
        opening
            .actions()
            .into_iter()
            .find_map(|action| match action {
                Action::Offer(count) => Some(count),
                Action::Declare(_) => Some(USUAL_OFFERS),
                _ => None,
            })
    }

    fn zone(&self) -> Option<Zone> {
        let actions = self.opening.as_ref()?.actions();
        actions.into_iter().find_map(|action| match action {
            Action::Place(zone) => Some(zone),
            _ => None,
        })
    }

    /// The other moves that `point` stands for.
    #[must_use]
    pub fn twins_of(&self, point: Point) -> Vec<Point> {
        let mut twins = self.limits.twins_of(point);
        twins.retain(|&twin| self.position.is_vacant(twin));
        twins
    }

    /// Searches for the best moves, and shows `progress` each completed depth.
    ///
    /// # Errors
    /// If the game is over, or every point is excluded.
    pub fn search(
        &self,
        engine: &mut Engine,
        progress: impl FnMut(&Analysis),
    ) -> Result<Advice, SearchError> {
        if self.position.outcome().is_some() {
            return Err(SearchError::GameOver);
        }
        let mut analysis = engine.search_with_progress(&self.position, &self.limits, progress)?;
        let pass = self.pass(engine, &analysis.lines[0]);
        let mut limits = Limits::default().nodes(PLAY_OUT_NODES);
        limits.time = self.limits.time.map(|time| time / PLAY_OUT_PARTS);
        let mut meter = Meter::start(&limits.stop_on(&self.limits.stop));
        for line in &mut analysis.lines {
            play_out(&self.position, line, |now, is_winner| {
                next_moves(engine, now, is_winner, &mut meter)
            });
        }
        Ok(Advice { analysis, pass })
    }

    fn pass(&self, engine: &mut Engine, best: &Line) -> Option<Score> {
        if opening::move_or_pass(&self.position, best) != Move::Pass {
            return None;
        }
        if self.position.follows_pass() {
            return Some(Score::DRAW);
        }
        best_pass(&self.position).or_else(|| {
            let (mut passed, mut limits) = (self.position.clone(), self.limits.clone().lines(1));
            (limits.excluded, limits.twins) = (Vec::new(), Twins::default());
            passed.make(Move::Pass).ok()?;
            // The opponent can always answer with a pass, which draws.
            let answer = engine.search(&passed, &limits).ok()?.score();
            Some(-answer.max(Score::DRAW).delayed(1))
        })
    }

    /// The engine's own steps, where the opening rule asks for any but the fifth moves.
    #[must_use]
    pub fn opening_steps(&self, engine: &mut Engine) -> Option<Decision> {
        let opening = self.opening.as_ref().filter(|_| self.offers().is_none())?;
        opening::choose(engine, opening, &self.limits, 0).ok()
    }

    /// The opponent's threat and the answers to it, by [`solve::defences`]. A game that is over
    /// holds no threat.
    #[must_use]
    pub fn defences(&self) -> Defences {
        let mut limits = self.limits.clone();
        // A depth means nothing to the solver.
        limits.time = (limits.time).or(limits.nodes.is_none().then_some(SOLVER_TIME));
        solve::defences(&self.position, &limits).unwrap_or(Defences {
            is_threat_decided: true,
            ..Defences::default()
        })
    }
}

/// The state of `rule` after the stones of `position`, if it still asks for a step. Stones show
/// neither swaps nor counts, so nobody is taken to have swapped.
fn opening_at(position: &Position, rule: OpeningRule) -> Result<Option<Opening>, OpeningError> {
    let mut opening = Opening::new(rule, position.variant())?;
    let count = position.stones().len();
    let mut stones = Color::BOTH.map(|color| {
        let own = (position.stones().iter()).filter(move |it| it.1 == Stone::Player(color));
        own.map(|it| it.0)
    });
    if count > 4 || position.to_move() != Color::BOTH[count % 2] {
        return Ok(None);
    }
    while let Some(point) = stones[opening.position().to_move()].next() {
        if let [Action::Declare(most)] = opening.actions()[..] {
            opening.take(Step::Declare(most.min(USUAL_OFFERS)))?;
        }
        opening.take(Step::Place(point))?;
    }
    let is_whole = opening.position().stones().len() == count;
    Ok((is_whole && !opening.is_settled()).then_some(opening))
}

/// The winner's way on from `position`, or the loser's best resistance.
fn next_moves(
    engine: &mut Engine,
    position: &Position,
    is_winner: bool,
    meter: &mut Meter,
) -> Option<Line> {
    if meter.is_over() {
        return None;
    }
    let mut found = engine
        .search(position, &meter.share(1).nodes(STEP_NODES))
        .ok()?;
    meter.charge(found.nodes);
    if !is_winner || found.score().is_win() {
        return Some(found.lines.swap_remove(0));
    }
    let solution = solve::vct(position, &meter.share(2)).ok()?;
    meter.charge(solution.nodes);
    (solution.verdict == Verdict::Win).then(|| Line {
        score: Score::win(solution.line.len()),
        moves: solution.line,
    })
}
