//! A review in words, the same for every front.

use super::{Conclusion, Fault, Judged, Review};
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

    pub(super) fn is_resigned(&self) -> bool {
        self.game.position().outcome().is_none() && self.game.record().is_resigned()
    }

    /// Where the game was lost, in a few sentences.
    #[must_use]
    pub fn conclusion(&self) -> String {
        let find = |number: Option<usize>| self.moves.iter().find(|it| Some(it.number) == number);
        let named = |it: &Judged| format!("move {} ({})", it.number, self.notation.name(it.made));
        let fall = |it: &Judged| {
            let (best, played) = (it.best().score.percent(), it.played.score.percent());
            format!("{}, from {best} to {played}", named(it))
        };
        match self.conclude() {
            Conclusion::Drawn => "The game was drawn.".to_owned(),
            Conclusion::Open => "No move lost the game.".to_owned(),
            Conclusion::Stated {
                loser,
                resigned,
                costliest,
            } => {
                let verb = if resigned { "resigned" } else { "lost" };
                let cause =
                    find(costliest).map(|it| format!(" The costliest fault was {}.", fall(it)));
                format!(
                    "{} {verb}, as the record states, in a position that is not proved lost.{}",
                    capitalized(loser),
                    cause.unwrap_or_default()
                )
            }
            Conclusion::Proved {
                loser,
                losing,
                earlier,
            } => {
                let Some(judged) = find(losing) else {
                    return format!(
                        "Which move lost the game for {loser} is undecided: all those judged come \
                         too late."
                    );
                };
                let more = find(earlier).map(|it| {
                    format!(
                        " More was given away by {}; whether that already loses by force is \
                         undecided.",
                        fall(it)
                    )
                });
                format!(
                    "{} lost the game with {}, which loses by force. Playing {} keeps {}.{}",
                    capitalized(loser),
                    named(judged),
                    self.first_move(judged.best()),
                    judged.best().score.percent(),
                    more.unwrap_or_default()
                )
            }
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
