//! What a match says about strength.
//!
//! The two games of a pair share an opening, so they are not independent: the pair is the unit of
//! observation. The interval and the sequential test both rest on the likelihood of a mean score,
//! maximised over all the ways in which pairs could fall with that mean. It needs no variance, so
//! it holds up when every pair ends alike.

mod ratings;

use std::fmt;
use std::str::FromStr;

pub use ratings::{MAX_PLAYERS, ratings};

use crate::game::{Color, Outcome};

/// Stands for an unbounded Elo difference, which JSON cannot hold.
const MAX_ELO: f64 = 2000.0;
/// Half the 95th percentile of chi-squared with one degree of freedom.
const LIKELIHOOD_LOSS_AT_95_PERCENT: f64 = 1.920_729;
/// Bartlett's correction for a normal sample. Without it, short matches get too narrow an interval.
const SMALL_SAMPLE_PAIRS: f64 = 1.5;
/// How often the sequential test may err, in each direction.
const ERROR_RATE: f64 = 0.05;

/// How a game ended for the side being measured. Its value is in half points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GameResult {
    Loss = 0,
    Draw = 1,
    Win = 2,
}

impl GameResult {
    /// What `outcome` is for the player of `color`.
    pub(crate) fn of(outcome: Outcome, color: Color) -> Self {
        match outcome {
            Outcome::Win(winner) if winner == color => Self::Win,
            Outcome::Win(_) => Self::Loss,
            Outcome::Draw => Self::Draw,
        }
    }

    /// From 0 for a loss to 1 for a win.
    pub(crate) fn points(self) -> f32 {
        f32::from(self as u8) / 2.0
    }
}

/// The results of one side. It prints as wins-losses-draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games lost.
    pub losses: u64,
    /// Games drawn.
    pub draws: u64,
    /// How many pairs gave 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
}

/// An Elo difference and its 95% interval. All three are finite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elo {
    /// The likeliest difference.
    pub estimate: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Tally {
    /// Counts the two games of one opening.
    pub(crate) fn add_pair(&mut self, results: [GameResult; 2]) {
        self.pairs[results[0] as usize + results[1] as usize] += 1;
        for result in results {
            self.add_unpaired(result);
        }
    }

    /// Counts a game that has no partner. It takes no part in the Elo or the test.
    pub(crate) fn add_unpaired(&mut self, result: GameResult) {
        match result {
            GameResult::Loss => self.losses += 1,
            GameResult::Draw => self.draws += 1,
            GameResult::Win => self.wins += 1,
        }
    }

    /// How many games there are.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// One for a win, and a half for a draw.
    #[must_use]
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The same games from the other side.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        (self.wins, self.losses) = (self.losses, self.wins);
        self.pairs.reverse();
        self
    }

    /// The share of the points, from 0 to 1; a half before any game.
    #[must_use]
    pub fn score(&self) -> f64 {
        match self.games() {
            0 => 0.5,
            games => self.points() / games as f64,
        }
    }

    /// The difference in strength that the pairs show.
    #[must_use]
    pub fn elo(&self) -> Elo {
        let pairs = self.pairs.iter().sum::<u64>() as f64;
        let mean = if pairs == 0.0 {
            0.5
        } else {
            // A clean sweep is rated as if a quarter of a point had been dropped.
            let least = 0.25 / (2.0 * pairs);
            let total: f64 = self.bins().map(|(score, count)| score * count).sum();
            (total / pairs).clamp(least, 1.0 - least)
        };
        let allowed = LIKELIHOOD_LOSS_AT_95_PERCENT * (1.0 + SMALL_SAMPLE_PAIRS / pairs.max(1.0));
        let end = |towards| boundary(mean, towards, |score| self.likelihood_loss(score) < allowed);
        Elo {
            estimate: elo_of(mean),
            low: elo_of(end(0.0)),
            high: elo_of(end(1.0)),
        }
    }

    /// Each score from 0 to 1 that some pair had, and how many had it.
    fn bins(&self) -> impl Iterator<Item = (f64, f64)> {
        let bins = (0..).zip(self.pairs).filter(|&(_, count)| count > 0);
        bins.map(|(half_points, count)| (f64::from(half_points) / 4.0, count as f64))
    }

    /// The log-likelihood that is lost by insisting that the true mean score is `mean`.
    fn likelihood_loss(&self, mean: f64) -> f64 {
        // The likeliest distribution with that mean divides each observed frequency by
        // `1 + tilt * (score - mean)`, for the tilt that makes the sum below greatest.
        let terms: Vec<_> = self.bins().map(|(score, n)| (score - mean, n)).collect();
        let derivative = |tilt: f64| {
            terms
                .iter()
                .map(|(d, n)| n * d / (1.0 + tilt * d))
                .sum::<f64>()
        };
        let tilt = boundary(-1.0 / (1.0 - mean), 1.0 / mean, |tilt| {
            derivative(tilt) > 0.0
        });
        terms.iter().map(|(d, n)| n * (tilt * d).ln_1p()).sum()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.wins, self.losses, self.draws)
    }
}

impl fmt::Display for Elo {
    /// `+35 [-4, +75]`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [estimate, low, high] = [self.estimate, self.low, self.high].map(|x| x.round() as i32);
        write!(f, "{estimate:+} [{low:+}, {high:+}]")
    }
}

/// A sequential test between two Elo differences, which errs 5% of the time at either.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The difference of the null hypothesis.
    pub low: f64,
    /// The difference of the alternative.
    pub high: f64,
}

/// Which Elo difference a finished test favours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The lower one.
    Low,
    /// The higher one.
    High,
}

impl Sprt {
    /// The size of log-likelihood ratio that ends a test.
    #[must_use]
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio of `high` against `low`.
    #[must_use]
    pub fn llr(&self, tally: &Tally) -> f64 {
        tally.likelihood_loss(score_of(self.low)) - tally.likelihood_loss(score_of(self.high))
    }

    /// The verdict, if there is evidence enough. Ask after each pair, and stop at the first.
    #[must_use]
    pub fn verdict(&self, tally: &Tally) -> Option<Verdict> {
        match self.llr(tally) {
            llr if llr >= Self::bound() => Some(Verdict::High),
            llr if llr <= -Self::bound() => Some(Verdict::Low),
            _ => None,
        }
    }
}

impl FromStr for Sprt {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|x: &f64| x.abs() <= MAX_ELO)
        };
        text.split_once(',')
            .and_then(|(low, high)| elo(low).zip(elo(high)))
            .filter(|(low, high)| low < high)
            .map(|(low, high)| Self { low, high })
            .ok_or("expected two rising Elo differences within ±2000, such as 0,15")
    }
}

fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

fn elo_of(score: f64) -> f64 {
    (400.0 * (score / (1.0 - score)).log10()).clamp(-MAX_ELO, MAX_ELO)
}

/// Where `holds` stops being true on the way from `inside` to `outside`. Neither end is tried.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    const HALVINGS: usize = 36;
    for _ in 0..HALVINGS {
        let middle = inside.midpoint(outside);
        if holds(middle) {
            inside = middle;
        } else {
            outside = middle;
        }
    }
    inside.midpoint(outside)
}

#[cfg(test)]
mod tests;
