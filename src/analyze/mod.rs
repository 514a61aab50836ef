//! Analysing a position for a player, which takes more than a search: twins are listed once, an
//! opening rule is obeyed, forced lines are played to their end, and a pass is weighed. A search can
//! start from the [`Knowledge`] that a book has kept, and add to it. [`FifthMoves`] is renju's table of
//! fifth moves.
//!
//! ```
//! use pentad::analyze::Query;
//! use pentad::opening::OpeningRule;
//! use pentad::{Engine, Limits};
//!
//! let position = "15x15 renju: h8 i9 i8 h9".parse()?;
//! let query = Query::new(&position, &Limits::default().nodes(2_000)).under(OpeningRule::Rif)?;
//! let advice = query.search(&mut Engine::new(), |_| {})?;
//! assert_eq!(advice.analysis.lines.len(), 8);
//! assert_eq!(query.twins_of("g8".parse()?), ["j8".parse()?]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod crew;
mod fifth_moves;
mod forced_line;
mod knowledge;
mod opening_at;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use crew::share_out;
pub use fifth_moves::{FifthMove, FifthMoves, Trial};
pub(crate) use forced_line::play_out;
pub(crate) use knowledge::value_of;
pub use knowledge::{Assessment, Knowledge, examine};
use opening_at::opening_at;

use crate::game::{Color, Move, Point, Position, Twins};
use crate::limits::{Limits, Meter, Recalled};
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
/// Proving the announced results takes at most these nodes, and the same part of the time.
const PROOF_NODES: u64 = 500_000;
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
    /// What the search starts from.
    known: Knowledge,
}

/// What [`Query::search`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The best stones.
    pub analysis: Analysis,
    /// The score of a pass, where renju allows one and it is better than any stone.
    pub pass: Option<Score>,
    /// Whether the best move's score is one that was [known](Query::starting_from) already.
    pub is_recalled: bool,
}

impl Advice {
    fn new(analysis: Analysis) -> Self {
        Self {
            analysis,
            pass: None,
            is_recalled: false,
        }
    }

