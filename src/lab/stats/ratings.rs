//! Ratings for several players, fitted over all their games.
//!
//! The model is Bradley and Terry's, with a draw as half a win. An interval holds each rating that
//! the profile likelihood does not reject. Draws and paired openings make scores vary less than the
//! model's coin tosses would, so the likelihood is scaled by how the pairs really scatter.

use std::f64::consts::LN_10;

use super::{Elo, LIKELIHOOD_LOSS_AT_95_PERCENT, MAX_ELO, SMALL_SAMPLE_PAIRS, Tally};

/// The fit takes time as the fourth power of this.
pub const MAX_PLAYERS: usize = 64;
/// Strengths are in natural log odds.
const ELO_PER_UNIT: f64 = 400.0 / LN_10;
/// Each player gets at most this much of a drawn game, which keeps a clean sweep finite.
const PRIOR_GAMES: f64 = 0.5;
/// The scatter starts from this many pairs of fair coin tosses.
const PRIOR_PAIRS: f64 = 4.0;
/// A pull towards zero, which only shows where no chain of games links two players.
const RIDGE: f64 = 1e-5;
/// The pull that holds a rating to the value being tested.
const PIN: f64 = 1e7;

/// The games between two players.
struct Link {
    players: [usize; 2],
    games: f64,
    /// Those of the first.
    points: f64,
}

struct Model {
    players: usize,
    links: Vec<Link>,
}

/// Each player's Elo relative to the `anchor`, or else to the mean. A tally is from the side of the
/// first of its two players.
#[must_use]
pub fn ratings(players: usize, tallies: &[([usize; 2], Tally)], anchor: Option<usize>) -> Vec<Elo> {
    let model = Model::new(players, tallies);
    let best = model.fit(vec![0.0; players], None);
    let allowed = LIKELIHOOD_LOSS_AT_95_PERCENT * dispersion(tallies, &best);
    let rate = |player: usize| {
        let share = |it| anchor.map_or(1.0 / players as f64, |anchor| f64::from(it == anchor));
        let contrast: Vec<_> = (0..players)
            .map(|it| f64::from(it == player) - share(it))
            .collect();
        let estimate = dot(&contrast, &best) * ELO_PER_UNIT;
        let margin = |sign: f64| {
            if anchor == Some(player) {
                return 0.0;
            }
            model.margin(&best, &contrast, sign, allowed) * ELO_PER_UNIT
        };
        Elo {
            estimate,
            low: estimate - margin(-1.0),
            high: estimate + margin(1.0),
        }
    };
    Vec::from_fn(players, rate)
}

/// The variance of the pairs' scores, as a multiple of what independent wins and losses would give.
fn dispersion(tallies: &[([usize; 2], Tally)], strengths: &[f64]) -> f64 {
    let prior = PRIOR_PAIRS / 8.0;
    let (mut seen, mut modelled, mut pairs) = (prior, prior, 0.0);
    for ([a, b], tally) in tallies {
        let expected = logistic(strengths[*a] - strengths[*b]);
        for (score, count) in tally.bins() {
            seen += count * (score - expected).powi(2);
            modelled += count * expected * (1.0 - expected) / 2.0;
            pairs += count;
        }
    }
    // Each fitted rating takes up some of the scatter.
    let fitted = strengths.len().saturating_sub(1) as f64;
    seen / modelled * (1.0 + SMALL_SAMPLE_PAIRS * fitted / f64::max(pairs, fitted).max(1.0))
}

impl Model {
    fn new(players: usize, tallies: &[([usize; 2], Tally)]) -> Self {
        let opponents = |player| tallies.iter().filter(|it| it.0.contains(&player)).count();
        let link = |&(players, tally): &([usize; 2], Tally)| {
            let prior = PRIOR_GAMES / opponents(players[0]).max(opponents(players[1])) as f64;
            Link {
                players,
                games: tally.games() as f64 + prior,
                points: tally.points() + prior / 2.0,
            }
        };
        Self {
            players,
            links: tallies.iter().map(link).collect(),
        }
    }

