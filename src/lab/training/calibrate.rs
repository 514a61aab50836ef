//! Fitting the [`Calibration`] to the results of games with long searches, by logistic regression.

use super::SelfPlay;
use super::dataset::{Dataset, Sample};
use super::family::{SMALL_FAMILY, family_size, is_varied};
use super::loss::logistic;
use crate::eval::{Calibration, Evaluation, Term, Weights};
use crate::game::Color;

/// Only games with at least this many nodes a move stand for strong play.
pub(super) const DEEP_NODES: u64 = 8000;
/// A round's deep games get one part in so many of the nodes that its other games have.
const DEEP_PARTS: u64 = 4;
/// So many games of a family with probes cost about as much as one that is played out.
const PROBES_A_GAME: u32 = 4;
/// Holds each number near where it started, about as firmly as a hundred games would.
const PRIOR_PRECISION: f32 = 100.0;
const SWEEPS: usize = 100;

/// The early scale, the late one and the opening's as factors; then black's two leads, in nats.
type Parameters = [f32; 5];
const SCALES: usize = 3;
const NAT: f32 = Term::POINTS_A_NAT as f32;
const UNITS: Parameters = [100.0, 100.0, 100.0, NAT, NAT];
const RANGES: [(i16, i16); 5] = [
    Calibration::SCALES,
    Calibration::SCALES,
    Calibration::OPENINGS,
    Calibration::LEADS,
    Calibration::LEADS,
];

/// A search's score and how its game ended, both for black.
struct Forecast {
    nats: f32,
    stones: usize,
    result: f32,
}

/// The deep games that go with those of `usual`, if its player has a network and they fill a family.
pub(super) fn deep_games(mut usual: SelfPlay) -> Option<SelfPlay> {
    let (player, nodes) = (&mut usual.player, DEEP_NODES * DEEP_PARTS);
    let has_probes = family_size(player) > SMALL_FAMILY;
    let whole_games = u64::from(usual.games / if has_probes { PROBES_A_GAME } else { 1 });
    usual.games = (whole_games * player.nodes.min(DEEP_NODES) / nodes) as u32;
    usual.seed ^= 1 << 39;
    player.nodes = player.nodes.max(DEEP_NODES);
    // The games do not depend on it, so their file's header must not.
    player.weights = player.weights.clone().with_calibration(Calibration::NONE);
    (player.evaluation == Evaluation::Network && usual.games >= SMALL_FAMILY).then_some(usual)
}

/// `weights`, with their calibration fitted to the deep games of `data`.
pub(super) fn calibrate(data: &Dataset, weights: Weights) -> Weights {
    let forecasts: Vec<_> = data.deep.iter().flat_map(forecasts).collect();
    let calibration = fit(&forecasts, weights.calibration(), data.color_sets() > 1);
    weights.with_calibration(calibration)
}

fn forecasts((_, game): &Sample) -> impl Iterator<Item = Forecast> {
    let (turns, result) = match game.result(Color::Black) {
        Some(result) if !is_varied(game) => (&game.turns[..], result),
        _ => (&[][..], 0.0),
    };
    let open = (game.opening.len()..).zip(turns);
    open.filter(|(_, turn)| !turn.score.is_decided())
        .map(move |(stones, turn)| Forecast {
            nats: [1.0, -1.0][stones % 2] * turn.score.value() as f32 / NAT,
            stones,
            result,
        })
}

/// Newton's method, on one parameter at a time. Without `has_lead`, the colours are taken to be alike.
fn fit(forecasts: &[Forecast], start: Calibration, has_lead: bool) -> Calibration {
    let whole = [
        start.early,
        start.late,
        start.opening,
        start.black_lead,
        start.opening_lead,
    ];
    let prior: Parameters = std::array::from_fn(|index| f32::from(whole[index]) / UNITS[index]);
    let mut parameters = prior;
    for index in (0..SWEEPS).flat_map(|_| 0..if has_lead { whole.len() } else { SCALES }) {
        let mut gradient = PRIOR_PRECISION * (parameters[index] - prior[index]);
        let mut curvature = PRIOR_PRECISION;
        for forecast in forecasts {
            let (chance, slopes) = forecast.chance(parameters);
            gradient += (chance - forecast.result) * slopes[index];
            curvature += chance * (1.0 - chance) * slopes[index].powi(2);
        }
        let [least, most] = <[i16; 2]>::from(RANGES[index]).map(|it| f32::from(it) / UNITS[index]);
        parameters[index] = (parameters[index] - gradient / curvature).clamp(least, most);
    }
    let [early, late, opening, black_lead, opening_lead] =
        std::array::from_fn(|index| (parameters[index] * UNITS[index]).round() as i16);
    Calibration {
        early,
        late,
        black_lead,
        opening,
        opening_lead,
    }
}

