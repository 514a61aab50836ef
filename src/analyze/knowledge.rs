//! What analysis has found at one position, in a form that can be kept, merged and sent to a worker.

use crate::game::{Outcome, Point, Position};
use crate::limits::{Limits, Meter};
use crate::search::{Analysis, Engine, Score, SearchError};
use crate::solve::{self, Verdict};

/// The solver's first look for a win takes one part in so many of the limits.
const SOLVER_PARTS: u32 = 4;
/// Its check of a result that the search has announced takes one part in so many.
const PROOF_PARTS: u32 = 2;

/// A score, and how far it can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Assessment {
    /// For the side whose move it is about.
    pub score: Score,
    /// Whether the solver or the referee has shown it. A win that only the search has announced is
    /// not proved.
    pub is_proved: bool,
    /// The depth of the search. It is 0 for a proof, and where a book does not say.
    pub depth: u32,
    /// The nodes of the search, or 0 for a proof.
    pub nodes: u64,
    /// The [checksum](Engine::weights_checksum) of the weights that made an estimate, if it is known.
    pub weights: Option<u32>,
}

impl Assessment {
    pub(crate) fn proof(score: Score) -> Self {
        Self {
            score,
            is_proved: true,
            depth: 0,
            nodes: 0,
            weights: None,
        }
    }

    /// What the move is worth that ended the game in `position`, if the game is over.
    pub(crate) fn of_last_move(position: &Position) -> Option<Self> {
        Some(Self::proof(match position.outcome()? {
            Outcome::Win(winner) if winner == position.to_move() => Score::loss(1),
            Outcome::Win(_) => Score::win(1),
            Outcome::Draw => Score::DRAW,
        }))
    }

    /// Turns the assessment of a position into that of the move which led there.
    pub(crate) fn one_ply_earlier(self) -> Self {
        Self {
            score: (-self.score).delayed(1),
            depth: self.depth + u32::from(self.depth > 0),
            ..self
        }
    }

    /// Of two assessments of one thing, the one with the greater authority stands: a proof, then an
    /// announced win or loss, then the deeper search. No two that differ are equal in it.
    pub(crate) fn authority(&self) -> impl Ord + use<> {
        let is_decided = self.score.is_decided();
        let effort = (self.depth, self.nodes);
        (self.is_proved, is_decided, effort, self.score, self.weights)
    }

    /// Of two moves, the one with the greater merit is the better to play.
    pub(crate) fn merit(&self) -> impl Ord + use<> {
        let is_certain = |holds: bool| self.is_proved && holds;
        let (wins, loses) = (self.score.is_win(), self.score.is_loss());
        (
            is_certain(wins),
            !is_certain(loses),
            self.score,
            self.authority(),
        )
    }
}

/// What is known of the moves at one position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Knowledge {
    /// The moves that have a score of their own, best first.
    pub moves: Vec<(Point, Assessment)>,
    /// The most that any other move is worth, if all of them were searched.
    pub rest: Option<Assessment>,
    /// The expected play, which a book does not keep.
    pub line: Vec<Point>,
}

impl Knowledge {
    /// What the position is worth to the side to move, if that follows.
    #[must_use]
    pub fn value(&self) -> Option<Assessment> {
        value_of(self.moves.iter().map(|it| it.1), self.rest)
    }

    /// The same without the estimates that other `weights` made.
    #[must_use]
    pub fn by_weights(mut self, weights: u32) -> Self {
        let is_own = |it: &Assessment| it.weights.is_none_or(|it| it == weights);
        let count = self.moves.len();
        self.moves.retain(|it| is_own(&it.1));
        // The bound on the rest does not hold for a move that was dropped.
        self.rest = (self.rest).filter(|it| is_own(it) && self.moves.len() == count);
        self
    }

    /// What a search of all the moves has found. Nothing in it is proved.
    pub(super) fn of_search(analysis: &Analysis, weights: u32) -> Self {
        let assess = |score, depth: u32| Assessment {
            score,
            is_proved: false,
            depth: depth.max(1),
            nodes: analysis.nodes,
            weights: Some(weights),
        };
        let lines = analysis.lines.iter().zip(&analysis.line_depths);
        Self {
            moves: (lines.map(|(line, &depth)| (line.moves[0], assess(line.score, depth))))
                .collect(),
            rest: (analysis.lines.last()).map(|last| assess(last.score, analysis.depth)),
            line: analysis.lines[0].moves.clone(),
        }
    }

