//! The statistics, held to simulated matches. `--nocapture` shows the figures.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

/// Two players `elo` apart, on openings that each shift the expected score by up to `bias`.
#[derive(Clone, Copy, Debug)]
struct Model {
    elo: f64,
    bias: f64,
    draws: f64,
}

impl Model {
    fn all(elo: f64) -> [Self; 3] {
        [(0.0, 0.0), (0.25, 0.0), (0.1, 0.3)].map(|(bias, draws)| Self { elo, bias, draws })
    }

    fn pair(self, rng: &mut ChaCha8Rng) -> [GameResult; 2] {
        let shift = self.bias * rng.random_range(-1.0..1.0);
        [shift, -shift].map(|shift| {
            let wins = score_of(self.elo) + shift - self.draws / 2.0;
            match rng.random::<f64>() {
                x if x < wins => GameResult::Win,
                x if x < wins + self.draws => GameResult::Draw,
                _ => GameResult::Loss,
            }
        })
    }

    fn play(self, pairs: usize, rng: &mut ChaCha8Rng) -> Tally {
        let mut tally = Tally::default();
        (0..pairs).for_each(|_| tally.add_pair(self.pair(rng)));
        tally
    }

    fn test(self, sprt: Sprt, rng: &mut ChaCha8Rng) -> (Verdict, u64) {
        let mut tally = Tally::default();
        loop {
            tally.add_pair(self.pair(rng));
            if let Some(verdict) = sprt.verdict(&tally) {
                return (verdict, tally.games());
            }
        }
    }
}

fn of_pairs(pairs: [u64; 5]) -> Tally {
    Tally {
        pairs,
        ..Tally::default()
    }
}

#[test]
fn a_large_sample_agrees_with_the_normal_approximation() {
    // The mean is 0.6 and the variance of a pair is 0.09.
    let elo = of_pairs([1000, 0, 6000, 0, 3000]).elo();
    let margin = 1.96 * 0.3 / 100.0;
    assert!((elo.estimate - 70.44).abs() < 0.01, "{elo:?}");
    assert!((elo.low - elo_of(0.6 - margin)).abs() < 0.05, "{elo:?}");
    assert!((elo.high - elo_of(0.6 + margin)).abs() < 0.05, "{elo:?}");
}

#[test]
fn every_tiny_or_one_sided_sample_gives_a_finite_symmetric_interval() {
    for code in 0..3_usize.pow(5) {
        let mut pairs = [0, 1, 2, 3, 4].map(|bin| [0, 1, 1000][code / 3_usize.pow(bin) % 3]);
        let elo = of_pairs(pairs).elo();
        pairs.reverse();
        let mirrored = of_pairs(pairs).elo();
        assert!(
            elo.low < elo.estimate && elo.estimate < elo.high,
            "{pairs:?}"
        );
        assert!(elo.low >= -MAX_ELO && elo.high <= MAX_ELO, "{pairs:?}");
        assert!((elo.low + mirrored.high).abs() < 0.01, "{pairs:?}");
    }
}

#[test]
fn a_sweep_is_evidence_only_when_it_is_long() {
    assert!(of_pairs([0, 0, 0, 0, 1]).elo().low < 0.0);
    assert!(of_pairs([0, 0, 0, 0, 10]).elo().low > 200.0);
}

#[test]
fn intervals_are_centred_and_cover_the_truth() {
    const MATCHES: u32 = 1500;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for pairs in [5, 20, 200] {
        for model in [0.0, 150.0].into_iter().flat_map(Model::all) {
            let (mut covered, mut mean) = (0, 0.0);
            for _ in 0..MATCHES {
                let elo = model.play(pairs, &mut rng).elo();
                covered += u32::from((elo.low..=elo.high).contains(&model.elo));
                mean += elo.estimate / f64::from(MATCHES);
            }
            let coverage = f64::from(covered) / f64::from(MATCHES);
            println!("{pairs} pairs, {model:?}: coverage {coverage:.3}, mean {mean:+.1}");
            assert!(coverage > 0.92);
            assert!(pairs < 200 || coverage < 0.97 && (mean - model.elo).abs() < 2.0);
        }
    }
}

