//! Making a network narrow, and keeping it so.

use super::floats::Floats;
use crate::eval::network::Layers;

/// The weights that a narrow network lacks fade over this share of a fit, while the others take over
/// their work.
const FADING_SHARE: f32 = 0.2;

pub(super) struct Narrowing {
    start: Box<Layers<Floats>>,
    widths: Box<Layers<usize>>,
}

impl Narrowing {
    pub(super) fn new(start: &Layers<Floats>) -> Self {
        Self {
            start: start.boxed(),
            widths: Layers::narrow_widths(),
        }
    }

    /// Sets those weights to what is left of them when a share of the fit is `done`.
    pub(super) fn apply(&self, weights: &mut Layers<Floats>, done: f32) {
        let left = (1.0 - done / FADING_SHARE).max(0.0);
        let rows = weights.flat_mut::<Floats>().iter_mut();
        let starts = self
            .start
            .flat::<Floats>()
            .iter()
            .zip(self.widths.flat::<usize>());
        for (row, (&start, &width)) in rows.zip(starts) {
            row.0[width..].copy_from_slice(&(start * left).0[width..]);
        }
    }
}
