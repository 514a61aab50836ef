//! The Adam optimiser (Kingma and Ba, 2015).

const MEAN_DECAY: f32 = 0.9;
/// Keeps a parameter that has had next to no gradient from taking a full step.
const LEAST_GRADIENT: f32 = 1e-3;

/// Keeps the means of a parameter without gradients from sinking into subnormal floats, which are slow.
const FAINTEST: f32 = 1e-15;

pub(super) struct Adam {
    /// The running mean of each gradient, and of its square.
    means: Vec<f32>,
    squares: Vec<f32>,
    square_decay: f32,
    steps: i32,
}

impl Adam {
    pub(super) fn new(parameters: usize, square_decay: f32) -> Self {
        Self {
            means: vec![0.0; parameters],
            squares: vec![0.0; parameters],
            square_decay,
            steps: 0,
        }
    }

    /// Replaces each gradient by its recent mean, as a share of how large it tends to be.
    #[inline(always)]
    pub(super) fn take_directions(&mut self, gradients: &mut [f32]) {
        self.steps += 1;
        // The means start at zero, and so fall short at first.
        let [means, squares] =
            [MEAN_DECAY, self.square_decay].map(|decay| 1.0 - decay.powi(self.steps));
        for ((mean, square), gradient) in
            self.means.iter_mut().zip(&mut self.squares).zip(gradients)
        {
            *gradient += FAINTEST;
            *mean += (1.0 - MEAN_DECAY) * (*gradient - *mean);
            *square += (1.0 - self.square_decay) * (*gradient * *gradient - *square);
            *gradient = *mean / means / ((*square / squares).sqrt() + LEAST_GRADIENT);
        }
    }
}