    /// Lets the solver try to prove each win and loss that is only announced.
    pub(super) fn prove(&mut self, position: &Position, limits: &Limits) {
        let is_claim = |it: &Assessment| it.score.is_decided() && !it.is_proved;
        let mut meter = Meter::start(limits);
        let mut claims = self.moves.iter().filter(|it| is_claim(&it.1)).count() as u32;
        let is_lost = self.value().is_some_and(|it| it.score.is_loss());
        if let Some(rest) = self.rest.as_mut().filter(|it| is_lost && is_claim(it))
            && verdict(position, &mut meter, 2) == Verdict::Loss
        {
            *rest = Assessment::proof(rest.score);
        }
        let is_all_lost = self.rest.is_some_and(|it| it.is_proved);
        for (point, claim) in self.moves.iter_mut().filter(|it| is_claim(&it.1)) {
            if is_all_lost || is_true(position, *point, claim.score, &mut meter, claims) {
                *claim = Assessment::proof(claim.score);
            }
            claims -= 1;
        }
    }
}

/// The value of a position with these `moves`, where no other is worth more than `rest`.
pub(crate) fn value_of(
    moves: impl Iterator<Item = Assessment>,
    rest: Option<Assessment>,
) -> Option<Assessment> {
    let best = moves.max_by_key(Assessment::merit);
    if best.is_some_and(|it| it.score.is_win()) {
        return best;
    }
    // Merit puts a loss that is not proved above all that are.
    let value = [rest?]
        .into_iter()
        .chain(best)
        .max_by_key(Assessment::merit)?;
    let is_proved = value.is_proved && value.score.is_loss();
    Some(Assessment { is_proved, ..value })
}

fn verdict(position: &Position, meter: &mut Meter, parts: u32) -> Verdict {
    solve::auto(position, &meter.share(parts)).map_or(Verdict::Unknown, |solution| {
        meter.charge(solution.nodes);
        solution.verdict
    })
}

/// Whether one of so many `parts` of `meter` proves the win or loss that is claimed for `point`.
fn is_true(position: &Position, point: Point, claim: Score, meter: &mut Meter, parts: u32) -> bool {
    let mut next = position.clone();
    if next.play(point).is_err() {
        return false;
    }
    if let Some(end) = Assessment::of_last_move(&next) {
        return end.score.is_decided() && end.score.is_win() == claim.is_win();
    }
    if claim.is_loss() {
        return verdict(&next, meter, parts) == Verdict::Win;
    }
    let is_solvers_move = solve::any_vct(position, &meter.share(2 * parts)).is_ok_and(|win| {
        meter.charge(win.nodes);
        win.verdict == Verdict::Win && win.line.first() == Some(&point)
    });
    is_solvers_move || verdict(&next, meter, parts) == Verdict::Loss
}

/// Finds what `position` is worth to the side to move. The solver looks for a win by threats with a
/// quarter of `limits`, then the search has them in full, and the solver gets half of them again to
/// prove a result that the search announces.
///
/// The engine is cleared first, so the same nodes give the same result on any worker.
///
/// ```
/// use pentad::{Engine, Limits, analyze::examine};
///
/// let open_three = "h8 a1 i8 a15 j8 o1".parse()?;
/// let found = examine(&mut Engine::new(), &open_three, &Limits::default().nodes(5_000))?;
/// assert!(found.value().is_some_and(|it| it.is_proved && it.score.win_in() == Some(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the game is over.
pub fn examine(
    engine: &mut Engine,
    position: &Position,
    limits: &Limits,
) -> Result<Knowledge, SearchError> {
    let meter = Meter::start(limits);
    let glance = super::for_solver(&meter.share(SOLVER_PARTS));
    let win = solve::any_vct(position, &glance).map_err(|_| SearchError::GameOver)?;
    if let (Verdict::Win, Some(&first)) = (win.verdict, win.line.first()) {
        return Ok(Knowledge {
            moves: vec![(first, Assessment::proof(Score::win(win.line.len())))],
            rest: None,
            line: win.line,
        });
    }
    engine.clear();
    let analysis = engine.search(position, &meter.share(1))?;
    let mut found = Knowledge::of_search(&analysis, engine.weights_checksum(position.variant()));
    found.prove(position, &super::for_solver(&meter.share(PROOF_PARTS)));
    Ok(found)
}
