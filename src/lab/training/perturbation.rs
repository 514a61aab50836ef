//! One step of SPSA.

use std::array;

use rand::{Rng, RngExt};

use crate::lab::stats::GameResult;

/// How far one net win moves each tunable, in its steps.
const RATE: f64 = 0.006;

/// For each tunable, its step up or its step down.
pub(super) struct Perturbation<const N: usize>([i32; N]);

impl<const N: usize> Perturbation<N> {
    pub(super) fn random(steps: [i32; N], rng: &mut impl Rng) -> Self {
        Self(steps.map(|step| if rng.random() { step } else { -step }))
    }

    /// The values of the two players.
    pub(super) fn sides(&self, centre: [i32; N]) -> [[i32; N]; 2] {
        [1, -1].map(|sign| array::from_fn(|i| centre[i] + sign * self.0[i]))
    }

    /// Moves `centre` towards the player who did better, given the first one's `results`.
    pub(super) fn follow(&self, centre: &mut [f64; N], results: [GameResult; 2]) {
        let net_wins = results.map(|result| 2.0 * f64::from(result.points()) - 1.0);
        for (value, step) in centre.iter_mut().zip(self.0) {
            *value += RATE * net_wins.iter().sum::<f64>() * f64::from(step);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing::seeded;

    #[test]
    fn the_values_climb_to_those_that_win() {
        let (best, mut centre, mut rng) = ([60, -25, 0], [0.0, 0.0, 7.0], seeded(1));
        let flaw = |values: [i32; 3]| -> i32 { (0..3).map(|i| (values[i] - best[i]).pow(2)).sum() };
        for _ in 0..3000 {
            let perturbation = Perturbation::random([10, 5, 0], &mut rng);
            let sides = perturbation.sides(centre.map(|it: f64| it.round() as i32));
            let result = match flaw(sides[0]).cmp(&flaw(sides[1])) {
                std::cmp::Ordering::Less => GameResult::Win,
                std::cmp::Ordering::Equal => GameResult::Draw,
                std::cmp::Ordering::Greater => GameResult::Loss,
            };
            perturbation.follow(&mut centre, [result; 2]);
        }
        assert_eq!(centre.map(|it| it.round() as i32), [60, -25, 7]);
    }
}
