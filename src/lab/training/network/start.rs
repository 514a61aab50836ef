//! The network that a fit starts from, and the change between its floats and whole numbers.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::floats::Floats;
use crate::eval::network::{LARGEST_WEIGHT, Layers, Network, ONE};

/// Whether a network has learnt to use its groups. One of version 1 has not.
pub(super) fn has_groups(network: &Network) -> bool {
    let mixers = network.heads[0].mixers.as_flattened().as_flattened();
    mixers.iter().any(|row| row.0 != [0; _])
}

/// `network`, or else one that adds nothing to any score. Each layer that it lacks gets random
/// weights, and none to carry them on to a score, so the scores stay as they were.
pub(super) fn grown(network: Option<&Network>, seed: u64) -> Box<Layers<Floats>> {
    let mut layers = network.map_or_else(Layers::zero, floats);
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut scatter = |rows: &mut [Floats], spread: f32| {
        let weights: &mut [f32] = bytemuck::cast_slice_mut(rows);
        weights.fill_with(|| rng.random_range(-spread..spread));
    };
    if network.is_none() {
        let [straight, diagonal] = &mut layers.lines;
        scatter(straight.as_flattened_mut(), 0.05);
        diagonal.copy_from_slice(straight);
    }
    for head in &mut layers.heads {
        if network.is_none() {
            scatter(head.hidden.as_flattened_mut(), 0.08);
            head.threats.fill(Floats([0.1; _]));
        }
        if !network.is_some_and(has_groups) {
            scatter(head.mixers.as_flattened_mut().as_flattened_mut(), 0.15);
            scatter(&mut head.echoes[..1], 0.5);
            head.echoes = [head.echoes[0]; _];
            scatter(&mut head.context, 0.5);
            scatter(&mut head.deep, 0.25);
            // A small bias keeps a unit alive until it has learnt something.
            let biases = [&mut head.context_bias, &mut head.deep_bias];
            for bias in head.group_biases.iter_mut().chain(biases) {
                *bias = Floats([0.05; _]);
            }
        }
    }
    layers
}

pub(super) fn floats(network: &Network) -> Box<Layers<Floats>> {
    let mut layers = Layers::<Floats>::zero();
    for (float, &whole) in layers
        .flat_mut::<f32>()
        .iter_mut()
        .zip(network.flat::<i16>())
    {
        *float = f32::from(whole) / f32::from(ONE);
    }
    layers
}

pub(super) fn rounded(layers: &Layers<Floats>) -> Box<Network> {
    let mut network = Network::zero();
    for (whole, float) in network
        .flat_mut::<i16>()
        .iter_mut()
        .zip(layers.flat::<f32>())
    {
        *whole = ((float * f32::from(ONE)).round() as i16).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
    }
    network
}
