//! The Adam optimiser (Kingma and Ba, 2015).

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// Keeps a parameter that has had next to no slope from taking a full step.
const LEAST_SLOPE: f32 = 1e-3;

pub(super) struct Adam {
    /// The running mean of each slope, and of its square.
    moments: Vec<(f32, f32)>,
    steps: i32,
}

impl Adam {
    pub(super) fn new(parameters: usize) -> Self {
        Self {
            moments: vec![(0.0, 0.0); parameters],
            steps: 0,
        }
    }

    /// For each parameter, its recent slope as a share of how large its slopes tend to be.
    pub(super) fn directions(&mut self, gradient: &[f32]) -> impl Iterator<Item = f32> {
        self.steps += 1;
        // The means start at zero, and so fall short at first.
        let [means, squares] = [MEAN_DECAY, SQUARE_DECAY].map(|decay| 1.0 - decay.powi(self.steps));
        (self.moments.iter_mut().zip(gradient)).map(move |((mean, square), slope)| {
            *mean += (1.0 - MEAN_DECAY) * (slope - *mean);
            *square += (1.0 - SQUARE_DECAY) * (slope * slope - *square);
            *mean / means / ((*square / squares).sqrt() + LEAST_SLOPE)
        })
    }
}
