//! Tuning the search's numbers together, by simultaneous perturbation (Spall, 1992).

use std::array;
use std::sync::{Mutex, PoisonError};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Player;
use super::duel::play_pair;
use super::play::share_out;
use crate::game::Variant;
use crate::lab::stats::GameResult;
use crate::search::Engine;
use crate::search::overrides::{self, STARTING, TUNABLES, Values};

/// How far one net win moves each tunable, in its steps.
const RATE: f64 = 0.006;

/// Plays `pairs` pairs of games. In each, every tunable is a step up for one side and a step down
/// for the other, and then moves towards the winner. After each, `progress` hears the values.
pub(crate) fn spsa(
    player: &Player,
    variant: Variant,
    seed: u64,
    pairs: u32,
    progress: impl Fn(u32, Values) + Sync,
) -> anyhow::Result<Values> {
    let centre = Mutex::new(STARTING.map(f64::from));
    let lock = || centre.lock().unwrap_or_else(PoisonError::into_inner);
    let rounded = || lock().map(|value| value.round() as i32);
    let learn = |engines: &mut [Engine; 2], index| {
        let mut rng = ChaCha8Rng::seed_from_u64(!seed);
        rng.set_stream(u64::from(index));
        let steps: Values =
            array::from_fn(|i| TUNABLES[i].step * if rng.random() { 1 } else { -1 });
        let now = rounded();
        let sides = [1, -1].map(|sign| array::from_fn(|i| now[i] + sign * steps[i]));

        overrides::set(now);
        let start = player.opening(&mut engines[0], variant, seed, index);
        let results = play_pair(&start, [player; 2], engines, |side| {
            overrides::set(sides[side]);
        });
        let net_wins = results.map(|result| match result {
            GameResult::Win => 1.0,
            GameResult::Loss => -1.0,
            GameResult::Draw => 0.0,
        });
        let gain = RATE * net_wins.iter().sum::<f64>();
        for (value, step) in lock().iter_mut().zip(steps) {
            *value += gain * f64::from(step);
        }
        progress(index, rounded());
        Ok(())
    };
    let indices: Vec<_> = (0..pairs).collect();
    share_out(&indices, || [player; 2].map(Player::engine), learn)?;
    Ok(rounded())
}