fn check_error_rates(sprt: Sprt, tests: u32) {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (elo, wrong) in [(sprt.low, Verdict::High), (sprt.high, Verdict::Low)] {
        for model in Model::all(elo) {
            let (mut errors, mut games) = (0, 0);
            for _ in 0..tests {
                let (verdict, length) = model.test(sprt, &mut rng);
                errors += u32::from(verdict == wrong);
                games += length;
            }
            let rate = f64::from(errors) / f64::from(tests);
            let games = games / u64::from(tests);
            println!("{sprt:?}, {model:?}: errs {rate:.3}, after {games} games");
            assert!((0.02..0.07).contains(&rate));
        }
    }
}

#[test]
fn a_wide_test_errs_as_often_as_stated() {
    check_error_rates("0,60".parse().unwrap(), 1000);
}

#[test]
#[ignore = "slow"]
fn a_narrow_test_errs_as_often_as_stated_at_length() {
    check_error_rates("0,15".parse().unwrap(), 2000);
}

#[test]
fn identical_players_fail_the_test() {
    let sprt: Sprt = "0,15".parse().unwrap();
    assert_eq!(sprt.verdict(&Tally::default()), None);
    assert_eq!(sprt.verdict(&of_pairs([0, 0, 5, 0, 0])), None);
    assert_eq!(
        sprt.verdict(&of_pairs([0, 0, 99, 0, 0])),
        Some(Verdict::Low)
    );
}

#[test]
fn bad_bounds_are_refused() {
    for text in ["", "5", "5,5", "9,1", "0,nan", "0,inf", "0,1,2"] {
        assert!(text.parse::<Sprt>().is_err(), "{text}");
    }
}

#[test]
fn ratings_are_centred_and_cover_known_strengths() {
    const TOURNAMENTS: u32 = 300;
    const TRUTH: [f64; 4] = [0.0, -60.0, 40.0, 110.0];
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    // A round robin about the mean, and a gauntlet about its host.
    for (hosts, anchor) in [(4, None), (1, Some(0))] {
        let origin = anchor.map_or(TRUTH.iter().sum::<f64>() / 4.0, |it: usize| TRUTH[it]);
        let rated = usize::from(anchor.is_some())..TRUTH.len();
        for (pairs, model) in [5, 100]
            .into_iter()
            .flat_map(|n| Model::all(0.0).map(|it| (n, it)))
        {
            let (mut covered, mut errors) = (0, [0.0; 4]);
            for _ in 0..TOURNAMENTS {
                let pairings = (0..hosts).flat_map(|a| (a + 1..4).map(move |b| [a, b]));
                let play = |[a, b]: [usize; 2]| {
                    let elo = TRUTH[a] - TRUTH[b];
                    ([a, b], Model { elo, ..model }.play(pairs, &mut rng))
                };
                let fitted = ratings(4, &pairings.map(play).collect::<Vec<_>>(), anchor);
                for player in rated.clone() {
                    let (elo, truth) = (fitted[player], TRUTH[player] - origin);
                    covered += u32::from((elo.low..=elo.high).contains(&truth));
                    errors[player] += (elo.estimate - truth) / f64::from(TOURNAMENTS);
                }
            }
            let coverage = f64::from(covered) / f64::from(TOURNAMENTS) / rated.len() as f64;
            println!(
                "{hosts} hosts, {pairs} pairs, {model:?}: coverage {coverage:.3}, {errors:.1?}"
            );
            assert!(coverage > 0.925);
            assert!(pairs < 100 || coverage < 0.975 && errors.iter().all(|it| it.abs() < 5.0));
        }
    }
}

#[test]
fn two_players_are_rated_as_in_a_match() {
    let tally = Model::all(80.0)[2].play(500, &mut ChaCha8Rng::seed_from_u64(4));
    let (rated, elo) = (ratings(2, &[([0, 1], tally)], Some(1))[0], tally.elo());
    let gaps = [
        rated.estimate - elo.estimate,
        rated.low - elo.low,
        rated.high - elo.high,
    ];
    assert!(gaps.iter().all(|it| it.abs() < 0.5), "{rated:?} {elo:?}");
}

#[test]
fn a_sweep_is_finite_and_a_player_without_games_is_unknown() {
    let mut sweep = Tally::default();
    (0..20).for_each(|_| sweep.add_pair([GameResult::Win; 2]));
    let rated = ratings(4, &[([0, 1], sweep), ([1, 2], sweep)], Some(1));
    assert!(rated[0].low > 300.0 && rated[0].high < 3500.0, "{rated:?}");
    assert!(
        (rated[0].estimate + rated[2].estimate).abs() < 1.0,
        "{rated:?}"
    );
    assert!(rated[3].high - rated[3].low > 3999.0, "{rated:?}");
}
