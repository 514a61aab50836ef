//! Tuning the search's numbers together, by simultaneous perturbation (Spall, 1992).

use std::array;
use std::sync::{Mutex, PoisonError};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Player;
use super::duel::play_pair;
use super::perturbation::Perturbation;
use super::play::share_out;
use crate::game::Variant;
use crate::search::Engine;
use crate::search::overrides::{self, STARTING, TUNABLES, Values};

/// Plays `pairs` pairs of games. In each, every tunable is a step up for one side and a step down
/// for the other, and then moves towards the winner. After each, `progress` hears the values.
///
/// # Errors
/// If a pair cannot be played.
pub fn spsa(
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
        let perturbation = Perturbation::random(array::from_fn(|i| TUNABLES[i].step), &mut rng);
        let now = rounded();
        let sides = perturbation.sides(now);

        overrides::set(&now);
        let start = player.opening(&mut engines[0], variant, seed, index);
        let results = play_pair(&start, [player; 2], engines, |side| {
            overrides::set(&sides[side]);
        });
        perturbation.follow(&mut lock(), results);
        progress(index, rounded());
        Ok(())
    };
    let indices: Vec<_> = (0..pairs).collect();
    share_out(&indices, || [player; 2].map(Player::engine), learn)?;
    Ok(rounded())
}
