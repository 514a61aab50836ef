//! The SOAP optimiser (Vyas and others, 2024): Adam along the axes on which each matrix's gradients
//! vary independently. The network's inputs are much alike, so it learns in fewer steps this way.

use super::eigenbasis::Eigenbasis;
use super::floats::{Floats, Matrix, transposed};
use crate::eval::network::Layers;
use crate::lab::training::adam::Adam;

/// The axes turn, so Adam must soon forget how large the gradients along them were.
const SQUARE_DECAY: f32 = 0.99;

pub(super) struct Soap {
    adam: Adam,
    /// For the lanes of each block of lines. Its rows have nothing to do with each other.
    line_axes: Vec<Eigenbasis>,
    /// For the inputs and the outputs of each matrix.
    matrix_axes: Vec<(Eigenbasis, Eigenbasis)>,
}

impl Soap {
    pub(super) fn new() -> Self {
        let mut layers = Layers::<Floats>::zero();
        Self {
            adam: Adam::new(layers.flat::<f32>().len(), SQUARE_DECAY),
            line_axes: (line_blocks(&mut layers).map(|_| Eigenbasis::new())).collect(),
            matrix_axes: (layers.matrices())
                .map(|_| (Eigenbasis::new(), Eigenbasis::new()))
                .collect(),
        }
    }

    /// As [`Adam::take_directions`].
    #[inline(always)]
    pub(super) fn take_directions(&mut self, gradients: &mut Layers<Floats>) {
        for (block, axes) in line_blocks(gradients).zip(&mut self.line_axes) {
            *block = axes.enter(block);
        }
        for (matrix, (inputs, outputs)) in gradients.matrices().zip(&mut self.matrix_axes) {
            *matrix = inputs.enter(&transposed(&outputs.enter(matrix)));
        }
        self.adam.take_directions(gradients.flat_mut());
        for (block, axes) in line_blocks(gradients).zip(&self.line_axes) {
            *block = axes.leave(block);
        }
        for (matrix, (inputs, outputs)) in gradients.matrices().zip(&self.matrix_axes) {
            *matrix = outputs.leave(&transposed(&inputs.leave(matrix)));
        }
    }
}

fn line_blocks(layers: &mut Layers<Floats>) -> impl Iterator<Item = &mut Matrix> {
    let rows = layers.lines.as_flattened_mut().as_flattened_mut();
    rows.as_chunks_mut().0.iter_mut()
}