    /// The negative log-likelihood.
    fn likelihood_loss(&self, strengths: &[f64]) -> f64 {
        let term = |link: &Link| {
            let lead = strengths[link.players[0]] - strengths[link.players[1]];
            link.games * lead.exp().ln_1p() - link.points * lead
        };
        self.links.iter().map(term).sum()
    }

    /// The likeliest strengths, by Newton's method. A `pin` fixes the value of one contrast.
    fn fit(&self, mut strengths: Vec<f64>, pin: Option<(&[f64], f64)>) -> Vec<f64> {
        const MAX_STEPS: usize = 100;
        /// Far from the top the likelihood is almost straight, and a full step would overshoot.
        const LONGEST_STEP: f64 = 1.0;
        for _ in 0..MAX_STEPS {
            // The ones hold the sum at zero, which no result does.
            let mut curvature = vec![vec![1.0; self.players]; self.players];
            let sum: f64 = strengths.iter().sum();
            let mut derivative: Vec<_> = strengths.iter().map(|it| -RIDGE * it - sum).collect();
            for (player, row) in curvature.iter_mut().enumerate() {
                row[player] += RIDGE;
            }
            for &Link {
                players: [a, b],
                games,
                points,
            } in &self.links
            {
                let expected = logistic(strengths[a] - strengths[b]);
                let weight = games * expected * (1.0 - expected);
                for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                    derivative[own] += sign * (points - games * expected);
                    curvature[own][own] += weight;
                    curvature[own][other] -= weight;
                }
            }
            if let Some((contrast, value)) = pin {
                let gap = value - dot(contrast, &strengths);
                for ((row, derivative), part) in
                    curvature.iter_mut().zip(&mut derivative).zip(contrast)
                {
                    *derivative += PIN * gap * part;
                    add_scaled(row, contrast, PIN * part);
                }
            }
            let step = solve(curvature, derivative);
            let length = step.iter().fold(0.0, |most, it| it.abs().max(most));
            add_scaled(&mut strengths, &step, (LONGEST_STEP / length).min(1.0));
            if length < 1e-4 {
                break;
            }
        }
        strengths
    }

    /// How far a contrast can go from its `best` value, up or down by `sign`, before the likelihood loss has
    /// grown by `allowed`.
    fn margin(&self, best: &[f64], contrast: &[f64], sign: f64, allowed: f64) -> f64 {
        const MAX_TRIES: usize = 30;
        let (centre, least) = (dot(contrast, best), self.likelihood_loss(best));
        let (mut strengths, mut margin) = (best.to_vec(), 0.25);
        for _ in 0..MAX_TRIES {
            strengths = self.fit(strengths, Some((contrast, centre + sign * margin)));
            let growth = (self.likelihood_loss(&strengths) - least).max(1e-12);
            // The growth is about as the square of the margin.
            let factor = (allowed / growth).sqrt().min(4.0);
            let next = (margin * factor).min(MAX_ELO / ELO_PER_UNIT);
            if (next / std::mem::replace(&mut margin, next) - 1.0).abs() < 1e-3 {
                break;
            }
        }
        margin
    }
}

fn logistic(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead).exp())
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_scaled(sum: &mut [f64], terms: &[f64], factor: f64) {
    for (sum, term) in sum.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

/// Gaussian elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: Vec<Vec<f64>>, mut values: Vec<f64>) -> Vec<f64> {
    for pivot in 0..values.len() {
        let (done, rest) = matrix.split_at_mut(pivot + 1);
        for (row, index) in rest.iter_mut().zip(pivot + 1..) {
            let factor = -row[pivot] / done[pivot][pivot];
            add_scaled(&mut row[pivot..], &done[pivot][pivot..], factor);
            values[index] += factor * values[pivot];
        }
    }
    for (index, row) in matrix.iter().enumerate().rev() {
        let known = dot(&row[index + 1..], &values[index + 1..]);
        values[index] = (values[index] - known) / row[index];
    }
    values
}