impl Forecast {
    /// Black's win chance, and the derivative of its log-odds by each parameter.
    fn chance(&self, [early, late, opening, lead, opening_lead]: Parameters) -> (f32, Parameters) {
        let progress = |end: usize| (self.stones as f32 / end as f32).min(1.0);
        let lateness = progress(Calibration::LATE_STONES);
        let freshness = 1.0 - progress(Calibration::OPENING_STONES);
        let scale = early + (late - early) * lateness + opening * freshness;
        let nats = self.nats + lead + opening_lead * freshness;
        let slopes = [
            nats * (1.0 - lateness),
            nats * lateness,
            nats * freshness,
            scale,
            scale * freshness,
        ];
        (logistic(scale * nats), slopes)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::board::testing::seeded;
    use crate::lab::training::tests::selfplay;

    const TRUTH: Calibration = Calibration {
        early: 160,
        late: 75,
        black_lead: -40,
        opening: 60,
        opening_lead: 70,
    };

    /// Games that end as the engine with [`TRUTH`] says that they will.
    fn faithful_forecasts() -> Vec<Forecast> {
        let mut rng = seeded(5);
        let forecast = |_| {
            let (points, stones) = (rng.random_range(-600..600), rng.random_range(0..150));
            let lead = TRUTH.lead(Color::Black) + TRUTH.opening_lead(Color::Black, stones);
            let shown = (points + lead) * TRUTH.percent(stones) / 100;
            Forecast {
                nats: points as f32 / NAT,
                stones,
                result: f32::from(rng.random_bool(logistic(shown as f32 / NAT).into())),
            }
        };
        (0..200_000).map(forecast).collect()
    }

    #[test]
    fn only_a_round_of_some_size_for_a_network_has_deep_games() {
        let deep = |evaluation, nodes, games| {
            let mut usual = selfplay(crate::Variant::default(), games);
            (usual.player.evaluation, usual.player.nodes) = (evaluation, nodes);
            deep_games(usual).map(|it| (it.games, it.player.nodes))
        };
        assert_eq!(deep(Evaluation::Network, 500, 256_000), Some((1000, 8000)));
        assert_eq!(deep(Evaluation::Network, 9000, 400), Some((100, 9000)));
        assert_eq!(deep(Evaluation::Network, 500, 200), None);
        assert_eq!(deep(Evaluation::Segments, 500, 64_000), None);
    }

    #[test]
    fn it_finds_the_numbers_behind_the_results() {
        let found = fit(&faithful_forecasts(), Calibration::NONE, true);
        assert!((found.early - TRUTH.early).abs() <= 8, "{found:?}");
        assert!((found.late - TRUTH.late).abs() <= 4, "{found:?}");
        assert!((found.opening - TRUTH.opening).abs() <= 20, "{found:?}");
        assert!(
            (found.opening_lead - TRUTH.opening_lead).abs() <= 15,
            "{found:?}"
        );
        assert!(
            (found.black_lead - TRUTH.black_lead).abs() <= 6,
            "{found:?}"
        );
    }

    #[test]
    fn a_few_games_change_little_and_none_change_nothing() {
        assert_eq!(fit(&[], TRUTH, true), TRUTH);
        let found = fit(&faithful_forecasts()[..30], Calibration::NONE, false);
        assert!(
            (found.early - 100).abs() <= 5 && found.black_lead == 0,
            "{found:?}"
        );
    }
}
