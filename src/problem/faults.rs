//! Problems from the wins that a player missed or allowed.

use super::Problem;
use crate::game::{Color, Position};
use crate::limits::Limits;
use crate::prove::ProofSearch;
use crate::record::{NodeId, Record};
use crate::review::{Fault, Judged, Review};
use crate::search::Engine;
use crate::solve::{self, Proof, Verdict};

/// The solver, and then the search for a proof with quiet moves, each get this many times the nodes of a search, and at least so many.
const SHARES: u64 = 10;
const LEAST_NODES: u64 = 1_000_000;

/// The problems that a game gives.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Harvest {
    /// In the order of the game. The moves of each are a [`Proof`] that has been verified.
    pub problems: Vec<Problem>,
    /// How many wins were left out, because the solver did not prove them.
    pub unproved: usize,
}

/// A problem for each win that one of `colors` missed or allowed. An allowed win is set for the
/// opponent, after the move. `limits` are those of the review, and can stop this too.
///
/// ```
/// use pentad::review::Review;
/// use pentad::{Color, Engine, Limits, Record, problem};
///
/// let game = Record::from_bytes(b"h8 h9 i8 i7 j8 a1 k8 l8 g8")?.main_line()?;
/// let (mut engine, limits) = (Engine::new(), Limits::default().nodes(2_000));
/// let review = Review::new(&mut engine, game, &limits);
/// let problems = problem::from_review(&engine, &review, &[Color::White], &limits).problems;
/// assert_eq!(problems[0].position().stones().len(), 6);
/// # Ok::<(), pentad::RecordError>(())
/// ```
#[must_use]
pub fn from_review(engine: &Engine, review: &Review, colors: &[Color], limits: &Limits) -> Harvest {
    let mut limits = limits.clone();
    let nodes = limits.nodes.unwrap_or(0).saturating_mul(SHARES);
    (limits.nodes, limits.time) = (Some(nodes.max(LEAST_NODES)), None);
    let mut harvest = Harvest::default();
    for judged in (review.moves().iter()).filter(|it| colors.contains(&it.color)) {
        for fault in judged.faults() {
            let moves = match fault {
                Fault::MissedWin => judged.number - 1,
                Fault::AllowedWin => judged.number,
                _ => continue,
            };
            let mut game = review.game().clone();
            while game.moves().len() > moves {
                game.back();
            }
            // After a foul there is no win left to find.
            if game.position().outcome().is_none() {
                match proved(engine, game.position(), &limits) {
                    Some(found) => harvest.problems.push(found.told(review, judged, fault)),
                    None => harvest.unproved += 1,
                }
            }
        }
    }
    harvest
}

/// The proof is checked as it will be read.
fn proved(engine: &Engine, position: &Position, limits: &Limits) -> Option<Problem> {
    let quietly = || {
        let found = ProofSearch::new(position, limits).run(engine, |_| {});
        found.proof.filter(|_| found.verdict == Verdict::Win)
    };
    let proof = solve::vct(position, limits).ok()?.proof.or_else(quietly)?;
    let record = Record::from_sgf(&proof.to_sgf()).ok()?;
    let written = Proof::from_record(&record).ok()?;
    written.verify().ok()?;
    let position = written.start().clone();
    Some(Problem { position, record })
}

impl Problem {
    /// Says which game it is from, and what happened there.
    fn told(mut self, review: &Review, judged: &Judged, fault: Fault) -> Self {
        let (game, number) = (review.game().record(), judged.number);
        let side = |color: Color| ["Black", "White"][color];
        let player = game.name(judged.color).unwrap_or(side(judged.color));
        let deed = match fault {
            Fault::MissedWin => "missed",
            _ => "allowed",
        };
        self.record.notes_mut(NodeId::ROOT).comment = format!(
            "{} to move and win. {player} {deed} this win with move {number}.",
            side(self.position.to_move())
        );
        (self.record).set_tag("GN", format!("{}, move {number}", review.title()));
        for name in ["EV", "DT"] {
            if let Some(value) = game.tag(name) {
                self.record.set_tag(name, value.to_owned());
            }
        }
        self
    }
}
