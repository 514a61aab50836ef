//! How the game stands for the side to move.
//!
//! Once a game is as good as won, what is left is to prove it, and that takes another shape of tree
//! than to choose a move: forcing attacks, and few defences but each to its end.

use super::{Score, tunables};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stance {
    /// The game is open, or its result is known already.
    Usual,
    Winning,
    Losing,
}

impl Stance {
    /// For a side whose score is taken to be from `least` to `most`.
    #[inline]
    pub(super) fn between(least: Score, most: Score) -> Self {
        let is_winning = |score: Score| {
            (tunables::winning_score()..=Score::MAX_ESTIMATE).contains(&score.value())
        };
        if is_winning(least) {
            Self::Winning
        } else if is_winning(-most) {
            Self::Losing
        } else {
            Self::Usual
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_is_winning_only_if_all_of_its_window_says_so_and_then_the_other_is_losing() {
        let [even, ahead, far_ahead] = [0, 600, 900].map(Score::estimate);
        for (least, most, ours, theirs) in [
            (ahead, far_ahead, Stance::Winning, Stance::Losing),
            (ahead, Score::INFINITE, Stance::Winning, Stance::Losing),
            (even, far_ahead, Stance::Usual, Stance::Usual),
            (Score::win(9), Score::win(7), Stance::Usual, Stance::Usual),
        ] {
            assert_eq!(Stance::between(least, most), ours);
            assert_eq!(Stance::between(-most, -least), theirs);
        }
    }
}
