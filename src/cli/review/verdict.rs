//! What the scores say of each move, and of the game.

use std::fmt;

use serde::Serialize;

use crate::cli::labels::Labels;
use crate::game::{Color, Outcome, Point};
use crate::record::Scoresheet;
use crate::search::{Line, Score};

// How much win chance a move must give away to earn each name.
const INACCURACY: f32 = 0.05;
const MISTAKE: f32 = 0.12;
const BLUNDER: f32 = 0.25;
/// With this win chance, a player is still in the game.
const STILL_IN_THE_GAME: f32 = 0.3;
const SHOWN_LINE_MOVES: usize = 9;

pub(super) struct Review {
    pub(super) sheet: Scoresheet,
    /// The game's last moves; at least one.
    pub(super) moves: Vec<Judged>,
}

/// A move, with scores from its player's side.
pub(super) struct Judged {
    pub(super) number: usize,
    pub(super) color: Color,
    /// None for a pass.
    pub(super) point: Option<Point>,
    pub(super) played: Line,
    /// The best of the other moves.
    pub(super) rival: Option<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Fault {
    Inaccuracy,
    Mistake,
    Blunder,
    MissedWin,
    AllowedWin,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
            Self::MissedWin => "misses a forced win",
            Self::AllowedWin => "allows a forced win",
        })
    }
}

impl Judged {
    pub(super) fn best(&self) -> &Line {
        let rival = self.rival.as_ref();
        (rival.filter(|it| it.score > self.played.score)).unwrap_or(&self.played)
    }

    pub(super) fn score_for_black(&self) -> Score {
        [self.played.score, -self.played.score][self.color]
    }

    /// The win chance that the move gives away.
    fn cost(&self) -> f32 {
        self.best().score.win_chance() - self.played.score.win_chance()
    }

    pub(super) fn faults(&self) -> Vec<Fault> {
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
    pub(super) fn better(&self) -> Option<&Line> {
        (!self.faults().is_empty()).then(|| self.best())
    }

    /// The opponent's win, if this move allowed it.
    pub(super) fn refutation(&self) -> &[Point] {
        let allows = self.faults().contains(&Fault::AllowedWin);
        let answers = self.played.moves.get(1..).filter(|_| allows);
        answers.unwrap_or_default()
    }
}

impl Review {
    pub(super) fn labels(&self) -> Labels {
        Labels::of(self.sheet.position().variant().size())
    }

    /// The player who lost, or who stands lost where the record stops.
    fn loser(&self) -> Option<Color> {
        let last = self.moves.last()?;
        let score = last.played.score;
        let loser = if score.is_win() {
            !last.color
        } else {
            last.color
        };
        score.is_decided().then_some(loser)
    }

    /// The loser's costliest fault since they were last in the game.
    pub(super) fn losing_move(&self) -> Option<&Judged> {
        let loser = self.loser()?;
        let own: Vec<&Judged> = self.moves.iter().filter(|it| it.color == loser).collect();
        let is_alive = |it: &&Judged| it.best().score.win_chance() >= STILL_IN_THE_GAME;
        let decline = &own[own.iter().rposition(is_alive).unwrap_or(0)..];
        let faults = decline.iter().copied().filter(|it| it.better().is_some());
        faults.max_by(|a, b| a.cost().total_cmp(&b.cost()))
    }

    /// Such as `Ann (black) against Bo (white)`.
    pub(super) fn title(&self) -> String {
        let [black, white] = Color::BOTH.map(|color| match &self.sheet.names[color] {
            Some(name) => format!("{name} ({color})"),
            None => capitalized(color).to_owned(),
        });
        format!("{black} against {white}")
    }

    /// The board, the rule and the result.
    pub(super) fn summary(&self) -> String {
        let position = self.sheet.position();
        let result = match (position.outcome(), self.loser()) {
            _ if position.ended_in_foul() => "Black lost by a foul".to_owned(),
            (Some(Outcome::Win(color)), _) => format!("{} won", capitalized(color)),
            (Some(Outcome::Draw), _) => "A draw".to_owned(),
            (None, Some(loser)) => format!("It stops with a forced win for {}", !loser),
            (None, None) => "It stops undecided".to_owned(),
        };
        let (size, rule) = (position.variant().size(), position.variant().rule());
        format!(
            "Board {size}, {rule} rule. {result} at move {}.",
            self.sheet.moves().len()
        )
    }

    /// Where the game was lost.
    pub(super) fn conclusion(&self) -> String {
        match (self.loser(), self.losing_move()) {
            (Some(loser), Some(judged)) => format!(
                "{} lost the game with move {} ({}), which left a win chance of {}. Playing {} keeps {}.",
                capitalized(loser),
                judged.number,
                self.name(judged.point),
                judged.played.score.percent(),
                self.name(judged.best().moves.first().copied()),
                judged.best().score.percent(),
            ),
            (Some(loser), None) => {
                format!("No one move of those judged lost the game for {loser}.")
            }
            (None, _) => "No move lost the game.".to_owned(),
        }
    }

    pub(super) fn name(&self, point: Option<Point>) -> String {
        point.map_or("pass".to_owned(), |point| self.labels().point(point))
    }

    /// A move's faults in words, with the wins that they refer to.
    pub(super) fn comment(&self, judged: &Judged) -> String {
        let notes = judged.faults().into_iter().map(|fault| {
            let line = match fault {
                Fault::MissedWin => &judged.best().moves,
                _ => judged.refutation(),
            };
            let shown = self
                .labels()
                .line(&line[..line.len().min(SHOWN_LINE_MOVES)]);
            match line.len() {
                0 => fault.to_string(),
                1..=SHOWN_LINE_MOVES => format!("{fault}: {shown}"),
                _ => format!("{fault}: {shown} ..."),
            }
        });
        notes.collect::<Vec<_>>().join("; ")
    }
}

fn capitalized(color: Color) -> &'static str {
    ["Black", "White"][color]
}
