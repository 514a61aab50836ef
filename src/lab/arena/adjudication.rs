//! Ending a game on whose result both engines agree.

use std::str::FromStr;

use pentad_protocol::Evaluation;
use serde::Serialize;

use crate::game::{Color, Outcome};

/// When a game is ended early, because both engines agree on its result.
#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    /// One engine scores at least this much, and the other as much against itself.
    pub win: Option<Threshold>,
    /// Both score no more than this, either way.
    pub draw: Option<Threshold>,
}

/// A score that both engines must hold to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Threshold {
    score: u32,
    /// For how many moves of each.
    moves: u16,
    /// The board holds at least this many stones.
    stones: u16,
}

impl Adjudication {
    /// `scores` has one entry a stone, from the side of its player.
    pub(super) fn verdict(&self, scores: &[Option<Evaluation>]) -> Option<Outcome> {
        let is_won = |winner: Color| {
            let sign = if winner == Color::Black { 1 } else { -1 };
            (self.win).is_some_and(|it| it.holds(scores, |black, bound| sign * black >= bound))
        };
        let is_level = |it: Threshold| it.holds(scores, |black, bound| black.abs() <= bound);
        let winner = Color::BOTH.into_iter().find(|&color| is_won(color));
        (winner.map(Outcome::Win)).or(self.draw.is_some_and(is_level).then_some(Outcome::Draw))
    }
}

impl Threshold {
    /// Whether each of the last scores, seen from black's side, `meets` the bound.
    fn holds(self, scores: &[Option<Evaluation>], meets: impl Fn(i64, i64) -> bool) -> bool {
        let plies = 2 * usize::from(self.moves);
        let mut last = scores.iter().enumerate().rev().take(plies);
        scores.len() >= plies.max(self.stones.into())
            && last.all(|(ply, score)| {
                let sign = if ply % 2 == 0 { 1 } else { -1 };
                score.is_some_and(|it| meets(sign * value(it), self.score.into()))
            })
    }
}

fn value(score: Evaluation) -> i64 {
    const CERTAIN: i64 = 1 << 40;
    match score {
        Evaluation::Score(score) => score.clamp(-CERTAIN, CERTAIN),
        Evaluation::WinIn(_) => CERTAIN,
        Evaluation::LossIn(_) => -CERTAIN,
    }
}

impl Threshold {
    /// A bound of zero would call a level game won.
    ///
    /// # Errors
    /// If `text` is no threshold, or its score is zero.
    pub fn for_a_win(text: &str) -> Result<Self, &'static str> {
        let threshold = Some(text.parse::<Self>()?).filter(|it| it.score > 0);
        threshold.ok_or("the score must be above 0")
    }
}

impl FromStr for Threshold {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let fields: Vec<_> = text.split(',').map(str::trim).collect();
        let parse = |score: &str, moves: &str, stones: &str| {
            Some(Self {
                score: score.parse().ok()?,
                moves: moves.parse().ok().filter(|&moves| moves > 0)?,
                stones: stones.parse().ok()?,
            })
        };
        match fields[..] {
            [score, moves] => parse(score, moves, "0"),
            [score, moves, stones] => parse(score, moves, stones),
            _ => None,
        }
        .ok_or("expected SCORE,MOVES or SCORE,MOVES,STONES, such as 1000,3")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_verdict_needs_both_engines_for_long_enough() {
        let rules = Adjudication {
            win: "500,2".parse().ok(),
            draw: "10,1,4".parse().ok(),
        };
        let [black, white] = Color::BOTH.map(|color| Some(Outcome::Win(color)));
        for (scores, expected) in [
            ("500 -500 600 -900", black),
            ("? 700 -700 700 -700", white),
            ("500 -500 600", None),
            ("500 500 600 600", None),
            ("500 -499 600 -900", None),
            ("500 ? 600 -900", None),
            ("0 0 0", None),
            ("? ? 10 -3", Some(Outcome::Draw)),
            ("0 0 0 11", None),
        ] {
            let parse = |word: &str| word.parse().ok().map(Evaluation::Score);
            let parsed: Vec<_> = scores.split(' ').map(parse).collect();
            assert_eq!(rules.verdict(&parsed), expected, "{scores}");
        }
    }
}
