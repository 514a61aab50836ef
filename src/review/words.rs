//! A review in words, the same for every front.

use super::{Fault, Judged, Review};
use crate::game::{Color, Move, Outcome};
use crate::opening::Name;
use crate::search::Line;

impl Review {
    /// Such as `Ann (black) against Bo (white)`.
    #[must_use]
    pub fn title(&self) -> String {
        let [black, white] = Color::BOTH.map(|color| match self.game.record().name(color) {
            Some(name) => format!("{name} ({color})"),
            None => capitalized(color).to_owned(),
        });
        format!("{black} against {white}")
    }

    /// The board, the rule, the result and the opening.
    #[must_use]
    pub fn summary(&self) -> String {
        let position = self.game.position();
        let result = match (self.outcome(), self.loser()) {
            _ if position.ended_in_foul() => "Black lost by a foul".to_owned(),
            (Some(Outcome::Win(color)), _) if self.is_resigned() => {
                format!("{} resigned", capitalized(!color))
            }
            (Some(Outcome::Win(color)), _) => format!("{} won", capitalized(color)),
            (Some(Outcome::Draw), _) => "A draw".to_owned(),
            (None, Some(loser)) => format!("It stops with a forced win for {}", !loser),
            (None, None) => "It stops undecided".to_owned(),
        };
        let (size, rule) = (position.variant().size(), position.variant().rule());
        let opening = Name::of(position).map(|name| format!(" Opening: {name}."));
        format!(
            "Board {size}, {rule} rule. {result} at move {}.{}",
            self.game.moves().len(),
            opening.unwrap_or_default()
        )
    }

    fn is_resigned(&self) -> bool {
        self.game.position().outcome().is_none() && self.game.record().is_resigned()
    }

    /// Where the game was lost, in a few sentences.
    #[must_use]
    pub fn conclusion(&self) -> String {
        let Some(loser) = self.loser() else {
            return match self.outcome() {
                Some(_) => "The game was drawn.",
                None => "No move lost the game.",
            }
            .to_owned();
        };
        let named = |it: &Judged| format!("move {} ({})", it.number, self.notation.name(it.made));
        if self.proved_loser() != Some(loser) {
            let verb = if self.is_resigned() {
                "resigned"
            } else {
                "lost"
            };
            let cause = self.costliest_fault().map(|fault| {
                format!(
                    " The costliest fault was {}, from {} to {}.",
                    named(fault),
                    fault.best().score.percent(),
                    fault.played.score.percent(),
                )
            });
            return format!(
                "{} {verb}, as the record states, in a position that is not proved lost.{}",
                capitalized(loser),
                cause.unwrap_or_default()
            );
        }
        let losing = self.losing_move();
        let proved = match losing {
            Some(judged) => format!(
                "{} lost the game with {}, which loses by force. Playing {} keeps {}.",
                capitalized(loser),
                named(judged),
                self.first_move(judged.best()),
                judged.best().score.percent(),
            ),
            None => format!(
                "Which move lost the game for {loser} is undecided: all those judged come too late."
            ),
        };
        let is_earlier = |it: &&Judged| losing.is_some_and(|losing| it.number < losing.number);
        match self.costliest_fault().filter(is_earlier) {
            Some(fault) if !fault.played.score.is_loss() => format!(
                "{proved} More was given away by {}, from {} to {}; whether that already loses by \
                 force is undecided.",
                named(fault),
                fault.best().score.percent(),
                fault.played.score.percent(),
            ),
            _ => proved,
        }
    }

    /// The name of the move that `line` begins with. A pass has no line.
    #[must_use]
    pub fn first_move(&self, line: &Line) -> String {
        self.notation
            .name(Move::play_or_pass(line.moves.first().copied()))
    }

    /// A move's faults in words, with the wins that they refer to.
    #[must_use]
    pub fn comment(&self, judged: &Judged) -> String {
        let notes = judged.faults().into_iter().map(|fault| {
            let line = match fault {
                Fault::MissedWin => &judged.best().moves,
                _ => judged.refutation(),
            };
            match line {
                [] => fault.to_string(),
                _ => format!("{fault}: {}", self.notation.line(line)),
            }
        });
        notes.collect::<Vec<_>>().join("; ")
    }
}

fn capitalized(color: Color) -> &'static str {
    ["Black", "White"][color]
}
