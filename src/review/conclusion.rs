//! Where a game was lost, as facts.

use super::{Judged, Review};
use crate::game::Color;

/// What a review makes of the whole game. Moves are given by their [numbers](Judged::number).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize),
    serde(tag = "kind", rename_all = "snake_case")
)]
pub enum Conclusion {
    /// The game was drawn.
    Drawn,
    /// It has no result, and nobody is proved lost.
    Open,
    /// The record names a loser, whose position is not proved lost.
    Stated {
        /// Who lost.
        loser: Color,
        /// Whether they resigned.
        resigned: bool,
        /// Their costliest fault.
        costliest: Option<usize>,
    },
    /// A player is lost by force.
    Proved {
        /// Who is lost.
        loser: Color,
        /// The [losing move](Review::losing_move), unless all that were judged come too late.
        losing: Option<usize>,
        /// An earlier fault that cost more, and is not proved to lose.
        earlier: Option<usize>,
    },
}

impl Review {
    /// The facts that [`Review::conclusion`] puts into English.
    #[must_use]
    pub fn conclude(&self) -> Conclusion {
        let Some(loser) = self.loser() else {
            return (self.outcome()).map_or(Conclusion::Open, |_| Conclusion::Drawn);
        };
        let (number, costliest) = (|it: &Judged| it.number, self.costliest_fault());
        if self.proved_loser() != Some(loser) {
            return Conclusion::Stated {
                loser,
                resigned: self.is_resigned(),
                costliest: costliest.map(number),
            };
        }
        let losing = self.losing_move().map(number);
        let earlier = costliest.filter(|it| Some(it.number) < losing && !it.played.score.is_loss());
        Conclusion::Proved {
            loser,
            losing,
            earlier: earlier.map(number),
        }
    }
}
