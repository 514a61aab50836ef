//! A review that several engines share, though they may share no memory.

use super::judge::{Judge, in_order, preceded};
use super::{Judged, Review};
use crate::limits::Limits;
use crate::record::Cursor;
use crate::search::{Engine, Line};

/// What else could have been played in place of one move. This is most of a review's work, and it
/// needs no other move's verdict, so a game's moves can all be surveyed at once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Survey {
    /// The search's best of the other moves.
    pub(super) rival: Option<Line>,
    /// The solver's win, by any move.
    pub(super) win: Option<Line>,
}

impl Survey {
    /// Surveys move `number` of `game`, counted from 1. None if there is no such move, or the work
    /// is stopped.
    #[must_use]
    pub fn new(engine: &mut Engine, game: &Cursor, number: usize, limits: &Limits) -> Option<Self> {
        let made = *game.moves().get(number.checked_sub(1)?)?;
        let mut judge = Judge::new(engine, limits);
        let survey = judge.survey(before(game, number).position(), made, false);
        (!judge.is_stopped()).then_some(survey)
    }
}

/// A [`Review`] that is made a move at a time, from the game's end. Give each call the same game.
///
/// ```
/// use pentad::review::{Draft, Survey};
/// use pentad::{Engine, Limits, Record};
///
/// let game = Record::from_bytes(b"h8 h9 i8 i7 j8 a1 k8 l8 g8")?.main_line()?;
/// let (mut engine, limits) = (Engine::new(), Limits::default().nodes(2_000));
/// let mut draft = Draft::default();
/// for number in (1..=9).rev() {
///     // Any engine, on any thread, could have made this one earlier.
///     let survey = Survey::new(&mut Engine::new(), &game, number, &limits).unwrap();
///     draft.judge_next(&mut engine, &game, survey, &limits);
/// }
/// assert_eq!(draft.finish(game).losing_move().map(|judged| judged.number), Some(6));
/// # Ok::<(), pentad::RecordError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Draft {
    /// Each move's own line and its rival's, the last move first.
    lines: Vec<(Line, Option<Line>)>,
}

impl Draft {
    /// Judges the latest move that has no verdict yet, given its `survey`. None if there is no such
    /// move, or the work is stopped.
    pub fn judge_next(
        &mut self,
        engine: &mut Engine,
        game: &Cursor,
        survey: Survey,
        limits: &Limits,
    ) -> Option<Judged> {
        let (mut judge, mut later) = (Judge::new(engine, limits), self.moves(game));
        let number = game.moves().len() - later.len();
        let made = game.moves()[number.checked_sub(1)?];
        let sequel = match later.last() {
            Some(answer) => answer.best().clone(),
            None => judge.ending(game.position()),
        };
        let (played, game) = (preceded(made.point(), &sequel), before(game, number));
        let judged = judge
            .judge(&game, made, played, survey, &mut later)?
            .clone();
        self.lines = later.into_iter().map(|it| (it.played, it.rival)).collect();
        Some(judged)
    }

    /// The review of the moves that are judged by now.
    #[must_use]
    pub fn finish(self, game: Cursor) -> Review {
        Review {
            moves: in_order(self.moves(&game)),
            notation: game.record().notation(),
            game,
        }
    }

    /// The last first.
    fn moves(&self, game: &Cursor) -> Vec<Judged> {
        let mut color = game.position().to_move();
        let made = game.moves().iter().enumerate().rev();
        let judged = made.zip(self.lines.clone()).map(|((index, &made), lines)| {
            color = !color;
            Judged {
                number: index + 1,
                color,
                made,
                played: lines.0,
                rival: lines.1,
            }
        });
        judged.collect()
    }
}

fn before(game: &Cursor, number: usize) -> Cursor {
    let mut game = game.clone();
    while game.moves().len() >= number && game.back().is_some() {}
    game
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::StopSignal;
    use crate::record::Record;

    fn game(text: &str) -> Cursor {
        let record = Record::from_bytes(text.as_bytes()).unwrap();
        record.main_line().unwrap()
    }

    #[test]
    fn one_engine_drafts_the_review_that_it_makes_at_once() {
        let limits = Limits::default().nodes(1500);
        for text in [
            "h8 h9 i8 i7 j8 a1 k8 l8 g8",
            "h8 i9 j7 h7 i6 k8 j6 k6 k7 i5 g6 h6 a1 g5 pass o15 f4",
        ] {
            let (game, mut engine, mut draft) = (game(text), Engine::new(), Draft::default());
            for number in (1..=game.moves().len()).rev() {
                let survey = Survey::new(&mut engine, &game, number, &limits).unwrap();
                let judged = draft.judge_next(&mut engine, &game, survey, &limits);
                assert_eq!(judged.unwrap().number, number);
            }
            let whole = Review::new(&mut Engine::new(), game.clone(), &limits);
            assert_eq!(draft.finish(game).moves(), whole.moves(), "{text}");
        }
    }

    #[test]
    fn work_that_is_stopped_or_has_no_move_adds_nothing() {
        let (game, mut engine, stop) = (game("h8"), Engine::new(), StopSignal::default());
        let limits = Limits::default().nodes(100);
        let stopped = limits.clone().stop_on(&stop);
        stop.raise();
        for (number, limits) in [(0, &limits), (2, &limits), (1, &stopped)] {
            assert_eq!(Survey::new(&mut engine, &game, number, limits), None);
        }
        let survey = Survey::new(&mut engine, &game, 1, &limits).unwrap();
        let mut draft = Draft::default();
        let is_judged = [&stopped, &limits, &limits]
            .map(|it| (draft.judge_next(&mut engine, &game, survey.clone(), it)).is_some());
        assert_eq!(is_judged, [false, true, false]);
    }
}
