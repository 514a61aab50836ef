//! A review in words, the same for every front.

use super::{Fault, Judged, Review};
use crate::game::{Color, Move, Outcome};
use crate::search::Line;

const SHOWN_LINE_MOVES: usize = 9;

impl Review {
    /// Such as `Ann (black) against Bo (white)`.
    pub(crate) fn title(&self) -> String {
        let [black, white] = Color::BOTH.map(|color| match self.game.record().name(color) {
            Some(name) => format!("{name} ({color})"),
            None => capitalized(color).to_owned(),
        });
        format!("{black} against {white}")
    }

    /// The board, the rule and the result.
    pub(crate) fn summary(&self) -> String {
        let position = self.game.position();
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
            self.game.moves().len()
        )
    }

    /// Where the game was lost, in a sentence or two.
    #[must_use]
    pub fn conclusion(&self) -> String {
        match (self.loser(), self.losing_move()) {
            (Some(loser), Some(judged)) => format!(
                "{} lost the game with move {} ({}), which left a win chance of {}. Playing {} keeps {}.",
                capitalized(loser),
                judged.number,
                self.notation.name(judged.made),
                judged.played.score.percent(),
                self.first_move(judged.best()),
                judged.best().score.percent(),
            ),
            (Some(loser), None) => {
                format!("No one move of those judged lost the game for {loser}.")
            }
            (None, _) => "No move lost the game.".to_owned(),
        }
    }

    /// The name of the move that `line` begins with. A pass has no line.
    pub(crate) fn first_move(&self, line: &Line) -> String {
        self.notation
            .name(Move::play_or_pass(line.moves.first().copied()))
    }

    /// A move's faults in words, with the wins that they refer to.
    pub(crate) fn comment(&self, judged: &Judged) -> String {
        let notes = judged.faults().into_iter().map(|fault| {
            let line = match fault {
                Fault::MissedWin => &judged.best().moves,
                _ => judged.refutation(),
            };
            let shown = self
                .notation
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
