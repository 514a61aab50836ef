//! What the scores say of one move.

use std::fmt;

use crate::game::{Color, Move, Point};
use crate::search::{Line, Score};

// How much win chance a move must give away to earn each name.
const INACCURACY: f32 = 0.05;
const MISTAKE: f32 = 0.12;
const BLUNDER: f32 = 0.25;

/// A move, with scores from its player's side.
///
/// ```
/// use pentad::review::Review;
/// use pentad::{Engine, Limits, Record};
///
/// let game = Record::from_bytes(b"h8 h9 i8 i9 j8 a1 k8")?.main_line()?;
/// let review = Review::new(&mut Engine::new(), game, &Limits::default().nodes(2_000));
/// for judged in review.moves() {
///     let better = judged.better().map(|line| line.moves[0]);
///     println!("{}. {}: {:?}, better {better:?}", judged.number, judged.made, judged.faults());
/// }
/// # Ok::<(), pentad::RecordError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judged {
    /// Counted from 1.
    pub number: usize,
    /// Who made it.
    pub color: Color,
    /// The move itself.
    pub made: Move,
    /// Its score, and its line unless it is a pass.
    pub played: Line,
    /// The best of the other moves.
    pub(crate) rival: Option<Line>,
}

/// What is wrong with a move.
///
/// ```
/// assert_eq!(pentad::review::Fault::AllowedWin.to_string(), "allows a forced win");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Fault {
    /// It gives away 5 points of win chance in 100, or more.
    Inaccuracy,
    /// It gives away 12 or more.
    Mistake,
    /// It gives away 25 or more.
    Blunder,
    /// Another move wins by force.
    MissedWin,
    /// It loses by force, and another does not.
    AllowedWin,
}

impl Fault {
    /// Its name as data, such as `missed_win`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "missed_win",
            Self::AllowedWin => "allowed_win",
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::MissedWin => "misses a forced win",
            Self::AllowedWin => "allows a forced win",
            _ => self.name(),
        })
    }
}

impl Judged {
    pub(super) fn best(&self) -> &Line {
        let rival = self.rival.as_ref();
        (rival.filter(|it| it.score > self.played.score)).unwrap_or(&self.played)
    }

    /// Takes in a win that the solver has found for the player.
    pub(super) fn learn_of(&mut self, win: Line) {
        if win.moves.first().copied() == self.made.point() {
            self.played = win;
        } else {
            self.rival = Some(win);
        }
    }

    /// The score after the move, from black's side.
    #[must_use]
    pub fn score_for_black(&self) -> Score {
        [self.played.score, -self.played.score][self.color]
    }

    /// The win chance that the move gives away.
    pub(super) fn cost(&self) -> f32 {
        self.best().score.win_chance() - self.played.score.win_chance()
    }

    /// What is wrong with the move, if anything is.
    #[must_use]
    pub fn faults(&self) -> Vec<Fault> {
        let (best, played) = (self.best().score, self.played.score);
        // A move that keeps nearly all the chances may well win too, by a way that was not found.
        let misses = best.is_win() && self.cost() >= INACCURACY;
        let allows = played.is_loss() && !best.is_loss();
        let forced = [(misses, Fault::MissedWin), (allows, Fault::AllowedWin)];
        let forced = forced.into_iter().filter(|it| it.0).map(|it| it.1);
        match self.cost() {
            _ if misses || allows => forced.collect(),
            BLUNDER.. => vec![Fault::Blunder],
            MISTAKE.. => vec![Fault::Mistake],
            INACCURACY.. => vec![Fault::Inaccuracy],
            _ => Vec::new(),
        }
    }

    /// What should have been played, if the move is at fault.
    #[must_use]
    pub fn better(&self) -> Option<&Line> {
        (!self.faults().is_empty()).then(|| self.best())
    }

    /// The opponent's win, if this move allowed it.
    #[must_use]
    pub fn refutation(&self) -> &[Point] {
        let allows = self.faults().contains(&Fault::AllowedWin);
        let answers = self.played.moves.get(1..).filter(|_| allows);
        answers.unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::Fault::{AllowedWin, Blunder, Inaccuracy, MissedWin, Mistake};
    use super::*;

    fn faults(best: Score, played: Score) -> Vec<Fault> {
        let line = |score| Line {
            score,
            moves: Vec::new(),
        };
        let judged = Judged {
            number: 1,
            color: Color::Black,
            made: Move::Pass,
            played: line(played),
            rival: Some(line(best)),
        };
        assert_eq!(judged.better().is_some(), !judged.faults().is_empty());
        judged.faults()
    }

    #[test]
    fn a_fault_is_named_by_the_win_chance_that_it_gives_away() {
        // From an even game, these scores lie on either side of 45%, 38% and 25%.
        for (score, expected) in [
            (30, None),
            (-40, None),
            (-41, Some(Inaccuracy)),
            (-97, Some(Inaccuracy)),
            (-98, Some(Mistake)),
            (-219, Some(Mistake)),
            (-220, Some(Blunder)),
        ] {
            assert_eq!(
                faults(Score::DRAW, Score::estimate(score)),
                Vec::from_iter(expected),
                "{score}"
            );
        }
    }

    #[test]
    fn forced_results_have_names_of_their_own() {
        let (win, loss) = (Score::win(5), Score::loss(6));
        assert_eq!(faults(win, Score::estimate(588)), [MissedWin]);
        assert_eq!(faults(win, Score::estimate(589)), []);
        assert_eq!(faults(win, loss), [MissedWin, AllowedWin]);
        assert_eq!(faults(Score::estimate(-900), loss), [AllowedWin]);
        assert_eq!(faults(Score::loss(20), loss), []);
    }
}