    /// The last complete depth, or that of the best move's score if it is recalled from a deeper one.
    #[must_use]
    pub fn depth(&self) -> u32 {
        let recalled = self.is_recalled.then(|| self.analysis.line_depths[0]);
        self.analysis.depth.max(recalled.unwrap_or(0))
    }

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
            known: Knowledge::default(),
        }
    }

    /// The same position under an opening rule. A stone that the rule confines is searched for only
    /// where it may go. Fifth moves are twins by the shape of the four stones alone, and unless the
    /// limits ask for a number of lines, there is one for each offer, and at least eight.
    ///
    /// # Errors
    /// If the stones so far break the rule.
    pub fn under(self, rule: OpeningRule) -> Result<Self, OpeningError> {
        Ok(match opening_at(&self.position, rule)? {
            Some(opening) => self.during(opening),
            None => self,
        })
    }

    /// As [`Query::under`], where the steps that led to the position are known, swaps and counts too.
    #[must_use]
    pub fn during(mut self, opening: Opening) -> Self {
        self.opening = (!opening.is_settled()).then_some(opening);
        if let Some(offers) = self.offers() {
            self.limits.twins = Twins::of_shape(&self.position);
            if self.limits.lines == 0 {
                self.limits.lines = offers.max(USUAL_OFFERS);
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
        self
    }

    /// Starts from what is `known` of the position. A proof or an announced result stands, and an
    /// estimate stands until the search has passed its depth.
    #[must_use]
    pub fn starting_from(mut self, mut known: Knowledge) -> Self {
        known.moves.retain(|it| self.position.is_legal(it.0));
        let recalled = |point, it: Assessment| Recalled {
            point,
            score: it.score.value(),
            depth: it.depth,
        };
        let moves = known.moves.iter().map(|it| recalled(Some(it.0), it.1));
        self.limits.recalled = (moves.chain(known.rest.map(|it| recalled(None, it)))).collect();
        self.known = known;
        self
    }

    /// An empty table of the fifth moves, if black is to offer some. It has a row for each line of the
    /// limits.
    #[must_use]
    pub fn fifth_moves(&self) -> Option<FifthMoves> {
        self.offers().map(|_| FifthMoves::new(self))
    }

    /// What the opening rule allows the player whose turn it is. There is nothing once it is settled.
    #[must_use]
    pub fn actions(&self) -> Vec<Action> {
        self.opening
            .as_ref()
            .map_or_else(Vec::new, Opening::actions)
    }

    /// Whether the player who must offer the fifth moves of `table` does better to swap, if they may.
    #[must_use]
    pub fn should_swap(&self, table: &FifthMoves) -> Option<bool> {
        let worst = table.rows().into_iter().nth(self.offers()? - 1)?;
        (self.actions().contains(&Action::Swap)).then(|| worst.better_color() == Color::White)
    }

    /// How many offers leave the colours of `table` nearest to even, if they are yet to be declared.
    #[must_use]
    pub fn count_to_declare(&self, table: &FifthMoves) -> Option<usize> {
        let [Action::Declare(most)] = self.actions()[..] else {
            return None;
        };
        let counts = (1..=most).zip(table.rows());
        Some(
            counts
                .min_by_key(|it| it.1.assessment.score.value().abs())?
                .0,
        )
    }

    /// Whether the engine's [steps](Query::opening_steps) are to swap, if the rule allows that here.
    #[must_use]
    pub fn is_swap(&self, decision: &Decision) -> Option<bool> {
        (self.actions().contains(&Action::Swap)).then(|| decision.steps.contains(&Step::Swap))
    }

    /// The limits without what they say of this position's moves.
    fn plain_limits(&self) -> Limits {
        Limits {
            lines: 1,
            excluded: Vec::new(),
            twins: Twins::default(),
            recalled: Vec::new(),
            ..self.limits.clone()
        }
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
        mut progress: impl FnMut(&Analysis),
    ) -> Result<Advice, SearchError> {
        if self.position.outcome().is_some() {
            return Err(SearchError::GameOver);
        }
        let show = |so_far: &Analysis| progress(&self.with_known_depths(so_far.clone()));
        let analysis = engine.search_with_progress(&self.position, &self.limits, show)?;
        let is_recalled = self.recalled(&analysis, 0).is_some();
        let mut analysis = self.with_known_depths(analysis);
        let pass = self.pass(engine, &analysis.lines[0]);
        let mut meter = Meter::start(&self.afterwards(PLAY_OUT_NODES));
        for line in &mut analysis.lines {
            play_out(&self.position, line, |now, is_winner| {
                next_moves(engine, now, is_winner, &mut meter)
            });
        }
        Ok(Advice {
            analysis,
            pass,
            is_recalled,
        })
    }

    /// What a depth of the search adds to what is known. `weights` is the
    /// [checksum](Engine::weights_checksum) of those that searched.
    #[must_use]
    pub fn knowledge_so_far(&self, analysis: &Analysis, weights: u32) -> Knowledge {
        let mut found = Knowledge::of_search(analysis, weights);
        for (index, (_, assessment)) in found.moves.iter_mut().enumerate() {
            *assessment = self.recalled(analysis, index).unwrap_or(*assessment);
        }
        // Some moves were left out, so nothing bounds the rest.
        found.rest =
            (found.rest).filter(|_| self.limits.excluded.is_empty() && self.offers().is_none());
        found
    }

    /// The same for the finished search, after the solver has tried to prove each win and loss.
    #[must_use]
    pub fn knowledge(&self, advice: &Advice, weights: u32) -> Knowledge {
        let mut found = self.knowledge_so_far(&advice.analysis, weights);
        found.rest = found.rest.filter(|_| advice.pass.is_none());
        found.prove(&self.position, &self.afterwards(PROOF_NODES));
        found
    }

    /// What was known of line `index`, if the search has only repeated it.
    fn recalled(&self, analysis: &Analysis, index: usize) -> Option<Assessment> {
        let (line, twins) = (&analysis.lines[index], &self.limits.twins);
        let (_, known) =
            (self.known.moves.iter()).find(|it| twins.are_alike(it.0, line.moves[0]))?;
        let stands = known.is_proved || known.depth >= analysis.line_depths[index];
        (stands && known.score == line.score).then_some(*known)
    }

    fn with_known_depths(&self, mut analysis: Analysis) -> Analysis {
        for index in 0..analysis.lines.len() {
            let known = self.recalled(&analysis, index).map_or(0, |it| it.depth);
            analysis.line_depths[index] = analysis.line_depths[index].max(known);
        }
        analysis
    }

    /// The limits of work that follows the search.
    fn afterwards(&self, nodes: u64) -> Limits {
        Limits {
            time: self.limits.time.map(|time| time / PLAY_OUT_PARTS),
            memory: self.limits.memory,
            watcher: self.limits.watcher.clone(),
            ..Limits::default().nodes(nodes).stop_on(&self.limits.stop)
        }
    }

    fn pass(&self, engine: &mut Engine, best: &Line) -> Option<Score> {
        if opening::move_or_pass(&self.position, best) != Move::Pass {
            return None;
        }
        if self.position.follows_pass() {
            return Some(Score::DRAW);
        }
        best_pass(&self.position).or_else(|| {
            let (mut passed, limits) = (self.position.clone(), self.plain_limits());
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
        opening::choose(engine, opening, &self.plain_limits(), 0).ok()
    }

    /// The opponent's threat and the answers to it, by [`solve::defences`]. A game that is over
    /// holds no threat.
    #[must_use]
    pub fn defences(&self) -> Defences {
        solve::defences(&self.position, &for_solver(&self.limits)).unwrap_or(Defences {
            is_threat_decided: true,
            ..Defences::default()
        })
    }
}

/// A depth means nothing to the solver.
pub(crate) fn for_solver(limits: &Limits) -> Limits {
    let time = (limits.time).or(limits.nodes.is_none().then_some(SOLVER_TIME));
    Limits {
        time,
        ..limits.clone()
    }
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
    let solution = solve::any_vct(position, &meter.share(2)).ok()?;
    meter.charge(solution.nodes);
    (solution.verdict == Verdict::Win).then(|| Line {
        score: Score::win(solution.line.len()),
        moves: solution.line,
    })
}
